"""Dialogs that ask for a yes, or for a reason, and nothing more."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from ui.kit.dialogs.form import required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.theme import restyle
from ui.kit.widgets.text import TextField


class ConfirmDialog(FormDialog):
    """For a step that is hard to take back, so Enter cancels."""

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
