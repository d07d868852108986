"""Backing up, verifying and restoring."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from criteria.base.messages import tr
from screener.accounts.roles import Permission
from screener.base.progress import Cancelled
from screener.store.backup_file import SUFFIX, Backup, left_out_warning
from screener.store.verification import Verification
from screener.workspace import Workspace
from ui.kit.dialogs.form import ask_folder
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import column, row, scrolling
from ui.kit.widgets.panels import Banner, Card, JobBar
from ui.kit.widgets.record import moment_text
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.entrance.restore import RestoreDialog, verification_outcome
from ui.printing.save_dialog import SaveDialog


class BackupPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.backing_up = JobBar(tr("Backing up"), is_chore=True)
        self.verifying = JobBar(tr("Checking"), is_chore=True)
        cards = column(self._backup_card(), self._verify_card(), self._restore_card(), None, spacing=12)
        self._area = scrolling(cards)
        self._area.verticalScrollBar().rangeChanged.connect(self._show_outcome)
        self.lay_out(tr("Backup"), (), (self._area, 1))
        self.first_stop = self.verify_button

    def _backup_card(self) -> Card:
        self.last, self.folder = Badge(), Label(wrap=True)
        self.warning, self.backup_outcome = Banner(), Banner()
        self.now_button = Button(tr("Back up now"), lambda: self._back_up(None), "primary")
        self.copy_button = Button(tr("Save a copy as…"), self._ask_for_copy)
        self.folder_button = Button(tr("Choose the folder…"), lambda: ask_folder(self, tr("Backup folder"), self._use))
        about = tr(
            "A backup is made every day and on exit. Each is encrypted, and is read back before it counts. "
            "To take one elsewhere, save a copy: that holds the documents too."
        )
        return Card(
            Label(about, "muted", wrap=True),
            row(self.last, (self.folder, 1), spacing=12),
            self.warning,
            row(self.now_button, self.copy_button, self.folder_button, None),
            self.backing_up,
            self.backup_outcome,
            title=tr("Automatic backups"),
        )

    def _verify_card(self) -> Card:
        self.head = TextField(tr("Chain head"), tr("Optional: a chain head from a printed page"))
        self.head.setFixedWidth(340)
        self.verify_button, self.verify_outcome = Button(tr("Verify"), self._verify), Banner()
        self.head.returnPressed.connect(self._verify)
        about = tr(
            "Checks every row, signature and document against the audit chain, and the chain against the backups. "
            "It names any that was altered, removed or inserted outside Screener."
        )
        controls = row(self.verify_button, self.head, None)
        return Card(
            Label(about, "muted", wrap=True),
            controls,
            self.verifying,
            self.verify_outcome,
            title=tr("Verify the record"),
        )

    def _restore_card(self) -> Card:
        about = tr("Brings a backup back into an empty folder. This workspace is left as it is.")
        self.restore_button = Button(tr("Restore a backup…"), lambda: RestoreDialog(self).open())
        return Card(Label(about, "muted", wrap=True), row(self.restore_button, None), title=tr("Restore"))

    def load(self) -> None:
        status, user = self.workspace.backups.status(), self.workspace.user
        if status.last_success:
            text = tr("Last backup: {moment}", moment=moment_text(status.last_success))
            self.last.set(Tone.MISSING if status.is_due else Tone.GOOD, text)
        else:
            self.last.set(Tone.MISSING, tr("No backup yet"))
        self.folder.setText(tr("Folder: {folder}", folder=status.folder))
        warning = tr("These backups share the record's disk. An administrator should choose a folder on another drive.")
        if status.documents_left_out:
            self.warning.say(left_out_warning(status.documents_left_out), Tone.BAD)
        else:
            self.warning.say("" if status.is_chosen else warning, Tone.REVIEW)
        for button in (self.now_button, self.copy_button, self.restore_button):
            button.setEnabled(user.may(Permission.BACK_UP))
        self.folder_button.setEnabled(user.may(Permission.ADMINISTER))

    def _show_outcome(self) -> None:
        """Scroll to the card in use. On a short screen its progress and outcome would appear below the edge."""
        for card in self.findChildren(Card):
            if (focused := self.focusWidget()) and card.isAncestorOf(focused):
                self._area.ensureWidgetVisible(card, 0, 0)

    def _use(self, folder: Path) -> None:
        with self.backup_outcome.reporting():
            self.workspace.settings.set_backup_folder(folder)
            self._back_up(None)

    def _ask_for_copy(self) -> None:
        name = f"screener-{self.workspace.today}{SUFFIX}"
        SaveDialog(self, name, tr("Screener backup"), self._back_up).open()

    def _back_up(self, file: Path | None) -> None:
        if self.backing_up.is_running:
            self.backup_outcome.say(tr("A backup is under way. Ask again when it has ended, or stop it."), Tone.WAIT)
        else:
            self.backup_outcome.clear()
            self.backing_up.start(partial(self.workspace.backups.back_up, file), self._backed_up)

    def _backed_up(self, result: Callable[[], Backup]) -> None:
        with self.backup_outcome.reporting():
            try:
                self.backup_outcome.say(tr("Written and read back: {file}", file=result().path), Tone.GOOD)
            except Cancelled:
                self.backup_outcome.say(tr("Stopped. No backup was made, and the earlier ones are untouched."))

    def _verify(self) -> None:
        backups, head = self.workspace.backups, self.head.text().strip()
        self.verify_outcome.clear()
        self.verifying.start(lambda progress: backups.verify(head=head, progress=progress), self._verified)

    def _verified(self, result: Callable[[], Verification]) -> None:
        with self.verify_outcome.reporting():
            try:
                self.verify_outcome.say(*verification_outcome(result()))
            except Cancelled:
                self.verify_outcome.say(tr("Stopped. The record was not verified."))
