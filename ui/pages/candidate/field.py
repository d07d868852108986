"""What every field of the form shares, and the small widgets that fields are made of.

A field saves by itself when it is committed. Saving can end in three ways, all of which are shown in place and keep
what was typed: it is saved; it is refused, and the error appears under the field; or it changes something already on
record, and the field first asks for the reason that the audit trail requires.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleEvent, QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication, QBoxLayout, QMenu, QSizePolicy, QWidget

from criteria.base.citations import CITES, Citation, read_citation
from criteria.base.errors import InputError
from criteria.base.messages import listed, tr
from screener.accounts.roles import Permission
from screener.base.errors import Conflict, ReasonRequired, WorkspaceError
from screener.record.corrections import WouldSupersede
from ui.kit.editors.choices import ENTER_KEYS
from ui.kit.editors.input_group import InputGroup, Unfinished
from ui.kit.theme import Tone, colors, paint_symbol, restyle
from ui.kit.widgets.layouts import column, order_tabs, row
from ui.kit.widgets.text import Button, Label, TextField, no_mnemonic
from ui.pages.candidate.citing import SourceLinks
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.verification.signs import SourceSign

# The items of a menu: the text of each, and what choosing it does.
Actions = dict[str, Callable[[], object]]
# Saves something, given the reason that the user has typed, if any.
Write = Callable[[str], object]

_DRAFT_DELAY_MS = 1500


class Note(Label):
    """A line of text that takes no room while it has nothing to say."""

    is_about_draft = False

    def __init__(self, role: str = "") -> None:
        super().__init__("", role, wrap=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()

    def say(self, text: str, tone: Tone | None = None) -> None:
        self.is_about_draft = False
        if text:
            restyle(self, tone=tone or "")
        if text != self.text():
            self.setText(text)
            self.setVisible(bool(text))
            if tone is Tone.BAD and QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def clear(self) -> None:
        self.say("")


class ReasonPrompt(QWidget):
    """Asks for the reason for a correction right under the field, where a dialog would hide what is being changed."""

    given = Signal()
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.input: TextField | None = None  # It is made on first use, since few fields ever need it.
        self.hide()

    @property
    def has_focus(self) -> bool:
        return self.input is not None and self.window().focusWidget() is self.input

    def text(self) -> str:
        return self.input.text().strip() if self.input and not self.isHidden() else ""

    def ask(self, *, take_focus: bool) -> None:
        if self.input is None:
            self.input = TextField(tr("Reason for the change"), tr("Kept in the audit trail"))
            asking = Label(tr("Not saved yet. Why the change?"))
            restyle(asking, tone=Tone.MISSING)
            save, cancel = mouse_button(tr("Save"), self.given.emit), mouse_button(tr("Cancel"), self.cancelled.emit)
            self.setLayout(row(asking, (self.input, 1), save, cancel))
        self.show()
        if take_focus:
            self.input.setFocus()

    def dismiss(self) -> None:
        self.hide()
        if self.input:
            self.input.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.given.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)


def mouse_button(text: str, on_click: Callable[[], object]) -> Button:
    """A button for what Enter or Esc already does. It takes no focus, since leaving an editor would commit it."""
    button = Button(text, on_click, "link")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


class _OtherPage(QWidget):
    def __init__(self, cite_nothing: Callable[[], object]) -> None:
        super().__init__()
        self._words, button = Note("small"), Button(tr("Do not cite it"), cite_nothing, "link")
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click that left the editor would save the row first.
        self.setLayout(row((self._words, 1), button))

    def say(self, cited: Citation | None) -> None:
        self._words.say(tr("Typed from {page}, which it will cite.", page=cited.message) if cited else "", Tone.INFO)
        self.setVisible(cited is not None)


class RestingButton(Button):
    """Holds the focus in a field that has nothing to type in. Space presses it, and Enter moves to the next field."""

    advanced = Signal()
    typed = Signal(str)  # A character that the user typed while the button had the focus.

    _is_in_a_word = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_command = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.advanced.emit()
        elif event.key() == Qt.Key.Key_Space and self._is_in_a_word:
            self._is_in_a_word = False  # The space in "folic acid" must not confirm the medication list.
        elif event.text().strip() and event.text().isprintable() and not is_command:
            self._is_in_a_word = True
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._is_in_a_word = False
        super().focusInEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored, because a double click on Save would otherwise press this button, which appears in its place."""


class MoreButton(Button):
    """Opens a menu. `actions` is asked each time, so the menu always fits the record as it is."""

    def __init__(self, subject: str, actions: Callable[[], Actions]) -> None:
        super().__init__("•••", self._open, "link")
        self.setAccessibleName(tr("More for {subject}", subject=subject))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._actions = actions

    def _open(self) -> None:
        pop_up(self, self._actions())


