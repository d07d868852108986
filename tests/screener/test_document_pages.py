"""Which files can be attached, and how their pages are drawn."""

import random
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import Image

from criteria.base.errors import InputError
from screener.documents import pages
from screener.documents.files import read_file
from screener.documents.inspection import inspect
from screener.documents.rendering import render_page
from tests.screener.scans import picture, typed_pdf

pytestmark = pytest.mark.filterwarnings("error")


def saved(image, file_format, **options):
    image.save(file := BytesIO(), file_format, **options)
    return file.getvalue()


def shown(data, page=1, width=40):
    raster = render_page(data, page, width)
    return Image.frombytes("RGB", (raster.width, raster.height), raster.pixels)


def inked(mode, paper, ink):
    """Wider than high, with ink on its left half."""
    image = Image.new(mode, (80, 40), paper)
    image.paste(Image.new(mode, (40, 40), ink))
    return image


@pytest.mark.parametrize("file_format", ["PDF", "PNG", "JPEG", "TIFF", "BMP", "WEBP"])
def test_each_kind_of_file_is_known_by_its_content(file_format):
    count = 3 if file_format in ("PDF", "TIFF") else 1
    data = picture("black", file_format, pages=count)
    media_type, found = inspect(data)
    assert (found, media_type.partition("/")[2]) == (count, file_format.lower()) and media_type in pages.SUFFIX_OF_TYPE
    assert max(shown(data, count).getpixel((20, 20))) < 10


@pytest.mark.parametrize(
    ("data", "ink"),
    [
        pytest.param(saved(inked("I;16", 65535, 16448), "PNG"), 64, id="16 bits"),
        pytest.param(saved(inked("I;16B", 65535, 16448), "TIFF"), 64, id="16 bits, big-endian"),
        pytest.param(saved(inked("F", 1.0, 0.25), "TIFF"), 64, id="floating point"),
        pytest.param(saved(inked("CMYK", (0, 0, 0, 0), (0, 0, 0, 255)), "JPEG"), 0, id="CMYK"),
        pytest.param(saved(inked("1", 1, 0), "TIFF", compression="group4"), 0, id="fax"),
        pytest.param(saved(inked("RGBA", (0, 0, 0, 0), (0, 0, 0, 255)), "PNG"), 0, id="transparent"),
        pytest.param(saved(inked("L", 9, 0), "PNG", transparency=9), 0, id="one transparent shade"),
        pytest.param(saved(inked("L", 255, 0).convert("P"), "PNG"), 0, id="palette"),
    ],
)
def test_ink_is_dark_and_paper_is_white(data, ink):
    assert inspect(data).pages == 1
    page = shown(data)
    assert page.size == (40, 20)
    assert [*page.getpixel((5, 10)), *page.getpixel((35, 10))] == pytest.approx([ink] * 3 + [255] * 3, abs=4)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_a_photograph_that_was_taken_sideways_is_upright(file_format):
    exif = Image.Exif()
    exif[0x0112] = 6
    page = shown(saved(inked("RGB", "white", "black"), file_format, exif=exif)).convert("L")
    assert page.size == (40, 80) and page.getpixel((20, 10)) < 10 and page.getpixel((20, 70)) > 245


def test_a_fax_with_few_lines_to_the_inch_is_not_squashed_and_keeps_thin_strokes():
    fax = Image.new("1", (400, 200), 1)
    fax.paste(0, (200, 0, 201, 200))
    page = shown(saved(fax, "TIFF", compression="group3", dpi=(200, 100)), width=100).convert("L")
    assert page.size == (100, 100) and page.getextrema()[0] < 230


@pytest.mark.parametrize("file_format", ["PDF", "PNG"])
def test_a_long_strip_is_drawn_within_bounds(file_format):
    assert render_page(picture(file_format=file_format, size=(2, 9000)), 1, 2000).height <= 16_001


@pytest.mark.parametrize("file_format", ["PDF", "PNG", "JPEG", "TIFF", "BMP", "WEBP"])
def test_a_file_that_was_cut_short_is_refused(file_format):
    whole = picture("red", file_format, pages=3 if file_format in ("PDF", "TIFF") else 1, size=(60, 80))
    for tenths in range(9):
        with pytest.raises(InputError):
            inspect(whole[: len(whole) * tenths // 10])


def test_a_pdf_is_refused_if_its_revision_is_cut_short_or_its_text_is_corrupt():
    whole = typed_pdf("Creatinine 71 umol/L")
    assert inspect(whole + b"\0\0<html>A web server added this</html>").pages == 1
    middle = whole.index(b"stream") + 30
    for damaged in (whole + b"9 0 obj\n<< /Type", whole[:middle] + b"\xff" + whole[middle + 1 :]):
        assert shown(damaged).size
        with pytest.raises(InputError, match="damaged"):
            inspect(damaged)


def test_a_pdf_that_needs_a_password_says_so():
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%b> /U <%b> >>" % (b"ab" * 32, b"cd" * 32)
    with pytest.raises(InputError, match="needs a password"):
        inspect(typed_pdf("Secret", trailer=lock))


def test_whatever_is_done_to_a_file_it_is_refused_or_can_be_drawn():
    chance, accepted = random.Random(1), 0
    kinds = [picture("red", kind, size=(30, 40)) for kind in ("PDF", "PNG", "JPEG", "TIFF", "BMP", "WEBP")]
    for whole in [*kinds, typed_pdf("Text")] * 30:
        data, found = bytearray(whole), None
        for _ in range(3):
            data[chance.randrange(min(len(data), 400))] = chance.randrange(256)
        with suppress(InputError):
            found = inspect(bytes(data))
        if found:
            accepted += shown(bytes(data), found.pages).width > 0
    assert 0 < accepted < 210


def test_too_many_pages_or_pixels_are_refused():
    with pytest.raises(InputError, match="more than 500 pages"):
        inspect(picture(file_format="TIFF", pages=pages.MOST_PAGES + 1, size=(1, 1)))
    small = picture()
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + small[24:29]
    with pytest.raises(InputError, match="megapixels"):
        inspect(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


def test_an_oversized_file_is_refused_unread(tmp_path, monkeypatch):
    (tmp_path / "empty.pdf").touch()
    with (tmp_path / "large.pdf").open("wb") as file:
        file.truncate(pages.MOST_BYTES + 1)
    monkeypatch.delattr("pathlib.Path.read_bytes")
    for name, why in (("large.pdf", "larger than 50 MB"), ("empty.pdf", "is empty"), ("", "not a file")):
        with pytest.raises(InputError, match=why):
            read_file(tmp_path / name)


def test_pages_can_be_drawn_from_several_threads_at_once():
    data = typed_pdf("Creatinine 71 umol/L")
    with ThreadPoolExecutor(4) as workers:
        (raster,) = set(workers.map(lambda _: render_page(data, 1, 300), range(40)))
    assert min(raster.pixels) < 128
