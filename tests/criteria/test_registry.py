import json
import re
from datetime import date
from pathlib import Path

import pytest

from criteria.authoring.lint import inspect
from criteria.authoring.registry import draft_from_registry, read_listing, stated_ages
from criteria.base.errors import InputError
from criteria.cases.case import read_case
from criteria.results.assessment import assess

SAMPLES = sorted((Path(__file__).parents[3] / "shared/samples/ctgov").glob("*.json"))
CRITERIA = r"""Key Inclusion Criteria:

* Able to swallow tablets
* Adequate counts:

  * platelets \> 50 × 10\^9/L
  * neutrophils \[ANC\] ≥ 1.0
* No heart failure

Exclusion Criteria:

1. Pregnant or
   breast feeding
2. Earlier transplant"""


def record(criteria=CRITERIA, **eligibility):
    modules = {
        "identificationModule": {"nctId": "NCT00000001", "briefTitle": "A: study # of <b>"},
        "eligibilityModule": {"eligibilityCriteria": criteria, **eligibility},
    }
    return json.dumps({"protocolSection": modules})


def drafted(text, **more):
    protocol, findings, _ = inspect(draft_from_registry(text, **more).text)
    assert findings == []
    return protocol


def statuses(protocol, **facts):
    case = read_case({"facts": facts}, protocol, date(2026, 5, 4))
    return {result.code: result.status.value for result in assess(case).criteria}


def wordings(text):
    return [(item.kind[:2], item.wording) for item in read_listing(text).items]


def test_items_keep_their_sub_items_and_lose_their_escapes():
    assert wordings(CRITERIA) == [
        ("in", "Able to swallow tablets"),
        ("in", "Adequate counts:\n• platelets > 50 × 10^9/L\n• neutrophils [ANC] ≥ 1.0"),
        ("in", "No heart failure"),
        ("ex", "Pregnant or breast feeding"),
        ("ex", "Earlier transplant"),
    ]


def test_yes_to_an_exclusion_excludes_and_a_blank_is_missing():
    found = statuses(
        drafted(record()), nct00000001_in01="yes", nct00000001_in02="no", nct00000001_ex01="yes", nct00000001_ex02="no"
    )
    assert found == {"IN01": "pass", "IN02": "fail", "IN03": "missing", "EX01": "fail", "EX02": "pass"}


def test_age_and_sex_are_rules():
    protocol = drafted(record(minimumAge="18 Years", maximumAge="75 Years", sex="FEMALE"))
    assert protocol.title == "A: study # of <b>"
    assert [statuses(protocol, age=age)["AGE"] for age in (17, 18, 75, 76)] == ["fail", "pass", "pass", "fail"]
    assert [statuses(protocol, sex=sex)["SEX"] for sex in ("female", "male")] == ["pass", "fail"]


def test_ages_in_months():
    protocol = drafted(record(minimumAge="6 Months", maximumAge="24 Months"))
    days = ("2025-11-05", "2025-11-04", "2024-04-05", "2024-04-04")
    assert [statuses(protocol, birth_date=day)["AGE"] for day in days] == ["fail", "pass", "pass", "fail"]


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Age ≥18 years old;", "age >= 18"),
        ("Male or female, aged 18-65 years", "age between 18 and 65"),
        ("18 years of age or older", "age >= 18"),
        ("Age ≥ 18 and < 75 years", "age between 18 and 74"),
        ("Age over 18", None),
        ("Women aged 18 to 45", None),
        ("Age ≥ 6 months", None),
        ("Age ≥ 18 years and ECOG 0-1", None),
        ("At least 2 years", None),
    ],
)
def test_only_a_plain_statement_of_age_becomes_a_rule(text, rule):
    ages = stated_ages(text)
    assert (ages and ages.rule) == rule


