"""The preview of a laboratory's results: what each would do, and under them the one that is selected, to answer for."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, Signal
from PySide6.QtWidgets import QWidget

from criteria.base.date_text import read_date
from criteria.base.errors import InputError
from criteria.base.messages import data_text, tr
from criteria.wording.phrases import limits_text
from screener.actions.imports.changes import Effect, ImportChange
from screener.actions.imports.preview import Preview
from screener.documents.pages import Spot
from screener.importers.labs.matching import lab_targets
from screener.importers.labs.results import ImportedResult
from screener.record.dossier import facts_read_by
from ui.kit.editors.entry_text import flagged_label
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import clear, column, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, ElidedLabel, Label
from ui.pages.importing.questions import MatchPicker

EFFECT_TONES = {
    Effect.ADD: Tone.GOOD,
    Effect.REPLACE: Tone.REVIEW,
    Effect.WITHDRAW: Tone.REVIEW,
    Effect.CITE: Tone.GOOD,
    Effect.PRESENT: Tone.INFO,
    Effect.LEFT_OUT: Tone.MISSING,
}
# What alters an existing entry is listed first, and then what needs a look.
_ORDER = (Effect.WITHDRAW, Effect.REPLACE, Effect.LEFT_OUT, Effect.ADD, Effect.CITE, Effect.PRESENT)
_MOST_SUGGESTIONS = 3
_COLLECTED = 4  # The place of that column.


class ResultLine(NamedTuple):
    number: int
    result: ImportedResult
    change: ImportChange
    is_for_the_trial: bool  # It is, or may be, a test that some criterion reads.
    given_day: date | None  # What the user gave for the results that have no date.

    @property
    def is_unread(self) -> bool:
        """If so, any entry that is added is only a stand-in."""
        return bool(self.result.error or self.result.held_by)

    @property
    def is_unknown(self) -> bool:
        """Whether it is like no test in the catalog, as a report's own titles and ratios are."""
        match = self.result.match
        return match.is_foreign and not (match.fact or match.suspected)

    @property
    def outcome(self) -> str:
        if self.is_unread and self.change.effect is Effect.ADD:
            return tr("Not read") if self.result.match.fact else tr("Not sure")
        is_a_result = self.result.reported.value and (self.result.match.fact or self.result.match.suspected)
        if is_a_result and not (self.collected or self.change.effect.writes):
            return tr("No date")
        return self.change.effect.label

    @property
    def rank(self) -> tuple[bool, int]:
        effect = Effect.LEFT_OUT if self.is_unread and self.change.effect is Effect.ADD else self.change.effect
        return not self.is_for_the_trial, len(_ORDER) if self.is_unknown else _ORDER.index(effect)

    @property
    def tone(self) -> Tone:
        if self.is_unread:
            return Tone.MISSING
        return Tone.NEUTRAL if self.is_unknown else EFFECT_TONES[self.change.effect]

    @property
    def note(self) -> str:
        return self.change.note or ("" if self.is_for_the_trial else tr("Other test"))

    @property
    def test(self) -> str:
        """The file's own words stand until it is certain which test they mean."""
        fact = self.result.match.fact
        return str(data_text(fact.label)) if fact else self.result.reported.label[:200]

    @property
    def value(self) -> str:
        printed = f"{self.result.reported.value} {self.result.reported.unit}"[:200].strip()
        read = flagged_label(self.change.entry) if self.change.entry else ""
        return (printed or read) if self.is_unread else (read or printed)

    @property
    def collected(self) -> str:
        if self.result.entry and self.result.entry.date:
            return str(self.result.entry.date)
        printed = self.result.reported.collected
        with suppress(InputError):
            return str(read_date(printed or str(self.given_day or "")))
        return printed


def needs_confirming(preview: Preview) -> bool:
    """Whether the user must confirm whose results these are, because nothing on record shows it."""
    return preview.reading.kind == "results" and preview.writes and not preview.plans[0].is_patient_confirmed


def _lines_of(preview: Preview) -> list[ResultLine]:
    """A result that may be either of two tests gives a stand-in for each, but is listed once."""
    used, lines = facts_read_by(preview.reading.protocol), []
    for number, (result, change) in enumerate(zip(preview.reading.results, preview.plans[0].changes, strict=True)):
        match = result.match
        keys = {fact.key for fact in (match.fact, *match.suspected) if fact} | {match.unconfirmed}
        lines.append(
            ResultLine(number, result, change, not used.isdisjoint(keys), preview.reading.choices.results_date)
        )
    of_one_result = (list(group) for _, group in groupby(lines, key=lambda each: each.result.reported))
    once = (min(group, key=lambda each: (not each.change.effect.writes, each.rank)) for group in of_one_result)
    return sorted(once, key=lambda each: each.rank)


