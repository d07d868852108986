"""The steps of opening an attempt and naming its person, for the actions that do so within their own transaction."""

import secrets

from criteria.base.messages import Message
from criteria.protocols.protocol import Protocol
from screener.accounts.context import Work
from screener.base.audit_actions import Action
from screener.base.errors import DuplicateHospitalNumber
from screener.importers.patients import hospital_number_key
from screener.record.dossiers import about, load_dossiers
from screener.site import settings
from screener.store.chain import Event
from screener.store.rows import AttemptRow, IdentityRow, PersonRow, ProtocolRow


def open_attempt(work: Work, protocol_id: str, person_id: int | None = None) -> AttemptRow:
    """A person keeps one number in a trial, through all their attempts at it."""
    protocol = stored_on_first_use(work, protocol_id)
    earlier = work.rows.last(AttemptRow, person_id=person_id, protocol_id=protocol.id) if person_id else None
    serial = earlier.serial if earlier else work.rows.highest(AttemptRow, "serial", protocol_id=protocol.id) + 1
    event = Event(Action.ATTEMPT_OPENED, protocol_id=protocol.id)
    with work.audited(event) as change:
        attempt = change.add(
            AttemptRow(
                person_id=person_id or change.add(PersonRow()).id,
                protocol_id=protocol.id,
                protocol_digest=protocol.digest,
                serial=serial,
                number=earlier.number if earlier else f"{protocol.number_prefix}-{serial:03}",
                ordinal=earlier.ordinal + 1 if earlier else 1,
                opened_on=work.today,
            )
        )
        event.person_id, event.attempt_id = attempt.person_id, attempt.id
    return attempt


def identify(
    work: Work, attempt: AttemptRow, name: str, hospital_number: str, reason: str | Message, *, allow_duplicate: bool
) -> None:
    """The chain gets only a salted hash of this row, so that the name can later be erased without breaking it."""
    key, before = hospital_number_key(hospital_number), work.rows.last(IdentityRow, person_id=attempt.person_id)
    if not allow_duplicate and not (before and before.hospital_number_key == key):
        others = attempts_with_hospital_number(work, hospital_number)
        if ids := tuple(other.id for other in others if other.person_id != attempt.person_id):
            raise DuplicateHospitalNumber(ids)
    with work.audited(about(attempt, Action.IDENTIFIED, field="identity", reason=reason)) as change:
        change.add(
            IdentityRow(
                person_id=attempt.person_id,
                name=name.strip(),
                hospital_number=hospital_number.strip(),
                hospital_number_key=key,
                salt=secrets.token_hex(16),
            )
        )


def attempts_with_hospital_number(work: Work, hospital_number: str) -> list[AttemptRow]:
    """The attempts, unless voided, of everyone who has this hospital number now."""
    key = hospital_number_key(hospital_number)
    once_had_it = {row.person_id for row in work.rows.all(IdentityRow, hospital_number_key=key)} if key else set()
    latest = {row.person_id: row for row in work.rows.all(IdentityRow, person_id=once_had_it)}
    people = [person_id for person_id, row in latest.items() if row.hospital_number_key == key]
    dossiers = load_dossiers(work.rows, work.rows.all(AttemptRow, person_id=people))
    return [dossier.attempt for dossier in dossiers if not dossier.voiding]


def store_protocol(work: Work, protocol: Protocol) -> ProtocolRow:
    with work.audited(Event(Action.PROTOCOL_STORED, protocol_id=protocol.id, new=protocol.version)) as change:
        return change.add(
            ProtocolRow(
                protocol_id=protocol.id, version=protocol.version, digest=protocol.digest, source=protocol.source
            )
        )


def stored_on_first_use(work: Work, protocol_id: str) -> Protocol:
    """The version in force. A bundled one is stored now, so that a new release of Screener cannot change it unseen."""
    protocol = settings.active_protocol(work.rows, protocol_id)
    if not work.rows.highest(ProtocolRow, "id", digest=protocol.digest):
        store_protocol(work, protocol)
    return protocol
