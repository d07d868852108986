"""The order of the self-test's checks, and those that need no workspace."""

import re
from collections.abc import Callable, Generator, Sequence
from functools import partial

from criteria.base.messages import tr, trn
from criteria.base.statuses import SCREENING
from criteria.base.text_file import decode
from criteria.protocols.loading import bundled_protocols
from criteria.protocols.protocol import Protocol
from criteria.results.examples import try_examples
from screener.accounts.context import system_clock
from screener.reports.document import Document
from screener.selftest.checks import Check, CheckResult, checked, expect
from screener.selftest.round_trip import RoundTrip

Printer = Callable[[Sequence[Document]], tuple[bytes, list[str]]]
"""Returns a PDF and any warnings about fonts. The caller supplies it, because this layer may not import Qt."""

MOST_MISMATCHES_NAMED = 5
# Telling these encodings apart takes data files, which a packaged application could have left out.
_SAMPLES = {"gb18030": "姓名,肌酐,泼尼松", "cp1252": "Creatinine,71 µmol/L"}


class SelfTest:
    """First run `deciding_and_storing` to its end, on any thread. Then run `printing` on a thread that may use Qt."""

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
        for encoding, text in _SAMPLES.items():
            expect(decode(text.encode(encoding)) == text, tr("Text in {encoding} is misread.", encoding=encoding))
        count = sum(len(protocol.criteria) for protocol in self.protocols)
        return tr("Protocols: {protocols}; criteria: {count}.", protocols=len(self.protocols), count=count)

    def _print(self, protocol: Protocol, printer: Printer) -> str:
        expect(protocol.id in self._trip.summaries, tr("Not run, because an earlier step failed."))
        document = self._trip.summaries[protocol.id]
        absent = [each.code for each in protocol.criteria_at(SCREENING) if each.code not in document.html]
        expect(not absent, tr("The summary lacks {codes}.", codes=", ".join(absent)))
        pdf, warnings = printer([document])
        expect(not warnings, " ".join(warnings))
        pages = len(re.findall(rb"/Type /Page\b", pdf))
        is_whole = pdf.startswith(b"%PDF") and pdf.rstrip().endswith(b"%%EOF")
        expect(is_whole and pages and b"/FontFile" in pdf, tr("The PDF is cut short, or has no text."))
        return trn(
            "A PDF of {count} page, with every criterion and its fonts embedded.",
            "A PDF of {count} pages, with every criterion and its fonts embedded.",
            pages,
        )


def _run_examples(protocol: Protocol) -> str:
    runs = try_examples(protocol)
    expect(runs, tr("The protocol has no example."))
    wrong = [f"{run.name}: {run.differences[0]}" for run in runs if run.differences]
    right = len(runs) - len(wrong)
    counted = trn(
        "{count} of {total} gives the expected answers.",
        "{count} of {total} give the expected answers.",
        right,
        total=len(runs),
    )
    expect(not wrong, "\n".join([counted, *wrong[:MOST_MISMATCHES_NAMED]]))
    return counted


def _print_chinese(printer: Printer) -> Check:
    """A missing font is only a warning here, since a site that writes no Chinese does not need one."""
    warnings: list[str] = []

    def work() -> str:
        warnings.extend(printer([Document(tr("Self-test"), "<p>筛选 泼尼松</p>")])[1])
        return tr("An installed font has its characters.")

    check = checked(tr("Print Chinese text"), work)
    return Check(check.name, CheckResult.WARNING, " ".join(warnings)) if warnings else check
