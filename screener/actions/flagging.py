"""Raising and resolving flags, and what must follow any change to a person's record."""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from criteria.translation import tr
from criteria.vocabulary import Status, milestone_label
from screener.audit_actions import Action
from screener.context import Work
from screener.deviations import possible_deviations, superseded_cause
from screener.dossier import Dossier
from screener.dossiers import dossiers_of_person, load_dossiers
from screener.store import worklist_cache
from screener.store.chain import Event
from screener.store.rows import AttemptRow, DecisionRow, EntryRow, FlagRow, ResolutionRow, SnapshotRow
from screener.terms import AttemptStatus, EntryKind, FlagKind, Outcome
from screener.wording import entry_label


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
    for dossier in dossiers_of_person(work.rows, person_id):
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
        _review_deviations(work, dossier)
    worklist_cache.mark_stale(work.rows, person_id)


def _touch_signatures(work: Work, dossier: Dossier, change: Written) -> None:
    entry = change.entry
    label = entry_label(dossier.protocol, entry.kind, entry.key)
    replaced = {earlier.id for earlier in dossier.lineage(entry.id)} if change.corrects else set()
    for decision in dossier.decisions:
        if replaced.intersection(decision.entry_ids) and dossier.stands(decision):
            _supersede(work, dossier, decision, label)
    last = dossier.decisions[-1]
    is_watched = dossier.status is AttemptStatus.OPEN and dossier.stands(last) and not replaced & set(last.entry_ids)
    if is_watched and (message := _news(work, dossier, last, entry, label)):
        cause = f"new:{last.id}:{entry.kind}:{entry.key}"
        if all(flag.cause != cause for flag in dossier.open_flags):
            raise_flag(work, dossier.attempt, FlagKind.ALERT, cause, message, last.id)


def _supersede(work: Work, dossier: Dossier, decision: DecisionRow, label: str) -> None:
    message = tr(
        "{checkpoint}: “{label}” was corrected after signing. A new decision is needed.",
        checkpoint=milestone_label(decision.checkpoint),
        label=label,
    )
    raise_flag(work, dossier.attempt, FlagKind.SUPERSEDED, superseded_cause(decision.id), message, decision.id)


def _news(work: Work, dossier: Dossier, decision: DecisionRow, entry: EntryRow, label: str) -> str:
    """Why the signer should hear of this entry; empty if they need not."""
    words = {"checkpoint": milestone_label(decision.checkpoint), "label": label}

    @cache
    def signed() -> dict[str, Any]:
        return work.rows.all(SnapshotRow, id=decision.snapshot_id)[0].content

    def signed_as(code: str) -> str | None:
        return next((line["status"] for line in signed()["snapshot"]["criteria"] if line["code"] == code), None)

    if Outcome(decision.outcome).goes_on:
        worse = [
            result.code
            for result in dossier.assessment(decision.checkpoint, work.today).criteria
            if result.status in (Status.FAIL, Status.REVIEW, Status.WAIT)
            and entry.key in result.reads
            and result.status != signed_as(result.code)
        ]
        if worse:
            return tr(
                "{checkpoint}: “{label}” is new since signing, and bars {codes}.", codes=", ".join(worse), **words
            )
    if entry.kind == EntryKind.MILESTONE and entry.key == decision.checkpoint != "screening":
        signed_for = signed()["case"].get("dates", {}).get(entry.key, decision.as_of.isoformat())
        if entry.happened_on[:10] != signed_for[:10]:
            return tr("{checkpoint} was signed for another date.", **words)
    return tr("{checkpoint}: “{label}” is new since signing.", **words) if entry.shared else ""


def _review_deviations(work: Work, dossier: Dossier) -> None:
    found = {deviation.cause: deviation for deviation in possible_deviations(dossier)}
    known = set()
    for flag in dossier.flags:
        resolution = dossier.resolutions.get(flag.id)
        if flag.kind != FlagKind.DEVIATION or (resolution and resolution.automatic):
            continue
        if resolution is None and flag.cause not in found:
            resolve_flag(work, dossier.attempt, flag, tr("The record no longer shows this."), automatic=True)
        known.add(flag.cause)
    for cause, deviation in found.items():
        if cause not in known:
            raise_flag(work, dossier.attempt, FlagKind.DEVIATION, cause, deviation.message, deviation.decision_id)
