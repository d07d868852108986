"""Small documents to attach: pictures and PDFs with no text, as a scanner makes them, and a PDF with a line of it."""

import zlib
from io import BytesIO

from PIL import Image


def picture(color="white", file_format="PNG", pages=1, size=(210, 297)):
    """With "PDF" or "TIFF" as the format, it can have several pages. Another color gives another file."""
    first, *rest = (Image.new("RGB", size, color) for _ in range(pages))
    saved = BytesIO()
    more_pages = {"save_all": True, "append_images": rest} if rest else {}
    # Pillow would write the time into a PDF, and the same call would give another file a second later.
    first.save(saved, file_format, creationDate=None, modDate=None, **more_pages)
    return saved.getvalue()


def typed_pdf(text, trailer=b""):
    """One page with a line of text. The text is also the file's title, where a search of its bytes finds it."""
    stream = zlib.compress(b"BT /F 24 Tf 40 700 Td (%b) Tj ET" % text.encode())
    font = b"/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R %b >>" % font,
        b"<< /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream" % (len(stream), stream),
        b"<< /Title (%b) >>" % text.encode(),
    ]
    data, places = b"%PDF-1.4\n", b"xref\n0 6\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        places += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, each)
    ending = b"trailer\n<< /Size 6 /Root 1 0 R /Info 5 0 R %b >>\nstartxref\n%d\n%%%%EOF\n" % (trailer, len(data))
    return data + places + ending
