"""The audit trail in words, and the auditing of what leaves the workspace."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from criteria.base.date_text import read_date
from criteria.base.messages import Message, tr
from criteria.base.statuses import milestone_label
from screener.accounts import access
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.progress import Progress, unwatched
from screener.record.dossiers import about, find_attempt, load_dossier
from screener.record.masking import redacted_value
from screener.record.redaction import Redactor, redactors
from screener.record.terms import ClosureKind, EntryKind, Outcome
from screener.record.wording import entry_label, entry_text
from screener.site import settings
from screener.store.audit_search import AuditFilter, find_links, last_id_up_to
from screener.store.chain import Event, Head, Link
from screener.store.keys import RECOVERY_LOGIN
from screener.store.rows import AttemptRow, IdentityRow

__all__ = ["Audit", "AuditFilter", "AuditLine"]

IDENTITY = "identity"
# Only the id has an index, so a filter that lets few entries through has to read them all.
SEARCHED_AT_ONCE = 10_000


@dataclass(frozen=True)
class AuditLine:
    id: int
    at: datetime  # UTC
    site_time: datetime  # The same moment in the site's time zone.
    login: str
    user: str
    action: Action
    attempt_id: int | None
    number: str
    subject: str
    old: str
    new: str
    reason: str


class Audit(WorkspacePart):
    """Every list is newest first."""

    def trail(
        self,
        wanted: AuditFilter | None = None,
        *,
        before: int | None = None,
        limit: int = 200,
        progress: Progress = unwatched,
    ) -> tuple[AuditLine, ...]:
        """For the next page, pass the last line's id as `before`."""
        with self._context.reading() as work:
            wanted, trials, total = wanted or AuditFilter(), work.user.visible_trials, work.rows.head().id
            links: list[Link] = []
            newest = total if before is None else min(before - 1, total)
            while newest > 0 and (room := limit - len(links)) > 0:
                progress(tr("Going through the audit trail"), total - newest, total)
                after = newest - SEARCHED_AT_ONCE
                links += find_links(work.rows, wanted, trials=trials, before=newest + 1, after=after, limit=room)
                newest = last_id_up_to(work.rows, after)
            return _lines(work, links)

    def history(self, attempt_id: int, key: str | None = None, *, anonymous: bool = False) -> tuple[AuditLine, ...]:
        """Of a candidate; or of one field, named as in `CandidateView.entries_of`, or `identity`."""
        with self._context.reading() as work:
            dossier = load_dossier(work, attempt_id)
            shared = {entry.audit_id for entry in dossier.entries}
            links = [
                link
                for link in find_links(work.rows, AuditFilter(), person_id=dossier.attempt.person_id)
                if (link.event.attempt_id == attempt_id or link.id in shared or link.event.field == IDENTITY)
                and key in (None, link.event.field, link.event.field.partition(":")[2])
            ]
            return _lines(work, links, anonymous=anonymous)

    def head(self) -> Head:
        """`str` of it goes on printed logs, where it can later be verified against."""
        with self._context.reading() as work:
            return work.rows.head()

    def record_print(self, what: str, *, attempt_id: int | None = None, protocol_id: str | None = None) -> None:
        """`what` names the kind of document, and must hold no identifier."""
        self._record(Action.PRINTED, what, attempt_id, protocol_id)

    def record_export(self, what: str, *, attempt_id: int | None = None, protocol_id: str | None = None) -> None:
        self._record(Action.EXPORTED, what, attempt_id, protocol_id)

    def _record(self, action: Action, what: str, attempt_id: int | None, protocol_id: str | None) -> None:
        with self._context.writing(Permission.VIEW) as work:
            if protocol_id:
                work.require_trial(protocol_id)
            if attempt_id is None:
                work.note(Event(action, protocol_id=protocol_id, new=what))
            else:
                work.note(about(find_attempt(work, attempt_id), action, new=what))


