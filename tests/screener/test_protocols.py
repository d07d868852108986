"""Versions, drafts, verification, ambiguities and amendments in a real workspace."""

import json
from datetime import date

import pytest

from criteria.authoring.edits import with_criterion, with_present_answers, with_question, without_criterion
from criteria.authoring.registry import draft_from_registry
from criteria.authoring.yaml_edits import with_value
from criteria.base.errors import InputError
from criteria.protocols.loading import bundled_protocols, parse_protocol
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, Refused, WrongPassword
from screener.record.terms import Outcome
from screener.reports.document import Stamp
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import draft_summary, signed_summary
from tests.criteria.small_protocol import source
from tests.screener.clinic import (
    B_ALL,
    LUPUS,
    PASSWORD,
    b_all_case,
    behind_the_apps_back,
    enter,
    lupus_case,
    open_flags,
    result,
    status,
)

AGED_68 = "1957-09-01"
QUESTION = {"code": "EX09", "kind": "exclusion", "title": "Gout", "wording": "Gout in the last year."}


def redraft(workspace, trial, edit):
    draft = workspace.amendments.drafts().get(trial) or workspace.amendments.start(trial)
    return workspace.amendments.save(trial, with_present_answers(parse_protocol(edit(draft.text))), seen=draft.revision)


def amend(workspace, trial, edit, on=None):
    draft = redraft(workspace, trial, edit)
    workspace.amendments.activate(trial, on or workspace.today, "Amendment 1", seen=draft.revision)


def add_trial(workspace, text):
    draft = workspace.amendments.start_from(text)
    workspace.amendments.activate(draft.protocol_id, workspace.today, "New trial", seen=draft.revision)


def age_limit(years):
    return lambda text: text.replace("18 and 65", f"18 and {years}").replace("18 to 65", f"18 to {years}")


def failed_at(workspace, born, *, close=True, **facts):
    attempt = enter(workspace, b_all_case(birth_date=born, **facts))
    decision = workspace.decisions.sign(attempt, "screening", Outcome.NOT_ELIGIBLE, PASSWORD)
    if close:
        workspace.closures.close(attempt, "IN02")
    return attempt, decision


def printed(workspace, attempt, decision=None):
    view = workspace.candidates.view(attempt)
    summary = signed_summary(workspace, view, decision) if decision else draft_summary(workspace, view, "screening")
    return summary_document(summary, Copy.SITE, Stamp(workspace.now))


def version_of(workspace, attempt):
    return workspace.candidates.view(attempt).protocol.version


@pytest.mark.parametrize("close", [True, False])
def test_a_signed_failure_at_68_reprints_unchanged_and_is_listed_once_the_limit_is_70(workspace, close):
    attempt, decision = failed_at(workspace, AGED_68, close=close)
    before = printed(workspace, attempt, decision)
    assert workspace.protocols.to_rescreen(B_ALL) == ()

    draft = redraft(workspace, B_ALL, age_limit(70))
    assert [each.attempt_id for each in workspace.amendments.proposal(B_ALL).impact.rescreen] == [attempt]
    assert workspace.protocols.get(B_ALL).version == "1"
    workspace.amendments.activate(B_ALL, workspace.today, "Amendment 1", seen=draft.revision)

    assert printed(workspace, attempt, decision) == before
    assert "Aged 18 to 65 years" in before.html
    (listed,) = workspace.protocols.to_rescreen(B_ALL)
    assert (listed.attempt_id, listed.why) == (attempt, "IN02 Age: Not met → Met")
    assert workspace.backups.verify().is_clean


def test_a_failure_keeps_its_wording_and_its_rescreen_has_the_new_version(workspace):
    attempt, _ = failed_at(workspace, AGED_68)
    amend(workspace, B_ALL, age_limit(70))
    assert workspace.candidates.view(attempt).closure.reason.wording == "Aged 18 to 65 years at consent."
    again = workspace.candidates.rescreen(attempt)
    assert (version_of(workspace, attempt), version_of(workspace, again)) == ("1", "2")
    assert workspace.protocols.to_rescreen(B_ALL) == ()


