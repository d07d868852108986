from datetime import date

from criteria.base.statuses import Status
from criteria.results.planner import plan
from screener.queries.what_if import what_if, with_later_ones
from tests.planning_cases import SCREENED, eligible, prednisone

STOPPING = [prednisone(30, "2026-01-12", "2026-06-15")]


def june(day):
    return date(2026, 6, day)


def tried(case, **dates):
    return what_if(plan(case), case.protocol.windows, dates)


def test_a_later_date_clears_a_washout_and_an_earlier_one_brings_it_back():
    assert tried(eligible(medications=STOPPING), apheresis=june(23)).effects == (
        (Status.PASS, "EX07 (Steroid before apheresis) clears."),
    )
    clear = eligible(medications=STOPPING, dates={**SCREENED, "apheresis": "2026-06-23"})
    assert (Status.WAIT, "EX07 (Steroid before apheresis) is now in the way.") in tried(
        clear, apheresis=june(22)
    ).effects


def test_results_expire_on_the_day_after_their_last():
    case = eligible(medications=[])
    assert tried(case, apheresis=date(2026, 7, 6)).effects == ()
    assert tried(case, apheresis=date(2026, 7, 7)).effects == ((Status.MISSING, "Expired by apheresis: SLEDAI."),)


def test_at_a_later_checkpoint_results_are_lost_and_regained():
    def on(day):
        dates = {**SCREENED, "apheresis": june(day).isoformat()}
        return eligible(checkpoint="apheresis", medications=[], dates=dates, planned=["apheresis"])

    assert tried(on(13), apheresis=june(14)).effects == ((Status.MISSING, "Expired by apheresis: active infection."),)
    assert tried(on(14), apheresis=june(13)).effects == (
        (Status.PASS, "No longer expired by apheresis: active infection."),
    )


def test_an_interval_of_a_checkpoint_still_to_come_is_heeded():
    [(status, text)] = tried(eligible(medications=[]), infusion=date(2026, 7, 16)).effects
    assert status is Status.REVIEW
    assert text.startswith("IF01 (Timing of infusion): review. Infusion is 2 to 7 days after")


def test_dates_in_the_past_or_out_of_order_are_refused():
    assert "has gone by" in tried(eligible(), apheresis=june(11)).refusal
    assert tried(eligible(), apheresis=date(2026, 7, 16)).refusal == "Lymphodepletion cannot come before apheresis."
    assert not tried(eligible(), apheresis=june(12)).refusal


def test_what_has_taken_place_or_stays_where_it_is_does_not_move():
    case = eligible(dates={**SCREENED, "apheresis": "2026-06-12", "infusion": "2026-07-20 10:00"})
    assert tried(case, apheresis=june(20), infusion=date(2026, 7, 20)).moved == {}


def test_later_dates_keep_their_gaps():
    moved = with_later_ones(eligible(), {"infusion": date(2026, 7, 21)}, "lymphodepletion", date(2026, 7, 18))
    assert moved == {"lymphodepletion": date(2026, 7, 18), "infusion": date(2026, 7, 24)}
    assert with_later_ones(eligible(dates=SCREENED), {}, "apheresis", june(20)) == {"apheresis": june(20)}
