"""Reads the files that `check` and `plan` are given. A case that cannot be read is reported, and the others go on."""

import gc
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from typer import Exit

from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import tr
from criteria.base.text_file import MAX_BYTES, read_bytes
from criteria.cases.case import Case
from criteria.cases.case_file import UnreadableCase, parse_cases
from criteria.protocols.changes import version_label
from criteria.protocols.loading import bundled_protocol, load_protocol
from criteria.protocols.protocol import Protocol, Windows
from criteria.results.assessment import Assessment, assess
from screener.importers.choices import Choices
from screener.importers.referrals.prescreen import Prescreener
from screener.importers.source import Source
from ui.cli import console
from ui.cli.console import ExitStatus
from ui.cli.import_options import Asked, naming_the_option, notes_of
from ui.cli.signing_in import open_workspace


class _SiteSettings(NamedTuple):
    """What a workspace has set for one trial."""

    readings: Mapping[str, str]
    windows: Windows | None
    matches: Choices


class _ReadCase(NamedTuple):
    case: Case
    cautions: Sequence[str] = ()  # What its file held that was left out, or not taken as it stood.
    prescreener: Prescreener | None = None  # The rows of one list share this.


def protocol_named(protocols: Mapping[str, Protocol], name: str) -> Protocol:
    for protocol in protocols.values():
        if protocol.id.casefold() == name.strip().casefold():
            return protocol
    cause = tr("The workspace has no trial {name} that is open to you.", name=quoted(name))
    raise InputError(cause, suggestion(name, protocols))


class CaseBatch:
    """With a `workspace` or a `user`, the cases are read under that site's protocol versions and settings."""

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
        self._files, self._as_json, self._asked, self._has_refused = files, as_json, asked or Asked(), False
        self._site: dict[str, _SiteSettings] = defaultdict(lambda: _SiteSettings({}, None, Choices()))
        self._lookup: Callable[[str], Protocol] = bundled_protocol
        if workspace or user:
            with open_workspace(workspace, user) as opened:
                trials = opened.protocols
                self._lookup = partial(protocol_named, trials.all())
                for key in trials.all():
                    self._site[key] = _SiteSettings(
                        trials.readings(key), trials.windows(key), opened.imports.remembered(key)
                    )
        self._protocol = None if protocol is None else (self._lookup if workspace or user else load_protocol)(protocol)

    def __iter__(self) -> Iterator[tuple[Case, Windows | None]]:
        """Each case with the site's windows, or with None if there is no site."""
        return ((read.case, self._site[read.case.protocol.id].windows) for read in self._readable())

    def assessments(self) -> Iterator[tuple[Assessment, list[str]]]:
        """Each assessment with all of its cautions."""
        for case, cautions, prescreener in self._readable():
            assessment = prescreener(case) if prescreener else assess(case, self._site[case.protocol.id].windows)
            yield assessment, [*(str(each.text) for each in assessment.cautions), *cautions]

    def _readable(self) -> Iterator[_ReadCase]:
        for read in (read for file in self._files for read in self._cases_in(file)):
            if isinstance(read, UnreadableCase):
                self._refuse(read)
            elif readings := self._site[read.case.protocol.id].readings:
                yield read._replace(case=replace(read.case, readings={**readings, **read.case.readings}))
            else:
                yield read

    def _cases_in(self, file: str) -> Iterator[_ReadCase | UnreadableCase]:
        try:
            source = _standard_input() if file == "-" else Source(str(Path(file)), read_bytes(Path(file)))
            if source.is_case_file:
                cases = parse_cases(source.text, self._protocol, date.today(), file=source.name, lookup=self._lookup)
                yield from (_ReadCase(case) if isinstance(case, Case) else case for case in cases)
            else:
                yield from self._imported_cases(source)
        except InputError as error:
            yield UnreadableCase(file, naming_the_option(error))

    def _imported_cases(self, source: Source) -> Iterator[_ReadCase | UnreadableCase]:
        from screener.importers.labs.results import standing_alone
        from screener.importers.reading import case_of_results, read_source

        if (protocol := self._protocol) is None:
            cause = tr("A list or a laboratory's file names no protocol.")
            raise InputError(cause, tr("Add --protocol."), file=source.name)
        gc.set_threshold(100_000)  # Otherwise the collector searches a long list for garbage again and again.
        site, today = self._site[protocol.id], date.today()
        reading = read_source(source, protocol, self._asked.choices(source, protocol, today).over(site.matches), today)
        if problem := reading.error or next(iter(reading.undecided.values() if reading.results else ()), None):
            problem.file = source.name
            raise problem
        for note in notes_of(reading):
            console.complain(note)
        cautions, reading.results = list(reading.hidden), standing_alone(reading.results)
        for result in reading.results:
            if result.note or result.is_cancelled:
                taken = "" if result.entry and not result.is_cancelled else tr("Not taken.")
                note = f"{result.reported.place}, {result.reported.label}: {taken} {result.note}".replace("  ", " ")
                console.complain(f"{source.name}, {note}")
                if not (result.match.is_foreign or result.is_as_printed):
                    cautions.append(note)
        if reading.kind == "results":
            yield _ReadCase(case_of_results(reading, today), cautions)
        prescreener = Prescreener(protocol, site.windows)
        for row in reading.rows:
            if row.case:
                yield _ReadCase(row.case, [*cautions, *row.notes], prescreener)
            elif row.error:
                yield UnreadableCase(row.label, naming_the_option(row.error))

    def _refuse(self, case: UnreadableCase) -> None:
        self._has_refused, error = True, str(case.error)
        if self._as_json:
            console.say_json({"id": case.id, "error": error})
        is_unnamed = case.id in self._files or case.id.startswith("#")
        console.complain(error if is_unnamed else tr("{error} (case {id})", error=error, id=case.id[:80]))

    def finish(self) -> None:
        if self._has_refused:
            raise Exit(ExitStatus.REFUSED)


def _standard_input() -> Source:
    name = tr("standard input")
    if len(data := sys.stdin.buffer.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise InputError(tr("The file is larger than 50 MB."), tr("Split it into smaller files."), file=name)
    return Source(name, data)


def heading(case: Case) -> str:
    protocol, day = case.protocol, tr("as of {day}", day=case.as_of)
    return f"{case.id} · {protocol.id} {version_label(protocol)} · {protocol.pathway.label(case.checkpoint)} · {day}"


def json_heading(case: Case) -> dict[str, object]:
    return {
        "id": case.id,
        "protocol": case.protocol.id,
        "protocol_version": case.protocol.version,
        "protocol_digest": case.protocol.digest,
        "checkpoint": case.checkpoint,
        "as_of": case.as_of,
    }
