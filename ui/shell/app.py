"""Starting the window."""

import gc
import sys
from importlib import import_module
from pathlib import Path
from time import thread_time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from screener.store.folder import default_folder, practice_folder
from ui.kit import background, theme
from ui.kit.widgets.panels import NAME, app_icon
from ui.shell import crash
from ui.shell.main_window import MainWindow

AFTER_FIRST_PAINT_MS = 250
SLOW_COLLECTION_SECONDS = 0.03


def run(workspace_folder: Path | None = None, practice: bool = False) -> int:
    running = QApplication.instance()
    app = running if isinstance(running, QApplication) else QApplication(sys.argv[:1])
    app.setApplicationName(NAME)
    app.setDesktopFileName("screener")  # Wayland finds the icon by the menu entry's name.
    app.setWindowIcon(app_icon())
    if practice:
        window = MainWindow(default_folder(), workspace_folder or practice_folder())
    else:
        window = MainWindow(workspace_folder or default_folder(), practice_folder())
    theme.install(app, window)
    crash.install(default_folder().with_name("errors.log"), window.tell)
    window.show_fitted()
    QTimer.singleShot(AFTER_FIRST_PAINT_MS, window, lambda: background.after_the_rest(warm_up))
    if practice:
        window.start_practice()
    else:
        window.show_entrance()
    return app.exec()


def warm_up() -> None:
    """Load the database, the reports and the protocols while the password is being typed."""
    # Qt gives up the interpreter at almost every call, and would wait 5 ms to get it back from a busy worker.
    sys.setswitchinterval(0.0002)
    for module in ("screener.workspace", "screener.reports.charts", "ui.pages.log.outputs"):
        import_module(module)
    import_module("criteria.protocols.loading").bundled_protocols()
    import_module("screener.base.edition").edition()
    # All of that stays in memory for good, and the garbage collector would stall the window each time it went over it.
    gc.freeze()
    # What is left is quick to go over, so full collections can come more often, and closed pages do not pile up.
    gc.set_threshold(700, 10, 2)
    gc.callbacks.append(_FreezeAfterSlowCollection())


class _FreezeAfterSlowCollection:
    """Keeps the garbage collector's pauses short, however much is in memory.

    A full collection stops every thread while it looks over all objects, and a long log has a quarter of a million. So
    whatever survives a slow one is frozen, which makes later ones skip it. A frozen object is still freed as soon as
    nothing refers to it.
    """

    _began = 0.0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._began = thread_time()
        elif info["generation"] == 2 and thread_time() - self._began > SLOW_COLLECTION_SECONDS:
            gc.freeze()
