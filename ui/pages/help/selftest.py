"""The self-test, run in the background and shown check by check."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.selftest.checks import Check, CheckResult
from screener.selftest.report import SelfTestReport
from screener.selftest.run import SelfTest
from ui.kit import background
from ui.kit.dialogs.form import FormDialog
from ui.kit.theme import Tone
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.table import Column, Table
from ui.printing.headless import render_pdf
from ui.printing.preview import PreviewDialog

_TONES = {CheckResult.PASSED: Tone.GOOD, CheckResult.WARNING: Tone.REVIEW, CheckResult.FAILED: Tone.BAD}


class SelfTestDialog(FormDialog):
    """Each check is a task of its own, so closing the dialog stops the test after the one under way."""

    def __init__(self, parent: QWidget) -> None:
        intro = tr("Decides, stores and prints synthetic patients in a temporary workspace. Yours is not opened.")
        super().__init__(parent, tr("Self-test"), tr("Print or save the report…"), intro)
        self.report: SelfTestReport | None = None
        self._test, self._task = SelfTest(), background.Task(self)
        self._pending = self._test.deciding_and_storing()
        self._checks: list[Check] = []
        columns: list[Column[Check]] = [
            Column(tr("Result"), lambda check: check.result.label, tone=lambda check: _TONES[check.result]),
            Column(tr("Check"), lambda check: check.name, widest=340),
            Column(tr("What was found"), lambda check: check.detail, stretch=True, muted=True),
        ]
        self.table, self.status = Table(tr("Checks"), columns, lambda check: check.name), Banner()
        self.body.addWidget(self.status)
        self.body.addWidget(self.table, 1)
        self.save_button.setEnabled(False)
        self.set_size(1060, 680)
        self.finished.connect(self._remove_workspace)
        self._start_next()

    def submit(self) -> None:
        if self.report:
            PreviewDialog(self, self.report.title, {"": self.report.document}).open()

    def _start_next(self) -> None:
        # The length is known once the first check has loaded the protocols.
        progress = tr("Running check {number} of {count}…", number=len(self._checks) + 1, count=self._test.length)
        self.status.say(progress if self._checks else tr("Starting…"), Tone.WAIT)
        self._task.start(partial(next, self._pending, None), self._take)

    def _take(self, result: Callable[[], Check | None]) -> None:
        if check := result():
            self._show([check])
            self._start_next()
        else:
            self._show(self._test.printing(render_pdf))
            self._finish(SelfTestReport(self._test.started, self._test.protocols, self._checks))

    def _show(self, checks: list[Check]) -> None:
        self._checks += checks
        self.table.set_rows(self._checks)
        self.table.scrollToBottom()

    def _finish(self, report: SelfTestReport) -> None:
        self.report = report
        problems = [check for check in self._checks if check.result is not CheckResult.PASSED]
        tone = Tone.BAD if not report.has_passed else Tone.REVIEW if problems else Tone.GOOD
        self.status.say(report.conclusion, tone)
        if problems:
            self.table.select(problems[0].name)
        self.cancel_button.rename(tr("Close"))
        self.save_button.setEnabled(True)
        self.save_button.setFocus()

    def _remove_workspace(self) -> None:
        background.after_the_rest(self._pending.close)
