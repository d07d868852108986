"""Tabs. QTabWidget is not used because it hides its pages from `order_tabs`."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from ui.kit.widgets.layouts import column
from ui.kit.widgets.text import no_mnemonic


class Tabs(QWidget):
    changed = Signal()

    def __init__(self, name: str, pages: dict[str, QWidget]) -> None:
        super().__init__()
        self._titles = list(pages)
        self._bar, self._stack = QTabBar(expanding=False), QStackedWidget()
        self._bar.setAccessibleName(name)
        for title, page in pages.items():
            self._bar.addTab(no_mnemonic(title))
            self._stack.addWidget(page)
        self._bar.currentChanged.connect(self._stack.setCurrentIndex)
        self._bar.currentChanged.connect(self.changed)
        self.setLayout(column(self._bar, (self._stack, 1), spacing=10))

    @property
    def current(self) -> QWidget | None:
        return self._stack.currentWidget()

    def choose(self, page: QWidget) -> None:
        self._bar.setCurrentIndex(self._stack.indexOf(page))

    def title(self, page: QWidget) -> str:
        return self._bar.tabText(self._stack.indexOf(page))

    def show_count(self, page: QWidget, count: int) -> None:
        title = no_mnemonic(self._titles[index := self._stack.indexOf(page)])
        self._bar.setTabText(index, f"{title} ({count})" if count else title)

    def offer(self, page: QWidget, is_offered: bool) -> None:
        self._bar.setTabVisible(self._stack.indexOf(page), is_offered)

    def allow(self, page: QWidget, is_allowed: bool) -> None:
        self._bar.setTabEnabled(self._stack.indexOf(page), is_allowed)
