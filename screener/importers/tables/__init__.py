"""Spreadsheets, before anything is known of what their columns mean.

A CSV file (`grid.py`) or a workbook (`workbook.py`) is first read as a `Grid`, which is just lines of text cells.
`find_table` then looks for the row of headings among any titles above it, and gives a `FoundTable`. The readers in
`labs` and `referrals` match each of its columns to a *target*, which is what the column is to be read as, and record
that in a `FileColumn` (`columns.py`).
"""
