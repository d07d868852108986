"""The base of the fields that hold several entries: the saved rows, and under them one editor to add or correct."""

from collections.abc import Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from criteria.base.messages import tr
from ui.kit.editors.input_group import InputGroup
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import holding, row
from ui.pages.candidate.field import Actions, EditingField, Note, RestingButton, SavedLine, mouse_button
from ui.pages.candidate.record import OpenRecord, Saved

Item = TypeVar("Item")


class ListField(EditingField, Generic[Item]):
    def __init__(self, record: OpenRecord, key: str, editor: InputGroup, label: str, add_text: str) -> None:
        super().__init__(record, key, editor)
        self.lines: dict[int, SavedLine] = {}
        self.add = RestingButton(add_text, partial(self.open_editor, None), "link")
        self.add.setAccessibleName(tr("{field}: {action}", field=label, action=add_text))
        self.add.advanced.connect(self.advanced)
        self.add.typed.connect(self._begin_with)
        self.mode = Note("small")
        self._save, self._cancel = mouse_button(tr("Save"), self.commit), mouse_button(tr("Cancel"), self.discard)
        self.footer = holding(row((self.mode, 100), None, self._save, self._cancel))
        self.is_open = False  # True if the user opened the editor. It also shows, unasked, while it `wants_entry`.
        editor.edited.connect(self.show_editor_state)

    def saved(self) -> list[Saved[Item]]:
        raise NotImplementedError

    def texts_of(self, item: Item) -> Mapping[str, str]:
        raise NotImplementedError

    def show_lines(self) -> None:
        """Draw the saved rows, and keep in `lines` those that are on show."""
        raise NotImplementedError

    @property
    def wants_entry(self) -> bool:
        """Whether to show the editor although the user has not opened it."""
        return not self.is_answered

    def mode_text(self) -> str:
        return tr("Correcting a mistake: this replaces the entry, which stays in the history.") if self.target else ""

    def saved_as(self, entry_id: int | None) -> Saved[Item] | None:
        return next((saved for saved in self.saved() if saved.id == entry_id), None)

    @property
    def _is_overtaken(self) -> bool:
        """Whether the row that is being corrected has been replaced or withdrawn meanwhile."""
        return self.target is not None and self.saved_as(self.target) is None

    def enter(self) -> None:
        if self.editor.isVisibleTo(self):
            self.editor.enter()
        else:
            first_menu = next((line.more for line in self.lines.values()), self)
            (self.add if self.add.isVisibleTo(self) else first_menu).setFocus(Qt.FocusReason.TabFocusReason)

    def refresh(self) -> None:
        self.show_lines()
        if self._is_overtaken and not self.is_unsaved:
            self.close_editor()
        shows_editor = self.record.may_write and (self.is_open or self.is_unsaved or self.wants_entry)
        had_focus = self.has_focus
        # Show the new widget and move the focus to it before hiding the old, or Qt would send the focus elsewhere.
        appearing, vanishing = (self.editor, self.add) if shows_editor else (self.add, self.editor)
        appearing.setVisible(self.record.may_write)
        if had_focus and not vanishing.isHidden():
            (self.editor.enter if shows_editor else self.add.setFocus)()
        vanishing.hide()
        self.show_editor_state()

    def show_editor_state(self) -> None:
        self.mode.say(self.mode_text(), Tone.INFO)
        self.footer.setVisible(not self.editor.isHidden() and (self.is_open or self.is_unsaved))

    def reopen(self, target: int | None) -> None:
        saved = self.saved_as(target)
        self.is_open = True
        self.load(self.texts_of(saved.item) if saved else {}, target)

    def open_editor(self, target: int | None) -> None:
        typed = self.editor.texts()
        if self.is_unsaved and not self._is_overtaken:
            self.note.say(tr("Save or cancel what is being typed here first."), Tone.MISSING)
        else:
            keeps_typed = self.is_unsaved
            self.reopen(target)
            if keeps_typed:
                self.editor.set_texts(typed)
            self.refresh()
        self.editor.enter()

    def _begin_with(self, character: str) -> None:
        """Typing on a filled field begins a new row. Were the keys ignored, the rest would land in the next field."""
        self.open_editor(None)
        if self.editor.is_blank() and isinstance(first := self.editor.focusWidget(), QLineEdit):
            first.insert(character)

    def close_editor(self) -> None:
        self.is_open = False
        self.load({}, None)

    def finish(self) -> None:
        if self.is_open and not self.is_unsaved:
            self.close_editor()
            self.refresh()
        super().finish()

    def discard(self) -> None:
        self.close_editor()
        super().discard()

    def actions_for(self, entry_id: int) -> Actions:
        actions: Actions = {}
        if self.record.may_write:
            actions[tr("Correct a mistake")] = partial(self.open_editor, entry_id)
        return {**actions, **self.actions_on(entry_id)}
