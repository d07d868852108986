"""Rules in plain English, for the investigator who checks them against the approved protocol.

The words come from the typed rule that the evaluator runs, with its terms written out, so the two cannot disagree.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from criteria.base.figures import show_number
from criteria.base.messages import tr
from criteria.base.statuses import CHECKPOINTS, Status, milestone_label
from criteria.language import nodes
from criteria.language.scope import either_of
from criteria.protocols.protocol import Criterion, Protocol
from criteria.wording.english_numbers import comparison_text, date_comparison_text, window_text
from criteria.wording.phrases import in_sentence, listed


class Clause(NamedTuple):
    text: str
    parts: tuple["Clause", ...] = ()


class OutlineLine(NamedTuple):
    depth: int
    text: str


def reading(criterion: Criterion, protocol: Protocol) -> list[OutlineLine]:
    """All that decides the criterion, as an outline."""
    lines: list[OutlineLine] = []
    leads = {
        "applies_when": tr("Applies only when"),
        "passes_when": tr("Passes when"),
        "review_when": tr("Even then, it goes to the investigator when"),
    }
    for key, lead in leads.items():
        if getattr(criterion.variants[0], key):
            ways = [(variant.readings, clause_of(getattr(variant, key))) for variant in criterion.variants]
            first, *rest = _outline(_merged(ways, protocol), 0)
            lines += [OutlineLine(0, f"{lead} {first.text}" + ("" if rest else ".")), *rest]
    return lines + [OutlineLine(0, text) for text in (*_consequence(criterion), *_own_windows(criterion, protocol))]


def reading_text(criterion: Criterion, protocol: Protocol) -> str:
    return "\n".join("  " * depth + "• " * bool(depth) + text for depth, text in reading(criterion, protocol))


def _outline(clause: Clause, depth: int) -> Iterator[OutlineLine]:
    yield OutlineLine(depth, clause.text + ":" * bool(clause.parts))
    for part in clause.parts:
        yield from _outline(part, depth + 1)


def _consequence(criterion: Criterion) -> Iterator[str]:
    if criterion.washout:
        milestone = milestone_label(criterion.washout).lower()
        yield tr("Otherwise {milestone} waits until this washout is clear.", milestone=milestone)
    elif criterion.otherwise is Status.REVIEW:
        yield tr("Otherwise the investigator decides.")
    elif criterion.otherwise is Status.MISSING:
        yield tr("Until then it is missing; it never fails.")


def _own_windows(criterion: Criterion, protocol: Protocol) -> Iterator[str]:
    # Stored judgments hash this text, so it goes by the file's own lists.
    checkpoints = [name for name in CHECKPOINTS if criterion.code in protocol.listed.get(name, ())]
    for fact in criterion.facts:
        places: dict[str, list[str]] = {}
        for name in checkpoints:
            if own := protocol.own_window(fact.key, name):
                template = "{fact} counts only if dated {window}" + ", and still current" * own.and_current
                text = tr(template, fact=fact.label, window=window_text(own.window))
                places.setdefault(text, []).append(milestone_label(name).lower())
        for text, names in places.items():
            yield f"{text}." if len(names) == len(checkpoints) else tr("At {at}: {text}.", at=listed(names), text=text)


_Way = tuple[tuple[tuple[str, str], ...], Clause]


def _merged(ways: Sequence[_Way], protocol: Protocol) -> Clause:
    """One clause for every reading, which splits only where the readings differ."""
    clauses = list(dict.fromkeys(clause for _, clause in ways))
    if len(clauses) == 1:
        return clauses[0]
    if len({(clause.text, len(clause.parts)) for clause in clauses}) == 1:
        columns = range(len(clauses[0].parts))
        parts = (_merged([(readings, clause.parts[n]) for readings, clause in ways], protocol) for n in columns)
        return Clause(clauses[0].text, tuple(parts))
    name = next(name for name, _ in ways[0][0] if _matters(name, ways))
    ambiguity, options = protocol.ambiguities[name], []
    for key, each in ambiguity.readings.items():
        clause = _merged([way for way in ways if (name, key) in way[0]], protocol)
        options.append(Clause(tr("read as “{reading}”: {text}", reading=each.label, text=clause.text), clause.parts))
    return Clause(tr("the reading in force holds ({question})", question=ambiguity.question), tuple(options))


def _matters(name: str, ways: Sequence[_Way]) -> bool:
    seen: dict[tuple[tuple[str, str], ...], Clause] = {}
    return any(
        seen.setdefault(tuple(pair for pair in readings if pair[0] != name), clause) != clause
        for readings, clause in ways
    )


def clause_of(test: nodes.Test, holds: bool = True) -> Clause:
    """With `holds` false, the clause says the opposite: `not` is pushed inward, where it reads more easily."""
    match test:
        case nodes.Not(part):
            return clause_of(part, not holds)
        case nodes.AllOf(parts) | nodes.AnyOf(parts):
            needs_all = isinstance(test, nodes.AllOf) == holds
            text = tr("all of these hold") if needs_all else tr("at least one of these holds")
            clauses = (clause_of(part, holds) for part in parts)
            return Clause(text, tuple(c for each in clauses for c in (each.parts if each.text == text else (each,))))
        case nodes.Term(label, part):
            meaning = clause_of(part, holds)
            template = "{term}, meaning that {meaning}" if holds else "not {term}, meaning that {meaning}"
            return Clause(tr(template, term=f"“{label}”", meaning=meaning.text), meaning.parts)
        case nodes.DrugTest():
            return Clause(_drug_text(test, holds))
    return Clause(_fact_text(test, holds))


def clause_in_one_line(test: nodes.Test) -> str:
    def joined(clause: Clause) -> str:
        return f"{clause.text} ({'; '.join(map(joined, clause.parts))})" if clause.parts else clause.text

    return joined(clause_of(test))


def _fact_text(test: nodes.Test, holds: bool) -> str:
    match test:
        case nodes.Always():
            return tr("nothing more is required") if holds else tr("the impossible holds")
        case nodes.Comparison():
            return comparison_text(test, holds, clause_in_one_line)
        case nodes.DateComparison():
            return date_comparison_text(test, holds)
        case nodes.Is(fact) if fact.type == "yes_no":
            return tr("“{question}” is answered yes" if holds else "“{question}” is answered no", question=fact.label)
        case nodes.Is(fact) if fact.type == "positive_negative":
            return tr("{fact} is positive" if holds else "{fact} is negative", fact=in_sentence(fact.label))
        case nodes.Is(fact, value):
            template = "{fact} is “{choice}”" if holds else "{fact} is not “{choice}”"
            return tr(template, fact=in_sentence(fact.label), choice=fact.choices[value])
        case nodes.NegativeIfTested(fact):
            template = "{fact} is negative, or was not tested" if holds else "{fact} was tested and is positive"
            return tr(template, fact=in_sentence(fact.label))
        case nodes.Recorded(fact):
            template = "{fact} is on record" if holds else "{fact} is not on record"
            return tr(template, fact=in_sentence(fact.label))
        case nodes.HasItem(fact, items, only_if_shown):
            template = "{score} has a score for {items}" if holds else "{score} has no score for {items}"
            labels = either_of([in_sentence(tr(fact.items[item].label)) for item in items])
            template += " (among the items answered)" * only_if_shown
            return tr(template, score=in_sentence(fact.label), items=labels)
    assert isinstance(test, nodes.AnyResult)
    template = "in some result dated {window}, {test}" if holds else "there is no result dated {window} in which {test}"
    return tr(
        template, window=window_text(test.window), test=comparison_text(test.comparison, True, clause_in_one_line)
    )


def _drug_text(test: nodes.DrugTest, holds: bool) -> str:
    values = {"drugs": test.drugs.label, "window": window_text(test.window)}
    match test:
        case nodes.AnyDrug(exempt_after_half_lives=half_lives):
            text = tr("some {drugs} is taken {window}" if holds else "no {drugs} is taken {window}", **values)
            if half_lives is None:
                return text
            template = "{text}, apart from any that was ineffective and stopped at least {count} half-lives earlier"
            return tr(template, text=text, count=show_number(half_lives))
        case nodes.EveryDay():
            template = "some {drugs} is taken on every day {window}" if holds else "some day {window} has no {drugs}"
            return tr(template, **values)
        case nodes.SameDose(kind=kind):
            template = "{dose} is the same on every day {window}" if holds else "{dose} changes {window}"
            dose = tr(
                "the peak daily dose of {drugs}" if kind == "peak" else "the average daily dose of {drugs}", **values
            )
            return tr(template, dose=dose, **values)
    template = "no {drugs} is started or stopped {window}" if holds else "some {drugs} is started or stopped {window}"
    return tr(template, **values)
