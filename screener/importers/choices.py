"""The questions that a file can raise, and the user's answers to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, tzinfo
from typing import Literal

from criteria.base.date_text import DateOrder
from criteria.base.errors import InputError
from criteria.base.messages import tr

DecimalMark = Literal["comma", "point"]
TableKind = Literal["candidates", "results"]
Topic = Literal["date_order", "decimal_mark"]

IGNORE = "ignore"


@dataclass(frozen=True)
class Choices:
    """How a file is to be read where it does not say.

    `columns` and `tests` are the matches that the user made by hand. They are keyed by `FileColumn.key` and
    `FactMatch.key`, and hold a target or IGNORE.
    """

    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    sheet: str = ""
    kind: TableKind | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    tests: Mapping[str, str] = field(default_factory=dict)
    confirmed: frozenset[str] = frozenset()  # The facts whose `confirm` question was answered yes.
    results_date: date | None = None  # The date of any results that the file leaves undated.
    as_of: date | None = None
    zone: tzinfo | None = None  # The site's time zone, to which times in UTC are moved. None is this computer's.

    def for_column(self, key: str, place: int) -> str:
        """A column can also be named by its number, because its heading may be missing or not unique."""
        prefix = key[: key.find(":") + 1]
        return self.columns.get(key) or self.columns.get(f"{prefix}column{place + 1}", "")

    def over(self, remembered: "Choices") -> "Choices":
        """These choices, with the remembered matches filled in. An empty target here cancels a remembered one."""
        return replace(self, columns={**remembered.columns, **self.columns}, tests={**remembered.tests, **self.tests})


class Undecided(InputError):
    """The file can be read two ways. `topic` names the field of Choices that settles it."""

    def __init__(self, topic: Topic, cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.topic: Topic = topic


class NoCandidate(InputError):
    """A laboratory's file does not lead to one candidate, so the user must name one."""


class NoText(InputError):
    """A PDF is only a picture of its pages. It can still be attached, and its results typed."""


class NoDate(InputError):
    """A document has results with no day of collection, so the user must give it."""


class NothingRead(InputError):
    """A document gives no results, but it can be attached and typed from."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, tr("Attach it to the candidate in the window, and type from it."))


class NotToBeKept(InputError):
    """A file must not enter a person's record even as a document, as when it is about several patients."""


class NoTrial(InputError):
    """A list does not say which trial it is for."""


class OfMedications(InputError):
    """A table holds medications, which are read only for the candidate whose page is open."""
