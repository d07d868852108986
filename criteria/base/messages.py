"""The one gate through which every string that a user reads passes."""

import gettext
from functools import cache
from pathlib import Path

_lookup = cache(gettext.translation("screener", Path(__file__).parent / "locale", fallback=True).gettext)


def tr(template: str, /, **values: object) -> str:
    """Translate a template, then fill its `{named}` places. Values are never read as templates."""
    translated = _lookup(template)
    return translated.format_map(values) if values else translated
