"""The chosen value in full, with its queries, and whatever this user may do about it."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from criteria.base.citations import Citation
from criteria.base.errors import InputError
from criteria.base.messages import joined, tr
from screener.accounts.roles import Permission
from screener.actions.monitoring import LONGEST_MESSAGE
from screener.base.errors import WorkspaceError
from screener.queries.monitoring import CheckState, QueryView, SourceLine
from screener.record.terms import EntryKind
from screener.reports.monitoring import byline_text
from ui.kit.editors.entry_text import level_text, with_dots
from ui.kit.theme import Tone, colors
from ui.kit.widgets.layouts import row
from ui.kit.widgets.panels import Banner, Card
from ui.kit.widgets.text import Button, TextField, typeset, unbroken_dates
from ui.pages.candidate.field import Note
from ui.pages.candidate.record import OpenRecord

_MOST_LINES_OF_A_THREAD = 6


class _ThreadView(QTextEdit):
    """It is as tall as its messages, up to a few lines, and then shows the latest."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(tr("The query and its replies"))
        self.setProperty("role", "field")

    def show_queries(self, queries: tuple[QueryView, ...]) -> None:
        self.setHtml("<hr>".join("<br>".join(_thread_lines(each)) for each in queries))
        self.setVisible(bool(queries))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.document().setTextWidth(self.viewport().width())
        most = self.fontMetrics().lineSpacing() * _MOST_LINES_OF_A_THREAD + 2 * self.document().documentMargin()
        frame = self.contentsMargins().top() + self.contentsMargins().bottom()
        self.setFixedHeight(round(min(self.document().size().height(), most)) + frame + 2)
        self.moveCursor(QTextCursor.MoveOperation.End)


def _thread_lines(query: QueryView) -> Iterator[str]:
    def muted(text: str) -> str:
        return f"<span style='color: {colors().muted}'>{escape(typeset(text))}</span>"

    for each in query.messages:
        yield f"<b>{escape(each.step.label)}</b> {muted(byline_text(each.by))} &nbsp; {escape(each.text)}"
    if query.was:
        yield muted(tr("When queried, it was: {value}", value=query.was))


