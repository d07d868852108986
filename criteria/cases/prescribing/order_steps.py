"""Cutting an order's phrases into the steps of a taper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from criteria.cases.prescribing.amount_words import AmountKind, DrugAmount
from criteria.cases.prescribing.order_doses import in_milligrams
from criteria.cases.prescribing.order_dosings import StepReader
from criteria.cases.prescribing.order_names import DrugName
from criteria.cases.prescribing.order_parts import OrderStep, Unclear, having, meanings
from criteria.cases.prescribing.order_words import Cue, Dated, DateRole, Lasting, Reduction
from criteria.cases.prescribing.route_text import Way
from criteria.cases.prescribing.scanning import Phrase, TypedLine
from criteria.cases.prescribing.schedule_words import ONCE_A_DAY, Joiner, Often
from criteria.cases.schedules import ONCE, Schedule

MOST_STEPS = 60
_BREAKS = (Cue.THEN, Cue.CHANGED, Reduction)


def read_steps(line: TypedLine, phrases: Sequence[Phrase], name: DrugName, usual: Schedule | None) -> list[OrderStep]:
    """`usual` is the schedule of a first step that gives none."""
    steps: list[OrderStep] = []
    for group in _groups(phrases):
        if reductions := having(group, Reduction):
            steps += _reduced(steps.pop() if steps else None, group, reductions[0])
        elif not steps:
            steps += StepReader(line, group, name, None, usual).steps()
        elif having(group, DrugAmount, Often):
            following = StepReader(line, group, name, steps[-1], usual).steps()
            _check_follows(following[0], steps[-1])
            steps += following
        else:
            steps[-1].phrases += _ending(group)
        if len(steps) > MOST_STEPS:
            raise Unclear(group)
    # To speak of a taper or a change with no step after it is to leave steps out.
    if len(steps) == 1 and (cues := having(steps[0].phrases, Cue.TAPER, Cue.CHANGED, Cue.THEN)):
        raise Unclear(cues)
    # In a taper, amounts that come to no one dose may be steps of their own.
    for dosing in (each for step in steps for each in step.dosings if len(steps) > 1):
        if dosing.dose is None and dosing.as_typed:
            raise Unclear(dosing.as_typed)
    last_dose = max((each.start for each in having(phrases, DrugAmount, Reduction)), default=0)
    if cues := [each for each in having(phrases, Cue.TAPER) if each.start > last_dose]:
        raise Unclear(cues)
    return steps


def _groups(phrases: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    """A step ends at "then". It also ends at its length if an amount comes next: 40 mg x 3 days, 20 mg x 3 days."""
    group: list[Phrase] = []
    has_amount = has_substance = follows_length = False
    for phrase in phrases:
        is_amount = isinstance(phrase.meaning, DrugAmount)
        if (has_substance and having([phrase], *_BREAKS)) or (is_amount and has_amount and follows_length):
            # In Chinese the date of a change comes before it, and after a comma: …,2026-01-15起减至20mg.
            is_set_off = phrase.meaning is Cue.CHANGED and having(group[-2:-1], Joiner.PAUSE)
            is_dated = is_set_off and any(each.role is not DateRole.STOP for each in meanings(group[-1:], Dated))
            yield group[:-1] if is_dated else group
            group, has_amount, has_substance = group[-1:] if is_dated else [], False, False
        group.append(phrase)
        has_amount = has_amount or is_amount
        has_substance = has_substance or isinstance(phrase.meaning, DrugAmount | Often | Lasting | Reduction)
        follows_length = isinstance(phrase.meaning, Lasting) or (follows_length and phrase.meaning is Joiner.PAUSE)
    yield group


def _ending(group: list[Phrase]) -> list[Phrase]:
    """The last words of "for 7 days, then stop"."""
    says_stop = having(group, Cue.STOPPED) or any(each.role is DateRole.STOP for each in meanings(group, Dated))
    if not says_stop or having(group, Lasting, Way, DrugName, Cue.CHANGED):
        raise Unclear(group)
    return [each for each in group if each.meaning is not Cue.THEN]


def _check_follows(step: OrderStep, before: OrderStep) -> None:
    """It must take the place of the step before, and not be given beside it or be a quantity to supply."""
    first = having(step.phrases, DrugAmount, Often)[0]
    opening = [each for each in step.phrases if each.start < first.start]
    schedule, earlier = step.dosings[0].schedule, before.dosings[0].schedule
    if added := having(opening, Joiner.AND, *(() if step.name.drug == before.name.drug else (Cue.STARTED,))):
        raise Unclear([*added, first])
    if not having(opening, *_BREAKS):
        is_whole = (
            having(step.phrases, Lasting, Often) and meanings([first], DrugAmount)[0].kind is not AmountKind.NUMBER
        )
        if not is_whole or (
            schedule != earlier
            and any(each and (each.times_of_day or each.weekdays or each.as_needed) for each in (schedule, earlier))
        ):
            raise Unclear([first])
    # After a dose at once, "every 6 hours" begins on the same day.
    if earlier == ONCE and schedule and schedule.doses_a_day != (1, 1):
        raise Unclear(having(step.phrases, Often))


def _reduced(first: OrderStep | None, group: list[Phrase], phrase: Phrase) -> list[OrderStep]:
    """The steps of "reduce by 5 mg every week to 10 mg", with the step that it starts from."""
    (reduction,) = meanings([phrase], Reduction)
    if first is None or len(first.dosings) > 1 or having(group, DrugAmount, Way, DrugName) or not reduction.milligrams:
        raise Unclear(group)
    dosing, each = first.dosings[0], Lasting(reduction.every)
    dose, schedule = dosing.dose, dosing.schedule
    # With several doses a day, it is not said whether each falls by that much or the day's total does.
    if (
        not dose
        or dose.kind is not AmountKind.MASS
        or not schedule
        or (schedule.doses_a_day != (1, 1) and not dose.is_per_day)
    ):
        raise Unclear(group)
    count = (dose.milligrams - reduction.target) / reduction.milligrams
    repeated = [part for part in meanings(group, Often) if part != ONCE_A_DAY or not schedule.is_every_day]
    lastings = meanings(group, Lasting)
    if count.denominator > 1 or not 0 < count <= MOST_STEPS or repeated or len(lastings) > bool(reduction.target):
        raise Unclear(group)
    if schedule.is_once or any(not lasting.duration for lasting in lastings):
        raise Unclear(group)
    steps = [replace(first, lasting=first.lasting or each)]
    for number in range(1, int(count) + bool(reduction.target)):
        lower = dosing._replace(dose=in_milligrams(dose, dose.milligrams - number * reduction.milligrams))
        steps.append(replace(first, phrases=[phrase], dosings=[lower], lasting=each))
    if reduction.target:
        steps[-1].lasting = lastings[0] if lastings else None
    steps[-1].phrases = list(dict.fromkeys(steps[-1].phrases + group))
    return steps
