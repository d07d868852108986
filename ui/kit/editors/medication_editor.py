"""The editor for a candidate's medications: one line as it was prescribed, or the separate fields of one row.

Under the line, the editor asks only for what the line leaves out and a rule may need. Those answers add to the line,
as the other keys beside `order` do in a case file.
"""

from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QVBoxLayout

from criteria.base.errors import InputError, inside
from criteria.base.messages import Message, capitalized, data_text, tr
from criteria.cases.dose_changes import last_dose_of, with_plan_marked
from criteria.cases.medications import Medication, entered_medication
from criteria.cases.prescribing.orders import Order, read_order
from criteria.catalog.catalog import Catalog
from criteria.wording.phrases import dosing_text
from ui.kit.editors.choices import ChoiceBox, yes_or_no
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import class_text, equivalent_text, span_text, with_dots
from ui.kit.editors.input_group import Control, InputGroup, Unfinished
from ui.kit.editors.medication_controls import (
    ONGOING,
    CompletingField,
    OrderLine,
    RowsPreview,
    StopEdit,
    frequency_field,
    frequency_words,
    route_field,
    route_words,
    unit_field,
    warnings_about,
)
from ui.kit.widgets.layouts import clear, column, row
from ui.kit.widgets.text import Button, Label, TextField

_DOSING = ("dose", "unit", "frequency", "route")
_DATES = ("start", "stop")
_REMARKS = ("indication", "comment", "source")
_EXCUSES = ("ineffective", "half_life_days")


def medication_texts(medication: Medication) -> dict[str, str]:
    """A stored row as the texts of the editor's controls."""
    texts = {key: str(text) for key, text in medication.as_raw().items()}
    texts |= {key: str(day) for key, day in zip(_DATES, (medication.start, medication.stop), strict=True) if day}
    words = {"frequency": frequency_words(medication.frequency), "route": route_words(medication.route)}
    return texts | {key: text for key, text in words.items() if text}