class LineDetail(Card):
    checked = Signal()
    sourced = Signal()
    finished = Signal()  # The user is done here, and the focus should go back to the list.

    def __init__(self, record: OpenRecord) -> None:
        self.title, self.about, self.history, self.problem = Note("strong"), Note("small"), _ThreadView(), Banner()
        self.tick = Button(tr("Mark as checked"), lambda: self.check(), "primary")
        self.untick = Button(tr("Take the mark back"), lambda: self.uncheck())
        self.message = TextField(tr("Message"))
        self.send, self.close_query = (
            Button("", lambda: self._send()),
            Button(tr("Close the query"), lambda: self._close()),
        )
        self.source = TextField(tr("Source"), tr("Where can it be read?"))
        self.add_source = Button(tr("Add the source"), lambda: self._name_source())
        self.cite = Button(tr("Cite the page on show"), lambda: self._cite())
        sourcing = row((self.source, 100), self.add_source, None, self.cite)
        head = row((self.title, 1), self.tick, self.untick)
        writing = row((self.message, 1), self.send, self.close_query)
        super().__init__(head, self.about, sourcing, self.history, self.problem, writing, margin=10)
        self.body.setSpacing(5)
        self._record = record
        self._line: SourceLine | None = None
        self._seen = 0
        self.message.setMaxLength(LONGEST_MESSAGE)
        self.message.textChanged.connect(self._keep_unsent)
        self.message.returnPressed.connect(self._send)
        self.source.returnPressed.connect(self._name_source)
        record.citing_changed.connect(self._offer_sourcing)

    @property
    def may_verify(self) -> bool:
        view = self._record.view
        return view.user.monitors(view.protocol.id) and not view.void_reason

    @property
    def _query(self) -> QueryView | None:
        return self._line.open_query if self._line else None

    @property
    def _answers(self) -> bool:
        """Whether a message would be an answer. Someone who has both roles writes as whoever's turn it is."""
        view, query = self._record.view, self._query
        may_answer = view.user.may(Permission.RECORD) and not view.void_reason
        return may_answer and query is not None and (query.state is CheckState.QUERIED or not self.may_verify)

    def show_line(self, line: SourceLine | None) -> None:
        old, self._line, self._seen = self._line, line, self._record.view.head.id
        if (old and old.identity) != (line and line.identity):
            self.message.setText(self._record.unsent.get(line.identity, "") if line else "")
        if old and (line is None or line.identity != old.identity):
            self.source.clear()
            self.problem.clear()
        self.setVisible(line is not None or bool(self.problem.text()))
        if line is None:
            return
        result = self._record.result_with_id(line.entry_id)
        self.title.say(typeset(with_dots(line.subject, line.value, level_text(result) if result else "", line.day)))
        self.about.say(unbroken_dates(self._about(line)))
        self.history.show_queries(line.queries)
        self._offer_sourcing()
        may_mark = self.may_verify and line.entry_id is not None and not line.open_query
        self.tick.setVisible(may_mark and not (line.mark or line.is_own))
        self.untick.setVisible(may_mark and line.mark is not None)
        may_ask = self.may_verify and bool(line.entry_id or line.open_query)
        # Words that can no longer be sent, as when the query has been closed meanwhile, stay until they are cleared.
        self.message.setVisible(may_ask or self._answers or bool(self.message.text()))
        self.send.setVisible(may_ask or self._answers)
        self.close_query.setVisible(self.may_verify and line.open_query is not None)
        if self._answers:
            action, prompt = tr("Answer"), tr("Your answer. Leave out the patient's name")
        elif line.open_query:
            action, prompt = tr("Ask again"), tr("A further question, or a closing note")
        else:
            action, prompt = tr("Raise a query"), tr("What is wrong or missing?")
        self.send.rename(action)
        self.message.setPlaceholderText(prompt)

    def _keep_unsent(self, text: str) -> None:
        """They are kept by line, so that words meant for one value never go to another."""
        if self._line:
            if text.strip():
                self._record.unsent[self._line.identity] = text
            else:
                self._record.unsent.pop(self._line.identity, None)
            self._record.unsaved_changed.emit()

    def _offer_sourcing(self) -> None:
        """Here the site can give a source to any value, even one that has expired or whose attempt is closed."""
        record, line = self._record, self._line
        entry = next((each for each in record.view.entries if line and each.id == line.entry_id), None)
        kind = entry.kind if entry and record.may_cite else None
        may_name = kind in (EntryKind.FACT, EntryKind.MEDICATION) and line is not None and line.lacks_source
        self.source.setVisible(may_name)
        self.add_source.setVisible(may_name)
        is_uncited = entry is not None and record.cited_by(entry.id) is None
        self.cite.setVisible(is_uncited and kind not in (None, EntryKind.ENROLLMENT) and record.citing is not None)

    def _may_open(self, cited: Citation) -> bool:
        return any(each.number == cited.document and each.may_open for each in self._record.documents)

    def _about(self, line: SourceLine) -> str:
        if line.entry_id is None:
            return ""
        return with_dots(
            tr("Source: {text}", text=line.source) if line.source else tr("No source is given"),
            tr("Your account may not open that document") if line.cites and not self._may_open(line.cites) else "",
            tr("Decides {codes}", codes=joined("comma", line.decides)) if line.decides else tr("Decides nothing"),
            tr("Checked by {who}", who=byline_text(line.mark)) if line.mark else "",
            tr("Changed since it was checked") if line.state is CheckState.CHANGED else "",
            tr("You entered it, so another monitor checks it") if line.is_own and self.may_verify else "",
        )

    def open_source(self, *, is_asked_for: bool = False) -> None:
        if self._line and self._line.cites and self._may_open(self._line.cites):
            (self._record.document_wanted if is_asked_for else self._record.page_wanted).emit(self._line.cites)

    def start_writing(self) -> None:
        if self.message.isVisibleTo(self):
            self.message.setFocus()

    def start_naming(self) -> None:
        if self.source.isVisibleTo(self):
            self.source.setFocus()

    def check(self) -> None:
        line = self._line
        if line and (line.entry_id is None or self._act(self._record.workspace.monitoring.check, line.entry_id)):
            self.checked.emit()

    def uncheck(self) -> None:
        if self._line and self._line.entry_id:
            self._act(self._record.workspace.monitoring.uncheck, self._line.entry_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def _name_source(self) -> None:
        self._give_source(partial(self._record.workspace.documents.name_source, source=self.source.text()))

    def _cite(self) -> None:
        self._give_source(partial(self._record.workspace.documents.cite, citation=self._record.citing))

    def _give_source(self, action: Callable[[int, int], object]) -> None:
        if self._line and self._line.entry_id and self._act(action, self._line.entry_id):
            self.sourced.emit()
        else:
            self.start_naming()

    def _send(self) -> None:
        monitoring = self._record.workspace.monitoring
        if self.send.isHidden():
            return
        if self._query:
            reply = monitoring.answer if self._answers else monitoring.ask_again
            self._write(partial(reply, seen=self._seen), self._query.id)
        elif self._line and self._line.entry_id:
            self._write(monitoring.query_value, self._line.entry_id)

    def _close(self) -> None:
        if self._query:
            self._write(partial(self._record.workspace.monitoring.close, seen=self._seen), self._query.id)

    def _write(self, action: Callable[..., object], about: int) -> None:
        if self._act(partial(action, text=self.message.text()), about):
            self.message.clear()
        else:
            self.start_writing()

    def _act(self, action: Callable[[int, int], object], about: int) -> bool:
        """Returns whether it was saved. The record is read again after a refusal too, since it may have changed."""
        refusal = ""
        try:
            action(self._record.attempt_id, about)
        except (InputError, WorkspaceError) as error:
            refusal = str(error)
        self.finished.emit()  # The button that has the focus may be about to vanish.
        self._record.reload()
        self.problem.say(refusal, Tone.BAD)
        return not refusal
