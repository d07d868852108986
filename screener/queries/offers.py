"""Answers from a person's other attempts, which are offered for confirmation and never copied."""

from dataclasses import dataclass

from criteria.entries import Entry, read_entry
from screener.amendments.continuity import still_reads
from screener.context import Work
from screener.record.dossier import Dossier, facts_read_by
from screener.record.dossiers import load_dossiers
from screener.record.terms import AttemptStatus, EntryKind
from screener.record.wording import entry_text
from screener.roles import Permission
from screener.store.rows import AttemptRow


@dataclass(frozen=True)
class Offer:
    entry: Entry
    text: str
    number: str
    attempt: int


def offered_answers(work: Work, dossier: Dossier) -> dict[str, Offer]:
    """By key, for the questions that this attempt has not answered."""
    if dossier.status is not AttemptStatus.OPEN or not work.user.may(Permission.RECORD):
        return {}
    protocol = dossier.protocol
    unanswered = facts_read_by(protocol) - {row.key for row in dossier.current_of(EntryKind.FACT)}
    others = [row for row in work.rows.all(AttemptRow, person_id=dossier.attempt.person_id) if row != dossier.attempt]
    earlier = [
        (row, other.attempt)
        for other in load_dossiers(work.rows, others)
        for row in other.current_of(EntryKind.FACT)
        if row.key in unanswered and not other.voiding and _is_same_question(row.key, other, dossier)
    ]
    offers: dict[str, Offer] = {}
    for row, attempt in sorted(earlier, key=lambda pair: (pair[0].happened_on, pair[0].id)):
        entry = read_entry(protocol.catalog.facts[row.key], row.value)
        a_yes_stands = entry and entry.fact.yes_stands and row.key in offers and offers[row.key].entry.text == "yes"
        if entry and not entry.is_pending and not a_yes_stands:
            text = entry_text(protocol, row.kind, row.key, row.value)
            offers[row.key] = Offer(entry, text, attempt.number, attempt.ordinal)
    return offers


def _is_same_question(key: str, other: Dossier, dossier: Dossier) -> bool:
    """Two protocols may each declare a fact of this name."""
    theirs, ours = other.protocol.catalog.facts[key], dossier.protocol.catalog.facts[key]
    return theirs.label == ours.label and still_reads(theirs, ours)
