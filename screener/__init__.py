"""What a site does with its candidates: the record, and all that is read from it or added to it. It needs no display.

A site's data are a *workspace*: an encrypted database to which rows are only ever appended, each with an entry in a
chained audit trail. `workspace.py` is the one door to it. Behind that door, `actions` write and `queries` read.

Each folder imports only those before it: `base`, `store`, `site`, `accounts`, `record`, `importers`, `queries`,
`actions`, `workspace.py`, `reports`, and then `api.py`, `practice` and `selftest`.

The names below are Screener's public API, and all else is private. They are loaded on first use, because the sign-in
screen imports this package too, and must not wait for the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Assessment",
    "Case",
    "CriterionResult",
    "InputError",
    "Protocol",
    "Status",
    "UnreadableCase",
    "Verdict",
    "assess",
    "load_protocol",
    "read_cases",
]

if TYPE_CHECKING:
    from screener.api import (
        Assessment,
        Case,
        CriterionResult,
        InputError,
        Protocol,
        Status,
        UnreadableCase,
        Verdict,
        assess,
        load_protocol,
        read_cases,
    )
else:

    def __getattr__(name: str) -> object:
        if name in __all__:
            return getattr(import_module("screener.api"), name)
        raise AttributeError(f"module 'screener' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
