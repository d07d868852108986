"""The lines that are in no table: titles, the patient's details, times and signatures."""

import re
from collections.abc import Sequence

from screener.importers.pdf.phrases import PagePhrase, PrintedLine
from screener.importers.pdf.wording import is_label, is_labelled

_LooseCell = tuple[str, list[PagePhrase]]  # Its text, and what shows where it is.


def loose_cells(lines: Sequence[PrintedLine]) -> dict[PrintedLine, list[_LooseCell]]:
    """The cells of each line. A label is put with its value, whether that stands beside it or under it."""
    found: dict[PrintedLine, list[_LooseCell]] = {}
    taken: set[PagePhrase] = set()
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        cells = found[line] = []
        for phrase, beside in zip(line.phrases, [*line.phrases[1:], None], strict=True):
            if phrase in taken:
                continue
            if _is_a_bare_label(phrase) and (value := _value_of(phrase, beside, line, below)):
                taken.add(value)
                cells.append((f"{phrase.text.rstrip(':： ')}: {value.legible}", [value]))
            else:
                cells.append((phrase.legible, [phrase]))
    return found


def _is_a_bare_label(phrase: PagePhrase) -> bool:
    return phrase.text.endswith((":", "：")) or is_label(phrase.text)


def _is_a_value(phrase: PagePhrase) -> bool:
    return not (_is_a_bare_label(phrase) or is_labelled(phrase.text) or re.match(r"[^\d:：]+[:：]", phrase.text))


def _value_of(
    label: PagePhrase, beside: PagePhrase | None, line: PrintedLine, below: PrintedLine | None
) -> PagePhrase | None:
    is_near = below and below.page is line.page and below.baseline - line.baseline < 2.6 * line.size
    lower = below.phrases if below and is_near and not any(map(_is_a_bare_label, below.phrases)) else ()
    under = next((each for each in lower if each.is_aligned_with(label) and _is_a_value(each)), None)
    # In a row of labels, some of which are not known, the values are all underneath.
    is_in_a_row = under and len(lower) >= len(line.phrases) and not label.text.endswith((":", "："))
    if is_in_a_row and not any(re.search(r"\d", each.text) for each in line.phrases):
        return under
    return beside if beside and _is_a_value(beside) else under
