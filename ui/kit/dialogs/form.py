"""Dialogs that save something, and their fields. An error shows in place, and leaves what was typed."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from criteria.base.errors import InputError
from criteria.base.messages import tr, trn
from screener.accounts.logins import SHORTEST_PASSWORD
from screener.base.errors import WorkspaceError
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.layouts import FocusGroup, Overflow, column, order_tabs, resize_within_screen, row, tab_stops
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button, Label, TextField


class FieldError(InputError):
    """Bad input in one control, which takes the focus."""

    def __init__(self, field: QWidget, cause: str) -> None:
        super().__init__(cause)
        self.field = field


class BlankField(FieldError):
    """A field that must be filled in was left blank."""


class Form(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setHorizontalSpacing(14)
        self.setVerticalSpacing(10)

    def add(self, field: QWidget, hint: str = "") -> None:
        """The label is the field's accessible name, so the two cannot differ."""
        label = Label(field.accessibleName())
        label.setContentsMargins(0, 5, 0, 0)
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
        field.setAccessibleDescription(hint)
        if hint:
            self.addRow(label, column(field, Label(hint, "small", wrap=True), spacing=3))
        else:
            self.addRow(label, field)


def required_text(field: QLineEdit) -> str:
    if not field.text().strip():
        raise BlankField(field, tr("Fill in “{name}”.", name=field.accessibleName()))
    return field.text() if field.echoMode() == QLineEdit.EchoMode.Password else field.text().strip()


def optional_day(field: DateEdit) -> date | None:
    try:
        return field.day()
    except InputError as error:
        raise FieldError(field, f"{field.accessibleName()}: {error.advice}") from None


def required_day(field: DateEdit) -> date:
    if day := optional_day(field):
        return day
    raise BlankField(field, tr("Fill in “{name}”. Type t for today.", name=field.accessibleName()))


def attempt(action: Callable[[], object], banner: Banner) -> bool:
    """Runs `action` and returns whether it succeeded. If it is refused, `banner` says why and the field is marked."""
    for field in banner.window().findChildren(QWidget):
        if field.property("invalid") and field.property("marked_by_form"):
            restyle(field, invalid=False)
    banner.clear()
    try:
        action()
    except (WorkspaceError, InputError) as error:
        if not (isinstance(error, BlankField) and _is_next(error.field)):
            banner.say(str(error), Tone.BAD)
            if isinstance(error, FieldError):
                restyle(error.field, invalid=True, marked_by_form=True)
        if isinstance(error, FieldError):
            error.field.setFocus()
        return False
    return True


def _is_next(field: QWidget) -> bool:
    """Whether the focus is above this blank field. Pressing Enter there means "go on", and is not a mistake."""
    here = field.window().focusWidget()
    is_input = isinstance(here, QLineEdit | QComboBox | QRadioButton)
    return is_input and here.mapToGlobal(QPoint(0, here.height())).y() <= field.mapToGlobal(QPoint()).y()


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


class NewPassword:
    def __init__(self, form: Form, name: str) -> None:
        self.first, self.again = TextField(name, secret=True), TextField(tr("Type it again"), secret=True)
        self.first.setPlaceholderText(
            trn("At least {count} character", "At least {count} characters", SHORTEST_PASSWORD)
        )
        form.add(self.first)
        form.add(self.again)

    def value(self) -> str:
        if required_text(self.first) != required_text(self.again):
            raise FieldError(self.again, tr("The two passwords differ. Type the same one twice."))
        return self.first.text()


OnChosen = Callable[[Path], object]


def ask_file(parent: QWidget, title: str, kinds: str, then: OnChosen) -> None:
    """`kinds` is a filter such as "Backups (*.bak)". Without one, this asks for a folder."""
    dialog = QFileDialog(parent, title, str(Path.home()), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile if kinds else QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, not kinds)
    dialog.fileSelected.connect(lambda chosen: then(Path(chosen)))
    dialog.open()


def ask_folder(parent: QWidget, title: str, then: OnChosen) -> None:
    ask_file(parent, title, "", then)


class PathField(FocusGroup):
    """A path to type or browse for: a file of `kinds`, or without them a folder."""

    def __init__(self, name: str, kinds: str = "", path: Path | None = None) -> None:
        super().__init__()
        self._kinds = kinds
        self.field = TextField(name)
        self.field.setText(str(path or ""))
        self.setAccessibleName(name)
        self.setLayout(row((self.field, 1), Button(tr("Browse…"), self._browse)))

    def path(self) -> Path:
        return Path(required_text(self.field)).expanduser().absolute()

    def _browse(self) -> None:
        ask_file(self, self.accessibleName(), self._kinds, self._take)

    def _take(self, path: Path) -> None:
        self.field.setText(str(path))
