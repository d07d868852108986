"""When a candidate can go: earliest dates, expiring results and the timeline."""
