"""Starting the window."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from screener.folder import default_folder, practice_folder
from ui import crash, theme
from ui.main_window import MainWindow
from ui.widgets.brand import NAME, app_icon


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
    if practice:
        window.start_practice()
    else:
        window.show_entrance()
    return app.exec()
