"""Faults in a protocol that loads: things that are allowed, but are probably not what was meant."""

from collections.abc import Iterator
from typing import NamedTuple

from criteria.assessment import assess
from criteria.examples import differences, read_examples
from criteria.protocol import Protocol
from criteria.translation import tr
from criteria.vocabulary import Status


class LintFinding(NamedTuple):
    subject: str  # a criterion's code, or the name of an ambiguity or example
    text: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}"


def lint(protocol: Protocol) -> list[LintFinding]:
    return [*_unused(protocol), *_untested(protocol)]


def _unused(protocol: Protocol) -> Iterator[LintFinding]:
    listed = {code for codes in protocol.checkpoints.values() for code in codes}
    for code in protocol.criteria:
        if code not in listed:
            yield LintFinding(code, tr("It is at no checkpoint, so it is never applied. Add it to `checkpoints`."))
    read = {name for criterion in protocol.criteria.values() for name in criterion.ambiguities}
    for name in protocol.ambiguities:
        if name not in read:
            yield LintFinding(name, tr("No rule uses this ambiguity. Use it or remove it."))


def _untested(protocol: Protocol) -> Iterator[LintFinding]:
    seen: set[tuple[str, Status]] = set()
    for name, case, expect in read_examples(protocol):
        assessment = assess(case)
        seen |= {
            (result.code, Status.PASS if result.status.passes else result.status) for result in assessment.criteria
        }
        yield from (LintFinding(name, text) for text in differences(assessment, expect))
    for code, criterion in protocol.criteria.items():
        for status in (Status.PASS, criterion.otherwise):
            if (code, status) not in seen:
                yield LintFinding(code, tr("No example gives it the status `{status}`. Add one.", status=status))
