"""Answers from a person's other attempts, offered so that someone can confirm them for this one.

A laboratory result stays true, so it counts in every attempt. An answer such as "no active infection" may have changed
since it was given, so it is never copied without somebody confirming it.
"""

from dataclasses import dataclass, replace
from datetime import date

from criteria.base.truth import FALSE
from criteria.cases.entries import Entry, read_entry
from screener.accounts.context import Work
from screener.accounts.roles import Permission
from screener.record.dossier import Dossier, facts_read_by
from screener.record.history import History, why_not_no
from screener.record.terms import AttemptStatus, EntryKind
from screener.record.wording import entry_text


@dataclass(frozen=True)
class Offer:
    entry: Entry
    text: str
    number: str
    attempt: int


def offered_answers(work: Work, dossier: Dossier) -> dict[str, Offer]:
    """By fact, the latest earlier answer to each question that this attempt has not answered."""
    if dossier.status is not AttemptStatus.OPEN or not work.user.may(Permission.RECORD):
        return {}
    protocol = dossier.protocol
    unanswered = facts_read_by(protocol) - {row.key for row in dossier.current_of(EntryKind.FACT)}
    earlier = [
        (answer, other.attempt)
        for other in dossier.others
        if not other.voiding
        for key in sorted(unanswered)
        if other.history.has_same_question(protocol.catalog.facts[key], protocol.id)
        for answer in _answers(other.history, key)
    ]
    offers: dict[str, Offer] = {}
    for answer, attempt in sorted(earlier, key=lambda pair: pair[0].date.minutes if pair[0].date else ()):
        key = answer.fact.key
        # Confirming says that it is still true today, which the page that was cited then cannot show.
        entry = read_entry(protocol.catalog.facts[key], replace(answer, cites=None).as_raw())
        if entry and not entry.is_pending and not _is_ruled_out(entry, dossier, work.today):
            text = entry_text(protocol, EntryKind.FACT, key, entry.as_raw())
            offers[key] = Offer(entry, text, attempt.number, attempt.ordinal)
    return offers


def _answers(history: History, key: str) -> list[Entry]:
    """Having had a trial's treatment is itself an answer: a later trial may ask whether the person ever had it."""
    answers = list(history.answers.get(key, ()))
    if day := history.established.get(key):
        answers += filter(None, [read_entry(history.protocol.catalog.facts[key], {"value": "yes", "date": day.iso()})])
    return answers


def _is_ruled_out(entry: Entry, dossier: Dossier, today: date) -> bool:
    """A "no" that another attempt shows to be untrue is not offered, since one click would confirm it."""
    others, screened_on = dossier.other_histories, dossier.screened_on(today)
    reasons = (why_not_no(entry.fact, dossier.protocol, other, screened_on, date.max) for other in others)
    return entry.value is FALSE and any(reasons)
