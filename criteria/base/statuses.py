"""How a criterion and a candidate can stand. The values are stored and exported, so they never change."""

from enum import StrEnum

from criteria.base.messages import Message, msg

# The two milestones that every trial has. The others are the steps of its protocol's pathway.
CONSENT, SCREENING = "consent", "screening"

# Keys that a missing criterion can ask for besides facts and milestones.
MEDICATIONS = "medications"
MEDICATIONS_REVIEWED = "medications_reviewed"


class Status(StrEnum):
    """Whether a criterion stands in the candidate's way; the same for inclusions and exclusions."""

    PASS = "pass"
    NOT_APPLICABLE = "not_applicable"
    FAIL = "fail"
    MISSING = "missing"
    REVIEW = "review"
    WAIT = "wait"

    @property
    def passes(self) -> bool:
        return self in _PASSING


_PASSING = (Status.PASS, Status.NOT_APPLICABLE)


class Verdict(StrEnum):
    INELIGIBLE = "ineligible"
    INCOMPLETE = "incomplete"
    REVIEW = "review"
    WAIT = "wait"
    ELIGIBLE = "eligible"


# In order of precedence: the first status that any criterion has gives the verdict.
VERDICT_OF_STATUS = {
    Status.FAIL: Verdict.INELIGIBLE,
    Status.MISSING: Verdict.INCOMPLETE,
    Status.REVIEW: Verdict.REVIEW,
    Status.WAIT: Verdict.WAIT,
}


_VERDICT_LABELS = {
    Verdict.INELIGIBLE: msg("Ineligible"),
    Verdict.INCOMPLETE: msg("Incomplete"),
    Verdict.REVIEW: msg("Needs review"),
    Verdict.WAIT: msg("Waiting"),
    Verdict.ELIGIBLE: msg("Eligible"),
}
_STATUS_LABELS = {
    Status.PASS: msg("Met"),
    Status.FAIL: msg("Not met"),
    Status.NOT_APPLICABLE: msg("Not applicable"),
    Status.MISSING: msg("Missing"),
    Status.REVIEW: msg("Review"),
    Status.WAIT: msg("Wait"),
}
# Of an exclusion, "met" would leave the reader guessing whether that is good or bad.
_EXCLUSION_LABELS = _STATUS_LABELS | {Status.PASS: msg("Absent"), Status.FAIL: msg("Present")}


def verdict_message(verdict: Verdict) -> Message:
    return _VERDICT_LABELS[verdict]


def status_message(status: Status, kind: str) -> Message:
    """`kind` is the criterion's: inclusion or exclusion."""
    return (_EXCLUSION_LABELS if kind == "exclusion" else _STATUS_LABELS)[status]


def verdict_label(verdict: Verdict) -> str:
    return str(verdict_message(verdict))


def status_label(status: Status, kind: str) -> str:
    return str(status_message(status, kind))
