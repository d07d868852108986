"""Who in the workspace a row or a laboratory's file is about. Where that is in doubt, nothing is merged."""

from collections import defaultdict
from hashlib import sha256
from typing import NamedTuple

from criteria.errors import InputError
from criteria.rules.nodes import BIRTH_DATE, SEX
from criteria.translation import tr
from criteria.values.text import folded
from criteria.words.phrases import listed
from screener.context import Work
from screener.importers.names import name_key
from screener.importers.patients import Likeness, compare_patients, hospital_number_key
from screener.importers.referrals import Referral, content_digest
from screener.importers.reported import Patient
from screener.record.dossier import Dossier
from screener.record.dossiers import dossiers_of_person
from screener.record.terms import EntryKind
from screener.store.rows import AttemptRow, IdentityRow, SettingRow


class Found(NamedTuple):
    """The person's last attempt at this trial; failing that at another; or nobody."""

    dossier: Dossier | None = None
    note: str = ""


def marks_of(row: Referral, protocol_id: str) -> list[str]:
    """The names of the settings by which a row is known again: its content, then its ID if it has one."""
    ids = [sha256(folded(row.id).encode()).hexdigest()] if row.id else []
    return [f"imported:{protocol_id}:{digest[:32]}" for digest in (content_digest(row), *ids)]


def patient_of_row(row: Referral) -> Patient:
    entries = row.case.entries if row.case else {}
    born, sex = (entries[key][0].text if key in entries else "" for key in (BIRTH_DATE, SEX))
    return Patient((row.hospital_number,), row.name, born[:10], sex)


class People:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._identities = {row.person_id: row for row in work.rows.all(IdentityRow)}
        self._by_number: dict[str, list[int]] = defaultdict(list)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for person_id, identity in self._identities.items():
            self._by_number[identity.hospital_number_key].append(person_id)
            self._by_name[name_key(identity.name)].append(person_id)
        self._by_screening_number = {
            (row.protocol_id, folded(row.number)): row.person_id for row in work.rows.all(AttemptRow)
        }
        self._by_mark: dict[str, list[int]] = defaultdict(list)
        for setting in work.rows.all(SettingRow):
            self._by_mark[setting.name].append(setting.value)

    def has_mark(self, mark: str, person_id: int) -> bool:
        return person_id in self._by_mark.get(mark, ())

    def likeness(self, patient: Patient, dossier: Dossier) -> Likeness:
        return compare_patients(patient, self.patient_of(dossier))

    def patient_of(self, dossier: Dossier) -> Patient:
        identity = self._identities.get(dossier.attempt.person_id)
        last = {row.key: str((row.value or {}).get("value", "")) for row in dossier.current_of(EntryKind.FACT)}
        born, sex = (last.get(key, "").replace("pending", "") for key in (BIRTH_DATE, SEX))
        numbers, name = ((identity.hospital_number,), identity.name) if identity else ((), "")
        return Patient(numbers, name, born[:10], sex)

    def numbered(self, patient: Patient) -> set[int]:
        """Whose screening number the file gives, if it is one."""
        given = folded(patient.candidate)
        return {person_id for (_, number), person_id in self._by_screening_number.items() if number == given}

    def attempts_of(self, patient: Patient) -> list[Dossier]:
        """By hospital number or screening number."""
        keys = {hospital_number_key(number) for number in patient.numbers} - {""}
        people = {person_id for key in keys for person_id in self._by_number.get(key, ())} | self.numbered(patient)
        return [
            each for person_id in people for each in dossiers_of_person(self._work.rows, person_id) if not each.voiding
        ]

    def find(self, row: Referral, protocol_id: str) -> Found:
        patient = patient_of_row(row)
        by_content, *by_id = marks_of(row, protocol_id)
        for dossier in self._last_attempts(self._by_mark.get(by_content, []), protocol_id, voided_too=True):
            if not self.likeness(patient, dossier).differ:
                return Found(dossier)
        key = hospital_number_key(row.hospital_number)
        numbered = self._by_screening_number.get((protocol_id, folded(row.id)))
        linked = self._last_attempts([each for mark in by_id for each in self._by_mark.get(mark, ())], protocol_id)
        named_outright = [
            *(self._by_number.get(key, []) if key else []),
            *([numbered] if numbered and not linked else []),
        ]
        if surely := self._last_attempts(named_outright, protocol_id):
            return Found(self._only_one(surely, patient))
        namesakes = self._last_attempts(self._by_name.get(name_key(row.name), []) if row.name else [], protocol_id)
        for dossier in (*linked, *namesakes):
            agree, differ = self.likeness(patient, dossier)
            if not differ and len(agree) >= (1 if dossier in linked else 2):
                return Found(dossier)
            if not differ:
                cause = tr(
                    "This may or may not be {number}, which has the same ID or name.", number=dossier.attempt.number
                )
                raise InputError(cause, tr("Give that screening number as its ID, or add what tells them apart."))
        if others := linked or namesakes:
            note = tr("{number} has the same ID or name, but is someone else by its {details}.")
            details = listed(self.likeness(patient, others[-1]).differ)
            return Found(note=note.format(number=others[-1].attempt.number, details=details))
        return Found()

    def _only_one(self, dossiers: list[Dossier], patient: Patient) -> Dossier:
        if len(dossiers) > 1:
            numbers = listed(dossier.attempt.number for dossier in dossiers)
            raise InputError(
                tr("Its ID and hospital number fit {numbers}.", numbers=numbers), tr("Keep only the right ID.")
            )
        if differ := self.likeness(patient, dossiers[0]).differ:
            cause = tr(
                "It names {number}, but differs in {details}.",
                number=dossiers[0].attempt.number,
                details=listed(differ),
            )
            raise InputError(cause, tr("Correct the row or the record."))
        return dossiers[0]

    def _last_attempts(self, people: list[int], protocol_id: str, *, voided_too: bool = False) -> list[Dossier]:
        found = []
        for person_id in dict.fromkeys(people):
            dossiers = [
                each for each in dossiers_of_person(self._work.rows, person_id) if voided_too or not each.voiding
            ]
            found += sorted(dossiers, key=lambda each: (each.protocol.id == protocol_id, not each.voiding))[-1:]
        return found
