"""What one attempt says of the person, and where another attempt of theirs says otherwise.

Answers belong to the attempt in which they were given, so a rescreen asks them again. Some of them cannot truly differ:
a person has one sex and one date of birth, and a treatment that was given stays given.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from criteria.base.dates import Duration, PartialDate, shifted
from criteria.base.messages import Message, data_text, msg
from criteria.base.ranges import Range
from criteria.base.statuses import SCREENING
from criteria.base.truth import FALSE, TRUE
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.language import nodes
from criteria.language.nodes import AGE, BIRTH_DATE
from criteria.protocols.protocol import Protocol
from screener.record.continuity import still_reads

SEX = "sex"


@dataclass(frozen=True)
class History:
    """The answers that were given in one attempt, and what its steps have made true of the person."""

    protocol: Protocol
    answers: Mapping[str, Sequence[Entry]]  # By fact, oldest first.
    established: Mapping[str, PartialDate]  # The yes/no facts that a step made true, with the day of that step.

    def latest(self, key: str) -> Entry | None:
        return next(reversed(self.answers.get(key, ())), None)

    def has_same_question(self, fact: Fact, trial: str) -> bool:
        """Two trials may each declare a fact of this name and mean different things by it.

        `fact` is from the protocol `trial`. Within one trial a fact keeps its meaning even if its label is reworded.
        """
        theirs = self.protocol.catalog.facts.get(fact.key)
        if theirs is None or not still_reads(theirs, fact):
            return False
        return trial == self.protocol.id or theirs.means_the_same_as(fact)


def contradicted_facts(ours: History, others: Sequence[History], screened_on: date, as_of: date) -> dict[str, Message]:
    """By fact, what the other attempts hold against our answer on that day.

    The sentences reach monitors and sponsors, so they never give a date of birth or a number in another trial.
    """
    found: dict[str, Message] = {}
    for other in others:
        found.update(personal_differences(ours, other))
        for key, answers in ours.answers.items():
            # Once a step of this attempt has made the fact true, a later yes elsewhere does not contradict our no.
            own_step = ours.established.get(key)
            until = min(as_of, own_step.first - timedelta(days=1)) if own_step else as_of
            is_denied = any(answer.value is FALSE for answer in answers)
            if is_denied and (sentence := why_not_no(answers[0].fact, ours.protocol, other, screened_on, until)):
                found[key] = sentence
    return found


def why_not_no(fact: Fact, protocol: Protocol, other: History, screened_on: date, as_of: date) -> Message | None:
    """Why the other attempt rules out "no" as the answer to this question, or None if it does not."""
    if fact.type != "yes_no" or not other.has_same_question(fact, protocol.id):
        return None
    label = data_text(fact.label)
    if (given := other.established.get(fact.key)) and given.first <= as_of:
        return msg("“{label}”: another attempt of this person records it as given on {day}.", label=label, day=given)
    for answer in other.answers.get(fact.key, ()) if fact.yes_stands else ():
        if answer.value is not TRUE or answer.date is None or answer.date.first > as_of:
            continue
        # A question about the recent past, such as dialysis before screening, can truly be "no" once that time is over.
        if not (fact.is_current and screened_on - answer.date.last > _longest_look_back(protocol)):
            return msg("“{label}” was yes in another attempt of this person on {day}.", label=label, day=answer.date)
    return None


def personal_differences(ours: History, other: History) -> dict[str, Message]:
    """By fact, where two attempts give a different sex or birth, which cannot both be right."""
    found = {}
    our_sex, their_sex = ours.latest(SEX), other.latest(SEX)
    if our_sex and their_sex and our_sex.value != their_sex.value:
        found[SEX] = msg("Another attempt of this person gives a different sex.")
    we, they = _born(ours), _born(other)
    if we and they and (we.last < they.first or they.last < we.first):
        key = BIRTH_DATE if ours.latest(BIRTH_DATE) else AGE
        found[key] = msg("Another attempt of this person gives a different date of birth or age.")
    return found


def _born(history: History) -> PartialDate | None:
    """The days on which the person can have been born. An age alone leaves a year of them."""
    if (born := history.latest(BIRTH_DATE)) and isinstance(born.value, PartialDate):
        return born.value
    age = history.latest(AGE)
    if not (age and age.date and isinstance(age.value, Range) and age.value.is_exact):
        return None
    years = int(age.value.low)
    earliest = shifted(age.date.first, Duration(-years - 1, "years")) + timedelta(days=1)
    return PartialDate(earliest, shifted(age.date.last, Duration(-years, "years")))


@cache
def _longest_look_back(protocol: Protocol) -> timedelta:
    """How far before screening any of the protocol's rules looks."""
    parts = (part for criterion in protocol.criteria.values() for part in criterion.parts)
    shifts = (part.shift for part in parts if isinstance(part, nodes.Day) and part.name == SCREENING)
    return timedelta(days=max([protocol.windows.screening, *(-shift.days for shift in shifts if shift)]))
