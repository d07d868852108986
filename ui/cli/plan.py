"""`screener plan`."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

from criteria.base.dates import show_day
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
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
            console.say(heading(case), *_lines(planned), "")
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


def _lines(planned: "Plan") -> Iterator[str]:
    if planned.span:
        yield console.hanging("", planned.span.text)
    if planned.by_unconfirmed_list:
        yield console.hanging("", tr("These dates go by a medication list that is not confirmed as complete."))
    expiring: dict[date, list[str]] = {}
    for expiry in planned.expiries:
        expiring.setdefault(expiry.last_day, []).append(expiry.label)
    sections: dict[str, list[tuple[str, ...]]] = {
        tr("Earliest dates"): [
            (milestone_label(each.name), show_day(each.earliest) if each.earliest else tr("none yet"), each.reason)
            for each in planned.milestones
        ],
        tr("Last day that each washout allows (the protocol's limit, not dosing advice)"): [
            (washout.code, show_day(washout.last_allowed), _washout_text(washout)) for washout in planned.washouts
        ],
        tr("Last day on which each result counts"): [(show_day(day), "; ".join(own)) for day, own in expiring.items()],
    }
    for title, rows in sections.items():
        if rows:
            yield from ("", title, *console.aligned(rows, "  "))


def _washout_text(washout: "WashoutWindow") -> str:
    day = show_day(washout.milestone_date)
    sentences = [
        tr(
            "For {milestone} on {day}: {drugs}.",
            milestone=tr(washout.milestone),
            day=tr("{day} (assumed)", day=day) if washout.assumed else day,
            drugs=washout.forbids,
        )
    ]
    if doses := [tr("{drug} by {day}", drug=drug, day=show_day(last)) for drug, last in washout.last_doses]:
        sentences.append(tr("Listed: {doses}.", doses=", ".join(doses)))
    if washout.in_the_way:
        sentences.append(tr("NOT CLEAR as listed."))
    return " ".join(sentences)
