"""Drafts of protocols, and making a draft the next version.

A trial's sponsor changes its protocol from time to time, which is called an *amendment*. The site edits a draft, which
decides nothing. An investigator then reads a `Proposal`, which shows what would change and for whom, and activates the
draft from a given day. A new trial goes the same way. When a release of Screener changes criteria of a trial that
the site already uses, that is only an *offer*. The site takes each change into a draft of its own, or declines it.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from criteria.authoring.comparison import ProtocolChange, cautions, compare
from criteria.authoring.edits import as_version_after, with_questions_matched
from criteria.authoring.lint import Inspection, inspect
from criteria.authoring.taking_changes import with_change
from criteria.base.errors import InputError
from criteria.base.messages import msg, tr
from criteria.protocols.changes import Change, history_of
from criteria.protocols.file_format import check_length
from criteria.protocols.loading import bundled_protocols, parse_protocol
from criteria.protocols.protocol import Protocol
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.actions.attempts import store_protocol, stored_on_first_use
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, Refused, required_reason
from screener.base.progress import Progress, unwatched
from screener.record.continuity import breaks
from screener.record.impact import Impact, impact_of
from screener.site import settings
from screener.site.offers import DECLINED, Declined, declined_changes, untaken_changes
from screener.site.versions import schedule_name, succeeding, versions_of
from screener.store import worklist_cache
from screener.store.chain import Event, digest
from screener.store.rows import AttemptRow, EntryRow, ProtocolRow, SettingRow

_DRAFTS = "drafts"
_DRAFT = "draft"
_LONGEST_NOTICE = timedelta(days=366)


@dataclass(frozen=True)
class Draft:
    protocol_id: str
    text: str  # It is kept as typed, even if it has errors.
    # Pass this as `seen` when saving or activating. The action is refused if someone has changed the draft since.
    revision: int
    saved_by: str
    took: tuple[str, ...]  # The keys of the offered changes that were taken into it.


@dataclass(frozen=True)
class RevisionOffer:
    """The changes that Screener has made to a trial's bundled protocol, and that no version of the site's has had."""

    changes: tuple[Change, ...]
    declined: dict[str, Declined]  # By the change's key. A declined change can still be taken.
    base: Protocol  # What they would be made to: the draft if there is one that loads, or else the latest version.
    is_on_draft: bool

    @property
    def in_draft(self) -> list[Change]:
        return [each for each in self.changes if each.is_in(self.base)]

    @property
    def unanswered(self) -> list[Change]:
        return [each for each in self.changes if each.key not in self.declined and not each.is_in(self.base)]


@dataclass(frozen=True)
class Proposal:
    """All that an investigator should see before activating a draft."""

    draft: Draft
    inspection: Inspection
    replaces: Protocol | None  # None for a new trial.
    obstacles: tuple[str, ...]
    changes: tuple[ProtocolChange, ...] = ()
    impact: Impact | None = None


class Amendments(WorkspacePart):
    """A coordinator or an investigator drafts; only an investigator activates. A trial has one draft at a time."""

    _last_proposal: Proposal | None = None

    def drafts(self) -> dict[str, Draft]:
        with self._context.reading(Permission.RECORD) as work:
            return {key: _draft(work, key) for key in settings.setting(work.rows, _DRAFTS, [])}

    def start(self, protocol_id: str) -> Draft:
        """Start a draft from the latest version, under the next version number."""
        with self._context.writing(Permission.RECORD) as work:
            trial = settings.active_protocol(work.rows, protocol_id).id
            return _start(work, _known_versions(work, trial)[-1], renumber=True)

    def start_from(self, text: str, *, file: str = "") -> Draft:
        """Start a draft from a file. It is an amendment if the site has that trial, and otherwise a new trial."""
        with self._context.reading(Permission.RECORD) as work:
            protocol = parse_protocol(text, file=file)
            if known := _known_versions(work, protocol.id):
                protocol = parse_protocol(with_questions_matched(protocol, known[-1]), file=file)
        with self._context.writing(Permission.RECORD) as work:
            return _start(work, protocol, renumber=False)

    def save(self, protocol_id: str, text: str, *, seen: int) -> Draft:
        with self._context.writing(Permission.RECORD) as work:
            draft = _seen_draft(work, protocol_id, seen)
            check_length(text)
            if text != draft.text:
                _put_draft(work, protocol_id, {"text": text, "took": list(draft.took)})
            return _draft(work, protocol_id)

    def discard(self, protocol_id: str, *, seen: int) -> None:
        with self._context.writing(Permission.RECORD) as work:
            _seen_draft(work, protocol_id, seen)
            _put_draft(work, protocol_id, None)

    def offer(self, protocol_id: str) -> RevisionOffer | None:
        with self._context.reading() as work:
            work.require_trial(protocol_id)
            return _offer(work, protocol_id)

    def take_changes(self, protocol_id: str, keys: Collection[str], *, seen: str) -> Draft:
        """Make these changes in the draft, which is started if need be. `seen` is the digest of the offer's `base`."""
        with self._context.reading(Permission.RECORD) as work:
            offer, changes = _chosen(work, protocol_id, keys)
            taken = [each.version for each in _known_versions(work, protocol_id)]
        text = _with_changes(offer, changes, taken)  # This is slow, so it comes before the write.
        with self._context.writing(Permission.RECORD) as work:
            draft = _draft(work, protocol_id) if _has_draft(work, protocol_id) else None
            if draft and not offer.is_on_draft:
                raise Refused(tr("The trial's draft has an error. Mend or discard it, then take the changes."))
            if {offer.base.digest, _chosen(work, protocol_id, keys)[0].base.digest} != {seen}:
                raise Refused(tr("The protocol or its draft has changed since this was shown. Look at it again."))
            took = {*(draft.took if draft else ()), *(each.key for each in changes)}
            _put_draft(work, protocol_id, {"text": text, "took": sorted(took)})
            return _draft(work, protocol_id)

    def decline_changes(self, protocol_id: str, keys: Collection[str], reason: str) -> None:
        """The site is no longer reminded of them, but can still take them."""
        with self._context.writing(Permission.DECIDE) as work:
            (_, changes), reason = _chosen(work, protocol_id, keys), required_reason(reason)
            name = settings.trial_setting_name(DECLINED, protocol_id)
            answer = {"by": work.user.name, "on": work.today.isoformat(), "reason": reason}
            for each in changes:
                said = msg("{code} as in Screener's version {version}", code=each.code, version=each.version)
                event = _event(Action.AMENDMENT_DECLINED, protocol_id, new=said, reason=reason)
                work.note(event, {name: {**settings.setting(work.rows, name, {}), each.key: answer}})

    def proposal(self, protocol_id: str, progress: Progress = unwatched) -> Proposal:
        with self._context.reading(Permission.RECORD) as work:
            self._last_proposal = proposal = _proposal(work, _draft(work, protocol_id), progress)
            return proposal

    def activate(self, protocol_id: str, effective_on: date, reason: str, *, seen: int) -> None:
        """From `effective_on` it decides every open attempt. What was signed or closed keeps its version."""
        with self._context.reading(Permission.DECIDE) as work:
            # Making the proposal is slow, so it comes before the write, which other copies of the app must wait for.
            draft, last = _seen_draft(work, protocol_id, seen), self._last_proposal
            proposal = last if last and last.draft == draft and not last.obstacles else _proposal(work, draft)
        protocol, reason = proposal.inspection.protocol, required_reason(reason)
        if proposal.obstacles or protocol is None:
            raise Refused(proposal.obstacles[0])
        with self._context.writing(Permission.DECIDE) as work:
            _seen_draft(work, protocol_id, seen)
            if proposal.replaces:
                stored_on_first_use(work, protocol_id)
            if obstacles := [*_obstacles(work, protocol), *_against_date(work, protocol, effective_on)]:
                raise Refused(obstacles[0])
            row = store_protocol(work, protocol)
            said = msg("Version {version}, effective {day}", version=protocol.version, day=effective_on)
            old = msg("Version {version}", version=proposal.replaces.version) if proposal.replaces else None
            took = _still_taken(draft, proposal.replaces, protocol)
            changed = _scheduled(work, row, {"effective_on": effective_on.isoformat(), "reason": reason, "took": took})
            changed |= _draft_settings(work, protocol_id, None)
            work.note(_event(Action.PROTOCOL_ACTIVATED, protocol_id, old=old, new=said, reason=reason), changed)
            worklist_cache.mark_open_stale(work.rows)

    def withdraw(self, protocol_id: str, reason: str) -> None:
        """Call off the amendment that has yet to take effect. Its text becomes the draft, unless there is one."""
        with self._context.writing(Permission.DECIDE) as work:
            if (ahead := versions_of(work.rows, protocol_id).ahead_of(work.today)) is None:
                raise Refused(tr("A version that has taken effect cannot be withdrawn. Amend it instead."))
            event = _event(
                Action.AMENDMENT_WITHDRAWN, protocol_id, old=ahead.row.version, reason=required_reason(reason)
            )
            work.note(event, _scheduled(work, ahead.row, {"withdrawn": True}))
            if not _has_draft(work, protocol_id):
                _start(work, ahead.protocol, renumber=False, took=ahead.took)