class MedicationEditor(InputGroup):
    """`excusable` are the drug classes whose washout can depend on the drug's half-life or on its having failed.

    Those two questions are shown only for a drug of such a class. `earlier_class` gives the class to offer for a name
    that is not recognized.
    """

    def __init__(
        self,
        catalog: Catalog,
        today: Callable[[], date],
        excusable: frozenset[str] = frozenset(),
        earlier_class: Callable[[str], str] = lambda _name: "",
    ) -> None:
        super().__init__()
        self._catalog, self._today, self._excusable, self._earlier_class = catalog, today, excusable, earlier_class
        self._shows_every_field = self._is_typing_name = self._may_be_study_treatment = False
        self._typed_on: date | None = None  # The day of a draft, from which a date such as t-3 in its line counts.
        self._asked: set[str] = set()
        self._offers: list[tuple[str, str]] = []
        self._unknown = ""  # The name that the offers are for.
        names = catalog.drugs.spellings
        self.line = self.add("order", OrderLine(names))
        self._name = CompletingField(tr("Drug"), names, tr("Generic or brand name"))
        self._stop = StopEdit(tr("Last dose"), today)
        self.separate = Button("", self._switch_layout, "link")
        self._ongoing = Button(tr("Ongoing"), partial(self._take, "stop", ONGOING), "link")
        self._ongoing.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.watch(self.separate)
        self.preview = RowsPreview(5, 8, 7)
        # What is offered for a name that is not recognized has two lines, since one could be wider than the form.
        self._offer_labels = {
            "class": Label(tr("Not a known name. Give its class."), "muted"),
            "drug": Label(tr("Or did you mean:"), "muted"),
        }
        self._offer_buttons = {key: row(spacing=2) for key in self._offer_labels}
        self._lay_out()
        for name in (self.line, self._name):
            name.textEdited.connect(partial(self._note_typing, True))
        self.control_left.connect(partial(self._note_typing, False))
        self.edited.connect(self._show_state)
        self._show_state()

    def _lay_out(self) -> None:
        classes = {name: data_text(drug_class.label) for name, drug_class in self._catalog.drugs.classes.items()}
        self._what = what = row(
            self._field("drug", self._name),
            self._choice("class", tr("Class"), classes),
            self._field("dose", TextField(tr("Dose")), 7),
            self._field("unit", unit_field(), 6),
            self._field("frequency", frequency_field(), 15),
            self._field("route", route_field(), 10),
            None,
            spacing=6,
        )
        self.controls["class"].setMaximumWidth(self.fontMetrics().horizontalAdvance("0") * 17)
        when = row(
            self._field("start", DateEdit(tr("First dose"), self._today, partial=True, future=True)),
            self._field("stop", self._stop),
            self._ongoing,
            self._choice("planned", tr("Last dose is only planned"), {"yes": tr("Yes")}),
            None,
            spacing=6,
        )
        when.setAlignment(self._ongoing, Qt.AlignmentFlag.AlignBottom)
        rare = row(
            self._choice("ineffective", tr("No effect, or disease progressed"), yes_or_no()),
            self.captioned(tr("Half-life, days"), self.add("half_life_days", TextField(tr("Half-life in days")), 9)),
            self._choice("study_treatment", tr("Given as study treatment"), {"yes": tr("Yes")}),
            None,
            spacing=6,
        )
        remarks = row(
            self._field("indication", TextField(tr("Indication"))),
            self._field("comment", TextField(tr("Comment"))),
            self.captioned(tr("Source"), self.add("source", TextField(tr("Source document")))),
            spacing=6,
        )
        written = self._field("as_written", TextField(tr("As written")))
        offers = [row(label, self._offer_buttons[key], None, spacing=4) for key, label in self._offer_labels.items()]
        line = row((self.line, 1), self.separate)
        line.setAlignment(self.separate, Qt.AlignmentFlag.AlignRight)
        self.setLayout(column(line, what, when, rare, remarks, written, self.preview, *offers, spacing=6))

    def _field(self, key: str, control: Control, width: int = 0) -> QVBoxLayout:
        return self.captioned(control.accessibleName(), self.add(key, control, width))

    def _choice(self, key: str, caption: str, choices: Mapping[str, Message | str]) -> QVBoxLayout:
        return self._field(key, ChoiceBox(caption, choices, passes_typing=True))

    @property
    def _has_line(self) -> bool:
        """An order of several rows cannot be put into the fields of one, so it keeps its line."""
        return not self._shows_every_field or bool(self.line.text())

    def offer_study_treatment(self, offered: bool) -> None:
        self._may_be_study_treatment = offered
        self._show_state()

    def enter(self) -> None:
        (self.line if self._has_line else self._name).setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab:
            self._note_typing(False)  # Tab must find the fields that wait for the typing to end.
        return super().eventFilter(watched, event)

    def advance(self) -> None:
        self._note_typing(False)
        super().advance()

    def is_settled(self, key: str) -> bool:
        return key in ("planned", "as_written")

    def is_open(self, key: str) -> bool:
        if key == "order":
            order = self._so_far(self._given(self._asked))
            return order is None or bool(order.unread)
        return key in ("drug", "class", *_DOSING, *_DATES) and key in self._asked and key not in self.texts()

    def set_texts(self, texts: Mapping[str, str]) -> None:
        super().set_texts(texts)
        for field in (self.controls[key] for key in (*_DOSING, *_REMARKS, "as_written")):
            if isinstance(field, TextField):
                field.setCursorPosition(0)  # Of words that do not fit, the first tell the most.
        self._shows_every_field = bool(texts) and "order" not in texts
        self._is_typing_name, self._typed_on = False, None
        self._show_state()

    def as_draft(self) -> dict[str, Any]:
        return {**super().as_draft(), "typed_on": (self._typed_on or self._today()).isoformat()}

    def take_draft(self, draft: Mapping[str, Any]) -> None:
        texts = dict(draft["texts"])
        # A draft of format 1 has a `course` beside its last dose.
        texts |= {ONGOING: {"stop": ONGOING}, "planned": {"planned": "yes"}}.get(texts.pop("course", ""), {})
        self.set_texts(texts)
        self._typed_on = date.fromisoformat(draft["typed_on"]) if "typed_on" in draft else None
        self._show_state()

    def read(self) -> tuple[Medication, ...]:
        if not (self.line.text().strip() or self._name.text().strip()):
            raise Unfinished("order" if self._has_line else "drug", tr("It still needs the drug's name."))
        return self._read(self._given(self._asked, strictly=True)).rows

    def _read(self, given: Mapping[str, str]) -> Order:
        if self._has_line:
            order = read_order(self.line.text().strip(), self._catalog, given, self._typed_on or self._today())
        else:
            order = Order("", (entered_medication(given, self._catalog),), ())
        # A line that is only a name holds no words that would be lost.
        rows = (replace(each, as_written="") if each.as_written == each.typed_name else each for each in order.rows)
        return order._replace(rows=tuple(with_plan_marked(each, self._today()) for each in rows))

    def _so_far(self, given: Mapping[str, str]) -> Order | None:
        with suppress(InputError):
            return self._read(given)
        return None

    def _if_begun_today(self) -> Order | None:
        """The steps of a taper are read only once it has a first day. This tells what they say before it has."""
        return self._so_far({"start": self._today().isoformat()})

    def _given(self, keys: Set[str], *, strictly: bool = False) -> dict[str, str]:
        """What these fields say. Unless `strictly`, a date that cannot be read yet is left out."""
        given = {key: text for key, text in self.texts().items() if key in keys and key not in _DATES}
        for key in (key for key in _DATES if key in keys):
            try:
                with inside(key):
                    given[key] = self._stop.as_raw() if key == "stop" else self.iso_date(key)
            except InputError:
                if strictly:
                    raise
        return {key: text for key, text in given.items() if text}

    def _note_typing(self, is_typing: bool, _text: str = "") -> None:
        if is_typing:
            self._typed_on = None
        if is_typing != self._is_typing_name:
            self._is_typing_name = is_typing
            self._show_state()

    def _switch_layout(self) -> None:
        """What the line says goes into the fields. They go back to a line only while they are blank."""
        if self._shows_every_field:
            self.set_texts({})
        else:
            order = self._so_far(self._given(self._asked))
            if order is None or len(order.rows) == 1:
                typed = {key: text for key, text in self.texts().items() if key != "order"}
                self.set_texts(typed | (medication_texts(order.rows[0]) if order else {"drug": self.line.text()}))
            self._shows_every_field = True
        self._show_state()
        self.enter()
        self.edited.emit()

    def _show_state(self) -> None:
        texts, name = self.texts(), self.line if self._has_line else self._name
        alone = self._so_far({} if self._has_line else {"drug": name.text()}) if name.text().strip() else None
        is_half_typed = self._is_typing_name and name.is_half_typed
        unknown = alone.rows[0].typed_name if alone and not (alone.rows[0].drug or is_half_typed) else ""
        self._asked = self._left_out_of(alone, texts) if self._has_line else self._separate_fields(texts)
        classes = {texts.get("class"), *(alone.rows[0].sure_classes if alone else ())}
        for keys, wanted in (
            (["class"], bool(unknown)),
            (_EXCUSES, not self._excusable.isdisjoint(classes)),
            (["study_treatment"], self._may_be_study_treatment and alone is not None and not alone.rows[0].is_dosed),
            (_REMARKS, self._shows_every_field),
        ):
            self._asked.update(key for key in keys if wanted or key in texts)
        for key in self.controls.keys() - {"order"}:
            self.set_shown(key, key in self._asked)
        self._ongoing.setVisible("stop" in self._asked and "stop" not in texts)
        self._what.setStretch(0, 0 if self._has_line else 100)  # Even when hidden, the name would keep its share.
        self.line.setVisible(self._has_line)
        self.separate.rename(tr("One line") if self._shows_every_field else tr("Separate fields"))
        self.separate.setVisible(not (self._shows_every_field and texts))
        self._offer(unknown if "class" not in texts else "")
        self._show_preview(is_half_typed and not (alone and alone.rows[0].drug))

    def _left_out_of(self, alone: Order | None, texts: Mapping[str, str]) -> set[str]:
        """What to ask for under the line. The dose is asked for only if it is added up, and once the line is done."""
        if alone is None:
            return set()
        rows = (self._if_begun_today() or alone).rows
        said = {key for each in rows for key in each.as_raw()}
        if any(each.unread_dose for each in rows):
            said.add("unit")  # It is among the words that are kept as typed.
        chosen = self._catalog.drugs.classes.get(texts.get("class", ""))
        needs_dose = (alone.rows[0].is_dosed or bool(chosen and chosen.reference)) and not self._is_typing_name
        asked = {key for key in _DOSING if key not in said and (needs_dose or key in texts)}
        asked |= {"start"} if alone.rows[0].start is None else set()
        # "x 3 days" or "once" gives the last dose as soon as the first is known.
        last = (self._so_far(self._given(asked)) or alone).rows[-1]
        return asked if last.ongoing or last_dose_of(last) else asked | {"stop"}

    def _separate_fields(self, texts: Mapping[str, str]) -> set[str]:
        asked = {"drug", *_DOSING, *_DATES}
        if "as_written" in texts or self.controls["as_written"].hasFocus():
            asked.add("as_written")
        if not (self._stop.is_ongoing or texts.keys().isdisjoint(("stop", "planned"))):
            asked.add("planned")
        return asked

    def _show_preview(self, is_half_typed: bool) -> None:
        if is_half_typed or not (self.line.text().strip() or self._name.text().strip()):
            self.preview.show_rows([])
            return
        try:
            order = self._read(self._given(self._asked))
        except InputError as error:
            self.preview.show_rows([], [error.advice])
            return
        cells = [
            (
                with_dots(capitalized(each.name), class_text(each, self._catalog)) if each.name != before else "",
                " ".join(filter(None, (str(dosing_text(each)), equivalent_text(each, self._catalog)))),
                span_text(each),
            )
            for before, each in zip(("", *(each.name for each in order.rows)), order.rows, strict=False)
        ]
        if order.unread and "start" in self._asked and (dated := self._if_begun_today()) and not dated.unread:
            warnings = [tr("Give the full date of the first dose. Without it, the doses count as unknown.")]
        else:
            # The offers under the preview already say what there is to say of a name that is not recognized.
            warnings = warnings_about([each for each in order.rows if each.classes], order, self._catalog)
        self.preview.show_rows(cells, warnings)

    def _offer(self, unknown: str) -> None:
        """For a name that is not recognized: the class that it was given before, and the nearest names."""
        earlier = self._earlier_class(unknown) if unknown else ""
        offers = [("class", earlier)] if earlier else []
        offers += [("drug", name) for name in (self._catalog.drugs.nearest(unknown) if unknown else ())]
        self._offer_labels["class"].setVisible(bool(unknown))
        self._offer_labels["drug"].setVisible("drug" in dict(offers))
        self._unknown = unknown
        if offers != self._offers:
            self._offers = offers
            for buttons in self._offer_buttons.values():
                clear(buttons)
            for key, text in offers:
                label = self._catalog.drugs.classes[text].label if key == "class" else ""
                words = tr("{kind}, as last time", kind=capitalized(data_text(label))) if label else text
                button = Button(words, partial(self._take, key, text), "link")
                button.setMinimumWidth(1)  # However long the names are, they must not widen the form.
                self.watch(button)
                self._offer_buttons[key].addWidget(button)

    def _take(self, key: str, text: str) -> None:
        if key == "drug" and self._has_line:
            key, text = "order", " ".join(self.line.text().split()).replace(self._unknown, text, 1)
        self.controls[key].setText(text)
        self.controls[key].setFocus()
        self.edited.emit()
