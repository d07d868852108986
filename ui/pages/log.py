"""Every attempt, whatever became of it."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from criteria.translation import tr
from screener.queries.log import LogRow
from screener.reports.table import Table as Report
from screener.terms import AttemptStatus, ClosureKind, LeavingReason, Stage
from screener.workspace import Workspace
from ui.pages.listing import Listing
from ui.theme import Tone
from ui.widgets.choosers import Filter, SearchField, described
from ui.widgets.layouts import row
from ui.widgets.panels import EmptyState
from ui.widgets.table import Column, Table
from ui.widgets.text import Label
from ui.widgets.times import day_text
from ui.widgets.trials import attempt_name, trial_filter_choices

_RESULTS: dict[AttemptStatus | ClosureKind, Tone] = {
    AttemptStatus.OPEN: Tone.INFO,
    ClosureKind.PRE_SCREEN_LOSS: Tone.NEUTRAL,
    ClosureKind.SCREEN_FAILURE: Tone.BAD,
    ClosureKind.DISCONTINUATION: Tone.BAD,
    AttemptStatus.COMPLETED: Tone.GOOD,
    AttemptStatus.VOIDED: Tone.NEUTRAL,
}


class LogPage(Listing):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._all: Sequence[LogRow] = ()
        self.search = SearchField(tr("Search"), tr("Search by number or reason"))
        self.trial = Filter(tr("Trial"), trial_filter_choices(workspace), self._filter)
        self.stage = Filter(tr("Stage"), {"": tr("Any stage")} | {s.value: s.label for s in Stage}, self._filter)
        results = {"": tr("Any result")} | {result.value: result.label for result in _RESULTS}
        self.result = Filter(tr("Result"), results, self._filter)
        self.table = Table(tr("Log"), _columns(), lambda each: each.attempt_id)
        self.empty = EmptyState(tr("No attempts"), tr("Every referral is listed here, unless a filter hides it."))
        self.totals = Label(role="muted", wrap=True)
        filters = row((self.search, 1), self.trial, self.stage, self.result)
        actions = (self.export_button, self.print_button)
        self.lay_out(tr("Log"), actions, filters, (self.table, 1), (self.empty, 1), self.totals)
        self.subtitle.setText(tr("Every attempt, pre-screen losses included. It holds no identifiers."))
        self.search.textChanged.connect(self._filter)
        self.search.went_down.connect(self.table.setFocus)
        self.table.opened.connect(self._open_row)
        self.first_stop = self.search

    def load(self) -> None:
        self._all = self.workspace.log.rows()
        self._filter()

    def report(self) -> Report:
        columns = _report_columns()
        return Report(
            tr("Log of all attempts"),
            [column.title for column in columns],
            [[column.text(each) for column in columns] for each in self.table.rows],
            subtitle=described(self.search, self.trial, self.stage, self.result),
            notes=[self.totals.text()],
            file_name=f"log-{self.workspace.today}",
        )

    def _filter(self) -> None:
        rows = [
            each
            for each in self._all
            if self.trial.value in ("", each.protocol_id)
            and self.stage.value in ("", each.stage)
            and self.result.value in ("", _result(each))
            and self.search.matches(each.number, _reason(each))
        ]
        self.table.setVisible(bool(rows))
        self.empty.setVisible(not rows)
        self.table.set_rows(rows)
        counts = Counter(map(_result, rows))
        parts = [f"{result.label}: {counts[result]}" for result in _RESULTS if counts[result]]
        self.totals.setText("  ·  ".join([tr("Attempts: {count}", count=len(rows)), *parts]))

    def _open_row(self, each: LogRow) -> None:
        self.open_requested.emit(each.attempt_id)


def _columns() -> list[Column[LogRow]]:
    return [
        Column(tr("Number"), lambda each: attempt_name(each.number, each.attempt), strong=True, note=lambda e: e.trial),
        Column(tr("Referred"), lambda each: day_text(each.opened_on), order=lambda each: each.opened_on),
        Column(tr("Sex, age"), lambda each: ", ".join(filter(None, (_sex(each), each.age)))),
        Column(tr("Consent"), lambda each: day_text(_consented(each)), order=lambda each: _consented(each) or date.max),
        Column(tr("Stage"), lambda each: each.stage.label, order=lambda each: list(Stage).index(each.stage)),
        Column(tr("Screening decision"), _decision, widest=180),
        Column(tr("Result"), lambda each: _result(each).label, tone=lambda each: _RESULTS[_result(each)]),
        Column(tr("Reason"), _reason, note=_left, stretch=True),
    ]


def _report_columns() -> list[Column[LogRow]]:
    return [
        Column(tr("Number"), lambda each: each.number),
        Column(tr("Attempt"), lambda each: str(each.attempt)),
        Column(tr("Trial"), lambda each: each.protocol_id),
        Column(tr("Referred"), lambda each: day_text(each.opened_on)),
        Column(tr("Sex"), _sex),
        Column(tr("Age"), lambda each: each.age),
        Column(tr("Consent"), lambda each: day_text(_consented(each))),
        Column(tr("Stage"), lambda each: each.stage.label),
        Column(tr("Screening decision"), _decision),
        Column(tr("Result"), lambda each: _result(each).label),
        Column(tr("Left on"), lambda each: day_text(each.closure.closed_on) if each.closure else ""),
        Column(tr("Reason"), _reason),
    ]


def _result(each: LogRow) -> AttemptStatus | ClosureKind:
    return each.closure.kind if each.closure and each.status is AttemptStatus.CLOSED else each.status


def _sex(each: LogRow) -> str:
    return tr(each.sex.capitalize()) if each.sex else ""


def _consented(each: LogRow) -> date | None:
    return each.progress.consents[0].date.first if each.progress.consents else None


def _decision(each: LogRow) -> str:
    if (decision := each.screening_decision) is None:
        return ""
    label = decision.outcome.label
    return tr("{outcome} (superseded)", outcome=label) if decision.is_superseded else label


def _reason(each: LogRow) -> str:
    """Never the typed note, in which someone may have named the patient."""
    if each.closure is None:
        return ""
    reason = each.closure.reason
    return reason.wording if reason.code in tuple(LeavingReason) else f"{reason.code} {reason.wording}"


def _left(each: LogRow) -> str:
    return tr("Left on {day}", day=day_text(each.closure.closed_on)) if each.closure else ""
