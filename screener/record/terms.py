"""The fixed words of the record. Their values are stored, so they never change."""

from enum import StrEnum

from criteria.base.messages import Message, msg, tr
from criteria.protocols.pathway import Pathway


class Stage(StrEnum):
    PRE_SCREENING = "pre_screening"
    SCREENING = "screening"
    ENROLLED = "enrolled"
    APHERESED = "apheresed"
    LYMPHODEPLETED = "lymphodepleted"
    INFUSED = "infused"

    @property
    def label(self) -> str:
        return {
            Stage.PRE_SCREENING: tr("Pre-screening"),
            Stage.SCREENING: tr("Screening"),
            Stage.ENROLLED: tr("Enrolled"),
            Stage.APHERESED: tr("Apheresed"),
            Stage.LYMPHODEPLETED: tr("Lymphodepleted"),
            Stage.INFUSED: tr("Infused"),
        }[self]


class AttemptStatus(StrEnum):
    OPEN = "open"
    COMPLETED = "completed"
    CLOSED = "closed"
    VOIDED = "voided"

    @property
    def label(self) -> str:
        return {
            AttemptStatus.OPEN: tr("Open"),
            AttemptStatus.COMPLETED: tr("Completed"),
            AttemptStatus.CLOSED: tr("Closed"),
            AttemptStatus.VOIDED: tr("Voided"),
        }[self]


class EntryKind(StrEnum):
    FACT = "fact"
    MEDICATION = "medication"
    MEDICATIONS_REVIEWED = "medications_reviewed"
    CONSENT = "consent"
    MILESTONE = "milestone"
    ENROLLMENT = "enrollment"
    JUDGMENT = "judgment"


class ClosureKind(StrEnum):
    PRE_SCREEN_LOSS = "pre_screen_loss"
    SCREEN_FAILURE = "screen_failure"
    DISCONTINUATION = "discontinuation"

    @property
    def label(self) -> str:
        return {
            ClosureKind.PRE_SCREEN_LOSS: tr("Pre-screen loss"),
            ClosureKind.SCREEN_FAILURE: tr("Screen failure"),
            ClosureKind.DISCONTINUATION: tr("Discontinuation"),
        }[self]


class Disposition(StrEnum):
    """Where an attempt is counted. Each is in exactly one."""

    IN_PRE_SCREENING = "in_pre_screening"
    PRE_SCREEN_LOSS = "pre_screen_loss"
    IN_SCREENING = "in_screening"
    SCREEN_FAILURE = "screen_failure"
    UNDER_WAY = "under_way"
    DISCONTINUED = "discontinued"
    COMPLETED = "completed"
    INFUSED = COMPLETED
    VOIDED = "voided"

    def key_in(self, pathway: Pathway) -> str:
        """In exports, those who have finished go by the stage of the trial's last step."""
        return pathway.last.stage if self is Disposition.COMPLETED else self.value

    def label_in(self, pathway: Pathway) -> Message:
        return {
            Disposition.IN_PRE_SCREENING: msg("In pre-screening"),
            Disposition.PRE_SCREEN_LOSS: msg("Pre-screen loss"),
            Disposition.IN_SCREENING: msg("In screening"),
            Disposition.SCREEN_FAILURE: msg("Screen failure"),
            Disposition.UNDER_WAY: msg("Under way"),
            Disposition.DISCONTINUED: msg("Discontinued"),
            Disposition.COMPLETED: pathway.last.stage_label,
            Disposition.VOIDED: msg("Voided"),
        }[self]

    @property
    def label(self) -> str:
        return {
            Disposition.IN_PRE_SCREENING: tr("In pre-screening"),
            Disposition.PRE_SCREEN_LOSS: tr("Pre-screen loss"),
            Disposition.IN_SCREENING: tr("In screening"),
            Disposition.SCREEN_FAILURE: tr("Screen failure"),
            Disposition.UNDER_WAY: tr("Under way"),
            Disposition.DISCONTINUED: tr("Discontinued"),
            Disposition.INFUSED: tr("Infused"),
            Disposition.VOIDED: tr("Voided"),
        }[self]


