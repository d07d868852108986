import pytest
from PySide6.QtWidgets import QWidget


@pytest.fixture(autouse=True)
def no_real_printers(tmp_path, monkeypatch):
    """Qt asks CUPS for the default printer. A test must not reach the ones of whoever runs it."""
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-cups"))


@pytest.fixture
def parent(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    widget.show()
    return widget
