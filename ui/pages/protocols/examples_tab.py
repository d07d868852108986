"""Trying a draft on its example patients: the tab that lists them, and the form for one of them."""

from itertools import chain

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from criteria.authoring.edits import (
    Typed,
    lacking_in_base,
    patient,
    try_patient,
    typed,
    with_patient,
    with_present_answers,
)
from criteria.authoring.yaml_edits import value_at, with_value
from criteria.base.errors import InputError, Place
from criteria.base.messages import Message, capitalized, data_text, listed, tr
from criteria.base.statuses import MEDICATIONS_REVIEWED, status_label, verdict_label
from criteria.cases.prescribing.schedule_text import USUAL_FREQUENCIES
from criteria.catalog.facts import Fact
from criteria.catalog.routes import SYSTEMIC_ROUTES
from criteria.language.nodes import LabLimit
from criteria.results.assessment import Assessment
from criteria.results.examples import ExampleRun
from ui.kit.dialogs.form import FieldError, FormDialog, required_text
from ui.kit.theme import Tone, tone_of_verdict
from ui.kit.widgets.choosers import Filter, SearchField
from ui.kit.widgets.layouts import column, holding, row, scrolling
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.protocols.criterion_dialog import PAUSE_MS
from ui.pages.protocols.draft_session import Session, loaded
from ui.pages.protocols.rich_text import Reader, heading, paragraph, status_row, table


def _assessment_parts(assessment: Assessment) -> list[str]:
    rows = []
    for each in sorted(assessment.criteria, key=lambda each: each.status.passes):
        label, title = status_label(each.status, each.criterion.kind), f"{each.code} {data_text(each.criterion.title)}"
        rows.append(status_row(each.status, label, title, each.explanation))
    return [paragraph(assessment.summary, "strong"), table((25, 75), rows)]


def _how_to_answer(fact: Fact) -> str:
    number = tr("a number and {unit}", unit=fact.units.first.name) if fact.units.units else tr("a number")
    hints = {
        "yes_no": tr("yes or no"),
        "positive_negative": tr("positive or negative"),
        "date": tr("a date"),
        "choice": ", ".join(fact.choices),
        "score": tr("the total, or the items present"),
    }
    return hints.get(fact.type, number)


