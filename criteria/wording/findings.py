"""One sentence for each thing that a test saw.

The sentences state facts, and never say that something passed or failed. That is why the same sentence serves a test
and its opposite: "HBsAg: positive" is what a reader needs to know, whether the rule asks for it or forbids it.
"""

from collections.abc import Sequence
from datetime import date
from math import inf

from criteria.base.messages import Message, capitalized, data_text, in_sentence, joined, msg
from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE, is_decided
from criteria.cases.entries import Entry
from criteria.cases.sheets import Sheet
from criteria.evaluation.findings import Finding
from criteria.language import nodes
from criteria.wording import phrases
from criteria.wording.comparisons import comparison_sentence, measurement
from criteria.wording.phrases import NOTHING, with_details


def sentences(findings: Sequence[Finding], as_of: date) -> list[Message]:
    """In the order of the findings, with nothing said twice."""
    subjects: list[Message] = []
    said: list[list[Message]] = []  # Of each subject, its first sentence and any that follow it.

    def tell(subject: Message, sentence: Message) -> None:
        if subject not in subjects:
            subjects.append(subject)
            said.append([sentence])

    for finding in findings:
        test = finding.test
        if _goes_without_saying(finding, findings):
            continue
        if isinstance(test, nodes.Comparison) and not finding.tied:
            # A number that is compared with several limits is given once, and all that is said of it stays together.
            value = measurement(finding, as_of)
            tell(value, sentence := comparison_sentence(finding, value))
            of_value = said[subjects.index(value)]
            if sentence != of_value[0] and (later := comparison_sentence(finding, None)) not in of_value:
                of_value.append(later)
        elif isinstance(test, nodes.AnyResult) and finding.exposure:
            lead = msg("Every result {period} counts.", period=phrases.period_text(finding.exposure, test.window))
            for sentence in (lead, *sentences(finding.parts, as_of)):
                tell(sentence, sentence)
        elif sentence := _sentence(finding, as_of):
            tell(sentence, sentence)
    return [joined("space", each) for each in said]


def _goes_without_saying(finding: Finding, others: Sequence[Finding]) -> bool:
    """Whether the other findings, or the list of what is needed, already tell the reader as much."""
    test, exposure = finding.test, finding.exposure
    if isinstance(test, nodes.Recorded) and finding.entries:
        return any(finding.entries[0] in part.entries for other in others for part in other.parts)
    if exposure is None or isinstance(test, nodes.AnyResult):
        return False
    if isinstance(test, nodes.Comparison):
        # A dose that could be anything from zero upward is not worth stating.
        value = finding.amounts[0].value
        could_be_anything = value is not None and value.low == 0 and (value.high == inf or not exposure.rows)
        return finding.truth is MISSING and could_be_anything
    if isinstance(test, nodes.AnyDrug) and finding.truth is TRUE:
        # A sentence on the dose of the same rows also says that they were taken.
        doses = (other.exposure for other in others if other.amounts and other.exposure and is_decided(other.truth))
        return any(dose.period == exposure.period and dose.rows == exposure.rows for dose in doses)
    return finding.truth is MISSING


def _sentence(finding: Finding, as_of: date) -> Message:
    if finding.tied:
        lead = msg("Entries that tie for last give different answers.")
        return joined("space", (lead, *sentences(finding.parts, as_of)))
    match test := finding.test:
        case nodes.Term():
            return _term_sentences(finding, data_text(test.label), as_of)
        case nodes.DateComparison():
            return capitalized(_date_sentence(finding, test))
        case nodes.HasItem():
            return _item_sentence(finding, test, as_of)
        case _ if finding.entries:
            return _entry_sentence(finding.entries[0], as_of)
        case nodes.NegativeIfTested(fact):
            return msg("{name}: no current result, which is allowed.", name=data_text(fact.label))
        case nodes.DrugTest():
            return capitalized(_drug_sentence(finding, test))
    return msg("No limit applies.")


def _term_sentences(finding: Finding, term: Message, as_of: date) -> Message:
    if finding.truth is MISSING:
        # While a term is undecided, the parts of it that are already met are beside the point.
        return joined("space", sentences([part for part in finding.parts if part.truth is MISSING], as_of))
    leads = {TRUE: msg("{term} applies.", term=term), FALSE: msg("{term} does not apply.", term=term)}
    return joined("space", (leads.get(finding.truth), *sentences(finding.parts, as_of)))


