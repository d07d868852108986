"""The controls in which a medication is typed, and the preview of what was understood.

None of them refuses a word. What is not understood is kept as it was typed, and the preview says so.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCompleter, QFrame, QGridLayout, QListView, QSizePolicy

from criteria.base.dates import PartialDate
from criteria.base.errors import quoted
from criteria.base.messages import listed, tr
from criteria.base.text import folded
from criteria.cases.medications import ONGOING_WORDS, Medication
from criteria.cases.prescribing.orders import Order
from criteria.cases.prescribing.route_text import read_route
from criteria.cases.prescribing.schedule_text import USUAL_FREQUENCIES, read_schedule, schedule_label
from criteria.catalog.catalog import Catalog
from criteria.catalog.routes import ROUTES, route_label
from criteria.catalog.units import DOSE_UNITS
from criteria.results.cautions import medication_caution
from ui.kit.editors.choices import ENTER_KEYS
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import column, holding, row
from ui.kit.widgets.text import Label, TextField, unbroken_dates

ONGOING = "ongoing"


class CompletingField(TextField):
    """Takes any text, and lists the usual ones that begin with it.

    Given `understands`, Enter finishes a word that means nothing yet, if only one usual word begins so.
    """

    def __init__(
        self, name: str, usual: Sequence[str], placeholder: str = "", understands: Callable[[str], object] | None = None
    ) -> None:
        super().__init__(name, placeholder)
        self._understands = understands
        self._completer = QCompleter(usual, self)
        self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setCompleter(self._completer)
        self._completer.activated.connect(self.textEdited)
        self._list = QListView()
        self._list.setAccessibleName(tr("Suggestions for {field}", field=name))
        self._completer.setPopup(self._list)
        self._list.installEventFilter(self)

    @property
    def is_half_typed(self) -> bool:
        self._completer.setCompletionPrefix(self.text())
        return self._completer.completionCount() > 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ENTER_KEYS):
            return False
        # The list would swallow this Enter. A word picked with the arrows is already in the field.
        was_picked = self._list.currentIndex().isValid()
        self._list.hide()
        if self._understands and self._completer.completionCount() == 1 and not self._understands(self.text()):
            self.setText(self._completer.currentCompletion())
        self.textEdited.emit(self.text())
        if not (was_picked and self.goes_on_after_pick()):
            QApplication.sendEvent(self, event)
        return True

    def goes_on_after_pick(self) -> bool:
        return False


class OrderLine(CompletingField):
    """A whole order, which begins with a drug's name."""

    list_pasted = Signal(str)  # Several lines were pasted, and have been taken out of the field again.

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tr("Order"), names, tr("As prescribed, such as: prednisone 20 mg po daily since 1 Oct 2025"))
        self.textEdited.connect(self._hand_on_a_list)

    def goes_on_after_pick(self) -> bool:
        self.end(False)
        self.insert(" ")
        return True

    def _hand_on_a_list(self, text: str) -> None:
        if len(text.strip().splitlines()) > 1:
            self.undo()
            self.list_pasted.emit(text)


def unit_field() -> CompletingField:
    return CompletingField(tr("Unit"), DOSE_UNITS.names, understands=lambda text: text in DOSE_UNITS.names)


def frequency_field() -> CompletingField:
    return CompletingField(tr("Frequency"), list(map(frequency_words, USUAL_FREQUENCIES)), understands=read_schedule)


def route_field() -> CompletingField:
    return CompletingField(tr("Route"), list(map(route_words, ROUTES)), understands=read_route)


def frequency_words(stored: str) -> str:
    """A stored frequency as someone would type it. It is read back as the same schedule."""
    schedule = read_schedule(stored)
    label = str(schedule_label(schedule)) if schedule else stored
    return label if read_schedule(label) == schedule else stored


def route_words(stored: str) -> str:
    label = str(route_label(stored))
    return label if read_route(label) == stored else stored


class StopEdit(DateEdit):
    """The day of the last dose, or a word which says that there is none yet. The o of "ongoing" is enough."""

    def __init__(self, name: str, today: Callable[[], date]) -> None:
        super().__init__(name, today, partial=True, timed=True, future=True)
        self.setPlaceholderText(tr("Date, or ongoing"))

    @property
    def is_ongoing(self) -> bool:
        word = folded(self.text())
        return word in ONGOING_WORDS or (bool(word) and ONGOING.startswith(word))

    def value(self) -> PartialDate | None:
        return None if self.is_ongoing else super().value()

    def as_raw(self) -> str:
        day = self.value()
        return ONGOING if self.is_ongoing else day.iso() if day else ""

    def tidy(self) -> None:
        if self.is_ongoing:
            self.setText(ONGOING)
        super().tidy()


class RowsPreview(QFrame):
    """Rows as they would be saved, in columns of these `widths`, and under them whatever calls for a second look."""

    def __init__(self, *widths: int) -> None:
        super().__init__()
        self.setAccessibleName(tr("What will be saved"))
        self.setProperty("role", "preview")
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(2)
        for index, width in enumerate(widths):
            self._grid.setColumnStretch(index, width)
        self._widths = widths
        self._lines: list[list[Label]] = []
        self._warning = _wrapping_label()
        restyle(self._warning, tone=Tone.MISSING)
        self._warned = holding(row(column(Badge(Tone.MISSING), None), (self._warning, 1), spacing=4))
        self.setLayout(column(self._grid, self._warned, spacing=4, margin=7))
        self.show_rows([])

    def show_rows(self, rows: Sequence[Sequence[str]], warnings: Iterable[str] = ()) -> None:
        while len(self._lines) < len(rows):
            labels = [_wrapping_label() for _ in self._widths]
            for index, label in enumerate(labels):
                self._grid.addWidget(label, len(self._lines), index)
            self._lines.append(labels)
        for index, labels in enumerate(self._lines):
            for label, text in zip(labels, rows[index] if index < len(rows) else [""] * len(labels), strict=True):
                label.setText(unbroken_dates(text))
                label.setVisible(index < len(rows))
        self._warning.setText("\n".join(dict.fromkeys(filter(None, warnings))))
        self._warned.setVisible(bool(self._warning.text()))
        self.setAccessibleDescription(self.text())
        self.setVisible(bool(self.text()))

    def text(self) -> str:
        lines = [" ".join(label.text() for label in labels) for labels in (*self._lines, [self._warning])]
        return "\n".join(line.strip() for line in lines if line.strip()).replace("\N{WORD JOINER}", "")


def _wrapping_label() -> Label:
    label = Label("", wrap=True)
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return label


def warnings_about(rows: Iterable[Medication], order: Order | None, catalog: Catalog) -> list[str]:
    if order and order.unread:
        # The rows hold these same words, and their own cautions would only repeat them.
        words = listed(quoted(order.text[first:last]) for first, last in order.unread)
        return [tr("Not understood: {words}. What that could change is kept as written, and is unknown.", words=words)]
    return [str(medication_caution(each, catalog)) for each in rows]
