"""The cases of the files on a command line. One that cannot be read is reported, and the others go on."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from typer import Exit

from criteria.case import Case
from criteria.case_file import UnreadableCase, parse_cases, read_cases
from criteria.errors import InputError, quoted, suggestion
from criteria.files.text_file import MAX_BYTES, decode
from criteria.protocol import Protocol, Windows
from criteria.protocol_file import bundled_protocol, load_protocol
from criteria.translation import tr
from criteria.values.dates import show_day
from criteria.vocabulary import milestone_label
from ui.cli import console
from ui.cli.console import ExitStatus


class Site(NamedTuple):
    """What a workspace has set, each by the protocol's id."""

    protocols: Mapping[str, Protocol]
    readings: Mapping[str, Mapping[str, str]]
    windows: Mapping[str, Windows]

    def protocol(self, name: str) -> Protocol:
        for protocol in self.protocols.values():
            if protocol.id.casefold() == name.strip().casefold():
                return protocol
        cause = tr("The workspace has no trial {name} that is open to you.", name=quoted(name))
        raise InputError(cause, suggestion(name, self.protocols))


class CaseBatch:
    """Yields each case with the site's windows, or with None where there is no site."""

    def __init__(
        self, files: list[str], protocol: str | None, workspace: Path | None, user: str | None, *, as_json: bool
    ) -> None:
        self._files, self._as_json = files, as_json
        self._site = _read_site(workspace, user) if workspace or user else None
        self._lookup = self._site.protocol if self._site else bundled_protocol
        self._protocol = None if protocol is None else (self._lookup if self._site else load_protocol)(protocol)
        self._has_refused = False

    def __iter__(self) -> Iterator[tuple[Case, Windows | None]]:
        for file in self._files:
            for case in self._cases_in(file):
                if isinstance(case, UnreadableCase):
                    self._refuse(case)
                elif site := self._site:
                    readings = {**site.readings[case.protocol.id], **case.readings}
                    yield replace(case, readings=readings), site.windows[case.protocol.id]
                else:
                    yield case, None

    def _cases_in(self, file: str) -> Iterator[Case | UnreadableCase]:
        try:
            if file == "-":
                name = tr("standard input")
                text = _standard_input(name)
                yield from parse_cases(text, self._protocol, date.today(), file=name, lookup=self._lookup)
            else:
                yield from read_cases(file, self._protocol, date.today(), lookup=self._lookup)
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


def _read_site(folder: Path | None, user: str | None) -> Site:
    from ui.cli.signing_in import open_workspace

    with open_workspace(folder, user) as workspace:
        protocols = workspace.protocols.all()
        readings = {name: workspace.protocols.readings(name) for name in protocols}
        return Site(protocols, readings, {name: workspace.protocols.windows(name) for name in protocols})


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
