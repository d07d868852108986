"""Importing a file into the workspace: first a preview, then one transaction that does exactly what it showed.

`screener.importers` says what a file holds. This folder compares that with the record. `people.py` finds which
candidate a row or a file is about. `changes.py` says what each value would do to that candidate's entries: add one,
replace one, or nothing. `preview.py` gathers those into one `CandidateImport` for each candidate, and `commit.py`
stores them. `attachment.py` has what is peculiar to a PDF, which is kept. Start with `Imports` in `commit.py`.

Importing the same file twice must add nothing. So each import leaves *marks*: settings whose names are hashes of the
file or the row, or a document's number, and whose value is the person that it was imported for.
"""
