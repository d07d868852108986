from screener.reports.timeline import Inks

__all__ = ["Inks"]
