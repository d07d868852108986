"""Labelled fields whose errors show in place, leaving what was typed."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QRadioButton, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.errors import WorkspaceError
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.layouts import column
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Label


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
