"""Reads the files that a clinic already has. Nothing here touches the workspace: `screener.actions.imports` does.

Two kinds of file arrive. A *referral list* is a spreadsheet with one possible candidate in each row, and becomes one
`Case` a row. A *laboratory file* holds the test results of one patient, as a spreadsheet or in one of the two formats
that hospital systems exchange (HL7 v2 and FHIR), and becomes one `Entry` a result.

    Source + Choices ─ read_source ─► tables/ ─► referrals/ ─► FileContents.rows
                                         └─────► labs/ ──────► FileContents.results

A misread value could admit a patient whom the trial would harm, so the readers never guess. If a file can be read in
two ways, they raise a question, which the user answers in `Choices` before the file is read again. A result that cannot
be understood is not dropped either, because some rules pass a test that was never done. It becomes a *stand-in*: a
pending entry that decides nothing but shows that there is a result to look at.

Start with `reading.py`. `names.py` says how headings are compared, and `patients.py` how people are. A candidate's
medications have a way in of their own, in `medications/`.
"""
