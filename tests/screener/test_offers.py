"""Screener's changes to a bundled protocol, offered to a site that stored an earlier version of it."""

from datetime import timedelta

import pytest

from criteria.authoring.comparison import compare
from criteria.authoring.edits import with_criterion, with_question, without_criterion
from criteria.authoring.taking_changes import effect_of, with_change
from criteria.authoring.yaml_edits import with_value
from criteria.protocols.changes import criterion_fields, history_of, version_label
from criteria.protocols.loading import bundled_protocols, parse_protocol
from screener.accounts.roles import Role
from screener.actions.warnings import Concern
from screener.base.audit_actions import Action
from screener.base.errors import Refused
from tests.earlier_site import BOTH, EX04, IN05, activate, open_earlier_site, take
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, PREDNISONE, add_user, enter, lupus_case, status
from tests.screener.test_protocols import amend, printed, redraft

BUNDLED = bundled_protocols()[LUPUS]
GOUT = {"code": "EX14", "kind": "exclusion", "title": "Gout", "wording": "Gout in the last year."}
COMMENT = "# Agreed with the sponsor by telephone.\n"


@pytest.fixture
def site(tmp_path):
    with open_earlier_site(tmp_path / "earlier") as opened:
        yield opened


def with_gout(text, code="EX14"):
    return COMMENT + with_question(parse_protocol(text), None, GOUT | {"code": code}, ["screening"])


def changing(code, /, **fields):
    def edit(text):
        protocol = parse_protocol(text)
        return with_criterion(protocol, code, criterion_fields(protocol, code) | fields, ["screening"])

    return edit


def offered(workspace):
    offer = workspace.amendments.offer(LUPUS)
    return {each.key: each.fits(offer.base) for each in offer.changes} if offer else {}


def warned(workspace):
    return "".join(each.text for each in workspace.warnings.current() if each.concern is Concern.OFFER)


@pytest.mark.parametrize("trial", bundled_protocols())
def test_the_listed_changes_lead_from_the_released_protocol_to_the_bundled_one(site, trial):
    """If this fails, a bundled protocol was changed in a way that no site would be offered."""
    protocol, bundled, history = (
        site.protocols.versions(trial)[0].protocol,
        bundled_protocols()[trial],
        history_of(trial),
    )
    assert protocol.digest in (bundled.digest, *history.earlier_files)
    for change in history.changes:
        assert change.fits(protocol) and not change.is_in(protocol) and change.is_in(bundled)
        protocol = with_change(protocol, change)
    renumbered = parse_protocol(with_value(protocol.source, ("version",), bundled.version))
    assert [each.heading for each in compare(renumbered, bundled) if not each.subject.startswith("Example")] == []


def test_a_new_site_is_offered_nothing_even_after_editing_the_criterion(workspace, lupus):
    assert (offered(workspace), warned(workspace)) == ({}, "")
    amend(workspace, LUPUS, lambda text: text.replace("100 mg", "80 mg"))
    assert (offered(workspace), warned(workspace)) == ({}, "")


def test_a_site_that_never_edited_its_protocol_gets_the_bundled_file(site):
    assert (offered(site), site.amendments.offer(B_ALL)) == ({IN05: True, EX04: True}, None)
    assert "revised IN05 and EX04 of NCT05765006" in warned(site)
    take(site, *BOTH)
    assert (site.protocols.get(LUPUS).version, bool(warned(site))) == ("1", True)
    assert activate(site) is BUNDLED
    assert (offered(site), warned(site)) == ({}, "")


