"""Finds the lines that hang under a result, such as its method or its specimen.

In a grid such a line would look like a subheading, which speaks of the results below it. Only its type and its place on
the page show that it is about the result above.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.cases.lab_words import is_not_final
from screener.importers.labs.headings import DAY_AND_TIME, target_of
from screener.importers.labs.report import Reported, specimens_in
from screener.importers.labs.surroundings import is_a_sentence
from screener.importers.pdf.phrases import PrintedLine
from screener.importers.pdf.wording import is_a_test

_REPLACES_IT = re.compile(r"(?:corrected|amended|changed|revised) to\b|should (?:read|be) \d|[更修]正为", re.IGNORECASE)
_BEFORE_ITS_DAY = re.compile(
    r"(?:(?:result|sample|specimen|date) )?(?:collect(?:ed|ion)|drawn|from|of|采[样集血])(?: on| date| time|时间|日期)?"
    r"[:：]? ?",
    re.IGNORECASE,
)


def notes_in(lines: Sequence[PrintedLine], is_a_row: Callable[[PrintedLine], bool]) -> dict[PrintedLine, list[str]]:
    """For each row that has them, the lines of its note."""
    found: dict[PrintedLine, list[str]] = {}
    row = None
    for above, line, below in zip(lines, lines[1:], [*lines[2:], None], strict=False):
        row = above if is_a_row(above) else row
        is_nearer = (
            below and is_a_row(below) and line.baseline - above.baseline < 0.9 * (below.baseline - line.baseline)
        )
        if row and not is_a_row(line) and above.is_just_above(line) and _is_a_note(line, row, bool(is_nearer)):
            found.setdefault(row, []).append(" ".join(each.text for each in line.phrases))
        else:
            row = None
    return found


def _is_a_note(line: PrintedLine, row: PrintedLine, is_nearer: bool) -> bool:
    first = line.phrases[0]
    name = next((each for each in row.phrases if is_a_test(each.text)), row.phrases[0])
    # A subheading that is centered stands much further in.
    is_set_off = 0.5 < (first.left - name.left) / name.size < 6 or line.size < 0.93 * name.size
    is_by_its_words = first.text[0] in "(（" or target_of(re.split("[:：]", first.text)[0]) == "method"
    return not first.words[0].is_bold and (is_set_off or is_nearer or is_by_its_words)


def with_notes(results: Iterable[tuple[Reported, Sequence[str]]]) -> Iterator[Reported]:
    """A note with another day may be the head of the rows below it after all, so they are not dated by it either."""
    in_doubt = ""
    for result, lines in results:
        is_dated_by_it = in_doubt and result.collected and not _gives_another_day(in_doubt, result.collected)
        if is_dated_by_it and result.value and not any(map(_day_in, lines)):
            cause = tr("It is not clear which results {words} is about.", words=quoted(in_doubt))
            result = replace(result, error=InputError(cause, tr("Read the report.")))
        yield _with_note(result, lines)
        in_doubt = next((text for text in lines if _gives_another_day(text, result.collected)), in_doubt)


def _with_note(result: Reported, lines: Sequence[str]) -> Reported:
    """Most notes only explain. One that gives the result another specimen, status, value or day must be heeded."""
    for text in lines:
        if is_not_final(text) or _REPLACES_IT.search(text) or _gives_another_day(text, result.collected):
            error = InputError(tr("The laboratory says {words}.", words=quoted(text)), tr("Read the report."))
            return replace(result, error=error)
        if set(specimens_in(text)) - {"blood"} and not is_a_sentence(text):
            result = replace(result, specimen=f"{result.specimen} {text}".strip())
    return result


def _gives_another_day(text: str, collected: str) -> bool:
    """The order of day and month is not known here, so the two days agree if they have the same figures."""
    own = {int(figure) % 100 for figure in re.findall(r"\d+", collected[:10])}
    return bool({int(figure) % 100 for figure in re.findall(r"\d+", _day_in(text))} - own)


def _day_in(note: str) -> str:
    found = (label := _BEFORE_ITS_DAY.match(note)) and DAY_AND_TIME.match(note[label.end() :])
    return found["day"] if found else ""
