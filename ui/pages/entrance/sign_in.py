"""Signing in, which is also how the window is unlocked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from ui.kit.dialogs.form import Form, required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.dialogs.new_password import NewPassword
from ui.kit.dialogs.waiting import wait_for
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import row
from ui.kit.widgets.panels import Card
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.entrance.screen import Screen

# Setting a new password with the recovery key.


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


# Signing in, which is also how the window is unlocked.

if TYPE_CHECKING:
    from screener.workspace import Workspace


class SignIn(Screen):
    def __init__(
        self, folder: Path, open_as: Callable[[str, str], "Workspace"], title: str, advice: str, login: str = ""
    ) -> None:
        super().__init__()
        self._folder, self._open_as = folder, open_as
        self.login, self.password = TextField(tr("Login")), TextField(tr("Password"), secret=True)
        self.login.setText(login)
        form = Form()
        form.add(self.login)
        form.add(self.password)
        card = Card(
            Label(advice, "muted", wrap=True),
            form,
            self.error,
            row(
                Button(tr("Sign in"), self.submit, "primary"),
                None,
                Button(tr("Forgot your password?"), self._recover, "link"),
            ),
            title=title,
            margin=24,
        )
        card.body.setSpacing(14)
        card.setFixedWidth(440)
        self.practice = Button(tr("Try with practice data"), self.practice_requested.emit, "link")
        restore = Button(tr("Restore a backup…"), self._restore, "link")
        self.lay_out(row(None, card, None), row(None, self.practice, restore, None, spacing=16))
        self.first_stop = self.password if login else self.login

    def enter(self) -> None:
        login, password = required_text(self.login), required_text(self.password)
        self.password.setFocus()
        self.password.selectAll()
        self.entered.emit(self._open_as(login, password))

    def _recover(self) -> None:
        dialog = RecoverDialog(self, self._folder, self.login.text())
        dialog.recovered.connect(self._recovered)
        dialog.open()

    def _recovered(self, login: str) -> None:
        self.invite(login, tr("The password is changed. Sign in with the new one."))

    def invite(self, login: str, news: str) -> None:
        self.login.setText(login)
        self.password.clear()
        self.first_stop = self.password if login else self.login
        self.first_stop.setFocus()
        self.error.say(news, Tone.GOOD)

    def _restore(self) -> None:
        from ui.pages.entrance.restore import RestoreDialog  # It loads the database.

        RestoreDialog(self).open()
