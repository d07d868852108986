"""The cases of the files on a command line. One that cannot be read is reported, and the others go on."""

import gc
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from typer import Exit

from criteria.base.dates import show_day
from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from criteria.base.text_file import MAX_BYTES, read_bytes
from criteria.cases.case import Case
from criteria.cases.case_file import UnreadableCase, parse_cases
from criteria.cases.entries import Entry
from criteria.protocols.loading import bundled_protocol, load_protocol
from criteria.protocols.protocol import Protocol, Windows
from criteria.results.assessment import Assessment, assess
from criteria.results.cautions import entry_caution
from screener.importers.choices import Choices
from screener.importers.referrals.prescreen import Prescreener
from screener.importers.source import Source
from ui.cli import console
from ui.cli.console import ExitStatus
from ui.cli.import_options import Asked, naming_the_option, notes_of


class Site(NamedTuple):
    """What a workspace has set, each by the protocol's id."""

    protocols: Mapping[str, Protocol]
    readings: Mapping[str, Mapping[str, str]]
    windows: Mapping[str, Windows]
    matches: Mapping[str, Choices]

    def protocol(self, name: str) -> Protocol:
        for protocol in self.protocols.values():
            if protocol.id.casefold() == name.strip().casefold():
                return protocol
        cause = tr("The workspace has no trial {name} that is open to you.", name=quoted(name))
        raise InputError(cause, suggestion(name, self.protocols))


class CaseBatch:
    """Yields each case with the site's windows, or with None where there is no site."""

    def __init__(
        self,
        files: list[str],
        protocol: str | None,
        workspace: Path | None,
        user: str | None,
        *,
        as_json: bool,
        asked: Asked | None = None,
    ) -> None:
        self._files, self._as_json = files, as_json
        self._site = _read_site(workspace, user) if workspace or user else None
        self._lookup = self._site.protocol if self._site else bundled_protocol
        self._protocol = None if protocol is None else (self._lookup if self._site else load_protocol)(protocol)
        self._has_refused = False
        self._asked = asked or Asked()
        self._prescreener: Prescreener | None = None  # while a list is being read
        self._cautions: dict[int, tuple[object, list[str]]] = {}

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

    def assessments(self) -> Iterator[Assessment]:
        for case, windows in self:
            yield self._prescreener(case) if self._prescreener else assess(case, windows)

    def cautions_on(self, case: Case) -> list[str]:
        """What was left out of the case, or not taken as it stood, when its file was read."""
        return self._cautions.get(id(case.entries), (None, []))[1]

    def _with_cautions(self, case: Case, cautions: list[str]) -> Case:
        # By its entries, which a copy of the case shares. They are kept here, so that their id is not used again.
        if cautions:
            self._cautions[id(case.entries)] = case.entries, cautions
        return case

    def _cases_in(self, file: str) -> Iterator[Case | UnreadableCase]:
        try:
            source = _standard_input() if file == "-" else Source(str(Path(file)), read_bytes(Path(file)))
            self._prescreener = None
            if source.is_case_file:
                yield from parse_cases(source.text, self._protocol, date.today(), file=source.name, lookup=self._lookup)
            else:
                yield from self._imported_cases(source)
        except InputError as error:
            yield UnreadableCase(file, naming_the_option(error))

    def _imported_cases(self, source: Source) -> Iterator[Case | UnreadableCase]:
        from screener.importers.labs.results import standing_alone
        from screener.importers.reading import case_of_results, read_source

        if (protocol := self._protocol) is None:
            raise InputError(
                tr("A list or a laboratory's file names no protocol."), tr("Add --protocol."), file=source.name
            )
        gc.set_threshold(100_000)  # By default a long list is searched for garbage again and again, in vain.
        choices = self._asked.choices(source, protocol, date.today())
        if self._site:
            choices = choices.over(self._site.matches[protocol.id])
        reading = read_source(source, protocol, choices, date.today())
        if problem := reading.error or next(iter(reading.undecided.values() if reading.results else ()), None):
            problem.file = source.name
            raise problem
        for note in notes_of(reading):
            console.complain(note)
        cautions, reading.results = list(reading.hidden), standing_alone(reading.results)
        for result in reading.results:
            if result.note or result.is_cancelled:
                taken = "" if result.entry and not result.is_cancelled else tr("Not taken.")
                note = f"{result.reported.place}, {result.reported.name}: {taken} {result.note}".replace("  ", " ")
                console.complain(f"{source.name}, {note}")
                if not result.match.is_foreign and result.note != _caution_of(result.entry):
                    cautions.append(note)
        if reading.kind == "results":
            yield self._with_cautions(case_of_results(reading, date.today()), cautions)
        self._prescreener = Prescreener(protocol, self._site.windows[protocol.id] if self._site else None)
        for row in reading.rows:
            if row.case:
                yield self._with_cautions(row.case, [*cautions, *row.notes])
            elif row.error:
                yield UnreadableCase(row.label, naming_the_option(row.error))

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


def _caution_of(entry: Entry | None) -> str:
    """The assessment gives this one itself."""
    return entry_caution(entry) if entry else ""


def _read_site(folder: Path | None, user: str | None) -> Site:
    from ui.cli.signing_in import open_workspace

    with open_workspace(folder, user) as workspace:
        protocols = workspace.protocols.all()
        readings = {name: workspace.protocols.readings(name) for name in protocols}
        windows = {name: workspace.protocols.windows(name) for name in protocols}
        return Site(protocols, readings, windows, {name: workspace.imports.remembered(name) for name in protocols})


def _standard_input() -> Source:
    name = tr("standard input")
    if len(data := sys.stdin.buffer.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise InputError(tr("The file is larger than 50 MB."), tr("Split it into smaller files."), file=name)
    return Source(name, data)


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
