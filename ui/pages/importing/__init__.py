"""The dialog that imports a referral list or a laboratory's file.

It works in a loop. `dialog.py` asks the workspace for a preview of the file, and `preview.py` and `results.py` show it,
beside its page if it is a PDF. Whatever the file leaves open is asked by `questions.py`, or by `whose.py` if that is
the candidate. Each answer goes into the `Choices`, and the file is read again. Nothing is stored until the user presses
Import. `dropping.py` is separate so that the main window can accept a dropped file without loading the readers.
"""
