"""The base of every dialog that saves something."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from criteria.translation import tr
from ui.widgets.form import Form, attempt
from ui.widgets.layouts import column, order_tabs, tab_stops
from ui.widgets.panels import Banner
from ui.widgets.text import Button, Label


class FormDialog(QDialog):
    """Fill `form` or `body`, and write `save`. If that is refused the dialog stays, with the reason and what was typed.

    Show it with `open()`, never `exec()`: locking hides dialogs, which would end `exec()` and lose their contents.
    """

    def __init__(self, parent: QWidget, title: str, action: str, intro: str = "", *, width: int = 540) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(width)
        self._keeps_height = False
        self.heading, self.intro = Label(title, "title", wrap=True), Label(intro, "muted", wrap=True)
        self.form, self.error = Form(), Banner()
        self.body = column(self.form, spacing=12)
        self.save_button = Button(action, self.submit, "primary")
        self.cancel_button = Button(tr("Cancel"), self.reject)
        self.buttons = QDialogButtonBox()
        self.buttons.addButton(self.save_button, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.addButton(self.cancel_button, QDialogButtonBox.ButtonRole.RejectRole)
        self.setLayout(
            column(self.heading, self.intro, (self.body, 1), self.error, self.buttons, spacing=12, margin=22)
        )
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
        super().open()
        self.fit()

    def fit(self) -> None:
        """Take the height that the wrapped text needs at this width, which Qt does not work out for a window."""
        if layout := self.layout():
            layout.activate()
            wanted = min(layout.totalHeightForWidth(self.width()), self.screen().availableGeometry().height() - 60)
            self.resize(self.width(), max(self.height(), wanted) if self._keeps_height else wanted)

    def set_size(self, width: int, height: int) -> None:
        """For a dialog whose content scrolls, and so has no height of its own."""
        self._keeps_height = True
        self.resize(QSize(width, height).boundedTo(self.screen().availableGeometry().size() - QSize(20, 70)))

    def stay_to_report(self, dismissal: str) -> None:
        """The work is done, and only the message is left to read."""
        for field in tab_stops(self.body):
            field.setEnabled(False)
        self.cancel_button.hide()
        self.save_button.rename(dismissal)
        self.save_button.setFocus()

    def order_tabs(self) -> None:
        order_tabs(self.body, self.save_button, self.cancel_button)
