"""One person's attempts are held against each other."""

import pytest

from screener.base.errors import ReasonRequired, Refused
from screener.record.dossier import Dossier
from tests.criteria.small_protocol import criterion, source
from tests.criteria.test_catalog_growth import grow, grown_folder  # noqa: F401
from tests.screener.clinic import (
    LUPUS,
    enter,
    entry_id,
    lupus_case,
    open_flags,
    result,
    status,
)
from tests.screener.shown import logged
from tests.screener.test_path import answer_afresh, sign
from tests.screener.test_protocols import add_trial, amend
from tests.screener.test_standing import assert_shown_everywhere, assert_stands, infuse


def screen_for_lupus(workspace, attempt_id, **facts):
    """A second attempt by the same person, complete and eligible but for `facts`."""
    second = workspace.candidates.screen_for_trial(attempt_id, LUPUS)
    case = lupus_case(**{"birth_date": "1995-06-20", "sex": "male", **facts})
    workspace.milestones.record_consent(second, "2026-03-02", "1")
    workspace.milestones.set(second, "screening", "2026-03-02", planned=False)
    for key, raw in case["facts"].items():
        if key != "creatinine":
            workspace.facts.add(second, key, raw)
    for row in case["medications"]:
        workspace.medications.add(second, row)
    answer_afresh(workspace, second)
    return second


def test_someone_who_was_infused_is_not_offered_or_passed_on_no_earlier_car_t(workspace, signed):
    infuse(workspace, signed)
    second = screen_for_lupus(workspace, signed)
    earlier_therapy = workspace.candidates.view(second).assessment()["EX06"]
    assert earlier_therapy.status == "review" and "records it as given on 12-Mar-2026" in earlier_therapy.explanation
    with pytest.raises(Refused, match="EX06"):
        sign(workspace, second, note="Seen")
    workspace.closures.void(second, "Start again")
    offers = workspace.candidates.view(workspace.candidates.screen_for_trial(signed, LUPUS)).offers
    assert [offers[key].entry.text for key in ("prior_car_t", "prior_gene_modified_t_cells")] == ["yes", "yes"]
    assert logged(workspace, signed) == "Stands"


def test_an_infusion_in_the_other_trial_bars_a_decision_that_was_signed_before_it(workspace, clock, signed):
    second = screen_for_lupus(workspace, signed)
    with pytest.raises(ReasonRequired, match="another trial"):
        sign(workspace, second)
    sign(workspace, second, note="The other trial has no slot")
    assert [kind for kind, _ in open_flags(workspace, signed) + open_flags(workspace, second)] == ["other_attempt"] * 2
    clock.advance(days=1)
    infuse(workspace, signed)
    assert_shown_everywhere(workspace, second, "Barred since", "EX06")


def test_two_birth_dates_and_sexes_are_put_before_the_investigator(workspace, b_all):
    second = screen_for_lupus(workspace, b_all, birth_date="1998-07-14", sex="female")
    assert status(workspace, b_all, "IN02") == status(workspace, second, "IN02") == "review"
    workspace.facts.correct(second, entry_id(workspace, second, "birth_date"), "1995-06")
    assert status(workspace, second, "IN02") == "pass"
    assert status(workspace, b_all, "IN16") == "review"
    assert open_flags(workspace, second) == [("other_attempt", "Another attempt of this person gives a different sex.")]
    with pytest.raises(ReasonRequired, match="different sex"):
        sign(workspace, second)
    workspace.facts.correct(second, entry_id(workspace, second, "sex"), "male")
    sign(workspace, second)
    assert_stands(workspace, second)


def test_a_clock_that_is_set_back_is_no_way_round_the_other_attempt(workspace, clock, b_all):
    second = screen_for_lupus(workspace, b_all)
    clock.advance(days=1)
    workspace.facts.add(b_all, "prior_car_t", "yes")
    clock.advance(days=-1)
    with pytest.raises(Refused, match="stand in the way of EX06"):
        sign(workspace, second)


def test_a_death_in_the_other_attempt_is_put_before_the_signer(workspace, b_all):
    second = screen_for_lupus(workspace, b_all)
    workspace.closures.close(b_all, "death")
    with pytest.raises(ReasonRequired, match="death"):
        sign(workspace, second)


def test_an_age_is_held_against_a_date_of_birth(workspace, b_all):
    second = workspace.candidates.screen_for_trial(b_all, LUPUS)
    age = workspace.facts.add(second, "age", "30")
    assert status(workspace, second, "IN02") == "pass"
    workspace.facts.correct(second, age, "31")
    assert status(workspace, second, "IN02") == "review"


@pytest.mark.parametrize(("weeks", "dialysis"), [(3, "review"), (9, "pass")])
def test_a_yes_that_stands_follows_into_a_rescreen_for_as_long_as_it_can_matter(workspace, clock, weeks, dialysis):
    first = enter(workspace, lupus_case(dialysis="yes", prior_car_t="yes"))
    workspace.closures.close(first, "EX03")
    clock.advance(weeks=weeks)
    second = workspace.candidates.rescreen(first)
    for key in ("dialysis", "prior_car_t", "prior_gene_modified_t_cells"):
        workspace.facts.add(second, key, "no")
    assert (status(workspace, second, "EX03"), status(workspace, second, "EX06")) == (dialysis, "review")


def test_a_yes_that_an_earlier_version_of_the_app_let_through_is_contradicted(workspace, clock, b_all, monkeypatch):
    workspace.facts.add(workspace.candidates.screen_for_trial(b_all, LUPUS), "prior_car_t", "yes")
    with monkeypatch.context() as first_release:
        first_release.setattr(Dossier, "contradicted_facts", lambda *_: {})
        sign(workspace, b_all)
        clock.advance(days=6)
        infuse(workspace, b_all)
    assert_shown_everywhere(workspace, b_all, "Contradicted", "EX03")


def test_rewording_a_trials_own_question_does_not_hide_an_earlier_yes(workspace):
    gout = {"gout": {"label": "Gout ever", "type": "yes_no", "yes_stands": "yes"}}
    add_trial(workspace, source(criterion("not gout"), facts=gout))
    first = workspace.candidates.open_referral("T1")
    workspace.facts.add(first, "gout", "yes")
    workspace.closures.close(first, "IN01")
    amend(workspace, "T1", lambda text: text.replace("Gout ever", "History of gout"))
    second = workspace.candidates.screen_for_trial(first, "T1")
    workspace.facts.add(second, "gout", "no")
    assert status(workspace, second, "IN01") == "review"


def test_a_trials_own_test_is_not_the_one_that_the_catalog_later_gains(workspace, grow):  # noqa: F811
    own = {"ada": {"label": "Aortic diameter, ascending", "type": "result", "units": {"U/L": "1"}}}
    add_trial(workspace, source(criterion("ada <= 300 U/L"), facts=own))
    first = workspace.candidates.open_referral("T1")
    workspace.facts.add(first, "ada", result("12", "U/L"))
    add_trial(workspace, source(criterion("ada <= 300 U/L"), id="T2", number_prefix="B", catalog=grow()))
    second = workspace.candidates.screen_for_trial(first, "T2")
    assert [status(workspace, each, "IN01") for each in (first, second)] == ["pass", "missing"]
