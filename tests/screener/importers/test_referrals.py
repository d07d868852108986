import csv
import io
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest
from openpyxl import load_workbook

from criteria.protocols.loading import load_protocol
from criteria.results.assessment import assess
from screener.importers.referrals.prescreen import Prescreener
from screener.importers.tables import workbook
from screener.reports.referral_template import template_csv, template_xlsx
from tests.screener.importers.lists import B_ALL, LUPUS, as_csv, as_xlsx, read, referrals

SHARED_LIST = Path(__file__).parents[4] / "shared" / "cases" / "candidates.csv"
HEADINGS = ["id", "screening", "sex", "cd19", "marrow_blasts", "Weight (kg)", "active_infection", "results date"]
CLEAN = [
    HEADINGS,
    ["001", "2026-03-16", "female", "negative", "62.5", "58.5", "yes", "2026-03-04"],
    ["002", "2026-03-05", "male", "positive", "4", "", "no", "2026-03-17"],
]
CHINESE = [
    ["编号", "筛选日期", "性别", "CD19 expression", "骨髓原始细胞（%）", "体重(公斤)", "Active infection", "检验日期"],
    ["001", "2026年3月16日", "女", "阴性", "６２.５", "58.5", "是", "2026/3/4"],
    ["002", "2026年3月5日", "男", "阳性", "4", "", "否", "2026/3/17"],
]
EUROPEAN = [
    [f" {heading.upper()} " for heading in HEADINGS],
    ['="001"', "16.03.2026", " F", "NEG", "62,5%", "58,5", "Y", "04.03.2026"],
    ["'002", "05.03.2026", "M", "Pos", "4 %", "n/a", "FALSE", "17.03.2026"],
]
AMERICAN = [
    HEADINGS,
    ["001", "3/16/2026", "Female", "Negative", "62.5", "58.5 kg", "TRUE", "04-Mar-2026"],
    ["002", "3/5/2026", "Male", "Positive", "4", "-", "No", "17-Mar-2026"],
]
EXCEL = [
    HEADINGS,
    [(1, "000"), date(2026, 3, 16), "F", "negative", (0.625, "0.0%"), 58.5, True, 46085],
    ["002", datetime(2026, 3, 5), "M", "positive", (4, '0"%"'), None, False, date(2026, 3, 17)],
]


def cases(reading):
    assert [str(error) for error in (reading.error, *(row.error for row in reading.rows)) if error] == []
    return [row.case.as_raw() for row in reading.rows]


def values(content, key, **choices):
    reading = read(content, **choices)
    return [str(row.error) if row.error else row.case.entries[key][0].text for row in reading.rows]


@pytest.mark.parametrize(
    "content",
    [
        as_csv(CLEAN).encode("utf-8-sig"),
        as_csv(CLEAN, "\t").encode("utf-16"),
        as_csv(CHINESE).encode("gb18030"),
        ("Überweisungen März\r\n\r\n" + as_csv(EUROPEAN, ";") + ";;;\r\n").encode("cp1252"),
        "sep=;\n" + as_csv(EUROPEAN, ";"),
        as_csv(AMERICAN),
        as_csv([["Name", "Ward 7"], [], *CLEAN[:2], [], HEADINGS, CLEAN[2], ["Total", "", "", "", "66.5"]]),
        as_csv([HEADINGS, ["", "", "-", "", "%", "kg", "", ""], *CLEAN[1:]]),
        as_csv([row[::-1] for row in CLEAN]),
        as_xlsx([["Read me"]], [["Referrals"], [], *EXCEL]),
    ],
    ids=range(10),
)
def test_a_list_as_people_save_it_reads_like_a_clean_one(content):
    assert cases(read(content)) == cases(read(as_csv(CLEAN)))


def test_a_clean_list():
    first, second = cases(read(as_csv(CLEAN)))
    assert (first["id"], first["as_of"]) == ("001", "2026-03-16")
    assert first["facts"]["weight"] == {"value": "58.5", "unit": "kg", "date": "2026-03-04"}
    assert first["facts"]["active_infection"] == {"value": "yes"}
    assert "weight" not in second["facts"]


