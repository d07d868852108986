"""Whatever the editor does to a protocol, the result loads and its examples still agree."""

import pytest

from criteria.authoring.comparison import compare
from criteria.authoring.edits import (
    as_version_after,
    choices_from,
    units_from,
    with_criterion,
    with_fact,
    with_question,
    without_criterion,
)
from criteria.authoring.lint import inspect
from criteria.base.errors import InputError
from criteria.protocols.changes import criterion_fields
from criteria.protocols.loading import bundled_protocols, parse_protocol
from tests.criteria.small_protocol import protocol
from tests.randomized_trial import SOURCE

BUNDLED = list(bundled_protocols().values())
QUESTION = {"code": "EX20", "kind": "exclusion", "title": "Gout", "wording": "Gout: <b>ever</b>\n• or # tophi"}


def sound(text):
    found, findings, _ = inspect(text)
    assert findings == []
    return found


@pytest.mark.parametrize("bundled", BUNDLED, ids=str)
def test_saving_a_criterion_unchanged_changes_no_byte(bundled):
    for code in bundled.criteria:
        at = [name for name, codes in bundled.checkpoints.items() if code in codes]
        assert with_criterion(bundled, code, criterion_fields(bundled, code), at) == bundled.source


@pytest.mark.parametrize("bundled", BUNDLED, ids=str)
def test_a_question_comes_with_its_fact_and_examples_and_leaves_with_them(bundled):
    added = sound(with_question(bundled, None, QUESTION, ["screening", "infusion"]))
    assert added.criteria["EX20"].facts[0].prompt == QUESTION["wording"]
    assert "EX20" in added.checkpoints["infusion"]
    assert "# Synthetic patients" in added.source
    assert compare(bundled, sound(without_criterion(added, "EX20"))) == []


def test_turning_a_question_round_or_renumbering_it():
    added = sound(with_question(BUNDLED[0], None, QUESTION, ["screening"]))
    turned = sound(with_question(added, "EX20", QUESTION | {"kind": "inclusion"}, ["screening"]))
    assert turned.criteria["EX20"].facts[0].key != added.criteria["EX20"].facts[0].key
    renumbered = sound(with_question(added, "EX20", QUESTION | {"code": "EX21"}, ["screening"]))
    assert renumbered.criteria["EX21"].facts[0].label == "Excluded by EX21: Gout"


def test_a_question_that_means_the_same_keeps_its_answers():
    added = parse_protocol(with_question(BUNDLED[0], None, QUESTION, ["screening"]))
    reworded = QUESTION | {"wording": "Gout, ever."}
    kept = sound(with_question(added, "EX20", reworded, ["screening"], keep_answers=True, retired=added.catalog.facts))
    assert kept.criteria["EX20"].rule_text == added.criteria["EX20"].rule_text


def test_removing_a_criterion_takes_it_out_of_checkpoints_and_examples():
    assert inspect(without_criterion(BUNDLED[0], "IN16")).errors == []


@pytest.mark.parametrize(
    ("version", "taken", "following"),
    [("1", ["1", "2"], "3"), ("3.0", ["3.0"], "3.1"), ("B", ["B"], "B.2"), ("7", ["1"], "7")],
)
def test_the_next_version(version, taken, following):
    assert parse_protocol(as_version_after(protocol("always", version=version), taken)).version == following


def test_a_form_never_guesses_a_factor_or_takes_over_a_name():
    assert (units_from("g/L\ng/dL = 10"), choices_from("Stage I\n甲")) == (
        {"g/L": "1", "g/dL": "10"},
        {"stage_i": "Stage I", "choice_2": "甲"},
    )
    with pytest.raises(InputError, match="has no factor"):
        units_from("g/L\ng/dL")
    with pytest.raises(InputError, match="already names"):
        with_fact(protocol("always"), "alt", {"label": "Altitude", "type": "number"}, is_new=True)


def test_edits_list_a_criterion_at_the_steps_of_the_protocols_own_pathway():
    trial = parse_protocol(SOURCE)
    added = parse_protocol(with_question(trial, None, QUESTION, ["screening", "randomization"]))
    assert added.listed["randomization"] == ("IN02", "EX20")
    assert without_criterion(added, "EX20") == SOURCE
    assert list(parse_protocol(without_criterion(trial, "IN02")).listed) == ["screening", "first_dose"]
