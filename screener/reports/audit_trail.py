"""The audit trail for paper or a spreadsheet."""

from criteria.base.messages import tr
from screener.base.progress import Progress
from screener.queries.audit import AuditFilter, AuditLine
from screener.reports.table import MOST_ROWS_ON_PAPER, TableReport
from screener.workspace import Workspace

LINES_AT_ONCE = 1000


def file_name(workspace: Workspace) -> str:
    return f"audit-trail-{workspace.today}"


def audit_table(
    workspace: Workspace, wanted: AuditFilter, subtitle: str, progress: Progress, *, for_paper: bool = False
) -> TableReport:
    """For paper it reads no further than it takes to know that the list is too long, which `table_document` refuses."""
    head, rows = workspace.audit.head(), list[tuple[str, ...]]()
    before = head.id + 1
    while not (for_paper and len(rows) > MOST_ROWS_ON_PAPER):
        lines = workspace.audit.trail(wanted, before=before, limit=LINES_AT_ONCE, progress=progress)
        rows += map(_cells, lines)
        if len(lines) < LINES_AT_ONCE:
            break
        before = lines[-1].id
    titles = [tr("Entry"), tr("When (UTC)"), tr("Who"), tr("Candidate"), tr("Action"), tr("Field")]
    return TableReport(
        tr("Audit trail"),
        [*titles, tr("Old"), tr("New"), tr("Reason")],
        rows,
        subtitle=subtitle,
        notes=[tr("Chain head: {head}", head=head)],
        file_name=file_name(workspace),
    )


def _cells(line: AuditLine) -> tuple[str, ...]:
    return (
        *(str(line.id), f"{line.at:%Y-%m-%d %H:%M:%S}", line.user, line.number, line.action.label),
        *(line.subject, line.old, line.new, line.reason),
    )
