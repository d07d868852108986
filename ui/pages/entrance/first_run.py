"""The one screen of a workstation that has no workspace yet."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from criteria.base.messages import tr
from ui.kit.dialogs.form import Form, required_text
from ui.kit.dialogs.new_password import NewPassword
from ui.kit.dialogs.waiting import wait_for
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import Card
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.entrance.recovery_key import RecoveryKeyDialog
from ui.pages.entrance.screen import Screen


class FirstRun(Screen):
    restored = Signal(str)  # By this login, or by the recovery key if it is blank.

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
        from screener.workspace import Workspace  # Not before the login screen is up.

        site, name, login = map(required_text, (self.site, self.name, self.login))
        password = self.password.value()
        set_up = partial(Workspace.set_up, self._folder, site=site, name=name, login=login, password=password)
        workspace, key = wait_for(self, tr("Setting up"), set_up)
        dialog = RecoveryKeyDialog(self, site, key)
        dialog.accepted.connect(lambda: self.entered.emit(workspace))
        dialog.open()

    def _restore(self) -> None:
        from ui.pages.entrance.restore import RestoreDialog  # It loads the database.

        dialog = RestoreDialog(self, self._folder)
        dialog.accepted.connect(lambda: self.restored.emit(dialog.login.text().strip()))
        dialog.open()


def _offer(title: str, text: str, button: Button) -> Card:
    card = Card(Label(text, "muted", wrap=True), None, row(button, None), title=title, margin=24)
    card.setFixedWidth(340)
    return card
