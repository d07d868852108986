"""Who is using the workspace, and what they may do.

A trial's staff have distinct duties. A *coordinator* collects a candidate's data. An *investigator* is the doctor who
is responsible, and alone may sign a decision. A *monitor* checks the record for the trial's sponsor, and must not learn
who the patients are. An *administrator* looks after accounts and backups. `roles` maps these to permissions.

Start with `context`. Every query and action opens its transaction with `Context.reading` or `Context.writing`, which
checks the permission and gives it a `Work`: the rows, the user and the time. `access` checks passwords and signs people
in. Signing in also looks for two `mishaps` that would otherwise pass unseen: a clock that has been put back, and a
workspace that has been put back to an earlier copy.
"""
