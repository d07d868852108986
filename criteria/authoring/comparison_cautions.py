"""What looks half made in a new version. Each is allowed, since only a person can tell."""

import re
from collections.abc import Iterator

from criteria.authoring.lint import LintFinding
from criteria.authoring.protocol_edits import own_question
from criteria.authoring.registry_text import RegistryItem
from criteria.base.errors import quoted
from criteria.base.messages import tr
from criteria.protocols.protocol import Criterion, Protocol
from criteria.wording.plain_rules import reading_text


def cautions(old: Protocol | None, new: Protocol) -> list[LintFinding]:
    """`old` is None for a new trial."""
    found = [LintFinding(code, text) for code, each in new.criteria.items() if (text := backwards(new, each))]
    if old:
        found += [LintFinding(code, text) for code in new.criteria if (text := drift(old, new, code))]
        found += _reworded_questions(old, new)
    return found


def backwards(protocol: Protocol, criterion: Criterion) -> str:
    item = RegistryItem("exclusion", criterion.wording.partition("\n")[0])
    if criterion.kind == item.kind and item.may_run_backwards and own_question(protocol, criterion):
        return tr("Yes to this excludes, but it may describe who can take part. If so, make it an inclusion.")
    return ""


def drift(old: Protocol, new: Protocol, code: str) -> str:
    """Says so if a number has changed in only one of the wording, which is printed, and the rule, which decides."""
    before, after = old.criteria.get(code), new.criteria.get(code)
    if before is None or after is None or before.kind != after.kind or own_question(new, after):
        return ""
    worded, decided = _numbers(after.wording), _numbers(reading_text(after, new))
    agreed = _numbers(before.wording) & _numbers(reading_text(before, old))
    if stale := agreed & decided - worded:
        template = "The wording no longer says {numbers}, but the rule still does, and the rule decides."
    elif stale := agreed & worded - decided:
        template = "The rule no longer says {numbers}, but the wording still does, and summaries print the wording."
    else:
        return ""
    return tr(template, numbers=", ".join(sorted(stale)))


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"(?<![A-Za-z\d.])\d+(?:\.\d+)?", text))


def _reworded_questions(old: Protocol, new: Protocol) -> Iterator[LintFinding]:
    for key, fact in new.catalog.facts.items():
        earlier = old.catalog.facts.get(key)
        if earlier and (was := earlier.prompt or earlier.label) != (now := fact.prompt or fact.label):
            template = "What was entered for {was} will count for {now}. Check that they mean the same."
            yield LintFinding(key, tr(template, was=quoted(was), now=quoted(now)))
