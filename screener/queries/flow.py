"""The flow of candidates through a trial: how many reached each step, and why the others left.

Every count keeps its rows, so that the window can open them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from criteria.base.messages import in_sentence, tr
from criteria.protocols.pathway import Pathway, Step
from screener.queries.log import Failure, LogRow, TrialLog
from screener.record.journey import ENROLLED, stages_of
from screener.record.terms import Disposition


class Count(NamedTuple):
    label: str
    rows: tuple[LogRow, ...]

    @property
    def n(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class Tier:
    """Each of those who reached this step is still there, has left from it, or has reached the next."""

    key: str  # The step's key in `flow --json`.
    reached: Count
    still_there: Count
    left: Count
    reasons: tuple[Count, ...]


@dataclass(frozen=True)
class Losses:
    """One kind of leaving. Someone who failed three criteria is in three of `criteria`, and in one of `primary`."""

    left: Count
    primary: tuple[Count, ...]
    criteria: tuple[Count, ...]


class _FlowStep(NamedTuple):
    key: str
    label: str
    staying: str = ""
    leaving: str = ""


def tiers(log: TrialLog) -> tuple[Tier, ...]:
    """Referred, screened and enrolled, and then the later steps of the trial's pathway."""
    later = _later_steps(log.pathway)
    # Where a procedure itself enrolls, there is no stage "Enrolled", and readers look for its own, as in "Randomized".
    stages = stages_of(log.pathway)
    enrolled = stages.get(ENROLLED.key) or next(
        each for each in stages.values() if each.step == log.pathway.enrolled_at
    )
    steps = [
        _FlowStep("referred", tr("Referred"), tr("Still in pre-screening"), tr("Left before consent")),
        _FlowStep("screened", tr("Consented and screened"), tr("Still in screening"), tr("Screen failures")),
        _FlowStep("enrolled", str(enrolled.label)),
    ]
    for step in later:
        name = in_sentence(step.label)
        staying, leaving = tr("Awaiting {step}", step=name), tr("Discontinued before {step}", step=name)
        steps[-1] = steps[-1]._replace(staying=staying, leaving=leaving)
        steps.append(_FlowStep(step.stage, str(step.stage_label)))
    furthest = [_furthest(row, later) for row in log.referrals]
    found, reached = [], log.referrals
    for index, (key, label, staying, leaving) in enumerate(steps):
        # Whoever has reached the last step has finished, and so is neither waiting nor lost.
        here = [row for row, last in zip(log.referrals, furthest, strict=True) if last == index < len(steps) - 1]
        left, waiting = tuple(row for row in here if row.closure), tuple(row for row in here if not row.closure)
        found.append(
            Tier(key, Count(label, reached), Count(staying, waiting), Count(leaving, left), _by_category(left))
        )
        reached = tuple(row for row, last in zip(log.referrals, furthest, strict=True) if last > index)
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
        criteria = _counts((_failure_label(each), row) for row in rows for each in row.failed)
        found.append(Losses(Count(label, rows), _by_category(rows), criteria))
    return tuple(found)


def flow_record(log: TrialLog) -> dict[str, Any]:
    """What `screener flow --json` prints. Apart from `pre_screening` and `totals`, it counts consented attempts."""
    referred, *consented = tiers(log)
    unfinished, totals = consented[:-1], asdict(log.totals)
    totals[Disposition.COMPLETED.key_in(log.pathway)] = totals.pop("completed")
    return {
        "format": 1,
        "protocol": log.protocol_id,
        "as_of": log.day.isoformat(),
        **{tier.key: tier.reached.n for tier in consented},
        "left": {tier.key: _numbers(tier.reasons) for tier in unfinished},
        "ongoing": {tier.key: tier.still_there.n for tier in unfinished},
        "criteria_failed": {
            tier.key: _numbers(_counts((each.code, row) for row in tier.left.rows for each in row.failed))
            for tier in unfinished
        },
        "pre_screening": {
            "referred": referred.reached.n,
            "ongoing": referred.still_there.n,
            "left": _numbers(referred.reasons),
        },
        "totals": totals,
    }


def _later_steps(pathway: Pathway) -> tuple[Step, ...]:
    """The steps after the one that enrolls.

    The default pathway's flow goes from enrollment straight to the start of treatment, wherever the trial enrolls.
    Scripts read its keys and counts, so a step in between must not appear there.
    """
    first = pathway.checkpoints.index(pathway.enrolled_at) + 1
    if pathway.is_default and pathway.treatment_starts_at:
        first = max(first, pathway.checkpoints.index(pathway.treatment_starts_at))
    return pathway.steps[first:]


def _furthest(row: LogRow, later: Sequence[Step]) -> int:
    """The place of the last tier that this attempt reached: 0 for referred, 1 for screened, 2 for enrolled, and on."""
    journey = row.journey
    if not journey.consents:
        return 0
    if not journey.is_enrolled:
        return 1
    return max((place for place, step in enumerate(later, 3) if journey.took_place(step.name)), default=2)


def _by_category(rows: Sequence[LogRow]) -> tuple[Count, ...]:
    return _counts((row.closure.reason.category, row) for row in rows if row.closure)


def _failure_label(failure: Failure) -> str:
    return tr("{code} {title}: {status}", code=failure.code, title=failure.title, status=failure.status)


def _counts(labelled: Iterable[tuple[str, LogRow]]) -> tuple[Count, ...]:
    """One count for each label, the largest first."""
    groups = defaultdict(list)
    for label, row in labelled:
        groups[label].append(row)
    counts = (Count(label, tuple(rows)) for label, rows in groups.items())
    return tuple(sorted(counts, key=lambda count: (-count.n, count.label)))


def _numbers(counts: Iterable[Count]) -> dict[str, int]:
    return {count.label: count.n for count in counts}
