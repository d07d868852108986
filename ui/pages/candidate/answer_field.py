"""The field for a question, whose answer is yes or no, a choice, a number or a date.

An answer is dated with the day as of which the page is assessed. Answering again therefore means one of two things.
If the fact can change with time, such as an infection, an answer on a later day is added beside the earlier one.
Otherwise the earlier answer was a mistake, and is replaced.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from criteria.base.dates import PartialDate
from criteria.base.errors import InputError
from criteria.base.messages import data_text, tr
from criteria.base.truth import TRUE
from criteria.cases.entries import Entry, read_entry
from criteria.catalog.facts import Fact
from criteria.results.cautions import entry_caution
from screener.base.errors import Conflict, WorkspaceError
from ui.kit.editors.choices import UNKNOWN, ChoiceButtons, yes_or_no
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import value_label, with_dots
from ui.kit.editors.input_group import SingleInput
from ui.kit.theme import Tone
from ui.kit.widgets.text import Button, TextField
from ui.pages.candidate.field import Actions, EditingField, Note
from ui.pages.candidate.record import OpenRecord, Saved


def _input_for(fact: Fact, label: str, record: OpenRecord) -> SingleInput:
    if fact.type == "date":
        return SingleInput(DateEdit(label, record.today, partial=True))
    if fact.type == "number":
        return SingleInput(TextField(label, fact.units.first.name), 10)
    return SingleInput(ChoiceButtons(label, fact.choices or yes_or_no()))


def _shown(entry: Entry) -> str:
    return str(entry.value) if isinstance(entry.value, PartialDate) else entry.text


class AnswerField(EditingField):
    """The control holds only an answer that counts at this checkpoint. Any other is listed as earlier."""

    def __init__(self, record: OpenRecord, fact: Fact, source: Callable[[], str]) -> None:
        self.label = str(data_text(fact.label))
        self.input = _input_for(fact, self.label, record)
        super().__init__(record, fact.key, self.input)
        self.fact, self._source = fact, source
        self._present: Saved[Entry] | None = None
        self._is_correcting = self._said_unknown = False
        self.caution = Note()
        self.confirm = Button(tr("Confirm"), self._confirm_offer, "link")
        self.confirm.setAccessibleName(tr("Confirm the earlier answer to {fact}", fact=self.label))
        self.lay_out(self.label, self.confirm, self.input, prompt=str(data_text(fact.prompt)))
        self.body.insertWidget(1, self.caution)
        if isinstance(self.input.control, ChoiceButtons):
            self.input.control.chosen.connect(self._chosen)
            one_key = tr("One letter answers and moves on. If you typed a word, check the answers above.")
            self.input.control.strayed.connect(lambda: self.note.say(one_key, Tone.MISSING))

    @property
    def may_fold(self) -> bool:
        is_in_use = self.is_answered or self.is_unsaved or self._said_unknown or self.has_focus
        return not (is_in_use or self.is_needed or self.record.stays_open(self.fact))

    def enter(self) -> None:
        self.input.enter()

    def refresh(self) -> None:
        entries = self.record.entries(self.fact)
        self._present = present = self.record.present(self.fact)
        if not self.is_unsaved:
            text = _shown(present.item) if present else UNKNOWN if self._said_unknown else ""
            self.load({"value": text}, present.id if present else None)
        self.input.set_read_only(not self.record.may_write)
        offer = None if entries else self.record.offered(self.fact)
        self.confirm.setVisible(offer is not None and self.record.may_write)
        if offer:
            answer = with_dots(value_label(offer), offer.date)
            self.detail.say(tr("In an earlier attempt: {answer}", answer=answer), Tone.INFO)
        else:
            self.detail.say(self._detail(entries))
        self.sources.show_citations(self.record, self.label, [present.item.cites if present else None])
        self.caution.say(str(entry_caution(present.item)) if present else "", Tone.MISSING)

    def _detail(self, entries: list[Saved[Entry]]) -> str:
        lines = []
        if self._present:
            entry = self._present.item
            saved = tr("Saved: {answer}", answer=value_label(entry)) if self.is_unsaved else ""
            lines.append(with_dots(saved, tr("Answered {day}", day=entry.date), entry.source))
        for other in [saved.item for saved in entries if saved != self._present][:3]:
            standing = self.record.standing(other)
            lines.append(with_dots(tr("Earlier: {answer}", answer=value_label(other)), other.date, standing))
        return "\n".join(lines)

    def write(self, reason: str) -> None:
        source = self._source() or (self._present.item.source if self._present and self._mends() else "")
        entry = read_entry(self.fact, {"value": self.input.text(), "date": self._date().iso(), "source": source})
        if entry:
            entry = replace(entry, cites=self.cites)
            self.record.save_entry(entry, self.target if self._mends() else self._same_day_id(), reason, self.seen)
        elif self.target is not None:
            self.record.withdraw(self.target, reason)
        self._said_unknown = self.input.text() == UNKNOWN and isinstance(self.input.control, ChoiceButtons)
        self._is_correcting = False

    def _mends(self) -> bool:
        """Whether a new answer replaces the present one, rather than being added beside it."""
        if self._present is None:
            return False
        entry = self._present.item
        stands = self.fact.yes_stands and entry.value is TRUE
        return self._is_correcting or stands or not self.fact.is_current or entry.date == self.record.chart.today

    def _date(self) -> PartialDate:
        kept = self._present.item.date if self._present and self._mends() else None
        return kept or self.record.chart.today

    def _same_day_id(self) -> int | None:
        entries = self.record.entries(self.fact)
        return next((saved.id for saved in entries if saved.item.date == self.record.chart.today), None)

    def _chosen(self) -> None:
        present = self._present
        is_news = present and (
            not self._mends()
            or self._source() not in ("", present.item.source)
            or self.cites not in (None, present.item.cites)
        )
        if is_news and not self.is_unsaved:
            # The answer is the same as before, but it is worth saving because its day or its source is new.
            self.attempt(self._write_and_forget)
        else:
            self.commit()

    def finish(self) -> None:
        if self.reason.isHidden() or self.is_unsaved:
            super().finish()

    def show_failure(self, error: InputError | WorkspaceError, stay: bool) -> None:
        super().show_failure(error, stay)
        if isinstance(error, Conflict):
            self.target = self._present.id if self._present else None

    def discard(self) -> None:
        self._is_correcting = False
        super().discard()

    def _confirm_offer(self) -> None:
        if offer := self.record.offered(self.fact):
            self.enter()
            self.input.set_texts({"value": _shown(offer)})
            self.finish()

    def _correct(self) -> None:
        self._is_correcting = True
        self.enter()
        self.note.say(tr("Give the right answer. It replaces this one, and keeps its date."), Tone.INFO)

    def menu(self) -> Actions:
        actions = self.citing_actions(self._present.id if self._present else None)
        for item in (saved.item for saved in self.record.entries(self.fact) if saved != self._present):
            if item.cites:
                text = tr("Open the source of “{answer}” of {day}", answer=value_label(item), day=item.date)
                actions[text] = partial(self.record.document_wanted.emit, item.cites)
        if self.record.may_write:
            if self._present:
                actions[tr("Correct a mistake")] = self._correct
            for saved in self.record.entries(self.fact):
                text = tr("Withdraw “{answer}” of {day}", answer=value_label(saved.item), day=saved.item.date)
                actions[text] = partial(self.withdraw, saved.id)
        return {**actions, **self.actions_on(None)}
