"""The dialogs of the log's exports."""

from collections.abc import Callable, Generator
from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from criteria.errors import InputError
from criteria.translation import tr
from screener.errors import WorkspaceError
from ui.dialogs.files import PathField
from ui.dialogs.form_dialog import FormDialog
from ui.editors.date_edit import DateEdit
from ui.widgets.form import required_day
from ui.widgets.layouts import column, row
from ui.widgets.text import Button, Label, TextField


class StepsDialog(QDialog):
    """Takes one step between events, since pages are drawn on the window's own thread. It pauses while locked."""

    failed = Signal(str)

    def __init__(self, parent: QWidget, title: str, steps: Generator[float, None, None]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self._steps = steps
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._step)
        self.bar = QProgressBar(maximum=1000, textVisible=False)
        self.bar.setAccessibleName(tr("Progress"))
        progress = row((self.bar, 1), Button(tr("Stop"), self.reject), spacing=12)
        self.setLayout(column(Label(title, "heading"), progress, spacing=14, margin=22))
        self.setFocus()  # Not Stop, which an Enter typed ahead would press.

    def _step(self) -> None:
        self._timer.stop()  # So that a fault is met once, and not at every tick.
        try:
            self.bar.setValue(round(next(self._steps) * self.bar.maximum()))
        except StopIteration:
            self.accept()
        except (InputError, WorkspaceError) as error:
            self.failed.emit(str(error))
            self.reject()
        else:
            self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        super().hideEvent(event)

    def done(self, result: int) -> None:
        self._steps.close()
        super().done(result)


class SinceDialog(FormDialog):
    chosen = Signal(object)

    def __init__(self, parent: QWidget, today: Callable[[], date]) -> None:
        intro = tr("The whole log, but summaries and histories only for the records changed on or after this day.")
        super().__init__(parent, tr("Packet of recent changes"), tr("Choose a file…"), intro)
        self._since = DateEdit(tr("Last visit"), today)
        self.form.add(self._since)
        self.accepted.connect(self._tell)

    def save(self) -> None:
        required_day(self._since)

    def _tell(self) -> None:
        self.chosen.emit(self._since.day())


class SdtmDialog(FormDialog):
    def __init__(self, parent: QWidget, trial: str, export: Callable[[Path, str, str], object]) -> None:
        intro = tr("{trial}: TI, IE, DM and DS as CDISC Dataset-JSON. They hold no identifiers.", trial=trial)
        super().__init__(parent, tr("Export SDTM datasets"), tr("Export"), intro, width=600)
        self._export = export
        self._folder, self._site, self._country = (
            PathField(tr("Folder")),
            TextField(tr("Site number")),
            TextField(tr("Country")),
        )
        self.form.add(self._folder, tr("Any ti.json, ie.json, dm.json and ds.json in it are replaced."))
        self.form.add(self._site, tr("Optional. The sponsor's number for this site; without it, the site's name."))
        self.form.add(self._country, tr("Optional. Three letters, such as CHN."))

    def save(self) -> None:
        self._export(self._folder.path(), self._site.text(), self._country.text())
