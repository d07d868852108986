"""One attempt, as the candidate's page shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from criteria.cases.case import Case
from criteria.protocols.protocol import Protocol, Windows
from criteria.results.assessment import Assessment
from screener.accounts.context import Work
from screener.accounts.roles import Permission
from screener.queries import views
from screener.queries.offers import Offer, offered_answers
from screener.record.corrections import ChangedValue, changes_since
from screener.record.dossier import Dossier
from screener.record.journey import Journey
from screener.record.masking import redacted_assessment, redacted_journey, redacted_value
from screener.record.redaction import Redactor, redactors
from screener.record.signing_rules import why_not
from screener.record.standing import Doubt, doubts_by_decision, unanswered_among
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome, Stage
from screener.record.wording import entry_label, entry_text
from screener.site import settings
from screener.store.rows import ClosureRow, EntryRow, IdentityRow, SnapshotRow


@dataclass(frozen=True, eq=False, repr=False)
class CandidateView:
    """Its methods read no database. They default to the current checkpoint and to today."""

    attempt_id: int
    number: str
    attempt: int
    protocol: Protocol
    windows: Windows
    criteria_verified: str  # By whom and when; empty until the site has checked this version.
    name: str  # Empty, like the hospital number, for a user who may not see it.
    hospital_number: str
    shows_identifiers: bool
    opened_on: date
    today: date
    revision: int  # Pass it as `seen` to have a stale edit refused.
    status: AttemptStatus
    stage: Stage
    checkpoint: str
    journey: Journey
    entries: tuple[views.EntryView, ...]  # Those in force, in the order of the dates on which they happened.
    offers: Mapping[str, Offer]
    decisions: tuple[views.DecisionView, ...]
    flags: tuple[views.FlagView, ...]
    doubts: tuple[Doubt, ...]  # Those about signed decisions that wait for an investigator; for others, none.
    closure: views.ClosureView | None
    usual_day: date  # Today; or for a closed attempt, the day of the assessment that was kept on closing.
    void_reason: str
    other_attempts: tuple[views.AttemptLink, ...]
    _dossier: Dossier
    _doubt_flags: tuple[views.FlagView, ...]
    _redact: Redactor
    _assessments: dict[tuple[str, date], Assessment] = field(default_factory=dict)

    def entries_of(self, key: str) -> tuple[views.EntryView, ...]:
        """For a fact's key, `medications`, `medications_reviewed`, a milestone's name or `enrollment`."""
        return tuple(entry for entry in self.entries if entry.key == key)

    def assessment(self, checkpoint: str | None = None, as_of: date | None = None) -> Assessment:
        assessment = self._assessment(checkpoint, as_of)
        return assessment if self.shows_identifiers else redacted_assessment(assessment, self._redact)

    def case(self, checkpoint: str | None = None, as_of: date | None = None) -> Case:
        """`as_raw()` of it is the case file."""
        return self.assessment(checkpoint, as_of).case

    def decision_at(self, checkpoint: str) -> views.DecisionView | None:
        """The latest, which may have been superseded by a correction."""
        return next((each for each in reversed(self.decisions) if each.checkpoint == checkpoint), None)

    def obstacles(self, checkpoint: str | None = None, as_of: date | None = None) -> dict[Outcome, str]:
        """Each of the checkpoint's outcomes, with why it cannot be signed today; empty if it can."""
        assessment = self._assessment(checkpoint, as_of)
        outcomes = Outcome.at(assessment.case.checkpoint)
        return {outcome: why_not(self._dossier, assessment, outcome, self.today, self.today) for outcome in outcomes}

    def changes(self, checkpoint: str, as_of: date | None = None) -> list[ChangedValue]:
        """Since the last decision at this checkpoint, for whoever is to sign again."""
        earlier = self._dossier.latest_decision(checkpoint)
        if earlier is None or not self.shows_identifiers:
            return []
        return changes_since(self._dossier, earlier, self._assessment(checkpoint, as_of))

    @property
    def open_flags(self) -> tuple[views.FlagView, ...]:
        """The gravest first."""
        flags = (*self._doubt_flags, *(flag for flag in self.flags if flag.is_open))
        return tuple(sorted(flags, key=lambda flag: list(FlagKind).index(flag.kind)))

    @property
    def has_outdated_review(self) -> bool:
        """Whether the medication list was confirmed before an amendment that reads more of it."""
        return any(map(self._dossier.is_outdated_review, self._dossier.current_of(EntryKind.MEDICATIONS_REVIEWED)))

    @property
    def awaits_enrollment(self) -> bool:
        """Whether to ask for the date of enrollment, with `protocol.enrolled_when`."""
        return self._dossier.awaits_enrollment

    def _assessment(self, checkpoint: str | None, as_of: date | None) -> Assessment:
        wanted = (checkpoint or self.checkpoint, as_of or self.today)
        if wanted not in self._assessments:
            self._assessments[wanted] = self._dossier.assessment(*wanted)
        return self._assessments[wanted]