def test_nobody_is_listed_who_would_fail_again(workspace, clock):
    failed_at(workspace, "1950-01-01")
    failed_at(workspace, AGED_68, ecog="3")
    turning_71, _ = failed_at(workspace, "1955-04-01")
    amend(workspace, B_ALL, age_limit(70))
    assert [each.attempt_id for each in workspace.protocols.to_rescreen(B_ALL)] == [turning_71]
    clock.go_to("2026-04-01")
    assert workspace.protocols.to_rescreen(B_ALL) == ()


def test_the_impact_names_the_open_candidates_whose_verdict_changes(workspace, b_all):
    older = enter(workspace, b_all_case(birth_date="1963-01-01"))
    redraft(workspace, B_ALL, age_limit(60))
    proposal = workspace.amendments.proposal(B_ALL)
    (changed,) = proposal.impact.changed
    assert (changed.attempt_id, changed.before, changed.after) == (older, "eligible", "ineligible")
    assert (proposal.impact.open_count, proposal.changes[0].heading) == (2, "Changed: IN02 Age")


def test_the_impact_includes_those_who_have_yet_to_consent(workspace):
    attempt = enter(workspace, b_all_case(birth_date="1990-01-01") | {"dates": {}})
    redraft(workspace, B_ALL, lambda text: with_question(parse_protocol(text), None, QUESTION, ["screening"]))
    (changed,) = workspace.amendments.proposal(B_ALL).impact.changed
    assert (changed.attempt_id, changed.before, changed.after) == (attempt, "eligible", "incomplete")
    assert changed.is_apart_from_consent


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda text: text.replace("18 to 65", "18 to 70"), ["The wording no longer says 65"]),
        (lambda text: text.replace("18 and 65", "18 and 70"), ["The rule no longer says 65"]),
        (age_limit(70), []),
    ],
)
def test_a_limit_changed_in_only_the_wording_or_the_rule_is_pointed_out(workspace, edit, said):
    redraft(workspace, B_ALL, edit)
    findings = workspace.amendments.proposal(B_ALL).inspection.findings
    assert [each.text.partition(",")[0] for each in findings if "no longer" in each.text] == said


def test_answers_that_will_count_for_other_words_are_pointed_out(workspace):
    amend(workspace, B_ALL, lambda text: with_question(parse_protocol(text), None, QUESTION, ["screening"]))
    redraft(workspace, B_ALL, lambda text: text.replace("Gout in the last year.", "Gout, ever."))
    (finding,) = workspace.amendments.proposal(B_ALL).inspection.findings
    assert "“Gout in the last year.” will count for “Gout, ever.”" in finding.text


def test_the_investigator_is_told_of_an_exclusion_that_is_worded_backwards(workspace):
    text = "Inclusion:\n* No fever\nExclusion:\n* Gout\n* No prior transplant"
    workspace.amendments.start_from(draft_from_registry(text, protocol_id="T1").text)
    assert [each.subject for each in workspace.amendments.proposal("T1").inspection.findings] == ["EX02"]


def test_a_newer_registry_record_does_not_hand_answers_to_other_questions(workspace):
    def listing(*exclusions):
        return draft_from_registry("\n* ".join(["Exclusion:", *exclusions]), protocol_id="T1").text

    add_trial(workspace, listing("Gout", "Asthma"))
    case = {"protocol": "T1", "as_of": "2026-03-10", "dates": {}, "facts": {"t1_ex01": "no", "t1_ex02": "yes"}}
    attempt = enter(workspace, case)
    add_trial(workspace, listing("HIV", "Gout", "Asthma").replace("version: 1", "version: 2"))
    assert [status(workspace, attempt, code) for code in ("EX01", "EX02", "EX03")] == ["missing", "pass", "fail"]


