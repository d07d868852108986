"""A monitor's marks and queries."""

import json
from datetime import date

import pytest

from criteria.authoring.edits import with_criterion
from criteria.base.citations import Citation
from criteria.protocols.loading import parse_protocol
from screener.accounts.roles import Role
from screener.base.errors import Conflict, NotPermitted, PasswordChangeRequired, Refused
from screener.queries.chase import ChaseKind
from screener.record.terms import DocumentKind
from screener.reports.packet import Packet
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, add_user, behind_the_apps_back, entry_id, open_as, result
from tests.screener.scans import picture
from tests.screener.test_protocols import amend


@pytest.fixture
def monitor(workspace, folder, clock):
    add_user(workspace, "mona", Role.MONITOR, trials=[LUPUS, B_ALL])
    with open_as(folder, clock, "mona") as opened:
        yield opened


def line(workspace, attempt, subject):
    (found,) = (each for each in workspace.monitoring.lines(attempt) if each.subject.startswith(subject))
    return found


def correct_alt(workspace, attempt, value="53"):
    new = result(value, "U/L", high="40")
    return workspace.facts.correct(attempt, entry_id(workspace, attempt, "alt"), new, "Misread")


def test_the_list_gives_each_value_with_what_it_decides_and_its_source(workspace, monitor, b_all):
    workspace.facts.add(b_all, "alt", result("30", "U/L", "2026-03-01", high="40", source="Ward chart"))
    lines = monitor.monitoring.lines(b_all)
    counting, earlier = (each for each in lines if each.subject == "ALT")
    assert (counting.value, counting.day, counting.lacks_source) == ("35 U/L, ULN 40", "03-Mar-2026", True)
    assert counting.decides and (earlier.decides, earlier.source, earlier.lacks_source) == ((), "Ward chart", False)
    assert [bool(each.decides) for each in lines] == sorted((bool(each.decides) for each in lines), reverse=True)
    assert line(monitor, b_all, "Consent").source == "Consent form"
    assert line(monitor, b_all, "Date of birth").value == "Age 30; the date is hidden"
    assert "Apheresis" not in [each.subject for each in lines], "It is only planned"


def test_every_kind_of_value_can_be_checked_and_no_clinical_fact_changes(workspace, monitor, lupus):
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    before = workspace.candidates.view(lupus)
    for each in monitor.monitoring.lines(lupus):
        monitor.monitoring.check(lupus, each.entry_id)
    query = monitor.monitoring.query_value(lupus, entry_id(workspace, lupus, "ana"), "Which report?")
    workspace.monitoring.answer(lupus, query, "That of 3 March")
    monitor.monitoring.close(lupus, query)
    after = workspace.candidates.view(lupus)
    assert {each.state for each in monitor.monitoring.lines(lupus)} == {"checked"}
    assert {each.kind for each in after.entries if each.id in after.monitoring.marks} == {
        *("fact", "medication", "consent", "milestone")
    }
    for name in ("revision", "entries", "decisions", "flags", "status"):
        assert getattr(after, name) == getattr(before, name)
    assert workspace.backups.verify().is_clean


def test_a_mark_can_be_taken_back_and_a_correction_clears_it(workspace, monitor, b_all):
    alt = entry_id(workspace, b_all, "alt")
    monitor.monitoring.check(b_all, alt)
    assert line(workspace, b_all, "ALT").mark.name == "Mona"
    monitor.monitoring.uncheck(b_all, alt)
    assert line(workspace, b_all, "ALT").state == "unchecked"
    monitor.monitoring.check(b_all, alt)
    correct_alt(workspace, b_all)
    correct_alt(workspace, b_all, "35")
    assert (line(workspace, b_all, "ALT").state, workspace.candidates.view(b_all).monitoring.marks) == ("changed", {})
    history = [(each.action.label, each.subject, each.old, each.new) for each in monitor.audit.history(b_all, "alt")]
    assert history[3:5] == [
        ("Took back a check", "ALT", "35 U/L, ULN 40, 03-Mar-2026", ""),
        ("Checked against its source", "ALT", "", "35 U/L, ULN 40, 03-Mar-2026"),
    ]


def test_withdrawing_a_document_clears_the_marks_that_rested_on_it(workspace, monitor, b_all):
    for number, (key, color) in enumerate((("alt", "red"), ("ast", "blue")), 1):
        workspace.documents.attach(b_all, "scan.png", picture(color), DocumentKind.LAB_REPORT, "2026-03-03")
        cited = workspace.documents.cite(b_all, entry_id(workspace, b_all, key), Citation(number, 1))
        monitor.monitoring.check(b_all, cited)
    workspace.documents.withdraw(b_all, 1, "Another patient's")
    assert (line(monitor, b_all, "ALT").state, line(monitor, b_all, "AST").state) == ("changed", "checked")
    monitor.monitoring.check(b_all, entry_id(workspace, b_all, "alt"))
    assert line(monitor, b_all, "ALT").state == "checked"


