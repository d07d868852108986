"""One line in, rows out. The orders are made up, and what they are taken to mean is model-labelled."""

import subprocess
import sys
from datetime import date

import pytest

from criteria.base.errors import InputError
from criteria.cases.medications import read_medication
from criteria.cases.prescribing.order_lists import MOST_LINES, SkippedLine, read_orders
from criteria.cases.prescribing.order_printing import order_text
from criteria.cases.prescribing.orders import LONGEST_ORDER, read_order
from criteria.cases.schedules import UNKNOWN_SCHEDULE
from criteria.protocols.loading import bundled_protocol
from tests.samples import ROOT

CATALOG = bundled_protocol("NCT05765006").catalog
TODAY = date(2026, 3, 10)


def read(text, **given):
    return read_order(text, CATALOG, given, TODAY)


def told(order, *keys):
    """Each row as the values of these keys, with a dash for a blank."""
    assert order.unread == ()
    return [" ".join(str(row.as_raw().get(key, "-")) for key in keys) for row in order.rows]


def marked(order):
    return [order.text[start:end] for start, end in order.unread]


def table(text):
    return [tuple(cell.strip() for cell in line.split("|")) for line in text.strip().splitlines()]


DOSES = """
prednisone 20 mg po daily                                                      | 20 mg daily oral
ｐｒｅｄｎｉｓｏｎｅ　２０ｍｇ　ｑｄ                                           | 20 mg daily -
Tab. Prednisolone 7,5mg BD                                                     | 7.5 mg twice_daily oral
IV methylprednisolone 1,000 mg in 250 mL NS over 1 hour once                   | 1000 mg once iv
20 mg prednisone daily                                                         | 20 mg daily -
prednisone 5 mg 3 tabs daily                                                   | 15 mg daily oral
prednisone 5 mg 1½ tabs p.o. b.i.d.                                            | 7.5 mg twice_daily oral
prednisone 5 mg, half a tablet q.d.                                            | 2.5 mg daily oral
prednisone 20 mg tablet, take 1-1/2 tablets daily                              | 30 mg daily oral
prednisone two 5 mg tablets daily                                              | 10 mg daily oral
prednisone 3 tabs (5 mg each) daily                                            | 15 mg daily oral
prednisone 20 mg (4 x 5 mg) daily                                              | 20 mg daily -
prednisone 5 mg tabs, 20 mg daily                                              | 20 mg daily oral
predniSONE (DELTASONE) 10 MG tablet Take 2 tablets (20 mg total) by mouth daily | 20 mg daily oral
Prednisolone 5mg gastro-resistant tablets EIGHT to be taken each morning       | 40 mg every_morning oral
prednisolone 15 mg/5 mL oral solution, 10 mL daily                             | 30 mg daily oral
prednisone 3 tabs daily                                                        | 3 tablets daily oral
prednisone 1 mg/kg/day                                                         | 1 mg/kg/day daily -
rituximab 375 mg/m2 IV weekly                                                  | 375 mg/m² weekly iv
prednisone 60 mg daily in 3 divided doses                                      | 60 mg/day three_times_daily -
prednisone 20 mg/d divided q12h                                                | 20 mg/day every_12_hours -
泼尼松 每日30mg 分3次口服                                                      | 30 mg/day three_times_daily oral
泼尼松 5mg×3片 qd                                                              | 15 mg daily oral
醋酸泼尼松片 5mg*100片 每次6片 每日一次 晨起顿服                               | 30 mg every_morning oral
醋酸泼尼松片(5mg) 30mg qd                                                      | 30 mg daily oral
甲泼尼龙片 4mg 每次5片 口服 每日1次                                            | 20 mg daily oral
强的松 5mg 每日1次 每次一片半                                                  | 7.5 mg daily oral
地塞米松磷酸钠注射液 1ml:5mg 5mg 静推 st                                       | 5 mg once iv
甲氨蝶呤片 10mg 每周一                                                         | 10 mg on_mon oral
methotrexate 12 mg IT once                                                     | 12 mg once intrathecal
hydrocortisone 1% cream apply thinly bid                                       | - - twice_daily topical
fluticasone nasal spray daily                                                  | - - daily nasal
Symbicort 160/4.5 2 puffs bid                                                  | 2 puffs twice_daily inhaled
insulin glargine 12 units SC nightly                                           | 12 units every_night sc
omeprazole                                                                     | - - - -
1. prednisone20mgpoqd                                                          | 20 mg daily oral
Rp: 【基】泼尼松片 5mg 3# 2/日 长期医嘱                                        | 15 mg twice_daily oral
prednisone 5 mg ii tabs q12 #30 RF 2                                           | 10 mg every_12_hours oral
prednisone 5 mg tablet, take three (3) tablets 2 (two) times a day             | 15 mg twice_daily oral
Take 3 tablets of prednisone 5 mg daily                                        | 15 mg daily oral
prednisone 10 mg oral tablet, 30 mg = 3 tab(s), Oral, Daily                    | 30 mg daily oral
prednisone 5 mg tabs, 2 po bid                                                 | 10 mg twice_daily oral
prednisone 5 mg x 4 po daily since 2025                                        | 20 mg daily oral
prednisone 10 mg bid x 7 days (20 mg daily)                                    | 10 mg twice_daily -
prednisone 20 mg/day (10 mg bid)                                               | 10 mg twice_daily -
prednisone 24 mg/day split bid                                                 | 24 mg/day twice_daily -
prednisone a total of 45 mg/day div tid                                        | 45 mg/day three_times_daily -
泼尼松 日剂量45mg 频次:tid 途径:口服                                           | 45 mg/day three_times_daily oral
clobetasol ointment apply to scalp and arms as a one-time dose                 | - - once topical
prednisone now 20 mg                                                           | 20 mg - -
泼尼松 每天25毫克,一次口服                                                     | 25 mg/day daily oral
泼尼松 30mg 每日晨起顿服                                                       | 30 mg every_morning oral
泼尼松龙早10mg                                                                 | 10 mg every_morning -
prednisone 10 mg 2 tabs daily                                                  | 20 mg daily oral
prednisone 20 mg, take 4 tablets daily                                         | 80 mg daily oral
prednisone 20 mg 4 tabs (80 mg) daily                                          | 80 mg daily oral
prednisolone 5 mg ii po 2/day                                                  | 10 mg twice_daily oral
Tab. prednisolone 10 mg 1-0-1                                                  | 10 mg every_morning_and_evening oral
low-dose prednisone 5 mg daily except weekends #6                              | 5 mg on_mon_tue_wed_thu_fri -
泼尼松 5mg 1又1/2片 qd 周日除外                                                | 7.5 mg on_mon_tue_wed_thu_fri_sat oral
泰它西普 160mg ih qw                                                           | 160 mg weekly sc
mycophenolate 1 g bid for cutaneous lupus                                      | 1 g twice_daily -
"""


