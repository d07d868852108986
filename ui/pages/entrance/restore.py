"""Bringing a backup back into an empty folder."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.base.progress import Cancelled
from screener.store.backup_file import SUFFIX
from screener.store.verification import Verification
from screener.workspace import Workspace
from ui.kit.dialogs.form import FormDialog, PathField, attempt, required_text
from ui.kit.dialogs.waiting import wait_or_stop
from ui.kit.theme import Tone
from ui.kit.widgets.text import TextField

MOST_PROBLEMS_SHOWN = 8


def verification_outcome(verification: Verification) -> tuple[str, Tone]:
    if verification.is_clean:
        text = tr(
            "The record is intact. Rows checked: {rows}. Signatures checked: {signatures}. "
            "Documents checked: {documents}. Chain head: {head}",
            rows=verification.rows_checked,
            signatures=verification.signatures_checked,
            documents=verification.documents_checked,
            head=verification.head,
        )
        return text, Tone.GOOD
    count = len(verification.problems)
    if all(problem.is_of_a_file for problem in verification.problems):
        heading = tr(
            "Every entry is intact, but not every document. Keep every backup and tell the investigator. "
            "Problems found: {count}",
            count=count,
        )
    else:
        heading = tr(
            "The record was changed outside Screener. Keep every backup and tell the investigator. "
            "Problems found: {count}",
            count=count,
        )
    return "\n".join(
        [heading, *(str(problem.message) for problem in verification.problems[:MOST_PROBLEMS_SHOWN])]
    ), Tone.BAD


class RestoreDialog(FormDialog):
    """Restores into `folder`, or one that the user chooses. It then stays open to say whether the record is intact."""

    def __init__(self, parent: QWidget, folder: Path | None = None) -> None:
        intro = tr("A restore never overwrites a workspace. Use a password from the time when the backup was made.")
        super().__init__(parent, tr("Restore a backup"), tr("Restore"), intro, width=640)
        self._is_own_folder, self._is_restored = folder is not None, False
        self.file = PathField(tr("Backup file"), tr("Screener backups (*{suffix})", suffix=SUFFIX))
        self.folder = PathField(tr("Empty folder"), path=folder)
        self.folder.setEnabled(folder is None)
        self.login = TextField(tr("Login"), tr("Leave blank to use the recovery key"))
        self.secret = TextField(tr("Password or recovery key"), secret=True)
        for field in (self.file, self.folder, self.login, self.secret):
            self.form.add(field)

    def save(self) -> None:
        file, folder, login = self.file.path(), self.folder.path(), self.login.text().strip() or None
        restore = partial(Workspace.restore, file, folder, login=login, secret=required_text(self.secret))
        verification = wait_or_stop(
            self, tr("Restoring and checking the backup"), lambda progress: restore(progress=progress)
        )
        outcome, tone = verification_outcome(verification)
        lines = [tr("The backup is restored."), outcome]
        if not self._is_own_folder:
            lines.append(tr("To work in it, start Screener with: screener --workspace “{folder}”", folder=folder))
        self.error.say("\n".join(lines), tone)
        self._is_restored = True
        self.stay_to_report(tr("Done"))

    def submit(self) -> None:
        if self._is_restored:
            self.accept()
        else:
            try:
                attempt(self.save, self.error)
            except Cancelled:
                self.error.say(tr("Stopped. Nothing was restored."))
            self.fit()

    def reject(self) -> None:
        self.done(int(self._is_restored))
