"""A screen failure keeps the assessment that caused it, however late it is closed."""

from datetime import date

import pytest

from screener.reports.document import Stamp
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import closing_summary
from tests.screener.clinic import b_all_case, enter, result
from tests.screener.shown import log_line, reprint
from tests.screener.test_path import sign


@pytest.fixture
def few_blasts(workspace, clock):
    """Blasts were 3% on 3 March. It is now late April, and every result has expired."""
    attempt = enter(workspace, b_all_case(marrow_blasts=result("3", "%")))
    clock.go_to("2026-04-25")
    return attempt


def offered(workspace, attempt_id, **days):
    return workspace.closures.options(attempt_id, **days).failed_as_of


def test_a_failure_is_offered_kept_signed_and_printed_after_its_result_has_expired(workspace, few_blasts):
    assert offered(workspace, few_blasts) == {"IN07": date(2026, 3, 10)}
    workspace.closures.close(few_blasts, "IN07")
    view = workspace.candidates.view(few_blasts)
    assert (view.closure.closed_on, view.usual_day) == (date(2026, 4, 25), date(2026, 3, 10))
    kept = summary_document(closing_summary(workspace, view), Copy.SITE, Stamp(workspace.now))
    assert "Ineligible: 1 failed" in kept.html and "Screen failure on 25-Apr-2026" in kept.html
    sign(workspace, few_blasts, outcome="not_eligible", as_of=view.usual_day)
    assert "Ineligible: 1 failed" in reprint(workspace, few_blasts).html
    line = log_line(workspace, few_blasts)
    assert (line["Eligible"], line["Reason if not"][:12], line["Decision standing"]) == ("No", "IN07 not met", "")


def test_the_day_on_show_is_the_one_that_is_kept(workspace, few_blasts):
    workspace.closures.close(few_blasts, "IN07", as_of=date(2026, 3, 5))
    assert workspace.closures.frozen(few_blasts).snapshot.as_of == date(2026, 3, 5)


def test_an_old_failure_is_offered_beside_a_new_one(workspace, few_blasts):
    workspace.facts.add(few_blasts, "ecog", "3")
    assert offered(workspace, few_blasts) == {"IN07": date(2026, 3, 10), "IN08": date(2026, 4, 25)}


def test_a_failure_that_a_later_result_made_good_is_not_offered(workspace, few_blasts):
    workspace.facts.add(few_blasts, "marrow_blasts", result("30", "%", "2026-03-12"))
    assert offered(workspace, few_blasts) == offered(workspace, few_blasts, as_of=date(2026, 3, 5)) == {}


def test_what_had_expired_before_a_rescreen_is_not_its_reason(workspace, few_blasts):
    workspace.closures.close(few_blasts, "IN07")
    assert offered(workspace, workspace.candidates.rescreen(few_blasts)) == {}


def test_a_result_that_bars_screening_is_offered_at_a_later_step_whose_window_it_misses(workspace, clock):
    attempt = enter(workspace, b_all_case(sex="female", pregnancy_test=result("negative")))
    sign(workspace, attempt)
    clock.advance(days=1)
    workspace.facts.add(attempt, "pregnancy_test", result("positive", day="2026-03-11"))
    assert offered(workspace, attempt) == {"IN16": date(2026, 3, 11)}
