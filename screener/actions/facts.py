"""Import from `entries` instead."""

from screener.actions.entries import Facts, add_fact

__all__ = ["Facts", "add_fact"]
