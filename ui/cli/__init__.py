"""The `screener` command, which opens the window or does one job without it.

A command reads its options, calls the same `Workspace` and reports as the window does, and prints the result. It
decides nothing itself. Results go to standard output and messages to standard error (`console`), and the exit status
tells a script how it went. Start with `commands`, which lists every command and the function behind it.

Loading Qt, SQLAlchemy or Jinja takes longer than deciding a case. So a module here imports them, and whatever needs
them, only inside the function that uses them, and `screener check` loads none of the three.
"""

import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.errors import WorkspaceError
from ui.cli import console
from ui.cli.console import ExitStatus


def main(arguments: Sequence[str] | None = None) -> int:
    console.prepare_streams()
    try:
        if not (sys.argv[1:] if arguments is None else arguments):
            # This is how the desktop's icon starts us. Loading the commands would add a fifth to the wait.
            return open_window(None)
        from ui.cli.commands import commands

        commands()(arguments, prog_name="screener")
    except SystemExit as end:
        return int(end.code or ExitStatus.DONE)
    except KeyboardInterrupt:
        return ExitStatus.INTERRUPTED
    except (InputError, WorkspaceError) as error:
        console.complain(str(error))
        return ExitStatus.REFUSED
    except Exception as error:
        console.complain(_fault_report(error))
        return ExitStatus.FAULT
    return ExitStatus.DONE


def _fault_report(error: Exception) -> str:
    """Says where the error was raised, but leaves out its message, which could quote a patient's data."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return tr(
        "Screener stopped on a fault of its own: {kind} in {file}, line {line}. Please report this with the command.",
        kind=type(error).__name__,
        file=Path(frame.filename).name,
        line=frame.lineno,
    )


def open_window(folder: Path | None, *, practice: bool = False) -> int:
    require_display()
    from ui.shell.app import run

    return run(folder, practice=practice)


def require_display() -> None:
    """Without a display Qt would abort the process, with a misleading message about a plugin."""
    always_has_one = sys.platform in ("win32", "darwin")
    if not always_has_one and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError(
            tr("There is no display, so the window cannot open."),
            tr("Start it from a desktop, or decide a case here with `screener check FILE`. See `screener --help`."),
        )
