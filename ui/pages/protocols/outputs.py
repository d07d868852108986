"""Printing a protocol's criteria, and exporting its file."""

from pathlib import Path

from criteria.base.messages import Message, msg, tr, verbatim
from criteria.protocols.protocol import Protocol
from screener.actions.protocols import VersionView
from screener.reports.criteria_document import criteria_document
from screener.reports.document import Document, file_stem
from screener.reports.workspace_reports import stamp_of
from screener.store.saving import check_target, save_report
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.printing.preview import PreviewDialog, auditing
from ui.printing.save_dialog import SaveDialog


def preview_criteria(page: Page, protocol: Protocol, version: VersionView | None) -> None:
    """`version` is None for a draft."""
    workspace = page.workspace

    def make() -> Document:
        if protocol.id not in workspace.protocols.all():
            return criteria_document(protocol, stamp_of(workspace))
        windows, settlements = workspace.protocols.windows(protocol.id), workspace.protocols.settlements(protocol.id)
        return criteria_document(protocol, stamp_of(workspace), version, windows, settlements)

    with page.message.reporting():
        PreviewDialog(page, tr("Eligibility criteria"), {"": make}, auditing(workspace, protocol_id=protocol.id)).open()


def export_protocol(page: Page, protocol: Protocol) -> None:
    export_text(page, protocol.id, verbatim(f"{protocol.id} v{protocol.version}"), protocol.source)


def export_text(page: Page, protocol_id: str, name: Message, text: str) -> None:
    def save(path: Path) -> None:
        with page.message.reporting():
            check_target(path, ".yaml")
            page.workspace.outputs.record_export(msg("Protocol file · {name}", name=name), protocol_id=protocol_id)
            save_report(path, ".yaml", text.encode())
            page.message.say(tr("Saved {file}", file=path), Tone.GOOD)

    SaveDialog(page, f"{file_stem(str(name))}.yaml", tr("Protocol file"), save).open()
