"""Reads results from HL7 version 2, the format in which laboratories send them to hospital systems.

A message is a list of *segments*, one on each line, whose fields are separated by `|` and their components by `^`.
OBX-11 means the eleventh field of an OBX segment. Results come in messages of type ORU or OUL, with these segments:

    MSH  the header        PID  the patient     ORC, OBR  an order
    OBX  one result        NTE  a comment       SPM, SAC  a specimen and its container

The `hl7` package is not used, because it writes fields that it cannot unescape to the log, and they may hold names.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone, tzinfo
from itertools import islice

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from screener.base.progress import Progress, counted
from screener.importers.labs.hl7_text import declared_encoding, unescaped
from screener.importers.labs.report import (
    LOINC_OID,
    CodedValue,
    LabReport,
    Reported,
    ResultStatus,
    as_one_comment,
    coded_flags,
    coded_value,
    specimen_named,
    specimens_in,
    unknown_standing,
)
from screener.importers.labs.values import read_ranges
from screener.importers.patients import Patient, one_patient
from screener.importers.tables.grid import MAX_ROWS, too_many_rows

# The statuses of HL7's table 0085, for OBX-11. U makes a preliminary result final, and D and W withdraw one.
_STANDINGS = {
    **dict.fromkeys("FUV", ResultStatus.FINAL),
    **dict.fromkeys("IO", ResultStatus.PENDING),
    **dict.fromkeys("PRS", ResultStatus.PRELIMINARY),
    **dict.fromkeys("CA", ResultStatus.CORRECTED),
    **dict.fromkeys("XDW", ResultStatus.CANCELLED),
}
_STRUCTURED = ("SN", "CE", "CWE", "CNE", "CF", "ID", "IS")  # These types of value have components, or are codes.
_MOST_SPECIMENS = 50
# These bound the memory needed: each field and component becomes an object, however short it is.
_MOST_MARKS_IN_SEGMENT, _MOST_MARKS = 2000, 6_000_000
_MOMENT = re.compile(r"(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:\d\d(?:\.\d+)?)?(?:([+-])(\d\d)(\d\d))?")
_PADDING = ["" for _ in range(9)]  # Empty components at the end of a field are left out of the message.
_SEGMENT_NAME = re.compile(r"[A-Z][A-Z0-9]{2}")


@dataclass(frozen=True, slots=True)
class _Segment:
    line: int
    fields: list[str]
    marks: str  # The characters that mark a field, component, repetition, escape, subcomponent and truncation.
    encoding: str  # That of the bytes which an escape gives in hexadecimal.

    @property
    def name(self) -> str:
        return self.fields[0]

    def _raw(self, number: int) -> str:
        return self.fields[number] if number < len(self.fields) else ""

    def repeats(self, number: int) -> list[list[str]]:
        """The components of each repetition of a field. Of a component with subcomponents, only the first is kept."""
        component, repetition, subcomponent = self.marks[1], self.marks[2], self.marks[4]
        repeats = (each.split(component) for each in self._raw(number).split(repetition))
        return [[self._unescaped(part.split(subcomponent)[0]) for part in parts] + _PADDING for parts in repeats]

    def __call__(self, number: int, component: int = 1) -> str:
        return self.repeats(number)[0][component - 1]

    def whole(self, number: int) -> str:
        """A field that is not split, for text in which laboratories leave ^ and ~ unescaped, as in 10^9/L and 7~40."""
        return self._unescaped(self._raw(number))

    def text(self, number: int) -> str:
        """A field of prose, in which a repetition or \\.br\\ starts a new line."""
        return "\n".join(map(self._unescaped, self._raw(number).split(self.marks[2])))

    def subcomponents(self, number: int) -> list[str]:
        """A specimen's code and words from OBR-15, which holds them as subcomponents or else as components."""
        parts = self._raw(number).split(self.marks[1])[0].split(self.marks[4])
        return (list(map(self._unescaped, parts)) if len(parts) > 1 else self.repeats(number)[0][:2]) + _PADDING

    def _unescaped(self, text: str) -> str:
        if text == '""':
            return ""
        return (unescaped(text, self.marks, self.encoding) if self.marks[3] in text else text).strip()


@dataclass
class _Order:
    header: _Segment
    request: _Segment | None = None
    specimens: list[_Segment] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    observations: list["_Observation"] = field(default_factory=list)
    is_cancelled: bool = False
    container: _Segment | None = None  # In OUL^R21, which has no SPM, it names the specimen.


