"""The investigator's answer to one criterion under review."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from criteria.base.statuses import Status, status_label
from criteria.protocols.protocol import Criterion
from ui.kit.dialogs.form import FieldError, attempt, required_text
from ui.kit.widgets.choosers import OneOf
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button, TextField


class JudgmentBox(QWidget):
    def __init__(self, criterion: Criterion, judge: Callable[[str, Status, str], object]) -> None:
        super().__init__()
        self._code, self._judge = criterion.code, judge
        against = Status.WAIT if criterion.washout else Status.FAIL
        choices = {
            Status.PASS.value: tr("{status}: may go on", status=status_label(Status.PASS, criterion.kind)),
            against.value: tr("{status}: stands in the way", status=status_label(against, criterion.kind)),
        }
        self.status = OneOf(tr("Judgment of {code}", code=criterion.code), choices, across=True)
        self.reason = TextField(tr("Reason for {code}", code=criterion.code), tr("Your reason"))
        self.error = Banner()
        record = Button(tr("Record judgment"), self.submit)
        self.setLayout(column(self.status, row((self.reason, 1), record), self.error, spacing=6))

    def submit(self) -> None:
        attempt(self._save, self.error)

    def _save(self) -> None:
        if not self.status.value:
            raise FieldError(self.status, tr("Choose your judgment."))
        self._judge(self._code, Status(self.status.value), required_text(self.reason))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Here Enter records the judgment, and must never reach the button that signs.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        else:
            super().keyPressEvent(event)
