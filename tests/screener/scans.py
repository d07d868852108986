"""Pictures and PDFs with no text, as a scanner makes them."""

from io import BytesIO

from PIL import Image


def picture(color="white", file_format="PNG", pages=1, size=(210, 297)):
    """With "PDF" or "TIFF" as the format, it can have several pages. Another color gives another file."""
    first, *rest = (Image.new("RGB", size, color) for _ in range(pages))
    saved = BytesIO()
    first.save(saved, file_format, **({"save_all": True, "append_images": rest} if rest else {}))
    return saved.getvalue()
