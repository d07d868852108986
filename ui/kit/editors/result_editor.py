"""The editor for one laboratory result: its value, unit, limits of normal (LLN and ULN), date and source.

Results are typed from a report many at a time, and mostly share these details with an earlier one. So once a value is
typed, the page *offers* the likely details and the editor fills them in, in italics. They count as *carried* forward
until the user changes them.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from PySide6.QtCore import Signal

from criteria.base.errors import InputError, quoted
from criteria.base.messages import data_text, tr
from criteria.base.text import PENDING, folded, read_measurement
from criteria.cases.entries import Entry, read_entry
from criteria.catalog.facts import Fact
from criteria.results.cautions import entry_caution
from ui.kit.editors.choices import ChoiceBox
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import unit_choices
from ui.kit.editors.input_group import InputGroup, Unfinished, needs_date
from ui.kit.widgets.layouts import row
from ui.kit.widgets.text import TextField, proper_units

_OF_THE_LAB = ("unit", "low", "high")
# A carried detail is dropped when the one that it depends on is changed. Limits are wrong in another unit, and a result
# of another day comes from another report.
_GOES_WITH = {"low": "unit", "high": "unit", "source": "date"}
SAME_REPORT = "same report"
"""An offer has this key if its date and source are those of a result nearby, and so need not be checked again."""


class ResultEditor(InputGroup):
    """`offer` gives what may be carried forward. It is asked for only once a value is being typed."""

    doubted = Signal()

    def __init__(
        self, fact: Fact, today: Callable[[], date], offer: Callable[[], Mapping[str, str]], *, limits: bool = True
    ) -> None:
        super().__init__()
        self._fact, self._offer, self._has_limits = fact, offer, limits
        self._units_vary, label = len(fact.units.names) > 1, data_text(fact.label)
        self._carried: dict[str, str] = {}  # What was offered, and still stands in its control unchanged.
        self._offered: dict[str, str] = {}
        self._has_offered = self._is_same_report = self._value_names_unit = False
        is_number = fact.type == "result"
        self._value = self.add("value", TextField(str(label), "" if is_number else tr("pos, neg, number")), 15)
        self._value.textEdited.connect(self._value_edited)
        unit = proper_units(fact.units.first.name) if is_number and not self._units_vary else ""
        line = row(self.captioned(tr("Result, {unit}", unit=unit) if unit else tr("Result"), self._value), spacing=6)
        if self._units_vary:
            units = ChoiceBox(tr("{fact}: unit", fact=label), unit_choices(fact), passes_typing=True)
            line.addLayout(self.captioned(tr("Unit"), self.add("unit", units, 10)))
        for key, caption, name in (
            ("low", tr("LLN"), tr("{fact}: lower limit of normal", fact=label)),
            ("high", tr("ULN"), tr("{fact}: upper limit of normal", fact=label)),
        ):
            line.addLayout(self.captioned(caption, self.add(key, TextField(name), 5)))
        collected = DateEdit(tr("{fact}: date collected", fact=label), today, partial=True, timed=True)
        line.addLayout(self.captioned(tr("Collected"), self.add("date", collected)))
        source = self.add("source", TextField(tr("{fact}: source document", fact=label)))
        line.addLayout(self.captioned(tr("Source"), source), 1)
        self.setLayout(line)
        self.edited.connect(self._show_state)
        self._show_state()

    @property
    def _is_titer(self) -> bool:
        return ":" in folded(self._value.text())

    def is_blank(self) -> bool:
        return all(self._carried.get(key) == text for key, text in self.texts().items())

    def set_texts(self, texts: Mapping[str, str]) -> None:
        self._carried, self._has_offered, self._value_names_unit = {}, bool(texts), False
        super().set_texts(texts)
        self._show_state()

    def as_draft(self) -> dict[str, Any]:
        return super().as_draft() | {"carried": dict(self._carried), "offered": dict(self._offered)}

    def take_draft(self, draft: Mapping[str, Any]) -> None:
        """Details that were carried forward stay marked as such, and Enter will stop at the date again."""
        super().take_draft(draft)
        self._carried, self._offered = dict(draft.get("carried", {})), dict(draft.get("offered", {}))
        self._is_same_report = False
        self._show_state()

    def is_open(self, key: str) -> bool:
        control = self.controls[key]
        # Many reports print a titer with no cut-off.
        if key in ("low", "source") or (key == "high" and self._is_titer and key not in self._carried):
            return False
        is_unchecked = key in self._carried and not self.is_settled(key) and control not in self.visited
        return is_unchecked or not control.text().strip()

    def read(self) -> Entry:
        """Raises InputError, placed at the control that is at fault."""
        entry = self.preview()
        if not (day := self.iso_date("date")):
            raise needs_date()
        return read_entry(self._fact, {**entry.as_raw(), "date": day}) or entry

    def preview(self) -> Entry:
        """The result without its date."""
        texts = {key: text for key, text in self.texts().items() if self.controls[key].isVisibleTo(self)}
        texts.pop("date", None)
        if "value" not in texts:
            raise Unfinished("value", tr("It still needs its result."))
        try:
            entry = read_entry(self._fact, texts)
        except InputError as error:
            if error.place == ("unit",) and "unit" not in texts and self._units_vary:
                raise Unfinished("unit", error.advice) from None
            raise
        if entry is None:
            raise InputError(tr("{text} is no result.", text=quoted(texts["value"])), tr("Leave the row blank."))
        return entry

    def carried_note(self) -> str:
        names = {"unit": tr("unit"), "low": tr("LLN"), "high": tr("ULN"), "date": tr("date"), "source": tr("source")}
        carried = [name for key, name in names.items() if key in self._carried and self.controls[key].isVisibleTo(self)]
        return tr("Carried forward: {what}. Check it; Tab to change.", what=", ".join(carried)) if carried else ""

    def doubt(self) -> str:
        """Why a unit that was carried forward may not be this result's."""
        with suppress(InputError):
            return proper_units(str(entry_caution(self.preview()))) if "unit" in self._carried else ""
        return ""

    def advance(self) -> None:
        super().advance()
        if self.doubt():
            self.doubted.emit()

    def is_settled(self, key: str) -> bool:
        if key in ("date", "source"):
            # If the user changes the date, the result is from another report, and Enter must stop at its source.
            return self._is_same_report and "date" in self._carried
        if key == "unit":
            return self._value_names_unit or (key in self._carried and not self.doubt())
        # If an upper limit is carried without a lower one, the user has already left that blank once.
        return key in self._carried or (key == "low" and "high" in self._carried)

    def _value_edited(self) -> None:
        if self.is_blank() and not self._value.text():
            # Clearing the value clears the offer too, because it may be out of date when another value is typed.
            self.set_texts({})
        elif not self._has_offered:
            self._has_offered = True
            offer = self._offered = dict(self._offer())
            self._is_same_report = SAME_REPORT in offer
            if any(self.controls[key].text() for key in _OF_THE_LAB if key in self.controls):
                offer = {key: text for key, text in offer.items() if key not in _OF_THE_LAB}
            if any(self.controls[key].text() not in ("", offer.get(key)) for key in ("date", "source")):
                offer = {key: text for key, text in offer.items() if key in _OF_THE_LAB}
            for key, control in self.controls.items():
                if key != "value" and offer.get(key) and not control.text():
                    self._carried[key] = offer[key]
                    self.visited.discard(control)
                    control.setText(offer[key])
        # "0.8 mg/dL", typed whole, chooses its own unit.
        self._value_names_unit = False
        with suppress(InputError):
            if self._units_vary and (spelling := read_measurement(self._value.text()).unit):
                self.controls["unit"].setText(self._fact.units.find(spelling, self._fact.label).name)
                self._value_names_unit = True
        self.edited.emit()

    def _show_state(self) -> None:
        for key, other in _GOES_WITH.items():
            is_parted = other in self.controls and self.controls[other].text() != self._offered.get(other, "")
            if is_parted and self._carried.get(key) == self.controls[key].text():
                self.controls[key].setText("")
        high = self.controls["high"]
        if self._is_titer and ":" not in high.text() and self._carried.get("high") == high.text():
            high.setText("")  # The limit of an assay that gives a number says nothing of a titer.
        if isinstance(high, TextField):
            high.setPlaceholderText(tr("<1:…") if self._is_titer else "")
        self._carried = {key: text for key, text in self._carried.items() if self.controls[key].text() == text}
        text = folded(self._value.text())
        is_number = self._fact.type == "result"
        measured = text not in PENDING and (is_number or (any(map(str.isdigit, text)) and not self._is_titer))
        wanted = {"unit": measured, "low": measured and is_number, "high": measured or self._is_titer}
        for key, control in self.controls.items():
            if key in wanted:
                is_limit = key != "unit"
                needed = not is_limit or self._has_limits or bool(control.text())
                self.set_shown(key, wanted[key] and needed)
            if control.font().italic() != (key in self._carried):
                font = control.font()
                font.setItalic(key in self._carried)
                control.setFont(font)
