"""The practice workspace: synthetic candidates, entered through the real actions."""

import re
import shutil
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from criteria.case import read_case
from criteria.files.documents import read_yaml
from criteria.translation import tr
from screener.context import Clock, system_clock
from screener.errors import Refused, file_errors
from screener.folder import look_into, practice_folder
from screener.roles import Role
from screener.store import layout
from screener.store.keys import NEGLIGIBLE_COST
from screener.terms import Outcome
from screener.workspace import Workspace

PASSWORD = "practice"
ALL_ROLES_LOGIN = "practice"
LOGINS = {
    "coordinator": Role.COORDINATOR,
    "investigator": Role.INVESTIGATOR,
    "monitor": Role.MONITOR,
    "admin": Role.ADMINISTRATOR,
}
CANDIDATES = Path(__file__).with_name("practice.yaml")

_RELATIVE_DAY = re.compile(r"\bt([+-][0-9]+)\b")


def open_practice(folder: Path | None = None, *, clock: Clock = system_clock) -> Workspace:
    """Signed in with all roles. It is built if it does not exist."""
    folder = folder or practice_folder()
    if not _holds_practice(folder):
        _build(folder, clock)
    return Workspace.open(folder, ALL_ROLES_LOGIN, PASSWORD, clock=clock, kdf_cost=NEGLIGIBLE_COST)


def reset_practice(folder: Path | None = None, *, clock: Clock = system_clock) -> Workspace:
    """Start again from the first candidates. Close the practice workspace before calling this."""
    folder = folder or practice_folder()
    if _holds_practice(folder):
        with file_errors():
            for name in (layout.BACKUPS, layout.FAILED_LOGINS):
                shutil.rmtree(folder / name, ignore_errors=True)
            # The key file goes last: it is what marks the folder as practice.
            for path in (*folder.glob(f"{layout.DATABASE}*"), folder / layout.BACKUP_RECEIPTS, folder / layout.KEYS):
                path.unlink(missing_ok=True)
    return open_practice(folder, clock=clock)


def _holds_practice(folder: Path) -> bool:
    found = look_into(folder)
    if found and not found.is_practice:
        raise Refused(tr("This folder holds a real workspace. Choose another for practice."))
    return found is not None


def _build(folder: Path, clock: Clock) -> None:
    with layout.new_workspace_in(folder) as scratch:
        workspace, _ = Workspace.set_up(
            scratch,
            site=tr("Practice site"),
            name=tr("Practice user"),
            login=ALL_ROLES_LOGIN,
            password=PASSWORD,
            practice=True,
            clock=clock,
            kdf_cost=NEGLIGIBLE_COST,
        )
        with workspace:
            _add_users(workspace)
            with workspace.transaction():
                for candidate in _candidates(clock()):
                    _enter(workspace, candidate)


def _add_users(workspace: Workspace) -> None:
    temporary = f"{PASSWORD}-temporary"
    for login, role in LOGINS.items():
        name = tr("Practice {role}", role=role.label.lower())
        workspace.users.add(login, name, [role], temporary, trials=list(workspace.protocols.all()))
    for login in LOGINS:
        workspace.sign_in(login, temporary)
        workspace.users.change_password(temporary, PASSWORD)
    workspace.sign_in(ALL_ROLES_LOGIN, PASSWORD)


def _candidates(now: datetime) -> list[dict[str, Any]]:
    def dated(relative: re.Match[str]) -> str:
        day: date = now.date() + timedelta(days=int(relative[1]))
        return day.isoformat()

    return list(read_yaml(_RELATIVE_DAY.sub(dated, CANDIDATES.read_text(encoding="utf-8")))["candidates"])


def _enter(workspace: Workspace, candidate: dict[str, Any]) -> None:
    protocol = workspace.protocols.get(candidate["case"]["protocol"])
    case = read_case({"as_of": workspace.today.isoformat(), **candidate["case"]}, protocol, workspace.today)
    attempt_id = workspace.candidates.open_from_case(
        case,
        name=candidate["name"],
        hospital_number=candidate["hospital_number"],
        consent_form_version=candidate.get("consent_form", ""),
    ).attempt_id
    if "signed" in candidate:
        workspace.decisions.sign(attempt_id, "screening", Outcome(candidate["signed"]), PASSWORD)
    if "closed" in candidate:
        workspace.closures.close(attempt_id, candidate["closed"])
