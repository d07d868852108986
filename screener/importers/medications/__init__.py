"""A whole list of one candidate's medications: pasted text with one order a line, or a table with one drug a row.

Both become `ListLine`s, which are words as a prescriber writes them, with any dates and remarks beside them. A table's
cells are joined into such words. So one reader of orders serves both, and the user mends both by editing the words.

    Source + Choices ─ read_list ─► ListLines ─ Reviewer ─► for each line: new rows, cautions and doubts

What is not understood in the words counts as unknown, which is safe, and raises a *caution*. What stands outside the
words and may contradict them, such as the status "held" or the comment "reduced to 10 mg", raises a *doubt*. Nothing is
saved until the user has checked or left out each line that has one.

Start with `reading.py`. `headings.py` matches a table's columns, `table.py` joins its cells, `sections.py` heeds
subheadings, and `review.py` compares the lines with the list on record.
"""
