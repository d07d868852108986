"""The whole audit trail."""

from datetime import datetime, time

from criteria.translation import tr
from screener.audit_actions import Action
from screener.queries.audit import AuditFilter, AuditLine
from screener.reports.table import Table as Report
from screener.workspace import Workspace
from ui.editors.date_edit import DateEdit
from ui.pages.listing import Listing
from ui.widgets.audit_lines import AuditLines
from ui.widgets.choosers import Filter, described
from ui.widgets.form import optional_day
from ui.widgets.layouts import row
from ui.widgets.text import Button, Label
from ui.widgets.trials import trial_filter_choices

LINES_AT_ONCE = 200


class AuditPage(Listing):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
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
        days = (Label(tr("From")), self.since, Label(tr("To")), self.until)
        filters = row(self.user, self.action, self.trial, *days, None)
        self.lay_out(tr("Audit trail"), (self.more, self.export_button, self.print_button), filters, (self.lines, 1))
        self.first_stop = self.user

    def load(self) -> None:
        self._lines: list[AuditLine] = []
        self._fetch()

    def report(self) -> Report:
        """All that the filters let through, not only what has been fetched."""
        while not self.more.isHidden():
            self._fetch(LINES_AT_ONCE * 25)
        titles = [tr("Entry"), tr("When (UTC)"), tr("Who"), tr("Candidate"), tr("Action"), tr("Field")]
        rows = [
            [
                *(str(line.id), f"{line.at:%Y-%m-%d %H:%M:%S}", line.user, line.number, line.action.label),
                *(line.subject, line.old, line.new, line.reason),
            ]
            for line in self._lines
        ]
        return Report(
            tr("Audit trail"),
            [*titles, tr("Old"), tr("New"), tr("Reason")],
            rows,
            subtitle=described(self.user, self.action, self.trial, self.since, self.until),
            notes=[tr("Chain head: {head}", head=self.workspace.audit.head())],
            file_name=f"audit-trail-{self.workspace.today}",
        )

    def _fetch(self, limit: int = LINES_AT_ONCE) -> None:
        since, until, zone = optional_day(self.since), optional_day(self.until), self.workspace.now.tzinfo
        wanted = AuditFilter(
            login=self.user.value or None,
            actions=[self.action.value] if self.action.value else (),
            protocol_id=self.trial.value or None,
            since=datetime.combine(since, time.min, zone) if since else None,
            until=datetime.combine(until, time.max, zone) if until else None,
        )
        found = self.workspace.audit.trail(wanted, before=self._lines[-1].id if self._lines else None, limit=limit + 1)
        self._lines += found[:limit]
        self.more.setVisible(len(found) > limit)
        self.lines.table.set_rows(self._lines)
        head = self.workspace.audit.head()
        self.subtitle.setText(tr("{count} shown, newest first. Chain head {head}", count=len(self._lines), head=head))

    def _show_more(self) -> None:
        with self.message.reporting():
            self._fetch()

    def _open_line(self, line: AuditLine) -> None:
        if line.attempt_id is not None:
            self.open_requested.emit(line.attempt_id)
