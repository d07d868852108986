"""The `screener` command. Each command imports what it needs when it runs, so `check` loads neither Qt nor SQL."""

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
            return open_window(None)  # As from the desktop's icon: loading the commands would add a fifth to the wait.
        from ui.cli.commands import app

        app(arguments, prog_name="screener")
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
    """The place but not the message, which could quote a patient's data."""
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
    """Without one Qt would abort, blaming a plugin."""
    always_has_one = sys.platform in ("win32", "darwin")
    if not always_has_one and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError(
            tr("There is no display, so the window cannot open."),
            tr("Start it from a desktop, or decide a case here with `screener check FILE`. See `screener --help`."),
        )
