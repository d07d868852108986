"""Whether a file can be attached. Its content decides what it is, because scanners and browsers misname files."""

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.documents.files import require_size
from screener.documents.pages import MOST_MEGAPIXELS, MOST_PAGES, PDF, Inspected
from screener.documents.pdfium import opened_pdf
from screener.documents.pictures import opened_picture, too_many_pixels


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def inspect(data: bytes) -> Inspected:
    """Raises InputError for a file that is too large or damaged. Every page is tried, so that each can be shown."""
    require_size(len(data))
    return _inspect_pdf(data) if is_pdf(data) else _inspect_picture(data)


def _inspect_pdf(data: bytes) -> Inspected:
    with opened_pdf(data) as pdf:
        for index in range(_within_limit(len(pdf))):
            pdf[index].close()
        return Inspected(PDF, len(pdf))


def _inspect_picture(data: bytes) -> Inspected:
    with opened_picture(data) as picture:
        # Only in a TIFF are the frames pages. In other formats they are an animation or a camera's previews.
        pages = _within_limit(getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1)
        for index in range(pages):
            picture.seek(index)
            if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
                raise too_many_pixels()
            picture.load()
        return Inspected("image/jpeg" if picture.format == "MPO" else str(picture.get_format_mimetype()), pages)


def _within_limit(pages: int) -> int:
    if pages > MOST_PAGES:
        raise InputError(tr("The file has more than {most} pages.", most=MOST_PAGES), tr("Split it."))
    return pages
