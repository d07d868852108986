"""It goes once nothing imports it."""

from screener.queries.log import Failure, LogRow

__all__ = ["Failure", "LogRow"]
