"""A PDF's text is not always what its page shows. Only what a reader would see, and trust, is taken."""

import pytest

from screener.importers.choices import NoText
from tests.printed import HEAD, HEADINGS, Paper, pdf, report, report_page
from tests.screener.importers.lists import read
from tests.screener.importers.outcomes import values

ALT = ["ALT", "147", "U/L", "7-40"]
AST = ["AST", "29", "U/L", "13-35"]


def page(alt="147"):
    """ALT's value starts at x = 220 on the baseline y = 136."""
    return report_page([["ALT", alt, "U/L", "7-40"], AST])


def why_unread(paper):
    alt, ast = [each for each in read(pdf(paper)).results if each.entry]
    assert alt.entry.is_pending and ast.entry.text == "29"
    return alt.note


def test_a_raised_figure_after_ten_is_a_power():
    paper = report_page([["HBV DNA", "3.2×10", "IU/mL"], ["Platelets", "131", "10"]]).text(250, 132, "3", 6)
    viral_load, platelets = read(pdf(paper.text(310, 148, "9", 6).text(313, 152, "/L"))).results
    assert (viral_load.entry.text, platelets.reported.unit) == ("3200", "10⁹/L")


@pytest.mark.parametrize("x, size", [(235, 6), (235, 10), (217, 6)])
def test_a_footnotes_mark_is_no_digit(x, size):
    assert values(pdf(page().text(x, 132, "1", size)), "alt") == ["147"]


def test_a_raised_figure_after_a_result_of_ten_may_be_either():
    assert "power or a footnote" in why_unread(page("10").text(230, 132, "2", 6))


def test_a_small_figure_on_the_line_is_no_digit_either():
    assert why_unread(page().text(235, 136, "1", 6))


def test_bold_that_is_faked_by_printing_twice_is_read_once():
    assert values(pdf(page("111").text(40, 300, "Comment").text(220.4, 136.2, "111")), "alt") == ["111"]


def test_letters_that_are_set_wide_apart_are_one_word():
    assert values(pdf(page("").text(220, 136, "147", state="2.5 Tc")), "alt") == ["147"]


@pytest.mark.parametrize("ends", [(219, 133, 236, 133), (218, 138, 237, 127)])
def test_a_value_that_is_struck_out_is_not_read(ends):
    assert "struck out" in why_unread(page().line(*ends))


def test_an_underline_strikes_nothing_out():
    assert values(pdf(page().line(219, 137.5, 236, 137.5)), "alt") == ["147"]


def test_a_date_that_is_struck_out_is_not_used():
    results = read(pdf(page().line(94, 77, 146, 77))).results
    assert [each.entry for each in results] == [None, None]


def test_a_value_that_is_painted_over_is_not_read():
    assert "no value" in why_unread(page().fill(218, 125, 240, 140, gray=1))
    assert "over other text" in why_unread(page().fill(218, 125, 240, 140, gray=1).text(220, 136, "20"))
    assert "cut off or covered" in why_unread(page().fill(230, 125, 240, 140, gray=1))


@pytest.mark.parametrize("state", ["3 Tr", "1 g", "0 0 1 1 re W n"])
def test_text_that_does_not_show_is_not_read(state):
    assert "no value" in why_unread(page("").text(220, 136, "147", state=state))


def test_white_headings_on_a_dark_band_are_read():
    paper = report_page([ALT], headings=("",)).fill(30, 108, 500, 124, gray=0.2).row(120, HEADINGS, state="1 g")
    assert values(pdf(paper), "alt") == ["147"]


@pytest.mark.parametrize("style", [{"size": 40, "angle": 30}, {"size": 60}, {"size": 14, "state": "0.85 g"}])
def test_a_watermark_is_no_part_of_the_table_but_is_heeded(style):
    assert values(pdf(page().text(190, 150, "COPY 1", **style)), "alt") == ["147"]
    assert values(pdf(page().text(190, 150, "PRELIMINARY", **style)), "alt") == ["pending"]


