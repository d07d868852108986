import threading
from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from screener.documents.pages import Spot
from screener.documents.pdfium import opened_pdf
from tests.screener.scans import picture
from ui.kit.widgets.page_view import PageView

COLORS = ("red", "lime", "blue")


def three_pages():
    """Each has a color of its own, and a black top left corner."""
    pages = [Image.new("RGB", (200, 400), color) for color in COLORS]
    for page in pages:
        page.paste("black", (0, 0, 20, 20))
    pages[0].save(saved := BytesIO(), "TIFF", save_all=True, append_images=pages[1:])
    return saved.getvalue()


@pytest.fixture
def view(qtbot):
    qtbot.addWidget(view := PageView())
    view.resize(400, 300)
    view.show()
    view.show_document(three_pages(), 3)
    return view


def color_at(qtbot, view, x=100, y=100):
    qtbot.waitUntil(lambda: view.paper.is_sharp)
    return view.paper.viewport().grab().toImage().pixelColor(x, y)


def test_keys_and_buttons_turn_the_pages_and_stop_at_the_ends(qtbot, view):
    turned = []
    view.page_changed.connect(turned.append)
    assert color_at(qtbot, view) == QColor("red")
    for key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_End, Qt.Key.Key_PageDown):
        qtbot.keyClick(view.paper, key)
    assert view.paper.image is None, "the last page must not stand under the next one's number"
    assert color_at(qtbot, view) == QColor("blue")
    qtbot.mouseClick(view.earlier, Qt.MouseButton.LeftButton)
    assert (turned, view.place.text(), color_at(qtbot, view)) == ([2, 3, 2], "Page 2 of 3", QColor("lime"))


def test_the_page_is_drawn_afresh_for_each_zoom_and_turn(qtbot, view):
    assert color_at(qtbot, view, 5, 5) == QColor("black")
    width = view.paper.viewport().width()
    qtbot.keyClick(view.paper, "+")
    color_at(qtbot, view)
    assert view.paper.image.width() == pytest.approx(width * 1.25, abs=1)
    qtbot.keyClicks(view.paper, "0r")
    assert (color_at(qtbot, view, 5, 5), color_at(qtbot, view, width - 5, 5)) == (QColor("red"), QColor("black"))
    assert view.paper.image.height() == pytest.approx(width, abs=2)


def test_a_mark_turns_to_its_page_and_is_scrolled_into_view(qtbot, view):
    view.mark(Spot(3, 0.4, 0.9, 0.6, 0.93))
    color_at(qtbot, view)
    box = view.paper.marked_box()
    assert view.page == 3
    assert QRectF(view.paper.viewport().rect()).contains(box)
    assert color_at(qtbot, view, *box.center().toPoint().toTuple()) != QColor("blue")
    view.go_to(1)
    assert view.paper.marked_box() is None


def test_a_slow_page_leaves_the_window_free_and_is_not_shown_once_cleared(qtbot, view):
    scan, holding, release = picture(file_format="PDF"), threading.Event(), threading.Event()

    def keep_pdfium_busy():
        with opened_pdf(scan):
            holding.set()
            release.wait()

    (other := threading.Thread(target=keep_pdfium_busy)).start()
    holding.wait()
    try:
        view.show_document(scan, 1)
        assert view.paper.note == "Drawing the page…"
        view.clear()
    finally:
        release.set()
        other.join()
    assert (view.page, view.paper.image, view.place.text()) == (0, None, "")
    view.show_document(three_pages(), 3, 2)
    assert color_at(qtbot, view) == QColor("lime")


def test_a_page_that_cannot_be_drawn_says_why(qtbot, view):
    view.show_document(b"%PDF-1.4 and no more", 1)
    qtbot.waitUntil(lambda: "This PDF is damaged." in view.paper.note)


@pytest.mark.parametrize(("ink", "is_trimmed"), [("white", True), ("gainsboro", False)])
def test_blank_margins_give_their_room_to_the_print_but_a_faint_note_stays_in_view(qtbot, view, ink, is_trimmed):
    page = Image.new("RGB", (200, 400), "white")
    page.paste("black", (30, 0, 170, 400))
    page.paste(ink, (0, 0, 4, 400))
    page.save(saved := BytesIO(), "PNG")
    view.show_document(saved.getvalue(), 1)
    assert (color_at(qtbot, view, 25) == QColor("black")) == is_trimmed
    assert color_at(qtbot, view, 2) == QColor(ink) and view.paper.horizontalScrollBar().maximum() == 0
