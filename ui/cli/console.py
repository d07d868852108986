"""Writing to the terminal. Results go to standard output, and messages to standard error."""

import io
import json
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.progress import Progress, unwatched

WIDEST_TEXT = 120
_PROGRESS_EVERY_SECONDS = 0.5

# A file's text must not be able to move the cursor or recolor the terminal.
_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) not in "\t\n"}


class ExitStatus(IntEnum):
    DONE = 0
    CHECK_FAILED = 1
    REFUSED = 2
    FAULT = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def prepare_streams() -> None:
    """Files and pipes get UTF-8 on every system. A terminal keeps its encoding, with escapes for what that lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def say(*lines: str) -> None:
    write("".join(f"{line}\n" for line in lines).translate(_CONTROLS))


def say_json(record: Mapping[str, object]) -> None:
    """The line is pure ASCII, so a script reads it correctly whichever encoding it assumes."""
    write(json.dumps(record, default=str) + "\n")


def write(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Python flushes once more as it ends, and would report the same error with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(ExitStatus.PIPE_CLOSED)
        cause = tr("The output could not be written: {reason}.", reason=error.strerror)
        raise InputError(cause, tr("Send it somewhere else.")) from None


def complain(message: str) -> None:
    with suppress(OSError):
        print(message.translate(_CONTROLS), file=sys.stderr, flush=True)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """On a terminal, one line says how far slow work has got, and is wiped at the end. A script is told nothing."""
    shown, shown_at = "", time.monotonic()

    def show(text: str) -> None:
        nonlocal shown, shown_at
        with suppress(OSError):
            print(f"\r{text.ljust(len(shown))}\r", end="", file=sys.stderr, flush=True)
        shown, shown_at = text, time.monotonic()

    def progress(step: str, done: int, total: int) -> None:
        if time.monotonic() - shown_at > _PROGRESS_EVERY_SECONDS:
            show(tr("{step}: {done} of {total}", step=step, done=done, total=total) if total else step)

    try:
        yield progress if sys.stderr and sys.stderr.isatty() else unwatched
    finally:
        if shown:
            show("")


def hanging(lead: str, text: str) -> str:
    """Puts `text` after `lead`. A terminal gets it wrapped with a hanging indent; a pipe gets one line, for grep."""
    if not (sys.stdout and sys.stdout.isatty()):
        return lead + " ".join(text.split())
    width = max(min(shutil.get_terminal_size().columns - 1, WIDEST_TEXT), len(lead) + 30)
    indent = "".ljust(len(lead))
    return textwrap.fill(text, width, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)


def aligned(rows: Sequence[Sequence[str]], indent: str = "") -> list[str]:
    """Lines up the cells in columns. Only the last column is wrapped, so only it should be long."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    leads = (
        indent + "".join(cell.ljust(width + 2) for cell, width in zip(row[:-1], widths, strict=False)) for row in rows
    )
    return [hanging(lead, row[-1]).rstrip() for lead, row in zip(leads, rows, strict=True)]
