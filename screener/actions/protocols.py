"""The site's trials, and what the site has decided about each.

An investigator *verifies* a version of a protocol by signing that it matches the approved document. Where a criterion
can be read in more than one way, which is an *ambiguity*, they *settle* it with the reading that the sponsor gave. The
*windows* say how old a result may be and still count. Changing the protocol's text is in `amendments`.
"""

from dataclasses import dataclass
from datetime import date
from typing import Any

from criteria.base.messages import data_text, msg, tr
from criteria.base.statuses import MEDICATIONS_REVIEWED
from criteria.protocols.protocol import Protocol, Windows
from screener.accounts import access
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.actions.attempts import stored_on_first_use
from screener.actions.settings import change_setting
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, Refused, required_reason
from screener.base.progress import Progress, unwatched
from screener.record.impact import Affected, Concerned, concerned_by_ambiguities, to_rescreen
from screener.site import settings
from screener.site.settings import Verified
from screener.site.versions import versions_of
from screener.store import worklist_cache
from screener.store.audit_search import AuditFilter, find_links
from screener.store.chain import Event
from screener.store.signatures import VERIFIED, checked_bytes


@dataclass(frozen=True)
class VersionView:
    protocol: Protocol
    effective_on: date | None = None  # None for a version that came with the app.
    is_in_force: bool = True
    is_ahead: bool = False  # It has been activated, but its day has not come.
    reason: str = ""
    activated_by: str = ""
    verified: Verified | None = None


@dataclass(frozen=True)
class Settlement:
    reading: str
    answer: str  # What the sponsor said, as the investigator cited it.
    by: str
    on: date


def verification_meaning() -> str:
    return tr("I have checked these criteria and their rules against the approved protocol, and they match it.")


