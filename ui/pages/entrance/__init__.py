"""What is shown before anyone is signed in: setting up, signing in, recovering an account and restoring a backup.

The database is encrypted until a password opens it, so these screens have no `Workspace` yet. They hand one to the
window when they succeed. They must also appear quickly, so they import the database and the engine only when needed.
"""
