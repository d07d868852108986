"""The form's sections, each with how far it has got."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from criteria.base.messages import tr
from ui.kit.editors.choice_buttons import ENTER_KEYS
from ui.kit.symbols import paint_symbol
from ui.kit.theme import Tone, colors

_Index = QModelIndex | QPersistentModelIndex


class Completion(NamedTuple):
    tone: Tone | None = None
    tally: str = ""
    words: str = ""  # for the tooltip and the screen reader


class SectionList(QListWidget):
    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Sections"))
        self.setProperty("role", "sections")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 16 + 72)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setItemDelegate(_Painter(self))
        self.progress: dict[int, Completion] = {}

    def show_progress(self, index: int, progress: Completion) -> None:
        if self.progress.get(index) != progress:
            self.progress[index] = progress
            self.item(index).setToolTip(progress.words)
            self.item(index).setData(Qt.ItemDataRole.AccessibleDescriptionRole, progress.words)
            self.viewport().update()

    def set_titles(self, titles: list[str]) -> None:
        self.clear()
        self.progress = {}
        self.addItems(titles)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Right):
            self.opened.emit()
        else:
            super().keyPressEvent(event)


class _Painter(QStyledItemDelegate):
    def __init__(self, sections: SectionList) -> None:
        super().__init__(sections)
        self._sections = sections

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        """Rows close up before the list scrolls."""
        line, share = option.fontMetrics.height(), self._sections.viewport().height() // self._sections.count()
        return QSize(0, min(max(share, line + 6), line + 20))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        tone, tally, _ = self._sections.progress.get(index.row(), Completion())
        box, chosen = QRectF(option.rect).adjusted(1, 1, -1, -1), colors()
        is_current = index.row() == self._sections.currentRow()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_current or option.state & QStyle.StateFlag.State_MouseOver:
            has_focus = is_current and self._sections.hasFocus()
            painter.setPen(QPen(QColor(chosen.accent), 1.5) if has_focus else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(QColor(chosen.selection if is_current else chosen.raised))
            painter.drawRoundedRect(box, 6, 6)
        symbol = QRectF(box.left() + 8, box.center().y() - 7, 14, 14)
        if tone:
            paint_symbol(painter, symbol, tone)
        else:
            painter.setPen(QPen(QColor(chosen.outline), 1.4))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(symbol.adjusted(1, 1, -1, -1))
        words, metrics = box.adjusted(30, 0, -8, 0), option.fontMetrics
        painter.setPen(QColor(chosen.muted))
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, tally)
        room = int(words.width()) - metrics.horizontalAdvance(tally) - 4
        painter.setPen(QColor(chosen.accent if is_current else chosen.text))
        title = metrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, room)
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, title)
        painter.restore()
