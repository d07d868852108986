"""Starting a draft: from the registry, from pasted criteria, from a protocol file or from nothing."""

from functools import partial

from PySide6.QtWidgets import QWidget

from criteria.authoring.edits import blank_protocol
from criteria.authoring.registry import draft_from_registry
from criteria.base.documents import located
from criteria.base.messages import tr
from criteria.base.text_file import read_text
from screener.actions.amendments import Draft
from screener.workspace import Workspace
from ui.kit.dialogs.files import PathField
from ui.kit.dialogs.form import required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.dialogs.waiting import wait_for
from ui.kit.widgets.choosers import OneOf
from ui.kit.widgets.text import TextField
from ui.pages.protocols.text_box import TextBox


class NewTrialDialog(FormDialog):
    """Once it is accepted, `draft` is what it started and `notes` what should be checked in it."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        intro = tr("This makes a draft. It decides nothing until an investigator activates it.")
        super().__init__(parent, tr("Add a trial or import a protocol"), tr("Make the draft"), intro, width=700)
        self._workspace = workspace
        self.draft: Draft
        self.notes: list[str] = []
        starts = {
            "record": tr("A ClinicalTrials.gov record, downloaded as JSON"),
            "pasted": tr("Pasted criteria"),
            "file": tr("A Screener protocol file: a new trial, or an amendment"),
            "blank": tr("Nothing: I will type the criteria"),
        }
        self.start = OneOf(tr("Start from"), starts)
        self.record = PathField(tr("Record"), tr("ClinicalTrials.gov records (*.json)"))
        self.file = PathField(tr("Protocol file"), tr("Protocol files (*.yaml *.yml)"))
        self.trial_id, self.title = TextField(tr("Trial's id"), tr("Such as its NCT number")), TextField(tr("Title"))
        self.prefix = TextField(tr("Number prefix"), tr("ABC numbers its candidates ABC-001, ABC-002"))
        self.pasted = TextBox(tr("Criteria"), tr("Inclusion Criteria:\n1. …\n\nExclusion Criteria:\n1. …"), lines=11)
        self._shown_for: dict[QWidget, tuple[str, ...]] = {
            self.record: ("record",),
            self.file: ("file",),
            self.trial_id: ("pasted", "blank"),
            self.title: ("pasted", "blank"),
            self.prefix: ("blank",),
            self.pasted: ("pasted",),
        }
        for field in (self.start, *self._shown_for):
            self.form.add(field)
        self.body.addStretch(1)
        self.start.changed.connect(self._adapt)
        self.start.choose("record")

    def _adapt(self) -> None:
        for field, starts in self._shown_for.items():
            self.form.setRowVisible(field, self.start.value in starts)
        self.fit()

    def save(self) -> None:
        start, file = self.start.value, ""
        if start == "file":
            file, text = self.file.path().name, read_text(self.file.path())
        elif start == "record":
            with located(None, self.record.path().name):
                text, self.notes = draft_from_registry(read_text(self.record.path()))
        else:
            trial_id, title = required_text(self.trial_id), required_text(self.title)
            if start == "pasted":
                text, self.notes = draft_from_registry(self.pasted.required(), protocol_id=trial_id, title=title)
            else:
                text = blank_protocol(trial_id, title, required_text(self.prefix))
        self.draft = wait_for(self, tr("Checking"), partial(self._workspace.amendments.start_from, text, file=file))