class ResultsView(QWidget):
    spot_selected = Signal(object)  # Where the selected result is printed, or None.

    def __init__(self) -> None:
        super().__init__()
        self._chosen: Mapping[str, str] = {}
        shown: list[Column[ResultLine]] = [
            Column(tr("Outcome"), lambda each: each.outcome, lambda each: each.tone, lambda each: each.rank),
            Column(tr("Test"), lambda each: each.test, strong=True, widest=170),
            Column(tr("Result"), lambda each: each.value, widest=165),
            Column(tr("Limits"), _limits, widest=160, optional=True),
            Column(tr("Collected"), lambda each: each.collected, order=lambda each: each.result.reported.collected),
            Column(tr("In the file"), lambda each: each.result.reported.label[:200], muted=True, optional=True),
            Column(tr("Note"), lambda each: each.note, stretch=True, narrowest=90),
        ]
        self.table = Table(tr("Results"), shown, lambda each: each.number)
        self.picker = MatchPicker(tr("Select a result to change which test it is read as."))
        self.is_theirs = CheckBox(tr("I have checked"))
        self.patient, self.verdict = Banner("", Tone.INFO, self.is_theirs), Banner()
        self._confirmed_for: object = None
        self.caption = ElidedLabel(role="muted")
        self.note = Label(wrap=True)  # The selected result's note in full, since its column cuts it short.
        self.suggestions: list[Button] = []
        self._suggested = row()
        self.table.selected.connect(self._show_selected)
        answer = row((self.note, 1), self._suggested)
        self.setLayout(
            column(self.patient, self.verdict, self.caption, (self.table, 1), answer, self.picker, spacing=6)
        )

    def show_preview(self, preview: Preview) -> None:
        (plan,), reading = preview.plans, preview.reading
        self._chosen = reading.choices.tests
        self.picker.set_targets(lab_targets(reading.protocol))
        # While the file's own questions are open they need the room, and any verdict would be premature.
        whose = "" if preview.open_question and not plan.is_patient_confirmed else plan.note
        self.patient.say(whose, Tone.GOOD if plan.is_patient_confirmed else Tone.MISSING)
        # A tick holds for one file and one candidate.
        if (pair := (reading.source.digest, plan.attempt and plan.attempt.id)) != self._confirmed_for:
            self._confirmed_for = pair
            self.is_theirs.setChecked(False)
            self.table.clearSelection()
        self.is_theirs.setVisible(needs_confirming(preview))
        self.verdict.say(plan.shift.in_full if plan.shift and not preview.open_question else "")
        lines = _lines_of(preview)
        # One day for all is said once, which leaves room for the notes.
        days = {each.collected for each in lines if each.collected}
        self.table.setColumnHidden(_COLLECTED, len(days) < 2)
        self.caption.setText(_caption(lines, days.pop() if len(days) == 1 else ""))
        self.table.set_rows(lines)
        # Once a result has been answered for, go on to the next that needs it.
        current, first = self.table.current(), self.table.rows[0]
        if preview.pages and not (current and (current.is_unread or not first.is_unread)):
            self.table.selectRow(0)

    def select_at(self, page: int, point: QPointF) -> None:
        """Selects the result on whose line of the page the point is. Of panels side by side, the nearer counts."""
        near = [
            (abs((spot.left + spot.right) / 2 - point.x()), abs((spot.top + spot.bottom) / 2 - point.y()), line.number)
            for line in self.table.rows
            if (spot := line.result.reported.spot) and spot.page == page and _is_on_its_line(spot, point.y())
        ]
        if near:
            self.table.select(min(near)[-1])
            self.table.setFocus()
            self._show_selected()  # The row may have been selected already, and its mark lost by turning the page.

    def _show_selected(self) -> None:
        line = self.table.current()
        self.note.setText(line.note if line else "")
        self.spot_selected.emit(line.result.reported.spot if line else None)
        clear(self._suggested)
        self.suggestions = []
        if line is None:
            self.picker.show_match()
            return
        match = line.result.match
        target = self._chosen.get(match.key) or (match.fact.key if match.fact else "")
        self.picker.show_match(match.key, line.result.reported.label, target)
        for fact in match.suspected[:_MOST_SUGGESTIONS]:
            name = tr("It is {label}", label=data_text(fact.label))
            self.suggestions.append(Button(name, partial(self.picker.chosen.emit, match.key, fact.key)))
            self._suggested.addWidget(self.suggestions[-1])
        for before, button in zip((self.table, *self.suggestions), self.suggestions, strict=False):
            self.setTabOrder(before, button)


def _is_on_its_line(spot: Spot, down: float) -> bool:
    slack = (spot.bottom - spot.top) / 4
    return spot.top - slack <= down <= spot.bottom + slack


def _limits(line: ResultLine) -> str:
    return str(limits_text(line.change.entry)) if line.change.entry else ""


def _caption(lines: list[ResultLine], day: str) -> str:
    own = sum(each.is_for_the_trial for each in lines)
    parts = [tr("Collected {day}", day=day)] if day else []
    if others := len(lines) - own:
        parts.append(tr("For this trial: {count:,}", count=own))
        parts.append(tr("Other tests: {count:,}", count=others))
    return " · ".join(parts)
