"""Makes the pictures in docs/images from the real window, on a fresh practice workspace.

.venv/bin/python packaging/screenshots.py
"""

import os
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QBuffer, QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPdfWriter, QScreen, QTextDocument
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from criteria.base.citations import Citation
from criteria.base.statuses import MEDICATIONS, Status
from criteria.results.assessment import Assessment
from screener.importers.source import Source
from screener.practice import open_practice
from screener.record.terms import DocumentKind
from ui.kit import background, theme
from ui.kit.widgets.page_view import PageView
from ui.pages.candidate.medications.field import MedicationField
from ui.pages.candidate.page import CandidatePage
from ui.pages.candidate.report.grid import ReportGrid
from ui.shell.desk import Desk
from ui.shell.main_window import DESIGN_SIZE, MainWindow

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def save(widget: QWidget, name: str, height: int | None = None) -> None:
    background.finish_all()
    for _ in range(10):  # Each round of layout can ask for another.
        QApplication.processEvents()
    picture = widget.grab(QRect(0, 0, widget.width(), height or widget.height())).toImage()
    if not picture.convertToFormat(QImage.Format.Format_RGB888).save(str(IMAGES / f"{name}.png"), quality=0):
        raise SystemExit(f"Cannot write to {IMAGES}")


def save_dialog(open_dialog: Callable[[], object], name: str) -> None:
    open_dialog()
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, QDialog)
    save(dialog, name)
    dialog.reject()


def open_where(desk: Desk, wanted: Callable[[Assessment], bool]) -> CandidatePage:
    for row in desk.workspace.worklist.page().rows:
        if row.verdict and wanted(desk.workspace.candidates.view(row.attempt_id).assessment(row.checkpoint)):
            desk.open_candidate(row.attempt_id)
            assert desk.candidate
            return desk.candidate
    raise SystemExit("No practice candidate is in the state that a picture needs.")


def consent(page: CandidatePage) -> None:
    workspace, attempt_id = page.record.workspace, page.record.attempt_id
    workspace.milestones.record_consent(attempt_id, workspace.today, "2.0")
    workspace.milestones.set(attempt_id, "screening", workspace.today, planned=False)
    page.refresh()


def has(status: Status) -> Callable[[Assessment], bool]:
    return lambda assessment: any(result.status is status for result in assessment.criteria)


def needed_results(assessment: Assessment) -> list[str]:
    facts = assessment.case.protocol.facts_at(assessment.case.checkpoint)
    return [fact.key for fact in facts if fact.type == "result" and fact.key in assessment.needed]


def type_text(window: QWidget, text: str) -> None:
    for letter in text:
        press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier, letter)
        QApplication.sendEvent(window.focusWidget() or window, press)


def press_enter(window: QWidget) -> None:
    press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window.focusWidget() or window, press)
    QApplication.processEvents()


def synthetic_report(day: date) -> Source:
    """A blood count in the practice laboratory's order, with made-up values."""
    results = [
        ("White cells", "2.9 L", "10^9/L", "3.5-9.5"),
        ("Red cells", "3.91", "10^12/L", "3.8-5.1"),
        ("Hemoglobin", "118", "g/L", "115-150"),
        ("Hematocrit", "35.6", "%", "35-45"),
        ("MCV", "91", "fL", "82-100"),
        ("MCH", "30.2", "pg", "27-34"),
        ("MCHC", "331", "g/L", "316-354"),
        ("Platelets", "131", "10^9/L", "125-350"),
    ]
    rows = "".join(f"<tr><td>{'</td><td>'.join(cells)}</td></tr>" for cells in results)
    page, file = QTextDocument(), QBuffer()
    page.setHtml(
        f"<h2>Practice laboratory</h2><p>A synthetic report</p><p>Collected: {day}</p>"
        '<table width="100%" cellpadding="5"><tr align="left"><th align="left">Test</th><th align="left">Result</th>'
        f'<th align="left">Unit</th><th align="left">Reference range</th></tr>{rows}</table>'
    )
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    page.print_(QPdfWriter(file))
    return Source("blood count.pdf", bytes(file.data().data()))


def take_pictures_of_a_report(window: MainWindow, page: CandidatePage) -> None:
    workspace, attempt_id = page.record.workspace, page.record.attempt_id
    report = synthetic_report(workspace.today)
    save_dialog(lambda: page.dialogs.import_results(report), "importing")

    number = workspace.documents.attach(attempt_id, report.name, report.data, DocumentKind.LAB_REPORT, workspace.today)
    page.refresh()
    page.beside.open(Citation(number, 1))
    window.activateWindow()
    QApplication.processEvents()
    page.enter_report()
    (grid,) = page.findChildren(ReportGrid)
    grid.collected.setText("t")
    grid.laboratory.picked.emit("Practice laboratory")
    for text in ("Blood", "", "2.9", "3.91", "118", "35.6"):
        type_text(window, text)
        press_enter(window)
    (view,) = page.findChildren(PageView)
    while not view.paper.is_sharp:
        QApplication.processEvents()
    save(window, "report")


def take_pictures(window: MainWindow, desk: Desk) -> None:
    save(desk, "worklist", height=420)

    page = open_where(desk, has(Status.WAIT))
    consent(page)
    page.criteria.toggle.click()
    page.go_to(MEDICATIONS, page.record.checkpoint)
    if isinstance(medications := page.form.field(MEDICATIONS), MedicationField):
        medications.add.click()
    save(window, "candidate")
    page.sections.setCurrentRow(page.sections.count() - 1)
    window.resize(window.width(), window.height() + 40)  # For the whole of the timeline's key.
    save(window, "plan")
    window.resize(DESIGN_SIZE)

    page = open_where(desk, lambda assessment: bool(needed_results(assessment)))
    key = needed_results(page.record.assessment)[0]
    unit = page.record.protocol.catalog.facts[key].units.first.name
    # The unit and limit are carried forward from this person's last result, so they need one.
    desk.workspace.facts.add(
        page.record.attempt_id,
        key,
        {"value": "31", "unit": unit, "high": "40", "date": str(desk.workspace.today - timedelta(40))},
    )
    page.refresh()
    page.go_to(key, page.record.checkpoint)
    type_text(window, "38")
    save(page.form, "results", height=275)

    page = open_where(desk, has(Status.REVIEW))
    consent(page)
    save_dialog(page.header.sign.click, "decision")
    save_dialog(page.dialogs.close_attempt, "closing")

    take_pictures_of_a_report(window, open_where(desk, has(Status.WAIT)))


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    IMAGES.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as scratch,
        # This keeps out the layout that whoever runs this has saved for themselves.
        patch("screener.store.folder.user_data_path", return_value=Path(scratch)),
        # Dialogs fit themselves to the screen, and the offscreen one is only 800 pixels wide.
        patch.object(QScreen, "availableGeometry", return_value=QRect(QPoint(), DESIGN_SIZE)),
    ):
        window = MainWindow(Path(scratch, "workspace"), Path(scratch, "practice"))
        theme.install(app, window)
        window.resize(DESIGN_SIZE)
        window.show()
        workspace = open_practice(Path(scratch, "practice"))
        workspace.worklist.page()  # Or the first picture would be of the list catching up.
        window.enter(workspace)
        assert window.desk
        take_pictures(window, window.desk)
        window.close()


if __name__ == "__main__":
    main()
