"""Our logic and calendar against the expected answers of the CQL test suite, where the two languages overlap."""

import re
from itertools import count
from xml.etree import ElementTree

from criteria.base.dates import Duration, PartialDate, shifted
from criteria.base.ranges import Range, compare, exactly, subtract
from criteria.base.truth import FALSE, MISSING, TRUE, all_of, any_of, negate
from criteria.evaluation.ages import age_on
from tests.samples import outside_sample

TRUTHS = {"true": TRUE, "false": FALSE, "null": MISSING}
# A date without a time of day.
DATE = r"(?:Date(?:Time)?\(\d+(?:, ?\d+){0,2}\)|@\d{4}(?:-\d\d){0,2}T?)"
LOGIC = {
    "and": lambda a, b: all_of([a, b]),
    "or": lambda a, b: any_of([a, b]),
    "implies": lambda a, b: any_of([negate(a), b]),
    "xor": lambda a, b: all_of([any_of([a, b]), negate(all_of([a, b]))]),
}


def suite(name):
    for test in ElementTree.parse(outside_sample(f"samples/cql-tests/{name}.xml")).iterfind(".//{*}test"):
        if (output := test.find("{*}output")) is not None:
            yield " ".join(test.find("{*}expression").text.split()), output.text.strip()


def day(text):
    return PartialDate.of(*map(int, re.findall(r"\d+", text)))


def test_all_39_logic_cases_agree():
    cases = list(suite("CqlLogicalOperatorsTest"))
    for expression, expected in cases:
        words = expression.split()
        ours = negate(TRUTHS[words[1]]) if words[0] == "not" else LOGIC[words[1]](TRUTHS[words[0]], TRUTHS[words[2]])
        assert ours is TRUTHS[expected], expression
    assert len(cases) == 39


def test_adding_and_subtracting_agrees_in_25_cases():
    """CQL drops the part of a duration that is finer than its date; we keep a range, which then holds CQL's answer."""
    same = overlapping = 0
    for expression, expected in suite("CqlDateTimeOperatorsTest"):
        if found := re.fullmatch(rf"({DATE}) ([+-]) (\d+) (year|month|week|day)s?(?: = ({DATE}))?", expression):
            ours = day(found[1]).shifted(Duration(int(found[2] + found[3]), found[4] + "s"))
            theirs = day(found[5] or expected)
            if ours == theirs:
                same += 1
            else:
                assert not day(found[1]).is_full, expression
                assert compare(ours.days, "=", theirs.days) is MISSING, expression
                overlapping += 1
    assert (same, overlapping) == (25, 7)


def between(unit, start, end):
    if unit == "years":
        return age_on(start, end)
    if unit == "days":
        return subtract(end.days, start.days)

    def whole_months(first, last):
        return next(months for months in count() if shifted(first, Duration(months + 1, "months")) > last)

    return Range(whole_months(start.last, end.first), whole_months(start.first, end.last))


def test_time_between_dates_agrees_in_12_cases():
    applied = 0
    for expression, expected in suite("CqlDateTimeOperatorsTest"):
        if found := re.fullmatch(rf"(years|months|days) between ({DATE}) and ({DATE})(?: ([<>=]+) (\d+))?", expression):
            ours = between(found[1], day(found[2]), day(found[3]))
            if found[4]:
                assert compare(ours, found[4], exactly(int(found[5]))) is TRUTHS[expected], expression
            else:
                bounds = [int(number) for number in re.findall(r"\d+", expected)]
                assert ours == Range(bounds[0], bounds[-1]), expression
            applied += 1
    assert applied == 12
