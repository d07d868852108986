"""The three tabs of a preview: a list's candidates, a laboratory's results (in `results.py`), and their columns."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSplitter, QStyleOptionViewItem, QTabWidget, QWidget

from criteria.base.dates import show_day
from criteria.base.messages import data_text, tr
from criteria.base.statuses import VERDICT_OF_STATUS, Verdict, status_label, verdict_label
from criteria.protocols.protocol import Criterion
from criteria.results.assessment import Assessment, assess
from screener.actions.imports.changes import Effect, ImportChange, as_note
from screener.actions.imports.preview import CandidateImport, Fate, Preview
from screener.importers.tables.columns import FileColumn
from ui.kit.theme import Tone, paint_symbol, tone_of_status, tone_of_verdict
from ui.kit.widgets.layouts import column, holding, row
from ui.kit.widgets.table import TONE_ROLE, CellPainter, Column, Index, Table
from ui.kit.widgets.text import Label
from ui.pages.importing.questions import MatchPicker, column_targets
from ui.pages.importing.results import EFFECT_TONES, ResultsView

_LEADING_COLUMNS = 3
_SYMBOL_SIDE = 16


class _ReasonLine(NamedTuple):
    tone: Tone
    status: str
    subject: str
    text: str


class _Symbols(CellPainter):
    """Draws only the symbol of a status. The cell's text is still there for the tooltip and for screen readers."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        shown = self.paint_plain(painter, option, index, with_text=False)
        if tone := index.data(TONE_ROLE):
            box = QRectF(0, 0, _SYMBOL_SIDE, _SYMBOL_SIDE)
            box.moveCenter(QRectF(shown.rect).center())
            paint_symbol(painter, box, Tone(tone))


class _CriteriaTable(Table[CandidateImport]):
    """A row for each candidate, and a narrow column for each criterion."""

    def __init__(self, criteria: list[Criterion]) -> None:
        columns: list[Column[CandidateImport]] = [
            Column(tr("Candidate"), lambda plan: plan.row.label if plan.row else "", strong=True, widest=130),
            Column(tr("Verdict"), _verdict, _verdict_tone, order=lambda plan: [None, *Verdict].index(plan.verdict)),
            Column(tr("Import"), _fate, widest=170),
        ]
        super().__init__(tr("Candidates by criteria"), [*columns, *map(_criterion_column, criteria)], _line_of)
        self._least_widths: list[int] = []
        self.setProperty("dense", True)
        self.horizontalHeader().setMinimumSectionSize(_SYMBOL_SIDE)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        symbols = _Symbols(self)
        for position in range(_LEADING_COLUMNS, len(self.columns)):
            self.setItemDelegateForColumn(position, symbols)

    def _fit_columns(self) -> None:
        metrics, self._least_widths = self.horizontalHeader().fontMetrics(), []
        for position, each in enumerate(self.columns):
            content = min(self.sizeHintForColumn(position), each.widest) if position < _LEADING_COLUMNS else 0
            self._least_widths.append(max(content, round(metrics.horizontalAdvance(each.title) * 1.1) + 5))
        self._share_spare_width()

    def _share_spare_width(self) -> None:
        spare = max(self.viewport().width() - sum(self._least_widths), 0) // len(self.columns)
        for position, width in enumerate(self._least_widths):
            self.setColumnWidth(position, width + spare)


