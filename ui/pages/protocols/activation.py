"""The last look at a draft: what it changes and for which candidates. An investigator activates it from here."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from criteria.authoring.lint import LintFinding, Severity
from criteria.base.errors import quoted
from criteria.base.messages import in_sentence, joined, tr, trn
from criteria.base.statuses import Verdict, verdict_label
from screener.accounts.roles import Permission
from screener.actions.amendments import Proposal
from screener.base.progress import Cancelled
from screener.record.impact import Affected
from screener.workspace import Workspace
from ui.kit.dialogs.form import FormDialog, required_day, required_text
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone, tone_of_verdict
from ui.kit.widgets.layouts import row
from ui.kit.widgets.panels import Banner, JobBar, Tabs
from ui.kit.widgets.record import attempt_name, tone_of_flag
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Label, TextField
from ui.pages.protocols.rich_text import Reader, comparison, paragraph


class ActivationDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, trial: str) -> None:
        super().__init__(parent, tr("Review the draft of {id}", id=trial), tr("Activate"))
        self._workspace, self._trial = workspace, trial
        self.proposal: Proposal | None = None
        self.summary, self.changes = Banner(), Reader(tr("Changes"), margin=12)
        self.changed = affected_table(tr("Verdicts that change"), tr("Now"), tr("By the draft"))
        self.rescreen = affected_table(
            tr("Past failures who would qualify"), tr("When they failed"), tr("By the draft")
        )
        self.findings = findings_table(tr("Findings"))
        parts = (self.changes, self.changed, self.rescreen, self.findings)
        self.tabs = Tabs(tr("The draft's effects"), {part.accessibleName(): part for part in parts})
        self.effective = DateEdit(tr("Effective from"), lambda: workspace.today, future=True)
        self.effective.setMaximumWidth(190)
        self.reason = TextField(tr("Reason"), tr("Such as: amendment 2, approved by the ethics committee on …"))
        self.job = JobBar(tr("Checking the draft"))
        self.body.addWidget(self.summary)
        self.body.addWidget(self.job)
        self.body.addWidget(self.tabs, 1)
        self.body.addLayout(row(Label(tr("Effective from")), self.effective, Label(tr("Reason")), (self.reason, 1)))
        self.summary.say(tr("Working out whom it affects…"))
        self._allow(False)
        self.set_size(1080, 620)
        self.job.start(partial(workspace.amendments.proposal, trial), self._take)
        self.finished.connect(self.job.abandon)

    def _take(self, result: Callable[[], Proposal]) -> None:
        with self.error.reporting():
            try:
                self._show(result())
            except Cancelled:
                self.reject()

    def _allow(self, is_allowed: bool) -> None:
        for widget in (self.effective, self.reason, self.save_button):
            widget.setEnabled(is_allowed)

    def _show(self, proposal: Proposal) -> None:
        self.proposal, impact, findings = proposal, proposal.impact, proposal.inspection.findings
        changed, rescreen = (impact.changed, impact.rescreen) if impact else ((), ())
        new_trial = paragraph(tr("This is a new trial, so there is nothing to compare."), "aside")
        self.changes.show_parts(comparison(proposal.changes) if proposal.replaces else new_trial)
        self.tabs.show_count(self.changes, len(proposal.changes))
        self.changed.set_rows(changed)
        self.rescreen.set_rows(rescreen)
        self.findings.set_rows(findings)
        self.findings.when_empty = tr("No faults were found.")
        if impact:  # If the draft could not be tried, an empty table must not be taken for good news.
            self.changed.when_empty = tr("No open candidate's verdict or signed decision is affected.")
            self.rescreen.when_empty = tr("Nobody who failed would now qualify.")
        for table in (self.changed, self.rescreen, self.findings):
            self.tabs.show_count(table, len(table.rows))
        may_decide = self._workspace.user.may(Permission.DECIDE)
        if proposal.obstacles:
            self.summary.say(_obstacle_text(proposal), Tone.BAD)
        else:
            lines = [
                str(
                    joined(
                        "space",
                        [*_impact(proposal), None if may_decide else tr("Only an investigator can activate it.")],
                    )
                )
            ]
            if findings:
                lines.append(
                    tr("Check first ({count} under Findings): {first}", count=len(findings), first=findings[0])
                )
            self.summary.say("\n".join(lines), Tone.MISSING if changed or findings else Tone.INFO)
        self._allow(may_decide and not proposal.obstacles)
        self.fit()

    def save(self) -> None:
        assert self.proposal is not None
        day, reason = required_day(self.effective), required_text(self.reason)
        self._workspace.amendments.activate(self._trial, day, reason, seen=self.proposal.draft.revision)


def _obstacle_text(proposal: Proposal) -> str:
    if run := next((each for each in proposal.inspection.runs if each.differences), None):
        return tr(
            "It cannot be activated yet. The example {name} is not decided as expected: {difference}\n"
            "Mend the rule, or if you meant this, go to Example patients and choose “The new answers are right”.",
            name=quoted(run.name),
            difference=str(run.differences[0])[:400],
        )
    return tr("It cannot be activated yet. {obstacle}", obstacle=proposal.obstacles[0][:400])


def _impact(proposal: Proposal) -> list[str]:
    if (impact := proposal.impact) is None:
        return [tr("Once it is active the trial takes candidates, and this version can only be amended.")]
    signed = sum(each.signed_becomes is not None for each in impact.changed)
    return [
        trn(
            "As of today it changes the answer for {changed} of {count} open candidate.",
            "As of today it changes the answer for {changed} of {count} open candidates.",
            impact.open_count,
            changed=len(impact.changed),
        ),
        tr("Signed decisions that it puts in doubt: {count}.", count=signed),
        tr("Past failures who would now qualify: {count}.", count=len(impact.rescreen)),
        tr("The new version cannot be changed, and needs verifying."),
    ]


def affected_table(name: str, before: str, after: str) -> Table[Affected]:
    """A table of the candidates whom a change of protocol concerns. `before` and `after` head its two verdicts."""
    columns: list[Column[Affected]] = [
        Column(tr("Number"), lambda each: attempt_name(each.number, each.attempt), strong=True),
        Column(before, lambda each: _label(each, each.before), tone=lambda each: tone_of_verdict(each.before)),
        Column(after, lambda each: _after(each)[1], tone=lambda each: _after(each)[0]),
        Column(tr("What changes"), lambda each: each.why, stretch=True),
    ]
    return Table(name, columns, lambda each: each.attempt_id)


def _after(affected: Affected) -> tuple[Tone, str]:
    if kind := affected.signed_becomes:
        return tone_of_flag(kind), tr("Signed, and then: {standing}", standing=in_sentence(kind.label))
    return tone_of_verdict(affected.after), _label(affected, affected.after)


def _label(affected: Affected, verdict: Verdict) -> str:
    label = verdict_label(verdict)
    return tr("{verdict} apart from consent", verdict=label) if affected.is_apart_from_consent else label


def findings_table(name: str) -> Table[LintFinding]:
    columns: list[Column[LintFinding]] = [
        Column(tr("Kind"), lambda each: _kind(each)[1], tone=lambda each: _kind(each)[0]),
        Column(tr("Line"), lambda each: str(each.line or ""), order=lambda each: each.line or 0),
        Column(tr("Where"), lambda each: each.subject, strong=True),
        Column(tr("Finding"), lambda each: each.text, stretch=True),
    ]
    return Table(name, columns, lambda each: each)


def _kind(finding: LintFinding) -> tuple[Tone, str]:
    return (Tone.BAD, tr("Error")) if finding.severity is Severity.ERROR else (Tone.MISSING, tr("Warning"))
