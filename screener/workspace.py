"""The one door to the record, for the window and the command line.

A workspace is one site's encrypted record. Its methods come in groups, as in `workspace.facts.add(...)` and
`workspace.worklist.page()`, and each group is a class in `screener.actions` or `screener.queries`. All of this is
private to Screener, and may change in any release.

Every method checks the user's roles. Every write is one transaction with its audit entry, and is on disk when it
returns. A value that cannot be read raises `InputError`; anything else that goes wrong, a `WorkspaceError`.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from datetime import date, datetime
from pathlib import Path
from typing import Self

from screener.accounts import access
from screener.accounts.context import Clock, Context, system_clock
from screener.accounts.roles import Permission, User
from screener.actions import opening
from screener.actions.amendments import Amendments
from screener.actions.backups import Backups
from screener.actions.caches import Caches
from screener.actions.candidates import Candidates
from screener.actions.closures import Closures
from screener.actions.decisions import Decisions
from screener.actions.documents import Documents
from screener.actions.drafts import Drafts
from screener.actions.entries import Facts, Milestones
from screener.actions.imports.commit import Imports
from screener.actions.lab_reports import LabReports
from screener.actions.laboratories import Laboratories
from screener.actions.medications import Medications
from screener.actions.monitoring import Monitoring
from screener.actions.outputs import AuditedOutputs, Everything
from screener.actions.protocols import Protocols
from screener.actions.settings import Settings
from screener.actions.upgrades import Upgrades
from screener.actions.users import Users
from screener.actions.warnings import Warnings
from screener.base.audit_actions import Action
from screener.base.errors import WorkspaceError, sign_in_errors
from screener.queries.audit import Audit
from screener.queries.chase import Chase
from screener.queries.log import Log
from screener.queries.readiness import Readiness
from screener.queries.worklist import Worklist
from screener.store.chain import Event
from screener.store.keys import STANDARD_COST, KdfCost


class Workspace:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.folder = context.database.folder
        self.candidates = Candidates(context)
        self.facts = Facts(context)
        self.lab_reports = LabReports(context)
        self.laboratories = Laboratories(context)
        self.medications = Medications(context)
        self.milestones = Milestones(context)
        self.documents = Documents(context)
        self.imports = Imports(context)
        self.drafts = Drafts(context)
        self.decisions = Decisions(context)
        self.closures = Closures(context)
        self.monitoring = Monitoring(context)
        self.readiness = Readiness(context)
        self.worklist = Worklist(context)
        self.caches = Caches(context)
        self.chase = Chase(context)
        self.log = Log(context)
        self.everything = Everything(context)
        self.audit = Audit(context)
        self.outputs = AuditedOutputs(context)
        self.protocols = Protocols(context)
        self.amendments = Amendments(context)
        self.users = Users(context)
        self.settings = Settings(context)
        self.backups = Backups(context)
        self.warnings = Warnings(context)
        self.upgrades = Upgrades(context)

    @classmethod
    def set_up(
        cls,
        folder: Path,
        *,
        site: str,
        name: str,
        password: str,
        login: str = "",
        practice: bool = False,
        clock: Clock = system_clock,
        kdf_cost: KdfCost = STANDARD_COST,
    ) -> tuple[Self, str]:
        """Returns the new workspace, signed in as its first user, and the recovery key, which is kept nowhere."""
        login = login or name
        key = opening.set_up(folder, site, login, name, password, practice=practice, clock=clock, kdf_cost=kdf_cost)
        return cls.open(folder, login, password, clock=clock, kdf_cost=kdf_cost), key

    @classmethod
    def open(
        cls, folder: Path, login: str, password: str, *, clock: Clock = system_clock, kdf_cost: KdfCost = STANDARD_COST
    ) -> Self:
        with sign_in_errors(folder):
            return cls(opening.open_context(folder, login, password, clock, kdf_cost))

    recover = staticmethod(opening.recover)
    restore = staticmethod(opening.restore)
    verify_unopened = staticmethod(opening.verify_unopened)

    @property
    def user(self) -> User:
        with self._context.reading() as work:
            return work.user

    @property
    def login(self) -> str:
        """The login of whoever signed in last. It can be read while locked."""
        return self._context.login

    @property
    def is_locked(self) -> bool:
        return self._context.is_locked

    @property
    def now(self) -> datetime:
        """In the site's time zone, whatever the computer's is."""
        return self._context.clock()

    @property
    def today(self) -> date:
        return self.now.date()

    def lock(self) -> None:
        # It must lock even if the disk is too full to say so.
        with suppress(WorkspaceError), self._context.writing(Permission.VIEW) as work:
            work.note(Event(Action.LOCKED))
        self._context.is_locked = True

    def sign_in(self, login: str, password: str) -> None:
        """Unlock, or switch user. After a wrong password everything is as it was."""
        with sign_in_errors(self.folder):
            access.sign_in(self._context, access.Credential(self.folder, login, password, self.now))

    def transaction(self) -> AbstractContextManager[object]:
        """The actions within are saved together or not at all, and announced once."""
        return self._context.writing(Permission.VIEW)

    def subscribe(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Call `listener` after each audited change, on the thread that made it. Returns the way to unsubscribe."""
        self._context.listeners.append(listener)
        return lambda: self._context.listeners.remove(listener)

    def poll(self) -> bool:
        """Tell the listeners, and return True, if another copy of the app has changed the record."""
        return self._context.announce_changes()

    def close(self) -> None:
        self._context.is_locked = True
        self._context.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
