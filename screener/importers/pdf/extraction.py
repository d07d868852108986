"""Asks PDFium what each page draws. Only what a reader of the page would see is kept as text.

A scanner may lay its guess at the text invisibly over the picture, and an editor may paint over a value. Both are found
by drawing the page with and without its text: a character that changes no pixel is not shown.
"""

import ctypes
import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby, pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.documents.pages import Spot
from screener.documents.pdfium import opened_pdf
from screener.importers.pdf.marks import DrawnPage, Flaw, PageBox, Run, Stroke

_MOST_ON_A_PAGE = 30_000  # Of characters, and of other things drawn. A dense report has about 5,000.
_MOST_PIXELS = 4_000_000
UNKNOWN = "\ufffd"

_Point = tuple[float, float]
_Thing = tuple[int, Any, pypdfium2.PdfMatrix]
_Mapping = Callable[[float, float], _Point]

# Word processors store the Symbol font's characters under private codes. Some Chinese fonts name a character by the
# radical that looks the same.
_OF_SYMBOL = dict(zip("\uf06d\uf062\uf067\uf0a3\uf0b3\uf0ad\uf0af\uf0b4\uf020", "μβγ≤≥↑↓× ", strict=True))
_RADICALS = dict(zip("⻣⻅⻓⻔⻩⻘⻚⻄⺠⻝⻋⻛⻢⻰⻬⻮", "骨见长门黄青页西民食车风马龙齐齿", strict=True))
_TURNS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}  # The cosine and sine of each.
_NO_INK = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_HARMLESS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_UNDERLINE)
_WRITTEN = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_CARET)


class _Style(NamedTuple):
    """What the characters of one text object share."""

    angle: int
    size: float
    font: Any
    font_name: str
    has_ink: bool
    is_faint: bool


class _Character(NamedTuple):
    text: str
    place: int
    style: _Style


class _Annotation(NamedTuple):
    corners: tuple[_Point, _Point]
    is_writing: bool
    text: str


def draw_page(data: bytes, number: int) -> DrawnPage:
    """Each page has a document of its own. It is changed in memory, and other threads get PDFium between pages."""
    with opened_pdf(data) as pdf:
        pdf.init_forms()
        page = pdf[number - 1]
        annotations = list(_annotations(page))
        if raw.FPDFPage_GetAnnotCount(page):  # What was typed into a form's fields becomes ordinary text.
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            page.close()
            page = pdf[number - 1]
        return _drawn(page, number, annotations)


def _drawn(page: pypdfium2.PdfPage, number: int, annotations: list[_Annotation]) -> DrawnPage:
    text = page.get_textpage()
    things = list(_things(page, pypdfium2.PdfMatrix()))
    if max(text.count_chars(), len(things)) > _MOST_ON_A_PAGE:
        cause = tr("Page {number} holds too much to be a laboratory's report.", number=number)
        raise InputError(cause, tr("Attach it as a document, and type its results."))
    inked = [each for each in _characters(text) if each.style.has_ink]
    # The page is read in the direction of most of its text, whichever way it is turned for showing.
    angle = next((each for each, _ in Counter(each.style.angle for each in inked).most_common() if not each % 90), 0)
    upright, to_shown = partial(_turned, angle), _as_shown(page)
    usual = median([each.style.size for each in inked if each.style.angle == angle] or [0])

    def is_aside(each: _Character) -> bool:
        return each.style.angle != angle or each.style.size > 3 * usual or each.style.is_faint

    def shown(box: PageBox) -> PageBox:
        # Turning by the same angle twice undoes it, since the turn also flips y.
        return _box([to_shown(*upright(*corner)) for corner in _corners(box)])

    def spot_of(box: PageBox) -> Spot:
        return Spot(number, *(min(1, max(0, edge)) for edge in shown(box)))

    asides = ["".join(each.text for each in run) for is_one, run in groupby(inked, is_aside) if is_one]
    in_line = [each for each in inked if not is_aside(each)]
    runs = [_run(text, each, upright) for each in in_line]
    for (one, run), (other, following) in pairwise(zip(in_line, runs, strict=True)):
        if one.style is other.style and run.left < following.left:  # A substitute font may be wider than the file's.
            run.right = min(run.right, following.left)
    ink = [shown(_ink(text, each, run, upright)) for each, run in zip(in_line, runs, strict=True)]
    strokes = [
        each
        for kind, path, matrix in things
        if kind == raw.FPDF_PAGEOBJ_PATH
        for each in _strokes(path, matrix, upright)
    ]
    if in_line:
        changes = _changes_by_text(page, [thing for kind, thing, _ in things if kind == raw.FPDF_PAGEOBJ_TEXT])
        for run, character, box in zip(runs, in_line, ink, strict=True):
            run.is_shown = run.text.isspace() or changes(box) or not _can_be_drawn(character)
    _flag_annotated(runs, annotations, upright)
    asides += [each.text for each in annotations]
    _mark_spaces(runs, things, upright)
    pictured = sum(abs(m.a * m.d - m.b * m.c) for kind, _, m in things if kind == raw.FPDF_PAGEOBJ_IMAGE)
    is_mostly_picture = pictured > 0.25 * math.prod(page.get_size())
    said = [each.strip() for each in asides if each.strip()]
    return DrawnPage(number, runs, strokes, said, spot_of, bool(things), is_mostly_picture)


