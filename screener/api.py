"""What `screener` exports."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

from criteria import case_file
from criteria.assessment import Assessment, CriterionResult, assess
from criteria.case import Case
from criteria.case_file import UnreadableCase
from criteria.errors import InputError
from criteria.protocol import Protocol
from criteria.protocol_file import load_protocol
from criteria.vocabulary import Status, Verdict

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
