import pytest

from criteria.authoring.lint import bound_faults, inspect
from tests.criteria.small_protocol import criterion, line_with, protocol, source


def faults(rule):
    return bound_faults(protocol(rule).criteria["IN01"].variants[0].passes_when)


@pytest.mark.parametrize(
    "rule",
    [
        "ecog > 4",
        "ecog = 1.5",
        "ecog > 1 and ecog < 2",
        "age between 65 and 18",
        "age >= 65 and dialysis and age <= 18",
        "dialysis or marrow_blasts > 100%",
        "alt > 3 * ULN and alt <= ULN",
        "creatinine > 2 mg/dL and creatinine < 170 µmol/L",
        "sledai > 105",
        "sex is male and sex is female",
        "dialysis and not dialysis",
        "hbsag is positive and hbsag is negative",
        "not (ecog <= 1 or dialysis) and ecog = 0",
        "infusion between apheresis + 9 days and apheresis + 1 week",
        "days with peak dose of glucocorticoid >= 1 mg within 7 days before screening > 8",
        "no result of spo2_room_air > 100% since screening",
    ],
)
def test_a_bound_that_nothing_can_meet(rule):
    (fault,) = faults(rule)
    assert fault.startswith("No candidate can meet this")


@pytest.mark.parametrize("rule", ["ecog <= 4", "age >= 18 or age <= 65", "sex is male or sex is female"])
def test_a_bound_that_everyone_meets(rule):
    (fault,) = faults(rule)
    assert fault.startswith("Every candidate meets this")


@pytest.mark.parametrize(
    "rule",
    [
        "ecog >= 4",
        "age between 18 and 18",
        "age < 18 or age > 65",
        "induction_weeks > 1 and induction_weeks < 2",
        "alt > 3 * ULN and alt <= 100 U/L",
        "alt > LLN and alt < ULN",
        "(sex is male and age > 50) or (sex is female and age < 50)",
        "screening > first_relapse_date + 1 month and screening < first_relapse_date + 2 months",
        "days with peak dose of glucocorticoid >= 1 mg within 7 days before screening >= 8",
    ],
)
def test_a_narrow_rule_is_no_fault(rule):
    assert faults(rule) == []


def test_a_limit_in_the_wrong_one_of_its_units():
    assert "Check its unit" in faults("creatinine <= 1.5 µmol/L")[0]


def test_every_fault_that_keeps_it_from_loading_is_listed_with_its_line():
    text = source("ecgo <= 1", "alt <= 40 mg/dL", criterion("dialysis", "in02"))
    found = [(each.line, each.subject, each.text.split(".")[0]) for each in inspect(text).errors]
    assert found == [
        (line_with(text, "ecgo"), "IN01", "“ecgo” is not a known fact"),
        (line_with(text, "mg/dL"), "IN02", "ALT is not measured in “mg/dL”"),
        (line_with(text, "in02"), "in02", "The code in02 is used twice"),
    ]


def test_what_is_never_used():
    own = {"facts": {"mood": {"label": "Mood", "type": "yes_no"}}, "terms": {"spare": {"means": "2 days"}}}
    text = source("dialysis", "ecog <= 1", checkpoints={"screening": ["IN01"]}, **own)
    found = {(each.line, each.text.split(",")[0].split(".")[0]) for each in inspect(text, with_examples=False).findings}
    assert found == {
        (line_with(text, "code: IN02"), "It is at no checkpoint"),
        (line_with(text, "mood"), "No rule reads this fact"),
        (line_with(text, "spare"), "No rule uses this term"),
    }


def test_examples_must_pass_and_fail_each_criterion_and_agree():
    cases = {"well": {"facts": {"ecog": "0"}, "expect": {"IN01": "fail"}}}
    text = source("ecog <= 1", examples={"base": {"as_of": "2026-01-01"}, "cases": cases})
    untested, wrong = inspect(text).findings
    assert str(untested) == f"line {line_with(text, 'IN01')}, IN01: No example gives it the status `fail`. Add one."
    assert str(wrong).startswith(f"line {line_with(text, 'well')}, well: IN01 is pass, not fail.")
    assert inspect(text).errors == [wrong]


def test_a_function_of_facts_is_tried_at_its_limits():
    assert "No candidate" in faults("sqrt(weight in kg) > 9 and sqrt(weight in kg) < 8")[0]
    assert faults("sqrt(weight in kg) > 9 and sqrt(height in cm) < 8") == []


def test_a_pathway_in_which_nobody_is_treated():
    text = source("always", pathway=[{"step": "screening"}, {"step": "first_dose"}])
    (finding,) = inspect(text, with_examples=False).findings
    assert (finding.line, finding.text.split(",")[0]) == (line_with(text, "pathway"), "No step starts treatment")
