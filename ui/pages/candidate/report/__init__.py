"""Laboratory reports on the candidate's page: typing one as a whole, and looking over all the results.

`grid.py` has the report's date, laboratory and source once, then a `line.py` for each test. Unlike a field of the form,
it saves nothing until the whole report is saved, and is a draft until then. `lessons.py` shows what the named
laboratory would learn from the report, and `laboratory_dialog.py` corrects what it knows. `overview.py` sets every
result out by panel and date. The page knows only `sections.py`, which makes the others when they are first turned to.
"""
