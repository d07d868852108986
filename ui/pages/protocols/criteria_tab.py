"""The criteria as a list, and the chosen one in full."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from criteria.base.messages import data_text, tr
from criteria.protocols.protocol import Protocol
from criteria.results.examples import ExampleRun
from screener.reports.criteria_document import CriterionSheet, criterion_sheets
from ui.kit.widgets.choosers import Filter, SearchField
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.table import Column, Table
from ui.pages.protocols.rich_text import Reader, heading, outline, paragraph, status_row, table


def kind_labels() -> dict[str, str]:
    return {"inclusion": tr("Inclusion"), "exclusion": tr("Exclusion")}


def step_labels(protocol: Protocol) -> dict[str, str]:
    return {step.name: str(step.label) for step in protocol.pathway.steps}


def offer_choices(box: Filter, choices: Mapping[str, str]) -> None:
    """Replace a filter's choices without setting it off. The present choice stays if it is among them."""
    if list(choices.items()) != [(box.itemData(n), box.itemText(n)) for n in range(box.count())]:
        with QSignalBlocker(box):
            chosen = box.value
            box.clear()
            for key, label in choices.items():
                box.addItem(label, key)
            box.choose(chosen)


class CriteriaTab(QWidget):
    def __init__(self, *actions: QWidget) -> None:
        super().__init__()
        self._protocol: Protocol | None = None
        self._runs: list[ExampleRun] | None = None
        self._sheets: dict[str, CriterionSheet] = {}
        self.checkpoint = Filter(tr("Checkpoint"), {"": tr("Every checkpoint")}, self._list)
        self.search = SearchField(tr("Search"), tr("Search the criteria"))
        columns: list[Column[CriterionSheet]] = [
            Column(tr("Code"), lambda sheet: sheet.criterion.code, strong=True),
            Column(tr("Criterion"), lambda sheet: str(data_text(sheet.criterion.title)), stretch=True),
            Column(tr("Kind"), lambda sheet: kind_labels()[sheet.criterion.kind], muted=True),
        ]
        self.table = Table(tr("Criteria"), columns, lambda sheet: sheet.criterion.code)
        self.detail = Reader(tr("The chosen criterion"))
        self.search.textChanged.connect(self._list)
        self.search.went_down.connect(self.table.setFocus)
        self.table.selected.connect(self._describe)
        tools = row(self.checkpoint, self.search, None, *actions)
        self.setLayout(column(tools, (row((self.table, 2), (self.detail, 3), spacing=12), 1), spacing=10))

    @property
    def code(self) -> str | None:
        sheet = self.table.current()
        return sheet.criterion.code if sheet else None

    def show_protocol(self, protocol: Protocol, runs: list[ExampleRun] | None = None) -> None:
        """`runs` are the protocol's examples, if the caller has decided them already."""
        if protocol is not self._protocol or runs is not self._runs:
            self._protocol, self._runs, self._sheets = protocol, runs, criterion_sheets(protocol, runs)
            offer_choices(self.checkpoint, {"": tr("Every checkpoint")} | step_labels(protocol))
            self._list()

    def _list(self) -> None:
        wanted = self.checkpoint.value
        codes = self._protocol.checkpoints.get(wanted, ()) if self._protocol and wanted else self._sheets
        sheets = (self._sheets[code] for code in codes)
        self.table.set_rows(
            [s for s in sheets if self.search.matches(s.criterion.code, s.criterion.title, s.criterion.wording)]
        )
        if self.table.current() is None:
            self.table.selectRow(0)

    def _describe(self) -> None:
        if (sheet := self.table.current()) is None:
            self.detail.show_parts(paragraph(tr("No criterion matches."), "aside"))
            return
        criterion = sheet.criterion
        asides = [
            tr("Checked at: {checkpoints}", checkpoints=sheet.checked_at)
            if sheet.checked_at
            else tr("Checked at no checkpoint"),
            tr("Source: {source}", source=criterion.source) if criterion.source else "",
        ]
        examples = [status_row(each.status, each.label, each.name, each.explanation) for each in sheet.examples]
        self.detail.show_parts(
            heading(f"{criterion.code}  {data_text(criterion.title)}"),
            paragraph(data_text(criterion.wording)),
            paragraph(" · ".join(filter(None, asides)), "aside"),
            paragraph(tr("How Screener decides it"), "caption"),
            outline(sheet.reading),
            paragraph(criterion.rule_text, "rule"),
            paragraph(tr("Examples, with synthetic patients"), "caption"),
            table((20, 80), examples) or paragraph(tr("No example shows it yet."), "aside"),
        )