def test_a_version_waits_for_its_day(workspace, clock):
    attempt = enter(workspace, b_all_case(birth_date=AGED_68))
    amend(workspace, B_ALL, age_limit(70), on=date(2026, 3, 12))
    assert [(each.is_in_force, each.is_ahead) for each in workspace.protocols.versions(B_ALL)] == [
        (True, False),
        (False, True),
    ]
    assert workspace.worklist.page().rows[0].verdict == "ineligible"
    clock.go_to("2026-03-12")
    assert (workspace.worklist.page().rows[0].verdict, version_of(workspace, attempt)) == ("eligible", "2")
    with pytest.raises(Refused, match="Amend it instead"):
        workspace.amendments.withdraw(B_ALL, "Too late")


def test_a_withdrawn_version_never_takes_effect_and_is_a_draft_again(workspace, clock, b_all):
    amend(workspace, B_ALL, age_limit(70), on=date(2026, 3, 12))
    workspace.amendments.withdraw(B_ALL, "Wrong date")
    clock.go_to("2026-03-13")
    assert version_of(workspace, b_all) == "1"
    workspace.amendments.activate(B_ALL, workspace.today, "Again", seen=workspace.amendments.drafts()[B_ALL].revision)
    assert version_of(workspace, b_all) == "2"


def test_dating_a_version_back_does_not_reach_what_was_closed(workspace):
    attempt, _ = failed_at(workspace, AGED_68)
    amend(workspace, B_ALL, age_limit(70), on=date(2026, 1, 1))
    assert (version_of(workspace, attempt), status(workspace, attempt, "IN02")) == ("1", "fail")
    with pytest.raises(Refused, match="before the version that it follows"):
        amend(workspace, B_ALL, lambda text: text, on=date(2025, 12, 31))


def test_a_longer_washout_makes_no_deviation_of_an_apheresis_already_done(workspace, clock):
    case = lupus_case()
    case["medications"].append({"drug": "rituximab", "frequency": "once", "start": "2026-03-01"})
    attempt = enter(workspace, case)
    clock.go_to("2026-03-16")
    workspace.milestones.confirm(attempt, "apheresis")
    flags = open_flags(workspace, attempt)
    clock.go_to("2026-03-17")
    amend(
        workspace, LUPUS, lambda text: text.replace("b_cell_biologic within 7 days", "b_cell_biologic within 30 days")
    )
    workspace.medications.mark_reviewed(attempt)
    assert status(workspace, attempt, "EX10", "apheresis") == "wait"
    assert [flag for flag in open_flags(workspace, attempt) if flag[0] == "deviation"] == flags


def test_the_answers_to_a_question_that_was_removed_can_still_be_read(workspace, b_all):
    amend(workspace, B_ALL, lambda text: with_question(parse_protocol(text), None, QUESTION, ["screening"]))
    assert status(workspace, b_all, "EX09") == "missing"
    workspace.facts.add(b_all, "nct04684147_ex09", {"value": "no", "date": "2026-03-10"})
    decision = workspace.decisions.sign(b_all, "screening", Outcome.ELIGIBLE, PASSWORD)
    amend(workspace, B_ALL, lambda text: without_criterion(parse_protocol(text), "EX09"))
    assert "Gout" in printed(workspace, b_all, decision).html
    assert "Gout" not in printed(workspace, b_all).html
    assert any("Gout" in line.subject for line in workspace.audit.history(b_all))


