"""What one laboratory is known to print: look at it, correct it, rename it or retire it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from criteria.base.errors import InputError
from criteria.base.messages import data_text, tr
from criteria.catalog.facts import Fact
from screener.site.laboratories import BOTH, FEMALE, MALE, KnownTest, Laboratory
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, FormDialog, required_text
from ui.kit.editors.choices import ChoiceBox
from ui.kit.editors.entry_text import unit_choices
from ui.kit.widgets.choosers import CheckBox, Filter
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import ElidedLabel, Label, TextField
from ui.pages.candidate.field import Actions, MoreButton
from ui.pages.candidate.report.picking import Picker, matching_tests, order_title


def _sized(*cells: QWidget) -> tuple[QWidget, ...]:
    for cell, digits in zip(cells, (22, 13, 13, 13, 13), strict=True):
        cell.setFixedWidth(cell.fontMetrics().horizontalAdvance("0") * digits + 8)
    return cells


def _sexes() -> dict[str, str]:
    return {FEMALE: tr("Women"), MALE: tr("Men"), BOTH: tr("Both sexes")}


class _TestRow(QWidget):
    def __init__(self, fact: Fact, known: KnownTest | None, more: MoreButton) -> None:
        super().__init__()
        self._known, self.label = known, str(data_text(fact.label))
        self.unit = ChoiceBox(tr("{fact}: unit", fact=self.label), unit_choices(fact), passes_typing=True)
        self.ranges = {
            sex: TextField(tr("{fact}: range for {whom}", fact=self.label, whom=whom)) for sex, whom in _sexes().items()
        }
        self.unit.setText(known.unit if known else "")
        self.unit.activated.connect(self._unit_chosen)
        self._ranges_are_in = self.unit.text()
        self._show_known_ranges()
        self.setLayout(row(*_sized(ElidedLabel(self.label), self.unit, *self.ranges.values()), more, None, spacing=6))

    def _known_ranges(self) -> Mapping[str, str]:
        return self._known.ranges if self._known and self._known.unit == self.unit.text() else {}

    def _show_known_ranges(self) -> None:
        for sex, field in self.ranges.items():
            field.setText(self._known_ranges().get(sex, ""))

    def _unit_chosen(self) -> None:
        """A range is wrong in another unit."""
        if self._ranges_are_in not in ("", self.unit.text()) or self._known_ranges():
            self._show_known_ranges()
        self._ranges_are_in = self.unit.text()

    def read(self) -> KnownTest | None:
        has_none = [sex for sex, printed in self._known_ranges().items() if not printed]
        typed = {sex: field.text().strip() for sex, field in self.ranges.items()}
        ranges = {sex: printed for sex, printed in typed.items() if printed or sex in has_none}
        return KnownTest(self.unit.text(), ranges) if self.unit.text() or ranges else None


class LaboratoryDialog(FormDialog):
    """It shows one of the laboratory's kinds of report at a time. A test has the same ranges in all of them."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, laboratory: Laboratory, panels: Mapping[str, Sequence[str]]
    ) -> None:
        intro = tr("The ranges are for adults. They are only offered: changing one changes no result on record.")
        super().__init__(parent, laboratory.name or tr("Add a laboratory"), tr("Save"), intro)
        self._workspace, self._laboratory, self._facts = workspace, laboratory, workspace.laboratories.tests()
        self._orders = [*map(list, laboratory.orders), []]
        self.rows: dict[str, _TestRow] = {}
        self.name = TextField(tr("Name"))
        self.name.setText(laboratory.name)
        self.retired = CheckBox(tr("Retired: offer it no more"), checked=laboratory.is_retired)
        titles = {str(at): order_title(order, panels) for at, order in enumerate(laboratory.orders)}
        self.kind = Filter(tr("Report"), {**titles, str(len(titles)): tr("A new kind of report")}, self._show_order)
        self.adder = Picker(tr("Add a test"), tr("Add a test, by any name"), partial(matching_tests, tests=self._facts))
        self.adder.picked.connect(self._add)
        self.form.addRow(Label(tr("Name")), row((self.name, 1), *([self.retired] if laboratory.number else [])))
        self.form.add(self.kind)
        captions = _sized(*(Label(text, "small") for text in (tr("Test"), tr("Unit"), *_sexes().values())))
        self._rows_layout = column(spacing=2)
        self.body.addLayout(column(row(*captions, None, spacing=6), self._rows_layout, self.adder, None, spacing=4))
        self._show_order()
        self.set_size(780, 640)

    @property
    def _order(self) -> list[str]:
        return self._orders[int(self.kind.value)]

    def _show_order(self) -> None:
        for each in self.rows.values():
            self._rows_layout.removeWidget(each)
            each.hide()
        for key in (key for key in self._order if key in self._facts):
            if key not in self.rows:
                more = MoreButton(str(data_text(self._facts[key].label)), partial(self._actions, key))
                self.rows[key] = _TestRow(self._facts[key], self._laboratory.tests.get(key), more)
            self._rows_layout.addWidget(self.rows[key])
            self.rows[key].show()
        self.order_tabs()

    def _actions(self, key: str) -> Actions:
        at = self._order.index(key)
        return {
            tr("Move up"): partial(self._move, key, max(at - 1, 0)),
            tr("Move down"): partial(self._move, key, at + 1),
            tr("Remove"): partial(self._move, key, None),
        }

    def _move(self, key: str, to: int | None) -> None:
        self._order.remove(key)
        if to is not None:
            self._order.insert(to, key)
        self._show_order()
        (self.adder if to is None else self.rows[key].unit).setFocus()

    def _add(self, key: str) -> None:
        self.adder.clear()
        if key not in self._order:
            self._order.append(key)
            self._show_order()
        self.rows[key].unit.setFocus()

    def save(self) -> None:
        known = {**self._laboratory.tests, **{key: each.read() for key, each in self.rows.items()}}
        listed = {key for order in self._orders for key in order}
        changed = replace(
            self._laboratory,
            name=required_text(self.name),
            tests={key: test for key, test in known.items() if test and key in listed},
            orders=tuple(map(tuple, self._orders)),
            is_retired=self.retired.isChecked(),
        )
        try:
            self._workspace.laboratories.save(changed)
        except InputError as error:
            if len(error.place) < 2:
                raise FieldError(self.name, error.advice) from None
            key, part = map(str, error.place[:2])
            self.kind.choose(str(next(at for at, order in enumerate(self._orders) if key in order)))
            culprit = self.rows[key].ranges.get(part, self.rows[key].unit)
            raise FieldError(culprit, f"{self.rows[key].label}: {error.advice}") from None
