"""Which writes keep a citation, and which must not hand one on."""

from datetime import date

import pytest

from criteria.base.citations import Citation
from criteria.base.dates import PartialDate
from criteria.cases.dose_changes import NewDose, Stop, Taper
from screener.base.errors import ReasonRequired
from screener.record.terms import DocumentKind
from tests.screener.clinic import LUPUS, PASSWORD, PREDNISONE, enter, lupus_case, result
from tests.screener.scans import picture

FIRST, SECOND = Citation(1, 1), Citation(1, 2)
ONGOING = {**PREDNISONE, "start": "2026-01-05", "stop": "ongoing", "cites": "1:1"}


@pytest.fixture
def attempt(workspace):
    attempt = workspace.candidates.open_referral(LUPUS)
    workspace.documents.attach(attempt, "a.pdf", picture("white", "PDF", pages=2), DocumentKind.LETTER, "2026-03-03")
    return attempt


def cites(workspace, attempt, key):
    return [entry.raw.get("cites") for entry in workspace.candidates.view(attempt).entries_of(key)]


def test_a_corrected_consent_keeps_its_page_and_a_second_consent_does_not_take_it(workspace, attempt):
    consent = workspace.milestones.record_consent(attempt, "2026-03-02", "v1", cites=FIRST)
    workspace.milestones.correct_consent(attempt, consent, "2026-03-01", "v1")
    workspace.milestones.record_consent(attempt, "2026-03-05", "v2")
    assert cites(workspace, attempt, "consent") == ["1:1", None]


def test_a_plan_keeps_its_page_when_it_is_confirmed_and_loses_it_when_it_moves(workspace, attempt):
    for name in ("screening", "apheresis"):
        workspace.milestones.set(attempt, name, "2026-03-09", planned=True, cites=FIRST)
    workspace.milestones.confirm(attempt, "screening")
    workspace.milestones.set(attempt, "screening", "2026-03-08", planned=False)
    workspace.milestones.set(attempt, "apheresis", "2026-03-20", planned=True)
    assert (cites(workspace, attempt, "screening"), cites(workspace, attempt, "apheresis")) == (["1:1"], [None])


@pytest.mark.parametrize(
    ("change", "read_at", "expected"),
    [
        (NewDose(date(2026, 3, 9), {"dose": "10"}), None, ["1:1", None]),
        (Taper(date(2026, 3, 9), "10 mg x 7 days, then 5 mg x 7 days"), SECOND, ["1:1", "1:2", "1:2"]),
        (Stop(PartialDate.of(2026, 3, 9)), None, ["1:1"]),
        (Stop(PartialDate.of(2026, 3, 9)), SECOND, ["1:2"]),
    ],
)
def test_a_change_of_dose_is_news_whatever_it_cites(workspace, attempt, clock, change, read_at, expected):
    row = workspace.medications.add(attempt, ONGOING)
    clock.advance(days=1)
    workspace.medications.change(attempt, row, change, cites=read_at)
    assert cites(workspace, attempt, "medications") == expected


def test_a_corrected_medication_keeps_its_page(workspace, attempt):
    row = workspace.medications.add(attempt, ONGOING)
    workspace.medications.correct(attempt, row, {**ONGOING, "dose": "5", "cites": ""})
    assert cites(workspace, attempt, "medications") == ["1:1"]


def test_citing_an_older_value_today_does_not_excuse_correcting_it_from_a_reason(workspace, attempt, clock):
    entry = workspace.facts.add(attempt, "creatinine", result("66", "umol/L"))
    clock.advance(days=1)
    entry = workspace.documents.cite(attempt, entry, FIRST)
    with pytest.raises(ReasonRequired):
        workspace.facts.correct(attempt, entry, result("660", "umol/L"))


def test_citing_every_signed_entry_leaves_the_decision_standing(workspace, clock):
    attempt = enter(workspace, lupus_case())
    workspace.decisions.sign(attempt, "screening", "eligible", PASSWORD)
    workspace.documents.attach(attempt, "a.png", picture(), DocumentKind.LETTER, "2026-03-03")
    before = workspace.candidates.view(attempt)
    for entry in (each for each in before.entries if each.key != "medications_reviewed"):
        workspace.documents.cite(attempt, entry.id, FIRST)
    after = workspace.candidates.view(attempt)
    assert (after.decisions, after.open_flags, after.stage) == (before.decisions, before.open_flags, before.stage)
    assert after.assessment("screening").verdict is before.assessment("screening").verdict


def test_a_case_file_brings_no_citation_along(workspace):
    raw = lupus_case(ONGOING, creatinine=result("66", "umol/L", high="81", cites="1:1"))
    attempt = enter(workspace, raw)
    assert {*cites(workspace, attempt, "creatinine"), *cites(workspace, attempt, "medications")} == {None}


def test_a_confirmed_answer_does_not_cite_the_earlier_attempts_page(workspace, attempt):
    workspace.facts.add(attempt, "dialysis", {"value": "no", "cites": "1:1"})
    workspace.closures.close(attempt, "other", note="Away")
    again = workspace.candidates.rescreen(attempt)
    workspace.facts.confirm_offered(again, ["dialysis"])
    assert cites(workspace, again, "dialysis") == [None]
