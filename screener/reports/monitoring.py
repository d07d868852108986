"""Source verification on paper: one candidate's marks and queries, and what a monitor would find in a whole trial."""

from collections.abc import Sequence

from criteria.base.messages import joined, msg, msgn, tr
from screener.queries.monitoring import Byline, QueryView, SourceLine
from screener.queries.readiness import Gap, GapKind, TrialReadiness
from screener.reports.document import dotted
from screener.reports.listing import Listing, LogField


def byline_text(by: Byline) -> str:
    return tr("{name}, {day} {time}", name=by.name, day=by.at.date(), time=f"{by.at:%H:%M}")


def verification_listing(candidate: str, subtitle: str, lines: Sequence[SourceLine]) -> Listing:
    """It lists the deciding values, and any other that has a mark or a query."""
    fields: list[LogField[SourceLine]] = [
        LogField("Item", lambda line: line.subject, 15),
        LogField("Value", lambda line: line.value, 17),
        LogField("Date", lambda line: line.day, 7),
        LogField("Decides", lambda line: joined("comma", line.decides), 8),
        LogField("Source", lambda line: line.source or (msg("No source") if line.lacks_source else ""), 12),
        LogField("State", lambda line: line.state.label, 13),
        LogField("Checked by", lambda line: byline_text(line.mark) if line.mark else ""),
        LogField("Queries", lambda line: "\n".join(map(_thread_text, line.queries)), 28),
    ]
    shown = [line for line in lines if line.decides or line.mark or line.queries]
    return Listing(dotted(msg("Source verification"), candidate), subtitle, fields, shown, has_proper_units=True)


def _thread_text(query: QueryView) -> str:
    said = [
        str(joined("space", [tr("{step} by {who}.", step=each.step.label, who=byline_text(each.by)), each.text]))
        for each in query.messages
    ]
    return "\n".join([*said, tr("When queried, it was: {value}", value=query.was)] if query.was else said)


def checked_text(readiness: TrialReadiness) -> str:
    people = msgn("{count} candidate", "{count} candidates", readiness.candidates)
    # Translators: {candidates} is a count, such as "3 candidates".
    return str(
        msgn(
            "{checked} of {count} deciding value checked, in {candidates}",
            "{checked} of {count} deciding values checked, in {candidates}",
            readiness.deciding,
            checked=readiness.checked,
            candidates=people,
        )
    )


def listed_kinds(readiness: TrialReadiness) -> list[GapKind]:
    """The usual kinds are listed even when nothing was found, so that the reader sees what was looked for."""
    return [kind for kind in GapKind if kind is not GapKind.UNASSESSABLE or readiness.counts[kind]]


def readiness_listing(readiness: TrialReadiness, gaps: Sequence[Gap], filters: Sequence[str] = ()) -> Listing:
    """`gaps` are those on show. The counts above them are always the whole trial's."""
    counts = (
        msg("{kind}: {total}", kind=each.message, total=readiness.counts[each]) for each in listed_kinds(readiness)
    )
    fields: list[LogField[Gap]] = [
        LogField("Kind", lambda gap: gap.kind.label),
        LogField("Number", lambda gap: gap.attempt.number),
        LogField("Attempt", lambda gap: gap.attempt.ordinal),
        LogField("What", lambda gap: gap.text),
    ]
    return Listing(
        title=msg("Ready for a visit"),
        subtitle=str(dotted(readiness.trial, msg("As of {day}", day=readiness.day), *filters)),
        fields=fields,
        items=gaps,
        notes=[checked_text(readiness), "\n".join(map(str, counts))],
        file_name=f"{readiness.protocol_id}-ready-for-a-visit-{readiness.day}",
    )
