"""Reading, verifying, amending and adding protocols."""
