"""Putting the evaluator's results into words. Nothing here decides anything."""
