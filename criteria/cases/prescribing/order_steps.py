"""Cutting an order's phrases into the steps of a taper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from criteria.cases.prescribing.amount_words import AmountKind, DrugAmount
from criteria.cases.prescribing.order_doses import in_milligrams
from criteria.cases.prescribing.order_dosings import read_step
from criteria.cases.prescribing.order_names import DrugName
from criteria.cases.prescribing.order_parts import OrderStep, Unclear, having, is_number, meanings
from criteria.cases.prescribing.order_words import Cue, Dated, DateRole, Lasting, Reduction
from criteria.cases.prescribing.route_text import Way
from criteria.cases.prescribing.scanning import Phrase, TypedLine
from criteria.cases.prescribing.schedule_words import ONCE_A_DAY, Joiner, Often
from criteria.cases.schedules import ONCE, Schedule

MOST_STEPS = 60
_BREAKS = (Cue.THEN, Cue.CHANGED, Reduction)
# In 2周后减至30mg,4周后减至20mg, the four weeks may include the first two.
_AFTER = re.compile(r"[0-9一二两三四五六七八九十]+ ?个?(?:[天日周月]|星期)之?后")
_TOTAL = re.compile("for a total|duration|共|疗程")
_REFILLS = re.compile(r"[1-9]\d? ?refill|(?:refills?|rf)[ :]*[1-9]")


def read_steps(line: TypedLine, phrases: Sequence[Phrase], name: DrugName, usual: Schedule | None) -> list[OrderStep]:
    """`usual` is the schedule of a first step that gives none."""
    steps: list[OrderStep] = []
    for group in _groups(line, phrases):
        if reductions := having(group, Reduction):
            steps += _reduced(steps.pop() if steps else None, group, reductions[0])
        elif not steps:
            steps += read_step(line, group, name, None, usual)
        elif having(group, DrugAmount, Often):
            following = read_step(line, group, name, steps[-1], usual)
            _check_follows(line, following[0], steps[-1])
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
    _check_tapers(line, phrases)
    _check_lengths(line, steps)
    return steps


def _check_tapers(line: TypedLine, phrases: Sequence[Phrase]) -> None:
    """Once the dosing has begun, "taper 5 mg weekly" or 减量5mg is what comes off the dose, and not the next dose."""
    for place, phrase in enumerate(phrases):
        if phrase.meaning is Cue.TAPER and having(phrases[:place], Often, Lasting):
            rest = [each for each in phrases[place + 1 :] if each.meaning not in (Joiner.PAUSE, Cue.FILLER)]
            is_heading = line.plain[phrase.end :].removeprefix(" as follows").lstrip().startswith(":")
            if not is_heading and not having(rest[:1], Reduction, Cue.CHANGED):
                raise Unclear([phrase])


def _check_lengths(line: TypedLine, steps: Sequence[OrderStep]) -> None:
    """A length may be counted from the start of the whole course, and a refill may prolong the last."""
    days_before: float = 0
    # If the first step is "for a total of" so many days too, each has a total of its own.
    may_total_all = not any(_TOTAL.match(line.plain, each.start) for each in having(steps[0].phrases, Lasting))
    for step in steps:
        lasting, phrases = step.lasting, having(step.phrases, Lasting)
        days = lasting.duration.days if lasting and lasting.duration else inf
        if lasting and lasting.first_day:
            # "Week 1" or "for the first 5 days" alone leaves out what comes later.
            if lasting.first_day != days_before + 1 or (len(steps) == 1 and not _is_range(line, phrases[0])):
                raise Unclear(phrases)
        elif phrases and 0 < days_before < days < inf:
            start = phrases[0].start
            if _AFTER.match(line.plain, start) or (may_total_all and _TOTAL.match(line.plain, start)):
                raise Unclear(phrases)
        days_before += days
    refills = [each for each in having(steps[-1].phrases, Cue.REMARK) if _REFILLS.match(line.plain, each.start)]
    if refills and having(steps[-1].phrases, Lasting):
        raise Unclear(refills)


def _is_range(line: TypedLine, phrase: Phrase) -> bool:
    return bool(re.search(r"[-~至到]|\b(?:to|through)\b", line.plain[phrase.start : phrase.end]))


def _groups(line: TypedLine, phrases: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    """A step ends at "then". It also ends at its length if an amount comes next: 40 mg x 3 days, 20 mg x 3 days."""
    group: list[Phrase] = []
    has_amount = has_substance = follows_length = False
    for phrase in phrases:
        is_amount = isinstance(phrase.meaning, DrugAmount)
        is_numbered = isinstance(phrase.meaning, Lasting) and phrase.meaning.first_day and having(group, Lasting)
        is_next = has_amount and (is_numbered or (is_amount and follows_length))
        if is_next or (has_substance and having([phrase], *_BREAKS)):
            # In Chinese the date of a change comes before it, and after a comma: …,2026-01-15起减至20mg.
            is_set_off = phrase.meaning is Cue.CHANGED and having(group[-2:-1], Joiner.PAUSE)
            is_dated = is_set_off and any(each.role is not DateRole.STOP for each in meanings(group[-1:], Dated))
            yield group[:-1] if is_dated else group
            group, has_amount, has_substance = group[-1:] if is_dated else [], False, False
        group.append(phrase)
        has_amount = has_amount or is_amount
        has_substance = has_substance or isinstance(phrase.meaning, DrugAmount | Often | Lasting | Reduction)
        is_end = isinstance(phrase.meaning, Lasting) or _is_stop(phrase)
        # What is in brackets is about the same step.
        is_pause = phrase.meaning is Joiner.PAUSE and line.plain[phrase.start] not in "(["
        follows_length = is_end or (follows_length and is_pause)
    yield group


def _is_stop(phrase: Phrase) -> bool:
    return isinstance(phrase.meaning, Dated) and phrase.meaning.role is DateRole.STOP


def _ending(group: list[Phrase]) -> list[Phrase]:
    """The last words of "for 7 days, then stop"."""
    says_stop = having(group, Cue.STOPPED) or any(map(_is_stop, group))
    if not says_stop or having(group, Lasting, Way, DrugName, Cue.CHANGED):
        raise Unclear(group)
    return [each for each in group if each.meaning is not Cue.THEN]


def _check_follows(line: TypedLine, step: OrderStep, before: OrderStep) -> None:
    """It must take the place of the step before, and not be given beside it or be a quantity to supply."""
    first = having(step.phrases, DrugAmount, Often)[0]
    opening = [each for each in step.phrases if each.start < first.start]
    schedule, earlier = step.dosings[0].schedule, before.dosings[0].schedule
    if added := having(opening, Joiner.AND, *(() if step.name.drug == before.name.drug else (Cue.STARTED,))):
        raise Unclear([*added, first])
    if not having(opening, *_BREAKS):
        is_last = any(line.plain[each.start : each.end] in ("thereafter", "维持") for each in step.phrases)
        is_whole = (is_last or having(step.phrases, Lasting, Often)) and not is_number(first)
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
