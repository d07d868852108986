"""Where the tests find their input."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "docs" / "examples"


def outside_sample(name):
    """Other people's files are not part of the project; a test that reads one skips without it."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"{name} is not here")
    return path
