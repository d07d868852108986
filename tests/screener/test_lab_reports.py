"""Typed reports, named laboratories, and the results that no rule reads."""

import json
from dataclasses import replace

import pytest

from criteria.authoring.edits import with_present_answers
from criteria.base.citations import Citation
from criteria.base.date_text import read_date
from criteria.base.errors import InputError
from criteria.protocols.loading import parse_protocol
from screener.accounts.roles import Role
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, Refused
from screener.importers.labs.typed import TypedReport, TypedResult
from screener.record.dossiers import load_dossiers
from screener.record.terms import DecisionStanding, DocumentKind
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import draft_summary, stamp_of
from screener.site.laboratories import KnownTest, Laboratory
from screener.store.rows import AttemptRow
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, add_user, b_all_case, enter, entry_id, lupus_case, result
from tests.screener.scans import picture

DAY = read_date("2026-03-09")
ALT, SODIUM = ("alt", "31", "U/L", "7-40"), ("sodium", "139", "mmol/L", "137 ~ 147")
CREATININE = ("creatinine", "71", "umol/L", "41-81")


def report(*lines, laboratory="Central", day=DAY):
    return TypedReport(day, tuple(TypedResult(*line) for line in lines), laboratory, "No. 4471")


def person(workspace, trial=B_ALL, **facts):
    attempt = workspace.candidates.open_referral(trial)
    for key, value in facts.items():
        workspace.facts.add(attempt, key, value)
    return attempt


def stored(workspace, attempt, key):
    return [entry.raw for entry in workspace.candidates.view(attempt).entries_of(key)]


def offered(workspace, attempt, key="alt", laboratory="central", day=DAY, **options):
    offer = workspace.lab_reports.offers(attempt, laboratory, day, **options).lines.get(key)
    return offer and offer[:2]


@pytest.fixture
def woman(workspace):
    return person(workspace, sex="female", birth_date="1990-05-01")


def test_each_line_gets_the_date_laboratory_and_source(workspace, woman):
    workspace.lab_reports.enter(
        woman, report(ALT, ("hbsag", "阴性", "IU/mL", "<0.05"), ("ast", "pending", "U/L", "<35"))
    )
    common = {"date": "2026-03-09", "source": "No. 4471", "laboratory": "Central"}
    assert stored(workspace, woman, "alt") == [{"value": "31", "unit": "U/L", "low": "7", "high": "40", **common}]
    assert stored(workspace, woman, "hbsag") == [{"value": "negative", **common}]
    assert stored(workspace, woman, "ast") == [{"value": "pending", **common}]
    workspace.facts.correct(woman, entry_id(workspace, woman, "alt"), result("32", "U/L"))
    assert stored(workspace, woman, "alt")[0]["laboratory"] == "Central"


@pytest.mark.parametrize(
    ("line", "part"),
    [
        (("creatinine", "7l", "", ""), "value"),
        (("creatinine", "high", "umol/L", ""), "value"),
        (("creatinine", "71", "", ""), "unit"),
        (("creatinine", "71", "umol/L", "81"), "range"),
        (("creatinine", "71", "umol/L", "normal"), "range"),
        (("creatinine", "71", "umol/L", "81-41"), "range"),
        (("creatinine", "71", "umol/L", "0.5-1.1 mg/dL"), "range"),
        (("pregnancy_test", "30", "mIU/mL", "F: <50 M: <2"), "range"),
    ],
)
def test_one_bad_line_saves_nothing(workspace, woman, line, part):
    head = workspace.audit.head()
    with pytest.raises(InputError) as refused:
        workspace.lab_reports.enter(woman, report(ALT, line))
    assert refused.value.place[:2] == (line[0], part)
    assert (workspace.audit.head(), workspace.laboratories.all()) == (head, [])


def test_a_page_that_does_not_exist_undoes_the_lines_before_it(workspace, woman):
    with pytest.raises(Refused):
        workspace.lab_reports.enter(woman, report(ALT, (*SODIUM, Citation(1, 1))))
    assert stored(workspace, woman, "alt") == []


