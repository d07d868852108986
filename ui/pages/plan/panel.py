"""The plan of one candidate. Dates tried here change no record until they are applied."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from criteria.results.assessment import Assessment
from criteria.results.planner import Plan, plan, suggested_dates
from criteria.results.schedule import PROCEDURES
from criteria.results.timeline import timeline
from screener.queries.what_if import WhatIf, movable, what_if, with_later_ones
from screener.workspace import Workspace
from ui.kit.theme import Tone, restyle, tone_of_status
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import clear, column, holding, order_tabs, row, scrolling, scrolling_by_keys
from ui.kit.widgets.panels import Banner, Card, Rule
from ui.kit.widgets.tabs import Tabs
from ui.kit.widgets.text import Button, Label
from ui.pages.plan.milestone_box import MilestoneBox
from ui.pages.plan.tables import Expiries, LastDoses
from ui.pages.plan.timeline_view import TimelineView

NARROWEST_VIEWS = 640


class PlanPanel(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, attempt_id: int) -> None:
        super().__init__()
        self.setAccessibleName(tr("Plan"))
        self._workspace, self._attempt_id = workspace, attempt_id
        self._assessment: Assessment | None = None
        self._recorded: Plan | None = None  # worked out only once the panel is on show
        self._may_write = False
        self._seen: int | None = None
        self._tried: dict[str, date] = {}
        self.span, self.message = Banner(), Banner()
        self.boxes = {name: MilestoneBox(name, self._as_of) for name in PROCEDURES}
        for box in self.boxes.values():
            box.moved.connect(self._move)
        self.together = CheckBox(tr("Later dates follow"), checked=True)
        self.together.setToolTip(tr("Moving a date moves those after it by as many days."))
        self.suggest_button = Button(tr("Try the earliest"), self._suggest, "link")
        self.apply_button = Button(tr("Apply these dates"), self._apply, "primary")
        self.discard_button = Button(tr("Discard"), self._discard)
        self.mode = Label(role="muted", wrap=True)
        self.effects = holding(column(spacing=4))
        self.timeline = TimelineView()
        self.timeline.dragged.connect(self._move)
        self.last_doses, self.expiries = LastDoses(), Expiries()
        self._lay_out()

    def _lay_out(self) -> None:
        dates = Card(margin=12)
        for box in self.boxes.values():
            dates.body.addWidget(box)
            dates.body.addWidget(Rule())
        dates.body.addLayout(row(self.together, None, self.suggest_button))
        self._details = scrolling(column(dates, self.mode, self.effects, None))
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
        self._assessment, self._may_write, self._seen, self._recorded = assessment, may_write, seen, None
        if self.isVisible():
            self._show()

    def showEvent(self, event: QShowEvent) -> None:
        if self._assessment and self._recorded is None:
            self._show()

    def _as_of(self) -> date:
        assert self._assessment is not None
        return self._assessment.case.as_of

    def _what_if(self) -> WhatIf:
        assert self._assessment is not None
        case, windows = self._assessment.case, self._assessment.windows
        self._recorded = self._recorded or plan(case, windows)
        return what_if(self._recorded, windows, self._tried)

    def _show(self) -> None:
        outcome = self._what_if()
        assert self._recorded is not None
        shown, recorded, self._tried = outcome.plan, self._recorded.case, outcome.moved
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
        self.span.say(f"{span.text} {caveat}".strip(), Tone.INFO if is_open else Tone.WAIT)

    def _show_outcome(self, outcome: WhatIf, can_move: bool) -> None:
        is_trying = bool(outcome.moved)
        hint = tr("Change a date, or drag it on the timeline, to see what would follow.") if can_move else ""
        self.mode.setText(tr("What if… Nothing is saved yet.") if is_trying else hint)
        restyle(self.mode, role="strong" if is_trying else "muted")
        self.discard_button.setVisible(is_trying)
        self.apply_button.setVisible(is_trying and self._may_write)
        refusal = self._refusal(outcome)
        self.apply_button.setEnabled(not refusal)
        self.message.say(refusal, Tone.BAD)
        lines: dict[Tone, list[str]] = {}
        for status, text in outcome.effects:
            lines.setdefault(tone_of_status(status), []).append(text)
        layout = self.effects.layout()
        assert layout is not None
        clear(layout)
        for tone, texts in (lines or {Tone.NEUTRAL: [tr("With these dates nothing clears or expires.")]}).items():
            layout.addWidget(Banner(" ".join(texts), tone))
        self.effects.setVisible(is_trying)

    def _move(self, milestone: str, day: date | None) -> None:
        assert self._assessment is not None
        if day is None:
            self._tried.pop(milestone, None)
        elif self.together.isChecked():
            self._tried = with_later_ones(self._assessment.case, self._tried, milestone, day)
        else:
            self._tried[milestone] = day
        self._show()

    def _suggest(self) -> None:
        assert self._recorded is not None
        self._tried = suggested_dates(self._recorded)
        self._show()

    def _discard(self) -> None:
        self._tried = {}
        self._show()
        for box in self.boxes.values():
            box.drop_typing()

    def _refusal(self, outcome: WhatIf) -> str:
        if outcome.moved and self._may_write and self._as_of() != self._workspace.today:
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
                # Also after a refusal, so that whatever someone else has changed comes into view.
                self.changed.emit()
