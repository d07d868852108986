"""The sections of a form, such as "Laboratory": the list from which one is chosen, and the page with its fields."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPoint,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QHideEvent, QIcon, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from criteria.base.messages import Message, listed, tr, trn
from criteria.base.statuses import Status
from criteria.cases.sheets import Sheet
from ui.kit.editors.choices import ENTER_KEYS, ChoiceButtons
from ui.kit.theme import ICONS, Tone, colors, tone_of_status
from ui.kit.widgets.layouts import LayoutItem, column, row, scrolling
from ui.kit.widgets.panels import Card, Rule
from ui.kit.widgets.text import Button, Label, plain_tooltip
from ui.pages.candidate.answer_field import AnswerField
from ui.pages.candidate.field import Field, paint_progress
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.result_field import SheetField

_Index = QModelIndex | QPersistentModelIndex
# The room kept around the focused control, so that its caption and its error are in view too.
_SCROLL_MARGIN = 70


class Completion(NamedTuple):
    """How far a section has got, as the list of sections shows it."""

    tone: Tone | None = None
    tally: str = ""
    words: str = ""  # For the tooltip and the screen reader.


def unsaved() -> Completion:
    return Completion(Tone.REVIEW, tr("draft"), tr("Something here is not saved yet"))


class ListedPanel(NamedTuple):
    """What can be shown in the form's place, such as the plan."""

    icon: str
    build: Callable[[], QWidget]


class SectionList(QListWidget):
    """The form's sections, each with its progress. Under a rule come the panels, which have icons instead."""

    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Sections"))
        self.setProperty("role", "sections")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 16 + 72)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setItemDelegate(_Painter(self))
        self.progress: dict[int, Completion] = {}
        self.first_panel = 0

    def show_progress(self, index: int, progress: Completion) -> None:
        if self.progress.get(index) != progress:
            self.progress[index] = progress
            self.item(index).setToolTip(progress.words)
            self.item(index).setData(Qt.ItemDataRole.AccessibleDescriptionRole, progress.words)
            self.viewport().update()

    def set_titles(self, titles: list[str], panel_icons: Mapping[str, str]) -> None:
        self.clear()
        self.progress, self.first_panel = {}, len(titles)
        self.addItems([*titles, *panel_icons])
        for index, icon in enumerate(panel_icons.values(), self.first_panel):
            self.item(index).setIcon(QIcon(str(ICONS / f"{icon}.svg")))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Right):
            self.opened.emit()
        else:
            super().keyPressEvent(event)


class _Painter(QStyledItemDelegate):
    def __init__(self, sections: SectionList) -> None:
        super().__init__(sections)
        self._sections = sections

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        """On a short screen the rows move closer together, so that the list need not scroll."""
        line, share = option.fontMetrics.height(), self._sections.viewport().height() // self._sections.count()
        return QSize(0, min(max(share, line + 6), line + 20))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        tone, tally, _ = self._sections.progress.get(index.row(), Completion())
        box, chosen = QRectF(option.rect).adjusted(1, 1, -1, -1), colors()
        is_current = index.row() == self._sections.currentRow()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_current or option.state & QStyle.StateFlag.State_MouseOver:
            has_focus = is_current and self._sections.hasFocus()
            painter.setPen(QPen(QColor(chosen.accent), 1.5) if has_focus else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(QColor(chosen.selection if is_current else chosen.raised))
            painter.drawRoundedRect(box, 6, 6)
        if index.row() == self._sections.first_panel:
            painter.fillRect(option.rect.x() + 8, option.rect.y(), option.rect.width() - 16, 1, QColor(chosen.outline))
        symbol = QRectF(box.left() + 8, box.center().y() - 7, 14, 14)
        if tone or index.row() < self._sections.first_panel:
            paint_progress(painter, symbol, tone)
        else:
            self._sections.item(index.row()).icon().paint(painter, symbol.toRect().adjusted(-1, -1, 1, 1))
        words, metrics = box.adjusted(30, 0, -8, 0), option.fontMetrics
        painter.setPen(QColor(chosen.muted))
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, tally)
        room = int(words.width()) - metrics.horizontalAdvance(tally) - 4
        painter.setPen(QColor(chosen.accent if is_current else chosen.text))
        title = metrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, room)
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, title)
        painter.restore()


