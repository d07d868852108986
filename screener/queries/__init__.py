"""Reading the record. A query checks what the user may see, and returns frozen values for a page or a report to show.

Most of them follow one pattern: load the *dossier* of each attempt (one person's try at joining one trial), assess it
as of today, and leave out or redact what would identify the person if the user is not allowed to know. `candidate` does
that for one attempt, in full. `worklist` gives one line for each attempt, and `chase` lists all that has still to be
obtained. `log` is the sponsor's account of everyone who was screened, and `flow` counts it up.

A query never writes, and the database refuses if one tries. The worklist and the log read what they can from a cache,
and work the rest out in memory. Filling that cache is an action (`actions.caches`).
"""
