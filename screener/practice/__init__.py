"""The practice workspace, in which anyone can try Screener without a real patient.

Its candidates are synthetic, but their numbers and reasons for leaving are those that the two bundled trials published.
Nothing is loaded ready-made. `script` reads what happens to whom on which day, and `acting` plays that through the same
actions that users call, on a clock that is wound back and then run up to today. So the record has a real history, real
signatures and an audit trail that verifies, and building it exercises most of the application.
"""

import shutil
from datetime import datetime, timedelta
from pathlib import Path

from criteria.base.messages import in_sentence, tr
from screener.accounts.context import Clock, system_clock
from screener.accounts.roles import Role
from screener.actions.opening import open_context, set_up
from screener.base.errors import Refused, file_errors
from screener.base.progress import Progress, counted, unwatched
from screener.practice.acting import Actor
from screener.practice.script import read_script
from screener.store import layout
from screener.store.folder import look_into, practice_folder
from screener.store.keys import NEGLIGIBLE_COST
from screener.workspace import Workspace

PASSWORD = "practice"
ALL_ROLES_LOGIN = "practice"
LOGINS = {
    "coordinator": Role.COORDINATOR,
    "investigator": Role.INVESTIGATOR,
    "monitor": Role.MONITOR,
    "admin": Role.ADMINISTRATOR,
}


def open_practice(
    folder: Path | None = None,
    *,
    candidates: int | None = None,
    clock: Clock = system_clock,
    progress: Progress = unwatched,
) -> Workspace:
    """Signs in with all roles. If the workspace does not exist yet, it is built, with that number of `candidates`."""
    folder = folder or practice_folder()
    if not _holds_practice(folder):
        _build(folder, candidates, clock(), progress)
    elif candidates is not None:
        raise Refused(tr("This folder already holds a practice workspace. Choose an empty one to set the size."))
    return Workspace.open(folder, ALL_ROLES_LOGIN, PASSWORD, clock=clock, kdf_cost=NEGLIGIBLE_COST)


def reset_practice(
    folder: Path | None = None, *, clock: Clock = system_clock, progress: Progress = unwatched
) -> Workspace:
    """Start again from the first candidates. Close the practice workspace before calling this."""
    folder = folder or practice_folder()
    if _holds_practice(folder):
        with file_errors():
            for name in (layout.BACKUPS, layout.FAILED_LOGINS):
                shutil.rmtree(folder / name, ignore_errors=True)
            # The key file marks the folder as practice. It is deleted last, so an interrupted reset can be repeated.
            for path in (*folder.glob(f"{layout.DATABASE}*"), folder / layout.BACKUP_RECEIPTS, folder / layout.KEYS):
                path.unlink(missing_ok=True)
    return open_practice(folder, clock=clock, progress=progress)


def _holds_practice(folder: Path) -> bool:
    found = look_into(folder)
    if found and not found.is_practice:
        raise Refused(tr("This folder holds a real workspace. Choose another for practice."))
    return found is not None


def _build(folder: Path, candidates: int | None, now: datetime, progress: Progress) -> None:
    """The clock is wound back and run through the history, so that a log for any past day has something to show."""
    scenes = read_script(candidates)
    moment = now - timedelta(days=max((scene.days_ago for scene in scenes), default=0), minutes=1)

    def clock() -> datetime:
        return moment

    with layout.new_workspace_in(folder) as scratch:
        site, name = tr("Practice site"), tr("Practice user")
        set_up(scratch, site, ALL_ROLES_LOGIN, name, PASSWORD, practice=True, clock=clock, kdf_cost=NEGLIGIBLE_COST)
        context = open_context(scratch, ALL_ROLES_LOGIN, PASSWORD, clock, NEGLIGIBLE_COST)
        with Workspace(context) as workspace:
            _add_users(workspace)
            actor = Actor(workspace, context, PASSWORD)
            with workspace.transaction():
                for scene in counted(scenes, tr("Entering synthetic visits"), progress):
                    moment = now - timedelta(days=scene.days_ago)
                    actor.play(scene)


def _add_users(workspace: Workspace) -> None:
    """A password that an administrator sets is temporary, so each user signs in once to choose their own."""
    temporary = f"{PASSWORD}-temporary"
    for login, role in LOGINS.items():
        name = tr("Practice {role}", role=in_sentence(role.label))
        workspace.users.add(login, name, [role], temporary, trials=list(workspace.protocols.all()))
    for login in LOGINS:
        workspace.sign_in(login, temporary)
        workspace.users.change_password(temporary, PASSWORD)
    workspace.sign_in(ALL_ROLES_LOGIN, PASSWORD)
