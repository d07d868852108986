"""Tests and doses that read the medication list.

A row is often vague: its start is only a month, its dose is blank, or its drug is not recognized. A test is true or
false only if it would be so however those unknowns turned out. Otherwise it is missing, and names each of them. Until
someone confirms that the list is complete, any drug could also be absent from it.
"""

from fractions import Fraction
from math import inf
from typing import assert_never

from criteria.base.ranges import ZERO, Range, compare, exactly
from criteria.base.statuses import MEDICATIONS
from criteria.base.truth import FALSE, MISSING, TRUE, Truth, all_of, any_of, is_decided, negate, truth_of
from criteria.cases.medications import UNKNOWN_DOSE, Medication
from criteria.cases.schedules import Pattern
from criteria.evaluation.chart import Chart
from criteria.evaluation.courses import Course
from criteria.evaluation.doses import Doses, stretches
from criteria.evaluation.drug_matching import RowDoubt, RowMatch, matches
from criteria.evaluation.findings import Amount, Evaluation, Exposure, Finding, Need, Why
from criteria.language import nodes

Test = nodes.AnyDrug | nodes.EveryDay | nodes.SameDrugs | nodes.SameDose
_NOT_LISTED = Range(0, inf, False, True)  # What rows that are absent from an unconfirmed list could add to a dose.


def decide(test: Test, chart: Chart) -> Evaluation:
    look = _RowsInWindow(chart, test.drugs, test.window)
    if look.period is None:
        return Evaluation(MISSING, needs=look.undated)
    match test:
        case nodes.AnyDrug():
            return _any_drug(test, look)
        case nodes.EveryDay():
            truth = look.taken_every_day(look.rows)
            return look.outcome(test, truth, () if is_decided(truth) else look.needs(look.rows))
        case nodes.SameDrugs():
            return _same_drugs(test, look)
        case nodes.SameDose():
            return _same_dose(test, look)
    assert_never(test)


def doses_by_day(chart: Chart, drugs: nodes.Drugs, first: int, last: int, kind: nodes.DoseKind) -> list[Range]:
    """The dose on each of these days by the listed rows, whether or not the list is confirmed as complete."""
    doses = Doses([match for match in matches(chart, drugs) if match.course.may_touch(first, last)], drugs, kind)
    return [doses.on(day) for day in range(first, last + 1)]


