"""Import from `entries` instead."""

from screener.actions.entries import Milestones, set_milestone

__all__ = ["Milestones", "set_milestone"]
