"""Saving a finished report to a file, either whole or not at all."""

import os.path
from collections.abc import Iterable
from pathlib import Path

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.errors import StorageError
from screener.store.layout import write_atomically


def check_target(path: Path, suffix: str) -> None:
    """Only a report of the same kind is replaced, so that a mistyped name cannot destroy a case file."""
    # os.path answers False where pathlib raises, as for a name that is too long.
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(tr("There is no such folder."), tr("Create it, or choose another."), file=str(path))
    if os.path.lexists(path) and not (path.suffix.lower() == suffix and os.path.isfile(path)):  # noqa: PTH113
        fix = tr("Give the name of a {suffix} file.", suffix=suffix)
        raise InputError(tr("Something else has this name, and was left as it is."), fix, file=str(path))


def save_report(path: Path, suffix: str, content: bytes | Iterable[bytes]) -> None:
    check_target(path, suffix)
    try:
        write_atomically(path, content)
    except StorageError as error:
        fix = tr("If the file is open in another program, close it there.") if os.path.lexists(path) else ""
        raise InputError(str(error), fix, file=str(path)) from None
