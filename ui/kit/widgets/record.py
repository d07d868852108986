"""How the record's days, trials, flags, decisions and audit entries appear, so that every page shows them alike."""

from datetime import date, datetime

from PySide6.QtWidgets import QPlainTextEdit

from criteria.base.dates import show_day
from criteria.base.messages import tr, trn
from screener.queries.audit import AuditLine
from screener.queries.views import DecisionView
from screener.record.terms import FlagKind, Outcome
from screener.workspace import Workspace
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import FocusGroup, column
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import proper_units


def day_text(day: date | None) -> str:
    return show_day(day) if day else ""


def moment_text(moment: datetime) -> str:
    """In the moment's own zone, which should be the site's."""
    return f"{show_day(moment.date())} {moment:%H:%M}"


def distance_text(day: date, today: date) -> str:
    days = (day - today).days
    if abs(days) <= 1:
        return {-1: tr("yesterday"), 0: tr("today"), 1: tr("tomorrow")}[days]
    if days > 0:
        return trn("in {count} day", "in {count} days", days)
    return trn("{count} day ago", "{count} days ago", -days)


def trial_names(workspace: Workspace) -> dict[str, str]:
    titles = {key: protocol.short_title for key, protocol in workspace.protocols.all().items()}
    return {key: key if title == key else f"{title} ({key})" for key, title in titles.items()}


def trial_filter_choices(workspace: Workspace) -> dict[str, str]:
    return {"": tr("All trials")} | {key: each.short_title for key, each in workspace.protocols.all().items()}


def attempt_name(number: str, attempt: int) -> str:
    return number if attempt == 1 else tr("{number}, attempt {attempt}", number=number, attempt=attempt)


def tone_of_flag(kind: FlagKind) -> Tone:
    if kind in (FlagKind.CONTRADICTED, FlagKind.BARRED_SINCE, FlagKind.DEVIATION):
        return Tone.BAD
    return Tone.INFO if kind is FlagKind.ALERT else Tone.REVIEW


def tone_of_decision(decision: DecisionView) -> Tone:
    if decision.is_challenged and not all(doubt.answer for doubt in decision.doubts):
        return Tone.BAD
    if decision.caveat:
        return Tone.REVIEW
    if decision.outcome in (Outcome.HOLD, Outcome.ELIGIBLE_AFTER_WASHOUTS):
        return Tone.WAIT
    return Tone.GOOD if decision.outcome.goes_on else Tone.BAD


class AuditLines(FocusGroup):
    def __init__(self, name: str, *, with_numbers: bool) -> None:
        super().__init__()
        number: Column[AuditLine] = Column(tr("Candidate"), lambda line: line.number, strong=True)
        columns: list[Column[AuditLine]] = [
            Column(tr("When"), lambda line: moment_text(line.site_time), order=lambda line: line.id, muted=True),
            Column(tr("Who"), lambda line: line.user, widest=150),
            *([number] if with_numbers else []),
            Column(tr("Action"), lambda line: line.action.label, widest=215),
            Column(tr("Field"), lambda line: line.subject, stretch=True),
            Column(tr("Old"), lambda line: line.old, widest=160, muted=True),
            Column(tr("New"), lambda line: line.new, stretch=True),
            Column(tr("Reason"), lambda line: line.reason, widest=160),
        ]
        self.table = Table(name, columns, lambda line: line.id)
        self.detail = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.detail.setAccessibleName(tr("The chosen entry"))
        self.detail.setPlaceholderText(tr("Choose an entry to read it in full."))
        self.detail.setFixedHeight(self.fontMetrics().lineSpacing() * 4 + 24)
        self.table.selected.connect(self._show_detail)
        self.setLayout(column((self.table, 1), self.detail))

    def _show_detail(self) -> None:
        lines = []
        if line := self.table.current():
            parts = (
                tr("Entry {number}", number=line.id),
                f"{line.at:%Y-%m-%d %H:%M:%S} UTC",
                f"{line.user} ({line.login})" if line.login else line.user,
                line.action.label,
                line.subject,
            )
            lines.append(" · ".join(filter(None, parts)))
            old, new = proper_units(line.old), proper_units(line.new)
            named = ((tr("Old"), old), (tr("New"), new), (tr("Reason"), line.reason))
            lines += [f"{name}: {text}" for name, text in named if text]
        self.detail.setPlainText("\n".join(lines))
