"""A trial's reports into files, for the window and the command line alike. Qt is loaded only to draw."""

from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path

from criteria.errors import InputError
from criteria.translation import tr
from screener.reports.document import Paper
from screener.reports.packet import Packet
from screener.reports.report import Report
from screener.reports.saving import check_target, save_report
from screener.reports.workspace_reports import stamp_of
from screener.workspace import Workspace

_SHARE_OF_GATHERING = 0.1


def write_report(workspace: Workspace, report: Report, path: Path, paper: Paper | None = None) -> list[str]:
    """In the form that the file's name asks for. Returns any warnings about fonts."""
    suffix = check_suffix(path, report.suffixes)
    stamp, warnings = stamp_of(workspace), list[str]()
    if suffix == ".pdf":
        from ui.printing.headless import render_pdf

        content, warnings = render_pdf([report.document(stamp)], paper)
    elif suffix == ".png":
        from ui.printing.picture import png_bytes

        content = png_bytes(report.files[".svg"](stamp))
    else:
        content = report.files[suffix](stamp)
    workspace.audit.record_export(f"{report.description} · {suffix[1:].upper()}", protocol_id=report.protocol_id)
    save_report(path, suffix, content)
    return warnings


def write_packet(
    packet: Packet, path: Path, paper: Paper | None, warn: Callable[[str], object]
) -> Generator[float, None, None]:
    """Yields the share that is done. If it is closed early, nothing is written."""
    from ui.printing.headless import application
    from ui.printing.output import PdfBook
    from ui.printing.pages import Pages, local_paper

    check_suffix(path, (".pdf",))
    for share in packet.gather():
        yield share * _SHARE_OF_GATHERING
    for warning in packet.warnings():
        warn(warning)
    application()
    warned = {""}
    with closing(PdfBook(packet.title)) as book:
        for done, document in enumerate(packet.documents(), 1):
            pages = Pages(document, paper or local_paper())
            if pages.warning not in warned:
                warned.add(pages.warning)
                warn(pages.warning)
            book.add(pages)
            yield _SHARE_OF_GATHERING + (1 - _SHARE_OF_GATHERING) * done / len(packet)
        packet.record_export()
        save_report(path, ".pdf", book.finish())


def check_suffix(path: Path, suffixes: tuple[str, ...]) -> str:
    if (suffix := path.suffix.lower()) not in suffixes:
        fix = tr("End it with one of: {suffixes}", suffixes=", ".join(suffixes))
        raise InputError(tr("The file's name does not say which form to write."), fix, file=str(path))
    check_target(path, suffix)
    return suffix