def test_what_the_site_added_settled_confirmed_and_signed_is_kept(site):
    amend(site, LUPUS, with_gout)
    (signed,), (screening,) = (site.candidates.with_number(number) for number in ("SLE-002", "SLE-003"))
    decision = site.candidates.view(signed.attempt_id).decisions[0].id
    site.medications.mark_reviewed(screening.attempt_id)
    summary, before = printed(site, signed.attempt_id, decision), site.protocols.get(LUPUS)

    take(site, *BOTH)
    proposal = site.amendments.proposal(LUPUS)
    assert [each.subject for each in proposal.changes] == [
        "IN05 Stable regimen",
        "EX04 High-dose steroid",
        "The trial's details",
    ]
    assert (proposal.obstacles, proposal.inspection.findings, proposal.impact.changed) == ((), [], ())
    after = activate(site)

    assert (before.version, after.version, after.criteria["EX14"].title) == ("1.1", "1.2", "Gout")
    assert after.source.startswith(COMMENT) and "# The paper has eligibility reassessed" in after.source
    assert all(after.criteria[code].meaning == BUNDLED.criteria[code].meaning for code in ("IN05", "EX04"))
    assert site.protocols.readings(LUPUS) == {"biologic_washout": "6_weeks"}
    assert status(site, screening.attempt_id, "EX04") == "pass"  # It would be missing if the list needed confirming.
    assert printed(site, signed.attempt_id, decision) == summary
    assert (offered(site), site.backups.verify().problems) == ({}, ())


def test_three_pulses_stop_barring_a_candidate_only_once_the_change_is_active(site):
    case = lupus_case() | {"as_of": "2026-04-14"}
    del case["dates"]["apheresis"]
    pulses = {"drug": "methylprednisolone", "dose": "1000", "frequency": "weekly", "route": "iv"}
    case["medications"].append(PREDNISONE | pulses | {"start": "2026-01-12", "stop": "2026-01-26"})
    attempt = enter(site, case | {"medications_reviewed": "2026-04-14"})
    take(site, EX04)
    assert status(site, attempt, "EX04") == "fail"
    (affected,) = site.amendments.proposal(LUPUS).impact.changed
    assert (affected.attempt_id, affected.before) == (attempt, "ineligible")
    activate(site)
    assert (status(site, attempt, "EX04"), offered(site)) == ("review", {IN05: True})


def test_a_sites_own_version_2_is_not_taken_for_screeners(site):
    amend(site, LUPUS, lambda text: with_value(with_gout(text), ("version",), "2"))
    assert (version_label(site.protocols.get(LUPUS)), version_label(BUNDLED)) == ("v2 (the site's own)", "v2")
    take(site, *BOTH)
    assert activate(site).version == "3"


def test_a_renumbered_criterion_is_found_and_keeps_its_code_and_title(site):
    amend(site, LUPUS, changing("EX04", code="E4", title="Pulses"))
    assert offered(site)[EX04]
    take(site, EX04)
    criteria = activate(site).criteria
    assert (criteria["E4"].title, criteria["E4"].meaning) == ("Pulses", BUNDLED.criteria["EX04"].meaning)
    assert "EX04" not in criteria


def test_an_edit_that_the_change_does_not_touch_is_kept(site):
    amend(site, LUPUS, lambda text: text.replace("regimen_stable_since + 2 months", "regimen_stable_since + 1 month"))
    assert offered(site) == {IN05: False, EX04: True}
    take(site, IN05)
    fields = criterion_fields(activate(site), "IN05")
    assert "+ 1 month" in fields["passes_when"] and "[iv, im, sc]" in fields["review_when"]
    assert offered(site) == {EX04: True}


def test_an_edit_that_the_change_would_replace_is_shown_beside_it(site):
    amend(site, LUPUS, lambda text: text.replace(">= 100 mg", ">= 80 mg"))
    offer = site.amendments.offer(LUPUS)
    (effect,) = effect_of(offer.changes[1], offer.base)
    (rule,) = (each for each in effect.differences if each.aspect == "Rule")
    assert (offered(site)[EX04], ">= 80 mg" in rule.old, ">= 100 mg" in rule.new) == (False, True, True)
    take(site, IN05)
    assert ">= 80 mg" in activate(site).criteria["EX04"].rule_text


def test_a_removed_criterion_is_added_again_and_spares_the_one_that_took_its_code(site):
    amend(site, LUPUS, lambda text: with_gout(without_criterion(parse_protocol(text), "EX04"), "EX04"))
    assert offered(site) == {IN05: True, EX04: False}
    take(site, EX04)
    protocol = activate(site)
    assert [protocol.criteria[code].title for code in ("EX04", "EX14")] == ["Gout", "High-dose steroid"]
    assert "EX14" in protocol.checkpoints["screening"]


