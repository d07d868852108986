"""Pages on the screen, one below the other."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from criteria.base.messages import tr
from ui.kit.theme import colors
from ui.printing.pages import Pages

GAP = 16
LINE_STEP = 48
SMALLEST, LARGEST = 0.4, 3.0


class PageView(QAbstractScrollArea):
    """Only the pages in sight are drawn, so a long log opens as quickly as it is laid out."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Preview of the pages"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.pages: Pages | None = None
        self._zoom = 1.0  # of the window's width

    def show_pages(self, pages: Pages | None) -> None:
        self.pages = pages
        self._fit()

    def zoom_by(self, factor: float) -> None:
        self._zoom = min(LARGEST, max(SMALLEST, self._zoom * factor))
        self._fit()

    def _sheet_size(self, pages: Pages) -> QSizeF:
        return pages.size * (max(self.viewport().width() - 2 * GAP, GAP) * self._zoom / pages.size.width())

    def _fit(self) -> None:
        sheet, count = (self._sheet_size(self.pages), len(self.pages)) if self.pages else (QSizeF(0, 0), 0)
        for bar, whole, seen in (
            (self.verticalScrollBar(), count * (sheet.height() + GAP) + GAP, self.viewport().height()),
            (self.horizontalScrollBar(), sheet.width() + 2 * GAP, self.viewport().width()),
        ):
            place = bar.value() / bar.maximum() if bar.maximum() else 0
            bar.setRange(0, max(0, round(whole - seen)))
            bar.setPageStep(seen)
            bar.setSingleStep(LINE_STEP)
            bar.setValue(round(place * bar.maximum()))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar = self.verticalScrollBar()
            bar.setValue(bar.maximum() if event.key() == Qt.Key.Key_End else 0)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colors().border))
            if self.pages is None:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            size, scrolled = self._sheet_size(self.pages), self.verticalScrollBar().value()
            left = max(GAP, (self.viewport().width() - size.width()) / 2) - self.horizontalScrollBar().value()
            pitch = size.height() + GAP
            last = min(len(self.pages) - 1, int((scrolled + self.viewport().height()) / pitch))
            for index in range(int(scrolled / pitch), last + 1):
                sheet = QRectF(left, GAP + index * pitch - scrolled, size.width(), size.height())
                painter.fillRect(sheet, Qt.GlobalColor.white)
                self.pages.paint(painter, index, sheet)
