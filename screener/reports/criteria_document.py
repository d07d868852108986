"""A protocol's criteria on paper, for the investigator to check against the approved protocol."""

from collections.abc import Mapping
from typing import NamedTuple

from criteria.authoring.declarations import declarations
from criteria.base.errors import InputError
from criteria.base.messages import Message, data_text, in_sentence, joined, listed, msg, msgn, tr
from criteria.base.statuses import MEDICATIONS_REVIEWED, Status, status_label
from criteria.protocols.changes import version_label
from criteria.protocols.protocol import Criterion, Protocol, Windows
from criteria.results.examples import ExampleRun, try_examples
from criteria.wording.plain_rules import OutlineLine, reading
from screener.actions.protocols import Settlement, VersionView, verification_meaning
from screener.reports.document import Document, Stamp, dotted
from screener.reports.rendering import render


class ExampleAnswer(NamedTuple):
    """An example patient's answer to one criterion."""

    name: str
    status: Status
    label: str
    explanation: str


class CriterionSheet(NamedTuple):
    criterion: Criterion
    reading: list[OutlineLine]
    checked_at: str
    examples: list[ExampleAnswer]


def criterion_sheets(protocol: Protocol, runs: list[ExampleRun] | None = None) -> dict[str, CriterionSheet]:
    """By code. Each has one example for each status, and an example that sits exactly on a limit is preferred."""
    try:
        runs = try_examples(protocol) if runs is None else runs
    except InputError:
        runs = []
    shown: dict[str, dict[Status, ExampleAnswer]] = {code: {} for code in protocol.criteria}
    for run in runs:
        for each in run.assessment.criteria:
            if not each.rechecked and (each.status not in shown[each.code] or each.at_limit):
                label = status_label(each.status, each.criterion.kind)
                shown[each.code][each.status] = ExampleAnswer(run.name, each.status, label, each.explanation)
    return {
        code: CriterionSheet(
            criterion,
            reading(criterion, protocol),
            str(
                joined(
                    "comma", (protocol.pathway.label(at) for at, codes in protocol.checkpoints.items() if code in codes)
                )
            ),
            [shown[code][status] for status in Status if status in shown[code]],
        )
        for code, criterion in protocol.criteria.items()
    }


def windows_text(protocol: Protocol, windows: Windows) -> str:
    """A *window* is how long a result stays current."""
    usual = msg(
        "A result or answer that can change counts for {screening} at screening, and {later} at later checkpoints.",
        screening=_days(windows.screening),
        later=_days(windows.later),
    )
    own = [
        joined("comma", (in_sentence(window_label(protocol, key)), _days(days)))
        for key, days in windows.later_by_fact.items()
    ]
    return str(
        joined("space", [usual, msg("At later checkpoints: {exceptions}.", exceptions=listed(own)) if own else None])
    )


def _days(count: int) -> Message:
    return msgn("{count} day", "{count} days", count)


def window_label(protocol: Protocol, key: str) -> str:
    if key == MEDICATIONS_REVIEWED:
        return tr("Review of the medication list")
    return str(data_text(protocol.catalog.facts[key].label))


def reading_in_force(protocol: Protocol, name: str, settlement: Settlement | None) -> str:
    """An *ambiguity* is wording that can be read in several ways. This says which reading the site goes by."""
    ambiguity = protocol.ambiguities[name]
    if settlement and settlement.reading in ambiguity.readings:
        said = {"name": settlement.by, "day": settlement.on, "answer": settlement.answer}
        label = data_text(ambiguity.readings[settlement.reading].label)
        return tr("Settled as “{reading}” by {name}, {day}: {answer}", reading=label, **said)
    if ambiguity.default:
        label = data_text(ambiguity.readings[ambiguity.default].label)
        return tr("Not settled. Until it is, “{reading}” applies.", reading=label)
    return tr("Not settled. Where the readings disagree, the investigator judges each candidate.")


def criteria_document(
    protocol: Protocol,
    stamp: Stamp,
    version: VersionView | None = None,
    windows: Windows | None = None,
    settlements: Mapping[str, Settlement] | None = None,
) -> Document:
    """Leave out `version` for a draft, which the site has not put into force yet."""
    sheets, verified = criterion_sheets(protocol).values(), version and version.verified
    html = render(
        "criteria.html",
        protocol=protocol,
        effective=version.effective_on if version else None,
        verified=verified,
        meaning=verification_meaning(),
        sheets=sheets,
        in_force={
            name: reading_in_force(protocol, name, (settlements or {}).get(name)) for name in protocol.ambiguities
        },
        windows=windows_text(protocol, windows or protocol.windows),
        declarations=declarations(protocol),
    )
    return Document.headed(
        title=msg("Eligibility criteria"),
        subtitle=dotted(protocol.short_title, f"{protocol.id} {version_label(protocol)}"),
        mark=msg("VERIFIED") if verified else msg("NOT VERIFIED") if version else msg("DRAFT"),
        html=html,
        stamp=stamp,
        file_name=f"{protocol.id} v{protocol.version} criteria",
    )
