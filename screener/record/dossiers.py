"""Loading dossiers, many at a time and as they stood at any past moment."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import takewhile
from typing import Any, Literal, NamedTuple, TypeVar

from criteria.base.messages import tr
from criteria.base.statuses import Status
from criteria.protocols.protocol import Protocol
from screener.accounts.context import Work
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.errors import Refused
from screener.record.continuity import as_read_under
from screener.record.dossier import Dossier, facts_read_by, is_plan, unread_tests
from screener.record.terms import EntryKind, Outcome
from screener.site.settings import READINGS, WINDOWS, stored_versions, trial_setting_name
from screener.site.versions import Versions
from screener.store import rows
from screener.store.chain import Event
from screener.store.rows import AttemptRow, EntryRow, Row, SettingRow
from screener.store.transaction import NoneOf, Transaction

# Attempts are loaded this many at a time. Their pages then stay in the database's cache from one query to the next.
BATCH = 100

R = TypeVar("R", bound=Row)


class _TrialSettings(NamedTuple):
    versions: Versions
    keys_read: frozenset[str]  # The facts that any version reads.
    own_keys: frozenset[str]  # The facts that any version declares itself, and does not take from the catalog.
    never_read: frozenset[str]  # The tests that no version reads.
    catalog_tests: frozenset[str]  # The tests, read or not, that every version takes from the catalog.
    settings: tuple[SettingRow, ...]


def find_attempt(work: Work, attempt_id: int) -> AttemptRow:
    attempt = work.rows.last(AttemptRow, id=attempt_id)
    if attempt is None:
        raise Refused(tr("This workspace has no such candidate."))
    work.require_trial(attempt.protocol_id)
    return attempt


def about(attempt: AttemptRow, action: Action, **details: Any) -> Event:
    """An audit event about this attempt."""
    return Event(action, attempt.person_id, attempt.id, attempt.protocol_id, **details)


def load_dossier(work: Work, attempt_id: int, *, for_monitor: bool = False) -> Dossier:
    """A sponsor's monitor is shown nothing from the person's other attempts that this trial has no use for.

    `for_monitor` leaves those results out whoever asks, for what is to be checked by a monitor or handed to one.
    """
    is_staff = work.user.may(Permission.SEE_IDENTIFIERS) and not for_monitor
    return next(load_dossiers(work.rows, [find_attempt(work, attempt_id)], unread="all" if is_staff else "own"))


def dossiers_of_person(transaction: Transaction, person_id: int) -> list[Dossier]:
    return list(load_dossiers(transaction, transaction.all(AttemptRow, person_id=person_id), unread="all"))


def load_dossiers(
    transaction: Transaction,
    attempts: Sequence[AttemptRow],
    *,
    cut_off: datetime | None = None,
    only_keys: Collection[str] = (),
    also_for: Protocol | None = None,
    unread: Literal["none", "own", "all"] = "own",
) -> Iterator[Dossier]:
    """A dossier for each attempt, in order. With `cut_off`, rows that were recorded after that moment are left out.

    With `only_keys` only the entries that have those keys are loaded, which is quicker but cannot be assessed.
    `also_for` is a version under which the caller will try the dossiers, and which may read more of a person's results.
    `unread` says which results of tests that the trial does not read are wanted: the attempt's own, or all of the
    person's. They change no assessment, and a long list is quicker with none.
    """

    def is_known(row: Row) -> bool:
        return cut_off is None or row.recorded_at <= cut_off

    def grouped(row_type: type[R], by: str, ids: Collection[int], **where: Any) -> dict[int, list[R]]:
        groups = defaultdict(list)
        for row in filter(is_known, transaction.all(row_type, **{by: ids}, **where)):
            groups[getattr(row, by)].append(row)
        return groups

    @cache
    def trial(protocol_id: str) -> _TrialSettings:
        versions = stored_versions(transaction, protocol_id, cut_off)
        protocols = [each.protocol for each in versions.stored]
        protocols += [also_for] if also_for and also_for.id == protocol_id else []
        read = frozenset[str]().union(*map(facts_read_by, protocols))
        own = frozenset[str]().union(*map(_own_keys, protocols))
        names = [trial_setting_name(name, protocol_id) for name in (READINGS, WINDOWS)]
        tests = frozenset.intersection(*map(_catalog_tests, protocols))
        settings = tuple(filter(is_known, transaction.all(SettingRow, name=names)))
        return _TrialSettings(
            versions, read, own, frozenset.intersection(*map(unread_tests, protocols)), tests, settings
        )

    def counts_in(attempt: AttemptRow, entry: EntryRow) -> bool:
        """From the person's other attempts, all medications count, and those results that this trial reads."""
        if entry.attempt_id == attempt.id or entry.kind == EntryKind.MEDICATION:
            return True
        ours, theirs = trial(attempt.protocol_id), trial(everyone.get(entry.attempt_id, attempt).protocol_id)
        if entry.key not in ours.keys_read:
            # A voided attempt may have been opened for the wrong person, and nothing here depends on its result.
            is_shown = unread == "all" and entry.shared and not voidings[entry.attempt_id]
            return is_shown and entry.key in ours.catalog_tests and entry.key in theirs.catalog_tests
        # A trial's own test is not the catalog's test, even if the catalog has since gained one with the same key.
        return entry.shared and (entry.key in ours.own_keys) == (entry.key in theirs.own_keys)

    for start in range(0, len(attempts), BATCH):
        batch = attempts[start : start + BATCH]
        people = {attempt.person_id for attempt in batch}
        attempts_of = grouped(AttemptRow, "person_id", people)
        everyone = {attempt.id: attempt for group in (*attempts_of.values(), batch) for attempt in group}
        keys: Collection[str] | NoneOf = only_keys
        if unread == "none" and not only_keys:
            keys = NoneOf(frozenset.intersection(*(trial(each.protocol_id).never_read for each in everyone.values())))
        entries = grouped(EntryRow, "person_id", people, **({"key": keys} if keys else {}))
        decisions = grouped(rows.DecisionRow, "attempt_id", everyone)
        closures = grouped(rows.ClosureRow, "attempt_id", everyone)
        reopenings = grouped(rows.ReopeningRow, "attempt_id", everyone)
        voidings = grouped(rows.VoidingRow, "attempt_id", everyone)
        flags = grouped(rows.FlagRow, "attempt_id", everyone)
        resolutions = grouped(rows.ResolutionRow, "attempt_id", everyone)
        alone: dict[int, Dossier] = {}
        for attempt in everyone.values():
            site = trial(attempt.protocol_id)
            reopened = {reopening.closure_id for reopening in reopenings[attempt.id]}
            closure = next((closure for closure in closures[attempt.id] if closure.id not in reopened), None)
            voiding = next(iter(voidings[attempt.id]), None)
            ours = [entry for entry in entries[attempt.person_id] if counts_in(attempt, entry)]
            # An attempt that has ended keeps the version that it ended under; an open one follows amendments.
            ending = closure or voiding or _completion(ours, site.versions)
            protocol = site.versions.when_recorded(ending) if ending else site.versions.at(cut_off or transaction.now)
            alone[attempt.id] = Dossier(
                attempt=attempt,
                protocol=protocol,
                versions=site.versions,
                settings=site.settings,
                entries=tuple(row if row.attempt_id == attempt.id else as_read_under(row, protocol) for row in ours),
                recorded=tuple(ours),
                decisions=tuple(decisions[attempt.id]),
                closure=closure,
                voiding=voiding,
                flags=tuple(flags[attempt.id]),
                resolutions={resolution.flag_id: resolution for resolution in resolutions[attempt.id]},
                signed_waits={} if only_keys else _signed_waits(transaction, decisions[attempt.id]),
            )
        for attempt in batch:
            others = tuple(alone[other.id] for other in attempts_of[attempt.person_id] if other.id != attempt.id)
            yield replace(alone[attempt.id], others=others) if others else alone[attempt.id]