def candidate_view(work: Work, dossier: Dossier) -> CandidateView:
    attempt, protocol = dossier.attempt, dossier.protocol
    shows_identifiers = work.user.may(Permission.SEE_IDENTIFIERS)
    identities = work.rows.all(IdentityRow, person_id=attempt.person_id) if shows_identifiers else []
    identity = identities[-1] if identities else None
    redact = Redactor() if shows_identifiers else redactors(work.rows, [attempt.person_id])[attempt.person_id]
    others = dossier.others
    signed = {entry_id for each in (dossier, *others) for row in each.decisions for entry_id in row.entry_ids}

    def entry_view(row: EntryRow) -> views.EntryView:
        is_signed = bool(signed) and any(earlier.id in signed for earlier in dossier.lineage(row.id))
        raw = redacted_value(protocol, row.kind, row.value, redact) if row.value else {}
        return views.EntryView(
            id=row.id,
            kind=EntryKind(row.kind),
            key=row.key,
            label=entry_label(protocol, row.kind, row.key),
            raw=raw,
            text=entry_text(protocol, row.kind, row.key, raw),
            happened_on=row.happened_on,
            recorded_at=row.recorded_at,
            recorded_by=row.recorded_by,
            is_correction=row.supersedes is not None,
            from_another_attempt=row.attempt_id != attempt.id,
            needs_reason=is_signed or not work.made_today(row),
        )

    shown = [
        row
        for row in dossier.current
        if shows_identifiers or not (row.kind == EntryKind.FACT and protocol.catalog.facts[row.key].identifying)
    ]
    flags = (views.flag_view(dossier, row) for row in dossier.flags)
    closure = dossier.closure and replace(dossier.closure, note=redact(dossier.closure.note))
    doubts = doubts_by_decision(dossier, work.today)
    unanswered = unanswered_among(dossier, doubts)
    decisions = (views.decision_view(dossier, row, doubts, identities) for row in dossier.decisions)
    return CandidateView(
        attempt_id=attempt.id,
        number=attempt.number,
        attempt=attempt.ordinal,
        protocol=protocol,
        windows=dossier.windows,
        criteria_verified=str(settings.verified(work.rows, protocol) or ""),
        name=identity.name if identity else "",
        hospital_number=identity.hospital_number if identity else "",
        shows_identifiers=shows_identifiers,
        opened_on=attempt.opened_on,
        today=work.today,
        revision=max(dossier.revision, identity.audit_id if identity else 0),
        status=dossier.status,
        stage=dossier.journey.stage,
        checkpoint=dossier.checkpoint,
        journey=redacted_journey(dossier.journey, redact),
        entries=tuple(map(entry_view, sorted(shown, key=lambda row: row.happened_on))),
        offers=offered_answers(work, dossier),
        decisions=tuple(each.redacted(redact) for each in decisions),
        flags=tuple(replace(each, resolution=redact(each.resolution)) for each in flags),
        doubts=tuple(unanswered) if work.user.may(Permission.DECIDE) else (),
        closure=views.closure_view(closure) if closure else None,
        usual_day=_kept_day(work, closure) if closure else work.today,
        void_reason=redact(dossier.voiding.reason) if dossier.voiding else "",
        other_attempts=tuple(views.attempt_link(other) for other in others if work.user.sees(other.protocol.id)),
        _dossier=dossier,
        _doubt_flags=tuple(views.doubt_flags(unanswered)),
        _redact=redact,
    )


def _kept_day(work: Work, closure: ClosureRow) -> date:
    (kept,) = work.rows.all(SnapshotRow, id=closure.snapshot_id)
    return date.fromisoformat(kept.content["snapshot"]["as_of"])
