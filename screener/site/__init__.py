"""What holds for the whole site, which is the clinic that runs this workspace, and not for one candidate.

A *setting* is a named value, such as the time zone, or how many days a test result counts in one trial. Settings are
rows like any other: a change adds a row, and the latest row of a name is in force. `settings` reads them.

A trial's protocol changes while the trial runs, and each change is an *amendment*. The site stores the full text of
every version that it has used, with the day on which it took effect. `versions` says which of them holds on a given
day, and which held when a given row was recorded.
"""
