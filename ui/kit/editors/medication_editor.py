"""The editor for one row of a candidate's medication list."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QListView, QVBoxLayout

from criteria.base.errors import InputError, quoted
from criteria.base.messages import Message, capitalized, data_text, tr
from criteria.cases.medications import Medication, entered_medication, read_medication
from criteria.cases.prescribing.schedule_text import USUAL_FREQUENCIES
from criteria.catalog.catalog import Catalog
from criteria.catalog.routes import ROUTES, route_label
from criteria.catalog.units import DOSE_UNITS
from ui.kit.editors.choices import ENTER_KEYS, ChoiceBox, yes_or_no
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import class_text, equivalent_text, with_dots
from ui.kit.editors.input_group import InputGroup, Unfinished
from ui.kit.widgets.layouts import clear, column, row
from ui.kit.widgets.text import Button, ElidedLabel, TextField

ONGOING, STOPPED, PLANNED = "ongoing", "stopped", "planned"


def medication_texts(medication: Medication) -> dict[str, str]:
    """A stored row as the texts of the editor's controls."""
    texts = {key: str(text) for key, text in medication.as_raw().items() if key not in ("stop", "planned")}
    if medication.ongoing:
        texts["course"] = ONGOING
    elif medication.stop:
        texts |= {"course": PLANNED if medication.planned else STOPPED, "stop": str(medication.stop)}
    return texts | ({"start": str(medication.start)} if medication.start else {})


