"""Something about a trial that can leave the workspace, in each form that it has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date

from criteria.base.dates import show_day
from criteria.base.messages import tr
from screener.base.progress import Progress
from screener.queries.trial_log import TrialLog
from screener.reports.document import Document, Stamp


@dataclass(frozen=True)
class Report:
    title: str
    description: str  # For the audit trail, so it holds nothing that was typed.
    protocol_id: str
    file_name: str
    document: Callable[[Stamp], Document]
    files: Mapping[str, Callable[[Stamp, Progress], bytes]] = field(default_factory=dict)  # By suffix.

    @property
    def suffixes(self) -> tuple[str, ...]:
        """A PDF is drawn from the document, and a PNG from the SVG."""
        return (".pdf", *self.files, *([".png"] if ".svg" in self.files else []))


def heading(log: TrialLog) -> str:
    """Which trial, where, and as of when."""
    return " · ".join((f"{log.trial} ({log.protocol_id})", log.site, as_of(log)))


def as_of(log: TrialLog) -> str:
    day = show_day(log.day)
    return tr("As recorded by the end of {day}", day=day) if log.is_final else tr("As recorded on {day}", day=day)


def file_name(log: TrialLog, kind: str, day: date | None = None) -> str:
    return f"{log.protocol_id}-{kind}-{(day or log.day).isoformat()}"