@pytest.mark.parametrize(("text", "meant"), table(DOSES))
def test_a_dose_with_its_schedule_and_route(text, meant):
    order = read(text)
    assert told(order, "dose", "unit", "frequency", "route") == [meant]
    assert order.rows[0].drug and order.rows[0].as_written == text


DATES = """
daily                                      | - -
daily since 1 Oct 2025                     | 2025-10-01 ongoing
daily since t-3                            | 2026-03-07 ongoing
daily since UN-JAN-2024, continuing        | 2024-01 ongoing
daily from UN-UNK-UNK until 2025.UNK       | - 2025
daily from 2025-10-01                      | 2025-10-01 -
daily 2019-present                         | 2019 ongoing
daily (1 Oct 2025 – 15 Jan 2026)           | 2025-10-01 2026-01-15
daily since 2025, stopped 5 Jan 2026       | 2025 2026-01-05
daily, last dose 9 Mar 2026 at 10:00       | - 2026-03-09 10:00
daily for 2 weeks starting March 1, 2026   | 2026-03-01 2026-03-14
daily for 5/7 from 2026-03-01              | 2026-03-01 2026-03-05
daily x 3 days, completed 2026-03-03       | 2026-03-01 2026-03-03
qod x 14 days from 2026-03-01              | 2026-03-01 2026-03-13
weekly x 4 from 2025-06-02                 | 2025-06-02 2025-06-23
MWF x 4 doses from 2026-03-02              | 2026-03-02 2026-03-09
monthly x 6 doses from 2025-01-10          | 2025-01-10 2025-06
daily x 3 days from 2025-06                | 2025-06 2025
on 5 Mar 2026                              | 2026-03-05 -
in 2019                                    | 2019 2019
qd 自2025年10月1日起至今                   | 2025-10-01 ongoing
qd 2025.06.02-2026.01.26                   | 2025-06-02 2026-01-26
qd 于2026年1月5日停药                      | - 2026-01-05
daily since 2025 until UN-UNK-UNK          | 2025 -
daily UN-JAN-2024 to continuing            | 2024-01 ongoing
daily, start: 2025-10-01, stop: ongoing    | 2025-10-01 ongoing
daily 2025-10-01 onwards                   | 2025-10-01 ongoing
daily between 1 Oct 2025 and 5 Jan 2026    | 2025-10-01 2026-01-05
daily 1-15 Jan 2026                        | 2026-01-01 2026-01-15
daily from Jan 5 to Feb 9, 2026            | 2026-01-05 2026-02-09
daily Jan 5-9, 2026                        | 2026-01-05 2026-01-09
qd 2026年3月5-8日                          | 2026-03-05 2026-03-08
daily since 1st of October 2025            | 2025-10-01 ongoing
monthly for 3 months from 2026-01-01       | 2026-01-01 2026-03
on days 1 and 15 from 2026-03-01           | 2026-03-01 2026-03-15
第1、8、15天 2026年3月1日起                | 2026-03-01 2026-03-15
daily d1-3 from 2026-03-01                 | 2026-03-01 2026-03-03
qd 2026年2月1日-3日                        | 2026-02-01 2026-02-03
qd 2026年2月1日起 连续使用二十一天         | 2026-02-01 2026-02-21
"""


