import pytest
from PySide6.QtWidgets import QMessageBox

from screener import practice
from screener.base.audit_actions import Action
from screener.record.terms import Outcome
from screener.reports.listing import Listing, LogField
from tests.pdf_text import pages_of, text_of
from tests.practice_site import small_practice
from ui.kit.widgets.panels import Banner
from ui.printing import commands
from ui.printing.preview import PreviewDialog
from ui.printing.save_dialog import SaveDialog

TABLE = Listing("Screening log", "Search: Typed Name", [LogField("Number"), LogField("Reason")], [["SLE-001", "=撤回"]])


@pytest.fixture
def workspace(tmp_path):
    with small_practice(tmp_path / "practice") as opened:
        yield opened


@pytest.fixture
def signed(workspace):
    """A candidate who was signed as eligible."""
    views = (workspace.candidates.view(row.attempt_id) for row in workspace.worklist.page().rows)
    return next(view for view in views if view.decisions and view.decisions[0].outcome is Outcome.ELIGIBLE)


@pytest.fixture
def summary_of(parent, workspace):
    def preview(view, **options):
        commands.preview_summary(parent, workspace, view.attempt_id, "screening", **options)
        return parent.findChildren(PreviewDialog)[-1]

    return preview


@pytest.fixture
def saved(tmp_path):
    def save(dialog):
        dialog.save_as(tmp_path / "saved.pdf")
        return (tmp_path / "saved.pdf").read_bytes()

    return save


def body(pdf):
    return [page.partition("Printed by")[0] for page in pages_of(pdf)]


def test_a_signed_summary_comes_first_and_its_export_is_audited(workspace, signed, summary_of, saved):
    pages = pages_of(saved(summary_of(signed)))
    assert all("SIGNED" in page and "PRACTICE" in page and signed.number in page for page in pages)
    assert signed.name in pages[0]
    assert f"Signed electronically by {signed.decisions[0].signer_name}" in pages[-1]
    line = workspace.audit.trail()[0]
    assert (line.action, line.attempt_id) == (Action.EXPORTED, signed.attempt_id)
    assert "Site's copy" in line.new
    assert signed.name not in line.new


def test_a_correction_changes_only_the_status_of_what_was_signed(workspace, signed, summary_of, saved):
    before = body(saved(summary_of(signed)))
    (entry,) = signed.entries_of("prior_car_t")
    workspace.facts.correct(signed.attempt_id, entry.id, "yes", "Found in the referral letter")
    workspace.settings.set_site_name("Renamed site")
    after = body(saved(summary_of(signed, decision_id=signed.decisions[0].id)))
    assert after == [page.replace("SIGNED", "SUPERSEDED") for page in before] != before
    draft = text_of(saved(summary_of(signed)))
    assert "DRAFT" in draft
    assert "Ineligible" in draft


def test_a_monitor_is_not_offered_the_sites_copy(workspace, signed, summary_of, saved):
    workspace.sign_in("monitor", practice.PASSWORD)
    dialog = summary_of(signed)
    for index in range(dialog.copy.count()):
        dialog.copy.setCurrentIndex(index)
        text = text_of(saved(dialog))
        assert signed.number in text
        assert [each for each in ("Site's copy", signed.name, signed.hospital_number, "birth") if each in text] == []


def test_a_draft_says_that_the_attempt_was_closed(workspace, summary_of, saved):
    view = workspace.candidates.view(workspace.candidates.open_referral("NCT04684147"))
    workspace.closures.close(view.attempt_id, "other", note="typed note")
    text = text_of(saved(summary_of(view)))
    assert "Pre-screen loss on" in text
    assert "typed note" not in text


def test_a_refusal_is_shown(parent, workspace, signed):
    workspace.lock()
    commands.preview_summary(parent, workspace, signed.attempt_id, "screening")
    assert "locked" in parent.findChild(QMessageBox).text()


def test_a_table_is_printed_with_the_chains_head_and_audited_without_its_filters(parent, workspace, saved):
    head = workspace.audit.head()
    commands.preview_table(parent, workspace, TABLE)
    assert str(head) in text_of(saved(parent.findChild(PreviewDialog)))
    assert workspace.audit.trail()[0].new == "Screening log · rows: 1"


def test_a_table_is_exported_as_csv(parent, workspace, tmp_path):
    commands.export_table(parent, workspace, TABLE.title, lambda _progress: TABLE, Banner())
    asking = parent.findChild(SaveDialog)
    asking.setDirectory(str(tmp_path))
    asking.accept()
    assert (tmp_path / "Screening-log.csv").read_text(encoding="utf-8-sig") == "Number,Reason\nSLE-001,'=撤回\n"
    assert workspace.audit.trail()[0].action is Action.EXPORTED
