"""Every action is tried with every role."""

import inspect
from contextlib import suppress
from datetime import date

import pytest

from criteria.base.citations import Citation
from criteria.base.dates import PartialDate
from criteria.base.messages import msg
from criteria.cases.case import read_case
from criteria.cases.dose_changes import NewDose
from criteria.protocols.loading import bundled_protocols, load_protocol
from criteria.protocols.protocol import Windows
from criteria.results.snapshot import snapshot
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Role
from screener.actions.imports.preview import Preview
from screener.base.errors import Locked, NotPermitted, Refused
from screener.importers.labs.typed import TypedReport, TypedResult
from screener.queries.log import TrialLog
from screener.record.terms import DocumentKind
from screener.site.laboratories import Laboratory
from tests.screener.clinic import B_ALL, FOUNDER, LUPUS, PASSWORD, PREDNISONE, add_user, lupus_case
from tests.screener.importers.lists import read
from tests.screener.scans import picture

TODAY = date(2026, 3, 10)
LIST = read("id,sex\n1,f\n", LUPUS)
ANYONE = set(Role)
STAFF = {Role.COORDINATOR, Role.INVESTIGATOR}
INVESTIGATOR = {Role.INVESTIGATOR}
MONITOR = {Role.MONITOR}
ADMINISTRATOR = {Role.ADMINISTRATOR}
WORK_WHILE_LOCKED = {"backups.status", "backups.back_up_if_due", "backups.back_up_on_exit", "backups.copy_documents"}


