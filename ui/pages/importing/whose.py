"""Asks whose results a file holds, when the file itself does not lead to a candidate."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal

from criteria.base.messages import tr
from criteria.base.text import folded
from screener.base.errors import WorkspaceError
from screener.base.progress import Cancelled
from screener.queries.worklist import WorklistRow, WorklistRows
from screener.workspace import Workspace
from ui.kit.background import Task
from ui.kit.widgets.choosers import SearchField
from ui.kit.widgets.layouts import FocusGroup, column, row
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button


class CandidatePicker(FocusGroup):
    picked = Signal(int)  # The attempt's id.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._trial = workspace, ""
        self.task = Task(self)
        shown: list[Column[WorklistRow]] = [
            Column(tr("Number"), lambda each: each.number, strong=True),
            Column(tr("Name"), lambda each: each.name, stretch=True),
            Column(tr("Hospital number"), lambda each: each.hospital_number),
            Column(tr("Trial"), lambda each: each.trial, muted=True),
        ]
        self.table = Table(tr("Candidates"), shown, lambda each: each.attempt_id)
        self.search = SearchField(tr("Find the candidate"), tr("Screening number, name or hospital number"))
        self.choose = Button(tr("Choose"), self.table.open_current)
        self.search.textChanged.connect(lambda: self._find(then_pick=False))
        self.search.returnPressed.connect(lambda: self._find(then_pick=True))
        self.search.went_down.connect(self.table.setFocus)
        self.table.selected.connect(lambda: self.choose.setEnabled(self.table.current() is not None))
        self.table.opened.connect(lambda chosen: self.picked.emit(chosen.attempt_id))
        self.setLayout(column(row((self.search, 1), self.choose), (self.table, 1)))

    def offer(self, trial: str) -> None:
        self._trial = trial
        self.search.clear()
        self.table.set_rows([])
        self._find(then_pick=False)

    def _find(self, *, then_pick: bool) -> None:
        find = partial(self._workspace.worklist.page, search=self.search.text(), protocol_id=self._trial or None)
        self.task.start_afresh(lambda progress: find(progress=progress), partial(self._show, then_pick))

    def _show(self, then_pick: bool, result: Callable[[], WorklistRows]) -> None:
        # If the window was locked meanwhile, the next key that is typed looks again.
        with suppress(Cancelled, WorkspaceError):
            rows, typed = result().rows, folded(self.search.text())
            self.table.when_empty = tr("No open candidate fits.")
            self.table.set_rows(sorted(rows, key=lambda each: each.number))
            fitting = [each for each in rows if folded(each.number) == typed] or rows
            if then_pick and typed and len(fitting) == 1:
                self.picked.emit(fitting[0].attempt_id)
