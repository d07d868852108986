"""Another attempt by the same person, and the earlier answers that it offers."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from criteria.base.messages import tr
from criteria.wording.phrases import capitalized, value_text
from screener.queries.candidate import CandidateView
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.widgets.choosers import CheckBox, OneOf
from ui.kit.widgets.layouts import column, scrolling
from ui.kit.widgets.panels import Card
from ui.kit.widgets.text import Label
from ui.kit.widgets.trials import attempt_name, trial_names


class NewAttemptDialog(FormDialog):
    started = Signal(int)

    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView, *, same_trial: bool) -> None:
        title = tr("Rescreen {number}", number=view.number) if same_trial else tr("Screen for another trial")
        intro = tr(
            "This opens a new attempt, which needs its own consent. Dated results and medications count in it as they "
            "are. Earlier answers are offered for you to confirm. This attempt stays in the log."
        )
        super().__init__(parent, title, tr("Start screening"), intro, width=580)
        self._workspace, self._attempt_id = workspace, view.attempt_id
        trials = {key: name for key, name in trial_names(workspace).items() if (key == view.protocol.id) == same_trial}
        self.trial = OneOf(tr("Trial"), trials)
        self.form.add(self.trial)
        if len(trials) == 1:
            self.trial.choose(next(iter(trials)))

    def save(self) -> None:
        if not self.trial.value:
            raise FieldError(self.trial, tr("Choose the trial."))
        attempt_id = self._workspace.candidates.screen_for_trial(self._attempt_id, self.trial.value)
        self.hide()
        self.started.emit(attempt_id)


class OffersDialog(FormDialog):
    """Each is ticked by itself: confirming them all at once would be an "all no" button."""

    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView) -> None:
        intro = tr(
            "Tick each answer that you have checked is still true. It enters {attempt} with today's date. "
            "The others stay blank.",
            attempt=attempt_name(view.number, view.attempt),
        )
        super().__init__(parent, tr("Confirm earlier answers"), tr("Confirm those ticked"), intro)
        self._workspace, self._attempt_id = workspace, view.attempt_id
        self.cancel_button.rename(tr("Later"))
        self.boxes: dict[str, CheckBox] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        for line, key in enumerate(key for key in view.protocol.catalog.facts if key in view.offers):
            offer = view.offers[key]
            self.boxes[key] = CheckBox(offer.entry.fact.label)
            self.boxes[key].setAccessibleDescription(offer.text)
            grid.addWidget(self.boxes[key], line, 0)
            grid.addWidget(Label(capitalized(value_text(offer.entry)), "strong", wrap=True), line, 1)
            grid.addWidget(Label(f"{offer.entry.date} · {attempt_name(offer.number, offer.attempt)}", "small"), line, 2)
        grid.setColumnStretch(1, 1)
        area = scrolling(column(grid, None, margin=12))
        self.set_size(860, min(30 * len(self.boxes) + 200, 660))
        self.body.addWidget(Card(area, margin=1), 1)

    def save(self) -> None:
        if ticked := [key for key, box in self.boxes.items() if box.isChecked()]:
            self._workspace.facts.confirm_offered(self._attempt_id, ticked)
