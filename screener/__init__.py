"""Screener's public API: `load_protocol`, `read_cases`, `assess` and their result types. All else is private.

They are loaded on first use: the login screen imports this package too, and must not wait for the engine.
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
