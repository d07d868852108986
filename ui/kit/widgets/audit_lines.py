"""Audit entries as a table, with the chosen one in full beneath it."""

from PySide6.QtWidgets import QPlainTextEdit

from criteria.base.messages import tr
from screener.queries.audit import AuditLine
from ui.kit.widgets.layouts import FocusGroup, column
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.times import moment_text


class AuditLines(FocusGroup):
    def __init__(self, name: str, *, with_numbers: bool) -> None:
        super().__init__()
        number: Column[AuditLine] = Column(tr("Candidate"), lambda line: line.number, strong=True)
        columns: list[Column[AuditLine]] = [
            Column(tr("When"), lambda line: moment_text(line.site_time), order=lambda line: line.id, muted=True),
            Column(tr("Who"), lambda line: line.user, widest=150),
            *([number] if with_numbers else []),
            Column(tr("Action"), lambda line: line.action.label, widest=215),
            Column(tr("Field"), lambda line: line.subject, stretch=True),
            Column(tr("Old"), lambda line: line.old, widest=160, muted=True),
            Column(tr("New"), lambda line: line.new, stretch=True),
            Column(tr("Reason"), lambda line: line.reason, widest=160),
        ]
        self.table = Table(name, columns, lambda line: line.id)
        self.detail = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.detail.setAccessibleName(tr("The chosen entry"))
        self.detail.setPlaceholderText(tr("Choose an entry to read it in full."))
        self.detail.setFixedHeight(self.fontMetrics().lineSpacing() * 4 + 24)
        self.table.selected.connect(self._show_detail)
        self.setLayout(column((self.table, 1), self.detail))

    def _show_detail(self) -> None:
        lines = []
        if line := self.table.current():
            parts = (
                tr("Entry {number}", number=line.id),
                f"{line.at:%Y-%m-%d %H:%M:%S} UTC",
                f"{line.user} ({line.login})" if line.login else line.user,
                line.action.label,
                line.subject,
            )
            lines.append(" · ".join(filter(None, parts)))
            named = ((tr("Old"), line.old), (tr("New"), line.new), (tr("Reason"), line.reason))
            lines += [f"{name}: {text}" for name, text in named if text]
        self.detail.setPlainText("\n".join(lines))
