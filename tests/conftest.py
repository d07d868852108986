import os

import pytest

# Set before Qt is imported. "minimal" would draw no text into PDFs.
os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the workspace of whoever runs it, on any system."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setattr("screener.store.folder.user_data_path", lambda name, **_: folder / name)
    monkeypatch.setattr("screener.practice.PLAYED_AHEAD", folder / "played-ahead")
    monkeypatch.delenv("SCREENER_PASSWORD", raising=False)
    return folder


@pytest.fixture
def only_referrals_in_practice(monkeypatch):
    """The real builder, without the history that takes it seconds."""
    from screener.practice.script import read_script

    monkeypatch.setattr("screener.practice.read_script", lambda size: read_script(5 if size is None else size))
