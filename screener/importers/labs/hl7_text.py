r"""From the bytes of an HL7 message to its text: the character set that MSH-18 declares, and the escape sequences.

Bytes become text before a message is split into fields, because in GB 18030 and Big5 the second byte of a character can
be that of `|`, `^` or `\`. The two escapes that switch to another character set are followed then too. All others are
read after the split, since they may stand for the very characters that it goes by.
"""

import re
from contextlib import suppress
from functools import lru_cache

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr

# The names of HL7's table 0211 and those that senders write instead, in capitals and without punctuation.
_ENCODINGS = {
    name: encoding
    for encoding, names in {
        "ascii": "ASCII USASCII ISOIR6",
        "utf-8": "UNICODEUTF8 UTF8 UNICODE ISOIR192",
        # Windows-1252 differs from 8859/1 only where that has control characters, and is often sent under its name.
        "cp1252": "88591 ISO88591 ISOIR100 LATIN1 WINDOWS1252 CP1252",
        **{f"iso8859-{part}": f"8859{part} ISO8859{part}" for part in (*range(2, 10), 15)},
        "gb18030": "GB180302000 GB18030 GBK GB2312 CP936",
        "cp950": "BIG5 CP950",
        "euc-kr": "KSX1001 EUCKR",
        "shift-jis": "ISOIR14 SHIFTJIS",
        "iso2022-jp-ext": "ISOIR87 ISOIR159 ISO2022JP",
    }.items()
    for name in names.split()
}
_MULTIBYTE = ("gb18030", "cp950", "euc-kr", "shift-jis")
# What follows the C or M of an escape that switches sets: the bytes of ISO 2022's own escape sequence.
_SWITCHES = {
    **dict.fromkeys((b"2842", b"284A", b"2849", b"2442", b"242844"), "iso2022-jp-ext"),
    **{
        b"2D" + final: f"iso8859-{part}"
        for part, final in enumerate((b"41", b"42", b"43", b"44", b"4C", b"47", b"46", b"48", b"4D"), 1)
    },
}
_START = re.compile(rb"(?:\xef\xbb\xbf)?[\s\x0b]*(?:MSH|FHS|BHS)[^\w\s,;]")
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?[\x0b\x1c \t]*(MSH[^\w\s].{4}.*)", re.DOTALL)
_MAY_SWITCH = re.compile(rb"\x1b|[^\w\s][CM]2[48Dd][0-9A-Fa-f]{2,4}[^\w\s]")
_LIKE_CHINESE = re.compile(rb"[\x80-\xff]{4}")
_NOT_TEXT = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f]")


def declared_encoding(character_sets: list[str]) -> str:
    """Python's name for the set that MSH-18 gives. Empty if it gives none that is known."""
    known = [_ENCODINGS.get(re.sub(r"[^A-Z0-9]", "", name.upper()), "") for name in character_sets]
    # A Japanese message lists ASCII first, and then the sets that it switches to.
    return "iso2022-jp-ext" if "iso2022-jp-ext" in known else known[0]


def decode_as_declared(data: bytes, *, is_utf_8: bool, file: str) -> str | None:
    """The text of an HL7 file. None if it is not one, or if nothing in it says how its bytes are to be read.

    `is_utf_8` is for pasted text, whose bytes are no longer the sender's. So are those after a byte order mark.
    """
    if not _START.match(data) or b"\0" in data or (data.isascii() and not _MAY_SWITCH.search(data)):
        return None
    is_utf_8 = is_utf_8 or data.startswith(b"\xef\xbb\xbf")
    lines = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").removesuffix(b"\x1a").split(b"\n")
    headers = {at: found[1] for at, line in enumerate(lines) if b"MSH" in line[:12] and (found := _HEADER.match(line))}
    declared = {at: ["UTF-8"] if is_utf_8 else _character_sets(header) for at, header in headers.items()}
    # A message that declares nothing, and any batch header, is read like the file's first message that does.
    usual = next(filter(any, declared.values()), ["ASCII"] if data.isascii() else None)
    if usual is None:
        return None
    names, escape, text = usual, b"\\", []
    for at, line in enumerate(lines):
        if at in headers:
            names, escape = declared[at] if any(declared[at]) else usual, headers[at][6:7]
        try:
            text.append(_decode_line(line, names, escape))
        except InputError as error:
            error.file, error.line = file, at + 1
            raise
    return "\n".join(text).removeprefix("\ufeff")


