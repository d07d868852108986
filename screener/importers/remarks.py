"""What a remark on a whole report, such as "HBsAg weakly reactive, please repeat", says of one test in it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from criteria.catalog.facts import Fact
from criteria.protocol import Protocol
from criteria.values.lab_words import LONGEST_COMMENT, Call, calls_in_prose, clauses_of
from screener.importers.names import fact_names

_KEY_TO_FLAGS = re.compile(r"(?:^|\W)(?:[hla*↑↓]|hh|ll) ?=|are (?:marked|flagged|shown)|denotes|表示")


def as_one_comment(lines: Iterable[str]) -> tuple[str, ...]:
    """Comments come a line at a time, and a sentence may run over several. Empty if there is none."""
    text = "\n".join(islice(filter(None, lines), LONGEST_COMMENT // 2 + 1))[:LONGEST_COMMENT]
    return (text,) if text else ()


@lru_cache(maxsize=4096)
def speaks_against(remark: str, fact: Fact, protocol: Protocol) -> bool:
    """Whether a negative result of this test would go against the remark. One that names no test may be about any."""
    if len(remark) >= LONGEST_COMMENT:
        return True
    named: set[Fact] = set()
    for clause in clauses_of(remark):
        # In "HBsAg: see note, weakly reactive" the last clause is still about HBsAg.
        earlier, own = named, fact_names(protocol).mentioned_in(clause)
        named = own or earlier
        calls = calls_in_prose(clause) - {Call.NEGATIVE, Call.NORMAL}
        if _KEY_TO_FLAGS.search(clause) and not own:
            continue
        if (calls and fact in named) or (calls - {Call.HIGH} and not own):
            return True
    return False