def test_what_was_changed_since_it_was_shown_is_refused(workspace, monitor, b_all):
    alt = entry_id(workspace, b_all, "alt")
    query = monitor.monitoring.query_value(b_all, alt, "The report says 53")
    workspace.monitoring.answer(b_all, query, "It says 35")
    seen = monitor.audit.head().id
    correct_alt(workspace, b_all)
    for stale in (
        lambda: monitor.monitoring.check(b_all, alt),
        lambda: monitor.monitoring.query_value(b_all, alt, "And the unit?"),
        lambda: monitor.monitoring.close(b_all, query, seen=seen),
    ):
        with pytest.raises(Conflict):
            stale()
    seen = monitor.audit.head().id
    monitor.monitoring.ask_again(b_all, query, "Which is it?", seen=seen)
    with pytest.raises(Conflict):
        workspace.monitoring.answer(b_all, query, "Done", seen=seen)


def test_a_query_follows_its_value_to_the_end(workspace, monitor, b_all):
    query = monitor.monitoring.query_value(b_all, entry_id(workspace, b_all, "alt"), "The report says 53")
    alt = correct_alt(workspace, b_all)
    shown = line(monitor, b_all, "ALT")
    assert (shown.state, shown.value, shown.open_query.was) == (
        "queried",
        "53 U/L, ULN 40",
        "35 U/L, ULN 40, 03-Mar-2026",
    )
    for refused, why in (
        (lambda: monitor.monitoring.check(b_all, alt), "Close that first"),
        (lambda: monitor.monitoring.query_value(b_all, alt, "Again"), "already"),
        (lambda: monitor.monitoring.close(b_all, query), "not been answered"),
        (lambda: workspace.monitoring.answer(b_all, query, " "), "Write your message"),
        (lambda: workspace.monitoring.answer(b_all, query, "x" * 2001), "at most"),
    ):
        with pytest.raises(Refused, match=why):
            refused()
    workspace.monitoring.answer(b_all, query, "Corrected")
    assert line(monitor, b_all, "ALT").state == "answered"
    monitor.monitoring.ask_again(b_all, query, "It is another patient's")
    workspace.facts.withdraw(b_all, alt, "Another patient's")
    shown = line(monitor, b_all, "ALT")
    assert (shown.state, shown.value, shown.entry_id) == ("queried", "Withdrawn", None)
    monitor.monitoring.close(b_all, query, "Withdrawn, thank you")
    (thread,) = line(monitor, b_all, "ALT").queries
    assert [each.step for each in thread.messages] == ["raised", "answered", "asked_again", "closed"]
    with pytest.raises(Refused, match="is closed"):
        workspace.monitoring.answer(b_all, query, "Late")


def test_a_query_on_a_closed_attempt_is_chased_until_it_is_answered(workspace, monitor, b_all):
    workspace.closures.close(b_all, "withdrew")
    assert workspace.chase.rows() == []
    query = monitor.monitoring.query_criterion(b_all, "EX04", "No virology report is on file")
    workspace.caches.refresh()
    (row,) = workspace.chase.rows()
    assert (row.item.kind, row.item.key) == (ChaseKind.QUERY, f"query:{query}")
    assert str(row.item.text).startswith("EX04 ") and str(row.candidate.blocks[0]) == "1 query to answer"
    assert (workspace.audit.trail()[0].subject, workspace.audit.trail()[0].reason) == (
        *("EX04", "No virology report is on file"),
    )
    workspace.monitoring.answer(b_all, query, "Filed today")
    assert workspace.chase.rows() == [] and line(monitor, b_all, "EX04").state == "answered"
    with pytest.raises(Refused, match="no such criterion"):
        monitor.monitoring.query_criterion(b_all, "EX99", "Where?")
    workspace.closures.void(b_all, "Opened twice")
    with pytest.raises(Refused, match="voided"):
        monitor.monitoring.close(b_all, query)


def test_a_monitor_with_another_role_checks_only_named_trials_and_never_their_own_work(workspace, lupus, b_all):
    alt, ast, ana = (entry_id(workspace, *each) for each in ((b_all, "alt"), (b_all, "ast"), (lupus, "ana")))
    add_user(workspace, "both", Role.MONITOR, Role.COORDINATOR, trials=[B_ALL])
    workspace.sign_in("both", PASSWORD)
    with pytest.raises(NotPermitted, match="not named"):
        workspace.monitoring.check(lupus, ana)
    with pytest.raises(Refused, match="no such value"):
        workspace.monitoring.check(b_all, ana)
    workspace.monitoring.check(b_all, ast)
    correct_alt(workspace, b_all)
    workspace.sign_in("founder", PASSWORD)
    alt = correct_alt(workspace, b_all, "54")
    workspace.users.add("new", "New", [Role.MONITOR], "temporary", [B_ALL])
    workspace.sign_in("both", PASSWORD)
    with pytest.raises(Refused, match="yourself"):
        workspace.monitoring.check(b_all, alt)
    workspace.sign_in("new", "temporary")
    with pytest.raises(PasswordChangeRequired):
        workspace.monitoring.check(b_all, alt)


