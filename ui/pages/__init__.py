"""What fills the window, with one folder for each page and its dialogs.

A page lays out its widgets once, and fills them in `load` from what the workspace's queries return. It changes the
record only by calling an action, and does not refresh itself afterwards, because the shell loads it again after every
change. The one exception is a candidate's form and plan, which read again at once after their own save: the next key or
the error that follows must already meet the new record.

`accounts` is a short page to start with. `entrance` holds the screens that come before signing in.
"""
