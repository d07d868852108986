"""The medication list on a candidate's page.

`field` is the section's field, with the editor above the list. `listing` draws the list, and `change_dialogs` stop a
drug, change its dose or taper it. `review` confirms that the list is complete.
"""
