"""The one way to open a PDF. PDFium corrupts its memory if two threads call it at once, even for different files."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD

from criteria.base.errors import InputError
from criteria.base.messages import tr

_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def opened_pdf(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    """Let no page or other object of PDFium's outlive the block. Closing the document frees them under the lock."""
    with _ONE_AT_A_TIME:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                yield pdf
        except pypdfium2.PdfiumError as error:
            if error.err_code == FPDF_ERR_PASSWORD:
                cause = tr("This PDF needs a password.")
                raise InputError(cause, tr("Open it, and save or print a copy that has none.")) from None
            raise damaged_pdf() from None


def damaged_pdf() -> InputError:
    return InputError(tr("This PDF is damaged."), tr("Get a new copy of it."))
