"""Writes, by noun. Each checks the role and is one audited transaction."""
