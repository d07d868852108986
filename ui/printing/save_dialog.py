"""Asking where a report should go."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from criteria.base.messages import tr


class SaveDialog(QFileDialog):
    _last_folder: Path | None = None

    def __init__(self, parent: QWidget, name: str, kind: str, save: Callable[[Path], None]) -> None:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        suffix = Path(name).suffix
        super().__init__(parent, tr("Save as"), str(SaveDialog._last_folder or documents), f"{kind} (*{suffix})")
        self.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        self.setDefaultSuffix(suffix)
        self.selectFile(name)
        self._save = save
        self.finished.connect(self._finish)

    def offer(self, kinds: Mapping[str, str]) -> None:
        """Lets the user choose among several kinds of file, given by suffix. The name's suffix follows the choice."""
        self.setNameFilters([f"{kind} (*{suffix})" for suffix, kind in kinds.items()])
        self.filterSelected.connect(self._take_suffix)

    def _take_suffix(self, chosen: str) -> None:
        self.setDefaultSuffix(chosen.rpartition("*")[2].rstrip(")"))

    def _finish(self, result: int) -> None:
        """Saving can be slow, so it starts only once this has left the screen."""
        try:
            if result == QFileDialog.DialogCode.Accepted:
                path = Path(self.selectedFiles()[0])
                SaveDialog._last_folder = path.parent
                self._save(path)
        finally:
            self.deleteLater()
