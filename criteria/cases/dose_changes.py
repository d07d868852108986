"""What stopping a drug, changing its dose or tapering it does to the medication list.

A row has one dose, so a change ends the old row and adds new ones. Three things keep the list true. No day is counted
twice. A row's `stop` is a day on which a dose was taken, which for a weekly drug is seldom the eve of the change. And
the later steps of a taper give way to what replaces them, while another prescription of the drug, such as the evening's
dose beside the morning's, is left alone with all of its steps.

`revised` only works this out, so that what the user is shown beforehand is the very thing that is then saved.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from criteria.base.citations import CITES, Citation
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.text import read_measurement
from criteria.cases.medications import Medication, entered_medication, read_medication
from criteria.cases.prescribing.orders import Order, read_order
from criteria.cases.schedules import Pattern, Schedule
from criteria.catalog.catalog import Catalog

# What a new row takes over from the old one. Whether the drug failed was said of the old dose, and is not among them.
_KEPT = ("drug", "class", "unit", "frequency", "route", "half_life_days", "study_treatment", "indication")
_DAY = timedelta(days=1)


class Stop(NamedTuple):
    last_dose: PartialDate


class NewDose(NamedTuple):
    first_day: date
    given: Mapping[str, str]  # The keys of a row that change. Without a `stop`, it ends when the old dose would have.
    last_old_dose: PartialDate | None = None  # Needed only if the schedule does not tell.


class TaperStep(NamedTuple):
    dose: str
    days: int | None  # None for a last step that goes on.


class Taper(NamedTuple):
    first_day: date
    steps: Sequence[TaperStep] | str  # Or a line, as it was prescribed.
    last_old_dose: PartialDate | None = None


Change = Stop | NewDose | Taper


class Revision(NamedTuple):
    replaced: Mapping[Medication, Medication | None]  # What becomes of each listed row. None if it is dropped.
    added: tuple[Medication, ...] = ()
    order: Order | None = None  # The line that the new rows were read from.


class LastDoseUnknown(InputError):
    def __init__(self) -> None:
        cause = tr("The schedule does not tell when the old dose is last taken.")
        super().__init__(cause, tr("Give that day."), place=("last_old_dose",))


class _LaterRowBegun(InputError):
    def __init__(self, key: str) -> None:
        cause = tr("A later row of this drug has begun by then.")
        super().__init__(cause, tr("Choose that row, or correct the date."), place=(key,))


def follows(row: Medication, before: Medication) -> bool:
    """Whether `row` takes over from `before`: it begins after its last dose, and no later than the next was due."""
    last = last_dose_of(before)
    if not (row.start and last and is_same_treatment(row, before)):
        return False
    _, _, longest_gap = before.schedule.cycle or (1, 1, 1)
    return 0 < (row.start.first - last.last).days <= longest_gap


def is_same_treatment(one: Medication, other: Medication) -> bool:
    return (one.identity, one.route, one.unread_route) == (other.identity, other.route, other.unread_route)


def last_dose_of(row: Medication) -> PartialDate | None:
    return row.stop or (row.start if row.schedule.is_once and not row.ongoing else None)


def revised(
    listed: Sequence[Medication],
    row: Medication,
    change: Change,
    catalog: Catalog,
    today: date,
    cites: Citation | None = None,
) -> Revision:
    """`row` is the one of `listed` that the user chose. The change may fall in any of the steps that follow it.

    `cites` is where the change was read. The new doses cite it, and so does a row that is stopped.
    """
    reviser = _Reviser(listed, row, catalog, today, cites)
    match change:
        case Stop():
            return reviser.stop(change.last_dose)
        case NewDose():
            return reviser.change_dose(change)
        case Taper():
            return reviser.taper(change)


class _Reviser:
    def __init__(
        self, listed: Sequence[Medication], row: Medication, catalog: Catalog, today: date, cites: Citation | None
    ) -> None:
        self._row, self._catalog, self._today = row, catalog, today
        self._cited = {CITES: cites.as_raw()} if cites else {}
        self._same = sorted((each for each in listed if is_same_treatment(each, row)), key=_first_day)
        self._before = {each: _steps_before(each, self._same) for each in self._same}
        self._steps = self._with_later_steps([row])

    def _with_later_steps(self, rows: Sequence[Medication]) -> list[Medication]:
        """A step that also takes over from some other row is not theirs alone, and so is not among them."""
        steps = list(rows)
        for each, before in self._before.items():
            if before and each not in steps and all(one in steps for one in before):
                steps.append(each)
        return steps

    def stop(self, last_dose: PartialDate) -> Revision:
        # "This month" says that it has stopped already, so the steps that were planned for later in it never began.
        by = last_dose.last if last_dose.first > self._today else min(last_dose.last, self._today)
        begun = [step for step in self._steps if _first_day(step) <= by] or [self._row]
        # There are several if one dose went on as two, such as one for the morning and one for the evening.
        final = [step for step in begun if not any(step in self._before[each] for each in begun)]
        running = [step for step in final if _last_day(step) >= last_dose.first] or [max(final, key=_last_day)]
        replaced: dict[Medication, Medication | None] = {step: None for step in self._steps if step not in begun}
        for step in running:
            if any(_last_day(step) < _first_day(each) <= by and each not in self._steps for each in self._same):
                raise _LaterRowBegun("stop")
            is_planned = max(last_dose.first, _first_day(step)) > self._today
            replaced[step] = self._ended(self._with(step, **self._cited), last_dose, planned=is_planned)
        return Revision(replaced)

    def change_dose(self, change: NewDose) -> Revision:
        first = change.first_day
        current = next((step for step in reversed(self._steps) if _first_day(step) <= first), self._row)
        following = next((step for step in self._steps if current in self._before[step]), None)
        new = self._new_row(first, change.given)
        if not change.given.get("stop"):
            new = self._new_row(first, {**change.given, **_end_as_before(new, current, following)})
        replaced = self._making_room([new], change.last_old_dose)
        # A dose for a few days in the middle of a step must not leave a hole in the taper.
        rest = self._rest_of(current, _last_day(new)) if following and _first_day(current) < first else None
        return Revision(replaced, (new, rest) if rest else (new,))

    def taper(self, change: Taper) -> Revision:
        if isinstance(change.steps, str):
            order = self._read(change.steps, change.first_day)
            rows = order.rows
        else:
            order, rows = None, tuple(self._rows_of(change.steps, change.first_day))
        if not rows:
            raise InputError(tr("The taper has no steps yet."), tr("Give a dose and its days."), place=("steps",))
        replaced = self._making_room(rows, change.last_old_dose)
        abandoned = {step: None for step in self._steps if _first_day(step) >= _first_day(rows[0])}
        return Revision(replaced | abandoned, rows, order)

    def _rows_of(self, steps: Sequence[TaperStep], first: date) -> Iterator[Medication]:
        for number, step in enumerate(steps, 1):
            if step.days is None:
                if number < len(steps):
                    cause = tr("Step {number} has no length, which only the last may lack.", number=number)
                    raise InputError(cause, tr("Give its days."), place=("steps",))
                yield self._new_row(first, {"dose": step.dose, "stop": "ongoing"})
                return
            end, schedule = first + timedelta(days=step.days - 1), self._row.schedule
            last = _last_dose_day(schedule, PartialDate.on(first), end)
            if last is None and schedule.pattern is Pattern.WEEKDAYS and not schedule.as_needed:
                cause = tr("No dose falls in the days of step {number}.", number=number)
                raise InputError(cause, tr("Correct its length or the first day."), place=("steps",))
            # If the dose days are not known, the step's last day is the safe one: no washout clears too soon.
            yield self._new_row(first, {"dose": step.dose, "stop": (last or end).isoformat()})
            first = end + _DAY

    def _read(self, line: str, first_day: date) -> Order:
        """The old row supplies whatever the line leaves out, even the drug's name."""
        given = self._kept() | {"start": first_day.isoformat()}
        # A schedule in the line stands alone. Joined to an old "as needed", its "daily" would only be a ceiling.
        order = self._read_with(line, {key: text for key, text in given.items() if key != "frequency"})
        if order.unread or not order.rows[0].frequency:
            order = self._read_with(line, given)
        if any(row.identity != self._row.identity for row in order.rows):
            cause = tr("This line is not only about {drug}.", drug=self._row.typed_name)
            raise InputError(cause, tr("Give just its doses."), place=("line",))
        return order._replace(rows=tuple(with_plan_marked(row, self._today) for row in order.rows))

    def _read_with(self, line: str, given: dict[str, object]) -> Order:
        while True:
            try:
                return read_order(line, self._catalog, given, self._today)
            except InputError as error:
                if not (error.place and error.place[0] in given):
                    raise
                del given[str(error.place[0])]  # The line says otherwise, and it is the newer.

    def _kept(self) -> dict[str, object]:
        row = replace(self._row, study_treatment=self._row.study_treatment and not self._row.is_dosed)
        return {key: text for key, text in row.as_raw().items() if key in _KEPT} | self._cited

    def _new_row(self, first: date, given: Mapping[str, object]) -> Medication:
        raw = self._kept() | {"start": first.isoformat(), **given}
        with suppress(InputError):
            if read_measurement(str(raw.get("dose", "")))[2]:
                raw.pop("unit", None)  # The dose brings its own.
        return with_plan_marked(entered_medication(raw, self._catalog), self._today)

    def _making_room(
        self, new: Sequence[Medication], last_old_dose: PartialDate | None
    ) -> dict[Medication, Medication | None]:
        """The old row's steps give way, and so does a restart that was planned for after them. No other row does."""
        first, last = _first_day(new[0]), max(map(_last_day, new))
        if first < _first_day(self._row) or not (new[0].start and new[0].start.is_full):
            cause = tr("The new dose needs a full date, on or after the first day of the old one.")
            raise InputError(cause, tr("Correct the date."), place=("first_day",))
        over = max(map(_last_day, self._steps))
        restarts = [
            row
            for row, before in self._before.items()
            if _first_day(row) > over and all(_last_day(each) < _first_day(self._row) for each in before)
        ]
        replaced: dict[Medication, Medication | None] = {}
        for row in self._with_later_steps([*self._steps, *restarts]):
            if _last_day(row) < first or _first_day(row) > last:
                continue
            if row not in self._steps and _first_day(row) <= self._today:
                raise _LaterRowBegun("first_day")
            replaced[row] = (
                self._cut(row, first, last_old_dose) if _first_day(row) < first else self._rest_of(row, last)
            )
        return replaced

    def _rest_of(self, row: Medication, after: date) -> Medication | None:
        """The row from its first dose after that day. None if it has none."""
        if _last_day(row) <= after:
            return None
        due = _last_dose_day(row.schedule, row.start, after) if row.schedule.pattern is Pattern.EVERY else None
        start = due + timedelta(days=row.schedule.days_apart) if due else after + _DAY
        return self._with(row, start=min(start, _last_day(row)).isoformat())

    def _cut(self, row: Medication, first: date, given: PartialDate | None) -> Medication:
        if known := _last_dose_day(row.schedule, row.start, first - _DAY):
            given = given or PartialDate.on(known)
        if given is None:
            raise LastDoseUnknown
        if given.last >= first:
            cause = tr("The old dose must end before the new one begins.")
            raise InputError(cause, tr("Correct one of the dates."), place=("last_old_dose",))
        return self._ended(row, given, planned=given.first >= self._today)

    def _ended(self, row: Medication, last_dose: PartialDate, *, planned: bool) -> Medication:
        return self._with(row, stop=last_dose.iso(), planned="yes" if planned else "")

    def _with(self, row: Medication, **keys: str) -> Medication:
        return read_medication(row.as_raw() | keys, self._catalog)


