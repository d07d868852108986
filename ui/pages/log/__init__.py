"""The logs, the flow of candidates, and everything that is sent to a sponsor or a monitor."""
