"""Phrases whose meaning depends on their neighbors.

A vocabulary gives a phrase the same meaning wherever it stands. Here a few get another, where the rest of the line
leaves only one reading: the 2 in "5 mg tablets, 2 bid" counts tablets, though a number alone says nothing.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from criteria.base.dates import Duration
from criteria.base.text import read_number
from criteria.cases.medications import Medication
from criteria.cases.prescribing.amount_words import AmountKind, AmountRole, DrugAmount
from criteria.cases.prescribing.order_doses import MOST_TABLETS, stated_amounts
from criteria.cases.prescribing.order_names import DrugName
from criteria.cases.prescribing.order_parts import having, meanings, ways_in
from criteria.cases.prescribing.order_words import Cue, Dated, DateRole, Lasting, SpacedDays
from criteria.cases.prescribing.route_text import Way, route_of
from criteria.cases.prescribing.scanning import Phrase, TypedLine
from criteria.cases.prescribing.schedule_words import Joiner, Often, other_weekdays

# A larger number with no noun could as well be milligrams, or an hour of the day.
_BARE_COUNTS = (1, 2, 3, 4)


def in_context(line: TypedLine, phrases: Sequence[Phrase], given: Medication) -> list[Phrase]:
    """`given` has the order's drug, and what is said beside the line."""
    found: list[Phrase] = []
    for place, phrase in enumerate(phrases):
        if isinstance(days := phrase.meaning, SpacedDays):
            # "Days 1 and 15" says two things: every 14 days, and for 15 days.
            found.append(phrase._replace(meaning=Often(days_apart=days.days_apart)))
            found.append(phrase._replace(meaning=Lasting(Duration(days.last, "days"))))
        else:
            found.append(phrase._replace(meaning=_meaning(line, phrases[:place], phrase, phrases[place + 1 :], given)))
    return found


def _meaning(
    line: TypedLine, before: Sequence[Phrase], phrase: Phrase, after: Sequence[Phrase], given: Medication
) -> object:
    meaning, text = phrase.meaning, line.plain[phrase.start : phrase.end]
    if text == "now" and having(after, DrugAmount) and not having(before, DrugAmount):
        # Before the dose it means "at present", and not "at once".
        return Cue.FILLER
    if text in ("allergy", "allergies", "过敏"):
        # Unless it is given as the reason, it may be an allergy to this drug.
        is_reason = having(before, Cue.FOR) or any(part.as_needed for part in meanings(before, Often))
        return meaning if is_reason else Cue.DOUBT
    if meaning is Cue.OTHER_DAYS:
        return _other_days(before)
    if meaning is Cue.REMARK and _may_count_tablets(text, after):
        return Cue.DOUBT
    if isinstance(meaning, DrugAmount) and _may_restate(line, before, meaning, after, given):
        return meaning._replace(kind=AmountKind.RANGE)
    if isinstance(meaning, Lasting) and meaning.is_bare and _multiplies(before, meaning.doses, after, given.ongoing):
        return DrugAmount(AmountKind.COUNT, (Fraction(meaning.doses),), "tablets", AmountRole.FACTOR)
    if isinstance(meaning, DrugAmount) and meaning.kind is AmountKind.NUMBER and meaning.value in _BARE_COUNTS:
        return meaning._replace(kind=AmountKind.COUNT) if _counts_tablets(line, before, after) else meaning
    return meaning


def _other_days(before: Sequence[Phrase]) -> object:
    """In "20 mg MWF and 10 mg on other days", they are the weekdays that are not named."""
    named = {day for part in meanings(before, Often) for day in part.weekdays}
    is_one_step = not having(before, Cue.THEN, Cue.CHANGED, Cue.OTHER_DAYS, Lasting)
    return Often(weekdays=other_weekdays(named)) if 0 < len(named) < 7 and is_one_step else Cue.DOUBT


def _may_count_tablets(text: str, after: Sequence[Phrase]) -> bool:
    """After the schedule, "#6" is the quantity to supply. Before it, a small one may be the tablets in a dose."""
    quantity = re.fullmatch(r"# ?([0-9]+)(?: ?[a-z]+)?", text)
    return bool(quantity and 1 < int(quantity[1]) <= MOST_TABLETS and having(after, Often))


def _may_restate(
    line: TypedLine, before: Sequence[Phrase], count: DrugAmount, after: Sequence[Phrase], given: Medication
) -> bool:
    """In "prednisone 30 mg 6 tabs", the count may only say how the 30 mg are made up.

    A steroid's equivalent dose is also its classic tablet, so that is suspected where so many of those make the mass.
    Two tablets are let through: "10 mg 2 tabs" is the everyday way to write 20 mg.
    """
    if count.kind is not AmountKind.COUNT or count.role is not AmountRole.UNSAID or count.value <= 2:
        return False
    named = max(having(before, DrugName), key=lambda each: each.start, default=Phrase(None, 0, 0))
    drug = named.meaning.drug if isinstance(named.meaning, DrugName) else given.drug
    amounts = [each.amount for phrase, each in stated_amounts(line, before).items() if phrase.start >= named.end]
    if not drug or [(each.kind, each.role) for each in amounts] != [(AmountKind.MASS, AmountRole.UNSAID)]:
        return False
    tablets = [read_number(each).value for each in drug.equivalents.values()]
    return amounts[0].milligrams / count.value in tablets and not having(after[:2], DrugAmount)


def _multiplies(before: Sequence[Phrase], factor: int, after: Sequence[Phrase], is_ongoing: bool) -> bool:
    """In "5 mg x 4 po daily", the 4 could be the number of days unless something else says how long it lasts."""
    others, parts = [*before, *after], meanings(after, Often)
    follows_mass = any(each.kind is AmountKind.MASS for each in meanings(before[-1:], DrugAmount))
    if not follows_mass or len(having(others, DrugAmount)) > 1 or route_of(ways_in(others)) != "oral":
        return False
    is_since = any(each.role is DateRole.SINCE for each in meanings(others, Dated))
    has_length = any(each.duration and each.duration.days != factor for each in meanings(others, Lasting))
    # "x 2 bid" may say the same thing twice.
    is_repeated = len(parts) != 1 or parts[0].a_day == (factor, factor) != (1, 1) or bool(parts[0].hours)
    is_daily = any(part.a_day or part.times_of_day for part in parts)
    return is_daily and not is_repeated and (is_ongoing or is_since or has_length or bool(having(others, Cue.ONGOING)))


def _counts_tablets(line: TypedLine, before: Sequence[Phrase], after: Sequence[Phrase]) -> bool:
    masses = [each.amount for each in stated_amounts(line, before).values() if each.amount.kind is AmountKind.MASS]
    if [each.role for each in masses] != [AmountRole.STRENGTH] or route_of(ways_in(before)) != "oral":
        return False
    # "2 weekly" is every two weeks, and a number after a dash or a stroke may be half of a range or a fraction.
    is_taken = any(part.a_day or part.times_of_day for part in meanings(after[:1], Often)) or having(after[:1], Way)
    is_apart = line.plain[before[-1].start] not in "-/.("
    return bool(is_taken and is_apart and having(before[-1:], Way, Joiner.PAUSE, Joiner.AND, Cue.THEN))