def _entry_sentence(entry: Entry, as_of: date) -> Message:
    fact, name = entry.fact, data_text(entry.fact.label)
    if fact.identifying:
        return msg("{name} is recorded.", name=name)
    value, basis = in_sentence(phrases.value_text(entry)), NOTHING
    if fact.type == "positive_negative" and not entry.text.isalpha():
        # The result is a figure, so say which way it counts and by what limit.
        basis = phrases.limits_text(entry)
        if entry.is_titer and not basis:
            basis = msg("positive from 1:{titer}", titer=str(fact.positive_titer))
        if entry.value in (TRUE, FALSE):
            value = joined("comma", (value, msg("positive") if entry.value is TRUE else msg("negative")))
    return msg("{name}: {value}.", name=name, value=with_details(value, basis, phrases.date_if_telling(entry, as_of)))


def _date_sentence(finding: Finding, test: nodes.DateComparison) -> Message:
    day, *limits = map(phrases.day_value_text, finding.days)
    if len(limits) == 2 and finding.truth is TRUE:
        return msg("{day} is between {first} and {last}.", day=day, first=limits[0], last=limits[1])
    deciding = finding.bound_truths.index(finding.truth)
    days = {"day": day, "other": limits[deciding]}
    if not is_decided(finding.truth):
        return msg("{day} could be either side of {other}.", **days)
    holds, fails = {
        "<=": (msg("{day} is on or before {other}.", **days), msg("{day} is after {other}.", **days)),
        ">=": (msg("{day} is on or after {other}.", **days), msg("{day} is before {other}.", **days)),
        "<": (msg("{day} is before {other}.", **days), msg("{day} is not before {other}.", **days)),
        ">": (msg("{day} is after {other}.", **days), msg("{day} is not after {other}.", **days)),
        "=": (msg("{day} is on {other}.", **days), msg("{day} is not on {other}.", **days)),
    }[test.bounds[deciding][0]]
    return holds if finding.truth is TRUE else fails


def _item_sentence(finding: Finding, test: nodes.HasItem, as_of: date) -> Message:
    entry, fact = finding.entries[0], test.fact
    assert isinstance(entry.value, Sheet)
    score = with_details(data_text(fact.label), phrases.date_if_telling(entry, as_of))
    if present := [item for item in test.items if item in entry.value.present]:
        return msg("{score} has {items}.", score=score, items=phrases.items_text(fact, present))
    items = phrases.items_text(fact, test.items)
    if finding.truth is TRUE:
        return msg("The total of {score} includes at least one of {items}.", score=score, items=items)
    return msg("{score} has none of {items}.", score=score, items=items) if finding.truth is FALSE else NOTHING


def _drug_sentence(finding: Finding, test: nodes.DrugTest) -> Message:
    """A statement about some drugs in some days, followed by the rows of the medication list that bear it out."""
    exposure, truth = finding.exposure, finding.truth
    assert exposure is not None
    shown = (row for row in exposure.rows if truth is REVIEW or row.classes)
    rows = joined("semicolon", (phrases.row_text(row, with_dose=isinstance(test, nodes.SameDose)) for row in shown))
    values = {"drugs": test.drugs.label, "period": phrases.period_text(exposure, test.window)}
    match test:
        case nodes.AnyDrug() if truth is FALSE and not rows:
            return msg("No {drugs} {period}.", **values)
        case nodes.SameDrugs() if truth is TRUE:
            return msg("No {drugs} was started or stopped {period}.", **values)
        case nodes.AnyDrug():
            statements = {
                # Translators: says that the drugs were taken, as in "Rituximab from 1 May to screening".
                TRUE: msg("{drugs} {period}", **values),
                FALSE: msg("No {drugs} {period}, apart from what was ineffective and has cleared", **values),
                REVIEW: msg("Possible {drugs} {period}", **values),
            }
        case nodes.EveryDay():
            statements = {
                TRUE: msg("{drugs} on every day {period}", **values),
                FALSE: msg("Some days {period} had no {drugs}", **values),
                REVIEW: msg("The list does not show {drugs} on every day {period}", **values),
            }
        case nodes.SameDrugs():
            statements = {
                FALSE: msg("A change of {drugs} falls in the days {period}", **values),
                REVIEW: msg("A change of {drugs} may fall in the days {period}", **values),
            }
        case _:
            statements = {
                TRUE: msg("The {drugs} dose was the same {period}", **values),
                FALSE: msg("The {drugs} dose was not the same on every day {period}", **values),
                REVIEW: msg("The {drugs} dose may not have been the same on every day {period}", **values),
            }
    if rows:
        return msg("{statement}: {rows}.", statement=statements[truth], rows=rows)
    return msg("{statement}.", statement=statements[truth])
