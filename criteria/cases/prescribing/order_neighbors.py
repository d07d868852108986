"""Phrases whose meaning depends on their neighbors.

A vocabulary gives a phrase the same meaning wherever it stands. Here a few get another, where the rest of the line
leaves only one reading: the 2 in "5 mg tablets, 2 bid" counts tablets, though a number alone says nothing.
"""

from collections.abc import Sequence
from fractions import Fraction

from criteria.cases.prescribing.amount_words import AmountKind, AmountRole, DrugAmount
from criteria.cases.prescribing.order_doses import stated_amounts
from criteria.cases.prescribing.order_parts import having, meanings, ways_in
from criteria.cases.prescribing.order_words import Cue, Dated, DateRole, Lasting
from criteria.cases.prescribing.route_text import Way, route_of
from criteria.cases.prescribing.scanning import Phrase, TypedLine
from criteria.cases.prescribing.schedule_words import Joiner, Often

# A larger number with no noun could as well be milligrams, or an hour of the day.
_BARE_COUNTS = (1, 2, 3, 4)


def in_context(line: TypedLine, phrases: Sequence[Phrase], *, is_ongoing: bool) -> list[Phrase]:
    """`is_ongoing` is whether that is said beside the line."""
    return [
        phrase._replace(meaning=_meaning(line, phrases[:place], phrase, phrases[place + 1 :], is_ongoing))
        for place, phrase in enumerate(phrases)
    ]


def _meaning(
    line: TypedLine, before: Sequence[Phrase], phrase: Phrase, after: Sequence[Phrase], is_ongoing: bool
) -> object:
    meaning, text = phrase.meaning, line.plain[phrase.start : phrase.end]
    if text == "now" and having(after, DrugAmount) and not having(before, DrugAmount):
        # Before the dose it means "at present", and not "at once".
        return Cue.FILLER
    if text in ("allergy", "allergies", "过敏"):
        # Unless it is given as the reason, it may be an allergy to this drug.
        is_reason = having(before, Cue.FOR) or any(part.as_needed for part in meanings(before, Often))
        return meaning if is_reason else Cue.DOUBT
    if isinstance(meaning, Lasting) and meaning.is_bare and _multiplies(before, meaning.doses, after, is_ongoing):
        return DrugAmount(AmountKind.COUNT, (Fraction(meaning.doses),), "tablets", AmountRole.FACTOR)
    if isinstance(meaning, DrugAmount) and meaning.kind is AmountKind.NUMBER and meaning.value in _BARE_COUNTS:
        return meaning._replace(kind=AmountKind.COUNT) if _counts_tablets(line, before, after) else meaning
    return meaning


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
