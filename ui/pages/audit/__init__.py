"""The audit layer."""
