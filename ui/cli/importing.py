"""`screener import` and `screener protocol template`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from criteria.base.errors import InputError, quoted
from criteria.base.messages import msg, tr
from criteria.base.statuses import verdict_label
from ui.cli import console, import_options
from ui.cli.options import UserOption, WorkspaceOption, argument, option
from ui.cli.pdf import say_written
from ui.cli.signing_in import open_workspace

if TYPE_CHECKING:
    from screener.actions.imports.changes import ImportChange
    from screener.actions.imports.preview import CandidateImport, Preview
    from screener.store.rows import AttemptRow
    from screener.workspace import Workspace


def import_file(
    file: Annotated[
        Path, argument(metavar="FILE", help=msg("A referral list or results: PDF, CSV, TSV, XLSX, FHIR or HL7."))
    ],
    protocol: Annotated[str, option("--protocol", metavar="ID", help=msg("The trial."))],
    candidate: Annotated[
        str, option(metavar="NUMBER", help=msg("Whose results these are, if their hospital number does not tell."))
    ] = "",
    dry_run: Annotated[bool, option("--dry-run", help=msg("Show what would be done, and store nothing."))] = False,
    as_json: Annotated[bool, option("--json", help=msg("Print the outcome as one line of JSON."))] = False,
    skip_unreadable: Annotated[
        bool, option("--skip-unreadable", help=msg("Import a list even if some of its rows cannot be read."))
    ] = False,
    date_order: import_options.DateOrderOption = "",
    decimal_mark: import_options.DecimalMarkOption = None,
    results_date: import_options.ResultsDateOption = "",
    sheet: import_options.SheetOption = "",
    match: import_options.MatchOption = None,
    confirm: import_options.ConfirmOption = None,
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from screener.actions.imports.changes import as_note
    from screener.actions.imports.preview import Fate
    from screener.importers.source import Source
    from ui.cli.case_batch import protocol_named

    source = Source.of_file(file)
    asked = import_options.Asked(date_order, decimal_mark, results_date, sheet, match, confirm)
    with open_workspace(workspace, user) as opened, import_options.progress_line() as progress:
        trial = protocol_named(opened.protocols.all(), protocol)
        attempt_id = _attempt_id(opened, candidate, trial.id) if candidate else None
        choices = asked.choices(source, trial, opened.today)
        preview = opened.imports.preview(source, trial.id, choices, attempt_id=attempt_id, progress=progress)
        if problem := preview.error or preview.open_question:
            problem.file = source.name
            raise import_options.naming_the_option(problem)
        is_refused = bool(preview.fates[Fate.UNREADABLE]) and not skip_unreadable
        is_stored = not (dry_run or is_refused)
        attempts = opened.imports.commit(preview, progress) if is_stored else [plan.attempt for plan in preview.plans]
    for note in import_options.notes_of(preview.reading):
        console.complain(note)
    if as_json:
        console.say_json(_record(preview, attempts, is_stored=is_stored and preview.writes))
    else:
        console.say(*_lines(preview, attempts), "", preview.summary)
        imported = as_note(tr("Imported."), preview.how_kept)
        console.say(imported if is_stored and preview.writes else tr("Nothing was stored."))
    if is_refused:
        first = next(plan for plan in preview.plans if plan.fate is Fate.UNREADABLE)
        fix = tr("Nothing is imported until every row can be read, unless you add --skip-unreadable.")
        raise InputError(first.note, fix, file=source.name, line=first.row.line if first.row else None)


def template(
    protocol: Annotated[str, argument(metavar="ID-or-FILE", help=msg("A protocol's id, or its file."))],
    out: Annotated[Path, option("--out", metavar="FILE", help=msg("The .xlsx or .csv file to write."))],
) -> None:
    from criteria.protocols.loading import load_protocol
    from screener.reports.referral_template import save_template

    if out.exists():  # It may be a template that has been filled in.
        cause = tr("This file exists already, and was left as it is.")
        raise InputError(cause, tr("Give another name."), file=str(out))
    save_template(load_protocol(protocol), out)
    say_written(out)


def _attempt_id(workspace: "Workspace", number: str, protocol_id: str) -> int:
    found = [link for link in workspace.candidates.with_number(number) if link.protocol_id == protocol_id]
    if not found:
        cause = tr("{protocol} has no candidate {number}.", protocol=protocol_id, number=quoted(number))
        raise InputError(cause, tr("Give the screening number as the worklist shows it."))
    return found[-1].attempt_id


def _lines(preview: "Preview", attempts: "list[AttemptRow | None]") -> Iterator[str]:
    for plan, attempt in zip(preview.plans, attempts, strict=True):
        number, rows = _number(preview, attempt), []
        if plan.row:
            verdict = verdict_label(plan.verdict) if plan.verdict else ""
            yield " · ".join(filter(None, (plan.row.label, plan.fate.label_for(number), verdict, plan.note)))
            # A new candidate's values would only repeat the list, so they are shown only if they are left out.
            for each in plan.changes:
                if each.effect == "left_out" or (plan.shift and each.effect.writes):
                    rows.append([each.effect.label, f"{each.label} {each.text}", each.note])
        else:
            yield f"{number} · {plan.note}"
            for reported, each in zip(
                (result.reported for result in preview.reading.results), plan.changes, strict=True
            ):
                what = f"{each.label} {each.text}" if each.entry else f"{reported.label[:40]} {reported.value[:20]}"
                rows.append([reported.place, each.effect.label, what, _day(each) or reported.collected, each.note])
        yield from console.aligned(rows, "  ")
        if plan.shift:
            yield from (f"  {line}" for line in (str(plan.shift), *plan.shift.criteria))


def _number(preview: "Preview", attempt: "AttemptRow | None") -> str:
    return attempt.number if attempt and attempt.protocol_id == preview.reading.protocol.id else ""


def _day(change: "ImportChange") -> str:
    day = change.entry.date if change.entry else change.milestone.day if change.milestone else None
    return day.iso() if day else ""


def _record(preview: "Preview", attempts: "list[AttemptRow | None]", *, is_stored: bool) -> dict[str, object]:
    reading = preview.reading
    return {
        "file": reading.source.name,
        "protocol": reading.protocol.id,
        "recorded_as": preview.label,
        "document": preview.attachment and {"number": preview.attachment.number, "is_new": preview.attachment.is_new},
        "kind": reading.kind,
        "stored": is_stored,
        "ignored_columns": [column.heading for column in reading.columns if not column.target],
        "columns_in_doubt": [column.heading for column in reading.columns_in_doubt],
        "notes": reading.notes,
        "candidates": [
            _candidate(preview, plan) | {"number": _number(preview, attempt) or None}
            for plan, attempt in zip(preview.plans, attempts, strict=True)
        ],
    }


def _candidate(preview: "Preview", plan: "CandidateImport") -> dict[str, object]:
    values: list[dict[str, object]] = [
        {
            "key": change.entry.fact.key if change.entry else change.milestone.name if change.milestone else None,
            # Scripts know five effects. To them, a value that only gains its page is one that was there already.
            "effect": "present" if change.effect == "cite" else change.effect,
            "gains_citation": change.effect == "cite",
            **(change.entry.as_raw() if change.entry else {"date": _day(change) or None}),
            "note": change.note,
        }
        for change in plan.changes
    ]
    for value, result in zip(values, preview.reading.results, strict=False):
        reported = result.reported
        value |= {"place": reported.place, "reported_as": reported.name, "page": reported.spot and reported.spot.page}
    return {
        **({"id": plan.row.id, "line": plan.row.line, "verdict": plan.verdict} if plan.row else {}),
        "outcome": plan.fate,
        "note": plan.note,
        **({"verdict_before": plan.shift.before, "verdict_after": plan.shift.after} if plan.shift else {}),
        "values": values,
    }