class CandidateGrid(QWidget):
    """The candidates of a list, and under them the reasons and values of the one that is selected."""

    def __init__(self) -> None:
        super().__init__()
        self._preview: Preview | None = None
        self.grid = _CriteriaTable([])
        self.heading, self.note = Label(role="strong"), Label(role="muted", wrap=True)
        reason_columns: list[Column[_ReasonLine]] = [
            Column(tr("Status"), lambda each: each.status, tone=lambda each: each.tone),
            Column(tr("What stands in the way"), lambda each: each.subject, note=lambda each: each.text, stretch=True),
        ]
        value_columns: list[Column[ImportChange]] = [
            Column(tr("Import"), lambda each: each.effect.label, tone=lambda each: EFFECT_TONES[each.effect]),
            Column(tr("Value"), lambda each: f"{each.label}: {each.text}", note=_dated_note, stretch=True),
        ]
        self.reasons = Table(tr("What stands in the way"), reason_columns, lambda each: each)
        self.values = Table(tr("Values in this row"), value_columns, lambda each: each)
        details = column(row(self.heading, (self.note, 1), spacing=12), (row((self.reasons, 3), (self.values, 2)), 1))
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        self._splitter.addWidget(self.grid)
        self._splitter.addWidget(holding(details))
        self._splitter.setSizes([1000, 1000])
        self.setLayout(column(self._splitter))

    def show_preview(self, preview: Preview) -> None:
        before, old = self.grid.current(), self.grid
        self._preview, self.grid = preview, _CriteriaTable(preview.reading.protocol.criteria_at("screening"))
        self._splitter.replaceWidget(0, self.grid)
        old.deleteLater()
        self.grid.selected.connect(self._show_selected)
        self.grid.ensurePolished()
        self.grid.set_rows(sorted(preview.plans, key=lambda plan: plan.fate is not Fate.UNREADABLE))
        self.grid.select(_line_of(before or self.grid.rows[0]))

    def _show_selected(self) -> None:
        plan = self.grid.current()
        if not (plan and plan.row and self._preview):
            return
        case = plan.row.case
        day = tr("as of {day}", day=show_day(case.as_of)) if case else ""
        who = dict.fromkeys((plan.row.label, plan.row.name, tr("line {number}", number=plan.row.line), day))
        self.heading.setText(" · ".join(text[:60] for text in who if text))
        reasons = [_ReasonLine(Tone.BAD, plan.fate.label, plan.note, "")] if plan.fate is Fate.UNREADABLE else []
        shift = tr("With their record, as of today: {shift}", shift=plan.shift.in_full) if plan.shift else ""
        self.note.setText("" if reasons else as_note(plan.note, shift))
        self.reasons.set_rows([*reasons, *(_reasons(assess(case, self._preview.windows)) if case else ())])
        self.values.setVisible(bool(plan.changes))
        self.values.set_rows(sorted(plan.changes, key=lambda c: (c.effect is not Effect.LEFT_OUT, not c.effect.writes)))


def _reasons(assessment: Assessment) -> Iterator[_ReasonLine]:
    for caution in assessment.cautions:
        yield _ReasonLine(Tone.INFO, tr("Caution"), str(caution.text), "")
    for label in (data_text(entry.fact.label) for entry in assessment.ignored):
        yield _ReasonLine(Tone.INFO, tr("Ignored"), str(label), tr("It is dated after the assessment."))
    for status in VERDICT_OF_STATUS:
        for each in (result for result in assessment.criteria if result.status is status):
            word, subject = status_label(status, each.criterion.kind), f"{each.code} {data_text(each.criterion.title)}"
            yield _ReasonLine(tone_of_status(status), word, subject, each.explanation)


def _criterion_column(criterion: Criterion) -> Column[CandidateImport]:
    def text(plan: CandidateImport) -> str:
        status = plan.statuses.get(criterion.code)
        return (
            f"{criterion.code} {data_text(criterion.title)}: {status_label(status, criterion.kind)}" if status else ""
        )

    def tone(plan: CandidateImport) -> Tone | None:
        return tone_of_status(status) if (status := plan.statuses.get(criterion.code)) else None

    return Column(criterion.code, text, tone=tone)


def _line_of(plan: CandidateImport) -> int:
    return plan.row.line if plan.row else 0


def _verdict(plan: CandidateImport) -> str:
    return verdict_label(plan.verdict) if plan.verdict else tr("No verdict")


def _verdict_tone(plan: CandidateImport) -> Tone:
    return tone_of_verdict(plan.verdict) if plan.verdict else Tone.NEUTRAL


