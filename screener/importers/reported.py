"""Results as a laboratory reported them, in one shape for tables, FHIR and HL7."""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from enum import StrEnum, auto

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.wording.phrases import bracketed
from screener.importers.columns import FileColumn
from screener.importers.limits import Limits
from screener.importers.names import index, name_key


class ResultStatus(StrEnum):
    FINAL = auto()
    PENDING = auto()
    PRELIMINARY = auto()
    CORRECTED = auto()
    CANCELLED = auto()


_STANDINGS = index(
    {
        ResultStatus.FINAL: "f|final result|complete|completed|verified|resulted|已审核|审核|最终",
        ResultStatus.PENDING: "i|p|in progress|in process|ordered|registered|received|待回报|检验中|未出",
        ResultStatus.PRELIMINARY: (
            "prelim|preliminary result|preliminary report|partial|unverified|初步|初步报告|未审核"
        ),
        ResultStatus.CORRECTED: "amended|edited|edited result final|revised|更正|已更正|修正",
        ResultStatus.CANCELLED: "x|canceled|deleted|entered in error|rejected|void|取消|已取消|作废",
    }
)


def standing_of(word: str) -> ResultStatus | None:
    """A status as a table writes it."""
    return ResultStatus(found) if (found := _STANDINGS.get(name_key(word))) else None


@dataclass(frozen=True, slots=True)
class Reported:
    place: str
    names: tuple[str, ...] = ()
    loinc: tuple[str, ...] = ()
    value: str = ""
    unit: str = ""
    is_code: bool = False  # The value is a code that we do not know, however much it looks like a number.
    ranges: tuple[Limits, ...] = ()
    collected: str = ""  # as read_date reads it
    moment: datetime | None = None  # the collection time as it was sent, from which `on_one_clock` gives `collected`
    received: str = ""  # when the laboratory had the specimen, in ISO order
    sender_zone: tzinfo | None = None
    issued: datetime | None = None  # for telling which of two versions is the later
    standing: ResultStatus = ResultStatus.FINAL
    specimen: str = ""  # where a field of its own names it
    context: str = ""  # the report's title and the panel's name, which often tell the specimen
    specimen_id: str = ""
    flags: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()  # on this result
    remarks: tuple[str, ...] = ()  # on its whole order or panel
    unread_cells: tuple[tuple[FileColumn, str], ...] = ()  # in its row, under columns that nobody has said how to read
    note: str = ""
    error: InputError | None = None

    @property
    def name(self) -> str:
        return next(iter((*self.names, *self.loinc)), tr("No name"))


@dataclass(frozen=True)
class Patient:
    """Who a file is about, or who a candidate is. Anything may be unknown."""

    numbers: tuple[str, ...] = ()
    name: str = ""
    born: str = ""  # in ISO order
    sex: str = ""  # as written
    candidate: str = ""  # a screening number, or an ID of the file's own


@dataclass(frozen=True)
class LabReport:
    patient: Patient
    results: list[Reported]
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on the whole file
    loose_text: list[str] = field(default_factory=list)  # its titles, subheadings and other lines that hold no result


def several_patients(*details: str) -> InputError:
    cause = tr("The file holds results of more than one patient{details}.", details=bracketed(*details))
    return InputError(cause, tr("Export one patient at a time."))


def unknown_standing(text: str) -> InputError:
    if not text:
        return InputError(tr("It has no status, so it may not be final."))
    return InputError(
        tr("Its status, {status}, is not final, preliminary, pending, corrected or cancelled.", status=text[:40])
    )
