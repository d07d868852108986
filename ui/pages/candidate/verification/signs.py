"""How marks and queries show outside their own section: beside a value in the form, and in a banner above it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from criteria.base.messages import listed, msgn, tr, trn
from screener.accounts.roles import Permission
from screener.queries.monitoring import QUERY_KEY, CheckState, QueryView
from ui.kit.theme import Tone
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button, plain_tooltip
from ui.pages.candidate.record import OpenRecord

_MOST_NAMED = 3


class SourceSign(QWidget):
    """A tick for a checked value, or a way to its open query. It takes no room in a record that has neither."""

    def __init__(self) -> None:
        super().__init__()
        self._go_to_query: Callable[[], object] = lambda: None
        self._parts: tuple[Badge, Button] | None = None  # They are made on first use, since few records need them.
        self.hide()

    def show_for(self, record: OpenRecord, entry_id: int | None, key: str = "") -> None:
        """With a `key`, a query on any other entry of that field is shown too."""
        monitoring = record.view.monitoring
        self.setVisible(bool(monitoring.marks or monitoring.open_queries))
        if self.isHidden():
            return
        ours = (each for each in monitoring.open_queries if each.entry_id == entry_id or each.key == key)
        query = next((each for each in ours if each.entry_id), None)
        mark = monitoring.marks.get(entry_id or 0)
        badge, link = self._parts or self._make_parts()
        # Every sign in the record is as wide as the widest, so that the columns beside them stay in line.
        self.setFixedWidth(badge.sizeHint().width() + (link.sizeHint().width() if monitoring.open_queries else 0))
        badge.setVisible(bool(query or mark))
        link.setVisible(query is not None)
        if query:
            self._go_to_query = partial(record.query_wanted.emit, f"{QUERY_KEY}{query.id}")
            badge.set(Tone.REVIEW)
            words = tr("{state}: {text}", state=query.state.label, text=query.messages[-1].text)
            link.setAccessibleName(tr("Go to the query on {subject}", subject=query.subject))
        else:
            badge.set(Tone.GOOD)
            words = (
                tr("Checked against its source by {name}, {day}", name=mark.name, day=mark.at.date()) if mark else ""
            )
        badge.setAccessibleName(words)
        self.setToolTip(plain_tooltip(words))

    def _make_parts(self) -> tuple[Badge, Button]:
        self._parts = badge, link = Badge(), Button(tr("Query"), lambda: self._go_to_query(), "link")
        link.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The banner above the form leads there by keyboard.
        self.setLayout(column(row(None, badge, link, spacing=0), spacing=0))
        return self._parts


def verification_tally(record: OpenRecord) -> tuple[Tone | None, str, str]:
    """For the list of sections: the number of open queries or else of marks, with its tone and its words."""
    monitoring = record.view.monitoring
    if count := len(monitoring.open_queries):
        return Tone.REVIEW, str(count), trn("{count} open query", "{count} open queries", count)
    count = len(monitoring.marks)
    return None, str(count or ""), trn("{count} value checked", "{count} values checked", count)


class QueryNotice(Banner):
    """Tells the site of queries that wait for its answer, and a monitor of answers that wait to be read."""

    def __init__(self, record: OpenRecord) -> None:
        button = Button("", lambda: record.query_wanted.emit(f"{QUERY_KEY}{self._waiting[0].id}"), "link")
        super().__init__("", Tone.REVIEW, button)
        self._record, self.button = record, button
        self._waiting: list[QueryView] = []

    def refresh(self) -> None:
        view, user = self._record.view, self._record.user
        queries = () if view.void_reason else view.monitoring.open_queries
        asked = [each for each in queries if each.state is CheckState.QUERIED and user.may(Permission.RECORD)]
        answered = [each for each in queries if each.state is CheckState.ANSWERED and user.monitors(view.protocol.id)]
        self._waiting = asked or answered
        count = len(self._waiting)
        more = [msgn("{count} more", "{count} more", count - _MOST_NAMED)] if count > _MOST_NAMED else []
        named = listed([*(each.subject for each in self._waiting[:_MOST_NAMED]), *more])
        if asked:
            text = trn("A monitor asks about {named}.", "A monitor has {count} queries: {named}.", count, named=named)
        else:
            text = trn(
                "The query on {named} is answered.", "{count} queries are answered: {named}.", count, named=named
            )
        self.button.rename(tr("Answer") if asked else tr("Read the answer"))
        if (text := text if self._waiting else "") != self.text():
            self.say(text, Tone.REVIEW)
