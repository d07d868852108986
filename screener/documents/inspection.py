"""Whether a file can be attached. Its content decides what it is, because scanners and browsers misname files."""

from pypdfium2.raw import FPDF_GetSecurityHandlerRevision

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.documents.files import require_size
from screener.documents.pages import MOST_PAGES, PDF, Inspected
from screener.documents.pdf_damage import has_corrupt_stream, is_cut_short
from screener.documents.pdfium import damaged_pdf, opened_pdf
from screener.documents.pictures import drawn, opened_picture, turn_to

_TRIAL_WIDTH = 64


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def inspect(data: bytes) -> Inspected:
    """Raises InputError for a file that is too large or damaged. Every page is tried, so that each can be shown."""
    require_size(len(data))
    return _inspect_pdf(data) if is_pdf(data) else _inspect_picture(data)


def _inspect_pdf(data: bytes) -> Inspected:
    if is_cut_short(data):
        raise damaged_pdf()
    with opened_pdf(data) as pdf:
        pages, is_encrypted = _within_limit(len(pdf)), FPDF_GetSecurityHandlerRevision(pdf) >= 0
        for index in range(pages):
            pdf[index].close()
    if not is_encrypted and has_corrupt_stream(data):
        raise damaged_pdf()
    return Inspected(PDF, pages)


def _inspect_picture(data: bytes) -> Inspected:
    with opened_picture(data) as picture:
        # Only in a TIFF are the frames pages. In other formats they are an animation or a camera's previews.
        pages = _within_limit(getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1)
        for page in range(1, pages + 1):
            turn_to(picture, page)
            drawn(picture, _TRIAL_WIDTH)
        return Inspected("image/jpeg" if picture.format == "MPO" else str(picture.get_format_mimetype()), pages)


def _within_limit(pages: int) -> int:
    if pages > MOST_PAGES:
        raise InputError(tr("The file has more than {most} pages.", most=MOST_PAGES), tr("Split it."))
    return pages
