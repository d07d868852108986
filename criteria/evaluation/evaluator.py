"""Deciding a rule on a chart.

`evaluate` takes a test and gives its truth, the findings behind that truth, and what is needed if it is missing.
`calculate` takes a number and gives its value as an exact range. Each is one `match` over the kinds of node, and they
call each other, because a test can compare numbers and a number can hold an `if`.

Nothing here makes a sentence. `criteria.wording` does that from the findings, when someone asks.
"""

from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from typing import assert_never

from criteria.base import ranges
from criteria.base.dates import PartialDate
from criteria.base.ranges import Range, compare
from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE, Truth, all_of, any_of, is_decided, negate, truth_of
from criteria.base.work_limit import spend
from criteria.cases.entries import Entry
from criteria.cases.sheets import Sheet
from criteria.catalog.facts import Fact
from criteria.evaluation import drug_tests
from criteria.evaluation.ages import age_amount
from criteria.evaluation.chart import Chart
from criteria.evaluation.drug_matching import matches
from criteria.evaluation.findings import Amount, DayValue, Evaluation, Exposure, Finding, Need, Why
from criteria.language import nodes

MAX_TIED_COMBINATIONS = 1000

_OPERATIONS = {"+": ranges.add, "-": ranges.subtract, "*": ranges.multiply, "/": ranges.divide}


def evaluate(test: nodes.Test, chart: Chart, is_a_bar: bool = False) -> Evaluation:
    """Pass `is_a_bar` for a test that stands in the candidate's way when it is true, such as one under `not`.

    That changes only what is reported. For a pass, the first alternative that holds is enough. For a bar, every
    alternative that holds is reported, so that the user sees all that must change.
    """
    match test:
        case nodes.Is():
            return _on_answer(test, chart)
        case nodes.Comparison():
            if chart.has_ties and (on_ties := _on_tied_entries(test, test.facts, chart)):
                return on_ties
            return _allowing_for_doubtful_rows(test, chart) if test.reads_medications else _compare_numbers(test, chart)
        case nodes.Not():
            part = evaluate(test.part, chart, is_a_bar=True)
            part.truth = negate(part.truth)
            return part
        case nodes.AllOf():
            return _together([evaluate(part, chart) for part in test.parts], FALSE)
        case nodes.AnyOf():
            return _any_of(test, chart, is_a_bar)
        case nodes.Term():
            part = evaluate(test.part, chart, is_a_bar)
            part.findings = (Finding(test, part.truth, parts=part.findings),) if part.findings else ()
            return part
        case nodes.NegativeIfTested() | nodes.Recorded() | nodes.HasItem():
            return _on_answer(test, chart)
        case nodes.DateComparison():
            return (chart.has_ties and _on_tied_entries(test, test.facts, chart)) or _compare_dates(test, chart)
        case nodes.AnyDrug() | nodes.EveryDay() | nodes.SameDrugs() | nodes.SameDose():
            return _allowing_for_doubtful_rows(test, chart)
        case nodes.AnyResult():
            return _any_result(test, chart)
        case nodes.Always():
            return Evaluation(TRUE, (Finding(test, TRUE),))
    assert_never(test)


def _any_of(test: nodes.AnyOf, chart: Chart, is_a_bar: bool) -> Evaluation:
    parts = []
    for alternative in test.parts:
        part = evaluate(alternative, chart, is_a_bar)
        if part.truth is TRUE and not is_a_bar:
            return part
        parts.append(part)
    return _together(parts, TRUE)


def _together(parts: list[Evaluation], deciding: Truth) -> Evaluation:
    """One false part decides an `and`, and one true part an `or`. Only such parts are then reported, but all of them.

    With no such part, the whole is missing if any part is, and failing that for review if any part is.
    """
    truth = negate(deciding)
    decisive: tuple[Finding, ...] = ()
    findings: tuple[Finding, ...] = ()
    needs: tuple[Need, ...] = ()
    for part in parts:
        findings += part.findings
        if part.truth is deciding:
            truth, decisive = deciding, decisive + part.findings
        elif part.truth is MISSING and truth is not deciding:
            truth, needs = MISSING, needs + part.needs
        elif part.truth is REVIEW and truth is not deciding and truth is not MISSING:
            truth = REVIEW
    return Evaluation(truth, decisive) if truth is deciding else Evaluation(truth, findings, needs)


