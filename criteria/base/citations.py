"""Where a value was read: a page of one of the documents that are attached to the person's record."""

import re
from typing import NamedTuple

from criteria.base.errors import InputError, quoted
from criteria.base.messages import Message, msg, tr

# The key under which an entry's stored value holds its citation.
CITES = "cites"


class Citation(NamedTuple):
    """Both numbers start at 1. Each person's documents are numbered apart from everyone else's."""

    document: int
    page: int

    def as_raw(self) -> str:
        return f"{self.document}:{self.page}"

    @property
    def message(self) -> Message:
        return msg("Document {document}, page {page}", document=str(self.document), page=str(self.page))


def read_citation(text: str) -> Citation | None:
    """Reads what `Citation.as_raw` wrote. Empty text cites nothing."""
    if not text:
        return None
    if not (found := re.fullmatch(r"([1-9][0-9]{0,5}):([1-9][0-9]{0,5})", text)):
        cause = tr("{text} does not name a document and a page.", text=quoted(text))
        raise InputError(cause, tr("Write both numbers, as in 3:1."), place=(CITES,))
    return Citation(int(found[1]), int(found[2]))
