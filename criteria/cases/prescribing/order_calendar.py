"""Putting an order's steps on the calendar, each beginning on the day after the last one ends.

A date that is worked out from a partial one is a span of days. A row can hold only a day, a month or a year, so it gets
the smallest of those that holds the span. A later step that cannot be dated even so is `Unclear`: a row with no start
would claim to have begun before screening.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import count, islice
from typing import NamedTuple

from criteria.base.date_text import LAST_YEAR, read_date
from criteria.base.dates import Duration, PartialDate
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.cases.medications import Medication
from criteria.cases.prescribing.amount_words import DrugAmount
from criteria.cases.prescribing.order_parts import OrderStep, StepDosing, Unclear, having
from criteria.cases.prescribing.order_words import Cue, Dated, DateRole, Lasting, Reduction
from criteria.cases.prescribing.scanning import Phrase
from criteria.cases.prescribing.schedule_words import Joiner, Often
from criteria.cases.schedules import ONCE, Pattern, Schedule

_RELATIVE = {"yesterday": "t-1", "tomorrow": "t+1"}
_MOST_DAYS = 366 * 50


@dataclass
class StepDates:
    start: PartialDate | None = None
    stop: PartialDate | None = None
    ongoing: bool = False
    is_since: bool = False  # It goes on unless something says that it ends.


class Placed(NamedTuple):
    step: OrderStep
    dosing: StepDosing
    start: PartialDate | None
    stop: PartialDate | None
    ongoing: bool


def contradiction(key: str, given: object) -> InputError:
    cause = tr("{value} contradicts the order.", value=quoted(given))
    return InputError(cause, tr("Correct one of them, or leave it out."), place=(key,))


def date_in(phrase: Phrase, today: date | None) -> PartialDate:
    assert isinstance(phrase.meaning, Dated)
    text = phrase.meaning.text.replace(" at ", " ").replace(" of ", " ")
    try:
        return read_date(_RELATIVE.get(text, text), today=today)
    except InputError:
        raise Unclear([phrase]) from None


def placed(steps: Sequence[OrderStep], given: Medication, today: date | None) -> list[Placed]:
    """`given` has the dates that were given beside the line."""
    days = having(steps[0].phrases, Dated)
    if len(steps) == 1 and len(days) > 1 and steps[0].dosings[0].schedule == ONCE and _are_single_days(days):
        return _on_each_day(steps[0], days, given, today)
    dates = [_stated(step, number > 0, given, today) for number, step in enumerate(steps)]
    _move_trailing_start(steps, dates, given)
    if len(steps) == 1 and steps[0].dosings[0].schedule == ONCE and not having(steps[0].phrases, Lasting):
        # A single dose needs only one of its dates, and is stored with those that it was given.
        _add_given(dates, given)
        return [Placed(steps[0], steps[0].dosings[0], dates[0].start, dates[0].stop, dates[0].ongoing)]
    _chain(steps, [replace(each) for each in dates], None)
    _add_given(dates, given)
    _chain(steps, dates, given)
    last = dates[-1]
    is_open = not last.stop and not steps[-1].lasting and not having(steps[-1].phrases, Cue.STOPPED, Cue.UNDATED_END)
    last.ongoing = last.ongoing or (is_open and any(each.is_since for each in dates))
    rows = [row for step, own in zip(steps, dates, strict=True) for row in _rows(step, own, own is last)]
    for row in rows:
        if (row.step is not steps[0] and not row.start) or (row.step is not steps[-1] and not row.stop):
            raise Unclear(
                phrase for step in steps[1:] for phrase in having(step.phrases, DrugAmount, Often, Lasting, Reduction)
            )
    return rows


def _are_single_days(phrases: Sequence[Phrase]) -> bool:
    return all(
        isinstance(each.meaning, Dated) and each.meaning.role in (DateRole.ON, DateRole.BARE) for each in phrases
    )


def _on_each_day(step: OrderStep, phrases: Sequence[Phrase], given: Medication, today: date | None) -> list[Placed]:
    days = sorted({date_in(each, today) for each in phrases}, key=lambda day: day.minutes)
    if len(days) < len(phrases) or having(step.phrases, Cue.STARTED, Cue.STOPPED, Cue.ONGOING):
        raise Unclear(phrases)
    _add_given([StepDates(days[0], days[-1])], given)
    return [Placed(step, step.dosings[0], day, day, False) for day in days]


def _stated(step: OrderStep, is_later: bool, given: Medication, today: date | None) -> StepDates:
    dates, phrases = StepDates(), having(step.phrases, Dated)
    started, stopped, ongoing = (having(step.phrases, cue) for cue in (Cue.STARTED, Cue.STOPPED, Cue.ONGOING))
    schedule = step.dosings[0].schedule
    for number, phrase in enumerate(phrases):
        assert isinstance(phrase.meaning, Dated)
        role, day = phrase.meaning.role, date_in(phrase, today)
        is_loose = role in (DateRole.ON, DateRole.BARE) or (role is DateRole.DASH and not number)
        if is_loose and stopped and not started and number == len(phrases) - 1:
            role = DateRole.STOP
        elif is_loose and (started or ongoing or is_later or step.lasting or number < len(phrases) - 1):
            role = DateRole.START
        elif role is DateRole.ON and (schedule is None or not day.is_full) and len(phrases) == 1:
            dates.stop = day
        elif is_loose and not number:
            raise Unclear([phrase])
        # Two dates side by side are a first and a last day, but with a comma or "and" they are a list.
        is_second = number > 0 and (
            role is DateRole.DASH or (role is DateRole.BARE and phrase.start - phrases[0].end < 2)
        )
        is_stop = role is DateRole.STOP or is_second
        if dates.stop if is_stop else dates.start:
            raise Unclear(phrases)
        if is_stop:
            dates.stop = day
        else:
            dates.start, dates.is_since = day, role is DateRole.SINCE
    if stopped and (ongoing or not (dates.stop or given.stop or step.lasting)):
        raise Unclear(stopped)
    if stopped and any(each.start > stopped[0].start for each in having(step.phrases, Lasting)):
        raise Unclear(stopped)
    if ongoing and (dates.stop or having(step.phrases, Lasting)):
        raise Unclear(ongoing)
    dates.ongoing = bool(ongoing)
    return dates


def _move_trailing_start(steps: Sequence[OrderStep], dates: Sequence[StepDates], given: Medication) -> None:
    """A start at the end of a taper may be that of the whole, or of the last step."""
    last, phrases = dates[-1], steps[-1].phrases
    if len(steps) == 1 or not last.start or any(each.start or each.stop for each in dates[:-1]):
        return
    phrase = having(phrases, Dated)[0]
    is_trailing = not any(each.start > phrase.start for each in having(phrases, DrugAmount))
    if not is_trailing or not all(step.lasting for step in steps[:-1]) or (given.start and given.start != last.start):
        return
    is_set_off = phrases[phrases.index(phrase) - 1].meaning is Joiner.PAUSE and not last.is_since
    if not (given.start or is_set_off):
        raise Unclear([phrase])
    dates[0].start, last.start = last.start, None


def _add_given(dates: Sequence[StepDates], given: Medication) -> None:
    first, last = dates[0], dates[-1]
    if given.start:
        first.start = _narrower("start", first.start, given.start)
    if given.stop:
        if last.ongoing:
            raise contradiction("stop", given.stop)
        last.stop = _narrower("stop", last.stop, given.stop)
    if given.ongoing:
        if last.stop:
            raise contradiction("stop", tr("ongoing"))
        last.ongoing = True


def _narrower(key: str, stated: PartialDate | None, given: PartialDate) -> PartialDate:
    if stated and (not _meet(stated, given) or (stated.time and given.time and stated != given)):
        raise contradiction(key, given)
    return min(given, stated or given, key=lambda day: day.minutes[1] - day.minutes[0])


def _meet(one: PartialDate, other: PartialDate) -> bool:
    return one.first <= other.last and other.first <= one.last


def _moved(day: PartialDate, days: int) -> PartialDate:
    return day.shifted(Duration(days, "days"))


def _chain(steps: Sequence[OrderStep], dates: Sequence[StepDates], given: Medication | None) -> None:
    """Fill in what follows from the lengths. The line is tried alone first, so that a clash is blamed on its cause."""

    def clash(step: OrderStep) -> Exception:
        if given is None:
            return Unclear(having(step.phrases, Dated, Lasting, Cue.ONGOING) or step.phrases)
        if given.stop or given.ongoing:
            return contradiction("stop", given.stop or tr("ongoing"))
        return contradiction("start", given.start)

    following: PartialDate | None = None
    for number, (step, own) in enumerate(zip(steps, dates, strict=True)):
        before = dates[number - 1] if number else StepDates()
        if own.start and following and steps[number - 1].lasting and not _meet(own.start, following):
            raise clash(step)
        if before.ongoing or (own.start and before.stop and own.start.last <= before.stop.first):
            raise clash(step)
        own.start, following = own.start or following, None
        if own.start and step.lasting and (ends := _ends(step, step.lasting, own.start, own is dates[-1])):
            last_dose, following = ends
            allowed = PartialDate(last_dose.first, max(last_dose.last, following.last - timedelta(days=1)))
            if own.ongoing or (own.stop and not _meet(own.stop, allowed)):
                raise clash(step)
            own.stop = own.stop if own.stop and (own.stop.is_full or not last_dose.is_full) else last_dose
        elif own.ongoing and step.lasting and not (step.lasting.duration and step.lasting.duration.months):
            # Only "for 5 years" may say how long it has been going on.
            raise clash(step)
        elif own.stop and all(each.schedule and each.schedule.is_every_day for each in step.dosings):
            following = _moved(own.stop, 1)
    for number in reversed(range(len(steps))):
        step, own = steps[number], dates[number]
        if not own.stop and own is not dates[-1] and (next_start := dates[number + 1].start):
            own.stop = _moved(next_start, -1)
        if own.stop and not own.start and (days := _days_of(step)):
            own.start = _moved(own.stop, 1 - days)
        if own.start and own.stop and own.stop.last < own.start.first:
            raise clash(step)


def _days_of(step: OrderStep) -> int | None:
    """How many days it has, if its last day is a dose day wherever it falls."""
    lasting, schedule = step.lasting, step.dosings[0].schedule
    if not lasting or (schedule and not schedule.is_every_day):
        return None
    if lasting.duration:
        return None if lasting.duration.months else lasting.duration.days
    return lasting.doses if schedule and schedule.doses_a_day == (1, 1) and not schedule.as_needed else None


def _ends(
    step: OrderStep, lasting: Lasting, start: PartialDate, is_last: bool
) -> tuple[PartialDate, PartialDate] | None:
    """Its stop, and the first day of what follows. A step that another follows covers all its days, to leave no gap."""
    schedule = step.dosings[0].schedule
    longest = (
        lasting.duration.days if lasting.duration else lasting.doses * ((schedule and schedule.cycle) or (1, 1, 1))[2]
    )
    if longest > _MOST_DAYS or start.last.year + longest // 365 >= LAST_YEAR:
        raise Unclear(having(step.phrases, Lasting, Reduction))
    if is_last and (doses := _monthly_doses(schedule, lasting)):
        lasting = Lasting(None, doses)
    if lasting.duration:
        following = start.shifted(lasting.duration)
        stop = _moved(following, -1)
        if is_last and schedule and len(step.dosings) == 1:
            stop = _last_dose_by(schedule, start, stop)
        return stop, following
    if schedule is None or schedule.as_needed or not schedule.doses_a_day:
        return None
    fewest, most = schedule.doses_a_day
    if (fewest, most) != (1, 1):
        # The first day may have had only its last dose.
        first, last = -(-lasting.doses // most) - 1, -(-(lasting.doses - 1) // fewest)
        stop = PartialDate(_moved(start, first).first, _moved(start, last).last)
        return (stop, _moved(stop, 1)) if schedule.is_every_day else None
    if schedule.pattern is Pattern.WEEKDAYS and start.is_full:
        days = (
            day for day in (_moved(start, offset) for offset in count()) if day.first.weekday() in schedule.weekdays
        )
        stop, following = islice(days, lasting.doses - 1, lasting.doses + 1)
        return stop, following
    if schedule.pattern is Pattern.SOME_DAYS and schedule.months and schedule.times == 1:
        stop, following = (
            start.shifted(Duration(schedule.months * doses, "months")) for doses in (lasting.doses - 1, lasting.doses)
        )
        return _whole_months(stop), _whole_months(following)
    if schedule.pattern in (Pattern.ONCE, Pattern.EVERY):
        return _moved(start, (lasting.doses - 1) * schedule.days_apart), _moved(
            start, lasting.doses * schedule.days_apart
        )
    return None


def _monthly_doses(schedule: Schedule | None, lasting: Lasting) -> int:
    """The last of the doses in "monthly for 6 months" is given five months on, and not on the course's last day."""
    if not schedule or schedule.as_needed or schedule.times != 1 or not schedule.months or not lasting.duration:
        return 0
    return -(-lasting.duration.months // schedule.months)


def _whole_months(day: PartialDate) -> PartialDate:
    return PartialDate(day.first.replace(day=1), PartialDate.of(day.last.year, day.last.month).last)


def _last_dose_by(schedule: Schedule, start: PartialDate | None, end: PartialDate) -> PartialDate:
    """A stop is always a dose day. Where the dose days are not known, it is some day in the last interval."""
    if schedule.is_every_day or schedule.as_needed or schedule.pattern is Pattern.SOME_DAYS:
        return end
    if schedule.pattern is Pattern.WEEKDAYS and end.is_full:
        return _moved(end, -min((end.first.weekday() - day) % 7 for day in schedule.weekdays))
    if schedule.pattern is Pattern.EVERY and start and start.is_full and end.is_full:
        return _moved(end, -((end.first - start.first).days % schedule.days_apart))
    return PartialDate(end.first - timedelta(days=(7 if schedule.weekdays else schedule.days_apart) - 1), end.last)


def _rows(step: OrderStep, dates: StepDates, is_last: bool) -> Iterator[Placed]:
    for dosing in step.dosings:
        start, stop = dates.start, dates.stop
        if start and dosing.days_late:
            start = _moved(start, dosing.days_late) if start.is_full else start
        if stop and dosing.schedule and len(step.dosings) > 1 and (stop.is_full or not is_last):
            own = _last_dose_by(dosing.schedule, start, stop)
            stop = stop if own.first == stop.first else own
        if start and stop and stop.last < start.first:
            raise Unclear(having(step.phrases, Dated, Lasting, Cue.ALTERNATING) or step.phrases)
        yield Placed(step, dosing, _writable(start), _writable(stop), dates.ongoing)


def _writable(span: PartialDate | None) -> PartialDate | None:
    if span is None or span.is_full:
        return span
    if span.first.year != span.last.year:
        return None
    return PartialDate.of(span.first.year, span.first.month if span.first.month == span.last.month else None)
