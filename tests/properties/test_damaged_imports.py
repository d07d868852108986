"""Whatever is done to a file, reading it gives entries or an error, and importing it stores all or nothing."""

import io
import json
import random
import zipfile

import pytest

from criteria.base.errors import InputError
from criteria.results.assessment import assess
from screener.importers.choices import Choices
from screener.importers.source import Source
from tests.screener.clinic import B_ALL, Clock, b_all_case, enter, set_up
from tests.screener.importers.lists import as_csv, as_xlsx, read, referrals
from tests.screener.importers.reports import alt, bundle, observation, oru, table

RESULTS = table(
    "ALT,131,U/L,7-40,2026-03-05 08:30,Final", "ALT,,,,2026-03-05,Cancelled", "HBsAg,0.2,S/CO,<1,5/13/2025,"
)
FILES = {
    "list": as_csv(referrals(3)).encode(),
    "workbook": as_xlsx(referrals(3)),
    "table": ("MRN: 481,DOB: 1995-06-20\n" + RESULTS).encode(),
    "hl7": oru("NM|1742-6^ALT^LN||131|U/L|7-40|H|||C|||202603050830+0800", "SN|42595-9^^LN||<^20|IU/mL|||||F").encode(),
    "fhir": bundle(alt(131, issued="2026-03-05T10:00:00Z"), observation("89247-1", valueInteger=1)).encode(),
}
DEBRIS = [*(each.encode() for each in '",;\t\n|^~\\&{}[]:<>-./%e０²阴'), b"\0", b"\xff", b"9" * 40, b"pending", b"0000"]
ODD_VALUES = [None, True, "", "x", -1, 1e300, [], {}, [[]], [None], {"value": {}}, "\ud800", "0001-01-01T00:01:00Z"]


def with_damaged_bytes(data, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = chance.choice([start, start + 1, start + 1, start + chance.randrange(30), len(data)])
        data = data[:start] + chance.choice([b"", data[start:end] * 2, *chance.sample(DEBRIS, 3)]) + data[end:]
    return data


def with_a_damaged_part(data, chance):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(content, "w") as new:
        victim = chance.choice([*old.namelist(), *["xl/worksheets/sheet1.xml"] * 8])
        for name in old.namelist():
            new.writestr(name, with_damaged_bytes(old.read(name), chance) if name == victim else old.read(name))
    return content.getvalue()


def with_odd_values(node, chance):
    if chance.random() < 0.03:
        return chance.choice(ODD_VALUES)
    if isinstance(node, dict):
        return {key: with_odd_values(value, chance) for key, value in node.items()}
    return [with_odd_values(each, chance) for each in node] if isinstance(node, list) else node


def damaged(kind, seed):
    chance, data = random.Random(seed), FILES[kind]
    if seed % 2 and kind == "workbook":
        return with_a_damaged_part(data, chance)
    if seed % 2 and kind == "fhir":
        return json.dumps(with_odd_values(json.loads(data), chance)).encode()
    return with_damaged_bytes(data, chance)


@pytest.mark.parametrize("kind", FILES)
def test_a_damaged_file_is_read_or_refused(kind):
    for seed in range(60 if kind == "workbook" else 250):
        reading = read(damaged(kind, seed))
        assert bool(reading.error) != bool(reading.rows or reading.results), seed
        assert all((each.entry and each.entry.date) or each.note for each in reading.results), seed
        assert all(row.error or assess(row.case).verdict for row in reading.rows[:1]), seed


@pytest.mark.parametrize("kind", FILES)
def test_a_damaged_file_is_imported_as_previewed_or_not_at_all(kind, tmp_path):
    workspace, _ = set_up(tmp_path / "workspace", Clock())
    with workspace:
        candidate = None if kind in ("list", "workbook") else enter(workspace, b_all_case(), hospital_number="481")
        for seed in range(25):
            source, head = Source("file", damaged(kind, seed)), workspace.audit.head()
            preview = workspace.imports.preview(source, B_ALL, Choices(), attempt_id=candidate)
            if preview.error or preview.reading.open_question:
                with pytest.raises(InputError):
                    workspace.imports.commit(preview)
                assert workspace.audit.head() == head, seed
                continue
            workspace.imports.commit(preview)
            assert (workspace.audit.head() != head) == preview.writes, seed
            assert not workspace.imports.preview(source, B_ALL, Choices(), attempt_id=candidate).writes, seed
        assert workspace.backups.verify().is_clean