def test_a_result_takes_the_place_of_its_pending_one(workspace, woman):
    workspace.facts.add(woman, "alt", result("pending", day="2026-03-09"))
    workspace.facts.add(woman, "alt", result("pending", day="2026-03-10"))
    workspace.lab_reports.enter(woman, report(ALT, day=read_date("2026-03-09 07:30")))
    assert [raw["value"] for raw in stored(workspace, woman, "alt")] == ["31", "pending"]


def test_a_report_entered_twice_gains_only_its_page(workspace, woman):
    workspace.lab_reports.enter(woman, report(ALT))
    workspace.documents.attach(woman, "scan.png", picture(), DocumentKind.LETTER, workspace.today)
    again = workspace.lab_reports.enter(woman, report(("alt", "31.0", "U/L", "<99", Citation(1, 1)), SODIUM))
    assert again == (1, 1)
    assert [(raw["high"], raw["cites"]) for raw in stored(workspace, woman, "alt")] == [("40", "1:1")]


def test_a_range_is_offered_only_to_an_adult_of_its_sex(workspace, woman):
    workspace.lab_reports.enter(woman, report(ALT))
    assert offered(workspace, person(workspace, sex="female", age="40")) == ("U/L", "7-40")
    for facts in ({"sex": "male", "age": "40"}, {"age": "40"}, {"sex": "female"}, {"sex": "female", "age": "16"}):
        assert offered(workspace, person(workspace, **facts)) == ("U/L", None)
    assert offered(workspace, person(workspace, sex="female", age="16"), as_adult=True) == ("U/L", "7-40")
    assert offered(workspace, person(workspace, sex="female", age="40"), laboratory="Another") is None


def test_age_is_that_on_the_day_of_collection(workspace, woman):
    workspace.lab_reports.enter(woman, report(ALT))
    just_18 = person(workspace, sex="female", birth_date="2008-03-10")
    assert offered(workspace, just_18) == ("U/L", None)
    assert offered(workspace, just_18, day=read_date("2026-03-10")) == ("U/L", "7-40")


@pytest.mark.parametrize("facts", [{"sex": "female", "age": "9"}, {"sex": "female"}, {"age": "40"}])
def test_only_an_adult_of_known_sex_teaches_a_range(workspace, facts):
    attempt = person(workspace, **facts)
    workspace.lab_reports.enter(attempt, report(ALT), change=True)
    assert workspace.laboratories.all()[0].tests == {"alt": KnownTest("U/L")}
    assert offered(workspace, attempt) == ("U/L", "7-40")  # Their own last result still hands its range on.


def test_a_range_that_is_declared_for_both_sexes_needs_no_sex(workspace):
    workspace.laboratories.save(Laboratory("Central", {"alt": KnownTest("u/l", {"both": "≤ 40", "male": "9~50"})}))
    assert offered(workspace, person(workspace, age="40")) == ("U/L", "<=40")
    assert offered(workspace, person(workspace, age="40", sex="male")) == ("U/L", "9-50")


def test_a_slip_or_a_pregnancy_test_teaches_no_range(workspace, woman):
    slip, pregnancy = ("creatinine", "0.8", "mg/dL", "41-81"), ("pregnancy_test", "1", "mIU/mL", "<5")
    workspace.lab_reports.enter(woman, report(slip, pregnancy))
    (laboratory,) = workspace.laboratories.all()
    assert laboratory.tests == {"pregnancy_test": KnownTest("mIU/mL")}
    assert laboratory.orders == (("creatinine", "pregnancy_test"),)


def test_what_is_known_changes_only_with_the_users_say(workspace, woman):
    workspace.lab_reports.enter(woman, report(ALT, CREATININE))
    workspace.lab_reports.enter(person(workspace, sex="male", age="40"), report((*CREATININE[:3], "57-97")))
    (before,) = workspace.laboratories.all()
    assert before.tests["creatinine"] == KnownTest("µmol/L", {"female": "41-81", "male": "57-97"})
    other = report(("creatinine", "0.9", "mg/dL", "0.5-1.1"), ("alt", "33", "U/L", "<35"), day=read_date("2026-03-10"))
    workspace.lab_reports.enter(woman, other)
    assert workspace.laboratories.all() == [before]
    workspace.lab_reports.enter(woman, other, change=True)
    (after,) = workspace.laboratories.all()
    assert after.tests["creatinine"] == KnownTest("mg/dL", {"female": "0.5-1.1"})
    assert (after.tests["alt"].ranges, after.orders) == ({"female": "<35"}, (("creatinine", "alt"),))
    assert [raw["high"] for raw in stored(workspace, woman, "alt")] == ["40", "35"]
    line = workspace.audit.trail()[0]
    assert (line.action, "ALT: U/L, women 7-40" in line.old, "women <35" in line.new) == (
        Action.LABORATORY_CHANGED,
        True,
        True,
    )


