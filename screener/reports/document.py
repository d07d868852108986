"""A document for paper, before it is laid out on pages of a particular size."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import reduce
from typing import Any

from criteria.base.dates import show_day
from criteria.base.messages import Message, msg, tr, verbatim

_NOTHING = verbatim("")


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@dataclass(frozen=True)
class Stamp:
    """Who printed something and when, which is written at the foot of each page.

    `audit_head` identifies the last entry of the audit trail at that moment. If the trail is ever cut short or
    rewritten, the paper can prove it.
    """

    at: datetime
    by: str = ""
    audit_head: str = ""
    is_practice: bool = False

    @classmethod
    def now(cls) -> "Stamp":
        """For paper that does not come from a workspace, so that no user is known."""
        return cls(datetime.now().astimezone())

    @property
    def practice_notice(self) -> str:
        return tr("Practice data: every patient is synthetic. Not for a trial's files.") if self.is_practice else ""

    def __str__(self) -> str:
        when = show_moment(self.at)
        printed = (
            tr("Printed by {user}, {when}", user=self.by, when=when) if self.by else tr("Printed {when}", when=when)
        )
        return str(dotted(printed, tr("Audit trail at {head}", head=self.audit_head) if self.audit_head else ""))


@dataclass(frozen=True)
class Document:
    """`html` is in the subset of HTML that Qt can lay out. All other text is plain.

    A table's `<thead>` is repeated on each page. No row is split between pages, so putting things in a table of one
    row keeps them together. `<p><img src="NAME"></p>` draws the SVG `images[NAME]` as wide as the page.

    If the document ends with a long table, `html` holds only its first rows. Each of `sequels` makes some more of
    them, as a table without a heading.
    """

    title: str  # This heads every page, and is the PDF's title.
    html: str
    subtitle: str = ""
    mark: str = ""  # A word that is boxed at the top of every page, such as DRAFT.
    stamp: Stamp = field(default_factory=Stamp.now)
    is_landscape: bool = False
    has_proper_units: bool = False  # Whether "10^9/L" is set as on screen, where a font has the raised digits.
    images: Mapping[str, str] = field(default_factory=dict)
    file_name: str = ""
    sequels: Sequence[Callable[[], str]] = ()
    # The document's name in the audit trail. The caller that prints it may give another.
    description: Message = _NOTHING

    @classmethod
    def headed(cls, title: Message, subtitle: Message, mark: Message, **rest: Any) -> "Document":
        """A document that the audit trail will call by what heads its pages."""
        return cls(
            str(title), subtitle=str(subtitle), mark=str(mark), description=dotted(title, subtitle, mark), **rest
        )

    @property
    def file_stem(self) -> str:
        return file_stem(self.file_name or self.title)


def dotted(*parts: Message | str) -> Message:
    """Labels side by side, as in a heading. Empty ones are left out."""
    first, *others = (Message.from_raw(part) for part in parts if part)
    return reduce(lambda left, right: msg("{left} · {right}", left=left, right=right), others, first)


def show_moment(moment: datetime) -> str:
    """As in 03-Apr-2026 14:05 UTC+08:00. The time is not converted to any other zone."""
    offset = moment.strftime("%z")
    zone = f"{offset[:3]}:{offset[3:5]}" if moment.utcoffset() else ""
    return f"{show_day(moment.date())} {moment:%H:%M} UTC{zone}"


def file_stem(text: str) -> str:
    """Turns any text into a name that every file system accepts."""
    return re.sub(r"\W+", "-", text)[:70].strip("-") or "screener"
