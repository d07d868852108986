"""The text in a document that a program can read. A scan or a photograph has none, however clear it looks."""

from contextlib import closing

from screener.documents.inspection import is_pdf
from screener.documents.pdfium import opened_pdf

_ENOUGH = 20_000  # In characters. By then any report or letter has named its patient.


def opening_text(data: bytes) -> str:
    text = ""
    if is_pdf(data):
        with opened_pdf(data) as pdf:
            for index in range(len(pdf)):
                with closing(pdf[index]) as page:
                    text = f"{text}\n{page.get_textpage().get_text_bounded()}".strip()
                if len(text) >= _ENOUGH:
                    break
    return text[:_ENOUGH]
