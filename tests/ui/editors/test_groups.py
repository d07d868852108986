from datetime import date

import pytest

from criteria.base.errors import InputError
from criteria.catalog.catalog import bundled_catalog
from ui.kit.editors.entry_text import conversion_text
from ui.kit.editors.input_group import Unfinished
from ui.kit.editors.result_editor import ResultEditor
from ui.kit.editors.sheet_editor import SheetEditor, sheet_texts

CATALOG = bundled_catalog()
LAST_REPORT = {"unit": "µmol/L", "high": "81", "date": "03-Mar-2026", "source": "Lab report 4471"}


def today():
    return date(2026, 3, 10)


def added(qtbot, editor):
    qtbot.addWidget(editor)
    return editor


def result_editor(qtbot, key, typed, offer=None):
    editor = added(qtbot, ResultEditor(CATALOG.facts[key], today, lambda: offer or {}))
    assert editor.texts() == {}
    qtbot.keyClicks(editor.controls["value"], typed)
    return editor


def test_unit_limits_date_and_source_are_carried_forward_and_named(qtbot):
    editor = result_editor(qtbot, "creatinine", "71", LAST_REPORT)
    assert editor.read().as_raw() == {**LAST_REPORT, "value": "71", "date": "2026-03-03"}
    assert "unit, ULN, date, source" in editor.carried_note()


def test_a_carried_limit_is_dropped_when_the_unit_changes(qtbot):
    entry = result_editor(qtbot, "creatinine", "0.8 mg/dL", LAST_REPORT).read()
    assert (entry.unit.name, entry.high, conversion_text(entry)) == ("mg/dL", None, "= 70.72 µmol/L")


@pytest.mark.parametrize(("key", "typed", "lacks"), [("creatinine", "71", "unit"), ("ana", "1:320", "date")])
def test_a_half_filled_result_says_what_it_lacks(qtbot, key, typed, lacks):
    with pytest.raises(Unfinished) as raised:
        result_editor(qtbot, key, typed).read()
    assert raised.value.place == (lacks,)


def test_a_titer_takes_its_cut_off_and_not_the_limit_of_another_assay(qtbot):
    editor = result_editor(qtbot, "anti_dsdna", "1:20", {"unit": "IU/mL", "high": "100", "date": "t"})
    assert editor.read().as_raw() == {"value": "1:20", "date": "2026-03-10"}
    qtbot.keyClicks(editor.controls["high"], "<1:10")
    assert editor.read().as_raw() == {"value": "1:20", "high": "<1:10", "date": "2026-03-10"}


def test_a_word_takes_no_unit_or_limit(qtbot):
    entry = result_editor(qtbot, "hbsag", "neg", {"unit": "COI", "high": "1", "date": "t"}).read()
    assert entry.as_raw() == {"value": "negative", "date": "2026-03-10"}


def test_the_sheet_runs_both_scores_and_reads_back(qtbot):
    partial = ("low_complement", "dna_binding")
    editor = added(qtbot, SheetEditor(CATALOG.facts["sledai"], today, [partial]))
    for item, buttons in editor.items.items():
        if item != "dna_binding":
            qtbot.keyClicks(buttons, "y" if item in ("arthritis", "low_complement") else "n")
    assert [label.text() for label in editor.scores.values()] == ["6 to 8", "4"]
    qtbot.keyClicks(editor.controls["date"], "t\r")
    assert sheet_texts(editor.read()) == editor.texts()
    qtbot.keyClicks(editor.controls["total"], "7")
    with pytest.raises(InputError, match="cannot come from these items"):
        editor.read()
