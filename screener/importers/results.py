"""From what was reported to entries. Every result is either taken or says why it is not."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from criteria.catalog.facts import Fact
from criteria.cautions import entry_caution
from criteria.entries import Entry, read_entry
from criteria.errors import InputError
from criteria.protocol import Protocol
from criteria.translation import tr
from criteria.values.dates import PartialDate
from criteria.values.text import PENDING, folded, read_number
from criteria.values.truth import FALSE
from screener.importers.choices import Choices
from screener.importers.limits import check_same_unit
from screener.importers.matching import Match, match_test
from screener.importers.reported import Reported, Standing
from screener.watching import Progress, counted

_NO_UNIT = re.compile(r"\{.*\}|1|n/?a|none|ratio|inr|score|titer|titre")
_NOT_FINAL = (Standing.PENDING, Standing.PRELIMINARY)


@dataclass(frozen=True, slots=True)
class Result:
    reported: Reported
    match: Match
    entry: Entry | None = None  # for a cancelled result, what it cancels: pending if it gives no value
    note: str = ""  # without an entry, why
    error: InputError | None = None

    @property
    def is_cancelled(self) -> bool:
        """A correction whose new value cannot be read still says that the old one is wrong."""
        return self.reported.standing is Standing.CANCELLED or bool(self.entry and self.error)


def read_results(
    reported: list[Reported], protocol: Protocol, choices: Choices, today: date, progress: Progress
) -> list[Result]:
    results = []
    matches: dict[object, Match] = {}
    for each in counted(reported, tr("Matching the tests"), progress):
        test = (each.names, each.loinc, each.specimen)
        match = matches[test] = matches.get(test) or match_test(each, protocol, choices)
        if match.fact is None:
            is_nameless = each.error and not (each.value or each.loinc)
            results.append(Result(each, match, note=each.error.advice if each.error and is_nameless else match.why_not))
            continue
        try:
            entry, note = _entry(each, match.fact, choices, today)
        except InputError as error:
            error.place = error.place or (each.place,)
            retracts = _retracted_by(each, match.fact)
            results.append(Result(each, match, retracts, error.advice, error.with_traceback(None)))
        else:
            notes = (each.note, note, entry_caution(entry), tr("Matched by hand.") if match.is_chosen else "")
            results.append(Result(each, match, entry, " ".join(filter(None, notes))))
    return _without_displaced(results)


def _retracted_by(unreadable: Reported, fact: Fact) -> Entry | None:
    with suppress(InputError):
        if unreadable.standing is Standing.CORRECTED and unreadable.collected:
            return read_entry(fact, {"value": "pending", "date": unreadable.collected})
    return None


def _entry(reported: Reported, fact: Fact, choices: Choices, today: date) -> tuple[Entry, str]:
    if reported.error:
        raise reported.error
    if not (collected := reported.collected or (choices.results_date and choices.results_date.isoformat())):
        raise InputError(tr("It has no collection date."), tr("Give one for the file's undated results."))
    is_final = reported.standing in (Standing.FINAL, Standing.CORRECTED)
    try:
        entry, note = _with_value(reported, fact, collected)
    except InputError:
        if is_final:
            raise
        entry, note = None, ""
    if entry is None and is_final:
        raise InputError(tr("It has no value."))
    if entry is None or reported.standing in _NOT_FINAL:
        entry = read_entry(fact, {"value": "pending", "date": collected})
        is_preliminary = reported.standing is Standing.PRELIMINARY
        note = tr("Preliminary, so it is entered as pending until it is final.") if is_preliminary else ""
    assert entry and entry.date
    if entry.date.first > today:
        raise InputError(tr("It is dated {day}, which is in the future.", day=entry.date), tr("Check the report."))
    return entry, note


def _with_value(reported: Reported, fact: Fact, collected: str) -> tuple[Entry | None, str]:
    raw = {"value": reported.value, "date": collected}
    unit, limits = reported.unit, reported.limits
    # Not where the test has units: an aPTT "ratio" of 1.1 is not 1.1 s.
    needs_none = fact.type == "positive_negative" or not fact.units.names
    if needs_none and _NO_UNIT.fullmatch(folded(unit)) and unit not in fact.units.names:
        unit = ""
    if not fact.is_result:
        return read_entry(fact, raw | {"value": f"{reported.value} {unit}" if reported.value else ""}), ""
    is_number = bool(re.search(r"\d", reported.value)) and folded(reported.value) not in PENDING
    entry = read_entry(fact, raw | {"unit": unit if is_number else ""})
    note = ""
    if entry and is_number and (limits.low or limits.high):
        try:
            check_same_unit(fact, entry, limits.units)
            entry = read_entry(fact, raw | {"unit": unit, "low": limits.low, "high": limits.high})
        except InputError as error:
            note = tr("Taken without limits: {cause}", cause=error.cause)
    if entry and entry.value is FALSE:
        # Normal is "<1.0", so 1.0 itself is not; an entry's limit cannot say that.
        is_at_cutoff = limits.high.startswith("<") and entry.high and entry.text[0].isdigit() and ":" not in entry.text
        if reported.is_flagged or (is_at_cutoff and entry.high and read_number(entry.text).value == entry.high.value):
            cause = tr("It would count as negative, but the laboratory does not call it normal.")
            raise InputError(cause, tr("Read the report, and enter it by hand."))
    return entry, note


def same_collection(one: PartialDate | None, other: PartialDate | None) -> bool:
    """On one day, and not at two different times."""
    if not (one and other and one.is_full and (one.first, one.last) == (other.first, other.last)):
        return one == other
    return one.time is None or other.time is None or one.time == other.time


def same_value(one: Entry, other: Entry) -> bool:
    # A positive-or-negative test's value says only which; its number may still differ.
    return one.value == other.value and (one.fact.type != "positive_negative" or _figure(one) == _figure(other))


def _figure(entry: Entry) -> str:
    return entry.text.rstrip("0").rstrip(".") if "." in entry.text else entry.text


def _without_displaced(results: list[Result]) -> list[Result]:
    """A file may hold several versions of one result, in either order. Only the one that stands is taken."""
    by_day: dict[tuple[Fact, date], list[int]] = defaultdict(list)
    for place, result in enumerate(results):
        if result.entry and result.entry.date:
            by_day[result.entry.fact, result.entry.date.first].append(place)
    settled = list(results)
    for places in by_day.values():
        if len(places) > 500:
            raise InputError(tr("One test has more than 500 results on one day."), tr("Export fewer results."))
        for place in places:
            versions = [(other > place, results[other]) for other in places if other != place]
            versions = [(is_below, other) for is_below, other in versions if _same_specimen(results[place], other)]
            if why := next(
                filter(None, (_displaced(results[place], other, is_below, versions) for is_below, other in versions)),
                "",
            ):
                settled[place] = replace(results[place], entry=None, note=why)
    return settled


def _same_specimen(one: Result, other: Result) -> bool:
    assert one.entry and other.entry
    ids = one.reported.specimen_id, other.reported.specimen_id
    return same_collection(one.entry.date, other.entry.date) and (not all(ids) or ids[0] == ids[1])


def _displaced(result: Result, by: Result, is_below: bool, versions: list[tuple[bool, Result]]) -> str:
    own, other, place = result.entry, by.entry, by.reported.place
    assert own and other
    is_later = _is_later(by.reported, result.reported)
    if result.is_cancelled:
        return ""
    if by.is_cancelled:
        applies = own.is_pending or other.is_pending or same_value(own, other)
        why = tr("Corrected at {place}.", place=place) if by.error else tr("Cancelled at {place}.", place=place)
        return why if applies and is_later is not False else ""
    if own.is_pending and not other.is_pending:
        return tr("The result is at {place}.", place=place)
    is_corrected = result.reported.standing is Standing.CORRECTED
    if same_value(own, other) and (own.low, own.high, own.date) == (other.low, other.high, other.date):
        is_alike = is_corrected == (by.reported.standing is Standing.CORRECTED)
        comes_second = not is_below if is_later is None else is_later
        return tr("The same as at {place}.", place=place) if (comes_second if is_alike else not is_corrected) else ""
    if by.reported.standing is Standing.CORRECTED and not other.is_pending:
        finals = {each.entry.text for _, each in versions if each.entry and each.reported.standing is Standing.FINAL}
        # Of two results with no time, nothing says which was corrected. Both stay, and the tie asks for review.
        is_the_one = is_later if is_corrected else is_later is not False and finals <= {own.text, "pending"}
        return tr("Corrected at {place}.", place=place) if is_the_one else ""
    return ""


def _is_later(one: Reported, other: Reported) -> bool | None:
    if not (one.issued and other.issued) or (one.issued.tzinfo is None) != (other.issued.tzinfo is None):
        return None
    return None if one.issued == other.issued else one.issued > other.issued
