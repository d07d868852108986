"""Referral lists: spreadsheets of patients who might suit a trial, one in each row.

`columns.py` matches each heading to a fact, a milestone or an identifier. `rows.py` reads each row as a `Referral`,
which holds a case or the error that stopped it, so that one bad row does not hide the others. `prescreen.py` decides
those cases quickly, to show which patients are worth a visit before any of them is stored.
"""