def _on_tied_entries(test: nodes.Test, facts: tuple[Fact, ...], chart: Chart) -> Evaluation | None:
    """Entries tie for last when their dates cannot put them in order. The test is decided only if every choice agrees.

    If they disagree and a date is vague, a fuller date may settle it. Otherwise the investigator has to.
    Returns None if no entries of these facts tie.
    """
    tied = [entries for fact in facts if len(entries := chart.counting.get(fact.key, ())) > 1]
    if not tied:
        return None
    choices = list(islice(product(*tied), MAX_TIED_COMBINATIONS + 1))
    spend(len(choices) * (5 + sum(1 for _ in nodes.walk(test))))
    parts = [evaluate(test, chart.narrowed(choice)) for choice in choices]
    if len({part.truth for part in parts}) == 1 and len(choices) <= MAX_TIED_COMBINATIONS:
        return _together(parts, deciding=TRUE)
    vague = (entry for entries in tied for entry in entries if not chart.date_of(entry).is_full)
    needs = tuple(Need.about(entry, Why.VAGUE_DATE) for entry in vague)
    truth, findings = MISSING if needs else REVIEW, tuple(finding for part in parts for finding in part.findings)
    return Evaluation(truth, (Finding(test, truth, parts=findings, tied=True),), needs)


def _allowing_for_doubtful_rows(test: drug_tests.Test | nodes.Comparison, chart: Chart) -> Evaluation:
    """A test that is open only because of doubtful medication rows is for review: more data would not decide it."""

    def decided_on(chart: Chart) -> Evaluation:
        return _compare_numbers(test, chart) if isinstance(test, nodes.Comparison) else drug_tests.decide(test, chart)

    found = decided_on(chart)
    if found.truth is MISSING:
        has_doubts = any(row.doubt for reader in nodes.drug_readers(test) for row in matches(chart, reader.drugs))
        if has_doubts and decided_on(replace(chart, without_doubtful_rows=True)).truth is not MISSING:
            return Evaluation(REVIEW, tuple(replace(finding, truth=REVIEW) for finding in found.findings))
    return found


def _on_answer(test: nodes.AnswerTest, chart: Chart) -> Evaluation:
    entries = chart.counting.get(test.fact.key, ())
    if len(entries) != 1:
        return _on_tied_entries(test, (test.fact,), chart) or _on_no_answer(test, chart)
    answer = entries[0].value
    match test:
        case nodes.Is():
            truth = answer if isinstance(answer, Truth) else truth_of(answer == test.value)
        case nodes.NegativeIfTested():
            assert isinstance(answer, Truth)
            truth = negate(answer)
        case nodes.HasItem():
            assert isinstance(answer, Sheet)
            truth = answer.has_any(test.items)
            truth = truth_of(truth is TRUE) if test.only_if_shown else truth
        case nodes.Recorded():
            truth = TRUE
        case _:
            assert_never(test)
    needs = (_lack_of(test, entries[0]),) if truth is MISSING else ()
    return Evaluation(truth, (Finding(test, truth, entries),), needs)


def _lack_of(test: nodes.AnswerTest, entry: Entry) -> Need:
    """Why an entry that counts still leaves the test open."""
    if isinstance(test, nodes.HasItem) and isinstance(entry.value, Sheet):
        return Need.about(entry, Why.OPEN_ITEMS, items=tuple(item for item in entry.value.open if item in test.items))
    is_titer = ":" in entry.text
    return Need.about(entry, Why.INEXACT if entry.high or is_titer else Why.NO_UPPER_LIMIT)


