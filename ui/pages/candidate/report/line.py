"""One line of a report: a test, its value, unit and range, and beside them what they come to.

The unit and the range are *carried*, in italics, from the laboratory's list or the person's last result until the user
types their own. A carried range belongs to the unit that it came with, and vanishes with it.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from criteria.base.citations import CITES, Citation, read_citation
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError
from criteria.base.messages import capitalized, data_text, joined, tr
from criteria.base.text import read_measurement
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.language.nodes import LabLimit
from criteria.results.cautions import entry_caution
from criteria.results.trends import trend_text
from criteria.wording.phrases import limits_text
from screener.actions.lab_reports import LineOffer
from screener.importers.labs.typed import TypedResult, is_measured, on_record, read_line
from ui.kit.editors.choices import ENTER_KEYS, ChoiceBox
from ui.kit.editors.date_edit import gone_on_to
from ui.kit.editors.entry_text import conversion_text, level_text, unit_choices, value_label, with_dots
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import ElidedLabel, TextField, proper_units
from ui.pages.candidate.citing import short_name
from ui.pages.candidate.field import Note
from ui.pages.candidate.record import OpenRecord

# The width of the test, the value, the unit and the range, in digits.
WIDTHS = (18, 11, 12, 12)
_NO_OFFER = LineOffer("", None)


def sized(*cells: QWidget) -> tuple[QWidget, ...]:
    for cell, digits in zip(cells, WIDTHS, strict=True):
        cell.setFixedWidth(cell.fontMetrics().horizontalAdvance("0") * digits + 8)
    return cells


class ResultEntryLine(QWidget):
    edited = Signal()
    stepped = Signal(int)  # The user goes to the line below (1) or above (-1).
    shifted = Signal(int)  # The user moves this line down or up.

    def __init__(self, record: OpenRecord, fact: Fact) -> None:
        super().__init__()
        self._record, self.fact, label = record, fact, str(data_text(fact.label))
        self.cites: Citation | None = None
        self._offer, self._sex = _NO_OFFER, ""
        self._collected: PartialDate | None = None
        self._own: set[str] = set()  # Which of the unit and the range the user has given.
        self._is_left = False  # Errors wait until then, since half of "1:320" or of "71" looks wrong.
        self.value = TextField(label, "" if fact.type == "result" else tr("pos, neg, no."))
        self.unit = ChoiceBox(tr("{fact}: unit", fact=label), unit_choices(fact), passes_typing=True)
        self.range = TextField(tr("{fact}: range", fact=label))
        self.level, self.reading, self.note = ElidedLabel("", "strong"), ElidedLabel("", "small"), Note("small")
        self.controls: dict[str, TextField | ChoiceBox] = {"value": self.value, "unit": self.unit, "range": self.range}
        cells = sized(ElidedLabel(label), *self.controls.values())
        self.level.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 7)
        self.note.setContentsMargins(cells[0].maximumWidth() + 6, 0, 0, 2)
        self.setLayout(column(row(*cells, self.level, (self.reading, 1), spacing=6), self.note, spacing=1))
        self.unit.setEnabled(bool(fact.units.names))
        for control in self.controls.values():
            control.installEventFilter(self)
        record.citing_changed.connect(self._show)
        self.value.textEdited.connect(self._value_edited)
        self.unit.activated.connect(partial(self._made_own, "unit"))
        self.range.textEdited.connect(partial(self._made_own, "range"))

    @property
    def typed(self) -> TypedResult:
        value, unit, printed = (control.text().strip() for control in self.controls.values())
        return TypedResult(self.fact.key, value, unit, printed, self.cites)

    @property
    def is_blank(self) -> bool:
        return not (self.typed.value or self._own)

    def read(self) -> Entry | None:
        """None for a line that is skipped. Raises InputError, placed at the control that is at fault."""
        return replace(read_line(self.fact, self.typed, self._sex), date=self._collected) if self.typed.value else None

    def as_draft(self) -> dict[str, Any]:
        texts = {name: control.text() for name, control in self.controls.items()}
        cited = self.cites.as_raw() if self.cites else ""
        return {"key": self.fact.key, "texts": texts, "own": sorted(self._own), CITES: cited}

    def take_draft(self, draft: Mapping[str, Any]) -> None:
        for name, text in draft["texts"].items():
            self.controls[name].setText(text)
        self._own, self.cites, self._is_left = set(draft["own"]), read_citation(draft[CITES]), True

    def follow(self, offer: LineOffer | None, sex: str, collected: PartialDate | None, *, is_same_lab: bool) -> None:
        """A value keeps the unit that it was typed beside, although someone may change the laboratory's meanwhile."""
        if is_same_lab and self.typed.value and self.typed.unit not in ("", (offer or _NO_OFFER).unit):
            self._own.add("unit")
        self._offer, self._sex, self._collected = offer or _NO_OFFER, sex, collected
        self._show()

    def check(self) -> QWidget | None:
        """Says what is wrong, if anything, and returns the control that is at fault."""
        self._is_left = True
        return self._show()

    def doubt(self, entry: Entry) -> str:
        """What deserves a second look before the line is saved."""
        stored = self._stored()
        found, rival = on_record(entry, stored), ""
        if found.rival is not None:
            rival = tr(
                "The record has {other} for this time, and would keep both. Correct a mistake under Results.",
                other=value_label(stored[found.rival]),
            )
        return "" if found.same is not None else proper_units(str(joined("space", [entry_caution(entry), rival])))

    def _stored(self) -> dict[int, Entry]:
        return {saved.id: saved.item for saved in self._record.entries(self.fact)}

    def _fate(self, entry: Entry) -> str:
        stored = self._stored()
        same, pending, _ = on_record(entry, stored)
        if same is None:
            return tr("Takes the place of the pending result.") if pending else ""
        if any(entry.given_limits) and stored[same].given_limits != entry.given_limits:
            limits = limits_text(stored[same]) or tr("no range")
            return tr("Already on record, with {limits}. To change that, correct it under Results.", limits=limits)
        return tr("Already on record, so it will not be entered again.")

    def _value_edited(self) -> None:
        self.cites = (self._record.citing or self.cites) if self.typed.value else None
        self._is_left = False
        # "0.8 mg/dL", typed whole, chooses its own unit.
        with suppress(InputError):
            if spelling := read_measurement(self.value.text()).unit:
                self.unit.setText(self.fact.units.find(spelling, self.fact.label).name)
                self._own.add("unit")
        self._changed()

    def _made_own(self, name: str, *_: object) -> None:
        # A range that was typed beside a unit is in that unit, so no later offer may change either.
        self._own |= {name, "unit"} if self.unit.text() else {name}
        self._is_left = False
        self._changed()

    def _changed(self) -> None:
        self._show()
        self.edited.emit()

    def _carry(self) -> None:
        offer, units = self._offer, self.fact.units.names
        only_unit = units[0] if len(units) == 1 and self.fact.type == "result" else ""
        if "unit" not in self._own:
            self.unit.setText(only_unit or ("" if self._own else offer.unit))
        if "range" not in self._own:
            self.range.setText(offer.range or "" if self.unit.text() == offer.unit else "")
        origin = tr("From this person's last result") if offer.is_their_last else tr("From the laboratory's list")
        for name, control in (("unit", self.unit), ("range", self.range)):
            is_carried = name not in self._own and bool(control.text()) and not (name == "unit" and only_unit)
            restyle(control, carried=is_carried)
            control.setToolTip(origin if is_carried else "")

    def _show(self) -> QWidget | None:
        self._carry()
        entry, culprit, note, tone = None, None, "", Tone.BAD
        try:
            entry = self.read()
        except InputError as error:
            culprit, note = self.controls[str(error.place[0])], proper_units(error.advice)
        if entry:
            doubt = self.doubt(entry)
            note, tone = (doubt, Tone.MISSING) if doubt else (self._fate(entry), Tone.INFO)
        for control in self.controls.values():
            restyle(control, invalid=self._is_left and control is culprit)
        self.note.say(note if self._is_left else "", tone)
        self.level.setText(level_text(entry) if entry else "")
        self.level.setVisible(bool(self.level.text()))
        self.reading.setText(self._reading(entry) if entry else "")
        self.value.setAccessibleDescription(with_dots(self.level.text(), self.reading.text(), self.note.text()))
        return culprit

    def _reading(self, entry: Entry) -> str:
        """The bar above the grid names the page on show. A line that will cite anything else says so."""
        page = (
            "" if self.cites == self._record.citing else short_name(self.cites) if self.cites else tr("Cites no page")
        )
        trend = proper_units(str(trend_text(entry, self._stored().values())))
        return str(capitalized(with_dots(page, conversion_text(entry), trend)))

    def _lacks(self, name: str) -> bool:
        """Whether Enter stops at the unit or the range. It passes what is carried, or known not to be printed."""
        line, offer = self.typed, self._offer
        if not is_measured(self.fact, line.value):
            return False
        is_titer = ":" in line.value or "：" in line.value
        if name == "unit":
            is_known_to_have_none = offer is not _NO_OFFER and self.fact.type != "result"
            return bool(self.fact.units.names) and not (line.unit or is_titer or is_known_to_have_none)
        parts = (part for criterion in self._record.protocol.criteria.values() for part in criterion.parts)
        is_read = any(isinstance(part, LabLimit) and part.fact.key == line.key for part in parts)
        return not line.range and (is_read or offer.range is None or line.unit != offer.unit)

    def _advance(self, here: str) -> None:
        names = list(self.controls)
        following = [name for name in names[names.index(here) + 1 :] if self.typed.value and self._lacks(name)]
        culprit = self._show()
        if following and culprit in (None, *(self.controls[name] for name in following)):
            self.controls[following[0]].setFocus(Qt.FocusReason.TabFocusReason)
        elif culprit := self.check():
            culprit.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.stepped.emit(1)

    def _clear(self) -> None:
        self.value.clear()
        self._own, self.cites = set(), None
        self.value.setFocus()
        self._changed()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.type() == QEvent.Type.FocusOut and isinstance(watched, QWidget):
            if (following := gone_on_to(watched, event)) and not self.isAncestorOf(following):
                self.check()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
            if event.key() in ENTER_KEYS:
                if not event.isAutoRepeat():
                    self._advance(next(name for name, control in self.controls.items() if control is watched))
            elif event.key() == Qt.Key.Key_Escape:
                self._clear()
            elif step and watched is not self.unit:
                (self.shifted if event.modifiers() & Qt.KeyboardModifier.AltModifier else self.stepped).emit(step)
            else:
                return False
            return True
        return False
