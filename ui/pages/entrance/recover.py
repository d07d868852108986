"""Setting a new password with the recovery key."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from ui.kit.dialogs.form import required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.dialogs.waiting import wait_for
from ui.kit.widgets.new_password import NewPassword
from ui.kit.widgets.text import TextField


class RecoverDialog(FormDialog):
    recovered = Signal(str)

    def __init__(self, parent: QWidget, folder: Path, login: str) -> None:
        intro = tr(
            "An administrator can reset your password. If there is none to ask, use the recovery key that was shown "
            "at set-up. Its use is recorded in the audit trail."
        )
        super().__init__(parent, tr("Recover an account"), tr("Set the password"), intro, width=600)
        self._folder = folder
        self.key, self.login = TextField(tr("Recovery key")), TextField(tr("Login"))
        self.login.setText(login)
        self.form.add(self.key)
        self.form.add(self.login)
        self.password = NewPassword(self.form, tr("New password"))

    def save(self) -> None:
        from screener.workspace import Workspace  # Not before the login screen is up.

        key, login = required_text(self.key), required_text(self.login)
        recover = partial(Workspace.recover, self._folder, key, login, self.password.value())
        wait_for(self, tr("Setting the password"), recover).close()
        self.recovered.emit(login)
