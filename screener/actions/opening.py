"""The ways into a workspace: setting one up, opening, recovering and restoring."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from uuid import uuid4

from criteria.base.messages import tr
from screener.accounts import access
from screener.accounts.access import Credential
from screener.accounts.context import Clock, Context, system_clock, user_of
from screener.accounts.logins import plain_login, require_usable_password
from screener.accounts.roles import Role
from screener.actions import users
from screener.actions.backups import verify_record
from screener.actions.upgrades import EDITION, notice_upgrade
from screener.base.audit_actions import Action
from screener.base.edition import edition
from screener.base.errors import Refused
from screener.base.progress import Progress, unwatched
from screener.base.time_zones import zone_of
from screener.site.settings import PRACTICE, SITE_NAME, TIME_ZONE
from screener.store import backup_shelf, schema
from screener.store.backup_file import unpack, unpack_documents, write_backup
from screener.store.chain import Event
from screener.store.database import Database
from screener.store.document_shelf import Shelving
from screener.store.failed_logins import FailedLogins
from screener.store.keys import STANDARD_COST, KdfCost, KeyFile, new_key
from screener.store.layout import BACKUPS, new_workspace_in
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
        with context.housekeeping(plain_login(login)) as work:
            zone = zone_of(work.now).key
            settings = {SITE_NAME: site.strip(), PRACTICE: practice, TIME_ZONE: zone, EDITION: edition()}
            work.note(Event(Action.SET_UP, new=f"{site.strip()} ({zone})"), settings)
            account = users.new_account(work, login, name, tuple(Role) if practice else LONE_USER_ROLES)
            users.set_password(context, work, Action.ACCOUNT_ADDED, account, password, is_own=True)
            return users.make_recovery_key(context, work)


def open_context(folder: Path, login: str, password: str, clock: Clock, kdf_cost: KdfCost) -> Context:
    credential = Credential(folder, login, password, clock())
    with _opened(folder, credential, clock, kdf_cost) as context:
        access.sign_in(context, credential)
        notice_upgrade(context)
    return context


def recover(
    folder: Path, key: str, login: str, password: str, *, clock: Clock = system_clock, kdf_cost: KdfCost = STANDARD_COST
) -> None:
    """Give an account a new password by the recovery key."""
    credential = Credential(folder, None, key, clock())
    with _opened(folder, credential, clock, kdf_cost) as context, closing(context.database):
        with context.housekeeping(credential.login) as work:
            credential.keys_in_force(work.rows)
            account = users.existing_account(work, login)
            if not user_of(account).active:
                raise Refused(tr("That account is deactivated. Recover an administrator's account instead."))
            users.set_password(context, work, Action.RECOVERED, account, password, is_own=True)
        with context.database.writing() as rows:
            access.drop_unused_slots(context, rows)
    FailedLogins(folder).forgive(account.login)


def restore(
    file: Path,
    folder: Path,
    *,
    login: str | None,
    secret: str,
    clock: Clock = system_clock,
    progress: Progress = unwatched,
) -> Verification:
    """`secret` is the password that the login had when the backup was made. With no login, it is the recovery key.

    A record with a broken chain, or without some of its documents, is still restored, since it may be all that is left.
    The result says so.
    """
    with new_workspace_in(folder) as scratch:
        backup = unpack(file, scratch, progress)
        credential = Credential(scratch, login, secret, clock())
        opened = _opened(scratch, credential, clock, STANDARD_COST)
        with opened as context, closing(context.database), context.housekeeping(credential.login) as work:
            credential.keys_in_force(work.rows)
            unpack_documents(backup, context.database, progress)
            verification = verify(context.database, [backup.head], progress)
            work.note(Event(Action.RESTORED, new=str(backup.head)))
        # The copy gets an id of its own, or it would warn of the original's later backups and prune its earlier ones.
        replace(KeyFile.read(scratch), workspace_id=uuid4().hex).write(scratch)
    return verification


def verify_unopened(
    folder: Path,
    login: str,
    password: str,
    *,
    backup: Path | None = None,
    head: str = "",
    progress: Progress = unwatched,
) -> Verification:
    """For when a damaged row stops the sign-in. It takes any password that opens the key file, and is not audited."""
    with closing(Database(folder.absolute(), Credential(folder, login, password, system_clock()).data_key)) as database:
        return verify_record(database, backup, head, progress, None)


@contextmanager
def _opened(folder: Path, credential: Credential, clock: Clock, kdf_cost: KdfCost) -> Iterator[Context]:
    """Open the database and migrate it if need be. It is closed again only if the block fails."""
    database = Database(folder.absolute(), credential.data_key)
    backup_path = folder / BACKUPS / backup_shelf.backup_name("before-upgrade", clock())
    try:
        context = Context(database, clock, kdf_cost)
        back_up = partial(write_backup, database, backup_path, clock(), shelving=Shelving())
        if revisions := schema.bring_up_to_date(database, back_up):
            with context.housekeeping(credential.login) as work:
                work.note(Event(Action.MIGRATED, old=revisions[0], new=revisions[1]))
        yield context
    except BaseException:
        database.close()
        raise
