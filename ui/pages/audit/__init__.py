"""The pages that look back over the record.

Trial regulations ask for an *audit trail*: a list, which nobody can edit, of who changed what, when and why. `page`
shows and filters it. `upgrade` lists the changes that no person made, because a new version of the app
decided otherwise.
"""
