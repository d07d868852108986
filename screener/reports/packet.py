"""The monitor's packet: all that a visitor needs in order to check a trial's screening, as one run of documents.

It opens with a list of contents, the log and the flow. Then, for each candidate, come all the signed summaries, any
marks and queries, and the history of the record. A large trial's packet has thousands of pages, so each document is
made only when its turn comes.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date
from typing import NamedTuple

from criteria.base.dates import show_day
from criteria.base.messages import msg, tr, trn
from screener.base.audit_actions import Action
from screener.base.progress import Progress, counted, unwatched
from screener.queries.audit import AuditLine
from screener.queries.candidate import CandidateView
from screener.queries.log import LogRow
from screener.queries.views import DecisionView
from screener.record.journey import PRE_SCREENING
from screener.record.terms import FlagKind
from screener.reports import log_fields, logs
from screener.reports.charts import flow_report
from screener.reports.document import Document, dotted
from screener.reports.listing import Listing, LogField, listing_document
from screener.reports.monitoring import verification_listing
from screener.reports.report import heading
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import stamp_of, summary_of_decision
from screener.workspace import Workspace

_CHANGES = (Action.CORRECTED, Action.WITHDRAWN)
_NO_NEWS = (Action.PRINTED, Action.EXPORTED, Action.SOURCE_CHECKED, Action.CHECK_TAKEN_BACK)


class _PacketPart(NamedTuple):
    """What is kept of a candidate between the list of contents and their own pages.

    It is as little as will do. With thousands of whole records in memory, each run of the garbage collector would
    freeze the window.
    """

    row: LogRow
    decisions: tuple[DecisionView, ...]
    flags: str
    corrections: int
    monitoring: str  # It is empty if there is neither a mark nor a query.
    last_line: int  # The history is printed up to this audit entry, so that it agrees with the list of contents.


class Packet:
    """With `since`, it has only the candidates whose record has changed from that day on. The log is always whole."""

    def __init__(
        self, workspace: Workspace, protocol_id: str, since: date | None = None, progress: Progress = unwatched
    ) -> None:
        self._workspace, self._since = workspace, since
        self._log = workspace.log.of_trial(protocol_id, progress=progress)
        self._stamp = stamp_of(workspace)
        self._parts = list(self._gather(progress))
        self.title = msg("Monitor's packet")

    def _gather(self, progress: Progress) -> Iterator[_PacketPart]:
        rows = [row for row in self._log.everyone if _is_monitored(row) and row.is_assessable]
        for row in counted(rows, tr("Reading each record's history"), progress):
            history = self._history(row)
            last = max(line.at for line in history if line.action not in _NO_NEWS)
            # An amendment can put a decision in doubt without touching the candidate's own history.
            is_in_doubt = any(not doubt.answer for decision in row.decisions for doubt in decision.doubts)
            if self._since is None or is_in_doubt or last.astimezone(self._stamp.at.tzinfo).date() >= self._since:
                view = self._workspace.candidates.view(row.attempt_id)
                corrections = sum(line.action in _CHANGES for line in history)
                yield _PacketPart(row, view.decisions, _flags(view), corrections, _monitoring(view), history[-1].id)

    def _history(self, row: LogRow) -> tuple[AuditLine, ...]:
        """Oldest first, and with no identifiers, whoever is signed in."""
        return self._workspace.audit.history(row.attempt_id, anonymous=True)[::-1]

    def __len__(self) -> int:
        """The number of documents: the contents, the log and the flow, and then each candidate's own."""
        return 3 + sum(len(part.decisions) + bool(part.monitoring) + 1 for part in self._parts)

    def documents(self) -> Iterator[Document]:
        log, stamp = self._log, self._stamp
        yield listing_document(self._contents(), stamp)
        yield listing_document(replace(logs.screening_listing(log, with_notes=True), mark=""), stamp)
        yield flow_report(log).document(stamp)
        for part in self._parts:
            for decision in part.decisions:
                summary = summary_of_decision(self._workspace, part.row.attempt_id, decision)
                yield summary_document(summary, Copy.MONITOR, stamp)
            if part.monitoring:
                values = self._workspace.monitoring.lines(part.row.attempt_id, anonymous=True)
                yield listing_document(verification_listing(logs.attempt_name(part.row), heading(log), values), stamp)
            title = dotted(msg("History"), logs.attempt_name(part.row))
            lines = [line for line in self._history(part.row) if line.id <= part.last_line]
            yield listing_document(Listing(title, heading(log), _HISTORY_FIELDS, lines, has_proper_units=True), stamp)

    def record_export(self) -> None:
        what = dotted(self.title, msg("candidates: {count}", count=len(self._parts)))
        self._workspace.outputs.record_export(what, protocol_id=self._log.protocol_id)

    def _contents(self) -> Listing:
        notes = [
            tr(
                "After this list come the screening log and the flow, and then for each candidate listed here every "
                "signed summary, any source verification and the history of their record. Names, hospital numbers and "
                "birth dates are left out."
            )
        ]
        if day := self._since:
            notes.append(
                tr("Only records changed on or after {day}, or with a decision in doubt, are listed.", day=day)
            )
        if unreadable := [logs.attempt_name(row) for row in self._log.everyone if not row.is_assessable]:
            notes.append(tr("Left out, as they cannot be assessed: {numbers}.", numbers=", ".join(unreadable)))
        return Listing(
            self.title, heading(self._log), _CONTENTS_FIELDS, self._parts, notes=notes + logs.left_out(self._log)
        )