@pytest.mark.parametrize(("words", "meant"), table(DATES))
def test_dates_in_the_line(words, meant):
    assert told(read(f"prednisone 20 mg {words}"), "start", "stop") == [meant]


@pytest.mark.parametrize(
    "text",
    [
        "prednisone 40 mg po daily x 7 days, then 30 mg x 7 days, then 20 mg",
        "prednisone taper: 40 mg po daily x 1 week; 30 mg x 1 week; 20 mg daily",
        "prednisone 40mg po qd x1wk → 30 x1wk → 20mg",
        "prednisone 10 mg tablets: 4 tablets daily for 7 days, then 3 tablets for 7 days, then 2 tablets thereafter",
        "prednisone 40 mg po daily, reduce by 10 mg every week to 20 mg",
        "prednisone 40 mg po daily, reduced to 30 mg on 8 Jan 2026, then 20 mg from 15 Jan 2026",
        "prednisone 40 mg po daily x 1 wk, 30 mg x 1 wk, 20 mg thereafter",
        "prednisone po daily: days 1-7 40 mg, days 8-14 30 mg, then stay on 20 mg",
        "prednisone 40 mg po daily until 2026-01-07, 30 mg daily until 2026-01-14, 20 mg daily",
        "泼尼松片 qd 第1周40mg,第2周30mg,以后20mg",
        "泼尼松 40mg qd 口服 ×7天,后改为30mg×7天,减至20mg",
        "泼尼松片 40mg 每日一次,7天后减至30mg,再7天后减至20mg",
        "泼尼松片 40mg qd,每周减10mg至20mg维持",
        "泼尼松片 40mg qd,2026-01-08减至30mg,2026-01-15起减至20mg",
    ],
)
def test_a_taper_has_no_gap_and_no_day_twice(text):
    assert told(read(text, start="2026-01-01", stop="ongoing"), "dose", "frequency", "route", "start", "stop") == [
        "40 daily oral 2026-01-01 2026-01-07",
        "30 daily oral 2026-01-08 2026-01-14",
        "20 daily oral 2026-01-15 ongoing",
    ]