class _RowsInWindow:
    """The rows that may fall in a window."""

    def __init__(self, chart: Chart, drugs: nodes.Drugs, window: nodes.Window):
        self.chart, self.drugs = chart, drugs
        self.period, self.anchor, self.undated = chart.period(window)
        self.first, self.last = self.period[:2] if self.period else (1, 0)
        self.rows = [match for match in matches(chart, drugs) if match.course.may_touch(self.first, self.last)]
        self.complete = chart.unreviewed is None
        self.sure_first = self.first  # A day later, if it is open whether the first day of a window in hours counts.
        self.untimed: list[Medication] = []  # Rows whose time of last dose would settle that.
        if self.period and self.period.in_hours:
            self._settle_first_day(self.period.from_minute)

    def _settle_first_day(self, from_minute: int | None) -> None:
        """A window in hours takes in its first day if a row that ends that day has its last dose late enough."""
        ending = [course for course, _, _ in self.rows if course.earliest_stop <= self.first]
        truths = []
        for course in ending:
            stop = course.row.stop or (course.row.start if course.single_day else None)
            minute = stop.minute if stop and course.latest_stop == self.first else None
            if minute is None or from_minute is None:
                truths.append(MISSING)
                if minute is None and course.earliest_stop == course.latest_stop:
                    self.untimed.append(course.row)
            else:
                truths.append(truth_of(minute >= from_minute))
        inside = any_of(truths) if ending else TRUE
        if inside is not TRUE:
            self.sure_first += 1
        if inside is FALSE:
            self.first += 1
        self.rows = [match for match in self.rows if match.course.may_touch(self.first, self.last)]

    def exposure(self, rows: list[RowMatch] | None = None) -> Exposure | None:
        listed = tuple(match.course.row for match in (self.rows if rows is None else rows))
        return Exposure(self.period, self.anchor, listed, self.complete) if self.period else None

    def doses(self, kind: nodes.DoseKind, rows: list[RowMatch] | None = None) -> Doses:
        unlisted = ZERO if self.complete else _NOT_LISTED
        return Doses(self.rows if rows is None else rows, self.drugs, kind, unlisted, self.sure_first)

    def taken(self, rows: list[RowMatch]) -> Truth:
        if any(is_sure and course.surely_touches(self.sure_first, self.last) for course, is_sure, _ in rows):
            return TRUE
        return MISSING if rows or not self.complete else FALSE

    def taken_every_day(self, rows: list[RowMatch]) -> Truth:
        truths = []
        for day, _ in stretches(rows, self.first, self.last, self.sure_first):
            if any(is_sure and course.surely_covers(day, day) for course, is_sure, _ in rows):
                continue
            may_be = not self.complete or any(course.may_touch(day, day) for course, _, _ in rows)
            truths.append(MISSING if may_be else FALSE)
        return all_of(truths)

    def needs(
        self, rows: list[RowMatch], kind: nodes.DoseKind | None = None, *, any_day: bool = False
    ) -> tuple[Need, ...]:
        """What is unknown about these rows inside the window. With `any_day`, one day of overlap is enough."""
        found = [self.chart.unreviewed] if self.chart.unreviewed else []
        for course, is_sure, doubt in rows:
            row = course.row
            if doubt:
                continue
            start_matters = course.latest_start > (self.last if any_day else self.first)
            stop_matters = course.earliest_stop < (self.first if any_day else self.last)
            gaps = {
                Why.ROW_ROUTE: not is_sure and not row.route,
                Why.ROW_START: start_matters and course.earliest_start < course.latest_start,
                Why.ROW_LAPSED if course.lapsed else Why.ROW_START if course.single_day else Why.ROW_STOP: (
                    (stop_matters or (start_matters and course.single_day))
                    and course.earliest_stop < course.latest_stop
                ),
                Why.ROW_TIME: row in self.untimed,
                Why.ROW_AS_NEEDED: course.as_needed,
            }
            open_gaps = [why for why, is_open in gaps.items() if is_open]
            open_gaps += self._dosing_gaps(course, kind) if kind else []
            found += [Need(MEDICATIONS, why, row=row) for why in dict.fromkeys(open_gaps)]
        if self.sure_first > self.first and self.anchor and self.period and self.period.from_minute is None:
            found.append(Need(self.anchor.node.name, Why.ROW_TIME))
        return tuple(found)

    def _dosing_gaps(self, course: Course, kind: nodes.DoseKind) -> list[Why]:
        row, schedule = course.row, course.row.schedule
        known = self.chart.case.protocol.catalog.drugs
        has_equivalent = row.drug and not known.potencies(row.drug).keys().isdisjoint(self.drugs.dosed_classes)
        fewest, most = schedule.doses_a_day or (0, inf)
        # The average is the same whichever the dose days are.
        days_matter = kind != "average" and not (schedule.is_every_day or course.as_needed)
        gaps: dict[Why, object] = {
            Why.ROW_POTENCY: not has_equivalent,
            Why.ROW_DOSE: not row.dose or (has_equivalent and row.daily_dose(self.drugs.dosed_classes) is UNKNOWN_DOSE),
            Why.ROW_FREQUENCY: (fewest < most and not course.as_needed) or schedule.is_contradicted,
            Why.ROW_DOSE_DAYS: schedule.pattern is Pattern.SOME_DAYS and (days_matter or schedule.months),
            Why.ROW_START: days_matter and schedule.pattern is Pattern.EVERY and not course.has_exact_start,
            Why.ROW_LAPSED if course.lapsed else Why.ROW_STOP: days_matter and course.has_vague_stop,
        }
        if kind == "peak" and not all(match.course.is_daily for match in self.rows):
            # Whether two rows ever meet can hang on dates far outside the window.
            gaps[Why.ROW_START] = gaps[Why.ROW_START] or (row.start and not course.has_exact_start)
            gaps[Why.ROW_LAPSED if course.lapsed else Why.ROW_STOP] = course.has_vague_stop and not course.single_day
        return [why for why, is_open in gaps.items() if is_open]

    def outcome(
        self, test: nodes.Test, truth: Truth, needs: tuple[Need, ...], rows: list[RowMatch] | None = None
    ) -> Evaluation:
        return Evaluation(truth, (Finding(test, truth, exposure=self.exposure(rows)),), needs)


