"""One line of a list under review: its words and dates on the left, and what was understood of them on the right."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from math import ceil
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit, QWidget

from criteria.base.messages import capitalized, data_text, tr
from criteria.cases.schedules import DAILY
from criteria.catalog.catalog import Catalog
from criteria.wording.phrases import dates_text, dosing_text
from screener.importers.medications.lines import ONGOING, ListLine
from screener.importers.medications.review import LineState, ReviewedLine, without_unread
from ui.kit.editors.choices import ENTER_KEYS, ChoiceBox
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import class_text, equivalent_text, with_dots
from ui.kit.theme import Tone, colors
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import clear, column, holding, order_tabs, row
from ui.kit.widgets.panels import Rule
from ui.kit.widgets.text import Button, Label, unbroken_dates
from ui.pages.candidate.field import Note

TONES = {
    LineState.REFUSED: Tone.BAD,
    LineState.IN_DOUBT: Tone.REVIEW,
    LineState.CAUTION: Tone.MISSING,
    LineState.NEW: Tone.GOOD,
    LineState.PRESENT: Tone.NEUTRAL,
    LineState.LEFT_OUT: Tone.NEUTRAL,
}
SHARES = (3, 4)  # Of the width, for the words and for what was understood.
_SHARE_FOR_OFFERS = 0.42  # Of the dialog's width. Offers that need more stand under one another.


def state_label(state: LineState) -> str:
    return {
        LineState.REFUSED: tr("Unreadable"),
        LineState.IN_DOUBT: tr("Check"),
        LineState.CAUTION: tr("Caution"),
        LineState.NEW: tr("New"),
        LineState.PRESENT: tr("On the list"),
        LineState.LEFT_OUT: tr("Left out"),
    }[state]


def amended(line: ListLine, **changes: Any) -> ListLine:
    doubts = tuple(doubt for doubt in line.doubts if doubt.about not in changes)
    if "text" in changes:
        changes["is_checked"] = False  # The user's word was for other words.
    return replace(line, doubts=doubts, **changes)


class OrderWords(QTextEdit):
    """A field that grows to show all of its words, and underlines those that were not understood."""

    stepped = Signal(int)  # The user wants the line below (1) or above (-1).

    def __init__(self, name: str, text: str) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setProperty("role", "field")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._unread: tuple[tuple[int, int], ...] = ()
        self.setPlainText(text)
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(max(ceil(self.document().size().height()), self.fontMetrics().height() + 2) + 10)

    def mark(self, unread: tuple[tuple[int, int], ...]) -> None:
        self._unread, text, marks = unread, self.toPlainText(), []
        for span in unread:
            # Qt counts in UTF-16, where a rare Chinese character takes two places.
            start, end = (len(text[:each].encode("utf-16-le", "replace")) // 2 for each in span)
            mark = QTextEdit.ExtraSelection()
            cursor, style = QTextCursor(self.document()), QTextCharFormat()
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            style.setUnderlineColor(colors().ink(Tone.MISSING))
            style.setBackground(colors().wash(Tone.MISSING))
            mark.cursor, mark.format = cursor, style
            marks.append(mark)
        self.setExtraSelections(marks)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.extraSelections():
            self.mark(self._unread)
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}
        move = QTextCursor.MoveOperation.Up if event.key() == Qt.Key.Key_Up else QTextCursor.MoveOperation.Down
        if event.key() in ENTER_KEYS:
            self.stepped.emit(1)
        elif event.key() in steps and not self.textCursor().movePosition(move):
            self.stepped.emit(steps[event.key()])
        else:
            super().keyPressEvent(event)


class LineEditor(QWidget):
    """`remembered` gives the class that a drug of this name was last given, or ""."""

    edited = Signal()

    def __init__(
        self, line: ListLine, catalog: Catalog, today: Callable[[], date], remembered: Callable[[str], str]
    ) -> None:
        super().__init__()
        self.line, self._catalog, self._remembered = line, catalog, remembered
        self.reviewed: ReviewedLine | None = None
        number = line.number
        self.taken = CheckBox(str(number))
        self.taken.setAccessibleName(tr("Take line {number}", number=number))
        self.taken.setFixedWidth(self.fontMetrics().horizontalAdvance("000") + 30)
        self.words = OrderWords(tr("Line {number}", number=number), line.text)
        self.start = DateEdit(tr("First dose of line {number}", number=number), today, partial=True, timed=True)
        self.stop = DateEdit(tr("Last dose of line {number}", number=number), today, partial=True, timed=True)
        self.ongoing = CheckBox(tr("Ongoing"))
        self.ongoing.setAccessibleName(tr("Line {number} is ongoing", number=number))
        self.badge, self.understood, self.remarks = Badge(), Note(), Note("small")
        self.objection, self.caution = Note(), Note()
        self.checked = CheckBox(tr("I have checked this line, and it is right"))
        self.drug_class: ChoiceBox | None = None
        self._offers, self._offered = row(spacing=4), ""
        self._lay_out()
        self._show_line()
        self.taken.toggled.connect(lambda is_taken: self.change(is_left_out=not is_taken))
        self.words.textChanged.connect(lambda: self.change(text=self.words.toPlainText().replace("\n", " ")))
        self.start.textChanged.connect(lambda text: self.change(start=text.strip()))
        self.stop.textChanged.connect(lambda text: self.change(stop=text.strip()))
        self.ongoing.toggled.connect(lambda is_ongoing: self.change(stop=ONGOING if is_ongoing else ""))
        self.checked.toggled.connect(lambda is_checked: self.change(is_checked=is_checked))

    def _lay_out(self) -> None:
        for field in (self.start, self.stop):
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("00-May-0000") + 50)
        self._from = holding(row(Label(tr("From"), "muted"), self.start, spacing=6))
        self._to = holding(row(Label(tr("To"), "muted"), self.stop, self.ongoing, spacing=6))
        self.state = holding(row(self.badge, None))
        self.state.setFixedWidth(max(Badge(text=state_label(each)).sizeHint().width() for each in LineState))
        typed = holding(column(self.words, row(self._from, self._to, None), None, spacing=3))
        notes = (self.understood, self.remarks, self.objection, self.caution)
        said = holding(column(*notes, self._offers, self.checked, None, spacing=2))
        said.setContentsMargins(0, 5, 0, 0)
        for part in (typed, said):  # The columns of all lines must be as wide, whatever each holds.
            policy = part.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            part.setSizePolicy(policy)
        typed.setMinimumWidth(2 * self.start.minimumWidth() + self.fontMetrics().horizontalAdvance("0") * 22)
        cells = row(self.taken, (typed, SHARES[0]), self.state, (said, SHARES[1]))
        for short in (self.taken, self.state):
            short.setFixedHeight(self.fontMetrics().height() + 12)
            cells.setAlignment(short, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(cells, Rule(), spacing=3))

    def change(self, **changes: Any) -> None:
        self.amend(**changes)
        self.edited.emit()

    def amend(self, **changes: Any) -> None:
        """Changes the line without telling anyone, as when many are changed at once."""
        self.line = amended(self.line, **changes)
        self._show_line()

    def _show_line(self) -> None:
        line, is_ongoing = self.line, self.line.stop == ONGOING
        for box, is_ticked in (
            (self.taken, not line.is_left_out),
            (self.ongoing, is_ongoing),
            (self.checked, line.is_checked),
        ):
            with QSignalBlocker(box):
                box.setChecked(is_ticked)
        for field, text in ((self.start, line.start), (self.stop, "" if is_ongoing else line.stop)):
            if field.text().strip() != text:
                with QSignalBlocker(field):
                    field.setText(text)
        self.stop.setPlaceholderText("" if is_ongoing else self.start.placeholderText())

    def show_review(self, reviewed: ReviewedLine) -> None:
        if reviewed == self.reviewed:
            return
        self.reviewed, line, state = reviewed, reviewed.line, reviewed.state
        is_taken = state is not LineState.LEFT_OUT
        self.badge.set(TONES[state], state_label(state))
        self.words.setReadOnly(not is_taken)
        self.words.mark(reviewed.unread)
        for part, has_use in (
            (self._from, line.start or reviewed.lacks_start),
            (self._to, line.stop or reviewed.lacks_stop),
        ):
            part.setVisible(is_taken and bool(has_use or part.isAncestorOf(self.window().focusWidget() or self)))
        self.understood.say(unbroken_dates("\n".join(self._row_texts(reviewed))))
        self.remarks.say(self._remarks(reviewed))
        objections = [reviewed.error, *reviewed.doubts] if is_taken else []
        self.objection.say("\n".join(filter(None, objections)), Tone.BAD if reviewed.error else Tone.REVIEW)
        self.caution.say(unbroken_dates("\n".join(reviewed.cautions)), Tone.MISSING)
        self.checked.setVisible(is_taken and bool(reviewed.doubts) and not reviewed.error)
        self._offer(reviewed)
        notes = (self.badge, self.understood, self.objection, self.caution)
        self.words.setAccessibleDescription("\n".join(note.text() for note in notes))

    def _row_texts(self, reviewed: ReviewedLine) -> list[str]:
        texts = []
        for place, each in enumerate(reviewed.rows):
            is_named = not place or each.identity != reviewed.rows[place - 1].identity
            name = str(capitalized(each.name)) if is_named else ""
            is_old = reviewed.new and each not in reviewed.new
            dosing = f"{name} {dosing_text(without_unread(each) if reviewed.unread else each)}".strip()
            # "20 mg daily" of the reference drug itself needs no conversion.
            is_plain = each.schedule == DAILY and each.unit == "mg" and each.peak.high == each.milligrams
            equivalent = "" if is_plain else equivalent_text(each, self._catalog)
            dosing = f"{dosing} {equivalent}" if equivalent.startswith("=") else with_dots(dosing, equivalent)
            texts.append(with_dots(dosing, dates_text(each), tr("already on the list") if is_old else ""))
        return texts

    def _remarks(self, reviewed: ReviewedLine) -> str:
        if not reviewed.rows:
            return reviewed.line.why_left_out if reviewed.line.is_left_out else ""
        first = reviewed.rows[0]
        unkept = not reviewed.new and (first.indication or first.comment or first.given_class)
        return with_dots(
            *dict.fromkeys(class_text(each, self._catalog) for each in reviewed.rows),
            "" if first.counts else tr("not systemic"),
            tr("check whether it goes on") if reviewed.lacks_stop and not reviewed.may_be_ongoing else "",
            first.indication,
            first.comment,
            tr("the row on the list is left as it is") if unkept else "",
        )

    def _offer(self, reviewed: ReviewedLine) -> None:
        """For a drug that is not recognized: the nearest names, the class that it was last given, and any class."""
        name = reviewed.unknown_name if reviewed.new or reviewed.line.drug_class else ""
        if (offered := name or ("?" if reviewed.line.drug_class else "")) != self._offered:
            self._offered, self.drug_class = offered, None
            clear(self._offers)
            if offered:
                self._build_offers(name, reviewed.nearest)
                order_tabs(self)
        if self.drug_class and self.drug_class.text() != reviewed.line.drug_class:
            self.drug_class.setText(reviewed.line.drug_class)

    def _build_offers(self, name: str, nearest: tuple[str, ...]) -> None:
        classes = {key: data_text(each.label) for key, each in self._catalog.drugs.classes.items()}
        self.drug_class = box = ChoiceBox(tr("Class of line {number}", number=self.line.number), classes)
        box.setMaximumWidth(self.fontMetrics().horizontalAdvance("0") * 24)
        box.activated.connect(lambda: self.change(drug_class=box.text()))
        links = [Button(each, partial(self._rename, name, each), "link") for each in nearest if name in self.line.text]
        if name and (last := self._remembered(name)) in classes:
            words = tr("As last time: {drug_class}", drug_class=classes[last])
            links.insert(0, Button(words, partial(self.change, drug_class=last), "link"))
        label = Label(tr("Class"), "muted")
        needed = sum(each.sizeHint().width() for each in (*links, label)) + box.maximumWidth()
        if needed < self.window().width() * _SHARE_FOR_OFFERS:
            self._offers.addLayout(row(*links, label, box, None, spacing=6))
        else:
            self._offers.addLayout(column(*(row(link, None) for link in links), row(label, box, None), spacing=0))

    def _rename(self, old: str, new: str) -> None:
        self.words.setFocus()
        self.amend(drug_class="")
        self.words.setPlainText(self.line.text.replace(old, new, 1))