@pytest.mark.skipif(not SHARED_LIST.exists(), reason="needs the shared cases")
def test_the_acceptance_list():
    found = {row.id: assess(row.case) for row in read(SHARED_LIST.read_bytes()).rows}
    failed = {key: [each.code for each in found[key].criteria if each.status == "fail"] for key in found}
    assert failed == {"001": [], "002": ["IN07"], "003": ["IN10", "EX01"], "004": ["IN02", "IN08", "EX03"]}
    assert found["001"].verdict == "incomplete"


def test_a_date_order_that_the_column_does_not_prove_is_asked():
    content = "id,dob,screening\n1,03/04/1990,16/03/2026\n2,05/06/1991,02/03/2026\n"
    assert "03-Apr-1990 or 04-Mar-1990" in read(content).undecided["date_order"].cause
    assert values(content, "birth_date", date_order="day_first") == ["1990-04-03", "1991-06-05"]
    assert "contradict" in values(content, "birth_date", date_order="month_first")[1]


def test_dates_in_both_orders_leave_the_doubtful_ones_unread():
    read_dates = values("id,dob\n1,13/04/1990\n2,04/13/1990\n3,03/04/1990\n", "birth_date", date_order="day_first")
    assert read_dates[:2] == ["1990-04-13"] * 2 and "both orders" in read_dates[2]


def test_short_years_are_read_only_once_the_order_is_given():
    content = "id,dob\n1,16-Mar-58\n2,3/4/01\n"
    assert "date_order" in read(content).undecided
    assert values(content, "birth_date", date_order="month_first") == ["1958-03-16", "2001-03-04"]


def test_dates_that_a_spreadsheet_half_converted_are_refused():
    content = as_xlsx([["id", "dob"], ["1", "16/03/1990"], ["2", date(1990, 4, 3)]])
    assert "swapped" in values(content, "birth_date")[1]


def test_a_month_in_a_workbook_stays_a_month():
    assert values(as_xlsx([["id", "dob"], ["1", (date(1998, 7, 1), "mmm-yy")]]), "birth_date") == ["1998-07"]


@pytest.mark.parametrize(
    ("cells", "choices", "first"),
    [
        (["6,500", "7"], {}, None),
        (["6,500", "7,25"], {}, "6.500"),
        (["6,500", "1,234,567"], {}, "6500"),
        (["6,500", "7"], {"decimal_mark": "point"}, "6500"),
        (["6,500", "7,25", "7.25"], {}, None),
        (["6,500", "7,25"], {"decimal_mark": "point"}, None),
        (["6.500", "7,25"], {}, None),
        (["6.500", "7"], {}, None),
        (["6.500", "7.25"], {}, "6.500"),
        (["6.500", "7"], {"decimal_mark": "comma"}, "6500"),
        (["0,125", "7"], {}, "0.125"),
    ],
)
def test_three_digits_after_a_mark_are_never_guessed(cells, choices, first):
    content = as_csv([["id", "WBC (/uL)"], *enumerate(cells)], ";")
    found = values(content, "wbc", protocol=LUPUS, **choices)[0]
    assert found == first if first else "could be 6.5 or 6500" in found


def test_a_comma_that_its_column_settled_is_reported():
    assert read("id;WBC (10^9/L)\n1;6,500\n2;7,25\n", LUPUS).notes == ["WBC (10^9/L): “6,500” was read as 6.5."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,weight (kg),notes\n1,58,5,\n2,60,\n", "4 cells, under 3 headings"),
        ("id,ecog,prior_lines,notes\n1,2,\n2,1,2,\n", "3 cells, under 4 headings"),
        ("id,ALT (U/L),alt unit\n1,35,ukat/L\n", "Both µkat/L and U/L"),
        ("id,creatinine\n1,0.9\n", "needs its unit"),
        ("id,hbsag\n1,-\n", "not a result"),
        ("mrn,ecog\n1.23457E+11,1\n", "digits are lost"),
        ("id,protocol\n1,NCT05765006\n", "The row is for"),
    ],
)
def test_a_row_that_could_be_misread_is_refused(content, cause):
    error = read(content, name="list.csv").rows[0].error
    assert cause in str(error) and str(error).startswith("list.csv, line 2")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,ALT (U/L),SGPT (U/L)\n1,2,3\n", "the same as “ALT (U/L)”"),
        ("id,Creatinine (g/L)\n1,2\n", "not measured in"),
        ('id,ecog,notes\n1,1,"open\n2,1,x\n', "quotation mark"),
        ('id,ecog,notes\n1,1,"a\n2,1,x\n3,1,b"\n', "quotation mark"),
        ("this,that\nx,y\n", "None of its columns"),
        ("", "nothing in it"),
        (b"\xd0\xcf\x11\xe0....", "Excel 97"),
        (b"PK\x03\x04....", "damaged"),
        ("id,ecog\n" + "1,1\n" * 100_001, "100,000 rows"),
        ("id" + ",x" * 1001 + "\n1\n", "1,000 columns"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    reading = read(content)
    assert cause in str(reading.error) and not reading.rows


def test_a_workbook_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 100_000)
    content = io.BytesIO(as_xlsx(CLEAN))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", " " * 100_000)
    assert "unpacks to more" in str(read(content.getvalue()).error)