def calls(attempt, folder):
    """Who may call each method, and with what."""
    return {
        "candidates.view": (ANYONE, attempt),
        "candidates.unsigned": (ANYONE, attempt),
        "candidates.with_number": (ANYONE, "SLE-001"),
        "candidates.open_referral": (STAFF, LUPUS),
        "candidates.rescreen": (STAFF, attempt),
        "candidates.screen_for_trial": (STAFF, attempt, B_ALL),
        "candidates.identify": (STAFF, attempt, {"name": "Other", "hospital_number": "2", "reason": "why"}),
        "candidates.erase_identifiers": (ADMINISTRATOR, attempt, "why"),
        "candidates.open_from_case": (STAFF, read_case(lupus_case(), load_protocol(LUPUS), TODAY)),
        "facts.add": (STAFF, attempt, "dialysis", "no"),
        "facts.correct": (STAFF, attempt, 0, "no"),
        "facts.withdraw": (STAFF, attempt, 0),
        "facts.confirm_offered": (STAFF, attempt, []),
        "facts.last_used": (STAFF, attempt, "alt"),
        "lab_reports.offers": (STAFF, attempt, "Central", PartialDate.on(TODAY)),
        "lab_reports.enter": (STAFF, attempt, TypedReport(PartialDate.on(TODAY), (TypedResult("inr", "1.1"),))),
        "laboratories.all": (ANYONE,),
        "laboratories.tests": (ANYONE,),
        "laboratories.save": (STAFF, Laboratory("Central")),
        "medications.add": (STAFF, attempt, PREDNISONE, {}),
        "medications.add_all": (STAFF, attempt, [PREDNISONE]),
        "medications.change": (STAFF, attempt, 0, NewDose(TODAY, {"dose": "5"})),
        "medications.earlier_classes": (STAFF,),
        "medications.correct": (STAFF, attempt, 0, PREDNISONE, {}),
        "medications.confirm_last_dose": (STAFF, attempt, 0),
        "medications.withdraw": (STAFF, attempt, 0),
        "medications.mark_reviewed": (STAFF, attempt),
        "milestones.set": (STAFF, attempt, "infusion", "t+30", {"planned": True}),
        "milestones.confirm": (STAFF, attempt, "screening"),
        "milestones.withdraw": (STAFF, attempt, 0),
        "milestones.record_consent": (STAFF, attempt, TODAY, "3"),
        "milestones.correct_consent": (STAFF, attempt, 0, TODAY, "3"),
        "milestones.record_enrollment": (STAFF, attempt, TODAY),
        "documents.attach": (STAFF, attempt, "scan.png", picture(), DocumentKind.LETTER, TODAY),
        "documents.of": (ANYONE, attempt),
        "documents.read": (STAFF, attempt, 1),
        "documents.others_with": (STAFF, attempt, b"scan"),
        "documents.describe": (STAFF, attempt, 1, DocumentKind.OTHER, TODAY, "why"),
        "documents.withdraw": (STAFF, attempt, 1, "why"),
        "documents.erase": (ADMINISTRATOR, attempt, 1, "why"),
        "documents.name_source": (STAFF, attempt, 0, "Chart"),
        "documents.cite": (STAFF, attempt, 0, Citation(1, 1)),
        "drafts.of": (ANYONE, attempt),
        "drafts.save": (STAFF, attempt, "alt", {"value": "1"}, {}),
        "decisions.judge": (INVESTIGATOR, attempt, "screening", "IN03", "pass", "why"),
        "decisions.withdraw_judgment": (INVESTIGATOR, attempt, 0),
        "decisions.sign": (INVESTIGATOR, attempt, "apheresis", "hold", PASSWORD),
        "decisions.record_ink_signature": (STAFF, attempt, "apheresis", "hold", FOUNDER, TODAY),
        "decisions.frozen": (ANYONE, attempt, 1),
        "decisions.resolve_flag": (INVESTIGATOR, attempt, 0),
        "decisions.answer_doubts": (INVESTIGATOR, attempt, [], "Seen", PASSWORD),
        "closures.options": (ANYONE, attempt),
        "closures.close": (STAFF, attempt, "withdrew"),
        "closures.frozen": (ANYONE, attempt),
        "closures.reopen": (STAFF, attempt, "why"),
        "closures.void": (STAFF, attempt, "why"),
        "monitoring.lines": (ANYONE, attempt),
        "monitoring.check": (MONITOR, attempt, 0),
        "monitoring.uncheck": (MONITOR, attempt, 0),
        "monitoring.query_value": (MONITOR, attempt, 0, "Where?"),
        "monitoring.query_criterion": (MONITOR, attempt, "IN01", "Where?"),
        "monitoring.answer": (STAFF, attempt, 0, "Here"),
        "monitoring.ask_again": (MONITOR, attempt, 0, "Where?"),
        "monitoring.close": (MONITOR, attempt, 0),
        "readiness.of_trial": (ANYONE, LUPUS),
        "imports.remembered": (ANYONE, LUPUS),
        "imports.preview": (STAFF, LIST.source, LUPUS, LIST.choices),
        "imports.read_medications": (STAFF, attempt, LIST.source, LIST.choices),
        "imports.commit": (STAFF, Preview(LIST, Windows())),
        "worklist.page": (ANYONE,),
        "caches.refresh": (ANYONE,),
        "chase.rows": (ANYONE,),
        "worklist.outdated": (ANYONE,),
        "everything.export": (STAFF, folder / "everything.json"),
        "log.versions": (ANYONE, LUPUS),
        "log.rows": (ANYONE,),
        "log.of_trial": (ANYONE, LUPUS),
        "log.code_list": (STAFF, TrialLog(LUPUS, "Trial", load_protocol(LUPUS).pathway, "Site", TODAY, False, ())),
        "log.redactor": (ANYONE, attempt),
        "audit.trail": (ANYONE,),
        "audit.history": (ANYONE, attempt),
        "audit.head": (ANYONE,),
        "outputs.record_print": (ANYONE, msg("Log")),
        "outputs.record_export": (ANYONE, msg("Log")),
        "upgrades.compare": (ANYONE,),
        "upgrades.unread": (ANYONE,),
        "upgrades.mark_read": (STAFF, []),
        "protocols.all": (ANYONE,),
        "protocols.get": (ANYONE, LUPUS),
        "protocols.readings": (ANYONE, LUPUS),
        "protocols.windows": (ANYONE, LUPUS),
        "protocols.settle_reading": (INVESTIGATOR, LUPUS, "biologic_washout", "6_weeks", "why"),
        "protocols.set_windows": (INVESTIGATOR, LUPUS, Windows(screening=14), "why"),
        "protocols.versions": (ANYONE, LUPUS),
        "protocols.settlements": (ANYONE, LUPUS),
        "protocols.concerned": (ANYONE, LUPUS),
        "protocols.to_rescreen": (ANYONE, LUPUS),
        "protocols.verify": (INVESTIGATOR, LUPUS, "", "v2.0", PASSWORD),
        "amendments.drafts": (STAFF,),
        "amendments.start": (STAFF, LUPUS),
        "amendments.start_from": (STAFF, bundled_protocols()[LUPUS].source),
        "amendments.save": (STAFF, "NONE", "", {"seen": 0}),
        "amendments.discard": (STAFF, "NONE", {"seen": 0}),
        "amendments.offer": (ANYONE, LUPUS),
        "amendments.take_changes": (STAFF, LUPUS, [], {"seen": ""}),
        "amendments.decline_changes": (INVESTIGATOR, LUPUS, [], "why"),
        "amendments.proposal": (STAFF, "NONE"),
        "amendments.activate": (INVESTIGATOR, "NONE", TODAY, "why", {"seen": 0}),
        "amendments.withdraw": (INVESTIGATOR, LUPUS, "why"),
        "users.all": (ANYONE,),
        "users.add": (ADMINISTRATOR, "new", "New", [Role.MONITOR], PASSWORD),
        "users.change": (ADMINISTRATOR, "new", {"name": "Newer", "roles": [Role.COORDINATOR]}),
        "users.reset_password": (ADMINISTRATOR, "new", PASSWORD),
        "users.deactivate": (ADMINISTRATOR, "new"),
        "users.replace_recovery_key": (ADMINISTRATOR, PASSWORD),
        "users.change_password": (ANYONE, PASSWORD, "another password"),
        "settings.set_site_name": (ADMINISTRATOR, "Renamed"),
        "settings.set_time_zone": (ADMINISTRATOR, "UTC"),
        "settings.set_monitors_open_documents": (ADMINISTRATOR, True),
        "settings.set_idle_minutes": (ADMINISTRATOR, 5),
        "settings.set_backup_folder": (ADMINISTRATOR, folder),
        "backups.status": (ANYONE,),
        "backups.back_up": (STAFF | ADMINISTRATOR,),
        "backups.back_up_if_due": (ANYONE,),
        "backups.back_up_on_exit": (ANYONE,),
        "backups.copy_documents": (ANYONE,),
        "backups.verify": (ANYONE,),
        "warnings.current": (ANYONE,),
        "warnings.watch_clock": (ANYONE,),
        "warnings.accept_clock": (ADMINISTRATOR, "why"),
        "warnings.accept_record": (ADMINISTRATOR, "why"),
    }


