"""Asking for a file or a folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from criteria.base.messages import tr
from ui.kit.dialogs.form import required_text
from ui.kit.widgets.layouts import FocusGroup, row
from ui.kit.widgets.text import Button, TextField

OnChosen = Callable[[Path], object]


def ask_file(parent: QWidget, title: str, kinds: str, then: OnChosen) -> None:
    """`kinds` is a filter such as "Backups (*.bak)". Without one, this asks for a folder."""
    dialog = QFileDialog(parent, title, str(Path.home()), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile if kinds else QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, not kinds)
    dialog.fileSelected.connect(lambda chosen: then(Path(chosen)))
    dialog.open()


def ask_folder(parent: QWidget, title: str, then: OnChosen) -> None:
    ask_file(parent, title, "", then)


class PathField(FocusGroup):
    """A path to type or browse for: a file of `kinds`, or without them a folder."""

    def __init__(self, name: str, kinds: str = "", path: Path | None = None) -> None:
        super().__init__()
        self._kinds = kinds
        self.field = TextField(name)
        self.field.setText(str(path or ""))
        self.setAccessibleName(name)
        self.setLayout(row((self.field, 1), Button(tr("Browse…"), self._browse)))

    def path(self) -> Path:
        return Path(required_text(self.field)).expanduser().absolute()

    def _browse(self) -> None:
        ask_file(self, self.accessibleName(), self._kinds, self._take)

    def _take(self, path: Path) -> None:
        self.field.setText(str(path))
