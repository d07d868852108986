"""Who has an account, and with which roles."""

from criteria.base.messages import tr
from screener.accounts.roles import Role, User
from screener.workspace import Workspace
from ui.kit.dialogs.form_dialog import ConfirmDialog
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import row
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button
from ui.pages.accounts.dialogs import AccountDialog, ResetPasswordDialog, SiteDialog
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
            Button(tr("Site and idle lock…"), lambda: SiteDialog(self, workspace).open()),
            Button(tr("Replace recovery key…"), lambda: ReplaceRecoveryKeyDialog(self, workspace).open()),
            Button(tr("Add an account…"), lambda: AccountDialog(self, workspace).open(), "primary"),
        )
        self.lay_out(tr("Accounts"), actions, (self.table, 1), row(self.change, self.reset, self.deactivate, None))
        self.table.opened.connect(self._change)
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

    def _change(self, user: User) -> None:
        AccountDialog(self, self.workspace, user).open()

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
