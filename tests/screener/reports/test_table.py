import csv
import io

import pytest

from screener.reports.listing import Listing, LogField, listing_csv


def read_back(*cells):
    content = listing_csv(Listing("Log", "", [LogField("Reason")], [[cell] for cell in cells], notes=["3 attempts"]))
    assert content.startswith(b"\xef\xbb\xbf")
    return [cell for (cell,) in csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))][1:]


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1+1"])
def test_a_formula_is_made_inert(formula):
    assert read_back(formula) == [f"'{formula}"]


def test_everything_else_comes_back_as_it_was():
    cells = ["撤回同意", "José", 'said "no", twice', "two\nlines", "-3.5", "a=b", ""]
    assert read_back(*cells) == cells
