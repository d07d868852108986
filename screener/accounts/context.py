"""What every action and query works within: the database, the user, the clock and the "changed" subscription."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import date, datetime
from zoneinfo import ZoneInfo

from criteria.base.messages import tr
from screener.accounts.roles import HOLDERS, Permission, Role, User
from screener.base.errors import DamagedRow, Locked, NotPermitted, PasswordChangeRequired
from screener.base.time_zones import zone_of
from screener.site.settings import time_zone
from screener.store.chain import Event
from screener.store.database import Database
from screener.store.keys import KdfCost
from screener.store.rows import AccountRow, Row, SettingRow
from screener.store.transaction import AuditedWrite, Transaction

Clock = Callable[[], datetime]
"""Gives the time with a zone. A new workspace adopts that zone as the site's, and from then on ignores it."""

_CHANGES_THE_RECORD = (Permission.RECORD, Permission.DECIDE, Permission.VERIFY, Permission.ADMINISTER)


def system_clock() -> datetime:
    now = datetime.now().astimezone()
    return now.astimezone(zone_of(now))


def user_of(account: AccountRow) -> User:
    if not set(account.roles) <= set(Role):
        raise DamagedRow("accounts", account.id)
    return User(
        login=account.login,
        name=account.name,
        roles=frozenset(map(Role, account.roles)),
        monitored_trials=frozenset(account.trials),
        active=account.key_slot is not None,
        must_change_password=account.public_key is None,
    )


class Work:
    """One transaction, by one user, at one moment. `now` and `today` are in the site's time zone."""

    def __init__(self, rows: Transaction, user: User, now: datetime) -> None:
        self.rows = rows
        self.user = user
        self.now = now
        self.today: date = now.date()

    def audited(self, event: Event) -> AbstractContextManager[AuditedWrite]:
        return self.rows.audited(event, self.user.login, self.now)

    def note(self, event: Event, settings: Mapping[str, object] | None = None) -> None:
        """Write an audit entry, and under it the new values of any `settings`, by name."""
        with self.audited(event) as change:
            for name, value in (settings or {}).items():
                change.add(SettingRow(name=name, value=value))

    def made_today(self, row: Row) -> bool:
        """Whether this user recorded the row, and today."""
        return row.recorded_by == self.user.login and row.recorded_at.astimezone(self.now.tzinfo).date() == self.today

    def require(self, permission: Permission) -> None:
        if not self.user.may(permission):
            roles = ", ".join(role.label for role in HOLDERS[permission])
            raise NotPermitted(tr("Your account may not do this. It takes one of these roles: {roles}.", roles=roles))
        if self.user.must_change_password and permission in _CHANGES_THE_RECORD:
            raise PasswordChangeRequired

    def require_trial(self, protocol_id: str) -> None:
        if not self.user.sees(protocol_id):
            raise NotPermitted(tr("Your account does not cover this trial. An administrator can add it."))


class Context:
    """One user's hold on an open database. It may be used from any thread."""

    def __init__(self, database: Database, clock: Clock, kdf_cost: KdfCost) -> None:
        self.database = database
        self._computer_clock = clock
        self._zone: ZoneInfo | None = None
        database.clock = self.clock
        self.kdf_cost = kdf_cost
        self.login = ""
        self.is_locked = True
        self.damaged_rows: list[tuple[str, int]] = []  # By table and number, as found at the last sign-in.
        self.listeners: list[Callable[[], object]] = []
        self._announced = 0
        self._announcing = threading.Lock()

    def clock(self) -> datetime:
        """The time in the site's zone. It reads no database, so it also works while locked."""
        now = self._computer_clock()
        return now.astimezone(self._zone or now.tzinfo)

    def follow_zone(self, rows: Transaction) -> None:
        self._zone = time_zone(rows)

    @contextmanager
    def reading(self, permission: Permission = Permission.VIEW) -> Iterator[Work]:
        with self.database.reading() as rows:
            yield self._work(rows, permission)

    @contextmanager
    def writing(self, permission: Permission) -> Iterator[Work]:
        with self.database.writing() as rows:
            yield self._work(rows, permission)
        self.announce_changes()

    @contextmanager
    def housekeeping(self, login: str = "") -> Iterator[Work]:
        """A write that the app makes of its own accord. It needs no permission, and works while locked."""
        with self.database.writing() as rows:
            yield Work(rows, User(login or self.login), self.clock())
        self.announce_changes()

    def _work(self, rows: Transaction, permission: Permission) -> Work:
        # The account and the zone are read each time, so that a change made in another copy of the app holds at once.
        account = None if self.is_locked else rows.last(AccountRow, login=self.login)
        if account is None:
            raise Locked
        self.follow_zone(rows)
        work = Work(rows, user_of(account), self.clock())
        if not work.user.active:
            raise NotPermitted(tr("Your account has been deactivated. Ask an administrator."))
        work.require(permission)
        return work

    def announce_changes(self) -> bool:
        """Tell the listeners if the audit trail has grown since they were last told, and return whether it had."""
        # A listener could query nothing while the workspace is locked, so the news waits for the next sign-in.
        if self.is_locked or self.database.is_writing:
            return False
        with self._announcing, self.database.reading() as rows:
            previous, self._announced = self._announced, rows.head().id
            if has_grown := previous != self._announced:
                self.follow_zone(rows)
        if has_grown:
            for listener in list(self.listeners):
                listener()
        return has_grown


class WorkspacePart:
    """The base of each group of methods that `Workspace` offers, such as `workspace.users`."""

    def __init__(self, context: Context) -> None:
        self._context = context
