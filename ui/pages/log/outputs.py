"""What the log page's print and export buttons do. Each is audited, and says in the page's banner how it went."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from criteria.base.messages import joined, msg, tr
from screener.base.progress import Progress
from screener.queries.log import TrialLog
from screener.reports import logs
from screener.reports.document import file_stem
from screener.reports.packet import Packet
from screener.reports.report import Report, file_name
from screener.reports.sdtm import export_sdtm
from screener.reports.workspace_reports import stamp_of
from ui.kit.dialogs.form import ConfirmDialog, FormDialog, PathField, required_day
from ui.kit.dialogs.waiting import Wait, saving, wait_or_stop
from ui.kit.editors.date_edit import DateEdit
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.text import TextField
from ui.pages.log.tabs import Tab
from ui.printing.files import check_suffix, write_packet, write_report
from ui.printing.preview import PreviewDialog, auditing
from ui.printing.save_dialog import SaveDialog

# The kinds of file, in the order in which they are offered.
_KINDS = {
    ".xlsx": msg("Excel workbook"),
    ".pdf": msg("PDF"),
    ".csv": msg("CSV"),
    ".png": msg("PNG picture"),
    ".svg": msg("SVG drawing"),
    ".json": msg("JSON"),
}


class SinceDialog(FormDialog):
    def __init__(self, page: Page, then: Callable[[date], object]) -> None:
        intro = tr("The whole log, but summaries and histories only for the records changed on or after this day.")
        super().__init__(page, tr("Packet of recent changes"), tr("Choose a file…"), intro)
        self._since = DateEdit(tr("Last visit"), lambda: page.workspace.today)
        self.form.add(self._since)
        self.accepted.connect(lambda: then(required_day(self._since)))

    def save(self) -> None:
        required_day(self._since)


class SdtmDialog(FormDialog):
    def __init__(self, page: Page, log: TrialLog, cut_off: date | None) -> None:
        intro = tr("{trial}: TI, IE, DM and DS as CDISC Dataset-JSON. They hold no identifiers.", trial=log.trial)
        super().__init__(page, tr("Export SDTM datasets"), tr("Export"), intro, width=600)
        self._export = partial(export_sdtm, page.workspace, log.protocol_id, cut_off=cut_off)
        self._message, self._folder = page.message, PathField(tr("Folder"))
        self._site, self._country = TextField(tr("Site number")), TextField(tr("Country"))
        self.form.add(self._folder, tr("Any ti.json, ie.json, dm.json and ds.json in it are replaced."))
        self.form.add(self._site, tr("Optional. The sponsor's number for this site; without it, the site's name."))
        self.form.add(self._country, tr("Optional. Three letters, such as CHN."))

    def save(self) -> None:
        folder = self._folder.path()
        export = partial(self._export, folder, site_id=self._site.text(), country=self._country.text())
        wait_or_stop(self, tr("Exporting SDTM datasets"), lambda progress: export(progress=progress))
        self._message.say(tr("Saved four datasets in {folder}", folder=folder), Tone.GOOD)

    def submit(self) -> None:
        with saving(self.error):
            super().submit()
        self.fit()


class Outputs:
    """The outputs of the log that a page shows now, with the cut-off that it was read for."""

    def __init__(self, page: Page, log: TrialLog, cut_off: date | None) -> None:
        self._page, self._workspace, self._log, self._cut_off = page, page.workspace, log, cut_off

    def preview(self, tab: Tab) -> None:
        report = tab.report(self._log)
        audit = auditing(self._workspace, report.description, protocol_id=report.protocol_id)
        copies = {"": lambda: report.document(stamp_of(self._workspace))}
        PreviewDialog(self._page, report.title, copies, audit).open()

    def save(self, tab: Tab) -> None:
        report = tab.report(self._log)
        self._save_report(report, lambda _progress: report)

    def save_whole_log(self, *, with_notes: bool) -> None:
        """Save every row, whatever the page has filtered.

        The log is read again once the file has been chosen, so that it matches the audit head that is printed on it.
        """

        def report_of(log: TrialLog) -> Report:
            return logs.listing_report(log, logs.screening_listing(log, with_notes=with_notes))

        read = partial(self._workspace.log.of_trial, self._log.protocol_id, self._cut_off)
        self._save_report(report_of(self._log), lambda progress: report_of(read(progress)))

    def save_packet(self, since: date | None = None) -> None:
        def write(path: Path, wait: Wait) -> list[str]:
            packet = wait.aside(partial(Packet, self._workspace, self._log.protocol_id, since))
            return write_packet(packet, path, None, wait, wait.aside)

        name = file_name(self._log, "monitor-packet", self._workspace.today)
        self._ask_for_file(name, (".pdf",), tr("Writing the monitor's packet"), write)

    def save_recent_packet(self) -> None:
        SinceDialog(self._page, self.save_packet).open()

    def save_sdtm(self) -> None:
        SdtmDialog(self._page, self._log, self._cut_off).open()

    def save_everything(self) -> None:
        def write(path: Path, wait: Wait) -> list[str]:
            return wait.aside(partial(self._workspace.everything.export, path)).warnings

        intro = tr(
            "Every trial, candidate and audit entry goes into one JSON file, and the source documents into a folder "
            "beside it. They name patients and are not encrypted, so keep them where the charts are kept. "
            "It is not for a sponsor, and it is no backup."
        )
        dialog = ConfirmDialog(self._page, tr("Export everything?"), tr("Choose a file…"), intro, lambda: None)
        name = f"CONFIDENTIAL-workspace-{self._workspace.today}"
        dialog.accepted.connect(lambda: self._ask_for_file(name, (".json",), tr("Exporting everything"), write))
        dialog.open()

    def _save_report(self, like: Report, make: Callable[[Progress], Report]) -> None:
        """`like` gives the file's name and kinds. `make` gives the report itself, once a file has been chosen."""

        def write(path: Path, wait: Wait) -> list[str]:
            return write_report(self._workspace, wait.aside(make), path, None, wait, wait.aside)

        self._ask_for_file(like.file_name, like.suffixes, tr("Saving: {title}", title=like.title), write)

    def _ask_for_file(
        self, name: str, suffixes: tuple[str, ...], title: str, write: Callable[[Path, Wait], list[str] | None]
    ) -> None:
        """`write` runs behind a progress dialog with this title, and may return warnings."""

        def save(path: Path) -> None:
            with saving(self._page.message), Wait(self._page, title) as wait:
                check_suffix(path, suffixes)
                warnings = write(path, wait) or []
                said = joined("space", [tr("Saved as {file}", file=path), *warnings])
                self._page.message.say(str(said), Tone.MISSING if warnings else Tone.GOOD)

        offered = {suffix: str(kind) for suffix, kind in _KINDS.items() if suffix in suffixes}
        suffix, kind = next(iter(offered.items()))
        dialog = SaveDialog(self._page, file_stem(name) + suffix, kind, save)
        dialog.offer(offered)
        dialog.open()
