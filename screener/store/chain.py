"""The audit chain's format. Each entry's bytes name the hash before them and the hash of every row that it added."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, UTC, datetime
from hashlib import sha256
from typing import Any

VERSION = 1


class UnreadableValue(Exception):
    """What is stored is not what its column holds. It says no more, since the value may be a patient's."""


@dataclass(frozen=True)
class Head:
    """The end of the chain at some moment. Kept elsewhere, it shows whether all before it still stands."""

    id: int
    hash: str

    def __str__(self) -> str:
        return f"{self.id}:{self.hash[:16]}"


START = Head(0, "")


@dataclass
class Event:
    """What an audit entry says happened. `old` and `new` never hold a name or a hospital number."""

    action: str
    person_id: int | None = None
    attempt_id: int | None = None
    protocol_id: str | None = None
    field: str = ""
    old: Any = None
    new: Any = None
    reason: str = ""


@dataclass(frozen=True)
class Link:
    """An audit entry as read back."""

    id: int
    at: datetime
    login: str
    event: Event
    hash: str


def canonical(value: Any) -> str:
    # Only a row that was tampered with can hold something that JSON cannot, and it must still get a hash.
    return json.dumps(value, sort_keys=True, separators=(",", ":"), default=repr)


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
            "at": at.astimezone(UTC).isoformat(timespec="microseconds"),
            "login": login,
            "event": vars(event),
            "added": added,
            "erased": erased,
        }
    )


def read_link(text: str, entry_hash: str) -> Link:
    try:
        content = json.loads(text)
        link = Link(content["id"], read_moment(content["at"]), content["login"], Event(**content["event"]), entry_hash)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UnreadableValue from None
    event = link.event
    has_texts = all(isinstance(each, str) for each in (link.login, event.action, event.field, event.reason))
    if not has_texts or not all(isinstance(each, int | None) for each in (event.person_id, event.attempt_id)):
        raise UnreadableValue
    return link


def read_moment(text: str) -> datetime:
    """It must name its zone, and lie far enough within the calendar to be shown in any other."""
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not MINYEAR < moment.year < MAXYEAR:
        raise ValueError
    return moment
