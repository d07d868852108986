"""Raising and resolving flags, and what must follow any change to a person's record."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from criteria.translation import tr
from criteria.vocabulary import milestone_label
from screener.audit_actions import Action
from screener.context import Work
from screener.record.alerts import Alert, SinceSigning, watched_decision
from screener.record.deviations import Finding, fed_by_voided, possible_deviations, superseded_cause
from screener.record.dossier import Dossier
from screener.record.dossiers import dossiers_of_person, load_dossiers
from screener.record.terms import FlagKind
from screener.record.wording import entry_label
from screener.store import worklist_cache
from screener.store.chain import Event
from screener.store.rows import AttemptRow, DecisionRow, EntryRow, FlagRow, ResolutionRow


class Written(NamedTuple):
    entry: EntryRow
    corrects: bool


def about(attempt: AttemptRow, action: Action, **details: Any) -> Event:
    return Event(action, attempt.person_id, attempt.id, attempt.protocol_id, **details)


def raise_flag(
    work: Work, attempt: AttemptRow, kind: FlagKind, cause: str, message: str, decision_id: int | None
) -> None:
    with work.audited(about(attempt, Action.FLAGGED, new=message)) as change:
        change.add(FlagRow(attempt_id=attempt.id, kind=kind, cause=cause, decision_id=decision_id, message=message))


def resolve_flag(work: Work, attempt: AttemptRow, flag: FlagRow, note: str, *, automatic: bool) -> None:
    with work.audited(about(attempt, Action.FLAG_RESOLVED, old=flag.message, reason=note)) as change:
        change.add(ResolutionRow(attempt_id=attempt.id, flag_id=flag.id, automatic=automatic, note=note))


def follow_up(work: Work, person_id: int, written: Collection[Written]) -> None:
    """Results belong to the person, so a change in one attempt can touch a signature in another."""
    dossiers = dossiers_of_person(work.rows, person_id)
    voided = {dossier.attempt.id for dossier in dossiers if dossier.voiding}
    for dossier in dossiers:
        if dossier.voiding:
            continue
        # This raises if the entries now contradict each other, such as a relapse before its remission.
        dossier.unjudged_case("screening", work.today)
        if dossier.decisions:
            ours = {entry.id for entry in dossier.entries}
            for change in written:
                if change.entry.id in ours:
                    head = work.rows.head()
                    _touch_signatures(work, dossier, change)
                    if work.rows.head() != head:
                        dossier = next(load_dossiers(work.rows, [dossier.attempt]))
        _review(work, dossier, FlagKind.DEVIATION, possible_deviations(dossier))
        _review(work, dossier, FlagKind.VOIDED_SOURCE, fed_by_voided(dossier, voided))
    worklist_cache.mark_stale(work.rows, person_id)


def catch_up(work: Work, attempt: AttemptRow) -> None:
    """For when a decision comes into force later than the day that it was assessed on."""
    dossier = next(load_dossiers(work.rows, [attempt]))
    if watched := watched_decision(dossier):
        _alert(work, dossier, watched, SinceSigning(work.rows, dossier, watched).unheard(work.today))


def _touch_signatures(work: Work, dossier: Dossier, change: Written) -> None:
    entry, watched = change.entry, watched_decision(dossier)
    replaced = {earlier.id for earlier in dossier.lineage(entry.id)} if change.corrects else set()
    for decision in filter(dossier.stands, dossier.decisions):
        since = SinceSigning(work.rows, dossier, decision)
        if replaced.intersection(decision.entry_ids) or since.is_undone_by(entry):
            _supersede(work, dossier, decision, entry_label(dossier.protocol, entry.kind, entry.key))
        elif decision is watched:
            _alert(work, dossier, decision, since.news_of(entry, work.today))


def _alert(work: Work, dossier: Dossier, decision: DecisionRow, alert: Alert | None) -> None:
    if alert and all(flag.cause != alert.cause for flag in dossier.open_flags):
        raise_flag(work, dossier.attempt, FlagKind.ALERT, alert.cause, alert.message, decision.id)


def _supersede(work: Work, dossier: Dossier, decision: DecisionRow, label: str) -> None:
    message = tr(
        "{checkpoint}: “{label}” was corrected after signing. A new decision is needed.",
        checkpoint=milestone_label(decision.checkpoint),
        label=label,
    )
    raise_flag(work, dossier.attempt, FlagKind.SUPERSEDED, superseded_cause(decision.id), message, decision.id)


def _review(work: Work, dossier: Dossier, kind: FlagKind, findings: Iterable[Finding]) -> None:
    """Flags of this kind follow what the record shows, unless an investigator has resolved them."""
    found = {finding.cause: finding for finding in findings}
    known = set()
    for flag in dossier.flags:
        resolution = dossier.resolutions.get(flag.id)
        if flag.kind != kind or (resolution and resolution.automatic):
            continue
        if resolution is None and flag.cause not in found:
            resolve_flag(work, dossier.attempt, flag, tr("The record no longer shows this."), automatic=True)
        known.add(flag.cause)
    for cause, finding in found.items():
        if cause not in known:
            raise_flag(work, dossier.attempt, kind, cause, finding.message, finding.decision_id)
