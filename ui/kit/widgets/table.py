"""A read-only table with one object in each row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from ui.kit.theme import Tone, colors
from ui.kit.widgets.badge import badge_size, paint_badge
from ui.kit.widgets.text import plain_tooltip, proper_units

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
CellStyle = QStyleOptionViewItem
DataRole = Qt.ItemDataRole
TONE_ROLE, NOTE_ROLE = DataRole.UserRole, DataRole.UserRole + 1
NO_PARENT = QModelIndex()
SCROLL_BAR = 14
ROWS_MEASURED = 60


@dataclass(frozen=True)
class Column(Generic[T]):
    """How one column shows a row's object.

    `tone` makes the cell a badge, `note` adds a second line, and `order` is the key to sort by if the text is not. An
    `optional` column is hidden while the table is too narrow to give every `stretch` column its `narrowest` width.
    """

    title: str
    text: Callable[[T], str]
    tone: Callable[[T], Tone | None] | None = None
    order: Callable[[T], Any] | None = None
    note: Callable[[T], str] | None = None
    widest: int = 260
    narrowest: int = 150
    stretch: bool = False
    strong: bool = False
    muted: bool = False
    optional: bool = False


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView, columns: Sequence[Column[Any]]) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: list[Any] = []
        self._bold = QFont()
        self._bold.setWeight(QFont.Weight.DemiBold)

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DataRole.DisplayRole) -> str | None:
        is_title = role == DataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.columns[section].title if is_title else None

    def data(self, index: Index, role: int = DataRole.DisplayRole) -> object:
        column, item = self.columns[index.column()], self.rows[index.row()]
        if role == DataRole.DisplayRole:
            return proper_units(column.text(item).replace("\n", " "))
        if role in (NOTE_ROLE, DataRole.AccessibleDescriptionRole):
            return proper_units(column.note(item)) if column.note else ""
        if role == DataRole.ToolTipRole:
            both = f"{column.text(item)}\n{column.note(item) if column.note else ''}"
            return plain_tooltip(proper_units(both.strip()))
        if role == DataRole.FontRole and column.strong:
            return self._bold
        if role == DataRole.ForegroundRole and column.muted:
            return QColor(colors().muted)
        return column.tone(item) if role == TONE_ROLE and column.tone else None


class CellPainter(QStyledItemDelegate):
    def paint_plain(self, painter: QPainter, option: CellStyle, index: Index, *, with_text: bool) -> CellStyle:
        """Draws the cell as Qt would, but without a focus frame. Returns the style that was used."""
        shown = QStyleOptionViewItem(option)
        self.initStyleOption(shown, index)
        shown.state &= ~QStyle.StateFlag.State_HasFocus
        if not with_text:
            shown.text = ""
        shown.widget.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, shown, painter, shown.widget)
        return shown

    def paint(self, painter: QPainter, option: CellStyle, index: Index) -> None:
        tone, text, note = index.data(TONE_ROLE), index.data(), index.data(NOTE_ROLE)
        shown = self.paint_plain(painter, option, index, with_text=not (tone or note))
        if tone and text:
            metrics, cell = shown.fontMetrics, shown.rect
            if (excess := badge_size(metrics, text).width() + 8 - cell.width()) > 0:
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, metrics.horizontalAdvance(text) - excess)
            size = badge_size(metrics, text)
            top = cell.y() + (cell.height() - size.height()) // 2
            paint_badge(painter, QRectF(cell.x() + 8, top, size.width(), size.height()), Tone(tone), text)
        elif note:
            _paint_two_lines(painter, shown, text, note)

    def sizeHint(self, option: CellStyle, index: Index) -> QSize:
        size = super().sizeHint(option, index) + QSize(32 if index.data(TONE_ROLE) else 4, 0)
        return size.expandedTo(QSize(option.fontMetrics.horizontalAdvance(index.data(NOTE_ROLE)) + 14, 0))


def _paint_two_lines(painter: QPainter, option: CellStyle, text: str, note: str) -> None:
    cell, small = option.rect.adjusted(9, 0, -6, 0), QFont(option.widget.font())
    small.setPointSizeF(small.pointSizeF() * 0.9)
    middle = cell.center().y()
    painter.save()
    for words, font, color, baseline in (
        (text, option.font, colors().text, middle - 3),
        (note, small, colors().muted, middle + option.fontMetrics.ascent() + 1),
    ):
        painter.setFont(font)
        painter.setPen(QColor(color))
        fitted = painter.fontMetrics().elidedText(words, option.textElideMode, cell.width())
        painter.drawText(cell.x(), baseline, fitted)
    painter.restore()


class Table(QTableView, Generic[T]):
    """`identity` tells rows apart, so that the selection survives a refresh. `when_empty` shows if there are none."""

    opened = Signal(object)
    selected = Signal()

    def __init__(self, name: str, columns: Sequence[Column[T]], identity: Callable[[T], object]) -> None:
        super().__init__()
        self.columns, self._identity = columns, identity
        self.when_empty = ""
        self._given: Sequence[T] = ()
        self._widths: dict[int, int] = {}
        self._model = _Model(self, columns)
        self.setModel(self._model)
        self.setItemDelegate(CellPainter(self))
        self.setAccessibleName(name)
        self.setProperty("role", "rows")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        lines = 2 if any(column.note for column in columns) else 1
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * lines + 17)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort_again)
        self.doubleClicked.connect(self.open_current)
        self.selectionModel().selectionChanged.connect(self.selected)

    @property
    def rows(self) -> list[T]:
        """In the order shown."""
        return self._model.rows

    def set_rows(self, rows: Sequence[T]) -> None:
        before, header = self.current(), self.horizontalHeader()
        self._given, ordered, scrolled_to = rows, list(rows), self.verticalScrollBar().value()
        if 0 <= header.sortIndicatorSection() < len(self.columns):
            column = self.columns[header.sortIndicatorSection()]
            descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            ordered.sort(key=column.order or (lambda item: column.text(item).casefold()), reverse=descending)
        self._model.beginResetModel()
        self._model.rows = ordered
        self._model.endResetModel()
        self._fit_columns()
        if before is not None:
            self.select(self._identity(before))
            # Selecting a row scrolls to it, but a refresh must leave the user where they had scrolled to.
            self.verticalScrollBar().setValue(scrolled_to)
        self.selected.emit()

    def current(self) -> T | None:
        chosen = self.selectionModel().selectedIndexes()
        return self.rows[chosen[0].row()] if chosen else None

    def select(self, identity: object) -> None:
        for position, item in enumerate(self.rows):
            if self._identity(item) == identity:
                self.selectRow(position)

    def open_current(self) -> None:
        if (item := self.current()) is not None:
            self.opened.emit(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.current() is None and event.reason() != Qt.FocusReason.MouseFocusReason:
            self.selectRow(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.when_empty and not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colors().muted))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self.when_empty)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_spare_width()

    def _sort_again(self) -> None:
        self.set_rows(self._given)

    def _fit_columns(self) -> None:
        metrics = self.fontMetrics()
        for position, column in enumerate(self.columns):
            if not column.stretch:
                title = round(metrics.horizontalAdvance(column.title) * 1.16) + 24
                self._widths[position] = max(title, min(self._width_wanted(position), column.widest))
                self.setColumnWidth(position, self._widths[position])
        self._share_spare_width()

    def _width_wanted(self, position: int) -> int:
        """Asking the delegate is slow, so it is asked only about the longest text, badge and note."""
        column, advance = self.columns[position], self.fontMetrics().horizontalAdvance
        texts: dict[str, int] = {}
        badges: dict[str, int] = {}
        notes: dict[str, int] = {}
        for row, item in enumerate(self.rows[:ROWS_MEASURED]):
            (badges if column.tone and column.tone(item) else texts)[column.text(item)] = row
            if column.note:
                notes[column.note(item)] = row
        longest = {rows[max(rows, key=advance)] for rows in (texts, badges, notes) if rows}
        return max((self.sizeHintForIndex(self._model.index(row, position)).width() for row in longest), default=0)

    def _share_spare_width(self) -> None:
        # Qt's own stretching would squeeze these columns to nothing before it offered a scroll bar.
        stretching = {position: column.narrowest for position, column in enumerate(self.columns) if column.stretch}
        optional = [position for position in self._widths if self.columns[position].optional]
        fixed = sum(self.columnWidth(at) for at in range(len(self.columns)) if at not in (*stretching, *optional))
        for position in optional:
            width = self.columnWidth(position) or self._widths[position]
            # This goes by the table's width, because the viewport's changes as scroll bars come and go.
            fits = fixed + width + sum(stretching.values()) + SCROLL_BAR <= self.width()
            self.setColumnHidden(position, not fits)
            fixed += width if fits else 0
        for position, narrowest in stretching.items():
            self.setColumnWidth(position, max((self.viewport().width() - fixed) // len(stretching), narrowest))
