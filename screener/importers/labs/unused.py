"""Keeps the tests that the trial does not read from getting in the way of those that it does.

A report is imported whole, and every test of the catalog is read with the same care. They differ only in what follows
from a problem. For a test that a rule reads, a stand-in is stored and the user may have to answer a question first. Any
other is listed with the reason and left out.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from criteria.base.errors import quoted
from criteria.base.messages import tr
from criteria.base.truth import FALSE, REVIEW
from criteria.cases.entries import Entry

if TYPE_CHECKING:
    from screener.importers.labs.results import ImportedResult


def without_unused_problems(results: "list[ImportedResult]") -> "list[ImportedResult]":
    # With nothing of the trial's in the file, its questions block nothing else, and are the only way to import it.
    is_asked = all(each.match.is_foreign for each in results)
    last_suspect: dict[str, Entry] = {}
    for entry in (each.entry for each in results if each.error and each.entry and each.entry.value is REVIEW):
        if (other := last_suspect.get(entry.fact.key)) is None or _is_after(entry, other):
            last_suspect[entry.fact.key] = entry
    settled = []
    for each in results:
        if each.match.is_unused and (why := _problem(each, last_suspect)):
            error, held_by = (each.error, each.held_by) if is_asked else (None, ())
            each = replace(each, entry=None, note=why, is_precaution=False, is_as_printed=False)
            each = replace(each, error=error, held_by=held_by)
        settled.append(each)
    return settled


def _problem(result: "ImportedResult", last_suspect: dict[str, Entry]) -> str:
    entry = result.entry
    if result.held_by:
        return tr("The column {name} is not read, and may change what it means.", name=quoted(result.held_by[0].name))
    if result.error:
        # A value that the laboratory takes back must leave the record, whether or not a rule reads it.
        return "" if entry and result.retracts else result.error.advice
    # The person's next trial may read this test, and must not find only the negative that came before a positive.
    suspect = last_suspect.get(entry.fact.key) if entry and entry.value is FALSE and not result.retracts else None
    if entry and suspect and not _is_after(entry, suspect):
        return tr("Another result of this test could not be read, and may be positive.")
    return ""


def _is_after(one: Entry, other: Entry) -> bool:
    return bool(one.date and other.date and one.date.first > other.date.last)
