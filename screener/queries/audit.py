"""The audit trail in words.

An entry stores keys, values and messages, and is worded only here, when someone reads it. Entries that format 1 wrote
hold finished sentences, which are shown as they are. For those who may not know who a patient is, identifiers are
hidden, and taken out of whatever anyone typed.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from typing import Any

from criteria.base.date_text import read_date
from criteria.base.messages import Message, either_of, tr
from criteria.base.statuses import Status, status_message
from screener.accounts import access
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.progress import Progress, unwatched
from screener.record.documents import DOCUMENT
from screener.record.dossiers import load_dossier
from screener.record.masking import redacted_value
from screener.record.redaction import Redactor, redactors
from screener.record.terms import ClosureKind, EntryKind, Outcome
from screener.record.wording import entry_subject, entry_text
from screener.site import settings
from screener.store.audit_search import AuditFilter, find_links, last_id_up_to
from screener.store.chain import Head, Link
from screener.store.keys import RECOVERY_LOGIN
from screener.store.rows import AttemptRow, IdentityRow

__all__ = ["Audit", "AuditFilter", "AuditLine"]

IDENTITY = "identity"
# A narrow filter has to read the whole trail. Doing so in stretches lets the search report progress and be stopped.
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
        after: int = 0,
        limit: int = 200,
        progress: Progress = unwatched,
    ) -> tuple[AuditLine, ...]:
        """`before` and `after` are ids of entries. For the next page, pass the last line's id as `before`."""
        with self._context.reading() as work:
            wanted, trials, total = wanted or AuditFilter(), work.user.visible_trials, work.rows.head().id
            links: list[Link] = []
            newest = total if before is None else min(before - 1, total)
            while newest > after and (room := limit - len(links)) > 0:
                progress(tr("Going through the audit trail"), total - newest, total)
                floor = max(after, newest - SEARCHED_AT_ONCE)
                links += find_links(work.rows, wanted, trials=trials, before=newest + 1, after=floor, limit=room)
                newest = last_id_up_to(work.rows, floor)
            return _lines(work, links)

    def history(self, attempt_id: int, key: str | None = None, *, anonymous: bool = False) -> tuple[AuditLine, ...]:
        """A candidate's entries. `key` narrows them to one field: `identity`, or as in `CandidateView.entries_of`."""
        with self._context.reading() as work:
            dossier = load_dossier(work, attempt_id, for_monitor=anonymous)
            shared = {entry.audit_id for entry in dossier.entries}
            links = [
                link
                for link in find_links(work.rows, AuditFilter(), person_id=dossier.attempt.person_id)
                if (link.event.attempt_id == attempt_id or link.id in shared or link.event.field == IDENTITY)
                and key in (None, link.event.field, link.event.field.partition(":")[2])
            ]
            return _lines(work, links, anonymous=anonymous)

    def head(self) -> Head:
        """The last entry's number and hash. Printed logs show it, so that the record can be checked against them."""
        with self._context.reading() as work:
            return work.rows.head()


def _lines(work: Work, links: Sequence[Link], *, anonymous: bool = False) -> tuple[AuditLine, ...]:
    """`anonymous` gives what a monitor would see, whoever asks."""
    anonymous = anonymous or not work.user.may(Permission.SEE_IDENTIFIERS)
    people = {link.event.person_id for link in links if link.event.person_id}
    by_person = redactors(work.rows, people) if anonymous else {}
    names = {login: account.name for login, account in access.accounts(work.rows).items()}
    names |= {RECOVERY_LOGIN: tr("Recovery key"), access.UNKNOWN_LOGIN: tr("Unknown login")}
    attempts = {row.id: row for row in work.rows.all(AttemptRow, id={link.event.attempt_id for link in links})}
    versions = cache(partial(settings.stored_versions, work.rows))
    lines = []
    for link in links:
        event, attempt = link.event, attempts.get(link.event.attempt_id or 0)
        kind, _, key = event.field.partition(":")
        redact = by_person.get(event.person_id or 0)
        is_identifying = kind == IDENTITY
        protocol = versions(attempt.protocol_id).at(link.at, link.id) if attempt else None
        if protocol and kind in tuple(EntryKind):
            subject, values = str(entry_subject(protocol, kind, key)), [event.old, event.new]
            if redact:
                values = [redacted_value(protocol, kind, value, redact) if value else value for value in values]
            old, new = (entry_text(protocol, kind, key, value) for value in values)
            is_identifying = kind == EntryKind.FACT and protocol.catalog.facts[key].identifying
        elif attempt and is_identifying:
            subject, (old, new) = tr("Name and hospital number"), _identities(work, link)
        else:
            if kind == DOCUMENT:
                subject = tr("Document {number}", number=key)
            else:
                subject = str(protocol.pathway.label(key)) if protocol and key else event.field
            old, new = (_event_text(event.action, value, redact) for value in (event.old, event.new))
        reason = Message.from_raw(event.reason)
        reason_text = str(reason.with_text(redact) if redact else reason)
        if is_identifying and anonymous:
            old, new, reason_text = (tr("(hidden)") if text else "" for text in (old, new, reason_text))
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
                reason=reason_text,
            )
        )
    return tuple(lines)


def _identities(work: Work, link: Link) -> tuple[str, str]:
    """The old and the new name and hospital number. The chain holds only hashes, so they come from their own rows."""
    rows = [row for row in work.rows.all(IdentityRow, person_id=link.event.person_id) if row.audit_id <= link.id]
    if not rows:
        return "", tr("(erased)")
    texts = ["", *(", ".join(filter(None, (row.name, row.hospital_number))) for row in rows)]
    return texts[-2], texts[-1]


def _event_text(action: str, value: Any, redact: Redactor | None) -> str:
    """The old or new value of anything but a candidate's entry: a decision, flag, closure, import or setting."""
    if redact is None:
        return _in_words(action, value)
    if action == Action.IMPORTED and isinstance(value, Mapping) and "file" in value:
        value = {**value, "file": redact(value["file"])}
    return redact.within(_in_words(action, value))


def statuses_text(statuses: Iterable[str], kind: str) -> str:
    """A criterion's status, or each that it may have had, as in "Missing or Review"."""
    return str(either_of(status_message(Status(each), kind) for each in statuses))


def _in_words(action: str, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, Message):
        return str(value)
    if action in (Action.SIGNED, Action.SIGNED_IN_INK):
        return f"{Outcome(value['outcome']).label}, {value['signer']}, {read_date(value['signed_on'])}"
    if action == Action.CLOSED:
        return tr("{kind}: {reason}", kind=ClosureKind(value["kind"]).label, reason=value["wording"])
    if action == Action.UPGRADE_CHANGED:
        return statuses_text(value["statuses"], value["kind"])
    if isinstance(value, Mapping):
        return "; ".join(f"{name}: {text}" for name, each in value.items() if (text := _in_words(action, each)))
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return ", ".join(value) if isinstance(value, list) else str(value)
