"""What a person's other attempts say, and what a finished step establishes."""

from dataclasses import replace

import pytest

from criteria.authoring.comparison import Difference, compare
from criteria.base.errors import InputError
from criteria.base.messages import verbatim
from criteria.base.statuses import Status, Verdict
from criteria.cases.case import Judgment
from criteria.results.assessment import assess
from tests.criteria.patients import B_ALL, LUPUS, case_of
from tests.criteria.small_protocol import case_under, criterion, protocol

SAID = "Attempt 1 says otherwise."
BY_SEX = "hemoglobin >= (90 g/L if sex is female else 100 g/L)"


def contradicting(case, *keys, sentence=SAID):
    return replace(case, contradicted=dict.fromkeys(keys, verbatim(sentence)))


@pytest.mark.parametrize(
    ("rule", "facts", "key", "expected"),
    [
        ("not prior_car_t", {"prior_car_t": "no"}, "prior_car_t", "review"),
        ("not prior_car_t", {}, "prior_car_t", "missing"),
        ("sex is female", {"sex": "male"}, "sex", "review"),
        ("sex is recorded", {"sex": "male"}, "sex", "review"),
        ("sex is female or ecog <= 1", {"sex": "female", "ecog": "0"}, "sex", "pass"),
        ("sex is female or ecog <= 1", {"sex": "female"}, "sex", "review"),
        ("sex is female and ecog <= 1", {"sex": "male", "ecog": "3"}, "sex", "fail"),
        (BY_SEX, {"sex": "female", "hemoglobin": "120 g/L"}, "sex", "pass"),
        (BY_SEX, {"sex": "female", "hemoglobin": "95 g/L"}, "sex", "review"),
        ("age >= 18", {"birth_date": "1990-01-01", "age": "36"}, "birth_date", "review"),
        ("age >= 18", {"age": "36"}, "birth_date", "review"),
        ("cd19 is negative if tested", {"cd19": "negative"}, "cd19", "review"),
        (criterion("ecog <= 1", applies_when="sex is female"), {"sex": "male", "ecog": "3"}, "sex", "review"),
        (criterion("ecog <= 1", applies_when="sex is female"), {"sex": "male", "ecog": "0"}, "sex", "not_applicable"),
    ],
)
def test_a_criterion_is_for_review_only_if_it_rests_on_a_contradicted_fact(rule, facts, key, expected):
    result = assess(contradicting(case_under(protocol(rule), facts=facts), key))["IN01"]
    assert result.status.value == expected
    assert (SAID in result.explanation) == (expected in ("review", "missing"))


def test_the_investigator_can_judge_it():
    case = replace(contradicting(case_of(LUPUS), "prior_car_t"), judgments={"EX06": Judgment(Status.PASS)})
    assert assess(case).verdict is Verdict.ELIGIBLE
    assert SAID in assess(case)["EX06"].explanation


def test_it_joins_the_list_of_a_later_checkpoint():
    result = assess(contradicting(case_of(LUPUS, checkpoint="apheresis"), "birth_date"))["IN02"]
    assert (result.status, result.rechecked) == (Status.REVIEW, True)
    assert SAID in result.explanation and "would now fail" not in result.explanation


def test_the_fingerprint_follows_the_keys_that_the_criterion_reads_and_not_the_sentence():
    case = case_of(LUPUS)
    plain, unread, one, reworded, both = (
        assess(each)["EX06"].fingerprint
        for each in (
            case,
            contradicting(case, "sex"),
            contradicting(case, "prior_car_t"),
            contradicting(case, "prior_car_t", sentence="In other words."),
            contradicting(case, "prior_car_t", "prior_gene_modified_t_cells"),
        )
    )
    assert plain == unread and one == reworded and len({plain, one, both}) == 3
    assert contradicting(case, "sex").as_raw() == case.as_raw()


def test_an_infusion_is_a_cell_therapy_unless_the_protocol_says_otherwise():
    assert B_ALL.establishes == LUPUS.establishes == {"infusion": ("prior_car_t", "prior_gene_modified_t_cells")}
    assert protocol("always", establishes={}).establishes == {}
    retyped = protocol("always", facts={"prior_car_t": {"type": "date"}})
    assert retyped.establishes == {"infusion": ("prior_gene_modified_t_cells",)}


@pytest.mark.parametrize("given", [{"infusion": ["ecog"]}, {"infusion": ["prior_cart"]}, {"dinner": ["dialysis"]}])
def test_a_step_establishes_only_yes_no_facts(given):
    with pytest.raises(InputError) as refusal:
        protocol("always", establishes=given)
    assert refusal.value.place[0] == "establishes"


def test_a_comparison_shows_what_a_step_establishes():
    (change,) = compare(protocol("always"), protocol("always", establishes={"infusion": ["prior_car_t"]}))
    was = "Earlier CAR-T therapy, Earlier gene-modified T-cell therapy"
    assert change.differences == (Difference("Infusion", was, "Earlier CAR-T therapy"),)


@pytest.mark.parametrize(
    ("old", "new", "reads_more"),
    [
        ("always", "no nsaid on screening", True),
        ("no nsaid on screening", "no [nsaid, warfarin] on screening", True),
        ("no oral nsaid on screening", "no nsaid on screening", True),
        ("no nsaid on screening", "no oral nsaid within 7 days before screening", False),
    ],
)
def test_an_amendment_that_reads_more_drugs_has_a_new_token(old, new, reads_more):
    assert bool(protocol(new).drugs_read - protocol(old).drugs_read) == reads_more
