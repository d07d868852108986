"""The phrases that fill the blanks of sentences: values, dates, spans of days and rows of the medication list."""

from collections.abc import Iterable
from datetime import date
from fractions import Fraction
from functools import lru_cache

from criteria.base.dates import Duration, PartialDate
from criteria.base.figures import worded_range
from criteria.base.messages import Message, MessageValue, data_text, in_sentence, joined, listed, msg, msgn, verbatim
from criteria.cases.entries import Entry
from criteria.cases.medications import Medication
from criteria.cases.prescribing.schedule_text import schedule_label
from criteria.cases.schedules import UNKNOWN_SCHEDULE
from criteria.cases.sheets import Sheet
from criteria.catalog.facts import Fact
from criteria.catalog.routes import route_label
from criteria.evaluation.courses import LONG_AGO, NO_END, Overlap
from criteria.evaluation.findings import DayValue, Exposure
from criteria.language import nodes

# It is false, and `joined` leaves it out.
NOTHING = verbatim("")

_ANSWERS = {
    "yes": msg("yes"),
    "no": msg("no"),
    "positive": msg("positive"),
    "negative": msg("negative"),
    "equivocal": msg("equivocal"),
    "pending": msg("pending"),
}


def with_unit(number: str, unit: str) -> str:
    return number + unit if unit in ("", "%") else f"{number} {unit}"


def source_text(item: Entry | Medication) -> Message:
    """The page that it cites, the laboratory, and the source that was typed."""
    laboratory = item.laboratory if isinstance(item, Entry) else None
    return joined("semicolon", [item.cites.message if item.cites else None, laboratory, item.source])


def plural_count(number: Fraction) -> int:
    """Only a whole number can choose a plural form. A fraction takes the form that two does."""
    return number.numerator if number.denominator == 1 else 2


def as_message(value: MessageValue) -> Message:
    """For a place that takes only a message. A date in it stays a date, to be shown as the reader's language has it."""
    return joined("space", [value])


def with_details(text: MessageValue, *details: MessageValue | None) -> Message:
    """As in "ALT (9 June; assumed)". Empty details are left out, and so are the brackets if none remains."""
    shown = joined("semicolon", details)
    return msg("{text} ({details})", text=text, details=shown) if shown else as_message(text)


def named(name: Message, value: MessageValue) -> Message:
    # Translators: as in "height 180 cm".
    return msg("{name} {value}", name=name, value=value)


def labelled(name: Message | str, value: Message) -> Message:
    return msg("{name}: {value}", name=name, value=value)


def operation(node: nodes.Arithmetic, left: Message, sign: str, right: Message) -> Message:
    """One step of arithmetic, with brackets around an operand that would be misread without them."""
    if isinstance(node.left, nodes.Arithmetic) and node.left.operator in "+-" and node.operator in "*/":
        left = msg("({expression})", expression=left)
    if isinstance(node.right, nodes.Arithmetic) and node.operator != "+":
        right = msg("({expression})", expression=right)
    return joined("space", (left, sign, right))


def in_quotes(text: str) -> Message:
    """For wording that comes from the catalog or a protocol."""
    return msg("“{text}”", text=data_text(text))


def fact_name(fact: Fact) -> Message:
    """As it reads inside a sentence."""
    return in_sentence(data_text(fact.label))


def items_text(fact: Fact, items: Iterable[str]) -> Message:
    return listed(in_sentence(data_text(fact.items[item].label)) for item in items)


def value_text(entry: Entry) -> Message:
    """The value as it was reported, with its unit."""
    fact, value = entry.fact, entry.value
    if fact.type == "choice" and isinstance(value, str):
        return data_text(fact.choices[value])
    if isinstance(value, PartialDate | Sheet):
        return as_message(worded_range(value.score()) if isinstance(value, Sheet) else value)
    text = _ANSWERS.get(entry.text) or verbatim(with_unit(entry.text, entry.unit.name))
    # Translators: the call is the laboratory's own word for the figure: positive, negative or equivocal.
    return msg("{value}, counted as {call}", value=text, call=_ANSWERS[entry.called]) if entry.called else text


def limits_text(entry: Entry) -> Message:
    """The laboratory's limits of normal as they were given, including one that rules may not use."""
    low, high = entry.given_limits
    texts = [msg("LLN {limit}", limit=low.text)] if low else []
    if high:
        texts.append(msg("cut-off {limit}", limit=high.text) if entry.is_titer else msg("ULN {limit}", limit=high.text))
    limits = joined("comma", texts)
    return msg("{limits}, not used", limits=limits) if entry.unlikely_low or entry.unlikely_high else limits


def entry_date(entry: Entry, as_of: date) -> Message | PartialDate:
    return entry.date or msg("undated, taken as {day}", day=as_of)


def date_if_telling(entry: Entry, as_of: date) -> Message | PartialDate | None:
    """None for an answer about the past, since the day on which that was asked says nothing."""
    return entry_date(entry, as_of) if entry.fact.is_current or entry.fact.is_result else None


