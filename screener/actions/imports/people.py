"""Finds whom a row or a laboratory's file is about. If that is in doubt it raises, and never merges two people."""

import re
from collections import defaultdict
from hashlib import sha256
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import listed, msg, tr
from criteria.base.text import folded
from criteria.language.nodes import AGE, BIRTH_DATE, SEX
from screener.accounts.context import Work
from screener.importers.names import name_key
from screener.importers.patients import Likeness, Patient, compare_patients, hospital_number_key
from screener.importers.referrals.rows import Referral, content_digest
from screener.importers.source import Source
from screener.record.documents import citation_of
from screener.record.dossier import Dossier
from screener.record.dossiers import dossiers_of_person
from screener.record.terms import EntryKind
from screener.store.rows import AttemptRow, DocumentKeyRow, IdentityRow, SettingRow

_SHORTEST_NUMBER = 4  # In a file's name or title, a number with this many digits or fewer may be a year or a day.


class Found(NamedTuple):
    """`dossier` is the person's last attempt at this trial, or else at another. It is None for someone new."""

    dossier: Dossier | None = None
    note: str = ""


def marks_of(row: Referral, protocol_id: str) -> list[str]:
    """The marks by which a row is known again: one for its content, then one for its ID if it has one."""
    return [_mark(protocol_id, content_digest(row)), *([_mark_of_id(protocol_id, row.id)] if row.id else [])]


def file_mark(source: Source) -> str:
    return f"imported:{source.digest[:32]}"


def _mark(protocol_id: str, digest: str) -> str:
    return f"imported:{protocol_id}:{digest[:32]}"


def _mark_of_id(protocol_id: str, own_id: str) -> str:
    return _mark(protocol_id, sha256(folded(own_id).encode()).hexdigest())


