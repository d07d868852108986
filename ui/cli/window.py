"""The commands that open the window."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from criteria.errors import InputError
from criteria.translation import tr
from ui.cli import console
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
        open_window(workspace, practice=True)


def _build_practice(folder: Path | None, candidates: int | None) -> None:
    from screener import practice

    with practice.open_practice(folder, candidates=candidates) as workspace:
        console.say(
            tr("The practice workspace is in {folder}. Every patient in it is synthetic.", folder=workspace.folder),
            tr("Users: {users}. Password: {password}", users=", ".join(practice.LOGINS), password=practice.PASSWORD),
        )


def open_window(folder: Path | None, *, practice: bool = False) -> None:
    require_display()
    from ui.app import run

    raise Exit(run(folder, practice=practice))


def require_display() -> None:
    """Without one Qt would abort, blaming a plugin."""
    always_has_one = sys.platform in ("win32", "darwin")
    if not always_has_one and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError(
            tr("There is no display, so the window cannot open."),
            tr("Start it from a desktop, or decide a case here with `screener check FILE`. See `screener --help`."),
        )
