"""What only an investigator sets for a trial: its verification, its readings and its windows."""

from functools import partial

from PySide6.QtWidgets import QWidget

from criteria.base.messages import data_text, tr
from criteria.base.statuses import MEDICATIONS_REVIEWED
from criteria.protocols.protocol import Protocol, Windows
from screener.actions.protocols import verification_meaning
from screener.reports.criteria_document import window_label
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.dialogs.waiting import wait_for
from ui.kit.widgets.choosers import OneOf
from ui.kit.widgets.panels import Rule
from ui.kit.widgets.text import Label, TextField

_OPEN_AGAIN = " "  # The choice that unsettles an ambiguity. No reading has this key.
MOST_DAYS = 3660


class VerifyDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, protocol: Protocol) -> None:
        intro = tr(
            "Print the criteria and check them against the approved protocol first. Once you sign, new summaries say "
            "that the site has verified version {version} of {id}.",
            version=protocol.version,
            id=protocol.id,
        )
        super().__init__(parent, tr("Verify these criteria"), tr("Sign"), intro, width=600)
        self._workspace, self._protocol = workspace, protocol
        self.approved = TextField(tr("Approved protocol"))
        self.password = TextField(tr("Password"), tr("Sign as {name}", name=workspace.user.name), secret=True)
        self.form.add(self.approved, tr("Its number, version and date."))
        self.form.add(self.password)
        self.body.insertWidget(0, Label(f"“{verification_meaning()}”", "strong", wrap=True))

    def save(self) -> None:
        approved, password = required_text(self.approved), required_text(self.password)
        self.password.selectAll()
        sign = partial(self._workspace.protocols.verify, self._protocol.id, self._protocol.digest, approved, password)
        wait_for(self, tr("Signing"), sign)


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
