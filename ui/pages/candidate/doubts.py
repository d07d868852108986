"""The investigator's answer to what the record holds against a signed decision."""

from functools import partial

from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.queries.candidate import CandidateView
from screener.workspace import Workspace
from ui.kit.dialogs.form import required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.dialogs.waiting import wait_for
from ui.kit.widgets.panels import Banner, Card
from ui.kit.widgets.standing import tone_of_flag
from ui.kit.widgets.text import Label, TextField, unbroken_dates
from ui.kit.widgets.trials import attempt_name


class AnswerDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView) -> None:
        title = tr("Answer the doubts about {name}", name=attempt_name(view.number, view.attempt))
        intro = tr(
            "A note leaves the signed decision in force, and is printed with it. If the candidate should not go on, "
            "cancel and sign a new decision."
        )
        super().__init__(parent, title, tr("Sign the note"), intro, width=680)
        self._workspace, self._view = workspace, view
        shown: set[str] = set()
        for doubt in view.doubts:
            if doubt.evidence not in shown:
                card = Card(
                    Banner(unbroken_dates(f"{doubt.kind.label}: {doubt.message}"), tone_of_flag(doubt.kind)), margin=10
                )
                if doubt.result:
                    card.body.addWidget(Label(unbroken_dates(doubt.result.explanation), wrap=True))
                self.body.insertWidget(len(shown), card)
                shown.add(doubt.evidence)
        self.note = TextField(tr("What you found"))
        self.password = TextField(tr("Password"), tr("Sign as {name}", name=workspace.user.name), secret=True)
        self.form.add(self.note, tr("And what was done about it. Leave out the patient's name."))
        self.form.add(self.password)
        self.note.setFocus()

    def save(self) -> None:
        note, password = required_text(self.note), required_text(self.password)
        self.password.selectAll()
        causes = [doubt.cause for doubt in self._view.doubts]
        answer = partial(self._workspace.decisions.answer_doubts, self._view.attempt_id, causes, note, password)
        wait_for(self, tr("Signing"), answer)
