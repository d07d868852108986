"""Reading a file that someone chose to attach. This module is light, so the window can use it at once."""

from pathlib import Path

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.documents.pages import MOST_BYTES, MOST_MEGABYTES


def read_file(path: Path) -> bytes:
    """Raises InputError for what is not a file or cannot be read. One that is too large is refused unread."""
    try:
        if not path.is_file():
            raise InputError(tr("This is not a file."), tr("Choose a PDF or a picture."), file=path.name)
        require_size(path.stat().st_size, path.name)
        return path.read_bytes()
    except OSError:
        fix = tr("If it is open in another program, close it there.")
        raise InputError(tr("This file cannot be read."), fix, file=path.name) from None


def require_size(size: int, name: str = "") -> None:
    if size > MOST_BYTES:
        cause = tr("The file is larger than {most} MB.", most=MOST_MEGABYTES)
        raise InputError(cause, tr("Split it, or scan it at a lower resolution."), file=name)
    if not size:
        raise InputError(tr("The file is empty."), tr("Get a new copy of it."), file=name)
