"""A report on a whole trial, such as its log or flow diagram, with all the forms in which it can be saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date

from criteria.base.messages import Message, msg
from screener.base.progress import Progress
from screener.queries.log import TrialLog
from screener.reports.document import Document, Stamp, dotted


@dataclass(frozen=True)
class Report:
    title: str
    description: Message  # This goes into the audit trail, which cannot be erased, so it must hold nothing typed.
    protocol_id: str
    file_name: str
    document: Callable[[Stamp], Document]
    files: Mapping[str, Callable[[Stamp, Progress], bytes]] = field(default_factory=dict)  # By suffix.

    @property
    def suffixes(self) -> tuple[str, ...]:
        """`ui.printing` adds two forms to `files`: it draws a PDF from the document, and a PNG from an SVG."""
        return (".pdf", *self.files, *([".png"] if ".svg" in self.files else []))


def heading(log: TrialLog) -> str:
    """Says which trial it is, at which site, and as of when."""
    trial = log.trial if log.trial == log.protocol_id else f"{log.trial} ({log.protocol_id})"
    return str(dotted(trial, log.site, as_of_label(log)))


def as_of_label(log: TrialLog) -> Message:
    if log.is_final:
        return msg("As recorded by the end of {day}", day=log.day)
    return msg("As recorded on {day}", day=log.day)


def file_name(log: TrialLog, kind: str, day: date | None = None) -> str:
    return f"{log.protocol_id}-{kind}-{(day or log.day).isoformat()}"