def test_a_reworded_question_is_asked_again(workspace, b_all):
    amend(workspace, B_ALL, lambda text: with_question(parse_protocol(text), None, QUESTION, ["screening"]))
    workspace.facts.add(b_all, "nct04684147_ex09", {"value": "no", "date": "2026-03-10"})
    reworded, retired = QUESTION | {"wording": "Gout, ever."}, workspace.protocols.get(B_ALL).catalog.facts
    amend(
        workspace,
        B_ALL,
        lambda text: with_question(parse_protocol(text), "EX09", reworded, ["screening"], retired=retired),
    )
    assert status(workspace, b_all, "EX09") == "missing"


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: text.replace("version: 2", "version: 1"), "exists and cannot change"),
        (lambda text: text.replace(f"id: {B_ALL}", "id: OTHER"), "must stay"),
        (lambda text: text.replace("prefix: ALL", "prefix: SLE"), "also numbers"),
        (lambda text: text.replace("ecog <= 1", "__import__('os')"), r"line \d+, IN08: The rule cannot be read"),
        (lambda text: text.replace("ecog <= 1", "ecog <= 2"), "IN08 is pass, not fail"),
        (lambda text: text + "\n\t[", "not valid YAML"),
        (lambda text: with_value(text, ("facts", "weight", "units"), {"kg": "1"}), "entries may use"),
        (lambda text: text.replace("after: apheresis", "after: screening"), "enrolled cannot change"),
        (lambda text: text.replace("  lymphodepletion: [EX01, EX08]\n", ""), "Keep a criterion there"),
    ],
)
def test_a_faulty_draft_is_kept_but_cannot_disturb_the_active_version(workspace, b_all, edit, cause):
    draft = workspace.amendments.start(B_ALL)
    draft = workspace.amendments.save(B_ALL, edit(draft.text), seen=draft.revision)
    with pytest.raises(Refused, match=cause):
        workspace.amendments.activate(B_ALL, workspace.today, "Try", seen=draft.revision)
    assert workspace.amendments.drafts()[B_ALL] == draft
    assert workspace.protocols.get(B_ALL) is bundled_protocols()[B_ALL]
    assert workspace.candidates.view(b_all).assessment().verdict == "eligible"


def test_a_broken_file_is_not_even_imported(workspace):
    head = workspace.audit.head()
    with pytest.raises(InputError, match=r"trial\.yaml, line \d+.*not a known fact"):
        workspace.amendments.start_from(source("ecgo <= 1"), file="trial.yaml")
    assert workspace.audit.head() == head


def test_nobody_saves_over_or_activates_what_they_have_not_seen(workspace):
    first = workspace.amendments.start(B_ALL)
    redraft(workspace, B_ALL, age_limit(70))
    with pytest.raises(Conflict):
        workspace.amendments.save(B_ALL, "x", seen=first.revision)
    with pytest.raises(Conflict):
        workspace.amendments.activate(B_ALL, workspace.today, "Why", seen=first.revision)
    with pytest.raises(Refused, match="already has a draft"):
        workspace.amendments.start(B_ALL)


def test_summaries_say_that_a_version_is_verified_from_then_on(workspace, b_all):
    earlier = workspace.decisions.sign(b_all, "screening", Outcome.ELIGIBLE, PASSWORD)
    digest = workspace.protocols.get(B_ALL).digest
    with pytest.raises(WrongPassword):
        workspace.protocols.verify(B_ALL, digest, "HY001201 v3.0", "not the password")
    workspace.protocols.verify(B_ALL, digest, "HY001201 v3.0", PASSWORD)
    assert (
        "has verified these criteria against its approved protocol: Founder, 10-Mar-2026"
        in printed(workspace, b_all).html
    )
    assert "has not verified" in printed(workspace, b_all, earlier).html
    amend(workspace, B_ALL, age_limit(70))
    assert "has not verified" in printed(workspace, b_all).html
    actions = [line.action for line in workspace.audit.trail()]
    assert {Action.PROTOCOL_VERIFIED, Action.DRAFT_SAVED, Action.PROTOCOL_ACTIVATED} <= set(actions)


@pytest.mark.parametrize(
    ("change", "kinds"),
    [
        (
            "UPDATE settings SET value = replace(value, 'v3.0', 'v4.0') WHERE name LIKE 'verified:%'",
            {"altered", "signature"},
        ),
        ("UPDATE protocols SET source = replace(source, 'ecog <= 1', 'ecog <= 2')", {"altered", "signature"}),
        ("UPDATE settings SET value = replace(value, '03-10', '03-11') WHERE name LIKE 'amendments:%'", {"altered"}),
    ],
)
def test_verify_covers_versions_their_dates_and_their_signatures(workspace, change, kinds):
    amend(workspace, B_ALL, age_limit(70))
    workspace.protocols.verify(B_ALL, workspace.protocols.get(B_ALL).digest, "HY001201 v3.0", PASSWORD)
    checked = workspace.backups.verify()
    assert (checked.is_clean, checked.signatures_checked) == (True, 1)
    with behind_the_apps_back(workspace) as database:
        database.execute(change)
    assert {problem.kind for problem in workspace.backups.verify().problems} == kinds


