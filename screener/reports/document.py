"""A document, ready to be laid out on pages of any size."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from criteria.translation import tr
from criteria.values.dates import show_day


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@dataclass(frozen=True)
class Document:
    """`html` is Qt's subset of HTML. Every other text is plain.

    A table's `<thead>` repeats on each page and no row is split, so a table of one row keeps its content together.
    `<p><img src="NAME"></p>` draws `images[NAME]`, an SVG, as wide as the page.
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

    @property
    def characters(self) -> set[str]:
        return set().union(self.title, self.subtitle, self.mark, self.stamp, self.html, *self.images.values())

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
