"""Everything about one attempt that the candidate's page shows, read in one transaction.

For a user who may not see identifiers, such as a sponsor's monitor, the name and the date of birth are left out, and
all typed text is redacted. That is done here so that no page or report can forget it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from criteria.cases.case import Case
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment
from screener.accounts.context import Work
from screener.accounts.roles import Permission, User
from screener.queries import views
from screener.queries.monitoring import MonitoringView, monitoring_view
from screener.queries.offers import Offer, offered_answers
from screener.record.corrections import ChangedValue, changes_since
from screener.record.dossier import Dossier
from screener.record.journey import Journey
from screener.record.masking import redacted_assessment, redacted_journey, redacted_value
from screener.record.redaction import Redactor, redactors
from screener.record.signing_rules import why_not
from screener.record.standing import Doubt, doubts_by_decision, unanswered_among
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome
from screener.site import settings
from screener.store.chain import Head
from screener.store.rows import ClosureRow, EntryRow, IdentityRow, SnapshotRow


@dataclass(frozen=True, eq=False, repr=False)
class CandidateView:
    """The methods read no database. Unless told otherwise, they assess the current checkpoint as of today."""

    attempt_id: int
    number: str
    attempt: int
    protocol: Protocol
    criteria_verified: str  # Who at the site checked this version of the criteria, and when. Empty if nobody has.
    name: str  # The name and the hospital number are empty for a user who may not see them.
    hospital_number: str
    shows_identifiers: bool
    user: User  # Whoever is looking.
    today: date
    head: Head  # The end of the audit trail when this was read. Until that moves, reading again would give the same.
    revision: int  # An action that is given this as `seen` refuses to overwrite what someone has entered since.
    last_news: int  # The same, but it passes over remarks and tests that no rule reads.
    status: AttemptStatus
    stage: str  # The key of `journey.current_stage`.
    checkpoint: str
    journey: Journey
    entries: tuple[views.EntryView, ...]  # Those in force, in the order of the dates on which they happened.
    offers: Mapping[str, Offer]
    decisions: tuple[views.DecisionView, ...]
    flags: tuple[views.FlagView, ...]
    doubts: tuple[Doubt, ...]  # Doubts about signed decisions that this user could answer. Only investigators can.
    closure: views.ClosureView | None
    usual_day: date  # Today, or for a closed attempt the day of the assessment that was kept on closing.
    void_reason: str
    other_attempts: tuple[views.AttemptLink, ...]
    monitoring: MonitoringView
    _dossier: Dossier
    _unanswered: list[Doubt]
    _redact: Redactor
    _assessments: dict[tuple[str, date], Assessment] = field(default_factory=dict)

    def entries_of(self, key: str) -> tuple[views.EntryView, ...]:
        """`key` is a fact's key, `medications`, `medications_reviewed`, a milestone's name or `enrollment`."""
        return tuple(entry for entry in self.entries if entry.key == key)

    def assessment(self, checkpoint: str | None = None, as_of: date | None = None) -> Assessment:
        assessment = self._assessment(checkpoint, as_of)
        return assessment if self.shows_identifiers else redacted_assessment(assessment, self._redact)

    def case(self, checkpoint: str | None = None, as_of: date | None = None) -> Case:
        """Its `as_raw()` is what a case file holds."""
        return self.assessment(checkpoint, as_of).case

    def decision_at(self, checkpoint: str) -> views.DecisionView | None:
        """The latest decision at this checkpoint, even if a correction has superseded it."""
        return next((each for each in reversed(self.decisions) if each.checkpoint == checkpoint), None)

    def obstacles(self, checkpoint: str | None = None, as_of: date | None = None) -> dict[Outcome, str]:
        """For each outcome that the checkpoint offers, why it cannot be signed today. The text is empty if it can."""
        assessment = self._assessment(checkpoint, as_of)
        outcomes = Outcome.at(assessment.case.checkpoint)
        return {outcome: why_not(self._dossier, assessment, outcome, self.today, self.today) for outcome in outcomes}

    def changes(self, checkpoint: str, as_of: date | None = None) -> list[ChangedValue]:
        """What has changed since the last decision at this checkpoint, for the investigator who is to sign again."""
        earlier = self._dossier.latest_decision(checkpoint)
        if earlier is None or not self.shows_identifiers:
            return []
        return changes_since(self._dossier, earlier, self._assessment(checkpoint, as_of))

    def judgment_id(self, code: str, checkpoint: str, as_of: date) -> int:
        """The entry behind a judgment that the assessment shows, which is what withdrawing it takes."""
        return self._dossier.judgments_in_force(self._dossier.unjudged_assessment(checkpoint, as_of))[code].id

    @property
    def open_flags(self) -> tuple[views.FlagView, ...]:
        """Stored flags and unanswered doubts together, the gravest first."""
        doubts = views.distinct_doubts(self._unanswered)
        flags = [views.FlagView(None, each.kind, str(each.message), each.decision.id, True, "") for each in doubts]
        flags += [flag for flag in self.flags if flag.is_open]
        return tuple(sorted(flags, key=lambda flag: list(FlagKind).index(flag.kind)))

    @property
    def has_outdated_review(self) -> bool:
        """Whether the medication list was confirmed before an amendment that asks about more drugs."""
        return any(map(self._dossier.is_outdated_review, self._dossier.current_of(EntryKind.MEDICATIONS_REVIEWED)))

    @property
    def awaits_enrollment(self) -> bool:
        """Whether someone now has to enter the date of enrollment, in a trial where it has a date of its own."""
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

    def entry_view(row: EntryRow) -> views.EntryView:
        raw = redacted_value(protocol, row.kind, row.value, redact) if row.value else {}
        return views.EntryView(row.id, EntryKind(row.kind), row.key, raw, row.happened_on)

    shown = [
        row
        for row in dossier.current
        if shows_identifiers or not (row.kind == EntryKind.FACT and protocol.catalog.facts[row.key].identifying)
    ]
    closure = dossier.closure and replace(dossier.closure, note=redact(dossier.closure.note))
    doubts = doubts_by_decision(dossier, work.today)
    unanswered = unanswered_among(dossier, doubts)
    decisions = (views.decision_view(dossier, row, doubts, identities) for row in dossier.decisions)
    return CandidateView(
        attempt_id=attempt.id,
        number=attempt.number,
        attempt=attempt.ordinal,
        protocol=protocol,
        criteria_verified=str(settings.verified(work.rows, protocol) or ""),
        name=identity.name if identity else "",
        hospital_number=identity.hospital_number if identity else "",
        shows_identifiers=shows_identifiers,
        user=work.user,
        today=work.today,
        head=work.rows.head(),
        revision=max(dossier.revision, identity.audit_id if identity else 0),
        last_news=max(row.audit_id for row in (*dossier.grounds, *identities)),
        status=dossier.status,
        stage=dossier.journey.current_stage.key,
        checkpoint=dossier.checkpoint,
        journey=redacted_journey(dossier.journey, redact),
        entries=tuple(map(entry_view, sorted(shown, key=lambda row: row.happened_on))),
        offers=offered_answers(work, dossier),
        decisions=tuple(each.redacted(redact) for each in decisions),
        flags=tuple(views.flag_view(dossier, row, redact) for row in dossier.flags),
        doubts=tuple(unanswered) if work.user.may(Permission.DECIDE) else (),
        closure=views.closure_view(closure) if closure else None,
        usual_day=_kept_day(work, closure) if closure else work.today,
        void_reason=redact(dossier.voiding.reason) if dossier.voiding else "",
        other_attempts=tuple(views.attempt_link(each) for each in dossier.others if work.user.sees(each.protocol.id)),
        monitoring=monitoring_view(work, dossier),
        _dossier=dossier,
        _unanswered=unanswered,
        _redact=redact,
    )


def _kept_day(work: Work, closure: ClosureRow) -> date:
    (kept,) = work.rows.all(SnapshotRow, id=closure.snapshot_id)
    return date.fromisoformat(kept.content["snapshot"]["as_of"])
