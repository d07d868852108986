"""A box for several lines of plain text."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit

from criteria.base.messages import tr
from ui.kit.dialogs.form import FieldError


class TextBox(QPlainTextEdit):
    def __init__(self, name: str, placeholder: str = "", *, lines: int = 0, fixed_width: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        if fixed_width:
            font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
            font.setPointSizeF(self.font().pointSizeF())
            self.setFont(font)
        if lines:
            self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 20)

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.setPlainText(text)

    def required(self) -> str:
        if not self.text().strip():
            raise FieldError(self, tr("Fill in “{name}”.", name=self.accessibleName()))
        return self.text().strip()
