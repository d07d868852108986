"""Reading what prescribers write: a schedule, a route, or a whole order."""
