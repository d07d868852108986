"""Each trial's criteria, to read with no candidate open."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from criteria.translation import tr
from criteria.vocabulary import CHECKPOINTS, milestone_label
from screener.workspace import Workspace
from ui.pages import protocol_text
from ui.pages.page import Page
from ui.theme import Tone
from ui.widgets.choosers import CheckBox, Filter, SearchField
from ui.widgets.layouts import row
from ui.widgets.panels import Banner
from ui.widgets.text import Button, Label
from ui.widgets.trials import trial_names


class ProtocolsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        checkpoints = {"": tr("Every checkpoint")} | {name: milestone_label(name) for name in CHECKPOINTS}
        self.trial = Filter(tr("Trial"), trial_names(workspace), self.refresh)
        self.checkpoint = Filter(tr("Checkpoint"), checkpoints, self.refresh)
        self.search = SearchField(tr("Search"), tr("Search the criteria"))
        self.rules = CheckBox(tr("Show the rules"))
        self.title, self.provenance, self.text = Label(role="strong", wrap=True), Banner(), QTextBrowser()
        self.text.setAccessibleName(tr("Criteria"))
        self.text.document().setDocumentMargin(16)
        self.search.textChanged.connect(self.refresh)
        self.rules.toggled.connect(self.refresh)
        self.worksheet = Button(tr("Blank worksheet…"), self._print_worksheet)
        filters = row(self.trial, self.checkpoint, self.search, self.rules, None)
        self.lay_out(tr("Protocols"), (self.worksheet,), filters, self.title, self.provenance, (self.text, 1))
        self.first_stop = self.trial

    def load(self) -> None:
        protocol = self.workspace.protocols.all().get(self.trial.value)
        self.worksheet.setEnabled(protocol is not None)
        if protocol is None:
            self.provenance.say(tr("Your account covers no trial. An administrator can add one."))
            return
        self.title.setText(tr("{title} (version {version})", title=protocol.title, version=protocol.version))
        self.provenance.say(protocol.provenance, Tone.INFO)
        listed = protocol.criteria_at(self.checkpoint.value) if self.checkpoint.value else protocol.criteria.values()
        found = [each for each in listed if self.search.matches(each.code, each.title, each.wording)]
        html = protocol_text.criteria_html(protocol, found, with_rules=self.rules.isChecked())
        if not self.search.text():
            settled = protocol.default_readings | self.workspace.protocols.readings(protocol.id)
            html += protocol_text.ambiguities_html(protocol, settled)
            html += protocol_text.sources_html(protocol)
        self.text.document().setDefaultStyleSheet(protocol_text.style_sheet())
        self.text.setHtml(html)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self.refresh()  # The document holds the colors of the scheme that it was made in.
        super().changeEvent(event)

    def _print_worksheet(self) -> None:
        from ui.printing.commands import preview_worksheet

        preview_worksheet(
            self, self.workspace.protocols.all()[self.trial.value], self.checkpoint.value or CHECKPOINTS[0]
        )
