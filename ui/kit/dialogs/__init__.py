"""Dialogs that ask for something and save it, and the one that appears during slow work.

To make a dialog, subclass `FormDialog`, add fields to its `form`, and write `save`. Do not check the input first: let
`save` raise. The error then appears in the dialog, the field at fault is marked, and what was typed stays. `form.py`
has that class, and the helpers that read a field or raise such an error.
"""