def test_one_trials_marks_and_queries_do_not_reach_anothers_monitor(workspace, monitor, lupus):
    other, shared = workspace.candidates.screen_for_trial(lupus, B_ALL), entry_id(workspace, lupus, "creatinine")
    monitor.monitoring.check(lupus, shared)
    query = monitor.monitoring.query_value(lupus, shared, "Secret question")
    add_user(workspace, "theirs", Role.MONITOR, trials=[B_ALL])
    workspace.sign_in("theirs", PASSWORD)
    shown = (workspace.audit.trail(), workspace.audit.history(other), workspace.chase.rows())
    assert "Secret" not in str(shown) and "source_checked" not in str(shown)
    assert (line(workspace, other, "Creatinine").state, workspace.readiness.of_trial(B_ALL).gaps) == ("unchecked", ())
    with pytest.raises(Refused, match="no such query"):
        workspace.monitoring.close(other, query, "Not mine")
    with pytest.raises(NotPermitted):
        workspace.monitoring.lines(lupus)


def test_another_trials_result_can_be_queried_only_while_this_trial_reads_it(workspace, b_all):
    other = workspace.candidates.screen_for_trial(b_all, LUPUS)
    inr = entry_id(workspace, b_all, "inr")
    workspace.users.change("founder", name="Founder", roles=list(Role), trials=[LUPUS])
    with pytest.raises(Refused, match="no such value"):
        workspace.monitoring.query_value(other, inr, "Which report?")
    reads_inr = {"code": "EX90", "kind": "exclusion", "title": "INR", "wording": "INR", "category": "other"}
    rule = reads_inr | {"passes_when": "inr < 2"}
    amend(
        workspace, LUPUS, lambda text: with_criterion(parse_protocol(text), None, rule, ["screening"]), date(2026, 4, 1)
    )
    query = workspace.monitoring.query_value(other, inr, "Which report?")
    workspace.amendments.withdraw(LUPUS, "Not approved")
    workspace.facts.add(other, "dialysis", "no")
    assert any("no longer reads" in str(row.item.text) for row in workspace.chase.rows())
    workspace.monitoring.close(other, query, "No longer needed")
    assert line(workspace, other, "A result that").state == "closed"


def test_a_name_typed_into_a_query_reaches_no_monitor_and_no_paper(workspace, monitor, lupus):
    drug = workspace.medications.add(lupus, {"drug": "herbs of HN-448812", "start": "2020", "stop": "ongoing"})
    query = monitor.monitoring.query_value(lupus, drug, "Is HN-448812 still on this?")
    workspace.medications.correct(lupus, drug, {"drug": "aspirin", "start": "2020", "stop": "ongoing"}, "Asked")
    chased = [str(row.item.text) for row in workspace.chase.rows() if row.item.kind is ChaseKind.QUERY]
    workspace.monitoring.answer(lupus, query, "Test Patient, born 14 July 1998, takes aspirin")
    assert "Test Patient" in str(workspace.monitoring.lines(lupus))
    packet = Packet(workspace, LUPUS)
    pages = [document.html + "".join(each() for each in document.sequels) for document in packet.documents()]
    assert len(pages) == len(packet) and "1 open query" in pages[0]
    gaps = [str(gap.text) for gap in workspace.readiness.of_trial(LUPUS).gaps]
    seen = (monitor.monitoring.lines(lupus), monitor.candidates.view(lupus).monitoring, monitor.audit.history(lupus))
    for shown in map(str, (*seen, pages[-2], gaps, chased)):
        assert "[removed]" in shown and not any(each in shown for each in ("448812", "Test Patient", "1998"))


def test_an_erased_document_is_no_source(workspace, monitor, b_all):
    number = workspace.documents.attach(b_all, "scan.png", picture(), DocumentKind.LAB_REPORT, "2026-03-03")
    workspace.documents.cite(b_all, entry_id(workspace, b_all, "alt"), Citation(number, 1))
    shown = line(monitor, b_all, "ALT")
    assert (shown.source, shown.cites, shown.lacks_source) == ("Document 1, page 1", Citation(1, 1), False)
    assert "alt" not in [gap.key for gap in monitor.readiness.of_trial(B_ALL).gaps]
    workspace.documents.erase(b_all, number, "On request")
    assert "alt" in [gap.key for gap in monitor.readiness.of_trial(B_ALL).gaps]
    shown = line(monitor, b_all, "ALT")
    assert (shown.source, shown.cites, shown.lacks_source) == ("Document 1, page 1 (no longer on file)", None, True)


def test_marks_and_queries_are_exported_and_chained(workspace, monitor, b_all, tmp_path):
    monitor.monitoring.check(b_all, entry_id(workspace, b_all, "ast"))
    workspace.monitoring.answer(b_all, monitor.monitoring.query_criterion(b_all, "IN01", "Where?"), "Here")
    workspace.everything.export(tmp_path / "all.json")
    exported = json.loads((tmp_path / "all.json").read_text(encoding="utf-8"))
    assert [len(exported[name]) for name in ("source_checks", "queries", "query_replies")] == [1, 1, 1]
    with behind_the_apps_back(workspace) as database:
        database.execute("UPDATE query_replies SET text = 'Elsewhere'")
    assert [(each.table, each.kind) for each in workspace.backups.verify().problems] == [("query_replies", "altered")]
