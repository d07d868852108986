"""The screens for signing in, which also unlocks the window, and for setting up a new workstation."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from ui.kit.dialogs.form import Form, FormDialog, NewPassword, attempt, required_text
from ui.kit.dialogs.waiting import wait_for
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import FocusGroup, LayoutItem, column, order_tabs, row, scrolling
from ui.kit.widgets.panels import Banner, Card, brand
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.entrance.recovery_key import RecoveryKeyDialog
from ui.pages.help.menu import HelpButton

if TYPE_CHECKING:
    from screener.workspace import Workspace


class Screen(FocusGroup):
    """The frame that the two screens share."""

    entered = Signal(object)  # The Workspace, signed in.
    practice_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.error = Banner()
        self.help = HelpButton(lambda: self)

    def lay_out(self, *items: LayoutItem) -> None:
        middle = column(None, row(None, brand(40, "title"), None), *items, None, None, spacing=18, margin=20)
        self.setLayout(column(scrolling(middle), row(None, self.help, margin=8), spacing=0))
        order_tabs(self)

    def enter(self) -> None:
        """Emit `entered`, or raise InputError or WorkspaceError to stay on the screen with its message."""
        raise NotImplementedError

    def submit(self) -> None:
        attempt(self.enter, self.error)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        else:
            super().keyPressEvent(event)


class RecoverDialog(FormDialog):
    """Sets a new password with the recovery key."""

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
        from screener.workspace import Workspace  # Importing it any sooner would delay this screen.

        key, login = required_text(self.key), required_text(self.login)
        recover = partial(Workspace.recover, self._folder, key, login, self.password.value())
        wait_for(self, tr("Setting the password"), recover)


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
        news = tr("The password is changed. Sign in with the new one.")
        dialog.accepted.connect(lambda: self.invite(dialog.login.text().strip(), news))
        dialog.open()

    def invite(self, login: str, news: str) -> None:
        self.login.setText(login)
        self.password.clear()
        self.first_stop = self.password if login else self.login
        self.first_stop.setFocus()
        self.error.say(news, Tone.GOOD)

    def _restore(self) -> None:
        from ui.pages.entrance.restore import RestoreDialog  # It imports the database, which is slow.

        RestoreDialog(self).open()


class FirstRun(Screen):
    restored = Signal(str)  # The login that opened the backup, which is blank if the recovery key did.

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self.site = TextField(tr("Site"), tr("As it should head each summary"))
        self.name = TextField(tr("Your full name"), tr("As it should stand in a signature"))
        self.login = TextField(tr("Login"), tr("Short, to sign in with"))
        form = Form()
        for field in (self.site, self.name, self.login):
            form.add(field)
        self.password = NewPassword(form, tr("Password"))
        about = tr(
            "The record is kept on this computer, encrypted. You start with every role and can add others later."
        )
        set_up = Card(
            Label(about, "muted", wrap=True),
            form,
            self.error,
            None,
            row(Button(tr("Set up"), self.submit, "primary"), None),
            title=tr("Set up this workstation"),
            margin=24,
        )
        set_up.body.setSpacing(14)
        set_up.setFixedWidth(500)
        practice = _offer(
            tr("Try with practice data"),
            tr("Look around with synthetic patients. It needs no set-up and never touches a real record."),
            Button(tr("Try with practice data"), self.practice_requested.emit),
        )
        restore = _offer(
            tr("Moving from another computer?"),
            tr("Bring the record here from one backup file and a password or the recovery key."),
            Button(tr("Restore a backup…"), self._restore),
        )
        self.lay_out(
            row(None, Label(tr("Screen candidates for clinical trials, with the evidence on show."), "muted"), None),
            row(None, set_up, column(practice, restore, spacing=16), None, spacing=16),
        )
        self.first_stop = self.site

    def enter(self) -> None:
        from screener.workspace import Workspace  # Importing it any sooner would delay this screen.

        site, name, login = map(required_text, (self.site, self.name, self.login))
        password = self.password.value()
        set_up = partial(Workspace.set_up, self._folder, site=site, name=name, login=login, password=password)
        workspace, key = wait_for(self, tr("Setting up"), set_up)
        dialog = RecoveryKeyDialog(self, site, key)
        dialog.accepted.connect(lambda: self.entered.emit(workspace))
        dialog.open()

    def _restore(self) -> None:
        from ui.pages.entrance.restore import RestoreDialog  # It imports the database, which is slow.

        dialog = RestoreDialog(self, self._folder)
        dialog.accepted.connect(lambda: self.restored.emit(dialog.login.text().strip()))
        dialog.open()


def _offer(title: str, text: str, button: Button) -> Card:
    card = Card(Label(text, "muted", wrap=True), None, row(button, None), title=title, margin=24)
    card.setFixedWidth(340)
    return card
