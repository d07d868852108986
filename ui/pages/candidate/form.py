"""A checkpoint's form, generated from the facts that its criteria read."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from criteria.catalog.facts import Fact
from criteria.translation import tr
from ui.pages.candidate.answer_field import AnswerField
from ui.pages.candidate.field import EditingField, Field
from ui.pages.candidate.medication_field import MedicationField, ReviewField
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.result_field import ResultField
from ui.pages.candidate.section import Section
from ui.pages.candidate.sheet_field import SheetField
from ui.widgets.text import Label, TextField


class CheckpointForm(QStackedWidget):
    """`opening` are the fields of the first section, which is about the visit and not about any fact."""

    section_wanted = Signal(int)
    finished = Signal()

    def __init__(self, record: OpenRecord, opening: list[Field]) -> None:
        super().__init__()
        self._record = record
        self._answer_dates: list[tuple[Label, Label, TextField]] = []
        protocol = record.protocol
        self.sections = [Section(record, tr("Consent and dates"), opening)]
        for title, facts in groupby(protocol.facts_at(record.checkpoint), key=lambda fact: fact.section):
            self.sections.append(self._section(title, list(facts)))
        if protocol.reads_medications(record.checkpoint):
            self.sections.append(Section(record, tr("Medications"), [MedicationField(record), ReviewField(record)]))
        self.fields = {field.key: field for section in self.sections for field in section.fields}
        for index, section in enumerate(self.sections):
            self.addWidget(section)
            section.finished.connect(partial(self._go_past, index))
        for field in self.fields.values():
            field.refresh()
            if isinstance(field, EditingField):
                field.restore_draft()

    def refresh(self) -> None:
        """Sections that are out of sight catch up when they are turned to, but for a sheet, whose tally is on show."""
        current = self.sections[self.currentIndex()]
        current.refresh()
        for field in self.fields.values():
            if isinstance(field, SheetField) and field not in current.fields:
                field.follow_record()
        for dated, caption, source in self._answer_dates:
            dated.setText(tr("Answers are dated {day}", day=self._record.chart.today))
            for widget in (dated, caption, source):
                widget.setVisible(self._record.may_write)

    def go_to(self, key: str) -> None:
        field = self.fields[key]
        index = next(index for index, section in enumerate(self.sections) if field in section.fields)
        self.section_wanted.emit(index)
        self.sections[index].enter(field)

    def _section(self, title: str, facts: list[Fact]) -> Section:
        if all(fact.is_result for fact in facts):
            return Section(self._record, title, [self._result_field(fact) for fact in facts])
        source = TextField(tr("Source of the answers in {section}", section=title), tr("Document, if any"))
        source.setFixedWidth(source.fontMetrics().horizontalAdvance("0") * 22)
        fields = [
            self._result_field(fact) if fact.is_result else AnswerField(self._record, fact, source.text)
            for fact in facts
        ]
        self._answer_dates.append((Label("", "small"), Label(tr("and sourced to"), "small"), source))
        section = Section(self._record, title, fields, *self._answer_dates[-1])
        source.returnPressed.connect(section.enter)
        return section

    def _result_field(self, fact: Fact) -> Field:
        return SheetField(self._record, fact) if fact.type == "score" else ResultField(self._record, fact)

    def _go_past(self, index: int) -> None:
        for later, section in list(enumerate(self.sections))[index + 1 :]:
            if section.shown_fields():
                self.section_wanted.emit(later)
                section.enter()
                return
        self.finished.emit()
