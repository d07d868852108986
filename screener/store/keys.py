"""Keys: the data key and a signing key, wrapped together under a password or the recovery key."""

import base64
import secrets
import unicodedata
from dataclasses import astuple, dataclass, field

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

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
    """One way in. Binary values are hexadecimal."""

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
        """Whether trying a password on it is sure to end, and soon. Text that is not hexadecimal raises ValueError."""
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
