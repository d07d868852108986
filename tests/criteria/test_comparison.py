from criteria.authoring.comparison import Difference, compare, marked
from criteria.protocols.loading import parse_protocol
from tests.criteria.small_protocol import criterion, protocol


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
