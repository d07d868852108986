"""Ready for a visit: what is found, and that putting it right takes it off the list."""

from screener.accounts.roles import Role
from screener.queries.readiness import GapKind
from screener.reports.listing import listing_csv
from screener.reports.monitoring import readiness_listing
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, add_user, b_all_case, enter, entry_id, result


def found(workspace, kind, trial=B_ALL):
    return [str(gap.text) for gap in workspace.readiness.of_trial(trial).gaps if gap.kind is kind]


def unsourced(workspace, trial=B_ALL):
    return [text.partition(" (")[0] for text in found(workspace, GapKind.NO_SOURCE, trial)]


def give_sources(workspace, attempt):
    for entry in workspace.candidates.view(attempt).entries:
        if entry.kind == "fact":
            workspace.documents.name_source(attempt, entry.id, "Clinic notes")


def test_a_record_in_order_has_nothing_to_find_and_counts_its_marks(workspace, signed):
    assert {"ALT", "Date of birth", "ECOG"} <= set(unsourced(workspace)) and "Consent" not in unsourced(workspace)
    give_sources(workspace, signed)
    add_user(workspace, "mona", Role.MONITOR, trials=[B_ALL])
    workspace.sign_in("mona", PASSWORD)
    deciding = [line for line in workspace.monitoring.lines(signed) if line.decides]
    for line in deciding[:3]:
        workspace.monitoring.check(signed, line.entry_id)
    ready = workspace.readiness.of_trial(B_ALL)
    assert (ready.gaps, ready.candidates, ready.deciding, ready.checked) == ((), 1, len(deciding), 3)
    query = workspace.monitoring.query_value(signed, deciding[0].entry_id, "Undated")
    assert found(workspace, GapKind.OPEN_QUERY) == ["Consent, for the site to answer: Undated"]
    assert (workspace.readiness.of_trial(B_ALL).checked, workspace.readiness.of_trial(B_ALL).names) == (2, {})
    workspace.monitoring.close(signed, query, "Found the date")
    assert workspace.readiness.of_trial(B_ALL).gaps == ()


def test_only_values_that_decide_need_a_source_and_they_do_so_long_after_they_expire(workspace, clock, b_all):
    give_sources(workspace, b_all)
    workspace.facts.add(b_all, "alt", result("30", "U/L", "2026-03-01", high="40"))
    assert unsourced(workspace) == []
    workspace.facts.add(b_all, "alt", result("31", "U/L", "2026-03-09", high="40"))
    workspace.decisions.sign(b_all, "screening", "eligible", PASSWORD)
    workspace.facts.add(b_all, "alt", result("32", "U/L", "2026-03-10", high="40", source="Late report"))
    clock.advance(days=200)
    workspace.closures.close(b_all, "withdrew")
    (text,) = found(workspace, GapKind.NO_SOURCE)
    assert text.startswith("ALT (09-Mar-2026) decides ")


def test_a_medication_row_that_decides_needs_a_source(workspace, lupus):
    assert any(text.startswith("Prednisone (") for text in found(workspace, GapKind.NO_SOURCE, LUPUS))


def test_a_failure_is_listed_until_it_is_signed(workspace, b_all):
    workspace.facts.add(b_all, "hbsag", result("positive", day="2026-03-09"))
    assert found(workspace, GapKind.UNSIGNED_FAILURE) == ["Fails EX04 at screening, with no decision signed"]
    workspace.closures.close(b_all, "EX04")
    assert found(workspace, GapKind.UNSIGNED_FAILURE) == [
        "Closed on 10-Mar-2026 having failed EX04, with no decision signed"
    ]
    workspace.decisions.sign(b_all, "screening", "not_eligible", PASSWORD)
    workspace.closures.close(enter(workspace, b_all_case()), "withdrew")
    assert found(workspace, GapKind.UNSIGNED_FAILURE) == []


def test_a_decision_that_is_superseded_or_contradicted_does_not_stand(workspace, signed):
    workspace.facts.correct(signed, entry_id(workspace, signed, "alt"), result("36", "U/L", high="40"), "Misread")
    (text,) = found(workspace, GapKind.DOES_NOT_STAND)
    assert text == "Screening was signed “Eligible” on 10-Mar-2026. Superseded by a correction, and not signed again"
    workspace.decisions.sign(signed, "screening", "eligible", PASSWORD)
    assert found(workspace, GapKind.DOES_NOT_STAND) == []
    workspace.facts.add(signed, "hbsag", result("positive", day="2026-03-09"))
    (text,) = found(workspace, GapKind.DOES_NOT_STAND)
    assert "Contradicted: EX04" in text


