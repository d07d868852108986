"""Synthetic referral lists, and the ways to read them."""

import csv
import io
import random
from datetime import date, timedelta

from openpyxl import Workbook

from criteria.protocols.loading import load_protocol
from screener.importers.choices import Choices
from screener.importers.reading import read_source
from screener.importers.source import Source

B_ALL, LUPUS = "NCT04684147", "NCT05765006"
TODAY = date(2026, 4, 1)


def read(content, protocol=B_ALL, name="file", **choices):
    data = content.encode() if isinstance(content, str) else content
    return read_source(Source(name, data), load_protocol(protocol), Choices(**choices), TODAY)


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(*sheets):
    """A cell may be a pair of a value and its number format."""
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for number, row in enumerate(rows, 1):
            for place, cell in enumerate(row, 1):
                value, pattern = cell if isinstance(cell, tuple) else (cell, None)
                written = sheet.cell(number, place, value)
                written.number_format = pattern or written.number_format
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def referrals(count, seed=1):
    """A year of referrals, each with its own dates and values."""
    chance = random.Random(seed)
    rows = []
    for number in range(1, count + 1):
        consent = date(2025, 3, 1) + timedelta(chance.randrange(365))
        screening = consent + timedelta(chance.randrange(4))
        in_mg = chance.random() < 0.5
        rows.append(
            {
                "id": f"{number:06}",
                "consent": consent,
                "screening": screening,
                "birth_date": date(1950, 1, 1) + timedelta(chance.randrange(21000)),
                "sex": chance.choice(["female", "male"]),
                "leukemia_type": chance.choice(["b_all"] * 9 + ["t_all"]),
                "prior_lines": chance.randrange(5),
                "ph_positive": chance.choice(["no", "no", "yes", ""]),
                "cd19": chance.choice(["positive"] * 8 + ["negative", "pending"]),
                "marrow_blasts": chance.randrange(10, 990) / 10,
                "ecog": chance.randrange(3),
                "ALT (U/L)": chance.randrange(8, 160),
                "alt high": chance.choice([33, 40, 50]),
                "creatinine": chance.randrange(50, 220) / 100 if in_mg else chance.randrange(45, 190),
                "creatinine unit": "mg/dL" if in_mg else "umol/L",
                "creatinine high": 1.1 if in_mg else 97,
                "Weight (kg)": chance.randrange(420, 1100) / 10,
                "active_infection": chance.choice(["no"] * 6 + ["yes"]),
                "prior_car_t": chance.choice(["no"] * 12 + ["yes"]),
                "results date": screening - timedelta(chance.randrange(5)),
                "notes": "Synthetic",
            }
        )
    return [list(rows[0]), *(list(row.values()) for row in rows)]
