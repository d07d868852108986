"""Reading a PDF back as a viewer would."""

import re
from contextlib import closing

import pypdfium2


def pages_of(pdf):
    """Each page's text, on one line. `pdf` is a path or bytes."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def text_of(pdf):
    return " ".join(pages_of(pdf))


def squeezed(text):
    """A line may break after any hyphen or slash, and the reader then drops a hyphen."""
    return re.sub(r"[\s\-\x02\ufffe]", "", text)


def metadata_of(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return document.get_metadata_dict()


def size_of(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return tuple(map(round, document[0].get_size()))
