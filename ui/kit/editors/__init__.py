"""The editors layer."""