@dataclass(frozen=True)
class Outline:
    """What a section holds. This is enough to tell how far it has got, without making its widgets."""

    title: Message
    keys: tuple[str, ...]
    is_optional: bool = False  # No criterion reads it, so Enter does not lead into it.

    def progress(self, record: OpenRecord) -> Completion:
        """This goes by the record alone, since nothing can have been typed in a section that is not yet built."""
        needed = [key for key in self.keys if key in record.needed]
        answered = [key for key in self.keys if record.is_answered(key)]
        return progress_of(record, self.keys, needed, answered, self._sheet_tally(record))

    def _sheet_tally(self, record: OpenRecord) -> str:
        for fact in filter(None, map(record.protocol.catalog.facts.get, self.keys)):
            if fact.type == "score":
                sheet = present.item.value if (present := record.present(fact)) else None
                answered = len(sheet.present) + len(sheet.absent) if isinstance(sheet, Sheet) else 0
                return f"{answered}/{len(fact.items)}"
        return ""


def progress_of(
    record: OpenRecord, keys: Collection[str], needed: Collection[str], answered: Collection[str], sheet_tally: str
) -> Completion:
    done = len(set(answered) - set(needed))
    tally = sheet_tally or (f"{done}/{done + len(needed)}" if needed else "")
    for status, words in (
        (Status.FAIL, tr("A criterion fails on what is entered here")),
        (Status.WAIT, tr("A washout is not clear")),
    ):
        if not record.keys_behind(status).isdisjoint(keys):
            return Completion(tone_of_status(status), tally, words)
    if needed:
        words = trn("{count} still needed", "{count} still needed", len(needed))
        return Completion(Tone.MISSING if done else None, tally, words)
    return Completion(Tone.GOOD if done else Tone.NEUTRAL, tally, tr("Nothing more is needed here"))


