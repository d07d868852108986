"""Every result in a laboratory's file, and what becomes of it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSplitter, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTabWidget, QWidget

from criteria.base.date_text import read_date
from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import VERDICT_OF_STATUS, Verdict, status_label, verdict_label
from criteria.protocols.protocol import Criterion
from criteria.results.assessment import Assessment, assess
from criteria.wording import phrases
from screener.actions.imports.changes import ImportChange, ImportEffect
from screener.actions.imports.preview import CandidateImport, Fate, Preview
from screener.importers.labs.matching import lab_targets
from screener.importers.labs.results import ImportedResult
from ui.kit.theme import Tone, paint_symbol, tone_of_status, tone_of_verdict
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import column, holding, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.table import TONE_ROLE, Column, Index, Table
from ui.kit.widgets.text import Label
from ui.pages.importing.questions import ColumnsView, MatchPicker

EFFECT_TONES = {
    ImportEffect.ADD: Tone.GOOD,
    ImportEffect.REPLACE: Tone.REVIEW,
    ImportEffect.WITHDRAW: Tone.REVIEW,
    ImportEffect.PRESENT: Tone.INFO,
    ImportEffect.LEFT_OUT: Tone.MISSING,
}


class _ResultLine(NamedTuple):
    number: int
    result: ImportedResult
    change: ImportChange

    @property
    def is_unread(self) -> bool:
        """Whatever is added only stands in for it."""
        return bool(self.result.error or self.result.held_by)

    @property
    def rank(self) -> tuple[int, bool]:
        """What alters the record first, then what needs a look."""
        order = (
            ImportEffect.WITHDRAW,
            ImportEffect.REPLACE,
            ImportEffect.LEFT_OUT,
            ImportEffect.ADD,
            ImportEffect.PRESENT,
        )
        effect = (
            ImportEffect.LEFT_OUT if self.is_unread and self.change.effect is ImportEffect.ADD else self.change.effect
        )
        return len(order) if self.result.match.is_foreign else order.index(effect), not self.change.note

    @property
    def value(self) -> str:
        return self.change.text or f"{self.result.reported.value} {self.result.reported.unit}"[:200]

    @property
    def collected(self) -> str:
        if self.change.entry:
            return str(self.change.entry.date)
        with suppress(InputError):
            return str(read_date(self.result.reported.collected))
        return ""


def needs_confirming(preview: Preview) -> bool:
    """Whether nothing but the user's word says whose results these are."""
    return preview.reading.kind == "results" and preview.writes and not preview.plans[0].is_patient_confirmed


class ResultsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._chosen: Mapping[str, str] = {}
        shown: list[Column[_ResultLine]] = [
            Column(tr("Outcome"), lambda each: each.change.effect.label, tone=_tone, order=lambda each: each.rank),
            Column(tr("In the file"), lambda each: each.result.reported.name[:200], muted=True, widest=200),
            Column(tr("Read as"), lambda each: each.change.label or _matched(each.result), strong=True),
            Column(tr("Result"), lambda each: each.value, widest=290),
            Column(
                tr("Limits"), lambda each: str(phrases.limits_text(e)) if (e := each.change.entry) else "", widest=210
            ),
            Column(tr("Collected"), lambda each: each.collected, order=lambda each: each.result.reported.collected),
            Column(tr("Note"), lambda each: each.change.note, stretch=True),
        ]
        self.table = Table(tr("Results"), shown, lambda each: each.number)
        self.picker = MatchPicker(tr("Select a result to change which test it is read as."))
        self.is_theirs = CheckBox(tr("I have checked"))
        self.patient, self.verdict = Banner("", Tone.INFO, self.is_theirs), Banner()
        self._confirmed_for: object = None
        self.note = Label(wrap=True)  # in full, since its column cuts it short
        self.table.selected.connect(self._show_selected)
        self.setLayout(column(row((self.patient, 1), (self.verdict, 1)), (self.table, 1), self.note, self.picker))

    def show_preview(self, preview: Preview) -> None:
        (plan,), reading = preview.plans, preview.reading
        self._chosen = reading.choices.tests
        self.picker.set_targets(lab_targets(reading.protocol))
        self.patient.say(plan.note, Tone.GOOD if plan.is_patient_confirmed else Tone.MISSING)
        # A tick holds for one file and one candidate.
        if (pair := (reading.source, plan.attempt and plan.attempt.id)) != self._confirmed_for:
            self._confirmed_for = pair
            self.is_theirs.setChecked(False)
        self.is_theirs.setVisible(needs_confirming(preview))
        self.verdict.say(plan.shift.in_full if plan.shift else "")
        lines = (
            _ResultLine(number, *pair) for number, pair in enumerate(zip(reading.results, plan.changes, strict=True))
        )
        self.table.set_rows(sorted(lines, key=lambda each: each.rank))

    def _show_selected(self) -> None:
        line = self.table.current()
        self.note.setText(line.change.note if line else "")
        if line:
            match = line.result.match
            target = self._chosen.get(match.key) or (match.fact.key if match.fact else "")
            self.picker.show_match(match.key, line.result.reported.name, target)
        else:
            self.picker.show_match("", "", "")


