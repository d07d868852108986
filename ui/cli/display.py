"""Opening the window, which needs a display."""

import os
import sys
from pathlib import Path

from criteria.base.errors import InputError
from criteria.base.messages import tr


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
