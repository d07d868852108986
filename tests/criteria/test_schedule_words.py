"""Schedules, routes and dates in a prescriber's words."""

import pytest

from criteria.base.date_text import is_unknown_date, read_date
from criteria.base.errors import InputError
from criteria.cases.prescribing.route_text import read_route
from criteria.cases.prescribing.schedule_text import USUAL_FREQUENCIES, read_schedule, schedule_key, schedule_label
from criteria.catalog.routes import ROUTES

# The key, the label, and spellings parted by semicolons.
SCHEDULES = [
    ("once", "once", "stat; single dose; x1; one time only; ST; 单次"),
    ("daily", "daily", "qd; q.d.; OD; once a day; once-daily; every day; 1x/day; 每日1次; 一天一次; 1次/日; qd 顿服"),
    ("twice_daily", "twice daily", "BID; b.i.d.; bd; 2 times a day; two times per day; 2x daily; 每日两次; 2次/天"),
    ("three_times_daily", "three times daily", "tid; TDS; thrice daily; tid with meals; 一日三次; 3次/日"),
    ("four_times_daily", "four times daily", "qid; q.d.s.; 4 times daily; 每日4次"),
    ("5_times_daily", "5 times daily", "five times a day; 每日5次"),
    ("1_to_2_times_daily", "1 to 2 times daily", "1-2 times a day; once or twice daily; 每日1~2次"),
    (
        "every_morning",
        "every morning",
        "qam; q.a.m.; mane; OM; each morning; once daily in the morning; 每晨; 晨起顿服",
    ),
    ("every_evening", "every evening", "qpm; with dinner"),
    ("every_night", "every night", "qhs; nightly; nocte; ON; at bedtime; once nightly; qn; 睡前; 每晚睡前"),
    ("every_morning_and_evening", "every morning and evening", "am and pm; bid, morning and evening; 早晚各一次"),
    ("daily_at_08:00", "daily at 08:00", "daily at 8 am; once a day at 08:00"),
    ("at_08:00_and_20:00", "at 08:00 and 20:00", "8am and 8pm"),
    ("every_12_hours", "every 12 hours", "q12h; Q 12 hrs; q.12.h.; 12-hourly; every twelve hours; 每12小时一次"),
    ("every_4_to_6_hours", "every 4 to 6 hours", "q4-6h; 4-6 hourly; 每4~6小时1次"),
    ("every_48_hours", "every 48 hours", "q48h"),
    ("every_other_day", "every other day", "qod; alternate days; on alternate days; q2d; every 2 days; 隔日; 隔日一次"),
    ("every_3_days", "every 3 days", "q3d; every third day; 每3天一次; 1次/3天"),
    ("weekly", "weekly", "qw; once a week; once_weekly; every 7 days; 每周一次; 每周1次; 1次/周"),
    ("every_2_weeks", "every 2 weeks", "q2w; fortnightly; every other week; every 14 days; 每两周一次; 隔周"),
    ("every_4_weeks", "every 4 weeks", "q4w; q4wk; q28d; once every four weeks; 4-weekly; 每4周1次"),
    ("on_mon", "every Mon", "every Monday; Mondays; weekly on Monday; 每周一; 每星期一"),
    ("on_mon_thu", "every Mon and Thu", "Mon/Thu; twice weekly (Mon, Thu); M/Th; 每周一和周四"),
    (
        "on_mon_wed_fri",
        "every Mon, Wed and Fri",
        "MWF; M-W-F; Mon-Wed-Fri; tiw on Mon, Wed, Fri; 每周一三五; 周一、三、五",
    ),
    ("on_mon_tue_wed_thu_fri", "every Mon, Tue, Wed, Thu and Fri", "Mon-Fri; daily on weekdays; 周一至周五"),
    ("twice_daily_on_sat_sun", "twice daily, every Sat and Sun", "bid on Sat and Sun; bd at weekends; 每周六日 bid"),
    ("twice_weekly", "twice weekly", "biw; twice a week; 2x/week; 每周二次; 2次/周"),
    ("3_times_weekly", "3 times weekly", "tiw; three times a week; 3 days a week; 每周三次"),
    ("monthly", "monthly", "once a month; every month; 每月一次"),
    ("twice_monthly", "2 times monthly", "twice a month"),
    ("every_6_months", "every 6 months", "q6m; q6mo; 每6个月一次; 每半年一次"),
    ("yearly", "yearly", "annually; every 12 months; 每年1次"),
    ("as_needed", "as needed", "PRN; p.r.n.; when required; 必要时"),
    ("every_6_hours_as_needed", "every 6 hours as needed", "q6h prn; PRN q6h; 必要时每6小时一次"),
    ("three_times_daily_as_needed", "three times daily as needed", "tid prn; up to 3 times a day as needed"),
]


