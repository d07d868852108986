"""The chase list: one row for each thing that somebody still has to do, across all open candidates.

Where the worklist answers "who needs attention?", this page answers "what do I have to get today?". Opening a row goes
straight to the field that it is about. The rows come from `screener.queries.chase`.
"""
