"""One candidate: the forms of each checkpoint beside the criteria that they decide."""

from ui.pages.candidate.page import CandidatePage

__all__ = ["CandidatePage"]
