"""From bytes on disk to text, whichever program saved them."""

import re
from contextlib import suppress
from pathlib import Path

from criteria.base.errors import InputError
from criteria.base.messages import tr

MAX_BYTES = 50 * 1024 * 1024

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "gb18030")
# ASCII reads the same in all but the wide encodings, which are the ones with NULs. So chardet is shown only the cells
# that are not ASCII, and each of them once. It would overlook one Chinese name in a page of figures, and would take a
# long column of the same two characters for noise.
_CELL_THAT_IS_NOT_ASCII = re.compile(rb"(?<![^\0-\x1f,;:])[^\0-\x1f,;:\x80-\xff]*+[\x80-\xff][^\0-\x1f,;:]*")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe or a device reports no size, so the read itself has a limit too.
            data = b"" if (too_big := path.stat().st_size > MAX_BYTES) else file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(tr("There is no such file."), tr("Check the name and folder."), file=str(path)) from None
    except OSError as error:
        cause = tr("The file cannot be read: {reason}.", reason=error.strerror)
        raise InputError(cause, tr("Name a file that you may open."), file=str(path)) from None
    if too_big or len(data) > MAX_BYTES:
        raise InputError(tr("The file is larger than 50 MB."), tr("Split it into smaller files."), file=str(path))
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path), file=str(path))


def decode(data: bytes, *, file: str = "") -> str:
    """The text, with its lines ended by a plain newline."""
    import chardet  # This is imported late because it is slow to load, and most runs read no file.

    sample = data if b"\0" in data else b", ".join(dict.fromkeys(_CELL_THAT_IS_NOT_ASCII.findall(data)))
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"]
    with suppress(UnicodeDecodeError):
        if encoding and "\0" not in (text := data.decode(encoding)):
            return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise InputError(tr("This is not a text file, or has NUL characters."), tr("Save it as UTF-8 text."), file=file)