def test_a_workbook_that_declares_xml_entities_is_refused():
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_xlsx(CLEAN))) as clean, zipfile.ZipFile(content, "w") as archive:
        for name in clean.namelist():
            declaration = b'<!DOCTYPE worksheet [<!ENTITY a "aaaa">]><worksheet'
            archive.writestr(name, clean.read(name).replace(b"<worksheet", declaration))
    assert "not an Excel workbook, or it is damaged" in str(read(content.getvalue()).error)


def test_columns_that_may_be_something_else_are_listed_as_ignored():
    content = "id,Creatinine (urine),Blasts,SpO2,Hb,alt high,Age (months)\n1,90,5,97,120,40,30\n"
    reading = read(content)
    assert cases(reading)[0].get("facts") is None
    assert all(column.why_ignored for column in reading.columns[1:])
    assert reading.unconfirmed == ["spo2_room_air"]
    chosen = read(content, confirmed={"spo2_room_air"}, columns={"blasts": "marrow_blasts"})
    assert set(cases(chosen)[0]["facts"]) == {"marrow_blasts", "spo2_room_air"}


def test_a_row_that_names_medications_does_not_count_as_reviewed():
    content = "id,medications_reviewed,Current drugs\n1,2026-04-01,rituximab\n2,2026-04-01,\n"
    assert [bool(row.case.medications_reviewed) for row in read(content, LUPUS).rows] == [False, True]


def test_a_score_by_its_items():
    (row,) = read('id,SLEDAI present,SLEDAI absent\n1,"arthritis, Low complement",rest\n', LUPUS).rows
    assert row.case.entries["sledai"][0].value.score().low == 6


@pytest.mark.parametrize("trial", [B_ALL, LUPUS])
def test_every_column_of_a_template_is_recognized(trial):
    protocol = load_protocol(trial)
    book = load_workbook(io.BytesIO(template_xlsx(protocol)))
    headings = [cell.value for cell in book.active[1]]
    assert headings == next(csv.reader([template_csv(protocol).decode("utf-8-sig")]))
    book.active["A2"] = "007"
    book.save(filled := io.BytesIO())
    reading = read(filled.getvalue(), trial)
    assert [row.id for row in reading.rows] == ["007"]
    assert all(column.target and not column.fault for column in reading.columns)
    assert {fact.key for fact in protocol.facts_at("screening")} <= {column.target for column in reading.columns}


@pytest.mark.parametrize("trial", [B_ALL, LUPUS])
def test_the_prescreen_says_what_a_full_assessment_says(trial):
    headings, *rows = referrals(120)
    # Rows that share their entries and differ only in dates, or the other way round, are what could be confused.
    for number, row in enumerate(rows[40:], 40):
        row[3:] = rows[number % 5][3:]
        row[1:3] = [day if number % 7 else "" for day in (rows[number % 3][1], rows[number % 4][2])]
        row[3] = row[3] if number % 6 else ""
    decide = Prescreener(load_protocol(trial))
    for row in read(as_csv([headings, *rows]), trial).rows:
        quick, full = (
            [(each.code, each.status, each.explanation, each.needs, each.clears_on) for each in found.criteria]
            for found in (decide(row.case), assess(row.case))
        )
        assert quick == full
