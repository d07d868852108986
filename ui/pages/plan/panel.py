"""The plan of one candidate: a date to try for each procedure, and beside them what would follow from those dates.

Dates that are tried here change nothing in the record until they are applied.
"""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import capitalized, in_sentence, joined, tr, trn
from criteria.cases.case import Case
from criteria.protocols.pathway import Step
from criteria.results.assessment import Assessment
from criteria.results.planner import MilestonePlan, Plan, WashoutWindow, plan, suggested_dates
from criteria.results.timeline import is_actual, next_procedure_day, timeline, washout_state
from screener.queries.what_if import WhatIf, booked_day, movable, what_if, with_later_ones
from screener.workspace import Workspace
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone, restyle, tone_of_status
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import Overflow, clear, column, holding, order_tabs, row, scrolling, scrolling_by_keys
from ui.kit.widgets.panels import Banner, Card, Rule, Tabs
from ui.kit.widgets.text import Button, Label
from ui.pages.plan.timeline_view import TimelineView

WIDEST_WORD, NARROWEST_VIEWS = 130, 640
_DAYS_BY_KEY: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_PageUp: 7, Qt.Key.Key_PageDown: -7}


class SteppingDateEdit(DateEdit):
    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_for_calendar = event.modifiers() & Qt.KeyboardModifier.AltModifier
        if event.key() in _DAYS_BY_KEY and not is_for_calendar and not self.isReadOnly():
            self.stepped.emit(_DAYS_BY_KEY[event.key()])
        else:
            super().keyPressEvent(event)


class MilestoneBox(QWidget):
    """One procedure: the date being tried for it, its earliest date, and the rule that sets that."""

    moved = Signal(str, object)  # The step's name, and its new day or None to go back to the recorded one.

    def __init__(self, step: Step, today: Callable[[], date]) -> None:
        super().__init__()
        self.step, self.name, self._today = step, step.name, today
        self._day: date | None = None
        self._earliest: date | None = None
        label = str(step.label)
        self.editor = SteppingDateEdit(tr("Date to try for {milestone}", milestone=label), today, future=True)
        keys = tr("Type a date, or t+7. Up and Down move it by a day, Page Up and Page Down by a week.")
        self.editor.setToolTip(keys)
        self.editor.editingFinished.connect(self.commit)
        self.editor.picked.connect(self.commit)
        self.editor.stepped.connect(self._step)
        self.state, self.earliest = Label(role="small"), Label(role="muted", wrap=True)
        self.error = Label(role="error", wrap=True)
        heading = row((column(Label(label, "strong", wrap=True), self.state, spacing=0), 1), self.editor)
        self.setLayout(column(heading, self.error, self.earliest, spacing=2))
        self.error.hide()

    def show_milestone(self, planned: MilestonePlan, recorded: Case, tried: date | None) -> None:
        day, is_done = tried or booked_day(recorded, self.name), is_actual(recorded, self.name)
        if day != self._day:
            self._day = day
            # Another copy of the app may have moved the date while the user is typing one.
            if is_done or not (self.editor.hasFocus() and self.editor.isModified()):
                self.drop_typing()
        self._earliest = planned.earliest
        self.editor.setReadOnly(is_done)
        self.state.setText(_state(recorded, self.name, is_moved=tried is not None))
        self.earliest.setVisible(not is_done)
        first = tr("Earliest {day}.", day=planned.earliest) if planned.earliest else tr("No earliest date.")
        is_too_early = bool(day and planned.earliest and recorded.as_of <= day < planned.earliest)
        self.earliest.setText(str(joined("space", [tr("Too early.") if is_too_early else None, first, planned.reason])))
        restyle(self.earliest, role="error" if is_too_early else "muted")

    def drop_typing(self) -> None:
        self.editor.set_value(self._day)
        self._complain("")

    def commit(self) -> bool:
        """Returns False if what was typed is not a date. The text then stays, with the error under it."""
        if self.editor.isReadOnly():
            return True
        try:
            day = self.editor.day()
        except InputError as error:
            self._complain(error.advice)
            return False
        if day != self._day:
            self.moved.emit(self.name, day)
        self.drop_typing()
        return True

    def _step(self, days: int) -> None:
        if self.commit():
            day = self._day + timedelta(days=days) if self._day else self._earliest
            self.moved.emit(self.name, max(day or self._today(), self._today()))

    def _complain(self, text: str) -> None:
        self.error.setText(text)
        self.error.setVisible(bool(text))
        restyle(self.editor, invalid=bool(text))


