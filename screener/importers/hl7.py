"""HL7 v2 ORU messages. The `hl7` package is not used, since it writes the fields that it cannot unescape to a log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone

from criteria.errors import InputError, quoted
from criteria.translation import tr
from screener.importers.grid import MAX_ROWS, too_many_rows
from screener.importers.limits import read_range
from screener.importers.patients import one_patient
from screener.importers.reported import LabReport, Patient, Reported, Standing, on_the_wall, unknown_standing
from screener.watching import Progress, counted

# Table 0085, for OBX-11. U turns a preliminary result final; D and W take one back.
_STANDINGS = {
    **dict.fromkeys("FUV", Standing.FINAL),
    **dict.fromkeys("IO", Standing.PENDING),
    **dict.fromkeys("PRS", Standing.PRELIMINARY),
    **dict.fromkeys("CA", Standing.CORRECTED),
    **dict.fromkeys("XDW", Standing.CANCELLED),
}
_SPECIMENS = {"UR": "urine", "URC": "urine", "URT": "urine", "MAR": "marrow", "BLD": "blood", "SER": "serum"}
_FLAGS = frozenset({"H", "HH", ">", "A", "AA", "POS", "DET", "RR"})
_MOMENT = re.compile(r"(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:\d\d(?:\.\d+)?)?(?:([+-])(\d\d)(\d\d))?")
_SEGMENT_NAME = re.compile(r"[A-Z][A-Z0-9]{2}")


@dataclass(frozen=True, slots=True)
class _Segment:
    line: int
    fields: list[str]
    marks: str  # for field, component, repetition, escape and subcomponent

    @property
    def name(self) -> str:
        return self.fields[0]

    def repeats(self, number: int) -> list[list[str]]:
        """Each repetition of a field, as the first subcomponent of each of its components."""
        text = self.fields[number] if number < len(self.fields) else ""
        component, repetition, subcomponent = self.marks[1], self.marks[2], self.marks[4]
        return [
            [self._unescaped(part.split(subcomponent)[0]) for part in each.split(component)] + [""] * 9
            for each in text.split(repetition)
        ]

    def __call__(self, number: int, component: int = 1) -> str:
        return self.repeats(number)[0][component - 1]

    def whole(self, number: int) -> str:
        """For text in which laboratories leave ^ and ~ unescaped, as in 10^9/L and 7~40."""
        return self._unescaped(self.fields[number]) if number < len(self.fields) else ""

    def _unescaped(self, text: str) -> str:
        escape = self.marks[3]
        if escape in text:
            meanings = dict(zip("FSRET", self.marks, strict=True))
            pattern = re.escape(escape) + "([FSRET])" + re.escape(escape)
            text = re.sub(pattern, lambda found: meanings[found[1]], text)
        return "" if text == '""' else text.strip()


@dataclass
class _Order:
    header: _Segment
    request: _Segment | None = None
    observations: list[_Segment] = field(default_factory=list)
    specimens: list[_Segment] = field(default_factory=list)


def read_hl7(text: str, progress: Progress) -> LabReport:
    if text.count("\nOBX") > MAX_ROWS or text.count("\n") > 10 * MAX_ROWS:
        raise too_many_rows()
    orders: list[_Order] = []
    patients = []
    for segment in _segments(text):
        if segment.name == "MSH":
            if segment(9) not in ("ORU", "OUL"):
                cause = tr("This is a message of type {kind}, not a report of results.", kind=quoted(segment(9)))
                raise InputError(cause, tr("Export the results as ORU messages."), line=segment.line)
            orders.append(_Order(segment))
        elif not orders:
            raise InputError(tr("The message has no MSH segment."), tr("Export it again."), line=segment.line)
        elif segment.name == "PID":
            patients.append(_patient(segment))
        elif segment.name == "OBR":
            orders.append(_Order(orders[-1].header, segment))
        elif segment.name == "SPM":
            orders[-1].specimens.append(segment)
        elif segment.name == "OBX":
            orders[-1].observations.append(segment)
    observations = [(order, each) for order in orders for each in order.observations]
    results = [_result(*each) for each in counted(observations, tr("Reading the results"), progress)]
    if observations and not text.endswith("\n") and (last := observations[-1][1]).line == text.count("\n") + 1:
        usual = len(observations[-2][1].fields) if len(observations) > 1 else 0
        if not last(11) or (len(last.fields) <= 15 <= usual and len(last(14)) < len(observations[-2][1](14))):
            raise InputError(tr("The file is cut short."), tr("Export it again."), line=last.line)
    results += [_cancelled_order(order.request) for order in orders if order.request and not order.observations]
    return LabReport(one_patient(patients), results)


def _segments(text: str) -> Iterator[_Segment]:
    marks = ""
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip("\x0b\x1c\ufeff \t")
        if not line or line[:3] in ("FHS", "BHS", "BTS", "FTS"):
            continue
        if line.startswith("MSH"):
            marks = line[3:8]
            if len(set(marks)) < 5 or any(map(str.isalnum, marks)):
                raise InputError(tr("The MSH segment is damaged."), tr("Export the file again."), line=number)
        fields = line.split(marks[0]) if marks else [line[:3]]
        if not _SEGMENT_NAME.fullmatch(fields[0]):
            cause = tr("This line is not a segment: it may be the rest of the line before.")
            raise InputError(cause, tr("Export the file again, without wrapping its lines."), line=number)
        # The separator itself counts as MSH-1.
        yield _Segment(number, ["MSH", "", *fields[1:]] if fields[0] == "MSH" else fields, marks)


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


def _result(order: _Order, obx: _Segment) -> Reported:
    code = obx.repeats(3)[0]
    codings = (code[0:3], code[3:6])
    loinc = [
        each for each, _, system in codings if system.upper() in ("LN", "LOINC", "") and re.fullmatch(r"\d+-\d", each)
    ]
    names = [name for name in (code[1], code[4], code[0], code[3]) if name and name not in loinc]
    request, specimen = order.request, order.specimens[0] if len(order.specimens) == 1 else None
    kind = specimen.repeats(4)[0] if specimen else request.repeats(15)[0] if request else [""]
    result = Reported(
        tr("line {number}", number=obx.line),
        tuple(names),
        tuple(loinc),
        _value(obx),
        found[0] if (found := re.match(r"[x×*]?10\^\d+/\w+", obx.whole(6))) else obx(6) or obx(6, 2),
        specimen=" ".join([_SPECIMENS.get(kind[0], kind[0]), *kind[1:2]]).strip() or (request(4, 2) if request else ""),
        specimen_id=request(3) if request else "",
        is_flagged=obx(8).upper() in _FLAGS,
    )
    try:
        if (standing := _STANDINGS.get(obx(11).upper())) is None:
            raise unknown_standing(obx(11) and quoted(obx(11)))
        if len(obx.repeats(5)) > 1:
            raise InputError(tr("It has several values."))
        result = replace(
            result,
            standing=Standing.CANCELLED if request and request(25) == "X" else standing,
            # Some laboratories put the time of analysis in OBX-14, so the specimen's own time comes first.
            collected=_day((specimen and specimen(17)) or obx(14) or (request and request(7)) or ""),
            issued=_issued((request and request(22)) or order.header(7)),
        )
    except InputError as error:
        return replace(result, error=error.with_traceback(None))
    try:
        return replace(result, limits=read_range(obx.whole(7)))
    except InputError as error:
        return replace(result, note=tr("Taken without limits: {cause}", cause=error.cause))


def _cancelled_order(request: _Segment) -> Reported:
    cause = tr("The order is cancelled but names no results. Withdraw any that were entered for it.")
    error = InputError(cause if request(25) == "X" else tr("The order has no results."))
    return Reported(tr("line {number}", number=request.line), (request(4, 2) or request(4),), error=error)


def _value(obx: _Segment) -> str:
    parts = obx.repeats(5)[0]
    if obx(2) == "SN":
        return "".join(parts[:4])
    if obx(2) in ("CE", "CWE", "CNE"):
        return parts[1] or parts[8] or parts[0]
    return obx.whole(5)[:200]


def _moment(text: str) -> tuple[datetime, int]:
    """The moment, and how many of its year, month, day, hour and minute were given."""
    try:
        if found := _MOMENT.fullmatch(text):
            parts = [int(part) for part in found.groups()[:5] if part]
            offset = timedelta(hours=int(found[7] or 0), minutes=int(found[8] or 0)) * (-1 if found[6] == "-" else 1)
            year, month, day, hour, minute = parts + [1, 1, 1, 0, 0][len(parts) :]
            return datetime(year, month, day, hour, minute, tzinfo=timezone(offset) if found[6] else None), len(parts)
    except ValueError:
        pass
    raise InputError(tr("{text} is not a date.", text=quoted(text)), tr("Export the file again."))


def _day(text: str) -> str:
    if not text:
        return ""
    moment, given = _moment(text)
    return on_the_wall(moment) if given == 5 else moment.isoformat()[: (4, 7, 10, 10)[given - 1]]


def _issued(text: str) -> datetime | None:
    try:
        return _moment(text)[0]
    except InputError:
        return None