def with_plan_marked(row: Medication, today: date) -> Medication:
    """A last dose in the future is marked as planned. Otherwise it would count as taken once its day had gone by."""
    last = last_dose_of(row)
    return replace(row, planned=True) if last and last.first > today else row


def _steps_before(row: Medication, same: Sequence[Medication]) -> list[Medication]:
    """The rows that this one takes over from. Of two that end together, it is the one whose schedule it keeps."""
    ended = [each for each in same if follows(row, each)]
    latest = [each for each in ended if not any(follows(other, each) for other in ended)]

    def likeness(each: Medication) -> tuple[bool, bool]:
        return each.frequency == row.frequency, (_first_day(row) - _last_day(each)).days == each.schedule.days_apart

    best = max(map(likeness, latest), default=None)
    return [each for each in latest if likeness(each) == best]


def _end_as_before(new: Medication, old: Medication, following: Medication | None) -> dict[str, object]:
    """A new dose lasts until the next step, or as long as the old one would have. Its stop is one of its own days."""
    is_within = _first_day(new) <= _last_day(old)
    end = {key: text for key, text in old.as_raw().items() if key in ("stop", "planned") and is_within}
    if not (following or (is_within and old.planned and old.stop and old.stop.is_full)):
        return end
    by = _first_day(following) - _DAY if following else _last_day(old)
    last = _last_dose_day(new.schedule, new.start, by) or (_last_day(old) if is_within else by)
    return end if last == _last_day(old) else end | {"stop": last.isoformat()}


def _first_day(row: Medication) -> date:
    return row.start.first if row.start else date.min


def _last_day(row: Medication) -> date:
    return last.last if (last := last_dose_of(row)) else date.max


def _last_dose_day(schedule: Schedule, start: PartialDate | None, by: date) -> date | None:
    """The last day up to `by` on which a dose falls. None if that cannot be told."""
    if schedule.as_needed:
        return None
    if schedule.is_every_day:
        return by
    if schedule.pattern is Pattern.EVERY and start and start.is_full:
        return by - timedelta(days=(by - start.first).days % schedule.days_apart)
    if schedule.pattern is Pattern.WEEKDAYS:
        day = by - timedelta(days=min((by.weekday() - weekday) % 7 for weekday in schedule.weekdays))
        return day if start is None or day >= start.first else None
    return None
