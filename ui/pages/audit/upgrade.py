"""The list of what an upgrade of Screener has changed. The notice above the pages leads to it."""

from criteria.base.messages import tr
from screener.accounts.roles import Permission
from screener.actions.upgrades import StatusChange
from screener.queries.audit import statuses_text
from screener.workspace import Workspace
from ui.kit.page import Page
from ui.kit.theme import Tone, tone_of_status
from ui.kit.widgets.record import attempt_name, day_text
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label


class UpgradePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        columns: list[Column[StatusChange]] = [
            Column(tr("Number"), lambda each: attempt_name(each.number, each.attempt), strong=True),
            Column(tr("Name"), lambda each: each.name, widest=170),
            Column(tr("Criterion"), _criterion, stretch=True),
            Column(tr("Before"), lambda each: statuses_text(each.was, each.kind)),
            Column(tr("After"), _after, tone=lambda each: tone_of_status(each.now) if each.now else Tone.MISSING),
            Column(tr("As of"), lambda each: day_text(each.as_of), order=lambda each: str(each.as_of), muted=True),
        ]
        self.table = Table(tr("Changed statuses"), columns, lambda each: each)
        self.table.when_empty = tr("All has been read. Each change is kept in the audit trail.")
        self.table.opened.connect(lambda each: self.open_requested.emit(each.attempt_id))
        self.read_button = Button(tr("Mark as read"), self._mark_read, "primary")
        about = tr(
            "Each candidate was decided again on the same entries and as of the same day as before the upgrade. "
            "Signed decisions are untouched. Open a candidate to see where they stand today."
        )
        self.lay_out(
            tr("What the upgrade changed"), (self.read_button,), Label(about, "muted", wrap=True), (self.table, 1)
        )
        self.first_stop = self.table

    def load(self) -> None:
        changes, user = self.workspace.upgrades.unread(), self.workspace.user
        self.table.setColumnHidden(1, not user.may(Permission.SEE_IDENTIFIERS))
        self.table.set_rows(sorted(changes, key=lambda each: not each.code))
        self.read_button.setVisible(bool(changes) and user.may(Permission.RECORD))

    def _mark_read(self) -> None:
        with self.message.reporting():
            self.workspace.upgrades.mark_read(self.table.rows)


def _criterion(change: StatusChange) -> str:
    if not change.code:
        return tr("The earlier version kept too little to compare. Look over the criteria.")
    return f"{change.code} {change.title}"


def _after(change: StatusChange) -> str:
    return statuses_text([change.now], change.kind) if change.now else tr("Cannot tell")