def test_age_fields_that_disagree_with_the_text_are_pointed_out():
    text = record("Inclusion Criteria:\n\n* Age 18 to 70 years", minimumAge="18 Years", maximumAge="75 Years")
    assert any("disagree" in note for note in draft_from_registry(text).notes)
    assert list(drafted(text).criteria) == ["AGE", "IN01"]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("INCLUSION CRITERIA\nA\nB\nEXCLUSION CRITERIA\nC", [("in", "A"), ("in", "B"), ("ex", "C")]),
        ("Inclusion: A\nNon-inclusion criteria:\n- B", [("in", "A"), ("ex", "B")]),
        ("* INCLUSION CRITERIA:\n* A\n* EXCLUSION CRITERIA:\n* B", [("in", "A"), ("ex", "B")]),
        ("5.1 Inclusion Criteria\n1. A\n5.2 Exclusion Criteria\n1. B", [("in", "A"), ("ex", "B")]),
        ("入选标准：\n1、甲\n排除标准：\n1、乙", [("in", "甲"), ("ex", "乙")]),
        ("Inclusion:\n1. A:\na) B\nb) C\n2. D", [("in", "A:\na) B\nb) C"), ("in", "D")]),
        ("Inclusion:\n1. A\n1.5 times ULN\n\nNote: B\n2. C", [("in", "A 1.5 times ULN\nNote: B"), ("in", "C")]),
        ("Inclusion:\nMust meet all of the following:\n* A\n* B", [("in", "A"), ("in", "B")]),
        ("Inclusion:\nOne of the following criteria:\n* A\n* B", [("in", "One of the following criteria:\n• A\n• B")]),
        ("Exclusion:\nAny of the following criteria:\n* A\n* B", [("ex", "A"), ("ex", "B")]),
        ("Inclusion:\n* A\nExclusion Criteria for Cohort B:\n* C", [("in", "A"), ("ex", "Cohort B: C")]),
        ("Inclusion:\n* A\n\nPatients are excluded if any of the following apply:\n\n* B", [("in", "A"), ("ex", "B")]),
        ("Inclusion:\n* A\n* Medical Exclusions:\n* B", [("in", "A"), ("ex", "Medical: B")]),
        ("Inclusion:\n* A\nPart B: Key Exclusion Criteria\n* C", [("in", "A"), ("ex", "Part B: C")]),
        ("**Inclusion Criteria:**\n* A\n## Exclusion criteria\n* B", [("in", "A"), ("ex", "B")]),
        ("Inclusion:\n* Meets no exclusion criteria", [("in", "Meets no exclusion criteria")]),
        ("Exclusion:\n* Inclusion in another trial", [("ex", "Inclusion in another trial")]),
        ("Exclusion:\nInclusion in another trial: any", [("ex", "Inclusion in another trial: any")]),
        ("Inclusion:\n1. A\nExclusion Criteria (must not have any of these)\n1. B", [("in", "A"), ("ex", "B")]),
        ("Inclusion:\n1. Signs. Exclusion Criteria:\n2. B", [("in", "Signs."), ("ex", "B")]),
        ("Inclusion:\n* A\nExclusion:\nNone", [("in", "A")]),
        ("Exclusion:\nPatients must not have any of the following:\n* A\n* B", [("ex", "A"), ("ex", "B")]),
        ("Inclusion:\nTo be eligible, subjects must meet all the following at Day 1:\n* A", [("in", "A")]),
        ("Inclusion:\n- A\n - B\n- C", [("in", "A\n• B"), ("in", "C")]),
        ("Inclusion:\n* A, OR\n* B\n* C", [("in", "A, OR\n• B"), ("in", "C")]),
        ("Inclusion:\n* A\n\nOR\n\n* B\n* C", [("in", "A\nOR\n• B"), ("in", "C")]),
        ("Inclusion:\n* A\n* Or B\n* C", [("in", "A\n• Or B"), ("in", "C")]),
        ("Exclusion:\n1. A\n\nCured A is allowed.\n\n2. B", [("ex", "A\nCured A is allowed."), ("ex", "B")]),
        ("Exclusion:\n* Exclusion for cause from a trial", [("ex", "Exclusion for cause from a trial")]),
    ],
)
def test_lists_as_people_paste_them(text, items):
    assert wordings(text) == items


