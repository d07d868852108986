"""How far an attempt has got, worked out from its entries and decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date as Day
from functools import cached_property

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.statuses import CHECKPOINTS, MILESTONES
from criteria.protocols.protocol import Protocol
from screener.record.terms import ClosureKind, EntryKind, Outcome, Stage
from screener.store.rows import DecisionRow, EntryRow

PROCEDURES = CHECKPOINTS[1:]
_STAGE_AFTER = {"apheresis": Stage.APHERESED, "lymphodepletion": Stage.LYMPHODEPLETED, "infusion": Stage.INFUSED}


@dataclass(frozen=True)
class Milestone:
    name: str
    date: PartialDate
    planned: bool
    entry_id: int

    def is_overdue(self, today: Day) -> bool:
        """A plan whose date has passed must be confirmed or moved."""
        return self.planned and self.date.last < today


@dataclass(frozen=True)
class Consent:
    date: PartialDate
    form_version: str
    entry_id: int


@dataclass(frozen=True)
class Journey:
    stages: tuple[Stage, ...]  # All of them, in this protocol's order.
    consents: tuple[Consent, ...]  # The first is the consent; the others are re-consents.
    milestones: Mapping[str, Milestone]
    enrolled_on: Day | None

    def took_place(self, name: str) -> bool:
        return name in self.milestones and not self.milestones[name].planned

    @cached_property
    def stage(self) -> Stage:
        reached = [Stage.SCREENING if self.consents else Stage.PRE_SCREENING]
        reached += [Stage.ENROLLED] if self.enrolled_on else []
        reached += [stage for name, stage in _STAGE_AFTER.items() if self.took_place(name)]
        return max(reached, key=self.stages.index)

    @property
    def is_enrolled(self) -> bool:
        """Anyone who was treated counts, even if nobody recorded the enrollment, so that totals reconcile."""
        return self.enrolled_on is not None or self.stage in (Stage.LYMPHODEPLETED, Stage.INFUSED)

    @property
    def closure_kind(self) -> ClosureKind:
        """What leaving now would be."""
        if self.is_enrolled:
            return ClosureKind.DISCONTINUATION
        return ClosureKind.SCREEN_FAILURE if self.consents else ClosureKind.PRE_SCREEN_LOSS


def journey_of(protocol: Protocol, current: Sequence[EntryRow], decisions: Sequence[DecisionRow]) -> Journey:
    milestones, consents, enrolled_on = {}, [], None
    for entry in current:
        value = entry.value or {}
        if entry.kind == EntryKind.MILESTONE:
            milestones[entry.key] = Milestone(entry.key, read_date(value["date"]), "planned" in value, entry.id)
        elif entry.kind == EntryKind.CONSENT:
            consents.append(Consent(read_date(value["date"]), value.get("form_version", ""), entry.id))
        elif entry.kind == EntryKind.ENROLLMENT:
            enrolled_on = Day.fromisoformat(value["date"])
    consents.sort(key=lambda consent: consent.date.minutes)
    if consents:
        milestones["consent"] = Milestone("consent", consents[0].date, False, consents[0].entry_id)
    middle = (Stage.APHERESED, Stage.ENROLLED)
    if protocol.enrolled_after == "screening":
        middle = (Stage.ENROLLED, Stage.APHERESED)
        # A later correction or decision does not undo it: someone who was enrolled leaves by discontinuation.
        passed = (row.signed_on for row in decisions if row.checkpoint == "screening" and Outcome(row.outcome).goes_on)
        enrolled_on = min(passed, default=None)
    return Journey(
        stages=(Stage.PRE_SCREENING, Stage.SCREENING, *middle, Stage.LYMPHODEPLETED, Stage.INFUSED),
        consents=tuple(consents),
        milestones={name: milestones[name] for name in MILESTONES if name in milestones},
        enrolled_on=enrolled_on,
    )
