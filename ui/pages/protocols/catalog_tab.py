"""The facts and drugs that a draft declares for itself."""

from PySide6.QtWidgets import QWidget

from criteria.authoring.catalog_edits import Declared, declared
from criteria.authoring.yaml_edits import with_value
from criteria.base.errors import InputError
from criteria.base.messages import tr
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label
from ui.pages.protocols.catalog_dialogs import DrugDialog, FactDialog
from ui.pages.protocols.draft_session import Session

_DIALOGS = {"facts": FactDialog, "drugs": DrugDialog}


class CatalogTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        columns: list[Column[Declared]] = [
            Column(tr("Label"), lambda each: each.label, strong=True, widest=340),
            Column(tr("Name in rules"), lambda each: each.name),
            Column(tr("What it is"), lambda each: each.description, stretch=True, muted=True),
        ]
        self.table = Table(tr("The protocol's own facts and drugs"), columns, lambda each: each[:2])
        self.table.when_empty = tr("This draft declares no facts or drugs of its own.")
        self.add_fact = Button(tr("Add a lab test or fact…"), lambda: FactDialog(self, session, None).open())
        self.add_drug = Button(tr("Add a drug…"), lambda: DrugDialog(self, session, None).open())
        self.change, self.remove = Button(tr("Change…"), self._change), Button(tr("Remove"), self._remove)
        note = Label(
            tr("Add here only what Screener does not know. A fact is asked for once a rule reads it."),
            "muted",
            wrap=True,
        )
        tools = row((note, 1), self.add_fact, self.add_drug, self.change, self.remove)
        self.setLayout(column(tools, (self.table, 1), spacing=10))
        self.table.opened.connect(self.change.click)
        self.table.selected.connect(self._offer_actions)

    def load(self) -> None:
        self.table.set_rows(declared(self._session.protocol))

    def _offer_actions(self) -> None:
        chosen = self.table.current()
        self.change.setEnabled(chosen is not None and chosen.section in _DIALOGS)
        self.remove.setEnabled(chosen is not None)

    def _change(self) -> None:
        if chosen := self.table.current():
            _DIALOGS[chosen.section](self, self._session, chosen).open()

    def _remove(self) -> None:
        if chosen := self.table.current():
            with self._session.page.message.reporting():
                try:
                    self._session.apply(with_value(self._session.draft.text, chosen[:2], None))
                except InputError:
                    cause = tr("“{label}” is still in use.", label=chosen.label)
                    raise InputError(cause, tr("Change the rules or drugs that name it first.")) from None
