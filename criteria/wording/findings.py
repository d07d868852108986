"""One sentence for each thing that a test saw. They state facts, so they read the same under a `not`."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from math import inf

from criteria.base.messages import capitalized, in_sentence, listed, tr
from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE, is_decided
from criteria.cases.entries import Entry
from criteria.cases.sheets import Sheet
from criteria.catalog.facts import Fact
from criteria.evaluation.findings import Finding
from criteria.language import nodes
from criteria.wording import phrases
from criteria.wording.comparisons import comparison_clauses
from criteria.wording.phrases import bracketed

_DATE_RELATIONS = {
    "<=": ("{one} is on or before {other}.", "{one} is after {other}."),
    ">=": ("{one} is on or after {other}.", "{one} is before {other}."),
    "<": ("{one} is before {other}.", "{one} is not before {other}."),
    ">": ("{one} is after {other}.", "{one} is not after {other}."),
    "=": ("{one} is on {other}.", "{one} is not on {other}."),
}
_UNDECIDED_DATE = "{one} could be either side of {other}."
# For each test on drugs: when it holds, when it does not, and when a doubtful row leaves it open.
_DRUG_SENTENCES: dict[type[nodes.Test], tuple[str, str, str]] = {
    nodes.AnyDrug: ("{drugs} {period}{rows}.", "No {drugs} {period}.", "Possible {drugs} {period}{rows}."),
    nodes.EveryDay: (
        "{drugs} on every day {period}{rows}.",
        "Some days {period} had no {drugs}{rows}.",
        "The list does not show {drugs} on every day {period}{rows}.",
    ),
    nodes.SameDrugs: (
        "No {drugs} was started or stopped {period}.",
        "A change of {drugs} falls in the days {period}{rows}.",
        "A change of {drugs} may fall in the days {period}{rows}.",
    ),
    nodes.SameDose: (
        "The {drugs} dose was the same {period}{rows}.",
        "The {drugs} dose was not the same on every day {period}{rows}.",
        "The {drugs} dose may not have been the same on every day {period}{rows}.",
    ),
}


def sentences(findings: Sequence[Finding], as_of: date) -> list[str]:
    if len(findings) == 1 and not ((only := findings[0]).tied or only.exposure):
        if type(only.test) is nodes.Is:
            return [_entry_sentence(only.entries[0], as_of)]
        if type(only.test) is nodes.Comparison:
            return [_number_sentence(*comparison_clauses(only, as_of))]
    texts: list[str] = []
    # A number that meets several limits is stated once, with each of them.
    numbers: dict[str, tuple[int, list[str]]] = {}
    for finding in findings:
        kind = type(finding.test)
        if (finding.exposure or kind is nodes.Recorded) and _goes_without_saying(finding, findings):
            continue
        if kind is nodes.Comparison and not finding.tied:
            stated, relation = comparison_clauses(finding, as_of)
            if stated not in numbers:
                numbers[stated] = len(texts), [relation]
                texts.append(_number_sentence(stated, relation))
            elif relation:
                place, relations = numbers[stated]
                relations.append(relation)
                texts[place] = _number_sentence(stated, str(listed(filter(None, relations))))
        elif finding.exposure and isinstance(finding.test, nodes.AnyResult):
            period = phrases.period_text(finding.exposure, finding.test.window)
            told = (tr("Every result {period} counts.", period=period), *sentences(finding.parts, as_of))
            texts += [text for text in told if text not in texts]
        elif (text := _sentence(finding, as_of)) and text not in texts:
            texts.append(text)
    return texts


def _number_sentence(stated: str, relation: str) -> str:
    return f"{stated}, {relation}." if relation else f"{stated}."


def _goes_without_saying(finding: Finding, others: Sequence[Finding]) -> bool:
    test, exposure = finding.test, finding.exposure
    if isinstance(test, nodes.Recorded) and finding.entries:
        return any(finding.entries[0] in part.entries for other in others for part in other.parts)
    if exposure is None or isinstance(test, nodes.AnyResult):
        return False
    if isinstance(test, nodes.Comparison):
        # Of a dose that could be nothing at all, what is needed says more than its range.
        value = finding.amounts[0].value
        return (
            finding.truth is MISSING
            and value is not None
            and value.low == 0
            and not (exposure.rows and value.high < inf)
        )
    if isinstance(test, nodes.AnyDrug) and finding.truth is TRUE:
        doses = (other.exposure for other in others if other.amounts and other.exposure and is_decided(other.truth))
        return any(dose.period == exposure.period and dose.rows == exposure.rows for dose in doses)
    return finding.truth is MISSING


def _sentence(finding: Finding, as_of: date) -> str:
    if finding.tied:
        details = " ".join(sentences(finding.parts, as_of))
        return tr("Entries that tie for last give different answers. {details}", details=details)
    test = finding.test
    if type(test) is nodes.Term:
        return _term_sentence(finding, test, as_of)
    if type(test) is nodes.DateComparison:
        return _date_sentence(finding, test)
    if type(test) is nodes.HasItem:
        return _item_sentence(finding, test, as_of)
    if finding.entries:
        return _entry_sentence(finding.entries[0], as_of)
    if type(test) is nodes.NegativeIfTested:
        return _untested_sentence(test.fact)
    return _drug_sentence(finding, test) if isinstance(test, nodes.DrugTest) else tr("No limit applies.")


def _term_sentence(finding: Finding, test: nodes.Term, as_of: date) -> str:
    if finding.truth is MISSING:
        # Of a route that is still open, the parts already met are beside the point.
        return " ".join(sentences([part for part in finding.parts if part.truth is MISSING], as_of))
    details = " ".join(sentences(finding.parts, as_of))
    template = "{term} applies. {details}" if finding.truth is TRUE else "{term} does not apply. {details}"
    return details if finding.truth is REVIEW else tr(template, term=test.label, details=details)


@lru_cache(maxsize=256)
def _untested_sentence(fact: Fact) -> str:
    return tr("{label}: no current result, which is allowed.", label=fact.label)


def _entry_sentence(entry: Entry, as_of: date) -> str:
    fact = entry.fact
    if fact.identifying:
        return tr("{label} is recorded.", label=fact.label)
    if fact.type in ("yes_no", "choice") or (fact.type == "positive_negative" and entry.text.isalpha()):
        return f"{_answered(fact, entry.text)}{phrases.when_in_brackets(entry, as_of)}."
    value = str(in_sentence(phrases.value_text(entry)))
    if fact.type != "positive_negative":
        return f"{fact.label}: {value}{phrases.when_in_brackets(entry, as_of)}."
    is_titer = ":" in entry.text
    basis = phrases.limits_text(entry) or (tr("positive from 1:{titer}", titer=fact.positive_titer) if is_titer else "")
    value += {TRUE: tr(", positive"), FALSE: tr(", negative")}.get(entry.value, "")  # type: ignore[arg-type]
    return f"{fact.label}: {value}{bracketed(basis, phrases.when_text(entry, as_of))}."


@lru_cache(maxsize=2048)
def _answered(fact: Fact, answer: str) -> str:
    return f"{fact.label}: {in_sentence(fact.choices.get(answer) or tr(answer))}"


def _date_sentence(finding: Finding, test: nodes.DateComparison) -> str:
    one, *others = map(phrases.day_value_text, finding.days)
    if len(others) == 2 and finding.truth is TRUE:
        return str(capitalized(tr("{one} is between {first} and {last}.", one=one, first=others[0], last=others[1])))
    index = finding.bound_truths.index(finding.truth)
    holds, fails = _DATE_RELATIONS[test.bounds[index][0]]
    template = holds if finding.truth is TRUE else fails if finding.truth is FALSE else _UNDECIDED_DATE
    return str(capitalized(tr(template, one=one, other=others[index])))


def _item_sentence(finding: Finding, test: nodes.HasItem, as_of: date) -> str:
    entry, fact = finding.entries[0], test.fact
    assert isinstance(entry.value, Sheet)
    name = fact.label + phrases.when_in_brackets(entry, as_of)
    if present := [item for item in test.items if item in entry.value.present]:
        return tr("{score} has {items}.", score=name, items=phrases.items_text(fact, present))
    items = phrases.items_text(fact, test.items)
    if finding.truth is TRUE:
        return tr("The total of {score} includes at least one of {items}.", score=name, items=items)
    return tr("{score} has none of {items}.", score=name, items=items) if finding.truth is FALSE else ""


def _drug_sentence(finding: Finding, test: nodes.DrugTest) -> str:
    exposure = finding.exposure
    assert exposure is not None
    holds, fails, unsure = _DRUG_SENTENCES[type(test)]
    template = {TRUE: holds, FALSE: fails, REVIEW: unsure}[finding.truth]
    shown = [row for row in exposure.rows if finding.truth is REVIEW or row.classes]
    rows = "; ".join(phrases.row_text(row, with_dose=isinstance(test, nodes.SameDose)) for row in shown)
    if isinstance(test, nodes.AnyDrug) and finding.truth is FALSE and rows:
        template = "No {drugs} {period}, apart from what was ineffective and has cleared{rows}."
    period = phrases.period_text(exposure, test.window)
    return str(capitalized(tr(template, drugs=test.drugs.label, period=period, rows=rows and f": {rows}")))
