"""The cases of the files on a command line. One that cannot be read is reported, and the others go on."""

import sys
from collections.abc import Iterator
from datetime import date

from typer import Exit

from criteria.case import Case
from criteria.case_file import UnreadableCase, parse_cases, read_cases
from criteria.errors import InputError
from criteria.files.text_file import MAX_BYTES, decode
from criteria.protocol_file import load_protocol
from criteria.translation import tr
from criteria.values.dates import show_day
from criteria.vocabulary import milestone_label
from ui.cli import console
from ui.cli.console import ExitStatus


class CaseBatch:
    def __init__(self, files: list[str], protocol: str | None, *, as_json: bool) -> None:
        self._files, self._as_json = files, as_json
        self._protocol = None if protocol is None else load_protocol(protocol)
        self._has_refused = False

    def __iter__(self) -> Iterator[Case]:
        for file in self._files:
            for case in self._cases_in(file):
                if isinstance(case, Case):
                    yield case
                else:
                    self._refuse(case)

    def _cases_in(self, file: str) -> Iterator[Case | UnreadableCase]:
        try:
            if file == "-":
                name = tr("standard input")
                yield from parse_cases(_standard_input(name), self._protocol, date.today(), file=name)
            else:
                yield from read_cases(file, self._protocol, date.today())
        except InputError as error:
            yield UnreadableCase(file, error)

    def _refuse(self, case: UnreadableCase) -> None:
        self._has_refused = True
        if self._as_json:
            console.say_json({"id": case.id, "error": str(case.error)})
        is_unnamed = case.id in self._files or case.id.startswith("#")
        console.complain(
            str(case.error) if is_unnamed else tr("{error} (case {id})", error=case.error, id=case.id[:80])
        )

    def finish(self) -> None:
        if self._has_refused:
            raise Exit(ExitStatus.REFUSED)


def _standard_input(name: str) -> str:
    if len(data := sys.stdin.buffer.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise InputError(tr("The file is larger than 50 MB."), tr("Split it into smaller files."), file=name)
    return decode(data, file=name)


def heading(case: Case) -> str:
    protocol, day = case.protocol, tr("as of {day}", day=show_day(case.as_of))
    return " · ".join((case.id, f"{protocol.id} v{protocol.version}", milestone_label(case.checkpoint), day))


def json_heading(case: Case) -> dict[str, object]:
    return {
        "id": case.id,
        "protocol": case.protocol.id,
        "protocol_version": case.protocol.version,
        "checkpoint": case.checkpoint,
        "as_of": case.as_of,
    }
