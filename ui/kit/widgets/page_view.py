"""One page of a PDF or a picture at a time, with the controls that turn, zoom and rotate it.

The page is drawn in the background, at the very size at which it is shown. Until that ends, the last drawing of the
same page is stretched to fit. A drawing of another page is never left up, since the user may be copying from it.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.documents.pages import Raster, Spot
from ui.kit.background import Task
from ui.kit.theme import colors
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Button, Label

_LEAST_ZOOM, _MOST_ZOOM, _ZOOM_STEP = 0.4, 5.0, 1.25
_MARGIN_KEPT, _MOST_TRIMMED = 0.025, 0.16  # Of the page's width, on each side.
_WHEEL_NOTCH = 120
_SETTLE_MS = 80
# The paper is white in either scheme, so the mark does not follow the theme.
_MARK_WASH, _MARK_EDGE = QColor(255, 200, 0, 70), QColor(214, 110, 0)


class _Drawn(NamedTuple):
    raster: Raster
    trim: tuple[float, float]  # The fractions of the width, at the left and the right, that are blank and not shown.


def _draw(data: bytes, page: int, width: int) -> _Drawn:
    from screener.documents.rendering import printed_span, render_page  # Its libraries are large.

    left, right = printed_span(raster := render_page(data, page, width))
    trims = [min(max(margin - _MARGIN_KEPT, 0), _MOST_TRIMMED) for margin in (left, 1 - right)]
    return _Drawn(raster, (trims[0], trims[1]))


class PagePicture(QAbstractScrollArea):
    """The part of the view that shows a drawing. A zoom of 1 fits it to the width, less any wide blank margins."""

    resized = Signal()
    clicked = Signal(QPointF)  # In fractions of the page, as a Spot is.

    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.spot: Spot | None = None
        self.note = ""  # What is said while there is no drawing.
        self.zoom, self.quarter_turns = 1.0, 0
        self._tallness = 2**0.5  # The height of the page over its width, before it is rotated.
        self._trim = (0.0, 0.0)
        self._grabbed_at = self._pressed_at = QPoint()
        self.setAccessibleName(tr("Page of the document"))
        self.setProperty("role", "paper")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # A bar that came and went would change the width to fit, and so whether the bar is needed.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)

    def show_image(self, image: QImage | None, note: str = "", trim: tuple[float, float] = (0, 0)) -> None:
        # Each drawing is rounded to whole pixels. Taking the shape from every one could call for another without end.
        if image and self.image is None:
            self._tallness, self._trim = image.height() / image.width(), trim
        self.image, self.note = image, note
        self.setAccessibleDescription(note)
        self.fit()

    @property
    def pixels_across(self) -> int:
        """How wide the page must be drawn for each of its pixels to be one of the screen's."""
        size = self._size()
        return max(1, round((size.height() if self.quarter_turns % 2 else size.width()) * self.devicePixelRatioF()))

    def _margins_cut(self) -> tuple[float, float]:
        return (0, 0) if self.quarter_turns else self._trim

    def _width_shown(self) -> int:
        return round(self.viewport().width() * self.zoom)

    def _size(self) -> QSizeF:
        """Of the whole page, with its margins."""
        width = round(self._width_shown() / (1 - sum(self._margins_cut())))
        return QSizeF(width, width / self._tallness if self.quarter_turns % 2 else width * self._tallness)

    def _placing(self) -> QTransform:
        """From fractions of the page to the viewport."""
        size = self._size()
        left = max(0, (self.viewport().width() - self._width_shown()) // 2) - self.horizontalScrollBar().value()
        left -= round(size.width() * self._margins_cut()[0])
        placing = QTransform.fromTranslate(left, -self.verticalScrollBar().value()).scale(size.width(), size.height())
        return placing.translate(0.5, 0.5).rotate(90 * self.quarter_turns).translate(-0.5, -0.5)

    def marked_box(self) -> QRectF | None:
        """In the viewport."""
        if not (spot := self.spot):
            return None
        return self._placing().mapRect(QRectF(QPointF(spot.left, spot.top), QPointF(spot.right, spot.bottom)))

    def fit(self) -> None:
        size, room = self._size(), self.viewport().size()
        for bar, whole, seen in (
            (self.horizontalScrollBar(), self._width_shown(), room.width()),
            (self.verticalScrollBar(), size.height(), room.height()),
        ):
            bar.setRange(0, max(0, round(whole) - seen))
            bar.setPageStep(seen)
            bar.setSingleStep(30)
        self.viewport().update()

    def scroll_by(self, distance: QPointF) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + round(distance.x()))
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + round(distance.y()))

    def scroll_to_mark(self) -> None:
        room = QRectF(self.viewport().rect())
        if (box := self.marked_box()) and not room.contains(box.adjusted(0, -20, 0, 20)):
            self.scroll_by(box.center() - room.center())

    def zoom_to(self, zoom: float, about: QPointF | None = None) -> None:
        """What is at `about` stays there. Without it, the mark stays in view, or else the top left corner does."""
        fixed = about or QPointF()
        on_page = self._placing().inverted()[0].map(fixed)
        self.zoom = min(max(zoom, _LEAST_ZOOM), _MOST_ZOOM)
        self.fit()
        self.scroll_by(self._placing().map(on_page) - fixed)
        if about is None:
            self.scroll_to_mark()
        self.resized.emit()

    def rotate(self) -> None:
        self.quarter_turns = (self.quarter_turns + 1) % 4
        self.fit()
        self.scroll_to_mark()
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(colors().raised))
            if self.image is None:
                painter.setPen(QColor(colors().muted))
                room = self.viewport().rect().adjusted(16, 16, -16, -16)
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.note)
                return
            # Smoothing would blur a drawing that is already of the right size.
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not self.is_sharp)
            painter.setTransform(self._placing())
            painter.drawImage(QRectF(0, 0, 1, 1), self.image)
            painter.resetTransform()
            if box := self.marked_box():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(_MARK_EDGE, 2))
                painter.setBrush(_MARK_WASH)
                painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), 3, 3)

    @property
    def is_sharp(self) -> bool:
        return self.image is not None and abs(self.image.width() - self.pixels_across) <= 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()
        self.scroll_to_mark()
        self.resized.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.resized.emit()
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_to(self.zoom * _ZOOM_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH), event.position())
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed_at = self._pressed_at = event.position().toPoint()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_drag = (event.position().toPoint() - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if self.image and not is_drag:
            self.clicked.emit(self._placing().inverted()[0].map(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.scroll_by(QPointF(self._grabbed_at - event.position().toPoint()))
            self._grabbed_at = event.position().toPoint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_to(2 if self.zoom <= 1 else 1, event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            event.ignore()  # These turn the page, which is the view's business.
        else:
            super().keyPressEvent(event)


class PageView(QWidget):
    """`page` is counted from 1, and is 0 while there is no document. More controls can be added to `tools`."""

    page_changed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.page = self.pages = 0
        self._data = b""
        self._asked: tuple[int, int] | None = None  # The page and the width of the latest drawing that was begun.
        self._task = Task(self, is_drawing=True)
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._draw)
        self.paper = paper = PagePicture()
        paper.resized.connect(self._settling.start)
        self.place = Label(role="muted")
        self.place.setContentsMargins(4, 0, 4, 0)
        self.earlier = self._tool("‹", tr("Previous page"), "PgUp", lambda: self.go_to(self.page - 1))
        self.later = self._tool("›", tr("Next page"), "PgDown", lambda: self.go_to(self.page + 1))
        self.smaller = self._tool("−", tr("Zoom out"), "-", lambda: paper.zoom_to(paper.zoom / _ZOOM_STEP))
        self.larger = self._tool("+", tr("Zoom in"), "+", lambda: paper.zoom_to(paper.zoom * _ZOOM_STEP))
        self.fit = self._tool(tr("Fit"), tr("Fit to the width"), "0", lambda: paper.zoom_to(1))
        self.rotate = self._tool(tr("Rotate"), tr("Rotate clockwise"), "R", paper.rotate)
        self.tools = row(
            self.earlier, self.place, self.later, None, self.smaller, self.larger, self.fit, self.rotate, spacing=2
        )
        self.setLayout(column(self.tools, (paper, 1), spacing=2))
        self._show_place()

    @staticmethod
    def _tool(text: str, name: str, key: str, action: Callable[[], object]) -> Button:
        button = Button(text, action, "link")
        button.setAccessibleName(name)
        button.setToolTip(tr("{action} ({key})", action=name, key=key))
        button.setMinimumWidth(28)
        # A click leaves the cursor in the field that is being typed in. The page itself takes the keys.
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def show_document(self, data: bytes, pages: int, page: int = 1) -> None:
        self._forget()
        self._data, self.pages = data, pages
        self.go_to(page)

    def clear(self, note: str = "") -> None:
        """Drops the document from the screen and from memory. `note` is shown in its place."""
        self._forget()
        self.paper.show_image(None, note)
        self._show_place()

    def _forget(self) -> None:
        self._task.abandon()
        self._data, self._asked, self.page, self.pages = b"", None, 0, 0
        self.paper.spot, self.paper.zoom, self.paper.quarter_turns = None, 1.0, 0

    def go_to(self, page: int) -> None:
        page = min(max(page, 1), self.pages)
        if page != self.page:
            self.page, self._asked, self.paper.spot = page, None, None
            self.paper.show_image(None, tr("Drawing the page…"))
            self.paper.verticalScrollBar().setValue(0)
            self._show_place()
            self._draw()
            self.page_changed.emit(page)

    def read_on(self, direction: int) -> None:
        """Scrolls most of a screen down, or with -1 up. At the page's edge, it turns the page instead."""
        bar = self.paper.verticalScrollBar()
        before = bar.value()
        bar.setValue(before + direction * round(0.8 * bar.pageStep()))
        if bar.value() == before:
            self.go_to(self.page + direction)

    def mark(self, spot: Spot | None) -> None:
        """Turns to the spot's page, and highlights it. The mark goes when the page is turned."""
        if spot:
            self.go_to(spot.page)
        self.paper.spot = spot if spot and spot.page == self.page else None
        self.paper.scroll_to_mark()
        self.paper.viewport().update()

    def _show_place(self) -> None:
        self.place.setText(tr("Page {page} of {pages}", page=self.page, pages=self.pages) if self.pages else "")
        self.earlier.setEnabled(self.page > 1)
        self.later.setEnabled(self.page < self.pages)
        for button in (self.earlier, self.later):
            button.setHidden(self.pages < 2)
        for button in (self.smaller, self.larger, self.fit, self.rotate):
            button.setEnabled(bool(self.pages))

    def _draw(self) -> None:
        wanted = self.page, self.paper.pixels_across
        if self.pages and wanted != self._asked:
            self._asked, work = wanted, partial(_draw, self._data, *wanted)
            self._task.start_afresh(lambda _progress: work(), self._show_drawing)

    def _show_drawing(self, result: Callable[[], _Drawn]) -> None:
        try:
            (width, height, pixels), trim = result()
        except InputError as error:
            self.paper.show_image(None, str(error))
            return
        is_first = self.paper.image is None
        image = QImage(pixels, width, height, 3 * width, QImage.Format.Format_RGB888)
        self.paper.show_image(image.convertToFormat(QImage.Format.Format_RGB32), trim=trim)
        if is_first:
            self.paper.scroll_to_mark()
        self._draw()  # The room may have changed meanwhile, and the page's shape is known only now.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        actions: dict[int, Callable[[], object]] = {
            Qt.Key.Key_PageUp: self.earlier.click,
            Qt.Key.Key_PageDown: self.later.click,
            Qt.Key.Key_Home: partial(self.go_to, 1),
            Qt.Key.Key_End: partial(self.go_to, self.pages),
            Qt.Key.Key_Minus: self.smaller.click,
            Qt.Key.Key_Plus: self.larger.click,
            Qt.Key.Key_Equal: self.larger.click,
            Qt.Key.Key_0: self.fit.click,
            Qt.Key.Key_R: self.rotate.click,
        }
        if action := actions.get(event.key()):
            action()
        else:
            super().keyPressEvent(event)
