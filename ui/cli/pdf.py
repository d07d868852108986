"""What the commands that write a PDF share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.reports.document import Document, Paper, Stamp
from ui.cli import console

if TYPE_CHECKING:
    from criteria.results.assessment import Assessment

MOST_SUMMARIES = 200


def write_summaries(
    path: Path, assessments: Iterable["Assessment"], paper: Paper | None, *, for_sponsor: bool
) -> list["Assessment"]:
    from criteria.results.snapshot import snapshot
    from screener.reports.summary import Copy, Summary, summary_document
    from screener.store.saving import check_target

    check_target(path, ".pdf")
    written = list(islice(assessments, MOST_SUMMARIES + 1))
    if len(written) > MOST_SUMMARIES:
        cause = tr("One PDF holds at most {count} summaries.", count=MOST_SUMMARIES)
        raise InputError(cause, tr("Split the cases, or leave out --pdf."), file=str(path))
    copy, stamp = Copy.SPONSOR if for_sponsor else Copy.SITE, Stamp.now()
    if written:
        write_pdf(path, [summary_document(Summary(snapshot(each)), copy, stamp) for each in written], paper)
    return written


@contextmanager
def needing_qt() -> Iterator[None]:
    """A server may lack a system library that Qt needs. That is for the user to mend, so it is no fault of ours."""
    try:
        yield
    except ImportError as error:
        cause = tr("Qt, which draws the pages, could not be loaded: {reason}.", reason=error)
        raise InputError(cause, tr("Install the library that it names.")) from None


def write_pdf(path: Path, documents: Sequence[Document], paper: Paper | None) -> None:
    from screener.store.saving import save_report

    with needing_qt():
        from ui.printing.headless import render_pdf
    content, warnings = render_pdf(documents, paper)
    save_report(path, ".pdf", content)
    say_written(path, warnings)


def say_written(path: Path, warnings: Sequence[str] = ()) -> None:
    for message in (*warnings, tr("Wrote {file}", file=path)):
        console.complain(message)
