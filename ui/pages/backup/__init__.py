"""The page for keeping the record safe.

Backups are made without asking, each day and on exit. Here a user can see that they are, make another, choose where
they go, and restore one. *Verifying* checks every row against the audit chain, which shows any change that was made
outside Screener.
"""