@pytest.mark.parametrize("given", [{"start": "2026-01-01"}, {"stop": "2026-01-21"}])
@pytest.mark.parametrize(
    "words", ["40/30/20 mg daily for a week each", "40 mg daily x 7 days, 30 mg x 7 days, 20 mg x 7 days, then stop"]
)
def test_a_taper_whose_steps_all_have_lengths_is_dated_from_either_end(words, given):
    assert told(read(f"prednisone {words}", **given), "dose", "start", "stop") == [
        "40 2026-01-01 2026-01-07",
        "30 2026-01-08 2026-01-14",
        "20 2026-01-15 2026-01-21",
    ]


def test_after_a_partial_start_the_later_steps_claim_no_more_than_follows():
    order = read("prednisone 40 mg daily x 7 days then 20 mg", start="2025-06", stop="ongoing")
    assert told(order, "dose", "start", "stop") == ["40 2025-06 2025", "20 2025 ongoing"]


@pytest.mark.parametrize("start", ["", "2025-12"])
def test_a_taper_that_cannot_be_dated_is_one_row_of_unknown_dose(start):
    order = read("prednisone 40 mg daily x 7 days then 20 mg", start=start, stop="ongoing")
    (row,) = order.rows
    assert (row.dose, row.schedule, row.ongoing, marked(order)) == (None, UNKNOWN_SCHEDULE, True, ["20 mg"])


def test_a_pulse_may_be_followed_by_another_steroid_which_takes_over_nothing():
    order = read("Solu-Medrol 1 g IV daily x 3 days then prednisone 60 mg", start="2026-01-01")
    assert told(order, "drug", "dose", "frequency", "route", "start") == [
        "Solu-Medrol 1 daily iv 2026-01-01",
        "prednisone 60 - - 2026-01-04",
    ]


@pytest.mark.parametrize(
    "words", ["10 mg qam and 5 mg qpm", "早10mg 晚5mg", "5 mg tablets: 2 tabs in the morning, 1 tab in the evening"]
)
def test_morning_and_evening_doses_are_a_row_each(words):
    assert told(read(f"prednisone {words}"), "dose", "frequency") == ["10 every_morning", "5 every_evening"]


@pytest.mark.parametrize(
    "words", ["20 mg alternating with 15 mg daily", "20 mg and 15 mg on alternate days", "20mg/15mg 隔日交替"]
)
def test_doses_that_alternate_each_have_their_own_first_and_last_day(words):
    order = read(f"prednisone {words}", start="2026-01-01", stop="2026-01-11")
    assert told(order, "dose", "frequency", "start", "stop") == [
        "20 every_other_day 2026-01-01 2026-01-11",
        "15 every_other_day 2026-01-02 2026-01-10",
    ]


def test_the_other_days_are_the_weekdays_that_are_not_named():
    order = read("prednisone 20 mg MWF and 10 mg on other days", start="2026-01-01", stop="2026-01-11")
    assert told(order, "dose", "frequency", "stop") == [
        "20 on_mon_wed_fri 2026-01-09",
        "10 on_tue_thu_sat_sun 2026-01-11",
    ]


def test_a_course_of_a_set_length_that_is_said_to_be_ongoing_has_an_unknown_stop():
    order = read("prednisone 40 mg daily since 2026-03-01 x 5 days then 20 mg x 7 days", stop="ongoing")
    assert [(row.dose_text, row.as_raw().get("stop")) for row in order.rows] == [("40", "2026-03-05"), ("20", None)]
    assert marked(order) == ["x 7 days"]
    with pytest.raises(InputError):
        read("prednisone 20 mg daily x 7 days until 2026-03-05", stop="ongoing")


def test_named_days_are_a_row_each():
    order = read("rituximab 1 g IV on 2025-06-01 and 2025-06-15")
    assert told(order, "frequency", "start") == ["once 2025-06-01", "once 2025-06-15"]


