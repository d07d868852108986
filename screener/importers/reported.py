"""Results as a laboratory reported them, in one shape for tables, FHIR and HL7."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto

from criteria.errors import InputError
from criteria.translation import tr
from criteria.words.phrases import bracketed
from screener.importers.limits import Limits


class Standing(StrEnum):
    FINAL = auto()
    PENDING = auto()
    PRELIMINARY = auto()
    CORRECTED = auto()
    CANCELLED = auto()


@dataclass(frozen=True, slots=True)
class Reported:
    place: str
    names: tuple[str, ...] = ()
    loinc: tuple[str, ...] = ()
    value: str = ""
    unit: str = ""
    limits: Limits = field(default_factory=Limits)
    collected: str = ""  # as read_date reads it
    issued: datetime | None = None  # for telling which of two versions is the later
    standing: Standing = Standing.FINAL
    specimen: str = ""  # or the name of the panel, which often tells
    specimen_id: str = ""
    is_flagged: bool = False  # as abnormal or positive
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


def several_patients(*details: str) -> InputError:
    cause = tr("The file holds results of more than one patient{details}.", details=bracketed(*details))
    return InputError(cause, tr("Export one patient at a time."))


def unknown_standing(text: str) -> InputError:
    if not text:
        return InputError(tr("It has no status, so it may not be final."))
    return InputError(
        tr("Its status, {status}, is not final, preliminary, pending, corrected or cancelled.", status=text[:40])
    )


def on_the_wall(moment: datetime) -> str:
    """A laboratory's own offset is its wall clock already. UTC is a server's, and is moved to this computer's zone."""
    is_utc = moment.tzinfo is not None and not moment.utcoffset()
    # Midnight UTC is how systems write a day that has no time.
    if is_utc and (moment.hour, moment.minute) == (0, 0):
        return moment.date().isoformat()
    local = moment.astimezone() if is_utc and 1970 < moment.year < 3000 else moment
    return local.isoformat(" ")[:16]
