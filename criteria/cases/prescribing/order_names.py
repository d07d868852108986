"""Cutting a whole order into phrases, one of which is the drug's name.

The name is the longest run of words that the catalog knows. If unknown words follow it at once, they are part of the
name, which is then not recognized: `rituximab-CHOP` is not rituximab.
"""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from criteria.cases.prescribing.amount_words import AMOUNT_WORDS, AmountKind, DrugAmount
from criteria.cases.prescribing.order_words import ORDER_WORDS, Cue, QuotedValue
from criteria.cases.prescribing.route_text import ROUTE_WORDS, Way
from criteria.cases.prescribing.scanning import Phrase, TypedLine, atom_ends, phrase_at, scan
from criteria.cases.prescribing.schedule_words import SCHEDULE_WORDS, Joiner, Often
from criteria.catalog.drugs import Drug, DrugList

_VOCABULARIES = (SCHEDULE_WORDS, ORDER_WORDS, AMOUNT_WORDS, ROUTE_WORDS)
_MOST_ATOMS_IN_A_NAME = 24
_LATEST_NAME = 30  # A name is looked for among only so many phrases, since each try is a search of the catalog.


class DrugName(NamedTuple):
    typed: str
    drug: Drug | None
    forms: tuple[Way, ...] = ()


def order_phrases(line: TypedLine, drugs: DrugList, *, needs_name: bool) -> list[Phrase]:
    """Without `needs_name`, a word that is not known is never taken for a name."""
    phrases: list[Phrase] = []
    plain, has_name = line.plain, False
    while (start := phrases[-1].end if phrases else 0) < len(plain):
        phrase = phrase_at(plain, start, *_VOCABULARIES)
        begins_a_run = phrase.meaning is None and not (phrases and phrases[-1].meaning is None)
        if isinstance(quoted := phrase.meaning, QuotedValue):
            if quoted.key == "drug":
                typed = quoted_text(line, quoted)
                phrase = phrase._replace(meaning=None if has_name else DrugName(typed, drugs.find(typed)))
        elif not has_name and len(phrases) < _LATEST_NAME and (name := _first_name(line, phrase, drugs, needs_name)):
            phrase = name
        elif has_name and begins_a_run:
            phrase = _known_name(line, phrase, drugs) or phrase
        has_name = has_name or isinstance(phrase.meaning, DrugName)
        phrases.append(phrase)
    # A dose beside the fluid would be that of a drug whose name is missing, as when a line was broken in two.
    if needs_name and phrases and not has_name and not any(isinstance(each.meaning, DrugAmount) for each in phrases):
        return [*_as_a_fluid(line, phrases[0], drugs), *phrases[1:]]
    return phrases


def _as_a_fluid(line: TypedLine, phrase: Phrase, drugs: DrugList) -> list[Phrase]:
    """Saline with a volume is usually a remark on how a drug is diluted. In a line with no drug, it is the drug."""
    if phrase.meaning is Cue.REMARK:
        for part in scan(line.plain[: phrase.end], AMOUNT_WORDS, start=phrase.start):
            if name := _known_name(line, part, drugs):
                before = [phrase._replace(end=name.start)] if name.start > phrase.start else []
                return [*before, name, *scan(line.plain[: phrase.end], AMOUNT_WORDS, start=name.end)]
            if not isinstance(part.meaning, DrugAmount):
                break
    return [phrase]


def quoted_text(line: TypedLine, value: QuotedValue) -> str:
    return line.typed(value.start, value.end).replace("””", "”")


def forms_in(name: str) -> tuple[Way, ...]:
    """The catalog takes a form as part of a name. A short word counts only at the end: 阿片酊 is no tablet."""
    plain = TypedLine(name).plain
    return tuple(
        phrase.meaning
        for phrase in scan(plain, ROUTE_WORDS)
        if isinstance(phrase.meaning, Way)
        if phrase.end - phrase.start > 3 or (phrase.meaning.is_form and not phrase.start) or _ends_at(plain, phrase.end)
        if phrase.meaning.is_form or phrase.end - phrase.start < len(plain)
    )


def _ends_at(name: str, place: int) -> bool:
    return name[place:].lstrip()[:1] in ("", "(", ")")


def _first_name(line: TypedLine, first: Phrase, drugs: DrugList, needs_name: bool) -> Phrase | None:
    known = _known_name(line, first, drugs)
    if known is None:
        following = next(_after(line, first), None)
        # A Chinese name may begin with a character that means something alone.
        is_glued = following is not None and following.meaning is None and following.start == first.end
        is_weak = first.meaning not in (Cue.FILLER, Joiner.PAUSE) and _is_one_character(line, first)
        if not needs_name or not (first.meaning is None or (is_glued and is_weak)):
            return None
    end, last = (known or first).end, known or first
    for phrase in _after(line, last):
        if _ends_a_name(line, phrase) or (known and end == known.end and _is_a_number(line, phrase)):
            break
        if not isinstance(phrase.meaning, Joiner):
            end = phrase.end
    if known and end == known.end:
        return known
    ((start, end),) = line.runs([Phrase(None, first.start, end)])
    typed = line.typed(start, end)
    return Phrase(DrugName(typed, drugs.find(typed)), start, end)


def _after(line: TypedLine, phrase: Phrase) -> Iterator[Phrase]:
    return scan(line.plain, *_VOCABULARIES, start=phrase.end)


def _known_name(line: TypedLine, first: Phrase, drugs: DrugList) -> Phrase | None:
    if isinstance(first.meaning, Joiner):
        return None
    ends = takewhile(lambda end: line.plain[end - 1] not in ",;", atom_ends(line.plain, first.start))
    for end in reversed(list(islice(ends, _MOST_ATOMS_IN_A_NAME))):
        # The catalog reads a hyphen as a space, but a name does not end in one.
        if end >= first.end and line.plain[end - 1] not in "-_":
            typed = line.typed(first.start, end)
            if drug := drugs.find(typed):
                return Phrase(DrugName(typed, drug, forms_in(typed)), first.start, end)
    return None


def _is_one_character(line: TypedLine, phrase: Phrase) -> bool:
    return phrase.end - phrase.start == 1 and not line.plain[phrase.start].isascii()


def _is_a_number(line: TypedLine, phrase: Phrase) -> bool:
    return isinstance(phrase.meaning, DrugAmount) and line.plain[phrase.start - 1] != "-"


def _ends_a_name(line: TypedLine, phrase: Phrase) -> bool:
    meaning, before, after = phrase.meaning, line.plain[phrase.start - 1], line.plain[phrase.end : phrase.end + 1]
    if meaning is None or isinstance(meaning, Joiner):
        return line.plain[phrase.start] in ",;:。|"
    if isinstance(meaning, DrugAmount) and meaning.kind in (AmountKind.MASS, AmountKind.NUMBER):
        return meaning.kind is AmountKind.MASS
    if _is_one_character(line, phrase):
        return before == " " or (isinstance(meaning, Way | Often) and after.isascii())
    is_glued = before.isascii() and (before.isalnum() or (before == "-" and line.plain[phrase.start - 2] != " "))
    return not (is_glued and line.plain[phrase.start].isascii())