def _mark_spaces(runs: list[Run], things: list[_Thing], upright: _Mapping) -> None:
    """PDFium leaves out a space that is drawn by itself, as browsers draw each. It tells one cell from two."""
    spaces = defaultdict(list)
    edges = [ctypes.c_float() for _ in range(4)]
    for kind, thing, matrix in things:
        if kind == raw.FPDF_PAGEOBJ_TEXT and raw.FPDFPageObj_GetBounds(thing, *edges):
            left, bottom, right, top = (each.value for each in edges)
            if min(right - left, top - bottom) < 0.05:
                x, y = upright(matrix.e, matrix.f)
                spaces[round(y, 1)].append(x)
    for run in runs:
        run.is_spaced = any(abs(x - run.right) < 0.15 * run.size for x in spaces.get(round(run.baseline, 1), ()))


def _turned(angle: int, x: float, y: float) -> _Point:
    cos, sin = _TURNS[angle]
    return x * cos + y * sin, x * sin - y * cos


def _as_shown(page: pypdfium2.PdfPage) -> _Mapping:
    """From the file's own coordinates to fractions of the page as it is shown."""
    (left, bottom, right, top), rotation = page.get_bbox(), page.get_rotation()

    def to_shown(x: float, y: float) -> _Point:
        across, down = (x - left) / (right - left or 1), (top - y) / (top - bottom or 1)
        for _ in range(rotation // 90):
            across, down = 1 - down, across
        return across, down

    return to_shown


def _corners(edges: tuple[float, float, float, float]) -> tuple[_Point, _Point]:
    return edges[:2], edges[2:]


def _box(points: list[_Point]) -> PageBox:
    xs, ys = zip(*points, strict=True)
    return PageBox(min(xs), min(ys), max(xs), max(ys))


def _things(holder: Any, outer: pypdfium2.PdfMatrix) -> Iterator[_Thing]:
    """All that a page draws, with the kind of each and the matrix that places it. A "form" is a group of things."""
    is_page = isinstance(holder, pypdfium2.PdfPage)
    count = raw.FPDFPage_CountObjects(holder) if is_page else raw.FPDFFormObj_CountObjects(holder)
    for index in range(min(count, _MOST_ON_A_PAGE + 1)):
        thing = raw.FPDFPage_GetObject(holder, index) if is_page else raw.FPDFFormObj_GetObject(holder, index)
        raw.FPDFPageObj_GetMatrix(thing, own := raw.FS_MATRIX())
        kind, matrix = raw.FPDFPageObj_GetType(thing), pypdfium2.PdfMatrix.from_raw(own).multiply(outer)
        yield from _things(thing, matrix) if kind == raw.FPDF_PAGEOBJ_FORM else [(kind, thing, matrix)]


def _characters(text: pypdfium2.PdfTextPage) -> Iterator[_Character]:
    styles: dict[int | None, _Style] = {}
    for index in range(text.count_chars()):
        # PDFium adds spaces and line ends where it guesses at them. Here the positions decide.
        if raw.FPDFText_IsGenerated(text, index) or not (thing := raw.FPDFText_GetTextObject(text, index)):
            continue
        if (address := ctypes.cast(thing, ctypes.c_void_p).value) not in styles:
            styles[address] = _style(text, index, thing)
        if named := _named(text, index, styles[address]):
            yield _Character(named, index, styles[address])


def _style(text: pypdfium2.PdfTextPage, index: int, thing: Any) -> _Style:
    raw.FPDFText_GetMatrix(text, index, matrix := raw.FS_MATRIX())
    size, width = raw.FPDFText_GetFontSize(text, index), math.hypot(matrix.a, matrix.b) or 1
    angle = math.degrees(math.atan2(size * matrix.b, size * matrix.a))
    font, name = raw.FPDFTextObj_GetFont(thing), ctypes.create_string_buffer(200)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    *color, opacity = _color(raw.FPDFPageObj_GetFillColor, thing)
    size = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c)) / width
    return _Style(
        2 * round(angle / 2) % 360,
        size,
        font,
        name.value.decode(errors="replace").lower(),
        has_ink=raw.FPDFTextObj_GetTextRenderMode(thing) not in _NO_INK and opacity > 0 and size > 1,
        # White text is usually a heading on a dark band, but pale gray is a watermark.
        is_faint=opacity < 90 or 195 < min(color) <= max(color) < 235,
    )


