"""The font for paper, and what to do about characters that no installed font can draw."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from PySide6.QtGui import QFont, QFontDatabase, QGlyphRun, QTextLayout

from criteria.base.messages import tr
from ui.kit.widgets.text import proper_units

# The first four fonts have the same widths, so pages break in the same places on every system. Chinese fonts are named
# because Qt might otherwise fall back on a Japanese one, which draws many characters differently.
_FAMILIES = (
    *("Arial", "Helvetica", "Liberation Sans", "Nimbus Sans", "Noto Sans", "DejaVu Sans", "Segoe UI Symbol"),
    *("Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", "WenQuanYi Micro Hei"),
)
_MOST_NAMED = 8
_RADICALS = "".join(map(chr, range(0x2E80, 0x2FD6)))


def paper_font() -> QFont:
    font = QFont()
    font.setFamilies(_installed_families() or font.families())
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature is one glyph in the PDF, so a search for "confirmed" would miss it.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


@cache
def _installed_families() -> list[str]:
    installed = {family.partition(" [")[0] for family in QFontDatabase.families()}
    return [family for family in _FAMILIES if family in installed]


def missing_characters(characters: set[str]) -> list[str]:
    return sorted(character for character in characters if not _can_be_drawn(character))


def radicals_drawn_alike(characters: Iterable[str]) -> dict[str, str]:
    """Some Chinese characters share a glyph with a dictionary radical. This maps each such radical to the character."""
    alike: dict[str, str] = {}
    for character in characters:
        for run in _glyph_runs(character) if "\u3400" <= character <= "\u9fff" else ():
            glyphs = zip(_RADICALS, run.rawFont().glyphIndexesForString(_RADICALS), strict=True)
            own = run.glyphIndexes()
            alike |= {radical: character for radical, glyph in glyphs if glyph and glyph in own}
    return alike


def spelled_out(text: str) -> str:
    """Replaces each character that no font has with its code, such as [U+9EC4]. Qt would silently leave a blank."""
    codes = {ord(character): f"[{_code(character)}]" for character in missing_characters(set(text))}
    return text.translate(codes) if codes else text


def with_proper_units(text: str) -> str:
    """Without a font for them, "10^9/L" is better than a code in place of the exponent."""
    proper = proper_units(text)
    return text if missing_characters(set(proper) - set(text)) else proper


def missing_font_warning(characters: list[str]) -> str:
    if not characters:
        return ""
    named = ", ".join(map(_code, characters[:_MOST_NAMED])) + ("…" if len(characters) > _MOST_NAMED else "")
    return tr(
        "No installed font has some of the characters ({codes}), so each is printed as its code in brackets. "
        "Install a font that has them, such as Noto Sans CJK for Chinese, and print again.",
        codes=named,
    )


def _code(character: str) -> str:
    return f"U+{ord(character):04X}"


@cache
def _can_be_drawn(character: str) -> bool:
    if character.isspace() or unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return True  # These have no shape of their own.
    if unicodedata.category(character) in ("Cc", "Cs"):
        return False
    glyphs = [index for run in _glyph_runs(character) for index in run.glyphIndexes()]
    return bool(glyphs) and 0 not in glyphs


def _glyph_runs(character: str) -> list[QGlyphRun]:
    layout = QTextLayout(character, paper_font())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return layout.glyphRuns()