def refused_with(error, workspace, attempt, folder):
    refused = set()
    for name, (_, *arguments) in calls(attempt, folder).items():
        part, method = name.split(".")
        keywords = arguments.pop() if arguments and isinstance(arguments[-1], dict) else {}
        with suppress(Refused):  # Any other refusal came after the check of the role.
            try:
                getattr(getattr(workspace, part), method)(*arguments, **keywords)
            except error:
                refused.add(name)
    return refused


def test_no_method_is_left_out(workspace, tmp_path):
    assert set(calls(1, tmp_path)) == {
        f"{name}.{method}"
        for name, part in vars(workspace).items()
        if isinstance(part, WorkspacePart)
        for method, _ in inspect.getmembers(type(part), inspect.isfunction)
        if not method.startswith("_")
    }


@pytest.mark.parametrize("role", Role)
def test_each_role_is_refused_exactly_what_is_not_theirs(workspace, lupus, tmp_path, role):
    add_user(workspace, "user", role, trials=[LUPUS])
    workspace.sign_in("user", PASSWORD)
    not_theirs = {name for name, (roles, *_) in calls(lupus, tmp_path).items() if role not in roles}
    assert refused_with(NotPermitted, workspace, lupus, tmp_path) == not_theirs
    assert workspace.backups.verify().is_clean


