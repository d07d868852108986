"""Replacing a file that is open elsewhere. Windows' refusal is imitated, so that this runs on any system."""

from pathlib import Path

import pytest

from screener.base.errors import StorageError
from screener.store import layout


@pytest.fixture
def held_open(tmp_path, monkeypatch):
    def hold(tries):
        replace, refusals = Path.replace, iter(range(tries))

        def refusing(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", refusing)
        monkeypatch.setattr(layout, "_IS_WINDOWS", True)
        monkeypatch.setattr(layout, "_PAUSES_SECONDS", (0, 0, 0))
        (tmp_path / "file").write_bytes(b"old")
        return tmp_path / "file"

    return hold


def test_a_file_held_briefly_is_replaced(held_open):
    file = held_open(3)
    layout.write_atomically(file, b"new")
    assert file.read_bytes() == b"new"


def test_a_file_held_for_good_is_reported_and_left_whole(held_open):
    file = held_open(99)
    with pytest.raises(StorageError):
        layout.write_atomically(file, b"new")
    assert [each.read_bytes() for each in file.parent.iterdir()] == [b"old"]
