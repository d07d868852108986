"""What the protocol leaves to the site: its ambiguities, and how long results stay current."""

from PySide6.QtWidgets import QWidget

from criteria.base.messages import data_text, tr
from criteria.base.statuses import MEDICATIONS_REVIEWED
from criteria.protocols.protocol import Protocol, Windows
from criteria.wording.plain_rules import reading
from screener.accounts.roles import Permission
from screener.actions.protocols import Settlement
from screener.record.impact import Concerned
from screener.reports.criteria_document import reading_in_force, window_label, windows_text
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, FormDialog, required_text
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import OneOf
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import Card, Rule
from ui.kit.widgets.record import attempt_name
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.protocols.background_answer import BackgroundAnswer
from ui.pages.protocols.rich_text import Reader, heading, outline, paragraph, table

_OPEN_AGAIN = " "  # The choice that unsettles an ambiguity. No reading has this key.
MOST_DAYS = 3660


class AmbiguitiesTab(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._protocol: Protocol
        self._digest = ""
        self._settlements: dict[str, Settlement] = {}
        self._concerned: dict[str, list[Concerned]] | None = None
        self._may_decide = False
        self._latest = BackgroundAnswer(self, page.message)
        columns: list[Column[str]] = [
            Column(tr("Question"), self._question, stretch=True),
            Column(tr("State"), lambda name: self._state(name)[1], tone=lambda name: self._state(name)[0]),
            Column(tr("Matters for"), lambda name: str(len(self._concerned[name])) if self._concerned else "…"),
        ]
        self.table = Table(tr("Ambiguities"), columns, lambda name: name)
        self.detail = Reader(tr("The chosen ambiguity"))
        whom: list[Column[Concerned]] = [
            Column(tr("Matters for"), lambda each: attempt_name(each.number, each.attempt), strong=True),
            Column(tr("Under each reading"), self._outcomes, stretch=True),
        ]
        self.candidates = Table(tr("Candidates for whom it matters"), whom, lambda each: each.attempt_id)
        self.settle = Button(tr("Settle…"), self._settle, "primary")
        self.note = Label(role="muted", wrap=True)
        self.windows = Label(wrap=True)
        self.change_windows = Button(tr("Change…"), self._change_windows)
        current = Card(
            row((self.windows, 1), self.change_windows), title=tr("How long results stay current"), margin=12
        )
        left = column((self.table, 1), current, spacing=12)
        right = column((self.detail, 2), (self.candidates, 1), row((self.note, 1), self.settle), spacing=10)
        self.setLayout(row((left, 1), (right, 1), spacing=12))
        self.table.selected.connect(self._describe)
        self.table.opened.connect(self.settle.click)
        self.candidates.opened.connect(lambda each: page.open_requested.emit(each.attempt_id))

    def load(self, protocol: Protocol) -> None:
        workspace = self._page.workspace
        if protocol.digest != self._digest:
            # For the same protocol, the last answer stays on show while the new one is worked out.
            self.candidates.set_rows([])
            self._concerned = None
        self._protocol, self._digest = protocol, protocol.digest
        self._settlements = workspace.protocols.settlements(protocol.id)
        self._may_decide = workspace.user.may(Permission.DECIDE)
        self.windows.setText(windows_text(protocol, workspace.protocols.windows(protocol.id)))
        self.change_windows.setEnabled(self._may_decide)
        self._list()
        self._latest.ask(lambda progress: workspace.protocols.concerned(protocol.id, progress), self._show_concerned)

    def _list(self) -> None:
        self.table.set_rows(sorted(self._protocol.ambiguities, key=lambda name: name in self._settlements))
        if self.table.current() is None:
            self.table.selectRow(0)

    def _show_concerned(self, concerned: dict[str, list[Concerned]]) -> None:
        self._concerned = {name: concerned.get(name, []) for name in self._protocol.ambiguities}
        self._list()

    def _question(self, name: str) -> str:
        return str(data_text(self._protocol.ambiguities[name].question))

    def _state(self, name: str) -> tuple[Tone, str]:
        if name in self._settlements:
            return Tone.GOOD, tr("Settled")
        return (Tone.INFO, tr("Default")) if self._protocol.ambiguities[name].default else (Tone.REVIEW, tr("Open"))

    def _outcomes(self, concerned: Concerned) -> str:
        readings = self._protocol.ambiguities[self.table.current() or ""].readings
        return " · ".join(f"{data_text(readings[key].label)}: {text}" for key, text in concerned.outcomes.items())

    def _describe(self) -> None:
        name = self.table.current()
        concerned = self._concerned[name] if self._concerned and name else []
        self.candidates.set_rows(concerned)
        self.candidates.setVisible(bool(concerned))
        self.settle.setEnabled(name is not None and self._may_decide)
        self.settle.rename(tr("Change the reading…") if name in self._settlements else tr("Settle…"))
        self.note.setText("" if self._may_decide else tr("Only an investigator settles an ambiguity."))
        if name is None:
            self.detail.show_parts(paragraph(tr("This protocol names no ambiguity."), "aside"))
            return
        protocol, ambiguity = self._protocol, self._protocol.ambiguities[name]
        criteria = [each for each in protocol.criteria.values() if name in each.ambiguities]
        readings = []
        for each in ambiguity.readings.values():
            source = tr("Source: {source}", source=each.source) if each.source else tr("Source: not given")
            readings.append((paragraph(data_text(each.label), "strong"), paragraph(source)))
        agree = tr("Today the readings agree for every open candidate.") if self._concerned and not concerned else ""
        self.detail.show_parts(
            heading(data_text(ambiguity.question)),
            paragraph(reading_in_force(protocol, name, self._settlements.get(name))),
            table((34, 66), readings),
            paragraph(agree, "aside"),
            *(
                paragraph(f"{each.code} {each.title}", "caption") + outline(reading(each, protocol))
                for each in criteria
            ),
        )

    def _settle(self) -> None:
        if name := self.table.current():
            SettleDialog(self, self._page.workspace, self._protocol, name, name in self._settlements).open()

    def _change_windows(self) -> None:
        WindowsDialog(self, self._page.workspace, self._protocol).open()


class SettleDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, protocol: Protocol, name: str, is_settled: bool) -> None:
        ambiguity = protocol.ambiguities[name]
        intro = tr("The reading holds for every candidate from now on. A signed decision that it bars is flagged.")
        super().__init__(parent, str(data_text(ambiguity.question)), tr("Settle"), intro, width=620)
        self._workspace, self._trial, self._name = workspace, protocol.id, name
        choices = {key: str(data_text(each.label)) for key, each in ambiguity.readings.items()}
        self.reading = OneOf(tr("Reading"), choices | ({_OPEN_AGAIN: tr("None: open it again")} if is_settled else {}))
        self.answer = TextField(tr("Sponsor's answer"))
        self.form.add(self.reading)
        self.form.add(self.answer, tr("Who answered, when, and where it is filed. It is printed with the criteria."))

    def save(self) -> None:
        if not (chosen := self.reading.value):
            raise FieldError(self.reading, tr("Choose a reading."))
        reading = None if chosen == _OPEN_AGAIN else chosen
        self._workspace.protocols.settle_reading(self._trial, self._name, reading, required_text(self.answer))


class WindowsDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, protocol: Protocol) -> None:
        intro = tr("In days. A result that is older counts as missing. A window that the protocol itself gives wins.")
        super().__init__(parent, tr("How long results stay current"), tr("Save"), intro, width=600)
        self._workspace, self._trial = workspace, protocol.id
        windows = workspace.protocols.windows(protocol.id)
        self.screening, self.later = TextField(tr("At screening")), TextField(tr("At later checkpoints"))
        self.screening.setText(str(windows.screening))
        self.later.setText(str(windows.later))
        later = protocol.pathway.procedures
        keys = [fact.key for name in later for fact in protocol.facts_at(name) if fact.is_current]
        if any(map(protocol.reads_medications, later)):
            keys.append(MEDICATIONS_REVIEWED)
        self.own = {
            key: TextField(window_label(protocol, key), tr("The same")) for key in (*windows.later_by_fact, *keys)
        }
        self.reason = TextField(tr("Reason"))
        self.form.add(self.screening)
        self.form.add(self.later)
        if self.own:
            self.form.addRow(Label(tr("Exceptions at later checkpoints"), "strong"))
        for key, field in self.own.items():
            field.setText(str(windows.later_by_fact.get(key, "")))
            self.form.add(field)
        self.form.addRow(Rule())
        self.form.add(self.reason)

    def save(self) -> None:
        own = {key: _days(field) for key, field in self.own.items() if field.text().strip()}
        windows = Windows(screening=_days(self.screening), later=_days(self.later), later_by_fact=own)
        self._workspace.protocols.set_windows(self._trial, windows, required_text(self.reason))


def _days(field: TextField) -> int:
    text = required_text(field)
    if not (text.isdecimal() and len(text) < 5 and int(text) <= MOST_DAYS):
        raise FieldError(field, tr("{name}: give whole days, from 0 to 3660.", name=field.accessibleName()))
    return int(text)