def test_a_bar_is_listed_until_the_candidate_has_left(workspace, signed):
    workspace.facts.add(signed, "active_infection", "yes")
    (text,) = found(workspace, GapKind.DOES_NOT_STAND)
    assert "Barred since: EX01" in text
    workspace.closures.close(signed, "EX01")
    assert found(workspace, GapKind.DOES_NOT_STAND) == []


def test_a_step_before_consent_is_listed_but_a_mere_referral_or_a_voided_record_is_not(workspace):
    enter(workspace, {**b_all_case(hbsag=result("positive")), "dates": {}})
    assert workspace.readiness.of_trial(B_ALL).gaps == ()
    late = enter(
        workspace, {**b_all_case(), "dates": {"screening": "2026-03-02", "consent": "2026-03-04"}}, name="Li Na"
    )
    assert found(workspace, GapKind.LATE_CONSENT) == ["Screening on 02-Mar-2026 has no consent before it."]
    ready = workspace.readiness.of_trial(B_ALL)
    saved = listing_csv(readiness_listing(ready, ready.gaps)).decode("utf-8-sig")
    assert saved.splitlines()[1].startswith("Consent after a procedure,ALL-002,1,") and "Li Na" not in saved
    assert list(ready.names.values()) == ["Li Na"]
    workspace.closures.void(late, "Opened twice")
    assert workspace.readiness.of_trial(B_ALL).gaps == ()


def test_the_list_follows_the_calendar(workspace, clock, b_all):
    assert "ALT" in unsourced(workspace)
    clock.advance(days=200)
    assert "ALT" not in unsourced(workspace), "Nothing was signed on it, and it no longer counts"


def test_an_unsigned_failure_outlasts_its_result_until_a_later_one_passes(workspace, clock, b_all):
    workspace.facts.add(b_all, "alt", result("900", "U/L", "2026-03-09", high="40"))
    (text,) = found(workspace, GapKind.UNSIGNED_FAILURE)
    clock.advance(days=200)
    assert found(workspace, GapKind.UNSIGNED_FAILURE) == [text]
    workspace.facts.add(b_all, "alt", result("30", "U/L", workspace.today.isoformat(), high="40"))
    assert found(workspace, GapKind.UNSIGNED_FAILURE) == []


def test_going_on_does_not_hide_an_unsigned_failure(workspace):
    attempt = enter(workspace, b_all_case(birth_date="1940-01-01"))
    for step in ("apheresis", "lymphodepletion", "infusion"):
        workspace.milestones.set(attempt, step, "2026-03-10", planned=False)
        assert found(workspace, GapKind.UNSIGNED_FAILURE) == [
            "Failed IN02 at screening and went on, with no decision signed"
        ]


def test_a_hold_answers_only_for_what_had_failed_by_then(workspace, signed):
    workspace.decisions.sign(signed, "apheresis", "hold", PASSWORD, note="Awaiting results")
    workspace.facts.add(signed, "hbsag", result("positive", day="2026-03-12"))
    workspace.closures.close(signed, "EX04")
    assert len(found(workspace, GapKind.UNSIGNED_FAILURE)) == 1
    workspace.decisions.sign(signed, "apheresis", "discontinue", PASSWORD, note="Hepatitis B")
    assert found(workspace, GapKind.UNSIGNED_FAILURE) == []


def test_a_step_is_not_known_to_follow_a_consent_that_falls_within_its_month(workspace):
    for screening, consent in (("2026-03-02", "2026-03-02"), ("2026-02", "2026-02-01"), ("2026-02", "2026-02-10")):
        enter(workspace, {**b_all_case(), "dates": {"screening": screening, "consent": consent}})
    assert found(workspace, GapKind.LATE_CONSENT) == [
        "Screening is dated only Feb-2026, so it may have come before consent."
    ]


def test_a_screening_failure_that_turns_up_after_an_unsigned_procedure_is_listed(workspace, clock, b_all):
    workspace.milestones.set(b_all, "apheresis", "2026-03-10", planned=False)
    clock.advance(days=1)
    workspace.facts.add(b_all, "hbsag", result("positive", day="2026-03-11"))
    assert found(workspace, GapKind.UNSIGNED_FAILURE) == ["Fails EX04 at screening, with no decision signed"]