def test_each_kind_of_report_keeps_its_own_order(workspace, woman):
    for keys in (("alt", "ast", "alp"), ("wbc", "platelets"), ("alt", "ggt", "alp"), ("ast",)):
        workspace.lab_reports.enter(woman, report(*((key, "pending") for key in keys)))
    workspace.lab_reports.enter(woman, report(SODIUM), learn=False)
    assert workspace.laboratories.all()[0].orders == (("alt", "ast", "ggt", "alp"), ("wbc", "platelets"))


def test_a_laboratory_is_renamed_and_retired(workspace, woman):
    workspace.lab_reports.enter(woman, report(ALT))
    (first,) = workspace.laboratories.all()
    workspace.laboratories.save(replace(first, name="Main"))
    another = person(workspace, sex="female", age="40")
    assert offered(workspace, another, laboratory="Main") == ("U/L", "7-40")
    with pytest.raises(Conflict):
        workspace.laboratories.save(replace(first, is_retired=True))
    with pytest.raises(InputError, match="already a laboratory"):
        workspace.laboratories.save(Laboratory(" main "))
    workspace.laboratories.save(replace(workspace.laboratories.all()[0], is_retired=True))
    assert offered(workspace, another, laboratory="Main") is None
    assert stored(workspace, woman, "alt")[0]["laboratory"] == "Central"
    assert workspace.backups.verify().problems == ()


def test_a_range_in_another_unit_is_not_kept(workspace):
    with pytest.raises(InputError, match="No laboratory would give") as refused:
        workspace.laboratories.save(Laboratory("Central", {"creatinine": KnownTest("mg/dL", {"male": "57-97"})}))
    assert refused.value.place == ("creatinine", "male")


def test_a_name_typed_as_the_laboratory_is_kept_from_a_monitor(workspace):
    attempt = enter(workspace, b_all_case(), name="Wang Xiaoming")
    workspace.lab_reports.enter(attempt, report(ALT, laboratory="Wang Xiaoming's clinic"), learn=False)
    add_user(workspace, "mo", Role.MONITOR, trials=[B_ALL])
    workspace.sign_in("mo", PASSWORD)
    view = workspace.candidates.view(attempt)
    seen = repr((view.entries, view.case().as_raw(), workspace.audit.trail()))
    assert "clinic" in seen and "Wang" not in seen


def test_an_unread_result_belongs_to_the_person(workspace, tmp_path):
    first = enter(workspace, b_all_case())
    workspace.lab_reports.enter(first, report(SODIUM))
    second = workspace.candidates.screen_for_trial(first, LUPUS)
    workspace.facts.correct(second, entry_id(workspace, second, "sodium"), result("141", "mmol/L"))
    assert [raw["value"] for raw in stored(workspace, first, "sodium")] == ["141"]
    assert [line.action for line in workspace.audit.history(second, "sodium")] == [Action.CORRECTED, Action.ENTERED]
    workspace.everything.export(tmp_path / "all.json")
    exported = json.loads((tmp_path / "all.json").read_text(encoding="utf-8"))
    assert [row["key"] for row in exported["entries"]].count("sodium") == 2
    add_user(workspace, "mo", Role.MONITOR, trials=[LUPUS])
    workspace.sign_in("mo", PASSWORD)
    assert stored(workspace, second, "sodium") == []


