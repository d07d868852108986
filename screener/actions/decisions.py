"""What an investigator does: judging a criterion, signing a decision, and answering flags and doubts."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from criteria.base.messages import tr
from criteria.base.statuses import Status
from criteria.results.assessment import Assessment
from screener.accounts import access
from screener.accounts.context import WorkspacePart, user_of
from screener.accounts.roles import Permission
from screener.actions.editing import Editor, editing, raise_flag, resolve_flag
from screener.actions.users import existing_account
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, ReasonRequired, Refused, required_reason
from screener.record.corrections import ends_by_signing
from screener.record.deviations import FlagCondition
from screener.record.dossier import is_plan, judgment_key
from screener.record.dossiers import about, load_dossier
from screener.record.frozen import FrozenAssessment, freeze, thaw
from screener.record.signing_rules import why_a_note, why_not, why_not_in_ink
from screener.record.standing import open_doubts
from screener.record.terms import EntryKind, FlagKind, Outcome
from screener.store.keys import Keys
from screener.store.rows import DecisionRow, SnapshotRow
from screener.store.signatures import signed_bytes


class Decisions(WorkspacePart):
    """`as_of` is the day for which the candidate is assessed, and is today unless given.

    `seen` is the revision of the record that the user had before them. If it has changed since, the action is refused.
    """

    def judge(
        self,
        attempt_id: int,
        checkpoint: str,
        code: str,
        status: Status,
        reason: str,
        *,
        as_of: date | None = None,
        seen: int | None = None,
    ) -> int:
        """Turn a `review` into `pass` or `fail`; for a washout, `pass` or `wait`. Judging again replaces it."""
        with editing(self._context, attempt_id, Permission.DECIDE) as editor:
            dossier, today = editor.dossier, editor.work.today
            editor.require_seen(seen)
            unjudged = dossier.unjudged_assessment(checkpoint, as_of or today)
            result = next((result for result in unjudged.criteria if result.code == code), None)
            if result is None or result.status is not Status.REVIEW:
                raise Refused(tr("Only a criterion that is under review can be judged. There is no waiver."))
            if status not in (Status.PASS, Status.WAIT if result.criterion.washout else Status.FAIL):
                raise Refused(tr("A criterion is judged to pass or to fail; a washout, to pass or to wait."))
            value = {
                "checkpoint": checkpoint,
                "code": code,
                "status": Status(status).value,
                "reason": required_reason(reason),
                "fingerprint": result.fingerprint,
                "as_of": unjudged.case.as_of.isoformat(),
            }
            for old in dossier.current_of(EntryKind.JUDGMENT, judgment_key(checkpoint, code)):
                # A judgment that has lapsed was not wrong, so replacing it is no correction.
                save = editor.correct if code in dossier.judgments_in_force(unjudged) else editor.update
                return save(old, value, today.isoformat(), reason)
            return editor.add(EntryKind.JUDGMENT, judgment_key(checkpoint, code), value, today.isoformat())

    def withdraw_judgment(self, attempt_id: int, entry_id: int, reason: str = "") -> None:
        """Puts the criterion back under review. A decision that was signed on the judgment is superseded."""
        with editing(self._context, attempt_id, Permission.DECIDE) as editor:
            old = editor.entry(entry_id, EntryKind.JUDGMENT)
            editor.correct(old, None, old.happened_on, reason, needs_reason=True)

    def sign(
        self,
        attempt_id: int,
        checkpoint: str,
        outcome: Outcome,
        password: str,
        *,
        note: str = "",
        as_of: date | None = None,
        seen: int | None = None,
    ) -> int:
        with editing(self._context, attempt_id, Permission.DECIDE) as editor:
            work = editor.work
            editor.require_seen(seen)
            keys = access.own_keys(self._context, work, password)
            return _decide(editor, checkpoint, outcome, work.user.name, work.today, as_of or work.today, note, keys)

    def record_ink_signature(
        self,
        attempt_id: int,
        checkpoint: str,
        outcome: Outcome,
        investigator_login: str,
        signed_on: date,
        *,
        note: str = "",
        as_of: date | None = None,
        seen: int | None = None,
    ) -> int:
        """A decision that was signed on paper. It is assessed as of the day of signing unless `as_of` is given."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen)
            editor.past_day(signed_on)
            signer = user_of(existing_account(editor.work, investigator_login))
            if not signer.may(Permission.DECIDE):
                raise Refused(tr("Only an investigator can sign a decision."))
            return _decide(editor, checkpoint, outcome, signer.name, signed_on, as_of or signed_on, note, None)

    def frozen(self, attempt_id: int, decision_id: int) -> FrozenAssessment:
        """What was signed, word for word."""
        with self._context.reading() as work:
            dossier = load_dossier(work, attempt_id)
            for decision in dossier.decisions:
                if decision.id == decision_id:
                    return thaw(work, dossier, decision.snapshot_id)
        raise Refused(tr("This candidate has no such decision."))

    def answer_doubts(self, attempt_id: int, causes: Collection[str], note: str, password: str) -> None:
        """The investigator has looked into these doubts about signed decisions, and says what was found.

        The decisions keep their standing. A cause names the evidence, so one that has changed since is refused.
        """
        with editing(self._context, attempt_id, Permission.DECIDE) as editor:
            work, dossier, note = editor.work, editor.dossier, required_reason(note)
            doubts = open_doubts(dossier, work.today)
            chosen = [doubt for doubt in doubts if doubt.cause in causes]
            if not causes or {doubt.cause for doubt in chosen} != set(causes):
                raise Refused(tr("The record has changed since this was shown. Look at it again before you answer."))
            access.own_keys(self._context, work, password)
            for doubt in chosen:
                condition = FlagCondition(doubt.cause, doubt.message, doubt.decision.id)
                resolve_flag(work, editor.attempt, raise_flag(work, editor.attempt, doubt.kind, condition), note)

    def resolve_flag(self, attempt_id: int, flag_id: int, note: str = "") -> None:
        """The note says what the investigator found. Only an alert, which format 1 may hold, needs none."""
        with editing(self._context, attempt_id, Permission.DECIDE) as editor:
            dossier = editor.dossier
            if flag_id in dossier.resolutions:
                raise Conflict(dossier.resolutions[flag_id].recorded_by)
            flag = next((flag for flag in dossier.flags if flag.id == flag_id), None)
            if flag is None:
                raise Refused(tr("This candidate has no such flag."))
            if ends_by_signing(dossier, flag):
                raise Refused(tr("A superseded decision is resolved by signing a new one."))
            note = note.strip() if flag.kind == FlagKind.ALERT else required_reason(note)
            resolve_flag(editor.work, editor.attempt, flag, note)


