"""Checking passwords, signing in, and keeping the key file in step with the accounts.

The database is encrypted with one data key. The key file holds that key once for each password, wrapped so that only
the password can unwrap it. Each such copy is a *slot*. An account's row names the slot that is in force for it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from criteria.base.messages import tr
from screener.accounts import mishaps
from screener.accounts.context import Context, Work, user_of
from screener.accounts.logins import plain_login
from screener.accounts.roles import Permission, User
from screener.base.audit_actions import Action
from screener.base.errors import DamagedRow, StorageError, TooManyAttempts, WrongPassword
from screener.base.time_zones import zone_of
from screener.site.settings import RECOVERY_SLOT, TIME_ZONE, require_essential_settings, setting
from screener.store.audit_search import last_id_of
from screener.store.chain import Event
from screener.store.document_files import settle
from screener.store.failed_logins import FailedLogins
from screener.store.keys import RECOVERY_LOGIN, KeyFile, Keys, Slot, plain_recovery_key
from screener.store.layout import clear_unfinished
from screener.store.rows import AccountRow
from screener.store.transaction import Transaction
from screener.store.verification import recent_damage

# This is recorded in place of a login that has no account, because what was typed may be a password in the wrong box.
UNKNOWN_LOGIN = "?"


def accounts(rows: Transaction) -> dict[str, AccountRow]:
    return {account.login: account for account in rows.all(AccountRow)}


class Credential:
    """A password or recovery key that has opened a slot. The constructor raises `WrongPassword` if it opens none."""

    def __init__(self, folder: Path, login: str | None, secret: str, now: datetime) -> None:
        """A `login` of None makes `secret` the recovery key."""
        key_file = KeyFile.read(folder)
        if login is None:
            self.login, secret = RECOVERY_LOGIN, plain_recovery_key(secret)
        else:
            known = {slot.login for slot in key_file.slots} - {RECOVERY_LOGIN}
            self.login = plain_login(login) if plain_login(login) in known else UNKNOWN_LOGIN
        self._failures, self._now = FailedLogins(folder), now
        if seconds := self._failures.seconds_to_wait(self.login, now):
            raise TooManyAttempts(seconds)
        self._opened = key_file.unwrap(self.login, secret)
        if not self._opened:
            raise self._failure()

    @property
    def data_key(self) -> bytes:
        return next(iter(self._opened.values())).data_key

    def keys_in_force(self, rows: Transaction) -> Keys:
        """Ask the database whether the slot is still in force, so that an old key file revives no old password."""
        if self.login == RECOVERY_LOGIN:
            slot_id = setting(rows, RECOVERY_SLOT)
        else:
            account = rows.last(AccountRow, login=self.login)
            slot_id = account.key_slot if account and user_of(account).active else None
        if slot_id not in self._opened:
            # The search above misses a row whose login is damaged. Reading all the accounts raises DamagedRow for it.
            accounts(rows)
            raise self._failure()
        return self._opened[slot_id]

    def _failure(self) -> WrongPassword:
        self._failures.add(self.login, self._now)
        if self.login == RECOVERY_LOGIN:
            return WrongPassword(tr("That is not this workspace's recovery key. Check it against the printed page."))
        return WrongPassword(tr("The login or the password is wrong. Try again, or ask an administrator to reset it."))


def sign_in(context: Context, credential: Credential) -> None:
    failures = FailedLogins(context.database.folder)
    with context.database.writing() as rows:
        work = Work(rows, User(credential.login), context.clock())
        credential.keys_in_force(rows)
        require_essential_settings(rows)
        damaged = recent_damage(rows)
        unchained = failures.not_yet_chained()
        for failure in unchained:
            Work(rows, User(failure.login), failure.at).note(Event(Action.SIGN_IN_FAILED))
        _look_at_clock(work)
        context.follow_zone(rows)
        work.note(Event(Action.SIGNED_IN))
        # While one of these rows is damaged there is no telling which slots are unused.
        if not any(table in ("accounts", "settings") for table, _ in damaged):
            with suppress(DamagedRow):
                drop_unused_slots(context, rows)
    failures.mark_chained(unchained)
    failures.forgive(credential.login, UNKNOWN_LOGIN)
    mishaps.note_backups_ahead(context, credential.login)
    for folder in (context.database.folder, *mishaps.backup_folders(context.database)):
        clear_unfinished(folder)
    settle(context.database)
    context.damaged_rows = damaged
    context.login, context.is_locked = credential.login, False
    context.announce_changes()


def _look_at_clock(work: Work) -> None:
    if setting(work.rows, TIME_ZONE):
        # The last sign-in has already searched the entries that came before it.
        mishaps.note_if_behind(work, first_id=last_id_of(work.rows, Action.SIGNED_IN))
    else:
        # This workspace was set up by an early version, which kept no zone and never looked at the clock.
        zone = zone_of(work.now).key
        work.note(Event(Action.SETTING_CHANGED, field=TIME_ZONE, new=zone), {TIME_ZONE: zone})
        mishaps.note_if_behind(work, first_id=1)


def own_keys(context: Context, work: Work, password: str) -> Keys:
    """Check the signed-in user's password again, as for a signature, and return the keys that it unwraps."""
    try:
        return Credential(context.database.folder, work.user.login, password, work.now).keys_in_force(work.rows)
    except TooManyAttempts:
        raise
    except WrongPassword:
        raise WrongPassword(tr("Your password is wrong. Try again.")) from None


def add_slot(context: Context, keys: Keys, login: str, password: str) -> str:
    """Call it within the write that puts the slot in force, or another sign-in could drop the slot as unused."""
    slot = Slot.wrap(keys, login, password, context.kdf_cost)
    KeyFile.read(context.database.folder).with_slot(slot).write(context.database.folder)
    return slot.id


def drop_unused_slots(context: Context, rows: Transaction) -> None:
    """Remove unused wrapped keys from the key file.

    Never call this in a transaction that replaced a key: if that transaction were rolled back, the old key would be
    needed again.
    """
    in_force = {setting(rows, RECOVERY_SLOT), *(account.key_slot for account in accounts(rows).values())}
    key_file = KeyFile.read(context.database.folder)
    if (kept := key_file.keeping(in_force)) != key_file:
        kept.write(context.database.folder)


@contextmanager
def changing_keys(context: Context, permission: Permission) -> Iterator[Work]:
    """A write that replaces a slot. The old slot is dropped from the key file only once the write is saved."""
    with context.writing(permission) as work:
        yield work
    if not context.database.is_writing:
        # The change itself is saved. If the old slot cannot be dropped now, the next sign-in drops it.
        with suppress(StorageError), context.database.writing() as rows:
            drop_unused_slots(context, rows)
