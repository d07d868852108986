"""Two controls for choosing an answer: a drop-down list, and a row of buttons. Both start on no answer."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from criteria.base.messages import Message, tr
from criteria.base.text import folded

_BLANK = 0
_LONGEST_TYPING = 60


def _meant(typed: str, labels: Mapping[int, str]) -> list[int]:
    """The labels that the typing could mean. A whole label is preferred to the start of one, and u can stand for µ."""
    whole = [index for index, label in labels.items() if label == typed]
    begun = [index for index, label in labels.items() if label.startswith(typed)]
    return whole or begun or [index for index, label in labels.items() if label.replace("μ", "u").startswith(typed)]


class ChoiceBox(QComboBox):
    """Typing selects a choice only if it can mean no other. Qt's own search would stay on "mg/dL" for "mEq/L".

    Typing that selects nothing stays on show. With `passes_typing` it also becomes the value, so that the code which
    reads the form can accept or refuse it.
    """

    def __init__(self, name: str, choices: Mapping[str, Message | str], *, passes_typing: bool = False) -> None:
        super().__init__()
        self._passes_typing, self._typed = passes_typing, ""
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.addItem("", "")
        for value, label in choices.items():
            self.addItem(str(label), value)
        self.currentIndexChanged.connect(lambda: self._show_unlisted(""))

    def text(self) -> str:
        return str(self.currentData())

    def setText(self, value: str) -> None:
        # A stored value that is not in the list, such as a dose in tablets, must survive when its row is corrected.
        self._choose(max(self.findData(value), _BLANK), value)

    def setReadOnly(self, read_only: bool) -> None:
        self.setEnabled(not read_only)

    def end_word(self) -> None:
        self._typed = ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter, is_command = event.text(), event.modifiers() == Qt.KeyboardModifier.ControlModifier
        if event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._take(self._typed[:-1])
        elif letter and letter.isprintable() and not is_command and (self._typed or letter != " "):
            self._take((self._typed + letter)[:_LONGEST_TYPING])
        else:
            if letter or event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.end_word()
            super().keyPressEvent(event)

    def _take(self, typed: str) -> None:
        self._typed = typed
        labels = {index: folded(self.itemText(index)) for index in range(_BLANK + 1, self.count())}
        meant = _meant(folded(typed), labels) if folded(typed) else []
        self._choose(meant[0] if len(meant) == 1 else _BLANK, typed)
        self.activated.emit(self.currentIndex())

    def _choose(self, index: int, text: str) -> None:
        self.setCurrentIndex(index)
        self._show_unlisted(text if index == _BLANK else "")

    def _show_unlisted(self, text: str) -> None:
        if self.count() and self.itemText(_BLANK) != text:
            self.setItemText(_BLANK, text)
            self.setItemData(_BLANK, text if self._passes_typing else "")

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.end_word()
        super().focusInEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


UNKNOWN = "unknown"
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_PAUSE_MS = 700


def yes_or_no() -> dict[str, str]:
    return {"yes": tr("Yes"), "no": tr("No")}


class ChoiceButtons(QWidget):
    """Typing an answer's first letter gives it. The arrow keys only point at one, which Enter then gives."""

    chosen = Signal(str)
    advanced = Signal()
    strayed = Signal()  # A letter was typed that is no answer, probably as part of a word.

    def __init__(self, name: str, choices: Mapping[str, str], *, compact: bool = False, unknown: bool = True) -> None:
        super().__init__()
        self._labels = {**choices, UNKNOWN: "?" if compact else tr("Unknown")} if unknown else dict(choices)
        self._padding = 16 if compact else 22
        self._compact = compact
        self._value = ""
        self._pointed = ""
        self._read_only = False
        self._strayed_at: int | None = None
        # How far down the screen this was when it was clicked, so that the form can keep it under the pointer.
        self.clicked_at: int | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setText("")

    def text(self) -> str:
        return self._value

    def setText(self, value: str) -> None:
        self._value = value
        self.setAccessibleDescription(self._labels.get(value, tr("Not answered")))
        self.update()

    def setReadOnly(self, read_only: bool) -> None:
        self._read_only = read_only
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(sum(self._widths()) + 2, self.fontMetrics().height() + (8 if self._compact else 13))

    def _widths(self) -> list[int]:
        return [self.fontMetrics().horizontalAdvance(label) + self._padding for label in self._labels.values()]

    def boxes(self) -> dict[str, QRectF]:
        boxes, left = {}, 1
        for value, width in zip(self._labels, self._widths(), strict=True):
            boxes[value] = QRectF(left, 1, width, self.height() - 2)
            left += width
        return boxes

    def _choose(self, value: str) -> None:
        self._pointed = ""
        self.setText(value)
        self.chosen.emit(value)

    def _point_at_next(self, values: list[str]) -> None:
        current = self._pointed or self._value
        self._pointed = values[(values.index(current) + 1) % len(values) if current in values else 0]
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, letter, values = event.key(), event.text().casefold(), list(self._labels)
        self.clicked_at = None
        if event.isAutoRepeat() and (letter.isalnum() or key in (*ENTER_KEYS, Qt.Key.Key_Space)):
            return  # A key held down would answer every question below.
        matches = [value for value in values if letter.isalnum() and self._labels[value].casefold().startswith(letter)]
        matches = matches or [value for value in values if letter.isalnum() and value.startswith(letter)]
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            matches = []
        elif letter.isalpha() and not self._read_only and self._is_in_a_word(event, is_answer=bool(matches)):
            self.strayed.emit()
            return
        if key in (*ENTER_KEYS, Qt.Key.Key_Space):
            if self._pointed:
                self._choose(self._pointed)
            self.advanced.emit()
        elif self._read_only:
            super().keyPressEvent(event)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._point_at_next(values if key == Qt.Key.Key_Right else values[::-1])
        elif len(matches) == 1:
            self._choose(matches[0])
            self.advanced.emit()
        elif matches:
            self._point_at_next(matches)
        else:
            super().keyPressEvent(event)

    def _is_in_a_word(self, event: QKeyEvent, *, is_answer: bool) -> bool:
        """Typing "none" answers No at its first letter and moves on. The rest must not answer the next question."""
        goes_on = self._strayed_at is not None and event.timestamp() - self._strayed_at < _PAUSE_MS
        self._strayed_at = event.timestamp() if goes_on or not is_answer else None
        return self._strayed_at is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Act on the press, because the field that loses the focus may move this one before the release.
        if event.button() == Qt.MouseButton.LeftButton and not self._read_only:
            for value, box in self.boxes().items():
                if box.contains(event.position()):
                    self.clicked_at = round(event.globalPosition().y() - event.position().y())
                    self._choose(value)
                    return

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored. The first click has answered, and another question may have moved under the pointer since."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._pointed, self.clicked_at, self._strayed_at = "", None, None
        super().focusOutEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, painter = self.palette(), QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        accent, ink = palette.highlight().color(), palette.text().color()
        line = palette.text().color()
        line.setAlpha(30 if self._read_only else 64)
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
        painter.fillPath(outline, palette.base())
        painter.setClipPath(outline)
        for index, (value, box) in enumerate(self.boxes().items()):
            lit = value == self._value
            if lit:
                painter.fillRect(box, line if value == UNKNOWN else accent)
            elif index:
                painter.fillRect(QRectF(box.left(), box.top(), 1, box.height()), line)
            quiet = palette.placeholderText().color() if self._read_only and not lit else ink
            painter.setPen(palette.highlightedText().color() if lit and value != UNKNOWN else quiet)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._labels[value])
            if value == self._pointed:
                painter.setPen(QPen(painter.pen().color(), 1, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(box.adjusted(3.5, 3.5, -3.5, -3.5), 3, 3)
        painter.setClipping(False)
        painter.strokePath(outline, QPen(accent, 2) if self.hasFocus() else QPen(line, 1))
