"""The page that lists what a monitor would find. It reads in the background, and then filters what it has read."""

from functools import partial
from typing import NamedTuple

from criteria.base.messages import tr
from screener.queries.readiness import Gap, GapKind, TrialReadiness
from screener.reports.listing import Listing
from screener.reports.monitoring import checked_text, listed_kinds, readiness_listing
from screener.workspace import Workspace
from ui.kit.page import SlowPage
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import Filter, SearchField
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import EmptyState
from ui.kit.widgets.record import attempt_name, trial_names
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label

_TONES = {GapKind.OPEN_QUERY: Tone.REVIEW, GapKind.NO_SOURCE: Tone.MISSING}


class _GapCount(NamedTuple):
    kind: GapKind | None  # None stands for all of them.
    total: int

    @property
    def tone(self) -> Tone:
        if not self.total:
            return Tone.GOOD
        return _TONES.get(self.kind, Tone.BAD) if self.kind else Tone.INFO


class ReadinessPage(SlowPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.readiness: TrialReadiness | None = None
        self._asked: object = None
        self.trial = Filter(tr("Trial"), {}, self.refresh)
        self.search = SearchField(tr("Search what was found"), tr("Search by candidate, test or criterion"))
        self.search.textChanged.connect(self._show)
        self.kinds = Table(tr("What is looked for"), _count_columns(), lambda each: each.kind)
        self.kinds.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 27 + 110)
        self.kinds.selected.connect(self._show)
        self.table = Table(tr("What was found"), self._columns(), lambda gap: (gap.attempt.id, gap.key, gap.text))
        self.table.opened.connect(lambda gap: self.field_requested.emit(gap.attempt.id, gap.key, gap.checkpoint))
        self.search.went_down.connect(self.table.setFocus)
        self.kinds.opened.connect(lambda _: self.table.setFocus())
        self.empty = EmptyState()
        self.export_button, self.print_button = (
            Button(tr("Export CSV…"), self._export),
            Button(tr("Print…"), self._print),
        )
        self.print_button.give_shortcut("Ctrl+P")
        scope = tr("Referrals who never consented or had a step are not looked at, apart from their queries.")
        left = column((self.kinds, 1), Label(scope, "small", wrap=True))
        body = row(left, (column((self.table, 1), (self.empty, 1)), 1), spacing=10)
        buttons, filters = (self.export_button, self.print_button), row(self.trial, (self.search, 1))
        self.lay_out(tr("Ready for a visit"), buttons, filters, (body, 1), self.task, self.stopped)
        self.empty.hide()
        self.first_stop = self.trial

    def load(self) -> None:
        self.trial.offer(trial_names(self.workspace))
        if not self.trial.value:
            self.task.abandon()
            self.put_away(tr("Your account covers no trial. An administrator can add one."))
            return
        if self._asked != (asked := (self.trial.value, self.workspace.user)):  # A change of role may hide the names.
            self._asked = asked
            self.put_away(tr("Working it out…"))
        self.read(partial(self.workspace.readiness.of_trial, self.trial.value), self._take)

    def refresh(self) -> None:
        """On coming back to the page, its old rows may be out of date, and must not be printed."""
        self._allow_output(False)
        super().refresh()

    def put_away(self, why: str) -> None:
        self.readiness = None
        self._allow_output(False)
        self.kinds.set_rows([])
        self.table.set_rows([])
        self.table.show()
        self.empty.hide()
        self.subtitle.setText(why)

    def _allow_output(self, is_allowed: bool) -> None:
        self.print_button.setEnabled(is_allowed)
        self.export_button.setEnabled(is_allowed)

    def _take(self, readiness: TrialReadiness) -> None:
        self.readiness = readiness
        self._allow_output(True)
        self.subtitle.setText(checked_text(readiness))
        counts = (_GapCount(kind, readiness.counts[kind]) for kind in listed_kinds(readiness))
        self.kinds.set_rows([_GapCount(None, len(readiness.gaps)), *counts])
        if self.kinds.current() is None:
            self.kinds.selectRow(0)

    @property
    def _kind(self) -> GapKind | None:
        return chosen.kind if (chosen := self.kinds.current()) else None

    def _show(self) -> None:
        if self.readiness is None:
            return
        kind = self._kind
        shown = [gap for gap in self.readiness.gaps if kind in (None, gap.kind)]
        if self.search.text().strip():
            shown = [gap for gap in shown if self.search.matches(gap.attempt.number, self._name(gap), str(gap.text))]
        self.table.set_rows(shown)
        self.table.setVisible(bool(shown))
        self.empty.setVisible(not shown)
        if not self.readiness.candidates and not self.readiness.gaps:
            self.empty.say(tr("Nothing to look at yet"), tr("Nobody has consented to this trial."))
        elif not self.readiness.gaps:
            advice = tr(
                "Every deciding value has a source, no query is open, every failure is signed, every decision stands, "
                "and consent came first."
            )
            self.empty.say(tr("Nothing to find"), advice)
        elif kind and not self.readiness.counts[kind]:
            self.empty.say(tr("Nothing of this kind"), tr("Choose another kind at the left."))
        else:
            self.empty.say(tr("Nothing matches"), tr("Change the search."))

    def _name(self, gap: Gap) -> str:
        return self.readiness.names.get(gap.attempt.person_id, "") if self.readiness else ""

    def _columns(self) -> list[Column[Gap]]:
        return [
            Column(
                tr("Candidate"),
                lambda gap: attempt_name(gap.attempt.number, gap.attempt.ordinal),
                order=lambda gap: (gap.attempt.serial, gap.attempt.ordinal),
                note=self._name,
                strong=True,
            ),
            Column(tr("What"), lambda gap: str(gap.text), note=lambda gap: gap.kind.label, stretch=True, narrowest=260),
        ]

    def listing(self) -> Listing:
        assert self.readiness is not None, "The buttons are disabled until it has been read."
        filters = [self._kind.label] if self._kind else []
        # The search itself is not printed, because it may be a name and the paper must have none.
        filters += [tr("Only the rows found by a search")] if self.search.text().strip() else []
        return readiness_listing(self.readiness, self.table.rows, filters)

    def _print(self) -> None:
        from ui.printing.commands import preview_table  # Imported late, since printers are slow to load.

        preview_table(self, self.workspace, self.listing())

    def _export(self) -> None:
        from ui.printing.commands import export_table

        listing = self.listing()
        export_table(self, self.workspace, listing.file_name, lambda _: listing, self.message)


def _count_columns() -> list[Column[_GapCount]]:
    return [
        Column(tr("Looked for"), lambda each: each.kind.label if each.kind else tr("Everything"), stretch=True),
        Column(tr("Found"), lambda each: f"{each.total:,}", tone=lambda each: each.tone, order=lambda each: each.total),
    ]
