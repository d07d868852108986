"""Whatever is recorded, in whatever order: totals reconcile, the cache is right, and a past log never changes."""

from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st

from criteria.base.errors import InputError
from screener.base.errors import Conflict, Refused
from screener.queries.flow import flow_record, losses, tiers
from screener.queries.worklist import worklist_lines
from screener.record.terms import LeavingReason, Outcome
from screener.reports.listing import listing_csv
from screener.reports.logs import pre_screening_listing, screening_listing
from tests.properties.quick import quick
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, Clock, b_all_case, enter, lupus_case, set_up

PROCEDURES = ("apheresis", "lymphodepletion", "infusion")


def pick(choices, number):
    return choices[number % len(choices)]


def back(workspace, number):
    """Things are often written down days after they happened."""
    return workspace.today - timedelta(days=number % 3)


def refer(workspace, _, number):
    workspace.candidates.open_referral(pick((B_ALL, LUPUS), number))


def admit(workspace, _, number):
    enter(workspace, pick((b_all_case(), lupus_case(), b_all_case(ecog="3", prior_car_t="yes")), number))


def consent(workspace, attempt, number):
    workspace.milestones.record_consent(attempt, back(workspace, number), f"{number}.0")


def sign(workspace, attempt, number):
    outcome = pick((Outcome.ELIGIBLE, Outcome.ELIGIBLE, Outcome.NOT_ELIGIBLE), number)
    workspace.decisions.sign(attempt, "screening", outcome, PASSWORD, note="Seen")


def go_on(workspace, attempt, number):
    workspace.milestones.set(attempt, pick(PROCEDURES, number), workspace.today, planned=False, reason="Misread")


def enroll(workspace, attempt, number):
    go_on(workspace, attempt, 0)
    workspace.milestones.record_enrollment(attempt, workspace.today, reason="Misread")


def close(workspace, attempt, number):
    failed = [reason.code for reason in workspace.closures.options(attempt).failed]
    workspace.closures.close(attempt, pick(failed or list(LeavingReason), number), note="Gone")


def reopen(workspace, attempt, _):
    workspace.closures.reopen(attempt, "Mistake")


def void(workspace, attempt, _):
    workspace.closures.void(attempt, "Mistake")


def rescreen(workspace, attempt, number):
    workspace.candidates.screen_for_trial(attempt, pick((B_ALL, LUPUS), number))


def withdraw(workspace, attempt, number):
    entries = workspace.candidates.view(attempt).entries
    if steps := [each for each in entries if each.kind in ("consent", "milestone", "enrollment")]:
        workspace.milestones.withdraw(attempt, pick(steps, number).id, "Wrong chart")


def correct(workspace, attempt, number):
    key, value = pick((("birth_date", f"197{number}-05-05"), ("sex", "female"), ("sex", "male")), number)
    for entry in workspace.candidates.view(attempt).entries_of(key):
        workspace.facts.correct(attempt, entry.id, value, "Misread")


ACTS = (
    refer,
    admit,
    consent,
    sign,
    sign,
    go_on,
    go_on,
    enroll,
    close,
    close,
    reopen,
    void,
    rescreen,
    withdraw,
    correct,
)
DAYS = st.lists(
    st.lists(st.tuples(st.sampled_from(ACTS), st.integers(0, 9), st.integers(0, 9)), min_size=3, max_size=8),
    min_size=2,
    max_size=4,
)


def assert_the_cache_is_right(workspace):
    """Whatever is left in it after a change, and then all that a refresh puts in it, says what the record says."""
    logs = [workspace.log.of_trial(trial) for trial in (B_ALL, LUPUS)]
    with workspace._context.reading() as work:
        everyone = [row.attempt_id for log in logs for row in log.everyone]
        lines = sorted(worklist_lines(work.rows, everyone), key=lambda line: line.heading)
    for _ in range(2):
        assert [workspace.log.of_trial(trial, from_cache=True) for trial in (B_ALL, LUPUS)] == logs
        assert list(workspace.worklist.page(everything=True).rows) == [line.row for line in lines]
        assert workspace.caches.refresh() == 0


def contents(log):
    listings = (screening_listing(log, with_notes=True), pre_screening_listing(log, with_notes=True))
    return [listing_csv(each) for each in listings], [each.notes for each in listings], flow_record(log)


def assert_reconciles(log):
    totals, steps = log.totals, tiers(log)
    assert totals.referred == totals.in_pre_screening + totals.pre_screen_losses + totals.screened
    assert totals.screened == totals.in_screening + totals.failed + totals.enrolled == len(log.screened)
    assert totals.enrolled == totals.under_way + totals.discontinued + totals.completed
    for step, following in pairwise(steps):
        assert step.reached.n == step.still_there.n + step.left.n + following.reached.n
        assert step.left.n == sum(reason.n for reason in step.reasons)
    record = flow_record(log)
    assert [record[key] for key in ("screened", "enrolled", "infused")] == [
        totals.screened,
        totals.enrolled,
        totals.completed,
    ]
    lost = [sum(count.n for count in kind.primary) for kind in losses(log)]
    assert lost == [totals.failed, totals.discontinued, totals.pre_screen_losses]


@quick(15)
@given(DAYS)
def test_totals_reconcile_and_the_past_stays_as_it_was_recorded(days):
    clock, seen = Clock(), {}
    with TemporaryDirectory() as folder, set_up(Path(folder), clock)[0] as workspace:
        admit(workspace, None, 0)
        admit(workspace, None, 1)
        for acts in days:
            for act, whom, number in acts:
                with suppress(Refused, Conflict, InputError):
                    act(workspace, pick(workspace.log.rows(), whom).attempt_id, number)
                assert_the_cache_is_right(workspace)
                clock.advance(minutes=20)
            for trial in (B_ALL, LUPUS):
                log = workspace.log.of_trial(trial)
                assert_reconciles(log)
                seen[trial, workspace.today] = contents(log)
            clock.advance(days=1)
        for (trial, day), then in seen.items():
            assert contents(workspace.log.of_trial(trial, day)) == then
