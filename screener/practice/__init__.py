"""The practice workspace, in which anyone can try Screener without a real patient.

Its candidates are synthetic, but their numbers and reasons for leaving are those that the two bundled trials published.
`script` reads what happens to whom on which day, and `acting` plays that through the same actions that users call, on a
clock that is wound back and then run up to today. So the record has a real history, real signatures and an audit trail
that verifies.

Playing that history takes several seconds, so the set-up and the installer's build do it in advance, with `play_ahead`.
A user's workspace starts as a copy of the result. Only the open referrals, whose dates must be fresh, are then entered.
"""

import json
import shutil
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from uuid import uuid4

from criteria.base.messages import in_sentence, tr
from screener.accounts.context import Clock, system_clock
from screener.accounts.roles import Role
from screener.actions.opening import open_context, set_up
from screener.base.edition import edition
from screener.base.errors import Refused, file_errors
from screener.base.progress import Progress, counted, unwatched
from screener.base.time_zones import zone_of
from screener.practice.acting import MONITOR_LOGIN, Actor
from screener.practice.script import Scene, practice_laboratory, read_script
from screener.store import layout
from screener.store.folder import look_into, practice_folder
from screener.store.keys import NEGLIGIBLE_COST, KeyFile
from screener.workspace import Workspace

PASSWORD = "practice"
ALL_ROLES_LOGIN = "practice"
LOGINS = {
    "coordinator": Role.COORDINATOR,
    "investigator": Role.INVESTIGATOR,
    MONITOR_LOGIN: Role.MONITOR,
    "admin": Role.ADMINISTRATOR,
}
PLAYED_AHEAD = Path(__file__).parents[2] / "build" / "practice"
_PLAYED_NOTE = "played.json"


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
        _build(folder, read_script(candidates), clock(), progress, candidates is None and _is_played_ahead(clock()))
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
            for name in (layout.BACKUPS, layout.DOCUMENTS, layout.FAILED_LOGINS):
                shutil.rmtree(folder / name, ignore_errors=True)
            # The key file marks the folder as practice. It is deleted last, so an interrupted reset can be repeated.
            for path in (*folder.glob(f"{layout.DATABASE}*"), folder / layout.BACKUP_RECEIPTS, folder / layout.KEYS):
                path.unlink(missing_ok=True)
    return open_practice(folder, clock=clock, progress=progress)


def play_ahead(clock: Clock = system_clock) -> None:
    """Play all but the open referrals into `PLAYED_AHEAD`. The note comes last, so a half-made copy is never used."""
    now, scenes = clock(), read_script(None)
    shutil.rmtree(PLAYED_AHEAD, ignore_errors=True)
    _build(PLAYED_AHEAD, scenes[: _length_of_history(scenes)], now, unwatched, from_copy=False)
    note = {"edition": edition(), "at": now.timestamp()}
    layout.write_atomically(PLAYED_AHEAD / _PLAYED_NOTE, json.dumps(note).encode())


def _is_played_ahead(now: datetime) -> bool:
    """A copy is of no use if other code made it, or if its history lies in this clock's future."""
    if not (PLAYED_AHEAD / _PLAYED_NOTE).is_file():
        return False
    note = json.loads((PLAYED_AHEAD / _PLAYED_NOTE).read_bytes())
    return bool(note["edition"] == edition() and note["at"] <= now.timestamp())


def _length_of_history(scenes: list[Scene]) -> int:
    """The number of scenes before the first open referral. Nobody who comes before it has a scene after it."""
    return next(index for index, scene in enumerate(scenes) if scene.candidate.is_referral)


def _holds_practice(folder: Path) -> bool:
    found = look_into(folder)
    if found and not found.is_practice:
        raise Refused(tr("This folder holds a real workspace. Choose another for practice."))
    return found is not None


def _build(folder: Path, scenes: list[Scene], now: datetime, progress: Progress, from_copy: bool) -> None:
    """The clock is wound back and run through the history, so that a log for any past day has something to show."""
    played = _length_of_history(scenes) if from_copy else 0
    moment = now - timedelta(days=max((scene.days_ago for scene in scenes[played:]), default=0), minutes=1)

    def clock() -> datetime:
        return moment

    with layout.new_workspace_in(folder) as scratch:
        if from_copy:
            shutil.copyfile(PLAYED_AHEAD / layout.DATABASE, scratch / layout.DATABASE)
            # Backups are told apart by this id, so each copy needs its own.
            replace(KeyFile.read(PLAYED_AHEAD), workspace_id=uuid4().hex).write(scratch)
        else:
            site, name = tr("Practice site"), tr("Practice user")
            set_up(scratch, site, ALL_ROLES_LOGIN, name, PASSWORD, practice=True, clock=clock, kdf_cost=NEGLIGIBLE_COST)
        context = open_context(scratch, ALL_ROLES_LOGIN, PASSWORD, clock, NEGLIGIBLE_COST)
        with Workspace(context) as workspace:
            if from_copy:
                workspace.settings.set_time_zone(zone_of(now).key)
            else:
                _add_users(workspace)
                workspace.laboratories.save(practice_laboratory())
            actor = Actor(workspace, context, PASSWORD, entered=sum(scene.step is None for scene in scenes[:played]))
            with workspace.transaction():
                for scene in counted(scenes[played:], tr("Entering synthetic visits"), progress):
                    moment = now - timedelta(days=scene.days_ago)
                    actor.play(scene)


def _add_users(workspace: Workspace) -> None:
    """A password that an administrator sets is temporary, so each user signs in once to choose their own."""
    temporary, trials = f"{PASSWORD}-temporary", list(workspace.protocols.all())
    workspace.users.change(ALL_ROLES_LOGIN, name=workspace.user.name, roles=list(Role), trials=trials)
    for login, role in LOGINS.items():
        name = tr("Practice {role}", role=in_sentence(role.label))
        workspace.users.add(login, name, [role], temporary, trials=trials)
    for login in LOGINS:
        workspace.sign_in(login, temporary)
        workspace.users.change_password(temporary, PASSWORD)
    workspace.sign_in(ALL_ROLES_LOGIN, PASSWORD)