def test_an_ambiguity_lists_those_it_matters_to_and_is_settled_once(workspace, lupus):
    split = enter(workspace, lupus_case(meets_acr_1997="no"))
    (concerned,) = workspace.protocols.concerned(LUPUS)["sle_classification"]
    assert (concerned.attempt_id, concerned.outcomes) == (
        split,
        {"acr_1997": "IN03 not met", "eular_acr_2019": "IN03 met"},
    )
    with pytest.raises(Refused, match="Give a reason"):
        workspace.protocols.settle_reading(LUPUS, "sle_classification", "eular_acr_2019", " ")
    workspace.protocols.settle_reading(LUPUS, "sle_classification", "eular_acr_2019", "Letter of 9 March")
    amend(workspace, LUPUS, lambda text: text)
    settlement = workspace.protocols.settlements(LUPUS)["sle_classification"]
    assert (settlement.answer, settlement.by, status(workspace, split, "IN03")) == (
        "Letter of 9 March",
        "Founder",
        "pass",
    )
    workspace.protocols.settle_reading(LUPUS, "sle_classification", None, "The sponsor took it back")
    assert (workspace.protocols.settlements(LUPUS), status(workspace, split, "IN03")) == ({}, "review")


def test_another_trials_own_unit_or_class_does_not_break_this_one(workspace):
    own = {
        "facts": {"creatinine": {"units": {"µmol/L": "1", "mmol/L": "1000"}}},
        "drug_classes": {"jak": {"label": "JAK"}},
    }
    add_trial(workspace, source("creatinine <= 200 µmol/L", "no jak on screening", **own))
    attempt = workspace.candidates.open_referral("T1")
    workspace.facts.add(attempt, "creatinine", result("0.08", "mmol/L"))
    workspace.medications.add(attempt, {"drug": "XY-9", "class": "jak", "start": "2026-01-01", "stop": "ongoing"})
    lupus = workspace.candidates.screen_for_trial(attempt, LUPUS)
    workspace.medications.mark_reviewed(lupus)
    assert (status(workspace, lupus, "EX01"), status(workspace, lupus, "EX10")) == ("missing", "review")
    assert "jak" not in json.dumps(workspace.candidates.view(lupus).case().as_raw())


def test_a_criterion_can_be_renumbered(workspace, b_all):
    fields = {"code": "IN08a", "passes_when": "ecog <= 1"}
    amend(workspace, B_ALL, lambda text: with_criterion(parse_protocol(text), "IN08", fields, ["screening"]))
    assert status(workspace, b_all, "IN08a") == "pass"


def own_urea(units):
    declared = {"label": "Urine urea", "type": "result", "kind": "current", "units": units}
    return lambda text: with_value(text, ("facts", "urea"), declared)


def test_an_amendment_may_give_its_own_meaning_to_a_name_that_the_catalog_has_gained(workspace, b_all):
    workspace.facts.add(workspace.candidates.screen_for_trial(b_all, LUPUS), "urea", result("9", "mmol/L"))
    amend(workspace, B_ALL, own_urea({"g/L": "1"}))
    view = workspace.candidates.view(b_all)
    assert view.protocol.catalog.facts["urea"].label == "Urine urea" and view.entries_of("urea") == ()


@pytest.mark.parametrize("is_entered", [True, False])
def test_but_not_if_a_result_of_the_catalogs_test_could_be_taken_for_it(workspace, b_all, is_entered):
    if is_entered:
        workspace.facts.add(b_all, "urea", result("9", "mmol/L"))
    units = dict.fromkeys(workspace.protocols.get(B_ALL).catalog.facts["urea"].units.names, "1")
    with pytest.raises(Refused, match="under another name"):
        amend(workspace, B_ALL, own_urea(units), on=None if is_entered else date(2026, 4, 1))
