from screener.accounts.roles import Role
from screener.reports.document import Stamp
from screener.reports.listing import listing_document
from tests.pdf_text import text_of
from tests.screener.clinic import entry_id
from tests.ui.window import tour
from tests.ui.window.driving import LEUKEMIA, LUPUS, cells, choose_file, press
from ui.printing.headless import render_pdf


def shown(desk, trial):
    desk.go_to("readiness")
    desk.page.trial.choose(trial)
    tour.settle()
    return desk.page


def consented(workspace):
    attempt = workspace.candidates.open_referral(LEUKEMIA, name="Li Na")
    workspace.milestones.record_consent(attempt, "t", "2.1")
    workspace.facts.add(attempt, "ecog", "1")
    return attempt


def test_it_counts_each_kind_opens_the_field_and_says_when_nothing_is_left(desk):
    assert shown(desk, LUPUS).empty.title.text() == "Nothing to look at yet"
    attempt = consented(desk.workspace)
    page = shown(desk, LEUKEMIA)
    assert cells(page.kinds, "Found") == ["1", "0", "0", "0", "0", "1"]
    assert page.subtitle.text() == "0 of 2 deciding values checked, in 1 candidate"
    page.kinds.selectRow(1)
    assert page.empty.title.text() == "Nothing of this kind"
    page.kinds.selectRow(5)
    page.table.selectRow(0)
    page.table.open_current()
    assert desk.candidate.form.field("ecog").has_focus
    desk.workspace.facts.correct(attempt, entry_id(desk.workspace, attempt, "ecog"), {"value": "1", "source": "Notes"})
    assert shown(desk, LEUKEMIA).empty.title.text() == "Nothing to find"


def test_a_query_opens_from_here_and_from_the_chase_list(desk):
    workspace = desk.workspace
    attempt = consented(workspace)
    workspace.users.change("lin", name="Lin Mei", roles=list(Role), trials=[LEUKEMIA])
    workspace.monitoring.query_criterion(attempt, "EX04", "No virology report")
    for section in ("readiness", "chase"):
        desk.go_to(section)
        tour.settle()
        desk.page.search.setText("virology report")
        desk.page.table.selectRow(0)
        desk.page.table.open_current()
        assert desk.candidate.verification.table.current().identity == "EX04"


def test_it_is_saved_and_printed_with_no_name(desk, tmp_path):
    consented(desk.workspace)
    page = shown(desk, LEUKEMIA)
    page.search.setText("Li Na")
    press(page, "Export CSV")
    choose_file(tmp_path / "ready.csv")
    tour.settle()
    saved = (tmp_path / "ready.csv").read_text(encoding="utf-8-sig")
    printed = text_of(render_pdf([listing_document(page.listing(), Stamp.now())])[0])
    for output in (saved, printed):
        assert "ALL-001" in output and "ECOG" in output and "Li Na" not in output
    assert "Unsigned failures: 0" in printed
