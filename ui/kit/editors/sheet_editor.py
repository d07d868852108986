"""The editor for a score such as SLEDAI, which is the sum of the weights of the signs that a patient has."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import accumulate
from math import ceil

from PySide6.QtWidgets import QGridLayout

from criteria.base.date_text import read_date
from criteria.base.errors import InputError
from criteria.base.figures import show_range
from criteria.base.messages import data_text, tr
from criteria.cases.entries import Entry, read_entry
from criteria.cases.sheets import Sheet
from criteria.catalog.facts import Fact
from criteria.results.cautions import ScoreHint
from criteria.wording.phrases import items_text
from ui.kit.editors.choices import ChoiceButtons, yes_or_no
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.input_group import InputGroup, Unfinished, needs_date
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import Rule
from ui.kit.widgets.text import Label, TextField

_PROMPT_LINE = 38  # Roughly how many characters of a prompt fit on a line.


def sheet_texts(entry: Entry) -> dict[str, str]:
    """A stored sheet as the texts of the editor's controls."""
    texts = {"date": str(entry.date or ""), "source": entry.source}
    if isinstance(sheet := entry.value, Sheet):
        texts["total"] = "" if sheet.total is None else str(sheet.total)
        texts |= {_key(item): "yes" for item in sheet.present} | {_key(item): "no" for item in sheet.absent}
    return {key: text for key, text in texts.items() if text}


def _key(item: str) -> str:
    return f"item {item}"


class SheetEditor(InputGroup):
    """`partial_scores` gives, for each score besides the total, the items that it leaves out."""

    def __init__(self, fact: Fact, today: Callable[[], date], partial_scores: Sequence[tuple[str, ...]]) -> None:
        super().__init__()
        self._fact, name = fact, data_text(fact.label)
        scored = self.add("date", DateEdit(tr("{fact}: date scored", fact=name), today, partial=True))
        source = self.add("source", TextField(tr("{fact}: source document", fact=name)))
        total = self.add("total", TextField(tr("{fact}: total in the chart", fact=name), tr("if given")), 10)
        details = row(
            self.captioned(tr("Scored on"), scored),
            (self.captioned(tr("Source"), source), 1),
            self.captioned(tr("Total in the chart"), total),
        )
        self.scores = {without: Label("", "heading") for without in ((), *partial_scores)}
        self._answered = Label("", "muted")
        scores = row(spacing=6)
        for without, label in self.scores.items():
            caption = tr("Without {items}", items=items_text(fact, without)) if without else tr("Total")
            label.setAccessibleDescription(caption)
            scores.addLayout(row(Label(caption, "muted"), label, spacing=6))
            scores.addSpacing(12)
        scores.addLayout(row(None, self._answered), 1)
        self.items: dict[str, ChoiceButtons] = {}
        self.hints: dict[str, Label] = {}
        self.setLayout(column(details, scores, Rule(), self._item_grid()))
        self.edited.connect(self._show_scores)
        self._show_scores()

    def _item_grid(self) -> QGridLayout:
        grid, items = QGridLayout(), list(self._fact.items.items())
        # Split the items into two columns of about equal height. Each line of a prompt adds half a row.
        heights = list(accumulate(1 + ceil(len(item.prompt) / _PROMPT_LINE) / 2 for _, item in items))
        half = bisect_right(heights, heights[-1] / 2)
        grid.setHorizontalSpacing(20)
        for side, part in enumerate((items[:half], items[half:])):
            lines = column(spacing=3)
            for item, definition in part:
                label = str(data_text(definition.label))
                buttons = self.items[item] = self.add(_key(item), ChoiceButtons(label, yes_or_no(), compact=True))
                words = column(Label(label), spacing=0)
                if definition.prompt:
                    words.addWidget(Label(str(data_text(definition.prompt)), "small", wrap=True))
                hint = self.hints[item] = Label("", "small", wrap=True)
                hint.hide()
                lines.addLayout(row((words, 1), Label(str(definition.weight), "small"), buttons))
                lines.addWidget(hint)
            lines.addStretch(1)
            grid.addLayout(lines, 0, side)
            grid.setColumnStretch(side, 1)
        return grid

    @property
    def has_scores(self) -> bool:
        return bool(self.texts().keys() - {"date", "source"})

    def set_texts(self, texts: Mapping[str, str]) -> None:
        super().set_texts(texts)
        self._show_scores()

    def is_passed_over(self) -> bool:
        """Each item is a row on screen, so Enter visits them all even while the sheet is blank."""
        return False

    def preview(self) -> Entry:
        """The sheet without its date."""
        texts = self.texts()
        raw = {
            answer: [item for item, buttons in self.items.items() if buttons.text() == word]
            for answer, word in (("present", "yes"), ("absent", "no"))
        }
        entry = read_entry(self._fact, {**raw, "total": texts.get("total", ""), "source": texts.get("source", "")})
        if entry is None:
            raise Unfinished(_key(next(iter(self.items))), tr("It still needs its items, or the chart's total."))
        return entry

    def read(self) -> Entry:
        day = self.iso_date("date")
        entry = self.preview()
        if not day:
            raise needs_date()
        return replace(entry, date=read_date(day))

    def show_hints(self, hints: Mapping[str, ScoreHint]) -> None:
        """Shows what the laboratory results suggest for each item. It never answers one, since only a clinician may."""
        for item, label in self.hints.items():
            label.setText("")
            label.setVisible(item in hints)
            if hint := hints.get(item):
                contradicted = self.items[item].text() == ("no" if hint.suggests_present else "yes")
                label.setText(tr("Check this: {hint}", hint=hint.text) if contradicted else str(hint.text))
                restyle(label, tone=Tone.MISSING if contradicted else Tone.INFO)

    def _show_scores(self) -> None:
        sheet = None
        with suppress(InputError):
            sheet = self.preview().value
        for without, label in self.scores.items():
            label.setText(show_range(sheet.score(without)) if isinstance(sheet, Sheet) else "–")
        answered = sum(buttons.text() in yes_or_no() for buttons in self.items.values())
        self._answered.setText(tr("{answered} of {count} answered", answered=answered, count=len(self.items)))
