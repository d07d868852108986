"""The `plan` command: when each step can take place at the earliest, and what stands in its way."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import TYPE_CHECKING

from criteria.base.dates import show_day
from criteria.base.messages import Message, in_sentence, joined, tr
from ui.cli import console
from ui.cli.options import AsJson, CaseFiles, ProtocolOption, SiteOption, UserOption

if TYPE_CHECKING:
    from criteria.results.planner import Plan, WashoutWindow


def plan(
    files: CaseFiles,
    as_json: AsJson = False,
    protocol: ProtocolOption = None,
    workspace: SiteOption = None,
    user: UserOption = None,
) -> None:
    from criteria.results import planner
    from ui.cli.case_batch import CaseBatch, heading, json_heading

    batch = CaseBatch(files, protocol, workspace, user, as_json=as_json)
    for case, windows in batch:
        planned = planner.plan(case, windows)
        if as_json:
            console.say_json(json_heading(case) | _record(planned))
        else:
            console.say(heading(case), *_lines(planned, case.protocol.pathway.label), "")
    batch.finish()


def _record(planned: "Plan") -> dict[str, object]:
    return {
        "washouts_clear": planned.washouts_clear,
        "earliest": planned.earliest,
        "milestones": [milestone._asdict() for milestone in planned.milestones],
        "washouts": [
            washout._asdict() | {"last_doses": [dose._asdict() for dose in washout.last_doses]}
            for washout in planned.washouts
        ],
        "expiries": [expiry._asdict() for expiry in planned.expiries],
        "span": planned.span._asdict() if planned.span else None,
        "by_unconfirmed_list": planned.by_unconfirmed_list,
    }


def _lines(planned: "Plan", label: Callable[[str], Message]) -> Iterator[str]:
    if planned.span:
        yield console.hanging("", str(planned.span.text))
    if planned.by_unconfirmed_list:
        yield console.hanging("", tr("These dates go by a medication list that is not confirmed as complete."))
    expiring: dict[date, list[str]] = {}
    for expiry in planned.expiries:
        expiring.setdefault(expiry.last_day, []).append(str(expiry.label))
    sections: dict[str, list[tuple[str, ...]]] = {
        tr("Earliest dates"): [
            (str(label(each.name)), show_day(each.earliest) if each.earliest else tr("none yet"), str(each.reason))
            for each in planned.milestones
        ],
        tr("Last day that each washout allows (the protocol's limit, not dosing advice)"): [
            (washout.code, show_day(washout.last_allowed), _washout_text(washout, label(washout.milestone)))
            for washout in planned.washouts
        ],
        tr("Last day on which each result counts"): [(show_day(day), "; ".join(own)) for day, own in expiring.items()],
    }
    for title, rows in sections.items():
        if rows:
            yield from ("", title, *console.aligned(rows, "  "))


def _washout_text(washout: "WashoutWindow", step: Message) -> str:
    values = {"milestone": in_sentence(step), "day": washout.milestone_date, "drugs": washout.forbids}
    if washout.assumed:
        sentences = [tr("For {milestone} on {day} (assumed): {drugs}.", **values)]
    else:
        sentences = [tr("For {milestone} on {day}: {drugs}.", **values)]
    if doses := [tr("{drug} by {day}", drug=drug, day=last) for drug, last in washout.last_doses]:
        sentences.append(tr("Listed: {doses}.", doses=joined("comma", doses)))
    if washout.in_the_way:
        sentences.append(tr("NOT CLEAR as listed."))
    return " ".join(sentences)
