"""The limits on a document, and the plain values that describe its pages."""

from typing import NamedTuple

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_PAGES = 500
MOST_MEGAPIXELS = 64
_MOST_PIXELS_DRAWN, _LONGEST_SIDE_DRAWN = 16_000_000, 16_000

PDF = "application/pdf"
SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp")
SUFFIX_OF_TYPE = {
    PDF: ".pdf",
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/tiff": ".tif",
    "image/bmp": ".bmp",
    "image/webp": ".webp",
}


class Inspected(NamedTuple):
    media_type: str
    pages: int


class Spot(NamedTuple):
    """A box on a page, counted from 1. Its edges are fractions of the page as it is shown, from the top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class Raster(NamedTuple):
    """A drawn page: rows from the top, with a byte each for red, green and blue, and no padding."""

    width: int
    height: int
    pixels: bytes


def drawing_scale(size: tuple[float, float], width: int) -> float:
    """A page of an odd shape, such as a long strip, is drawn narrower than was asked rather than fill the memory."""
    return float(
        min(width / size[0], _LONGEST_SIDE_DRAWN / max(size), (_MOST_PIXELS_DRAWN / (size[0] * size[1])) ** 0.5)
    )
