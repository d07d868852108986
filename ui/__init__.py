"""What the user touches: the window and the command line. Nothing here decides anything clinical.

Both read and change the record only through a `screener.workspace.Workspace`. A page asks it for frozen views and shows
them. Every change raises one "changed" signal, and the page on show then asks again.

Each folder imports only those before it: `kit` (shared widgets), `printing`, `pages`, `shell` (the main window), `cli`.
"""
