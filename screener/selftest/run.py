"""The self-test: does this installation, on this computer, decide, store and print as it should?"""

import re
from collections.abc import Callable, Generator, Sequence
from functools import partial

from criteria.base.messages import tr
from criteria.protocols.loading import bundled_protocols
from criteria.protocols.protocol import Protocol
from criteria.results.examples import try_examples
from screener.accounts.context import system_clock
from screener.reports.document import Document
from screener.selftest.checks import Check, CheckResult, checked, expect
from screener.selftest.round_trip import RoundTrip

Printer = Callable[[Sequence[Document]], tuple[bytes, list[str]]]
"""Gives a PDF and any warnings about fonts. Drawing takes Qt, which this layer does not know."""

MOST_MISMATCHES_NAMED = 5


class SelfTest:
    """Run `deciding_and_storing` to its end, on any thread; then `printing`, where Qt may be used."""

    def __init__(self) -> None:
        self.started = system_clock()
        self.protocols: list[Protocol] = []
        self._trip = RoundTrip([])

    @property
    def length(self) -> int:
        """How many checks there are, as far as is known yet."""
        return 1 + 2 * len(self.protocols) + len(self._trip.steps()) + 1

    def deciding_and_storing(self) -> Generator[Check, None, None]:
        yield checked(tr("The protocols load"), self._load)
        for protocol in self.protocols:
            yield checked(tr("Examples of {protocol}", protocol=protocol.id), partial(_run_examples, protocol))
        self._trip = RoundTrip(self.protocols)
        yield from self._trip.checks()

    def printing(self, printer: Printer) -> list[Check]:
        checks = [
            checked(tr("Print the signed summary of {protocol}", protocol=each.id), partial(self._print, each, printer))
            for each in self.protocols
        ]
        return [*checks, _print_chinese(printer)]

    def _load(self) -> str:
        self.protocols = list(bundled_protocols().values())
        expect(self.protocols, tr("This installation has no protocol."))
        count = sum(len(protocol.criteria) for protocol in self.protocols)
        return tr("Protocols: {protocols}; criteria: {count}.", protocols=len(self.protocols), count=count)

    def _print(self, protocol: Protocol, printer: Printer) -> str:
        expect(protocol.id in self._trip.summaries, tr("Not run, because an earlier step failed."))
        document = self._trip.summaries[protocol.id]
        absent = [each.code for each in protocol.criteria_at("screening") if each.code not in document.html]
        expect(not absent, tr("The summary lacks {codes}.", codes=", ".join(absent)))
        pdf, warnings = printer([document])
        expect(not warnings, " ".join(warnings))
        pages = len(re.findall(rb"/Type /Page\b", pdf))
        is_whole = pdf.startswith(b"%PDF") and pdf.rstrip().endswith(b"%%EOF")
        expect(is_whole and pages and b"/FontFile" in pdf, tr("The PDF is cut short, or has no text."))
        return tr("A PDF of {pages} pages, with every criterion and its fonts embedded.", pages=pages)


def _run_examples(protocol: Protocol) -> str:
    runs = try_examples(protocol)
    expect(runs, tr("The protocol has no example."))
    wrong = [f"{run.name}: {run.differences[0]}" for run in runs if run.differences]
    counted = tr("{right} of {count} give the expected answers.", right=len(runs) - len(wrong), count=len(runs))
    expect(not wrong, "\n".join([counted, *wrong[:MOST_MISMATCHES_NAMED]]))
    return counted


def _print_chinese(printer: Printer) -> Check:
    """Only a warning, since a site that writes no Chinese needs no font for it."""
    warnings: list[str] = []

    def work() -> str:
        warnings.extend(printer([Document(tr("Self-test"), "<p>筛选 泼尼松</p>")])[1])
        return tr("An installed font has its characters.")

    check = checked(tr("Print Chinese text"), work)
    return Check(check.name, CheckResult.WARNING, " ".join(warnings)) if warnings else check
