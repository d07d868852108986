"""Trying a draft on its example patients."""

from PySide6.QtWidgets import QWidget

from criteria.authoring.example_edits import lacking_in_base, with_present_answers
from criteria.authoring.yaml_edits import with_value
from criteria.base.messages import tr
from criteria.base.statuses import verdict_label
from criteria.results.examples import ExampleRun
from criteria.wording.phrases import capitalized, listed
from ui.kit.theme import Tone, tone_of_verdict
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button
from ui.pages.protocols.draft_session import Session
from ui.pages.protocols.example_dialog import ExampleDialog, assessment_parts
from ui.pages.protocols.rich_text import Reader, heading, paragraph


class ExamplesTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._lacking: dict[str, str] = {}
        columns: list[Column[ExampleRun]] = [
            Column(tr("Synthetic patient"), lambda run: run.name, stretch=True),
            Column(
                tr("Verdict"),
                lambda run: verdict_label(run.assessment.verdict),
                tone=lambda run: tone_of_verdict(run.assessment.verdict),
            ),
            Column(
                tr("As expected"),
                lambda run: tr("No") if run.differences else tr("Yes"),
                tone=lambda run: Tone.BAD if run.differences else None,
            ),
        ]
        self.table = Table(tr("Example patients"), columns, lambda run: run.name)
        self.detail = Reader(tr("The chosen example"))
        self.base = Button(tr("Base patient…"), lambda: self._open(None))
        self.add = Button(tr("Try a new patient…"), lambda: self._open(""))
        self.change = Button(tr("Change…"), self.table.open_current)
        self.remove = Button(tr("Remove"), self._remove)
        self.accept_answers = Button(tr("The new answers are right"), self._accept_answers)
        self.advice = Banner()
        tools = row(self.add, self.base, self.change, self.remove, None, self.accept_answers)
        self.setLayout(column(self.advice, tools, (row((self.table, 1), (self.detail, 1), spacing=12), 1), spacing=10))
        self.table.selected.connect(self._describe)
        self.table.opened.connect(lambda run: self._open(run.name))

    def load(self) -> None:
        inspection = self._session.inspection
        runs = sorted(inspection.runs, key=lambda run: not run.differences)
        self._lacking = lacking_in_base(self._session.protocol, runs)
        unreadable = [each for each in inspection.errors if not runs]
        if self._lacking:
            text = tr(
                "The rules now need {facts}. Give the base patient a value that passes.",
                facts=listed(self._lacking.values()),
            )
            self.advice.say(text, Tone.MISSING)
        else:
            self.advice.say(str(unreadable[0]) if unreadable else "", Tone.BAD)
        self.table.set_rows(runs)
        chosen = self.table.current()
        if chosen is None or (runs[0].differences and not chosen.differences):
            self.table.selectRow(0)

    def _describe(self) -> None:
        run = self.table.current()
        for button in (self.change, self.remove):
            button.setEnabled(run is not None)
        self.accept_answers.setVisible(bool(run and run.differences) and not self._lacking)
        if run is None:
            self.detail.show_parts(
                paragraph(tr("Fill in the base patient, then try one on each side of each limit."), "aside")
            )
        else:
            differences = (paragraph(capitalized(text), Tone.BAD) for text in run.differences)
            self.detail.show_parts(heading(capitalized(run.name)), *differences, *assessment_parts(run.assessment))

    def _open(self, name: str | None) -> None:
        ExampleDialog(self, self._session, name, frozenset(self._lacking)).open()

    def _remove(self) -> None:
        if run := self.table.current():
            with self._session.page.message.reporting():
                self._session.apply(with_value(self._session.draft.text, ("examples", "cases", run.name), None))

    def _accept_answers(self) -> None:
        if run := self.table.current():
            with self._session.page.message.reporting():
                self._session.apply(with_present_answers(self._session.protocol, run.name))