DOUBTS = """
20 mg daily since 2025, hold if unwell        | hold if unwell
20 mg daily except holidays                   | except holidays
20 mg daily except Sunday 10 mg               | 10 mg
20 mg on other days                           | other days
5 mg #3 qd                                    | #3
20 mg alternating with 10 mg every 2 days     | alternating with … every 2 days
20 mg alternating with 0 mg                   | 0 mg
20 mg on days 1 and 15 every 6 months         | on days 1 and 15 every 6 months
20 mg days 1, 2, 8, 9                         | 2, 8, 9
20 mg daily Jan 29-3, 2026                    | Jan
20mg qd 发热时加倍                            | 时加倍
10mg bid 共20mg                               | 共
usually 10 mg daily                           | usually
up to 20 mg daily                             | up to
20 mg 3 daily                                 | 3
20 mg biweekly                                | biweekly
20 mg daily for shingles                      | for shingles
20 mg daily then taper                        | then taper
20 mg daily since 2025 (stopped)              | stopped
20 mg daily since 03/04/2026                  | since 03/04/2026
20 mg daily from 2026-01-01, off for 3 days   | off
20 mg daily, 2 tabs                           | 2 tabs
20 mg daily + 5 mg                            | 5 mg
20 mg daily x 5 days, 5 tablets               | 5 tablets
20 mg bid in divided doses                    | in divided doses
5 mg x 2 daily                                | x 2
40 mg x 4 days every 28 days                  | x 4 days every 28 days
bid, total 20 mg                              | total 20 mg
40 mg/day bid x 7 days then 30 mg             | 30 mg
40 mg daily x 7 days then 20 mg since 2026    | since 2026
30mg 顿服                                     | 顿服
40 mg daily x 7 days, then taper 5 mg weekly  | taper
40mg qd 7天后每周减量5mg                      | 减量
40 mg daily x 7 days then -5 mg               | then -
40mg qd,2周后减至30mg,4周后减至20mg           | 4周
40 mg daily days 1-5, 20 mg days 8-10         | days 8-10
40 mg qd x3d then 20 mg for a total of 9 days | for a total of 9 days
20 mg q2w days 1-14                           | q2w days 1-14
20 mg daily for the first 5 days              | for the first 5 days
20 mg daily for 30 days, 3 refills            | 3 refills
20 mg daily since 2020, off until 1 Feb 2026  | off until
20mg qd 停药至2026年2月1日                    | 停药至
20 mg/day stat                                | stat
20 mg daily allergy                           | allergy
20 mg po 2 (three) times a day                | three
40 mg x 5 po daily for 5 days                 | x 5 … for 5 days
10 mg bid (30 mg/day)                         | 30 mg/day)
10 mg daily (and 10 mg at night)              | 10 mg
5 mg tablets, 10 daily                        | 10
20 mg daily from 20 Dec to 9 Jan 2026         | from … Dec
"""


@pytest.mark.parametrize(("words", "unread"), table(DOUBTS))
def test_words_that_could_change_the_dose_are_marked_and_leave_it_unknown(words, unread):
    order = read(f"prednisone {words}")
    (row,) = order.rows
    assert (row.name, marked(order)) == ("prednisone", unread.split(" … "))
    assert (row.dose, row.schedule, row.stop, row.ongoing) == (None, UNKNOWN_SCHEDULE, None, False)
    assert row.unread_dose and row.unread_frequency


@pytest.mark.parametrize(
    "dose",
    [
        "20 mg (4 tabs)",
        "20 mg/4 tabs",
        "20 mg = 4 tabs",
        "dose 20 mg, 4 tabs",
        "4 tabs (20 mg)",
        "10-20 mg",
        "5 mg 1-2 tabs",
        "5mg*100片",
        "5 mg tablets",
        "1.000 mg",
        "30 mg 6 tabs",
        "20mg 4片",
        "about 7.5 mg",
        ">20 mg",
        "约20mg",
    ],
)
def test_an_unclear_amount_leaves_only_the_dose_unknown(dose):
    order = read(f"prednisone {dose} daily since 2025")
    (row,) = order.rows
    assert (row.dose, row.frequency, row.ongoing) == (None, "daily", True)
    assert row.drug and row.unread_dose and order.unread