@lru_cache(maxsize=256)
def duration_text(duration: Duration) -> Message:
    """Its length, whichever way it points."""
    count = abs(duration.amount)
    return {
        "hours": msgn("{count} hour", "{count} hours", count),
        "days": msgn("{count} day", "{count} days", count),
        "weeks": msgn("{count} week", "{count} weeks", count),
        "months": msgn("{count} month", "{count} months", count),
        "years": msgn("{count} year", "{count} years", count),
    }[duration.unit]


def day_name(node: nodes.Day) -> Message:
    return msg("the assessment") if node.name == nodes.AS_OF else in_sentence(node.label)


def _dated_name(day: DayValue) -> Message:
    return with_details(day_name(day.node), day.base, msg("assumed") if day.assumed and day.base else None)


def day_value_text(day: DayValue) -> Message:
    """As in "screening (12-May-2027) − 8 weeks = 17-Mar-2027". An identifying date is named, but never given."""
    node = day.node
    is_given = not (node.fact and node.fact.identifying)
    parts: list[MessageValue] = [_dated_name(day) if is_given else day_name(node)]
    if node.shift:
        parts += ["−" if node.shift.amount < 0 else "+", duration_text(node.shift)]
        if is_given and day.value:
            parts += ["=", day.value]
    return joined("space", parts)


def period_text(exposure: Exposure, window: nodes.Window) -> Message:
    """The days that a window came to for this candidate. Where it ends on a milestone, that is named."""
    period, anchor = exposure.period, exposure.anchor
    assert anchor is not None
    milestone, start, end = _dated_name(anchor), window.first, window.last
    if end and not end.shift:
        if start is None:
            return msg("on or before {day}", day=milestone)
        if start.name == end.name and not window.after_first:
            if not start.shift:
                return msg("on the day of {day}", day=milestone)
            if start.shift.amount < 0 and period.in_hours:
                return msg("in the {span} before {day}", span=duration_text(start.shift), day=milestone)
            if start.shift.amount < 0:
                return msg("from {first} to {last}", first=date.fromordinal(period.first), last=milestone)
    if period.first > period.last:
        return msg("in a window that holds no days")
    if period.first == LONG_AGO:
        days = msg("on or before {day}", day=date.fromordinal(period.last))
    elif period.last == NO_END:
        days = msg("since {day}", day=date.fromordinal(period.first))
    else:
        days = msg("from {first} to {last}", first=date.fromordinal(period.first), last=date.fromordinal(period.last))
    # Translators: names the assumed date that the days were counted from, as in "with consent (9 June; assumed)".
    return with_details(days, msg("with {milestone}", milestone=milestone) if anchor.assumed else None)


def drug_name(row: Medication) -> Message:
    return data_text(row.drug.name) if row.drug else verbatim(row.typed_name)


def frequency_text(row: Medication) -> Message:
    return as_typed(row.unread_frequency) if row.schedule == UNKNOWN_SCHEDULE else schedule_label(row.schedule)


def route_text(row: Medication) -> Message:
    if row.route == "other":
        return msg("by another route")
    return route_label(row.route) if row.route else as_typed(row.unread_route)


def as_typed(text: str) -> Message:
    """Words that were not understood are put in quotes, so that nobody takes them to have counted."""
    return msg("“{text}”", text=text) if text else NOTHING


def dose_text(row: Medication) -> str:
    return with_unit(row.dose_text, row.unit) if row.dose_text else ""


def dosing_text(row: Medication) -> Message:
    """As in "10 mg oral daily"."""
    dose = as_typed(dose_text(row)) if row.unread_dose else dose_text(row)
    return joined("space", (dose, route_text(row), frequency_text(row)))


def dates_text(row: Medication) -> Message:
    if row.schedule.is_once and row.start and not row.ongoing and (row.stop or row.start).days == row.start.days:
        day = row.stop or row.start
        return msg("planned for {day}", day=day) if row.planned else msg("on {day}", day=day)
    if row.stop is None:
        end = msg("ongoing") if row.ongoing else msg("last dose unknown")
    else:
        end = msg("last dose planned for {day}", day=row.stop) if row.planned else msg("last dose {day}", day=row.stop)
    return joined("comma", (msg("from {day}", day=row.start) if row.start else msg("start unknown"), end))


def row_text(row: Medication, *, with_dose: bool) -> Message:
    """A row of the medication list, as a list of its details."""
    if row.classes:
        details = [joined("space", (drug_name(row), dosing_text(row) if with_dose else None)), dates_text(row)]
    else:
        details = [msg("{drug}, which is not recognized", drug=drug_name(row)), dates_text(row)]
    if row.ineffective is not None:
        details.append(msg("ineffective") if row.ineffective else msg("not ineffective"))
    if days := row.half_life_days:
        details.append(msgn("half-life {days} day", "half-life {days} days", plural_count(days.value), days=days.text))
    return joined("comma", details)


def overlap_text(overlap: Overlap) -> Message:
    drug, day = drug_name(overlap.rows[0]), date.fromordinal(overlap.meet_on)
    if overlap.rows[0].needs_route and overlap.meet_on > overlap.first:
        return msg("Two rows of {drug} can both have a dose on {day}, so their doses are added.", drug=drug, day=day)
    if overlap.rows[0].needs_route:
        return msg("Two rows of {drug} overlap from {day}, so their doses are added.", drug=drug, day=day)
    return msg("Two rows of {drug} overlap from {day}.", drug=drug, day=day)
