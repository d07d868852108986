"""One patient's results, from a laboratory's file to entries.

Each format has a reader (`table.py`, `hl7.py`, `fhir.py`) that gives a `LabReport`: the results as the laboratory
printed them, with no regard to any trial. `results.py` takes it from there. For each result it asks `matching.py` which
of the catalog's facts the test is, `values.py` what the printed value means, and `doubts.py` whether anything else on
the page might change that meaning. Start with `report.py`, then `results.py`.

Tables come in many layouts, so their reader has several parts. `table.py` opens by naming them.

Some words of the field:

- A *specimen* is the sample that was tested, such as blood or urine. A result is dated by the specimen's *collection*.
- A *panel* or *order* is a group of tests that were asked for together.
- *LOINC* is the standard code for a test, and *SNOMED* the one for a word such as "positive".
- The *limits*, or reference range, are the values that the laboratory considers normal.
- A *flag* is a mark beside a value, such as H for high. A *call* is what such a mark or word amounts to.
- A *titer*, such as 1:80, is the greatest dilution at which a test is still positive.
"""
