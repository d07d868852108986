"""The cache behind the worklist and the logs: who writes it, when it goes stale, and that it changes no answer."""

from pathlib import Path

import pytest

import screener.queries
from criteria.base.messages import msg
from screener.accounts.roles import Role
from screener.base.errors import DamagedRow, Locked, NotPermitted, StorageError
from screener.record.terms import Outcome
from screener.store import worklist_cache
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, add_user, behind_the_apps_back, lupus_case
from tests.screener.clinic import enter as enter_case


def answers(workspace, *, from_cache=True):
    logs = [workspace.log.of_trial(trial, from_cache=from_cache) for trial in (B_ALL, LUPUS)]
    return logs, workspace.worklist.page(everything=True)


def stored(workspace):
    with behind_the_apps_back(workspace) as database:
        return database.execute("SELECT * FROM worklist ORDER BY attempt_id").fetchall()


def test_queries_leave_the_cache_alone_and_say_the_same_with_it_and_without(workspace, lupus, b_all):
    workspace.decisions.sign(lupus, "screening", Outcome.ELIGIBLE, PASSWORD)
    workspace.facts.add(lupus, "dialysis", "yes")
    workspace.closures.close(b_all, "withdrew", note="Moved away")
    without = answers(workspace, from_cache=False)
    assert without[0][1].everyone[0].decisions[0].doubts
    workspace.chase.rows()
    assert (answers(workspace), stored(workspace), workspace.worklist.outdated()) == (without, [], 2)
    assert (workspace.caches.refresh(), workspace.worklist.outdated()) == (0, 0)
    assert answers(workspace) == without
    first = stored(workspace)
    with workspace._context.database.writing() as rows:
        worklist_cache.start_afresh(rows)
    workspace.caches.refresh()
    assert stored(workspace) == first


def test_a_read_cannot_write(workspace, lupus):
    database = workspace._context.database
    with pytest.raises(StorageError), database.reading() as rows:
        worklist_cache.start_afresh(rows)
    with pytest.raises(RuntimeError), database.reading():
        workspace.caches.refresh()
    assert workspace.caches.refresh() == 0 and stored(workspace)


def test_no_query_opens_a_write():
    sources = Path(screener.queries.__file__).parent.glob("*.py")
    assert [path.name for path in sources if ".writing(" in path.read_text(encoding="utf-8")] == []


def test_a_page_sorts_and_filters_cached_and_stale_rows_together(workspace):
    attempts = [workspace.candidates.open_referral(LUPUS, name=name) for name in ("Ann", "Bob", "Anna", "Annette")]
    workspace.caches.refresh()
    workspace.milestones.set(attempts[0], "apheresis", "2026-03-12", planned=True)
    workspace.closures.close(attempts[3], "withdrew")
    assert workspace.worklist.outdated() == 2
    pages = [workspace.worklist.page(search="ann", offset=offset, limit=1) for offset in (0, 1)]
    assert [(page.rows[0].name, page.total) for page in pages] == [("Ann", 2), ("Anna", 2)]


def test_a_new_day_or_a_setting_stales_open_attempts_and_a_new_zone_or_edition_all(
    workspace, clock, lupus, b_all, monkeypatch
):
    workspace.closures.close(b_all, "withdrew")
    changes = (
        (lambda: clock.advance(days=1), 1),
        (lambda: workspace.protocols.settle_reading(LUPUS, "biologic_washout", "6_weeks", "Letter"), 1),
        (lambda: workspace.settings.set_time_zone("Europe/Berlin"), 2),
        (lambda: monkeypatch.setattr(worklist_cache, "edition", lambda: "another"), 2),
    )
    for change, stale in changes:
        workspace.caches.refresh()
        change()
        assert workspace.worklist.outdated() == stale


def test_an_age_that_is_still_growing_is_not_kept_for_good(workspace, clock):
    referral = workspace.candidates.open_referral(LUPUS)
    workspace.facts.add(referral, "birth_date", "1998-07-14")
    workspace.closures.void(referral, "Opened by mistake")
    workspace.caches.refresh()
    clock.advance(days=800)
    assert answers(workspace) == answers(workspace, from_cache=False)


def test_a_cut_off_is_never_answered_from_the_cache(workspace, clock, lupus):
    day = workspace.today
    clock.advance(days=1)
    workspace.closures.close(lupus, "withdrew")
    workspace.caches.refresh()
    assert workspace.log.of_trial(LUPUS, day, from_cache=True).totals.in_screening == 1


def test_cached_rows_are_masked_and_an_erased_name_leaves_the_cache_at_once(workspace, b_all):
    attempt = enter_case(workspace, lupus_case(), name="Zelda Quist", hospital_number="771234")
    workspace.closures.close(attempt, "withdrew", note="Zelda has moved")
    workspace.caches.refresh()
    assert workspace.log.of_trial(LUPUS, from_cache=True).everyone[0].closure.note == "[removed] has moved"
    add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    founder = workspace.login
    workspace.sign_in("monitor", PASSWORD)
    assert [(row.number, row.name) for row in workspace.worklist.page(everything=True).rows] == [("SLE-001", "")]
    assert workspace.worklist.page(search="zelda", everything=True).total == 0
    with pytest.raises(NotPermitted):
        workspace.log.of_trial(B_ALL, from_cache=True)
    workspace.sign_in(founder, PASSWORD)
    workspace.candidates.erase_identifiers(attempt, "On request")
    assert "zelda" not in str(stored(workspace)).lower()
    workspace.lock()
    with pytest.raises(Locked):
        workspace.caches.refresh()


def test_the_cache_holds_templates_and_not_sentences(workspace, lupus):
    workspace.medications.add(
        lupus, {"drug": "prednisone", "start": "2026-03-10", "stop": "2026-03-11", "planned": "yes"}
    )
    workspace.caches.refresh()
    assert workspace.worklist.page().rows[0].next_event == msg("Last dose of {drug}", drug="prednisone")
    assert "Last dose of prednisone" not in str(stored(workspace))


def test_a_cached_row_that_was_tampered_with_is_named_and_reaches_no_export(workspace, lupus):
    workspace.caches.refresh()
    with behind_the_apps_back(workspace) as database:
        database.execute("UPDATE worklist SET log = '{}'")
    with pytest.raises(DamagedRow, match=f"Row {lupus} of worklist"):
        workspace.log.of_trial(LUPUS, from_cache=True)
    assert workspace.log.of_trial(LUPUS).totals.screened == 1
