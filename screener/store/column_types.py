"""Columns that are stored as plain text or integers, so that a row hashes alike in any database."""

import json
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Any, TypeVar

from sqlalchemy import Dialect, Integer, Text, TypeDecorator

from screener.store.chain import UnreadableValue, canonical, read_moment

T = TypeVar("T")


def _decoded(decode: Callable[[str], T], value: str) -> T:
    try:
        return decode(value)
    except (ValueError, TypeError, RecursionError):
        raise UnreadableValue from None


class Json(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else canonical(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else _decoded(json.loads, value)


class IsoDate(TypeDecorator[date]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: date | None, dialect: Dialect) -> str | None:
        return None if value is None else value.isoformat()

    def process_result_value(self, value: str | None, dialect: Dialect) -> date | None:
        return None if value is None else _decoded(date.fromisoformat, value)


class Moment(TypeDecorator[datetime]):
    """UTC at a fixed width, so that the order of the text is the order in time."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> str | None:
        return None if value is None else value.astimezone(UTC).isoformat(timespec="microseconds")

    def process_result_value(self, value: str | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _decoded(read_moment, value)


class YesNo(TypeDecorator[bool]):
    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: bool | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> bool | None:
        if value not in (None, 0, 1):
            raise UnreadableValue
        return None if value is None else bool(value)
