"""Raising and resolving flags.

A flag asks an investigator to look at something. Most are not raised by any one action: after every change to a
person's record, `follow_up` compares the conditions that the record shows with the flags that it has.
"""

from collections.abc import Iterable

from screener.accounts.context import Work
from screener.base.audit_actions import Action
from screener.record.deviations import FlagCondition, against_other_attempts, fed_by_voided, possible_deviations
from screener.record.dossier import Dossier
from screener.record.dossiers import about, dossiers_of_person
from screener.record.terms import FlagKind
from screener.record.wording import flag_message, why_it_ended
from screener.store.rows import AttemptRow, FlagRow, ResolutionRow


def raise_flag(work: Work, attempt: AttemptRow, kind: FlagKind, condition: FlagCondition) -> FlagRow:
    """The sentence is stored too, for whoever reads an export. The app shows the message, and compares only causes."""
    flag = FlagRow(
        attempt_id=attempt.id,
        kind=kind,
        cause=condition.cause,
        decision_id=condition.decision_id,
        message=str(condition.message),
        message_data=condition.message.as_raw(),
    )
    with work.audited(about(attempt, Action.FLAGGED, new=condition.message)) as change:
        return change.add(flag)


def resolve_flag(work: Work, attempt: AttemptRow, flag: FlagRow, note: str | None = None) -> None:
    """`note` is what an investigator says of it. Without one, the flag is recorded as having ended by itself."""
    reason = why_it_ended(flag) if note is None else note
    with work.audited(about(attempt, Action.FLAG_RESOLVED, old=flag_message(flag), reason=reason)) as change:
        change.add(ResolutionRow(attempt_id=attempt.id, flag_id=flag.id, automatic=note is None, note=str(reason)))


def follow_up(work: Work, person_id: int) -> None:
    """Results belong to the person, so a change in one attempt can raise or end a flag in another."""
    dossiers = dossiers_of_person(work.rows, person_id)
    voided = {dossier.attempt.id for dossier in dossiers if dossier.voiding}
    for dossier in (each for each in dossiers if not each.voiding):
        # If entries contradict each other, such as a relapse before its remission, this raises and undoes the change.
        dossier.unjudged_case(dossier.checkpoint, work.today)
        _review(work, dossier, FlagKind.DEVIATION, possible_deviations(dossier))
        _review(work, dossier, FlagKind.OTHER_ATTEMPT, against_other_attempts(dossier))
        _review(work, dossier, FlagKind.VOIDED_SOURCE, fed_by_voided(dossier, voided))


def _review(work: Work, dossier: Dossier, kind: FlagKind, conditions: Iterable[FlagCondition]) -> None:
    """Makes the flags of one kind match these conditions. One that an investigator resolved is not raised again."""
    found = {condition.cause: condition for condition in conditions}
    for flag in dossier.open_flags:
        if flag.kind == kind and flag.cause not in found:
            resolve_flag(work, dossier.attempt, flag)
    answered = [flag for flag in dossier.flags if flag.id in dossier.resolved_with_a_note]
    known = {flag.cause for flag in (*dossier.open_flags, *answered) if flag.kind == kind}
    for cause, condition in found.items():
        if cause not in known:
            raise_flag(work, dossier.attempt, kind, condition)
