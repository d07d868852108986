"""A report that someone types from paper: what each line means, and what it would do to the person's record.

Nothing here reads the database, so the window can ask at every key press, and saving asks the same again.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from criteria.base.citations import Citation
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, inside, quoted
from criteria.base.messages import tr
from criteria.base.ranges import Range
from criteria.base.text import PENDING, folded, read_measurement, with_plain_exponents
from criteria.cases.entries import Entry, read_entry
from criteria.catalog.facts import Fact
from criteria.results.cautions import entry_caution
from screener.importers.labs.results import same_collection, same_value
from screener.importers.labs.values import Limits, check_same_unit, limits_for, read_ranges
from screener.site.laboratories import Sighting

# Fewer numbers than this may well come out the same on two days.
_TOO_MANY_FOR_CHANCE = 3


class TypedResult(NamedTuple):
    key: str
    value: str
    unit: str = ""
    range: str = ""
    cites: Citation | None = None


class TypedReport(NamedTuple):
    collected: PartialDate
    lines: tuple[TypedResult, ...]
    laboratory: str = ""
    source: str = ""


class SexAndAge(NamedTuple):
    """What decides which of a laboratory's ranges apply. `sex` is empty, and `is_adult` None, if it is not known."""

    sex: str = ""
    is_adult: bool | None = None


def is_measured(fact: Fact, value: str) -> bool:
    """Whether the value has a figure. A unit and a range say nothing of "negative" or "pending"."""
    return folded(value) not in PENDING and (fact.type == "result" or any(map(str.isdigit, value)))


def read_line(fact: Fact, line: TypedResult, sex: str = "") -> Entry:
    """The result, without its date. An error is placed at "value", "unit" or "range"."""
    raw = {"value": line.value}
    if is_measured(fact, line.value):
        raw["unit"] = line.unit
    try:
        entry = read_entry(fact, raw)
    except InputError as error:
        # In "7l" it is the value that is mistyped, although the "l" was taken for a unit.
        is_of_unit = error.place == ("unit",) and not _names_a_unit(line.value)
        raise InputError(error.cause, error.fix, place=("unit" if is_of_unit else "value",)) from None
    if entry is None:
        cause = tr("{text} is no result.", text=quoted(line.value))
        raise InputError(cause, tr("Leave the line empty."), place=("value",))
    if is_measured(fact, line.value) and line.range.strip():
        with inside("range"):
            limits = read_range(fact, line.range, sex)
            check_same_unit(fact, entry, limits.units)
            entry = read_entry(fact, {**raw, "low": limits.low, "high": limits.high}) or entry
    return replace(entry, cites=line.cites)


def _names_a_unit(value: str) -> bool:
    with suppress(InputError):
        return bool(read_measurement(with_plain_exponents(value)).unit)
    return False


def read_range(fact: Fact, printed: str, sex: str = "") -> Limits:
    ranges = read_ranges(printed)
    if any(each.group for each in ranges) and not (sex and fact.negative_by_group):
        raise InputError(tr("This gives a range for each sex."), tr("Type only the one that applies."))
    limits = limits_for(ranges, sex)
    # "Negative" is a fair range for a test that is positive or negative, though it sets no limit.
    if limits.problem or (fact.type == "result" and not (limits.low or limits.high)):
        raise InputError(tr("{text} is not a range.", text=quoted(printed)), tr("Write it like 3.5-9.5, <40 or >60."))
    return limits


def range_text(low: str, high: str) -> str:
    """One spelling for a range, which `read_range` reads back. A lone limit with no sign is taken as "below"."""
    if low:
        return f"{low}-{high}" if high else f">{low}"
    return high if not high or high.startswith("<") or ":" in high else f"<{high}"


def sighting_of(site_key: str, entry: Entry, line: TypedResult, patient: SexAndAge) -> Sighting:
    """A line that looks like a slip teaches only its place in the order."""
    if not is_measured(entry.fact, line.value) or entry_caution(entry):
        return Sighting(site_key)
    # Where a range for one sex must not decide a test, only one that the user declares for both is kept.
    if not (patient.is_adult and patient.sex and entry.fact.negative_by_group):
        return Sighting(site_key, entry.unit.name)
    limits = read_range(entry.fact, line.range, patient.sex) if any(entry.given_limits) else Limits()
    return Sighting(site_key, entry.unit.name, range_text(limits.low, limits.high))


class OnRecord(NamedTuple):
    """The ids of the person's entries of the same test and collection as a typed line."""

    same: int | None  # It says all that the line does, so the line is not entered again.
    pending: int | None  # The line takes its place.
    rival: int | None  # It has another value. Both are kept.


def on_record(entry: Entry, stored: Mapping[int, Entry]) -> OnRecord:
    """`stored` are the entries in force of the same test, by id."""
    then = {number: each for number, each in stored.items() if same_collection(each.date, entry.date)}

    def first(numbers: Iterable[int]) -> int | None:
        return next(iter(numbers), None)

    same = first(number for number, each in then.items() if entry.is_pending or same_value(each, entry))
    if same is not None:
        return OnRecord(same, None, None)
    pending = first(number for number, each in then.items() if each.is_pending)
    return OnRecord(None, pending, first(number for number, each in then.items() if not each.is_pending))


def twin_report(entries: Sequence[Entry], stored: Iterable[Entry]) -> PartialDate | None:
    """Another date for which every one of these numbers is on record, as when a report is typed again misdated."""
    numbers = {(entry.fact.key, entry.value) for entry in entries if isinstance(entry.value, Range)}
    by_date: dict[PartialDate, set[object]] = {}
    for each in stored if len(numbers) >= _TOO_MANY_FOR_CHANCE else ():
        if each.date and isinstance(each.value, Range) and not same_collection(each.date, entries[0].date):
            by_date.setdefault(each.date, set()).add((each.fact.key, each.value))
    return next((day for day, found in by_date.items() if numbers <= found), None)
