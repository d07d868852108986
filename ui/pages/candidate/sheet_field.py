"""The field for a score sheet, a checklist whose items add up to a score. Each item is saved as it is answered."""

from criteria.base.messages import tr
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.results.cautions import score_hints
from ui.kit.editors.choice_buttons import yes_or_no
from ui.kit.editors.sheet_editor import SheetEditor, sheet_texts
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Label
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.result_field import DatedField


class SheetField(DatedField):
    """The editor is always on show, holding the sheet that counts unless the user has turned to another."""

    def __init__(self, record: OpenRecord, fact: Fact) -> None:
        self.input = SheetEditor(fact, record.today, record.protocol.partial_scores(fact))
        super().__init__(record, fact, self.input)
        # Several items are often corrected at one sitting, so the reason for the first is used for the rest.
        self._last_reason = ""
        head = row((Label(self.prompt, "small", wrap=True), 1), self.add)
        self.setLayout(column(head, self.lines_layout, self.footer, self.note, self.reason, self.input, spacing=6))
        self.input.control_left.connect(self._part_committed)
        for buttons in self.input.items.values():
            buttons.chosen.connect(self._part_committed)

    @property
    def tally(self) -> str:
        answered = sum(buttons.text() in yes_or_no() for buttons in self.input.items.values())
        return f"{answered}/{len(self.input.items)}"

    def texts_of(self, item: Entry) -> dict[str, str]:
        return sheet_texts(item)

    def enter(self) -> None:
        unanswered = [buttons for buttons in self.input.items.values() if buttons.text() not in yes_or_no()]
        if self.target and unanswered:
            unanswered[0].setFocus()
        else:
            self.input.enter()

    def mode_text(self) -> str:
        return tr("A new sheet. The earlier ones stay as they are.") if self.is_open and not self.target else ""

    def why_not_whole(self) -> str:
        """Someone who types another date over a saved sheet may mean to score a new one, not to replace it."""
        if self.target is None or self.input.lasting_texts().get("date") == self._saved_texts.get("date"):
            return ""
        return tr("Not saved yet. Save corrects the date of this sheet. For a new scoring, Cancel and Add a repeat.")

    def follow_record(self) -> None:
        if not self.is_unsaved and (self._is_overtaken or not self.is_open):
            shown = self.record.present(self.fact)
            if (shown.id if shown else None) != self.target:
                self.is_open, self._last_reason = False, ""
                self.load(sheet_texts(shown.item) if shown else {}, shown.id if shown else None)

    def refresh(self) -> None:
        self.show_lines()
        self.follow_record()
        self.input.set_read_only(not self.record.may_write)
        self.add.setVisible(self.record.may_write and self.target is not None)
        self.input.show_hints(score_hints(self.record.assessment.case, self.fact))
        self.show_editor_state()

    def show_editor_state(self) -> None:
        super().show_editor_state()
        self.footer.setVisible(bool(self.mode.text() or self.why_not_whole()))

    def reopen(self, target: int | None) -> None:
        self._last_reason = ""
        super().reopen(target)

    def finish(self) -> None:
        if self.why_not_whole() and self.input.focusWidget() in self.input.items.values():
            self.commit_if_whole()  # Answering the last item must not also correct the sheet's date.
        else:
            self.commit(then=self.advanced.emit)

    def write(self, reason: str) -> None:
        self.input.tidy_dates()
        reason, entry, saved = reason or self._last_reason, self.input.read(), self.saved_as(self.target)
        if saved is None or saved.item.as_raw() != entry.as_raw():
            self.target = self.record.save_entry(entry, self.target, reason)
        self._last_reason, self.is_open = reason, True

    def _part_committed(self) -> None:
        if self._was_edited and self.is_unsaved and self.input.has_scores:
            self.commit_if_whole()
