"""Drawing one page of a document that has passed inspection. It may be called from any thread."""

from PIL import Image, ImageOps

from screener.documents.inspection import is_pdf
from screener.documents.pages import Raster
from screener.documents.pdfium import opened_pdf
from screener.documents.pictures import opened_picture

# A page of an odd shape, such as a long strip, is drawn narrower than was asked rather than fill the memory.
_MOST_PIXELS = 16_000_000


def render_page(data: bytes, page: int, width: int) -> Raster:
    """`page` is counted from 1, and `width` is in pixels. The page is upright, on white paper."""
    drawn = _pdf_page(data, page, width) if is_pdf(data) else _picture_page(data, page, width)
    return Raster(drawn.width, drawn.height, drawn.tobytes())


def _scale(size: tuple[float, float], width: int) -> float:
    return float(min(width / size[0], (_MOST_PIXELS / (size[0] * size[1])) ** 0.5))


def _pdf_page(data: bytes, page: int, width: int) -> Image.Image:
    with opened_pdf(data) as pdf:
        pdf.init_forms()  # Without this, what was typed into a form's fields is not drawn.
        bitmap = pdf[page - 1].render(scale=_scale(pdf.get_page_size(page - 1), width))
        drawn: Image.Image = bitmap.to_pil().convert("RGB")
        bitmap.close()
        return drawn


def _picture_page(data: bytes, page: int, width: int) -> Image.Image:
    with opened_picture(data) as picture:
        picture.seek(page - 1)
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    scale = _scale(upright.size, width)
    fitted = upright.resize((max(1, round(upright.width * scale)), max(1, round(upright.height * scale))))
    return Image.alpha_composite(Image.new("RGBA", fitted.size, "white"), fitted).convert("RGB")
