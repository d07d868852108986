"""Several controls that are filled in together and saved as one, such as a result with its unit and date."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from criteria.base.errors import InputError, inside
from criteria.base.messages import tr
from ui.kit.editors.choices import ENTER_KEYS, ChoiceBox, ChoiceButtons
from ui.kit.editors.date_edit import DateEdit, gone_on_to
from ui.kit.theme import restyle
from ui.kit.widgets.layouts import column
from ui.kit.widgets.text import Label

Control = QLineEdit | ChoiceBox | ChoiceButtons
AnyControl = TypeVar("AnyControl", bound=Control)


class Unfinished(InputError):
    """Nothing is wrong, but something is still to be filled in."""

    def __init__(self, key: str, advice: str) -> None:
        super().__init__(advice, place=(key,))


class InputGroup(QWidget):
    """Enter goes on to the next control that needs attention, and finishes after the last. Ctrl+Enter finishes at once.

    Each control has a key, and the group's state is the text under each key. Subclasses say through `is_open` and
    `is_settled` which controls still need attention.
    """

    edited = Signal()
    finished = Signal()
    control_left = Signal()  # The user has gone on to another control, in this group or outside it.
    left = Signal()  # The user has gone on to a control outside this group.
    cancelled = Signal()
    mended = Signal()  # The control that was at fault has been changed and left.

    def __init__(self) -> None:
        super().__init__()
        self.controls: dict[str, Control] = {}
        self.visited: set[QObject] = set()  # The controls that have had the focus since the texts were last set.
        self._captions: dict[QWidget, Label] = {}
        self._at_fault: tuple[Control, str] | None = None

    def add(self, key: str, control: AnyControl, width: int = 0) -> AnyControl:
        """`width` is the number of digits that the control must have room for."""
        self.controls[key] = control
        self.watch(control)
        if width:
            control.setFixedWidth(control.fontMetrics().horizontalAdvance("0") * width + 18)
        if isinstance(control, ChoiceButtons):
            control.chosen.connect(self.edited)
            control.advanced.connect(self.advance)
        elif isinstance(control, ChoiceBox):
            control.activated.connect(self.edited)
        else:
            control.textEdited.connect(self.edited)
        return control

    def watch(self, widget: QWidget) -> None:
        """Count a button as part of the group, so that leaving it is leaving the group."""
        widget.installEventFilter(self)

    def captioned(self, caption: str, control: QWidget) -> QVBoxLayout:
        self._captions[control] = Label(caption, "small")
        return column(self._captions[control], control, None, spacing=2)

    def set_shown(self, key: str, shown: bool) -> None:
        for widget in (self.controls[key], self._captions[self.controls[key]]):
            widget.setVisible(shown)

    def texts(self) -> dict[str, str]:
        """What is typed, leaving out the blanks."""
        return {key: text for key, control in self.controls.items() if (text := control.text().strip())}

    def lasting_texts(self) -> dict[str, str]:
        """The texts with their dates written out, so that "t-3" in a draft means the same day tomorrow."""
        texts = self.texts()
        for key, control in self.controls.items():
            with suppress(InputError):
                if isinstance(control, DateEdit) and (day := control.value()):
                    texts[key] = str(day)
        return texts

    def as_draft(self) -> dict[str, Any]:
        return {"texts": self.lasting_texts()}

    def take_draft(self, draft: Mapping[str, Any]) -> None:
        self.set_texts(draft["texts"])

    def set_texts(self, texts: Mapping[str, str]) -> None:
        self.visited.clear()
        for key, control in self.controls.items():
            if control.text() != texts.get(key, ""):
                control.setText(texts.get(key, ""))
        self.tidy_dates()
        self.mark(None)

    def tidy_dates(self) -> None:
        for control in self.controls.values():
            if isinstance(control, DateEdit):
                control.tidy()

    def is_blank(self) -> bool:
        return not self.texts()

    def is_open(self, key: str) -> bool:
        """Whether this control must still be filled in or checked before the row is complete."""
        return False

    def open_parts(self) -> list[str]:
        """The names of the controls that are still open. Leaving the row saves it only if there are none."""
        shown = (control for key, control in self.controls.items() if control.isVisibleTo(self) and self.is_open(key))
        return [self._captions[each].text() if each in self._captions else each.accessibleName() for each in shown]

    def iso_date(self, key: str) -> str:
        control = self.controls[key]
        assert isinstance(control, DateEdit)
        with inside(key):
            day = control.value()
        return day.iso() if day else ""

    def set_read_only(self, read_only: bool) -> None:
        for control in self.controls.values():
            control.setReadOnly(read_only)

    def mark(self, error: InputError | None) -> Control | None:
        """Outline the control that an error is about, and no other."""
        places = [str(step) for step in error.place] if error else []
        first = next(iter(self.controls.values())) if error else None
        culprit = next((self.controls[step] for step in reversed(places) if step in self.controls), first)
        for control in self.controls.values():
            if control is culprit or control.property("invalid"):
                restyle(control, invalid=control is culprit and not isinstance(error, Unfinished))
        self._at_fault = (culprit, culprit.text()) if culprit else None
        return culprit

    def enter(self) -> None:
        next(iter(self.controls.values())).setFocus(Qt.FocusReason.TabFocusReason)

    def is_settled(self, key: str) -> bool:
        """Whether Enter skips this control. Tab never skips one."""
        return False

    def is_passed_over(self) -> bool:
        """Whether Enter leaves the group at once, which it normally does if nothing has been typed."""
        return self.is_blank()

    def advance(self) -> None:
        keys = [key for key, control in self.controls.items() if control.isVisibleTo(self) and control.isEnabled()]
        later = next((keys[at + 1 :] for at, key in enumerate(keys) if self.controls[key] is self.focusWidget()), [])
        following = [self.controls[key] for key in later if not self.is_settled(key)]
        if following and not self.is_passed_over():
            following[0].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.finished.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._handle_key(watched, event)
        if isinstance(event, QFocusEvent) and event.gotFocus():
            self.visited.add(watched)
        elif isinstance(event, QFocusEvent) and event.lostFocus() and (following := gone_on_to(self, event)):
            if isinstance(watched, DateEdit):
                watched.tidy()
            if self._at_fault and watched is self._at_fault[0] and self._at_fault[0].text() != self._at_fault[1]:
                self.mark(None)
                self.mended.emit()
            self.control_left.emit()
            if not self.isAncestorOf(following):
                self.left.emit()
        return False

    def _handle_key(self, watched: QObject, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and not self.is_blank():
            self.cancelled.emit()
        elif event.key() in ENTER_KEYS and event.isAutoRepeat():
            pass  # A key held down would run through the rest of the row and save it.
        elif event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.finished.emit()
        elif event.key() in ENTER_KEYS and isinstance(watched, QLineEdit | ChoiceBox):
            if isinstance(watched, DateEdit):
                watched.tidy()
            elif isinstance(watched, ChoiceBox):
                watched.end_word()
            self.advance()
        else:
            return False
        return True


class SingleInput(InputGroup):
    """One control, named `value`."""

    def __init__(self, control: Control, width: int = 0) -> None:
        super().__init__()
        self.control = self.add("value", control, width)
        self.setLayout(column(control))
        if isinstance(control, DateEdit):
            control.picked.connect(self.finished)

    def text(self) -> str:
        return self.iso_date("value") if isinstance(self.control, DateEdit) else self.control.text().strip()


def needs_date() -> Unfinished:
    return Unfinished("date", tr("It still needs its date."))
