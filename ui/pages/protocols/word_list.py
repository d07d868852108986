"""The names and patterns that a rule can use, to pick from."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from criteria.authoring.reference import Word, names, patterns
from criteria.base.messages import tr
from criteria.protocols.protocol import Protocol
from ui.kit.widgets.choosers import Filter, SearchField
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Label


class WordList(QWidget):
    picked = Signal(str)

    def __init__(self, protocol: Protocol, *actions: QWidget) -> None:
        super().__init__()
        self._names: list[Word] = []
        self.kind = Filter(tr("List"), {"names": tr("Facts"), "patterns": tr("Example rules")}, self._list)
        self.search = SearchField(tr("Find a fact or a rule"), tr("Find"))
        self.search.setMinimumWidth(80)
        word: Column[Word] = Column(tr("Name"), lambda each: each.label, note=_note, stretch=True)
        self.table = Table(tr("Facts and example rules"), [word], lambda each: each.text)
        self.table.horizontalHeader().hide()
        hint = Label(tr("Enter or a double click uses one."), "small", wrap=True)
        self.setLayout(column(row(self.kind, (self.search, 1)), (self.table, 1), row((hint, 1), *actions)))
        self.search.textChanged.connect(self._list)
        self.search.went_down.connect(self.table.setFocus)
        self.table.opened.connect(lambda each: self.picked.emit(each.text))
        self.show_protocol(protocol)

    def show_protocol(self, protocol: Protocol) -> None:
        self._names = names(protocol)
        self._list()

    def _list(self) -> None:
        words = self._names if self.kind.value == "names" else patterns()
        self.table.set_rows([word for word in words if self.search.matches(*word)])


def _note(word: Word) -> str:
    return word.note if word.text == word.label else f"{word.text} · {word.note}"
