import pytest
from PySide6.QtCore import Qt

from screener.queries.chase import ChaseKind
from screener.reports.chase import chase_table
from screener.reports.document import Stamp
from screener.reports.listing import listing_document
from tests.pdf_text import text_of
from tests.planning_cases import LEUKEMIA, LUPUS, SCREENED, eligible, prednisone
from ui.pages.chase.page import ChaseListPage
from ui.printing.headless import render_pdf
from ui.printing.preview import PreviewDialog
from ui.shell.desk import Desk


@pytest.fixture
def page(qtbot, site):
    page = ChaseListPage(site.workspace)
    qtbot.addWidget(page)
    page.show()
    return page


@pytest.fixture
def refresh(qtbot, page):
    def refreshed():
        page.refresh()
        qtbot.waitUntil(lambda: not page.task.is_running)

    return refreshed


@pytest.fixture
def waiting(site, refresh):
    site.workspace.candidates.open_referral(LUPUS, name="王小梅")
    attempt = site.admit(eligible(LEUKEMIA, facts={"inr": None}), name="Li <b>Wei</b>")
    refresh()
    return attempt


def numbers(page):
    return [row.candidate.number for row in page.table.rows]


def cells(page):
    model = page.table.model()
    return [model.index(0, column).data() for column in range(model.columnCount())]


def test_with_nobody_open_it_says_so(page, refresh):
    refresh()
    assert page.empty.isVisible()
    assert page.empty.title.text() == "Nothing to chase"


def test_a_row_opens_the_candidate_at_its_field(qtbot, page, waiting):
    assert cells(page) == ["22-Jun-2026", "In 10 days", "ALL-001", "Screening", "Missing", "INR"]
    page.table.selectRow(0)
    with qtbot.waitSignal(page.field_requested) as requested:
        qtbot.keyClick(page.table, Qt.Key.Key_Return)
    assert requested.args == [waiting, "inr", "screening"]


def test_filters_narrow_it_and_follow_the_calendar(site, page, waiting, refresh):
    page.search.setText("小梅")
    assert numbers(page) == ["SLE-001"]
    page.search.clear()
    page.within.choose("7")
    assert page.empty.title.text() == "Nothing matches"
    site.let_pass(11)
    refresh()
    page.kind.choose(ChaseKind.CONFIRM)
    assert cells(page)[:3] == ["22-Jun-2026", "1 day ago", "ALL-001"]
    assert page.subtitle.text() == "1 row for 1 candidate, 1 overdue"


def test_a_change_made_while_it_is_being_worked_out_is_not_missed(site, page, refresh):
    page.refresh()
    site.workspace.candidates.open_referral(LUPUS)
    refresh()
    assert numbers(page) == ["SLE-001"]


def test_the_next_user_never_sees_the_rows_of_the_last(site, page, waiting, refresh):
    site.hand_over_to_monitor(LUPUS)
    page.refresh()
    assert numbers(page) == []
    refresh()
    assert numbers(page) == ["SLE-001"]
    assert not page.table.rows[0].candidate.name


def test_on_paper_it_has_every_row_and_no_name(site, page, waiting):
    table = chase_table(page.table.rows, site.workspace.today)
    pdf, _ = render_pdf([listing_document(table, Stamp(site.workspace.now))])
    text = text_of(pdf)
    assert all(part in text for part in ("As of 12-Jun-2026", "ALL-001", "INR", "SLE-001", "No date set"))
    assert "Wei" not in text
    assert "小梅" not in text


def test_the_button_previews_it(page, waiting):
    page.print_button.click()
    preview = page.findChild(PreviewDialog)
    assert preview.isVisible()
    preview.reject()


def test_in_the_window_every_row_leads_to_its_field(qtbot, site):
    lapsed = prednisone(10, "2026-01-12", "2026-06-10", planned="yes")
    site.admit(eligible(dates={**SCREENED, "apheresis": "2026-06-11"}, planned=["apheresis"], medications=[lapsed]))
    site.admit(eligible(medications_reviewed=""))
    site.admit(eligible(LEUKEMIA, dates={**SCREENED, "apheresis": "2026-06-11"}))
    desk = Desk(site.workspace)
    qtbot.addWidget(desk)
    desk.show()
    desk.go_to("chase")
    qtbot.waitUntil(lambda: not desk.page.task.is_running)
    rows = {row.item.key: row for row in desk.page.table.rows if row.item.key}
    assert {"apheresis", "medications", "medications_reviewed", "enrollment"} <= set(rows)
    for key, row in rows.items():
        desk.page.table.opened.emit(row)
        assert desk.candidate.record.view.number == row.candidate.number
        assert desk.candidate.form.fields[key].isVisible()
