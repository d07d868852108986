"""Parts a file into its reports. Each is then read by itself, with its own date, specimen and status.

A hospital's system prints a patient's reports one after another, each from a new page. But the second page of one
report looks much like the first of the next, so a page is taken for a new report only if something on it says so.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from screener.importers.labs.surroundings import labelled_values
from screener.importers.pdf.layout import SheetLine
from screener.importers.pdf.wording import PAGE_NUMBER
from screener.importers.tables.grid import GridLine

_OF_ONE_REPORT = ("collected", "received", "specimen_id", "specimen")


def reports_in(lines: Sequence[SheetLine]) -> Iterator[list[SheetLine]]:
    report: list[SheetLine] = []
    for _, own in groupby(lines, lambda line: line.page.number):
        page = list(own)
        if any(line.kind == "row" for line in report) and _begins_a_report(page, report):
            yield report
            report = []
        report += page
    yield report


def _said(lines: Sequence[SheetLine]) -> dict[str, set[str]]:
    found = defaultdict(set)
    loose = [GridLine(0, [cell.text for cell in line.cells]) for line in lines if line.kind == "loose"]
    for target, text in labelled_values(loose):
        found[target].add(text)
    return found


def _head_of(lines: Sequence[SheetLine]) -> list[SheetLine]:
    return list(takewhile(lambda line: line.kind != "headings" and not line.has_result, lines))


def _begins_a_report(page: Sequence[SheetLine], before: Sequence[SheetLine]) -> bool:
    head = _head_of(page)
    if len(head) == len(page) or page[len(head)].kind != "headings":
        return False  # Its rows need the headings of the page before.
    if any("1" in found.groups() for line in page for cell in line.cells if (found := PAGE_NUMBER.search(cell.text))):
        return True
    own, earlier = _said(page), _said(before)
    if any(own[target] and earlier[target] and own[target].isdisjoint(earlier[target]) for target in _OF_ONE_REPORT):
        return True
    if own["issued"] and earlier["issued"] and own["issued"].isdisjoint(earlier["issued"]) and not own["collected"]:
        return True
    if not earlier["collected"]:
        return bool(_said(head)["collected"])
    # A date at the foot is about the results above it, and no others.
    return not own["collected"] and not _said(_head_of(before))["collected"]
