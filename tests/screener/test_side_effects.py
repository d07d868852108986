"""Citations and tests that no rule reads must disturb nobody, and must not reach another trial's monitor."""

from datetime import date
from functools import partial

import pytest

from criteria.base.citations import Citation
from criteria.base.dates import PartialDate
from criteria.cases.dose_changes import Stop
from screener.accounts.roles import Role
from screener.base.errors import Conflict, NotPermitted
from screener.importers.labs.typed import TypedReport, TypedResult
from screener.record.dossiers import load_dossier
from screener.record.signing_rules import why_not_in_ink
from screener.record.terms import DocumentKind, Outcome
from screener.reports.packet import Packet
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, add_user, entry_id, result
from tests.screener.scans import picture
from tests.screener.test_protocols import amend

PAGE = Citation(1, 1)


def attach(workspace, attempt, color="white"):
    return workspace.documents.attach(attempt, "a.png", picture(color), DocumentKind.LAB_REPORT, "2026-03-03")


def add_asides(workspace, attempt):
    attach(workspace, attempt)
    workspace.documents.cite(attempt, entry_id(workspace, attempt, "alt"), PAGE)
    workspace.documents.name_source(attempt, entry_id(workspace, attempt, "ecog"), "Clinic notes")
    workspace.facts.add(attempt, "sodium", result("139", "mmol/L"))


def test_they_do_not_interrupt_someone_who_is_signing_or_adding_a_repeat(workspace, b_all):
    other = workspace.candidates.screen_for_trial(b_all, LUPUS)
    answer = workspace.facts.add(other, "dialysis", "no")
    shown = workspace.candidates.view(b_all)
    add_asides(workspace, b_all)
    workspace.documents.cite(other, answer, PAGE)
    assert workspace.candidates.view(b_all).last_news == shown.last_news
    workspace.decisions.sign(b_all, "screening", "eligible", PASSWORD, seen=shown.revision)
    workspace.facts.add(b_all, "alt", result("30", "U/L", "2026-03-09", high="40"), seen=shown.revision)
    with pytest.raises(Conflict):
        workspace.decisions.sign(b_all, "screening", "eligible", PASSWORD, seen=shown.revision)


def test_a_form_from_before_a_source_was_typed_cannot_overwrite_it(workspace, b_all):
    seen = workspace.candidates.view(b_all).revision
    add_asides(workspace, b_all)
    with pytest.raises(Conflict):
        workspace.facts.correct(b_all, entry_id(workspace, b_all, "ecog"), "0", seen=seen)
    with pytest.raises(Conflict):
        workspace.facts.add(b_all, "sodium", result("139", "mmol/L"), seen=seen)


def test_they_do_not_outdate_a_signature_on_paper(workspace, clock, signed):
    workspace.facts.add(signed, "active_infection", {"value": "yes", "date": "2026-03-12"})
    clock.advance(days=1)
    add_asides(workspace, signed)
    with workspace._context.reading() as work:
        dossier, now = load_dossier(work, signed), work.now
    said = partial(why_not_in_ink, dossier, "screening", Outcome.ELIGIBLE, now=now, by_investigator=False)
    assert "in doubt since 12-Mar-2026" in said(date(2026, 3, 11)) and not said(date(2026, 3, 12))


@pytest.mark.parametrize("edit", ["cite", "name_source", "stop"])
def test_editing_a_drug_in_another_trial_keeps_the_class_that_only_the_first_declares(workspace, lupus, edit):
    amend(workspace, LUPUS, lambda text: f"{text}\ndrug_classes:\n  tonic: {{label: tonic}}\n")
    drug = {"drug": "zorbo", "class": "tonic", "start": "2026-02-01", "stop": "ongoing"}
    row = workspace.medications.add(lupus, drug)
    other = workspace.candidates.screen_for_trial(lupus, B_ALL)
    attach(workspace, other)
    if edit == "stop":
        workspace.medications.change(other, row, Stop(PartialDate.of(2026, 3, 9)))
    else:
        getattr(workspace.documents, edit)(other, row, PAGE if edit == "cite" else "Chart")
    edited = workspace.candidates.view(lupus).entries_of("medications")[-1]
    assert edited.id != row and edited.raw["class"] == "tonic"
    assert workspace.audit.history(other) and workspace.backups.verify().is_clean


def test_a_report_typed_again_gives_its_page_in_place_of_a_withdrawn_one(workspace, b_all):
    for number, color in enumerate(("white", "gray"), 1):
        attach(workspace, b_all, color)
        line = TypedResult("sodium", "139", "mmol/L", "137-147", Citation(number, 1))
        workspace.lab_reports.enter(b_all, TypedReport(PartialDate.of(2026, 3, 9), (line,), "", ""))
        workspace.documents.withdraw(b_all, number, "Blurred")
    assert [each.raw["cites"] for each in workspace.candidates.view(b_all).entries_of("sodium")] == ["2:1"]


@pytest.fixture
def second_trial(workspace, lupus):
    """Its monitor may open documents. The person has an HIV result from the first trial, which neither trial reads."""
    add_user(workspace, "mona", Role.MONITOR, trials=[B_ALL])
    workspace.settings.set_monitors_open_documents(True)
    attach(workspace, lupus)
    workspace.facts.add(lupus, "hiv", result("positive", cites="1:1"))
    attempt = workspace.candidates.screen_for_trial(lupus, B_ALL)
    workspace.milestones.record_consent(attempt, "2026-03-09", "1")
    return attempt


def test_another_trials_unread_result_is_not_in_the_packet_whoever_makes_it(workspace, second_trial):
    assert "HIV" in repr(workspace.audit.history(second_trial))
    assert "HIV" not in repr(list(Packet(workspace, B_ALL).documents()))


def test_nor_does_it_open_its_document_to_the_monitor(workspace, second_trial):
    workspace.sign_in("mona", PASSWORD)
    assert workspace.documents.of(second_trial) == []
    with pytest.raises(NotPermitted):
        workspace.documents.read(second_trial, 1)


def test_nor_does_correcting_it_from_this_trial_put_it_in_the_monitors_trail(workspace, second_trial):
    workspace.facts.correct(second_trial, entry_id(workspace, second_trial, "hiv"), result("equivocal"), "Misread")
    assert workspace.audit.history(second_trial, "hiv")[0].reason == "Misread"
    workspace.sign_in("mona", PASSWORD)
    assert "HIV" not in repr((workspace.audit.trail(), workspace.audit.history(second_trial)))
