"""From bytes on disk to text, whichever program saved them."""

import codecs
from pathlib import Path

from criteria.base.errors import InputError
from criteria.base.messages import tr

MAX_BYTES = 50 * 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # A pipe or a device has no size to ask for, so the read is bounded as well.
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
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise InputError(tr("This is not a text file, or has NUL characters."), tr("Save it as UTF-8 text."), file=file)


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if data[:200].count(0) > 1:  # One alone is more likely an export's padding than UTF-16.
        return ("utf-16-le",) if data[1:200:2].count(0) > data[0:200:2].count(0) else ("utf-16-be",)
    return ("utf-8", "gb18030", "cp1252") if _looks_chinese(data) else ("utf-8", "cp1252", "gb18030")


def _looks_chinese(data: bytes) -> bool:
    """Nearly any bytes decode as GB18030, Western "µm" too. But everyday Chinese is pairs of high bytes."""
    text = data[:1_000_000].decode("gb18030", errors="replace")
    wide = [char for char in text if not char.isascii()]
    everyday = sum(len(char.encode("gb2312", errors="ignore")) == 2 for char in wide)
    four_byte_forms = sum(char != "\ufffd" and len(char.encode("gb18030")) == 4 for char in wide)
    return 2 * (everyday + four_byte_forms) > len(wide)
