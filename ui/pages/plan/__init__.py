"""The plan of one candidate: when each procedure can take place, and what other dates would change.

Two things pull against each other. A *washout* is a period without some drug that must pass before a procedure, so it
sets an earliest date. Test results count only for so many days, so they set a latest one. `panel.py` shows both, and
lets the user try dates without saving them. `timeline_view.py` draws the same picture that the printed summary has.
Nothing is worked out here: see `criteria.results.planner` and `screener.queries.what_if`.
"""
