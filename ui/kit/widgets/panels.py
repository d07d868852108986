"""The larger parts of a page: cards, banners, tabs, the product's mark, and the bar that shows slow work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleEvent, QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QProgressBar, QStackedWidget, QTabBar, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.errors import WorkspaceError
from screener.base.progress import Progress, Watch
from ui.kit.background import Task, Then
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import LayoutItem, column, row
from ui.kit.widgets.text import Button, Label, no_mnemonic


class PracticeStrip(QFrame):
    """The strip across the window that keeps the practice workspace from being mistaken for the real one."""

    def __init__(self, reset: Callable[[], object], leave: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "practice")
        self.reset, self.leave = Button(tr("Reset…"), reset, "link"), Button(tr("Leave practice"), leave, "link")
        warning = Label(tr("Every patient here is synthetic. Enter no real ones."))
        layout = row(Label(tr("PRACTICE"), "strong"), warning, None, self.reset, self.leave, spacing=12)
        layout.setContentsMargins(20, 1, 14, 1)
        self.setLayout(layout)


class Card(QFrame):
    """A framed panel. More can be added to its `body` later."""

    def __init__(self, *items: LayoutItem, title: str = "", margin: int = 16) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.body = column(*([Label(title, "heading", wrap=True)] if title else []), *items, margin=margin)
        self.setLayout(self.body)


class Banner(QFrame):
    """A message inside a page, which is hidden while it has nothing to say. `extras` stand at its right."""

    def __init__(self, text: str = "", tone: Tone = Tone.INFO, *extras: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._symbol, self._label = Badge(), Label(wrap=True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(row(self._symbol, (self._label, 1), *extras, margin=8))
        self.say(text, tone)

    def say(self, text: str, tone: Tone = Tone.INFO) -> None:
        self.tone = tone
        self._label.setText(text)
        self._symbol.set(tone)
        self.setAccessibleName(text)
        restyle(self, tone=tone)
        # Showing a widget that has no parent yet would flash a window of its own.
        if not text or self.parentWidget():
            self.setVisible(bool(text))
        if self.isVisible() and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def clear(self) -> None:
        self.say("")

    def text(self) -> str:
        return self._label.text()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Catches any error in the block that the user can act on, and shows it here."""
        self.clear()
        try:
            yield
        except (WorkspaceError, InputError) as error:
            self.say(str(error), Tone.BAD)


class EmptyState(Card):
    def __init__(self, title: str = "", advice: str = "", *extras: QWidget) -> None:
        self.title, self.advice = Label(title, "heading"), Label(advice, "muted", wrap=True)
        for label in (self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__(None, self.title, self.advice, row(None, *extras, None), None)

    def say(self, title: str, advice: str) -> None:
        self.title.setText(title)
        self.advice.setText(advice)


class Rule(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "rule")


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


NAME = "Screener"


def app_icon() -> QIcon:
    return QIcon(str(Path(__file__).parents[1] / "icons" / "screener.svg"))


def brand(size: int, role: str) -> QHBoxLayout:
    mark = QLabel()
    mark.setPixmap(app_icon().pixmap(size, size))
    return row(mark, Label(NAME, role), spacing=size // 3)


T = TypeVar("T")
_STEPS = 1000


class ProgressLine(QWidget):
    """It appears only once the work has lasted long enough to be noticed."""

    def __init__(self, *, can_stop: bool = True) -> None:
        super().__init__()
        self._watch = Watch()
        self._timer = QTimer(self, interval=150)
        self._timer.timeout.connect(self.show_state)
        self.step, self.bar, self.stop = Label(role="muted"), QProgressBar(), Button(tr("Stop"), self.cancel)
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName(tr("Progress"))
        self.step.setMinimumWidth(300)
        self.setLayout(row(self.step, (self.bar, 1), self.stop, spacing=12))
        self.stop.setVisible(can_stop)
        self.hide()

    def follow(self, watch: Watch) -> None:
        self._watch = watch
        self._timer.start()

    def finish(self) -> None:
        self._timer.stop()
        self.hide()

    def cancel(self) -> None:
        self._watch.stop.set()

    def show_state(self) -> None:
        step, done, total = self._watch.state
        self.step.setText(tr("{step}: {done:,} of {total:,}", step=step, done=done, total=total) if total else step)
        self.step.setVisible(bool(step))
        self.bar.setRange(0, _STEPS if total else 0)
        self.bar.setValue(_STEPS * min(done, total) // total if total else 0)
        self.show()


class JobBar(ProgressLine):
    """Runs one job at a time in the background, and shows its progress."""

    def __init__(self, first_step: str, *, is_chore: bool = False) -> None:
        super().__init__()
        self._first_step, self._task = first_step, Task(self, is_chore=is_chore)

    @property
    def is_running(self) -> bool:
        return self._task.is_running

    def start(self, work: Callable[[Progress], T], then: Then[T]) -> None:
        """Any job that is still running is abandoned."""

        def finish(result: Callable[[], T]) -> None:
            self.finish()
            then(result)

        self.follow(self._task.start_afresh(work, finish, self._first_step))

    def abandon(self) -> None:
        self._task.abandon()
        self.finish()
