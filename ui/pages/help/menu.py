"""The Help button and the dialogs that it opens."""

from collections.abc import Callable

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QMenu, QPlainTextEdit, QWidget

from criteria.base.messages import tr
from screener.base.edition import app_version
from screener.base.notices import notices
from ui.kit.dialogs.form import FormDialog
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import NAME, brand
from ui.kit.widgets.text import Button, Label


class _ReadingDialog(FormDialog):
    """It has nothing to save, and so only a button to close it."""

    def __init__(self, parent: QWidget, title: str, *, width: int = 540) -> None:
        super().__init__(parent, title, tr("Close"), width=width)
        self.cancel_button.hide()

    def submit(self) -> None:
        self.accept()


class AboutDialog(_ReadingDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("About {name}", name=NAME))
        self.heading.hide()
        self.body.addLayout(row(brand(40, "title"), None, Label(tr("Version {number}", number=app_version()), "muted")))
        purpose = tr(
            "Checks candidates against a clinical trial's eligibility criteria, and keeps the record. "
            "It computes and explains; the investigator decides."
        )
        limits = tr(
            "The criteria that come with it are from public sources, and are not clinically validated. "
            "Verify them against your approved protocol."
        )
        qt = tr(
            "Uses Qt {version} and Qt for Python, © The Qt Company Ltd. and other contributors, "
            "under the GNU Lesser General Public License, version 3.",
            version=qVersion(),
        )
        for label in (Label(purpose, wrap=True), Label(limits, wrap=True), Label(qt, "muted", wrap=True)):
            self.body.addWidget(label)
        licences = Button(tr("Third-party licences"), lambda: LicencesDialog(self).open())
        self.buttons.addButton(licences, QDialogButtonBox.ButtonRole.HelpRole)
        self.save_button.setFocus()


class LicencesDialog(_ReadingDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Third-party licences"))
        self.text = QPlainTextEdit(notices(), readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(tr("Third-party licences"))
        self.text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        # Licences are laid out in columns of equal width.
        self.text.document().setDefaultFont(QFont(["Consolas", "Menlo", "DejaVu Sans Mono", "monospace"], 9))
        self.body.addWidget(self.text, 1)
        self.text.setFocus()
        self.set_size(760, 640)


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
            "F7": tr("Show or hide a document"),
            "Shift+F7": tr("Stop or resume citing it"),
            "Alt+PgDown": tr("Read on in it"),
            "Ctrl+PgDown": tr("Next section"),
            "Ctrl+PgUp": tr("Previous section"),
            "Ctrl+T": tr("Enter a laboratory's report"),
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


class KeysDialog(_ReadingDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Keys"), width=1080)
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


class HelpButton(Button):
    """`host` gives the parent for its dialogs."""

    def __init__(self, host: Callable[[], QWidget]) -> None:
        super().__init__(tr("Help"))
        self._host = host
        self.setStyleSheet("QPushButton { padding-right: 22px }")
        self.give_shortcut("F1")
        menu = QMenu(self)
        menu.addAction(tr("Keys"), lambda: KeysDialog(host()).open())
        menu.addAction(tr("Self-test"), self._run_self_test)
        menu.addSeparator()
        menu.addAction(tr("About Screener"), lambda: AboutDialog(host()).open())
        menu.addAction(tr("Third-party licences"), lambda: LicencesDialog(host()).open())
        self.setMenu(menu)

    def _run_self_test(self) -> None:
        from ui.pages.help.selftest import SelfTestDialog  # It imports nearly everything, which would slow the start.

        SelfTestDialog(self._host()).open()