def _fate(plan: CandidateImport) -> str:
    if plan.attempt and plan.fate is Fate.ADDS:
        return tr("Adds to {number}", number=plan.attempt.number)
    return (
        tr("Is {number}", number=plan.attempt.number) if plan.attempt and plan.fate is Fate.PRESENT else plan.fate.label
    )


def _dated_note(change: ImportChange) -> str:
    entry = change.entry
    day = entry.date if entry and (entry.fact.is_current or entry.fact.is_result) else None
    return " · ".join(filter(None, (str(day or ""), change.note)))


class ColumnsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._targets: dict[str, str] = {}
        self._chosen: Mapping[str, str] = {}
        shown: list[Column[FileColumn]] = [
            Column(tr("Column"), lambda each: each.name, strong=True, order=lambda each: each.place),
            Column(tr("First value"), lambda each: each.sample[:200], muted=True, widest=220),
            Column(tr("Read as"), self._read_as, tone=_column_tone, widest=360),
            Column(tr("Why"), lambda each: each.fault or str(each.why_ignored), stretch=True),
        ]
        self.table = Table(tr("Columns"), shown, lambda each: each.key)
        self.picker = MatchPicker(tr("Select a column to change how it is read."))
        self.table.selected.connect(self._show_selected)
        self.setLayout(column((self.table, 1), self.picker))

    def show_columns(self, columns: list[FileColumn], targets: dict[str, str], chosen: Mapping[str, str]) -> None:
        self._targets, self._chosen = targets, chosen
        self.picker.set_targets(self._targets)
        self.table.set_rows(sorted(columns, key=lambda each: (not each.fault, bool(each.target))))

    def _read_as(self, each: FileColumn) -> str:
        label = self._targets.get(each.target, tr("Ignored"))
        return tr("{label}, in {unit}", label=label, unit=each.unit) if each.unit else label

    def _show_selected(self) -> None:
        if each := self.table.current():
            self.picker.show_match(each.key, each.name, self._chosen.get(each.key) or each.target)
        else:
            self.picker.show_match()


def _column_tone(each: FileColumn) -> Tone:
    return Tone.BAD if each.fault else Tone.GOOD if each.target else Tone.MISSING if each.unconfirmed else Tone.NEUTRAL


class PreviewTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.candidates, self.results, self.columns = CandidateGrid(), ResultsView(), ColumnsView()
        for view in (self.candidates, self.results, self.columns):
            view.setContentsMargins(0, 8, 0, 0)
            self.addTab(view, "")
        self._had_plans = False

    def enter(self) -> None:
        tables: list[QWidget] = [self.candidates.grid, self.results.table, self.columns.table]
        tables[self.currentIndex()].setFocus()

    def show_preview(self, preview: Preview) -> bool:
        """Returns False if there is nothing to show."""
        reading = preview.reading
        main = self.results if reading.kind == "results" else self.candidates
        # Someone who is correcting columns stays on that tab, unless the file has only now become readable.
        stays = self._had_plans and self.currentWidget() is self.columns and self.isVisible()
        if preview.plans:
            main.show_preview(preview)
        ignored = sum(not each.target for each in reading.columns)
        titles = {
            self.candidates: tr("Candidates ({count:,})", count=len(reading.rows)),
            self.results: tr("Results ({count:,})", count=len(self.results.table.rows)),
            self.columns: tr("Columns ({count} ignored)", count=ignored) if ignored else tr("Columns"),
        }
        shown = [view for view, content in ((main, preview.plans), (self.columns, reading.columns)) if content]
        for place, (view, title) in enumerate(titles.items()):
            self.setTabText(place, title)
            self.setTabVisible(place, view in shown)
        self.tabBar().setVisible(len(shown) > 1)
        self.columns.show_columns(reading.columns, column_targets(reading), reading.choices.columns)
        self._had_plans = bool(preview.plans)
        if shown:
            self.setCurrentWidget(shown[-1] if stays else shown[0])
        return bool(shown)