def pop_up(button: QWidget, actions: Actions) -> None:
    menu = QMenu(button.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, action in actions.items():
        menu.addAction(no_mnemonic(text), action)
    menu.popup(button.mapToGlobal(QPoint(button.width() - menu.sizeHint().width(), button.height())))


class SavedLine(QWidget):
    """One saved result or medication. Each cell has a main line and a line of detail, and a menu ends the row."""

    def __init__(self, widths: Sequence[int], more: MoreButton) -> None:
        super().__init__()
        self.more, self.sign = more, SourceSign()
        self.cells = [(Note(), Note("small")) for _ in widths]
        columns = [(column(*cell, None, spacing=0), width) for cell, width in zip(self.cells, widths, strict=True)]
        # The link shares the last cell's room, so that the cells of rows with and without one stay in line.
        self.sources, (last, width) = SourceLinks(), columns.pop()
        self.setLayout(
            row(
                *columns,
                (row((last, 1), column(self.sources, None), spacing=0), width),
                column(row(self.sign, more, spacing=0), None),
            )
        )

    def fill(self, *cells: tuple[str, str], counts: bool = True, tone: Tone | None = None) -> None:
        for index, ((main, detail), texts) in enumerate(zip(self.cells, cells, strict=True)):
            restyle(main, role="muted" if not counts else "" if index else "strong")
            main.say(texts[0] or " ")
            detail.say(texts[1], tone if index == len(cells) - 1 else None)


def paint_progress(painter: QPainter, box: QRectF, tone: Tone | None) -> None:
    """The symbol of the tone, or an empty ring for something that has not been begun."""
    if tone:
        paint_symbol(painter, box, tone)
    else:
        painter.setPen(QPen(QColor(colors().outline), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(box.adjusted(1, 1, -1, -1))


class Field(QWidget):
    """One row of the form. `key` is the name by which a criterion asks for it, such as a fact's key.

    Every subclass has to lay out `note`, where errors appear, and `reason`. Most do so by calling `lay_out`.
    """

    advanced = Signal()  # The user is done here, and the focus should go to the next field.

    def __init__(self, record: OpenRecord, key: str) -> None:
        super().__init__()
        self.record, self.key = record, key
        self.note = Note()
        self.reason, self.sources = ReasonPrompt(), SourceLinks()
        self.reason.given.connect(self._go_on)
        self.reason.cancelled.connect(self.discard)
        self._retry: Callable[[], object] | None = None
        self._is_writing = False
        self.sign: SourceSign | None = None  # A field that lists its entries has one on each line instead.

    def lay_out(self, label: str, *controls: QWidget, prompt: str = "") -> None:
        """The usual row: the label with `detail` under it, then the controls, then the menu."""
        self.detail, self.more = Note("small"), MoreButton(label, self.menu)
        prompts = [Label(prompt, "small", wrap=True)] if prompt else []
        words = column(Label(label, wrap=True), *prompts, self.detail, spacing=1)
        self.sign = SourceSign()
        line = row((words, 1), self.sources, *controls, row(self.sign, self.more, spacing=0))
        self.body = column(line, self.note, self.reason, spacing=4)
        self.setLayout(self.body)

    @property
    def shown_id(self) -> int | None:
        """The entry that the row shows."""
        return self.record.latest_id(self.key)

    def show_sign(self) -> None:
        if self.sign:
            self.sign.show_for(self.record, self.shown_id, self.key)

    @property
    def is_answered(self) -> bool:
        return self.record.is_answered(self.key)

    @property
    def is_needed(self) -> bool:
        return self.key in self.record.needed

    @property
    def is_unsaved(self) -> bool:
        return False

    @property
    def takes_input(self) -> bool:
        """Enter stops at every field, except one that has nothing to type in or to press."""
        return True

    @property
    def may_fold(self) -> bool:
        """Whether the field may be hidden, because its answer could no longer change any criterion."""
        return False

    @property
    def has_focus(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def refresh(self) -> None:
        """Show the record as it is now, leaving alone whatever is being typed."""
        raise NotImplementedError

    def enter(self) -> None:
        """Take the focus."""
        raise NotImplementedError

    def keep_draft(self) -> bool:
        """Store what is typed but not saved. Returns False if that failed, so that leaving the page would lose it."""
        return True

    def discard(self) -> None:
        self.enter()
        self._settle()

    def menu(self) -> Actions:
        return self.actions_on(self.record.latest_id(self.key))

    def actions_on(self, entry_id: int | None) -> Actions:
        actions = self.citing_actions(entry_id)
        if self.record.may_write and entry_id is not None:
            actions[tr("Withdraw")] = partial(self.withdraw, entry_id)
        return {**actions, tr("History…"): partial(self.record.history_wanted.emit, self.key)}

    def citing_actions(self, entry_id: int | None) -> Actions:
        actions: Actions = {}
        if self.record.may_cite and entry_id is not None:
            cited = self.record.cited_by(entry_id)
            if self.record.citing not in (None, cited):
                actions[tr("Cite the page on show")] = partial(self.cite, [entry_id], self.record.citing)
            if cited:
                actions[tr("Remove the citation")] = partial(self.cite, [entry_id], None)
        return actions

    def cite(self, entry_ids: Sequence[int], citation: Citation | None) -> None:
        self.enter()
        self.attempt(partial(self.record.cite, entry_ids, citation))

    def withdraw(self, entry_id: int) -> None:
        self.enter()
        self.attempt(partial(self.record.withdraw, entry_id))

    def attempt(self, write: Write, *, then: Callable[[], object] = lambda: None, stay: bool = True) -> None:
        """Save, or say in place why not. With `stay`, the focus then goes to the control that needs attention."""
        if self._is_writing:  # Saving moves the focus, and leaving an editor would try to save it again.
            return
        self._is_writing = True
        try:
            write(self.reason.text())
        except ReasonRequired as asked:
            self._retry = lambda: self.attempt(write, then=then)
            self.note.say(str(asked) if isinstance(asked, WouldSupersede) else "", Tone.BAD)
            self.reason.ask(take_focus=stay)
        except (InputError, WorkspaceError) as error:
            self.show_failure(error, stay)
        else:
            if self.reason.has_focus:
                self.enter()
            self._settle()
            self.record.reload()
            then()
        finally:
            self._is_writing = False

    def show_failure(self, error: InputError | WorkspaceError, stay: bool) -> None:
        self.note.say(error.advice if isinstance(error, InputError) else str(error), Tone.BAD)
        if isinstance(error, Conflict):
            self.record.reload()

    def _settle(self) -> None:
        self._retry = None
        self.note.clear()
        self.reason.dismiss()

    def _go_on(self) -> None:
        if self._retry:
            self._retry()


class EditingField(Field):
    """A field that has an editor, and therefore drafts. Committing replaces the entry `target`, or else adds one.

    What is typed `cites` the page that was on show while it was typed. The user may turn to another page for a detail,
    or finish a draft on another day, so the page on show at the time of saving would often be the wrong one.
    """

    def __init__(self, record: OpenRecord, key: str, editor: InputGroup) -> None:
        super().__init__(record, key)
        self.editor = editor
        self.target: int | None = None
        self.seen = record.view.revision  # The record's revision when the editor was last filled from it.
        self.cites: Citation | None = None
        self._cited_text = ""  # What the first control held when `cites` was last looked at.
        self._other_page: _OtherPage | None = None  # It is made on first use, since few fields ever need it.
        self._saved_texts: dict[str, str] = {}
        self._draft_name = record.draft_name(key)
        self._draft: Mapping[str, Any] | None = None
        # Leaving a field saves it only if it was edited on this visit. Tabbing through an old draft must not save it.
        self._was_edited = False
        self._draft_timer = QTimer(self, singleShot=True, interval=_DRAFT_DELAY_MS)
        self._draft_timer.timeout.connect(self.keep_draft)
        editor.edited.connect(self._edited)
        editor.finished.connect(self.finish)
        editor.left.connect(self._left)
        editor.cancelled.connect(self.discard)
        editor.mended.connect(self.note.clear)
        record.citing_changed.connect(self._show_citation)
        record.citing_declined.connect(self._decline_page_on_show)

    @property
    def is_unsaved(self) -> bool:
        return self.editor.texts() != self._saved_texts and not (self.editor.is_blank() and not self._saved_texts)

    @property
    def shown_id(self) -> int | None:
        return self.target

    def write(self, reason: str) -> None:
        """Read the editor and save it."""
        raise NotImplementedError

    def load(self, texts: Mapping[str, str], target: int | None) -> None:
        self.target, self.seen = target, self.record.view.revision
        self._was_edited = False
        self.editor.set_texts(texts)
        self._saved_texts = self.editor.texts()
        self._read_at(None)

    def restore_draft(self) -> None:
        self._draft = self.record.draft(self._draft_name) if self.record.may_write else None
        if self._draft:
            self.reopen(self._draft["target"])
            self.editor.take_draft(self._draft)
            self._read_at(read_citation(self._draft.get(CITES, "")))
            if self.is_unsaved:
                self._say_of_draft(tr("Draft: not in the record yet. Ctrl+Enter saves it, Esc discards it."))
            self.refresh()

    def reopen(self, target: int | None) -> None:
        """Called before a draft is put back into the editor, with the entry that the draft was going to replace."""

    def keep_draft(self) -> bool:
        self._draft_timer.stop()
        draft = {**self.editor.as_draft(), "target": self.target} if self.is_unsaved else None
        if draft and self.cites:
            draft[CITES] = self.cites.as_raw()
        # The draft is kept even if someone has closed the attempt meanwhile, since they may reopen it.
        if draft != self._draft and self.record.user.may(Permission.RECORD):
            try:
                self.record.keep_draft(self._draft_name, draft)
            except WorkspaceError as error:
                self.note.say(str(error), Tone.BAD)
                return False
            self._draft = draft
        return True

    def finish(self) -> None:
        self.commit(then=self.advanced.emit)

    def commit(self, *, then: Callable[[], object] = lambda: None, stay: bool = True) -> None:
        if self.is_unsaved and self.record.may_write:
            self.attempt(self._write_and_forget, then=then, stay=stay)
        else:
            if self._retry is None or self._draft:
                self._settle()
            then()
        self.keep_draft()

    def commit_if_whole(self, *, stay: bool = False) -> None:
        """For when the user has moved on without asking to save. A row that still has gaps is kept as a draft."""
        if self.is_unsaved and (words := self.why_not_whole()):
            self._say_of_draft(words)
            self.keep_draft()
            self.record.unsaved_changed.emit()
        else:
            self.commit(stay=stay)

    def discard(self) -> None:
        self.editor.set_texts(self._saved_texts)
        self._read_at(None)
        super().discard()
        self.keep_draft()
        self.record.reload()

    def show_failure(self, error: InputError | WorkspaceError, stay: bool) -> None:
        if isinstance(error, Unfinished):
            self._say_of_draft(tr("Kept as a draft, which decides nothing. {lacks}", lacks=error.advice))
        else:
            super().show_failure(error, stay)
        if isinstance(error, Conflict):
            self.seen, self._was_edited = self.record.view.revision, False
        if isinstance(error, InputError) and self.is_unsaved and (culprit := self.editor.mark(error)) and stay:
            culprit.setFocus(Qt.FocusReason.OtherFocusReason)
        self.record.unsaved_changed.emit()

    def _write_and_forget(self, reason: str) -> None:
        self.write(reason)
        self._saved_texts = self.editor.texts()
        self._read_at(None)
        self.editor.mark(None)
        self.keep_draft()

    def why_not_whole(self) -> str:
        """What keeps the row from being saved unasked. The text is empty if nothing does."""
        if parts := self.editor.open_parts():
            return tr("Kept as a draft, which decides nothing. Still to give or check: {parts}.", parts=listed(parts))
        return ""

    def _say_of_draft(self, words: str) -> None:
        self.note.say(words, Tone.MISSING)
        self.note.is_about_draft = True

    def _first_text(self) -> str:
        return next(iter(self.editor.controls.values())).text()

    def _read_at(self, citation: Citation | None) -> None:
        self.cites, self._cited_text = citation, self._first_text()
        self._show_citation()

    def _show_citation(self) -> None:
        """The bar above the form names the page on show. Any other page that will be cited is named here."""
        other = self.cites if self.cites != self.record.citing and self.is_unsaved else None
        if other and self._other_page is None and isinstance(layout := self.layout(), QBoxLayout):
            self._other_page = _OtherPage(self._cite_nothing)
            layout.insertWidget(layout.indexOf(self.note), self._other_page)
            order_tabs(self)
        if self._other_page:
            self._other_page.say(other)

    def _cite_nothing(self) -> None:
        self.enter()
        self._read_at(None)
        self.keep_draft()

    def _decline_page_on_show(self) -> None:
        if self.cites and self.cites == self.record.citing:
            self._read_at(None)
            self.keep_draft()

    def _edited(self) -> None:
        self._was_edited = True
        # The first control holds the value itself. Typing that again, on another page, means that it was read there.
        citing, kept = self.record.citing, self.cites if self.is_unsaved else None
        self._read_at(kept or citing if self._first_text() == self._cited_text else citing or kept)
        # A different value may supersede different decisions, so saving has to warn again. The typed reason is kept.
        self.reason.hide()
        if self.note.is_about_draft:
            # Removing the note would move the rows below while the user is aiming at them, so it is reworded instead.
            self._say_of_draft(self.why_not_whole() or tr("Draft: not in the record yet."))
        self._draft_timer.start()

    def _left(self) -> None:
        following = QApplication.focusWidget()
        if self._is_writing or not (self.is_unsaved or self._draft or self.note.text()):
            return
        is_nearby = following and any(part and part.isAncestorOf(following) for part in (self.reason, self._other_page))
        if is_nearby or (self.is_unsaved and not self._was_edited):
            self.keep_draft()
        else:
            self.commit_if_whole()
