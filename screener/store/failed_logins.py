"""Wrong passwords, kept beside the database because nobody holds its key when they happen.

Each is a file of its own, so that two copies of the app need no lock. The next sign-in copies it into the audit trail
and renames it. It goes on delaying further tries at that login until the right password has been given.
"""

import json
import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from screener.base.errors import file_errors
from screener.store.chain import read_moment
from screener.store.layout import FAILED_LOGINS, read_small, write_atomically

FREE_TRIES = 3
LONGEST_WAIT_SECONDS = 300
NEW, CHAINED = ".new", ".chained"
_LARGEST_FILE = 4096


@dataclass(frozen=True)
class FailedLogin:
    login: str
    at: datetime
    path: Path


class FailedLogins:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / FAILED_LOGINS

    def add(self, login: str, at: datetime) -> None:
        with file_errors():
            self._folder.mkdir(exist_ok=True)
        content = {"login": login, "at": at.astimezone(UTC).isoformat()}
        write_atomically(self._folder / f"{uuid4().hex}{NEW}", json.dumps(content).encode())

    def seconds_to_wait(self, login: str, now: datetime) -> int:
        times = [failure.at for failure in self._read(NEW, CHAINED) if failure.login == login]
        # After the clock was put back, every wrong password still counts, but nobody waits for the clock to catch up.
        past = [at for at in times if at <= now]
        if len(times) < FREE_TRIES or not past:
            return 0
        wait = min(2 << (len(times) - FREE_TRIES), LONGEST_WAIT_SECONDS)
        return max(0, math.ceil(wait - (now - max(past)).total_seconds()))

    def not_yet_chained(self) -> list[FailedLogin]:
        return self._read(NEW)

    def mark_chained(self, failures: list[FailedLogin]) -> None:
        for failure in failures:
            with suppress(OSError):  # If this fails, the worst outcome is that it enters the trail twice.
                failure.path.replace(failure.path.with_suffix(CHAINED))

    def forgive(self, *logins: str) -> None:
        for failure in self._read(CHAINED):
            if failure.login in logins:
                with suppress(OSError):
                    failure.path.unlink()

    def _read(self, *suffixes: str) -> list[FailedLogin]:
        failures = []
        for path in self._folder.glob("*"):
            if path.suffix in suffixes:
                # A stray or damaged file must not keep anyone from signing in.
                with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
                    content = json.loads(read_small(path, _LARGEST_FILE))
                    at = read_moment(content["at"]).astimezone(UTC)
                    failures.append(FailedLogin(str(content["login"]), at, path))
        return sorted(failures, key=lambda failure: failure.at)
