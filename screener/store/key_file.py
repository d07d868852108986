"""The plain file of logins and wrapped keys.

It cannot share a transaction with the database, so a new slot is written beside the old one before the database
commits, the database says which of them is in force, and the other is dropped afterwards. A crash at any point
leaves exactly one password that works. Writers hold the database's write lock.
"""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

from criteria.base.messages import tr
from screener.base.errors import DamagedFile, NewerVersion, NoWorkspace, Refused, file_errors
from screener.store.keys import KdfCost, Keys, Slot
from screener.store.layout import KEYS, holds_workspace, read_small, write_atomically

FORMAT = 1
# Room for some 4,000 accounts.
LARGEST_KEY_FILE = 2 * 2**20
# A login has one slot, and a second while its password is being changed. Signing in tries each of them.
_MOST_SLOTS_A_LOGIN = 40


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
                return cls._parse(json.loads(read_small(folder / KEYS, LARGEST_KEY_FILE)))
            except (FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
                raise DamagedFile(KEYS) from None

    @classmethod
    def _parse(cls, content: object) -> "KeyFile":
        if not isinstance(content, dict):
            raise TypeError
        if content["format"] > FORMAT:
            raise NewerVersion
        slots = tuple(Slot(**{**slot, "cost": KdfCost(**slot["cost"])}) for slot in content["slots"])
        keys = cls(str(content["workspace_id"]), content["practice"], slots)
        if content["checksum"] != keys._checksum():
            raise ValueError
        slots_a_login = max(Counter(slot.login for slot in slots).values(), default=0)
        if slots_a_login > _MOST_SLOTS_A_LOGIN or not all(slot.is_well_formed for slot in slots):
            raise ValueError
        return keys

    def _checksum(self) -> str:
        """Without it, a damaged slot could not be told from a wrong password."""
        return sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()

    def write(self, folder: Path) -> None:
        content = {"format": FORMAT, **asdict(self), "checksum": self._checksum()}
        write_atomically(folder / KEYS, json.dumps(content, indent=1).encode())

    def with_slot(self, slot: Slot) -> "KeyFile":
        """It refuses what `read` would, which only many failed changes of one password since a sign-in can lead to."""
        if sum(each.login == slot.login for each in self.slots) >= _MOST_SLOTS_A_LOGIN:
            raise Refused(tr("This password could not be changed. Sign in again, then try once more."))
        return replace(self, slots=(*self.slots, slot))

    def keeping(self, slot_ids: Collection[str | None]) -> "KeyFile":
        return replace(self, slots=tuple(slot for slot in self.slots if slot.id in slot_ids))

    def unwrap(self, login: str, password: str) -> dict[str, Keys]:
        """The keys of each of this login's slots that the password opens, by slot id."""
        opened = {slot.id: slot.unwrap(password) for slot in self.slots if slot.login == login}
        return {slot_id: keys for slot_id, keys in opened.items() if keys}
