"""A table's columns and what each was matched to, as the preview shows them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from screener.importers.names import name_key


@dataclass(frozen=True)
class FileColumn:
    place: int
    heading: str
    key: str  # under which Choices holds a correction
    target: str = ""  # empty if it is ignored
    unit: str = ""  # from its heading
    sample: str = ""
    why_ignored: str = ""
    fault: str = ""  # keeps the file from being read until the column is matched otherwise
    unconfirmed: str = ""  # the key of the fact that it would be, if that fact's question were answered yes
    is_hidden: bool = False  # in its workbook, and so left out
    varies: bool = False  # Its cells differ, so in a table of results it may be what tells two patients apart.
    is_dismissed: bool = False  # The user has said to ignore it, or it is known to say nothing of a result.

    @property
    def may_matter(self) -> bool:
        return not (self.target or self.is_dismissed or self.unconfirmed)

    @property
    def name(self) -> str:
        return self.heading[:200] or tr("Column {number}", number=self.place + 1)


class UnreadColumn(InputError):
    """A column that is not read may change what results mean, so the user must say what it is."""

    def __init__(self, column: FileColumn) -> None:
        cause = tr(
            "The column {name}, with values such as {value}, may change what the results mean.",
            name=quoted(column.name),
            value=quoted(column.sample),
        )
        super().__init__(cause, tr("Say what it holds, or that it can be ignored."))
        self.column = column


def without_doubles(columns: Sequence[FileColumn], repeatable: Collection[str] = ()) -> list[FileColumn]:
    """Which of two columns for one thing is right is not for us to guess."""
    first: dict[str, FileColumn] = {}
    checked = []
    for column in columns:
        is_single = column.target and column.target not in repeatable
        other = first.setdefault(column.target, column) if is_single else column
        fault = tr("It holds the same as {other}. Ignore or rename one of the two.", other=quoted(other.heading))
        checked.append(column if other is column else replace(column, fault=fault))
    return checked


def without_hidden(columns: Sequence[FileColumn], hidden: Collection[int], chosen: Collection[int]) -> list[FileColumn]:
    """What a workbook does not show is not read, unless the user matches it by hand."""
    shown = {column.target for column in columns if column.place not in hidden}
    return [
        replace(
            column,
            target="",
            fault="",
            unconfirmed="",
            why_ignored=tr("Hidden in the workbook."),
            is_hidden=True,
            is_dismissed=column.is_dismissed or bool(column.target and column.target in shown - {"flag", "comment"}),
        )
        if column.place in hidden and column.place not in chosen
        else column
        for column in columns
    ]


def check_columns(columns: Sequence[FileColumn]) -> None:
    for column in columns:
        if column.fault:
            raise InputError(column.fault, place=(column.heading,))


def column_keys(headings: Sequence[str]) -> list[str]:
    """Columns of one heading, or of none, are told apart by their place."""
    keys = [name_key(heading) for heading in headings]
    return [key if key and key not in keys[:place] else f"{key}@{place + 1}" for place, key in enumerate(keys)]
