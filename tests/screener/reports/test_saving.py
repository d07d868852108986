import errno

import pytest

from criteria.base.errors import InputError
from screener.store.saving import save_report


def test_an_earlier_report_is_replaced_but_no_other_file(tmp_path):
    for name in ("summary.pdf", "case.yaml"):
        (tmp_path / name).write_bytes(b"old")
    save_report(tmp_path / "summary.pdf", ".pdf", b"new")
    with pytest.raises(InputError, match="left as it is"):
        save_report(tmp_path / "case.yaml", ".pdf", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"summary.pdf": b"new", "case.yaml": b"old"}


def test_a_full_disk_leaves_the_earlier_report_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "summary.pdf").write_bytes(b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match=r"summary\.pdf: The disk is full"):
        save_report(path, ".pdf", b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
