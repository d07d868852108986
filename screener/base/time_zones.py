"""Time zones by their IANA names, such as Asia/Shanghai.

The day decides whether a result has expired or lies in the future, so the workspace keeps a zone of its own. Changing
the computer's zone afterwards changes no verdict.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import tzlocal

from criteria.base.messages import tr
from screener.base.errors import Refused


@cache
def zone_names() -> tuple[str, ...]:
    # Some systems list these two as zones, but the first follows the computer and the second is a placeholder.
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))


def zone_named(typed: str) -> ZoneInfo:
    """The name may be typed in any letter case, and with spaces in place of underscores."""
    wanted = typed.strip().replace(" ", "_").casefold()
    for name in zone_names():
        if name.casefold() == wanted:
            return ZoneInfo(name)
    raise Refused(tr("There is no such time zone. Give one such as Asia/Shanghai or Europe/London."))


def zone_of(now: datetime) -> ZoneInfo:
    """The zone that a clock is in. If its reading tells only the offset from UTC, the computer is asked for a name."""
    if isinstance(now.tzinfo, ZoneInfo):
        return now.tzinfo
    return ZoneInfo("UTC") if now.tzinfo is UTC else _present_zone(now.utcoffset())


@cache
def _present_zone(offset: timedelta | None) -> ZoneInfo:
    zones = map(ZoneInfo, _likely_names())
    return next((zone for zone in zones if datetime.now(zone).utcoffset() == offset), ZoneInfo("UTC"))


def _likely_names() -> Iterator[str]:
    with suppress(LookupError, ValueError, OSError):
        if (name := str(tzlocal.reload_localzone())) in zone_names():
            yield name
    # If the computer cannot name its zone, a fixed offset is right for now, and an administrator can do better.
    yield "UTC"
    yield from sorted(zone_names(), key=lambda name: not name.startswith("Etc/GMT"))
