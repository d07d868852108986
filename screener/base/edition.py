"""Telling whether this is the same Screener that worked something out earlier."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

_ROOT = Path(__file__).parents[2]


@cache
def app_version() -> str:
    return version("screener")


@cache
def edition() -> str:
    """The version number and a hash of all the code and data that can decide a status, as in `1.2.0+9f2c41d07ab3`.

    The number alone would not do, because someone can correct the engine or the catalog and forget to raise it. The
    frozen app carries its source files beside the compiled ones so that they can be hashed here.
    """
    files = sorted(
        path.relative_to(_ROOT).as_posix()
        for package in ("criteria", "screener")
        for path in (_ROOT / package).rglob("*")
        if path.suffix in (".py", ".yaml", ".lark")
    )
    contents = b"".join((_ROOT / name).read_bytes() for name in files)
    return f"{app_version()}+{sha256(contents).hexdigest()[:12]}"
