"""One candidate's facts at one checkpoint."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, Literal, NamedTuple

from criteria.base.date_text import read_date, read_full_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, inside, quoted, suggestion
from criteria.base.messages import Message, data_text, tr
from criteria.base.shapes import Shape, Text, Texts, shaped, unknown_key
from criteria.base.statuses import SCREENING, Status
from criteria.base.text import NO_ANSWER, folded
from criteria.cases.entries import Entry, read_entry
from criteria.cases.medications import Medication, entered_medication
from criteria.protocols.protocol import Protocol

MAX_ENTRIES_OF_A_FACT = 2000
MAX_MEDICATION_ROWS = 500


class Judgment(NamedTuple):
    """The investigator's answer to a criterion that the rules could not decide."""

    status: Status
    reason: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Case:
    id: str
    protocol: Protocol
    checkpoint: str
    as_of: date  # The day of the assessment.
    dates: Mapping[str, PartialDate]  # The date of each milestone that has one.
    planned: frozenset[str]  # The milestones whose dates are only booked.
    entries: Mapping[str, tuple[Entry, ...]]
    medications: tuple[Medication, ...]
    medications_reviewed: PartialDate | None
    readings: Mapping[str, str]  # The reading of each ambiguity that the site has settled.
    judgments: Mapping[str, Judgment]
    # For each fact that another attempt of the same person contradicts, a sentence that says so. Only a workspace knows
    # of other attempts, so this is no part of a case file.
    contradicted: Mapping[str, Message] = field(default_factory=dict)

    @cached_property
    def settled_readings(self) -> Mapping[str, str]:
        return {**self.protocol.default_readings, **self.readings}

    def as_raw(self) -> dict[str, object]:
        """As a case file holds it."""
        raw = {
            "format": 1,
            "id": self.id,
            "protocol": self.protocol.id,
            "checkpoint": self.checkpoint,
            "as_of": self.as_of.isoformat(),
            "dates": {name: day.iso() for name, day in self.dates.items()},
            "planned": [name for name in self.protocol.pathway.milestones if name in self.planned],
            "facts": {
                key: entries[0].as_raw() if len(entries) == 1 else [entry.as_raw() for entry in entries]
                for key, entries in self.entries.items()
            },
            "medications_reviewed": self.medications_reviewed.iso() if self.medications_reviewed else "",
            "medications": [row.as_raw() for row in self.medications],
            "readings": dict(self.readings),
            "judgments": {
                code: {"status": status.value, "reason": reason} if reason else status.value
                for code, (status, reason) in self.judgments.items()
            },
        }
        return {key: value for key, value in raw.items() if value}


class _CaseShape(Shape):
    format: Literal["1", 1] = 1
    id: Text = ""
    protocol: Text = ""
    checkpoint: Text = SCREENING
    as_of: Text = ""
    dates: dict[str, Text] = {}
    planned: Texts = []
    facts: dict[str, Any] = {}
    medications_reviewed: Text = ""
    medications: list[Any] = []
    readings: dict[str, Text] = {}
    judgments: dict[str, Any] = {}


class _OrderShape(Shape):
    order: Text


class _JudgmentShape(Shape):
    status: Text = ""
    reason: Text = ""


def read_case(raw: object, protocol: Protocol, today: date) -> Case:
    """`today` is used only if the case gives neither `as_of` nor its checkpoint's date."""
    given = shaped(_CaseShape, raw)
    with inside("checkpoint"):
        checkpoint = _one_of(folded(given.checkpoint), protocol.checkpoints)
    dates = _read_dates(given.dates, protocol.pathway.milestones)
    with inside("planned"):
        planned = frozenset(_one_of(folded(name), protocol.pathway.milestones) for name in given.planned)
    with inside("as_of"):
        own_date = dates[checkpoint].iso() if checkpoint in dates else today.isoformat()
        as_of = read_full_date(given.as_of or own_date)
    with inside("facts"):
        entries = {key: found for key, value in given.facts.items() if (found := _read_entries(protocol, key, value))}
        _check_date_facts(entries, as_of)
    with inside("medications_reviewed"):
        reviewed = None if folded(given.medications_reviewed) in NO_ANSWER else read_date(given.medications_reviewed)
    with inside("medications"):
        medications = _read_medications(given.medications, protocol)
    with inside("readings"):
        readings = _read_readings(given.readings, protocol)
    with inside("judgments"):
        judgments = {code: _read_judgment(protocol, code, value) for code, value in given.judgments.items() if value}
    return Case(
        given.id, protocol, checkpoint, as_of, dates, planned, entries, medications, reviewed, readings, judgments
    )


def with_entries(case: Case, case_id: str, entries: Mapping[str, tuple[Entry, ...]]) -> Case:
    """A case with the same dates but other entries, which have been read already."""
    _check_date_facts(entries, case.as_of)
    return replace(case, id=case_id, entries=entries)


