import csv
import io
from datetime import UTC, date, datetime

import openpyxl
import pytest

from screener.reports.document import Stamp
from screener.reports.listing import Listing, LogField, Sum, Tally, listing_csv
from screener.reports.workbook import listing_xlsx

AS_TYPED = ["001", "1E5", "01-02", "1:320", "王小明 ①", "<b>", "<r>&</r>", "http://example.org", "TRUE", " a\nb "]
FORMULAS = ["=1+1", "+A1", "-A1+1", "@SUM(A1)", "{=1+1}"]
STAMP = Stamp(datetime(2026, 3, 10, tzinfo=UTC), "=Founder", "7:abc", is_practice=True)


def listing(*cells):
    total = Sum(Tally("Screened", 3), [Tally("Failed", 1), Tally("Enrolled", 2)])
    return Listing("Log & more", "=Ward 7", [LogField("Cell", lambda cell: cell, 1)], cells, [total])


def read_back(*cells):
    return openpyxl.load_workbook(io.BytesIO(listing_xlsx(listing(*cells), STAMP)))


def test_text_comes_back_from_a_workbook_as_typed_and_is_never_a_formula():
    book = read_back(*AS_TYPED, *FORMULAS)
    assert [cell.value for cell in book["Log"]["A"][1:]] == [*AS_TYPED, *FORMULAS]
    assert {cell.data_type for sheet in book for cell in sheet["A"] if cell.value} == {"s"}


def test_dates_and_counts_can_be_sorted_and_the_totals_are_beside_them():
    book = read_back(date(2026, 3, 2), 30, date(1890, 1, 1))
    assert [cell.value for cell in book["Log"]["A"][1:]] == [datetime(2026, 3, 2), 30, "01-Jan-1890"]
    totals = dict(book["Totals"].values)
    assert (totals["Screened"], totals["Failed"], totals["Enrolled"]) == (3, 1, 2)
    assert any("synthetic" in line for line in totals if line) and any("7:abc" in line for line in totals if line)


@pytest.mark.parametrize("typed", FORMULAS[:4])
def test_nothing_in_a_csv_is_a_formula(typed):
    rows = list(csv.reader(io.StringIO(listing_csv(listing(typed, "王小明", date(2026, 3, 2))).decode("utf-8-sig"))))
    assert rows == [["Cell"], [f"'{typed}"], ["王小明"], ["2026-03-02"]]