class People:
    """Everyone in the workspace, indexed by each thing that a file can identify them by."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._identities = {row.person_id: row for row in work.rows.all(IdentityRow)}
        self._by_number: dict[str, list[int]] = defaultdict(list)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for person_id, identity in self._identities.items():
            self._by_number[identity.hospital_number_key].append(person_id)
            self._by_name[name_key(identity.name)].append(person_id)
        attempts = work.rows.all(AttemptRow)
        self._by_screening_number = {(row.protocol_id, folded(row.number)): row.person_id for row in attempts}
        self._by_mark: dict[str, list[int]] = defaultdict(list)
        for setting in work.rows.all(SettingRow):
            self._by_mark[setting.name].append(setting.value)

    def has_mark(self, mark: str, person_id: int) -> bool:
        return person_id in self._by_mark.get(mark, ())

    def likeness(self, patient: Patient, dossier: Dossier) -> Likeness:
        identity = self._identities.get(dossier.attempt.person_id)
        # Results belong to the person, so what their other attempts say of them counts too.
        theirs = self._dossiers(dossier.attempt.person_id)
        last = {row.key: row for each in (*theirs, dossier) for row in each.current_of(EntryKind.FACT)}
        born, sex, age = (
            str((last[key].value or {}).get("value", "")).replace("pending", "") if key in last else ""
            for key in (BIRTH_DATE, SEX, AGE)
        )
        numbers, name = ((identity.hospital_number,), identity.name) if identity else ((), "")
        likeness = compare_patients(patient, Patient(numbers, name, born[:10], sex))
        if age.isdigit() and patient.born[:4].isdigit() and not born:
            years = int(last[AGE].happened_on[:4]) - int(patient.born[:4])
            # The age may be that on the day of consent, some months before it was entered.
            if not -2 <= int(age) - years <= 1:
                return likeness._replace(differ=(*likeness.differ, msg("age")))
        return likeness

    def rival(self, patient: Patient, dossier: Dossier) -> str:
        """The screening number of another candidate who fits the patient better than this one does, or ""."""
        own, keys = dossier.attempt.person_id, {hospital_number_key(each) for each in patient.numbers} - {""}
        by_number = [person for key in keys for person in self._by_number.get(key, ())]
        if own in by_number:
            # The file may also give the patient's number at another hospital, which by chance is someone else's here.
            # Then the name or the date of birth must confirm this candidate.
            is_sure = len(self.likeness(patient, dossier).agree) > 1
            return "" if is_sure else _first_number(self._others(by_number, dossier))
        by_name = [
            person
            for person, identity in (self._identities.items() if patient.name else ())
            if compare_patients(Patient(name=patient.name), Patient(name=identity.name)).agree
        ]
        by_id = self._by_mark.get(_mark_of_id(dossier.protocol.id, patient.candidate), []) if patient.candidate else []
        suspects = [person for people in (by_name, by_id) if own not in people for person in people]
        alike = [each for each in self._others(suspects, dossier) if not self.likeness(patient, each).differ]
        return _first_number([*self._others(by_number, dossier), *alike])

    def named_in(self, text: str, dossier: Dossier) -> str:
        """The screening number of someone else whom the text names, unless it names this candidate as well."""
        words = re.findall(r"[^\W_]+", text)
        keys, whole = {hospital_number_key(word) for word in words}, name_key(text)
        named = {
            person
            for person, identity in self._identities.items()
            if (identity.hospital_number_key in keys and identity.hospital_number_key[_SHORTEST_NUMBER:])
            or compare_patients(Patient(name=" ".join(words)), Patient(name=identity.name)).agree
            or (identity.name[1:] and not identity.name.isascii() and name_key(identity.name) in whole)
        }
        for (_, number), person in self._by_screening_number.items():
            if name_key(number) in whole and re.search(rf"{re.escape(number)}(?!\d)", folded(text)):
                named.add(person)
        return "" if dossier.attempt.person_id in named else _first_number(self._others(sorted(named), dossier))

    def holder_of(self, source: Source, dossier: Dossier) -> str:
        """The screening number of someone else whose record still has results from this very file."""
        for document in self._work.rows.all(DocumentKeyRow, sha256=source.digest) if source.is_document else ():
            for other in self._dossiers(document.person_id) if document.person_id != dossier.attempt.person_id else ():
                cited = map(citation_of, other.current_of(EntryKind.FACT))
                if any(each and each.document == document.number for each in cited):
                    return other.attempt.number
        for other in self._others(self._by_mark.get(file_mark(source), []), dossier):
            sources = (str((row.value or {}).get("source")) for row in other.current_of(EntryKind.FACT))
            if any(source.short_digest in each for each in sources):
                return other.attempt.number
        return ""

    def numbered(self, patient: Patient) -> set[int]:
        """The people whose screening number the file gives, as its ID or as a hospital number."""
        given = {folded(each) for each in (patient.candidate, *patient.numbers)}
        return {person_id for (_, number), person_id in self._by_screening_number.items() if number in given}

    def attempts_of(self, patient: Patient) -> list[Dossier]:
        """The attempts of everyone who has the patient's hospital number or screening number."""
        keys = {hospital_number_key(number) for number in patient.numbers} - {""}
        people = {person_id for key in keys for person_id in self._by_number.get(key, ())} | self.numbered(patient)
        return [each for person_id in people for each in self._dossiers(person_id)]

    def find(self, row: Referral, protocol_id: str) -> Found:
        """Tries the evidence from the strongest to the weakest.

        The very same row may have been imported before. A hospital number or a screening number is enough if nothing
        contradicts it. The ID from an earlier list needs one other detail to agree, and a name needs two in all.
        """
        patient = row.patient
        by_content, *by_id = marks_of(row, protocol_id)
        for dossier in self._last_attempts(self._by_mark.get(by_content, []), protocol_id, voided_too=True):
            if not self.likeness(patient, dossier).differ and not self.rival(patient, dossier):
                return Found(dossier)
        key = hospital_number_key(row.hospital_number)
        numbered = self._by_screening_number.get((protocol_id, folded(row.id)))
        linked = self._last_attempts([each for mark in by_id for each in self._by_mark.get(mark, ())], protocol_id)
        by_number = self._by_number.get(key, []) if key else []
        if surely := self._last_attempts([*by_number, numbered] if numbered and not linked else by_number, protocol_id):
            return Found(self._only_one(surely, patient))
        namesakes = self._last_attempts(self._by_name.get(name_key(row.name), []) if row.name else [], protocol_id)
        for dossier in (*linked, *namesakes):
            agree, differ = self.likeness(patient, dossier)
            if not differ and len(agree) >= (1 if dossier in linked else 2):
                return Found(dossier)
            if not differ:
                number = dossier.attempt.number
                cause = tr("This may or may not be {number}, which has the same ID or name.", number=number)
                raise InputError(cause, tr("Give that screening number as its ID, or add what tells them apart."))
        if others := linked or namesakes:
            values = {"number": others[-1].attempt.number, "details": listed(self.likeness(patient, others[-1]).differ)}
            return Found(note=tr("{number} has the same ID or name, but is someone else by its {details}.", **values))
        return Found()

    def _only_one(self, dossiers: list[Dossier], patient: Patient) -> Dossier:
        numbers, fix = [dossier.attempt.number for dossier in dossiers], tr("Keep only the right ID.")
        if len(dossiers) > 1:
            raise InputError(tr("Its ID and hospital number fit {numbers}.", numbers=listed(numbers)), fix)
        if differ := self.likeness(patient, dossiers[0]).differ:
            cause = tr("It names {number}, but differs in {details}.", number=numbers[0], details=listed(differ))
            raise InputError(cause, tr("Correct the row or the record."))
        if rival := self.rival(patient, dossiers[0]):
            raise InputError(tr("Its ID and name fit {numbers}.", numbers=listed([*numbers, rival])), fix)
        return dossiers[0]

    def _dossiers(self, person_id: int, *, voided_too: bool = False) -> list[Dossier]:
        return [each for each in dossiers_of_person(self._work.rows, person_id) if voided_too or not each.voiding]

    def _last_attempts(self, people: list[int], protocol_id: str, *, voided_too: bool = False) -> list[Dossier]:
        """One attempt for each person: their last at this trial, or else their last at any."""
        found = []
        for person_id in dict.fromkeys(people):
            dossiers = self._dossiers(person_id, voided_too=voided_too)
            found += sorted(dossiers, key=lambda each: (each.protocol.id == protocol_id, not each.voiding))[-1:]
        return found

    def _others(self, people: list[int], dossier: Dossier) -> list[Dossier]:
        return self._last_attempts([each for each in people if each != dossier.attempt.person_id], dossier.protocol.id)


def _first_number(dossiers: list[Dossier]) -> str:
    return dossiers[0].attempt.number if dossiers else ""
