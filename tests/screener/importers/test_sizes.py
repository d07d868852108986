"""Files that are small on disk and huge once read are refused before they are built."""

import io
import zipfile

import pytest

from criteria.cases.case_file import parse_cases
from tests.screener.importers.lists import TODAY, as_xlsx, read
from tests.screener.importers.reports import oru


def swollen(part, before, filling):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_xlsx([["id"], ["1"]]))) as clean, zipfile.ZipFile(content, "w") as archive:
        for name in clean.namelist():
            archive.writestr(
                name, clean.read(name).replace(before, filling + before) if part in name else clean.read(name)
            )
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: swollen("sheet1", b"</sheetData>", b"<row>" + b"<c/>" * 100_000 + b"</row>"), "1,000 columns"),
        (lambda: swollen("styles", b"</cellXfs>", b"<xf/>" * 400_000), "too many cells, texts"),
        (lambda: '{"resourceType": "Bundle", "entry": [' + "{}," * 1_100_000 + "{}]}", "2,000,000 values"),
        (lambda: oru("NM|X||" + "~" * 3000), "2,000 fields"),
        (lambda: "id,ecog\n" + "1," * 300_000 + "\n", "1,000 columns"),
    ],
)
def test_imports(content, cause):
    assert cause in str(read(content()).error)


@pytest.mark.parametrize(
    ("name", "start", "item", "count", "cause"),
    [
        ("a.yaml", "facts: [", "a,", 2_100_000, "1,000,000 values"),
        ("a.json", "[", "[],", 1_100_000, "2,000,000 values"),
        ("a.yaml", "", "---\na: 1\n", 100_001, "100,000 cases"),
        ("a.jsonl", "", "{}\n", 100_001, "100,000 cases"),
    ],
)
def test_case_files(name, start, item, count, cause):
    (refused,) = parse_cases(start + item * count, None, TODAY, file=name)
    assert cause in str(refused.error)