def _state(recorded: Case, name: str, *, is_moved: bool) -> str:
    day = recorded.dates.get(name)
    if is_moved:
        return tr("Was {day}", day=day) if day else tr("Had no date")
    if day is None:
        return tr("No date yet")
    if is_actual(recorded, name):
        return tr("Done")
    return tr("Gone by, unconfirmed") if day.last < recorded.as_of else tr("Planned")


class PlanLine(NamedTuple):
    cells: tuple[str, ...]
    tone: Tone
    state: str  # The word in the badge that ends the line.


class _PlanTable(Card):
    """A table that is short enough to show whole, so it wraps its text and leaves scrolling to the page."""

    def __init__(self, titles: Sequence[str], stretches: Sequence[int]) -> None:
        """A column with no stretch is as wide as its text. The others share the rest, and wrap."""
        self._grid, self._titles, self._stretches = QGridLayout(), titles, stretches
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(5)
        for position, stretch in enumerate(stretches):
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
        self._add(0, [Label(title, "small") for title in self._titles if lines])
        for number, (texts, tone, state) in enumerate(lines, 1):
            self._grid.addWidget(Rule(), 2 * number - 1, 0, 1, len(texts) + 1)
            labels = [Label(text, wrap=bool(s)) for text, s in zip(texts, self._stretches, strict=True)]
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
    """For each washout, the last day on which a drug may still be taken."""

    def __init__(self) -> None:
        super().__init__((tr("Last day allowed"), tr("For"), tr("On the list"), tr("Before")), (0, 3, 2, 2))

    def show_plan(self, plan: Plan) -> None:
        self._show(
            [line for window in plan.washouts for line in _washout_lines(plan, window)],
            tr("What the protocol requires for these dates. This is not dosing advice."),
            tr("These criteria have no washout. The full protocol may have some."),
        )


def _washout_lines(plan: Plan, window: WashoutWindow) -> list[PlanLine]:
    drugs_by_day: dict[date, list[str]] = {}
    for drug, day in window.last_doses:
        drugs_by_day.setdefault(day, []).append(str(capitalized(drug)))
    rule = tr("{forbidden} ({code})", forbidden=capitalized(window.forbids), code=window.code)
    step, state = plan.case.protocol.pathway.label(window.milestone), str(washout_state(plan, window))
    before = tr("{milestone},\nif on {day}", milestone=step, day=window.milestone_date) if window.assumed else str(step)
    tone = Tone.NEUTRAL if plan.by_unconfirmed_list and not window.in_the_way else tone_of_status(window.status)
    return [
        PlanLine((show_day(day), rule, ", ".join(drugs) or tr("None"), before), tone, state)
        for day, drugs in sorted((drugs_by_day or {window.last_allowed: []}).items())
    ]


class Expiries(_PlanTable):
    """The results and answers that will grow too old to count, by their last day."""

    def __init__(self) -> None:
        super().__init__((tr("Last day"), tr("Results and answers")), (0, 1))

    def show_plan(self, plan: Plan) -> None:
        by_day = groupby(plan.expiries, key=lambda expiry: expiry.last_day)
        checkpoint = in_sentence(plan.case.protocol.pathway.label(plan.case.checkpoint))
        self._show(
            [_expiry_line(plan, day, ", ".join(str(each.label) for each in same)) for day, same in by_day],
            tr("The last day on which each counts for {checkpoint}.", checkpoint=checkpoint),
            tr("Nothing that can expire counts for {checkpoint} yet.", checkpoint=checkpoint),
        )