def test_an_open_draft_takes_the_changes_beside_its_own(site):
    shown = site.amendments.offer(LUPUS).base.digest
    redraft(site, LUPUS, with_gout)
    with pytest.raises(Refused, match="has changed since"):
        site.amendments.take_changes(LUPUS, BOTH, seen=shown)
    take(site, *BOTH)
    assert site.amendments.offer(LUPUS).unanswered == []
    with pytest.raises(Refused, match="no longer on offer"):
        take(site, IN05)
    protocol = activate(site)
    assert (protocol.version, "EX14" in protocol.criteria, offered(site)) == ("1.1", True, {})


def test_a_draft_with_an_error_is_not_written_over(site):
    draft = site.amendments.save(LUPUS, "half typed: [", seen=site.amendments.start(LUPUS).revision)
    with pytest.raises(Refused, match="Mend or discard"):
        take(site, *BOTH)
    assert site.amendments.drafts()[LUPUS] == draft


def test_an_earlier_draft_of_a_trial_that_was_never_used_is_offered_them_too(site, workspace):
    workspace.amendments.start_from(with_value(with_gout(site.protocols.get(LUPUS).source), ("version",), "2"))
    take(workspace, *BOTH)
    protocol = activate(workspace)
    assert (protocol.version, "EX14" in protocol.criteria, "given dose" in protocol.source) == ("3", True, True)


def test_an_example_that_the_change_overturns_holds_up_the_draft(site):
    pulses = PREDNISONE | {"dose": "1000", "frequency": "weekly", "route": "iv", "start": "2026-04-20"}
    example = {"add": [pulses | {"stop": "2026-05-04"}], "expect": {"EX04": "fail"}}
    amend(site, LUPUS, lambda text: with_value(text, ("examples", "cases", "three pulses"), example))
    take(site, *BOTH)
    with pytest.raises(Refused, match="EX04 is review, not fail"):
        activate(site)


def test_a_change_that_was_taken_and_adapted_is_done_with_but_one_that_was_undone_is_not(site):
    earlier = criterion_fields(site.protocols.get(LUPUS), "IN05")
    take(site, *BOTH)
    redraft(site, LUPUS, lambda text: changing("IN05", **earlier)(text.replace("100 mg", "90 mg")))
    activate(site)
    assert offered(site) == {IN05: True}


def test_a_withdrawn_amendment_leaves_the_changes_on_offer(site):
    take(site, *BOTH)
    activate(site, on=site.today + timedelta(days=3))
    assert offered(site) == {}
    site.amendments.withdraw(LUPUS, "Not approved yet")
    site.amendments.discard(LUPUS, seen=site.amendments.drafts()[LUPUS].revision)
    assert offered(site) == {IN05: True, EX04: True}


def test_declining_is_recorded_and_can_be_thought_better_of(site):
    with pytest.raises(Refused, match="Give a reason"):
        site.amendments.decline_changes(LUPUS, BOTH, " ")
    site.amendments.decline_changes(LUPUS, [EX04], "Ours is the approved one")
    assert "revised IN05 of" in warned(site)
    site.amendments.decline_changes(LUPUS, [IN05], "Ours too")
    offer = site.amendments.offer(LUPUS)
    assert (warned(site), offer.unanswered) == ("", [])
    assert str(offer.declined[EX04]) == "Declined by Founder on 14-Apr-2026: Ours is the approved one"
    assert sum(line.action is Action.AMENDMENT_DECLINED for line in site.audit.trail()) == 2
    take(site, *BOTH)
    assert (activate(site), offered(site)) == (BUNDLED, {})


def test_only_an_investigator_is_reminded_and_a_monitor_is_not_shown_the_draft(site):
    take(site, IN05)
    add_user(site, "nurse", Role.COORDINATOR)
    add_user(site, "visitor", Role.MONITOR, trials=[LUPUS])
    for login, sees_draft in (("nurse", True), ("visitor", False)):
        site.sign_in(login, PASSWORD)
        assert (warned(site), site.amendments.offer(LUPUS).is_on_draft) == ("", sees_draft)
