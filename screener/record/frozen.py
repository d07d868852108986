"""An assessment as a signed decision or a closure keeps it for good.

What was signed is never worked out again, because a later version of the protocol or of Screener might answer
differently. So everything that a reprint needs is stored with the decision, and the signature covers it.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict

from criteria.protocols.protocol import Windows
from criteria.results.assessment import Assessment
from criteria.results.snapshot import Snapshot, snapshot
from screener.accounts.context import Work
from screener.accounts.roles import Permission
from screener.base.edition import app_version
from screener.record.dossier import Dossier
from screener.record.masking import redacted_case, redacted_snapshot
from screener.record.redaction import redactors
from screener.site import settings
from screener.store.chain import Head
from screener.store.rows import SnapshotRow


class FrozenAssessment(BaseModel):
    """The sentences are in `snapshot`, as are the protocol's hash, the catalog's version, and age and sex."""

    model_config = ConfigDict(frozen=True)

    format: int = 1
    site: str
    is_practice: bool
    number: str
    attempt: int
    consents: tuple[tuple[str, str], ...]  # Each date, with its form's version.
    case: dict[str, Any]
    snapshot: Snapshot
    readings: dict[str, str]
    windows: Windows
    criteria_verified: str = ""  # By whom and when, if the site had checked this version.
    app_version: str
    chain_head: Head


def freeze(work: Work, dossier: Dossier, assessment: Assessment) -> FrozenAssessment:
    return FrozenAssessment(
        site=settings.setting(work.rows, settings.SITE_NAME),
        is_practice=settings.setting(work.rows, settings.PRACTICE),
        number=dossier.attempt.number,
        attempt=dossier.attempt.ordinal,
        consents=tuple((str(consent.date), consent.form_version) for consent in dossier.journey.consents),
        case=assessment.case.as_raw(),
        snapshot=snapshot(assessment),
        readings=assessment.case.settled_readings,
        windows=assessment.windows,
        criteria_verified=str(settings.verified(work.rows, dossier.protocol) or ""),
        app_version=app_version(),
        chain_head=work.rows.head(),
    )


def thaw(work: Work, dossier: Dossier, snapshot_id: int) -> FrozenAssessment:
    (row,) = work.rows.all(SnapshotRow, id=snapshot_id)
    return as_allowed(work, dossier, FrozenAssessment.model_validate(row.content))


def as_allowed(work: Work, dossier: Dossier, frozen: FrozenAssessment) -> FrozenAssessment:
    """What the signed-in user may see of it."""
    if work.user.may(Permission.SEE_IDENTIFIERS):
        return frozen
    person_id = dossier.attempt.person_id
    redact = redactors(work.rows, [person_id])[person_id]
    return frozen.model_copy(
        update={
            "consents": tuple((day, redact(form_version)) for day, form_version in frozen.consents),
            "case": redacted_case(dossier.protocol, frozen.case, redact),
            "snapshot": redacted_snapshot(frozen.snapshot, redact),
        }
    )