def test_an_unread_result_of_a_voided_attempt_is_not_handed_on(workspace):
    first = person(workspace)
    workspace.lab_reports.enter(first, report(SODIUM))
    second = workspace.candidates.screen_for_trial(first, LUPUS)
    workspace.closures.void(first, "Wrong person")
    assert stored(workspace, second, "sodium") == []
    assert workspace.candidates.view(second).open_flags == ()


def test_an_unread_result_counts_once_an_amendment_reads_it(workspace):
    first = enter(workspace, lupus_case())
    workspace.lab_reports.enter(first, report(SODIUM))
    second = workspace.candidates.screen_for_trial(first, B_ALL)
    text = workspace.amendments.start(B_ALL).text.replace("leukemia_type is b_all\n", "sodium > 140 mmol/L\n", 1)
    seen = workspace.amendments.drafts()[B_ALL].revision
    draft = workspace.amendments.save(B_ALL, with_present_answers(parse_protocol(text)), seen=seen)
    workspace.amendments.activate(B_ALL, workspace.today, "Amendment 1", seen=draft.revision)
    assert workspace.candidates.view(second).assessment()["IN03"].status == "fail"
    assert {row.attempt_id: row.verdict for row in workspace.worklist.page().rows}[second] == "ineligible"


def test_the_sponsors_copy_names_no_laboratory(workspace):
    attempt = enter(workspace, b_all_case())
    workspace.lab_reports.enter(attempt, report(ALT))
    summary = draft_summary(workspace, workspace.candidates.view(attempt), "screening")
    shown = {copy: "Central" in summary_document(summary, copy, stamp_of(workspace)).html for copy in Copy}
    assert shown == {Copy.SITE: True, Copy.MONITOR: True, Copy.SPONSOR: False}


def test_the_worklist_loads_no_unread_result(workspace):
    attempt = enter(workspace, b_all_case())
    workspace.lab_reports.enter(attempt, report(SODIUM, ("alt", "164", "U/L", "<40")))
    with workspace.transaction() as work:
        (dossier,) = load_dossiers(work.rows, work.rows.all(AttemptRow), unread="none")
    assert {"alt", "sodium"} & {row.key for row in dossier.entries} == {"alt"}
    assert (
        dossier.assessment("screening", workspace.today).verdict
        == workspace.candidates.view(attempt).assessment().verdict
    )


def test_an_unread_result_disturbs_no_signature(workspace):
    attempt = enter(workspace, lupus_case(sodium=result("999", "mmol/L")))
    before = workspace.candidates.view(attempt).assessment()
    assert "sodium" not in before.case.entries
    workspace.decisions.sign(attempt, "screening", "eligible", PASSWORD)
    workspace.lab_reports.enter(attempt, report(("potassium", "9.9", "mmol/L", "3.5-5.3")))
    workspace.facts.withdraw(attempt, workspace.candidates.view(attempt).entries_of("sodium")[0].id)
    view = workspace.candidates.view(attempt)
    assert (view.decisions[0].standing, view.open_flags) == (DecisionStanding.STANDS, ())
    assert view.changes("screening") == []


def test_a_trials_own_test_is_not_the_catalogs_of_that_key(workspace):
    own = "facts:\n  albumin: {label: Urine albumin, type: result, units: {g/L: 1}}\n"
    criteria = (
        "criteria:\n  - {code: IN01, kind: inclusion, title: A, wording: A, category: age, passes_when: age > 1}\n"
    )
    workspace.amendments.start_from(
        f"id: OWN\nversion: '1'\ntitle: Own\nnumber_prefix: OWN\ncatalog: 1\n{own}{criteria}"
    )
    workspace.amendments.activate("OWN", workspace.today, "New", seen=workspace.amendments.drafts()["OWN"].revision)
    first = person(workspace, sex="female", age="40")
    workspace.lab_reports.enter(first, report(("albumin", "41", "g/L", "40-55"), SODIUM))
    second = workspace.candidates.screen_for_trial(first, "OWN")
    assert (len(stored(workspace, second, "sodium")), stored(workspace, second, "albumin")) == (1, [])
    assert offered(workspace, second, "albumin") is None
    workspace.lab_reports.enter(second, report(("albumin", "0.1", "g/L")))
    assert [raw["value"] for raw in stored(workspace, first, "albumin")] == ["41"]
