"""Reading one step of an order: its doses, their schedules, and what it takes over from the step before."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, groupby

from criteria.cases.prescribing.amount_words import AmountKind, AmountRole, DrugAmount
from criteria.cases.prescribing.order_doses import Stated, stated_amounts, work_out
from criteria.cases.prescribing.order_names import DrugName
from criteria.cases.prescribing.order_parts import OrderStep, StepDosing, Unclear, having, is_number, meanings, ways_in
from criteria.cases.prescribing.order_words import Cue, Dated, DateRole, Divided, Lasting
from criteria.cases.prescribing.route_text import SWALLOWED, Way, route_of
from criteria.cases.prescribing.scanning import Phrase, TypedLine
from criteria.cases.prescribing.schedule_text import schedule_of
from criteria.cases.prescribing.schedule_words import EVERY_DAY, ONCE_A_DAY, Joiner, Often
from criteria.cases.schedules import DAILY, ONCE, Pattern, Schedule

_EVERY_OTHER_DAY = Schedule(Pattern.EVERY, days_apart=2)


def read_step(
    line: TypedLine, phrases: list[Phrase], name: DrugName, before: OrderStep | None, usual: Schedule | None
) -> list[OrderStep]:
    """A day's total beside the doses, as in "10 mg bid (20 mg/day)", adds nothing if it is what they come to."""
    stated = stated_amounts(line, phrases)
    is_added = any("(" in line.plain[max(each.start - 2, 0) : each.end + 2] for each in having(phrases, Joiner.AND))
    if not is_added and any(each.is_bracketed for each in stated.values()):
        for phrase, (total, *_) in stated.items():
            following = [each for each in having(phrases, Often, DrugAmount) if each.start > phrase.start]
            daily = [each for each in following[:1] if each.meaning == ONCE_A_DAY]
            if total.kind is AmountKind.MASS and (total.is_per_day or daily):
                rest = [each for each in phrases if each not in (phrase, *daily)]
                with suppress(Unclear):
                    steps = _StepReader(line, rest, name, before, usual).steps()
                    if len(steps) == 1 and _a_day(steps[0].dosings) == total.milligrams:
                        return steps
    return _StepReader(line, phrases, name, before, usual).steps()


def _a_day(dosings: Sequence[StepDosing]) -> Fraction | None:
    """The milligrams that these come to every day, if that is known."""
    total = Fraction()
    for dose, schedule, *_ in dosings:
        if not dose or dose.kind is not AmountKind.MASS or dose.is_per_day or not schedule or not schedule.is_every_day:
            return None
        if schedule.as_needed or not schedule.doses_a_day or schedule.doses_a_day[0] != schedule.doses_a_day[1]:
            return None
        total += dose.milligrams * schedule.doses_a_day[0]
    return total


