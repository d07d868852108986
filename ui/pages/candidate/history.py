"""Everything that was done to one field, or to one candidate."""

from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.queries.candidate import CandidateView
from screener.workspace import Workspace
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.widgets.audit_lines import AuditLines
from ui.kit.widgets.trials import attempt_name


class HistoryDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView, key: str | None) -> None:
        lines = workspace.audit.history(view.attempt_id, key)
        subject = attempt_name(view.number, view.attempt)
        if key and lines:
            subject = f"{subject} · {lines[0].subject}"
        intro = tr("Newest first, in this computer's time.") if lines else tr("Nothing has been entered here yet.")
        super().__init__(parent, tr("History of {subject}", subject=subject), tr("Close"), intro)
        self.cancel_button.hide()
        self.lines = AuditLines(tr("History"), with_numbers=False)
        self.body.addWidget(self.lines, 1)
        self.lines.table.ensurePolished()  # Columns are measured in the theme's font.
        self.lines.table.set_rows(lines)
        self.lines.setFocus()
        self.set_size(1140, 460 if key else 640)

    def save(self) -> None:
        """It only shows."""
