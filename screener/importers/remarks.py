"""Remarks on a whole report, such as "HBsAg weakly reactive, please repeat", and what they say of one test in it."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.cases.lab_words import LONGEST_COMMENT, Call, calls_in_prose, clauses_of, spoils_result
from criteria.cases.positivity import has_titer
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from screener.importers.names import fact_names, name_key
from screener.importers.reported import LabReport, Reported

_KEY_TO_FLAGS = re.compile(r"(?:^|\W)(?:[hla*↑↓]|hh|ll) ?=|are (?:marked|flagged|shown)|denotes|表示")
# A name made of nothing but these words is of no test. Its "result" is a remark on the results around it.
_OF_NO_TEST = re.compile(
    r"(?:comments?|notes?|remarks?|annotation|text|narrative|interp(?:retation)?|conclusion|impression|results?|call"
    r"|qual(?:itative)?|repeat|retest|rerun|neutrali[sz]ation|confirm(?:ation|atory)?|target|final|service|lab(?:oratory)?"
    r"|report|test|order|specimen|pathologist|additional|information"
    r"|备注|说明|注释|建议|结[果论]|解释|判[读断定]|定性|复[查检测]|确认|检验|报告)+\d?"
)
_COMMENT_CODES = frozenset({"8251-1", "48767-8"})  # LOINC's "Service comment" and "Annotation comment"
_MOST_REMARKS = 2000
_MOST_ON_ONE_TEST = 20


def is_only_a_remark(result: Reported) -> bool:
    return bool(_COMMENT_CODES.intersection(result.loinc) or _OF_NO_TEST.fullmatch(name_key(result.name[:60])))


class FileRemarks:
    """What a file says outside any one result or order."""

    def __init__(self, report: LabReport, protocol: Protocol) -> None:
        self._protocol, names = protocol, fact_names(protocol)

        def is_a_finding(text: str) -> bool:
            return bool(calls_in_prose(text) & {Call.POSITIVE, Call.EQUIVOCAL} and names.mentioned_in(text))

        as_results = {each.value: None for each in report.results if is_only_a_remark(each)}
        # A title or another test's result is a remark only where it plainly is one: "Ph-positive ALL" is not.
        values = dict.fromkeys(each.value for each in report.results if not names.find(each.name))
        among_others = [text for text in values if text[4:] and is_a_finding(text)]
        loose = [text for text in report.loose_text if is_a_finding(text) or spoils_result(text) or has_titer(text)]
        self._all = tuple(dict.fromkeys((*report.remarks, *as_results, *among_others, *loose)))
        if len(self._all) > _MOST_REMARKS:
            cause = tr("There are more than 2,000 different remarks and lines without a result.")
            raise InputError(cause, tr("Export fewer results."))
        self.spoiling = next(filter(spoils_result, self._all), "")
        self.against, self.about = cache(self._against), cache(self._about)

    def _against(self, fact: Fact) -> str:
        return first_against(self._all, fact, self._protocol)

    def _about(self, fact: Fact) -> tuple[str, ...]:
        """Those that name the test, or name none and may give a titer's cut-off."""
        named = ((each, fact_names(self._protocol).mentioned_in(each)) for each in self._all)
        about = (each for each, facts in named if fact in facts or (not facts and has_titer(each)))
        return tuple(islice(about, _MOST_ON_ONE_TEST))


def first_against(remarks: Iterable[str], fact: Fact, protocol: Protocol) -> str:
    return next((each for each in remarks if speaks_against(each, fact, protocol)), "")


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
