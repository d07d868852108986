"""The options by which `check` and `import` are told how to read a file, and the messages that point to them.

Every command loads this module, so the readers are imported only inside the functions that need them.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, NamedTuple

from criteria.base.date_text import read_full_date
from criteria.base.errors import InputError, inside, quoted, suggestion
from criteria.base.messages import Message, data_text, msg, tr
from screener.base.progress import Progress, unwatched
from screener.importers.choices import IGNORE, Choices, NoCandidate, NoDate, Undecided
from ui.cli.options import option

if TYPE_CHECKING:
    from criteria.protocols.protocol import Protocol
    from screener.importers.reading import FileContents
    from screener.importers.source import Source


_DAY_FIRST, _MONTH_FIRST = ("dmy", "day", "day-first"), ("mdy", "month", "month-first")


class Mark(StrEnum):
    COMMA = "comma"
    POINT = "point"


DateOrderOption = Annotated[
    str, option("--date-order", metavar="dmy|mdy", help=msg("How to read 03/04/2026 where its column cannot tell."))
]
DecimalMarkOption = Annotated[
    Mark | None,
    option("--decimal-mark", case_sensitive=False, help=msg("How to read 6,500 where its column cannot tell.")),
]
ResultsDateOption = Annotated[str, option("--results-date", metavar="DATE", help=msg("The date of undated results."))]
AsOfOption = Annotated[str, option("--as-of", metavar="DATE", help=msg("Assess a list or results as of this day."))]
SheetOption = Annotated[str, option("--sheet", metavar="NAME", help=msg("The workbook's sheet to read."))]
MatchOption = Annotated[
    list[str] | None,
    option(
        "--match", metavar="NAME=KEY", help=msg("Read this column or test as KEY, or as `ignore`. May be repeated.")
    ),
]
ConfirmOption = Annotated[
    list[str] | None,
    option("--confirm", metavar="KEY", help=msg("Answer yes to this fact's question. May be repeated.")),
]


class Asked(NamedTuple):
    """The options as they were typed. They can be checked only once the file and the protocol are known."""

    date_order: str = ""
    decimal_mark: Mark | None = None
    results_date: str = ""
    sheet: str = ""
    matches: list[str] | None = None
    confirmed: list[str] | None = None
    as_of: str = ""

    def choices(self, source: "Source", protocol: "Protocol", today: date) -> Choices:
        order = self.date_order.lower().replace("_", "-")
        if order not in ("", *_DAY_FIRST, *_MONTH_FIRST):
            cause = tr("{text} is not allowed here.", text=quoted(self.date_order.lower()))
            raise InputError(cause, tr("Use dmy or mdy."), place=("--date-order",))
        with inside("--results-date"):
            results_date = read_full_date(self.results_date, today=today) if self.results_date else None
        with inside("--as-of"):
            as_of = read_full_date(self.as_of, today=today) if self.as_of else None
        asking = [key for key, fact in protocol.catalog.facts.items() if fact.confirm]
        for key in self.confirmed or ():
            if key not in asking:
                cause = tr("{text} has no question.", text=quoted(key))
                raise InputError(cause, suggestion(key, asking), place=("--confirm",))
        choices = Choices(
            date_order=None if not order else "day_first" if order in _DAY_FIRST else "month_first",
            decimal_mark=None if not self.decimal_mark else "comma" if self.decimal_mark is Mark.COMMA else "point",
            sheet=self.sheet,
            confirmed=frozenset(self.confirmed or ()),
            results_date=results_date,
            as_of=as_of,
        )
        with inside("--match"):
            return _with_matches(choices, self.matches, source, protocol, today) if self.matches else choices


def _with_matches(choices: Choices, matches: list[str], source: "Source", protocol: "Protocol", today: date) -> Choices:
    """Reads the file once with the columns matched, because its tests cannot be seen until their column is known."""
    from screener.importers.labs.headings import result_targets
    from screener.importers.labs.matching import lab_targets
    from screener.importers.names import name_key
    from screener.importers.reading import read_source
    from screener.importers.referrals.columns import list_targets

    wanted = {name_key(name): target.strip() for name, _, target in (each.rpartition("=") for each in matches)}
    known = [*list_targets(protocol), *lab_targets(protocol), *result_targets(), IGNORE]
    for name, target in wanted.items():
        if not name or target not in known:
            cause = tr("{text} is not NAME=KEY with a known key.", text=quoted(target))
            raise InputError(cause, suggestion(target, known))
    choices = replace(choices, columns=wanted | {f"results:{name}": target for name, target in wanted.items()})
    reading = read_source(source, protocol, choices, today)
    tests = {each.match.key: name for each in reading.results if (name := name_key(each.reported.name)) in wanted}
    columns = {name_key(column.heading): column.target or IGNORE for column in reading.columns}
    columns |= {f"column{column.place + 1}": column.target or IGNORE for column in reading.columns}
    for name, target in wanted.items():
        is_used = columns.get(name) == target or (name in tests.values() and target in (*lab_targets(protocol), IGNORE))
        if not (is_used or reading.error or reading.unconfirmed):
            cause = tr("The file has no column or test {name} that can be {key}.", name=quoted(name), key=target)
            raise InputError(cause, tr("Check the spelling."))
    return replace(choices, tests={key: wanted[name] for key, name in tests.items()})


def naming_the_option(error: InputError) -> InputError:
    """If the error is a question that an option answers, adds that option to its advice."""
    from screener.importers.tables.columns import UnreadColumn

    if isinstance(error, Undecided):
        flag = "--date-order dmy|mdy" if error.topic == "date_order" else "--decimal-mark comma|point"
        advice = tr("Use {option}.", option=flag)
    elif isinstance(error, UnreadColumn):
        column = error.column
        name = f"column {column.place + 1}" if "@" in column.key else column.heading[:60]
        keys = "flag|specimen|status|…" if column.key.startswith("results:") else "KEY"
        advice = tr("Use {one} or {other}.", one=f'--match "{name}={keys}"', other=f'--match "{name}={IGNORE}"')
    elif isinstance(error, NoCandidate):
        advice = tr("Use {option}.", option="--candidate NUMBER")
    elif isinstance(error, NoDate):
        advice = tr("Use {option}.", option="--results-date DATE")
    else:
        return error
    return InputError(error.cause, f"{error.fix} {advice}", place=error.place, file=error.file, line=error.line)


def notes_of(reading: "FileContents") -> Iterator[str]:
    from screener.importers.tables.columns import UnreadColumn

    by_reason: dict[Message | str, list[str]] = {}
    for column in reading.columns:
        if not (column.target or column.is_hidden):
            by_reason.setdefault(column.why_ignored, []).append(quoted(column.name))
    notes = [tr("Ignored {columns}. {why}", columns=", ".join(names), why=why) for why, names in by_reason.items()]
    notes += [naming_the_option(UnreadColumn(column)).advice for column in reading.columns_in_doubt]
    for fact in (reading.protocol.catalog.facts[key] for key in reading.unconfirmed):
        words = {"label": data_text(fact.label), "question": data_text(fact.confirm)}
        notes.append(tr("{label}: {question} If so, add --confirm {key}.", key=fact.key, **words))
    return (f"{reading.source.name}: {note}" for note in (*notes, *reading.notes))


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Shows progress on a terminal, once the work has taken a second."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield unwatched
        return
    due, width = time.monotonic() + 1, 0

    def show(step: str, done: int, total: int) -> None:
        nonlocal due, width
        if time.monotonic() >= due:
            line = f"{step}: {done:,} / {total:,}".ljust(width)
            due, width = time.monotonic() + 0.2, len(line)
            print(line, end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print("".ljust(width), end="\r", file=sys.stderr)
