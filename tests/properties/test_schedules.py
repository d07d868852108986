"""The evaluator's doses against a calendar that is filled in here, one dose at a time."""

from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from criteria.base.ranges import exactly
from criteria.evaluation.chart import Chart
from criteria.evaluation.doses import Doses
from criteria.evaluation.drug_matching import matches
from criteria.evaluation.drug_tests import doses_by_day
from criteria.language import nodes
from tests.criteria.patients import LUPUS, TODAY, case_of, lupus, raw_case, steroid
from tests.properties.quick import quick

STEROIDS = next(part for part in LUPUS.criteria["EX07"].parts if isinstance(part, nodes.Drugs))
OTHER_DRUGS = raw_case(LUPUS)["medications"][1:]
FIRST, LAST = TODAY - timedelta(100), TODAY + timedelta(100)


class Frequency(NamedTuple):
    doses: int = 1
    apart: int = 1
    weekdays: tuple[int, ...] = ()
    vaguer: tuple[str, ...] = ()


FREQUENCIES = {
    "daily": Frequency(),
    "bid": Frequency(doses=2),
    "q6h": Frequency(doses=4, vaguer=("q4-6h",)),
    "q48h": Frequency(apart=2),
    "every 3 days": Frequency(apart=3),
    "weekly": Frequency(apart=7),
    "q4w": Frequency(apart=28),
    "MWF": Frequency(weekdays=(0, 2, 4), vaguer=("three times a week",)),
    "Mon/Thu": Frequency(weekdays=(0, 3), vaguer=("twice a week",)),
}


@st.composite
def rows(draw):
    start = TODAY + timedelta(draw(st.integers(-90, 15)))
    stop = start + timedelta(draw(st.integers(0, 80)))
    dose, frequency = draw(st.sampled_from([5, 15, 20, 60, 100])), draw(st.sampled_from(list(FREQUENCIES)))
    return steroid(str(dose), start, stop, frequency=frequency, route=draw(st.sampled_from(["oral", "oral", "iv"])))


def single_doses(row):
    frequency, start, stop = FREQUENCIES[row["frequency"]], *map(date.fromisoformat, (row["start"], row["stop"]))
    for offset in range((stop - start).days + 1):
        day = start + timedelta(offset)
        is_due = day.weekday() in frequency.weekdays if frequency.weekdays else offset % frequency.apart == 0
        if is_due or day == stop:
            yield from [(day, Fraction(row["dose"]))] * frequency.doses


def calendar(medications):
    by_day = {}
    for day, dose in (each for row in medications for each in single_doses(row)):
        by_day[day] = by_day.get(day, 0) + dose
    return by_day


def chart_of(medications):
    case = case_of(LUPUS, medications=medications)
    return Chart(case, LUPUS.windows, case.dates)


def by_day(medications, kind):
    return doses_by_day(chart_of(medications), STEROIDS, FIRST.toordinal(), LAST.toordinal(), kind)


def vaguer_forms(row):
    changes = [{"dose": ""}, {"dose": "a few"}, {"unit": "tablets"}, {"unit": "mg/kg"}]
    changes += [{"frequency": each} for each in ("", "as he likes", *FREQUENCIES[row["frequency"]].vaguer)]
    changes += [{"stop": row["stop"][:length]} for length in (0, 4, 7)] + [{"start": row["start"][:7]}]
    return st.sampled_from([row | change for change in changes])


@quick(40)
@given(st.lists(rows(), min_size=1, max_size=2))
def test_a_schedule_and_its_doses_one_by_one_have_the_same_given_doses(medications):
    # The doses of one day are a row of their own each, except where that would pass the limit on rows.
    singles = [steroid(str(dose), day, "", frequency="once") for row in medications for day, dose in single_doses(row)]
    expected = calendar(medications)
    assert by_day(medications, "given") == [exactly(expected.get(FIRST + timedelta(n), 0)) for n in range(201)]
    if len(singles) <= 500:
        assert by_day(singles, "given") == by_day(medications, "given")


@quick(40)
@given(st.lists(rows(), min_size=1, max_size=3))
def test_the_peak_is_the_most_that_the_rows_covering_a_day_ever_put_on_one_day(medications):
    for offset, peak in enumerate(by_day(medications, "peak")):
        day = (FIRST + timedelta(offset)).isoformat()
        covering = [row for row in medications if row["start"] <= day <= row["stop"]]
        assert peak == exactly(max(calendar(covering).values(), default=0))


@quick(300)
@given(st.lists(rows(), min_size=1, max_size=3), st.integers(-90, 10), st.integers(0, 60), st.data())
def test_the_true_doses_lie_in_the_ranges_of_a_vaguer_list(medications, offset, length, data):
    vaguer = [
        data.draw(vaguer_forms(row) if index == 0 else vaguer_forms(row) | st.just(row))
        for index, row in enumerate(medications)
    ]
    first = (TODAY + timedelta(offset)).toordinal()
    for kind in ("given", "average", "peak"):
        true, vague = (Doses(list(matches(chart_of(each), STEROIDS)), STEROIDS, kind) for each in (medications, vaguer))
        pairs = [(true.highest(first, first + length), vague.highest(first, first + length))]
        for operator in (">=", "<"):
            pairs.append(tuple(each.days_at(operator, exactly(60), first, first + length) for each in (true, vague)))
        for value, bounds in pairs:
            assert value.is_exact and bounds.low <= value.low <= bounds.high, (kind, vaguer)


@quick(150)
@given(st.lists(rows(), min_size=1, max_size=3), st.data())
def test_a_vaguer_dose_frequency_or_stop_never_turns_a_wait_or_a_fail_into_a_pass(medications, data):
    vaguer = [data.draw(vaguer_forms(medications[0])), *medications[1:]]
    before, after = (lupus(medications=each + OTHER_DRUGS) for each in (medications, vaguer))
    for result in before.criteria:
        now = after[result.code]
        assert result.status.passes or not now.status.passes, result.code
        assert not (result.status.passes and now.status in ("fail", "wait")), result.code
        assert bool(now.needs) == (now.status == "missing"), result.code