@dataclass(slots=True)
class _Observation:
    segment: _Segment
    # Shared with the order, and not a copy: an HL7 results message lists its specimens after the results, so they are
    # added later.
    specimens: list[_Segment]
    comments: list[str] = field(default_factory=list)


class _Messages:
    """Groups segments into orders. Nothing but their sequence says which belong together.

    In an ORU message the specimen follows its order's results. In OUL^R22 and R23 it comes before its orders, and in
    OUL^R24 between the order and its results.
    """

    def __init__(self) -> None:
        self.orders: list[_Order] = []
        self.patients: list[_Segment] = []
        self.remarks: list[str] = []
        self.headers_with_patient: set[int] = set()
        self._notes = self.remarks  # The list to which the next NTE belongs.
        self._leading: list[_Segment] = []  # The specimen that came before any order of this message.
        self._control: _Segment | None = None
        self._container: _Segment | None = None

    def add(self, segment: _Segment) -> None:
        if segment.name == "MSH":
            if segment(9) not in ("ORU", "OUL"):
                cause = tr("This is a message of type {kind}, not a report of results.", kind=quoted(segment(9)))
                raise InputError(cause, tr("Export the results as ORU messages."), line=segment.line)
            self.orders.append(_Order(segment))
            self._notes, self._leading, self._control, self._container = self.remarks, [], None, None
            return
        if not self.orders:
            raise InputError(tr("The message has no MSH segment."), tr("Export it again."), line=segment.line)
        order = self.orders[-1]
        if segment.name == "PID":
            self.patients.append(segment)
            self.headers_with_patient.add(order.header.line)
        elif segment.name == "NTE":
            self._notes.append(segment.text(3))
        elif segment.name == "ORC" and order.header(9) == "OUL" and order.request and not order.observations:
            order.is_cancelled |= _cancels(segment)
        elif segment.name == "ORC":
            self._control = segment
        elif segment.name == "OBR":
            is_cancelled = segment(25) == "X" or bool(self._control and _cancels(self._control))
            specimens, container = list(self._leading), self._container
            self.orders.append(_Order(order.header, segment, specimens, is_cancelled=is_cancelled, container=container))
            self._notes, self._control = self.orders[-1].remarks, None
        elif segment.name == "SAC":
            self._container = segment
        elif segment.name == "SPM":
            self._add_specimen(segment, order)
        elif segment.name == "OBX":
            order.observations.append(_Observation(segment, order.specimens))
            self._notes = order.observations[-1].comments

    def _add_specimen(self, segment: _Segment, order: _Order) -> None:
        if self._leading or (order.request is None and not order.observations):
            self._leading = [segment]
            self.orders.append(_Order(order.header, specimens=[segment]))
        elif order.header(9) == "OUL" and order.observations and order.specimens:
            order.specimens = [segment]
        elif len(order.specimens) < _MOST_SPECIMENS:
            order.specimens.append(segment)
        else:
            raise InputError(tr("One order has more than 50 specimens."), tr("Export it again."), line=segment.line)
        self._notes = self.orders[-1].remarks


def _cancels(control: _Segment) -> bool:
    return control(1) in ("CA", "CR", "OC") or control(5) == "CA"


def read_hl7(text: str, progress: Progress) -> LabReport:
    if text.count("\nOBX") > MAX_ROWS or text.count("\n") > 5 * MAX_ROWS:
        raise too_many_rows()
    messages = _Messages()
    for segment in _segments(text):
        messages.add(segment)
    patient, orders = _one_patient(messages), messages.orders
    # A note before the orders may name their specimen.
    specimens = specimens_in(" ".join(as_one_comment(messages.remarks)))
    for order in orders:
        order.remarks = [*as_one_comment(order.remarks), *specimens]
    observations = [(order, each) for order in orders for each in order.observations]
    results = [_result(order, each) for order, each in counted(observations, tr("Reading the results"), progress)]
    # A file that ends in the middle of an OBX may have lost part of that result, such as its date.
    segments = [each.segment for _, each in observations[-2:]]
    if segments and not text.endswith("\n") and (last := segments[-1]).line == text.count("\n") + 1:
        usual = len(segments[0].fields) if len(segments) > 1 else 0
        if not last(11) or (len(last.fields) <= 15 <= usual and len(last(14)) < len(segments[0](14))):
            raise InputError(tr("The file is cut short."), tr("Export it again."), line=last.line)
    results += [_empty_order(order, order.request) for order in orders if order.request and not order.observations]
    return LabReport(patient, results, remarks=messages.remarks)


