"""A preview's candidates or results, and its columns."""

from PySide6.QtWidgets import QTabWidget

from criteria.base.messages import tr
from screener.actions.imports.preview import Preview
from ui.pages.importing.candidate_grid import CandidateGrid
from ui.pages.importing.matches import ColumnsView
from ui.pages.importing.results_view import ResultsView


class PreviewTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.candidates, self.results, self.columns = CandidateGrid(), ResultsView(), ColumnsView()
        for view in (self.candidates, self.results, self.columns):
            view.setContentsMargins(0, 8, 0, 0)
            self.addTab(view, "")
        self._had_plans = False

    def show_preview(self, preview: Preview) -> bool:
        """False if there is nothing to show."""
        reading = preview.reading
        main = self.results if reading.kind == "results" else self.candidates
        stays = self._had_plans and self.currentWidget() is self.columns and self.isVisible()
        ignored = sum(not each.target for each in reading.columns)
        titles = {
            self.candidates: tr("Candidates ({count:,})", count=len(reading.rows)),
            self.results: tr("Results ({count:,})", count=len(reading.results)),
            self.columns: tr("Columns ({count} ignored)", count=ignored) if ignored else tr("Columns"),
        }
        shown = [view for view, content in ((main, preview.plans), (self.columns, reading.columns)) if content]
        for place, (view, title) in enumerate(titles.items()):
            self.setTabText(place, title)
            self.setTabVisible(place, view in shown)
        if preview.plans:
            main.show_preview(preview)
        self.columns.show_reading(reading)
        self._had_plans = bool(preview.plans)
        if shown:
            self.setCurrentWidget(shown[-1] if stays else shown[0])
        return bool(shown)
