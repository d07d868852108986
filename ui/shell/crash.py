"""The last resort for an error that nothing else caught."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath

from criteria.base.errors import InputError
from criteria.base.messages import joined, tr
from screener.base.errors import WorkspaceError

LARGEST_LOG = 1_000_000


def describe(error: BaseException) -> str:
    """Say only where it happened, because an error's own message may quote a patient's data."""
    lines = [f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} Python {sys.version.split()[0]} on {sys.platform}"]
    seen: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in seen:
        seen.append(link)
        lines.append(f"{type(link).__module__}.{type(link).__qualname__}")
        for frame in traceback.extract_tb(link.__traceback__):
            lines.append(f"  {'/'.join(PurePath(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}")
        link = link.__cause__ or link.__context__
    return "\n".join(lines) + "\n\n"


def report(error: BaseException, log: Path) -> str:
    """Log the error, and return what to tell the user."""
    if isinstance(error, WorkspaceError | InputError):
        return str(error)
    message = tr("Something went wrong, and the last step may not have been done. What was saved before it is safe.")
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > LARGEST_LOG:
            log.replace(log.with_suffix(".old.log"))
        with log.open("a", encoding="utf-8") as file:
            file.write(describe(error))
        advice = tr("If it happens again, send {log} to your support. It holds no patient data.", log=log)
        return str(joined("space", [message, advice]))
    return message


def install(log: Path, tell: Callable[[str], object]) -> None:
    sys.excepthook = lambda _kind, error, _trace: tell(report(error, log))
