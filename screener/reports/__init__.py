"""What leaves the application on paper or in a file.

A clinic has to show others how it screened its candidates. The trial's *sponsor*, who runs and pays for it, gets a
regular *screening log*, which lists everyone who consented and what became of them, and datasets in the industry's
format, SDTM. The sponsor must never learn who the patients are. A *monitor* visits the clinic to check the record
against the charts, and gets a *packet* with everything that was signed. The clinic's own *investigator* signs an
*eligibility summary* for each candidate. Blank forms, a timeline and the audit trail are printed from here too.

Each module turns views from the `Workspace` into one of two things. A `Document` is HTML with a running head and foot,
which `ui.printing` lays out on pages, since nothing here knows Qt. A file's content is plain bytes: CSV, XLSX, SVG or
JSON. Start with `document`, then `listing` for anything with rows and `summary` for one candidate.

Nothing here decides anything clinical, and no step of a trial is named: steps come from the protocol's pathway. Words
on paper are translated. The names of a spreadsheet's sheets and columns, and everything in SDTM, are read by other
people's programs, so they stay in English and never change.
"""
