"""One line as prescribed, into rows of the medication list.

The line is cut into phrases (`order_names`), which are grouped into steps (`order_steps`), which are put on the
calendar (`order_calendar`). Every word must find its place. If one does not, see `order_doubts`.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from criteria.base.date_text import is_unknown_date
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.text import NO_ANSWER, folded
from criteria.cases.medications import Medication, entered_medication, read_medication
from criteria.cases.prescribing.amount_words import DrugAmount
from criteria.cases.prescribing.order_calendar import Placed, contradiction, placed
from criteria.cases.prescribing.order_doses import dose_keys
from criteria.cases.prescribing.order_doubts import (
    doubtful_dates,
    doubtful_dosing,
    hidden_drug,
    is_route_of_another,
    may_hide_a_steroid,
    may_not_be_local,
    with_indications,
)
from criteria.cases.prescribing.order_names import DrugName, order_phrases, quoted_text
from criteria.cases.prescribing.order_neighbors import in_context
from criteria.cases.prescribing.order_parts import OrderStep, StepDosing, Unclear, having, meanings, ways_in
from criteria.cases.prescribing.order_steps import read_steps
from criteria.cases.prescribing.order_words import Cue, Divided, Lasting, QuotedValue, Reduction
from criteria.cases.prescribing.route_text import Way, route_of
from criteria.cases.prescribing.scanning import GAP, Phrase, TypedLine
from criteria.cases.prescribing.schedule_text import schedule_key
from criteria.cases.prescribing.schedule_words import Joiner
from criteria.cases.schedules import DAILY, ONCE, UNKNOWN_SCHEDULE, Pattern, Schedule
from criteria.catalog.catalog import Catalog
from criteria.catalog.routes import LOCAL_ROUTES

LONGEST_ORDER = 1000
# Keys that can be said of two drugs at once.
_SHARED_KEYS = frozenset({"start", "stop", "planned", "source", "cites", "indication", "comment"})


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
    if not isinstance(value, str):
        return value is None
    # U is a unit, though elsewhere it stands for "unknown".
    return not value if key == "unit" else folded(value) in NO_ANSWER or is_unknown_date(value)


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
    links = having(phrases, Cue.ALTERNATING, Cue.STOPPED, Cue.THEN, Cue.CHANGED, Cue.DOUBT, type(None))
    return parts if not links and all(having(part, DrugAmount) for part in parts) else [phrases]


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
        if (self._name.drug or self._name.typed) != (self._given.drug or self._given.typed_name):
            raise contradiction("drug", self._keys["drug"])
        self._is_added_up = any(catalog.drugs.classes[name].reference for name in self._given.sure_classes)
        phrases = in_context(line, phrases, self._given)
        self._phrases = list(with_indications(line, phrases, catalog.drugs, is_free=not self._is_added_up))
        self.unread = having(self._phrases, type(None), Cue.DOUBT, Cue.FOR)

    def rows(self) -> list[Medication]:
        hidden = hidden_drug(self._line, self._phrases, self._catalog.drugs)
        if not self.unread and not hidden:
            usual = None if self._given.schedule == UNKNOWN_SCHEDULE else self._given.schedule
            try:
                steps = read_steps(self._line, self._phrases, self._name, usual)
                rows = self._placed(steps)
                return [self._row(row, row.step is steps[0], row.step is steps[-1]) for row in rows]
            except Unclear as unclear:
                self.unread += unclear.phrases
        named = zip(having(self._phrases, DrugName), meanings(self._phrases, DrugName), strict=True)
        others = hidden + [phrase for phrase, name in named if name.drug != self._name.drug]
        self.unread += others
        return [self._doubtful_row(is_of_several_drugs=bool(others))]

    def _placed(self, steps: list[OrderStep]) -> list[Placed]:
        """A course "for 7 days" that is said to be ongoing may be under way or prolonged, so its stop is unknown."""
        try:
            return placed(steps, self._given, self._today)
        except InputError:
            if not self._given.ongoing or not steps[-1].lasting or steps[-1].dosings[0].schedule == ONCE:
                raise
        steps[-1].lasting = None
        rows = placed(steps, self._given, self._today)
        self.unread += having(self._phrases, Lasting, Reduction)[-1:]
        return [row._replace(ongoing=False) for row in rows]

    def _row(self, row: Placed, is_first: bool, is_last: bool) -> Medication:
        keys = self._keys | self._remarks() | {"drug": self._full_name(row.step.name, row.step.phrases)}
        is_divided = bool(having(row.step.phrases, Divided))
        keys |= self._dose(row.dosing, is_divided) | self._frequency(row.dosing.schedule, is_first, row.step)
        keys |= self._route(row.step.ways, row.step.phrases, is_first)
        if row.step.name.drug != self._name.drug and not row.step.ways and self._given.route != "oral":
            # A route beside the line is the first drug's. What follows a pulse or a cream is seldom given that way.
            keys["route"] = ""
        keys["start"] = row.start.iso() if row.start else ""
        keys["stop"] = "ongoing" if row.ongoing else row.stop.iso() if row.stop else ""
        if not is_last:
            keys.pop("planned", None)
        return entered_medication(keys, self._catalog)

    def _full_name(self, name: DrugName, phrases: Sequence[Phrase]) -> str:
        """A form that makes a steroid a depot, as in "40 mg/mL suspension", belongs to its name."""
        if name.drug and name.drug.is_dosed and not name.drug.is_depot and route_of(ways_in(phrases)) != "oral":
            for phrase in having(phrases, Way, Cue.REMARK):
                longer = f"{name.typed} {self._line.typed(phrase.start, phrase.end)}"
                if (drug := self._catalog.drugs.find(longer)) and drug.is_depot:
                    return longer
        return name.typed

    def _dose(self, dosing: StepDosing, is_divided: bool) -> dict[str, str]:
        given = self._given
        if (given.dose_text and dosing.is_strength) or not (dosing.dose or dosing.as_typed):
            # It is then the dose beside the line that is divided.
            is_total = is_divided and given.milligrams and not given.unit.endswith("/day")
            return {"dose": given.dose_text, "unit": f"{given.unit}/day"} if is_total else {}
        # With no schedule, "50 mg tablet" only names the product.
        if dosing.dose is None or (dosing.is_strength and not dosing.schedule and given.is_dosed):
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

    def _frequency(self, schedule: Schedule | None, is_first: bool, step: OrderStep) -> dict[str, str]:
        given = self._given
        if schedule is None:
            return {} if is_first else {"frequency": ""}
        if given.frequency and is_first and "frequency" in self._keys:
            if given.schedule.as_needed and given.schedule.doses_a_day is None and not schedule.is_once:
                schedule = schedule._replace(as_needed=True)
            elif schedule.as_needed and schedule.doses_a_day is None and given.schedule.pattern is Pattern.EVERY:
                schedule = given.schedule._replace(as_needed=True)
            elif _doses_of(given.schedule) not in (_doses_of(schedule), *_summaries(step)):
                raise contradiction("frequency", self._keys["frequency"])
        return {"frequency": schedule_key(schedule)}

    def _route(self, ways: Sequence[Way], phrases: Sequence[Phrase], is_first: bool) -> dict[str, str]:
        given, route = self._given, route_of(ways)
        if route is None:
            conflicting = [each for each in phrases if ways_in([each])]
            self.unread += conflicting
            return {"route": f"{self._line.quote(conflicting)} {GAP}".strip()}
        is_shared = may_hide_a_steroid(self._name.typed, self._catalog.drugs)
        if (
            route in LOCAL_ROUTES
            and not given.route
            and (is_shared or is_route_of_another(self._line, phrases, self.unread))
        ):
            self.unread += having(phrases, DrugName, Way)
            return {"route": f"{self._line.quote(having(phrases, DrugName, Way))} {GAP}".strip()}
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
        line, phrases, unread = self._line, self._phrases, list(self.unread)
        keys = self._keys | self._remarks() | {"drug": self._full_name(self._name, phrases)}
        keys |= doubtful_dosing(line, phrases, unread, self._given)
        keys |= doubtful_dates(line, phrases, unread, self._given, self._today)
        if is_of_several_drugs:
            # No catalog has this name, so the row is put before a person, and may be in any class that its words name.
            keys |= {"drug": line.typed(phrases[0].start, phrases[-1].end), "route": ""}
            return entered_medication(keys, self._catalog)
        route = self._route(ways_in(phrases), phrases, is_first=True)
        if route.get("route") in LOCAL_ROUTES and may_not_be_local(line, phrases, unread):
            route["route"] = f"{line.quote([*having(phrases, Way), *unread])} {GAP}"
        return entered_medication(keys | route, self._catalog)


def _amount_of(row: Medication) -> object:
    is_total = row.unit.endswith("/day")
    return (
        (row.milligrams, is_total)
        if row.milligrams
        else (row.dose and row.dose.value, row.unread_dose, folded(row.unit))
    )


def _summaries(step: OrderStep) -> list[Schedule]:
    """Doses that are divided or side by side may be called daily, and a morning and an evening dose twice daily."""
    count = len(step.dosings)
    is_one_each = all(each.schedule and _doses_of(each.schedule) == DAILY for each in step.dosings)
    found = [DAILY] if count > 1 or having(step.phrases, Divided) else []
    return [*found, Schedule(Pattern.EVERY, (count, count))] if is_one_each else found


def _doses_of(schedule: Schedule) -> Schedule:
    return schedule._replace(hours_apart=None, times_of_day=())