def _event(action: Action, protocol_id: str, **details: Any) -> Event:
    return Event(action, protocol_id=protocol_id, field=protocol_id, **details)


def _known_versions(work: Work, protocol_id: str) -> list[Protocol]:
    stored = [each.protocol for each in versions_of(work.rows, protocol_id).stored]
    return stored or [each for each in bundled_protocols().values() if each.id == protocol_id]


def _start(work: Work, protocol: Protocol, *, renumber: bool, took: Sequence[str] = ()) -> Draft:
    drafts = settings.setting(work.rows, _DRAFTS, [])
    if protocol.id in drafts:
        raise Refused(tr("{id} already has a draft. Go on with it, or discard it first.", id=protocol.id))
    for other in (*settings.active_protocols(work.rows), *drafts):
        if other != protocol.id and other.casefold() == protocol.id.casefold():
            raise Refused(tr("The site knows this trial as {id}. Write its id the same way.", id=other))
    taken = [each.version for each in _known_versions(work, protocol.id)]
    text = as_version_after(protocol, taken) if renumber else protocol.source
    _put_draft(work, protocol.id, {"text": text, "took": list(took)})
    return _draft(work, protocol.id)


def _has_draft(work: Work, protocol_id: str) -> bool:
    return protocol_id in settings.setting(work.rows, _DRAFTS, [])