@pytest.mark.parametrize(
    ("heading", "lead"),
    [
        ("Inclusion", "Relapsed ALL defined as:"),
        ("Inclusion", "Patients with ALL:"),
        ("Inclusion", "Patients must not have the following criteria:"),
        ("Inclusion", "For women of childbearing potential, all of the following:"),
        ("Exclusion", "Prior malignancy, with the following exceptions to this exclusion:"),
        ("Exclusion", "All of the following criteria:"),
    ],
)
def test_a_lead_in_that_says_something_keeps_its_list(heading, lead):
    assert wordings(f"{heading}:\n{lead}\n* A\n* B") == [(heading[:2].lower(), f"{lead}\n• A\n• B")]


def test_exclusions_worded_backwards_and_lists_that_came_loose_are_pointed_out_first():
    text = (
        "Title\nInclusion:\n* One of the following\n* No fever\nExclusion:\n* No prior CAR-T\n* Must not be pregnant\n"
        "* Treated metastases are allowed\n* Cancer. Skin cancer is allowed\n* Not recovered from surgery"
    )
    notes = draft_from_registry(text, protocol_id="T1").notes
    assert [note.partition(":")[0] for note in notes[:-1]] == ["EX01, EX02, EX03", "IN01", "Left out, as no criterion"]
    assert notes[-1].startswith("The steps are taken to be Screening, Apheresis, Lymphodepletion and Infusion.")


def test_inclusions_without_their_heading_are_not_lost_unsaid():
    notes = draft_from_registry("* Adult\n" * 23 + "Exclusion:\n* Gout", protocol_id="T1").notes
    assert (notes[0].partition(".")[0], notes[-2]) == (
        "No inclusion criteria were found",
        "3 more lines were left out.",
    )


def test_pasted_text_makes_a_draft_once_it_has_an_id():
    assert len(drafted(CRITERIA, protocol_id="2026-07").criteria) == 5
    with pytest.raises(InputError, match="does not name its trial"):
        draft_from_registry(CRITERIA)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("* Adults\n* Not pregnant", "No criteria were found"),
        ("Inclusion:\n* A\nMust meet none of these exclusions:\n* B", "not clear whether"),
        ("Inclusion:\n* A\nIneligibility:\n* B", "not clear whether"),
        ("Inclusion:\n1. A\nCriteria for exclusion from the study\n1. B", "not clear whether"),
        ("Inclusion Criteria: 1. A 2. B Exclusion Criteria: 1. C", "not clear whether"),
        ("Exclusion:\nPregnancy\nUnmet inclusion criteria\nHIV", "not clear whether"),
        ("format: 1\npasses_when: dialysis\nevery exclusion:\n- A", "already a Screener protocol"),
        ('{"protocolSection": []}', "not a ClinicalTrials.gov record"),
        ('{"studies": [{}, {}]}', "2 studies"),
        ('{"protocolSection": ', "not valid JSON"),
        ("Inclusion:\n" + "* A\n" * 301, "300 criteria"),
    ],
)
def test_what_cannot_be_drafted_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        draft_from_registry(text, protocol_id="T1")


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_real_record_loses_no_item_and_no_word(path):
    text = path.read_text(encoding="utf-8")
    criteria = json.loads(text)["protocolSection"]["eligibilityModule"]["eligibilityCriteria"]
    protocol = drafted(text)
    assert len(protocol.criteria) == len(re.findall(r"^\d+\. ", criteria, re.MULTILINE))
    words = re.findall(r"\w+", re.sub(r"^\d+\. |^..clusion Criteria:", "", criteria, flags=re.MULTILINE))
    assert re.findall(r"\w+", " ".join(each.wording for each in protocol.criteria.values())) == words
