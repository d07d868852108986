"""What is known about one candidate, checked and ready to be decided.

A *case* is the evaluator's whole input: a protocol, the checkpoint and day of the assessment, the dates of the
candidate's visits, their entries and their medication list. An *entry* is one value of one fact, such as a creatinine
result with its unit, date and the laboratory's limits of normal. A fact can have several, since tests are repeated.

Everything arrives as mappings of text, whether from a case file (`case_file`), a form or the stored record, and goes
through the same readers: start at `case.read_case`, which calls `entries` and `medications`. Each thing that is read
can give that form back with `as_raw`, which is how it is stored. Two kinds of entry take more work. A score is a sheet
of items, some of which may be unanswered (`sheets`). A test that is positive or negative may be reported as a figure,
as words, or as both (`positivity`, `lab_words`).
"""