@pytest.mark.parametrize("kind", ["StrikeOut", "Square /IC [1 1 1]", "Stamp"])
def test_a_value_under_an_annotation_is_not_read(kind):
    assert "marked its row" in why_unread(page().annotate(218, 126, 240, 140, f"/Subtype /{kind}"))


def test_a_note_in_the_margin_holds_back_its_row_and_a_highlight_does_not():
    assert "written beside it" in why_unread(page().annotate(500, 126, 560, 140, "/Subtype /FreeText /Contents (174)"))
    assert values(pdf(page().annotate(218, 126, 240, 140, "/Subtype /Highlight")), "alt") == ["147"]


def test_what_was_typed_into_a_form_is_read():
    field = "/Subtype /Widget /FT /Tx /T (alt) /V (147) /DA (/F 10 Tf 0 g) /F 4"
    assert values(pdf(page("").annotate(219, 126, 270, 140, field)), "alt") == ["147"]


@pytest.mark.parametrize("rotation, corner", [(90, (0.84, 0.38)), (180, (0.62, 0.84)), (270, (0.16, 0.62))])
def test_a_turned_page_is_read_and_its_spots_are_where_they_show(rotation, corner):
    paper = page()
    paper.entries = f"/Rotate {rotation}"
    alt = read(pdf(paper)).results[0]
    _, left, top, right, bottom = alt.reported.spot
    assert alt.entry.text == "147" and ((left + right) / 2, (top + bottom) / 2) == pytest.approx(corner, abs=0.01)


def test_a_table_that_is_drawn_sideways_is_read():
    paper = page()
    paper.parts.insert(0, "0 1 -1 0 842 0 cm")
    paper.entries = "/MediaBox [0 0 842 595]"
    assert values(pdf(paper), "alt") == ["147"]


def test_a_character_without_a_meaning_holds_back_its_row():
    assert "does not name" in why_unread(page("\ue001147"))


def scanned():
    return Paper().scan()


@pytest.mark.parametrize(
    "paper",
    [
        scanned(),
        scanned().table(64, [*HEAD, HEADINGS, ALT], state="3 Tr"),
        page().scan(),
        scanned().text(40, 20, "Fax from Example Hospital"),
        Paper().table(100, [["\ue001\ue002\ue003", "\ue004\ue005"]] * 5),
    ],
    ids=["bare", "invisible text", "text behind", "fax", "no character map"],
)
def test_a_scan_is_to_be_attached_and_typed_from(paper):
    error = read(pdf(paper)).error
    assert isinstance(error, NoText) and "type its results" in str(error)


def test_a_scan_among_pages_of_text_gets_a_note():
    reading = read(pdf(page(), scanned(), Paper()))
    assert len(reading.results) == 2 and [note[:20] for note in reading.notes] == ["Page 2 is a picture,"]


def test_a_report_on_a_pictured_letterhead_is_read():
    reading = read(pdf(scanned().table(64, [*HEAD, HEADINGS, ALT])))
    assert reading.results[0].entry.text == "147" and not reading.notes


LOCKED = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >> /ID [<01> <01>]"


@pytest.mark.parametrize(
    "content, said",
    [
        (report([ALT])[:-400], "cut short"),
        (b"%PDF-1.7\nnonsense\n%%EOF", "damaged"),
        (pdf(page(), trailer=LOCKED), "password"),
        (pdf(*[Paper()] * 101), "at most 100 pages"),
        (pdf(Paper().raw("0 0 m 1 1 l S " * 30_001)), "too much"),
        (pdf(Paper().table(100, [["Dear colleague,"], ["Thank you for seeing this patient."]])), "no table of results"),
    ],
    ids=["cut short", "damaged", "password", "many pages", "crowded", "letter"],
)
def test_a_file_that_cannot_be_read_says_why(content, said):
    assert said in str(read(content).error)


def test_a_pdf_is_known_by_its_content():
    assert values(b"\r\n" + report([ALT]), "alt", name="labs.csv") == ["147"]
