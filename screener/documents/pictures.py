"""The one way to open a picture, such as a scan or a photograph of a report."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageFile, UnidentifiedImageError

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.documents.pages import MOST_MEGAPIXELS

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")


@contextmanager
def opened_picture(data: bytes) -> Iterator[ImageFile.ImageFile]:
    """Pixels are decoded only when they are needed, so damage may show at any point in the block."""
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as picture:
            yield picture
    except UnidentifiedImageError:
        cause = tr("This is not a PDF, or a PNG, JPEG, TIFF, BMP or WebP picture.")
        raise InputError(cause, tr("Save or print it as a PDF.")) from None
    except Image.DecompressionBombError:
        raise too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise InputError(tr("This picture is damaged."), tr("Get a new copy of it.")) from None


def too_many_pixels() -> InputError:
    cause = tr("The picture has more than {most} megapixels.", most=MOST_MEGAPIXELS)
    return InputError(cause, tr("Scan it at a lower resolution."))
