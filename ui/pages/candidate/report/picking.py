"""Finding a test or a laboratory by typing part of its name."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCompleter, QListView

from criteria.base.messages import data_text, joined, tr
from criteria.base.text import folded
from criteria.catalog.facts import Fact
from screener.importers.names import bracketed, name_key
from screener.site.laboratories import Laboratory
from ui.kit.editors.choices import ENTER_KEYS
from ui.kit.widgets.choosers import Filter
from ui.kit.widgets.text import TextField


class Matches(NamedTuple):
    labels: Mapping[str, str] = {}  # By value, the likeliest first.
    is_sure: bool = False  # The typing can only mean the first, so Enter takes it.


class _Likeness(IntEnum):
    """How what was typed fits one of a test's names, the closest first."""

    WHOLE = auto()
    BOTH_HALVES = auto()
    ONE_HALF = auto()
    START = auto()
    PART = auto()


def matching_tests(typed: str, tests: Mapping[str, Fact]) -> Matches:
    """A whole name comes before the start of one, and that before a part. 谷丙转氨酶(ALT) is found by either half.

    A typist's eyes are on the paper. So a value that was typed here by mistake finds nothing, and what fits only in
    part, such as "Creatinine (urine)", is offered but not taken by Enter.
    """
    wanted, halves = name_key(typed), {name_key(half) for half in bracketed(typed)} - {""}
    if not wanted:
        return Matches({} if typed.strip() else {key: str(data_text(fact.label)) for key, fact in tests.items()})
    if not any(map(str.isalpha, wanted)):
        coded = {key: str(data_text(fact.label)) for key, fact in tests.items() if typed.strip() in fact.loinc}
        return Matches(coded, len(coded) == 1)
    ranks = {}
    for key, fact in tests.items():
        names = set(map(name_key, (str(data_text(fact.label)), fact.label, fact.key, *fact.names, *fact.shared_names)))
        fits = {
            _Likeness.WHOLE: wanted in names,
            _Likeness.BOTH_HALVES: halves <= names,
            _Likeness.ONE_HALF: not halves.isdisjoint(names),
            _Likeness.START: any(name.startswith(wanted) for name in names),
            _Likeness.PART: any(wanted in name for name in names),
        }
        if any(fits.values()):
            ranks[key] = min(likeness for likeness, holds in fits.items() if holds)
    found = sorted(ranks, key=ranks.__getitem__)
    best = sorted(ranks.values())[:2]
    is_whole_and_best = bool(best) and best[0] <= _Likeness.BOTH_HALVES and best[0] not in best[1:]
    is_sure = is_whole_and_best or best == [_Likeness.START]
    return Matches({key: str(data_text(tests[key].label)) for key in found}, is_sure)


def matching_laboratories(typed: str, laboratories: Sequence[Laboratory]) -> Matches:
    """With nothing typed, all of them. What was typed is always offered last, as a new name."""
    wanted, names = folded(typed), [each.name for each in laboratories if not each.is_retired]
    if whole := [name for name in names if folded(name) == wanted]:
        return Matches({whole[0]: whole[0]}, True)
    begun = [name for name in names if folded(name).startswith(wanted)]
    labels = {name: name for name in names if name in begun} | {name: name for name in names if wanted in folded(name)}
    if labels and wanted:
        labels[typed] = tr("New laboratory: {name}", name=typed)
    return Matches(labels, bool(wanted) and len(begun) == 1)


def order_title(order: Sequence[str], panels: Mapping[str, Sequence[str]]) -> str:
    """A kind of report is named after the panels that its tests are in."""
    named = dict.fromkeys(data_text(title) for key in order for title, keys in panels.items() if key in keys)
    return str(joined("comma", named)) or tr("Other tests")


class StartChooser(Filter):
    """Typing chooses the first choice that begins so. Qt's own search would depend on how fast the user types."""

    _typed = ""

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._typed = ""
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter, is_command = event.text(), event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if is_command or not (letter.isalnum() or (letter == " " and self._typed)):
            self._typed = ""
            super().keyPressEvent(event)
            return
        for typed in (self._typed + letter, letter.strip()):
            if typed and (found := self.findText(typed, Qt.MatchFlag.MatchStartsWith)) >= 0:
                self._typed = typed
                self.setCurrentIndex(found)
                return


class Picker(TextField):
    """A text box with a list under it. Enter takes the marked row, and marks the first if the typing is in doubt."""

    picked = Signal(str)
    passed = Signal()  # Enter was pressed with nothing to pick.

    def __init__(self, name: str, placeholder: str, find: Callable[[str], Matches]) -> None:
        super().__init__(name, placeholder)
        self._find, self._values = find, list[str]()
        self._model, self._list = QStringListModel(self), QListView()
        self._completer = QCompleter(self._model, self, maxVisibleItems=10)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setPopup(self._list)
        self._completer.setWidget(self)
        self._list.setAccessibleName(name)
        self._list.clicked.connect(self._take)
        self.textEdited.connect(self._typed)

    def _typed(self, text: str) -> None:
        if text.strip():
            self.open_list()
        else:
            self._list.hide()

    def open_list(self) -> None:
        labels, is_sure = self._find(self.text())
        self._values = list(labels)
        self._model.setStringList(list(labels.values()))
        if labels:
            self._completer.complete()
            self._list.setCurrentIndex(self._list.model().index(0 if is_sure else -1, 0))
        else:
            self._list.hide()

    def _take(self, index: QModelIndex) -> None:
        self._list.hide()
        self.picked.emit(self._values[index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            event.accept()
            if not event.isAutoRepeat():
                self._go_on()
        elif event.key() == Qt.Key.Key_Down and self._list.isHidden():
            self.open_list()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.text():
            self.open_list()

    def focusNextPrevChild(self, is_next: bool) -> bool:
        """Tab takes the marked row too, or half a name would be left standing as a new one."""
        if is_next and self._list.isVisible() and self._list.currentIndex().isValid():
            self._take(self._list.currentIndex())
            return True
        self._list.hide()
        return super().focusNextPrevChild(is_next)

    def _go_on(self) -> None:
        if self._list.isHidden() and self.text().strip():
            self.open_list()
        if self._list.isHidden():
            self.passed.emit()
        elif self._list.currentIndex().isValid():
            self._take(self._list.currentIndex())
        else:
            self._list.setCurrentIndex(self._list.model().index(0, 0))
