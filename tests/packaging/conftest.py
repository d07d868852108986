import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def script(monkeypatch):
    """Imports a module of packaging/, which is no package because `packaging` is a library's name."""
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module
