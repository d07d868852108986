"""One row of the medication list: a drug, its dose and schedule, and when it was started and stopped."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import NamedTuple, TypeVar

from pydantic import Field

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, inside, quoted, suggestion
from criteria.base.messages import joined, tr
from criteria.base.ranges import ABOVE_ZERO, Range, exactly
from criteria.base.shapes import Shape, Text, shaped
from criteria.base.text import NO_ANSWER, Written, folded, read_measurement, read_number, read_yes_no
from criteria.catalog.catalog import Catalog
from criteria.catalog.drugs import ROUTES, SYSTEMIC_ROUTES, Drug
from criteria.catalog.facts import choice_key
from criteria.catalog.units import DOSE_UNITS, Unit


class Frequency(NamedTuple):
    doses_a_day: int = 1  # On a day on which it is taken.
    days_apart: int = 1


FREQUENCIES = {
    "once": Frequency(),
    "daily": Frequency(),
    "twice_daily": Frequency(doses_a_day=2),
    "three_times_daily": Frequency(doses_a_day=3),
    "every_other_day": Frequency(days_apart=2),
    "weekly": Frequency(days_apart=7),
}

# "qd" and "od" are left out: they are misread as "qid" and "right eye" often enough to be banned on wards.
_SPELLINGS = {
    "once_daily": "daily",
    "每日一次": "daily",
    "bid": "twice_daily",
    "每日两次": "twice_daily",
    "tid": "three_times_daily",
    "每日三次": "three_times_daily",
    "alternate_days": "every_other_day",
    "隔日一次": "every_other_day",
    "once_weekly": "weekly",
    "每周一次": "weekly",
    "po": "oral",
    "口服": "oral",
    "intravenous": "iv",
    "静脉": "iv",
    "intramuscular": "im",
    "肌注": "im",
}
_ONGOING = frozenset({"ongoing", "continuing", "持续"})

Value = TypeVar("Value")


class DailyDose(NamedTuple):
    """For 30 mg every other day, the peak is 30 and the average is 15."""

    peak: Range
    average: Range


UNKNOWN_DOSE = DailyDose(ABOVE_ZERO, ABOVE_ZERO)


@dataclass(frozen=True, slots=True, eq=False)
class Medication:
    typed_name: str
    drug: Drug | None
    given_class: str
    # These are only for showing: the drug's main class, and any that the row adds.
    classes: frozenset[str]
    # These are what rules go by: every class that it is in, and those that it may be in.
    sure_classes: frozenset[str]
    possible_classes: frozenset[str]
    needs_route: bool
    dose: Written | None
    unit: str
    frequency: str
    route: str
    start: PartialDate | None
    stop: PartialDate | None
    ongoing: bool
    planned: bool  # Its stop is only planned.
    ineffective: bool | None
    half_life_days: Written | None
    study_treatment: bool
    is_exempt: bool  # No rule reads it, because it is the study's own treatment.
    # False for the study's own treatment, and for a route that rules on its classes ignore, such as a steroid cream.
    counts: bool
    source: str
    # A day's dose in milligrams of a class's reference drug, such as prednisone, for each class where it is known.
    daily_doses: Mapping[str, DailyDose]

    @property
    def name(self) -> str:
        return self.drug.name if self.drug else self.typed_name

    @property
    def identity(self) -> str:
        """This is the same for all rows of one drug, by whichever name they were entered."""
        return (self.drug.generic if self.drug else self.typed_name).casefold()

    def daily_dose(self, classes: Iterable[str]) -> DailyDose:
        """The dose as converted for the first of these classes that has an equivalent for the drug."""
        return next((self.daily_doses[name] for name in classes if name in self.daily_doses), UNKNOWN_DOSE)

    @property
    def peak(self) -> Range:
        return self.daily_dose(self.daily_doses).peak

    @property
    def average(self) -> Range:
        return self.daily_dose(self.daily_doses).average

    def as_raw(self) -> dict[str, object]:
        """As a case file holds it."""
        raw = {
            "drug": self.typed_name,
            "class": self.given_class,
            "dose": self.dose.text if self.dose else "",
            "unit": self.unit,
            "frequency": self.frequency,
            "route": self.route,
            "start": self.start.iso() if self.start else "",
            "stop": "ongoing" if self.ongoing else self.stop.iso() if self.stop else "",
            "planned": "yes" if self.planned else "",
            "ineffective": {True: "yes", False: "no", None: ""}[self.ineffective],
            "half_life_days": self.half_life_days.text if self.half_life_days else "",
            "study_treatment": "yes" if self.study_treatment else "",
            "source": self.source,
        }
        return {key: text for key, text in raw.items() if text}


class _RowShape(Shape):
    drug: Text
    drug_class: Text = Field("", alias="class")
    dose: Text = ""
    unit: Text = ""
    frequency: Text = ""
    route: Text = ""
    start: Text = ""
    stop: Text = ""
    planned: Text = ""
    ineffective: Text = ""
    half_life_days: Text = ""
    study_treatment: Text = ""
    source: Text = ""


def read_medication(raw: object, catalog: Catalog) -> Medication:
    row = shaped(_RowShape, raw)
    if not row.drug:
        raise InputError(tr("The drug has no name."), tr("Name it, or remove the row."), place=("drug",))
    known = catalog.drugs
    drug = known.find(row.drug)
    given = _field("class", row.drug_class, known.classes_named) or []
    given_class = given[0] if given else ""
    # A class from the user adds to the catalog's and never replaces it: a slip must not hide a steroid.
    own = drug.classes if drug else frozenset()
    classes = own.union(given)
    possible = drug.possible_classes if drug else known.classes_hinted_by(row.drug)
    is_dosed = bool((drug and drug.is_dosed) or (given_class and known.classes[given_class].reference))
    study_treatment = bool(_field("study_treatment", row.study_treatment, read_yes_no))
    if study_treatment and is_dosed:
        cause = tr("{drug} cannot be marked as study treatment.", drug=quoted(row.drug))
        raise InputError(cause, tr("Remove the mark: its doses always count."), place=("study_treatment",))
    frequency = _field("frequency", row.frequency, lambda text: _one_of(text, tuple(FREQUENCIES))) or ""
    route = _field("route", row.route, _read_route) or ""
    dose, unit = _read_dose(row, is_dosed and route in ("", *SYSTEMIC_ROUTES))
    ongoing = folded(row.stop) in _ONGOING
    start, stop = _field("start", row.start, read_date), None if ongoing else _field("stop", row.stop, _read_stop)
    if start and stop and stop.minutes[1] < start.minutes[0]:
        cause = tr("The last dose, {stop}, is before the first, {start}.", stop=stop, start=start)
        raise InputError(cause, tr("Correct one of the dates."), place=("stop",))
    potencies = known.potencies(drug) if drug else {}
    milligrams = _milligrams(row, dose) if dose and potencies else None
    doses = {name: _daily_dose(milligrams * each, frequency) for name, each in potencies.items() if milligrams}
    # The mark cannot hide a steroid that is one part of a product, any more than one that is given alone.
    is_exempt = study_treatment and not any(known.classes[name].reference for name in classes)
    counts_if_local = any(known.classes[name].every_route is not False for name in classes | possible)
    return Medication(
        typed_name=" ".join(row.drug.split()),
        drug=drug,
        given_class=given_class,
        classes=frozenset({drug.drug_class} if drug else ()) | ({given_class} - own - {""}),
        sure_classes=classes,
        possible_classes=possible - classes,
        needs_route=any(known.classes[name].needs_route for name in classes),
        dose=dose,
        unit=unit,
        frequency=frequency,
        route=route,
        start=start,
        stop=stop,
        ongoing=ongoing,
        planned=bool(_field("planned", row.planned, read_yes_no)),
        ineffective=_field("ineffective", row.ineffective, read_yes_no),
        half_life_days=_field("half_life_days", row.half_life_days, lambda text: _above_zero(read_number(text))),
        study_treatment=study_treatment,
        is_exempt=is_exempt,
        counts=not is_exempt and (route in ("", *SYSTEMIC_ROUTES) or counts_if_local),
        source=row.source,
        daily_doses=doses,
    )


def _field(key: str, text: str, read: Callable[[str], Value]) -> Value | None:
    with inside(key):
        return None if folded(text) in NO_ANSWER else read(text)


def _one_of(text: str, allowed: tuple[str, ...]) -> str:
    word = choice_key(text)
    if (word := _SPELLINGS.get(word, word)) not in allowed:
        raise InputError(tr("{text} is not allowed here.", text=quoted(text)), suggestion("", allowed))
    return word


def _read_stop(text: str) -> PartialDate:
    try:
        return read_date(text)
    except InputError as error:
        fix = joined("space", [error.fix, tr("If it has no end yet, write ongoing.")])
        raise InputError(error.cause, str(fix)) from None


def _read_route(text: str) -> str:
    # Someone who finds no such route in the list might choose a local one, which the rules would then ignore.
    if choice_key(text) in ("sc", "sq", "subcut", "subcutaneous", "皮下", "皮下注射"):
        raise InputError(tr("There is no subcutaneous route."), tr("Give it as im, which also counts as systemic."))
    return _one_of(text, ROUTES)


def _above_zero(number: Written) -> Written:
    if number.value <= 0:
        raise InputError(tr("This must be above zero."), tr("Leave it blank if it is unknown."))
    return number


def _read_dose(row: _RowShape, is_dosed: bool) -> tuple[Written | None, str]:
    """The dose and its unit. Only a drug whose doses are added up is held to a unit of mass."""
    measurement = _field("dose", row.dose, read_measurement)
    if measurement is None:
        return None, row.unit
    with inside("dose"):
        if measurement.comparator:
            raise InputError(tr("A dose must be one number."), tr("Leave it blank if it is unknown."))
        dose = _above_zero(measurement.number)
    if not is_dosed:
        return dose, row.unit or measurement.unit
    return dose, _unit_of_mass(row).name


def _unit_of_mass(row: _RowShape) -> Unit:
    with inside("unit"):
        spellings = [spelling for spelling in (row.unit, read_measurement(row.dose).unit) if spelling] or [""]
        unit, *others = {DOSE_UNITS.find(spelling, tr("The dose")) for spelling in spellings}
        if others:
            raise InputError(tr("The dose and `unit` name different units."), tr("Keep the one on the chart."))
    return unit


def _milligrams(row: _RowShape, dose: Written) -> Fraction | None:
    """This gives None for a dose in puffs or drops, which a local row may have."""
    try:
        return dose.value * _unit_of_mass(row).factor
    except InputError:
        return None


def _daily_dose(single: Fraction, frequency: str) -> DailyDose:
    """With no frequency, a dose could be taken any number of times a day, or once a week."""
    if not frequency:
        longest_interval = max(each.days_apart for each in FREQUENCIES.values())
        return DailyDose(Range(single, inf, False, True), Range(single / longest_interval, inf, False, True))
    doses, interval = FREQUENCIES[frequency]
    return DailyDose(exactly(single * doses), exactly(single * doses / interval))
