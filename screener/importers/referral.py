"""One candidate of a referral list."""

from dataclasses import dataclass
from datetime import date
from hashlib import sha256

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.cases.case import Case
from criteria.language.nodes import BIRTH_DATE, SEX
from screener.importers.columns import FileColumn
from screener.importers.reported import Patient


@dataclass(frozen=True, slots=True)
class Referral:
    """A row, read as a case or else with the error that stopped it."""

    line: int
    id: str  # the list's own; may be empty
    name: str
    hospital_number: str
    case: Case | None = None
    error: InputError | None = None
    consent_version: str = ""
    own_date: date | None = None  # the day that the row speaks of, if it names one
    notes: tuple[str, ...] = ()  # on values that were not taken as they stand
    held_by: tuple[
        FileColumn, ...
    ] = ()  # the columns that the user must explain before some of its results can be taken

    @property
    def label(self) -> str:
        return self.id or self.hospital_number or self.name or tr("line {number}", number=self.line)

    @property
    def patient(self) -> Patient:
        entries = self.case.entries if self.case else {}
        born, sex = (entries[key][0].text if key in entries else "" for key in (BIRTH_DATE, SEX))
        return Patient((self.hospital_number,), self.name, born[:10], sex)


def content_digest(row: Referral) -> str:
    """The same for the same row however it is spelled. Name and hospital number stay out, so they can be erased."""
    assert row.case
    raw = {key: value for key, value in row.case.as_raw().items() if key in ("dates", "facts")}
    facts = sorted(str(item) for part in raw.values() if isinstance(part, dict) for item in part.items())
    return sha256(str((row.id, facts)).encode()).hexdigest()