def _on_no_answer(test: nodes.AnswerTest, chart: Chart) -> Evaluation:
    """A blank is missing, except in the two tests that say what a blank means. A fact that is set aside is no blank."""
    if test.fact.key not in chart.set_aside:
        if isinstance(test, nodes.HasItem) and test.only_if_shown:
            return Evaluation(FALSE)
        if isinstance(test, nodes.NegativeIfTested):
            # An old negative is as good as no test. An old positive, or a pending test, calls for a current result.
            entries = chart.entries(test.fact)
            if all(entry.value is FALSE for entry in chart.last_of(entries, entries)):
                return Evaluation(TRUE, (Finding(test, TRUE),))
    return Evaluation(MISSING, needs=chart.lacks(test.fact))


def _compare_numbers(test: nodes.Comparison, chart: Chart) -> Evaluation:
    subject = calculate(test.subject, chart)
    amounts: tuple[Amount, ...] = (subject,)
    truths: tuple[Truth, ...] = ()
    entries, needs = subject.entries, subject.needs
    for operator, bound in test.bounds:
        limit = calculate(bound, chart)
        truths += (compare(subject.value, operator, limit.value) if subject.value and limit.value else MISSING,)
        amounts += (limit,)
        entries += limit.entries
        needs += limit.needs
    if subject.value is None:
        return Evaluation(MISSING, needs=needs)
    truth = all_of(truths)
    if truth is MISSING and not needs:
        # All the data are in, as when a limit depends on an equivocal result. Only the investigator can go on.
        truth = REVIEW
    finding = Finding(test, truth, entries, amounts, (), truths, subject.exposure)
    return Evaluation(truth, (finding,), needs if truth is MISSING else ())


def _any_result(test: nodes.AnyResult, chart: Chart) -> Evaluation:
    window = chart.period(test.window)
    # No result in the window makes this test false, which a fact that is only set aside must not do.
    if window.period is None or test.fact.key in chart.set_aside:
        return Evaluation(MISSING, needs=window.undated)
    period = window.period._replace(last=min(window.period.last, chart.case.as_of.toordinal()))
    parts = []
    for entry in chart.entries(test.fact):
        if not entry.is_pending and chart.overlaps(entry, period):
            part = _compare_numbers(test.comparison, chart.narrowed([entry]))
            if part.truth is TRUE and not chart.lies_in(entry, period):
                part = Evaluation(MISSING, part.findings, (Need.about(entry, Why.VAGUE_DATE, period),))
            parts.append(part)
    truth = any_of([part.truth for part in parts])
    deciding = _together([part for part in parts if part.truth is truth], deciding=TRUE)
    finding = Finding(test, truth, exposure=Exposure(period, window.anchor, (), True), parts=deciding.findings)
    return Evaluation(truth, (finding,) if deciding.findings else (), deciding.needs)


def _compare_dates(test: nodes.DateComparison, chart: Chart) -> Evaluation:
    subject = _day(test.subject, chart)
    days: tuple[DayValue, ...] = (subject,)
    truths: tuple[Truth, ...] = ()
    for operator, bound in test.bounds:
        limit, truth = _day(bound, chart), MISSING
        if subject.base and limit.base:
            # Near a month's end, adding months and taking them away are not opposites. Which way a day is moved
            # therefore depends on which side of the comparison it is.
            moved = subject.base.moved_as_limit(test.subject.shift, is_upper=operator in (">=", "<"))
            limit.value = limit.base.moved_as_limit(bound.shift, is_upper=operator in ("<=", ">"))
            truth = compare(moved.days, operator, limit.value.days)
            if not truths or truth is FALSE:
                subject.value = moved
        days += (limit,)
        truths += (truth,)
    truth = all_of(truths)
    entries = tuple([entry for fact in test.facts if (entry := chart.entry(fact))])
    findings = (Finding(test, truth, entries, days=days, bound_truths=truths),)
    if truth is not MISSING:
        return Evaluation(truth, findings)
    needs = tuple(need for day in days for need in day.needs)
    return Evaluation(MISSING, findings if all(day.value for day in days) else (), needs)


