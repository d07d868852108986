from gettext import NullTranslations

from criteria.base.messages import msg
from screener.base.audit_actions import Action
from screener.queries.audit import AuditFilter
from tests.screener.clinic import B_ALL, LUPUS, enter, entry_id, lupus_case, result


def numbers(page):
    return [row.number for row in page.rows]


def test_the_worklist_is_by_deadline_and_can_be_searched_filtered_and_paged(workspace, lupus, b_all):
    workspace.milestones.set(b_all, "apheresis", "2026-03-12", planned=True)
    workspace.closures.close(workspace.candidates.open_referral(LUPUS), "withdrew")
    workspace.candidates.open_referral(LUPUS)
    page = workspace.worklist.page
    assert numbers(page()) == ["ALL-001", "SLE-001", "SLE-003"]
    assert numbers(page(everything=True))[-1] == "SLE-002"
    assert numbers(page(search="测试 4488")) == numbers(page(search="sle-001")) == ["SLE-001"]
    assert numbers(page(search="%")) == []
    assert numbers(page(protocol_id=LUPUS, stage="pre_screening")) == ["SLE-003"]
    assert (numbers(page(offset=1, limit=1)), page(limit=1).total) == (["SLE-001"], 3)
    before = page(everything=True)
    workspace.caches.refresh()
    assert page(everything=True) == before


def test_a_result_that_expired_overnight_shows_in_the_morning(workspace, clock):
    enter(workspace, lupus_case(proteinuria_24h=result("1879", "mg/24h", "2026-02-10")))
    (row,) = workspace.worklist.page().rows
    assert (row.verdict, row.next_date) == ("eligible", workspace.today)
    assert str(row.next_event) == "24 h urine protein expires"
    clock.advance(days=1)
    (row,) = workspace.worklist.page().rows
    assert (row.verdict, str(row.blocks[0])[:4]) == ("incomplete", "EX01")


def test_the_worklist_follows_a_settled_reading_and_shows_the_verdict_apart_from_consent(workspace):
    enter(workspace, {**lupus_case(meets_acr_1997="no"), "dates": {"screening": "2026-03-02"}, "planned": []})
    assert workspace.worklist.page().rows[0].verdict_apart_from_consent == "review"
    workspace.protocols.settle_reading(LUPUS, "sle_classification", "eular_acr_2019", "Sponsor's letter")
    (row,) = workspace.worklist.page().rows
    assert (row.verdict, row.verdict_apart_from_consent) == ("incomplete", "eligible")


def test_a_log_for_a_past_cut_off_shows_what_was_recorded_by_then(workspace, clock, lupus):
    cut_off, then = clock(), workspace.log.rows()
    clock.advance(days=1)
    workspace.facts.correct(lupus, entry_id(workspace, lupus, "birth_date"), "1988-07-14", "Misread")
    workspace.closures.close(lupus, "withdrew")
    workspace.closures.close(workspace.candidates.open_referral(B_ALL), "lost_contact")
    assert workspace.log.rows(cut_off=cut_off) == then
    assert [(row.number, row.age, row.closure.kind) for row in workspace.log.rows()] == [
        ("ALL-001", "", "pre_screen_loss"),
        ("SLE-001", "37", "screen_failure"),
    ]


def test_the_age_of_someone_lost_before_consent_does_not_grow(workspace, clock):
    referral = workspace.candidates.open_referral(LUPUS)
    workspace.facts.add(referral, "birth_date", "1998-07-14")
    workspace.closures.close(referral, "withdrew")
    clock.advance(days=800)
    assert workspace.log.rows()[0].age == "27"


def test_the_trail_can_be_filtered_and_paged(workspace, clock, lupus):
    clock.advance(hours=1)
    workspace.outputs.record_print(msg("Eligibility summary"), attempt_id=lupus)
    workspace.outputs.record_export(msg("Screening log"), protocol_id=B_ALL)
    recent = workspace.audit.trail(AuditFilter(since=clock()))
    assert [(line.action, line.number, line.new) for line in recent] == [
        ("exported", "", "Screening log"),
        ("printed", "SLE-001", "Eligibility summary"),
    ]
    assert workspace.audit.trail(AuditFilter(actions=[Action.PRINTED])) == recent[1:]
    assert workspace.audit.trail(before=recent[0].id, limit=1) == recent[1:]
    assert all(action.label for action in Action)


def test_our_sentences_are_stored_as_messages_and_worded_when_shown(workspace, lupus, monkeypatch):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.replace("Summary of", "SUMMARY OF")

    workspace.outputs.record_print(msg("Summary of {source}", source="HN-448812"), attempt_id=lupus)
    monkeypatch.setattr("criteria.base.messages._translations", Shouting)
    assert workspace.audit.trail()[0].new == "SUMMARY OF HN-448812"
    assert "448812" not in workspace.audit.history(lupus, anonymous=True)[0].new
    assert workspace.backups.verify().is_clean
