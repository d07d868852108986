"""The monitor's packet: the log, and for each candidate every signed summary and the history of their record."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date
from typing import NamedTuple

from criteria.base.dates import show_day
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from screener.base.audit_actions import Action
from screener.base.progress import Progress, counted, unwatched
from screener.queries.audit import AuditLine
from screener.queries.candidate import CandidateView
from screener.queries.log import LogRow
from screener.queries.views import DecisionView
from screener.record.terms import FlagKind, Stage
from screener.reports import log_fields, logs
from screener.reports.charts import flow_report
from screener.reports.document import Document
from screener.reports.listing import Listing, LogField, listing_document
from screener.reports.report import heading
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import signed_summary, stamp_of
from screener.workspace import Workspace

_CHANGES = (Action.CORRECTED, Action.WITHDRAWN)
_OUTPUTS = (Action.PRINTED, Action.EXPORTED)


class _PacketPart(NamedTuple):
    row: LogRow
    view: CandidateView
    history: tuple[AuditLine, ...]  # Oldest first.


class Packet:
    """With `since`, it has only the candidates whose record has changed from that day on. The log is always whole."""

    def __init__(
        self, workspace: Workspace, protocol_id: str, since: date | None = None, progress: Progress = unwatched
    ) -> None:
        self._workspace, self._since = workspace, since
        self._log = workspace.log.of_trial(protocol_id, progress=progress)
        self._stamp = stamp_of(workspace)
        self._sections = list(self._gather(progress))
        self.title = tr("Monitor's packet")

    def _gather(self, progress: Progress) -> Iterator[_PacketPart]:
        rows = [row for row in self._log.everyone if _is_monitored(row) and row.is_assessable]
        for row in counted(rows, tr("Reading each record's history"), progress):
            history = self._workspace.audit.history(row.attempt_id, anonymous=True)[::-1]
            last = max(line.at for line in history if line.action not in _OUTPUTS)
            # An amendment can put a decision in doubt without touching the candidate's own history.
            is_in_doubt = any(not doubt.answer for decision in row.decisions for doubt in decision.doubts)
            if self._since is None or is_in_doubt or last.astimezone(self._stamp.at.tzinfo).date() >= self._since:
                yield _PacketPart(row, self._workspace.candidates.view(row.attempt_id), history)

    def __len__(self) -> int:
        """In documents: contents, log and flow, then each candidate's summaries and history."""
        return 3 + sum(len(section.view.decisions) + 1 for section in self._sections)

    def documents(self) -> Iterator[Document]:
        """Each is made only when it is asked for, since there can be hundreds."""
        log, stamp = self._log, self._stamp
        yield listing_document(self._contents(), stamp)
        yield listing_document(replace(logs.screening_listing(log, with_notes=True), mark=""), stamp)
        yield flow_report(log).document(stamp)
        for section in self._sections:
            for decision in section.view.decisions:
                summary = signed_summary(self._workspace, section.view, decision.id)
                yield summary_document(summary, Copy.MONITOR, stamp)
            yield listing_document(self._history(section), stamp)

    def record_export(self) -> None:
        what = tr("{title} · candidates: {count}", title=self.title, count=len(self._sections))
        self._workspace.audit.record_export(what, protocol_id=self._log.protocol_id)

    def _contents(self) -> Listing:
        notes = [
            tr(
                "After this list come the screening log and the flow, and then for each candidate listed here every "
                "signed summary and the history of their record. Names, hospital numbers and birth dates are left out."
            )
        ]
        if self._since:
            notes.append(
                tr(
                    "Only records changed on or after {day}, or with a decision in doubt, are listed.",
                    day=show_day(self._since),
                )
            )
        if unreadable := [logs.attempt_name(row) for row in self._log.everyone if not row.is_assessable]:
            notes.append(tr("Left out, as they cannot be assessed: {numbers}.", numbers=", ".join(unreadable)))
        fields: list[LogField[_PacketPart]] = [
            LogField(tr("Subject ID"), lambda each: logs.attempt_name(each.row), 7),
            LogField(tr("Status"), lambda each: each.row.standing.label, 8),
            LogField(tr("Consent date"), lambda each: log_fields.consent_date(each.row), 7),
            LogField(tr("Signed summaries"), lambda each: " · ".join(map(_decision, each.view.decisions)), 38),
            LogField(tr("Corrections"), lambda each: sum(line.action in _CHANGES for line in each.history), 6),
            LogField(tr("Possible deviations and open flags"), _flags, 34),
        ]
        return Listing(
            self.title, heading(self._log), fields, self._sections, notes=[*notes, *logs.left_out(self._log)]
        )

    def _history(self, section: _PacketPart) -> Listing:
        fields: list[LogField[AuditLine]] = [
            LogField(tr("Entry"), lambda line: line.id, 4),
            LogField(tr("Recorded (UTC)"), _recorded, 10),
            LogField(tr("By"), lambda line: line.user, 10),
            LogField(tr("Action"), lambda line: line.action.label, 9),
            LogField(tr("Of"), lambda line: line.subject, 17),
            LogField(tr("Was"), lambda line: line.old, 15),
            LogField(tr("Became"), lambda line: line.new, 26),
            LogField(tr("Reason"), lambda line: line.reason, 13),
        ]
        title = tr("History · {candidate}", candidate=logs.attempt_name(section.row))
        return Listing(title, heading(self._log), fields, section.history)


def _is_monitored(row: LogRow) -> bool:
    """Neither voiding a record nor withdrawing its consent may take it out of the monitor's sight."""
    decision = row.screening_decision
    return row.stage is not Stage.PRE_SCREENING or (decision is not None and decision.outcome.goes_on)


def _decision(decision: DecisionView) -> str:
    text = f"{milestone_label(decision.checkpoint)}: {decision.outcome.label}"
    return f"{text} [{decision.caveat}]" if decision.caveat else text


def _flags(section: _PacketPart) -> str:
    resolved = (flag for flag in section.view.flags if flag.kind is FlagKind.DEVIATION and not flag.is_open)
    texts = [flag.text for flag in section.view.open_flags]
    return "\n".join([*texts, *(tr("{message} (resolved)", message=flag.text) for flag in resolved)])


def _recorded(line: AuditLine) -> str:
    at = line.at.astimezone(UTC)
    return f"{show_day(at.date())} {at:%H:%M}"
