"""Every criterion of a checkpoint, exceptions first."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from criteria.base.messages import tr
from criteria.base.statuses import Status
from criteria.results.assessment import Assessment, CriterionResult
from screener.record.corrections import ChangedValue
from ui.kit.theme import Tone
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import FocusGroup, clear, column, row, scrolling_by_keys
from ui.kit.widgets.panels import Banner, Card, Rule
from ui.kit.widgets.text import Button, Label, unbroken_dates
from ui.pages.candidate.judgment_box import JudgmentBox


def grouped(assessment: Assessment) -> dict[str, list[CriterionResult]]:
    """Each criterion stands under the first heading that fits it."""
    headings: dict[str, Callable[[CriterionResult], bool]] = {
        tr("Failed"): lambda result: result.status is Status.FAIL,
        tr("For your judgment"): lambda result: result.status is Status.REVIEW,
        tr("Judged"): lambda result: result.judgment is not None,
        tr("Exactly at a limit"): lambda result: result.status.passes and result.at_limit,
        tr("Waiting"): lambda result: result.status is Status.WAIT,
        tr("Missing"): lambda result: result.status is Status.MISSING,
        tr("Pass"): lambda result: True,
    }
    groups: dict[str, list[CriterionResult]] = {heading: [] for heading in headings}
    for result in assessment.criteria:
        groups[next(heading for heading, fits in headings.items() if fits(result))].append(result)
    return {heading: results for heading, results in groups.items() if results}


def _changes_card(changes: list[ChangedValue]) -> Card:
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(6)
    for place, heading in enumerate((tr("What"), tr("When signed"), tr("Now"))):
        grid.addWidget(Label(heading, "small"), 0, place)
        grid.setColumnStretch(place, 3 if place else 2)
    for line, change in enumerate(changes, 1):
        cells = ((change.subject, "strong"), (change.old or "–", "muted"), (change.new or tr("Withdrawn"), ""))
        for place, (text, role) in enumerate(cells):
            grid.addWidget(Label(unbroken_dates(text), role, wrap=True), line, place)
    card = Card(title=tr("Changed since the last signature ({count})", count=len(changes)), margin=14)
    card.body.addLayout(grid)
    return card


class Evidence(FocusGroup):
    def __init__(self, judge: Callable[[str, Status, str], object] | None) -> None:
        """`judge` is None for a user who may not."""
        super().__init__()
        self._judge = judge
        self.boxes: dict[str, JudgmentBox] = {}
        self._cards = column(spacing=10)
        self.setLayout(column(scrolling_by_keys(tr("Criteria"), column(self._cards, None))))

    def show_assessment(
        self, assessment: Assessment, alerts: list[tuple[str, Tone]], changes: list[ChangedValue]
    ) -> None:
        typed = {code: (box.status.value, box.reason.text()) for code, box in self.boxes.items()}
        self.boxes = {}
        clear(self._cards)
        for text, tone in (*alerts, *((caution.text, Tone.REVIEW) for caution in assessment.cautions)):
            self._cards.addWidget(Banner(text, tone))
        if changes:
            self._cards.addWidget(_changes_card(changes))
        for heading, results in grouped(assessment).items():
            card = Card(title=f"{heading} ({len(results)})", margin=14)
            self._cards.addWidget(card)
            for result in results:
                self._add(card, result)
        for code, box in self.boxes.items():
            status, reason = typed.get(code, ("", ""))
            if status and not assessment[code].judgment:
                box.status.choose(status)
            box.reason.setText("" if assessment[code].judgment else reason)

    def _add(self, card: Card, result: CriterionResult) -> None:
        criterion, badge = result.criterion, Badge()
        badge.set_status(result.status, criterion.kind)
        card.body.addWidget(Rule())
        card.body.addLayout(row((Label(f"{result.code} {criterion.title}", "strong", wrap=True), 1), badge))
        is_judged_here = result.status is Status.REVIEW or result.judgment is not None
        if is_judged_here or result.status is Status.FAIL:
            card.body.addWidget(Label(criterion.wording, "muted", wrap=True))
        card.body.addWidget(Label(unbroken_dates(result.explanation), wrap=True))
        if is_judged_here and self._judge:
            box = self.boxes[result.code] = JudgmentBox(criterion, self._judge)
            card.body.addWidget(box)
            if result.judgment:
                box.hide()
                again = Button(tr("Judge {code} again", code=result.code), box.show, "link")
                again.clicked.connect(again.hide)
                card.body.addLayout(row(again, None))
