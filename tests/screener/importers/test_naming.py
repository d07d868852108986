"""Whether the text of a letter or a report names the person that it is about to be attached to."""

import pytest

from screener.importers.patients import Patient, is_named_in


@pytest.mark.parametrize(
    ("text", "name", "is_named"),
    [
        ("Dear colleague,\nI saw O'NEIL, Zoe today", "Zoë O’Neil", True),
        ("I saw Zoe Smith today", "Zoë O’Neil", False),
        ("Liver clinic, Nanjing", "Li Na", False),
        ("姓名：王 芳 性别：女", "王芳", True),
        ("姓名：王伟", "王芳", False),
        ("MRN h 77001", "Li Na", True),
        ("Subject SLE-017", "", True),
        ("MRN H77002", "", False),
    ],
)
def test_a_number_or_the_whole_name_is_needed(text, name, is_named):
    assert is_named_in(text, Patient(("H-77001",), name, candidate="SLE-017")) == is_named
