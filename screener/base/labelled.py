"""Enumerations whose members are stored by a key and shown by a label."""

from enum import StrEnum
from typing import Self

from criteria.base.messages import Message


class Labelled(StrEnum):
    """Write each member as `MONITOR = "monitor", msg("Monitor")`."""

    _label: Message | None

    def __new__(cls, key: str, label: Message | None = None) -> Self:
        member = str.__new__(cls, key)
        member._value_, member._label = key, label
        return member

    @property
    def label(self) -> str:
        return str(self._label)
