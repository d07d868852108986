"""A judgment holds for as long as its evidence does, whichever release stored it and whatever the words are."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from criteria.base import messages
from screener.accounts.roles import Role
from screener.actions.editing import Editor
from screener.base.audit_actions import Action
from screener.base.errors import NotPermitted, ReasonRequired
from screener.record.corrections import WouldSupersede
from screener.record.dossier import Dossier
from tests.criteria.small_protocol import criterion, source
from tests.released.reading import last_days_clock
from tests.screener.clinic import (
    PASSWORD,
    PREDNISONE,
    add_user,
    enter,
    entry_id,
    lupus_case,
    open_as,
    open_flags,
    status,
)
from tests.screener.test_protocols import add_trial, amend

FORMAT_1 = Path(__file__).parents[1] / "released" / "format-1" / "workspace"
INFECTION = "EX13"


class Reworded:
    """A translation that changes every label and sentence."""

    def gettext(self, text):
        return f"Other {text}"

    def ngettext(self, singular, plural, count):
        return f"Other {plural}"


def reword_everything(monkeypatch):
    monkeypatch.setattr(messages, "_translations", Reworded)


@pytest.fixture
def released(tmp_path):
    with open_as(shutil.copytree(FORMAT_1, tmp_path / "released"), last_days_clock()) as workspace:
        yield workspace


def attempt_numbered(workspace, number):
    (link,) = workspace.candidates.with_number(number)
    return link.attempt_id


@pytest.fixture(params=["this release", "format 1", "a later release"])
def judge(request, workspace, monkeypatch):
    """Judges a criterion to pass, and stores the judgment as that release does."""
    add = Editor.add

    def as_another_release(editor, kind, key, value, happened_on):
        if request.param == "format 1":
            value = {name: each for name, each in value.items() if name != "as_of"} | {"fingerprint": "0f" * 32}
        elif request.param == "a later release":
            value = value | {"fingerprint": "999:0f"}
        return add(editor, kind, key, value, happened_on)

    def judge(attempt, code=INFECTION, **more):
        with monkeypatch.context() as patch:
            patch.setattr(Editor, "add", as_another_release)
            return workspace.decisions.judge(attempt, "screening", code, "pass", "Mild", **more)

    return judge


@pytest.fixture
def infected(workspace):
    return enter(workspace, lupus_case(active_infection={"value": "yes", "date": "2026-03-05"}))


def test_the_judgment_in_the_released_workspace_holds_in_any_words_until_its_evidence_changes(released, monkeypatch):
    attempt = attempt_numbered(released, "SLE-003")
    assert status(released, attempt, INFECTION) == "pass"
    reword_everything(monkeypatch)
    answer = {"value": "yes", "date": "2026-04-13"}
    released.facts.correct(attempt, entry_id(released, attempt, "active_infection"), answer | {"source": "Chart"})
    released.facts.add(attempt, "dialysis", "no")
    assert status(released, attempt, INFECTION) == "pass"
    released.facts.add(attempt, "active_infection", "yes")
    assert status(released, attempt, INFECTION) == "review"


def test_a_flag_that_was_stored_as_a_sentence_stays_resolved_and_is_not_raised_again(released, monkeypatch):
    resolved, superseded = (attempt_numbered(released, "SLE-002"), released.candidates.with_number("ALL-002")[0])
    before = [released.candidates.view(each).flags for each in (resolved, superseded.attempt_id)]
    reword_everything(monkeypatch)
    for attempt in (resolved, superseded.attempt_id):
        released.medications.mark_reviewed(attempt)
    assert [released.candidates.view(each).flags for each in (resolved, superseded.attempt_id)] == before
    assert [flag.is_open for flags in before for flag in flags] == [False, True]


def test_a_new_flag_is_worded_when_it_is_shown(workspace, clock, lupus, monkeypatch):
    workspace.milestones.set(lupus, "apheresis", workspace.today, planned=False)
    (sentence, *others) = [text for _, text in open_flags(workspace, lupus)]
    reword_everything(monkeypatch)
    workspace.medications.mark_reviewed(lupus)
    (reworded, *reworded_others) = [text for _, text in open_flags(workspace, lupus)]
    assert reworded == f"Other Other {sentence}" and len(reworded_others) == len(others)
    assert reworded in [line.new for line in workspace.audit.history(lupus) if line.action is Action.FLAGGED]


def test_a_doubt_has_the_cause_under_which_format_1_stored_its_answer(workspace, signed):
    workspace.facts.add(signed, "ecog", "3")
    (doubt,) = workspace.candidates.view(signed).doubts
    assert doubt.cause == "barred_since:1:IN08:964013a3565bc8dda9482332"


def test_rewording_does_not_cancel_a_judgment(workspace, infected, judge, monkeypatch):
    judge(infected)
    reword_everything(monkeypatch)
    assert status(workspace, infected, INFECTION) == "pass"


def test_an_amendment_that_rewords_a_label_keeps_a_judgment_and_one_that_changes_the_rule_does_not(workspace, judge):
    own_fact = {"gout": {"label": "Gout", "type": "yes_no"}}
    add_trial(workspace, source(criterion("not gout", otherwise="review"), facts=own_fact))
    attempt = workspace.candidates.open_referral("T1")
    workspace.facts.add(attempt, "gout", "yes")
    judge(attempt, "IN01")
    amend(workspace, "T1", lambda text: text.replace("Gout", "Gouty arthritis"))
    assert status(workspace, attempt, "IN01") == "pass"
    amend(workspace, "T1", lambda text: text.replace("not gout", "not gout and not gout"))
    assert status(workspace, attempt, "IN01") == "review"


def test_a_judgment_on_a_dose_in_arithmetic_holds_until_a_row_changes(workspace, judge):
    add_trial(workspace, source(criterion("2 * peak dose of glucocorticoid on screening <= 20", otherwise="review")))
    attempt = workspace.candidates.open_referral("T1")
    row = workspace.medications.add(attempt, {**PREDNISONE, "start": "2026-01-01", "stop": "ongoing"})
    judge(attempt, "IN01")
    assert status(workspace, attempt, "IN01") == "pass"
    workspace.medications.correct(attempt, row, {**PREDNISONE, "dose": "60", "start": "2026-01-01", "stop": "ongoing"})
    assert status(workspace, attempt, "IN01") == "review"


def test_a_signed_judgment_on_an_earlier_day_is_not_taken_for_one_on_later_evidence(
    workspace, clock, infected, judge, monkeypatch
):
    earlier = date(2026, 3, 10)
    clock.advance(days=3)
    workspace.facts.add(infected, "active_infection", "yes", as_of="2026-03-12")
    judge(infected, as_of=earlier)
    fingerprint = workspace.candidates.view(infected).assessment("screening", earlier)[INFECTION].fingerprint
    with monkeypatch.context() as that_release:
        that_release.setattr(Dossier, "_judged_on", lambda *_: fingerprint)
        workspace.decisions.sign(infected, "screening", "not_eligible", PASSWORD, note="Unwell", as_of=earlier)
    view = workspace.candidates.view(infected)
    assert [view.assessment("screening", day)[INFECTION].status for day in (earlier, view.today)] == ["pass", "review"]


def test_a_judgment_that_was_made_after_its_evidence_had_expired_holds_on_its_day(workspace, clock, infected, judge):
    clock.advance(days=90)
    judge(infected, as_of=date(2026, 3, 10))
    assert workspace.candidates.view(infected).assessment("screening", date(2026, 3, 10))[INFECTION].status == "pass"


def test_a_judgment_does_not_pass_to_the_evidence_that_is_left_after_a_withdrawal(workspace, infected, judge):
    latest = workspace.facts.add(infected, "active_infection", "yes")
    judge(infected)
    workspace.decisions.sign(infected, "screening", "eligible", PASSWORD)
    workspace.facts.withdraw(infected, latest, "Wrong chart")
    view = workspace.candidates.view(infected)
    assert (view.assessment("screening")[INFECTION].status, view.decisions[0].standing) == ("review", "contradicted")


def test_only_an_investigator_withdraws_a_judgment_and_says_why(workspace, infected, judge):
    add_user(workspace, "nurse", Role.COORDINATOR)
    judgment = judge(infected)
    with pytest.raises(ReasonRequired):
        workspace.decisions.withdraw_judgment(infected, judgment)
    workspace.decisions.sign(infected, "screening", "eligible", PASSWORD)
    with pytest.raises(WouldSupersede):
        workspace.decisions.withdraw_judgment(infected, judgment)
    workspace.sign_in("nurse", PASSWORD)
    with pytest.raises(NotPermitted):
        workspace.decisions.withdraw_judgment(infected, judgment, "Not mild")
    workspace.sign_in("founder", PASSWORD)
    workspace.decisions.withdraw_judgment(infected, judgment, "Not mild")
    assert status(workspace, infected, INFECTION) == "review"
    assert "superseded" in [kind for kind, _ in open_flags(workspace, infected)]
    assert [line.reason for line in workspace.audit.history(infected) if line.action is Action.WITHDRAWN] == [
        "Not mild"
    ]


@pytest.mark.parametrize("judge", ["format 1"], indirect=True)
@pytest.mark.parametrize(
    ("other_row", "expected"),
    [
        ({"drug": "ZZ-9"}, "pass"),
        ({"drug": "R-CHOP"}, "pass"),
        ({"drug": "ibuprofen"}, "pass"),
        ({"drug": "R-CHOP", "class": "other"}, "review"),
    ],
)
def test_a_format_1_judgment_covers_only_the_rows_that_format_1_questioned(workspace, judge, other_row, expected):
    add_trial(workspace, source("no immunosuppressant within 28 days before screening"))
    rows = [row | {"start": "2026-03-01", "stop": "2026-03-05"} for row in ({"drug": "Herbal tea"}, other_row)]
    dates = {"consent": "2026-03-09", "screening": "2026-03-09"}
    case = {"protocol": "T1", "as_of": "2026-03-10", "dates": dates, "medications_reviewed": "2026-03-10"}
    attempt = enter(workspace, case | {"medications": rows})
    judge(attempt, "IN01")
    assert status(workspace, attempt, "IN01") == expected
