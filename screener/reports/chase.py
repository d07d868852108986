"""The chase list for paper. It goes round the wards, so it names nobody."""

from collections.abc import Sequence
from datetime import date

from criteria.base.dates import show_day
from criteria.base.messages import in_sentence, tr
from criteria.base.statuses import milestone_label
from criteria.wording.phrases import bracketed, count_of
from screener.queries.chase import ChaseRow
from screener.reports.table import TableReport


def needed_by(row: ChaseRow) -> str:
    day = row.item.deadline.day
    return show_day(day) if day else tr("No date set")


def chase_totals(rows: Sequence[ChaseRow]) -> str:
    candidates = str(count_of(len({row.candidate.attempt_id for row in rows}), "candidates"))
    totals = tr("{rows} for {candidates}", rows=count_of(len(rows), "rows"), candidates=candidates)
    overdue = sum((row.days_left or 0) < 0 for row in rows)
    return tr("{totals}, {count} overdue", totals=totals, count=overdue) if overdue else totals


def chase_table(rows: Sequence[ChaseRow], today: date, filters: Sequence[str] = ()) -> TableReport:
    return TableReport(
        title=tr("Chase list"),
        subtitle=" · ".join([tr("As of {day}", day=show_day(today)), *filters]),
        columns=[tr("Needed by"), tr("Date set by"), tr("Number"), tr("Checkpoint"), tr("Kind"), tr("What")],
        rows=[
            [
                needed_by(row) + str(bracketed(str(in_sentence(row.when)) if row.when else "")),
                row.item.deadline.reason,
                row.candidate.number,
                milestone_label(row.candidate.checkpoint),
                row.item.kind.label,
                row.item.text,
            ]
            for row in rows
        ],
        notes=[chase_totals(rows)],
        file_name=tr("Chase list {day}", day=today.isoformat()),
    )