def test_a_drug_that_is_held_is_not_ongoing_and_the_date_is_not_its_start():
    (row,) = read("azathioprine 100 mg daily, held since 1 Feb 2026", stop="ongoing").rows
    assert (row.start, row.stop, row.ongoing) == (None, None, False)


def test_the_day_from_which_a_drug_was_stopped_is_not_its_start():
    assert read("泼尼松 20mg qd 2026年2月1日起停用").rows[0].start is None


@pytest.mark.parametrize(
    ("words", "is_ongoing"),
    [("zorbly, ongoing", True), ("on hold, ongoing", False), ("no longer current", False), ("ongoing zorbly", False)],
)
def test_ongoing_as_the_last_word_outlasts_an_odd_word_that_does_not_deny_it(words, is_ongoing):
    (row,) = read(f"mycophenolate 1 g bid {words}").rows
    assert (row.name, row.ongoing) == (read("mycophenolate").rows[0].name, is_ongoing)


@pytest.mark.parametrize(
    "words", ["20 mg daily and inhaler", "20 mg daily with eye drops", "daily for nasal congestion", "20mg qd 联合外用"]
)
def test_a_local_route_that_is_of_something_else_does_not_hide_a_steroid(words):
    (row,) = read(f"prednisone {words}").rows
    assert (row.route, row.counts) == ("", True)


def test_a_route_beside_the_line_does_not_hide_the_next_drug():
    order = read("hydrocortisone 1% bid x 3 days then prednisone 40 mg daily", route="topical", start="2026-01-01")
    assert [row.counts for row in order.rows] == [False, True]


@pytest.mark.parametrize(
    ("words", "given", "meant"),
    [
        ("daily in 2 divided doses", {"dose": "20 mg"}, ["20 mg/day twice_daily"]),
        ("20 mg in 2 divided doses", {"frequency": "daily"}, ["20 mg/day twice_daily"]),
        ("20 mg daily in divided doses", {"frequency": "bid"}, ["20 mg/day twice_daily"]),
        ("10 mg qam and 5 mg qpm", {"frequency": "bid"}, ["10 mg every_morning", "5 mg every_evening"]),
        ("daily", {"dose": "500", "unit": "micrograms"}, ["500 µg daily"]),
        ("10 mg prn", {"frequency": "bid"}, ["10 mg twice_daily_as_needed"]),
    ],
)
def test_a_key_may_give_the_dose_that_is_divided_or_sum_up_the_schedule(words, given, meant):
    assert told(read(f"prednisone {words}", **given), "dose", "unit", "frequency") == meant


@pytest.mark.parametrize(
    "words",
    ["cream 20 mg po daily", "20 mg po/iv daily", "20 mg daily, not topical", "1% cream and prednisone 5 mg daily"],
)
def test_a_route_that_is_in_doubt_is_unknown_so_the_row_counts(words):
    (row,) = read(f"hydrocortisone {words}").rows
    assert (row.route, row.counts, bool(row.unread_route)) == ("", True, True)


@pytest.mark.parametrize("name", ["XY-101", "rituximab-CHOP", "rituximab + CHOP", "三七叶提取物"])
def test_an_unknown_name_stays_as_typed_and_the_rest_is_read(name):
    order = read(f"{name} 200 mg q3w since 2025")
    assert told(order, "drug", "dose", "frequency", "start") == [f"{name} 200 every_3_weeks 2025"]
    assert order.rows[0].drug is None


def test_two_drugs_with_a_dose_each_are_two_rows():
    order = read("prednisone 10 mg daily and HCQ 200 mg bid")
    assert told(order, "drug", "dose", "frequency") == ["prednisone 10 daily", "HCQ 200 twice_daily"]


@pytest.mark.parametrize(
    "words",
    [
        "while on prednisone",
        "+ MMF",
        "for pred",
        "with steroids",
        ", Foozumab",
        "and Zork 5 mg",
        "联合环磷酰胺",
        "用于泼尼松",
    ],
)
def test_any_other_second_drug_makes_the_row_unrecognized(words):
    order = read(f"omeprazole 20 mg daily {words}")
    assert [row.drug for row in order.rows] == [None]
    assert order.unread


