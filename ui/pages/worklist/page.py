"""The page that shows the worklist, with its search and filters."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar

from criteria.base.messages import in_sentence, joined, tr, trn
from criteria.base.statuses import SCREENING, Verdict, verdict_label
from screener.accounts.roles import Permission
from screener.base.errors import WorkspaceError
from screener.queries.worklist import WorklistRow
from screener.record.journey import Stage, stages_of
from screener.record.terms import AttemptStatus
from screener.workspace import Workspace
from ui.kit.background import Task
from ui.kit.dialogs.form import ask_file
from ui.kit.page import Page
from ui.kit.theme import Tone, tone_of_verdict
from ui.kit.widgets.choosers import Filter, SearchField
from ui.kit.widgets.layouts import row
from ui.kit.widgets.panels import EmptyState
from ui.kit.widgets.record import attempt_name, day_text, distance_text, trial_filter_choices
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button
from ui.pages.candidate.identity import IdentityForm
from ui.pages.importing.dropping import Offered
from ui.pages.worklist.referral import CaseFileDialog, ReferralDialog

UNNOTICED_ROWS = 8  # So few can be assessed again without a visible pause.
ROWS_AT_ONCE = 200
EVERYTHING = "everything"
NAME_COLUMN = 1


class CatchingUp(EmptyState):
    """Takes the table's place while many candidates are assessed again, as all the open ones are each morning.

    It stores a few rows at a time, and only while it is on show. So leaving the page stops it and loses nothing.
    """

    advanced = Signal()
    failed = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedWidth(360)
        self.bar.setAccessibleName(tr("Progress"))
        super().__init__(tr("Bringing the list up to date"), "", self.bar)
        self._workspace, self._task, self._total = workspace, Task(self), 0
        self.hide()

    def go_on(self) -> bool:
        """Start on the next few rows. Returns False once the table can be shown."""
        left = self._workspace.worklist.outdated()
        is_behind = left > UNNOTICED_ROWS
        self._total = max(self._total, left) if is_behind else 0
        self.setVisible(is_behind)
        if is_behind:
            done = self._total - left
            self.advice.setText(tr("Assessed as of today: {done:,} of {total:,}", done=done, total=self._total))
            self.bar.setRange(0, self._total)
            self.bar.setValue(done)
            self._task.start(self._workspace.caches.refresh, self._took_step)
        elif left:
            # The list is right without this, but every key typed into the search would assess these rows again.
            with suppress(WorkspaceError):
                self._workspace.caches.refresh()
        return is_behind

    def _took_step(self, result: Callable[[], int]) -> None:
        if self.isVisible():
            try:
                result()
            except WorkspaceError as error:
                self.failed.emit(str(error))
            else:
                self.advanced.emit()


class WorklistPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._limit = ROWS_AT_ONCE
        self.search = SearchField(tr("Search"), tr("Search by number, name or hospital number"))
        self.trial = Filter(tr("Trial"), trial_filter_choices(workspace), self.refresh)
        self.stage = Filter(tr("Stage"), {}, self.refresh)
        self.stage.setMaximumWidth(200)
        self._stages: dict[str, list[Stage]] = {}  # By trial.
        verdicts = {"": tr("Any verdict")} | {verdict.value: verdict_label(verdict) for verdict in Verdict}
        self.verdict = Filter(tr("Verdict"), verdicts, self.refresh)
        statuses = {"": tr("Open or flagged")} | {status.value: status.label for status in AttemptStatus}
        self.status = Filter(tr("Show"), statuses | {EVERYTHING: tr("Everyone")}, self.refresh)
        self.table = Table(tr("Candidates"), self._columns(), lambda each: each.attempt_id)
        self.empty, self.more = EmptyState(), Button(tr("Show more"), self._show_more, "link")
        self.from_file = Button(tr("Open a case file…"), self._ask_for_file)
        self.refer = Button(tr("New referral"), lambda: self._open(ReferralDialog(self, workspace)), "primary")
        self.import_button = Button(tr("Import…"), self.import_file)
        self.import_button.give_shortcut("Ctrl+I")
        self.from_file.give_shortcut("Ctrl+O")
        self.refer.setToolTip("Ctrl+N")  # The shortcut itself belongs to the desk, so that it works on every page.
        filters = row((self.search, 1), self.trial, self.stage, self.verdict, self.status)
        actions = (self.from_file, self.import_button, self.refer)
        self.catching_up = CatchingUp(workspace)
        self.catching_up.advanced.connect(self.follow)
        self.catching_up.failed.connect(self._show_failure)
        body = ((self.table, 1), (self.empty, 1), (self.catching_up, 1), self.more)
        self.lay_out(tr("Worklist"), actions, filters, *body)
        self.search.textChanged.connect(self.refresh)
        self.search.went_down.connect(self.table.setFocus)
        self.search.returnPressed.connect(self._open_only_match)
        self.table.opened.connect(self._open_row)
        self.first_stop = self.search

    def _columns(self) -> list[Column[WorklistRow]]:
        return [
            Column(tr("Number"), lambda each: attempt_name(each.number, each.attempt), strong=True),
            Column(tr("Name"), lambda each: each.name or each.hospital_number, widest=170),
            Column(tr("Trial"), lambda each: each.trial, muted=True, widest=150, optional=True),
            Column(tr("Stage"), lambda each: str(each.stage.label), order=self._progress, widest=150, optional=True),
            Column(tr("Verdict"), lambda each: _standing(each)[1], tone=lambda each: _standing(each)[0], widest=290),
            Column(
                tr("Next date"),
                lambda each: day_text(each.next_date),
                order=lambda each: each.next_date or date.max,
                note=self._next_event,
                widest=230,
            ),
            Column(
                tr("What blocks"), lambda each: "".join(map(str, each.blocks[:1])), note=_other_blocks, stretch=True
            ),
        ]

    def _next_event(self, each: WorklistRow) -> str:
        if each.next_date is None:
            return ""
        return tr("{event}, {when}", event=each.next_event, when=distance_text(each.next_date, self.workspace.today))

    def _progress(self, each: WorklistRow) -> int:
        """Stages sort in the order of their own trial's pathway, so those who have just begun come first."""
        return next((n for n, stage in enumerate(self._stages[each.protocol_id]) if stage.key == each.stage.key), 0)

    def _offer_stages(self) -> None:
        """Those of the chosen trial, or of all. A stage that several trials share is offered once, by all its names."""
        self._stages = {
            key: list(stages_of(each.pathway).values()) for key, each in self.workspace.protocols.all().items()
        }
        names: dict[str, list[str]] = {"": [tr("Any stage")]}
        for trial, stages in self._stages.items():
            for stage in stages if self.trial.value in ("", trial) else ():
                names.setdefault(stage.key, []).append(str(stage.label))
        self.stage.offer({key: " / ".join(dict.fromkeys(labels)) for key, labels in names.items()})

    def load(self) -> None:
        user, status, searching = self.workspace.user, self.status.value, bool(self.search.text().strip())
        for button in (self.refer, self.from_file, self.import_button):
            button.setVisible(user.may(Permission.RECORD))
        if not user.may(Permission.SEE_IDENTIFIERS):
            self.search.setPlaceholderText(tr("Search by number"))
        self.table.setColumnHidden(NAME_COLUMN, not user.may(Permission.SEE_IDENTIFIERS))
        self._offer_stages()
        if self.catching_up.go_on():
            # The old rows are taken away, so that yesterday's verdicts are never mistaken for today's.
            self.table.set_rows([])
            self.subtitle.clear()
            for widget in (self.table, self.empty, self.more):
                widget.hide()
            return
        page = self.workspace.worklist.page(
            search=self.search.text(),
            protocol_id=self.trial.value or None,
            stage=self.stage.value or None,
            verdict=Verdict(self.verdict.value) if self.verdict.value else None,
            status=AttemptStatus(status) if status not in ("", EVERYTHING) else None,
            # Someone who is searched for must be found even if they have left, or they would be referred twice.
            everything=status == EVERYTHING or searching,
            limit=self._limit,
        )
        self.table.setVisible(bool(page.rows))
        self.empty.setVisible(not page.rows)
        self.more.setVisible(page.total > len(page.rows))
        self.table.set_rows(page.rows)
        day = self.workspace.today
        self.subtitle.setText(trn("{count} listed, as of {day}", "{count} listed, as of {day}", page.total, day=day))
        if searching or any(each.value for each in (self.trial, self.stage, self.verdict, self.status)):
            self.empty.say(tr("Nobody matches"), tr("Change the search or the filters."))
        else:
            advice = tr("Start with New referral. It needs only the trial.") if user.may(Permission.RECORD) else ""
            self.empty.say(tr("No open candidates"), advice)

    def open_case_file(self, file: Path) -> None:
        with self.message.reporting():
            self._open(CaseFileDialog(self, self.workspace, file))

    def import_file(self, content: Offered | None = None) -> None:
        from ui.pages.importing.dialog import ImportDialog  # Imported late, since the file readers are slow to load.

        dialog = ImportDialog(self, self.workspace, trial=self.trial.value)
        dialog.open_requested.connect(self.open_requested)
        dialog.typing_requested.connect(self.attaching_requested)
        dialog.open()
        if content:
            dialog.take(content)

    def _show_failure(self, cause: str) -> None:
        self.message.say(cause, Tone.BAD)

    def _ask_for_file(self) -> None:
        ask_file(self, tr("Open a case file"), tr("Case files (*.yaml *.yml *.json *.jsonl)"), self.open_case_file)

    def _open(self, dialog: IdentityForm) -> None:
        dialog.opened.connect(self.open_requested)
        dialog.open()

    def _open_row(self, each: WorklistRow) -> None:
        self.open_requested.emit(each.attempt_id)

    def _open_only_match(self) -> None:
        if len(self.table.rows) == 1:
            self._open_row(self.table.rows[0])
        else:
            self.table.setFocus()

    def _show_more(self) -> None:
        self._limit += ROWS_AT_ONCE
        self.refresh()


def _standing(each: WorklistRow) -> tuple[Tone, str]:
    if each.standing:
        return Tone.BAD, each.standing.label
    if each.verdict is None:
        return Tone.NEUTRAL, each.status.label
    if each.verdict_apart_from_consent and each.verdict_apart_from_consent != each.verdict:
        label = tr("{verdict} apart from consent", verdict=verdict_label(each.verdict_apart_from_consent))
        return tone_of_verdict(each.verdict), label
    label = verdict_label(each.verdict)
    # Without the checkpoint's name, someone who was just signed as eligible would seem to have become incomplete.
    if each.checkpoint != SCREENING:
        label = tr("{verdict} for {checkpoint}", verdict=label, checkpoint=in_sentence(each.checkpoint_label))
    return tone_of_verdict(each.verdict), label


def _other_blocks(each: WorklistRow) -> str:
    others = each.blocks[1:]
    text = str(joined("semicolon", others))
    return trn("{count} more: {all}", "{count} more: {all}", len(others), all=text) if len(others) > 2 else text