class ExampleDialog(FormDialog):
    """`name` is None for the base patient, and empty for a new example. The facts in `first` are put at the top."""

    def __init__(self, parent: QWidget, session: Session, name: str | None, first: frozenset[str]) -> None:
        title = tr("Example patient")
        intro = tr("Type only what differs from the base patient, in gray. Saving makes the answers the expected ones.")
        if name is None:
            title = tr("Base patient")
            intro = tr("A synthetic patient who meets everything. Each example starts from these values.")
        super().__init__(parent, title, tr("Save to the draft"), intro)
        self._session, self._name, protocol = session, name, session.protocol
        self._own, self._base = patient(protocol, name) if name != "" else {}, patient(protocol, None)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.try_out)
        self.name = TextField(tr("Name"), tr("What it shows, such as: ALT just over the limit"))
        self.name.setText(name or "")
        self.name.setReadOnly(bool(name))
        checkpoints = {key: str(protocol.pathway.label(key)) for key in protocol.checkpoints}
        self.checkpoint = Filter(tr("Checkpoint"), checkpoints, self._pause.start)
        self.checkpoint.choose(self._own.get("checkpoint") or self._base.get("checkpoint") or "")
        self._first_checkpoint = self.checkpoint.value
        self.search = SearchField(tr("Find a field"), tr("Find a field"))
        self.result_view = Reader(tr("The draft's answers"), margin=10)
        self.facts: dict[str, tuple[TextField, ...]] = {}
        self.others: dict[Place, TextField] = {}
        self._list, self._lines = column(spacing=6), dict[QWidget, str]()
        self._add_facts(first)
        self._add_others()
        self._as_opened = {field: field.text() for field in chain(self.others.values(), *self.facts.values())}
        if name is not None:
            self.body.addLayout(row(Label(tr("Name")), (self.name, 1), Label(tr("Checkpoint")), self.checkpoint))
        fields = scrolling(column(self._list, None, margin=2))
        self.body.addLayout(row((column(self.search, (fields, 1)), 1), (self.result_view, 1), spacing=16), 1)
        self.search.textChanged.connect(self._filter)
        self.set_size(1120, 620)
        self.try_out()

    def _add_facts(self, first: frozenset[str]) -> None:
        protocol, own = self._session.protocol, value_at(self._own, ("facts",)) or ()
        facts = dict.fromkeys(fact for name in protocol.checkpoints for fact in protocol.facts_at(name))
        # A laboratory's limit of normal gets a box only if some rule compares with it.
        read = {(part.fact.key, part.side) for part in protocol.parts if isinstance(part, LabLimit)}
        is_example = self._name is not None
        for fact in sorted(facts, key=lambda each: (each.key not in first, is_example and each.key not in own)):
            mine, base = (typed(value_at(each, ("facts", fact.key))) for each in (self._own, self._base))
            label, limits = str(data_text(fact.label)), {}
            value = self._field(label, mine.value, base.value or f"({_how_to_answer(fact)})")
            for side, word in (("low", tr("LLN")), ("high", tr("ULN"))):
                limits[side] = self._field(f"{label}: {word}", getattr(mine, side), f"{word} {getattr(base, side)}")
                limits[side].setFixedWidth(76)
            self.facts[fact.key] = (value, *limits.values())
            self._add_line(label, value, *(field for side, field in limits.items() if (fact.key, side) in read))

    def _add_others(self) -> None:
        protocol = self._session.protocol
        self._add_other(("as_of",), tr("Assessed as of"), "2026-01-15")
        for name, label in protocol.pathway.labels.items():
            self._add_other(("dates", name), str(label), tr("a date"))
        if any(map(protocol.reads_medications, protocol.checkpoints)):
            first_row = ("medications" if self._name is None else "add", 0)
            self._add_other((MEDICATIONS_REVIEWED,), tr("Medication list reviewed on"), tr("a date"))
            self._add_other(
                (*first_row, "order"), tr("Medication: as prescribed"), tr("in one line, or by parts below")
            )
            self._add_other((*first_row, "drug"), tr("Medication: drug"), tr("its name"))
            self._add_other((*first_row, "dose"), tr("Medication: dose"), "20")
            self._add_other((*first_row, "unit"), tr("Medication: unit"), "mg")
            self._add_other((*first_row, "frequency"), tr("Medication: frequency"), ", ".join(USUAL_FREQUENCIES))
            self._add_other((*first_row, "route"), tr("Medication: route"), ", ".join(SYSTEMIC_ROUTES))
            self._add_other((*first_row, "start"), tr("Medication: start"), tr("a date"))
            self._add_other((*first_row, "stop"), tr("Medication: stop"), tr("a date, or ongoing"))

    def _add_other(self, place: Place, label: str, hint: str) -> None:
        self.others[place] = self._field(label, value_at(self._own, place), value_at(self._base, place) or f"({hint})")
        self._add_line(label, self.others[place])

    def _field(self, name: str, text: object, placeholder: object) -> TextField:
        field = TextField(name, str(placeholder))
        field.setText(str(text or ""))
        field.textChanged.connect(lambda _: self._pause.start())
        return field

    def _add_line(self, name: str, *fields: TextField) -> None:
        line = holding(row((Label(name, wrap=True), 2), (row(*fields), 3)))
        self._list.addWidget(line)
        self._lines[line] = name

    def _filter(self) -> None:
        for line, name in self._lines.items():
            line.setVisible(self.search.matches(name))

    def _edited(self, name: str | None, *, keep_layout: bool) -> str:
        def is_changed(*fields: TextField) -> bool:
            return any(field.text() != self._as_opened[field] for field in fields)

        facts = {
            key: Typed(*(each.text().strip() for each in pair)) for key, pair in self.facts.items() if is_changed(*pair)
        }
        others = {place: field.text().strip() for place, field in self.others.items() if is_changed(field)}
        if self.checkpoint.value != self._first_checkpoint:
            others[("checkpoint",)] = self.checkpoint.value
        return with_patient(self._session.protocol, name, facts, others, keep_layout=keep_layout)

    def _tried(self, name: str | None) -> Assessment:
        try:
            return try_patient(loaded(self._edited(name, keep_layout=False)), name)
        except InputError as error:
            if fields := [self.facts[str(step)][0] for step in error.place if step in self.facts]:
                raise FieldError(fields[0], f"{fields[0].accessibleName()}: {error.advice}") from None
            raise FieldError(self.search, str(InputError(error.cause, error.fix, place=error.place[-1:]))) from None

    def try_out(self) -> None:
        try:
            assessment = self._tried("…" if self._name == "" else self._name)
        except InputError as error:
            self.result_view.show_parts(paragraph(error.advice, Tone.BAD))
        else:
            self.result_view.show_parts(heading(self.result_view.accessibleName()), *_assessment_parts(assessment))

    def save(self) -> None:
        name = None if self._name is None else required_text(self.name)
        if self._name == "" and patient(self._session.protocol, name):
            raise FieldError(self.name, tr("Another example has this name."))
        self._tried(name)  # This raises at the field that cannot be read.
        text = self._edited(name, keep_layout=True)
        self._session.apply(text if name is None else with_present_answers(loaded(text), name))


class ExamplesTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._lacking: dict[str, Message] = {}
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
        if self._lacking:
            needs = listed(self._lacking.values())
            text = tr("The rules now need {facts}. Give the base patient a value that passes.", facts=needs)
            self.advice.say(text, Tone.MISSING)
        else:
            # With errors and no runs, the examples could not be read.
            self.advice.say(str(inspection.errors[0]) if inspection.errors and not runs else "", Tone.BAD)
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
            self.detail.show_parts(heading(capitalized(run.name)), *differences, *_assessment_parts(run.assessment))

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
