import pytest
from PySide6.QtCore import Qt

from screener.queries.chase_items import Kind
from screener.reports.chase import chase_table
from screener.reports.document import Stamp
from screener.reports.table import table_document
from tests.pdf_text import text_of
from tests.planning_cases import LEUKEMIA, LUPUS, eligible
from ui.pages.chase_list import ChaseListPage
from ui.printing.headless import render_pdf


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


def test_with_nobody_open_it_says_so(page, refresh):
    refresh()
    assert page.empty.isVisible()
    assert page.empty.title.text() == "Nothing to chase"


def test_a_row_opens_the_candidate_at_its_field(qtbot, page, waiting):
    assert page.table.texts()[0] == [
        "22-Jun-2026",
        "In 10 days",
        "ALL-001",
        "Li <b>Wei</b>",
        "Missing",
        "INR",
        "Apheresis",
    ]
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
    page.kind.choose(Kind.CONFIRM)
    assert [texts[:3] for texts in page.table.texts()] == [["22-Jun-2026", "1 day ago", "ALL-001"]]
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
    assert "Name" not in page.table.titles()


def test_on_paper_it_has_every_row_and_no_name(site, page, waiting):
    table = chase_table(page.table.rows, site.workspace.today)
    pdf, _ = render_pdf([table_document(table, Stamp(site.workspace.now))])
    text = text_of(pdf)
    assert all(part in text for part in ("As of 12-Jun-2026", "ALL-001", "INR", "SLE-001", "No date set"))
    assert "Wei" not in text
    assert "小梅" not in text