def _lines(work: Work, links: Sequence[Link], *, anonymous: bool = False) -> tuple[AuditLine, ...]:
    """`anonymous` gives what a monitor would see, whoever asks."""
    anonymous = anonymous or not work.user.may(Permission.SEE_IDENTIFIERS)
    by_person = (
        redactors(work.rows, {link.event.person_id for link in links if link.event.person_id}) if anonymous else {}
    )
    names = {login: account.name for login, account in access.accounts(work.rows).items()}
    names |= {RECOVERY_LOGIN: tr("Recovery key"), access.UNKNOWN_LOGIN: tr("Unknown login")}
    attempts = {row.id: row for row in work.rows.all(AttemptRow, id={link.event.attempt_id for link in links})}
    versions = {
        key: settings.stored_versions(work.rows, key) for key in {each.protocol_id for each in attempts.values()}
    }
    lines = []
    for link in links:
        event, attempt = link.event, attempts.get(link.event.attempt_id or 0)
        kind, _, key = event.field.partition(":")
        redact = by_person.get(event.person_id or 0)
        is_identifying = kind == IDENTITY
        if attempt and kind in tuple(EntryKind):
            protocol = versions[attempt.protocol_id].at(link.at, link.id)
            subject, values = entry_label(protocol, kind, key), [event.old, event.new]
            if redact:
                values = [value and redacted_value(protocol, kind, value, redact) for value in values]
            old, new = (entry_text(protocol, kind, key, value) for value in values)
            is_identifying = kind == EntryKind.FACT and protocol.catalog.facts[key].identifying
        elif attempt and is_identifying:
            subject, (old, new) = tr("Name and hospital number"), _identities(work, link)
        else:
            subject = milestone_label(key) if attempt and key else event.field
            old, new = (_event_text(event.action, value, redact) for value in (event.old, event.new))
        if isinstance(event.reason, Message):
            reason = _event_text(event.action, event.reason, redact)
        else:
            reason = redact(event.reason) if redact else event.reason
        if is_identifying and anonymous:
            old, new, reason = (text and tr("(hidden)") for text in (old, new, reason))
        is_seen = attempt is not None and work.user.sees(attempt.protocol_id)
        lines.append(
            AuditLine(
                id=link.id,
                at=link.at,
                site_time=link.at.astimezone(work.now.tzinfo),
                login=link.login,
                user=names.get(link.login, link.login),
                action=Action(event.action),
                attempt_id=event.attempt_id if is_seen else None,
                number=attempt.number if attempt and is_seen else "",
                subject=subject,
                old=old,
                new=new,
                reason=reason,
            )
        )
    return tuple(lines)


def _identities(work: Work, link: Link) -> tuple[str, str]:
    """The chain holds only their hashes, so they come from their own rows, unless those were erased."""
    rows = [row for row in work.rows.all(IdentityRow, person_id=link.event.person_id) if row.audit_id <= link.id]
    if not rows:
        return "", tr("(erased)")
    texts = ["", *(", ".join(filter(None, (row.name, row.hospital_number))) for row in rows)]
    return texts[-2], texts[-1]


def _event_text(action: str, value: Any, redact: Redactor | None) -> str:
    """For what is no entry: a decision, a flag, a closure, an import or a setting."""
    if redact is None:
        return _in_words(action, value)
    if isinstance(value, Message):
        value = value.with_text(redact.within)
    elif action == Action.IMPORTED and value and "file" in value:
        value = {**value, "file": redact(value["file"])}
    return redact.within(_in_words(action, value))


def _in_words(action: str, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, Message):
        return str(value)
    if action in (Action.SIGNED, Action.SIGNED_IN_INK):
        return f"{Outcome(value['outcome']).label}, {value['signer']}, {read_date(value['signed_on'])}"
    if action == Action.CLOSED:
        return f"{ClosureKind(value['kind']).label}: {value['wording']}"
    if isinstance(value, Mapping):
        return "; ".join(f"{name}: {text}" for name, each in value.items() if (text := _in_words(action, each)))
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return ", ".join(value) if isinstance(value, list) else str(value)
