"""One line as prescribed, into rows of the medication list.

The line is cut into phrases (`order_names`), which are grouped into steps (`order_steps`), which are put on the
calendar (`order_calendar`). Every word must find its place. If one does not, the line becomes a single row that claims
no dose, schedule or stop: the words are kept in those keys as typed, where they count as unknown and raise a caution.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from criteria.base.date_text import is_unknown_date
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.text import NO_ANSWER, folded
from criteria.cases.medications import Medication, entered_medication, read_medication
from criteria.cases.prescribing.amount_words import AmountKind, DrugAmount
from criteria.cases.prescribing.order_calendar import Placed, contradiction, date_in, placed
from criteria.cases.prescribing.order_doses import dose_keys
from criteria.cases.prescribing.order_names import DrugName, order_phrases, quoted_text
from criteria.cases.prescribing.order_steps import StepDosing, Unclear, having, meanings, read_steps, ways_in
from criteria.cases.prescribing.order_words import Cue, Dated, DateRole, Divided, Lasting, QuotedValue, Reduction
from criteria.cases.prescribing.route_text import Way, route_of
from criteria.cases.prescribing.scanning import GAP, Phrase, TypedLine
from criteria.cases.prescribing.schedule_text import read_schedule, schedule_key
from criteria.cases.prescribing.schedule_words import Joiner, Often
from criteria.cases.schedules import UNKNOWN_SCHEDULE, Schedule
from criteria.catalog.catalog import Catalog
from criteria.catalog.drugs import OTHER
from criteria.catalog.routes import LOCAL_ROUTES

LONGEST_ORDER = 1000
# Keys that can be said of two drugs at once.
_SHARED_KEYS = frozenset({"start", "stop", "planned", "source", "indication", "comment"})
_UNNAMED_STEROID = re.compile("steroid|corticoid|激素")
_HALTS = re.compile("hold|held|pause|suspend|previously|暂停|既往|曾")
_HINT_WINDOW = 100


class Order(NamedTuple):
    text: str  # As it was typed.
    rows: tuple[Medication, ...]
    unread: tuple[tuple[int, int], ...]  # The start and end, in `text`, of each run of words that was not understood.


def read_order(
    text: str, catalog: Catalog, given: Mapping[str, object] | None = None, today: date | None = None
) -> Order:
    """`given` are keys of a row that add to the line. With `today`, the line may say "since t-3"."""
    if len(text) > LONGEST_ORDER:
        raise InputError(tr("The order is longer than 1,000 characters."), tr("Give each drug a line of its own."))
    keys = {key: value for key, value in (given or {}).items() if not _is_blank(key, value)}
    line = TypedLine(text)
    phrases = order_phrases(line, catalog.drugs, needs_name="drug" not in keys)
    rows: list[Medication] = []
    unread: list[Phrase] = []
    for part in _by_drug(line, phrases) if keys.keys() <= _SHARED_KEYS else [phrases]:
        reader = _OrderReader(line, part, catalog, keys, today)
        rows += reader.rows()
        unread += reader.unread
    return Order(text, tuple(rows), tuple(line.span(*run) for run in line.runs(unread)))


def _is_blank(key: str, value: object) -> bool:
    """A misspelled key is an error even if it is blank, so only those that the line can give are dropped."""
    if key not in ("drug", "dose", "unit", "frequency", "route", "start", "stop"):
        return False
    is_text = isinstance(value, str)
    return (
        value is None
        or (is_text and key != "unit" and folded(str(value)) in NO_ANSWER)
        or value == ""
        or (is_text and key in ("start", "stop") and is_unknown_date(str(value)))
    )


def _by_drug(line: TypedLine, phrases: list[Phrase]) -> list[list[Phrase]]:
    """Drugs that are listed side by side, each with its own dose, are read one by one."""
    cuts, names = [0], having(phrases, DrugName)
    for before, name in pairwise(names):
        place = phrases.index(name)
        link = phrases[place - 1]
        is_listed = link.meaning is Joiner.AND or line.plain[link.start : link.end] in ",;、。"
        if is_listed and len({each.drug for each in meanings([before, name], DrugName)}) > 1:
            cuts.append(place)
    parts = [phrases[start:end] for start, end in pairwise([*cuts, len(phrases)])]
    is_clear = all(having(part, DrugAmount) for part in parts) and not having(
        phrases, Cue.ALTERNATING, Cue.DOUBT, type(None)
    )
    return parts if is_clear and not having(phrases, Cue.STOPPED, Cue.THEN, Cue.CHANGED) else [phrases]


class _OrderReader:
    def __init__(
        self, line: TypedLine, phrases: list[Phrase], catalog: Catalog, keys: Mapping[str, object], today: date | None
    ):
        self._line, self._catalog, self._today = line, catalog, today
        self._keys = dict(keys)
        for value in meanings(phrases, QuotedValue):
            if value.key in self._keys:
                raise contradiction(value.key, self._keys[value.key])
            self._keys[value.key] = quoted_text(line, value)
        names = meanings(phrases, DrugName)
        if not names and "drug" not in keys:
            raise InputError(tr("The order names no drug."), tr("Begin it with the drug's name."))
        self._given = read_medication({"drug": names[0].typed if names else "", **self._keys}, catalog)
        self._name = names[0] if names else DrugName(self._given.typed_name, self._given.drug)
        if (
            "drug" in keys
            and names
            and (self._name.drug or self._name.typed) != (self._given.drug or self._given.typed_name)
        ):
            raise contradiction("drug", keys["drug"])
        self._phrases = list(self._with_indications(phrases))
        self.unread = [each for each in self._phrases if each.meaning in (None, Cue.DOUBT, Cue.FOR)]

    def _with_indications(self, phrases: Sequence[Phrase]) -> Iterator[Phrase]:
        """Any words may follow "for" or "PRN", unless the drug's doses are added up: then they must be known ones."""
        drug, is_open = self._name.drug, False
        is_free = not self._given.is_dosed and not (
            drug and any(self._catalog.drugs.classes[name].reference for name in drug.classes)
        )
        for place, phrase in enumerate(phrases):
            following = next(
                (each for each in phrases[place + 1 : place + 3] if not isinstance(each.meaning, Joiner)), None
            )
            text = self._line.plain[phrase.start : phrase.end]
            goes_on = following is not None and (
                following.meaning is Cue.INDICATION or (is_free and following.meaning is None)
            )
            if phrase.meaning is Cue.FOR and (goes_on or not text.isascii()):
                phrase, is_open = phrase._replace(meaning=Cue.FILLER), True
            elif isinstance(phrase.meaning, Often) and phrase.meaning.as_needed:
                is_open = True
            elif is_open and is_free and phrase.meaning is None and (text.isalpha() or text in "'’"):
                phrase = phrase._replace(meaning=None if self._hinted(text) else Cue.INDICATION)
            elif (
                is_open
                and goes_on
                and text in ("and", "or", "of", "/", "-")
                and phrases[place - 1].meaning in (None, Cue.INDICATION)
            ):
                phrase = phrase._replace(meaning=Cue.INDICATION)
            elif phrase.meaning is not Cue.INDICATION and text != ":":
                is_open = False
            yield phrase

    def _hinted(self, text: str) -> frozenset[str]:
        starts = range(0, len(text), _HINT_WINDOW)
        hints = (self._catalog.drugs.classes_hinted_by(text[start : start + 2 * _HINT_WINDOW]) for start in starts)
        return frozenset().union(*hints)

    def rows(self) -> list[Medication]:
        if self._hides_a_drug():
            self.unread += having(self._phrases, DrugName)[1:]
            return [self._doubtful_row(is_of_several_drugs=True)]
        if not self.unread:
            usual = (
                None if self._given.schedule == UNKNOWN_SCHEDULE or not self._given.frequency else self._given.schedule
            )
            try:
                steps = read_steps(self._line, self._phrases, self._name, usual)
                rows = placed(steps, self._given, self._today)
                return [self._row(row, row.step is steps[0], row.step is steps[-1]) for row in rows]
            except Unclear as unclear:
                self.unread += unclear.phrases
        others = [
            each for each in having(self._phrases, DrugName) if meanings([each], DrugName)[0].drug != self._name.drug
        ]
        self.unread += others
        return [self._doubtful_row(is_of_several_drugs=bool(others))]

    def _hides_a_drug(self) -> bool:
        """Whether words that were not read may name a second drug, which no rule would then see."""
        unknown = having(self._phrases, type(None))
        words = self._line.quote(unknown).casefold()
        if unknown and not words.isascii():
            # A character of a Chinese name may have been taken for a word of its own.
            words += " " + self._line.plain[max(unknown[0].start - 1, 0) : unknown[-1].end + 1]
        reasons = self._hinted(self._line.quote(having(self._phrases, Cue.INDICATION))) - {OTHER}
        if self._hinted(words) or _UNNAMED_STEROID.search(words) or (reasons and not self._line.plain.isascii()):
            self.unread += having(self._phrases, Cue.INDICATION) if reasons else []
            return True
        said = [each for each in self._phrases if each.meaning is not Joiner.PAUSE]
        for before, phrase in pairwise(said):
            is_added = before.meaning in (Joiner.AND, Cue.THEN, Cue.CHANGED, Cue.ALTERNATING) and phrase.meaning is None
            is_a_dose = isinstance(phrase.meaning, DrugAmount) and phrase.meaning.kind is not AmountKind.NUMBER
            if is_added or (before.meaning is None and is_a_dose and phrase != having(said, DrugAmount)[0]):
                return True
        return False

    def _row(self, row: Placed, is_first: bool, is_last: bool) -> Medication:
        keys = self._keys | self._remarks() | {"drug": row.step.name.typed}
        keys |= self._dose(row.dosing) | self._frequency(row.dosing.schedule, is_first, len(row.step.dosings) > 1)
        keys |= self._route(row.step.ways, row.step.phrases, is_first)
        keys["start"] = row.start.iso() if row.start else ""
        keys["stop"] = "ongoing" if row.ongoing else row.stop.iso() if row.stop else ""
        if not is_last:
            keys.pop("planned", None)
        return entered_medication(keys, self._catalog)

    def _dose(self, dosing: StepDosing) -> dict[str, str]:
        given = self._given
        if (given.dose_text and dosing.is_strength) or not (dosing.dose or dosing.as_typed):
            return {}
        if dosing.dose is None:
            if given.dose_text:
                raise contradiction("dose", given.dose_text)
            # No rule reads the dose of most drugs, so a product's "500/125 mg" is simply kept.
            if given.is_dosed or len(dosing.as_typed) > 1:
                self.unread += dosing.as_typed
            typed = self._line.quote(dosing.as_typed)
            is_one_number = read_medication({"drug": given.typed_name, "dose": typed}, self._catalog).dose
            return {"dose": f"{typed} {GAP}" if is_one_number else typed, "unit": ""}
        keys = dose_keys(dosing.dose)
        keys["unit"] = keys["unit"] or given.unit
        if given.dose_text or given.unit:
            other = {"dose": given.dose_text or keys["dose"], "unit": given.unit or keys["unit"]}
            ours, theirs = (
                read_medication({"drug": given.typed_name, **each}, self._catalog) for each in (keys, other)
            )
            if _amount_of(ours) != _amount_of(theirs):
                raise contradiction("dose" if given.dose_text else "unit", f"{given.dose_text} {given.unit}")
        return keys

    def _frequency(self, schedule: Schedule | None, is_first: bool, is_one_of_several: bool) -> dict[str, str]:
        given = self._given
        if schedule is None:
            return {} if is_first else {"frequency": ""}
        if given.frequency and is_first and "frequency" in self._keys:
            if given.schedule.as_needed and given.schedule.doses_a_day is None and not schedule.is_once:
                schedule = schedule._replace(as_needed=True)
            elif _doses_of(given.schedule) != _doses_of(schedule) and not (
                is_one_of_several and given.frequency == "daily"
            ):
                raise contradiction("frequency", self._keys["frequency"])
        return {"frequency": schedule_key(schedule)}

    def _route(self, ways: Sequence[Way], phrases: Sequence[Phrase], is_first: bool) -> dict[str, str]:
        given, route = self._given, route_of(ways)
        if route is None:
            conflicting = [each for each in phrases if ways_in([each])]
            self.unread += conflicting
            return {"route": f"{self._line.quote(conflicting)} {GAP}".strip()}
        if given.route and all(given.route in way.allowed for way in ways):
            return {}
        if is_first and ((given.route and ways) or (given.unread_route and route)):
            raise contradiction("route", self._keys["route"])
        return {"route": route} if route or not is_first else {}

    def _remarks(self) -> dict[str, str]:
        remarks = {"as_written": self._line.text}
        for key, cue, given in (
            ("indication", Cue.INDICATION, self._given.indication),
            ("comment", Cue.REMARK, self._given.comment),
        ):
            said = [self._line.typed(*run) for run in self._line.runs(having(self._phrases, cue))]
            remarks[key] = "; ".join(dict.fromkeys(filter(None, (*said, given))))
        return remarks

    def _doubtful_row(self, *, is_of_several_drugs: bool) -> Medication:
        line, phrases, given = self._line, self._phrases, self._given
        keys = self._keys | self._remarks() | {"drug": self._name.typed}
        amounts = having(phrases, DrugAmount)
        timing = having(phrases, Often, Lasting, Divided, Reduction, Cue.THEN, Cue.ALTERNATING)
        keys["frequency"] = _kept_as_typed(str(self._keys.get("frequency", "")), line.quote([*timing, *self.unread]))
        if read_schedule(str(keys["frequency"])) or folded(str(keys["frequency"])) in NO_ANSWER:
            keys["frequency"] = f"{keys['frequency']} {GAP}"
        if amounts or given.dose_text:
            typed = _kept_as_typed(f"{given.dose_text} {given.unit}".strip(), line.quote([*amounts, *self.unread]))
            keys |= {"dose": typed if GAP in typed else f"{typed} {GAP}", "unit": ""}
        keys |= self._doubtful_route() | self._doubtful_dates()
        if is_of_several_drugs:
            # No catalog has this name, so the row is put before a person, and may be in any class that its words name.
            keys |= {"drug": line.typed(phrases[0].start, phrases[-1].end), "route": ""}
        return entered_medication(keys, self._catalog)

    def _doubtful_route(self) -> dict[str, str]:
        """Rules ignore a local route, so it stands only if the unread words cannot be about another dose."""
        ways = ways_in(self._phrases)
        keys = self._route(ways, self._phrases, is_first=True)
        masses = [each for each in meanings(self._phrases, DrugAmount) if each.kind is AmountKind.MASS]
        words = {self._line.plain[each.start : each.end] for each in self.unread}
        is_of_a_form = any(way.is_form and way.implied for way in ways)
        may_differ = len(masses) > is_of_a_form or not words.isdisjoint(("not", "or", "no", "或"))
        if keys.get("route") in LOCAL_ROUTES and may_differ:
            return {"route": f"{self._line.quote([*having(self._phrases, Way), *self.unread])} {GAP}"}
        return keys

    def _doubtful_dates(self) -> dict[str, str]:
        """The unread words may put off the end or say that it has come, so only a stop that was given stands."""
        keys = {}
        is_halted = any(
            each.meaning is Cue.STOPPED or _HALTS.search(self._line.plain[each.start : each.end])
            for each in self.unread
        )
        if self._given.ongoing and is_halted:
            keys["stop"] = ""
        first = next(iter(having(self._phrases, Dated, Cue.THEN, Cue.CHANGED, Reduction)), None)
        if first and not self._given.start and isinstance(first.meaning, Dated) and first not in self.unread:
            is_qualified = any(0 <= first.start - each.end <= 1 for each in self.unread)
            if first.meaning.role in (DateRole.SINCE, DateRole.START) and not is_qualified:
                with suppress(Unclear):
                    start = date_in(first, self._today)
                    keys["start"] = "" if self._given.stop and self._given.stop.last < start.first else start.iso()
        return keys


def _kept_as_typed(*texts: str) -> str:
    return f" {GAP} ".join(filter(None, texts))


def _amount_of(row: Medication) -> object:
    is_total = row.unit.endswith("/day")
    return (
        (row.milligrams, is_total)
        if row.milligrams
        else (row.dose and row.dose.value, row.unread_dose, folded(row.unit))
    )


def _doses_of(schedule: Schedule) -> Schedule:
    return schedule._replace(hours_apart=None, times_of_day=())