def _day(node: nodes.Day, chart: Chart) -> DayValue:
    if node.fact is None:
        return chart.day(node)
    if (entry := chart.entry(node.fact)) and isinstance(base := entry.value, PartialDate):
        needs = () if base.is_full else (Need.about(entry, Why.INEXACT),)
        return DayValue(node, base, base.shifted(node.shift) if node.shift else base, needs=needs)
    return DayValue(node, None, None, needs=chart.lacks(node.fact))


def calculate(node: nodes.Number, chart: Chart) -> Amount:
    """On a chart on which none of the facts that the number reads has entries that tie for last."""
    match node:
        case nodes.Constant():
            return Amount(node, node.value)
        case nodes.Measured():
            return _measured(node, chart)
        case nodes.LabLimit():
            return _lab_limit(node, chart)
        case nodes.Arithmetic():
            left, right = calculate(node.left, chart), calculate(node.right, chart)
            value = _OPERATIONS[node.operator](left.value, right.value) if left.value and right.value else None
            return Amount(node, value, left.needs + right.needs, left.entries + right.entries, (left, right))
        case nodes.Age():
            return age_amount(node, chart)
        case nodes.Either():
            return _either(node, chart)
        case nodes.Derived():
            part = calculate(node.expression, chart)
            return Amount(node, part.value, part.needs, part.entries, (part,))
        case nodes.Call():
            part = calculate(node.argument, chart)
            value = node.function.apply(part.value) if part.value else None
            return Amount(node, value, part.needs, part.entries, (part,))
        case nodes.Score():
            return _score(node, chart)
        case nodes.Dose():
            return drug_tests.highest_dose(node, chart)
        case nodes.DaysAtDose():
            return drug_tests.days_at_dose(node, chart)
    assert_never(node)


def _measured(node: nodes.Measured, chart: Chart) -> Amount:
    if not (entries := chart.counting.get(node.fact.key)):
        return Amount(node, None, chart.lacks(node.fact))
    value = entries[0].value
    assert isinstance(value, Range)
    if node.unit.factor != 1:
        value = ranges.scale(value, 1 / Fraction(node.unit.factor))
    return Amount(node, value, () if value.is_exact else (Need.about(entries[0], Why.INEXACT),), entries)


def _lab_limit(node: nodes.LabLimit, chart: Chart) -> Amount:
    if (entry := chart.entry(node.fact)) is None:
        return Amount(node, None)  # The result that this limits already asks for the entry.
    if limit := entry.high if node.side == "high" else entry.low:
        return Amount(node, ranges.scale(ranges.exactly(limit.value), entry.unit.factor))
    return Amount(node, None, (Need.about(entry, Why.NO_UPPER_LIMIT if node.side == "high" else Why.NO_LOWER_LIMIT),))


def _score(node: nodes.Score, chart: Chart) -> Amount:
    if (entry := chart.entry(node.fact)) is None:
        return Amount(node, None, chart.lacks(node.fact))
    sheet = entry.value
    assert isinstance(sheet, Sheet)
    # If the total was copied from the chart, only an item that the rule subtracts from it can still move the score.
    items = tuple(item for item in sheet.open if (item in node.without) == (sheet.total is not None))
    needs = (Need.about(entry, Why.OPEN_ITEMS, items=items),) if items else ()
    return Amount(node, sheet.score(node.without), needs, (entry,))


def _either(node: nodes.Either, chart: Chart) -> Amount:
    """While the condition is open, the number is a range that holds both branches. That may still decide the test."""
    when = evaluate(node.when, chart)
    branches = [node.then, node.otherwise]
    if is_decided(when.truth):
        branches = [node.then if when.truth is TRUE else node.otherwise]
    parts = tuple([calculate(branch, chart) for branch in branches])
    values = [part.value for part in parts if part.value]
    return Amount(
        node,
        ranges.hull(values) if len(values) == len(parts) else None,
        (*when.needs, *(need for part in parts for need in part.needs)),
        tuple(entry for source in (when.findings, parts) for each in source for entry in each.entries),
        parts,
    )
