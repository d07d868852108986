"""The window's size and layout, from one start to the next. The file is not encrypted, so nothing typed goes in."""

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from screener.store.folder import default_folder


def _settings() -> QSettings:
    return QSettings(str(default_folder().with_name("window.ini")), QSettings.Format.IniFormat)


def remember(name: str, state: QByteArray) -> None:
    _settings().setValue(name, state)


def recall(name: str) -> QByteArray:
    """Empty if nothing was kept or the file is damaged. Qt's `restore…` methods then return False."""
    state = _settings().value(name)
    return state if isinstance(state, QByteArray) else QByteArray()


class Panes(QSplitter):
    """Panes side by side, whose divider stays where it was dragged. Each is given with its share of the width."""

    def __init__(self, name: str, *panes: tuple[QWidget, int]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        for pane, _ in panes:
            self.addWidget(pane)
        if not self.restoreState(recall(name)):
            # These sizes add up to more than any window, so Qt takes them as proportions.
            self.setSizes([share * 1000 for _, share in panes])
        self.setChildrenCollapsible(False)
        self.setHandleWidth(10)
        self.splitterMoved.connect(lambda: remember(name, self.saveState()))
