"""What the window's print and export buttons do. Each enters its output in the audit trail and shows its own errors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import Message, joined, msg, tr
from criteria.protocols.protocol import Protocol, Windows
from screener.base.errors import WorkspaceError
from screener.base.progress import Progress
from screener.reports.document import Document, Stamp, dotted, file_stem
from screener.reports.forms import recovery_key_document, worksheet_document
from screener.reports.listing import Listing, listing_csv, listing_document
from screener.reports.summary import Copy, Summary, summary_document
from screener.reports.workspace_reports import closing_summary, draft_summary, signed_summary, stamp_of
from screener.store.saving import check_target, save_report
from screener.workspace import Workspace
from ui.kit.dialogs.waiting import saving, wait_or_stop
from ui.kit.theme import Tone
from ui.kit.widgets.panels import Banner
from ui.printing.preview import PreviewDialog, auditing
from ui.printing.save_dialog import SaveDialog


def preview_summary(
    parent: QWidget,
    workspace: Workspace,
    attempt_id: int,
    checkpoint: str,
    *,
    as_of: date | None = None,
    decision_id: int | None = None,
) -> None:
    """Without `decision_id`, it offers a new draft, and before that whatever was signed or was kept on closing."""

    def make(summary: Callable[[], Summary], copy: Copy) -> Document:
        return summary_document(summary(), copy, stamp_of(workspace))

    def signed(signed_id: int) -> Summary:
        # Read afresh, since another copy of the app may have superseded it while the preview was open.
        return signed_summary(workspace, workspace.candidates.view(attempt_id), signed_id)

    with _reporting(parent):
        view = workspace.candidates.view(attempt_id)
        versions: dict[str, Callable[[], Summary]] = {}
        latest = view.decision_at(checkpoint)
        if decision_id is not None:
            versions[tr("as signed")] = partial(signed, decision_id)
        else:
            if latest and not latest.is_superseded and as_of in (None, view.usual_day, latest.as_of):
                versions[tr("as signed")] = partial(signed, latest.id)
            if view.closure and checkpoint == view.checkpoint and as_of in (None, view.usual_day):
                versions[tr("as closed")] = partial(closing_summary, workspace, view)
            draft = draft_summary(workspace, view, checkpoint, as_of or view.usual_day)
            versions[tr("new draft")] = lambda: draft
        copies = {
            str(joined("comma", [copy.label, version if len(versions) > 1 else None])): partial(make, summary, copy)
            for version, summary in versions.items()
            for copy in Copy
            if view.shows_identifiers or copy is not Copy.SITE
        }
        PreviewDialog(parent, tr("Eligibility summary"), copies, auditing(workspace, attempt_id=attempt_id)).open()


def preview_table(parent: QWidget, workspace: Workspace, table: Listing) -> None:
    copies = {"": lambda: listing_document(table, stamp_of(workspace))}
    PreviewDialog(parent, str(table.title), copies, auditing(workspace, _described(table))).open()


def export_table(
    parent: QWidget, workspace: Workspace, name: str, read: Callable[[Progress], Listing], outcome: Banner
) -> None:
    """`read` is called in the background, once the file is chosen."""

    def write(path: Path, progress: Progress) -> None:
        check_target(path, ".csv")
        table = read(progress)
        content = listing_csv(table, progress)
        workspace.outputs.record_export(dotted(_described(table), "CSV"))
        save_report(path, ".csv", content)

    def save(path: Path) -> None:
        with saving(outcome):
            wait_or_stop(parent, tr("Exporting"), partial(write, path))
            outcome.say(tr("Saved as {file}", file=path), Tone.GOOD)

    SaveDialog(parent, f"{file_stem(name)}.csv", tr("CSV"), save).open()


def preview_worksheet(parent: QWidget, protocol: Protocol, checkpoint: str, windows: Windows | None = None) -> None:
    """`windows` are the site's. A blank form holds nothing of the record, so it is not audited."""
    copies = {"": lambda: worksheet_document(protocol, checkpoint, Stamp.now(), windows)}
    PreviewDialog(parent, tr("Blank worksheet"), copies).open()


def preview_recovery_key(parent: QWidget, site_name: str, key: str) -> None:
    PreviewDialog(parent, tr("Recovery key"), {"": lambda: recovery_key_document(site_name, key, Stamp.now())}).open()


def _described(table: Listing) -> Message:
    """The subtitle is left out. It lists the filters, which may hold a name, and the audit trail cannot be erased."""
    return dotted(table.title, msg("rows: {count}", count=len(table.items)))


@contextmanager
def _reporting(parent: QWidget) -> Iterator[None]:
    try:
        yield
    except (InputError, WorkspaceError) as error:
        box = QMessageBox(QMessageBox.Icon.Warning, tr("Screener"), str(error), parent=parent)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        QDialog.open(box)
