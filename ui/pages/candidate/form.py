"""A checkpoint's form, generated from the facts that its criteria read."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from criteria.base.messages import Message, data_text, msg, tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED
from criteria.catalog.facts import Fact
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.candidate.answer_field import AnswerField
from ui.pages.candidate.field import EditingField, Field, mouse_button
from ui.pages.candidate.medications.field import MedicationField
from ui.pages.candidate.medications.review import ReviewField
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.result_field import ResultField, SheetField
from ui.pages.candidate.section import Completion, FormSection, Outline


class CheckpointForm(QStackedWidget):
    """Shows one section at a time. `opening` are the fields of the first, which is about the visit itself.

    Widgets are slow to make, so any other section is built when it is first turned to, or at once if it holds a draft.
    `outlines` and `keys` cover every section, whereas `fields` has only those that have been built.
    """

    section_wanted = Signal(int)
    finished = Signal()

    def __init__(self, record: OpenRecord, opening: list[Field]) -> None:
        super().__init__()
        self._record = record
        self._answer_dates: list[tuple[Label, Label, TextField]] = []
        self._sources: dict[Message, TextField] = {}  # By section, the box that names the source of its answers.
        self._built: dict[int, FormSection] = {}
        self.fields: dict[str, Field] = {}
        self.outlines = [Outline(msg("Consent and dates"), tuple(field.key for field in opening))]
        for title, facts in groupby(record.protocol.facts_at(record.checkpoint), key=lambda fact: fact.section):
            self.outlines.append(Outline(data_text(title), tuple(fact.key for fact in facts)))
        is_read = record.protocol.reads_medications(record.checkpoint)
        medications = (MEDICATIONS, MEDICATIONS_REVIEWED) if is_read else (MEDICATIONS,)
        self.outlines.append(Outline(msg("Medications"), medications, is_optional=not is_read))
        self.keys = {key: index for index, outline in enumerate(self.outlines) for key in outline.keys}
        self.current = self._adopt(0, FormSection(record, self.outlines[0].title, opening))
        for key in self.keys:
            if record.draft(record.draft_name(key)):
                self.field(key)

    def section(self, index: int) -> FormSection:
        return self._built.get(index) or self._adopt(index, self._section(self.outlines[index]))

    def field(self, key: str) -> Field:
        self.section(self.keys[key])
        return self.fields[key]

    def wants(self, key: str) -> bool:
        """Whether the field needs the user: a criterion is waiting for it, or it holds something unsaved."""
        field = self.fields.get(key)
        return (field.is_needed or field.is_unsaved) if field else key in self._record.needed

    def progress(self, index: int) -> Completion:
        return self._built[index].progress() if index in self._built else self.outlines[index].progress(self._record)

    def turn_to(self, index: int) -> None:
        self.current = self.section(index)
        self.setCurrentWidget(self.current)
        self.refresh()

    def refresh(self, *, hold_still: bool = False) -> None:
        """A hidden section catches up when it is turned to. A score sheet cannot wait, since its tally is on show."""
        self.current.refresh(hold_still=hold_still)
        for field in self.fields.values():
            if isinstance(field, SheetField) and field not in self.current.fields:
                field.follow_record()
        for dated, caption, source in self._answer_dates:
            dated.setText(tr("Answers are dated {day}.", day=self._record.chart.today))
            for widget in (dated, caption, source):
                widget.setVisible(self._record.may_write)

    def go_to(self, key: str) -> None:
        self.section_wanted.emit(self.keys[key])
        self.section(self.keys[key]).enter(self.fields[key])

    def take_over_from(self, old: "CheckpointForm", focused: QWidget | None) -> None:
        """Put the user where they were in the form that this one replaces. Their typing has come back as drafts."""
        titles = [outline.title for outline in self.outlines]
        for index, title in enumerate(titles):
            if title in old._sources and (source := old._sources[title].text()):
                self.section(index)
                if title in self._sources:
                    self._sources[title].setText(source)
        if old.current.title in titles:
            self.section_wanted.emit(titles.index(old.current.title))
        was = next((field for field in old.fields.values() if focused and field.isAncestorOf(focused)), None)
        if was is None or was.key not in self.keys:
            return
        field = self.field(was.key)
        self.go_to(was.key)
        if isinstance(was, EditingField) and isinstance(field, EditingField):
            for name, control in field.editor.controls.items():
                if was.editor.controls.get(name) is focused and control.isVisible():
                    control.setFocus()
                    if isinstance(control, QLineEdit) and isinstance(focused, QLineEdit):
                        # The draft holds a date as it was understood, but the user may be in the middle of it.
                        control.setText(focused.text())
                        control.setCursorPosition(focused.cursorPosition())

    def _adopt(self, index: int, section: FormSection) -> FormSection:
        self._built[index] = section
        self.addWidget(section)
        section.finished.connect(partial(self._go_past, index))
        for field in section.fields:
            self.fields[field.key] = field
            field.refresh()
            if isinstance(field, EditingField):
                field.restore_draft()
        return section

    def _section(self, outline: Outline) -> FormSection:
        title = outline.title
        if MEDICATIONS in outline.keys:
            rows = MedicationField(self._record)
            review = [] if outline.is_optional else [ReviewField(self._record, rows)]
            return FormSection(self._record, title, [rows, *review])
        facts = [self._record.protocol.catalog.facts[key] for key in outline.keys]
        links = self._report_links(outline)
        if all(fact.is_result for fact in facts):
            return FormSection(self._record, title, [self._result_field(fact) for fact in facts], *links)
        name = tr("Source of the answers in {section}", section=title)
        source = self._sources[title] = TextField(name, tr("Such as clinic notes"))
        source.setFixedWidth(source.fontMetrics().horizontalAdvance("0") * 22)
        fields = [
            self._result_field(fact) if fact.is_result else AnswerField(self._record, fact, source.text)
            for fact in facts
        ]
        self._answer_dates.append((Label("", "small"), Label(tr("Source:"), "small"), source))
        section = FormSection(self._record, title, fields, *links, *self._answer_dates[-1])
        source.returnPressed.connect(section.enter)
        return section

    def _report_links(self, outline: Outline) -> list[Button]:
        """A section with tests that come on an everyday report leads to the grid, where they are quicker to enter."""
        panels = self._record.protocol.catalog.panels.values()
        if self._record.may_write and any(key in panel for panel in panels for key in outline.keys):
            return [mouse_button(tr("Enter a report (Ctrl+T)"), self._record.report_wanted.emit)]
        return []

    def _result_field(self, fact: Fact) -> Field:
        return SheetField(self._record, fact) if fact.type == "score" else ResultField(self._record, fact)

    def _go_past(self, index: int) -> None:
        for later in range(index + 1, len(self.outlines)):
            if not self.outlines[later].is_optional and (section := self.section(later)).shown_fields():
                self.section_wanted.emit(later)
                section.enter()
                return
        self.finished.emit()
