"""The base of every dialog that saves something, and two small ones that ask only for a yes or a reason."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from criteria.base.messages import tr
from ui.kit.dialogs.form import Form, attempt, required_text
from ui.kit.theme import restyle
from ui.kit.widgets.layouts import column, order_tabs, tab_stops
from ui.kit.widgets.overflow import Overflow, resize_within_screen
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button, Label, TextField

_MARGIN, _SPACING = 22, 12
_SCROLLING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class FormDialog(QDialog):
    """Fill `form` or `body`, and write `save`. If that is refused the dialog stays, with the reason and what was typed.

    Show it with `open()`, never `exec()`: locking hides dialogs, which would end `exec()` and lose their contents.
    """

    def __init__(self, parent: QWidget, title: str, action: str, intro: str = "", *, width: int = 540) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._width, self._keeps_height = width, False
        self.heading, self.intro = Label(title, "title", wrap=True), Label(intro, "muted", wrap=True)
        self.form, self.error = Form(), Banner()
        self.body = column(self.form, spacing=12)
        self.save_button = Button(action, self.submit, "primary")
        self.cancel_button = Button(tr("Cancel"), self.reject)
        self.buttons = QDialogButtonBox()
        self.buttons.addButton(self.save_button, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.addButton(self.cancel_button, QDialogButtonBox.ButtonRole.RejectRole)
        # On a small screen the middle scrolls, and the title, any error and the buttons stay in view.
        self._head, self._foot = column(self.heading), column(self.error, self.buttons, spacing=_SPACING)
        self._middle = column(self.intro, (self.body, 1), spacing=_SPACING)
        self._head.setContentsMargins(_MARGIN, 16, _MARGIN, 0)
        self._middle.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self._foot.setContentsMargins(_MARGIN, 0, _MARGIN, 16)
        self._overflow = Overflow(self._middle, wraps=True)
        self._overflow.content.rearranged.connect(self._make_room)
        self.setLayout(column(self._head, (self._overflow, 1), self._foot, spacing=_SPACING))
        self.intro.setVisible(bool(intro))
        self.save_button.setDefault(True)

    def save(self) -> None:
        """Raise InputError or WorkspaceError to keep the dialog open."""
        raise NotImplementedError

    def submit(self) -> None:
        if attempt(self.save, self.error):
            self.accept()
        else:
            self.fit()

    def open(self) -> None:
        self.order_tabs()
        self.ensurePolished()
        self.fit()  # Qt centers a dialog as it opens, so it must have its size by then.
        super().open()
        self.fit()

    def fit(self) -> None:
        """Takes the height that the wrapped text needs at this width. Qt does not work that out for a window."""
        self._resize(may_shrink=not self._keeps_height)

    def set_size(self, width: int, height: int) -> None:
        """For a dialog whose content scrolls, and so has no height of its own."""
        self._width, self._keeps_height = width, True
        resize_within_screen(self, QSize(width, height))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _SCROLLING_KEYS:
            self._overflow.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _make_room(self) -> None:
        if self.isVisible() and not self.isMaximized():
            self._resize(may_shrink=False)

    def _resize(self, *, may_shrink: bool) -> None:
        parts = (self._head, self._middle, self._foot)
        for part in parts:
            part.invalidate()
        width = max(self.width() if self.isVisible() else self._width, *(part.minimumSize().width() for part in parts))
        if may_shrink:
            heights = [p.heightForWidth(width) if p.hasHeightForWidth() else p.sizeHint().height() for p in parts]
        else:
            heights = [max(part.minimumHeightForWidth(width), part.minimumSize().height()) for part in parts]
        needed = sum(heights) + 2 * _SPACING
        resize_within_screen(self, QSize(width, needed if may_shrink else max(needed, self.height())))

    def stay_to_report(self, dismissal: str) -> None:
        """Keeps the dialog open after its work is done, so that its message can be read. One button is left."""
        for field in tab_stops(self.body):
            field.setEnabled(False)
        self.cancel_button.hide()
        self.save_button.rename(dismissal)
        self.save_button.setFocus()

    def order_tabs(self) -> None:
        order_tabs(self.body, self.save_button, self.cancel_button)


class ConfirmDialog(FormDialog):
    """Asks before a step that is hard to take back. Enter cancels."""

    def __init__(self, parent: QWidget, title: str, action: str, intro: str, then: Callable[[], object]) -> None:
        super().__init__(parent, title, action, intro, width=480)
        self._then = then
        restyle(self.save_button, role="danger")
        self.cancel_button.setDefault(True)
        self.cancel_button.setFocus()

    def save(self) -> None:
        self._then()


class ReasonDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, action: str, intro: str, then: Callable[[str], object]) -> None:
        super().__init__(parent, title, action, intro)
        self._then = then
        self.reason = TextField(tr("Reason"))
        self.form.add(self.reason, tr("Kept in the audit trail. Leave out the patient's name."))

    def save(self) -> None:
        self._then(required_text(self.reason))
