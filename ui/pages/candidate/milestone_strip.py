"""The candidate's path, one step a checkpoint. Choosing a step opens its form."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from ui.kit.editors.choice_buttons import ENTER_KEYS
from ui.kit.symbols import paint_symbol
from ui.kit.theme import Tone, colors
from ui.kit.widgets.layouts import clear, row


class StepButton(QAbstractButton):
    def __init__(self, checkpoint: str) -> None:
        super().__init__()
        self.setText(milestone_label(checkpoint))
        self.setAccessibleName(self.text())
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.when = self.state = ""
        self.tone: Tone | None = None

    def describe(self, when: str, state: str, tone: Tone | None) -> None:
        if (when, state, tone) != (self.when, self.state, self.tone):
            self.when, self.state, self.tone = when, state, tone
            self.setAccessibleDescription(f"{when}. {state}")
            self.update()

    def nextCheckState(self) -> None:
        """The strip checks a step once its form is on show."""

    def sizeHint(self) -> QSize:
        return QSize(160, self.fontMetrics().height() * 2 + 14)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, box = colors(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = chosen.accent if self.isChecked() or self.hasFocus() else chosen.border
            painter.setPen(QPen(QColor(edge), 2 if self.hasFocus() else 1))
            resting = chosen.raised if self.underMouse() else chosen.surface
            painter.setBrush(QColor(chosen.selection if self.isChecked() else resting))
            painter.drawRoundedRect(box, 8, 8)
            symbol = QRectF(box.left() + 11, box.center().y() - 9, 18, 18)
            if self.tone:
                paint_symbol(painter, symbol, self.tone)
            else:
                painter.setPen(QPen(QColor(chosen.outline), 1.5))
                painter.drawEllipse(symbol.adjusted(1, 1, -1, -1))
            words = box.adjusted(39, 5, -10, -5)
            metrics, elide = self.fontMetrics(), Qt.TextElideMode.ElideRight
            painter.setPen(QColor(chosen.muted))
            painter.drawText(
                words, Qt.AlignmentFlag.AlignBottom, metrics.elidedText(self.when, elide, int(words.width()))
            )
            painter.setPen(chosen.ink(self.tone or Tone.NEUTRAL))
            room = int(words.width() - metrics.horizontalAdvance(self.text()) * 1.15 - 8)
            painter.drawText(words, Qt.AlignmentFlag.AlignRight, metrics.elidedText(self.state, elide, room))
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor(chosen.text))
            painter.drawText(words, Qt.AlignmentFlag.AlignTop, self.text())


class MilestoneStrip(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Checkpoints"))
        self.steps: dict[str, StepButton] = {}
        self._line = row(spacing=6)
        self.setLayout(self._line)

    def show_steps(self, checkpoints: Iterable[str]) -> None:
        """An amendment can add a checkpoint while the page is open."""
        if (wanted := list(checkpoints)) != list(self.steps):
            clear(self._line)
            self.steps = {checkpoint: StepButton(checkpoint) for checkpoint in wanted}
            for checkpoint, step in self.steps.items():
                self._line.addWidget(step, 1)
                step.clicked.connect(partial(self._choose, checkpoint))

    def select(self, checkpoint: str) -> None:
        for name, step in self.steps.items():
            step.setChecked(name == checkpoint)

    def _choose(self, checkpoint: str, _checked: bool = False) -> None:
        self.chosen.emit(checkpoint)
