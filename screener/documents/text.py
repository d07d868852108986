"""Whether a document has text that a program can read. A scan or a photograph has none, however clear it looks."""

from contextlib import closing

from screener.documents.inspection import is_pdf
from screener.documents.pdfium import opened_pdf


def has_text(data: bytes) -> bool:
    if is_pdf(data):
        with opened_pdf(data) as pdf:
            for index in range(len(pdf)):
                with closing(pdf[index]) as page:
                    if page.get_textpage().get_text_bounded().strip():
                        return True
    return False
