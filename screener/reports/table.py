from screener.reports.listing import Listing as TableReport
from screener.reports.listing import listing_document as table_document

__all__ = ["TableReport", "table_document"]
