"""The audit trail, which lists who did what and when, for paper or a spreadsheet."""

from criteria.base.messages import msg, tr
from screener.base.progress import Progress
from screener.queries.audit import AuditFilter, AuditLine
from screener.reports.listing import MOST_ROWS_ON_PAPER, Listing, LogField
from screener.workspace import Workspace

LINES_AT_ONCE = 1000

_FIELDS: list[LogField[AuditLine]] = [
    *(LogField("Entry"), LogField("When (UTC)"), LogField("Who"), LogField("Candidate"), LogField("Action")),
    *(LogField("Field"), LogField("Old"), LogField("New"), LogField("Reason")),
]


def file_name(workspace: Workspace) -> str:
    return f"audit-trail-{workspace.today}"


def audit_table(
    workspace: Workspace, wanted: AuditFilter, subtitle: str, progress: Progress, *, for_paper: bool = False
) -> Listing:
    """For paper, reading stops as soon as the list is too long to print, since it will then be refused anyway."""
    head, rows = workspace.audit.head(), list[tuple[str, ...]]()
    before = head.id + 1
    while not (for_paper and len(rows) > MOST_ROWS_ON_PAPER):
        lines = workspace.audit.trail(wanted, before=before, limit=LINES_AT_ONCE, progress=progress)
        rows += map(_cells, lines)
        if len(lines) < LINES_AT_ONCE:
            break
        before = lines[-1].id
    notes = [tr("Chain head: {head}", head=head)]
    return Listing(msg("Audit trail"), subtitle, _FIELDS, rows, notes=notes, file_name=file_name(workspace))


def _cells(line: AuditLine) -> tuple[str, ...]:
    """Only plain text is kept, which the garbage collector can ignore. A trail can have a million lines."""
    return (
        *(str(line.id), f"{line.at:%Y-%m-%d %H:%M:%S}", line.user, line.number, line.action.label),
        *(line.subject, line.old, line.new, line.reason),
    )