def _color(getter: Callable[..., int], thing: Any) -> list[int]:
    parts = [ctypes.c_uint() for _ in "rgba"]
    return [each.value for each in parts] if getter(thing, *parts) else [0, 0, 0, 255]


def _named(text: pypdfium2.PdfTextPage, index: int, style: _Style) -> str:
    if raw.FPDFText_IsHyphen(text, index):
        return "-"
    code = raw.FPDFText_GetUnicode(text, index)
    if code > 0x10FFFF or raw.FPDFText_HasUnicodeMapError(text, index):
        return UNKNOWN
    char = _OF_SYMBOL.get(chr(code), chr(code)) if "symbol" in style.font_name else chr(code)
    if char.isspace() or char == "\xad":
        return " " if char.isspace() else "-"
    if (category := unicodedata.category(char)).startswith("C"):
        return "" if category == "Cf" else UNKNOWN
    is_a_variant = "\u2f00" <= char <= "\u2fdf" or "\uf900" <= char <= "\ufb06"
    return unicodedata.normalize("NFKC", char) if is_a_variant else _RADICALS.get(char, char)


def _run(text: pypdfium2.PdfTextPage, character: _Character, upright: _Mapping) -> Run:
    x, y, style = ctypes.c_double(), ctypes.c_double(), character.style
    raw.FPDFText_GetCharOrigin(text, character.place, x, y)
    left, baseline = upright(x.value, y.value)
    right = max(upright(*each)[0] for each in _corners(text.get_charbox(character.place, loose=True)))
    flaw = Flaw.UNMAPPED if character.text == UNKNOWN else None
    return Run(character.text, left, right, baseline, style.size, character.place, "bold" in style.font_name, flaw=flaw)


def _ink(text: pypdfium2.PdfTextPage, character: _Character, run: Run, upright: _Mapping) -> PageBox:
    """Where this character's pixels are, and no neighbor's. A substitute font may put it anywhere within its width."""
    tight, margin = _box([upright(*each) for each in _corners(text.get_charbox(character.place))]), run.size / 20
    return PageBox(run.left + margin, tight.top - margin, run.right - margin, tight.bottom + margin)


def _can_be_drawn(character: _Character) -> bool:
    """A file may count on a font that this computer lacks. Its text is then not hidden, though it changes no pixel."""
    font = character.style.font
    return bool(raw.FPDFFont_GetIsEmbedded(font) or raw.FPDFFont_GetGlyphPath(font, ord(character.text[0]), 1))


