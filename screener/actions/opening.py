"""The ways into a workspace: setting one up, opening, recovering and restoring."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from criteria.base.messages import tr
from screener.accounts import access
from screener.accounts.access import Credential
from screener.accounts.context import Clock, Context, Work, user_of
from screener.accounts.logins import plain_login, require_usable_password
from screener.accounts.roles import Role, User
from screener.actions import users
from screener.actions.backups import verify_record
from screener.base.audit_actions import Action
from screener.base.errors import Refused
from screener.base.progress import Progress, unwatched
from screener.base.time_zones import zone_of
from screener.site.settings import PRACTICE, SITE_NAME, TIME_ZONE
from screener.store import backup_shelf, schema, worklist_cache
from screener.store.backup_file import unpack, write_backup
from screener.store.chain import Event
from screener.store.database import Database
from screener.store.failed_logins import FailedLogins
from screener.store.keys import KdfCost, KeyFile, new_key
from screener.store.layout import BACKUPS, new_workspace_in
from screener.store.rows import SettingRow
from screener.store.verification import Verification, verify

LONE_USER_ROLES = (Role.COORDINATOR, Role.INVESTIGATOR, Role.ADMINISTRATOR)


def set_up(
    folder: Path, site: str, login: str, name: str, password: str, *, practice: bool, clock: Clock, kdf_cost: KdfCost
) -> str:
    """Returns the recovery key, which is kept nowhere."""
    if not site.strip():
        raise Refused(tr("Give the site's name. It heads every summary."))
    require_usable_password(password)
    with new_workspace_in(folder) as scratch, closing(schema.create_database(scratch, new_key())) as database:
        KeyFile(uuid4().hex, practice).write(scratch)
        context = Context(database, clock, kdf_cost)
        with database.writing() as rows:
            founder = User(plain_login(login), name, frozenset(), frozenset(), True, False)
            work = Work(rows, founder, clock())
            zone = zone_of(work.now).key
            with work.audited(Event(Action.SET_UP, new=f"{site.strip()} ({zone})")) as change:
                change.add(SettingRow(name=SITE_NAME, value=site.strip()))
                change.add(SettingRow(name=PRACTICE, value=practice))
                change.add(SettingRow(name=TIME_ZONE, value=zone))
            account = users.new_account(work, login, name, tuple(Role) if practice else LONE_USER_ROLES)
            users.set_password(context, work, Action.ACCOUNT_ADDED, account, password, is_own=True)
            return users.make_recovery_key(context, work)


def open_context(folder: Path, login: str, password: str, clock: Clock, kdf_cost: KdfCost) -> Context:
    credential = Credential(folder, login, password, clock())
    with _opened(folder, credential, clock) as database:
        context = Context(database, clock, kdf_cost)
        access.sign_in(context, credential)
    return context


def recover(folder: Path, recovery_key: str, login: str, new_password: str, clock: Clock, kdf_cost: KdfCost) -> None:
    credential = Credential(folder, None, recovery_key, clock())
    with _opened(folder, credential, clock) as database, closing(database), database.writing() as rows:
        credential.keys_in_force(rows)
        nobody = User(credential.login, "", frozenset(), frozenset(), True, False)
        work = Work(rows, nobody, clock())
        account = users.existing_account(work, login)
        if not user_of(account).active:
            raise Refused(tr("That account is deactivated. Recover an administrator's account instead."))
        users.set_password(
            Context(database, clock, kdf_cost), work, Action.RECOVERED, account, new_password, is_own=True
        )
    FailedLogins(folder).forgive(account.login)


def restore(file: Path, folder: Path, login: str | None, secret: str, clock: Clock, progress: Progress) -> Verification:
    """A record with a broken chain is still restored, since it may be all that is left; the result says so."""
    with new_workspace_in(folder) as scratch:
        backup = unpack(file, scratch, progress)
        credential = Credential(scratch, login, secret, clock())
        with _opened(scratch, credential, clock) as database, closing(database), database.writing() as rows:
            credential.keys_in_force(rows)
            verification = verify(rows, [backup.head], progress)
            with rows.audited(Event(Action.RESTORED, new=str(backup.head)), credential.login, clock()):
                pass
        # Its history now parts from the original's, whose later backups it must neither answer to nor prune.
        replace(KeyFile.read(scratch), workspace_id=uuid4().hex).write(scratch)
    return verification


def verify_unopened(
    folder: Path, login: str, password: str, backup: Path | None, head: str, now: datetime
) -> Verification:
    """It only reads, and needs no row of the record to be sound."""
    with closing(Database(folder.absolute(), Credential(folder, login, password, now).data_key)) as database:
        return verify_record(database, backup, head, unwatched)


@contextmanager
def _opened(folder: Path, credential: Credential, clock: Clock) -> Iterator[Database]:
    """Up to date, and closed again if the block fails."""
    database = Database(folder.absolute(), credential.data_key)
    backup_path = folder / BACKUPS / backup_shelf.backup_name("before-upgrade", clock())
    try:
        if revisions := schema.bring_up_to_date(database, lambda: write_backup(database, backup_path, clock())):
            event = Event(Action.MIGRATED, old=revisions[0], new=revisions[1])
            with database.writing() as rows, rows.audited(event, credential.login, clock()):
                worklist_cache.start_afresh(rows)
        yield database
    except BaseException:
        database.close()
        raise