def _one_patient(messages: _Messages) -> Patient:
    named = messages.headers_with_patient
    if named and any(order.observations and order.header.line not in named for order in messages.orders):
        cause = tr("Some of its messages name no patient, so they may be another's.")
        raise InputError(cause, tr("Export one patient at a time."))
    distinct = {tuple(pid.fields[2:9]): pid for pid in messages.patients}.values()
    # Identifiers of any type tell two patients apart, although only a hospital number finds a candidate.
    one_patient(Patient(tuple(each[0] for each in pid.repeats(3))) for pid in islice(distinct, 100))
    return one_patient(map(_patient, islice(distinct, 100)))


def _segments(text: str) -> Iterator[_Segment]:
    marks, encoding, total = "", "", 0
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip("\x0b\x1c\ufeff \t")
        if not line or line[:3] in ("FHS", "BHS", "BTS", "FTS"):
            continue
        if line.startswith("MSH"):
            marks = line[3:8]
            if len(set(marks)) < 5 or any(map(str.isalnum, marks)):
                raise InputError(tr("The MSH segment is damaged."), tr("Export the file again."), line=number)
            header = [*line.split(marks[0], 18), *[""] * 17]
            marks, encoding = marks + header[1][4:5], declared_encoding(header[17].split(marks[2], 9))
        total += (count := sum(map(line.count, marks[:3] + marks[4:5])))
        if count > _MOST_MARKS_IN_SEGMENT or total > _MOST_MARKS:
            cause = tr("A segment has more than 2,000 fields and components, or the file more than 6 million.")
            raise InputError(cause, tr("Export fewer results."), line=number)
        fields = line.split(marks[0]) if marks else [line[:3]]
        if not _SEGMENT_NAME.fullmatch(fields[0]):
            cause = tr("This line is not a segment: it may be the rest of the line before.")
            raise InputError(cause, tr("Export the file again, without wrapping its lines."), line=number)
        # The separator itself counts as MSH-1.
        yield _Segment(number, ["MSH", "", *fields[1:]] if fields[0] == "MSH" else fields, marks, encoding)


def _patient(pid: _Segment) -> Patient:
    identifiers = [each for number in (3, 2) for each in pid.repeats(number) if each[0]]
    numbers = [each[0] for each in identifiers if each[4] in ("", "MR", "PI", "PT", "MRT")]
    name = " ".join(filter(None, (pid(5, 2), pid(5, 3), pid(5, 1))))
    try:
        born = _day(pid(7)[:8])
    except InputError as error:
        error.line = pid.line
        raise
    return Patient(tuple(numbers), name, born, pid(8))


def _result(order: _Order, observation: _Observation) -> Reported:
    obx, request, specimens = observation.segment, order.request, observation.specimens
    names, loinc = _names(obx.repeats(3)[0])
    kinds = [each.repeats(4)[0] for each in specimens if any(each.repeats(4)[0])]
    kinds = kinds or [each.subcomponents(number) for each, number in ((request, 15), (order.container, 6)) if each]
    values = [_value(obx, parts) for parts in obx.repeats(5)]
    of_order = (*_names(request.repeats(4)[0])[0], *specimens_in(request.whole(13))) if request else ()
    result = Reported(
        tr("line {number}", number=obx.line),
        names,
        loinc,
        "; ".join(filter(None, (each.text for each in values))) if obx(2) in _STRUCTURED else obx.text(5)[:4000],
        found[0] if (found := re.match(r"[x×*]?10\^\d+/\w+", obx.whole(6))) else obx(6) or obx(6, 2),
        is_code=any(each.is_code for each in values),
        ranges=read_ranges(obx.whole(7)),
        specimen=" ".join(specimen_named(kind[0], kind[1], kind[4], kind[8]) for kind in kinds).strip(),
        context=" ".join((*of_order, obx.whole(17))),
        specimen_id=request(3) if request else "",
        flags=(*(word for each in obx.repeats(8) for word in coded_flags(*_codes_and_words(each))), *values[0].flags),
        comments=as_one_comment(observation.comments),
        remarks=tuple(order.remarks),
    )
    try:
        result = _with_times(result, order, observation)
        if (standing := _STANDINGS.get(obx(11).upper())) is None:
            raise unknown_standing(obx(11))
        if any(each(21) for each in specimens):
            raise InputError(tr("The laboratory has rejected its specimen."))
        if any(each(11) not in ("", "P") for each in specimens):
            raise InputError(tr("Its specimen is a control or a pool, not the patient's own."))
    except InputError as error:
        return replace(result, error=error.with_traceback(None))
    return replace(result, standing=ResultStatus.CANCELLED if order.is_cancelled else standing)