@cache
def _own_keys(protocol: Protocol) -> frozenset[str]:
    return frozenset(key for key, fact in protocol.catalog.facts.items() if fact.is_own)


@cache
def _catalog_tests(protocol: Protocol) -> frozenset[str]:
    return frozenset(key for key, fact in protocol.catalog.facts.items() if fact.is_test and not fact.is_own)


def _signed_waits(transaction: Transaction, decisions: Sequence[rows.DecisionRow]) -> dict[int, frozenset[str]]:
    """This reads what was frozen, because a corrected version of Screener may find a wait that the signer never saw."""
    waits = {}
    for decision in (each for each in decisions if each.outcome == Outcome.ELIGIBLE_AFTER_WASHOUTS):
        (frozen,) = transaction.all(rows.SnapshotRow, id=decision.snapshot_id)
        lines = frozen.content["snapshot"]["criteria"]
        waits[decision.id] = frozenset(line["code"] for line in lines if line["status"] == Status.WAIT)
    return waits


def _completion(entries: list[EntryRow], versions: Versions) -> EntryRow | None:
    """The entry that first recorded the last step as done, unless that has since been withdrawn."""
    last_step = versions.stored[-1].protocol.pathway.last.name  # It cannot be amended once there are candidates.
    dates = [entry for entry in entries if entry.kind == EntryKind.MILESTONE and entry.key == last_step]
    since_then = list(takewhile(lambda entry: entry.value and not is_plan(entry), reversed(dates)))
    return since_then[-1] if since_then else None
