"""The fields for what is measured on a day and can be repeated.

A *result* is one test, such as a blood count. A *score sheet* is a checklist whose items add up to a score, and each of
its items is saved as it is answered. Both show every entry so far, and say which of them counts.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from criteria.base.errors import InputError
from criteria.base.messages import capitalized, data_text, tr
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.results.cautions import entry_caution, score_hints
from criteria.results.trends import trend_text
from criteria.wording.phrases import limits_text
from screener.record.dossier import unread_tests
from ui.kit.editors.choices import yes_or_no
from ui.kit.editors.entry_text import conversion_text, flagged_label, level_text, value_label, with_dots
from ui.kit.editors.input_group import InputGroup
from ui.kit.editors.result_editor import ResultEditor
from ui.kit.editors.sheet_editor import SheetEditor, sheet_texts
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Label, proper_units
from ui.pages.candidate.field import MoreButton, Note, SavedLine
from ui.pages.candidate.list_field import ListField
from ui.pages.candidate.record import OpenRecord, Saved


class DatedField(ListField[Entry]):
    """What results and score sheets share: each entry has its own date, and old ones stay on show."""

    widths = (4, 3, 5)  # The share of the row that each cell of a saved line gets.

    def __init__(self, record: OpenRecord, fact: Fact, editor: InputGroup) -> None:
        self.fact, self.label, self.prompt = fact, str(data_text(fact.label)), str(data_text(fact.prompt))
        super().__init__(record, fact.key, editor, self.label, tr("Add a repeat"))
        self.lines_layout = column(spacing=4)

    def saved(self) -> list[Saved[Entry]]:
        return self.record.entries(self.fact)

    def show_lines(self) -> None:
        listed = {saved.id: saved.item for saved in self.saved()}
        for entry_id in [entry_id for entry_id in self.lines if entry_id not in listed]:
            line = self.lines.pop(entry_id)
            self.lines_layout.removeWidget(line)
            line.hide()
            line.deleteLater()
        for index, (entry_id, item) in enumerate(listed.items()):
            if entry_id not in self.lines:
                more = MoreButton(self.name_of(item), partial(self.actions_for, entry_id))
                self.lines[entry_id] = SavedLine(self.widths, more)
                self.lines_layout.insertWidget(index, self.lines[entry_id])
                self.lines[entry_id].show()
            self.fill(self.lines[entry_id], item)
            self.lines[entry_id].sign.show_for(self.record, entry_id)
            self.lines[entry_id].sources.show_citations(self.record, self.name_of(item), [item.cites])

    def name_of(self, item: Entry) -> str:
        """A few words by which a screen reader can tell this row from the others."""
        return with_dots(self.label, value_label(item), item.date)

    @property
    def is_unread(self) -> bool:
        return self.fact.key in unread_tests(self.record.protocol)

    def counts(self, item: Entry) -> bool:
        """No result of a test that no rule reads counts, so there the latest stands out instead."""
        if self.is_unread:
            return item is next((saved.item for saved in self.saved() if not saved.item.is_pending), None)
        return self.record.counts(item)

    def fill(self, line: SavedLine, item: Entry) -> None:
        counts = self.counts(item)
        too_old = "" if counts or self.is_unread else self.record.standing(item)
        standing = "" if counts or item.is_pending else too_old or tr("earlier")
        trend = trend_text(item, (saved.item for saved in self.saved())) if self.fact.is_test else ""
        line.fill(
            (flagged_label(item), str(capitalized(with_dots(conversion_text(item), proper_units(str(trend)))))),
            (str(limits_text(item)), ""),
            (with_dots(item.date, item.laboratory, item.source), str(capitalized(standing))),
            counts=counts,
        )


class ResultField(DatedField):
    def __init__(self, record: OpenRecord, fact: Fact) -> None:
        has_limits = record.reads_limits(fact)
        self.input = ResultEditor(fact, record.today, partial(record.carried_forward, fact), limits=has_limits)
        super().__init__(record, fact, self.input)
        self.remark, self.caution = Label("", "small"), Note()
        self.input.doubted.connect(lambda: self.caution.say(self.input.doubt(), Tone.MISSING))
        head = row(Label(self.label, "strong"), self.remark, None, self.add)
        prompt = [Label(self.prompt, "small", wrap=True)] if fact.prompt else []
        parts = (self.lines_layout, self.input, self.footer, self.caution, self.note, self.reason)
        self.setLayout(column(head, *prompt, *parts, spacing=3))

    def texts_of(self, item: Entry) -> dict[str, str]:
        return {key: str(text) for key, text in item.as_raw().items()}

    def refresh(self) -> None:
        super().refresh()
        if self.is_unread:
            self.remark.setText(tr("No criterion reads this test"))
        elif self.is_answered or self.is_needed:
            self.remark.setText("")
        elif not self.record.may_write:
            self.remark.setText("" if self.lines else tr("No result"))
        else:
            self.remark.setText(tr("Optional") if self.record.stays_open(self.fact) else tr("Not needed now"))

    def mode_text(self) -> str:
        understood = ""
        with suppress(InputError):
            if self.is_unsaved:
                typed = self.input.preview()
                understood = with_dots(level_text(typed), conversion_text(typed))
        return with_dots(str(capitalized(understood)), self.input.carried_note(), super().mode_text())

    def show_editor_state(self) -> None:
        super().show_editor_state()
        entries = [saved.item for saved in self.saved() if self.counts(saved.item)]
        cautions = " ".join(str(each) for each in map(entry_caution, entries) if each)
        self.caution.say(proper_units(cautions), Tone.MISSING)

    def write(self, reason: str) -> None:
        entry = replace(self.input.read(), cites=self.cites)
        # A result takes the place of the "pending" that was entered for the same day.
        awaited = (saved.id for saved in self.saved() if saved.item.is_pending and saved.item.date == entry.date)
        self.record.save_entry(entry, self.target or next(awaited, None), reason)
        self.close_editor()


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
        entry = replace(entry, cites=self.cites or (saved.item.cites if saved else None))
        if saved is None or saved.item.as_raw() != entry.as_raw():
            self.target = self.record.save_entry(entry, self.target, reason)
        self._last_reason, self.is_open = reason, True

    def _part_committed(self) -> None:
        if self._was_edited and self.is_unsaved and self.input.has_scores:
            self.commit_if_whole()
