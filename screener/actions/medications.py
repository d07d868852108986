"""Import from `entries` instead."""

from screener.actions.entries import Medications, add_review

__all__ = ["Medications", "add_review"]
