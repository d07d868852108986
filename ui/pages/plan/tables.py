"""The plan in words: the last day that each washout allows, and the last day of each result."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from criteria.base.dates import show_day
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from criteria.results.planner import Plan, WashoutWindow
from criteria.results.timeline import next_procedure_day, washout_state
from criteria.wording.phrases import capitalized, count_of, in_sentence
from ui.kit.theme import Tone, tone_of_status
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import clear
from ui.kit.widgets.panels import Card, Rule
from ui.kit.widgets.text import Label

PlanLine = tuple[tuple[str, ...], Tone, str]

WIDEST_WORD = 130


class _PlanTable(Card):
    """Short enough to show whole, so it wraps its text and leaves scrolling to the page."""

    def __init__(self, columns: dict[str, int]) -> None:
        self._grid, self._columns = QGridLayout(), columns
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(5)
        for position, stretch in enumerate(columns.values()):
            self._grid.setColumnStretch(position, stretch)
        self.note = Label(role="muted", wrap=True)
        super().__init__(self.note, self._grid, margin=12)
        self.lines: list[PlanLine] = []

    def _show(self, lines: list[PlanLine], note: str, without_lines: str) -> None:
        self.note.setText(note if lines else without_lines)
        if lines == self.lines:
            return
        self.lines = lines
        clear(self._grid)
        self._add(0, [Label(title, "small") for title in self._columns if lines])
        for number, (texts, tone, state) in enumerate(lines, 1):
            self._grid.addWidget(Rule(), 2 * number - 1, 0, 1, len(texts) + 1)
            labels = [Label(text, wrap=bool(s)) for text, s in zip(texts, self._columns.values(), strict=True)]
            self._add(2 * number, labels)
            self._grid.addWidget(Badge(tone, state), 2 * number, len(texts), Qt.AlignmentFlag.AlignVCenter)

    def _add(self, line: int, cells: Sequence[Label]) -> None:
        for position, cell in enumerate(cells):
            if self._grid.columnStretch(position):
                # One long word, such as a mistyped drug, must not widen the page.
                longest_word = max(map(cell.fontMetrics().horizontalAdvance, cell.text().split()), default=0)
                cell.setMinimumWidth(min(longest_word + 2, WIDEST_WORD))
            self._grid.addWidget(cell, line, position)


class LastDoses(_PlanTable):
    def __init__(self) -> None:
        super().__init__({tr("Last day allowed"): 0, tr("For"): 2, tr("On the list"): 1, tr("Before"): 0})

    def show_plan(self, plan: Plan) -> None:
        self._show(
            [line for window in plan.washouts for line in _washout_lines(plan, window)],
            tr("What the protocol requires for these dates. This is not dosing advice."),
            tr("These criteria have no washout. The full protocol may have some."),
        )


def _washout_lines(plan: Plan, window: WashoutWindow) -> list[PlanLine]:
    drugs_by_day: dict[date, list[str]] = {}
    for drug, day in window.last_doses:
        drugs_by_day.setdefault(day, []).append(capitalized(drug))
    rule = f"{capitalized(window.forbids)} ({window.code})"
    template = "{milestone},\nif on {day}" if window.assumed else "{milestone}"
    before = tr(template, milestone=milestone_label(window.milestone), day=show_day(window.milestone_date))
    tone = Tone.NEUTRAL if plan.by_unconfirmed_list and not window.in_the_way else tone_of_status(window.status)
    return [
        ((show_day(day), rule, ", ".join(drugs) or tr("None"), before), tone, washout_state(plan, window))
        for day, drugs in sorted((drugs_by_day or {window.last_allowed: []}).items())
    ]


class Expiries(_PlanTable):
    def __init__(self) -> None:
        super().__init__({tr("Last day"): 0, tr("Results and answers"): 1})

    def show_plan(self, plan: Plan) -> None:
        by_day = groupby(plan.expiries, key=lambda expiry: expiry.last_day)
        checkpoint = in_sentence(milestone_label(plan.case.checkpoint))
        self._show(
            [((show_day(day), ", ".join(each.label for each in same)), *_left(plan, day)) for day, same in by_day],
            tr("The last day on which each counts for {checkpoint}.", checkpoint=checkpoint),
            tr("Nothing that can expire counts for {checkpoint} yet.", checkpoint=checkpoint),
        )


def _left(plan: Plan, last_day: date) -> tuple[Tone, str]:
    needed_on, days = next_procedure_day(plan), (last_day - plan.case.as_of).days
    if plan.span and needed_on and last_day < needed_on:
        return Tone.MISSING, tr(
            "Expires before {milestone}", milestone=in_sentence(milestone_label(plan.span.milestone))
        )
    return Tone.NEUTRAL, tr("{days} left", days=count_of(days, "days")) if days else tr("Last day")
