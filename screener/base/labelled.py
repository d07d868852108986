"""Enumerations whose members are stored by a key and shown by a label."""

from enum import StrEnum
from typing import Self

from criteria.base.messages import Message, verbatim


class Labelled(StrEnum):
    """Write each member as `MONITOR = "monitor", msg("Monitor")`."""

    message: Message

    def __new__(cls, key: str, label: Message | None = None) -> Self:
        member = str.__new__(cls, key)
        member._value_, member.message = key, label or verbatim(key)
        return member

    @property
    def label(self) -> str:
        return str(self.message)
