"""The form for adding or changing one criterion. As a rule is typed, it is read back in plain words beside it."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from criteria.authoring.comparison import backwards, drift
from criteria.authoring.edits import next_code, with_criterion, with_question
from criteria.authoring.lint import bound_faults
from criteria.authoring.questions import own_question
from criteria.authoring.reference import Word, names, patterns
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import SCREENING
from criteria.protocols.changes import criterion_fields
from criteria.protocols.protocol import Protocol
from criteria.wording.plain_rules import reading
from ui.kit.dialogs.form import FieldError, Form, FormDialog, required_text
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import CheckBox, Filter, OneOf, SearchField, SomeOf
from ui.kit.widgets.layouts import column, holding, row
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.protocols.catalog_tab import FactDialog
from ui.pages.protocols.criteria_tab import kind_labels, step_labels
from ui.pages.protocols.draft_session import Session, loaded
from ui.pages.protocols.rich_text import Reader, TextBox, outline, paragraph

# A form waits for this long a pause in the typing before it tries what was typed.
PAUSE_MS = 250
_WAITS = "washout:"
# In a preview, these stand in for what has not been typed yet.
_BLANKS = {"code": "NEW", "kind": "inclusion", "title": "…", "wording": "…"}


class WordList(QWidget):
    """The names and example rules that a rule can use, to pick from."""

    picked = Signal(str)

    def __init__(self, protocol: Protocol, *actions: QWidget) -> None:
        super().__init__()
        self._words: dict[str, list[Word]] = {}
        self.kind = Filter(tr("List"), {"names": tr("Facts"), "patterns": tr("Example rules")}, self._list)
        self.search = SearchField(tr("Find a fact or a rule"), tr("Find"))
        self.search.setMinimumWidth(80)
        word: Column[Word] = Column(tr("Name"), lambda each: each.label, note=_note, stretch=True)
        self.table = Table(tr("Facts and example rules"), [word], lambda each: each.text)
        self.table.horizontalHeader().hide()
        hint = Label(tr("Enter or a double click uses one."), "small", wrap=True)
        self.setLayout(column(row(self.kind, (self.search, 1)), (self.table, 1), row((hint, 1), *actions)))
        self.search.textChanged.connect(self._list)
        self.search.went_down.connect(self.table.setFocus)
        self.table.opened.connect(lambda each: self.picked.emit(each.text))
        self.show_protocol(protocol)

    def show_protocol(self, protocol: Protocol) -> None:
        self._words = {"names": names(protocol), "patterns": patterns(protocol)}
        self._list()

    def _list(self) -> None:
        self.table.set_rows([word for word in self._words[self.kind.value] if self.search.matches(*word)])


def _note(word: Word) -> str:
    return word.note if word.text == word.label else f"{word.text} · {word.note}"


class CriterionDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, code: str | None) -> None:
        title = tr("Change {code}", code=code) if code else tr("Add a criterion")
        super().__init__(parent, title, tr("Save to the draft"), width=1180)
        self._session, self._old_code, protocol = session, code, session.protocol
        self._old = protocol.criteria.get(code or "")
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.read_back)
        self.kind = OneOf(tr("Kind"), kind_labels(), across=True)
        self.code, self.title = TextField(tr("Code")), TextField(tr("Title"), tr("A few words, for lists"))
        self.wording = TextBox(tr("Wording"), tr("As the approved protocol has it"), lines=6)
        self.source = TextField(tr("Source"), tr("Such as: protocol v3.0, section 5.1"))
        self.category = TextField(tr("Category"), tr("For counting failures; else the title"))
        listed = [name for name, codes in protocol.listed.items() if code in codes] if code else [SCREENING]
        steps = step_labels(protocol)
        self.checkpoints = SomeOf(tr("Checked at"), steps, listed)
        ways = {"question": tr("By asking: yes or no"), "rule": tr("By a rule")}
        self.way = OneOf(tr("Decided"), ways, across=True)
        self.rule = TextBox(tr("Passes when"), "alt <= 3 * ULN", lines=4, fixed_width=True)
        self.applies = TextField(tr("Only if"), tr("Optional: whom it concerns"))
        self.review = TextField(tr("Review if"), tr("Optional: when a pass is in doubt"))
        outcomes = {
            "": tr("The candidate fails"),
            "review": tr("The investigator decides"),
            "missing": tr("It is missing"),
        }
        # A step may be called `review` or `missing`, so its choice is marked to keep it apart from those above.
        washouts = {_WAITS + name: tr("{step} waits (a washout)", step=label) for name, label in steps.items()}
        self.otherwise = Filter(tr("Otherwise"), outcomes | washouts, self._pause.start)
        self.keep_answers = CheckBox(tr("It means the same as before: keep the answers given"))
        self.english = Reader(tr("What Screener will do"), margin=10)
        self.words = WordList(protocol, Button(tr("New fact…"), self._add_fact))
        self._lay_out()
        self._fill()
        self._connect()
        self._adapt()

    def _lay_out(self) -> None:
        self.body.removeItem(self.form)
        for field in (self.kind, self.code, self.title, self.wording, self.source, self.category, self.checkpoints):
            self.form.add(field)
        self._rule_form = Form()
        for part in (self.way, self.rule, self.applies, self.review, self.otherwise):
            self._rule_form.add(part)
        caption = Label(self.english.accessibleName(), "strong")
        middle = column(self._rule_form, self.keep_answers, caption, (self.english, 1))
        self.words.setMinimumWidth(210)
        self.body.addLayout(row((holding(column(self.form, None)), 4), (middle, 5), (self.words, 3), spacing=14), 1)

    def _fill(self) -> None:
        if self._old is None:
            self.way.choose("question")
            return
        protocol = self._session.protocol
        given, is_question = criterion_fields(protocol, self._old.code), own_question(protocol, self._old)
        self.kind.choose(self._old.kind)
        self.way.choose("question" if is_question else "rule")
        for key, field in self._texts().items():
            field.setText("" if is_question and key == "passes_when" else given.get(key, ""))
        self.otherwise.choose(_WAITS + self._old.washout if self._old.washout else given.get("otherwise", ""))

    def _connect(self) -> None:
        for field in self._texts().values():
            field.textChanged.connect(lambda *_: self._pause.start())
        self.kind.changed.connect(self._suggest_code)
        self.way.changed.connect(self._adapt)
        self.words.picked.connect(self._insert)

    def _texts(self) -> dict[str, TextField | TextBox]:
        described: dict[str, TextField | TextBox] = {"code": self.code, "title": self.title, "wording": self.wording}
        described |= {"category": self.category, "source": self.source}
        return described | {"applies_when": self.applies, "passes_when": self.rule, "review_when": self.review}

    def _suggest_code(self) -> None:
        if self._old is None and self.kind.value and not self.code.isModified():
            self.code.setText(next_code(self._session.protocol, self.kind.value))
        self._pause.start()

    def _adapt(self) -> None:
        is_rule = self.way.value == "rule"
        for field in (self.rule, self.applies, self.review):
            self._rule_form.setRowVisible(field, is_rule)
        self.words.setVisible(is_rule)
        self.read_back()

    def _insert(self, text: str) -> None:
        before = self.rule.text()[: self.rule.textCursor().selectionStart()]
        self.rule.insertPlainText(f" {text} " if before[-1:].strip() else f"{text} ")
        self.rule.setFocus()

    def _add_fact(self) -> None:
        dialog = FactDialog(self, self._session, None)
        dialog.accepted.connect(lambda: self._fact_added(dialog.key.text().strip()))
        dialog.open()

    def _fact_added(self, key: str) -> None:
        self.words.show_protocol(self._session.protocol)
        self._insert(key)

    def _edited(self, *, is_preview: bool) -> str:
        """The draft's text with this criterion in it."""
        blanks = _BLANKS if is_preview else {}
        typed = {"code": "", "kind": self.kind.value} | {key: box.text().strip() for key, box in self._texts().items()}
        fields = {key: value or blanks.get(key, "") for key, value in typed.items()}
        otherwise, _, washout = self.otherwise.value.partition(_WAITS)
        fields |= {"washout": washout, "otherwise": otherwise}
        protocol, at = self._session.protocol, self.checkpoints.values
        if self.way.value == "rule":
            return with_criterion(protocol, self._old_code, fields, at, keep_layout=not is_preview)
        if fields["washout"]:
            raise InputError(tr("A washout needs a rule, from which its dates are worked out."))
        keep, in_use = self.keep_answers.isChecked(), self._session.facts_in_use()
        return with_question(
            protocol, self._old_code, fields, at, keep_answers=keep, retired=in_use, keep_layout=not is_preview
        )

    def read_back(self) -> None:
        is_rule, old = self.way.value == "rule", self._old
        was_asked = old is not None and own_question(self._session.protocol, old) in self._session.facts_in_use()
        is_reworded = old is not None and old.wording != self.wording.text().strip()
        self.keep_answers.setVisible(was_asked and is_reworded and not is_rule)
        if not (self.rule.text().strip() if is_rule else self.kind.value):
            how = tr("Write when the candidate passes. For an exclusion, that is when it is absent.")
            self.english.show_parts(
                paragraph(how if is_rule else tr("Choose whether it is an inclusion or an exclusion."), "aside")
            )
            return
        try:
            protocol = loaded(self._edited(is_preview=True))
        except InputError as error:
            self.english.show_parts(paragraph(self._named(error), Tone.BAD))
            return
        criterion = protocol.criteria[self.code.text().strip() or _BLANKS["code"]]
        faults = dict.fromkeys(
            text for each in criterion.variants for test in each.tests for text in bound_faults(test)
        )
        reminder = tr("This is an exclusion: the rule must describe a candidate who is NOT excluded.")
        self.english.show_parts(
            outline(reading(criterion, protocol)),
            *(paragraph(text, Tone.MISSING) for text in faults),
            paragraph(backwards(protocol, criterion), Tone.MISSING),
            paragraph(drift(self._session.protocol, protocol, criterion.code), Tone.MISSING),
            paragraph(reminder if is_rule and self.kind.value == "exclusion" else "", "aside"),
        )

    def _named(self, error: InputError) -> str:
        field = self._field_of(error)
        return error.advice if field is None or field is self.rule else f"{field.accessibleName()}: {error.advice}"

    def _field_of(self, error: InputError) -> QWidget | None:
        fields: dict[str, QWidget] = {**self._texts(), "washout": self.otherwise, "checkpoints": self.checkpoints}
        return fields.get(str(error.place[-1])) if error.place else None

    def save(self) -> None:
        if not self.kind.value:
            raise FieldError(self.kind, tr("Choose whether it is an inclusion or an exclusion."))
        for field in (self.code, self.title):
            required_text(field)
        self.wording.required()
        if not self.checkpoints.values:
            raise FieldError(self.checkpoints, tr("Tick at least one checkpoint, or the criterion is never applied."))
        if self.way.value == "rule":
            self.rule.required()
        try:
            self._session.apply(self._edited(is_preview=False))
        except InputError as error:
            raise FieldError(self._field_of(error) or self.rule, self._named(error)) from None
