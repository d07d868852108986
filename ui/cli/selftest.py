"""`screener selftest`."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from criteria.base.messages import tr
from screener.reports.document import Document
from ui.cli import console
from ui.cli.console import ExitStatus
from ui.cli.options import PaperOption


def selftest(
    pdf: Annotated[Path | None, Option(metavar="OUT", help=tr("Also write the report as a PDF."))] = None,
    paper: PaperOption = None,
) -> None:
    from screener.selftest.report import SelfTestReport
    from screener.selftest.run import SelfTest
    from screener.store.saving import check_target
    from ui.cli.pdf import write_pdf

    if pdf:
        check_target(pdf, ".pdf")
    test = SelfTest()
    checks = [*test.deciding_and_storing(), *test.printing(_render)]
    report = SelfTestReport(test.started, test.protocols, checks)
    protocols = chain.from_iterable([(name, text), ("", digest)] for name, text, digest in report.protocol_lines)
    console.say(report.title, "", *console.aligned([*report.installation, *protocols]), "")
    console.say(*console.aligned([(check.result.label, check.name, check.detail) for check in checks]), "")
    console.say(report.conclusion, console.hanging("", report.scope))
    if pdf:
        write_pdf(pdf, [report.document()], paper)
    if not report.has_passed:
        raise Exit(ExitStatus.CHECK_FAILED)


def _render(documents: Sequence[Document]) -> tuple[bytes, list[str]]:
    # Imported within the check, so that a library that Qt lacks is a finding in the report.
    from ui.printing.headless import render_pdf

    return render_pdf(documents)
