"""Turns what a laboratory reported into entries. Every result is either taken or has a note that says why not.

`read_results` goes through the steps in order. It puts all times on one clock, gives each result what its neighbours
say about it, matches and reads it, holds back what is in doubt, and drops the versions that a later one replaces.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta, tzinfo

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, quoted
from criteria.base.messages import joined, tr
from criteria.base.ranges import Range
from criteria.base.text import folded
from criteria.base.truth import FALSE, TRUE
from criteria.cases.entries import Entry
from criteria.cases.lab_words import LabCall, calls_in_prose, is_not_final, spoils_result
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from criteria.results.cautions import entry_caution
from screener.base.progress import Progress, counted
from screener.importers.choices import Choices
from screener.importers.labs.doubts import FileRemarks, doubt_in_results, first_against, is_only_a_remark
from screener.importers.labs.headings import target_of
from screener.importers.labs.matching import FactMatch, match_test, unit_of
from screener.importers.labs.report import LabReport, Reported, ResultStatus, kinds_of, specimens_in
from screener.importers.labs.unused import without_unused_problems
from screener.importers.labs.values import (
    Limits,
    calls_of,
    limits_for,
    may_be_positive,
    missing_code_in,
    read_result,
    unread_entry,
)
from screener.importers.tables.columns import FileColumn

_NOT_DONE = frozenset({"not done", "not tested", "not performed", "未查", "未做", "未检", "未检测"})
_SPECIMEN_CODES = frozenset({"31208-2", "66746-9"})  # LOINC's "Specimen source" and "Specimen type"
_SUMMER_TIME = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class ImportedResult:
    reported: Reported
    match: FactMatch
    entry: Entry | None = None  # For a cancelled result, this is what it cancels.
    note: str = ""  # If there is no entry, this says why.
    error: InputError | None = None  # Why it could not be read. Any entry is then a stand-in.
    held_by: tuple[FileColumn, ...] = ()  # The columns that the user must explain before it can be taken.
    is_precaution: bool = False  # Its stand-in is equivocal only to keep an earlier negative from deciding.
    # The value needed no interpreting. Any note is only the caution that it would also get if typed by hand.
    is_as_printed: bool = False

    @property
    def is_cancelled(self) -> bool:
        return self.reported.standing is ResultStatus.CANCELLED

    @property
    def is_corrected(self) -> bool:
        return self.reported.standing is ResultStatus.CORRECTED

    @property
    def retracts(self) -> bool:
        """Whether it says that an earlier result is wrong. A correction does so even if its value cannot be read."""
        is_unread = self.error and self.entry and self.entry.date and self.match.fact
        return self.is_cancelled or bool(is_unread and self.is_corrected)


def read_results(
    report: LabReport, protocol: Protocol, choices: Choices, today: date, progress: Progress
) -> list[ImportedResult]:
    reader, results = _ResultReader(report, protocol, choices, today), []
    matches: dict[object, FactMatch] = {}  # Matching is slow, and a long file repeats the same few tests.
    for each in counted(_in_context(_on_one_clock(report.results, choices.zone)), tr("Matching the tests"), progress):
        test = (each.names, each.loinc, each.specimen, each.context, unit_of(each), bool(each.value))
        match = matches[test] = matches.get(test) or match_test(each, protocol, choices)
        if facts := (match.fact,) if match.fact else match.suspected:
            results += [reader.read(each, match, fact) for fact in facts]
        else:
            why = each.error.advice if each.error and not (each.value or each.loinc) else match.why_not
            results.append(ImportedResult(each, match, note=why))
    return without_unused_problems(_without_displaced(_with_doubts_held(results)))


def _on_one_clock(results: Sequence[Reported], site: tzinfo | None) -> list[Reported]:
    """Entries hold the time on the wall, with no zone. `site` is None for this computer's zone.

    A time with the laboratory's own offset is kept as it is. UTC comes from a server, and is moved to the site's zone.
    If a file has several zones, all its times are moved to the first, or the wrong result could count as the latest.
    """
    zones = (each.sender_zone or each.moment.tzinfo for each in results if each.moment)
    own = next((zone for zone in zones if zone and zone.utcoffset(None)), None)
    return [replace(each, collected=_on_the_wall(each.moment, own, site)) if each.moment else each for each in results]


def _on_the_wall(moment: datetime, laboratory: tzinfo | None, site: tzinfo | None) -> str:
    offset = moment.utcoffset()
    if offset is not None and 1970 < moment.year < 3000:
        if not offset and (moment.hour, moment.minute) == (0, 0):
            return moment.date().isoformat()  # Midnight UTC is how systems write a day that has no time.
        if laboratory is None:
            moment = moment.astimezone(site)
        elif abs(offset - (laboratory.utcoffset(None) or timedelta())) > _SUMMER_TIME:
            moment = moment.astimezone(laboratory)
    return moment.isoformat(" ")[:16]


def _in_context(results: list[Reported]) -> list[Reported]:
    """Adds to each result the remark on the line below it, and any specimen that is named only indirectly.

    The specimen may be in a comment, in a remark on the order, or reported as if it were a result of its own.
    """
    of_order: dict[tuple[str, str], set[str]] = defaultdict(set)
    for each in results:
        if _SPECIMEN_CODES.intersection(each.loinc) or "specimen" in map(target_of, each.names):
            of_order[each.specimen_id, each.context.strip()].update(kinds_of(each.value))
    placed = []
    for each, below in zip(results, [*results[1:], None], strict=False):
        if below and below.value and is_only_a_remark(below):
            each = replace(each, remarks=(*each.remarks, below.value))
        kinds = of_order[each.specimen_id, each.context.strip()].union(*map(specimens_in, each.remarks))
        said = (*each.comments, *sorted(kinds))
        placed.append(replace(each, context=" ".join((each.context, *said))) if said else each)
    return placed


class _ResultReader:
    def __init__(self, report: LabReport, protocol: Protocol, choices: Choices, today: date) -> None:
        self._patient, self._protocol, self._choices, self._today = report.patient, protocol, choices, today
        self._remarks = FileRemarks(report, protocol)

    def read(self, reported: Reported, match: FactMatch, fact: Fact) -> ImportedResult:
        words, calls = self._words_on(reported, fact)
        is_not_done = folded(reported.value) in _NOT_DONE and not calls - {LabCall.NORMAL}
        if why := tr("It was not done.") if is_not_done else missing_code_in(fact, reported.value, reported.unit):
            if reported.standing not in (ResultStatus.CORRECTED, ResultStatus.CANCELLED):
                return ImportedResult(reported, match, note=why)
            reported = replace(reported, value="")
        day, limits = None, Limits()
        try:
            day = self._day(reported)
            limits = limits_for(reported.ranges, self._patient.sex, self._age_on(day))
            if match.fact is None:
                raise InputError(match.why_not)
            entry, note = self._entry(reported, fact, limits, calls)
        except InputError as error:
            error.place = error.place or (reported.place,)
            result = ImportedResult(reported, match, None, error.advice, error.with_traceback(None))
            is_suspect = day is not None and may_be_positive(fact, reported.value, limits, calls)
            is_precaution = is_suspect and LabCall.EQUIVOCAL not in calls | calls_in_prose(reported.value)
            return _kept_in_sight(replace(result, is_precaution=is_precaution), fact, day, is_suspect)
        is_by_words = entry.fact.type == "positive_negative" and (entry.called or entry.text == "equivocal")
        said = tr("The laboratory says {words}.", words=", ".join(map(quoted, words))) if words and is_by_words else ""
        by_hand = tr("Matched by hand.") if match.is_chosen else ""
        is_as_printed = not (reported.note or note or said or by_hand)
        note = str(joined("space", (reported.note, note, said, entry_caution(entry), by_hand)))
        return ImportedResult(reported, match, replace(entry, date=day), note, is_as_printed=is_as_printed)

    def _words_on(self, reported: Reported, fact: Fact) -> tuple[list[str], frozenset[LabCall]]:
        """What the laboratory says about a positive-or-negative result besides its value, as words and as calls."""
        if fact.type != "positive_negative":
            return [], frozenset()
        # In a row that has slipped by a cell, the flag stands where the unit should.
        is_a_flag = calls_in_prose(reported.unit) & {LabCall.POSITIVE, LabCall.EQUIVOCAL}
        flags = (*reported.flags, reported.unit) if is_a_flag else reported.flags
        words, calls = [*flags, *reported.comments], calls_of(fact, flags, reported.comments)
        if remark := first_against(reported.remarks, fact, self._protocol) or self._remarks.against(fact):
            return [*words, remark], calls | {LabCall.UNCLEAR}
        return words, calls

    def _day(self, reported: Reported) -> PartialDate:
        if not reported.collected and reported.error:
            raise reported.error
        if not (collected := reported.collected or str(self._choices.results_date or "")):
            raise InputError(tr("It has no collection date."), tr("Give one for the file's undated results."))
        if (day := read_date(collected)).first > self._today:
            raise InputError(tr("It is dated {day}, which is in the future.", day=day), tr("Check the report."))
        # One day is allowed for, because the two dates may be in different time zones.
        if reported.received[:1].isdigit() and (day.first - read_date(reported.received[:10]).last).days > 1:
            cause = tr("It is dated {day}, after the laboratory received its specimen.", day=day)
            raise InputError(cause, tr("That cannot be the day of collection. Read the report."))
        return day

    def _age_on(self, day: PartialDate) -> int | None:
        if len(born := self._patient.born) < len("2000-01-01") or not day.is_full:
            return None
        return day.first.year - int(born[:4]) - (day.first.isoformat()[5:] < born[5:])

    def _entry(self, reported: Reported, fact: Fact, limits: Limits, calls: frozenset[LabCall]) -> tuple[Entry, str]:
        if reported.error:
            raise reported.error
        if reported.standing is ResultStatus.PRELIMINARY:
            note = tr("Preliminary, so it is entered as pending until it is final.")
            return unread_entry(fact, reported.as_printed), note
        if reported.standing is ResultStatus.PENDING:
            return _pending(fact), ""
        try:
            return self._with_value(reported, fact, limits, calls)
        except InputError:
            if reported.standing is ResultStatus.CANCELLED:
                return _pending(fact), ""  # A cancellation need not repeat the value that it cancels.
            raise

    def _with_value(
        self, reported: Reported, fact: Fact, limits: Limits, calls: frozenset[LabCall]
    ) -> tuple[Entry, str]:
        words = (*reported.flags, *reported.comments, *reported.remarks)
        spoiled = next(filter(spoils_result, words), self._remarks.spoiling)
        if spoiled := spoiled or next(filter(is_not_final, (*reported.flags, *reported.comments)), ""):
            raise InputError(tr("The laboratory says {words}.", words=quoted(spoiled)), tr("Read the report."))
        if reported.is_code:
            raise InputError(tr("Its value is the code {code}, which is not known.", code=quoted(reported.value)))
        value = reported.value
        if fact.type == "result" and value[:1].isdigit():
            # These two flags say that the true value is off the instrument's scale.
            value = next((flag for flag in reported.flags if flag in ("<", ">")), "") + value
        comments = (*reported.comments, *reported.remarks, *self._remarks.about(fact))
        entry, note = read_result(fact, value, reported.unit, limits, calls, comments)
        if entry is None:
            raise InputError(tr("It has no value."))
        return entry, note


def _pending(fact: Fact) -> Entry:
    return replace(unread_entry(fact, ""), source="")


def _kept_in_sight(unread: ImportedResult, fact: Fact, day: PartialDate | None, is_suspect: bool) -> ImportedResult:
    """Gives an unread result its stand-in. An undated number gets none, as no rule passes for its absence."""
    if unread.is_cancelled or (day is None and fact.type != "positive_negative"):
        return unread
    entry = unread_entry(fact, unread.reported.as_printed, is_suspect=is_suspect)
    if entry.is_pending:
        note = tr("Kept as pending. {why}", why=unread.note)
    else:
        note = tr("Kept as equivocal, since it may be positive. {why}", why=unread.note)
    return replace(unread, entry=replace(entry, date=day), note=note)


def standing_alone(results: list[ImportedResult]) -> list[ImportedResult]:
    """The results as they count for `screener check`, which judges a file by itself and has no record.

    An unread result that may be positive is made equivocal, so that an earlier negative does not decide. A record could
    gain such a negative at any time, but here all the results are known. So the stand-in is simply pending, unless the
    file itself has a negative. Nor can anyone enter a figure that was not read, so an earlier one must not decide.
    """
    results = _without_outdated(results)
    negative = {each.entry.fact for each in results if each.entry and each.entry.value is FALSE}
    return [
        _kept_in_sight(replace(each, note=each.error.advice), entry.fact, entry.date, is_suspect=False)
        if each.is_precaution and each.error and (entry := each.entry) and entry.fact not in negative
        else each
        for each in results
    ]


def _without_outdated(results: list[ImportedResult]) -> list[ImportedResult]:
    """Holds back the numbers of each test whose latest figure could not be read."""
    latest: dict[Fact, ImportedResult] = {}
    dated = [(each.entry.date.minutes, each.entry, each) for each in results if each.entry and each.entry.date]
    for _, own, each in sorted(dated, key=lambda item: (item[0], not item[2].error)):
        is_unread_figure = each.error and any(map(str.isdigit, each.reported.value))
        if not each.is_cancelled and (is_unread_figure or not own.is_pending):
            latest[own.fact] = each
    why = tr("It is kept as pending, since a later result of this test could not be read.")
    return [
        _held(each, entry, why)
        if (entry := each.entry) and isinstance(entry.value, Range) and latest.get(entry.fact, each).error
        else each
        for each in results
    ]


def _held(result: ImportedResult, entry: Entry, why: str) -> ImportedResult:
    if result.is_cancelled:
        return result
    stand_in = replace(unread_entry(entry.fact, result.reported.as_printed), date=entry.date)
    return replace(result, entry=stand_in, note=why, is_precaution=False, is_as_printed=False)


def _with_doubts_held(results: list[ImportedResult]) -> list[ImportedResult]:
    """A doubt about one result holds back every result of that test, because the doubtful one may be the latest."""
    columns: dict[Fact, dict[FileColumn, None]] = defaultdict(dict)
    undated: set[Fact] = set()
    for result in results:
        reported = result.reported
        if not (entry := result.entry):
            if (fact := result.match.fact) and result.error and reported.value and not result.is_cancelled:
                undated.add(fact)
            continue
        for column, cell in reported.unread_cells:
            if doubt_in_results(column.heading, cell, column.varies).holds(entry):
                columns[entry.fact][column] = None
        if entry.date is None:
            calls = calls_of(entry.fact, reported.flags, reported.comments)
            if may_be_positive(entry.fact, reported.value, limits_for(reported.ranges), calls):
                undated.add(entry.fact)
    held = []
    for result in results:
        entry, why = result.entry, ""
        if entry and entry.fact in columns:
            result = replace(result, held_by=tuple(columns[entry.fact]))
            why = tr("It is pending until you say what the column {name} is.", name=quoted(result.held_by[0].name))
        elif entry and entry.fact in undated and (entry.value is FALSE or isinstance(entry.value, Range)):
            why = tr("It is kept as pending, since another result of this test has no date and may be the later.")
        held.append(_held(result, entry, why) if entry and why else result)
    return held


def same_collection(one: PartialDate | None, other: PartialDate | None) -> bool:
    """Whether two results can be of one specimen: they are of the same day, and not of two different times."""
    if not (one and other and one.is_full and (one.first, one.last) == (other.first, other.last)):
        return one == other
    return one.time is None or other.time is None or one.time == other.time


def same_value(one: Entry, other: Entry) -> bool:
    # Two results of a positive-or-negative test can both be positive and still have different figures.
    return one.value == other.value and (one.fact.type != "positive_negative" or _figure(one) == _figure(other))


def _figure(entry: Entry) -> str:
    return entry.text.rstrip("0").rstrip(".") if "." in entry.text else entry.text


def _without_displaced(results: list[ImportedResult]) -> list[ImportedResult]:
    """A file may hold several versions of one result, in either order. Only the one that stands is taken."""
    by_day: dict[tuple[Fact, date], list[int]] = defaultdict(list)
    for place, result in enumerate(results):
        if result.entry and result.entry.date:
            by_day[result.entry.fact, result.entry.date.first].append(place)
    settled = list(results)
    for places in by_day.values():
        if len(places) > 500:
            error = InputError(tr("One test has more than 500 results on one day."), tr("Export fewer results."))
            if not results[places[0]].match.is_unused:
                raise error
            for place in places:
                settled[place] = replace(results[place], entry=None, error=error)
            continue
        for place in places:
            result = results[place]
            versions = {at: results[at] for at in places if at != place and _same_specimen(result, results[at])}
            reasons = (_displaced(result, other, at > place, versions.values()) for at, other in versions.items())
            if why := next(filter(None, reasons), ""):
                settled[place] = replace(result, entry=None, note=why, is_as_printed=False)
    return settled


def _same_specimen(one: ImportedResult, other: ImportedResult) -> bool:
    assert one.entry and other.entry
    ids = one.reported.specimen_id, other.reported.specimen_id
    return same_collection(one.entry.date, other.entry.date) and (not all(ids) or ids[0] == ids[1])


def _displaced(result: ImportedResult, by: ImportedResult, is_below: bool, versions: Iterable[ImportedResult]) -> str:
    """Says why `by` takes the place of `result`, or is empty if it does not. `is_below` is its place in the file."""
    own, other, place = result.entry, by.entry, by.reported.place
    assert own and other
    is_later = _is_later(by.reported, result.reported)
    if result.retracts or result.held_by:
        return ""
    if by.retracts:
        applies = own.is_pending or other.is_pending or bool(by.error) or same_value(own, other)
        why = tr("Corrected at {place}.", place=place) if by.error else tr("Cancelled at {place}.", place=place)
        return why if applies and is_later is not False else ""
    if (own.is_pending and not other.is_pending) or (result.is_precaution and other.value is TRUE):
        # One that was only suspected to be this test may be another, so its own reason still stands.
        return tr("The result is at {place}.", place=place) if result.match.fact else result.match.why_not
    if same_value(own, other) and (own.given_limits, own.date) == (other.given_limits, other.date):
        # Of two copies, keep the one that is marked as a correction, or else the latest issued, or else the first.
        comes_second = not is_below if is_later is None else is_later
        gives_way = comes_second if result.is_corrected == by.is_corrected else by.is_corrected
        return tr("The same as at {place}.", place=place) if gives_way else ""
    if by.is_corrected and not other.is_pending:
        finals = {each.entry.text for each in versions if each.entry and each.reported.standing is ResultStatus.FINAL}
        # With two different final results that day, nothing says which was corrected. Both stay for review.
        is_the_one = is_later if result.is_corrected else is_later is not False and finals <= {own.text, "pending"}
        return tr("Corrected at {place}.", place=place) if is_the_one else ""
    return ""


def _is_later(one: Reported, other: Reported) -> bool | None:
    """Whether `one` was issued after `other`. None means that the file does not tell."""
    if not (one.issued and other.issued) or (one.issued.tzinfo is None) != (other.issued.tzinfo is None):
        return None
    return None if one.issued == other.issued else one.issued > other.issued
