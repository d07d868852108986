"""Saving a trial's reports, for the window and the command line alike. Qt is loaded only if something must be drawn.

Drawing stays on the caller's thread. The window passes `aside` as well, to run all other work on another thread.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.progress import Progress, unwatched
from screener.reports.document import Paper, dotted
from screener.reports.packet import Packet
from screener.reports.report import Report
from screener.reports.workspace_reports import stamp_of
from screener.store.saving import check_target, save_report
from screener.workspace import Workspace

Aside = Callable[[Callable[[Progress], Any]], Any]


def write_report(
    workspace: Workspace,
    report: Report,
    path: Path,
    paper: Paper | None = None,
    progress: Progress = unwatched,
    aside: Aside | None = None,
) -> list[str]:
    """The file's suffix chooses the form. Returns any warnings about fonts."""
    aside = aside or (lambda work: work(progress))
    suffix = check_suffix(path, report.suffixes)
    stamp, warnings = stamp_of(workspace), list[str]()
    if suffix == ".pdf":
        from ui.printing.headless import render_pdf

        content, warnings = render_pdf([aside(lambda _: report.document(stamp))], paper, progress)
    elif suffix == ".png":
        from ui.printing.headless import png_bytes

        content = png_bytes(aside(partial(report.files[".svg"], stamp)))
    else:
        content = aside(partial(report.files[suffix], stamp))
    progress(tr("Saving"), 0, 0)
    workspace.outputs.record_export(dotted(report.description, suffix[1:].upper()), protocol_id=report.protocol_id)
    aside(lambda _: save_report(path, suffix, content))
    return warnings


def write_packet(
    packet: Packet, path: Path, paper: Paper | None = None, progress: Progress = unwatched, aside: Aside | None = None
) -> list[str]:
    """Returns any warnings about fonts."""
    from ui.printing.headless import draw_book

    aside = aside or (lambda work: work(progress))
    book = draw_book(str(packet.title), packet.documents(), len(packet), paper, progress)
    progress(tr("Saving"), 0, 0)
    packet.record_export()
    aside(lambda _: save_report(path, ".pdf", book.parts))
    return book.warnings


def check_suffix(path: Path, suffixes: tuple[str, ...]) -> str:
    if (suffix := path.suffix.lower()) not in suffixes:
        fix = tr("End it with one of: {suffixes}", suffixes=", ".join(suffixes))
        raise InputError(tr("The file's name does not say which form to write."), fix, file=str(path))
    check_target(path, suffix)
    return suffix
