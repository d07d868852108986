"""Any run of stops, new doses and tapers, held against a calendar that is kept day by day."""

from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from criteria.base.dates import PartialDate
from criteria.cases.dose_changes import NewDose, Stop, Taper, TaperStep, revised
from criteria.cases.medications import read_medication
from criteria.catalog.catalog import bundled_catalog
from tests.properties.quick import quick

FIRST, DAYS = date(2026, 3, 1), 120
TIMES = ("every_morning", "every_evening")
STEPS = st.lists(st.integers(1, 6), min_size=1, max_size=3)
CHANGES = st.tuples(st.sampled_from(TIMES), st.sampled_from("sddbbtt"), st.integers(0, 12), STEPS, st.booleans())


def day(number):
    return FIRST + timedelta(days=number)


def calendar_of(rows, time):
    doses = [
        (number, row.dose.text)
        for row in rows
        for number in range(DAYS)
        if row.frequency == time and row.start.first <= day(number) and (row.ongoing or day(number) <= row.stop.last)
    ]
    assert len(doses) == len(dict(doses)), "A day is covered twice."
    return dict(doses)


@quick(150)
@given(st.lists(CHANGES, max_size=6), st.integers(0, 14))
def test_the_morning_and_the_evening_dose_each_keep_their_own_calendar(changes, today):
    catalog = bundled_catalog()
    raw = {"drug": "prednisone", "dose": "99 mg", "route": "oral", "start": FIRST.isoformat(), "stop": "ongoing"}
    rows = [read_medication(raw | {"frequency": time}, catalog) for time in TIMES]
    expected = {time: dict.fromkeys(range(DAYS), "99") for time in TIMES}
    for turn, (time, kind, at, lengths, goes_on) in enumerate(changes, 1):
        old, dose = expected[time], str(turn)
        if at not in old:
            continue
        before = {number: each for number, each in old.items() if number < at}
        step = [number for number in old if number >= at and all(old[n] == old[at] for n in range(at, number + 1))]
        row = min((row for row in rows if row.frequency == time), key=lambda row: row.start.first)
        if kind == "s":
            change, expected[time] = Stop(PartialDate.on(day(at))), before | {at: old[at]}
        elif kind == "t":
            steps = [TaperStep(f"{turn}{place}", days) for place, days in enumerate(lengths)]
            doses = [each.dose for each in steps for _ in range(each.days)] + [f"{turn}9"] * DAYS * goes_on
            change = Taper(day(at), steps + [TaperStep(f"{turn}9", None)] * goes_on)
            expected[time] = before | dict(zip(range(at, DAYS), doses, strict=False))
        elif kind == "b" and step[-1] < max(old):
            change = NewDose(day(at), {"dose": dose, "stop": day(at + lengths[0] - 1).isoformat()})
            expected[time] = old | dict.fromkeys(range(at, at + lengths[0]), dose)
        else:
            [own] = (each for each in rows if at in calendar_of([each], time))
            change = NewDose(day(at), {"dose": dose})
            expected[time] = old | {number: dose for number in calendar_of([own], time) if number >= at}
        revision = revised(rows, row, change, catalog, day(today))
        rows = [new for each in rows if (new := revision.replaced.get(each, each))] + list(revision.added)
        assert {time: calendar_of(rows, time) for time in TIMES} == expected
        assert all(row.planned for row in rows if row.stop and row.stop.first > day(today))
