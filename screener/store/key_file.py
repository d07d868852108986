"""The plain file of logins and wrapped keys.

It cannot share a transaction with the database, so a new slot is written beside the old one before the database
commits, the database says which of them is in force, and the other is dropped afterwards. A crash at any point
leaves exactly one password that works. Writers hold the database's write lock.
"""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

from screener.errors import DamagedFile, NewerVersion, NoWorkspace, file_errors
from screener.store.keys import KdfCost, Keys, Slot
from screener.store.layout import KEYS, holds_workspace, write_atomically

FORMAT = 1


@dataclass(frozen=True)
class KeyFile:
    workspace_id: str
    practice: bool
    slots: tuple[Slot, ...] = ()

    @classmethod
    def read(cls, folder: Path) -> "KeyFile":
        if not holds_workspace(folder):
            raise NoWorkspace
        with file_errors():
            try:
                return cls._parse(json.loads((folder / KEYS).read_bytes()))
            except (FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
                raise DamagedFile(KEYS) from None

    @classmethod
    def _parse(cls, content: object) -> "KeyFile":
        if not isinstance(content, dict):
            raise TypeError
        if content["format"] > FORMAT:
            raise NewerVersion
        slots = tuple(Slot(**{**slot, "cost": KdfCost(**slot["cost"])}) for slot in content["slots"])
        keys = cls(content["workspace_id"], content["practice"], slots)
        if content["checksum"] != keys._checksum():
            raise ValueError
        return keys

    def _checksum(self) -> str:
        """Without it, a damaged slot could not be told from a wrong password."""
        return sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()

    def write(self, folder: Path) -> None:
        content = {"format": FORMAT, **asdict(self), "checksum": self._checksum()}
        write_atomically(folder / KEYS, json.dumps(content, indent=1).encode())

    def with_slot(self, slot: Slot) -> "KeyFile":
        return replace(self, slots=(*self.slots, slot))

    def keeping(self, slot_ids: Collection[str | None]) -> "KeyFile":
        return replace(self, slots=tuple(slot for slot in self.slots if slot.id in slot_ids))

    def unwrap(self, login: str, password: str) -> dict[str, Keys]:
        """The keys of each of this login's slots that the password opens, by slot id."""
        opened = {slot.id: slot.unwrap(password) for slot in self.slots if slot.login == login}
        return {slot_id: keys for slot_id, keys in opened.items() if keys}
