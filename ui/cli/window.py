"""The command that opens the window on practice data."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from criteria.base.messages import tr
from ui.cli import console
from ui.cli.display import open_window, require_display
from ui.cli.options import WorkspaceOption

MOST_CANDIDATES = 100_000


def demo(
    workspace: WorkspaceOption = None,
    no_window: Annotated[bool, Option("--no-window", help=tr("Only build the practice workspace."))] = False,
    candidates: Annotated[
        int | None, Option(min=1, max=MOST_CANDIDATES, metavar="N", help=tr("Build it with this many candidates."))
    ] = None,
) -> None:
    if not no_window:
        require_display()
    if no_window or workspace or candidates:
        _build_practice(workspace, candidates)
    if not no_window:
        raise Exit(open_window(workspace, practice=True))


def _build_practice(folder: Path | None, candidates: int | None) -> None:
    from screener import practice

    with practice.open_practice(folder, candidates=candidates) as workspace:
        console.say(
            tr("The practice workspace is in {folder}. Every patient in it is synthetic.", folder=workspace.folder),
            tr("Users: {users}. Password: {password}", users=", ".join(practice.LOGINS), password=practice.PASSWORD),
        )
