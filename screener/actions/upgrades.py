"""Finding the open candidates whose statuses an upgrade has changed.

A site's stored protocol never changes, but a newer catalog or a corrected engine can read it differently. The old
engine is gone by then, so its answers have to come from what it left behind. There are three steps, and each keeps its
result in the record, so nothing is lost whoever signs in first and whenever the app is closed:

1. The first sign-in with another edition copies the old answers out of the worklist's cache, before the new edition
   overwrites them. This is quick.
2. `Upgrades.compare` decides each open candidate again, on the same record and as of the same day as the old answer.
   Any difference is then the upgrade's doing, and not that of a later entry or of a result that has since expired.
3. The differences are listed for everyone until a coordinator or an investigator marks them as read.

The cache has no answer for a candidate who was edited after the worklist was last shown. Their last signed decision is
compared instead, and if that does not cover the whole record the list says that it cannot tell.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from itertools import accumulate, pairwise, takewhile
from typing import Any

from pydantic import TypeAdapter

from criteria.base.messages import Message, data_text, tr
from criteria.base.statuses import VERDICT_OF_STATUS, Status
from criteria.results.assessment import Assessment
from screener.accounts.context import Context, Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.edition import edition
from screener.base.errors import DamagedRow, Refused
from screener.base.progress import Progress, counted_to, unwatched
from screener.record.dossier import UNASSESSABLE, Dossier
from screener.record.dossiers import about, load_dossiers
from screener.record.frozen import thaw
from screener.record.terms import AttemptStatus
from screener.site.settings import setting
from screener.store import worklist_cache
from screener.store.chain import Event
from screener.store.rows import AttemptRow, IdentityRow, SettingRow

# Three settings: the edition that signed in last, the answers that await comparing, and what awaits reading.
EDITION, _EARLIER, _UNREAD = "edition", "upgrade_earlier", "upgrade_unread"


@dataclass(frozen=True)
class StatusChange:
    """One criterion of one candidate. With no `code`, it says that the candidate could not be fully compared."""

    attempt_id: int
    person_id: int
    protocol_id: str
    number: str
    attempt: int
    code: str = ""
    title: Message | None = None
    kind: str = ""
    as_of: date | None = None
    # The status before the upgrade. Format 1 did not cache exact statuses, so this may list several possibilities.
    was: tuple[Status, ...] = ()
    now: Status | None = None
    name: str = ""  # Never stored, since a name must stay erasable.


_stored = TypeAdapter(list[StatusChange])


def notice_upgrade(context: Context) -> None:
    """Call it on opening a workspace, before anything can refresh the worklist's cache."""
    with suppress(DamagedRow), context.writing(Permission.VIEW) as work:
        if (earlier := setting(work.rows, EDITION)) == edition():
            return
        answers = {}
        with suppress(DamagedRow):  # A damaged cache has no answers to give.
            for each in worklist_cache.kept_answers(work.rows):
                answers[str(each.attempt_id)] = {"day": each.day.isoformat(), **_statuses_in(each.content)}
        worklist_cache.start_afresh(work.rows)
        work.note(Event(Action.UPGRADED, old=earlier, new=edition()), {EDITION: edition(), _EARLIER: answers})


class Upgrades(WorkspacePart):
    def compare(self, progress: Progress = unwatched) -> None:
        """Returns at once unless an upgrade is waiting. It covers every trial, whichever ones the user may see."""
        with self._context.reading() as work:
            if not (upgrades := _waiting(work)):
                return
            attempts = {row.id: row for row in work.rows.all(AttemptRow) if row.audit_id < upgrades[-1].audit_id}
            dossiers = load_dossiers(work.rows, list(attempts.values()))
            found = [
                change
                for dossier in counted_to(len(attempts), dossiers, tr("Comparing with the earlier version"), progress)
                if dossier.status is AttemptStatus.OPEN
                for change in _changes_of(work, dossier, upgrades)
            ]
        with self._context.writing(Permission.VIEW) as work:
            if _waiting(work) != upgrades:
                return  # Another copy of the app was quicker.
            for each in (each for each in found if each.code):
                old, new = ({"kind": each.kind, "statuses": statuses} for statuses in (each.was, [each.now]))
                work.note(about(attempts[each.attempt_id], Action.UPGRADE_CHANGED, field=each.code, old=old, new=new))
            unread = _stored.dump_python(list(dict.fromkeys([*unread_changes(work), *found])), mode="json")
            work.note(Event(Action.UPGRADE_COMPARED), {_EARLIER: None, _UNREAD: unread})

    def unread(self) -> list[StatusChange]:
        """Those of the trials that the user may see, and with names only if the user may see names."""
        with self._context.reading() as work:
            changes = [each for each in unread_changes(work) if work.user.sees(each.protocol_id)]
            if not work.user.may(Permission.SEE_IDENTIFIERS):
                return changes
            identities = work.rows.all(IdentityRow, person_id={each.person_id for each in changes})
            names = {row.person_id: row.name for row in identities}
            return [replace(each, name=names.get(each.person_id, "")) for each in changes]

    def mark_read(self, seen: Sequence[StatusChange]) -> None:
        """End the notice for the whole site. Each change stays in its candidate's history."""
        with self._context.writing(Permission.RECORD) as work:
            if not set(unread_changes(work)) <= {replace(each, name="") for each in seen}:
                raise Refused(tr("The list has grown since it was shown. Read it again."))
            work.note(Event(Action.UPGRADE_READ), {_UNREAD: None})