def _character_sets(header: bytes) -> list[str]:
    """MSH-18. A hospital's name before it may hold a byte that looks like a separator, until it is decoded rightly."""
    found: list[str] = []
    for encoding in ("latin-1", *(() if header.isascii() else _MULTIBYTE)):
        text = header.decode(encoding, errors="replace")
        names = [*text.split(text[3]), *[""] * 17][17].split(text[5])
        if declared_encoding(names) == encoding:
            return names
        found = found or names
    return found


def _decode_line(line: bytes, names: list[str], escape: bytes) -> str:
    mark = re.escape(escape)
    first, *switched = re.split(mark + rb"[CM]((?:[0-9A-Fa-f]{2}){2,3})" + mark, line)
    text = _decode(first, names)
    for code, run in zip(switched[::2], switched[1::2], strict=True):
        encoding = _SWITCHES.get(code.upper(), "ascii" if run.isascii() and code[:2] != b"24" else "")
        try:
            if code == b"2842":  # This switches back to ASCII, which the message's own set includes.
                text += _decode(run, names)
            else:
                text += (b"\x1b" + bytes.fromhex(code.decode()) + run if "jp" in encoding else run).decode(encoding)
        except (UnicodeDecodeError, LookupError):
            cause = tr(
                "The message switches to a character set ({code}) in which it cannot be read.", code=code.decode()
            )
            raise InputError(cause, tr("Ask for the file in UTF-8.")) from None
    return text


def _decode(data: bytes, names: list[str]) -> str:
    if data.isascii() and b"\x1b" not in data:
        return data.decode()
    name, encoding = quoted(", ".join(filter(None, names))[:60]), declared_encoding(names)
    if not encoding:
        cause = tr("The message declares the character set {name} in MSH-18, which is not known.", name=name)
        raise InputError(cause, tr("Ask for the file in UTF-8."))
    with suppress(UnicodeDecodeError):
        if not _is_in_another_set(data, encoding):
            return data.decode(encoding)
    cause = tr("The message declares the character set {name} in MSH-18, but is not written in it.", name=name)
    raise InputError(cause, tr("Export it again, and do not save it from another program."))


def _is_in_another_set(data: bytes, encoding: str) -> bool:
    """Most sets give some character for any bytes, so a wrong declaration would turn 阳性 into nonsense unnoticed."""
    if encoding in ("cp1252", "iso8859-15") and _LIKE_CHINESE.search(data):
        return True
    with suppress(UnicodeDecodeError):
        # By chance, a Chinese character or two can be valid UTF-8 for letters of two bytes, but hardly for longer ones.
        least = "\u0800" if encoding in _MULTIBYTE else "\x80"
        return encoding != "utf-8" and max(data.decode()) >= least
    return False


def unescaped(text: str, marks: str, encoding: str) -> str:
    """`marks` are MSH-1 and MSH-2. An escape of unknown meaning, such as a sender's own Z, stays as it is written.

    If it were dropped, the digits on either side of it would run together into another number.
    """
    meanings = {"P": "#", **dict(zip("FSRETP", marks, strict=False)), "H": "", "N": ""}

    def meaning(found: re.Match[str]) -> str:
        if found["hex"]:
            return _from_hex(found[0], marks[3], encoding)
        if command := found["command"]:
            return "\n" if command in ("br", "sp", "ce") else " "
        return meanings.get(found["other"], found[0])

    return _escapes(marks[3]).sub(meaning, text)


@lru_cache(maxsize=8)
def _escapes(escape: str) -> re.Pattern[str]:
    mark = re.escape(escape)
    # The bytes of one character may be given in several escapes, one after the other.
    in_hex = f"(?P<hex>(?:{mark}X(?:[0-9A-Fa-f]{{2}})++{mark})++)"
    command = r"\.(?P<command>br|sp|ce|sk|in|ti|fi|nf) ?[+-]?\d*"
    return re.compile(f"{in_hex}|{mark}(?:{command}|(?P<other>[FSRETPHN]|Z[^{mark}]{{0,200}})){mark}")


def _from_hex(written: str, escape: str, encoding: str) -> str:
    data = bytes.fromhex(written.replace(escape, "").replace("X", ""))
    for each in ("utf-8", "cp1252") if encoding in ("", "ascii") else (encoding,):
        with suppress(UnicodeDecodeError):
            if not (_is_in_another_set(data, each) or _NOT_TEXT.search(text := data.decode(each))):
                return text.replace("\r\n", "\n").replace("\r", "\n")
    return written
