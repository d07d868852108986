"""The field for a test, such as a blood count: every result so far, and a row in which to type the next."""

from contextlib import suppress
from functools import partial

from criteria.base.errors import InputError
from criteria.base.messages import capitalized, data_text, tr
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.results.cautions import entry_caution
from criteria.wording.phrases import limits_text
from ui.kit.editors.entry_text import conversion_text, value_label, with_dots
from ui.kit.editors.input_group import InputGroup
from ui.kit.editors.result_editor import ResultEditor
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Label
from ui.pages.candidate.field import Note, SavedLine
from ui.pages.candidate.list_field import ListField
from ui.pages.candidate.record import OpenRecord, Saved


class DatedField(ListField[Entry]):
    """What results and score sheets share: each entry has its own date, and old ones stay on show."""

    widths = (4, 3, 5)

    def __init__(self, record: OpenRecord, fact: Fact, editor: InputGroup) -> None:
        self.fact, self.label, self.prompt = fact, str(data_text(fact.label)), str(data_text(fact.prompt))
        super().__init__(record, fact.key, editor, self.label, tr("Add a repeat"))

    def saved(self) -> list[Saved[Entry]]:
        return self.record.entries(self.fact)

    def name_of(self, item: Entry) -> str:
        return with_dots(self.label, value_label(item), item.date)

    def fill(self, line: SavedLine, item: Entry) -> None:
        counts = self.record.counts(item)
        standing = "" if counts or item.is_pending else self.record.standing(item) or tr("earlier")
        line.fill(
            (value_label(item), conversion_text(item)),
            (str(limits_text(item)), ""),
            (with_dots(item.date, item.source), str(capitalized(standing))),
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
        if self.is_answered or self.is_needed:
            self.remark.setText("")
        elif not self.record.may_write:
            self.remark.setText("" if self.lines else tr("No result"))
        else:
            self.remark.setText(tr("Optional") if self.record.stays_open(self.fact) else tr("Not needed now"))

    def mode_text(self) -> str:
        understood = ""
        with suppress(InputError):
            understood = conversion_text(self.input.preview()) if self.is_unsaved else ""
        return with_dots(str(capitalized(understood)), self.input.carried_note(), super().mode_text())

    def show_editor_state(self) -> None:
        super().show_editor_state()
        entries = [saved.item for saved in self.saved() if self.record.counts(saved.item)]
        self.caution.say(" ".join(str(each) for each in map(entry_caution, entries) if each), Tone.MISSING)

    def write(self, reason: str) -> None:
        entry = self.input.read()
        # A result takes the place of the "pending" that was entered for the same day.
        awaited = (saved.id for saved in self.saved() if saved.item.is_pending and saved.item.date == entry.date)
        self.record.save_entry(entry, self.target or next(awaited, None), reason)
        self.close_editor()