class MedicationEditor(InputGroup):
    """`excusable` are the drug classes whose washout can depend on the drug's half-life or on its having failed.

    Those two questions are shown only for a drug of such a class.
    """

    def __init__(self, catalog: Catalog, today: Callable[[], date], excusable: frozenset[str] = frozenset()) -> None:
        super().__init__()
        self._catalog, self._today, self._excusable = catalog, today, excusable
        self._name = self.add("drug", TextField(tr("Drug"), tr("Generic or brand name")))
        completer = QCompleter(catalog.drugs.spellings, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.activated.connect(self.edited)
        self._name.setCompleter(completer)
        self._is_typing_name = False
        self._name.textEdited.connect(partial(self._note_typing, True))
        self._name.editingFinished.connect(partial(self._note_typing, False))
        self._completions = QListView()
        self._completions.setAccessibleName(tr("Drug names"))
        completer.setPopup(self._completions)
        self._completions.installEventFilter(self)
        classes = {name: data_text(drug_class.label) for name, drug_class in catalog.drugs.classes.items()}
        courses = {ONGOING: tr("Ongoing"), STOPPED: tr("Stopped"), PLANNED: tr("Planned to stop")}
        what = row(
            (self.captioned(tr("Drug"), self._name), 1),
            self._choice("class", tr("Class"), classes),
            self.captioned(tr("Dose"), self.add("dose", TextField(tr("Dose")), 6)),
            self._choice("unit", tr("Unit"), {name: name for name in DOSE_UNITS.names}),
            self._choice(
                "frequency", tr("Frequency"), {word: capitalized(word.replace("_", " ")) for word in USUAL_FREQUENCIES}
            ),
            self._choice("route", tr("Route"), {word: capitalized(route_label(word)) for word in ROUTES}),
            spacing=6,
        )
        start = DateEdit(tr("First dose"), today, partial=True, future=True)
        stop = DateEdit(tr("Last dose"), today, partial=True, timed=True, future=True)
        when = row(
            self.captioned(tr("First dose"), self.add("start", start)),
            self._choice("course", tr("Course"), courses),
            self.captioned(tr("Last dose"), self.add("stop", stop)),
            (self.captioned(tr("Source"), self.add("source", TextField(tr("Source document")))), 1),
            spacing=6,
        )
        rare = row(
            self._choice("ineffective", tr("No effect, or disease progressed"), yes_or_no()),
            self.captioned(tr("Half-life, days"), self.add("half_life_days", TextField(tr("Half-life in days")), 9)),
            self._choice("study_treatment", tr("Given as study treatment"), {"yes": tr("Yes")}),
            None,
            spacing=6,
        )
        self.understood = ElidedLabel("", "muted")
        self._nearest = row(spacing=2)
        self._suggested: list[str] = []
        self.setLayout(column(what, when, rare, row(self.understood, self._nearest, None), spacing=6))
        self.controls["class"].setMaximumWidth(self.fontMetrics().horizontalAdvance("0") * 17)
        self._may_be_study_treatment = False
        self.edited.connect(self._show_state)
        self._show_state()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, QListView):
            return super().eventFilter(watched, event)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ENTER_KEYS:
            # The list of suggestions would swallow this Enter. A name picked with the arrows is already in the field.
            watched.hide()
            self.edited.emit()
            return super().eventFilter(self._name, event)
        return False

    def advance(self) -> None:
        self._note_typing(False)
        super().advance()

    def is_open(self, key: str) -> bool:
        texts = self.texts()
        if texts.get("frequency") == "once" and key in ("course", "stop"):
            return False
        if key in ("course", "stop"):
            return "stop" not in texts and key == ("stop" if "course" in texts else "course")
        return key in ("drug", "class", "dose", "unit", "frequency", "route", "start") and key not in texts

    def _note_typing(self, is_typing: bool, _text: str = "") -> None:
        self._is_typing_name = is_typing
        self._show_state()

    def _choice(self, key: str, caption: str, choices: Mapping[str, Message | str]) -> QVBoxLayout:
        return self.captioned(caption, self.add(key, ChoiceBox(caption, choices, passes_typing=True)))

    def offer_study_treatment(self, offered: bool) -> None:
        self._may_be_study_treatment = offered
        self._show_state()

    def enter_last_dose(self) -> None:
        if self.controls["course"].text() == ONGOING:
            self.controls["course"].setText("")
            self.edited.emit()
        self.controls["stop"].setFocus(Qt.FocusReason.TabFocusReason)

    def set_texts(self, texts: Mapping[str, str]) -> None:
        super().set_texts(texts)
        self._show_state()

    def read(self) -> Medication:
        raw = {key: text for key, text in self.texts().items() if key != "stop"}
        course = raw.pop("course", "")
        if "drug" not in raw:
            raise Unfinished("drug", tr("It still needs the drug's name."))
        if course not in ("", ONGOING, STOPPED, PLANNED):
            raise InputError(tr("{text} is no course.", text=quoted(course)), tr("Choose one."), place=("course",))
        raw["start"] = self.iso_date("start")
        raw["stop"] = ONGOING if course == ONGOING else self.iso_date("stop")
        if course in (STOPPED, PLANNED) and not raw["stop"]:
            raise Unfinished("stop", tr("It still needs the date of the last dose. A month or a year will do."))
        medication = entered_medication(raw, self._catalog)
        lies_ahead = medication.stop is not None and medication.stop.first > self._today()
        if lies_ahead and course == STOPPED:
            cause = tr("{day} is in the future.", day=medication.stop)
            raise InputError(cause, tr("Choose “Planned to stop”, or correct the date."), place=("stop",))
        if lies_ahead or course == PLANNED:
            return read_medication({**raw, "planned": "yes"}, self._catalog)
        return medication

    def _show_state(self) -> None:
        texts, name = self.texts(), self._name.text().strip()
        drug = self._catalog.drugs.find(name)
        spellings = self._catalog.drugs.spellings if self._is_typing_name else ()
        is_half_typed = any(spelling.casefold().startswith(name.casefold()) for spelling in spellings)
        is_unknown = bool(name) and drug is None and not is_half_typed
        is_excusable = not self._excusable.isdisjoint((texts.get("class"), drug and drug.drug_class))
        for key, wanted in (
            ("class", is_unknown),
            ("ineffective", is_excusable),
            ("half_life_days", is_excusable),
            ("study_treatment", self._may_be_study_treatment),
        ):
            self.set_shown(key, wanted or key in texts)
        self.set_shown("stop", texts.get("course") != ONGOING)
        self._suggest(self._catalog.drugs.nearest(name) if is_unknown and "class" not in texts else [])
        understood = drug.name if drug else ""
        with suppress(InputError):
            dosing = {key: texts.get(key, "") for key in ("drug", "class", "dose", "unit", "frequency", "route")}
            so_far = read_medication(dosing, self._catalog)
            understood = with_dots(
                so_far.name, class_text(so_far, self._catalog), equivalent_text(so_far, self._catalog)
            )
        if is_unknown and "class" not in texts:
            understood = tr("Not a known name. Give its class, or did you mean:")
            understood = understood if self._suggested else tr("Not a known name. Give its class.")
        self.understood.setText(understood)

    def _suggest(self, names: list[str]) -> None:
        if names != self._suggested:
            self._suggested = names
            clear(self._nearest)
            for name in names:
                button = Button(name, partial(self._take, name), "link")
                self.watch(button)
                self._nearest.addWidget(button)

    def _take(self, name: str) -> None:
        self._name.setText(name)
        self.controls["dose"].setFocus()
        self.edited.emit()
