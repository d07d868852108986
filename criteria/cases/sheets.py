"""A filled-in score sheet, and what can be told from it while some of its items are unanswered.

A score such as SLEDAI is a list of symptoms, each worth some points if it is present. A rule can often be decided
before the sheet is complete, because the answered items and any stated total already bound the score.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from criteria.base.errors import InputError, inside, quoted, suggestion
from criteria.base.messages import data_text, tr
from criteria.base.ranges import Range
from criteria.base.text import NO_ANSWER, folded, read_number
from criteria.base.truth import FALSE, MISSING, TRUE, Truth
from criteria.catalog.facts import Fact, choice_key


@dataclass(frozen=True, slots=True)
class Sheet:
    fact: Fact
    present: tuple[str, ...]
    absent: tuple[str, ...]
    open: tuple[str, ...]  # The items that are unanswered.
    total: int | None  # The total that the report states, if it does.

    def score(self, without: Collection[str] = ()) -> Range:
        """The lowest and highest score that the sheet allows, leaving out the items in `without`."""
        known = self._points(item for item in self.present if item not in without)
        counted = [item for item in self.open if item not in without]
        if self.total is None:
            return Range(known, known + self._points(counted))
        # The open items must make up the rest of the total, between those that count and those that are left out.
        unexplained = self.total - self._points(self.present)
        left_out = self._sums(item for item in self.open if item in without)
        possible = [points for points in self._sums(counted) if unexplained - points in left_out]
        return Range(known + min(possible), known + max(possible))

    def has_any(self, items: Collection[str]) -> Truth:
        points = self.score([item for item in self.fact.items if item not in items])
        return TRUE if points.low > 0 else FALSE if points.high == 0 else MISSING

    @property
    def adds_up(self) -> bool:
        return self.total is None or self.total - self._points(self.present) in self._sums(self.open)

    def _points(self, items: Iterable[str]) -> int:
        return sum(self.fact.items[item].weight for item in items)

    def _sums(self, items: Iterable[str]) -> set[int]:
        """Every score that some of these items add up to."""
        sums = {0}
        for item in items:
            weight = self.fact.items[item].weight
            sums |= {points + weight for points in sums}
        return sums

    def as_raw(self) -> dict[str, object]:
        raw: dict[str, object] = {} if self.total is None else {"total": str(self.total)}
        raw["present"] = list(self.present)
        if self.absent:
            raw["absent"] = list(self.absent) if self.open else "rest"
        return raw


def read_sheet(fact: Fact, present: list[str], absent: list[str], unknown: list[str], total: str) -> Sheet:
    rest_is_absent = [folded(item) for item in absent] == ["rest"]
    answers: dict[str, str] = {}
    for answer, items in (("present", present), ("absent", [] if rest_is_absent else absent), ("unknown", unknown)):
        with inside(answer):
            for item in (_read_item(fact, text) for text in items):
                if answers.setdefault(item, answer) != answer:
                    cause = tr("{item} is both {one} and {other}.", item=quoted(item), one=answers[item], other=answer)
                    raise InputError(cause, tr("Keep it in one list."))

    def answered(answer: str) -> tuple[str, ...]:
        return tuple(i for i in fact.items if answers.get(i, "absent" if rest_is_absent else "unknown") == answer)

    with inside("total"):
        points = None if folded(total) in NO_ANSWER else read_number(total).value
        whole = None if points is None else int(points)
        sheet = Sheet(fact, answered("present"), answered("absent"), answered("unknown"), whole)
        if points != whole or not sheet.adds_up:
            raise InputError(
                tr("A total of {total} cannot come from these items.", total=total),
                tr("Correct the total or the items."),
            )
    return sheet


def _read_item(fact: Fact, text: str) -> str:
    key = choice_key(text)
    for item, definition in fact.items.items():
        if key == item or key == choice_key(definition.label):
            return item
    cause = tr("{text} is not an item of {score}.", text=quoted(text), score=data_text(fact.label))
    raise InputError(cause, suggestion(key, fact.items))
