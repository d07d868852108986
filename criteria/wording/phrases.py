"""Short phrases for entries, dates, windows and medication rows."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from criteria.base.dates import Duration, show_day
from criteria.base.figures import show_range
from criteria.base.messages import in_sentence, listed, tr
from criteria.base.statuses import milestone_label
from criteria.cases.entries import Entry
from criteria.cases.medications import Medication
from criteria.cases.sheets import Sheet
from criteria.catalog.facts import Fact
from criteria.evaluation.courses import LONG_AGO, NO_END, Overlap
from criteria.evaluation.findings import DayValue, Exposure
from criteria.language import nodes


def with_unit(number: str, unit: str) -> str:
    return number + unit if unit in ("", "%") else f"{number} {unit}"


def day_text(ordinal: int) -> str:
    return show_day(date.fromordinal(ordinal))


def count_of(amount: int, unit: str) -> str:
    """`unit` is in the plural."""
    return tr("{count} " + (unit[:-1] if amount == 1 else unit), count=amount)


def duration_text(duration: Duration) -> str:
    return count_of(abs(duration.amount), duration.unit)


def value_text(entry: Entry) -> str:
    """The value as it was reported, with its unit."""
    kind, value = entry.fact.type, entry.value
    if kind == "choice" and isinstance(value, str):
        return entry.fact.choices[value]
    if kind == "date" and value:
        return str(value)
    if kind == "score" and isinstance(value, Sheet):
        return show_range(value.score())
    text = tr(entry.text) if entry.text.isalpha() else with_unit(entry.text, entry.unit.name)
    return tr("{value}, counted as {call}", value=text, call=tr(entry.called)) if entry.called else text


def limits_text(entry: Entry) -> str:
    """The limits as they were given, including one that rules may not use."""
    low, high = entry.given_limits
    texts = [tr("LLN {limit}", limit=low.text)] if low else []
    if high:
        texts.append(tr("cut-off {limit}", limit=high.text) if entry.is_titer else tr("ULN {limit}", limit=high.text))
    is_unlikely = entry.unlikely_low or entry.unlikely_high
    return tr("{limits}, not used", limits=", ".join(texts)) if is_unlikely else ", ".join(texts)


def when_text(entry: Entry, as_of: date) -> str:
    return when_in_brackets(entry, as_of)[2:-1]


def when_in_brackets(entry: Entry, as_of: date) -> str:
    """Empty for an answer about the past, where the day of asking says nothing."""
    if entry.fact.is_current or entry.fact.is_result:
        return f" ({entry.date.text if entry.date else _undated_text(as_of)})"
    return ""


def entry_date_text(entry: Entry, as_of: date) -> str:
    return entry.date.text if entry.date else _undated_text(as_of)


@lru_cache(maxsize=64)
def _undated_text(as_of: date) -> str:
    return tr("undated, taken as {day}", day=show_day(as_of))


def bracketed(*details: str) -> str:
    return f" ({text})" if (text := "; ".join(filter(None, details))) else ""


def items_text(fact: Fact, items: Iterable[str]) -> str:
    return str(listed(str(in_sentence(tr(fact.items[item].label))) for item in items))


@lru_cache(maxsize=256)
def day_name(node: nodes.Day) -> str:
    if node.fact:
        return str(in_sentence(node.fact.label))
    return tr("the assessment") if node.name == nodes.AS_OF else str(in_sentence(milestone_label(node.name)))


def day_value_text(day: DayValue) -> str:
    node = day.node
    name, shift = day_name(node), _shift_text(node.shift) if node.shift else ""
    if day.base is None or (node.fact and node.fact.identifying):
        return name + shift
    text = f"{name} ({day.base.text}; {tr('assumed')})" if day.assumed else f"{name} ({day.base.text})"
    return f"{text}{shift} = {day.value.text}" if shift and day.value else text


@lru_cache(maxsize=256)
def _shift_text(shift: Duration) -> str:
    return f" {'−' if shift.amount < 0 else '+'} {duration_text(shift)}"


@lru_cache(maxsize=64)
def _unshifted(milestone: str) -> nodes.Day:
    return nodes.Day(milestone, None, None)


def period_text(exposure: Exposure, window: nodes.Window) -> str:
    (first, last, in_hours, _), anchor = exposure.period, exposure.anchor
    assert anchor is not None
    milestone = day_value_text(DayValue(_unshifted(anchor.node.name), anchor.base, anchor.base, anchor.assumed))
    start, end = window.first, window.last
    if end and not end.shift:
        if start is None:
            return tr("on or before {milestone}", milestone=milestone)
        if start.name == end.name and not start.shift and not window.after_first:
            return tr("on the day of {milestone}", milestone=milestone)
        if start.name == end.name and start.shift and start.shift.amount < 0 and not window.after_first:
            template = "in the {span} before {milestone}" if in_hours else "from {first} to {milestone}"
            return tr(template, span=duration_text(start.shift), first=day_text(first), milestone=milestone)
    if first > last:
        return tr("in a window that holds no days")
    assumed = tr("with {milestone}", milestone=milestone) * anchor.assumed
    if first == LONG_AGO:
        return tr("on or before {day}", day=day_text(last)) + bracketed(assumed)
    if last == NO_END:
        return tr("since {day}", day=day_text(first)) + bracketed(assumed)
    return tr("from {first} to {last}", first=day_text(first), last=day_text(last)) + bracketed(assumed)


def route_label(route: str) -> str:
    return route.upper() if len(route) == 2 else tr(route.replace("_", "-")) if route else ""


def frequency_label(frequency: str) -> str:
    return tr(frequency.replace("_", " ")) if frequency else ""


def dosing_text(row: Medication) -> str:
    parts = (row.dose and with_unit(row.dose.text, row.unit), route_label(row.route), frequency_label(row.frequency))
    return " ".join(part for part in parts if part)


def dates_text(row: Medication) -> str:
    if row.frequency == "once" and row.start and not row.ongoing and (row.stop or row.start).days == row.start.days:
        return tr("planned for {day}" if row.planned else "on {day}", day=row.stop or row.start)
    start = tr("from {day}", day=row.start) if row.start else tr("start unknown")
    if row.stop:
        return start + ", " + tr("last dose planned for {day}" if row.planned else "last dose {day}", day=row.stop)
    return start + ", " + (tr("ongoing") if row.ongoing else tr("last dose unknown"))


def row_text(row: Medication, *, with_dose: bool = False) -> str:
    name = row.name if row.classes else tr("{drug}, which is not recognized", drug=row.name)
    return (
        f"{name} {dosing_text(row) if with_dose and row.classes else ''}".strip() + f", {dates_text(row)}{_effect(row)}"
    )


def _effect(row: Medication) -> str:
    effect = {True: tr(", ineffective"), False: tr(", not ineffective"), None: ""}[row.ineffective]
    return effect + (tr(", half-life {days} days", days=row.half_life_days.text) if row.half_life_days else "")


def overlap_text(overlap: Overlap) -> str:
    template = "Two rows of {drug} overlap from {day}"
    template += ", so their doses are added." if overlap.rows[0].needs_route else "."
    return tr(template, drug=overlap.rows[0].name, day=day_text(overlap.first))
