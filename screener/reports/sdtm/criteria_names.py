"""Each criterion's code and text as SDTM allows them."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from criteria.protocols.protocol import Criterion, Protocol
from screener.queries.log_row import Failure

LONGEST_CODE, LONGEST_TEXT = 8, 200


class Named(NamedTuple):
    code: str
    text: str
    category: str


class CriteriaNames:
    """A criterion that an amendment changed gets a code of its own, since in SDTM one code has one meaning."""

    def __init__(self, versions: Sequence[Protocol]) -> None:
        self._named: dict[tuple[str, str, str], Named] = {}
        self.by_version: dict[tuple[str, Named], None] = {}
        for protocol in versions:
            # Codes that are fit as they stand go first, so that no shortened one takes their place.
            for each in sorted(protocol.criteria.values(), key=lambda each: _plain(each.code) != each.code):
                if (each.code, each.kind, each.wording) not in self._named:
                    self._named[each.code, each.kind, each.wording] = self._name(each)
            for each in protocol.criteria.values():
                self.by_version[protocol.version, self.of(each)] = None

    def of(self, criterion: Criterion | Failure) -> Named:
        return self._named[criterion.code, criterion.kind, criterion.wording]

    def _name(self, criterion: Criterion) -> Named:
        taken = {named.code for named in self._named.values()}
        code = next(code for code in _spellings(_plain(criterion.code)) if code not in taken)
        return Named(code, fitted(criterion.wording), criterion.kind.upper())


def fitted(text: str) -> str:
    """Measured in bytes, as the transport files that a sponsor makes from these are."""
    text = " ".join(text.split())
    if len(text.encode()) <= LONGEST_TEXT:
        return text
    start = text.encode()[: LONGEST_TEXT - 3].decode(errors="ignore")
    return (start.rpartition(" ")[0] or start) + "..."


def _plain(code: str) -> str:
    plain = re.sub(r"[^A-Z0-9_]", "_", code.upper())
    return (plain if plain[0].isalpha() else f"C{plain}")[:LONGEST_CODE]


def _spellings(code: str) -> Iterator[str]:
    yield code
    for number in count(2):
        yield code[: LONGEST_CODE - len(f"_{number}")] + f"_{number}"
