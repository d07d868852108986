"""What becomes of the words in an order that were not understood.

Any of them could change the dose, the schedule or the end, so the line becomes one row that claims none of these. The
words are kept in the row's dose and frequency as typed, where they count as unknown and raise a caution.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise

from criteria.base.text import NO_ANSWER, folded
from criteria.cases.medications import Medication
from criteria.cases.prescribing.amount_words import AmountKind, DrugAmount
from criteria.cases.prescribing.order_calendar import date_in
from criteria.cases.prescribing.order_parts import Unclear, having, is_number, meanings, ways_in
from criteria.cases.prescribing.order_words import Cue, Dated, DateRole, Divided, Lasting, Reduction
from criteria.cases.prescribing.scanning import GAP, Phrase, TypedLine
from criteria.cases.prescribing.schedule_text import read_schedule
from criteria.cases.prescribing.schedule_words import Joiner, Often
from criteria.catalog.drugs import OTHER, DrugList

# A word like these may name a drug that matters, though the catalog does not know it.
_LIKE_A_DRUG = re.compile(
    r"steroid|cortic|pred|chemo|vaccin|(?:mab|nib|limus|asone|isone|olone|onide|rcept|acept|cel)\b|\b[a-z]{2,5}-?\d{3}"
    "|激素|单抗|替尼|莫司|西普|疫苗|松"
)
_JOINED = re.compile(r"\b(?:and|with|plus)\b|[+&、和及]")
_HALTS = re.compile(
    r"hold|held|pause|suspend|interrupt|withdraw|refuse|previously|stop|discontinu|\boff\b|停|中断|既往|曾"
)
# The catalog looks for names in only so much text at a time.
_HINT_WINDOW = 100


def with_indications(line: TypedLine, phrases: Sequence[Phrase], drugs: DrugList, *, is_free: bool) -> Iterator[Phrase]:
    """If `is_free`, any words that follow "for" or "PRN" are the indication. Otherwise only known ones are."""
    reasons = (Cue.INDICATION, None) if is_free else (Cue.INDICATION,)
    is_open, before = False, None
    for place, phrase in enumerate(phrases):
        text = line.plain[phrase.start : phrase.end]
        following = [each for each in phrases[place + 1 : place + 3] if line.plain[each.start] != ":"]
        goes_on = bool(following) and following[0].meaning in reasons
        is_a_word = phrase.meaning is None and (text.isalpha() or text in ("'", "’"))
        joins_reasons = before is Cue.INDICATION and goes_on and text in ("and", "or", "of", "/", "-")
        if phrase.meaning is Cue.FOR and (goes_on or not text.isascii()):
            phrase, is_open = phrase._replace(meaning=Cue.FILLER), True
        elif isinstance(phrase.meaning, Often) and phrase.meaning.as_needed:
            is_open = True
        elif joins_reasons or (is_open and is_free and is_a_word and not _may_name_a_drug(text, drugs)):
            phrase = phrase._replace(meaning=Cue.INDICATION)
        elif phrase.meaning is not Cue.INDICATION and text != ":":
            is_open = False
        before = phrase.meaning
        yield phrase


def _classes_named_in(text: str, drugs: DrugList) -> frozenset[str]:
    starts = range(0, len(text), _HINT_WINDOW)
    return frozenset().union(*(drugs.classes_hinted_by(text[start : start + 2 * _HINT_WINDOW]) for start in starts))


def _may_name_a_drug(text: str, drugs: DrugList) -> bool:
    return len(text) > 1 and bool(_LIKE_A_DRUG.search(text) or _classes_named_in(text, drugs))


def hidden_drug(line: TypedLine, phrases: Sequence[Phrase], drugs: DrugList) -> list[Phrase]:
    """The words that may name a second drug, which no rule would see if the row kept the name of the first."""
    reasons = [each for each in having(phrases, Cue.INDICATION) if not line.plain[each.start].isascii()]
    if _classes_named_in(line.quote(reasons), drugs) - {OTHER}:
        return reasons
    unknown = having(phrases, type(None))
    # A number or a Chinese character that is part of a name may have been taken for a word of its own.
    places = {place for each in unknown for place in (each.start, each.end)}
    glued = [each for each in phrases if not places.isdisjoint((each.start, each.end)) and each.end - each.start < 2]
    words = line.quote([*unknown, *glued, *(each for each in phrases if is_number(each))]).casefold()
    if unknown and _may_name_a_drug(words, drugs):
        return unknown
    said = [each for each in phrases if each.meaning is not Joiner.PAUSE]
    later_doses = [each for each in having(said, DrugAmount)[1:] if not is_number(each)]
    names = [each for each in unknown if _could_be_in_a_name(line, each, [*unknown, *glued])]
    for before, phrase in pairwise(said):
        is_added = before.meaning in (Joiner.AND, Cue.THEN, Cue.CHANGED, Cue.ALTERNATING) and phrase in names
        is_named = before in names and line.plain[before.start].isalpha() and phrase in later_doses
        if is_added or is_named:
            return unknown
    return []


def _could_be_in_a_name(line: TypedLine, word: Phrase, others: Sequence[Phrase]) -> bool:
    """A zero could not, nor a Chinese character that stands alone, as in 每周减5mg."""
    text = line.plain[word.start : word.end]
    if text.isascii():
        return text != "0"
    return any(
        (word.start == each.end or word.end == each.start) and line.plain[each.start].isalpha() for each in others
    )


def doubtful_dosing(
    line: TypedLine, phrases: Sequence[Phrase], unread: Sequence[Phrase], given: Medication
) -> dict[str, str]:
    amounts = having(phrases, DrugAmount)
    timing = having(phrases, Often, Lasting, Divided, Reduction, Cue.THEN, Cue.ALTERNATING)
    words = [each for each in unread if each not in amounts or is_number(each)]
    frequency = _with_gaps(given.frequency.replace("_", " "), line.quote([*timing, *words] or unread))
    is_readable = read_schedule(frequency) or folded(frequency) in NO_ANSWER
    keys = {"frequency": f"{frequency} {GAP}" if is_readable else frequency}
    if amounts or given.dose_text:
        others = [each for each in unread if each not in timing]
        dose = _with_gaps(f"{given.dose_text} {given.unit}".strip(), line.quote([*amounts, *others]))
        keys |= {"dose": dose if GAP in dose else f"{dose} {GAP}", "unit": ""}
    return keys


def _with_gaps(*texts: str) -> str:
    return f" {GAP} ".join(filter(None, texts))


def may_not_be_local(line: TypedLine, phrases: Sequence[Phrase], unread: Sequence[Phrase]) -> bool:
    """Rules ignore a local route, so it stands only if the unread words cannot deny it or be about another dose."""
    masses = [each for each in meanings(phrases, DrugAmount) if each.kind is AmountKind.MASS]
    words = {line.plain[each.start : each.end] for each in unread}
    is_of_a_form = any(way.is_form and way.implied for way in ways_in(phrases))
    return len(masses) > is_of_a_form or not words.isdisjoint(("not", "or", "no", "或"))


def is_route_of_another(line: TypedLine, phrases: Sequence[Phrase], unread: Sequence[Phrase]) -> bool:
    """In "20 mg daily and inhaler" or "for nasal congestion", the first word of a route is not about this drug."""
    first = next((place for place, each in enumerate(phrases) if ways_in([each])), 0)
    return any(
        (link.meaning is Joiner.AND and not isinstance(following.meaning, Often))
        or (link in unread and line.plain[link.start : link.end] in ("with", "for", "also"))
        for link, following in pairwise(phrases[: first + 1])
    )


def may_hide_a_steroid(name: str, drugs: DrugList) -> bool:
    """In "prednisone and hydrocortisone cream", the form and its route may be those of only one of the drugs."""
    is_joined = bool(_JOINED.search(name.casefold()))
    return is_joined and any(drugs.classes[each].reference for each in _classes_named_in(name, drugs))


def doubtful_dates(
    line: TypedLine, phrases: Sequence[Phrase], unread: Sequence[Phrase], given: Medication, today: date | None
) -> dict[str, str]:
    """The unread words may put off the end or say that it has come, so a stop in the line cannot stand."""
    keys = {}
    if having(unread, Cue.STOPPED) or _HALTS.search(line.quote(unread).casefold()):
        if given.ongoing:
            keys["stop"] = ""
    elif not given.stop and _ends_in_ongoing(phrases, unread):
        keys["stop"] = "ongoing"
    first = next(iter(having(phrases, Dated, Cue.THEN, Cue.CHANGED, Reduction)), None)
    is_start = first and isinstance(first.meaning, Dated) and first.meaning.role in (DateRole.SINCE, DateRole.START)
    if first and is_start and not given.start and not _is_qualified(first, unread):
        with suppress(Unclear):
            start = date_in(first, today)
            keys["start"] = "" if given.stop and given.stop.last < start.first else start.iso()
    return keys


def _is_qualified(phrase: Phrase, unread: Sequence[Phrase]) -> bool:
    """As in "held since 1 Feb 2026", 2026年2月1日起暂停 and "no longer current"."""
    return any(each == phrase or 0 <= phrase.start - each.end <= 1 or each.start == phrase.end for each in unread)


def _ends_in_ongoing(phrases: Sequence[Phrase], unread: Sequence[Phrase]) -> bool:
    """As the last word, it says as much as it would beside the line."""
    last = [each for each in phrases if each.meaning is not Joiner.PAUSE][-1:]
    has_end = having(phrases, Cue.STOPPED) or any(each.role is DateRole.STOP for each in meanings(phrases, Dated))
    return not has_end and any(not _is_qualified(each, unread) for each in having(last, Cue.ONGOING))
