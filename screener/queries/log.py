"""The log: one row for every attempt, worked out from the record itself and never from a cache."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from criteria.assessment import Assessment
from criteria.rules.nodes import AGE, BIRTH_DATE
from criteria.values.dates import PartialDate
from criteria.vocabulary import MILESTONES
from screener.context import Part
from screener.dossier import Dossier
from screener.dossiers import load_dossiers
from screener.progress import Progress
from screener.queries.views import ClosureView, DecisionView, closure_view, decision_view
from screener.store.rows import AttemptRow
from screener.terms import AttemptStatus, EntryKind, Stage

_KEYS = (*MILESTONES, EntryKind.ENROLLMENT, BIRTH_DATE, AGE, "sex")


@dataclass(frozen=True)
class LogRow:
    """It holds no identifier. Its only free text is in the notes and `void_reason`."""

    attempt_id: int
    person_id: int
    number: str
    attempt: int
    protocol_id: str
    protocol_version: str
    trial: str
    opened_on: date
    age: str
    sex: str  # Its key, such as `female`.
    status: AttemptStatus
    stage: Stage
    progress: Progress  # Consents, milestones and enrollment.
    screening_decision: DecisionView | None
    closure: ClosureView | None
    void_reason: str


class Log(Part):
    def rows(self, protocol_id: str | None = None, *, cut_off: datetime | None = None) -> tuple[LogRow, ...]:
        """By trial and number, pre-screen losses and voided records included, as recorded by `cut_off`."""
        with self._context.reading() as work:
            if protocol_id:
                work.require_trial(protocol_id)
            attempts = [
                attempt
                for attempt in work.rows.all(AttemptRow, **({"protocol_id": protocol_id} if protocol_id else {}))
                if work.user.sees(attempt.protocol_id) and (cut_off is None or attempt.recorded_at <= cut_off)
            ]
            attempts.sort(key=lambda attempt: (attempt.protocol_id, attempt.serial, attempt.ordinal))
            day = min(work.today, cut_off.astimezone(work.now.tzinfo).date()) if cut_off else work.today
            dossiers = load_dossiers(work.rows, attempts, cut_off=cut_off, only_keys=_KEYS)
            return tuple(_log_row(dossier, day) for dossier in dossiers)


def _log_row(dossier: Dossier, day: date) -> LogRow:
    attempt, closure, decision = dossier.attempt, dossier.closure, dossier.latest_decision("screening")
    # With no consent to anchor it, the age of someone who has left would go on growing.
    as_of = closure.closed_on if closure and not dossier.progress.consents else day
    case = dossier.unjudged_case("screening", day)
    anchored = replace(case, dates={"screening": PartialDate.on(as_of), **case.dates})
    person = Assessment(anchored, dossier.windows, ())
    return LogRow(
        attempt_id=attempt.id,
        person_id=attempt.person_id,
        number=attempt.number,
        attempt=attempt.ordinal,
        protocol_id=attempt.protocol_id,
        protocol_version=dossier.protocol.version,
        trial=dossier.protocol.short_title,
        opened_on=attempt.opened_on,
        age=person.age,
        sex=person.sex,
        status=dossier.status,
        stage=dossier.progress.stage,
        progress=dossier.progress,
        screening_decision=decision_view(dossier, decision) if decision else None,
        closure=closure_view(closure) if closure else None,
        void_reason=dossier.voiding.reason if dossier.voiding else "",
    )
