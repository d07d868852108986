"""The worklist, which is the home page: one row for each candidate who needs something, soonest deadline first.

Candidates of all trials are listed together, each with the stage and the checkpoint of their own trial's pathway. It is
also where a candidate comes into being, as a *referral*: a person who has been suggested for a trial, and who gets a
screening number before anything else is known. `page.py` is the list, and `referral.py` has the dialogs that add to it.
"""