def _expiry_line(plan: Plan, last_day: date, results: str) -> PlanLine:
    cells, needed_on, days = (show_day(last_day), results), next_procedure_day(plan), (last_day - plan.case.as_of).days
    if plan.next_procedure and needed_on and last_day < needed_on:
        step = in_sentence(plan.case.protocol.pathway.label(plan.next_procedure))
        return PlanLine(cells, Tone.MISSING, tr("Expires before {milestone}", milestone=step))
    return PlanLine(cells, Tone.NEUTRAL, trn("{count} day left", "{count} days left", days) if days else tr("Last day"))


class PlanPanel(QWidget):
    save_ended = Signal()

    def __init__(self, workspace: Workspace, attempt_id: int, assessment: Assessment) -> None:
        super().__init__()
        self.setAccessibleName(tr("Plan"))
        self._workspace, self._attempt_id = workspace, attempt_id
        self._tried: dict[str, date] = {}
        self.span, self.message = Banner(), Banner()
        self.boxes: dict[str, MilestoneBox] = {}
        self._boxes_layout = column()
        self.together = CheckBox(tr("Later dates follow"), checked=True)
        self.together.setToolTip(tr("Moving a date moves those after it by as many days."))
        self.suggest_button = Button(tr("Try the earliest"), self._suggest, "link")
        self.apply_button = Button(tr("Apply these dates"), self._apply, "primary")
        self.discard_button = Button(tr("Discard"), self._discard)
        hint = tr("Change a date, or drag it on the timeline, to see what would follow.")
        self.hint = Label(hint, "muted", wrap=True)
        self._effect_lines = column(spacing=4)
        self.effects = scrolling(
            column(Label(tr("What if… Nothing is saved yet."), "strong"), self._effect_lines, None)
        )
        self.timeline = TimelineView()
        self.timeline.dragged.connect(self._move)
        self.last_doses, self.expiries = LastDoses(), Expiries()
        self._lay_out()
        self.show_plan(assessment, may_write=False)

    def _lay_out(self) -> None:
        dates = Card(self._boxes_layout, row(self.together, None, self.suggest_button), margin=12)
        # The dates and the list of their effects scroll separately, so that a long pathway cannot push the effects out
        # of sight.
        self._details = holding(column((Overflow(column(dates, self.hint, None), wraps=True), 3), (self.effects, 2)))
        self._buttons = holding(column(self.message, row(self.discard_button, (self.apply_button, 1))))
        self._beside, self._in_tab = column((self._details, 1), self._buttons), column()
        self._side, self._dates_tab = holding(self._beside), holding(self._in_tab)
        self._side.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 43)
        cards = {
            tr("Timeline"): Card(self.timeline, margin=10),
            tr("Last doses"): self.last_doses,
            tr("Expiry dates"): self.expiries,
        }
        views = {title: scrolling_by_keys(title, column(card, None)) for title, card in cards.items()}
        self.tabs = Tabs(tr("Views of the plan"), {tr("Dates"): self._dates_tab, **views})
        self.tabs.offer(self._dates_tab, False)
        self._main = column(self.span, (self.tabs, 1), spacing=2)
        self.setLayout(row(self._side, (self._main, 1), spacing=12))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With no room for them side by side, the dates become the first tab."""
        is_narrow = self.width() < self._side.maximumWidth() + NARROWEST_VIEWS
        if is_narrow != self._side.isHidden():
            (self._in_tab if is_narrow else self._beside).addWidget(self._details, 1)
            (self._main if is_narrow else self._beside).addWidget(self._buttons)
            self._side.setHidden(is_narrow)
            self.tabs.offer(self._dates_tab, is_narrow)
            if is_narrow:
                self.tabs.choose(self._dates_tab)
            order_tabs(self)

    def show_plan(self, assessment: Assessment, may_write: bool, seen: int | None = None) -> None:
        """`seen` is the record's revision, so that dates which someone else has changed since are not overwritten."""
        # A plan works out its parts only when asked for them, so this costs nothing while the panel is hidden.
        self._recorded, self._windows = plan(assessment.case, assessment.windows), assessment.windows
        self._may_write, self._seen = may_write, seen
        if self.isVisible():
            self._show()

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _what_if(self) -> WhatIf:
        return what_if(self._recorded, self._windows, self._tried)

    def _make_boxes(self, steps: Sequence[Step]) -> None:
        """An amendment can rename a step or add one while the panel is open."""
        if list(steps) != [box.step for box in self.boxes.values()]:
            clear(self._boxes_layout)
            self.boxes = {step.name: MilestoneBox(step, lambda: self._recorded.case.as_of) for step in steps}
            for box in self.boxes.values():
                box.moved.connect(self._move)
                self._boxes_layout.addLayout(column(box, Rule()))
            order_tabs(self)

    def _show(self) -> None:
        outcome = self._what_if()
        shown, recorded, self._tried = outcome.plan, self._recorded.case, outcome.moved
        self._make_boxes(recorded.protocol.pathway.steps[1:])
        can_move = movable(recorded)
        self._show_span(shown, bool(can_move))
        for milestone in shown.milestones:
            self.boxes[milestone.name].show_milestone(milestone, recorded, self._tried.get(milestone.name))
        self.together.setEnabled(len(can_move) > 1)
        self.suggest_button.setEnabled(any(name in can_move for name in suggested_dates(self._recorded)))
        self.timeline.show_timeline(timeline(shown), can_move)
        self.last_doses.show_plan(shown)
        self.expiries.show_plan(shown)
        self._show_outcome(outcome, bool(can_move))

    def _show_span(self, shown: Plan, can_move: bool) -> None:
        span = shown.span
        if span is None or not can_move:
            self.span.say(tr("There is no procedure left to plan."), Tone.NEUTRAL)
            return
        caveat = tr("The medication list is not confirmed as complete.") if shown.by_unconfirmed_list else ""
        is_open = span.first is not None and (span.last is None or span.first <= span.last)
        self.span.say(str(joined("space", [span.text, caveat])), Tone.INFO if is_open else Tone.WAIT)

    def _show_outcome(self, outcome: WhatIf, can_move: bool) -> None:
        is_trying = bool(outcome.moved)
        self.hint.setVisible(can_move and not is_trying)
        self.discard_button.setVisible(is_trying)
        self.apply_button.setVisible(is_trying and self._may_write)
        refusal = self._refusal(outcome)
        self.apply_button.setEnabled(not refusal)
        self.message.say(refusal, Tone.BAD)
        lines: dict[Tone, list[str]] = {}
        for status, text in outcome.effects:
            lines.setdefault(tone_of_status(status), []).append(text)
        clear(self._effect_lines)
        for tone, texts in (lines or {Tone.NEUTRAL: [tr("With these dates nothing clears or expires.")]}).items():
            self._effect_lines.addWidget(Banner(" ".join(texts), tone))
        self.effects.setVisible(is_trying)

    def _move(self, milestone: str, day: date | None) -> None:
        if day is None:
            self._tried.pop(milestone, None)
        elif self.together.isChecked():
            self._tried = with_later_ones(self._recorded.case, self._tried, milestone, day)
        else:
            self._tried[milestone] = day
        self._show()

    def _suggest(self) -> None:
        self._tried = suggested_dates(self._recorded)
        self._show()

    def _discard(self) -> None:
        self._tried = {}
        self._show()
        for box in self.boxes.values():
            box.drop_typing()

    def _refusal(self, outcome: WhatIf) -> str:
        if outcome.moved and self._may_write and self._recorded.case.as_of != self._workspace.today:
            return tr("To apply dates, assess the candidate as of today.")
        return outcome.refusal

    def _apply(self) -> None:
        if not all(box.commit() for box in self.boxes.values()) or self._refusal(self._what_if()):
            return
        with self.message.reporting():
            try:
                with self._workspace.transaction():
                    for name, day in self._tried.items():
                        self._workspace.milestones.set(self._attempt_id, name, day, planned=True, seen=self._seen)
                self._tried = {}
            finally:
                # A refusal usually means that someone else has moved a date, which must be on show before the error is.
                self.save_ended.emit()
