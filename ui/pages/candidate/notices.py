"""The banners above the form: that the attempt has ended, any flag for an investigator, and a monitor's queries."""

from functools import partial

from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.accounts.roles import Permission
from screener.base.errors import WorkspaceError
from screener.queries.candidate import CandidateView
from screener.queries.views import FlagView, distinct_doubts, headed
from screener.record.terms import FlagKind
from screener.workspace import Workspace
from ui.kit.dialogs.form import FormDialog, required_text
from ui.kit.dialogs.waiting import wait_for
from ui.kit.editors.entry_text import with_dots
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column
from ui.kit.widgets.panels import Banner, Card
from ui.kit.widgets.record import attempt_name, tone_of_flag
from ui.kit.widgets.text import Button, Label, TextField, typeset
from ui.pages.candidate.decision import DecisionDialog
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.verification.signs import QueryNotice


class AnswerDialog(FormDialog):
    """The investigator explains why a signed decision should stand although the record now speaks against it."""

    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView) -> None:
        title = tr("Answer the doubts about {name}", name=attempt_name(view.number, view.attempt))
        intro = tr(
            "A note leaves the signed decision in force, and is printed with it. If the candidate should not go on, "
            "cancel and sign a new decision."
        )
        super().__init__(parent, title, tr("Sign the note"), intro, width=680)
        self._workspace, self._view = workspace, view
        for place, doubt in enumerate(distinct_doubts(view.doubts)):
            banner = Banner(typeset(str(headed(doubt.kind, doubt.message))), tone_of_flag(doubt.kind))
            working = [Label(typeset(str(doubt.result.explanation)), wrap=True)] if doubt.result else []
            self.body.insertWidget(place, Card(banner, *working, margin=10))
        self.note = TextField(tr("What you found"))
        self.password = TextField(tr("Password"), tr("Sign as {name}", name=workspace.user.name), secret=True)
        self.form.add(self.note, tr("And what was done about it. Leave out the patient's name."))
        self.form.add(self.password)
        self.note.setFocus()

    def save(self) -> None:
        note, password = required_text(self.note), required_text(self.password)
        self.password.selectAll()
        causes = [doubt.cause for doubt in self._view.doubts]
        answer = partial(self._workspace.decisions.answer_doubts, self._view.attempt_id, causes, note, password)
        wait_for(self, tr("Signing"), answer)


class Notices(QWidget):
    """Flags are shown one at a time, the gravest first, so that many of them cannot crowd out the form."""

    def __init__(self, record: OpenRecord) -> None:
        super().__init__()
        self._record = record
        self._position = 0
        self._flag: FlagView | None = None
        self.problem, self.ending = Banner(), Banner()
        self.finding = TextField(tr("What was found"), tr("What was found"))
        self.finding.setFixedWidth(260)
        self.finding.returnPressed.connect(self._resolve)
        self.resolve = Button(tr("Resolve"), self._resolve, "link")
        self.sign_again = Button(tr("Sign again…"), self._sign_again, "link")
        self.answer = Button(tr("Answer with a note…"), self._answer, "link")
        self.next = Button(tr("Next flag"), self._show_next, "link")
        self.flag = Banner("", Tone.INFO, self.finding, self.resolve, self.sign_again, self.answer, self.next)
        self.queries = QueryNotice(record)
        self.setLayout(column(self.problem, self.ending, self.flag, self.queries, spacing=4))

    def tell(self, problem: str, tone: Tone = Tone.BAD) -> None:
        self.problem.say(problem, tone)
        self.show()

    def refresh(self) -> None:
        view = self._record.view
        self.problem.clear()
        self.ending.say(self._ending(), Tone.NEUTRAL)
        flags = view.open_flags
        flag = flags[self._position % len(flags)] if flags else None
        if flag != self._flag:
            self.finding.clear()
        self._flag = flag
        self.flag.say(flag.text if flag else "", tone_of_flag(flag.kind) if flag else Tone.INFO)
        if flag:
            may_decide = self._record.user.may(Permission.DECIDE) and not view.void_reason
            may_resolve = may_decide and not (flag.ends_by_signing or flag.kind.is_doubt)
            self.resolve.setVisible(may_resolve)
            self.resolve.setText(tr("Mark as seen") if flag.kind is FlagKind.ALERT else tr("Resolve"))
            self.finding.setVisible(may_resolve and flag.kind is not FlagKind.ALERT)
            self.answer.setVisible(may_decide and flag.kind.is_doubt)
            self.sign_again.setVisible(may_decide and (flag.kind is FlagKind.SUPERSEDED or flag.kind.is_doubt))
            self.next.setText(tr("{place} of {count}: next", place=flags.index(flag) + 1, count=len(flags)))
            self.next.setVisible(len(flags) > 1)
        self.queries.refresh()
        self.setVisible(bool(flag or self.ending.text() or self.queries.text()))

    def _ending(self) -> str:
        view = self._record.view
        if view.void_reason:
            return tr("Voided: {reason}", reason=view.void_reason)
        if closure := view.closure:
            reason = with_dots(closure.reason.text, closure.note)
            return tr("{kind} on {day}: {reason}", kind=closure.kind.label, day=closure.closed_on, reason=reason)
        return ""

    def _show_next(self) -> None:
        self._position += 1
        self.refresh()

    def _sign_again(self) -> None:
        record, decision_id = self._record, self._flag.decision_id if self._flag else None
        for decision in (each for each in record.view.decisions if each.id == decision_id):
            # After a correction the same day is decided again. Any other doubt is news, and is decided as of today.
            day = decision.as_of if decision.is_superseded else None
            DecisionDialog(self, record.workspace, record.view, decision.checkpoint, day).open()

    def _answer(self) -> None:
        AnswerDialog(self, self._record.workspace, self._record.view).open()

    def _resolve(self) -> None:
        if self._flag and self._flag.id is not None:
            decisions = self._record.workspace.decisions
            try:
                decisions.resolve_flag(self._record.attempt_id, self._flag.id, self.finding.text())
            except WorkspaceError as error:
                self.tell(str(error))
                self.finding.setFocus()