def _draft(work: Work, protocol_id: str) -> Draft:
    row = work.rows.last(SettingRow, name=settings.trial_setting_name(_DRAFT, protocol_id))
    if row is None or row.value is None:
        raise Refused(tr("This trial has no draft. It may just have been activated or discarded."))
    return Draft(protocol_id, row.value["text"], row.id, row.recorded_by, tuple(row.value.get("took", ())))


def _seen_draft(work: Work, protocol_id: str, seen: int) -> Draft:
    if (draft := _draft(work, protocol_id)).revision != seen:
        raise Conflict(draft.saved_by)
    return draft


def _put_draft(work: Work, protocol_id: str, value: dict[str, Any] | None) -> None:
    action, said = (Action.DRAFT_SAVED, digest(value["text"])[:16]) if value else (Action.DRAFT_DISCARDED, None)
    work.note(_event(action, protocol_id, new=said), _draft_settings(work, protocol_id, value))


def _draft_settings(work: Work, protocol_id: str, value: dict[str, Any] | None) -> dict[str, object]:
    """The settings to write in order to save this trial's draft, or to discard it if `value` is None.

    They include the list of trials with drafts only when that list changes.
    """
    listed = set(settings.setting(work.rows, _DRAFTS, []))
    wanted = listed | {protocol_id} if value else listed - {protocol_id}
    index = {_DRAFTS: sorted(wanted)} if wanted != listed else {}
    return {settings.trial_setting_name(_DRAFT, protocol_id): value, **index}


def _scheduled(work: Work, row: ProtocolRow, details: dict[str, Any]) -> dict[str, object]:
    """The setting that says when each of the trial's versions takes effect, with these details for one of them."""
    name = schedule_name(row.protocol_id)
    return {name: {**settings.setting(work.rows, name, {}), str(row.id): details}}


def _offer(work: Work, protocol_id: str) -> RevisionOffer | None:
    changes, has_stored = untaken_changes(work.rows, protocol_id), bool(versions_of(work.rows, protocol_id).stored)
    if has_stored and not changes:
        return None
    drafted = None
    # Only those who may draft are shown what a draft says.
    if history_of(protocol_id).changes and work.user.may(Permission.RECORD) and _has_draft(work, protocol_id):
        with suppress(InputError):
            drafted = parse_protocol(_draft(work, protocol_id).text)
    if drafted and not has_stored:
        # The trial is unused, so it follows the bundled protocol, but its draft may be from an earlier release.
        changes = [each for each in history_of(protocol_id).changes if each.fits(drafted)]
    if not changes:
        return None
    base = drafted or _known_versions(work, protocol_id)[-1]
    return RevisionOffer(
        tuple(changes), declined_changes(work.rows, protocol_id), base, is_on_draft=drafted is not None
    )