class FormSection(Card):
    """One page of the form. A question whose answer could no longer change any criterion is folded away."""

    finished = Signal()

    def __init__(self, record: OpenRecord, title: Message, fields: Sequence[Field], *extras: LayoutItem) -> None:
        self.record, self.title, self.fields = record, title, list(fields)
        self._rows: dict[Field, QWidget] = {}
        self.unfold = Button("", self._toggle_folded, "link")
        self._shows_folded = False
        self._body = body = column(row(self.unfold, None), None, spacing=8)
        body.setContentsMargins(16, 0, 12, 12)
        self._area = scrolling(body)
        content = self._area.widget()
        assert content is not None
        self._content = content
        head = row(Label(str(title), "heading"), None, *extras)
        head.setContentsMargins(16, 8, 12, 0)
        super().__init__(head, (self._area, 1), margin=2)
        self.setAccessibleName(str(title))
        for field in fields:
            field.advanced.connect(partial(self._advance_from, field))
            self.destroyed.connect(field.deleteLater)  # A field that was never on show has no parent to delete it.
        # Scrolling waits for the event loop, by which time the layout has caught up with whatever moved the focus.
        self._scroll_timer = QTimer(self, singleShot=True, interval=0)
        self._scroll_timer.timeout.connect(self._scroll_to_focus)
        self._is_new_visit = True
        content.installEventFilter(self)
        self._was_scrolled_by_hand = self._folds_when_pointer_leaves = False
        if any(isinstance(field, SheetField) for field in fields):
            # A sheet is about as tall as the view. A scroll bar that came and went would push its answers sideways.
            self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._area.verticalScrollBar().rangeChanged.connect(self._follow_layout)  # An error has appeared, say.
        self._area.verticalScrollBar().actionTriggered.connect(self._scrolled_by_hand)

    def refresh(self, *, hold_still: bool = False) -> None:
        """Call this only while the section is on show. The first call adds the fields, which are slow to style.

        Folding a row puts another in its place, where it could take an answer that was not meant for it. So only
        rows below the one being answered fold, and after a click they wait until the pointer has left the section.
        With `hold_still`, which is for changes that the user did not make, none folds.
        """
        is_new_visit, self._is_new_visit = self._is_new_visit, False
        for index, field in enumerate(() if self._rows else self.fields):
            holder = self._rows[field] = QWidget()
            self._body.insertWidget(index, holder)
            holder.setLayout(column(Rule(), field, spacing=8))
            holder.show()
        for field in self.fields:
            field.refresh()
            field.show_sign()
        here = next((index for index, field in enumerate(self.fields) if field.has_focus), 0)
        self._folds_when_pointer_leaves = self._clicked_answer() is not None and self.underMouse()
        held = self.fields if hold_still or self._folds_when_pointer_leaves else self.fields[:here]
        self.fold(sparing=[field for field in held if not (is_new_visit or self._rows[field].isHidden())])

    def leaveEvent(self, event: QEvent) -> None:
        if self._folds_when_pointer_leaves and self.isVisible():
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._is_new_visit = True
            self._content.setMinimumHeight(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._clicked_answer():
            self._scroll_timer.start()
        return False

    def fold(self, sparing: Sequence[Field] = ()) -> None:
        folding = [field for field in self.fields if field.may_fold and (self._shows_folded or field not in sparing)]
        for field, holder in self._rows.items():
            hidden = field in folding and not self._shows_folded
            if holder.isHidden() != hidden:
                holder.setHidden(hidden)
        show = tr("Show what is not needed ({count})", count=len(folding))
        hide = tr("Fold away what is not needed ({count})", count=len(folding))
        self.unfold.rename(hide if self._shows_folded else show)
        labels = (field.label for field in folding if isinstance(field, AnswerField))
        self.unfold.setToolTip(plain_tooltip(str(listed(labels))))
        self.unfold.setVisible(bool(folding))

    def shown_fields(self) -> list[Field]:
        return [field for field in self.fields if self._shows_folded or not field.may_fold]

    def _first_on_screen(self, fields: Sequence[Field]) -> Field | None:
        return next((field for field in fields if field.takes_input and not self._rows[field].isHidden()), None)

    def enter(self, field: Field | None = None) -> None:
        """Give the focus to `field`, or else to the first field on show."""
        if field := field or self._first_on_screen(self.fields):
            self._rows[field].show()
            field.enter()
        else:
            self.unfold.setFocus(Qt.FocusReason.TabFocusReason)

    def follow_focus(self) -> None:
        self._was_scrolled_by_hand = False
        self._scroll_timer.start()

    def progress(self) -> Completion:
        if any(field.is_unsaved for field in self.fields):
            return unsaved()
        needed = [field.key for field in self.fields if field.is_needed]
        answered = [field.key for field in self.fields if field.is_answered]
        sheet_tally = next((field.tally for field in self.fields if isinstance(field, SheetField)), "")
        return progress_of(self.record, [field.key for field in self.fields], needed, answered, sheet_tally)

    def _advance_from(self, field: Field) -> None:
        if not self.isVisible():
            return  # Saving brought news of an amendment, and a new form has taken this one's place.
        if following := self._first_on_screen(self.fields[self.fields.index(field) + 1 :]):
            self.enter(following)
        else:
            self.finished.emit()

    def _toggle_folded(self) -> None:
        self._shows_folded = not self._shows_folded
        self.fold()

    def _scrolled_by_hand(self) -> None:
        self._was_scrolled_by_hand = True
        if clicked := self._clicked_answer():
            clicked.clicked_at = None

    def _clicked_answer(self) -> ChoiceButtons | None:
        focused = self.focusWidget()
        return focused if isinstance(focused, ChoiceButtons) and focused.clicked_at is not None else None

    def _follow_layout(self) -> None:
        """Someone who has scrolled away from the focus is reading, and is not pulled back."""
        focused = QApplication.focusWidget()
        if not (self._was_scrolled_by_hand and focused and focused.visibleRegion().isEmpty()):
            self._scroll_timer.start()

    def _scroll_to_focus(self) -> None:
        focused: QWidget | None = QApplication.focusWidget()
        if focused is None or not self._area.isAncestorOf(focused):
            return
        if isinstance(focused, ChoiceButtons) and focused.clicked_at is not None:
            # The next click is aimed at where the next question was, so the one just clicked must stay where it is.
            bar = self._area.verticalScrollBar()
            wanted = bar.value() + focused.mapToGlobal(QPoint()).y() - focused.clicked_at
            if wanted > bar.maximum():  # Making room changes the scroll range, which calls this again.
                self._content.setMinimumHeight(self._area.viewport().height() + wanted)
            bar.setValue(wanted)
        else:
            for holder in self._rows.values():
                if holder.isAncestorOf(focused) and holder.height() < self._area.viewport().height():
                    self._area.ensureWidgetVisible(holder, 0, 0)
            self._area.ensureWidgetVisible(focused, 0, _SCROLL_MARGIN)