def test_only_the_automatic_backup_works_while_locked(workspace, lupus, tmp_path):
    workspace.lock()
    assert refused_with(Locked, workspace, lupus, tmp_path) == set(calls(lupus, tmp_path)) - WORK_WHILE_LOCKED


def test_a_monitor_sees_only_their_trials(workspace, lupus):
    other = workspace.candidates.screen_for_trial(lupus, B_ALL)
    add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    workspace.sign_in("monitor", PASSWORD)
    for look in (workspace.candidates.view, workspace.audit.history, workspace.candidates.unsigned):
        with pytest.raises(NotPermitted):
            look(other)
    lists = (workspace.worklist.page(), workspace.log.rows(), workspace.audit.trail(), workspace.protocols.all())
    assert "ALL-001" not in str(lists) and B_ALL not in str(lists)
    assert workspace.candidates.view(lupus).other_attempts == workspace.candidates.with_number("ALL-001") == ()


@pytest.mark.parametrize("role", [Role.MONITOR, Role.ADMINISTRATOR])
def test_no_name_hospital_number_or_birth_date_reaches_those_who_do_not_treat(workspace, lupus, role):
    decision = workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    workspace.drafts.save(lupus, "birth_date", {"value": "1998-07"})
    sentences = [each.explanation for each in workspace.candidates.view(lupus).assessment("screening").criteria]
    add_user(workspace, "user", role, trials=[LUPUS])
    workspace.sign_in("user", PASSWORD)
    view = workspace.candidates.view(lupus)
    assessment = view.assessment("screening")
    shown = [
        (view.name, view.hospital_number, view.entries, view.offers, view.case().as_raw(), snapshot(assessment)),
        workspace.decisions.frozen(lupus, decision).model_dump(exclude={"chain_head"}),
        workspace.candidates.unsigned(lupus).model_dump(exclude={"chain_head"}),
        (workspace.worklist.page(), workspace.log.rows(), workspace.drafts.of(lupus)),
        (workspace.audit.trail(), workspace.audit.history(lupus)),
    ]
    for identifier in ("Test SexAndAge", "HN-448812", "1998-07", "Jul-1998", "1998, 7"):
        assert identifier not in str(shown)
    assert workspace.worklist.page(search="448812").total == 0
    assert (assessment.age, [each.explanation for each in assessment.criteria]) == ("27", sentences)


def test_an_identifier_typed_into_a_source_or_a_note_does_not_reach_a_monitors_page(workspace, lupus):
    typed = "Chart of HN-448812"
    workspace.facts.add(lupus, "active_infection", {"value": "yes", "source": typed})
    workspace.medications.add(lupus, {"drug": "aspirin", "start": "2020", "stop": "ongoing", "source": typed})
    workspace.decisions.judge(lupus, "screening", "EX13", "pass", typed)
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD, note=typed)
    workspace.closures.close(lupus, "other", note=typed)
    add_user(workspace, "user", Role.MONITOR, trials=[LUPUS])
    workspace.sign_in("user", PASSWORD)
    view = workspace.candidates.view(lupus)
    assessment = view.assessment("screening")
    explained = [each.explanation for each in assessment.criteria]
    shown = str((view.entries, view.decisions, view.closure, assessment.case.as_raw(), explained))
    assert "448812" not in shown and "Chart of" in shown
    assert assessment.verdict == "eligible"