def _one_of(word: str, allowed: Collection[str]) -> str:
    if word not in allowed:
        raise InputError(tr("{text} is not allowed here.", text=quoted(word)), suggestion(word, allowed))
    return word


def _read_dates(given: dict[str, str], milestones: tuple[str, ...]) -> dict[str, PartialDate]:
    dates = {}
    for name, text in given.items():
        if name not in milestones:
            raise unknown_key(name, suggestion(name, milestones), "dates")
        if folded(text) not in NO_ANSWER:
            with inside("dates", name):
                dates[name] = read_date(text)
    return {name: dates[name] for name in milestones if name in dates}


def _read_entries(protocol: Protocol, key: str, raw: object) -> tuple[Entry, ...]:
    if (fact := protocol.catalog.facts.get(key)) is None:
        raise unknown_key(key, suggestion(folded(key), protocol.catalog.facts))
    with inside(key):
        if not isinstance(raw, list):
            entry = read_entry(fact, raw)
            return (entry,) if entry else ()
        if len(raw) > MAX_ENTRIES_OF_A_FACT:
            raise InputError(tr("There are more than 2,000 repeats."), tr("Leave out the oldest."))
        entries: list[Entry] = []
        for index, item in enumerate(raw):
            with inside(index):
                entries += filter(None, [read_entry(fact, item)])
    if len(entries) < 2:
        return tuple(entries)
    # The order in which entries were made must not show in a verdict, a sentence or a judgment's fingerprint.
    return tuple(sorted(entries, key=lambda entry: (entry.date.minutes if entry.date else (), str(entry.as_raw()))))


def _check_date_facts(entries: Mapping[str, tuple[Entry, ...]], as_of: date) -> None:
    """Refuse dates that cannot be true, such as a relapse before its remission or a birth after the assessment."""

    def days(key: str) -> list[PartialDate]:
        return [entry.value for entry in entries.get(key, ()) if isinstance(entry.value, PartialDate)]

    for key, (entry, *_) in entries.items():
        fact = entry.fact
        own, earlier = (days(key), days(fact.not_before)) if fact.type == "date" else ([], [])
        if own and earlier and max(day.last for day in own) < min(day.first for day in earlier):
            other = entries[fact.not_before][0].fact.label
            later, sooner = data_text(fact.label), quoted(data_text(other))
            cause = tr("{later} is dated before {earlier}.", later=later, earlier=sooner)
            raise InputError(cause, tr("Correct one of the two dates."), place=(key,))
        if fact.identifying and any(day.first > as_of for day in own):
            cause = tr("{label} is after the assessment on {day}.", label=data_text(fact.label), day=as_of)
            raise InputError(cause, tr("Correct the date."), place=(key,))


def _read_medications(given: list[Any], protocol: Protocol) -> tuple[Medication, ...]:
    rows: list[Medication] = []
    for index, raw in enumerate(given):
        # An order can come to several rows, so they are counted as they are read.
        if len(rows) + len(given) - index > MAX_MEDICATION_ROWS:
            raise InputError(tr("There are more than 500 rows."), tr("Leave out the oldest."))
        with inside(index):
            if isinstance(raw, Mapping) and "order" in raw:
                # The import is late so that a case without orders does not wait for their vocabulary.
                from criteria.cases.prescribing.orders import read_order

                keys = dict(raw)
                line = shaped(_OrderShape, {"order": keys.pop("order")}).order
                rows += read_order(line, protocol.catalog, keys).rows
            else:
                rows.append(entered_medication(raw, protocol.catalog))
    return in_order(rows)


def in_order(rows: Iterable[Medication]) -> tuple[Medication, ...]:
    """The order in which rows were entered must not show in a verdict or a sentence."""
    return tuple(sorted(rows, key=lambda row: (row.start.minutes if row.start else (), str(row.as_raw()))))


def _read_readings(given: dict[str, str], protocol: Protocol) -> dict[str, str]:
    readings = {}
    for name, reading in given.items():
        if name not in protocol.ambiguities:
            raise unknown_key(name, suggestion(name, protocol.ambiguities))
        if reading:
            with inside(name):
                readings[name] = _one_of(reading, protocol.ambiguities[name].readings)
    return readings


def _read_judgment(protocol: Protocol, code: str, raw: object) -> Judgment:
    if code not in protocol.criteria:
        raise unknown_key(code, suggestion(code.upper(), protocol.criteria))
    with inside(code):
        given = shaped(_JudgmentShape, raw if isinstance(raw, Mapping) else {"status": raw})
        allowed = ("pass", "wait" if protocol.criteria[code].washout else "fail")
        return Judgment(Status(_one_of(folded(given.status), allowed)), given.reason)
