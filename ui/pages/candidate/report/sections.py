"""The two sections as the page lists them. What they hold is imported and made only when one is first turned to."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.accounts.roles import Permission
from ui.kit.widgets.layouts import clear, column, order_tabs
from ui.kit.widgets.panels import EmptyState
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.section import Completion, ListedPanel, unsaved

if TYPE_CHECKING:
    from ui.pages.candidate.report.grid import ReportGrid
    from ui.pages.candidate.report.overview import ResultsOverview

# A draft's name ends in the key of what it is about. No fact's key has a space.
WHOLE_REPORT = "whole report"
REPORT_DRAFT = f"report/{WHOLE_REPORT}"


def result_draft(key: str) -> str:
    return f"results/{key}"


class _Holder(QWidget):
    """It makes its content anew when an amendment or a closure calls for that. Typing is carried over as a draft."""

    def __init__(self, record: OpenRecord, make: Callable[[], "ReportGrid | ResultsOverview | None"]) -> None:
        super().__init__()
        self._record, self._make, self._layout = record, make, column()
        self._made_for: object = None
        self.content: ReportGrid | ResultsOverview | None = None
        self.setLayout(self._layout)
        self._remake()
        record.reloaded.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def keep_draft(self) -> bool:
        return self.content is None or self.content.keep_draft()

    def _follow(self) -> None:
        if self._made_for != (self._record.protocol, self._record.may_write):
            self._remake()
        elif self.content and self.isVisible():
            self.content.refresh()

    def _remake(self) -> None:
        self.keep_draft()
        clear(self._layout)
        self._made_for, self.content = (self._record.protocol, self._record.may_write), self._make()
        closed = (
            tr("No report can be entered"),
            tr("This attempt is closed or voided, or your account may not add to it."),
        )
        self._layout.addWidget(shown := self.content or EmptyState(*closed))
        shown.show()
        order_tabs(self)


class ResultSections:
    def __init__(self, record: OpenRecord) -> None:
        self._record = record
        self.report_title, self.results_title = tr("Enter a report"), tr("Results")
        self._holders: dict[str, _Holder] = {}

    def panels(self) -> dict[str, ListedPanel]:
        report = {self.report_title: ListedPanel("grid", lambda: self._hold(self.report_title, self._grid))}
        results = {self.results_title: ListedPanel("trend", lambda: self._hold(self.results_title, self._overview))}
        return {**report, **results} if self._record.user.may(Permission.RECORD) else {**results}

    def content(self, title: str) -> "ReportGrid | ResultsOverview | None":
        return self._holders[title].content if title in self._holders else None

    def with_lost_draft(self) -> str:
        """Keeps what is half typed. Returns the title of a section in which that failed, if any."""
        failed = [title for title, holder in self._holders.items() if not holder.keep_draft()]
        return failed[0] if failed else ""

    def progress(self) -> dict[str, Completion]:
        """For each section that holds a draft."""
        names = {
            self.report_title: [REPORT_DRAFT],
            self.results_title: map(result_draft, self._record.protocol.catalog.facts),
        }
        return {title: unsaved() for title, drafts in names.items() if any(map(self._record.draft, drafts))}

    def _hold(self, title: str, make: Callable[[], "ReportGrid | ResultsOverview | None"]) -> QWidget:
        self._holders[title] = _Holder(self._record, make)
        return self._holders[title]

    def _grid(self) -> "ReportGrid | None":
        from ui.pages.candidate.report.grid import ReportGrid

        return ReportGrid(self._record) if self._record.may_write else None

    def _overview(self) -> "ResultsOverview":
        from ui.pages.candidate.report.overview import ResultsOverview

        return ResultsOverview(self._record)
