"""The order reader never crashes, reads back what it prints, and never passes over a word."""

from contextlib import suppress

from hypothesis import assume, given
from hypothesis import strategies as st

from criteria.base.errors import InputError
from criteria.cases.medications import REMARKS, entered_medication, read_medication
from criteria.cases.prescribing.order_lists import read_orders
from criteria.cases.prescribing.order_printing import order_text
from criteria.cases.prescribing.orders import read_order
from criteria.cases.prescribing.schedule_text import read_schedule, schedule_key, schedule_label
from criteria.cases.schedules import UNKNOWN_SCHEDULE
from tests.criteria.test_orders import CATALOG, TODAY
from tests.criteria.test_schedule_words import ROUTE_SPELLINGS, SCHEDULES
from tests.properties.quick import quick


def one_of(text):
    return st.sampled_from(text.split("; "))


NAMES = one_of(
    "prednisone; 泼尼松片; Solu-Medrol; HCQ; hydrocortisone cream; vitamin D3; XY 101; "
    "budesonide and formoterol; R-CHOP; a “b” 5 mg"
)
DOSES = one_of(
    "20 mg; 0.5g; 5 mg 3 tabs; 2 tabs; ½片; 1 mg/kg; 30 mg/day; 10-20 mg; 40/30/20 mg; 5 mg/3 mL; 10 mL; 7; 1%"
)
FREQUENCIES = one_of("; ".join(spellings for _, _, spellings in SCHEDULES))
ROUTES = one_of("; ".join(ROUTE_SPELLINGS.values()))
DATES = one_of("2026-01-31; 2026-03-01; 2025-12; 2019; UN-JAN-2024; 2026-03-09 10:00; 1900-01-01")
LINKS = one_of(
    "then; and; ,; (; ); →; 减至; alternating with; x 3 days; for 999 years; x 3 doses; x 2; for a week each; stop; "
    "for 2 months; ongoing; since; until; on; from; hold; in 2 divided doses; reduce by 5 mg every week to 10 mg; "
    "days 1 and 15; except Sunday; on other days; Jan 5-9, 2026; about; 1-0-1; "
    "for lupus; taper; 0; 0 mg; 0%; “; dose “2”"
)
LINES = st.builds(
    lambda name, words, between: between.join([name, *words]),
    NAMES,
    st.lists(st.one_of(DOSES, FREQUENCIES, LINKS, LINKS, ROUTES, DATES, NAMES, st.text(max_size=3)), max_size=8),
    st.sampled_from([" ", " ", ""]),
)
KEYS = {
    "dose": DOSES,
    "unit": one_of("mg; MG; tablets; mg/day"),
    "frequency": FREQUENCIES | one_of("at times; daily …"),
    "route": ROUTES | one_of("somehow"),
    "start": DATES,
    "stop": DATES | st.just("ongoing"),
    "planned": st.just("yes"),
    "class": st.just("investigational"),
    "ineffective": one_of("yes; no"),
    "half_life_days": st.just("2.5"),
    "study_treatment": st.just("yes"),
}


def without_remarks(row):
    return {key: value for key, value in row.as_raw().items() if key not in REMARKS}


@quick(200)
@given(LINES | st.text(max_size=40), st.fixed_dictionaries({}, optional={key: KEYS[key] for key in ("start", "stop")}))
def test_any_line_gives_rows_that_can_be_stored_or_else_an_input_error(text, keys):
    with suppress(InputError):
        read_orders(text, CATALOG, TODAY)
        order = read_order(text, CATALOG, keys, TODAY)
        assert order.rows
        assert all(0 <= start < end <= len(text) for start, end in order.unread)
        assert all(read_medication(row.as_raw(), CATALOG).as_raw() == row.as_raw() for row in order.rows)


@quick(200)
@given(st.fixed_dictionaries({"drug": NAMES}, optional=KEYS))
def test_what_is_printed_reads_back(raw):
    try:
        row = entered_medication(raw, CATALOG)
    except InputError:
        assume(False)
    order = read_order(order_text(row), CATALOG)
    assert ([without_remarks(each) for each in order.rows], order.unread) == ([without_remarks(row)], ())


@quick(500)
@given(st.lists(FREQUENCIES, min_size=1, max_size=3))
def test_the_key_and_the_label_of_any_schedule_read_back(parts):
    schedule = read_schedule(" ".join(parts))
    if schedule is not None:
        assert read_schedule(schedule_key(schedule)) == read_schedule(str(schedule_label(schedule))) == schedule


STEROID_ORDERS = one_of(
    "prednisone|20 mg|po|daily|since 1 Oct 2025|for|lupus; "
    "prednisone|5 mg tablet|,|take 3 tablets|by mouth|every morning|with food; "
    "prednisone|40 mg|daily|from 2026-01-01|x 7 days|,|then|30 mg|x 7 days|then|15 mg; "
    "prednisone|10 mg|qam|and|5 mg|qpm; "
    "prednisone|20 mg|alternating with|15 mg|daily; "
    "prednisone|20 mg/day|in two divided doses; "
    "prednisone|10 mg|q6h|PRN|pain; "
    "Solu-Medrol|1 g|IV|daily|x3 days; "
    "甲泼尼龙片|4mg|每次5片|口服|每日1次"
)


@quick(200)
@given(STEROID_ORDERS, st.integers(0, 12), one_of("zork; hold; unless; not; max; or; double; 17; 2.5; 40 mg; ?; 酌减"))
def test_a_word_put_into_a_steroid_order_is_never_passed_over(parted, place, word):
    words = parted.split("|")
    assert read_order(" ".join(words), CATALOG).unread == ()
    # Beside tablets of a stated strength, a mass is no stray word but the dose.
    assume(word != "40 mg" or "tablet" not in parted)
    words.insert(place % (len(words) + 1), word)
    order = read_order(" ".join(words), CATALOG)
    for row in order.rows:
        assert row.drug is None or (order.unread and (row.milligrams is None or row.schedule == UNKNOWN_SCHEDULE))
