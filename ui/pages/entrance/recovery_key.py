"""The recovery key, which opens the record when every password is forgotten. It is shown only once."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from ui.kit.dialogs.form import FieldError, FormDialog, required_text
from ui.kit.dialogs.waiting import wait_for
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import row
from ui.kit.widgets.text import Button, Label, TextField

if TYPE_CHECKING:
    from screener.workspace import Workspace


class RecoveryKeyDialog(FormDialog):
    def __init__(self, parent: QWidget, site: str, key: str) -> None:
        intro = tr(
            "If every password is forgotten, only this key opens the record and its backups. It is shown once and "
            "stored nowhere. Whoever holds it can take over any account, so lock it away from this computer."
        )
        super().__init__(parent, tr("Keep this recovery key"), tr("Continue"), intro, width=680)
        self._site = site
        self.key = Label(key, "key", wrap=True)
        self.key.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.key.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.kept = CheckBox(tr("I have printed it or written it down"))
        self.body.addWidget(self.key)
        self.body.addLayout(row(Button(tr("Print…"), self._print), self.kept, None, spacing=16))
        self.cancel_button.hide()
        self.kept.setFocus()

    def _print(self) -> None:
        from ui.printing.commands import preview_recovery_key

        preview_recovery_key(self, self._site, self.key.text())

    def save(self) -> None:
        if not self.kept.isChecked():
            raise FieldError(self.kept, tr("Print the key or write it down first. It cannot be shown again."))

    def reject(self) -> None:
        """A stray Escape must not throw the key away."""
        self.submit()


class ReplaceRecoveryKeyDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: "Workspace") -> None:
        intro = tr("The old key will no longer open this workspace. It still opens the backups made before now.")
        super().__init__(parent, tr("Replace the recovery key"), tr("Make a new key"), intro)
        self._owner, self._workspace = parent, workspace
        self.password = TextField(tr("Your password"), secret=True)
        self.form.add(self.password)

    def save(self) -> None:
        site = self._workspace.settings.site_name
        replace = partial(self._workspace.users.replace_recovery_key, required_text(self.password))
        key = wait_for(self, tr("Making a new key"), replace)
        self.hide()
        RecoveryKeyDialog(self._owner, site, key).open()
