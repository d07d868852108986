"""What every protocol may draw on: facts, units, drugs, scores and formulas."""
