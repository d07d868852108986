"""The page itself, which shows the chosen trial's protocol as it is in force, and the ways of starting a draft."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from criteria.authoring.edits import blank_protocol
from criteria.authoring.registry import draft_from_registry
from criteria.base.documents import located
from criteria.base.messages import MessageValue, data_text, joined, listed, tr
from criteria.base.statuses import SCREENING
from criteria.base.text_file import read_text
from screener.accounts.roles import Permission
from screener.actions.amendments import Draft, RevisionOffer
from screener.actions.protocols import VersionView
from screener.record.impact import Affected
from screener.workspace import Workspace
from ui.kit.dialogs.form import FormDialog, PathField, required_text
from ui.kit.dialogs.waiting import wait_for
from ui.kit.page import MARGINS, Page
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import Filter, OneOf
from ui.kit.widgets.layouts import column, holding, order_tabs, row
from ui.kit.widgets.panels import Banner, Tabs
from ui.kit.widgets.record import trial_names
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.protocols.activation import affected_table
from ui.pages.protocols.ambiguities_tab import AmbiguitiesTab
from ui.pages.protocols.background_answer import BackgroundAnswer
from ui.pages.protocols.criteria_tab import CriteriaTab, offer_choices
from ui.pages.protocols.draft_editor import DraftEditor
from ui.pages.protocols.offer_dialog import OfferDialog
from ui.pages.protocols.rich_text import TextBox
from ui.pages.protocols.versions_tab import VerifyDialog, VersionsTab, preview_criteria


class ProtocolsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.editor: DraftEditor | None = None
        self._version: VersionView
        self._latest = BackgroundAnswer(self, self.message)
        self.trial = Filter(tr("Trial"), {}, self.refresh)
        self.trial.setMaximumWidth(420)
        self.add = Button(tr("Add or import…"), self._add)
        self.print_button = Button(
            tr("Print criteria…"), lambda: preview_criteria(self, self._version.protocol, self._version)
        )
        self.amend = Button(tr("Amend"), self._amend, "primary")
        self.verify = Button(tr("Verify…"), lambda: VerifyDialog(self, workspace, self._version.protocol).open())
        self.standing = Banner("", Tone.INFO, self.verify)
        self.offer = Banner("", Tone.INFO, Button(tr("See the revisions…"), self.open_offer))
        self.criteria = CriteriaTab(Button(tr("Blank worksheet…"), self._print_worksheet))
        self.ambiguities, self.versions = AmbiguitiesTab(self), VersionsTab(self)
        self.rescreen = affected_table(tr("Candidates for rescreening"), tr("When they failed"), tr("By this version"))
        self.rescreen.opened.connect(lambda each: self.open_requested.emit(each.attempt_id))
        self.rescreen_note = Label(role="muted", wrap=True)
        self.to_rescreen = holding(column(self.rescreen_note, (self.rescreen, 1), spacing=10))
        parts = {tr("Criteria"): self.criteria, tr("Ambiguities and windows"): self.ambiguities}
        self.tabs = Tabs(
            tr("Parts of the protocol"), {**parts, tr("Versions"): self.versions, tr("To rescreen"): self.to_rescreen}
        )
        self.tabs.changed.connect(self.refresh)
        heading = row(
            Label(tr("Protocols"), "title"), self.trial, None, self.add, self.print_button, self.amend, spacing=10
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(holding(column(heading, self.standing, self.offer, (self.tabs, 1), spacing=10)))
        self.setAccessibleName(tr("Protocols"))
        self.setLayout(column(self.message, (self._stack, 1), spacing=10))
        self.setContentsMargins(MARGINS)
        self.first_stop = self.trial
        order_tabs(self)

    def load(self) -> None:
        workspace, user = self.workspace, self.workspace.user
        may_draft = user.may(Permission.RECORD) and not user.must_change_password
        drafts = workspace.amendments.drafts() if may_draft else {}
        if self.editor and self.editor.trial in drafts:
            self.editor.load(drafts[self.editor.trial])
            return
        self._drop_editor()
        trials = trial_names(workspace)
        offer_choices(self.trial, trials | {key: tr("{id} (draft)", id=key) for key in drafts if key not in trials})
        trial = self.trial.value
        for button in (self.add, self.amend):
            button.setVisible(may_draft)
        self.amend.rename(tr("Open the draft") if trial in drafts else tr("Amend"))
        self.print_button.setEnabled(trial in trials)
        self.tabs.setVisible(trial in trials)
        if trial in trials:
            self._show_trial(trial)
        else:
            self.verify.hide()
            self.offer.clear()
            none = tr("Your account covers no trial. An administrator can add one.")
            self.standing.say(tr("This trial is still a draft, and takes no candidates.") if trial else none)

    def _offer(self) -> RevisionOffer | None:
        """The chosen trial's, or another's that awaits an answer, since the site's warning may have led here for it."""
        offers = {trial: self.workspace.amendments.offer(trial) for trial in self.workspace.protocols.all()}
        waiting = (each for each in offers.values() if each and (each.unanswered or each.in_draft))
        return offers.get(self.trial.value) or next(waiting, None)

    def _show_trial(self, trial: str) -> None:
        workspace, may_decide = self.workspace, self.workspace.user.may(Permission.DECIDE)
        versions = workspace.protocols.versions(trial)
        self._version = next(each for each in versions if each.is_in_force)
        protocol = self._version.protocol
        self.standing.say(_standing(self._version, versions[-1]), Tone.GOOD if self._version.verified else Tone.MISSING)
        self.verify.setVisible(may_decide and not self._version.verified)
        self.offer.say(*_offer_notice(self._offer()))
        unsettled = protocol.ambiguities.keys() - workspace.protocols.readings(trial).keys()
        self.tabs.show_count(self.ambiguities, len(unsettled))
        self.criteria.show_protocol(protocol)
        if self.tabs.current is self.ambiguities:
            self.ambiguities.load(protocol)
        elif self.tabs.current is self.versions:
            self.versions.load(versions)
        if self._version is versions[0]:
            self._latest.ask(lambda _progress: (), self._show_rescreening)
        else:
            self._latest.ask(lambda progress: workspace.protocols.to_rescreen(trial, progress), self._show_rescreening)

    def _show_rescreening(self, found: Sequence[Affected]) -> None:
        self.rescreen.set_rows(found)
        self.tabs.show_count(self.to_rescreen, len(found))
        self.rescreen_note.setText(
            tr("They failed under an earlier version, and nothing on record bars them now. Open one to rescreen.")
            if found
            else tr("Nobody who failed under an earlier version would now qualify.")
        )

    def _add(self) -> None:
        dialog = NewTrialDialog(self, self.workspace)
        dialog.accepted.connect(lambda: self._open_editor(dialog.draft, dialog.notes))
        dialog.open()

    def _amend(self) -> None:
        trial, amendments = self.trial.value, self.workspace.amendments
        with self.message.reporting():
            self._open_editor(amendments.drafts().get(trial) or amendments.start(trial), [])

    def _open_editor(self, draft: Draft, notes: list[str]) -> None:
        self.editor = DraftEditor(self, draft, notes)
        self.editor.finished.connect(self._leave_editor)
        self._stack.addWidget(self.editor)
        self._stack.setCurrentWidget(self.editor)
        self.first_stop = self.editor.criteria.table
        self.setFocus()

    def _leave_editor(self, trial: str) -> None:
        self._drop_editor()
        self.refresh()
        self.trial.choose(trial)
        self.setFocus()

    def _drop_editor(self) -> None:
        if self.editor:
            self.first_stop = self.trial
            self._stack.removeWidget(self.editor)
            self.editor.deleteLater()
            self.editor = None

    def open_offer(self) -> None:
        with self.message.reporting():
            if offer := self._offer():
                self.trial.choose(offer.base.id)
                dialog = OfferDialog(self, self.workspace, offer)
                dialog.accepted.connect(lambda: self._after_offer(dialog.draft))
                dialog.open()

    def _after_offer(self, draft: Draft | None) -> None:
        if draft:
            note = tr("The revisions are in this draft. “Review and activate” shows whom they would affect.")
            self._open_editor(draft, [note])

    def _print_worksheet(self) -> None:
        from ui.printing.commands import preview_worksheet

        protocol, wanted = self._version.protocol, self.criteria.checkpoint.value
        checkpoint = wanted if wanted in protocol.checkpoints else SCREENING
        preview_worksheet(self, protocol, checkpoint, self.workspace.protocols.windows(protocol.id))


