"""What every other part of `screener` may use, and which knows nothing of the database or of candidates.

`errors` holds all that can go wrong, each with a sentence that is ready to show. `progress` is how slow work reports
how far it has got and is told to stop. `audit_actions` names the things that the audit trail can say were done.
`edition` identifies this build of the app, so that answers worked out by another build are not taken for its own.
`labelled` gives an enumeration's members their labels, `time_zones` lists the zones that a site can choose, and
`notices` gathers the licences of the libraries.
"""