def _decide(
    editor: Editor,
    checkpoint: str,
    outcome: Outcome,
    signer_name: str,
    signed_on: date,
    as_of: date,
    note: str,
    keys: Keys | None,
) -> int:
    """`keys` are the signer's own, or None for a decision that was signed on paper."""
    work, dossier, outcome = editor.work, editor.dossier, Outcome(outcome)
    assessment = dossier.assessment(checkpoint, as_of)
    may_decide, ink_day = work.user.may(Permission.DECIDE), None if keys else signed_on
    if ink_day and (why := why_not_in_ink(dossier, checkpoint, outcome, ink_day, work.now, by_investigator=may_decide)):
        raise Refused(why)
    if obstacle := why_not(dossier, assessment, outcome, signed_on, work.today):
        raise Refused(obstacle)
    if not note.strip() and (why := why_a_note(dossier, assessment, outcome, ink_day)):
        raise ReasonRequired(why)
    frozen = freeze(work, dossier, assessment).model_dump(mode="json")
    action = Action.SIGNED if keys else Action.SIGNED_IN_INK
    said = {"outcome": outcome, "signer": signer_name, "signed_on": signed_on.isoformat()}
    event = about(editor.attempt, action, field=f"decision:{checkpoint}", new=said, reason=note.strip())
    with work.audited(event) as change:
        decision = DecisionRow(
            recorded_at=work.now,
            recorded_by=work.user.login,
            attempt_id=editor.attempt.id,
            checkpoint=checkpoint,
            outcome=outcome,
            verdict=assessment.verdict,
            as_of=as_of,
            signed_on=signed_on,
            signer_name=signer_name,
            meaning=outcome.meaning,
            note=note.strip(),
            entry_ids=_signed_entry_ids(editor, assessment),
            snapshot_id=change.add(SnapshotRow(content=frozen)).id,
            public_key=keys.public_key if keys else None,
            signature=None,
        )
        decision = change.add(replace(decision, signature=keys.sign(signed_bytes(decision, frozen)) if keys else None))
    earlier_here = {row.id for row in dossier.decisions if row.checkpoint == checkpoint}
    for flag in dossier.open_flags:
        if flag.kind in (FlagKind.SUPERSEDED, FlagKind.ALERT) and flag.decision_id in earlier_here:
            resolve_flag(work, editor.attempt, flag)
    return decision.id


def _signed_entry_ids(editor: Editor, assessment: Assessment) -> list[int]:
    """The entries that the signature covers, which then take a reason to correct. Plans are expected to move."""
    case = assessment.case
    judged = {judgment_key(case.checkpoint, code) for code in case.judgments}
    signed = []
    for entry in filter(editor.dossier.bears, editor.dossier.current):
        if entry.kind == EntryKind.JUDGMENT:
            counts = entry.key in judged
        elif entry.kind == EntryKind.MEDICATION:
            counts = any(criterion.reads_medications for criterion in editor.protocol.criteria.values())
        else:
            counts = not is_plan(entry) and editor.day(entry.happened_on).first <= case.as_of
        if counts:
            signed.append(entry.id)
    return signed
