"""What this program is, and whose work it stands on."""

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QWidget

from criteria.base.messages import tr
from screener.base.notices import notices
from screener.record.frozen import app_version
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.widgets.brand import NAME, brand
from ui.kit.widgets.layouts import row
from ui.kit.widgets.text import Button, Label


class AboutDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("About {name}", name=NAME), tr("Close"))
        self.heading.hide()
        self.cancel_button.hide()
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

    def save(self) -> None:
        """It only shows."""


class LicencesDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Third-party licences"), tr("Close"))
        self.cancel_button.hide()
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

    def save(self) -> None:
        """It only shows."""
