"""Rules on ages, dates and steps that the bundled trials do not use, but a site may write."""

import pytest

from criteria.authoring.lint import inspect
from criteria.results.assessment import assess
from criteria.wording.plain_rules import reading_text
from tests.criteria.patients import steroid
from tests.criteria.small_protocol import case_under, criterion, decided, protocol, source

ADULT_AT_DIAGNOSIS = "age at sle_diagnosis_date >= 18"


@pytest.mark.parametrize(
    ("known", "diagnosed", "expected", "needs"),
    [
        ({"birth_date": "1998-07-14"}, "2010-09-01", "fail", ()),
        ({"birth_date": "1998-07-14"}, "2016-07-13", "fail", ()),
        ({"birth_date": "1998-07-14"}, "2016-07-14", "pass", ()),
        ({"birth_date": "1998-07-14"}, "2016", "missing", ("sle_diagnosis_date",)),
        ({"birth_date": "1998"}, "2016-07-14", "missing", ("birth_date",)),
        ({"birth_date": "1998"}, "2017", "pass", ()),
        ({"birth_date": "1998-07-14"}, "unknown", "missing", ("sle_diagnosis_date",)),
        ({"birth_date": "1998-07-14"}, "1990", "missing", ("birth_date", "sle_diagnosis_date")),
        ({"age": "27"}, "2010-09-01", "fail", ()),
        ({"age": "27"}, "2016-09-01", "missing", ("birth_date",)),
        ({"age": "27"}, "2017-09-01", "pass", ()),
        ({"age": "27"}, "unknown", "missing", ("sle_diagnosis_date",)),
    ],
)
def test_age_at_a_date_is_the_age_on_that_date(known, diagnosed, expected, needs):
    result = decided(ADULT_AT_DIAGNOSIS, facts=known | {"sle_diagnosis_date": diagnosed})
    assert (result.status.value, result.needs) == (expected, needs)


def test_the_explanation_gives_that_date():
    result = decided(ADULT_AT_DIAGNOSIS, facts={"birth_date": "1998-07-14", "sle_diagnosis_date": "2010-09-01"})
    assert result.explanation == "Age at SLE diagnosis (01-Sep-2010): 12, below the minimum of 18."


@pytest.mark.parametrize("known", [{"birth_date": "2005-07-14"}, {"age": "20"}])
def test_age_at_a_result_is_on_the_day_of_collection(known):
    facts = known | {"cd19": {"value": "positive", "date": "2021-01-05"}}
    assert decided("age at cd19 >= 18", facts=facts).status == "fail"


def test_age_at_a_milestone():
    rule, facts = "age at infusion <= 65", {"birth_date": "1960-04-01"}
    assert decided(rule, facts=facts, dates={"infusion": "2026-03-31"}).status == "pass"
    assert decided(rule, facts=facts, dates={"infusion": "2026-04-01"}).status == "fail"
    assert decided(rule, facts=facts).needs == ("infusion",)


def test_the_day_on_which_an_answer_was_given_says_nothing_of_the_age_then():
    rule = "age at prior_car_t >= 18"
    assert decided(rule, facts={"birth_date": "1998-07-14", "prior_car_t": "yes"}).status == "review"
    assert decided(rule, facts={"birth_date": "2012-07-14", "prior_car_t": "yes"}).status == "fail"
    assert "does not say when" in inspect(source(rule), with_examples=False).findings[0].text


@pytest.mark.parametrize("lists", [{}, {"checkpoints": {"screening": ["IN01", "IN02"], "lymphodepletion": ["IN02"]}}])
def test_a_washout_is_checked_at_the_step_that_it_guards(lists):
    washout = criterion("no nsaid within 7 days before lymphodepletion", washout="lymphodepletion")
    trial, taken = protocol(washout, "always", **lists), [{"drug": "naproxen", "start": "2026", "stop": "2026-03-09"}]
    case = case_under(trial, checkpoint="lymphodepletion", dates={"lymphodepletion": "2026-03-10"}, medications=taken)
    assert (assess(case).verdict, str(assess(case)["IN01"].clears_on)) == ("wait", "2026-03-17")


def test_that_does_not_reword_a_rule_whose_words_stored_judgments_hash():
    washout = criterion("peak dose of glucocorticoid on infusion <= 1 mg * weight in kg", washout="infusion")
    trial = protocol(washout, counts=[{"fact": "weight", "when": "on screening", "at": ["screening"]}])
    assert reading_text(trial.criteria["IN01"], trial).endswith(
        "\nWeight counts only if dated on the day of screening."
    )


@pytest.mark.parametrize("screening", ["2026-02-28", "2026-03-31", "2025-08-31"])
@pytest.mark.parametrize("operator", ["<", "<=", ">", ">="])
def test_months_are_added_to_the_earlier_date_however_the_rule_is_written(screening, operator):
    mirrored = operator.translate(str.maketrans("<>", "><"))
    trial = protocol(
        f"first_relapse_date + 6 months {operator} screening",
        f"first_relapse_date {operator} screening - 6 months",
        f"screening - 6 months {mirrored} first_relapse_date",
    )
    for day in ("02-27", "02-28", "03-01", "08-27", "08-28", "08-29", "08-31", "09-01", "09-30", "10-01"):
        case = case_under(trial, dates={"screening": screening}, facts={"first_relapse_date": f"2025-{day}"})
        assert len({result.status for result in assess(case).criteria}) == 1, day


def test_so_they_are_at_the_end_of_a_window():
    given = {
        "dates": {"screening": "2026-02-28"},
        "medications": [{"drug": "MMF", "start": "2025-08-31", "stop": "2026"}],
    }
    assert decided("any immunosuppressant on or before screening - 6 months", **given).status == "pass"


@pytest.mark.parametrize(
    ("collected", "expected"),
    [("2026-03-07 09:59", "missing"), ("2026-03-07", "missing"), ("2026-03-07 10:00", "pass"), ("2026-03-08", "pass")],
)
def test_a_result_counts_in_a_window_of_hours_only_if_it_is_inside(collected, expected):
    own = {"counts": [{"fact": "pregnancy_test", "when": "within 72 hours before infusion"}]}
    facts = {"pregnancy_test": {"value": "negative", "date": collected}}
    result = decided("pregnancy_test is negative", own, dates={"infusion": "2026-03-10 10:00"}, facts=facts)
    assert result.status.value == expected


def test_a_result_from_before_a_window_of_hours_fails_nobody():
    facts = {"creatinine": {"value": "3 mg/dL", "date": "2026-03-07 08:00"}}
    rule = "no result of creatinine > 2 mg/dL within 72 hours before infusion"
    assert decided(rule, dates={"infusion": "2026-03-10 10:00"}, facts=facts).status == "pass"


def test_a_limit_that_depends_on_an_equivocal_result_is_for_review():
    facts = {"hbsag": "equivocal", "alt": "60 U/L"}
    assert decided("alt <= (40 U/L if hbsag is positive else 100 U/L)", facts=facts).status == "review"


def test_a_judgment_on_a_dose_by_weight_lapses_when_the_dose_changes():
    rule = criterion("peak dose of glucocorticoid on screening / weight in kg <= 0.5", otherwise="review")
    low, high = (
        decided(rule, facts={"weight": "60 kg"}, medications=[steroid(dose, "2026-01-05", "ongoing")])
        for dose in ("35", "120")
    )
    assert low.status == high.status == "review"
    assert low.fingerprint != high.fingerprint
