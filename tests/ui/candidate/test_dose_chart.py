"""The steroid chart beside the medication list. Today is Tuesday 10 March 2026."""

from datetime import date

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.screener.clinic import PREDNISONE
from tests.ui.candidate.clinic import B_ALL, LUPUS
from tests.ui.candidate.test_page import at
from ui.pages.candidate.medications.dose_chart_view import DoseChartView

STEROID = {**PREDNISONE, "dose": "30", "start": "2026-03-01", "stop": "ongoing"}


def shown(page):
    page.refresh()
    at(page, "medications")
    QApplication.processEvents()
    return [view for view in page.findChildren(DoseChartView) if view.isVisible()]


@pytest.mark.parametrize("trial", [LUPUS, B_ALL])
def test_the_chart_comes_with_a_steroid_follows_its_dose_and_goes_with_it(open_page, trial):
    page = open_page(trial)
    medications, attempt = page.record.workspace.medications, page.record.attempt_id
    medications.add(attempt, {"drug": "amlodipine", "stop": "ongoing"})
    assert shown(page) == []
    row = medications.add(attempt, STEROID)
    [view] = shown(page)
    assert view.accessibleName() == "Prednisone equivalent by day, in mg"
    assert "01-Mar-2026 to 10-Mar-2026: 30 mg" in view.accessibleDescription()
    row = medications.correct(attempt, row, {**STEROID, "dose": "15"}, "Misread")
    assert shown(page) == [view] and "01-Mar-2026 to 10-Mar-2026: 15 mg" in view.accessibleDescription()
    medications.withdraw(attempt, row, "Wrong patient")
    assert shown(page) == []


def test_a_day_is_read_by_pointing_and_other_edits_do_not_redraw(open_page):
    page = open_page(LUPUS)
    workspace, attempt = page.record.workspace, page.record.attempt_id
    workspace.medications.add(attempt, STEROID)
    [view] = shown(page)
    picture = view.picture
    assert view.tip_at(QPoint(round(picture.scale.middle_of(date(2026, 3, 4))), 50)) == "04-Mar-2026: 30 mg"
    workspace.facts.add(attempt, "dialysis", "no")
    assert shown(page)[0].picture is picture
