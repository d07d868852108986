"""The chase list, of what is still needed for each open candidate. It goes round the wards, so it names nobody."""

from collections.abc import Sequence
from datetime import date

from criteria.base.dates import show_day
from criteria.base.messages import in_sentence, joined, msg, msgn, tr
from screener.queries.chase import ChaseRow
from screener.reports.document import dotted
from screener.reports.listing import Listing, LogField


def needed_by(row: ChaseRow) -> str:
    day = row.item.deadline.day
    return show_day(day) if day else tr("No date set")


def chase_totals(rows: Sequence[ChaseRow]) -> str:
    people = msgn("{count} candidate", "{count} candidates", len({row.candidate.attempt_id for row in rows}))
    # Translators: {candidates} is a count, such as "3 candidates".
    totals = [msgn("{count} row for {candidates}", "{count} rows for {candidates}", len(rows), candidates=people)]
    if overdue := sum((row.days_left or 0) < 0 for row in rows):
        totals.append(msgn("{count} overdue", "{count} overdue", overdue))
    return str(joined("comma", totals))


def chase_table(rows: Sequence[ChaseRow], today: date, filters: Sequence[str] = ()) -> Listing:
    return Listing(
        title=msg("Chase list"),
        subtitle=str(dotted(msg("As of {day}", day=today), *filters)),
        fields=[
            *(LogField("Needed by"), LogField("Date set by"), LogField("Number")),
            *(LogField("Checkpoint"), LogField("Kind"), LogField("What")),
        ],
        items=[
            (
                tr("{day} ({when})", day=needed_by(row), when=in_sentence(row.when)) if row.when else needed_by(row),
                *(row.item.deadline.reason, row.candidate.number, row.candidate.checkpoint_label),
                *(row.item.kind.label, row.item.text),
            )
            for row in rows
        ],
        notes=[chase_totals(rows)],
        file_name=f"Chase list {today}",
    )
