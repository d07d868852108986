"""The tab and forms for the facts and drugs that a draft declares for itself, and the form for the trial's details."""

from itertools import takewhile
from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from criteria.authoring.declarations import type_labels
from criteria.authoring.edits import (
    Declared,
    choices_from,
    declared,
    name_from,
    units_from,
    with_details,
    with_drug,
    with_fact,
)
from criteria.authoring.yaml_edits import with_value
from criteria.base.errors import InputError
from criteria.base.messages import in_sentence, tr
from criteria.base.statuses import SCREENING
from ui.kit.dialogs.form import FieldError, FormDialog, required_text
from ui.kit.editors.choices import ChoiceBox
from ui.kit.widgets.choosers import OneOf
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.protocols.draft_session import Session
from ui.pages.protocols.rich_text import TextBox


class FactDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, old: Declared | None) -> None:
        title = tr("Change “{label}”", label=old.label) if old else tr("Add a lab test or another fact")
        super().__init__(parent, title, tr("Save to the draft"), width=640)
        self._session, self._old = session, old
        self.label, self.key = TextField(tr("Label"), tr("As the form shows it")), TextField(tr("Name in rules"))
        self.type = ChoiceBox(tr("Type"), {key: label for key, label in type_labels().items() if key != "score"})
        kinds = {"current": tr("It can change, so it expires"), "history": tr("It is history, and does not expire")}
        self.kind = OneOf(tr("Over time"), kinds)
        self.units, self.choices = TextBox(tr("Units"), lines=3), TextBox(tr("Choices"), tr("One to a line"), lines=4)
        self.units.setPlaceholderText(
            tr("One to a line; each other unit with its worth in the first:\nU/L\nµkat/L = 60")
        )
        self.prompt = TextField(tr("Help"), tr("Optional: shown beside the field"))
        for field in (self.label, self.key, self.type, self.kind, self.units, self.choices, self.prompt):
            self.form.add(field)
        self.body.addStretch(1)
        if old:
            self._fill(old)
        self._as_opened = self.units.text(), self.choices.text()
        self.label.textChanged.connect(self._suggest_key)
        self.type.currentIndexChanged.connect(self._adapt)
        self._adapt()

    def _fill(self, old: Declared) -> None:
        fact = self._session.protocol.catalog.facts[old.name]
        self.label.setText(fact.label)
        self.key.setText(fact.key)
        self.key.setReadOnly(True)
        self.type.setText(fact.type)
        self.kind.choose("current" if fact.is_current else "history")
        units = old.raw.get("units") or {unit.name: f"{float(unit.factor):.12g}" for unit in fact.units.units}
        self.units.setText("\n".join(f"{unit} = {factor}" for unit, factor in units.items()))
        self.choices.setText("\n".join(f"{key} = {label}" for key, label in fact.choices.items()))
        self.prompt.setText(fact.prompt)

    def _suggest_key(self) -> None:
        if not self._old and not self.key.isModified():
            self.key.setText(name_from(self.label.text()))

    def _adapt(self) -> None:
        self.form.setRowVisible(self.units, self.type.text() in ("result", "number", "positive_negative"))
        self.form.setRowVisible(self.choices, self.type.text() == "choice")
        self.fit()

    def save(self) -> None:
        label, key, fact_type = required_text(self.label), required_text(self.key), self.type.text()
        for field, value in ((self.type, fact_type), (self.kind, self.kind.value)):
            if not value:
                raise FieldError(field, tr("Fill in “{name}”.", name=field.accessibleName()))
        fields: dict[str, Any] = {
            "label": label,
            "type": fact_type,
            "kind": self.kind.value,
            "prompt": self.prompt.text().strip(),
        }
        if not self._old:
            fields["section"] = {"result": "Labs", "positive_negative": "Serology"}.get(fact_type, "")
        if self.form.isRowVisible(self.units) and self.units.text() != self._as_opened[0]:
            fields["units"] = units_from(self.units.text())
        if fact_type == "choice" and self.choices.text() != self._as_opened[1]:
            fields["choices"] = choices_from(self.choices.text())
        self._session.apply(with_fact(self._session.protocol, key, fields, is_new=self._old is None))


class DrugDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, old: Declared | None) -> None:
        intro = tr(
            "A rule can then name the drug or its class. A class of your own is added to those that Screener gives "
            "the drug. Choosing another of Screener's classes replaces them."
        )
        title = tr("Change “{label}”", label=old.label) if old else tr("Add a drug")
        super().__init__(parent, title, tr("Save to the draft"), intro, width=600)
        self._session, drugs = session, session.protocol.catalog.drugs
        self.name, self.names = TextField(tr("Generic name")), TextField(tr("Other names"))
        self.drug_class = QComboBox(editable=True)
        self.drug_class.setAccessibleName(tr("Class"))
        self.drug_class.addItems(["", *(each.label for each in drugs.classes.values())])
        self.form.add(self.name)
        self.form.add(self.drug_class, tr("Choose one, or type a new one."))
        self.form.add(self.names, tr("Brands and other spellings, with commas between them."))
        if old:
            names = old.raw.get("names") or []
            self.name.setText(old.name)
            self.name.setReadOnly(True)
            self.drug_class.setCurrentText(drugs.classes[drugs.find_class(old.raw["class"])].label)
            self.names.setText(names if isinstance(names, str) else ", ".join(names))

    def save(self) -> None:
        name, drug_class = required_text(self.name), self.drug_class.currentText().strip()
        if not drug_class:
            raise FieldError(self.drug_class, tr("Fill in “{name}”.", name=self.drug_class.accessibleName()))
        names = [each.strip() for each in self.names.text().replace("，", ",").split(",") if each.strip()]
        self._session.apply(with_drug(self._session.protocol, name, drug_class, names))


class DetailsDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("The trial's details"), tr("Save to the draft"), width=700)
        self._session, protocol = session, session.protocol
        self.fields: dict[str, TextField | TextBox] = {
            "version": TextField(tr("Version")),
            "title": TextBox(tr("Title"), lines=2),
            "short_title": TextField(tr("Short title")),
            "number_prefix": TextField(tr("Number prefix")),
            "provenance": TextBox(tr("Caution"), tr("Shown until the version is verified"), lines=3),
        }
        for key, field in self.fields.items():
            field.setText(getattr(protocol, key))
            self.form.add(field)
        # Enrollment can be recorded after any procedure that comes before both the treatment and the last step.
        pathway, choices = protocol.pathway, {SCREENING: tr("On passing screening")}
        for step in takewhile(lambda step: step.name != pathway.treatment_starts_at, pathway.steps[1:-1]):
            choices[step.name] = tr("On a date recorded after {step}", step=in_sentence(step.label))
        is_marked = any(each.get("enrolls") for each in protocol.document.get("pathway") or ())
        if is_marked:
            choices = {
                pathway.enrolled_at: tr(
                    "At {step}, as the file's pathway says", step=in_sentence(pathway.label(pathway.enrolled_at))
                )
            }
        self.enrolled = OneOf(tr("Enrolled"), choices)
        self.enrolled.choose(pathway.enrolled_at)
        self.form.add(self.enrolled)

    def save(self) -> None:
        fields = {key: field.text().strip() for key, field in self.fields.items()}
        self._session.apply(with_details(self._session.protocol, fields, self.enrolled.value))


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
        self.table = Table(tr("The protocol's own facts and drugs"), columns, lambda each: each.place)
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
                    self._session.apply(with_value(self._session.draft.text, chosen.place, None))
                except InputError:
                    cause = tr("“{label}” is still in use.", label=chosen.label)
                    raise InputError(cause, tr("Change the rules or drugs that name it first.")) from None
