"""The window itself: what stands around the pages, and who is sitting at it.

`app` starts Qt and shows the `MainWindow`, which holds either a screen for signing in or a `Desk`. A desk is one user's
navigation bar, warnings and pages. Each user who signs in gets their own, and it waits unseen while the window is
locked, with everything that they had typed. `idle` decides when to lock, and `crash` is the last resort for errors.

Pages never tell each other to refresh. Every write ends in the workspace's one "changed" signal (`ui.kit.changes`), and
the desk answers it by having the page on show read the record again. The other pages do so when they are next shown.
"""