def _is_monitored(row: LogRow) -> bool:
    """Neither voiding a record nor withdrawing its consent may take it out of the monitor's sight."""
    decision = row.screening_decision
    return row.stage != PRE_SCREENING or (decision is not None and decision.outcome.goes_on)


def _decisions(part: _PacketPart) -> str:
    texts = []
    for decision in part.decisions:
        text = tr("{step}: {outcome}", step=part.row.pathway.label(decision.checkpoint), outcome=decision.outcome.label)
        texts.append(f"{text} [{decision.caveat}]" if decision.caveat else text)
    return " · ".join(texts)


def _flags(view: CandidateView) -> str:
    resolved = (flag for flag in view.flags if flag.kind is FlagKind.DEVIATION and not flag.is_open)
    texts = [flag.text for flag in view.open_flags]
    return "\n".join([*texts, *(tr("{message} (resolved)", message=flag.text) for flag in resolved)])


def _monitoring(view: CandidateView) -> str:
    marks, still_open = len(view.monitoring.marks), len(view.monitoring.open_queries)
    closed = len(view.monitoring.queries) - still_open
    texts = (
        marks and trn("{count} value checked", "{count} values checked", marks),
        still_open and trn("{count} open query", "{count} open queries", still_open),
        closed and trn("{count} closed query", "{count} closed queries", closed),
    )
    return "\n".join(text for text in texts if text)


def _recorded(line: AuditLine) -> str:
    at = line.at.astimezone(UTC)
    return f"{show_day(at.date())} {at:%H:%M}"


_CONTENTS_FIELDS: list[LogField[_PacketPart]] = [
    LogField("Subject ID", lambda part: logs.attempt_name(part.row), 7),
    LogField("Status", lambda part: log_fields.status(part.row), 8),
    LogField("Consent date", lambda part: log_fields.consent_date(part.row), 7),
    LogField("Signed summaries", _decisions, 33),
    LogField("Corrections", lambda part: part.corrections, 6),
    LogField("Possible deviations and open flags", lambda part: part.flags, 28),
    LogField("Source verification", lambda part: part.monitoring, 11),
]
_HISTORY_FIELDS: list[LogField[AuditLine]] = [
    LogField("Entry", lambda line: line.id, 4),
    LogField("Recorded (UTC)", _recorded, 10),
    LogField("By", lambda line: line.user, 10),
    LogField("Action", lambda line: line.action.label, 9),
    LogField("Of", lambda line: line.subject, 17),
    LogField("Was", lambda line: line.old, 15),
    LogField("Became", lambda line: line.new, 26),
    LogField("Reason", lambda line: line.reason, 13),
]