def _chosen(work: Work, protocol_id: str, keys: Collection[str]) -> tuple[RevisionOffer, list[Change]]:
    offer = _offer(work, protocol_id)
    changes = [each for each in offer.changes if each.key in keys and each not in offer.in_draft] if offer else []
    if offer is None or not changes or len(changes) != len(set(keys)):
        raise Refused(tr("That change is no longer on offer. Someone may just have taken it."))
    return offer, changes


def _with_changes(offer: RevisionOffer, changes: Sequence[Change], taken: Collection[str]) -> str:
    """The draft's text. A site that never edited its file and takes every change gets the bundled file itself."""
    protocol, bundled, history = offer.base, changes[0].bundled, history_of(changes[0].bundled.id)
    is_all = len(changes) == sum(not each.is_in(protocol) for each in history.changes)
    if is_all and protocol.digest in history.earlier_files and bundled.version not in taken:
        return bundled.source
    for change in changes:
        protocol = with_change(protocol, change)
    return as_version_after(protocol, taken)


def _still_taken(draft: Draft, replaced: Protocol | None, protocol: Protocol) -> list[str]:
    """The changes that were taken into the draft, less any that was then undone, and so must stay on offer."""

    def rules(change: Change, version: Protocol | None) -> object:
        own = change.counterpart(version) if version else None
        return own and own.meaning

    taken = (each for each in history_of(protocol.id).changes if each.key in draft.took)
    return [each.key for each in taken if rules(each, protocol) != rules(each, replaced)]


def _proposal(work: Work, draft: Draft, progress: Progress = unwatched) -> Proposal:
    inspection = inspect(draft.text)
    replaces = next(reversed(_known_versions(work, draft.protocol_id)), None)
    obstacles = [str(error) for error in inspection.errors]
    if (protocol := inspection.protocol) is None:
        return Proposal(draft, inspection, replaces, tuple(obstacles))
    if protocol.id != draft.protocol_id:
        obstacles.append(tr("The draft's id must stay {id}.", id=draft.protocol_id))
    else:
        obstacles += _obstacles(work, protocol)
    changes = tuple(compare(replaces, protocol)) if replaces else ()
    inspection = inspection._replace(findings=[*cautions(replaces, protocol), *inspection.findings])
    impact = None
    if replaces and not obstacles:
        try:
            impact = impact_of(work.rows, succeeding(replaces, protocol), work.today, progress)
        except InputError as error:
            obstacles = [tr("It cannot decide one of the site's candidates. {cause}", cause=error.advice)]
    return Proposal(draft, inspection, replaces, tuple(obstacles), changes, impact)


def _obstacles(work: Work, protocol: Protocol) -> Iterator[str]:
    known, prefix = _known_versions(work, protocol.id), protocol.number_prefix
    if protocol.version.casefold() in (each.version.casefold() for each in known):
        yield tr("Version {version} exists and cannot change. Give the draft another.", version=protocol.version)
    if ahead := versions_of(work.rows, protocol.id).ahead_of(work.today):
        yield tr("Version {version} has yet to take effect. Wait, or withdraw it.", version=ahead.row.version)
    for other in settings.active_protocols(work.rows).values():
        if other.id != protocol.id and other.number_prefix.casefold() == prefix.casefold():
            yield tr(
                "{id} also numbers its candidates {prefix}-001. Choose another number prefix.",
                id=other.id,
                prefix=prefix,
            )
    if known and (attempts := {row.id for row in work.rows.all(AttemptRow, protocol_id=protocol.id)}):

        def has_entries(key: str) -> bool:
            return any(row.attempt_id in attempts for row in work.rows.all(EntryRow, key=key))

        yield from breaks(known[-1], protocol, has_entries)


def _against_date(work: Work, protocol: Protocol, day: date) -> Iterator[str]:
    stored = versions_of(work.rows, protocol.id).stored
    if stored and (earliest := stored[-1].effective_on) and day < earliest:
        yield tr("It cannot take effect before the version that it follows: {day}.", day=earliest)
    elif day > work.today and not stored:
        yield tr("A new trial is open as soon as it is activated. Give today's date or an earlier one.")
    elif day > work.today + _LONGEST_NOTICE:
        yield tr("That is more than a year ahead. Check the date.")
    elif day > work.today:
        # Even if the trial has no candidates now, some may be entered under the old version before that day.
        yield from breaks(stored[-1].protocol, protocol, lambda _key: True)
