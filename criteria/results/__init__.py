"""What the rest of the app asks for: the answer for one candidate, and what follows from it.

An `assessment` applies all the criteria of one checkpoint to a case, and sums their statuses up in a verdict. Start
reading there. `cautions` point at data that looks like a slip, without changing any status. The `planner` works out
when each procedure could take place: some drugs must have been stopped for a time beforehand, which is called a
washout, and meanwhile test results grow too old to count. A `timeline` is that plan as lanes to draw,
and a `dose_chart` is the steroid dose of each day against the protocol's limits.

All of these hold data and messages, and are worked out afresh whenever they are needed. A `snapshot` is the exception:
it is an assessment put into words once, so that what a doctor signed can be printed again years later exactly as it
was. `examples` runs the made-up patients that a protocol file carries as its own tests.
"""
