"""One page of the form: its fields, those folded away, and how far it has got."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from criteria.translation import tr
from criteria.words.phrases import listed
from ui.pages.candidate.answer_field import AnswerField
from ui.pages.candidate.field import Field
from ui.pages.candidate.outline import progress_of
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.section_list import Progress
from ui.pages.candidate.sheet_field import SheetField
from ui.theme import Tone
from ui.widgets.layouts import Item, column, row, scrolling
from ui.widgets.panels import Card, Rule
from ui.widgets.text import Button, Label, plain_tooltip

# Room kept around the focused control, so that its caption and its error are in view too.
_SCROLL_MARGIN = 70


class Section(Card):
    finished = Signal()

    def __init__(self, record: OpenRecord, title: str, fields: Sequence[Field], *extras: Item) -> None:
        self.record, self.title, self.fields = record, title, list(fields)
        self._rows: dict[Field, QWidget] = {}
        self.unfold = Button("", self._toggle_folded, "link")
        self._shows_folded = False
        self._body = body = column(row(self.unfold, None), None, spacing=8)
        body.setContentsMargins(16, 0, 12, 12)
        self._area = scrolling(body)
        head = row(Label(title, "heading"), None, *extras)
        head.setContentsMargins(16, 8, 12, 0)
        super().__init__(head, (self._area, 1), margin=2)
        self.setAccessibleName(title)
        for field in fields:
            field.advanced.connect(partial(self._advance_from, field))
            self.destroyed.connect(field.deleteLater)  # One that was never on show has no parent.
        # After the layout has caught up with whatever moved the focus.
        self._scroll_timer = QTimer(self, singleShot=True, interval=0)
        self._scroll_timer.timeout.connect(self._scroll_to_focus)
        self._area.verticalScrollBar().rangeChanged.connect(self.follow_focus)  # As when an error appears.

    def refresh(self) -> None:
        """For a section that is on show. Its fields join it only then: styling them is most of what opening costs."""
        for index, field in enumerate(() if self._rows else self.fields):
            holder = self._rows[field] = QWidget()
            self._body.insertWidget(index, holder)
            holder.setLayout(column(Rule(), field, spacing=8))
            holder.show()
        for field in self.fields:
            field.refresh()
        self.fold()

    def fold(self) -> None:
        folding = [field for field in self.fields if field.may_fold]
        for field, holder in self._rows.items():
            hidden = field in folding and not self._shows_folded
            if holder.isHidden() != hidden:
                holder.setHidden(hidden)
        words = "Fold away what is not needed ({count})" if self._shows_folded else "Show what is not needed ({count})"
        self.unfold.setText(tr(words, count=len(folding)))
        self.unfold.setAccessibleName(self.unfold.text())
        labels = (field.fact.label for field in folding if isinstance(field, AnswerField))
        self.unfold.setToolTip(plain_tooltip(listed(labels)))
        self.unfold.setVisible(bool(folding))

    def shown_fields(self) -> list[Field]:
        return [field for field in self.fields if self._shows_folded or not field.may_fold]

    def enter(self, field: Field | None = None) -> None:
        """With no field named, the first on show."""
        if field := field or next(iter(self.shown_fields()), None):
            self._rows[field].show()
            field.enter()
        else:
            self.unfold.setFocus(Qt.FocusReason.TabFocusReason)

    def follow_focus(self) -> None:
        self._scroll_timer.start()

    def progress(self) -> Progress:
        if any(field.is_unsaved for field in self.fields):
            return Progress(Tone.REVIEW, tr("draft"), tr("Something here is not saved yet"))
        needed = [field.key for field in self.fields if field.is_needed]
        answered = [field.key for field in self.fields if field.is_answered]
        sheet_tally = next((field.tally for field in self.fields if isinstance(field, SheetField)), "")
        return progress_of(self.record, [field.key for field in self.fields], needed, answered, sheet_tally)

    def _advance_from(self, field: Field) -> None:
        later = self.fields[self.fields.index(field) + 1 :]
        if following := [each for each in later if each.takes_input and not self._rows[each].isHidden()]:
            self.enter(following[0])
        else:
            self.finished.emit()

    def _toggle_folded(self) -> None:
        self._shows_folded = not self._shows_folded
        self.fold()

    def _scroll_to_focus(self) -> None:
        focused: QWidget | None = QApplication.focusWidget()
        if focused and self._area.isAncestorOf(focused):
            for holder in self._rows.values():
                if holder.isAncestorOf(focused) and holder.height() < self._area.viewport().height():
                    self._area.ensureWidgetVisible(holder, 0, 0)
            self._area.ensureWidgetVisible(focused, 0, _SCROLL_MARGIN)
