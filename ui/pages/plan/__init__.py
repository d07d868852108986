"""When a candidate can go, and what other dates would change."""
