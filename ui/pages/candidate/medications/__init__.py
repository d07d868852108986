"""The medication list on a candidate's page.

`field` is the section's field, with the editor above the list. `listing` draws the list, and `change_dialogs` stop a
drug, change its dose or taper it. `dose_chart_view` charts a steroid's doses, and `review` confirms that the list is
complete.
"""