class Protocols(WorkspacePart):
    def all(self) -> dict[str, Protocol]:
        with self._context.reading() as work:
            return {
                key: protocol for key, protocol in settings.active_protocols(work.rows).items() if work.user.sees(key)
            }

    def get(self, protocol_id: str) -> Protocol:
        with self._context.reading() as work:
            return _protocol(work, protocol_id)

    def versions(self, protocol_id: str) -> list[VersionView]:
        """Oldest first."""
        with self._context.reading() as work:
            return _version_views(work, protocol_id)

    def verify(self, protocol_id: str, digest: str, approved: str, password: str) -> None:
        """Sign that the version with this digest matches the document that `approved` names."""
        with self._context.writing(Permission.DECIDE) as work:
            found = [each for each in _version_views(work, protocol_id) if each.protocol.digest == digest]
            if not found:
                raise Refused(tr("This trial has no such version. A draft must be activated before it is verified."))
            if found[0].verified:
                raise Conflict(found[0].verified.name)
            if not approved.strip():
                raise Refused(tr("Name the approved protocol that you checked against, with its version and date."))
            keys = access.own_keys(self._context, work, password)
            stored_on_first_use(work, protocol_id)
            version = found[0].protocol
            signed = {
                "protocol": protocol_id,
                "version": version.version,
                "digest": digest,
                "approved": approved.strip(),
                "meaning": verification_meaning(),
                "login": work.user.login,
                "name": work.user.name,
                "on": work.today.isoformat(),
                "at": int(work.now.timestamp()),
                "chain_head": vars(work.rows.head()),
            }
            value = {"signed": signed, "public_key": keys.public_key, "signature": keys.sign(checked_bytes(signed))}
            said = msg("Version {version}, against {approved}", version=version.version, approved=approved.strip())
            event = Event(Action.PROTOCOL_VERIFIED, protocol_id=protocol_id, field=protocol_id, new=said)
            work.note(event, {f"{VERIFIED}{digest}": value})

    def to_rescreen(self, protocol_id: str, progress: Progress = unwatched) -> tuple[Affected, ...]:
        with self._context.reading() as work:
            return to_rescreen(work.rows, _protocol(work, protocol_id), work.today, progress)

    def readings(self, protocol_id: str) -> dict[str, str]:
        with self._context.reading() as work:
            return settings.settled_readings(work.rows, _protocol(work, protocol_id))

    def settlements(self, protocol_id: str) -> dict[str, Settlement]:
        """By ambiguity, from the audit entry that settled each."""
        with self._context.reading() as work:
            settled = settings.settled_readings(work.rows, _protocol(work, protocol_id))
            wanted = AuditFilter(protocol_id=protocol_id, actions=(Action.READING_SETTLED,))
            accounts, found = access.accounts(work.rows), {}
            for link in reversed(find_links(work.rows, wanted)):
                if (name := link.event.field) in settled:
                    day = link.at.astimezone(work.now.tzinfo).date()
                    found[name] = Settlement(settled[name], str(link.event.reason), accounts[link.login].name, day)
            return found

    def concerned(self, protocol_id: str, progress: Progress = unwatched) -> dict[str, list[Concerned]]:
        """By ambiguity, the open candidates for whom it matters. It assesses each of them under every reading."""
        with self._context.reading() as work:
            return concerned_by_ambiguities(work.rows, _protocol(work, protocol_id), work.today, progress)

    def settle_reading(self, protocol_id: str, ambiguity: str, reading: str | None, reason: str) -> None:
        """It holds for all candidates from now on. None unsettles it again. The reason cites the sponsor's answer."""
        with self._context.writing(Permission.DECIDE) as work:
            protocol = _protocol(work, protocol_id)
            known = protocol.ambiguities.get(ambiguity)
            if known is None or (reading is not None and reading not in known.readings):
                raise Refused(tr("This protocol has no such ambiguity or reading."))
            reason, name = required_reason(reason), settings.trial_setting_name(settings.READINGS, protocol_id)
            before = settings.settled_readings(work.rows, protocol).get(ambiguity)
            settled: dict[str, Any] = {**settings.setting(work.rows, name, {}), ambiguity: reading}
            old, new = (data_text(known.readings[key].label) if key else None for key in (before, reading))
            stored_on_first_use(work, protocol_id)
            event = Event(
                Action.READING_SETTLED, protocol_id=protocol_id, field=ambiguity, old=old, new=new, reason=reason
            )
            work.note(event, {name: {key: chosen for key, chosen in settled.items() if chosen}})
            worklist_cache.mark_open_stale(work.rows)

    def windows(self, protocol_id: str) -> Windows:
        with self._context.reading() as work:
            return settings.windows(work.rows, _protocol(work, protocol_id))

    def set_windows(self, protocol_id: str, windows: Windows, reason: str) -> None:
        with self._context.writing(Permission.DECIDE) as work:
            protocol, reason = _protocol(work, protocol_id), required_reason(reason)
            if unknown := windows.later_by_fact.keys() - {MEDICATIONS_REVIEWED, *protocol.catalog.facts}:
                raise Refused(tr("This protocol has no fact {key}.", key=min(unknown)))
            name = settings.trial_setting_name(settings.WINDOWS, stored_on_first_use(work, protocol_id).id)
            change_setting(work, name, windows.model_dump(), reason, protocol_id)
            worklist_cache.mark_open_stale(work.rows)


def _protocol(work: Work, protocol_id: str) -> Protocol:
    protocol = settings.active_protocol(work.rows, protocol_id)
    work.require_trial(protocol_id)
    return protocol


def _version_views(work: Work, protocol_id: str) -> list[VersionView]:
    active, versions = _protocol(work, protocol_id), versions_of(work.rows, protocol_id)
    accounts = access.accounts(work.rows)
    views = [
        VersionView(
            protocol=each.protocol,
            effective_on=each.effective_on,
            is_in_force=each.protocol is active,
            is_ahead=each is versions.ahead_of(work.today),
            reason=each.reason,
            activated_by=accounts[each.row.recorded_by].name if each.effective_on else "",
            verified=settings.verified(work.rows, each.protocol),
        )
        for each in versions.stored
    ]
    return views or [VersionView(active)]
