"""Putting a `Document` onto pages, for a PDF, the preview or a printer.

`screener.reports` gives a document as HTML. A `Galley` sets that as one long column of text, as a printer's shop once
did before cutting it up. `Pages` decides where the column is cut, and draws any one page with its running head and
foot. The PDF, the preview and the printer all use that one routine, so what is previewed is what is printed. Start
with `pages`. The window's buttons are in `commands`, and `files` saves a trial's reports for the command line too.

Qt's layout cannot be interrupted, and in the window it runs on the window's own thread. So long work is done in small
steps with a call to `progress` between them, which lets the window be redrawn. No temporary file is ever written,
since it would hold patients' data unencrypted.
"""
