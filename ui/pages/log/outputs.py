"""What the log page's print and export buttons do. Each is audited, and says in the page's banner how it went."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from criteria.base.messages import joined, tr
from screener.base.progress import Progress
from screener.queries.log import TrialLog
from screener.reports import logs
from screener.reports.document import file_stem
from screener.reports.packet import Packet
from screener.reports.report import Report, file_name
from screener.reports.sdtm import export_sdtm
from screener.reports.workspace_reports import stamp_of
from ui.kit.dialogs.files import PathField
from ui.kit.dialogs.form import required_day
from ui.kit.dialogs.form_dialog import ConfirmDialog, FormDialog
from ui.kit.dialogs.waiting import Wait, saving, wait_or_stop
from ui.kit.editors.date_edit import DateEdit
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.text import TextField
from ui.printing.files import DRAWN_BY_QT, check_suffix, write_packet, write_report
from ui.printing.preview import PreviewDialog, auditing
from ui.printing.save_dialog import SaveDialog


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


class Outputs(QObject):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page, self._workspace, self._message = page, page.workspace, page.message

    def preview(self, report: Report) -> None:
        audit = auditing(self._workspace, report.description, protocol_id=report.protocol_id)
        copies = {"": lambda: report.document(stamp_of(self._workspace))}
        PreviewDialog(self._page, report.title, copies, audit).open()

    def save(self, report: Report) -> None:
        self._ask_for_file(report, lambda _progress: report)

    def save_whole_log(self, log: TrialLog, cut_off: date | None, *, with_notes: bool) -> None:
        """Save every row, whatever the page has filtered.

        The log is read again once the file has been chosen, so that it matches the audit head that is printed on it.
        """

        def report_of(log: TrialLog) -> Report:
            return logs.listing_report(log, logs.screening_listing(log, with_notes=with_notes))

        def fresh(progress: Progress) -> Report:
            return report_of(self._workspace.log.of_trial(log.protocol_id, cut_off, progress))

        self._ask_for_file(report_of(log), fresh)

    def save_packet(self, log: TrialLog, since: date | None = None) -> None:
        def write(path: Path) -> None:
            with saving(self._message), Wait(self._page, tr("Writing the monitor's packet")) as wait:
                check_suffix(path, (".pdf",))
                packet = wait.aside(partial(Packet, self._workspace, log.protocol_id, since))
                self._saved(path, write_packet(packet, path, progress=wait))

        name = file_name(log, "monitor-packet", self._workspace.today)
        SaveDialog(self._page, f"{file_stem(name)}.pdf", tr("PDF"), write).open()

    def save_recent_packet(self, log: TrialLog) -> None:
        dialog = SinceDialog(self._page, lambda: self._workspace.today)
        dialog.chosen.connect(lambda since: self.save_packet(log, since))
        dialog.open()

    def save_sdtm(self, log: TrialLog, cut_off: date | None) -> None:
        def export(folder: Path, site_id: str, country: str, progress: Progress) -> None:
            workspace, trial = self._workspace, log.protocol_id
            export_sdtm(workspace, trial, folder, cut_off=cut_off, site_id=site_id, country=country, progress=progress)

        dialog = SdtmDialog(self._page, log.trial, export)
        dialog.exported.connect(self._saved_datasets)
        dialog.open()

    def _saved_datasets(self, folder: Path) -> None:
        self._message.say(tr("Saved four datasets in {folder}", folder=folder), Tone.GOOD)

    def save_everything(self) -> None:
        def write(path: Path) -> None:
            with saving(self._message):
                wait_or_stop(self._page, tr("Exporting everything"), partial(self._workspace.everything.export, path))
                self._saved(path, [])

        intro = tr(
            "Every trial, candidate and audit entry goes into one JSON file. It names patients and is not encrypted, "
            "so keep it where the charts are kept. It is not for a sponsor, and it is no backup."
        )
        dialog = ConfirmDialog(self._page, tr("Export everything?"), tr("Choose a file…"), intro, lambda: None)
        name = f"CONFIDENTIAL-workspace-{self._workspace.today}.json"
        dialog.accepted.connect(lambda: SaveDialog(self._page, name, tr("JSON"), write).open())
        dialog.open()

    def _ask_for_file(self, like: Report, make: Callable[[Progress], Report]) -> None:
        def write(path: Path) -> None:
            with saving(self._message), Wait(self._page, tr("Saving: {title}", title=like.title)) as wait:
                is_drawn = check_suffix(path, like.suffixes) in DRAWN_BY_QT
                writing = partial(write_report, self._workspace, wait.aside(make), path, None)
                self._saved(path, writing(wait) if is_drawn else wait.aside(writing))

        kinds = {
            ".xlsx": tr("Excel workbook"),
            ".pdf": tr("PDF"),
            ".csv": tr("CSV"),
            ".png": tr("PNG picture"),
            ".svg": tr("SVG drawing"),
        }
        offered = {suffix: kind for suffix, kind in kinds.items() if suffix in like.suffixes}
        suffix, kind = next(iter(offered.items()))
        dialog = SaveDialog(self._page, file_stem(like.file_name) + suffix, kind, write)
        dialog.offer(offered)
        dialog.open()

    def _saved(self, path: Path, warnings: list[str]) -> None:
        said = str(joined("space", [tr("Saved as {file}", file=path), *warnings]))
        self._message.say(said, Tone.MISSING if warnings else Tone.GOOD)
