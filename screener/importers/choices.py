"""What a file cannot say for itself, and so is put to the user."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, tzinfo
from typing import Literal

from criteria.base.date_text import DateOrder
from criteria.base.errors import InputError

DecimalMark = Literal["comma", "point"]
TableKind = Literal["candidates", "results"]
Topic = Literal["date_order", "decimal_mark"]

IGNORE = "ignore"


@dataclass(frozen=True)
class Choices:
    """`columns` and `tests` are keyed by `name_key` of what the file calls them, and hold a target or IGNORE."""

    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    sheet: str = ""
    kind: TableKind | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    tests: Mapping[str, str] = field(default_factory=dict)
    confirmed: frozenset[str] = frozenset()  # the facts whose `confirm` question was answered yes
    results_date: date | None = None  # for results that the file leaves undated
    as_of: date | None = None
    zone: tzinfo | None = None  # the site's, to which times in UTC are moved; None for this computer's

    def for_column(self, key: str, place: int) -> str:
        """A column may be named by its number too, since its heading may be missing or another's as well."""
        prefix = key[: key.find(":") + 1]
        return self.columns.get(key) or self.columns.get(f"{prefix}column{place + 1}", "")

    def over(self, remembered: "Choices") -> "Choices":
        """With the remembered matches, wherever these say nothing. An empty target forgets one."""
        return replace(self, columns={**remembered.columns, **self.columns}, tests={**remembered.tests, **self.tests})


class Undecided(InputError):
    """The file can be read two ways. `topic` names the field of Choices that settles it."""

    def __init__(self, topic: Topic, cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.topic: Topic = topic


class NoCandidate(InputError):
    """A laboratory's file does not lead to one candidate, so the user must name one."""


class NoTrial(InputError):
    """A list does not say which trial it is for."""
