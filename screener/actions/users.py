"""Accounts, passwords and the recovery key."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from criteria.base.messages import tr
from screener.accounts import access
from screener.accounts.context import Context, Work, WorkspacePart, user_of
from screener.accounts.logins import plain_login, require_usable_password
from screener.accounts.roles import Permission, Role, User
from screener.base.audit_actions import Action
from screener.base.errors import Refused
from screener.site.settings import RECOVERY_SLOT
from screener.store.chain import Event
from screener.store.failed_logins import FailedLogins
from screener.store.keys import RECOVERY_LOGIN, Keys, new_recovery_key, plain_recovery_key
from screener.store.rows import AccountRow

LONGEST_LOGIN = 64


class Users(WorkspacePart):
    def all(self) -> tuple[User, ...]:
        with self._context.reading() as work:
            return tuple(user_of(account) for _, account in sorted(access.accounts(work.rows).items()))

    def add(self, login: str, name: str, roles: Collection[Role], password: str, trials: Collection[str] = ()) -> User:
        """The password is temporary: its owner must change it before recording or signing anything."""
        with access.changing_keys(self._context, Permission.ADMINISTER) as work:
            account = new_account(work, login, name, roles, trials)
            return user_of(set_password(self._context, work, Action.ACCOUNT_ADDED, account, password, is_own=False))

    def change(self, login: str, *, name: str, roles: Collection[Role], trials: Collection[str] = ()) -> User:
        with self._context.writing(Permission.ADMINISTER) as work:
            changed = replace(existing_account(work, login), **_details(name, roles, trials))
            return user_of(_save(work, Action.ACCOUNT_CHANGED, changed))

    def deactivate(self, login: str) -> None:
        """Resetting the password brings the account back."""
        with access.changing_keys(self._context, Permission.ADMINISTER) as work:
            account = existing_account(work, login)
            if account.login == work.user.login:
                raise Refused(tr("You cannot deactivate your own account. Ask another administrator."))
            _save(work, Action.ACCOUNT_DEACTIVATED, replace(account, key_slot=None, public_key=None))

    def reset_password(self, login: str, temporary_password: str) -> None:
        """The user's signing key is lost with the old password. They get a new one on choosing their own."""
        with access.changing_keys(self._context, Permission.ADMINISTER) as work:
            account = existing_account(work, login)
            if account.login == work.user.login:
                raise Refused(tr("To change your own password, give the present one."))
            set_password(self._context, work, Action.PASSWORD_RESET, account, temporary_password, is_own=False)
        FailedLogins(self._context.database.folder).forgive(account.login)

    def change_password(self, old_password: str, new_password: str) -> None:
        with access.changing_keys(self._context, Permission.VIEW) as work:
            access.own_keys(self._context, work, old_password)
            if new_password == old_password:
                raise Refused(tr("Choose a password that differs from the present one."))
            account = existing_account(work, work.user.login)
            set_password(self._context, work, Action.PASSWORD_CHANGED, account, new_password, is_own=True)

    def replace_recovery_key(self, password: str) -> str:
        """The old key stops opening this workspace, though it still opens the backups made before."""
        with access.changing_keys(self._context, Permission.ADMINISTER) as work:
            access.own_keys(self._context, work, password)
            return make_recovery_key(self._context, work)


def new_account(work: Work, login: str, name: str, roles: Collection[Role], trials: Collection[str] = ()) -> AccountRow:
    login = plain_login(login)
    if not (login[:1].isalnum() and login.isprintable() and len(login) <= LONGEST_LOGIN):
        raise Refused(tr("A login starts with a letter or digit and has up to {most} characters.", most=LONGEST_LOGIN))
    if work.rows.last(AccountRow, login=login):
        raise Refused(tr("That login is taken, and is never given to anyone else. Choose another."))
    return AccountRow(login=login, key_slot=None, public_key=None, **_details(name, roles, trials))


def existing_account(work: Work, login: str) -> AccountRow:
    account = work.rows.last(AccountRow, login=plain_login(login))
    if account is None:
        raise Refused(tr("No account has that login. Check the spelling."))
    return account


def set_password(
    context: Context, work: Work, action: Action, account: AccountRow, password: str, *, is_own: bool
) -> AccountRow:
    """Each password unlocks a signing key of its own.

    That key is registered only if the account's owner chose the password. Otherwise the administrator who set it could
    sign in the owner's name.
    """
    require_usable_password(password)
    keys = Keys(context.database.key)
    slot_id = access.add_slot(context, keys, account.login, password)
    return _save(work, action, replace(account, key_slot=slot_id, public_key=keys.public_key if is_own else None))


def make_recovery_key(context: Context, work: Work) -> str:
    recovery_key = new_recovery_key()
    slot_id = access.add_slot(context, Keys(context.database.key), RECOVERY_LOGIN, plain_recovery_key(recovery_key))
    work.note(Event(Action.RECOVERY_KEY_MADE), {RECOVERY_SLOT: slot_id})
    return recovery_key


def _details(name: str, roles: Collection[Role], trials: Collection[str]) -> dict[str, Any]:
    if not name.strip():
        raise Refused(tr("Give the user's full name. It appears in their signatures."))
    if not roles:
        raise Refused(tr("Give the account at least one role."))
    return {"name": name.strip(), "roles": sorted({Role(role).value for role in roles}), "trials": sorted(set(trials))}


def _save(work: Work, action: Action, account: AccountRow) -> AccountRow:
    before = work.rows.last(AccountRow, login=account.login)
    old, new = _described(before) if before else None, _described(account)
    event = Event(action, field=account.login) if old == new else Event(action, field=account.login, old=old, new=new)
    with work.audited(event) as change:
        saved = change.add(account)
    if not any(user_of(account).may(Permission.ADMINISTER) for account in access.accounts(work.rows).values()):
        raise Refused(tr("That would leave no administrator. Give the role to someone else first."))
    return saved


def _described(account: AccountRow) -> dict[str, Any]:
    return {"name": account.name, "roles": account.roles, "trials": account.trials, "active": bool(account.key_slot)}
