"""The page that shows the chase list. The rows are read in the background, and the filters work on what was read."""

from criteria.base.messages import tr, trn
from screener.queries.chase import NOTICE, ChaseKind, ChaseRow
from screener.reports.chase import chase_table, chase_totals, needed_by
from screener.workspace import Workspace
from ui.kit.page import SlowPage
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import Filter, SearchField
from ui.kit.widgets.layouts import row
from ui.kit.widgets.panels import EmptyState
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button

_TONES = {
    ChaseKind.SIGN_AGAIN: Tone.BAD,
    ChaseKind.QUERY: Tone.REVIEW,
    ChaseKind.CONFIRM: Tone.INFO,
    ChaseKind.WASHOUT: Tone.WAIT,
    ChaseKind.PENDING: Tone.WAIT,
    ChaseKind.EXPIRED: Tone.MISSING,
    ChaseKind.MISSING: Tone.MISSING,
    ChaseKind.EXPIRING: Tone.WAIT,
    ChaseKind.DECIDE: Tone.REVIEW,
    ChaseKind.LATER: Tone.NEUTRAL,
}


class ChaseListPage(SlowPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._rows: list[ChaseRow] | None = None
        self._login: str | None = None
        self.search = SearchField(tr("Search the chase list"), tr("Search by candidate, test or drug"))
        self.search.textChanged.connect(self._show)
        self.kind = Filter(tr("Kind"), {"": tr("Every kind"), **{kind: kind.label for kind in ChaseKind}}, self._show)
        soon = trn("Needed within {count} day", "Needed within {count} days", NOTICE.days)
        spans = {"": tr("Any date"), "0": tr("Needed by today"), str(NOTICE.days): soon}
        self.within = Filter(tr("Needed by"), spans, self._show)
        self.table = Table(tr("Chase list"), _columns(), lambda each: (each.candidate.attempt_id, each.item.text))
        self.table.opened.connect(self._open)
        self.search.went_down.connect(self.table.setFocus)
        self.empty = EmptyState()
        self.print_button = Button(tr("Print…"), self._print)
        filters = row((self.search, 1), self.kind, self.within)
        self.lay_out(
            tr("Chase list"), (self.print_button,), filters, (self.table, 1), (self.empty, 1), self.task, self.stopped
        )
        self.empty.hide()
        self.first_stop = self.search

    def load(self) -> None:
        if self.workspace.login != self._login:  # The last user's rows may name patients whom this one may not see.
            self._login = self.workspace.login
            self.put_away(tr("Working it out…"))
        self.read(self.workspace.chase.rows, self._take)

    def refresh(self) -> None:
        """On coming back to the page, its old rows may be far out of date, and must not be printed."""
        self.print_button.setEnabled(False)
        super().refresh()

    def put_away(self, why: str) -> None:
        self._rows = None
        self.print_button.setEnabled(False)
        self.table.set_rows([])
        self.table.show()
        self.empty.hide()
        self.subtitle.setText(why)

    def _take(self, rows: list[ChaseRow]) -> None:
        self._rows = rows
        self.print_button.setEnabled(True)
        self._show()

    def _show(self) -> None:
        if self._rows is None:
            return
        shown = [each for each in self._rows if self._passes_filters(each)]
        self.table.set_rows(shown)
        self.subtitle.setText(chase_totals(shown) if shown else "")
        self.table.setVisible(bool(shown))
        self.empty.setVisible(not shown)
        if self._rows:
            self.empty.say(tr("Nothing matches"), tr("Change the search or the filters."))
        else:
            advice = tr("No open candidate has anything missing, pending or about to expire.")
            self.empty.say(tr("Nothing to chase"), advice)

    def _passes_filters(self, each: ChaseRow) -> bool:
        candidate, days = each.candidate, each.days_left
        return (
            self.kind.value in ("", each.item.kind)
            and (not self.within.value or (days is not None and days <= int(self.within.value)))
            and self.search.matches(candidate.number, candidate.name, candidate.hospital_number, str(each.item.text))
        )

    def _open(self, each: ChaseRow) -> None:
        if each.item.key:
            self.field_requested.emit(each.candidate.attempt_id, each.item.key, each.candidate.checkpoint)
        else:
            self.open_requested.emit(each.candidate.attempt_id)

    def _print(self) -> None:
        from ui.printing.commands import preview_table  # Imported late, since Jinja is slow to load.

        filters = [each.currentText() for each in (self.kind, self.within) if each.value]
        # The search itself is not printed, because it may be a name and the paper must have none.
        filters += [tr("Only the rows found by a search")] if self.search.text().strip() else []
        preview_table(self, self.workspace, chase_table(self.table.rows, self.workspace.today, filters))


def _columns() -> list[Column[ChaseRow]]:
    return [
        Column(
            tr("Needed by"), needed_by, note=lambda each: str(each.item.deadline.reason), order=lambda each: each.order
        ),
        Column(tr("When"), lambda each: each.when, tone=_urgency, order=lambda each: each.order),
        Column(tr("Candidate"), lambda each: each.candidate.number, note=lambda each: each.candidate.name, strong=True),
        Column(
            tr("Checkpoint"), lambda each: str(each.candidate.checkpoint_label), muted=True, widest=170, optional=True
        ),
        Column(tr("Kind"), lambda each: each.item.kind.label, tone=lambda each: _TONES[each.item.kind]),
        Column(tr("What"), lambda each: str(each.item.text), stretch=True, narrowest=260),
    ]


def _urgency(each: ChaseRow) -> Tone | None:
    days = each.days_left
    if days is None or days > 0:
        return None
    return Tone.BAD if days < 0 else Tone.WAIT
