"""Taking a whole list of medications at once, from pasted text or a table.

`dialog.py` gets the list and saves it. `lines.py` shows it for review, with an editor from `line.py` for each line.
What a line means, and whether it may be saved, is decided in `screener.importers.medications`.
"""
