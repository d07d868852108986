"""Age in completed years: at consent, or on the day that a rule names."""

from criteria.base.dates import PartialDate, completed_years
from criteria.base.messages import data_text
from criteria.base.ranges import Range
from criteria.base.statuses import CONSENT, SCREENING
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.evaluation.chart import Chart
from criteria.evaluation.findings import Amount, DayValue, Need, Why
from criteria.language import nodes


def age_day(chart: Chart) -> DayValue:
    """The day on which age is taken unless a rule names another: that of consent or, until then, of screening."""
    name = CONSENT if CONSENT in chart.dates else SCREENING
    return chart.day(nodes.Day(name, None, None, chart.case.protocol.pathway.labels[name]))


def age_on(born: PartialDate, day: PartialDate) -> Range:
    least = max(0, completed_years(born.last, day.first))
    return Range(least, least if born.is_full and day.is_full else max(0, completed_years(born.first, day.last)))


def age_of(chart: Chart) -> Range | None:
    """Age as the criteria take it, for showing beside a candidate's number."""
    day = age_day(chart).value
    for entry in (*chart.counting.get(nodes.BIRTH_DATE, ()), *chart.counting.get(nodes.AGE, ())):
        if isinstance(entry.value, PartialDate) and day:
            return age_on(entry.value, day)
        if isinstance(entry.value, Range):
            return entry.value
    return None


def age_when(chart: Chart, day: PartialDate) -> Range | None:
    """What is known of the age on any day, such as that of a specimen."""
    for entry in (*chart.counting.get(nodes.BIRTH_DATE, ()), *chart.counting.get(nodes.AGE, ())):
        if isinstance(entry.value, PartialDate):
            return age_on(entry.value, day)
        if isinstance(entry.value, Range):
            return _carried_to(day, entry, chart)
    return None


def says_when(fact: Fact) -> bool:
    """Whether an entry of the fact tells when the thing happened.

    A date does, and so does a measurement. The date on any other answer is only the day on which someone gave it.
    """
    return fact.type == "date" or fact.is_result or (fact.type == "number" and fact.is_current)


def age_amount(node: nodes.Age, chart: Chart) -> Amount:
    born, stated = chart.entry(node.born), chart.entry(node.stated)
    on, event = _day(node, chart), chart.entry(node.at) if node.at else None
    if (source := born or stated) is None:
        return Amount(node, None, chart.lacks(node.born) + chart.lacks(node.stated) + on.needs)
    if isinstance(source.value, Range) and _stated_age_stands(node, on, chart):
        inexact = () if source.value.is_exact else (Need.about(source, Why.INEXACT),)
        return Amount(node, source.value, inexact, (source,))
    if on.value is None:
        return Amount(node, None, on.needs)
    needs: tuple[Need, ...]
    if isinstance(source.value, PartialDate):
        value = age_on(source.value, on.value) if source.value.first <= on.value.last else None
        needs = () if source.value.is_full else (Need.about(source, Why.INEXACT),)
    else:
        value, needs = _carried_to(on.value, source, chart), chart.lacks(node.born)
    entries = (source, event) if event else (source,)
    if value is None:
        # The day is before the birth, so one of the two is wrong.
        return Amount(node, None, tuple(Need.about(each, Why.INEXACT) for each in entries))
    if node.at and not says_when(node.at):
        # It happened at some time before the answer was given, and no further entry can say when.
        return Amount(node, Range(0, value.high), (), entries, on=DayValue(on.node, None, None))
    return Amount(node, value, () if value.is_exact else needs + on.needs, entries, on=on)


def _day(node: nodes.Age, chart: Chart) -> DayValue:
    """The day on which the age is taken."""
    if node.at is None:
        return chart.day(node.milestone) if node.milestone else age_day(chart)
    day = nodes.Day(node.at.key, node.at, None, data_text(node.at.label))
    if (entry := chart.entry(node.at)) is None:
        return DayValue(day, None, None, needs=chart.lacks(node.at))
    if isinstance(entry.value, PartialDate):
        date, why = entry.value, Why.INEXACT
    else:
        date, why = chart.date_of(entry), Why.VAGUE_DATE
    return DayValue(day, date, date, needs=() if date.is_full else (Need.about(entry, why),))


def _stated_age_stands(node: nodes.Age, on: DayValue, chart: Chart) -> bool:
    """A stated age is that of the screening period, and so holds for consent and for the findings that are current."""
    if node.at:
        return node.at.is_current and node.at.type != "date" and says_when(node.at)
    return on.value == age_day(chart).value


def _carried_to(day: PartialDate, stated: Entry, chart: Chart) -> Range | None:
    """What a stated age allows on another day. Without the birthday, that is usually either of two ages."""
    age, consent = stated.value, age_day(chart).value
    assert isinstance(age, Range) and consent is not None
    # It may have been the age on the day it was given or that at consent, so both are allowed for.
    given = chart.date_of(stated)
    least = age.low + completed_years(max(given.last, consent.last), day.first)
    most = age.high - completed_years(day.last, min(given.first, consent.first))
    return Range(max(0, least), most) if most >= 0 else None
