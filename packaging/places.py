"""What the build reads, and where it writes."""

import sys
import tomllib
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION: str = _SETTINGS["project"]["version"]
PACKAGES: list[str] = _SETTINGS["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]

BUILD = ROOT / "build"
ICONS = BUILD / "icons"
NOTICES = BUILD / "THIRD-PARTY-NOTICES.txt"
DIST = ROOT / "dist"
FROZEN = DIST / ("Screener.app" if sys.platform == "darwin" else "screener")
PROGRAM = FROZEN / {"darwin": "Contents/MacOS/screener", "win32": "screener.exe"}.get(sys.platform, "screener")
