"""The one way to open and draw a picture, such as a scan or a photograph of a report."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageFile, UnidentifiedImageError

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.documents.pages import MOST_MEGAPIXELS, drawing_scale

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")
# A camera stores the picture as its sensor saw it, with a number that says how to turn it upright.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)

# `turn_to` applies our own limit before any pixel is decoded.
Image.MAX_IMAGE_PIXELS = None


@contextmanager
def opened_picture(data: bytes) -> Iterator[ImageFile.ImageFile]:
    """Pixels are decoded only when they are needed, so damage may show at any point in the block."""
    # Pillow would print a warning about odd metadata, which it then does without.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as picture:
            yield picture
    except UnidentifiedImageError:
        cause = tr("This is not a PDF, or a PNG, JPEG, TIFF, BMP or WebP picture, or it is damaged.")
        raise InputError(cause, tr("Save or print it as a PDF.")) from None
    except InputError:
        raise
    except Exception:  # Pillow's readers raise errors of every kind for a damaged file.
        raise InputError(tr("This picture is damaged."), tr("Get a new copy of it.")) from None


def turn_to(picture: ImageFile.ImageFile, page: int) -> None:
    picture.seek(page - 1)
    if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
        cause = tr("The picture has more than {most} megapixels.", most=MOST_MEGAPIXELS)
        raise InputError(cause, tr("Scan it at a lower resolution."))


def drawn(picture: ImageFile.ImageFile, width: int) -> Image.Image:
    """Upright, on white paper. It is made small before anything else, since each step copies it."""
    picture.draft(None, (width, width))  # A JPEG can be decoded at a fraction of its size.
    picture.load()
    orientation = _orientation(picture)
    across, down = picture.width, picture.height * _pixel_height(picture)
    scale = drawing_scale((down, across) if orientation in _SIDEWAYS else (across, down), width)
    size = max(1, round(across * scale)), max(1, round(down * scale))
    fitted = _in_eight_bits(picture).resize(size, reducing_gap=3)
    if orientation in _TURNS:
        fitted = fitted.transpose(_TURNS[orientation])
    if not fitted.has_transparency_data:
        return fitted.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", fitted.size, "white"), fitted.convert("RGBA")).convert("RGB")


def _orientation(picture: Image.Image) -> int:
    with suppress(Exception):  # Damaged metadata is no reason to refuse a picture.
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def _pixel_height(picture: Image.Image) -> float:
    """As a multiple of its width. A fax often has half as many lines to the inch as it has dots along a line."""
    with suppress(ArithmeticError, TypeError, ValueError):
        across, down = map(float, picture.info.get("dpi", ()))
        if picture.format == "TIFF" and 1 / 4 <= across / down <= 4:
            return across / down
    return 1


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """In a mode that can be resized smoothly. Resizing black and white as it is would drop thin strokes."""
    if picture.mode.startswith(("I", "F")):
        # Merely converting would turn every shade above 255 white. Scanners seldom use the whole range, either.
        deep = picture if picture.mode in ("I;16", "I", "F") else picture.convert("I")
        brightest = deep.getextrema()[1]
        assert not isinstance(brightest, tuple)
        return deep.point(lambda shade: shade * (255 / (brightest or 1))).convert("L")
    if picture.mode in ("L", "RGB", "CMYK", "LA", "RGBA") and "transparency" not in picture.info:
        return picture
    return picture.convert("RGBA" if picture.has_transparency_data else "L" if picture.mode == "1" else "RGB")
