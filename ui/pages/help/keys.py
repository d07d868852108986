"""The list of keys."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from criteria.base.messages import tr
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Label


def _keys() -> dict[str, dict[str, str]]:
    return {
        tr("In a form"): {
            "Y, N, U": tr("Yes, no or unknown, and go on"),
            "Enter": tr("Go on; at the end of a row, save it"),
            "Tab": tr("Go to every control in turn"),
            "Ctrl+Enter": tr("Save the row now"),
            tr("Space"): tr("Press a button"),
            "Esc": tr("Discard what is not saved"),
            "t, t-3, t+14": tr("Today, or days from it"),
            "Alt+Down": tr("Open the calendar or the list"),
        },
        tr("On a candidate"): {
            "F8": tr("Next thing needed"),
            "F6": tr("To the criteria and back"),
            "Ctrl+PgDown": tr("Next section"),
            "Ctrl+PgUp": tr("Previous section"),
            "Ctrl+P": tr("Print the summary"),
            "Ctrl+G": tr("Sign or record the decision"),
            "Ctrl+R": tr("Record a screen failure or loss"),
            "F9": tr("More actions"),
            "Alt+Left": tr("Back to the list"),
        },
        tr("Anywhere"): {
            "Ctrl+N": tr("New referral"),
            "Ctrl+F": tr("Find a candidate"),
            "Ctrl+1, 2…": tr("The pages on the bar"),
            "Ctrl+L": tr("Lock"),
            "F1": tr("Help"),
        },
    }


class KeysDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Keys"), tr("Close"), width=1080)
        groups = row(spacing=28)
        for title, keys in _keys().items():
            grid = QGridLayout()
            grid.setColumnStretch(1, 1)
            grid.setHorizontalSpacing(14)
            for line, (key, meaning) in enumerate(keys.items()):
                grid.addWidget(Label(key, "strong"), line, 0, Qt.AlignmentFlag.AlignTop)
                grid.addWidget(Label(meaning, wrap=True), line, 1)
            groups.addLayout(column(Label(title, "heading"), grid, None), len(keys) + 5)
        self.body.addLayout(groups)
        self.cancel_button.hide()

    def save(self) -> None:
        """There is nothing to save."""
