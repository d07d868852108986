"""The whole audit trail, newest first, with filters."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, time
from functools import partial
from typing import TYPE_CHECKING

from criteria.base.messages import tr
from screener.base.audit_actions import Action
from screener.base.progress import Cancelled, Progress
from screener.queries.audit import AuditFilter, AuditLine
from screener.workspace import Workspace
from ui.kit.dialogs.form import optional_day
from ui.kit.dialogs.waiting import wait_or_stop
from ui.kit.editors.date_edit import DateEdit
from ui.kit.page import Page
from ui.kit.widgets.choosers import Filter, described
from ui.kit.widgets.layouts import row
from ui.kit.widgets.record import AuditLines, trial_filter_choices
from ui.kit.widgets.text import Button, Label

if TYPE_CHECKING:
    from screener.reports.listing import Listing

LINES_AT_ONCE = 200
# After one of these, the entries that are on show may hold what the user must no longer see.
_HIDING_NAMES = AuditFilter(actions=(Action.IDENTIFIERS_ERASED, Action.ACCOUNT_CHANGED))


class AuditPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._wanted, self._limit = AuditFilter(), LINES_AT_ONCE
        self._found: tuple[AuditLine, ...] = ()
        self._searched_to = 0  # The id of the newest entry that `_found` takes into account.
        users = {"": tr("Anyone")} | {user.login: user.name[:30] for user in workspace.users.all()}
        actions = {action.value: action.label for action in sorted(Action, key=lambda action: action.label)}
        self.user = Filter(tr("Who"), users, self.refresh)
        self.action = Filter(tr("Action"), {"": tr("Any action")} | actions, self.refresh)
        self.trial = Filter(tr("Trial"), trial_filter_choices(workspace), self.refresh)
        self.since, self.until = (DateEdit(name, lambda: workspace.today) for name in (tr("From"), tr("To")))
        for field in (self.since, self.until):
            field.editingFinished.connect(self.refresh)
            field.picked.connect(self.refresh)
        self.lines = AuditLines(tr("Audit trail"), with_numbers=True)
        self.lines.table.opened.connect(self._open_line)
        self.more = Button(tr("Show earlier entries"), self._show_more, "link")
        self.export_button = Button(tr("Export CSV…"), self._export)
        self.print_button = Button(tr("Print…"), self._print)
        self.print_button.give_shortcut("Ctrl+P")
        days = (Label(tr("From")), self.since, Label(tr("To")), self.until)
        filters = row(self.user, self.action, self.trial, *days, None)
        self.lay_out(tr("Audit trail"), (self.more, self.export_button, self.print_button), filters, (self.lines, 1))
        self.first_stop = self.user

    def refresh(self) -> None:
        """The filters are read here and not in `load`, which can come while a date is half typed."""
        with self.message.reporting():
            self._wanted, self._limit, self._searched_to = self._read_filters(), LINES_AT_ONCE, 0
            self.load()

    def load(self) -> None:
        """A narrow search of a long trail takes seconds, so after a change only the new entries are searched."""
        audit, head, after = self.workspace.audit, self.workspace.audit.head(), self._searched_to
        if not after or audit.trail(_HIDING_NAMES, after=after, limit=1):
            after, self._found = 0, ()
        search = partial(audit.trail, self._wanted, before=head.id + 1, after=after, limit=self._limit + 1)
        try:
            newer = wait_or_stop(self, tr("Searching the audit trail"), lambda progress: search(progress=progress))
            self._found = (newer + self._found)[: self._limit + 1]
            self.more.setVisible(len(self._found) > self._limit)
        except Cancelled:
            self.message.say(tr("The search was stopped, so entries may be missing here."))
            self.more.show()
        self._searched_to = head.id
        self.lines.table.set_rows(shown := self._found[: self._limit])
        self.subtitle.setText(tr("{shown} shown, newest first. Chain head {head}", shown=len(shown), head=head))

    def _read_filters(self) -> AuditFilter:
        since, until, zone = optional_day(self.since), optional_day(self.until), self.workspace.now.tzinfo
        return AuditFilter(
            login=self.user.value or None,
            actions=[self.action.value] if self.action.value else (),
            protocol_id=self.trial.value or None,
            since=datetime.combine(since, time.min, zone) if since else None,
            until=datetime.combine(until, time.max, zone) if until else None,
        )

    def _show_more(self) -> None:
        self._limit, self._searched_to = self._limit + LINES_AT_ONCE, 0
        with self.message.reporting():
            self.load()

    def _reading(self, *, for_paper: bool) -> Callable[[Progress], "Listing"]:
        """The work of reading every entry that the filters let through, and not only those on show."""
        from screener.reports.audit_trail import audit_table

        filters = described(self.user, self.action, self.trial, self.since, self.until)
        return partial(audit_table, self.workspace, self._read_filters(), filters, for_paper=for_paper)

    def _print(self) -> None:
        from ui.printing.commands import preview_table  # Templates and printers need not slow the page's first showing.

        with self.message.reporting(), suppress(Cancelled):
            table = wait_or_stop(self, tr("Reading the audit trail"), self._reading(for_paper=True))
            preview_table(self, self.workspace, table)

    def _export(self) -> None:
        from screener.reports.audit_trail import file_name
        from ui.printing.commands import export_table

        with self.message.reporting():
            export_table(self, self.workspace, file_name(self.workspace), self._reading(for_paper=False), self.message)

    def _open_line(self, line: AuditLine) -> None:
        if line.attempt_id is not None:
            self.open_requested.emit(line.attempt_id)