class _StepReader:
    def __init__(
        self, line: TypedLine, phrases: list[Phrase], name: DrugName, before: OrderStep | None, usual: Schedule | None
    ):
        names = meanings(phrases, DrugName) or [before.name if before else name]
        if any(each.drug != names[0].drug for each in names):
            raise Unclear(having(phrases, DrugName)[1:])
        # Another drug takes over nothing but the calendar.
        self._before = before if before and before.name.drug == names[0].drug else None
        self._line, self._phrases, self._usual = line, phrases, None if before else usual
        self._stated = stated_amounts(line, phrases)
        self._strength = self._before.strength if self._before else None
        self._step = OrderStep(phrases, self._before.name if self._before else names[0], ways=self._ways())

    def _ways(self) -> list[Way]:
        """A form that allows the earlier route, such as "2 tabs" after "sublingual", keeps it."""
        own, earlier = ways_in(self._phrases), self._before.ways if self._before else []
        # 服, as in 顿服 or 连服7天, is to take by mouth.
        verbs = having(self._phrases, Often, Lasting, Divided, DrugAmount, Cue.FILLER, Cue.ONGOING)
        if not own and any("服" in self._line.plain[each.start : each.end] for each in verbs):
            own = [SWALLOWED]
        return own if any(not way.is_form for way in own) or route_of([*earlier, *own]) is None else [*earlier, *own]

    def steps(self) -> list[OrderStep]:
        lastings, amounts = having(self._phrases, Lasting), having(self._phrases, DrugAmount)
        if len(lastings) > 1:
            raise Unclear(lastings)
        step = self._step
        step.lasting = next(iter(meanings(lastings, Lasting)), None)
        if self._alternates():
            step.dosings = self._alternating()
        elif len(slots := self._slots()) > 1:
            step.dosings = self._side_by_side(slots)
        else:
            step.dosings = [self._single()]
        step.strength = self._strength
        if step.lasting:
            self._check_lasting(lastings[0], step.lasting)
            if step.lasting.is_of_each:
                return self._series(amounts, lastings)
        elif step.dosings[0].schedule == ONCE:
            step.lasting = Lasting(None, 1)
        return [step]

    def _schedule(self, phrases: Sequence[Phrase], *implied: Often) -> Schedule | None:
        """An "and" beside a part of the schedule is given with it, since it may add doses."""
        parts = having(phrases, Often)
        if not parts:
            return None
        within = [each for each in phrases if parts[0].start <= each.start <= parts[-1].start]
        schedule = schedule_of(
            [*implied, *(each.meaning for each in within if isinstance(each.meaning, Often | Joiner))]
        )
        if schedule is None:
            raise Unclear(parts)
        return schedule

    def _dosing(self, phrases: Sequence[Phrase], schedule: Schedule | None) -> StepDosing:
        amounts = having(phrases, DrugAmount)
        stated = [self._stated[each] for each in amounts]
        earlier = self._before.dosings[0].dose if self._before else None
        if [each.amount.kind for each in stated] == [AmountKind.NUMBER] and earlier and not self._strength:
            # In "40 mg for a week, then 30", the unit is the earlier one.
            stated = [Stated(earlier._replace(values=stated[0].amount.values, role=AmountRole.UNSAID))]
        elif len(stated) > 1 and (strays := [each for each in amounts if is_number(each)]):
            raise Unclear(strays)
        joins = [
            each
            for each in phrases
            if each.meaning is Joiner.AND and amounts and amounts[0].end <= each.start < amounts[-1].start
        ]
        if joins:
            raise Unclear([*joins, *amounts[1:]])
        if (worked := work_out(stated, self._strength)) is None:
            return StepDosing(None, schedule, tuple(amounts))
        self._strength = worked.strength
        is_strength = worked.dose is None or worked.dose is worked.strength
        return StepDosing(worked.dose, schedule, tuple(amounts), is_strength=is_strength)

    def _check_together(self) -> None:
        """In "20 mg daily, 4 tabs", the schedule after the mass makes it as likely to be the dose as the strength."""
        amounts = having(self._phrases, DrugAmount)
        if len(amounts) < 2:
            return
        first, last = self._stated[amounts[0]].amount, self._stated[amounts[-1]].amount
        is_counted = last.kind is AmountKind.COUNT and last.role is AmountRole.TAKEN
        if is_counted and (first.role is AmountRole.STRENGTH or not self._line.plain[amounts[-1].start].isascii()):
            return
        if any(
            amounts[0].start < each.start < amounts[-1].start for each in having(self._phrases, Often, Lasting, Dated)
        ):
            raise Unclear(amounts[1:])

    def _single(self) -> StepDosing:
        self._check_together()
        divisions = having(self._phrases, Divided)
        dosing = self._divided(divisions) if divisions else self._dosing(self._phrases, self._schedule(self._phrases))
        if self._before and not having(self._phrases, DrugAmount):
            if len(self._before.dosings) > 1 or ((earlier := self._before.dosings[0]).dose and earlier.dose.is_per_day):
                raise Unclear(having(self._phrases, Often))
            dosing = self._before.dosings[0]._replace(schedule=dosing.schedule)
        self._check_total(dosing)
        if dosing.schedule == ONCE and dosing.dose and dosing.dose.is_per_day:
            # 每天25mg,一次口服 is a day's dose taken at one time. It is not the only dose.
            parts = having(self._phrases, Often)
            if any(self._line.plain[each.start : each.end] not in ("一次", "1次") for each in parts):
                raise Unclear(parts)
            dosing = dosing._replace(schedule=DAILY)
        if dosing.schedule is None:
            dosing = dosing._replace(schedule=self._unsaid_schedule(dosing))
        elif self._before and not (self._before.dosings[0].schedule or DAILY).is_every_day:
            # "In the morning" may be meant to keep the earlier days.
            parts = having(self._phrases, Often)
            if all(each.times_of_day and not each.days_apart for each in meanings(parts, Often)):
                raise Unclear(parts)
        # With no schedule, "5 mg x 12 tablets" may only name the pack.
        may_be_a_pack = any(
            each.role is AmountRole.FACTOR and each.way for each in meanings(dosing.as_typed, DrugAmount)
        )
        return dosing._replace(dose=None, is_strength=True) if may_be_a_pack and not dosing.schedule else dosing

    def _check_total(self, dosing: StepDosing) -> None:
        """Unless it sums up a count of tablets, a "total" may be that of a dose, of a day or of the course."""
        totals = [each for each in dosing.as_typed if "total" in self._line.plain[each.start : each.end]]
        is_counted = any(
            each.kind in (AmountKind.COUNT, AmountKind.VOLUME) for each in meanings(dosing.as_typed, DrugAmount)
        )
        is_plain = dosing.schedule in (DAILY, ONCE) and not self._step.lasting
        if totals and not (is_counted or is_plain or (dosing.dose and dosing.dose.is_per_day)):
            raise Unclear(totals)

    def _unsaid_schedule(self, dosing: StepDosing) -> Schedule | None:
        is_total = bool(dosing.dose and dosing.dose.is_per_day)
        if self._step.lasting == Lasting(None, 1) and not self._usual:
            return ONCE
        if not self._before:
            dates = meanings(self._phrases, Dated)
            has_verb = having(self._phrases, Cue.STARTED, Cue.STOPPED, Cue.ONGOING, Cue.CHANGED, Cue.THEN, Lasting)
            is_on_a_day = dates and dates[0].role is DateRole.ON and dosing.dose and not has_verb
            if is_on_a_day and not is_total and not self._usual and _names_days(self._line, self._phrases):
                return ONCE
            return self._usual or (DAILY if is_total else None)
        earlier, *others = self._before.dosings
        if others or earlier.schedule == ONCE or earlier.schedule is None:
            return DAILY if is_total else None
        if is_total:
            return earlier.schedule if earlier.schedule.is_every_day else DAILY
        if earlier.dose and earlier.dose.is_per_day and earlier.schedule.doses_a_day != (1, 1):
            # After "40 mg a day in two doses", 30 mg may be a day's or a dose's.
            raise Unclear(having(self._phrases, DrugAmount))
        return earlier.schedule

    def _divided(self, divisions: Sequence[Phrase]) -> StepDosing:
        """The amount is a day's total. "20 mg bid in divided doses" does not say so."""
        dosing, (division, *others) = self._dosing(self._phrases, None), meanings(divisions, Divided)
        parts = having(self._phrases, Often)
        daily = [each for each in parts if each.meaning in (ONCE_A_DAY, EVERY_DAY)]
        rest = [each for each in self._phrases if each not in daily]
        is_divided_so = any(each.start > divisions[0].start for each in having(rest, Often))
        says_once = any("once" in self._line.plain[each.start : each.end] for each in daily)
        is_total = (dosing.dose and dosing.dose.is_per_day) or daily or is_divided_so or self._usual == DAILY
        if others or says_once or not is_total:
            raise Unclear(divisions)
        if division.parts:
            rest = sorted(
                [*rest, divisions[0]._replace(meaning=Often((division.parts,) * 2))], key=lambda each: each.start
            )
        schedule = self._schedule(rest) or self._usual or DAILY
        if not schedule.is_every_day or schedule.is_once:
            raise Unclear(divisions)
        return dosing._replace(dose=dosing.dose and dosing.dose._replace(is_per_day=True), schedule=schedule)

    def _alternates(self) -> bool:
        """It does in "20 mg and 15 mg on alternate days" too."""
        if having(self._phrases, Cue.ALTERNATING):
            return True
        parts = having(self._phrases, Often)
        says_so = len(parts) == 1 and self._line.plain[parts[0].start : parts[0].end].startswith("alternat")
        return says_so and len(self._alternatives()) == 2

    def _alternatives(self) -> list[list[Stated]]:
        found: list[list[Stated]] = [[]]
        for phrase in self._phrases:
            if isinstance(amount := phrase.meaning, DrugAmount) and amount.kind is AmountKind.SERIES:
                found += [[Stated(amount._replace(kind=AmountKind.MASS, values=(value,)))] for value in amount.values]
            elif phrase in self._stated:
                found[-1].append(self._stated[phrase])
            elif phrase.meaning in (Joiner.AND, Cue.ALTERNATING) or self._line.plain[phrase.start] in "/、":
                found.append([])
        return [each for each in found if each]

    def _alternating(self) -> list[StepDosing]:
        cues = having(self._phrases, Cue.ALTERNATING, Often)
        schedule, doses = self._schedule(self._phrases) or self._usual or DAILY, []
        for stated in self._alternatives():
            worked = work_out(stated, self._strength)
            if not worked or not worked.dose or worked.dose.kind is AmountKind.NUMBER:
                raise Unclear(having(self._phrases, DrugAmount, Cue.ALTERNATING))
            self._strength = worked.strength
            doses.append(worked.dose._replace(is_per_day=False))
        plain = schedule._replace(times_of_day=())
        if len(doses) != 2 or plain not in (DAILY, _EVERY_OTHER_DAY) or having(self._phrases, Divided):
            raise Unclear(cues)
        # "Alternating every 2 days" may be two days of each.
        if plain == _EVERY_OTHER_DAY and re.search("[2二两]|two", self._line.quote(having(self._phrases, Often))):
            raise Unclear(cues)
        self._check_shared(having(self._phrases, DrugAmount))
        return [StepDosing(dose, schedule._replace(days_apart=2), days_late=late) for late, dose in enumerate(doses)]

    def _slots(self) -> list[list[Phrase]]:
        """The phrases of each dose that has times of day or weekdays of its own, before it or after it."""
        marked = [each for each in self._phrases if isinstance(each.meaning, DrugAmount) or _is_slot(each)]
        runs = [list(run) for _, run in groupby(marked, _is_slot)]
        if len(runs) < 4:
            return []
        lead = runs.pop(0) if len(runs) % 2 and not _is_slot(runs[0][0]) else []
        if len(runs) % 2:
            raise Unclear(marked)
        slots = [one + other for one, other in zip(runs[::2], runs[1::2], strict=True)]
        # An amount before them all must be the strength of the tablets that they count.
        if lead and any(each.kind is not AmountKind.COUNT for slot in slots for each in meanings(slot, DrugAmount)):
            raise Unclear(lead)
        return [lead + slots[0], *slots[1:]]

    def _side_by_side(self, slots: Sequence[Sequence[Phrase]]) -> list[StepDosing]:
        placed = [phrase for slot in slots for phrase in slot]
        shared = [each for each in having(self._phrases, Often, Divided) if each not in placed]
        if strays := [each for each in shared if each.meaning not in (ONCE_A_DAY, EVERY_DAY)]:
            raise Unclear(strays)
        self._check_shared(placed)
        implied = () if any(each.weekdays for each in meanings(placed, Often)) else (EVERY_DAY,)
        dosings = [self._dosing(slot, self._schedule(slot, *implied)) for slot in slots]
        for one, other in combinations([each.schedule or DAILY for each in dosings], 2):
            on_other_days = one.weekdays and other.weekdays and one.weekdays.isdisjoint(other.weekdays)
            at_other_times = (
                one.times_of_day and other.times_of_day and set(one.times_of_day).isdisjoint(other.times_of_day)
            )
            if not on_other_days and not (at_other_times and not one.weekdays and not other.weekdays):
                raise Unclear(placed)
            if one.days_apart > 1 or other.days_apart > 1:
                raise Unclear(placed)
        if any(not each.dose or each.dose.is_per_day for each in dosings):
            raise Unclear(placed)
        return dosings

    def _check_shared(self, placed: Sequence[Phrase]) -> None:
        """A length or a date between two doses may be about the first alone."""
        first, last = min(each.start for each in placed), max(each.start for each in placed)
        if between := [
            each for each in having(self._phrases, Lasting, Dated, Cue.STOPPED) if first < each.start < last
        ]:
            raise Unclear(between)

    def _check_lasting(self, phrase: Phrase, lasting: Lasting) -> None:
        schedule, parts = self._step.dosings[0].schedule, having(self._phrases, Often)
        is_one_a_day = schedule is not None and schedule.doses_a_day == (1, 1)
        follows_schedule = bool(parts) and parts[-1].start <= phrase.start
        if lasting.doses and (
            len(self._step.dosings) > 1 or (lasting.is_bare and not (is_one_a_day and follows_schedule))
        ):
            raise Unclear([phrase])
        if schedule is None or len(self._step.dosings) > 1:
            return
        if schedule.is_once and lasting.doses != 1 and not (lasting.duration and lasting.duration.days == 1):
            raise Unclear([phrase, *parts])
        # "For 4 days every 4 weeks" and "every 4 weeks for 4 days" are cycles, which one row cannot hold.
        if not schedule.is_every_day and (cycle := schedule.cycle):
            is_short = lasting.duration is not None and lasting.duration.days < cycle[1]
            if is_short or (cycle[1] > 2 and (lasting.first_day or (parts and not follows_schedule))):
                raise Unclear([phrase, *parts])

    def _series(self, amounts: Sequence[Phrase], lastings: Sequence[Phrase]) -> list[OrderStep]:
        series = meanings(amounts, DrugAmount)
        if len(series) != 1 or series[0].kind is not AmountKind.SERIES or len(self._step.dosings) > 1:
            raise Unclear(lastings)
        if having(self._phrases, Divided):
            raise Unclear(having(self._phrases, Divided))
        doses = [series[0]._replace(kind=AmountKind.MASS, values=(value,)) for value in series[0].values]
        schedule = self._step.dosings[0].schedule or (DAILY if series[0].is_per_day else None)
        steps = [replace(self._step, phrases=[*amounts], dosings=[StepDosing(dose, schedule)]) for dose in doses]
        ends = [each for each in having(self._phrases, Dated, Cue.STOPPED, Cue.ONGOING) if not _is_start(each)]
        steps[0].phrases = [each for each in self._phrases if each not in ends]
        steps[-1].phrases += ends
        return steps


def _names_days(line: TypedLine, phrases: Sequence[Phrase]) -> bool:
    """Whether the dates are all like "on 5 Jan 2026". "In 2019" does not say that there was only one dose."""
    dates = having(phrases, Dated)
    roles = {each.role for each in meanings(dates, Dated)}
    return roles <= {DateRole.ON, DateRole.BARE} and not line.plain.startswith("in", dates[0].start)


def _is_start(phrase: Phrase) -> bool:
    return isinstance(phrase.meaning, Dated) and phrase.meaning.role not in (DateRole.STOP, DateRole.DASH)


def _is_slot(phrase: Phrase) -> bool:
    return isinstance(phrase.meaning, Often) and bool(phrase.meaning.times_of_day or phrase.meaning.weekdays)
