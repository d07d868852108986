"""A table's columns and what each was matched to, as the preview shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from criteria.errors import InputError, quoted
from criteria.translation import tr
from screener.importers.names import name_key


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    key: str  # under which Choices holds a correction
    target: str = ""  # empty if it is ignored
    unit: str = ""  # from its heading
    sample: str = ""
    why_ignored: str = ""
    fault: str = ""  # keeps the file from being read until the column is matched otherwise
    unconfirmed: str = ""  # the key of the fact that it would be, if that fact's question were answered yes


def without_doubles(columns: Sequence[Column]) -> list[Column]:
    """Which of two columns for one thing is right is not for us to guess."""
    first: dict[str, Column] = {}
    checked = []
    for column in columns:
        other = first.setdefault(column.target, column) if column.target else column
        fault = tr("It holds the same as {other}. Ignore or rename one of the two.", other=quoted(other.heading))
        checked.append(column if other is column else replace(column, fault=fault))
    return checked


def check_columns(columns: Sequence[Column]) -> None:
    for column in columns:
        if column.fault:
            raise InputError(column.fault, place=(column.heading,))


def column_keys(headings: Sequence[str]) -> list[str]:
    """Columns of one heading, or of none, are told apart by their place."""
    keys = [name_key(heading) for heading in headings]
    return [key if key and key not in keys[:place] else f"{key}@{place + 1}" for place, key in enumerate(keys)]
