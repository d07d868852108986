"""Small pieces that fields are made of."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QVBoxLayout, QWidget

from criteria.base.messages import tr
from ui.kit.editors.choice_buttons import ENTER_KEYS
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Button, Label, TextField, no_mnemonic

Actions = Mapping[str, Callable[[], object]]


class Note(Label):
    """A line of text that takes no room while it has nothing to say."""

    def __init__(self, role: str = "") -> None:
        super().__init__("", role, wrap=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()

    def say(self, text: str, tone: Tone | None = None) -> None:
        if text:
            restyle(self, tone=tone or "")
        if text != self.text():
            self.setText(text)
            self.setVisible(bool(text))
            if tone is Tone.BAD and QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def clear(self) -> None:
        self.say("")


class ReasonPrompt(QWidget):
    """Asks why in place, so that no dialog takes the user away from what is being changed."""

    given = Signal()
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.input: TextField | None = None  # Made when first asked for: few fields ever need it.
        self.hide()

    @property
    def has_focus(self) -> bool:
        return self.input is not None and self.window().focusWidget() is self.input

    def text(self) -> str:
        return self.input.text().strip() if self.input and not self.isHidden() else ""

    def ask(self, *, take_focus: bool) -> None:
        if self.input is None:
            self.input = TextField(tr("Reason for the change"), tr("Kept in the audit trail"))
            asking = Label(tr("Not saved yet. Why the change?"))
            restyle(asking, tone=Tone.MISSING)
            save, cancel = mouse_button(tr("Save"), self.given.emit), mouse_button(tr("Cancel"), self.cancelled.emit)
            self.setLayout(row(asking, (self.input, 1), save, cancel))
        self.show()
        if take_focus:
            self.input.setFocus()

    def dismiss(self) -> None:
        self.hide()
        if self.input:
            self.input.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.given.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)


def mouse_button(text: str, on_click: Callable[[], object]) -> Button:
    """For what Enter or Esc already does. Taking the focus would commit the editor that it is meant to cancel."""
    button = Button(text, on_click, "link")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


class RestingButton(Button):
    """Where the focus rests on a field that is filled in: Space presses it, and Enter moves on as it does elsewhere."""

    advanced = Signal()
    typed = Signal(str)  # A character, from someone who took this for a place to type.

    _is_in_a_word = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_command = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.advanced.emit()
        elif event.key() == Qt.Key.Key_Space and self._is_in_a_word:
            self._is_in_a_word = False  # The space in "folic acid" must not confirm the medication list.
        elif event.text().strip() and event.text().isprintable() and not is_command:
            self._is_in_a_word = True
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._is_in_a_word = False
        super().focusInEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click was on this button, and has acted; or on a Save that has since made way for it."""


class MoreButton(Button):
    def __init__(self, subject: str, actions: Callable[[], Actions]) -> None:
        super().__init__("•••", self._open, "link")
        self.setAccessibleName(tr("More for {subject}", subject=subject))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.offers = actions

    def _open(self) -> None:
        pop_up(self, self.offers())


def pop_up(button: QWidget, actions: Actions) -> None:
    menu = QMenu(button.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, action in actions.items():
        menu.addAction(no_mnemonic(text), action)
    menu.popup(button.mapToGlobal(QPoint(button.width() - menu.sizeHint().width(), button.height())))


class SavedLine(QWidget):
    """A row of a list: cells of one or two lines each, and a menu."""

    def __init__(self, widths: Sequence[int], more: MoreButton) -> None:
        super().__init__()
        self.more = more
        self.cells = [(Note(), Note("small")) for _ in widths]
        columns = [(column(*cell, None, spacing=0), width) for cell, width in zip(self.cells, widths, strict=True)]
        self.setLayout(row(*columns, column(more, None)))

    def fill(self, *cells: tuple[str, str], counts: bool = True, tone: Tone | None = None) -> None:
        for index, ((main, detail), texts) in enumerate(zip(self.cells, cells, strict=True)):
            restyle(main, role="muted" if not counts else "" if index else "strong")
            main.say(texts[0] or " ")
            detail.say(texts[1], tone if index == len(cells) - 1 else None)

    def text(self) -> str:
        return " ".join(label.text().strip() for cell in self.cells for label in cell if label.text().strip())


def titled(label: str, prompt: str = "") -> QVBoxLayout:
    words = column(Label(label, wrap=True), spacing=1)
    if prompt:
        words.addWidget(Label(prompt, "small", wrap=True))
    return words