def _matched(result: ImportedResult) -> str:
    return result.match.fact.label if result.match.fact else ""


def _tone(line: _ResultLine) -> Tone:
    if line.is_unread:
        return Tone.MISSING
    return Tone.NEUTRAL if line.result.match.is_foreign else EFFECT_TONES[line.change.effect]


# A referral list as a grid of candidates by criteria, with the reasons for the row that is selected.

_LEADING_COLUMNS = 3
_SYMBOL_SIDE = 16


class _ReasonLine(NamedTuple):
    tone: Tone
    status: str
    subject: str
    text: str


class _Symbols(QStyledItemDelegate):
    """The cell's text, which names criterion and status, is left to the tooltip and the screen reader."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        shown = QStyleOptionViewItem(option)
        self.initStyleOption(shown, index)
        shown.state &= ~QStyle.StateFlag.State_HasFocus
        shown.text = ""
        shown.widget.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, shown, painter, shown.widget)
        if tone := index.data(TONE_ROLE):
            box = QRectF(0, 0, _SYMBOL_SIDE, _SYMBOL_SIDE)
            box.moveCenter(QRectF(shown.rect).center())
            paint_symbol(painter, box, Tone(tone))


class _CandidateGridModel(Table[CandidateImport]):
    def __init__(self, criteria: list[Criterion]) -> None:
        columns: list[Column[CandidateImport]] = [
            Column(tr("Candidate"), lambda plan: plan.row.label if plan.row else "", strong=True, widest=130),
            Column(
                tr("Verdict"), _verdict, tone=_verdict_tone, order=lambda plan: [None, *Verdict].index(plan.verdict)
            ),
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
    def __init__(self) -> None:
        super().__init__()
        self._preview: Preview | None = None
        self.grid = _CandidateGridModel([])
        self.heading, self.note = Label(role="strong"), Label(role="muted", wrap=True)
        reason_columns: list[Column[_ReasonLine]] = [
            Column(tr("Status"), lambda each: each.status, tone=lambda each: each.tone),
            Column(tr("What stands in the way"), lambda each: each.subject, note=lambda each: each.text, stretch=True),
        ]
        value_columns: list[Column[ImportChange]] = [
            Column(tr("Import"), lambda each: each.effect.label, tone=lambda each: EFFECT_TONES[each.effect]),
            Column(tr("Value"), lambda each: f"{each.label}: {each.text}", note=_dated_note, stretch=True),
        ]
        self.reasons = Table(tr("What stands in the way"), reason_columns, id)
        self.values = Table(tr("Values in this row"), value_columns, id)
        details = column(row(self.heading, (self.note, 1), spacing=12), (row((self.reasons, 3), (self.values, 2)), 1))
        self._splitter = QSplitter(Qt.Orientation.Vertical)
        self._splitter.setChildrenCollapsible(False)
        self._splitter.setHandleWidth(10)
        self._splitter.addWidget(self.grid)
        self._splitter.addWidget(holding(details))
        self._splitter.setSizes([1000, 1000])
        self.setLayout(column(self._splitter))

    def show_preview(self, preview: Preview) -> None:
        before, old = self.grid.current(), self.grid
        self._preview, self.grid = preview, _CandidateGridModel(preview.reading.protocol.criteria_at("screening"))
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
        self.note.setText("" if reasons else f"{plan.note} {shift}".strip())
        self.reasons.set_rows([*reasons, *(_reasons(assess(case, self._preview.windows)) if case else ())])
        self.values.setVisible(bool(plan.changes))
        self.values.set_rows(
            sorted(plan.changes, key=lambda each: (each.effect is not ImportEffect.LEFT_OUT, not each.effect.writes))
        )


def _reasons(assessment: Assessment) -> Iterator[_ReasonLine]:
    for caution in assessment.cautions:
        yield _ReasonLine(Tone.INFO, tr("Caution"), caution.text, "")
    for entry in assessment.ignored:
        yield _ReasonLine(Tone.INFO, tr("Ignored"), entry.fact.label, tr("It is dated after the assessment."))
    for status in VERDICT_OF_STATUS:
        for each in (result for result in assessment.criteria if result.status is status):
            subject = f"{each.code} {each.criterion.title}"
            yield _ReasonLine(
                tone_of_status(status), status_label(status, each.criterion.kind), subject, each.explanation
            )


def _criterion_column(criterion: Criterion) -> Column[CandidateImport]:
    def text(plan: CandidateImport) -> str:
        status = plan.statuses.get(criterion.code)
        return f"{criterion.code} {criterion.title}: {status_label(status, criterion.kind)}" if status else ""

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
    templates = {Fate.ADDS: tr("Adds to {number}"), Fate.PRESENT: tr("Is {number}")}
    return templates.get(plan.fate, plan.fate.label).format(number=plan.attempt and plan.attempt.number)


def _dated_note(change: ImportChange) -> str:
    entry = change.entry
    day = entry.date if entry and (entry.fact.is_current or entry.fact.is_result) else None
    return " · ".join(filter(None, (str(day or ""), change.note)))


# A preview's candidates or results, and its columns.


class PreviewTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.candidates, self.results, self.columns = CandidateGrid(), ResultsView(), ColumnsView()
        for view in (self.candidates, self.results, self.columns):
            view.setContentsMargins(0, 8, 0, 0)
            self.addTab(view, "")
        self._had_plans = False

    def show_preview(self, preview: Preview) -> bool:
        """False if there is nothing to show."""
        reading = preview.reading
        main = self.results if reading.kind == "results" else self.candidates
        stays = self._had_plans and self.currentWidget() is self.columns and self.isVisible()
        ignored = sum(not each.target for each in reading.columns)
        titles = {
            self.candidates: tr("Candidates ({count:,})", count=len(reading.rows)),
            self.results: tr("Results ({count:,})", count=len(reading.results)),
            self.columns: tr("Columns ({count} ignored)", count=ignored) if ignored else tr("Columns"),
        }
        shown = [view for view, content in ((main, preview.plans), (self.columns, reading.columns)) if content]
        for place, (view, title) in enumerate(titles.items()):
            self.setTabText(place, title)
            self.setTabVisible(place, view in shown)
        if preview.plans:
            main.show_preview(preview)
        self.columns.show_reading(reading)
        self._had_plans = bool(preview.plans)
        if shown:
            self.setCurrentWidget(shown[-1] if stays else shown[0])
        return bool(shown)
