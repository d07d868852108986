"""The self-test: does this installation, on this computer, decide, store and print as it should?

A clinic that uses software in a trial must keep evidence that the software works where it is installed. That evidence
goes into its *validation file*. The self-test provides it, with synthetic patients, and never opens the site's own
workspace.

`run.SelfTest` is the place to start. It decides each bundled protocol's example patients, takes one from each through a
temporary workspace and back (`round_trip`), and prints their summaries. Each step gives a `Check`, and `report` puts
the checks on paper.
"""
