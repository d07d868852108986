"""How many reached each step and why the others left. Every count keeps its rows, so that it can be opened."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from criteria.base.messages import tr
from screener.queries.log_row import LogRow
from screener.queries.trial_log import TrialLog
from screener.record.terms import Disposition


class FlowStep(StrEnum):
    REFERRED = "referred"
    SCREENED = "screened"
    ENROLLED = "enrolled"
    LYMPHODEPLETED = "lymphodepleted"
    INFUSED = "infused"

    @property
    def label(self) -> str:
        return {
            FlowStep.REFERRED: tr("Referred"),
            FlowStep.SCREENED: tr("Consented and screened"),
            FlowStep.ENROLLED: tr("Enrolled"),
            FlowStep.LYMPHODEPLETED: tr("Lymphodepleted"),
            FlowStep.INFUSED: tr("Infused"),
        }[self]


class Count(NamedTuple):
    label: str
    rows: tuple[LogRow, ...]

    @property
    def n(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class Tier:
    """Those who reached a step are still there, or left from it, or reached the next."""

    step: FlowStep
    reached: Count
    still_there: Count
    left: Count
    reasons: tuple[Count, ...]


@dataclass(frozen=True)
class Losses:
    """One kind of leaving. Someone who failed three criteria is in three of `criteria`, and in one of `primary`."""

    standing: Disposition
    left: Count
    primary: tuple[Count, ...]
    criteria: tuple[Count, ...]


def tiers(log: TrialLog) -> tuple[Tier, ...]:
    words = {
        FlowStep.REFERRED: (tr("Still in pre-screening"), tr("Left before consent")),
        FlowStep.SCREENED: (tr("Still in screening"), tr("Screen failures")),
        FlowStep.ENROLLED: (tr("Awaiting lymphodepletion"), tr("Discontinued before lymphodepletion")),
        FlowStep.LYMPHODEPLETED: (tr("Awaiting infusion"), tr("Discontinued before infusion")),
        FlowStep.INFUSED: ("", ""),
    }
    found, reached = [], log.referrals
    for step, (staying, leaving) in words.items():
        here = [row for row in reached if _last_step(row) is step and step is not FlowStep.INFUSED]
        left = tuple(row for row in here if row.closure)
        still_there = Count(staying, tuple(row for row in here if not row.closure))
        found.append(Tier(step, Count(step.label, reached), still_there, Count(leaving, left), _by_category(left)))
        reached = tuple(row for row in reached if _last_step(row) is not step)
    return tuple(found)


def losses(log: TrialLog) -> tuple[Losses, ...]:
    kinds = {
        Disposition.SCREEN_FAILURE: tr("Screen failures"),
        Disposition.DISCONTINUED: tr("Discontinuations"),
        Disposition.PRE_SCREEN_LOSS: tr("Pre-screen losses"),
    }
    found = []
    for standing, label in kinds.items():
        rows = tuple(row for row in log.referrals if row.standing is standing)
        criteria = _ranked((f"{each.code} {each.title}: {each.status}", row) for row in rows for each in row.failed)
        found.append(Losses(standing, Count(label, rows), _by_category(rows), criteria))
    return tuple(found)


def flow_record(log: TrialLog) -> dict[str, Any]:
    """What `screener flow --json` prints. Apart from `pre_screening`, it counts consented attempts."""
    referred, *consented = tiers(log)
    before_infusion = consented[:-1]
    failed: dict[str, dict[str, int]] = {}
    for tier in before_infusion:
        codes = _ranked((each.code, row) for row in tier.left.rows for each in row.failed)
        failed[tier.step] = _numbers(codes)
    return {
        "format": 1,
        "protocol": log.protocol_id,
        "as_of": log.day.isoformat(),
        **{tier.step: tier.reached.n for tier in consented},
        "left": {tier.step: _numbers(tier.reasons) for tier in before_infusion},
        "ongoing": {tier.step: tier.still_there.n for tier in before_infusion},
        "criteria_failed": failed,
        "pre_screening": {
            "referred": referred.reached.n,
            "ongoing": referred.still_there.n,
            "left": _numbers(referred.reasons),
        },
        "totals": asdict(log.totals),
    }


def _last_step(row: LogRow) -> FlowStep:
    journey = row.journey
    if not journey.consents:
        return FlowStep.REFERRED
    if journey.took_place("infusion"):
        return FlowStep.INFUSED
    if journey.took_place("lymphodepletion"):
        return FlowStep.LYMPHODEPLETED
    return FlowStep.ENROLLED if journey.is_enrolled else FlowStep.SCREENED


def _by_category(rows: Sequence[LogRow]) -> tuple[Count, ...]:
    return _ranked((row.closure.reason.category, row) for row in rows if row.closure)


def _ranked(labelled: Iterable[tuple[str, LogRow]]) -> tuple[Count, ...]:
    groups = defaultdict(list)
    for label, row in labelled:
        groups[label].append(row)
    counts = (Count(label, tuple(rows)) for label, rows in groups.items())
    return tuple(sorted(counts, key=lambda count: (-count.n, count.label)))


def _numbers(counts: Iterable[Count]) -> dict[str, int]:
    return {count.label: count.n for count in counts}
