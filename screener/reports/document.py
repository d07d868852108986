"""A document, ready to be laid out on pages of any size."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import partial
from typing import TypeVar

from criteria.base.dates import show_day
from criteria.base.messages import tr

T = TypeVar("T")

# Qt lays out this many in about 50 ms, and cannot be interrupted.
ROWS_AT_ONCE = 40


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@dataclass(frozen=True)
class Document:
    """`html` is Qt's subset of HTML. Every other text is plain.

    A table's `<thead>` repeats on each page and no row is split, so a table of one row keeps its content together.
    `<p><img src="NAME"></p>` draws `images[NAME]`, an SVG, as wide as the page.
    A long table is cut short in `html`. Each of `sequels` gives some more of its rows, as a table with no heading.
    """

    title: str  # heads every page, and is the PDF's title
    html: str
    subtitle: str = ""
    mark: str = ""  # boxed on every page, such as DRAFT
    stamp: str = ""  # at the foot of every page
    is_practice: bool = False
    is_landscape: bool = False
    images: Mapping[str, str] = field(default_factory=dict)
    file_name: str = ""
    sequels: Sequence[Callable[[], str]] = ()

    @property
    def file_stem(self) -> str:
        return file_stem(self.file_name or self.title)


@dataclass(frozen=True)
class Stamp:
    """Who printed and when. `audit_head` lets the paper vouch for the audit trail as it then stood."""

    at: datetime
    by: str = ""
    audit_head: str = ""
    is_practice: bool = False

    @classmethod
    def now(cls) -> "Stamp":
        """For paper that comes from no workspace, and so from no known user."""
        return cls(datetime.now().astimezone())

    @property
    def practice_notice(self) -> str:
        return practice_notice() if self.is_practice else ""

    def __str__(self) -> str:
        when = show_moment(self.at)
        printed = (
            tr("Printed by {user}, {when}", user=self.by, when=when) if self.by else tr("Printed {when}", when=when)
        )
        return " · ".join([printed, tr("Audit trail at {head}", head=self.audit_head)]) if self.audit_head else printed


def sequels_of(rows: Sequence[T], html_of: Callable[[Sequence[T]], str]) -> list[Callable[[], str]]:
    """For all but the first `ROWS_AT_ONCE`."""
    starts = range(ROWS_AT_ONCE, len(rows), ROWS_AT_ONCE)
    return [partial(html_of, rows[start : start + ROWS_AT_ONCE]) for start in starts]


def practice_notice() -> str:
    return tr("Practice data: every patient is synthetic. Not for a trial's files.")


def show_moment(moment: datetime) -> str:
    """In the moment's own zone, which is named."""
    offset = moment.strftime("%z")
    zone = f"{offset[:3]}:{offset[3:5]}" if moment.utcoffset() else ""
    return f"{show_day(moment.date())} {moment:%H:%M} UTC{zone}"


def file_stem(text: str) -> str:
    """A name that every file system takes."""
    return re.sub(r"\W+", "-", text)[:70].strip("-") or "screener"