def _names(code: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A test's names and its LOINC codes, from a field that holds up to two triples of code, name and system."""
    codes = (each for each, _, system in (code[0:3], code[3:6]) if system.upper() in ("LN", "LOINC", LOINC_OID, ""))
    loinc = tuple(each for each in codes if re.fullmatch(r"\d+-\d", each))
    return tuple(name for name in (code[1], code[4], code[0], code[3]) if name and name not in loinc), loinc


def _value(obx: _Segment, parts: list[str]) -> CodedValue:
    if obx(2) == "SN":  # A structured number, such as <^0.2 or ^1^:^80.
        return CodedValue("".join(parts[:4]))
    return coded_value(*_codes_and_words(parts)) if obx(2) in _STRUCTURED else CodedValue("")


def _codes_and_words(parts: list[str]) -> tuple[list[str], list[str]]:
    return [parts[0], parts[3]], [parts[1], parts[4], parts[8]]


def _with_times(result: Reported, order: _Order, observation: _Observation) -> Reported:
    """Dates a result by its specimen (SPM-17), or else by itself (OBX-14), or else by its order (OBR-7)."""
    obx, request = observation.segment, order.request
    sent = _issued(order.header(7), None)
    zone = sent.tzinfo if sent else None  # A time without an offset has that of MSH-7.
    of_specimens = {each(17) for each in observation.specimens} - {""}
    observed, requested = obx(14), request(7) if request else ""
    text, note = observed or requested, ""
    if len(of_specimens) == 1:
        text = of_specimens.pop()
    elif requested and observed and _is_on_a_later_day(observed, requested, zone):
        # OBX-14 should be the time of collection, but some laboratories put the time of analysis there.
        text, note = requested, tr("It is dated by its order, since its own later date may be that of the analysis.")
    issued = _issued((request(22) if request else "") or order.header(7), zone)
    received = _issued(max([request(14) if request else "", *(each(18) for each in observation.specimens)]), zone)
    result = replace(result, issued=issued, note=note, sender_zone=zone, received=str(received or ""))
    if not text:
        return result
    moment, given = _moment(text, zone)
    return replace(result, moment=moment) if given == 5 else replace(result, collected=_day(text))


def _is_on_a_later_day(one: str, other: str, zone: tzinfo | None) -> bool:
    first, second = _moment(one, zone)[0], _moment(other, zone)[0]
    is_comparable = first.tzinfo and second.tzinfo and 1970 < first.year < 3000
    return (first.astimezone(second.tzinfo) if is_comparable else first).date() > second.date()


def _empty_order(order: _Order, request: _Segment) -> Reported:
    """An order without results is a test that is still to come, unless it is cancelled."""
    place, (names, loinc) = tr("line {number}", number=request.line), _names(request.repeats(4)[0])
    if order.is_cancelled:
        error = InputError(tr("The order is cancelled but names no results. Withdraw any that were entered for it."))
        return Reported(place, names, standing=ResultStatus.CANCELLED, error=error)
    result = Reported(place, names, loinc, error=InputError(tr("The order has no results.")))
    with suppress(InputError):
        return replace(result, collected=_day(request(7)[:8]))
    return result


def _moment(text: str, zone: tzinfo | None) -> tuple[datetime, int]:
    """The moment, and how many of its year, month, day, hour and minute were given."""
    try:
        if found := _MOMENT.fullmatch(text):
            parts = [int(part) for part in found.groups()[:5] if part]
            offset = timedelta(hours=int(found[7] or 0), minutes=int(found[8] or 0)) * (-1 if found[6] == "-" else 1)
            year, month, day, hour, minute = parts + [1, 1, 1, 0, 0][len(parts) :]
            return datetime(year, month, day, hour, minute, tzinfo=timezone(offset) if found[6] else zone), len(parts)
    except ValueError:
        pass
    raise InputError(tr("{text} is not a date.", text=quoted(text)), tr("Export the file again."))


def _day(text: str) -> str:
    """The date in ISO order, without its time. It may be only a year or a month."""
    if not text:
        return ""
    moment, given = _moment(text, None)
    return moment.isoformat()[: (4, 7, 10, 10, 10)[given - 1]]


def _issued(text: str, zone: tzinfo | None) -> datetime | None:
    try:
        return _moment(text, zone)[0]
    except InputError:
        return None