def test_a_depot_form_after_the_strength_is_not_lost():
    assert read("methylprednisolone 40 mg/mL suspension, 80 mg IM once").rows[0].drug.is_depot


def test_reasons_and_harmless_instructions_are_remarks():
    assert told(read("prednisone 5 mg daily with food for lupus"), "indication", "comment") == ["lupus with food"]
    assert told(read("ibuprofen 400 mg q6h PRN cramps or backache"), "indication") == ["cramps or backache"]


def test_keys_add_to_the_line():
    order = read("prednisone 5 mg tablet", dose="20 mg", frequency="qd", start="UN-UNK-UNK", source="Chart")
    assert told(order, "dose", "frequency", "route", "start", "source") == ["20 daily oral - Chart"]
    assert told(read("20 mg daily since 2025", drug="prednisone", stop="2026-01"), "drug", "stop") == [
        "prednisone 2026-01"
    ]


def test_only_the_last_step_is_marked_as_planned():
    order = read("prednisone 20 mg daily x 7 days then 10 mg", start="2026-03-01", stop="2026-03-20", planned="yes")
    assert [row.planned for row in order.rows] == [False, True]


@pytest.mark.parametrize(
    ("key", "value"),
    table("""
    drug      | dexamethasone
    dose      | 40 mg
    unit      | g
    frequency | bid
    route     | iv
    start     | 2026-02-01
    stop      | 2026-01-20
    colour    | red
    """),
)
def test_a_key_that_contradicts_the_line_or_is_unknown_is_an_error(key, value):
    with pytest.raises(InputError) as raised:
        read("prednisone 20 mg po daily x 7 days from 2026-01-01", **{key: value})
    assert raised.value.place == (key,)


@pytest.mark.parametrize("text", ["", "20 mg daily", "prednisone" + " " * LONGEST_ORDER])
def test_an_order_needs_a_drug_and_has_a_limit(text):
    with pytest.raises(InputError):
        read(text)


def test_a_row_prints_as_an_order_with_quotes_for_what_was_not_understood():
    (row,) = read("Benlysta 200mg subcut qw since 2 June 2025").rows
    assert order_text(row) == "Benlysta 200 mg sc weekly from 2025-06-02 ongoing"
    row = read_medication({"drug": "XY 101", "class": "investigational", "frequency": "at times"}, CATALOG)
    assert order_text(row) == "“XY 101”, frequency “at times”, class “investigational”"


def test_a_pasted_list_has_an_item_for_each_order_heading_and_fault():
    pasted = """Current medications:

    1. prednisone 40 mg daily from 2026-01-01 x 7 days
       then 20 mg daily, ongoing
    2) HCQ\t200 mg\tbid
    • 1.5 mg daily
    - 5-FU
    目前用药:硫唑嘌呤 50mg qd
    """
    items = read_orders(pasted, CATALOG, TODAY)
    assert [
        each.is_heading if isinstance(each, SkippedLine) else [row.typed_name for row in each.rows] for each in items
    ] == [
        True,
        ["prednisone", "prednisone"],
        ["HCQ"],
        False,
        ["5-FU"],
        ["硫唑嘌呤"],
    ]
    with pytest.raises(InputError):
        read_orders("omeprazole\n" * (MOST_LINES + 1), CATALOG, TODAY)


def test_reading_cases_does_not_load_the_order_reader():
    script = "import sys, criteria.cases.case_file; sys.exit('criteria.cases.prescribing.orders' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("0.9%氯化钠注射液 100ml ivgtt qd", "0.9%氯化钠注射液 daily iv"),
        ("normal saline 500 mL IV daily", "normal saline daily iv"),
        ("500 mL normal saline IV once", "normal saline once iv"),
    ],
)
def test_a_fluid_with_no_drug_in_it_is_the_drug(text, row):
    assert told(read(text), "drug", "frequency", "route") == [row]


@pytest.mark.parametrize("text", ["500 mg in 250 mL NS iv daily", "in 250 mL saline iv", "250 mL NS + 1 g iv once"])
def test_a_fluid_does_not_stand_in_for_a_missing_name(text):
    with pytest.raises(InputError, match="names no drug"):
        read(text)
