"""The eligibility summary: how one candidate stands on every criterion of a checkpoint, with the evidence.

It is printed as a draft, or as the investigator signed it. Every clinical sentence in it comes from a `Snapshot`, and
none is worked out here, so a reprint says what was signed even after an upgrade. There are three copies. The site's
has everything. The monitor's has identifiers removed, also from what was typed. The sponsor's has no typed text at all.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple

from criteria.base.dates import show_day
from criteria.base.messages import Message, msg, tr
from criteria.base.statuses import MEDICATIONS, VERDICT_OF_STATUS, Status
from criteria.results.snapshot import CriterionLine, Snapshot
from screener.base.labelled import Labelled
from screener.queries.views import DecisionView, DoubtView
from screener.record.masking import redacted_snapshot
from screener.record.redaction import Redactor
from screener.record.terms import DecisionStanding, Outcome
from screener.reports.document import Document, Stamp, dotted, show_moment
from screener.reports.dose_chart import paper_dose_chart
from screener.reports.rendering import render
from screener.reports.timeline import COMPACT, Style, paper_timeline

# If more criteria than this lack information, the first page only names them, and the table says what each needs.
MOST_MISSING_EXPLAINED = 4

_SYMBOLS = {
    Status.PASS: "✓",
    Status.NOT_APPLICABLE: "–",
    Status.FAIL: "✗",
    Status.MISSING: "?",
    Status.REVIEW: "!",
    Status.WAIT: "►",
}
_MARKS: dict[DecisionStanding | None, Message] = {
    DecisionStanding.CONTRADICTED: msg("CONTRADICTED"),
    DecisionStanding.BARRED_SINCE: msg("BARRED SINCE"),
}


class Copy(Labelled):
    SITE = "site", msg("Site's copy")
    MONITOR = "monitor", msg("Monitor's copy")
    SPONSOR = "sponsor", msg("Sponsor's copy")


@dataclass(frozen=True)
class Summary:
    """All that a summary prints. One made from a case file has nothing but its snapshot."""

    snapshot: Snapshot
    attempt: int | None = None
    site: str = ""
    name: str = ""
    hospital_number: str = ""
    consents: tuple[tuple[str, str], ...] = ()  # The date of each consent, and its form's version as typed.
    criteria_verified: str = ""  # Who checked the criteria against the approved protocol, and when.
    closure: str = ""
    decision: DecisionView | None = None  # A draft has none.
    redactor: Redactor = field(default_factory=Redactor)  # Removes identifiers from typed text on a monitor's copy.


def summary_document(summary: Summary, copy: Copy, stamp: Stamp) -> Document:
    summary = _as_shown_on(summary, copy)
    snapshot = summary.snapshot
    labels = dict(snapshot.pathway)
    attempt = msg("attempt {number}", number=summary.attempt) if summary.attempt else ""
    problems = [line for status in VERDICT_OF_STATUS for line in snapshot.criteria if line.status is status]
    missing = [line for line in problems if line.status is Status.MISSING]
    only_named = missing if len(missing) > MOST_MISSING_EXPLAINED else []
    dated = {milestone.name: milestone for milestone in snapshot.milestones}
    html = render(
        "summary.html",
        summary=summary,
        snapshot=snapshot,
        as_of=show_day(snapshot.as_of),
        milestones=[(label, dated.get(name)) for name, label in labels.items()],
        problems=[line for line in problems if line not in only_named],
        only_named=only_named,
        judgments=[_judgment(line) for line in snapshot.criteria if line.judged],
        groups=_groups(snapshot),
        origins=_origins,
        in_utc=_in_utc,
        answered=_answered,
        symbols=_SYMBOLS,
        outcomes=Outcome.at(snapshot.checkpoint),
        shows_sources=copy is not Copy.SPONSOR,
        has_sources=any(each.source for line in snapshot.criteria for each in line.evidence),
        is_compact=_is_compact(snapshot),
    )
    return Document.headed(
        title=dotted(msg("Eligibility summary"), snapshot.case_id, attempt),
        subtitle=dotted(
            f"{snapshot.protocol_id} v{snapshot.protocol_version}", labels[snapshot.checkpoint], copy.message
        ),
        mark=_mark(summary.decision),
        html=html,
        stamp=stamp,
        has_proper_units=snapshot.format > 1,  # One of format 1 reprints as it was spelled.
        images=_pictures(snapshot),
        file_name=f"{snapshot.case_id} {attempt} {snapshot.checkpoint} {copy}",
    )


def _is_compact(snapshot: Snapshot) -> bool:
    """Summaries are set closer since they have the medication list. One of format 1 reprints as it was laid out."""
    return snapshot.format > 1


def _pictures(snapshot: Snapshot) -> dict[str, str]:
    pictures = {f"doses{place}": paper_dose_chart(chart) for place, chart in enumerate(snapshot.dose_charts)}
    style = COMPACT if _is_compact(snapshot) else Style()
    return pictures | ({"timeline": paper_timeline(snapshot.timeline, style)} if snapshot.timeline else {})


def _as_shown_on(summary: Summary, copy: Copy) -> Summary:
    """What a copy must not hold is taken out here, so that no template can let it slip."""
    if copy is Copy.SITE:
        return summary
    if copy is Copy.MONITOR:
        return _anonymous(summary, redacted_snapshot(summary.snapshot, summary.redactor), summary.redactor)
    snapshot = summary.snapshot.for_sponsor
    assert snapshot is not None
    return _anonymous(summary, snapshot, lambda _: "")


def _anonymous(summary: Summary, snapshot: Snapshot, shown: Callable[[str], str]) -> Summary:
    """`shown` gives as much of a typed text as the reader may see."""
    consents = tuple((day, shown(version)) for day, version in summary.consents)
    decision = replace(summary.decision.redacted(shown), name="", hospital_number="") if summary.decision else None
    return replace(summary, snapshot=snapshot, name="", hospital_number="", consents=consents, decision=decision)


def _mark(decision: DecisionView | None) -> Message:
    if decision is None:
        return msg("DRAFT")
    return msg("SUPERSEDED") if decision.is_superseded else _MARKS.get(decision.standing, msg("SIGNED"))


def _in_utc(moment: datetime) -> str:
    """Times are given in UTC, so that a reprint reads the same wherever it is made."""
    return show_moment(moment.astimezone(UTC))


def _groups(snapshot: Snapshot) -> dict[Message, list[CriterionLine]]:
    """The criteria by the heading that they stand under, in the protocol's order."""
    headings = {"inclusion": msg("Inclusion: each must be met"), "exclusion": msg("Exclusion: each must be absent")}
    groups: dict[Message, list[CriterionLine]] = {}
    for line in snapshot.criteria:
        heading = msg("Screening criteria that would now fail") if line.rechecked else headings[line.kind]
        groups.setdefault(heading, []).append(line)
    return groups


def _judgment(line: CriterionLine) -> str:
    judged = tr("{code} {title}: judged “{status}”.", code=line.code, title=line.title, status=line.status_label)
    return " ".join((judged, tr("Reason: {reason}", reason=line.judgment_reason))) if line.judgment_reason else judged


def _answered(doubt: DoubtView) -> str:
    if doubt.answered_at is None:
        return tr("No investigator has answered this.")
    said = {"user": doubt.answered_by, "when": _in_utc(doubt.answered_at), "note": doubt.answer}
    return (
        tr("Answered by {user}, {when}: {note}", **said) if doubt.answer else tr("Answered by {user}, {when}.", **said)
    )


class _Origin(NamedTuple):
    day: str
    source: str


def _origins(line: CriterionLine) -> dict[_Origin, list[str]]:
    """Each date and source document behind a criterion, with the labels of the facts that came from it."""
    labels: dict[_Origin, list[str]] = {}
    for each in line.evidence:
        day = "" if each.key == MEDICATIONS else each.date  # The explanation already gives a medication's dates.
        if day or each.source:
            labels.setdefault(_Origin(day, each.source), []).append(each.label)
    return labels
