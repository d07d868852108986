"""The limits on a document, and the plain values that describe its pages."""

from typing import NamedTuple

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_PAGES = 500
MOST_MEGAPIXELS = 100

PDF = "application/pdf"
SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp")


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
