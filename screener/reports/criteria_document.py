"""A protocol's criteria on paper, for the investigator to check against the approved protocol."""

from collections.abc import Mapping
from typing import NamedTuple

from criteria.authoring.declarations import declarations
from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import in_sentence, listed, tr
from criteria.base.statuses import MEDICATIONS_REVIEWED, Status, milestone_label, status_label
from criteria.protocols.protocol import Criterion, Protocol, Windows
from criteria.results.examples import ExampleRun, try_examples
from criteria.wording.phrases import count_of
from criteria.wording.plain_rules import OutlineLine, reading
from screener.actions.protocols import Settlement, VersionView, verification_meaning
from screener.reports.document import Document, Stamp
from screener.reports.rendering import render


class Shown(NamedTuple):
    """An example patient's answer to one criterion."""

    name: str
    status: Status
    label: str
    explanation: str


class CriterionSheet(NamedTuple):
    criterion: Criterion
    reading: list[OutlineLine]
    checked_at: str
    examples: list[Shown]


def criterion_sheets(protocol: Protocol, runs: list[ExampleRun] | None = None) -> dict[str, CriterionSheet]:
    """With one example of each status, and for a pass the one that sits exactly on a limit."""
    try:
        runs = try_examples(protocol) if runs is None else runs
    except InputError:
        runs = []
    shown: dict[str, dict[Status, Shown]] = {code: {} for code in protocol.criteria}
    for run in runs:
        for each in run.assessment.criteria:
            if not each.rechecked and (each.status not in shown[each.code] or each.at_limit):
                label = status_label(each.status, each.criterion.kind)
                shown[each.code][each.status] = Shown(run.name, each.status, label, each.explanation)
    return {
        code: CriterionSheet(
            criterion,
            reading(criterion, protocol),
            ", ".join(milestone_label(name) for name, codes in protocol.checkpoints.items() if code in codes),
            [shown[code][status] for status in Status if status in shown[code]],
        )
        for code, criterion in protocol.criteria.items()
    }


def windows_text(protocol: Protocol, windows: Windows) -> str:
    text = tr(
        "A result or answer that can change counts for {screening} at screening, and {later} at later checkpoints.",
        screening=count_of(windows.screening, "days"),
        later=count_of(windows.later, "days"),
    )
    exceptions = [
        f"{in_sentence(window_label(protocol, key))}, {count_of(days, 'days')}"
        for key, days in windows.later_by_fact.items()
    ]
    return f"{text} {tr('At later checkpoints: {exceptions}.', exceptions=listed(exceptions))}" if exceptions else text


def window_label(protocol: Protocol, key: str) -> str:
    return tr("Review of the medication list") if key == MEDICATIONS_REVIEWED else protocol.catalog.facts[key].label


def reading_in_force(protocol: Protocol, name: str, settlement: Settlement | None) -> str:
    ambiguity = protocol.ambiguities[name]
    if settlement and settlement.reading in ambiguity.readings:
        label, day = ambiguity.readings[settlement.reading].label, show_day(settlement.on)
        return tr(
            "Settled as “{reading}” by {name}, {day}: {answer}",
            reading=label,
            name=settlement.by,
            day=day,
            answer=settlement.answer,
        )
    if ambiguity.default:
        return tr("Not settled. Until it is, “{reading}” applies.", reading=ambiguity.readings[ambiguity.default].label)
    return tr("Not settled. Where the readings disagree, the investigator judges each candidate.")


def criteria_document(
    protocol: Protocol,
    stamp: Stamp,
    version: VersionView | None = None,
    windows: Windows | None = None,
    settlements: Mapping[str, Settlement] | None = None,
) -> Document:
    """Without `version` it is a draft's."""
    sheets, verified = criterion_sheets(protocol).values(), version and version.verified
    html = render(
        "criteria.html",
        protocol=protocol,
        effective=show_day(version.effective_on) if version and version.effective_on else "",
        verified=verified,
        meaning=verification_meaning(),
        groups={
            tr("Inclusion criteria"): [each for each in sheets if each.criterion.kind == "inclusion"],
            tr("Exclusion criteria"): [each for each in sheets if each.criterion.kind == "exclusion"],
        },
        in_force={
            name: reading_in_force(protocol, name, (settlements or {}).get(name)) for name in protocol.ambiguities
        },
        windows=windows_text(protocol, windows or protocol.windows),
        declarations=declarations(protocol),
    )
    return Document(
        title=tr("Eligibility criteria"),
        subtitle=f"{protocol.short_title} · {protocol.id} v{protocol.version}",
        mark=tr("VERIFIED") if verified else tr("NOT VERIFIED") if version else tr("DRAFT"),
        html=html,
        stamp=str(stamp),
        is_practice=stamp.is_practice,
        file_name=f"{protocol.id} v{protocol.version} criteria",
    )
