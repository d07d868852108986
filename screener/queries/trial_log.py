"""It goes once nothing imports it."""

from screener.queries.log import Totals, TrialLog

__all__ = ["Totals", "TrialLog"]
