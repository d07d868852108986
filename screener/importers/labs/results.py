"""From what was reported to entries. Every result is either taken or says why it is not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta, tzinfo

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.ranges import Range
from criteria.base.text import folded
from criteria.base.truth import FALSE, TRUE
from criteria.cases.entries import Entry
from criteria.cases.lab_words import Call, calls_in_prose, is_not_final, spoils_result
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from criteria.results.cautions import entry_caution
from screener.base.progress import Progress, counted
from screener.importers.choices import Choices
from screener.importers.labs.doubts import FileRemarks, doubt_in_results, first_against, is_only_a_remark
from screener.importers.labs.matching import FactMatch, match_test
from screener.importers.labs.report import LabReport, Reported, ResultStatus, kinds_of, specimens_in
from screener.importers.labs.table import target_of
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

# Collection times with a zone, as the times without one that entries hold.

_SUMMER_TIME = timedelta(hours=1)


def on_one_clock(results: Sequence[Reported], site: tzinfo | None) -> list[Reported]:
    """A laboratory's own offset is its wall clock already, and is kept. UTC is a server's, and becomes the site's time.

    Where a file has times of several zones, all go on the clock of the first, or the wrong result would count as last.
    `site` is None for this computer's zone.
    """
    offsets = (each.sender_zone or each.moment.tzinfo for each in results if each.moment)
    laboratory = next((zone for zone in offsets if zone and zone.utcoffset(None)), None)
    return [
        replace(each, collected=_on_the_wall(each.moment, laboratory, site)) if each.moment else each
        for each in results
    ]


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


# From what was reported to entries. Every result is either taken or says why it is not.

_NOT_DONE = frozenset({"not done", "not tested", "not performed", "未查", "未做"})
_SPECIMEN_CODES = frozenset({"31208-2", "66746-9"})  # LOINC's "Specimen source" and "Specimen type"


@dataclass(frozen=True, slots=True)
class ImportedResult:
    reported: Reported
    match: FactMatch
    entry: Entry | None = None  # for a cancelled result, what it cancels: pending if it gives no value
    note: str = ""  # without an entry, why
    error: InputError | None = None  # why it could not be read; any entry then only stands in for it
    held_by: tuple[FileColumn, ...] = ()  # the columns that the user must explain before it can be taken
    is_precaution: bool = False  # It is unread, and equivocal only so that an earlier negative does not decide.

    @property
    def is_cancelled(self) -> bool:
        return self.reported.standing is ResultStatus.CANCELLED

    @property
    def retracts(self) -> bool:
        """A correction whose new value cannot be read still says that the old one is wrong."""
        is_unread = self.error and self.entry and self.entry.date and self.match.fact
        return self.is_cancelled or bool(is_unread and self.reported.standing is ResultStatus.CORRECTED)


def read_results(
    report: LabReport, protocol: Protocol, choices: Choices, today: date, progress: Progress
) -> list[ImportedResult]:
    reader, results = _ResultReader(report, protocol, choices, today), []
    matches: dict[object, FactMatch] = {}
    for each in counted(on_one_clock(_in_context(report.results), choices.zone), tr("Matching the tests"), progress):
        test = (each.names, each.loinc, each.specimen, each.context)
        match = matches[test] = matches.get(test) or match_test(each, protocol, choices)
        if facts := (match.fact,) if match.fact else match.suspected:
            results += [reader.read(each, match, fact) for fact in facts]
        else:
            is_nameless = each.error and not (each.value or each.loinc)
            results.append(
                ImportedResult(each, match, note=each.error.advice if each.error and is_nameless else match.why_not)
            )
    return _without_displaced(_with_doubts_held(results))


def _in_context(results: list[Reported]) -> list[Reported]:
    """A specimen or a method may be told only in a comment, in a remark on the order, or as a result of its own."""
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
        is_not_done = folded(reported.value) in _NOT_DONE and not calls - {Call.NORMAL}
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
            is_precaution = is_suspect and Call.EQUIVOCAL not in calls | calls_in_prose(reported.value)
            return _kept_in_sight(replace(result, is_precaution=is_precaution), fact, day, is_suspect)
        is_by_words = entry.fact.type == "positive_negative" and (entry.called or entry.text == "equivocal")
        said = tr("The laboratory says {words}.", words=", ".join(map(quoted, words))) if words and is_by_words else ""
        by_hand = tr("Matched by hand.") if match.is_chosen else ""
        notes = (reported.note, note, said, entry_caution(entry), by_hand)
        return ImportedResult(reported, match, replace(entry, date=day), " ".join(filter(None, notes)))

    def _words_on(self, reported: Reported, fact: Fact) -> tuple[list[str], frozenset[Call]]:
        """What the laboratory says of a positive-or-negative result besides its value, and what that comes to."""
        if fact.type != "positive_negative":
            return [], frozenset()
        # In a row that has slipped by a cell, the flag stands where the unit should.
        is_a_flag = calls_in_prose(reported.unit) & {Call.POSITIVE, Call.EQUIVOCAL}
        flags = (*reported.flags, reported.unit) if is_a_flag else reported.flags
        words, calls = [*flags, *reported.comments], calls_of(fact, flags, reported.comments)
        if remark := first_against(reported.remarks, fact, self._protocol) or self._remarks.against(fact):
            return [*words, remark], calls | {Call.UNCLEAR}
        return words, calls

    def _day(self, reported: Reported) -> PartialDate:
        if not reported.collected and reported.error:
            raise reported.error
        if not (collected := reported.collected or str(self._choices.results_date or "")):
            raise InputError(tr("It has no collection date."), tr("Give one for the file's undated results."))
        if (day := read_date(collected)).first > self._today:
            raise InputError(tr("It is dated {day}, which is in the future.", day=day), tr("Check the report."))
        # A day's leeway, since the two may be in different time zones.
        if reported.received[:1].isdigit() and (day.first - read_date(reported.received[:10]).last).days > 1:
            cause = tr("It is dated {day}, after the laboratory received its specimen.", day=day)
            raise InputError(cause, tr("That cannot be the day of collection. Read the report."))
        return day

    def _age_on(self, day: PartialDate) -> int | None:
        if len(born := self._patient.born) < len("2000-01-01") or not day.is_full:
            return None
        return day.first.year - int(born[:4]) - (day.first.isoformat()[5:] < born[5:])

    def _entry(self, reported: Reported, fact: Fact, limits: Limits, calls: frozenset[Call]) -> tuple[Entry, str]:
        if reported.error:
            raise reported.error
        if reported.standing is ResultStatus.PRELIMINARY:
            note = tr("Preliminary, so it is entered as pending until it is final.")
            return unread_entry(fact, _as_printed(reported)), note
        pending = replace(unread_entry(fact, ""), source="")
        if reported.standing is ResultStatus.PENDING:
            return pending, ""
        try:
            entry, note = self._with_value(reported, fact, limits, calls)
        except InputError:
            if reported.standing is ResultStatus.CANCELLED:
                return pending, ""
            raise
        return entry, note

    def _with_value(self, reported: Reported, fact: Fact, limits: Limits, calls: frozenset[Call]) -> tuple[Entry, str]:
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


def _as_printed(reported: Reported) -> str:
    return " ".join(filter(None, (reported.value[:40], reported.unit, *reported.flags))) or reported.name


def _kept_in_sight(unread: ImportedResult, fact: Fact, day: PartialDate | None, is_suspect: bool) -> ImportedResult:
    """An unread result gets an entry that decides nothing. Without a date, a number gets none."""
    if unread.is_cancelled or (day is None and fact.type != "positive_negative"):
        return unread
    entry = unread_entry(fact, _as_printed(unread.reported), is_suspect=is_suspect)
    if entry.is_pending:
        note = tr("Kept as pending. {why}", why=unread.note)
    else:
        note = tr("Kept as equivocal, since it may be positive. {why}", why=unread.note)
    return replace(unread, entry=replace(entry, date=day), note=note)


def standing_alone(results: list[ImportedResult]) -> list[ImportedResult]:
    """The results of a file that is judged by itself and not added to a record.

    An unread result is made equivocal so that an earlier negative does not decide. A record may gain such a negative
    at any time, but here all of them are known. So the unread result is plainly pending unless the file has one.
    """
    negative = {each.entry.fact for each in results if each.entry and each.entry.value is FALSE}
    return [
        _kept_in_sight(replace(each, note=each.error.advice), entry.fact, entry.date, is_suspect=False)
        if each.is_precaution and each.error and (entry := each.entry) and entry.fact not in negative
        else each
        for each in results
    ]


def _may_be_positive(reported: Reported, fact: Fact) -> bool:
    calls = calls_of(fact, reported.flags, reported.comments)
    return may_be_positive(fact, reported.value, limits_for(reported.ranges), calls)


def _with_doubts_held(results: list[ImportedResult]) -> list[ImportedResult]:
    """A doubt about one result holds back all of that test, since the doubtful one may be the one that counts."""
    columns: dict[Fact, dict[FileColumn, None]] = defaultdict(dict)
    undated: set[Fact] = set()
    for result in results:
        if not (entry := result.entry):
            if (fact := result.match.fact) and result.error and result.reported.value and not result.is_cancelled:
                undated.add(fact)
            continue
        for column, cell in result.reported.unread_cells:
            if doubt_in_results(column.heading, cell, column.varies).holds(entry):
                columns[entry.fact][column] = None
        if entry.date is None and _may_be_positive(result.reported, entry.fact):
            undated.add(entry.fact)
    held = []
    for result in results:
        entry, why = result.entry, ""
        if entry and entry.fact in columns:
            result = replace(result, held_by=tuple(columns[entry.fact]))
            why = tr("It is pending until you say what the column {name} is.", name=quoted(result.held_by[0].name))
        elif entry and entry.fact in undated and (entry.value is FALSE or isinstance(entry.value, Range)):
            why = tr("It is kept as pending, since another result of this test has no date and may be the later.")
        if entry and why and not result.is_cancelled:
            stand_in = replace(unread_entry(entry.fact, _as_printed(result.reported)), date=entry.date)
            result = replace(result, entry=stand_in, note=why, is_precaution=False)
        held.append(result)
    return held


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


def _without_displaced(results: list[ImportedResult]) -> list[ImportedResult]:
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


def _same_specimen(one: ImportedResult, other: ImportedResult) -> bool:
    assert one.entry and other.entry
    ids = one.reported.specimen_id, other.reported.specimen_id
    return same_collection(one.entry.date, other.entry.date) and (not all(ids) or ids[0] == ids[1])


def _displaced(
    result: ImportedResult, by: ImportedResult, is_below: bool, versions: list[tuple[bool, ImportedResult]]
) -> str:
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
        return tr("The result is at {place}.", place=place)
    is_corrected = result.reported.standing is ResultStatus.CORRECTED
    if same_value(own, other) and (own.given_limits, own.date) == (other.given_limits, other.date):
        is_alike = is_corrected == (by.reported.standing is ResultStatus.CORRECTED)
        comes_second = not is_below if is_later is None else is_later
        return tr("The same as at {place}.", place=place) if (comes_second if is_alike else not is_corrected) else ""
    if by.reported.standing is ResultStatus.CORRECTED and not other.is_pending:
        finals = {
            each.entry.text for _, each in versions if each.entry and each.reported.standing is ResultStatus.FINAL
        }
        # Of two results with no time, nothing says which was corrected. Both stay, and the tie asks for review.
        is_the_one = is_later if is_corrected else is_later is not False and finals <= {own.text, "pending"}
        return tr("Corrected at {place}.", place=place) if is_the_one else ""
    return ""


def _is_later(one: Reported, other: Reported) -> bool | None:
    if not (one.issued and other.issued) or (one.issued.tzinfo is None) != (other.issued.tzinfo is None):
        return None
    return None if one.issued == other.issued else one.issued > other.issued
