"""A file is read and recognized in the same way whatever words Screener shows."""

import gettext
import re

import pytest

from criteria.base import messages
from tests.screener.clinic import b_all_case, enter
from tests.screener.importers.lists import read
from tests.screener.importers.reports import oru, table
from tests.screener.test_imports import bring_in, effects, preview


class Reworded(gettext.NullTranslations):
    """Keeps nothing of the English but the values."""

    def gettext(self, message):
        return " ".join(["¿", *re.findall(r"{.*?}", message)])


@pytest.fixture
def reword(monkeypatch):
    return lambda: monkeypatch.setattr(messages, "_translations", Reworded)


def test_a_file_is_still_known_to_be_another_candidate_s(workspace, reword):
    one, other = (enter(workspace, b_all_case(alt=[])) for _ in range(2))
    text = table("ALT,35,U/L,7-40,2026-03-05,Final")
    bring_in(workspace, text, one)
    reword()
    assert "ALL-001" in str(preview(workspace, text, other).error)


def test_an_undated_result_is_still_known_to_be_on_record(workspace, clock, b_all, reword):
    text = table("HBV DNA,5200,IU/mL,<20,,")
    assert effects(bring_in(workspace, text, b_all)) == ["add"]
    reword()
    clock.advance(days=1)
    assert effects(preview(workspace, text, b_all)) == ["present"]
    assert effects(preview(workspace, text.replace("5200", "520"), b_all)) == ["add"]


def test_unnamed_columns_and_tests_keep_their_keys(reword):
    reword()
    assert [column.key for column in read("1,2\n3,4\n").columns] == ["column1", "column2"]
    assert read(oru("NM|||35|U/L|||||F")).results[0].match.key == "noname"
