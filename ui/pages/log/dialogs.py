"""The dialogs of the log's exports."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.base.progress import Progress
from ui.kit.dialogs.files import PathField
from ui.kit.dialogs.form import required_day
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.dialogs.waiting import saving, wait_or_stop
from ui.kit.editors.date_edit import DateEdit
from ui.kit.widgets.text import TextField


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
    exported = Signal(object)  # The folder.

    def __init__(self, parent: QWidget, trial: str, export: Callable[[Path, str, str, Progress], object]) -> None:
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
        folder = self._folder.path()
        export = partial(self._export, folder, self._site.text(), self._country.text())
        wait_or_stop(self, tr("Exporting SDTM datasets"), export)
        self.exported.emit(folder)

    def submit(self) -> None:
        with saving(self.error):
            super().submit()
        self.fit()
