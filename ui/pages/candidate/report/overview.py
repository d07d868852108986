"""All of a person's results, by panel and date, whether or not the trial reads them."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from criteria.base.dates import PartialDate
from criteria.base.messages import capitalized, data_text, tr
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.results.trends import trend_text
from criteria.wording.phrases import limits_text
from ui.kit.editors.entry_text import conversion_text, flagged_label, with_dots
from ui.kit.widgets.layouts import column, order_tabs, row, scrolling
from ui.kit.widgets.panels import Card
from ui.kit.widgets.table import CellPainter
from ui.kit.widgets.text import Button, Label, plain_tooltip, proper_units
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.report.sections import result_draft
from ui.pages.candidate.result_field import ResultField

_KEY = Qt.ItemDataRole.UserRole + 9


class _ChosenResult(ResultField):
    """The form may have a field for the same test, so this one keeps its draft under another name."""

    def __init__(self, record: OpenRecord, fact: Fact) -> None:
        super().__init__(record, fact)
        self._draft_name = result_draft(fact.key)

    @property
    def wants_entry(self) -> bool:
        return False


def _day_of(entry: Entry) -> PartialDate:
    assert entry.date
    return PartialDate.on(entry.date.first) if entry.date.is_full else entry.date


class ResultsOverview(Card):
    """The table is for looking. Under it, the chosen test has the same field as on the form, to correct or withdraw."""

    def __init__(self, record: OpenRecord) -> None:
        self._record = record
        self._shown: object = None
        self.fields: dict[str, ResultField] = {}
        self.chosen: ResultField | None = None
        self.add = Button(tr("Enter a report"), record.report_wanted.emit, "link")
        self.empty = Label(tr("No result is on record yet."), "muted")
        self.table = QTableWidget()
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName(tr("Results by panel and date"))
        self.table.setProperty("role", "rows")
        self.table.setItemDelegate(CellPainter(self.table))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setMinimumSectionSize(0)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.verticalHeader().setDefaultSectionSize(self.table.fontMetrics().height() + 9)
        self._fields_layout = column(spacing=0)
        self._area = scrolling(column(self._fields_layout, None))
        head = row(Label(tr("Results"), "heading"), self.empty, None, self.add, spacing=16)
        super().__init__(head, (self.table, 2), (self._area, 1), margin=12)
        self.setAccessibleName(tr("Results"))
        self._area.hide()
        self.table.itemSelectionChanged.connect(self._row_chosen)
        self.table.activated.connect(self._enter_field)
        self.refresh()
        for fact in record.protocol.catalog.facts.values():
            if record.draft(result_draft(fact.key)):
                self._choose(fact.key)

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_columns()  # They are measured in the theme's font, which the table has only now.

    def _fit_columns(self) -> None:
        self.table.ensurePolished()
        self.table.horizontalHeader().setStretchLastSection(False)
        self.table.resizeColumnsToContents()
        self.table.setColumnWidth(self.table.columnCount() - 1, 1)
        self.table.horizontalHeader().setStretchLastSection(True)

    def enter(self) -> None:
        self.table.setFocus(Qt.FocusReason.TabFocusReason)

    def keep_draft(self) -> bool:
        kept = [field.keep_draft() for field in self.fields.values()]
        return all(kept)

    def refresh(self) -> None:
        self.add.setVisible(self._record.may_write)
        if self._record.view.entries != self._shown:
            self._shown = self._record.view.entries
            self._fill()
        if self.chosen:
            self.chosen.refresh()

    def _panels(self) -> Iterator[tuple[str, list[Fact]]]:
        catalog, entered = self._record.protocol.catalog, {entry.key for entry in self._record.view.entries}
        left = {key: fact for key, fact in catalog.facts.items() if fact.is_test and key in entered}
        for title, keys in catalog.panels.items():
            if facts := [left.pop(key) for key in keys if key in left]:
                yield str(data_text(title)), facts
        if left:
            yield tr("Other tests"), list(left.values())

    def _fill(self) -> None:
        table, scrolled_to = self.table, self.table.verticalScrollBar().value()
        table.blockSignals(True)
        table.setRowCount(0)
        table.setColumnCount(0)
        for title, facts in self._panels():
            results = {fact: [saved.item for saved in self._record.entries(fact)] for fact in facts}
            days = {_day_of(entry) for entries in results.values() for entry in entries}
            latest_first = sorted(days, key=lambda day: day.minutes, reverse=True)
            headings = (title, str(latest_first[0]), tr("Trend") if len(days) > 1 else "", *map(str, latest_first[1:]))
            self._add_row([(text, "") for text in headings], "")
            for fact, entries in results.items():
                cells = [_cell([entry for entry in entries if _day_of(entry) == day]) for day in latest_first]
                last = next((entry for entry in entries if not entry.is_pending), entries[0])
                trend = proper_units(str(capitalized(trend_text(last, entries))))
                self._add_row([(str(data_text(fact.label)), ""), cells[0], (trend, ""), *cells[1:]], fact.key)
        table.setColumnCount(table.columnCount() + 1)  # A blank one takes the spare width, so that no value is cut.
        self._fit_columns()
        table.blockSignals(False)
        table.verticalScrollBar().setValue(scrolled_to)
        self.empty.setVisible(not table.rowCount())

    def _add_row(self, cells: list[tuple[str, str]], key: str) -> None:
        """With no key it is a panel's heading, which has that panel's own dates."""
        table, at, bold = self.table, self.table.rowCount(), QFont()
        bold.setWeight(QFont.Weight.DemiBold)
        table.insertRow(at)
        table.setColumnCount(max(table.columnCount(), len(cells)))
        for place, (text, tip) in enumerate(cells):
            item = QTableWidgetItem(text)
            item.setToolTip(plain_tooltip(tip))
            item.setData(_KEY, key)
            if not key:
                item.setFont(bold)
            if not key and at:
                item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
            table.setItem(at, place, item)
        if not key and at:
            table.setRowHeight(at, table.rowHeight(at) + 14)
        if self.chosen and key == self.chosen.key:
            table.selectRow(at)

    def _row_chosen(self) -> None:
        if (items := self.table.selectedItems()) and (key := items[0].data(_KEY)):
            self._choose(key)

    def _choose(self, key: str) -> None:
        if key not in self.fields:
            field = self.fields[key] = _ChosenResult(self._record, self._record.protocol.catalog.facts[key])
            field.advanced.connect(partial(self.table.setFocus, Qt.FocusReason.OtherFocusReason))
            self._fields_layout.addWidget(field)
            field.refresh()
            field.restore_draft()
        self.chosen = self.fields[key]
        self.chosen.refresh()
        # A half-typed correction stays on show, or it could be forgotten.
        for each in self.fields.values():
            each.setVisible(each is self.chosen or each.is_unsaved)
        self._area.show()
        order_tabs(self)

    def _enter_field(self) -> None:
        if self.chosen:
            self.chosen.enter()


def _cell(entries: list[Entry]) -> tuple[str, str]:
    """The results of one day, and their details."""
    details = (with_dots(e.date, conversion_text(e), limits_text(e), e.laboratory, e.source) for e in entries)
    return "; ".join(map(flagged_label, entries)), "\n".join(details)
