"""The catalog's own files."""

from pathlib import Path
from typing import Any

from criteria.base.documents import read_yaml


def read_data(name: str) -> Any:
    return read_yaml((Path(__file__).parent / name).read_text(encoding="utf-8"))
