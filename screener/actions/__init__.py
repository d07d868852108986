"""Everything that changes the record, with one module for each kind of thing that is changed.

An action checks the user's permission and the record's rules, and then appends rows under an audit entry, all in one
transaction. Nothing is ever overwritten: a correction is a new row that supersedes the old. If an action raises, it has
saved nothing. If it returns, the workspace's listeners have been told, and the window reads its page again.

Most modules hold one class, which `Workspace` offers as an attribute, as in `workspace.facts.add(...)`. A class may
also have the small reads that belong with its writes. `settings` is the simplest one to start with. The actions on a
candidate share the machinery in `editing`, and `opening` holds the ways into a workspace before anyone is signed in.
"""