def _changes_by_text(page: pypdfium2.PdfPage, texts: list[Any]) -> Callable[[PageBox], bool]:
    """Tells whether text changes any pixel in a box, which is in fractions of the page. This empties the page."""

    def pixels() -> tuple[bytes, int, int, int]:
        scale = min(2, math.sqrt(_MOST_PIXELS / math.prod(page.get_size())))
        with closing(page.render(scale=scale, grayscale=True, may_draw_forms=False)) as bitmap:
            return bytes(bitmap.buffer), bitmap.width, bitmap.height, bitmap.stride

    printed, width, height, stride = pixels()
    for each in texts:
        raw.FPDFPageObj_SetIsActive(each, False)
    blank = pixels()[0]

    def changes(box: PageBox) -> bool:
        left, right = max(0, int(box.left * width)), min(width, int(box.right * width) + 1)
        rows = range(max(0, int(box.top * height)), min(height, int(box.bottom * height) + 1)) if left < right else ()
        spans = (slice(row * stride + left, row * stride + right) for row in rows)
        return any(printed[span] != blank[span] for span in spans)

    return changes


def _strokes(path: Any, matrix: pypdfium2.PdfMatrix, upright: _Mapping) -> Iterator[Stroke]:
    fill, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, is_stroked)
    has_line = is_stroked.value and _shows(_color(raw.FPDFPageObj_GetStrokeColor, path))
    if not (has_line or (fill.value and _shows(_color(raw.FPDFPageObj_GetFillColor, path)))):
        return
    for outline in _outlines(path, lambda x, y: upright(*matrix.on_point(x, y))):
        sides = [Stroke(*min(ends), *max(ends)) for ends in pairwise(outline)]
        left, top, right, bottom = _box(outline)
        if has_line:
            yield from sides
        elif bottom - top < 2.5:  # Many programs draw a line as a thin rectangle.
            yield Stroke(left, (top + bottom) / 2, right, (top + bottom) / 2)
        elif right - left < 2.5:
            yield Stroke((left + right) / 2, top, (left + right) / 2, bottom)
        elif len(outline) <= 6:
            yield from (each._replace(is_inked=False) for each in sides if each.is_level)


def _shows(color: list[int]) -> bool:
    return color[3] > 0 and min(color[:3]) < 253


def _outlines(path: Any, placed: _Mapping) -> Iterator[list[_Point]]:
    """The chains of straight lines in a path. A curve ends a chain."""
    points: list[_Point] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(min(raw.FPDFPath_CountSegments(path), 5000)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            yield from [points] if len(points) > 1 else []
            points = []
        points.append(placed(x.value, y.value))
    yield from [points] if len(points) > 1 else []


def _annotations(page: pypdfium2.PdfPage) -> Iterator[_Annotation]:
    """What readers have added to the page. All are removed from it, except the fields of a form."""
    for index in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        annotation, words = raw.FPDFPage_GetAnnot(page, index), (raw.FPDF_WCHAR * 400)()
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFAnnot_GetRect(annotation, rect := raw.FS_RECTF())
        raw.FPDFAnnot_GetStringValue(annotation, b"Contents", words, ctypes.sizeof(words))
        is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
        raw.FPDFPage_CloseAnnot(annotation)
        if kind != raw.FPDF_ANNOT_WIDGET:
            raw.FPDFPage_RemoveAnnot(page, index)
            if not is_hidden and kind not in _HARMLESS:
                text = bytes(words).decode("utf-16-le", errors="replace").rstrip("\0")
                yield _Annotation(((rect.left, rect.top), (rect.right, rect.bottom)), kind in _WRITTEN, text)


def _flag_annotated(runs: list[Run], annotations: list[_Annotation], upright: _Mapping) -> None:
    for annotation in annotations:
        box = _box([upright(*each) for each in annotation.corners])
        if annotation.is_writing:  # A correction is as often written in the margin as over the value.
            box = box._replace(left=-math.inf, right=math.inf)
        for run in runs:
            if box.holds(*run.middle):
                run.flaw = Flaw.ANNOTATED