def _offer_notice(offer: RevisionOffer | None) -> tuple[str, Tone]:
    if offer is None:
        return "", Tone.INFO
    codes = listed(each.code for each in offer.unanswered or offer.in_draft or offer.changes)
    revision = tr("Screener has revised {codes} of {id}.", codes=codes, id=offer.base.id)
    if offer.unanswered:
        state, tone = tr("The site's rules stay as they are until the revision is activated."), Tone.REVIEW
    elif offer.in_draft:
        state, tone = tr("The revision is in the trial's draft, which is not active yet."), Tone.REVIEW
    else:
        state, tone = tr("The site declined the revision, and can still take it."), Tone.INFO
    return str(joined("space", [revision, state])), tone


def _standing(version: VersionView, last: VersionView) -> str:
    number, verified, sentences = version.protocol.version, version.verified, list[MessageValue]()
    if verified:
        sentences.append(
            tr(
                "Version {number} was verified against {approved}: {who}.",
                number=number,
                approved=verified.approved,
                who=verified,
            )
        )
    else:
        sentences.append(tr("Version {number} has not been verified against the approved protocol.", number=number))
        sentences.append(data_text(version.protocol.provenance))
    if last.is_ahead and (day := last.effective_on):
        sentences.append(tr("Version {number} takes effect on {day}.", number=last.protocol.version, day=day))
    return str(joined("space", sentences))


class NewTrialDialog(FormDialog):
    """Starts the draft of a new trial.

    After the dialog is accepted, `draft` holds the draft, and `notes` lists what the author should check.
    """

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
