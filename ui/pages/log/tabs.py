"""The tabs of the log's page. Each shows one trial's log in its own way, and can print or save just what it shows."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from PySide6.QtCore import QByteArray, QEvent, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontInfo,
    QFontMetricsF,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QWidget

from criteria.base.messages import tr, trn
from criteria.base.text import folded
from criteria.protocols.pathway import Pathway
from screener.base.progress import Cancelled, Progress, unwatched
from screener.queries.log import CodeRow, LogRow, TrialLog
from screener.reports import logs
from screener.reports.charts import ChartStyle, CountSpot, Draw, Drawing
from screener.reports.listing import Listing, shown
from screener.reports.report import Report
from ui.kit.background import Task
from ui.kit.theme import Tone, colors
from ui.kit.widgets.choosers import Filter, SearchField
from ui.kit.widgets.layouts import column, row, scrolling
from ui.kit.widgets.panels import Banner, Card, EmptyState
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label, plain_tooltip

_NARROWEST = 560
_BETWEEN_SUMS = "\N{EM SPACE}\N{EM SPACE}\N{EM SPACE} "


class CountButton(QAbstractButton):
    """An invisible button over a count in a chart, so that the keyboard and screen readers can reach that count."""

    def __init__(self, parent: QWidget, spot: CountSpot) -> None:
        super().__init__(parent)
        self.spot = spot
        self.setAccessibleName(tr("{name}: {count}", name=spot.name, count=len(spot.rows)))
        self.setAccessibleDescription(tr("Opens these rows"))
        self.setToolTip(plain_tooltip(self.accessibleName()))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or self.underMouse():
            wash = QColor(colors().accent)
            wash.setAlpha(36)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(colors().accent), 2) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(wash)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 4, 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class ChartView(QWidget):
    """The flow diagram or the bar chart. In the tab order, its counts follow the widget `after`."""

    chosen = Signal(object)  # A CountSpot.

    def __init__(self, name: str, draw: Draw, after: QWidget) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons: list[CountButton] = []
        self._draw, self._after = draw, after
        self._log: TrialLog | None = None
        self._renderer = QSvgRenderer(self)

    def show_log(self, log: TrialLog) -> None:
        self._log = log
        self._redraw()

    def _redraw(self) -> None:
        # Counting a long log takes a moment, so a chart waits until it comes into view.
        if self._log is None or not self.isVisible():
            return
        sheet = Drawing(self._look())
        self._draw(sheet, self._log)
        self._renderer.load(QByteArray(sheet.svg().encode()))
        self.setFixedHeight(sheet.height)
        before = [(button.spot.name, len(button.spot.rows)) for button in self.buttons]
        if [(spot.name, len(spot.rows)) for spot in sheet.spots] != before:
            self._replace_buttons(sheet.spots)
        for button, spot in zip(self.buttons, sheet.spots, strict=True):
            button.spot = spot
            button.setGeometry(QRectF(spot.left, spot.top, spot.right - spot.left, spot.bottom - spot.top).toRect())
        self.update()

    def _replace_buttons(self, spots: list[CountSpot]) -> None:
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = [CountButton(self, spot) for spot in spots]
        for before, after in pairwise((self._after, *self.buttons)):
            QWidget.setTabOrder(before, after)
        for button in self.buttons:
            button.clicked.connect(self._open)
            button.show()

    def _open(self) -> None:
        if isinstance(button := self.sender(), CountButton):
            self.chosen.emit(button.spot)

    def _look(self) -> ChartStyle:
        font, chosen, metrics = QFontInfo(self.font()), colors(), QFontMetricsF(self.font())
        size = font.pixelSize()
        return ChartStyle(
            width=max(self.width(), _NARROWEST),
            type_size=size,
            font=font.family(),
            measure=lambda text: metrics.horizontalAdvance(text) / size,
            ground=chosen.surface,
            text=chosen.text,
            muted=chosen.muted,
            line=chosen.outline,
            step=chosen.wash(Tone.INFO).name(),
            accent=chosen.button,
            figure=chosen.accent,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._renderer.render(painter, self._renderer.viewBoxF())

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._redraw()
        super().changeEvent(event)


class Choice(NamedTuple):
    """A filter above a table. Its options depend on the pathway of the trial that is shown."""

    name: str
    anything: str  # The label of the first option, which lets every row through.
    options: Callable[[Pathway], Mapping[str, str]]
    value_of: Callable[[LogRow], str]


class Tab(QWidget):
    save_requested = Signal()
    print_requested = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.save_button = Button(tr("Save as…"), self.save_requested.emit)
        self.print_button = Button(tr("Print…"), self.print_requested.emit)
        self.save_button.give_shortcut("Ctrl+S")
        self.print_button.give_shortcut("Ctrl+P")

    def show_log(self, log: TrialLog, people: Sequence[CodeRow]) -> None:
        raise NotImplementedError

    def report(self, log: TrialLog) -> Report:
        raise NotImplementedError


class ChartTab(Tab):
    chosen = Signal(object)  # A CountSpot.

    def __init__(self, name: str, draw: Draw, report: Callable[[TrialLog], Report]) -> None:
        super().__init__(name)
        self._report = report
        self.chart = ChartView(name, draw, after=self.print_button)
        self.chart.chosen.connect(self.chosen)
        hint = Label(tr("Click a count to see its rows, or Tab to it and press Enter."), "muted", wrap=True)
        side = column(self.save_button, self.print_button, hint, None)
        hint.setFixedWidth(130)
        self.setLayout(row((Card(scrolling(column(self.chart, None)), margin=6), 1), side, spacing=12))

    def show_log(self, log: TrialLog, people: Sequence[CodeRow]) -> None:
        self.chart.show_log(log)

    def report(self, log: TrialLog) -> Report:
        return self._report(log)


class RowsTab(Tab):
    open_requested = Signal(int)

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[Any]],
        listing: Callable[[TrialLog, Sequence[CodeRow]], Listing],
        choices: Sequence[Choice],
        search_hint: str,
    ) -> None:
        super().__init__(name)
        self._make_listing, self._choices = listing, choices
        self._listing: Listing | None = None
        self._texts: list[str] | None = None  # What the search looks through, for each row of the listing.
        self._searching = Task(self)
        self._only: set[int] | None = None
        self.search = SearchField(tr("Search"), search_hint)
        self.filters = [Filter(each.name, {}, self._filter) for each in choices]
        self.narrowing = Banner("", Tone.INFO, Button(tr("Show all"), self._widen))
        self.table = Table(name, columns, lambda item: _row_of(item).attempt_id)
        self.empty, self.totals, self.notes = EmptyState(), Label(wrap=True), Label(role="muted", wrap=True)
        self.count = Label(role="muted")
        tools = row((self.search, 1), *self.filters, self.save_button, self.print_button)
        foot = row((column(self.totals, self.notes, spacing=2), 1), self.count)
        self.setLayout(column(tools, self.narrowing, (self.table, 1), (self.empty, 1), foot))
        self.empty.hide()
        self.search.textChanged.connect(self._filter)
        self.search.went_down.connect(self.table.setFocus)
        self.table.opened.connect(self._open)

    def show_log(self, log: TrialLog, people: Sequence[CodeRow]) -> None:
        listing = self._listing = self._make_listing(log, people)
        self._texts = None
        self._searching.abandon()
        for chooser, choice in zip(self.filters, self._choices, strict=True):
            chooser.offer({"": choice.anything, **choice.options(log.pathway)})
        # With no-break spaces inside each sum, the line can wrap only between them.
        self.totals.setText(_BETWEEN_SUMS.join(str(each).replace(" ", "\N{NO-BREAK SPACE}") for each in listing.sums))
        self.totals.setVisible(bool(listing.sums))
        self.notes.setText("\n".join(listing.notes))
        self.notes.setVisible(bool(listing.notes))
        self._filter()

    def report(self, log: TrialLog) -> Report:
        assert self._listing is not None
        if self._searching.is_running:  # The table still holds the rows from before the search.
            self._searching.abandon()
            self._take_texts(partial(_searchable, self._listing, unwatched))
        return logs.listing_report(log, logs.narrowed(self._listing, list(self.table.rows)))

    def narrow_to(self, spot: CountSpot) -> None:
        """Show just the rows behind a count, whatever was filtered before."""
        self.search.clear()
        for each in self.filters:
            each.choose("")
        self._only = {each.attempt_id for each in spot.rows}
        self.narrowing.say(tr("Only these: {name}", name=spot.name))
        self._filter()
        self.table.setFocus()

    def show_all(self) -> None:
        self._only = None
        self.narrowing.clear()
        self._filter()

    def _widen(self) -> None:
        self.show_all()
        self.table.setFocus()

    def _filter(self) -> None:
        if self._listing is None:
            return
        items = everything = self._listing.items
        words = folded(self.search.text()).split()
        if words and self._texts is None:
            self.count.setText(tr("Searching…"))
            if not self._searching.is_running:
                self._searching.start_afresh(partial(_searchable, self._listing), self._take_texts)
            return
        if words and self._texts:
            items = [item for item, text in zip(items, self._texts, strict=True) if all(word in text for word in words)]
        if self._only is not None:
            items = [item for item in items if _row_of(item).attempt_id in self._only]
        for chooser, choice in zip(self.filters, self._choices, strict=True):
            if wanted := chooser.value:
                items = [item for item in items if choice.value_of(_row_of(item)) == wanted]
        self.table.setVisible(bool(items))
        self.empty.setVisible(not items)
        self.table.set_rows(items)
        count = trn("{some:,} of {count:,} row", "{some:,} of {count:,} rows", len(everything), some=len(items))
        self.count.setText(count)
        if everything:
            self.empty.say(tr("Nothing matches"), tr("Change the search or the filters."))
        else:
            advice = tr("A referral joins the pre-screening log when it is opened, and the screening log on consent.")
            self.empty.say(tr("Nobody yet"), advice)

    def _take_texts(self, result: Callable[[], list[str]]) -> None:
        with suppress(Cancelled):  # The window is closing.
            self._texts = result()
            self._filter()

    def _open(self, item: LogRow | CodeRow) -> None:
        self.open_requested.emit(_row_of(item).attempt_id)


def _searchable(listing: Listing, progress: Progress) -> list[str]:
    """Putting every cell of a long log into words takes a second, so this runs in the background."""
    return [folded(" ".join(map(shown, cells))) for cells in listing.cells(progress)]


def _row_of(item: LogRow | CodeRow) -> LogRow:
    return item.row if isinstance(item, CodeRow) else item
