"""Ready for a visit: what a monitor would find in one trial. `screener.queries.readiness` works it out."""
