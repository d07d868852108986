"""The panel beside the form, which shows every criterion of the checkpoint as it stands now, problems first."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from criteria.base.messages import data_text, tr, trn
from criteria.base.statuses import MEDICATIONS, VERDICT_OF_STATUS, Status
from criteria.results.assessment import Assessment, CriterionResult
from screener.queries.views import criterion_heading
from ui.kit.editors.choices import ENTER_KEYS
from ui.kit.theme import Tone, tone_of_status
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import column, order_tabs, row, scrolling
from ui.kit.widgets.panels import Card
from ui.kit.widgets.text import Button, Label, plain_tooltip, typeset

# On a blank form nearly everything is missing, so that comes last, where it cannot bury a failure.
_ORDER = {Status.FAIL: 0, Status.REVIEW: 1, Status.WAIT: 2, Status.MISSING: 3}
# The page opens sooner if the lines below its edge are made just after it has first been painted.
_LINES_AT_FIRST, _THE_REST_AFTER_MS = 9, 50


class _PanelLine(QFrame):
    """A symbol, a title and a sentence. Pressing it asks for the fields in `keys`, the likeliest first."""

    pressed = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "line")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.keys: list[str] = []
        self.badge, self.title, self.sentence = Badge(), Label("", "strong", wrap=True), Label("", "muted", wrap=True)
        for label in (self.title, self.sentence):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(column(row((self.title, 1), column(self.badge, None)), self.sentence, spacing=1, margin=7))

    def say(self, title: str, sentence: str) -> None:
        self.title.setText(title)
        self.sentence.setText(typeset(sentence))
        self.setAccessibleName(f"{title}: {self.badge.text()}")
        self.setAccessibleDescription(sentence)

    def show_result(self, result: CriterionResult) -> None:
        criterion = result.criterion
        if self.badge.tone is not tone_of_status(result.status) or not self.badge.text():
            self.badge.set_status(result.status, criterion.kind)
        self.say(criterion_heading(criterion), str(result.explanation))
        self.setToolTip(plain_tooltip(str(data_text(criterion.wording))))
        medications = [MEDICATIONS] if criterion.reads_medications else []
        self.keys = [*result.needs, *(entry.fact.key for entry in result.evidence), *medications, *result.reads]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit(self.keys)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            self.pressed.emit(self.keys)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
        else:
            super().keyPressEvent(event)


class CriteriaPanel(Card):
    field_wanted = Signal(list)

    def __init__(self) -> None:
        self._lines_layout: QVBoxLayout = column(None, spacing=0)
        self._area: QScrollArea = scrolling(self._lines_layout)
        self.provenance = Label("", "small", wrap=True)
        self.provenance.setContentsMargins(7, 0, 7, 2)
        super().__init__((self._area, 1), self.provenance, margin=6)
        self.setAccessibleName(tr("Criteria"))
        self.lines: dict[str, _PanelLine] = {}
        self.cautions: list[_PanelLine] = []
        self.toggle = Button("", self._toggle_passing, "link")
        self.toggle.setProperty("aligned", "left")
        self._all_clear = _PanelLine()
        self._all_clear.badge.set(Tone.GOOD)
        self._all_clear.say(tr("Every criterion passes"), tr("The decision is the investigator's."))
        self._all_clear.pressed.connect(self.toggle.click)
        self._assessment: Assessment | None = None
        self._shows_passing = self._is_cut_short = False
        self._shown: list[QWidget] = []
        self._the_rest = QTimer(self, singleShot=True, interval=_THE_REST_AFTER_MS)
        self._the_rest.timeout.connect(self._show_again)

    def show_assessment(self, assessment: Assessment) -> None:
        is_first, self._assessment = self._assessment is None, assessment
        self._the_rest.stop()
        problems = [result for result in assessment.criteria if result.status in VERDICT_OF_STATUS]
        problems.sort(key=lambda result: _ORDER[result.status])
        self._is_cut_short = is_first and len(problems) > _LINES_AT_FIRST
        if self._is_cut_short:
            del problems[_LINES_AT_FIRST:]
        passing = [result for result in assessment.criteria if result.status.passes]
        urgent = sum(result.status is not Status.MISSING for result in problems)
        shown: list[QWidget] = [self._line_of(result) for result in problems]
        shown[urgent:urgent] = self._caution_lines(assessment)
        if not problems:
            shown.insert(0, self._all_clear)
        if passing:
            is_open = self._shows_passing
            show = trn("Show the {count} that passes", "Show the {count} that pass", len(passing))
            hide = trn("Hide the {count} that passes", "Hide the {count} that pass", len(passing))
            self.toggle.rename(hide if is_open else show)
            shown += [self.toggle, *(self._line_of(result) for result in passing if is_open)]
        self._arrange(shown)

    def show_provenance(self, provenance: str, verified_by: str) -> None:
        if verified_by:
            words = tr("Verified against the site's approved protocol: {who}.", who=verified_by)
        elif provenance:
            words = tr("These criteria come from public sources and are incomplete. The site has not verified them.")
        else:
            words = tr("The site has not verified these criteria against its approved protocol.")
        self.provenance.setText(words)
        self.provenance.setToolTip(plain_tooltip("" if verified_by else provenance))

    def enter(self) -> None:
        if self._shown:
            self._shown[0].setFocus(Qt.FocusReason.TabFocusReason)
            self._area.ensureWidgetVisible(self._shown[0])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._is_cut_short and not self._the_rest.isActive():
            self._the_rest.start()

    def _new_line(self) -> _PanelLine:
        line = _PanelLine()
        line.pressed.connect(self.field_wanted)
        return line

    def _line_of(self, result: CriterionResult) -> _PanelLine:
        if result.code not in self.lines:
            self.lines[result.code] = self._new_line()
        self.lines[result.code].show_result(result)
        return self.lines[result.code]

    def _caution_lines(self, assessment: Assessment) -> list[_PanelLine]:
        notes = [(caution.key, str(caution.text)) for caution in assessment.cautions]
        for entry in assessment.ignored:
            label = data_text(entry.fact.label)
            text = tr("{fact} of {day} is after the assessment, and is ignored.", fact=label, day=entry.date)
            notes.append((entry.fact.key, text))
        self.cautions += [self._new_line() for _ in range(len(notes) - len(self.cautions))]
        for line, (key, text) in zip(self.cautions, notes, strict=False):
            line.badge.set(Tone.INFO, tr("Caution"))
            line.say(tr("Worth a second look"), text)
            line.keys = [key]
        return self.cautions[: len(notes)]

    def _arrange(self, shown: list[QWidget]) -> None:
        """Only lines that have moved are touched, so the focus and the scroll position survive a refresh."""
        if shown == self._shown:
            return
        for widget in self._shown:
            if widget not in shown:
                widget.hide()
                self._lines_layout.removeWidget(widget)
        for index, widget in enumerate(shown):
            if self._lines_layout.indexOf(widget) != index:
                self._lines_layout.removeWidget(widget)
                self._lines_layout.insertWidget(index, widget)
                widget.show()
        self._shown = shown
        order_tabs(self)

    def _toggle_passing(self) -> None:
        self._shows_passing = not self._shows_passing
        self._show_again()

    def _show_again(self) -> None:
        if self._assessment:
            self.show_assessment(self._assessment)
