"""The page of one candidate: a form on the left, and on the right the criteria that it decides.

A trial checks a candidate at several *checkpoints*, one for each step of its pathway that has criteria. The page shows
one checkpoint at a time. Nobody writes a form by hand: `form.py` builds it from the facts that the checkpoint's rules
read, with one `Field` for each. A field saves as soon as it is committed, so there is no Save button for the page. What
is typed but not yet whole is kept as a *draft*, which survives a restart and decides nothing.

All the parts read from one `OpenRecord` (`record.py`), and write through it. After every change it reads the attempt
again, and each part then brings itself up to date in place, leaving alone whatever is being typed. Start with
`page.py`, which ties the parts together, then read `record.py` and `field.py`. Whatever needs a dialog, such as
signing a decision or closing the attempt, is opened by `candidate_actions.py`. `documents/` shows a source document
beside the form.
"""
