"""The error for anything that a person can mend: it names the place, the cause and the fix."""

from collections.abc import Iterable
from difflib import get_close_matches

from criteria.base.messages import tr

Place = tuple[str | int, ...]


class InputError(Exception):
    """`place` is the path of keys and list positions that leads to the bad value, such as `("criteria", 2, "code")`.

    The code that finds a fault seldom knows where it is. So the error gathers its place on the way out, through
    `inside`, and is given its file and line last, by `documents.located`.
    """

    def __init__(self, cause: str, fix: str = "", *, place: Place = (), file: str = "", line: int | None = None):
        super().__init__(cause)
        self.cause = cause
        self.fix = fix
        self.place = place
        self.file = file
        self.line = line

    @property
    def advice(self) -> str:
        """Cause and fix without the place, for showing beside the field itself."""
        return f"{self.cause} {self.fix}".strip()

    def __str__(self) -> str:
        path = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step[:60]}" for step in self.place)
        line = tr("line {number}", number=self.line) if self.line else ""
        where = ", ".join(part for part in (self.file, line, path.removeprefix(".")) if part)
        return f"{where}: {self.advice}" if where else self.advice


class inside:
    """Put `place` in front of the place of any error that is raised within.

    This is entered for every value that is read, and a class is several times quicker than `contextmanager`.
    """

    def __init__(self, *place: str | int) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError):
            error.place = (*self._place, *error.place)


def quoted(text: object) -> str:
    """A user's text for a message, cut short so that a huge value cannot flood it."""
    shown = " ".join(str(text)[:200].split())
    return f"“{shown[:60]}…”" if len(shown) > 60 else f"“{shown}”"


def suggestion(word: str, known: Iterable[str]) -> str:
    """The fix for a name that is not among `known`: the nearest one, or the whole list if that is short."""
    names = list(known)
    if nearest := get_close_matches(word[:80], names, n=1):
        return tr("Did you mean {name}?", name=quoted(nearest[0]))
    if 0 < len(names) <= 14:
        return tr("Use one of: {names}.", names=", ".join(names))
    return tr("Check the spelling.")
