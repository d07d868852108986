"""Making PDF and PNG files, whether or not there is a window or even a display."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cache, partial

from PySide6.QtCore import QBuffer, QByteArray, QCoreApplication, QIODevice, Qt
from PySide6.QtGui import QGuiApplication, QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from criteria.base.messages import tr
from screener.base.progress import Progress, unwatched
from screener.reports.document import Document, Paper
from ui.printing.output import PdfBook
from ui.printing.pages import Pages, local_paper

# A PNG is drawn this much larger than its SVG, which is enough for 300 dots an inch across a journal's page.
_SCALE = 3


def render_pdf(
    documents: Sequence[Document], paper: Paper | None = None, progress: Progress = unwatched
) -> tuple[bytes, list[str]]:
    """Returns the file's content, and any warnings about fonts."""
    book = draw_book(documents[0].title if len(documents) == 1 else "", documents, len(documents), paper, progress)
    return b"".join(book.parts), book.warnings


def draw_book(
    title: str, documents: Iterable[Document], count: int, paper: Paper | None, progress: Progress
) -> PdfBook:
    """Lays out and draws one document at a time, so that only one is in memory."""
    application()
    with closing(PdfBook(title)) as book:
        for done, document in enumerate(documents):
            step = progress if count == 1 else partial(_by_document, progress, done, count)
            book.add(Pages(document, paper or local_paper(), progress=step), step)
    return book


def _by_document(progress: Progress, done: int, count: int, *_: object) -> None:
    """With many documents, the user is shown how many are done, and not how far each one has got."""
    progress(tr("Drawing the documents"), done, count)


@cache
def application() -> QCoreApplication:
    """Qt needs an application before it can use fonts.

    On Linux it is started offscreen, in case there is no display. Windows and macOS always have one, and only their own
    platform plugins find the system's fonts.
    """
    platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
    return QGuiApplication.instance() or QGuiApplication(["screener", *platform])


def png_bytes(svg: bytes) -> bytes:
    application()
    renderer = QSvgRenderer(QByteArray(svg))
    image = QImage(renderer.viewBox().size() * _SCALE, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        renderer.render(painter)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, QByteArray(b"png")).write(image)
    return bytes(buffer.data().data())