@pytest.mark.parametrize(("key", "label", "spellings"), SCHEDULES)
def test_a_schedule_has_one_key_and_one_label_in_all_its_spellings(key, label, spellings):
    for text in (key, label, *spellings.split("; ")):
        schedule = read_schedule(text)
        assert schedule, text
        assert (schedule_key(schedule), str(schedule_label(schedule))) == (key, label), text


@pytest.mark.parametrize(
    ("text", "doses_a_day", "days_apart"),
    [("q8h", (3, 3), 1), ("q5h", (4, 5), 1), ("q4-6h", (4, 6), 1), ("q24h", (1, 1), 1), ("q72h", (1, 1), 3)],
)
def test_hours_give_the_doses_and_the_days(text, doses_a_day, days_apart):
    schedule = read_schedule(text)
    assert (schedule.doses_a_day, schedule.days_apart) == (doses_a_day, days_apart)


UNCLEAR = (
    "biweekly; bimonthly; q36h; q24-48h; qm; 顿服; daily bid; daily and prn; daily and at bedtime; tid and hs; "
    "before meals and at bedtime; with meals; bid except Sunday evening; MWF except Friday; daily except Mon-Fri; "
    "daily Monday; bid every other week; "
    "daily every 4 weeks; twice weekly on Monday; up to 3 times a day; once prn; at 08:00; every 0 days; "
    "in the morning at 8 am; daily …; when he remembers; and; "
)


@pytest.mark.parametrize("text", UNCLEAR.split("; "))
def test_what_could_mean_two_things_is_no_schedule(text):
    assert read_schedule(text) is None


def test_the_keys_that_a_form_offers_read_back():
    assert [schedule_key(read_schedule(key)) for key in USUAL_FREQUENCIES] == list(USUAL_FREQUENCIES)


ROUTE_SPELLINGS = {
    "oral": "PO; p.o.; by mouth; via NG tube; PEG; tablet; 口服; 鼻饲",
    "iv": "I.V.; ivgtt; iv.gtt; IV infusion; IVPB; 静脉滴注; 静推",
    "im": "IM; intramuscular injection; 肌肉注射",
    "sc": "subcut; SQ; s/c; sub-Q; under the skin; 皮下注射",
    "sublingual": "SL; sublingual tablet; 舌下含服",
    "topical": "cream; topically; 外用",
    "inhaled": "inhaler; via nebulizer; 雾化吸入",
    "nasal": "nasal spray; each nostril; 喷鼻",
    "ophthalmic": "eye drops; both eyes; eye ointment; 滴眼",
    "otic": "ear drops; 滴耳",
    "intra_articular": "intra-articular; IA; 关节腔注射",
    "intrathecal": "IT; 鞘注",
    "rectal": "PR; suppository; enema; 纳肛",
    "transdermal": "patch; TD",
    "other": "vaginal; epidural; intravitreal injection",
}


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_is_read_in_all_its_spellings(route):
    spellings = [route, *ROUTE_SPELLINGS[route].split("; ")]
    assert {text: read_route(text) for text in spellings} == dict.fromkeys(spellings, route)


@pytest.mark.parametrize("text", ["po/iv", "IV or IM", "injection", "drops", "cream po", "not oral", "oral …", ""])
def test_what_could_be_two_routes_is_none(text):
    assert read_route(text) is None


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        (
            "2024-01",
            "UN-JAN-2024; UNK Jan 2024; UNJAN2024; 2024-01-UK; 2024.1.UNK; UN/01/2024; Jan UN, 2024; 2024年1月UN日",
        ),
        ("2024", "UN-UNK-2024; UNK-UNK-2024; UNUNK2024; 2024.UNK; 2024-UN-UN; 2024/UK/UK; 15-UNK-2024; 2024年UNK月"),
    ],
)
def test_a_date_with_unknown_parts_is_a_partial_one(meant, spellings):
    assert {text: read_date(text).iso() for text in spellings.split("; ")} == dict.fromkeys(
        spellings.split("; "), meant
    )


@pytest.mark.parametrize("text", ["UN-UNK-UNK", "UNK.UNK", "un/un/uuuu"])
def test_a_wholly_unknown_date_is_no_date(text):
    assert is_unknown_date(text)
    with pytest.raises(InputError):
        read_date(text)
