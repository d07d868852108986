"""The `protocol` commands, which read, check, compare and draft protocol files.

None needs a workspace. With one, `list` and `show` tell of the site's own versions instead of the bundled ones.
"""

import os.path
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit

from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import data_text, joined, listed, msg, tr, trn
from criteria.base.statuses import SCREENING
from screener.reports.document import Stamp
from ui.cli import console
from ui.cli.console import ExitStatus
from ui.cli.options import PaperOption, SiteOption, UserOption, argument, option
from ui.cli.pdf import write_pdf
from ui.cli.signing_in import open_workspace

if TYPE_CHECKING:
    from criteria.protocols.protocol import Protocol
    from screener.actions.amendments import RevisionOffer

Name = Annotated[str, argument(metavar="ID-or-FILE", help=msg("A protocol's id, or the path of its file."))]


def list_protocols(workspace: SiteOption = None, user: UserOption = None) -> None:
    from criteria.protocols.changes import version_label
    from criteria.protocols.loading import bundled_protocols

    protocols, offers = _at_site(workspace, user) if workspace or user else (bundled_protocols(), {})
    rows = [
        (each.id, version_label(each), trn("{count} criterion", "{count} criteria", len(each.criteria)), each.title)
        for each in protocols.values()
    ]
    console.say(*console.aligned(rows))
    for trial, offer in offers.items():
        codes = listed(each.code for each in offer.changes)
        text = tr(
            "Screener has revised {codes}, which the site has not activated. `protocol show` says why.", codes=codes
        )
        console.say("", console.hanging(f"{trial}  ", text))


def show(
    name: Name,
    source: Annotated[bool, option("--source", help=msg("Print the file itself."))] = False,
    workspace: SiteOption = None,
    user: UserOption = None,
) -> None:
    from criteria.protocols.loading import load_protocol
    from ui.cli.case_batch import protocol_named

    protocols, offers = _at_site(workspace, user) if workspace or user else (None, {})
    protocol = load_protocol(name) if protocols is None else protocol_named(protocols, name)
    console.say(*([protocol.source.removesuffix("\n")] if source else _description(protocol)))
    if protocol.id in offers and not source:
        console.say(*_offer_description(offers[protocol.id]))


def _at_site(workspace: Path | None, user: str | None) -> tuple[dict[str, "Protocol"], dict[str, "RevisionOffer"]]:
    with open_workspace(workspace, user) as opened:
        protocols = opened.protocols.all()
        return protocols, {trial: offer for trial in protocols if (offer := opened.amendments.offer(trial))}


def _offer_description(offer: "RevisionOffer") -> Iterator[str]:
    yield from (
        "",
        tr("Screener's revisions, which are not in force here. Take or decline them on the Protocols page."),
    )
    for change in offer.changes:
        lead = f"  {change.code}  "
        yield console.hanging(lead, str(data_text(change.why)))
        if change in offer.in_draft:
            yield console.hanging(" " * len(lead), tr("The draft has this already."))
        elif declined := offer.declined.get(change.key):
            yield console.hanging(" " * len(lead), str(declined))


def _description(protocol: "Protocol") -> Iterator[str]:
    from criteria.protocols.changes import version_label
    from criteria.wording.plain_rules import reading_text

    yield console.hanging(f"{protocol.id} {version_label(protocol)}  ", protocol.title)
    yield console.hanging("", protocol.provenance)
    for criterion in protocol.criteria.values():
        checkpoints = [name for name, codes in protocol.checkpoints.items() if criterion.code in codes]
        kind = tr("inclusion") if criterion.kind == "inclusion" else tr("exclusion")
        yield from ("", tr("{code}  {title} ({kind})", code=criterion.code, title=criterion.title, kind=kind))
        details = {
            tr("Wording"): criterion.wording,
            tr("Meaning"): reading_text(criterion, protocol),
            tr("Rule"): " ".join(criterion.rule_text.split()),
            tr("Checked at"): str(joined("comma", map(protocol.pathway.label, checkpoints))),
            tr("Source"): criterion.source,
        }
        width = max(map(len, details)) + 2
        for label, text in details.items():
            for number, line in enumerate(text.splitlines()):
                yield _indented("  " + ("" if number else label).ljust(width), line)
    for name, ambiguity in protocol.ambiguities.items():
        readings = [
            (key, tr("{reading} (the default)", reading=reading.label) if key == ambiguity.default else reading.label)
            for key, reading in ambiguity.readings.items()
        ]
        yield from ("", console.hanging(f"{name}: ", ambiguity.question), *console.aligned(readings, "  "))
    if protocol.sources:
        yield from ("", tr("Sources"), *console.aligned(list(protocol.sources.items()), "  "))


