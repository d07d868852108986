"""How far along its trial's pathway an attempt has got.

Nobody sets an attempt's stage. It follows from the dates that were entered and the decisions that were signed, so
correcting a date also corrects the stage, and every count that is made from it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date as Day
from functools import cache, cached_property

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.messages import Message, msg
from criteria.base.statuses import CONSENT, SCREENING
from criteria.protocols.pathway import Pathway
from screener.record.terms import AttemptStatus, ClosureKind, Disposition, EntryKind, Outcome
from screener.store.rows import DecisionRow, EntryRow


@dataclass(frozen=True)
class Stage:
    """The furthest point that an attempt has reached."""

    key: str  # This is stored and exported, so it never changes.
    label: Message
    step: str | None = None  # The procedure that leads to this stage, if one does.


PRE_SCREENING = Stage("pre_screening", msg("Pre-screening"))
IN_SCREENING = Stage("screening", msg("Screening"))
ENROLLED = Stage("enrolled", msg("Enrolled"))


@cache
def stages_of(pathway: Pathway) -> Mapping[str, Stage]:
    """By key, in order. If a procedure itself enrolls, its own stage says so, and there is no separate "Enrolled"."""
    stages = [PRE_SCREENING]
    for step in pathway.steps:
        stages.append(IN_SCREENING if step.name == SCREENING else Stage(step.stage, step.stage_label, step.name))
        if step.name == pathway.enrolled_at and (step.name == SCREENING or pathway.enrollment_is_recorded):
            stages.append(ENROLLED)
    return {stage.key: stage for stage in stages}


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
    pathway: Pathway
    consents: tuple[Consent, ...]  # The first is the consent, and the others are re-consents.
    milestones: Mapping[str, Milestone]  # Those that are planned or have taken place, in the pathway's order.
    enrolled_on: Day | None

    def took_place(self, name: str) -> bool:
        return name in self.milestones and not self.milestones[name].planned

    def went_on_from(self, checkpoint: str) -> Day | None:
        """The day of the first procedure that took place at that checkpoint or after it."""
        steps = self.pathway.checkpoints
        done = (name for name in steps[steps.index(checkpoint) :] if name != SCREENING and self.took_place(name))
        return next((self.milestones[name].date.last for name in done), None)

    def enrolls_by(self, name: str) -> bool:
        """Whether this is a procedure that enrolls the candidate just by taking place, as randomization often does."""
        return name == self.pathway.enrolled_at != SCREENING and not self.pathway.enrollment_is_recorded

    @cached_property
    def current_stage(self) -> Stage:
        for stage in reversed(list(stages_of(self.pathway).values())):
            if (stage.step and self.took_place(stage.step)) or (stage is ENROLLED and self.enrolled_on):
                return stage
        return IN_SCREENING if self.consents else PRE_SCREENING

    @property
    def treatments(self) -> list[Milestone]:
        """The steps that have taken place, from the one that starts treatment onwards."""
        steps, first = self.pathway.checkpoints, self.pathway.treatment_starts_at
        return [self.milestones[name] for name in steps[steps.index(first) :] if self.took_place(name)] if first else []

    @property
    def is_treated(self) -> bool:
        return bool(self.treatments)

    @property
    def is_complete(self) -> bool:
        return self.took_place(self.pathway.last.name)

    @property
    def is_enrolled(self) -> bool:
        """Anyone who was treated or has finished counts, even with no enrollment on record, so that totals add up."""
        return self.enrolled_on is not None or self.is_treated or self.is_complete

    @property
    def closure_kind(self) -> ClosureKind:
        """What it would be called if the candidate left now."""
        if self.is_enrolled:
            return ClosureKind.DISCONTINUATION
        return ClosureKind.SCREEN_FAILURE if self.consents else ClosureKind.PRE_SCREEN_LOSS

    def disposition(self, status: AttemptStatus) -> Disposition:
        """This goes by the record as corrected, not by what a closure was called, so that totals always add up."""
        has_left = status is AttemptStatus.CLOSED
        if status is AttemptStatus.VOIDED:
            return Disposition.VOIDED
        if not self.consents:
            return Disposition.PRE_SCREEN_LOSS if has_left else Disposition.IN_PRE_SCREENING
        if not self.is_enrolled:
            return Disposition.SCREEN_FAILURE if has_left else Disposition.IN_SCREENING
        if self.is_complete:
            return Disposition.COMPLETED
        return Disposition.DISCONTINUED if has_left else Disposition.UNDER_WAY


def journey_of(pathway: Pathway, current: Iterable[EntryRow], decisions: Sequence[DecisionRow]) -> Journey:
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
        milestones[CONSENT] = Milestone(CONSENT, consents[0].date, False, consents[0].entry_id)
    if pathway.enrolled_at == SCREENING:
        # A later correction or decision does not undo an enrollment: someone who was enrolled has to be discontinued.
        passed = (row.signed_on for row in decisions if row.checkpoint == SCREENING and Outcome(row.outcome).goes_on)
        enrolled_on = min(passed, default=None)
    elif not pathway.enrollment_is_recorded:
        step = milestones.get(pathway.enrolled_at)
        enrolled_on = step.date.first if step and not step.planned else None
    in_order = {name: milestones[name] for name in pathway.milestones if name in milestones}
    return Journey(pathway, tuple(consents), in_order, enrolled_on)
