"""The Help menu, which is there before signing in as well as after.

`menu` holds the list of keys, the version and the licences. `selftest` runs synthetic patients through this
installation and prints a report, which a site can file as evidence that Screener works on its computer.
"""
