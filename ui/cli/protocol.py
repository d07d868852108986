"""`screener protocol`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from criteria.errors import InputError, quoted, suggestion
from criteria.translation import tr
from criteria.vocabulary import milestone_label
from screener.reports.document import Stamp
from ui.cli import console
from ui.cli.console import ExitStatus
from ui.cli.options import PaperOption

if TYPE_CHECKING:
    from criteria.protocol import Protocol

Name = Annotated[str, Argument(metavar="ID-or-FILE", help=tr("A protocol's id, or the path of its file."))]


def list_protocols() -> None:
    from criteria.protocol_file import bundled_protocols

    rows = [
        (each.id, f"v{each.version}", tr("{count} criteria", count=len(each.criteria)), each.title)
        for each in bundled_protocols().values()
    ]
    console.say(*console.aligned(rows))


def show(name: Name, source: Annotated[bool, Option("--source", help=tr("Print the file itself."))] = False) -> None:
    from criteria.protocol_file import load_protocol

    protocol = load_protocol(name)
    console.say(*([protocol.source.removesuffix("\n")] if source else _description(protocol)))


def _description(protocol: "Protocol") -> Iterator[str]:
    yield console.hanging(f"{protocol.id} v{protocol.version}  ", protocol.title)
    yield console.hanging("", protocol.provenance)
    for criterion in protocol.criteria.values():
        checkpoints = [milestone_label(name) for name, codes in protocol.checkpoints.items() if criterion.code in codes]
        details = [
            (tr("Inclusion") if criterion.kind == "inclusion" else tr("Exclusion"), criterion.wording),
            (tr("Passes when"), criterion.rule_text),
            (tr("Checked at"), ", ".join(checkpoints)),
            (tr("Source"), criterion.source),
        ]
        yield from ("", f"{criterion.code}  {criterion.title}", *console.aligned(details, "  "))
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
    out: Annotated[Path, Option(metavar="FILE", help=tr("The PDF to write."))],
    checkpoint: Annotated[str, Option(metavar="NAME", help=tr("The checkpoint whose form it is."))] = "screening",
    paper: PaperOption = None,
) -> None:
    from criteria.protocol_file import load_protocol
    from screener.reports.worksheet import worksheet_document
    from ui.cli.pdf import write_pdf

    protocol = load_protocol(name)
    if checkpoint not in protocol.checkpoints:
        cause = tr("The protocol has no checkpoint {name}.", name=quoted(checkpoint))
        raise InputError(cause, suggestion(checkpoint, protocol.checkpoints))
    write_pdf(out, [worksheet_document(protocol, checkpoint, Stamp.now())], paper)


def lint(name: Name) -> None:
    """A file that does not load has failed the check. One that cannot be read at all is bad input."""
    from criteria import lint as linting
    from criteria.protocol_file import load_protocol

    try:
        protocol = load_protocol(name)
        findings = [f"{name}: {finding}" for finding in linting.lint(protocol)]
    except InputError as error:
        if not (error.line or error.place):
            raise
        error.file = error.file or name
        findings = [str(error)]
    _fail_on(findings)
    console.say(tr("{id} v{version}: no faults found.", id=protocol.id, version=protocol.version))


def run_examples(name: Name) -> None:
    from criteria import examples
    from criteria.protocol_file import load_protocol

    protocol = load_protocol(name)
    try:
        count, mismatches = len(examples.read_examples(protocol)), examples.run_examples(protocol)
    except InputError as error:
        error.file = error.file or name
        raise
    agreeing = count - len({mismatch.example for mismatch in mismatches})
    tally = tr("{agreeing} of {count} examples agree.", agreeing=agreeing, count=count)
    console.say(f"{protocol.id} v{protocol.version}: {tally}")
    problems = mismatches if count else [tr("There is nothing to test. Add patients under `examples`.")]
    _fail_on([f"{name}: {problem}" for problem in problems])


def _fail_on(problems: list[str]) -> None:
    if problems:
        console.complain("\n".join(problems))
        raise Exit(ExitStatus.CHECK_FAILED)
