"""Which of Screener's changes to a bundled protocol a site has yet to take, and which of those it has declined."""

from datetime import date
from typing import NamedTuple

from criteria.base.messages import tr
from criteria.protocols.changes import Change, history_of
from screener.site import settings
from screener.site.versions import versions_of
from screener.store.transaction import Transaction

DECLINED = "declined_changes"


class Declined(NamedTuple):
    by: str
    on: date
    reason: str

    def __str__(self) -> str:
        return tr("Declined by {name} on {day}: {reason}", name=self.by, day=self.on, reason=self.reason)


def untaken_changes(rows: Transaction, protocol_id: str) -> list[Change]:
    """A change that any version has had is done with: if the site edits it afterwards, that is the site's choice."""
    if not (changes := history_of(protocol_id).changes) or not (stored := versions_of(rows, protocol_id).stored):
        return []
    return [each for each in changes if not any(each.key in one.took or each.is_in(one.protocol) for one in stored)]


def declined_changes(rows: Transaction, protocol_id: str) -> dict[str, Declined]:
    """By each change's key."""
    stored = settings.setting(rows, settings.trial_setting_name(DECLINED, protocol_id), {})
    return {key: Declined(each["by"], date.fromisoformat(each["on"]), each["reason"]) for key, each in stored.items()}


def waiting_changes(rows: Transaction, protocol_id: str) -> list[Change]:
    untaken = untaken_changes(rows, protocol_id)
    declined = declined_changes(rows, protocol_id) if untaken else {}
    return [each for each in untaken if each.key not in declined]
