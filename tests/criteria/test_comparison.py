import pytest

from criteria.authoring.comparison import Difference, compare, drift, marked
from criteria.catalog.data import read_data
from criteria.protocols.loading import parse_protocol
from tests.criteria.small_protocol import criterion, protocol
from tests.randomized_trial import SOURCE


def summary(old, new):
    return {change.heading: [each.aspect for each in change.differences] for change in compare(old, new)}


def test_a_moved_limit_is_shown_in_english():
    (change,) = compare(protocol("age between 18 and 65"), protocol("age between 18 and 70"))
    assert change.heading == "Changed: IN01 Test"
    old, new = marked(change.differences[0])
    assert "".join(each.text for each in new) == "Passes when age at consent is at least 18 and at most 70."
    assert [each.text for each in (*old, *new) if each.differs] == ["65", "70"]


def test_added_and_removed_criteria():
    found = summary(protocol("dialysis", "ecog <= 1"), protocol("dialysis", criterion("ecog <= 1", "IN03")))
    assert list(found) == ["Added: IN03 Test", "Removed: IN02 Test"]


def test_a_changed_term_or_window_shows_in_the_criterion_that_it_changes():
    old = protocol("fit", "alt <= ULN", "dialysis", terms={"fit": {"means": "ecog <= 1"}})
    new = protocol(
        "fit",
        "alt <= ULN",
        "dialysis",
        terms={"fit": {"means": "ecog <= 2"}},
        counts=[{"fact": "alt", "when": "on screening"}],
    )
    assert summary(old, new) == {
        "Changed: IN01 Test": ["Meaning"],
        "Changed: IN02 Test": ["Meaning"],
        "Changed: The trial's details": ["counts › 1 › fact", "counts › 1 › when"],
        "Changed: Term fit": ["means"],
    }


def test_a_changed_unit_factor_or_checkpoint_is_not_missed():
    old = protocol("alt <= ULN", facts={"alt": {"units": {"U/L": "1", "x": "2"}}})
    new = protocol(
        "alt <= ULN",
        facts={"alt": {"units": {"U/L": "1", "x": "3"}}},
        checkpoints={"screening": ["IN01"], "infusion": ["IN01"]},
    )
    assert [change.differences for change in compare(old, new)] == [
        (Difference("Checked at", "Screening", "Screening, Infusion"),),
        (Difference("units › x", "2", "3"),),
    ]


def test_a_comment_is_no_change():
    old = protocol("dialysis")
    assert compare(old, parse_protocol("# Checked on Monday\n" + old.source)) == []


def test_a_label_or_the_spelling_of_a_rule_is_no_change_of_meaning():
    old = protocol("creatinine <= 2 mg/dL")
    new = protocol("creatinine <= 176.8 µmol/L", facts={"creatinine": {"label": "Serum creatinine"}})
    assert summary(old, new) == {"Changed: IN01 Test": ["Rule"], "Added: Fact creatinine": ["label"]}


def test_a_change_of_meaning_shows_even_if_it_reads_the_same():
    facts = {name: {"label": "Same words", "type": "yes_no"} for name in ("one", "other")}
    old, new = (protocol("fit", facts=facts, terms={"fit": {"means": name}}) for name in facts)
    assert summary(old, new)["Changed: IN01 Test"] == ["Meaning"]


@pytest.mark.parametrize(
    ("old", "new", "differences"),
    [
        (
            "  - {step: first_dose",
            "  - {step: run_in}\n  - {step: first_dose",
            [
                ("Steps", "Screening, Randomization, First dose", "Screening, Randomization, Run in, First dose"),
                ("Labels of run_in", "", "Run in, After run in"),
            ],
        ),
        ("label: First dose", "label: Day 1", [("Labels of first_dose", "First dose, Dosed", "Day 1, After day 1")]),
        (", enrolls: yes", "", [("Enrolled at", "Randomization", "Screening")]),
        (", starts_treatment: yes", "", [("Treatment starts at", "First dose", "")]),
    ],
)
def test_a_changed_pathway_shows(old, new, differences):
    (change,) = compare(parse_protocol(SOURCE), parse_protocol(SOURCE.replace(old, new)))
    assert (change.heading, list(change.differences)) == ("Changed: The pathway", differences)


def test_enrolling_on_a_recorded_day_shows_and_writing_out_the_default_pathway_does_not():
    assert summary(protocol("always"), protocol("always", enrolled={"after": "apheresis"})) == {
        "Changed: The pathway": ["Enrolled at", "Enrolled on a date recorded after"]
    }
    assert compare(protocol("always"), protocol("always", pathway=read_data("steps.yaml")["pathway"])) == []


@pytest.mark.parametrize(
    ("rule", "wording", "says"),
    [
        ("no nsaid within 14 days before screening", "No NSAID for 7 days.", "The rule no longer says 7"),
        ("no nsaid within 7 days before screening", "No NSAID for 14 days.", "The wording no longer says 7"),
        ("no nsaid within 14 days before screening", "No NSAID for 14 days.", ""),
    ],
)
def test_a_number_that_changed_in_only_the_rule_or_only_the_wording(rule, wording, says):
    old = protocol(criterion("no nsaid within 7 days before screening", wording="No NSAID for 7 days."))
    assert drift(old, protocol(criterion(rule, wording=wording)), "IN01").partition(",")[0] == says
