"""What a result says at a glance: whether it is high or low, and how it has moved. No criterion depends on either."""

from collections.abc import Iterable
from typing import Literal

from criteria.base.figures import show_range
from criteria.base.messages import Message, in_sentence, msg
from criteria.base.ranges import Range, compare, exactly
from criteria.base.truth import TRUE
from criteria.cases.entries import Entry
from criteria.wording.phrases import NOTHING, value_text, with_unit


def level_of(entry: Entry) -> Literal["high", "low", ""]:
    """By the result's own limits, and only if it is certain: "<5" is low under a limit of 5, but not under one of 3."""
    if isinstance(entry.value, Range):
        if entry.high and compare(entry.value, ">", exactly(entry.high.value * entry.unit.factor)) is TRUE:
            return "high"
        if entry.low and compare(entry.value, "<", exactly(entry.low.value * entry.unit.factor)) is TRUE:
            return "low"
    return ""


def result_before(entry: Entry, others: Iterable[Entry]) -> Entry | None:
    """The last result that was surely collected before this one."""
    if entry.date is None or entry.is_pending:
        return None
    begins = entry.date.minutes[0]
    earlier = [each for each in others if each.date and each.date.minutes[1] < begins and not each.is_pending]
    return max(earlier, key=lambda each: each.date.minutes if each.date else (), default=None)


def trend_text(entry: Entry, others: Iterable[Entry]) -> Message:
    """As in "down from 150 g/L", with the earlier result in this one's unit. It is empty for a first result."""
    if (earlier := result_before(entry, others)) is None:
        return NOTHING
    now, then = entry.value, earlier.value
    if not (isinstance(now, Range) and isinstance(then, Range)):
        is_same = (entry.text, entry.unit, now) == (earlier.text, earlier.unit, then)
        return msg("unchanged") if is_same else msg("was {earlier}", earlier=in_sentence(value_text(earlier)))
    is_converted = earlier.unit.factor != entry.unit.factor
    figure = show_range(then, [now.low], per=entry.unit.factor) if is_converted else earlier.text
    shown = with_unit(figure, entry.unit.name)
    if compare(now, ">", then) is TRUE:
        return msg("up from {earlier}", earlier=shown)
    if compare(now, "<", then) is TRUE:
        return msg("down from {earlier}", earlier=shown)
    return msg("unchanged") if now.is_exact and now == then else msg("was {earlier}", earlier=shown)