class LeavingReason(StrEnum):
    """Reasons for closing other than a failed criterion. Each is its own category."""

    WITHDREW = "withdrew"
    PHYSICIAN_DECISION = "physician_decision"
    DISEASE_PROGRESSION = "disease_progression"
    INFECTION = "infection"
    DEATH = "death"
    LOST_CONTACT = "lost_contact"
    NO_SLOT = "no_slot"
    MANUFACTURING_FAILURE = "manufacturing_failure"
    OTHER = "other"

    @property
    def label(self) -> str:
        return {
            LeavingReason.WITHDREW: tr("Withdrew"),
            LeavingReason.PHYSICIAN_DECISION: tr("Physician decision"),
            LeavingReason.DISEASE_PROGRESSION: tr("Disease progression"),
            LeavingReason.INFECTION: tr("Infection"),
            LeavingReason.DEATH: tr("Death"),
            LeavingReason.LOST_CONTACT: tr("Lost contact"),
            LeavingReason.NO_SLOT: tr("No slot"),
            LeavingReason.MANUFACTURING_FAILURE: tr("Manufacturing failure"),
            LeavingReason.OTHER: tr("Other"),
        }[self]


class Outcome(StrEnum):
    ELIGIBLE = "eligible"
    ELIGIBLE_AFTER_WASHOUTS = "eligible_after_washouts"
    NOT_ELIGIBLE = "not_eligible"
    PROCEED = "proceed"
    HOLD = "hold"
    DISCONTINUE = "discontinue"

    @classmethod
    def at(cls, checkpoint: str) -> tuple["Outcome", ...]:
        if checkpoint == "screening":
            return cls.ELIGIBLE, cls.ELIGIBLE_AFTER_WASHOUTS, cls.NOT_ELIGIBLE
        return cls.PROCEED, cls.HOLD, cls.DISCONTINUE

    @property
    def goes_on(self) -> bool:
        return self in (Outcome.ELIGIBLE, Outcome.ELIGIBLE_AFTER_WASHOUTS, Outcome.PROCEED)

    @property
    def label(self) -> str:
        return {
            Outcome.ELIGIBLE: tr("Eligible"),
            Outcome.ELIGIBLE_AFTER_WASHOUTS: tr("Eligible once washouts clear"),
            Outcome.NOT_ELIGIBLE: tr("Not eligible"),
            Outcome.PROCEED: tr("Proceed"),
            Outcome.HOLD: tr("Hold"),
            Outcome.DISCONTINUE: tr("Discontinue"),
        }[self]

    @property
    def meaning(self) -> str:
        """What the signer says by signing."""
        return tr("I have reviewed this evidence as investigator. My decision is: {outcome}.", outcome=self.label)


class DecisionStanding(StrEnum):
    """How a signed "eligible" or "proceed" stands against the record as it now is. The gravest comes first."""

    CONTRADICTED = "contradicted"
    BARRED_SINCE = "barred_since"
    STANDS = "stands"

    @property
    def label(self) -> str:
        return {
            DecisionStanding.CONTRADICTED: tr("Contradicted"),
            DecisionStanding.BARRED_SINCE: tr("Barred since"),
            DecisionStanding.STANDS: tr("Stands"),
        }[self]


class FlagKind(StrEnum):
    """The gravest comes first."""

    # These three are worked out from the record each time. One is stored only together with an investigator's answer.
    CONTRADICTED = "contradicted"
    BARRED_SINCE = "barred_since"
    OPEN_AGAIN = "open_again"
    DEVIATION = "deviation"
    SUPERSEDED = "superseded"
    OTHER_ATTEMPT = "other_attempt"
    VOIDED_SOURCE = "voided_source"
    ALERT = "alert"  # No longer raised, but a workspace of format 1 may hold some.

    @property
    def is_doubt(self) -> bool:
        return self in (FlagKind.CONTRADICTED, FlagKind.BARRED_SINCE, FlagKind.OPEN_AGAIN)

    @property
    def label(self) -> str:
        return {
            FlagKind.CONTRADICTED: DecisionStanding.CONTRADICTED.label,
            FlagKind.BARRED_SINCE: DecisionStanding.BARRED_SINCE.label,
            FlagKind.OPEN_AGAIN: tr("Open again"),
            FlagKind.DEVIATION: tr("Possible deviation"),
            FlagKind.SUPERSEDED: tr("Decision superseded"),
            FlagKind.OTHER_ATTEMPT: tr("Check the other attempt"),
            FlagKind.VOIDED_SOURCE: tr("From a voided record"),
            FlagKind.ALERT: tr("New since signing"),
        }[self]
