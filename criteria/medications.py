"""One row of the medication list."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import TypeVar

from pydantic import Field

from criteria.catalog.catalog import Catalog
from criteria.catalog.drugs import Drug
from criteria.catalog.facts import choice_key
from criteria.catalog.units import DOSE_UNITS
from criteria.errors import InputError, inside, quoted, suggestion
from criteria.files.shapes import Shape, Text, shaped
from criteria.translation import tr
from criteria.values.date_text import read_date
from criteria.values.dates import PartialDate
from criteria.values.ranges import ABOVE_ZERO, Range, exactly
from criteria.values.text import NO_ANSWER, Written, folded, read_measurement, read_number, read_yes_no

# Doses on a day of dosing, and days from one such day to the next.
FREQUENCIES = {
    "once": (1, 1),
    "daily": (1, 1),
    "twice_daily": (2, 1),
    "three_times_daily": (3, 1),
    "every_other_day": (1, 2),
    "weekly": (1, 7),
}
SYSTEMIC_ROUTES = ("oral", "iv", "im")
ROUTES = (*SYSTEMIC_ROUTES, "topical", "inhaled", "nasal", "ophthalmic", "intra_articular")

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


@dataclass(frozen=True, slots=True, eq=False)
class Medication:
    typed_name: str
    drug: Drug | None
    given_class: str
    classes: frozenset[str]  # empty if the drug is not recognized and was given no class
    needs_route: bool
    dose: Written | None
    unit: str
    frequency: str
    route: str
    start: PartialDate | None
    stop: PartialDate | None
    ongoing: bool
    planned: bool
    ineffective: bool | None
    half_life_days: Written | None
    study_treatment: bool
    source: str
    # A day's dose in milligrams of the class's reference drug, such as prednisone.
    peak: Range
    average: Range

    @property
    def name(self) -> str:
        return self.drug.name if self.drug else self.typed_name

    @property
    def counts(self) -> bool:
        return not self.study_treatment and self.route in ("", *SYSTEMIC_ROUTES)

    def as_raw(self) -> dict[str, object]:
        """As a case file holds it."""
        raw = {
            "drug": self.typed_name,
            "class": self.given_class,
            "dose": self.dose and self.dose.text,
            "unit": self.unit,
            "frequency": self.frequency,
            "route": self.route,
            "start": self.start and self.start.iso(),
            "stop": "ongoing" if self.ongoing else self.stop and self.stop.iso(),
            "planned": self.planned and "yes",
            "ineffective": self.ineffective is not None and ("yes" if self.ineffective else "no"),
            "half_life_days": self.half_life_days and self.half_life_days.text,
            "study_treatment": self.study_treatment and "yes",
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
    drug = catalog.drugs.find(row.drug)
    given_class = _field("class", row.drug_class, catalog.drugs.find_class) or ""
    # A class from the user adds to the catalog's and never replaces it: a slip must not hide a steroid.
    classes = frozenset({given_class, drug.drug_class if drug else ""} - {""})
    is_dosed = any(catalog.drugs.classes[name].reference for name in classes)
    study_treatment = bool(_field("study_treatment", row.study_treatment, read_yes_no))
    if study_treatment and is_dosed:
        cause = tr("{drug} cannot be marked as study treatment.", drug=quoted(row.drug))
        raise InputError(cause, tr("Remove the mark: its doses always count."), place=("study_treatment",))
    frequency = _field("frequency", row.frequency, lambda text: _one_of(text, tuple(FREQUENCIES))) or ""
    route = _field("route", row.route, _read_route) or ""
    dose, unit, milligrams = _read_dose(row, is_dosed and route in ("", *SYSTEMIC_ROUTES))
    ongoing = folded(row.stop) in _ONGOING
    start, stop = _field("start", row.start, read_date), None if ongoing else _field("stop", row.stop, _read_stop)
    if start and stop and stop.minutes[1] < start.minutes[0]:
        cause = tr("The last dose, {stop}, is before the first, {start}.", stop=stop, start=start)
        raise InputError(cause, tr("Correct one of the dates."), place=("stop",))
    peak, average = _daily_doses(milligrams * drug.potency if milligrams and drug and drug.potency else None, frequency)
    return Medication(
        typed_name=" ".join(row.drug.split()),
        drug=drug,
        given_class=given_class,
        classes=classes,
        needs_route=any(catalog.drugs.classes[name].needs_route for name in classes),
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
        source=row.source,
        peak=peak,
        average=average,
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
        raise InputError(error.cause, error.fix + " " + tr("If it has no end yet, write ongoing.")) from None


def _read_route(text: str) -> str:
    # Not among the routes, and it must not be mistaken for one of those that are ignored.
    if choice_key(text) in ("sc", "sq", "subcut", "subcutaneous", "皮下", "皮下注射"):
        raise InputError(tr("There is no subcutaneous route."), tr("Give it as im, which also counts as systemic."))
    return _one_of(text, ROUTES)


def _above_zero(number: Written) -> Written:
    if number.value <= 0:
        raise InputError(tr("This must be above zero."), tr("Leave it blank if it is unknown."))
    return number


def _read_dose(row: _RowShape, is_dosed: bool) -> tuple[Written | None, str, Fraction | None]:
    """The dose, its unit and, where doses are added up, its milligrams. Other drugs may have any unit."""
    measurement = _field("dose", row.dose, read_measurement)
    if measurement is None:
        return None, row.unit, None
    with inside("dose"):
        if measurement.comparator:
            raise InputError(tr("A dose must be one number."), tr("Leave it blank if it is unknown."))
        dose = _above_zero(measurement.number)
    if not is_dosed:
        return dose, row.unit or measurement.unit, None
    with inside("unit"):
        spellings = [spelling for spelling in (row.unit, measurement.unit) if spelling] or [""]
        unit, *others = {DOSE_UNITS.find(spelling, tr("The dose")) for spelling in spellings}
        if others:
            raise InputError(tr("The dose and `unit` name different units."), tr("Keep the one on the chart."))
    return dose, unit.name, dose.value * unit.factor


def _daily_doses(single: Fraction | None, frequency: str) -> tuple[Range, Range]:
    """Peak and average. With no frequency, a dose could be taken any number of times a day, or once a week."""
    if single is None:
        return ABOVE_ZERO, ABOVE_ZERO
    if not frequency:
        longest_interval = max(interval for _, interval in FREQUENCIES.values())
        return Range(single, inf, False, True), Range(single / longest_interval, inf, False, True)
    doses, interval = FREQUENCIES[frequency]
    return exactly(single * doses), exactly(single * doses / interval)