def _any_drug(test: nodes.AnyDrug, look: _RowsInWindow) -> Evaluation:
    rows, exemption_needs = [], []
    for match in look.rows:
        exempt = FALSE
        if test.exempt_after_half_lives is not None:
            exempt, needs = _is_exempt(match.course, test.exempt_after_half_lives, look.last)
            exemption_needs += [] if match.doubt else needs
        if exempt is not TRUE:
            rows.append(match._replace(is_sure=match.is_sure and exempt is FALSE))
    truth = look.taken(rows)
    if is_decided(truth):
        proof = [m for m in rows if look.taken([m]) is TRUE] if truth is TRUE else None
        return look.outcome(test, truth, (), proof)
    open_rows = [match for match in look.rows if any(match.course is other.course for other in rows)]
    return look.outcome(test, truth, (*look.needs(open_rows, any_day=True), *exemption_needs))


def _is_exempt(course: Course, half_lives: Fraction, day: int) -> tuple[Truth, list[Need]]:
    """A rule may excuse a drug that had no effect and was stopped some half-lives before `day`."""
    row = course.row
    wait = exactly(half_lives * row.half_life_days.value) if row.half_life_days else Range(0, inf, True, True)
    cleared = compare(Range(day - course.latest_stop, day - course.earliest_stop), ">=", wait)
    exempt = all_of((MISSING if row.ineffective is None else truth_of(row.ineffective), cleared))
    gaps = {
        Why.ROW_INEFFECTIVE: row.ineffective is None,
        Why.ROW_HALF_LIFE: row.half_life_days is None,
        Why.ROW_LAPSED if course.lapsed else Why.ROW_STOP: cleared is MISSING
        and course.earliest_stop < course.latest_stop,
    }
    return exempt, [Need(MEDICATIONS, why, row=row) for why, is_gap in gaps.items() if exempt is MISSING and is_gap]


def _same_drugs(test: nodes.SameDrugs, look: _RowsInWindow) -> Evaluation:
    by_drug: dict[str, list[RowMatch]] = {}
    for match in look.rows:
        by_drug.setdefault(match.course.row.identity, []).append(match)
    # A drug that is not recognized may be another name for one that is, and fill its gaps.
    unknown = [match for match in look.rows if match.doubt is RowDoubt.NOT_RECOGNIZED]
    by_truth: dict[Truth, list[RowMatch]] = {} if look.complete else {MISSING: []}
    for rows in by_drug.values():
        # If a drug's rows are all unsure for the same reason, either all of them count or none does. If none does, the
        # drug is no change to the regimen, so it is enough to try them as if they all counted.
        stand_together = len({(is_sure, doubt) for _, is_sure, doubt in rows}) == 1
        counted = [RowMatch(match.course, True) for match in rows] if stand_together else rows
        throughout = look.taken_every_day(counted + unknown)
        by_truth.setdefault(any_of((throughout, negate(look.taken(rows)))), []).extend(rows)
    truth = all_of(by_truth)
    return look.outcome(test, truth, look.needs(by_truth[MISSING]) if truth is MISSING else (), by_truth.get(truth))


def _same_dose(test: nodes.SameDose, look: _RowsInWindow) -> Evaluation:
    changing = [match for match in look.rows if not match.course.surely_covers(look.first, look.last)]
    # A row that covers the whole window adds the same to each day, whatever its dose is, and can be left out. That is
    # not so where it has days without a dose, unless the doses are averaged or no row comes or goes.
    is_steady = test.kind == "average" or (test.kind == "peak" and not changing)
    if not (is_steady or all(match.course.is_daily for match in look.rows)):
        changing = look.rows
    by_day = look.doses(test.kind, changing)
    doses = list(dict.fromkeys(by_day.on(day) for day, _ in by_day.typical_days(look.first, look.last)))
    truth = all_of([compare(one, "=", other) for index, one in enumerate(doses) for other in doses[index:]])
    return look.outcome(test, truth, () if is_decided(truth) else look.needs(changing, test.kind))


def highest_dose(node: nodes.Dose, chart: Chart) -> Amount:
    look = _RowsInWindow(chart, node.drugs, node.window)
    if look.period is None:
        return Amount(node, None, look.undated)
    value = look.doses(node.kind).highest(look.first, look.last)
    return Amount(node, value, () if value.is_exact else look.needs(look.rows, node.kind), exposure=look.exposure())


def days_at_dose(node: nodes.DaysAtDose, chart: Chart) -> Amount:
    look = _RowsInWindow(chart, node.dose.drugs, node.dose.window)
    if look.period is None:
        return Amount(node, None, look.undated)
    days = look.doses(node.dose.kind).days_at(node.operator, node.threshold.value, look.first, look.last)
    return Amount(node, days, () if days.is_exact else look.needs(look.rows, node.dose.kind), exposure=look.exposure())
