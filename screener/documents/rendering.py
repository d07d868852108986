"""Drawing one page of a document that has passed inspection. It may be called from any thread."""

from contextlib import closing

from PIL import Image

from screener.documents.inspection import is_pdf
from screener.documents.pages import Raster, drawing_scale
from screener.documents.pdfium import opened_pdf
from screener.documents.pictures import drawn, opened_picture, turn_to

_PAPER = 245  # Anything this light is blank, on a scale to 255.


def render_page(data: bytes, page: int, width: int) -> Raster:
    """`page` is counted from 1, and `width` is in pixels. The page is upright, on white paper."""
    image = _pdf_page(data, page, width) if is_pdf(data) else _picture_page(data, page, width)
    return Raster(image.width, image.height, image.tobytes())


def printed_span(raster: Raster) -> tuple[float, float]:
    """How far the ink reaches to the left and to the right, in fractions of the width. Even faint pencil counts."""
    gray = Image.frombytes("RGB", (raster.width, raster.height), raster.pixels).convert("L")
    left, _, right, _ = gray.point([255] * _PAPER + [0] * (256 - _PAPER)).getbbox() or (0, 0, raster.width, 0)
    return left / raster.width, right / raster.width


def _pdf_page(data: bytes, page: int, width: int) -> Image.Image:
    with opened_pdf(data) as pdf:
        pdf.init_forms()  # Without this, what was typed into a form's fields is not drawn.
        # A bitmap does not belong to its document, so closing that would not free it under the lock.
        with closing(pdf[page - 1].render(scale=drawing_scale(pdf.get_page_size(page - 1), width))) as bitmap:
            image: Image.Image = bitmap.to_pil().convert("RGB")
        return image


def _picture_page(data: bytes, page: int, width: int) -> Image.Image:
    with opened_picture(data) as picture:
        turn_to(picture, page)
        return drawn(picture, width)
