"""Source verification on the candidate's page.

`panel` is the list that a monitor works down, and `line_detail` is where a chosen value is checked or queried. They are
imported only when that section is first shown. `signs` is what the rest of the page shows of marks and queries.
"""
