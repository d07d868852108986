"""Every result in a laboratory's file, and what becomes of it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from criteria.base.date_text import read_date
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.wording import phrases
from screener.actions.imports.changes import ImportChange, ImportEffect
from screener.actions.imports.preview import Preview
from screener.importers.matching import lab_targets
from screener.importers.results import ImportedResult
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Label
from ui.pages.importing.matches import MatchPicker

EFFECT_TONES = {
    ImportEffect.ADD: Tone.GOOD,
    ImportEffect.REPLACE: Tone.REVIEW,
    ImportEffect.WITHDRAW: Tone.REVIEW,
    ImportEffect.PRESENT: Tone.INFO,
    ImportEffect.LEFT_OUT: Tone.MISSING,
}


class _ResultLine(NamedTuple):
    number: int
    result: ImportedResult
    change: ImportChange

    @property
    def is_unread(self) -> bool:
        """Whatever is added only stands in for it."""
        return bool(self.result.error or self.result.held_by)

    @property
    def rank(self) -> tuple[int, bool]:
        """What alters the record first, then what needs a look."""
        order = (
            ImportEffect.WITHDRAW,
            ImportEffect.REPLACE,
            ImportEffect.LEFT_OUT,
            ImportEffect.ADD,
            ImportEffect.PRESENT,
        )
        effect = (
            ImportEffect.LEFT_OUT if self.is_unread and self.change.effect is ImportEffect.ADD else self.change.effect
        )
        return len(order) if self.result.match.is_foreign else order.index(effect), not self.change.note

    @property
    def value(self) -> str:
        return self.change.text or f"{self.result.reported.value} {self.result.reported.unit}"[:200]

    @property
    def collected(self) -> str:
        if self.change.entry:
            return str(self.change.entry.date)
        with suppress(InputError):
            return str(read_date(self.result.reported.collected))
        return ""


def needs_confirming(preview: Preview) -> bool:
    """Whether nothing but the user's word says whose results these are."""
    return preview.reading.kind == "results" and preview.writes and not preview.plans[0].is_patient_confirmed


class ResultsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._chosen: Mapping[str, str] = {}
        shown: list[Column[_ResultLine]] = [
            Column(tr("Outcome"), lambda each: each.change.effect.label, tone=_tone, order=lambda each: each.rank),
            Column(tr("In the file"), lambda each: each.result.reported.name[:200], muted=True, widest=200),
            Column(tr("Read as"), lambda each: each.change.label or _matched(each.result), strong=True),
            Column(tr("Result"), lambda each: each.value, widest=290),
            Column(
                tr("Limits"), lambda each: str(phrases.limits_text(e)) if (e := each.change.entry) else "", widest=210
            ),
            Column(tr("Collected"), lambda each: each.collected, order=lambda each: each.result.reported.collected),
            Column(tr("Note"), lambda each: each.change.note, stretch=True),
        ]
        self.table = Table(tr("Results"), shown, lambda each: each.number)
        self.picker = MatchPicker(tr("Select a result to change which test it is read as."))
        self.is_theirs = CheckBox(tr("I have checked"))
        self.patient, self.verdict = Banner("", Tone.INFO, self.is_theirs), Banner()
        self._confirmed_for: object = None
        self.note = Label(wrap=True)  # in full, since its column cuts it short
        self.table.selected.connect(self._show_selected)
        self.setLayout(column(row((self.patient, 1), (self.verdict, 1)), (self.table, 1), self.note, self.picker))

    def show_preview(self, preview: Preview) -> None:
        (plan,), reading = preview.plans, preview.reading
        self._chosen = reading.choices.tests
        self.picker.set_targets(lab_targets(reading.protocol))
        self.patient.say(plan.note, Tone.GOOD if plan.is_patient_confirmed else Tone.MISSING)
        # A tick holds for one file and one candidate.
        if (pair := (reading.source, plan.attempt and plan.attempt.id)) != self._confirmed_for:
            self._confirmed_for = pair
            self.is_theirs.setChecked(False)
        self.is_theirs.setVisible(needs_confirming(preview))
        self.verdict.say(plan.shift.in_full if plan.shift else "")
        lines = (
            _ResultLine(number, *pair) for number, pair in enumerate(zip(reading.results, plan.changes, strict=True))
        )
        self.table.set_rows(sorted(lines, key=lambda each: each.rank))

    def _show_selected(self) -> None:
        line = self.table.current()
        self.note.setText(line.change.note if line else "")
        if line:
            match = line.result.match
            target = self._chosen.get(match.key) or (match.fact.key if match.fact else "")
            self.picker.show_match(match.key, line.result.reported.name, target)
        else:
            self.picker.show_match("", "", "")


def _matched(result: ImportedResult) -> str:
    return result.match.fact.label if result.match.fact else ""


def _tone(line: _ResultLine) -> Tone:
    if line.is_unread:
        return Tone.MISSING
    return Tone.NEUTRAL if line.result.match.is_foreign else EFFECT_TONES[line.change.effect]
