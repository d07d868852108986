"""Referral lists and laboratory files to cases and results, with a list of what was not understood."""
