"""One row of the medication list: a drug, its dose and schedule, and when it was started and stopped.

Nobody has to record something untrue. A dose, frequency or route that is not understood is kept as it was typed, and
counts as unknown. For the same reason a stored row stays readable whatever the catalog later learns about its drug.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import NamedTuple, TypeVar

from pydantic import Field

from criteria.base.citations import CITES, Citation, read_citation
from criteria.base.date_text import is_unknown_date, read_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, inside, quoted
from criteria.base.messages import joined, tr
from criteria.base.ranges import ABOVE_ZERO, Range, exactly, multiply
from criteria.base.shapes import Shape, Text, shaped
from criteria.base.text import NO_ANSWER, Written, folded, read_measurement, read_number, read_yes_no
from criteria.cases.prescribing.route_text import read_route
from criteria.cases.prescribing.scanning import GAP
from criteria.cases.prescribing.schedule_text import read_schedule, schedule_key
from criteria.cases.schedules import DAILY, UNKNOWN_SCHEDULE, Schedule
from criteria.catalog.catalog import Catalog
from criteria.catalog.drugs import Drug
from criteria.catalog.routes import LOCAL_ROUTES, ROUTES
from criteria.catalog.units import DOSE_UNITS, Unit

# These keys of a stored value are for people. No rule reads them, so no judgment or signature hangs on them.
REMARKS = ("source", CITES, "laboratory", "indication", "comment", "as_written")
ONGOING_WORDS = frozenset(
    {"ongoing", "continuing", "continues", "continued", "current", "present", "持续", "至今", "继续", "长期", "持续中"}
)
_PER_DAY = re.compile(r" ?(?:/ ?(?:day|d|24 ?h|日|天)|per day)$")
_NOT_ABOVE_ZERO = re.compile(r"(?:-[0-9.]+|[0.]*0[0.]*)(?: ?[^\W\d]+)?")

Value = TypeVar("Value")


class DailyDose(NamedTuple):
    """For 30 mg every other day, the peak is 30 and the average is 15. The peak is what falls on a dose day."""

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
    is_dosed: bool  # Its doses are added up, so they are unknown unless they are in a unit of mass.
    dose: Written | None
    unread_dose: str  # As typed, if it is not one number.
    unit: str
    milligrams: Fraction | None  # The dose, if its unit is one of mass.
    schedule: Schedule
    frequency: str  # The schedule's key; or the words as typed, if they were not understood.
    route: str  # One of `ROUTES`; or empty, if it was left blank or not understood.
    unread_route: str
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
    cites: Citation | None
    indication: str
    comment: str
    as_written: str  # The line that it was read from, if it was entered as an order.
    # A day's dose in milligrams of a class's reference drug, such as prednisone, for each class where it is known.
    daily_doses: Mapping[str, DailyDose]

    @property
    def name(self) -> str:
        return self.drug.name if self.drug else self.typed_name

    @property
    def identity(self) -> str:
        """This is the same for all rows of one drug, by whichever name they were entered."""
        return (self.drug.generic if self.drug else self.typed_name).casefold()

    @property
    def unread_frequency(self) -> str:
        return self.frequency if self.schedule == UNKNOWN_SCHEDULE else ""

    @property
    def unread_unit(self) -> str:
        """The unit as it was typed, unless it is one of mass."""
        return "" if _unit_of_mass(self.unit)[0] else self.unit

    @property
    def is_unread_order(self) -> bool:
        """Whether its dose and frequency are only scraps of an order that was not understood, which reads better."""
        kept = (self.unread_dose, self.unread_frequency)
        return all(kept) and all(scrap.strip() in self.as_written for text in kept for scrap in text.split("…"))

    @property
    def dose_text(self) -> str:
        return self.dose.text if self.dose else self.unread_dose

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
            "dose": self.dose_text,
            "unit": self.unit,
            "frequency": self.frequency,
            "route": self.route or self.unread_route,
            "start": self.start.iso() if self.start else "",
            "stop": "ongoing" if self.ongoing else self.stop.iso() if self.stop else "",
            "planned": "yes" if self.planned else "",
            "ineffective": {True: "yes", False: "no", None: ""}[self.ineffective],
            "half_life_days": self.half_life_days.text if self.half_life_days else "",
            "study_treatment": "yes" if self.study_treatment else "",
            "source": self.source,
            CITES: self.cites.as_raw() if self.cites else "",
            "indication": self.indication,
            "comment": self.comment,
            "as_written": self.as_written,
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
    cites: Text = ""
    indication: Text = ""
    comment: Text = ""
    as_written: Text = ""


def entered_medication(raw: object, catalog: Catalog) -> Medication:
    """A row that someone is entering now. It is held to more than a stored one, whose drug may be newly known."""
    row = read_medication(raw, catalog)
    if row.study_treatment and row.is_dosed:
        cause = tr("{drug} cannot be marked as study treatment.", drug=quoted(row.typed_name))
        raise InputError(cause, tr("Remove the mark: its doses always count."), place=("study_treatment",))
    return row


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
    dose, unit = _read_dose(row)
    mass, is_daily_total = _unit_of_mass(unit)
    frequency, typed_route = _typed(row.frequency), _typed(row.route)
    schedule = read_schedule(frequency) if frequency else DAILY if is_daily_total else None
    route = (typed_route if typed_route in ROUTES else read_route(typed_route)) or ""
    ongoing = folded(row.stop) in ONGOING_WORDS
    start = None if is_unknown_date(row.start) else _field("start", row.start, read_date)
    stop = None if ongoing or is_unknown_date(row.stop) else _field("stop", row.stop, _read_stop)
    if start and stop and stop.minutes[1] < start.minutes[0]:
        cause = tr("The last dose, {stop}, is before the first, {start}.", stop=stop, start=start)
        raise InputError(cause, tr("Correct one of the dates."), place=("stop",))
    frequency = schedule_key(schedule) if schedule else frequency
    if schedule and schedule.is_once and (ongoing or (start and stop and start.last < stop.first)):
        schedule = schedule._replace(is_contradicted=True)
    milligrams = dose.value * mass.factor if dose and mass else None
    potencies = known.potencies(drug) if drug and milligrams else {}
    doses = {
        name: _daily_dose(milligrams * potency, schedule or UNKNOWN_SCHEDULE, is_daily_total)
        for name, potency in potencies.items()
        if milligrams
    }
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
        is_dosed=is_dosed,
        dose=dose,
        unread_dose="" if dose else _typed(row.dose),
        unit=mass.name + ("/day" if is_daily_total else "") if mass and is_dosed else unit,
        milligrams=milligrams,
        schedule=schedule or UNKNOWN_SCHEDULE,
        frequency=frequency,
        route=route,
        unread_route="" if route else typed_route,
        start=start,
        stop=stop,
        ongoing=ongoing,
        planned=bool(_field("planned", row.planned, read_yes_no)),
        ineffective=_field("ineffective", row.ineffective, read_yes_no),
        half_life_days=_field("half_life_days", row.half_life_days, lambda text: _above_zero(read_number(text))),
        study_treatment=study_treatment,
        is_exempt=is_exempt,
        counts=not is_exempt and (route not in LOCAL_ROUTES or counts_if_local),
        source=row.source,
        cites=read_citation(row.cites),
        indication=row.indication,
        comment=row.comment,
        as_written=row.as_written,
        daily_doses=doses,
    )


def _field(key: str, text: str, read: Callable[[str], Value]) -> Value | None:
    with inside(key):
        return None if folded(text) in NO_ANSWER else read(text)


def _typed(text: str) -> str:
    return "" if folded(text) in NO_ANSWER else " ".join(text.split())


def _read_stop(text: str) -> PartialDate:
    try:
        return read_date(text)
    except InputError as error:
        fix = joined("space", [error.fix, tr("If it has no end yet, write ongoing.")])
        raise InputError(error.cause, str(fix)) from None


def _above_zero(number: Written) -> Written:
    if number.value <= 0:
        raise InputError(tr("This must be above zero."), tr("Leave it blank if it is unknown."))
    return number


def _read_dose(row: _RowShape) -> tuple[Written | None, str]:
    """The dose, if it is one number with at most one unit, and that unit."""
    if _NOT_ABOVE_ZERO.fullmatch(folded(row.dose)):
        raise InputError(tr("This must be above zero."), tr("Leave it blank if it is unknown."), place=("dose",))
    if GAP in row.dose:
        return None, row.unit
    try:
        comparator, number, unit = read_measurement(row.dose)
    except InputError:
        return None, row.unit
    # What follows the number in "10-20" or "1/2" is no unit.
    is_one_number = not comparator and number.value > 0 and (not unit or unit[0].isalpha() or unit == "%")
    units = {_unit_of_mass(each) if _unit_of_mass(each)[0] else folded(each) for each in (unit, row.unit) if each}
    return (number, row.unit or unit) if is_one_number and len(units) < 2 else (None, row.unit)


def _unit_of_mass(spelling: str) -> tuple[Unit | None, bool]:
    """None for tablets, puffs or mg/kg. With it comes whether the dose is a whole day's, as in mg/day."""
    plain, is_daily_total = _PER_DAY.subn("", folded(spelling))
    try:
        return DOSE_UNITS.find(plain, ""), bool(is_daily_total)
    except InputError:
        return None, False


def _daily_dose(dose: Fraction, schedule: Schedule, is_daily_total: bool) -> DailyDose:
    fewest, most = schedule.doses_a_day or (1, inf)
    if is_daily_total:
        if not schedule.is_every_day:
            # "20 mg/day, every other day" may mean 20 mg or 40 mg on a dose day.
            return UNKNOWN_DOSE
        peak = Range(0, dose, True) if schedule.as_needed else exactly(dose)
    elif fewest == most and (most == 1 or not schedule.as_needed):
        peak = exactly(dose * most)
    else:
        peak = Range(dose if schedule.as_needed else dose * fewest, dose * most, False, most == inf)
    return DailyDose(peak, multiply(peak, schedule.share_of_days))
