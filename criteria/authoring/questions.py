"""A criterion that is simply asked, yes or no, and so needs no rule from whoever adds it.

In the file it is an ordinary criterion, whose rule reads a yes/no fact that has the criterion's wording as its prompt.
"""

import re
import textwrap

from criteria.protocols.protocol import Criterion, Protocol

# For each kind of criterion, the answer that passes and the answer that fails.
ANSWERS = {"inclusion": ("yes", "no"), "exclusion": ("no", "yes")}


def numbered_code(kind: str, number: int) -> str:
    return f"{kind[:2].upper()}{number:02}"


def question_key(protocol_id: str, code: str) -> str:
    """The key names the trial, because answers are offered again, by key, when someone is screened for another."""
    key = re.sub(r"[^a-z0-9]+", "_", f"{protocol_id[:28]}_{code[:24]}".lower())
    return key if key[0].isalpha() else f"q_{key}"


def question_rule(kind: str, key: str) -> str:
    """Yes always means that the wording is true of the candidate, so for an exclusion no passes."""
    return key if kind == "inclusion" else f"not {key}"


def question_fact(kind: str, code: str, title: str, wording: str) -> dict[str, str]:
    """The label says which way the question runs. On a form, "No heart disease: no" could be read either way."""
    label, section = ("Meets", "Inclusions") if kind == "inclusion" else ("Excluded by", "Exclusions")
    return {
        "label": f"{label} {code}: {title}",
        "type": "yes_no",
        "kind": "current",
        "section": section,
        "prompt": wording,
    }


def own_question(protocol: Protocol, criterion: Criterion) -> str:
    """The key of the fact that asks this criterion word for word, and that nothing else reads, if there is one."""
    fact = criterion.facts[0] if len(criterion.facts) == 1 else None
    if fact and fact.prompt == criterion.wording and criterion.rule_text == question_rule(criterion.kind, fact.key):
        is_shared = any(fact in other.facts for other in protocol.criteria.values() if other is not criterion)
        return "" if is_shared else fact.key
    return ""


def short_title(wording: str) -> str:
    first = wording.partition("\n")[0].rstrip(" .;:,；。：")
    shortened = textwrap.shorten(first, 72, placeholder="…")
    return first[:71] + "…" if len(first) > 72 and len(shortened) < 20 else shortened
