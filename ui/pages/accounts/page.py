"""The list of accounts, and the dialogs for an account, a password and the site's settings."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QCompleter, QWidget

from criteria.base.messages import tr
from screener.accounts.roles import Role, User
from screener.base.errors import Refused
from screener.base.time_zones import zone_named, zone_names
from screener.workspace import Workspace
from ui.kit.dialogs.form import ConfirmDialog, FieldError, FormDialog, NewPassword, required_text
from ui.kit.dialogs.waiting import wait_for
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import SomeOf
from ui.kit.widgets.layouts import row
from ui.kit.widgets.record import trial_names
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, TextField
from ui.pages.entrance.recovery_key import ReplaceRecoveryKeyDialog


class AccountsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        columns: list[Column[User]] = [
            Column(tr("Name"), lambda user: user.name, strong=True),
            Column(tr("Login"), lambda user: user.login),
            Column(tr("State"), lambda user: _state(user)[1], tone=lambda user: _state(user)[0]),
            Column(tr("Roles"), lambda user: ", ".join(r.label for r in Role if r in user.roles), stretch=True),
            Column(tr("Trials"), _trials, stretch=True, muted=True),
        ]
        self.table = Table(tr("Accounts"), columns, lambda user: user.login)
        self.change = Button(tr("Change…"), self.table.open_current)
        self.reset = Button(tr("Reset password…"), self._reset)
        self.deactivate = Button(tr("Deactivate…"), self._deactivate)
        actions = (
            Button(tr("Site settings…"), lambda: SiteDialog(self, workspace).open()),
            Button(tr("Replace recovery key…"), lambda: ReplaceRecoveryKeyDialog(self, workspace).open()),
            Button(tr("Add an account…"), lambda: AccountDialog(self, workspace).open(), "primary"),
        )
        self.lay_out(tr("Accounts"), actions, (self.table, 1), row(self.change, self.reset, self.deactivate, None))
        self.table.opened.connect(lambda user: AccountDialog(self, workspace, user).open())
        self.table.selected.connect(self._offer_actions)
        self.first_stop = self.table

    def load(self) -> None:
        self.subtitle.setText(tr("An account is never deleted, so that the audit trail can always name its owner."))
        self._own_login = self.workspace.user.login
        self.table.set_rows(self.workspace.users.all())

    def _offer_actions(self) -> None:
        user = self.table.current()
        is_another = user is not None and user.login != self._own_login
        self.change.setEnabled(user is not None)
        self.reset.setEnabled(is_another)
        self.reset.rename(tr("Reactivate…") if user and not user.active else tr("Reset password…"))
        self.deactivate.setEnabled(is_another and user is not None and user.active)

    def _reset(self) -> None:
        if user := self.table.current():
            ResetPasswordDialog(self, self.workspace, user).open()

    def _deactivate(self) -> None:
        if user := self.table.current():
            intro = tr("{name} will no longer be able to sign in. Their entries and signatures stay.", name=user.name)
            users, login = self.workspace.users, user.login
            title, action = tr("Deactivate this account?"), tr("Deactivate")
            ConfirmDialog(self, title, action, intro, lambda: users.deactivate(login)).open()


def _state(user: User) -> tuple[Tone, str]:
    if not user.active:
        return Tone.NEUTRAL, tr("Deactivated")
    return (Tone.WAIT, tr("Temporary password")) if user.must_change_password else (Tone.GOOD, tr("Active"))


def _trials(user: User) -> str:
    return tr("All") if user.visible_trials is None else ", ".join(sorted(user.visible_trials)) or tr("None")


class SiteDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("Site settings"), tr("Save"))
        self._workspace = workspace
        self.name, self.minutes = TextField(tr("Site")), TextField(tr("Lock after"), tr("Practice never locks"))
        self.name.setText(workspace.settings.site_name)
        self.minutes.setText(str(workspace.settings.idle_minutes or ""))
        self.minutes.setEnabled(not workspace.settings.is_practice)
        self.minutes.setMaxLength(6)
        self.zone = TextField(tr("Time zone"), tr("Type the nearest large city"))
        self.zone.setText(workspace.settings.time_zone)
        places = QCompleter([name.replace("_", " ") for name in zone_names()], self.zone)
        places.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        places.setFilterMode(Qt.MatchFlag.MatchContains)
        self.zone.setCompleter(places)
        self.form.add(self.name, tr("It heads every summary."))
        self.form.add(self.zone, tr("It decides what day it is, whatever zone this computer is set to."))
        self.form.add(self.minutes, tr("Minutes without a key or a click."))
        self.documents = QCheckBox(tr("Monitors may open source documents"))
        self.documents.setAccessibleName(tr("Documents"))
        self.documents.setChecked(workspace.settings.monitors_open_documents)
        self.form.add(self.documents, tr("In their own trials. These name patients, so opening is audited."))

    def save(self) -> None:
        try:
            zone = zone_named(required_text(self.zone))
        except Refused as refusal:
            raise FieldError(self.zone, str(refusal)) from None
        with self._workspace.transaction():
            self._workspace.settings.set_site_name(required_text(self.name))
            self._workspace.settings.set_time_zone(zone.key)
            self._workspace.settings.set_monitors_open_documents(self.documents.isChecked())
            if self.minutes.isEnabled():
                if not (minutes := required_text(self.minutes)).isdecimal():
                    raise FieldError(self.minutes, tr("Give a whole number of minutes."))
                self._workspace.settings.set_idle_minutes(int(minutes))


class AccountDialog(FormDialog):
    """Adds an account, or changes that of `user`."""

    def __init__(self, parent: QWidget, workspace: Workspace, user: User | None = None) -> None:
        super().__init__(parent, tr("Change account") if user else tr("Add an account"), tr("Save"), width=620)
        self._workspace = workspace
        duties: dict[str, str] = {
            Role.COORDINATOR: tr("Coordinator: enters data, closes candidates and prints"),
            Role.INVESTIGATOR: tr("Investigator: also judges criteria and signs decisions"),
            Role.MONITOR: tr("Monitor: checks named trials, without identifiers"),
            Role.ADMINISTRATOR: tr("Administrator: looks after accounts and backups"),
        }
        self.name, self.login = TextField(tr("Full name")), TextField(tr("Login"))
        self.roles = SomeOf(tr("Roles"), duties, user.roles if user else ())
        self.trials = SomeOf(tr("Trials to monitor"), trial_names(workspace), user.monitored_trials if user else ())
        for field in (self.name, self.login, self.roles, self.trials):
            self.form.add(field)
        self.password = None if user else NewPassword(self.form, tr("Temporary password"))
        if user:
            self.name.setText(user.name)
            self.login.setText(user.login)
            self.login.setEnabled(False)
        self.roles.changed.connect(self._offer_trials)
        self._offer_trials()

    def _offer_trials(self) -> None:
        self.trials.setEnabled(Role.MONITOR in self.roles.values)

    def save(self) -> None:
        name, login = required_text(self.name), required_text(self.login)
        roles = [Role(value) for value in self.roles.values]
        trials = self.trials.values if self.trials.isEnabled() else []
        if self.password:
            add = partial(self._workspace.users.add, login, name, roles, self.password.value(), trials)
            wait_for(self, tr("Adding the account"), add)
        else:
            self._workspace.users.change(login, name=name, roles=roles, trials=trials)


class ResetPasswordDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, user: User) -> None:
        intro = tr("{name} must replace this password before recording or signing anything.", name=user.name)
        title = tr("Reset password") if user.active else tr("Reactivate account")
        super().__init__(parent, title, title, intro)
        self._workspace, self._login = workspace, user.login
        self.password = NewPassword(self.form, tr("Temporary password"))

    def save(self) -> None:
        reset = partial(self._workspace.users.reset_password, self._login, self.password.value())
        wait_for(self, tr("Setting the password"), reset)


class ChangePasswordDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        intro = tr("Your password is also your signature. Tell it to nobody.")
        if workspace.user.must_change_password:
            intro = tr("An administrator set your password. Choose your own before you record or sign anything.")
        super().__init__(parent, tr("Change your password"), tr("Change password"), intro)
        self._workspace = workspace
        self.present = TextField(tr("Present password"), secret=True)
        self.form.add(self.present)
        self.password = NewPassword(self.form, tr("New password"))

    def save(self) -> None:
        change = partial(self._workspace.users.change_password, required_text(self.present), self.password.value())
        wait_for(self, tr("Setting the password"), change)
