from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog

from screener.base.errors import Locked
from screener.reports.document import Document, Stamp
from screener.reports.listing import MOST_ROWS_ON_PAPER, Listing, LogField, listing_document
from tests.pdf_text import pages_of, size_of, text_of
from ui.printing.preview import PreviewDialog
from ui.printing.save_dialog import SaveDialog


def copy(word):
    return lambda: Document("Summary: S/1", "".join(f"<p>{n} {f'{word} ' * 30}</p>" for n in range(80)))


@pytest.fixture
def audited():
    return []


@pytest.fixture
def preview(parent, audited):
    copies = {"Site": copy("named"), "Sponsor": copy("masked")}
    dialog = PreviewDialog(parent, "Summary", copies, lambda output, _: audited.append(output))
    dialog.open()
    return dialog


def file_printer(path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path))
    return printer


def test_the_chosen_copy_is_saved_on_the_chosen_paper(preview, audited, tmp_path):
    preview.copy.setCurrentText("Sponsor")
    preview.paper.setCurrentText("Letter")
    assert audited == []
    preview.save_button.click()
    asking = preview.findChild(SaveDialog)
    assert asking.selectedFiles()[0].endswith("Summary-S-1.pdf")
    asking.setDirectory(str(tmp_path))
    asking.accept()
    (saved,) = tmp_path.iterdir()
    assert "masked" in text_of(saved)
    assert "named" not in text_of(saved)
    assert size_of(saved) == (612, 792)
    assert preview.count.text() == f"{len(pages_of(saved))} pages"
    assert audited == ["export"]


def test_the_preview_draws_the_pages_and_scrolls_by_keyboard(preview, qtbot):
    before = preview.view.viewport().grab().toImage()
    qtbot.keyClick(preview.view, Qt.Key.Key_End)
    assert preview.view.verticalScrollBar().value() > 0
    assert preview.view.viewport().grab().toImage() != before


def test_print_goes_through_the_systems_dialog(preview, audited, tmp_path):
    preview.print_button.click()
    asking = preview.findChild(QPrintDialog)
    assert asking.isVisible()
    asking.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
    QDialog.accept(asking)
    assert "named" in text_of(tmp_path / "printed.pdf")
    assert audited == ["print"]


def test_a_range_of_pages_keeps_their_numbers(preview, tmp_path):
    printer = file_printer(tmp_path / "printed.pdf")
    printer.setFromTo(2, 2)
    preview.print_on(printer)
    (page,) = pages_of(tmp_path / "printed.pdf")
    assert "Page 2 of" in page


def test_nothing_leaves_if_it_cannot_be_audited(parent, tmp_path):
    def refuse(*_):
        raise Locked

    dialog = PreviewDialog(parent, "Summary", {"": copy("named")}, refuse)
    dialog.save_as(tmp_path / "saved.pdf")
    dialog.print_on(file_printer(tmp_path / "printed.pdf"))
    assert "locked" in dialog.message.text()
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_is_gone_is_reported_and_not_audited(preview, audited, tmp_path):
    preview.save_as(tmp_path / "gone" / "saved.pdf")
    assert "no such folder" in preview.message.text()
    assert preview.isVisible()
    assert audited == []


def test_a_missing_font_is_shown_before_anything_is_printed(parent):
    assert "U+10FFF0" in PreviewDialog(parent, "Summary", {"": copy("\U0010fff0")}).font_warning.text()


def test_a_list_too_long_for_paper_is_refused(parent):
    table = Listing("Log", "", [LogField("Number")], [["1"]] * (MOST_ROWS_ON_PAPER + 1))
    dialog = PreviewDialog(parent, "Log", {"": lambda: listing_document(table, Stamp.now())})
    assert "Filter it" in dialog.message.text()
    assert not dialog.print_button.isEnabled()


def test_what_leaves_is_stamped_when_it_leaves(parent, tmp_path):
    stamps = iter(["when previewed", "when saved"])
    dialog = PreviewDialog(
        parent, "Summary", {"": lambda: replace(copy("named")(), stamp=Stamp(Stamp.now().at, next(stamps)))}
    )
    dialog.save_as(tmp_path / "saved.pdf")
    assert all("when saved" in page for page in pages_of(tmp_path / "saved.pdf"))
