"""The fixed words of the record. Their values are stored, so they never change; their labels may."""

from enum import StrEnum

from criteria.base.messages import Message, msg, tr
from criteria.base.statuses import SCREENING
from criteria.protocols.pathway import Pathway
from screener.base.labelled import Labelled


class AttemptStatus(Labelled):
    OPEN = "open", msg("Open")
    COMPLETED = "completed", msg("Completed")
    CLOSED = "closed", msg("Closed")
    VOIDED = "voided", msg("Voided")


class EntryKind(StrEnum):
    FACT = "fact"
    MEDICATION = "medication"
    MEDICATIONS_REVIEWED = "medications_reviewed"
    CONSENT = "consent"
    MILESTONE = "milestone"
    ENROLLMENT = "enrollment"
    JUDGMENT = "judgment"


class ClosureKind(Labelled):
    """Leaving has three names: before consent, between consent and enrollment, and after enrollment."""

    PRE_SCREEN_LOSS = "pre_screen_loss", msg("Pre-screen loss")
    SCREEN_FAILURE = "screen_failure", msg("Screen failure")
    DISCONTINUATION = "discontinuation", msg("Discontinuation")


class Disposition(Labelled):
    """Where an attempt is counted in the totals. Every attempt is in exactly one of these."""

    IN_PRE_SCREENING = "in_pre_screening", msg("In pre-screening")
    PRE_SCREEN_LOSS = "pre_screen_loss", msg("Pre-screen loss")
    IN_SCREENING = "in_screening", msg("In screening")
    SCREEN_FAILURE = "screen_failure", msg("Screen failure")
    UNDER_WAY = "under_way", msg("Under way")
    DISCONTINUED = "discontinued", msg("Discontinued")
    COMPLETED = "completed", msg("Completed")
    VOIDED = "voided", msg("Voided")

    def key_in(self, pathway: Pathway) -> str:
        """In a trial's log and exports, those who have finished go by the stage of its last step."""
        return pathway.last.stage if self is Disposition.COMPLETED else self.value

    def label_in(self, pathway: Pathway) -> Message:
        return pathway.last.stage_label if self is Disposition.COMPLETED else self.message


class LeavingReason(Labelled):
    """Why an attempt is closed, if not for a failed criterion. In the counts, each is a category of its own."""

    WITHDREW = "withdrew", msg("Withdrew")
    PHYSICIAN_DECISION = "physician_decision", msg("Physician decision")
    DISEASE_PROGRESSION = "disease_progression", msg("Disease progression")
    INFECTION = "infection", msg("Infection")
    DEATH = "death", msg("Death")
    LOST_CONTACT = "lost_contact", msg("Lost contact")
    NO_SLOT = "no_slot", msg("No slot")
    MANUFACTURING_FAILURE = "manufacturing_failure", msg("Manufacturing failure")
    OTHER = "other", msg("Other")


class Outcome(Labelled):
    """What an investigator can sign. The first three belong to screening, and the others to every later checkpoint."""

    ELIGIBLE = "eligible", msg("Eligible")
    ELIGIBLE_AFTER_WASHOUTS = "eligible_after_washouts", msg("Eligible once washouts clear")
    NOT_ELIGIBLE = "not_eligible", msg("Not eligible")
    PROCEED = "proceed", msg("Proceed")
    HOLD = "hold", msg("Hold")
    DISCONTINUE = "discontinue", msg("Discontinue")

    @classmethod
    def at(cls, checkpoint: str) -> tuple["Outcome", ...]:
        if checkpoint == SCREENING:
            return cls.ELIGIBLE, cls.ELIGIBLE_AFTER_WASHOUTS, cls.NOT_ELIGIBLE
        return cls.PROCEED, cls.HOLD, cls.DISCONTINUE

    @property
    def goes_on(self) -> bool:
        """Whether it lets the candidate go on. Such a decision is called a *yes*, and any other a *no*."""
        return self in (Outcome.ELIGIBLE, Outcome.ELIGIBLE_AFTER_WASHOUTS, Outcome.PROCEED)

    @property
    def meaning(self) -> str:
        """What the signer says by signing. It is stored as the signer read it."""
        return tr("I have reviewed this evidence as investigator. My decision is: {outcome}.", outcome=self.label)


class DecisionStanding(Labelled):
    """How a signed yes stands against the record as it now is, the gravest first. `standing` explains each."""

    CONTRADICTED = "contradicted", msg("Contradicted")
    BARRED_SINCE = "barred_since", msg("Barred since")
    STANDS = "stands", msg("Stands")


class FlagKind(Labelled):
    """What kind of thing an investigator is asked to look at, the gravest first."""

    # These three are worked out from the record each time. One is stored only together with an investigator's answer.
    CONTRADICTED = "contradicted", msg("Contradicted")
    BARRED_SINCE = "barred_since", msg("Barred since")
    OPEN_AGAIN = "open_again", msg("Open again")
    DEVIATION = "deviation", msg("Possible deviation")
    SUPERSEDED = "superseded", msg("Decision superseded")
    OTHER_ATTEMPT = "other_attempt", msg("Check the other attempt")
    VOIDED_SOURCE = "voided_source", msg("From a voided record")
    ALERT = "alert", msg("New since signing")  # Nothing raises this, but a workspace of format 1 may hold some.

    @property
    def is_doubt(self) -> bool:
        return self in (FlagKind.CONTRADICTED, FlagKind.BARRED_SINCE, FlagKind.OPEN_AGAIN)


class QueryStep(Labelled):
    """What one message of a monitor's query does. The last of them says whose turn it is."""

    RAISED = "raised", msg("Asked")
    ANSWERED = "answered", msg("Answered")
    ASKED_AGAIN = "asked_again", msg("Asked again")
    CLOSED = "closed", msg("Closed")


class DocumentKind(Labelled):
    LAB_REPORT = "lab_report", msg("Laboratory report")
    PATHOLOGY = "pathology", msg("Marrow or pathology report")
    IMAGING = "imaging", msg("Imaging or function test")
    CONSENT = "consent", msg("Consent form")
    LETTER = "letter", msg("Letter or clinic note")
    MEDICATION_LIST = "medication_list", msg("Medication list")
    OTHER = "other", msg("Other")
