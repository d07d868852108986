import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from screener.reports.document import Document, Paper, Stamp
from screener.reports.listing import ROWS_AT_ONCE, Listing, LogField, listing_document
from screener.reports.rendering import render
from tests.pdf_text import metadata_of, pages_of, size_of, text_of
from ui.printing.output import pdf_bytes
from ui.printing.pages import Pages

STAMP = Stamp(datetime(2026, 4, 3, 9, 30, tzinfo=UTC), "Wei Li", "12:0123456789abcdef")
NO_FONT_HAS = "\U0010fff0"


def listing(rows, stamp=STAMP):
    return listing_document(
        Listing("Screening log", "All trials", [LogField("Number"), LogField("Reason")], rows), stamp
    )


def pdf(document, paper=Paper.A4):
    return pdf_bytes(Pages(document, paper))


@pytest.mark.parametrize(("paper", "points"), [(Paper.A4, (595, 842)), (Paper.LETTER, (612, 792))])
def test_every_page_has_its_head_foot_and_column_headings_and_only_whole_rows(paper, points):
    rows = [[f"first{n}x", "some words " * (n * 7 % 60) + f"last{n}x"] for n in range(90)]
    content = pdf(replace(listing(rows), mark="DRAFT"), paper)
    pages = pages_of(content)
    assert size_of(content) == points
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        for text in ("Screening log", "All trials", "DRAFT", "Number Reason", f"Page {number} of {len(pages)}"):
            assert text in page
        assert "Printed by Wei Li, 03-Apr-2026 09:30 UTC · Audit trail at 12:0123456789abcdef" in page
        assert re.findall(r"first(\d+)x", page) == re.findall(r"last(\d+)x", page)
    assert re.findall(r"first(\d+)x", " ".join(pages)) == [str(n) for n in range(90)]


def test_a_row_taller_than_a_page_loses_no_word():
    words = [f"w{n}x" for n in range(4000)]
    pages = pages_of(pdf(listing([["1", "before"], ["2", " ".join(words)], ["3", "after"]])))
    assert len(pages) > 2
    assert list(dict.fromkeys(re.findall(r"w\d+x", " ".join(pages)))) == words
    assert "after" in pages[-1]


@pytest.mark.parametrize("kind", ["table", "log"])
def test_a_table_set_in_parts_has_the_pages_of_one_set_whole(kind, monkeypatch):
    rows = [[f"first{n}x", "some words " * (n * 7 % 40) + f"last{n}x"] for n in range(3 * ROWS_AT_ONCE + 1)]
    rows[2 * ROWS_AT_ONCE][1] = " ".join(f"w{n}x" for n in range(3000))
    fields = [LogField("Number", lambda row: row[0], 1), LogField("Reason", lambda row: row[1], 3)]

    def document():
        return listing(rows) if kind == "table" else listing_document(Listing("Log", "", fields, rows), STAMP)

    in_parts = document()
    monkeypatch.setattr("screener.reports.listing.ROWS_AT_ONCE", len(rows))
    assert (len(in_parts.sequels), len(document().sequels)) == (3, 0)
    assert pages_of(pdf(in_parts)) == pages_of(pdf(document()))


def test_a_missing_font_is_found_in_a_late_row_too():
    pages = Pages(listing([["1", "x"]] * ROWS_AT_ONCE + [["2", NO_FONT_HAS]]), Paper.A4)
    assert "U+10FFF0" in pages.warning and "2 [U+10FFF0]" in text_of(pdf_bytes(pages))


def test_a_heading_is_never_left_at_the_foot_of_a_page():
    sections = "".join(f"<h2>head{n}x</h2><p>body{n}x {'word ' * (n * 13 % 200)}</p>" for n in range(120))
    for page in pages_of(pdf(Document("Notes", sections))):
        assert re.findall(r"head(\d+)x", page) == re.findall(r"body(\d+)x", page)


def test_typed_text_stays_text():
    typed = "<b>x</b> & <img src='a'> {{ 7 }} José Ñuñez ≤ 3 µmol/L on 03-Apr-2026"
    assert typed in text_of(pdf(listing([["1", typed]])))


def test_chinese_can_be_found_in_the_pdf_or_its_missing_font_is_reported():
    name = "黄文 马小龙"  # Each of these is also a dictionary radical.
    pages = Pages(listing([["1", name]]), Paper.A4)
    assert ("[U+9EC4]" if pages.warning else name) in text_of(pdf_bytes(pages))


def test_a_character_that_no_font_has_is_reported_and_printed_as_its_code():
    pages = Pages(listing([["1", f"a{NO_FONT_HAS}b"]], replace(STAMP, by=NO_FONT_HAS)), Paper.A4)
    assert "U+10FFF0" in pages.warning
    text = text_of(pdf_bytes(pages))
    assert "a[U+10FFF0]b" in text
    assert "Printed by [U+10FFF0]" in text


def test_practice_is_marked_on_every_page():
    pages = pages_of(pdf(listing([["1", "x"]] * 120, replace(STAMP, is_practice=True))))
    assert len(pages) > 1
    assert all("PRACTICE" in page and "synthetic" in page for page in pages)


def test_metadata_holds_the_title_and_no_person():
    metadata = metadata_of(pdf(listing([["1", "x"]])))
    assert (metadata["Title"], metadata["Creator"], metadata["Author"]) == ("Screening log", "Screener", "")
    assert "Wei" not in str(metadata)


def test_a_picture_is_drawn_once_with_its_text():
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200"><text x="9" y="99">Apheresis</text></svg>'
    html = render("page.html").replace("</body>", "<p>line</p>" * 45 + '<h2>Timeline</h2><p><img src="t"></p></body>')
    first, second = pages_of(pdf(Document("Plan", html, images={"t": picture})))
    assert "Timeline" not in first
    assert "Apheresis" not in first
    assert "Timeline Apheresis" in second


def test_an_empty_table_says_so():
    assert "There is nothing to list." in text_of(pdf(listing([])))
