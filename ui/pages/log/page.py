"""One trial's logs, flow and reasons, as they stand or as they stood at a cut-off."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QStackedWidget, QTabBar

from criteria.base.messages import tr
from screener.accounts.roles import Permission
from screener.base.progress import Progress
from screener.queries.log import CodeRow, TrialLog
from screener.reports import logs
from screener.reports.charts import CountSpot, draw_flow, draw_reasons, flow_report, reasons_report
from screener.reports.report import as_of_label
from screener.workspace import Workspace
from ui.kit.dialogs.form import optional_day
from ui.kit.editors.date_edit import DateEdit
from ui.kit.page import SlowPage
from ui.kit.widgets.choosers import Filter
from ui.kit.widgets.layouts import order_tabs, row
from ui.kit.widgets.record import trial_names
from ui.kit.widgets.text import Button, Label
from ui.pages.log import columns
from ui.pages.log.tabs import ChartTab, RowsTab, Tab

if TYPE_CHECKING:
    from ui.pages.log.outputs import Outputs


class LogPage(SlowPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.log: TrialLog | None = None
        # The cut-off as it was last confirmed. The page can reload at any time, also while another is half typed.
        self._day: date | None = None
        self._asked: object = None
        self._has_codes = False
        self.trial = Filter(tr("Trial"), {}, self.refresh)
        self.cut_off = DateEdit(tr("Cut-off"), lambda: workspace.today)
        self.cut_off.setAccessibleDescription(tr("Shows what had been recorded by the end of that day."))
        self.cut_off.setPlaceholderText(tr("None"))
        self.cut_off.editingFinished.connect(self._follow_cut_off)
        self.cut_off.picked.connect(self._follow_cut_off)
        self._make_tabs()
        self._make_buttons()
        choosing = row(self.tabs, None, self.trial, Label(tr("Cut-off"), "muted"), self.cut_off)
        self.lay_out(tr("Log"), self._buttons, choosing, (self._stack, 1), self.task, self.stopped)
        order_tabs(self, *self._tabs, self.task, self.stopped)
        self.first_stop = self.tabs

    def _make_tabs(self) -> None:
        self.screening = RowsTab(
            tr("Screening log"),
            columns.screening_columns(),
            lambda log, _: logs.screening_listing(log),
            columns.screening_choices(),
            tr("Search by number, reason, date or investigator"),
        )
        self.flow = ChartTab(tr("Flow"), draw_flow, flow_report)
        self.reasons = ChartTab(tr("Reasons"), draw_reasons, reasons_report)
        self.pre_screening = RowsTab(
            tr("Pre-screening log"),
            columns.pre_screening_columns(),
            lambda log, _: logs.pre_screening_listing(log),
            columns.pre_screening_choices(),
            tr("Search by number, reason or date"),
        )
        hint = tr("Search by number, name or hospital number")
        self.codes = RowsTab(tr("Code list"), columns.code_columns(), logs.code_listing, [], hint)
        self._tabs: tuple[Tab, ...] = (self.screening, self.flow, self.reasons, self.pre_screening, self.codes)
        self.tabs, self._stack = QTabBar(expanding=False, usesScrollButtons=False), QStackedWidget()
        self.tabs.setAccessibleName(tr("View"))
        for tab in self._tabs:
            self.tabs.addTab(tab.accessibleName())
            self._stack.addWidget(tab)
            tab.save_requested.connect(self._output(lambda outputs: outputs.save(self._shown)))
            tab.print_requested.connect(self._output(lambda outputs: outputs.preview(self._shown)))
        for rows in (self.screening, self.pre_screening, self.codes):
            rows.open_requested.connect(self.open_requested)
        for chart in (self.flow, self.reasons):
            chart.chosen.connect(self._open_count)
        self.tabs.currentChanged.connect(self._show_tab)

    def _make_buttons(self) -> None:
        more, self.menu = Button(tr("More")), QMenu(self)
        more.setMenu(self.menu)
        more.setMinimumWidth(more.sizeHint().width() + 14)
        output, add = self._output, self.menu.addAction
        add(tr("Screening log with notes…"), output(lambda outputs: outputs.save_whole_log(with_notes=True)))
        add(tr("Packet of recent changes…"), output(lambda outputs: outputs.save_recent_packet()))
        add(tr("SDTM datasets…"), output(lambda outputs: outputs.save_sdtm()))
        self._everything = add(tr("Everything, as JSON…"), output(lambda outputs: outputs.save_everything()))
        packet = Button(tr("Monitor's packet…"), output(lambda outputs: outputs.save_packet()))
        packet.setToolTip(tr("One PDF with today's log, every signed summary and each record's history"))
        sponsor = Button(
            tr("Sponsor's log…"), output(lambda outputs: outputs.save_whole_log(with_notes=False)), "primary"
        )
        sponsor.setToolTip(tr("The whole screening log, with no identifiers and no free text"))
        self._buttons = (more, packet, sponsor)

    @property
    def _shown(self) -> Tab:
        return self._tabs[self.tabs.currentIndex()]

    def load(self) -> None:
        may_identify = self.workspace.user.may(Permission.SEE_IDENTIFIERS)
        self.tabs.setTabVisible(self._tabs.index(self.codes), may_identify)
        self._everything.setVisible(may_identify)
        self.trial.offer(trial_names(self.workspace))
        if not self.trial.value:
            self.task.abandon()
            self.put_away(tr("Your account covers no trial. An administrator can add one."))
            return
        log, asked = self.workspace.log, (self.trial.value, self._day)
        if asked != self._asked:
            self._asked = asked
            self.put_away(tr("Working it out…"))
        # The names take as long to read as the whole log, so they are read only for the tab that shows them.
        with_codes = self._has_codes = may_identify and self._shown is self.codes

        def read(progress: Progress) -> Callable[[], None]:
            found = log.of_trial(*asked, progress, from_cache=True)
            people = log.code_list(found) if with_codes else ()
            # The totals are slow and cached. Reading them here keeps the counting off the window's thread.
            _ = found.totals
            return partial(self._take, found, people)

        self.read(read, lambda show: show())

    def put_away(self, why: str) -> None:
        self.log = None
        self.subtitle.setText(why)
        for part in (self._stack, *self._buttons):
            part.setEnabled(False)
        for rows in (self.screening, self.pre_screening, self.codes):
            rows.show_all()
            rows.table.set_rows([])

    def _take(self, log: TrialLog, people: Sequence[CodeRow]) -> None:
        self.log = log
        self.subtitle.setText(str(as_of_label(self.log)))
        for part in (self._stack, *self._buttons):
            part.setEnabled(True)
        for tab in self._tabs:
            tab.show_log(self.log, people)

    def _follow_cut_off(self) -> bool:
        """Load the log again if another cut-off has been typed. Returns whether the log on show already obeys it."""
        with self.message.reporting():
            before, self._day = self._day, optional_day(self.cut_off)
            if self._day == before:
                return True
            self.load()
        return False

    def _show_tab(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        if self._shown is self.codes and not self._has_codes:
            self.put_away(tr("Working it out…"))
            self.refresh()

    def _open_count(self, spot: CountSpot) -> None:
        tab = self.screening if all(each.consents for each in spot.rows) else self.pre_screening
        self.tabs.setCurrentIndex(self._tabs.index(tab))
        tab.narrow_to(spot)

    def _output(self, act: Callable[["Outputs"], object]) -> Callable[[], None]:
        """Make the slot for a button that saves or prints."""

        def slot() -> None:
            from ui.pages.log.outputs import Outputs  # The printing code is slow to import, and seldom needed.

            with self.message.reporting():
                # A cut-off that is unreadable or not yet applied stops the output, which would seem to have obeyed it.
                if self._follow_cut_off() and self.log:
                    act(Outputs(self, self.log, self._day))

        return slot
