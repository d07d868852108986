"""The public API, which `screener` exports. It decides cases from files, and needs no workspace."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from criteria.base.errors import InputError
from criteria.base.statuses import Status, Verdict
from criteria.cases import case_file
from criteria.cases.case import Case
from criteria.cases.case_file import UnreadableCase
from criteria.protocols.loading import load_protocol
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment, CriterionResult, assess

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


def read_cases(
    path: str | Path, protocol: Protocol | None = None, *, today: date | None = None
) -> Iterator[Case | UnreadableCase]:
    """Every case in a YAML, JSON or JSON Lines file, in order.

    `protocol` replaces the one that a case names. `today` dates a case that gives no date of its own.
    Raises InputError if the file itself cannot be read.
    """
    return case_file.read_cases(path, protocol, today or date.today())
