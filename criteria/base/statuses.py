"""The fixed words of the domain."""

from enum import StrEnum

from criteria.base.messages import tr

# The two milestones that every trial has. The others are the steps of its protocol's pathway.
CONSENT, SCREENING = "consent", "screening"
MILESTONES = ("consent", "screening", "apheresis", "lymphodepletion", "infusion")
CHECKPOINTS = MILESTONES[1:]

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


def milestone_label(name: str) -> str:
    return tr(name.capitalize())


def verdict_label(verdict: Verdict) -> str:
    return {
        Verdict.INELIGIBLE: tr("Ineligible"),
        Verdict.INCOMPLETE: tr("Incomplete"),
        Verdict.REVIEW: tr("Needs review"),
        Verdict.WAIT: tr("Waiting"),
        Verdict.ELIGIBLE: tr("Eligible"),
    }[verdict]


def status_label(status: Status, kind: str) -> str:
    """An exclusion reads "absent" or "present": "met" would leave the reader guessing which is good."""
    if kind == "exclusion" and status in (Status.PASS, Status.FAIL):
        return tr("Absent") if status is Status.PASS else tr("Present")
    return {
        Status.PASS: tr("Met"),
        Status.FAIL: tr("Not met"),
        Status.NOT_APPLICABLE: tr("Not applicable"),
        Status.MISSING: tr("Missing"),
        Status.REVIEW: tr("Review"),
        Status.WAIT: tr("Wait"),
    }[status]
