"""A walk through every page and dialog, which stops at each with its name."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QTabBar

from tests.ui.window.driving import LEUKEMIA, LUPUS, control, dialog
from ui.kit import background
from ui.pages.entrance.recovery_key import RecoveryKeyDialog
from ui.pages.protocols.catalog_tab import DrugDialog, FactDialog

REFERRALS = "id,screening,ecog,PS note\n001,2025-03-16,1,2\n002,2025-03-17,3,1\n"
MEDICATIONS = "prednisolne 5 mg daily\naspirin 75 mg daily\naspirin 75 mg daily\nazathioprine (held)\n"
RESULTS = "test,value,unit,date\nALT,30,U/L,2025-03-16\nRhubarb,4,g/L,2025-03-16\n"


def settle():
    """Waits for all work, including any that is begun by a queued event or by the end of other work."""
    is_busy = True
    while is_busy:
        background.finish_all()
        # A page learns from a timer that its work is done, and is empty until then.
        while _has_running_task():
            QTest.qWait(5)
        for _ in range(8):  # Each round of layout can ask for another.
            QApplication.processEvents()
        is_busy = _has_running_task()


def _has_running_task():
    tasks = (task for each in QApplication.topLevelWidgets() for task in each.findChildren(background.Task))
    return any(task.is_running for task in tasks)


def _tabs_of(name, parent):
    settle()
    bars = [bar for bar in parent.findChildren(QTabBar) if bar.isVisible()]
    if not bars:
        yield name
    for bar in bars[:1]:
        for index in filter(bar.isTabVisible, reversed(range(bar.count()))):
            bar.setCurrentIndex(index)
            settle()
            yield f"{name}, {bar.tabText(index)}"


def _dialog(name, open_it):
    open_it()
    settle()
    opened = dialog()
    assert opened, name
    yield from _tabs_of(name, opened)
    opened.done(QDialog.DialogCode.Rejected)


def _behind(parent, *buttons):
    for name in buttons:
        yield from _dialog(name, control(parent, name, QAbstractButton).click)


def entrance(window):
    window.show_entrance()
    yield from _tabs_of("First run", window.entrance)
    yield from _behind(window.entrance, "Restore a backup")
    yield from _dialog("Recovery key", RecoveryKeyDialog(window.entrance, "Ward 7", "-".join(["W2MQ"] * 8)).open)
    for action in window.entrance.help.menu().actions():
        if action.text() and action.text() != "Self-test":
            yield from _dialog(action.text(), action.trigger)


def pages(window):
    desk = window.desk
    for key, buttons in {
        "worklist": ["New referral", "Import"],
        "chase": ["Print"],
        "log": [],
        "readiness": ["Print"],
        "audit": [],
        "backup": [],
        "accounts": ["Add an account", "Site settings", "Replace recovery key"],
    }.items():
        desk.go_to(key)
        yield from _tabs_of(key, desk.page)
        yield from _behind(desk.page, *buttons)
    desk.go_to("worklist")
    desk.page.trial.choose(LEUKEMIA)
    for name, table in (("Import a list", REFERRALS), ("Import results", RESULTS)):
        yield from _dialog(name, lambda table=table: desk.page.import_file(table))
    yield from _dialog("Change password", desk.change_password)
    window.lock()
    yield from _tabs_of("Locked", window.entrance)
    yield from _behind(window.entrance, "Forgot your password?")


def _sections(name, page):
    for index in range(page.sections.count()):
        page.sections.setCurrentRow(index)
        yield from _tabs_of(f"{name}, {page.sections.item(index).text()}", page)


def candidates(window):
    desk = window.desk
    for row in desk.workspace.worklist.page(everything=True, limit=6).rows[::2]:
        desk.open_candidate(row.attempt_id)
        if row.verdict:
            yield from _sections(row.number, desk.candidate)
            yield from _dialog(f"{row.number}, decision", desk.candidate.header.sign.click)
        else:
            yield from _tabs_of(row.number, desk.candidate)


def referrals(window):
    desk = window.desk
    for trial in (LEUKEMIA, LUPUS):
        name = "Maria del Carmen Fernández de la Torre"
        desk.open_candidate(desk.workspace.candidates.open_referral(trial, name=name, hospital_number=f"H-{trial}"))
        yield from _sections(trial, desk.candidate)
    page = desk.candidate
    page.go_to("medications", "screening")
    page.form.field("medications").input.set_texts({"drug": "prednisolne"})
    yield from _tabs_of("An unknown drug", page)
    medications = page.form.field("medications")
    medications.discard()
    row = desk.workspace.medications.add(page.record.attempt_id, {"drug": "prednisone", "stop": "ongoing"})
    page.refresh()
    for name in ("Change dose…", "Stop…", "Taper…"):
        yield from _dialog(name, medications.actions_for(row)[name])
    yield from _behind(page, "Paste or import a list")
    yield from _dialog("A pasted list", lambda: page.take_medications(MEDICATIONS))
    for action in ("consent", "identity", "close_attempt", "void", "erase_identifiers", "other_trial", "history"):
        yield from _dialog(action, getattr(page.dialogs, action))
    yield from _dialog("Summary", page.header.print.click)


def protocols(window):
    window.desk.go_to("protocols")
    page = window.desk.page
    yield from _tabs_of("Protocols", page)
    yield from _behind(page, "Add or import", "Verify")
    page.tabs.choose(page.ambiguities)
    settle()
    yield from _behind(page.ambiguities, "Settle", "Change")
    page.amend.click()
    editor = page.editor
    yield from _tabs_of("Draft", editor)
    yield from _behind(editor, "Details", "Add a criterion", "Change", "Review and activate")
    for kind in (FactDialog, DrugDialog):
        yield from _dialog(kind.__name__, kind(editor, editor.session, None).open)
    editor.tabs.choose(editor.examples)
    yield from _behind(editor, "Try a new patient")


WALKS = (entrance, pages, candidates, referrals, protocols)