def unread_changes(work: Work) -> list[StatusChange]:
    changes: list[StatusChange] = setting(work.rows, _UNREAD, [], _stored.validate_python)
    return changes


def _waiting(work: Work) -> list[SettingRow]:
    """The upgrades since the last comparison, oldest first. There are several if only the command line was used."""
    if setting(work.rows, _EARLIER) is None:
        return []
    newest_first = reversed(work.rows.all(SettingRow, name=_EARLIER))
    return list(takewhile(lambda row: row.value is not None, newest_first))[::-1]


def _statuses_in(cached: Mapping[str, Any]) -> dict[str, Any]:
    """Format 1 cached no statuses, but its `blocks` start with the code of each criterion that did not pass."""
    kept = {name: cached.get(name) for name in ("checkpoint", "verdict", "statuses")}
    return kept if kept["statuses"] else kept | {"blocks": [str(line).split()[0] for line in cached["blocks"]]}


def _changes_of(work: Work, dossier: Dossier, upgrades: Sequence[SettingRow]) -> Iterator[StatusChange]:
    attempt = dossier.attempt
    candidate = StatusChange(attempt.id, attempt.person_id, attempt.protocol_id, attempt.number, attempt.ordinal)
    with suppress(DamagedRow, *UNASSESSABLE):
        for upgrade in upgrades:
            if (cached := upgrade.value.get(str(attempt.id))) and cached["verdict"]:
                day = date.fromisoformat(cached["day"])
                # An amendment may have taken effect between that day and the upgrade.
                protocol = dossier.versions.at(datetime.combine(day, time(), work.now.tzinfo), upgrade.audit_id)
                again = dossier.before(upgrade).under(protocol).assessment(cached["checkpoint"], day)
                statuses = {code: (Status(each),) for code, each in (cached["statuses"] or {}).items()}
                yield from _differences(candidate, statuses or _format_1_statuses(cached, again), again)
                return
        at_upgrade = dossier.before(upgrades[-1])
        for decision in at_upgrade.decisions[-1:]:
            signed = thaw(work, dossier, decision.snapshot_id).snapshot.criteria
            again = dossier.before(decision).assessment(decision.checkpoint, decision.as_of)
            yield from _differences(candidate, {line.code: (Status(line.status),) for line in signed}, again)
            is_unchanged = all(row.audit_id <= decision.audit_id for row in at_upgrade.grounds)
            if is_unchanged and at_upgrade.checkpoint == decision.checkpoint:
                return
    yield candidate


def _differences(
    candidate: StatusChange, earlier: Mapping[str, tuple[Status, ...]], again: Assessment
) -> Iterator[StatusChange]:
    """`earlier` gives, by code, each status that a criterion may have had. One that it leaves out had passed."""
    for result in again.criteria:
        if result.status not in (was := earlier.get(result.code, (Status.PASS, Status.NOT_APPLICABLE))):
            yield replace(
                candidate,
                code=result.code,
                title=data_text(result.criterion.title),
                kind=result.criterion.kind,
                as_of=again.case.as_of,
                was=was,
                now=result.status,
            )


def _format_1_statuses(cached: Mapping[str, Any], again: Assessment) -> dict[str, tuple[Status, ...]]:
    """Narrow down the statuses from the order in which format 1 listed the criteria that did not pass.

    It listed the failed ones, then the missing, those to review and the waiting, each group in the protocol's order.
    So the first has the status that gave the verdict, and wherever the list steps back a later group has begun.
    """
    places = {result.code: place for place, result in enumerate(again.criteria)}
    if not (codes := [code for code in cached["blocks"] if code in places]):
        return {}
    groups = tuple(VERDICT_OF_STATUS)[list(VERDICT_OF_STATUS.values()).index(cached["verdict"]) :]
    steps_back = list(accumulate((places[later] < places[code] for code, later in pairwise(codes)), initial=0))
    spare = len(groups) - steps_back[-1]
    return {code: groups[taken : taken + spare] for code, taken in zip(codes, steps_back, strict=True)} | {
        codes[0]: groups[:1]
    }
