"""The format of the audit chain.

Each entry is a piece of canonical JSON, its payload, which holds the hash of the entry before it and the hash of every
row that it added. So nothing can be altered, removed or inserted without breaking a hash further on.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, UTC, datetime
from hashlib import sha256
from typing import Any

from criteria.base.messages import Message

VERSION = 1
# In a payload, an object with only this key stands for a message.
_MESSAGE = "@message"


class UnreadableValue(Exception):
    """A stored value does not fit its column. The error gives no details, because the value may be a patient's."""


@dataclass(frozen=True)
class Head:
    """The last entry at some moment. A copy that was kept elsewhere proves that nothing up to it has changed."""

    id: int
    hash: str

    def __str__(self) -> str:
        return f"{self.id}:{self.hash[:16]}"


START = Head(0, "")


@dataclass
class Event:
    """What an audit entry says happened.

    `old` and `new` may hold messages at any depth, but never a name or a hospital number.
    """

    action: str
    person_id: int | None = None
    attempt_id: int | None = None
    protocol_id: str | None = None
    field: str = ""
    old: Any = None
    new: Any = None
    reason: str | Message = ""


@dataclass(frozen=True)
class Link:
    """An audit entry as read back."""

    id: int
    at: datetime
    login: str
    event: Event
    hash: str


def canonical(value: Any) -> str:
    """The one way in which a value is written as JSON, so that equal values have equal hashes."""
    return _CANONICAL.encode(value)


def _as_json(value: object) -> object:
    # Apart from messages, only a row that was tampered with holds what JSON cannot. It must still get a hash.
    return {_MESSAGE: value.as_raw()} if isinstance(value, Message) else repr(value)


def _from_json(found: dict[str, Any]) -> object:
    return Message.from_raw(found[_MESSAGE]) if found.keys() == {_MESSAGE} else found


_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=_as_json)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def row_digest(stored: Mapping[str, Any]) -> str:
    """Empty columns are left out, so that a migration can add one without changing any hash."""
    return digest(canonical({name: value for name, value in stored.items() if value is not None}))


def payload(
    previous: Head,
    at: datetime,
    login: str,
    event: Event,
    added: list[tuple[str, int, str]],
    erased: list[tuple[str, int]],
) -> str:
    return canonical(
        {
            "version": VERSION,
            "id": previous.id + 1,
            "previous": previous.hash,
            "at": moment_text(at),
            "login": login,
            "event": vars(event),
            "added": added,
            "erased": erased,
        }
    )


def read_link(text: str, entry_hash: str) -> Link:
    try:
        content = json.loads(text, object_hook=_from_json)
        link = Link(content["id"], read_moment(content["at"]), content["login"], Event(**content["event"]), entry_hash)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UnreadableValue from None
    event = link.event
    has_texts = all(isinstance(each, str) for each in (link.login, event.action, event.field))
    has_ids = all(isinstance(each, int | None) for each in (event.person_id, event.attempt_id))
    if not (has_texts and has_ids and isinstance(event.reason, str | Message)):
        raise UnreadableValue
    return link


def moment_text(moment: datetime) -> str:
    """In UTC and at a fixed width, so that sorting the texts sorts the moments."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def read_moment(text: str) -> datetime:
    """Refuses a moment that has no zone, or is so near the calendar's ends that another zone could not show it."""
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not MINYEAR < moment.year < MAXYEAR:
        raise ValueError
    return moment
