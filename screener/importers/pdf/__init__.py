"""Turns a laboratory's PDF into the `Grid` that a spreadsheet would give, so that one table reader serves both.

A PDF has no tables. It has characters and lines, each drawn at some point of a page, and the table must be found again:

    extraction ─► phrases ─► headings ─► columns ─► rows ──────► layout ─► reports ─► sheet
    characters    words on   where a     which one  which lines  lines of  where each the Grid, and
    and strokes   lines      table is    text is in are one row  cells     one begins each cell's spot

This package knows geometry. What a heading or a value means is left to `labs/`, which `wording` asks where position
alone cannot tell. Whatever remains uncertain becomes a `Flaw` of the row, whose result is then shown but not read.

Start with `sheet.py`. PDFium is large, so import that only when a PDF is at hand.
"""