def worksheet(
    name: Name,
    out: Annotated[Path, option(metavar="FILE", help=msg("The PDF to write."))],
    checkpoint: Annotated[str, option(metavar="NAME", help=msg("The checkpoint whose form it is."))] = SCREENING,
    paper: PaperOption = None,
) -> None:
    from criteria.protocols.loading import load_protocol
    from screener.reports.forms import worksheet_document

    protocol = load_protocol(name)
    if checkpoint not in protocol.checkpoints:
        cause = tr("The protocol has no checkpoint {name}.", name=quoted(checkpoint))
        raise InputError(cause, suggestion(checkpoint, protocol.checkpoints))
    write_pdf(out, [worksheet_document(protocol, checkpoint, Stamp.now())], paper)


def lint(name: Name) -> None:
    """A file that does not load has failed the check. One that cannot be read at all is bad input."""
    from criteria.authoring.lint import inspect
    from criteria.protocols.loading import protocol_source

    protocol, findings, _ = inspect(protocol_source(name))
    _fail_on([f"{name}{', ' if finding.line else ': '}{finding}" for finding in findings])
    assert protocol is not None
    console.say(tr("{id} v{version}: no faults found.", id=protocol.id, version=protocol.version))


def run_examples(name: Name) -> None:
    from criteria.protocols.loading import load_protocol
    from criteria.results.examples import try_examples

    protocol = load_protocol(name)
    try:
        runs = try_examples(protocol)
    except InputError as error:
        error.file = error.file or name
        raise
    agreeing = sum(not run.differences for run in runs)
    tally = trn(
        "{agreeing} of {count} example agrees.", "{agreeing} of {count} examples agree.", len(runs), agreeing=agreeing
    )
    console.say(f"{protocol.id} v{protocol.version}: {tally}")
    if not runs:
        _fail_on([tr("{file}: There is nothing to test. Add patients under `examples`.", file=name)])
    _fail_on([f"{name}: {run.name}: {text}" for run in runs for text in run.differences])


def diff(
    old: Annotated[str, argument(metavar="A", help=msg("The earlier version: an id, or a file."))],
    new: Annotated[str, argument(metavar="B", help=msg("The later version."))],
) -> None:
    from criteria.authoring.comparison import cautions, compare
    from criteria.protocols.changes import version_label
    from criteria.protocols.loading import load_protocol

    before, after = load_protocol(old), load_protocol(new)
    console.say(f"{before.id} {version_label(before)} → {after.id} {version_label(after)}")
    changes = compare(before, after)
    for change in changes:
        console.say("", str(change.heading))
        for aspect, was, now in change.differences:
            rows = [(sign, line) for sign, text in (("-", was), ("+", now)) for line in text.splitlines()]
            console.say(f"  {aspect}", *(_indented(f"    {sign} ", line) for sign, line in rows))
    for caution in cautions(before, after) if before.id == after.id else ():
        console.say("", console.hanging("", tr("Check {caution}", caution=caution)))
    if not changes:
        console.say(tr("They are the same.") if before.digest == after.digest else tr("Only the layout differs."))


def _indented(lead: str, line: str) -> str:
    return console.hanging(lead + line.removesuffix(line.lstrip()), line)


def new(
    record: Annotated[
        Path,
        option(
            "--from-ctgov", metavar="JSON", help=msg("A saved ClinicalTrials.gov record, or a text file of criteria.")
        ),
    ],
    out: Annotated[Path, option("--out", metavar="FILE", help=msg("The protocol file to write."))],
    protocol_id: Annotated[str, option("--id", metavar="ID", help=msg("The trial's id, if not the record's."))] = "",
    title: Annotated[str, option("--title", metavar="TEXT", help=msg("Its title, if not the record's."))] = "",
    replace: Annotated[bool, option("--replace", help=msg("Write over an existing protocol file."))] = False,
) -> None:
    from criteria.authoring.registry import draft_from_registry
    from criteria.base.documents import located
    from criteria.base.text_file import read_text
    from screener.store.saving import save_report

    with located(None, str(record)):
        draft = draft_from_registry(read_text(record), protocol_id=protocol_id, title=title, fallback_id=out.stem)
    if os.path.lexists(out) and not replace:
        fix = tr("Choose another name, or add --replace.")
        raise InputError(tr("This file exists, and may hold someone's edits."), fix, file=str(out))
    save_report(out, ".yml" if out.suffix == ".yml" else ".yaml", draft.text.encode())
    for note in draft.notes:
        console.complain(str(note))
    console.say(tr("Wrote {file}. Check it against the approved protocol before you use it.", file=out))


def _fail_on(problems: list[str]) -> None:
    if problems:
        console.complain("\n".join(problems))
        raise Exit(ExitStatus.CHECK_FAILED)
