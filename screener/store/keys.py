"""The keys, and the plain file that holds them wrapped.

One *data key* encrypts the database, and each user has a *signing key* of their own. A *slot* holds both, wrapped under
a user's password or under the recovery key.

The key file cannot share a transaction with the database. So a new slot is written beside the old one before the
database commits, the database says which of them is in force, and the other is dropped afterwards. A crash at any point
leaves exactly one password that works. Whoever writes the file must hold the database's write lock.
"""

import base64
import json
import secrets
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, astuple, dataclass, field, replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

from criteria.base.messages import tr
from screener.base.errors import DamagedFile, NewerVersion, NoWorkspace, Refused, file_errors
from screener.store.layout import KEYS, holds_workspace, read_small, write_atomically

KEY_BYTES = 32
_SALT_BYTES, _NONCE_BYTES = 16, 12
RECOVERY_LOGIN = ""


@dataclass(frozen=True)
class KdfCost:
    """Argon2id's cost. The default is the second recommendation of RFC 9106."""

    memory_kib: int = 64 * 1024
    iterations: int = 3
    lanes: int = 4


STANDARD_COST = KdfCost()
# For passwords that are no secret: the practice workspace and tests.
NEGLIGIBLE_COST = KdfCost(memory_kib=8, iterations=1, lanes=1)
# A key file that asks for more was not written by Screener, and would exhaust the memory or the user's patience.
_HIGHEST_COST = KdfCost(memory_kib=256 * 1024, iterations=10, lanes=16)


@dataclass(frozen=True)
class Keys:
    data_key: bytes = field(repr=False)
    signing_key: bytes = field(repr=False, default_factory=lambda: new_key())

    @property
    def public_key(self) -> str:
        return Ed25519PrivateKey.from_private_bytes(self.signing_key).public_key().public_bytes_raw().hex()

    def sign(self, message: bytes) -> str:
        return Ed25519PrivateKey.from_private_bytes(self.signing_key).sign(message).hex()


@dataclass(frozen=True)
class Slot:
    """The keys as one password wraps them. Binary values are in hexadecimal."""

    id: str
    login: str
    cost: KdfCost
    salt: str
    nonce: str
    wrapped: str

    @classmethod
    def wrap(cls, keys: Keys, login: str, password: str, cost: KdfCost) -> "Slot":
        slot_id, salt, nonce = secrets.token_hex(8), secrets.token_bytes(_SALT_BYTES), secrets.token_bytes(_NONCE_BYTES)
        wrapped = _cipher(password, salt, cost).encrypt(
            nonce, keys.data_key + keys.signing_key, f"{slot_id}:{login}".encode()
        )
        return cls(slot_id, login, cost, salt.hex(), nonce.hex(), wrapped.hex())

    @property
    def is_well_formed(self) -> bool:
        """Whether a password can safely be tried on it. Text that is not hexadecimal raises ValueError."""
        costs = zip(astuple(self.cost), astuple(_HIGHEST_COST), strict=True)
        return (
            all(isinstance(cost, int) and 1 <= cost <= highest for cost, highest in costs)
            and self.cost.memory_kib >= 8 * self.cost.lanes  # Argon2 requires it.
            and all(isinstance(text, str) and text.isprintable() for text in (self.id, self.login))
            and [len(bytes.fromhex(each)) for each in (self.salt, self.nonce)] == [_SALT_BYTES, _NONCE_BYTES]
            and bool(bytes.fromhex(self.wrapped))
        )

    def unwrap(self, password: str) -> Keys | None:
        try:
            both = _cipher(password, bytes.fromhex(self.salt), self.cost).decrypt(
                bytes.fromhex(self.nonce), bytes.fromhex(self.wrapped), f"{self.id}:{self.login}".encode()
            )
        except InvalidTag:
            return None
        return Keys(both[:KEY_BYTES], both[KEY_BYTES:])


def new_key() -> bytes:
    return secrets.token_bytes(KEY_BYTES)


def new_recovery_key() -> str:
    """160 random bits, as eight groups of four characters."""
    letters = base64.b32encode(secrets.token_bytes(20)).decode()
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def plain_recovery_key(typed: str) -> str:
    """Forgive case, spacing, and the digits that base 32 lacks because they look like its letters."""
    return "".join(filter(str.isalnum, typed)).upper().translate(str.maketrans("018", "OIB"))


def signature_holds(public_key: str, signature: str, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key)).verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True


def _cipher(password: str, salt: bytes, cost: KdfCost) -> AESGCM:
    kdf = Argon2id(
        salt=salt, length=KEY_BYTES, iterations=cost.iterations, lanes=cost.lanes, memory_cost=cost.memory_kib
    )
    # Keyboards and systems differ in how they compose the same accented or full-width character.
    return AESGCM(kdf.derive(unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")))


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
                return cls._parse(read_small(folder / KEYS, LARGEST_KEY_FILE))
            except (FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
                raise DamagedFile(KEYS) from None

    @classmethod
    @lru_cache(maxsize=1)  # The file is read again for every signature, and seldom changes.
    def _parse(cls, stored: bytes) -> "KeyFile":
        content = json.loads(stored)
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
        """Refuses more slots than `read` accepts. They pile up only if changing one password fails again and again."""
        if sum(each.login == slot.login for each in self.slots) >= _MOST_SLOTS_A_LOGIN:
            raise Refused(tr("This password could not be changed. Sign in again, then try once more."))
        return replace(self, slots=(*self.slots, slot))

    def keeping(self, slot_ids: Collection[str | None]) -> "KeyFile":
        return replace(self, slots=tuple(slot for slot in self.slots if slot.id in slot_ids))

    def unwrap(self, login: str, password: str) -> dict[str, Keys]:
        """The keys of each of this login's slots that the password opens, by slot id."""
        opened = {slot.id: slot.unwrap(password) for slot in self.slots if slot.login == login}
        return {slot_id: keys for slot_id, keys in opened.items() if keys}
