"""The candidate's page: it lays out the parts, and keeps them in step with the record."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from criteria.base.citations import Citation
from criteria.base.messages import tr
from criteria.base.statuses import SCREENING
from screener.importers.source import Source
from screener.queries.monitoring import ENTRY_KEY, QUERY_KEY
from screener.record.terms import DocumentKind
from screener.workspace import Workspace
from ui.kit.remembered import Panes
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, holding, order_tabs, row, tab_stops
from ui.kit.widgets.text import Button, Label
from ui.pages.candidate.candidate_actions import CandidateActions
from ui.pages.candidate.citing import open_clear_of_page
from ui.pages.candidate.criteria_panel import CriteriaPanel
from ui.pages.candidate.documents.beside import BesideForm
from ui.pages.candidate.documents.intake import Intake, is_document
from ui.pages.candidate.form import CheckpointForm
from ui.pages.candidate.header import Header, VerdictLine
from ui.pages.candidate.notices import Notices
from ui.pages.candidate.record import OpenRecord, Unsent
from ui.pages.candidate.report.sections import REPORT_DRAFT, ResultSections
from ui.pages.candidate.section import Completion, ListedPanel, SectionList, unsaved
from ui.pages.candidate.verification.signs import verification_tally
from ui.pages.candidate.visit_fields import visit_fields
from ui.pages.importing.dropping import Offered
from ui.pages.plan.panel import PlanPanel

if TYPE_CHECKING:
    from ui.pages.candidate.documents.attaching import Attacher
    from ui.pages.candidate.verification.panel import VerificationPanel

NARROWEST_CRITERIA, SHORTEST_WITH_HINTS = 300, 580


class CandidatePage(QWidget):
    back_requested = Signal()
    open_requested = Signal(int)

    def __init__(self, workspace: Workspace, attempt_id: int, unsent: Unsent | None = None) -> None:
        """`unsent` is filled in by the page, and is for the caller to keep until it opens this attempt again."""
        super().__init__()
        self.record = record = OpenRecord(workspace, attempt_id, self)
        record.unsent = {} if unsent is None else unsent
        self.dialogs = CandidateActions(self, workspace, attempt_id)
        self.header, self.notices = Header(record, self.dialogs, self._was_up_to_date), Notices(record)
        self.verdict, self.sections, self.criteria = VerdictLine(record), SectionList(), CriteriaPanel()
        # These are listed after the form's sections, by title. Each is built when it is first shown.
        self.reports = ResultSections(record)
        self._panels = {
            tr("Documents"): ListedPanel("document", self._build_documents),
            **self.reports.panels(),
            tr("Source verification"): ListedPanel("lens", self._build_verification),
            tr("Plan"): ListedPanel("calendar", self._build_plan),
        }
        self._built_panels: dict[str, QWidget] = {}
        self.plan: PlanPanel | None = None  # It takes the criteria's room too.
        self.verification: VerificationPanel | None = None  # So does this, but it leaves room for a document.
        self._documents: QWidget | None = None
        self._attacher: Attacher | None = None
        self._stack = QStackedWidget()
        self._is_narrow = self._is_criterias_turn = False
        self._lay_out()
        self._connect()
        self._build_form()

    def _lay_out(self) -> None:
        keys = tr("Y, N or U answers\nEnter goes on, Esc undoes\nSpace presses a button\nF8: next needed, F6: criteria")
        self.key_hints = Label(keys, "small")
        self.turn = Button("", self._switch_pane)
        self.turn.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.criteria.setMinimumWidth(NARROWEST_CRITERIA)
        self._stack.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 60 + 210)
        self.panes = Panes("candidate", (self._stack, 2), (self.criteria, 1))
        self.beside = BesideForm(self.record, self.panes, self.sections)
        self._left = holding(column((self.sections, 1), self.beside.recall, self.turn, self.key_hints))
        body = row(self._left, (self.beside, 1), spacing=10)
        layout = column(self.header, self.verdict, self.notices, (body, 1))
        layout.setContentsMargins(14, 8, 14, 10)
        self.setLayout(layout)
        self._least_width = self.sections.maximumWidth() + self._stack.minimumWidth() + 38
        # The layout would insist on room for both panes, and the page could then never become narrow.
        self.setMinimumWidth(self._least_width)

    def _connect(self) -> None:
        self.record.reloaded.connect(self._show_record)
        self.record.failed.connect(self.notices.tell)
        self.record.unsaved_changed.connect(self._show_progress)
        self.record.history_wanted.connect(self.dialogs.history)
        self.record.report_wanted.connect(self.enter_report)
        self.record.list_wanted.connect(self.take_medications)
        self.record.query_wanted.connect(self._go_to_verification)
        self.beside.changed.connect(self._show_or_hide_document)
        self.beside.wanted.connect(self._make_room_for_document)
        Intake(self).received.connect(self.attach)
        self.dialogs.medications_found.connect(self.take_medications)
        self.dialogs.typing_requested.connect(self.attach)
        self.dialogs.imported.connect(self._show_imported)
        self.dialogs.opened.connect(self.open_requested)
        self.header.back_requested.connect(self.back_requested)
        self.header.strip.chosen.connect(self.show_checkpoint)
        self.verdict.day_changed.connect(self._show_record)
        self.sections.currentRowChanged.connect(self._show_section)
        self.sections.clicked.connect(lambda: self._give_turn(to_criteria=False))
        self.sections.opened.connect(self._enter_section)
        self.criteria.field_wanted.connect(self._go_to_any)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._focus_moved)
        for keys, action in (
            (QKeySequence("Ctrl+PgDown"), partial(self._step_section, 1)),
            (QKeySequence("Ctrl+PgUp"), partial(self._step_section, -1)),
            (QKeySequence("Ctrl+T"), self.enter_report),
            (QKeySequence("F6"), self._switch_pane),
            (QKeySequence("F7"), self._switch_document),
            (QKeySequence("F8"), self.go_to_next_needed),
        ):
            QShortcut(keys, self, action, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # A focus proxy would do the same, but Tab would then jump straight to it and skip the header.
        self._rest_focus()

    def _rest_focus(self) -> None:
        """On the list of sections, or on what stands in for it."""
        bar = self.beside.bar
        (bar.sections if bar and self.beside.hides_sections else self.sections).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        if self._attacher:
            QTimer.singleShot(0, self, self._attacher.resume)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._is_narrow = self.width() < self._least_width + self.panes.handleWidth() + NARROWEST_CRITERIA
        self._arrange()

    def take_medications(self, content: Source | str) -> None:
        """Opens the review of a whole list. With no text, it asks for one."""
        from ui.pages.candidate.pasting.dialog import ListDialog  # Imported late, since few visits need it.

        dialog = ListDialog(self, self.record)
        open_clear_of_page(dialog, self.record.citing)
        if content:
            dialog.take(content)

    def enter_report(self) -> None:
        if self.record.may_write and self.reports.report_title in self._panels:
            self._rest_focus()
            self._turn_to_panel(self.reports.report_title)
            self._enter_section()

    def take_dropped(self, content: Offered) -> None:
        if isinstance(content, Source) or (isinstance(content, Path) and is_document(content)):
            self.attach([content])
        else:
            self.dialogs.import_results(content)

    def attach(self, sources: Iterable[Source | Path], kind: DocumentKind | None = None) -> None:
        """Shows each file in turn and asks what it is. Once attached, it is shown beside the form."""
        from ui.pages.candidate.documents.attaching import Attacher  # The libraries that open documents are large.

        if self.record.view.void_reason:
            self.notices.tell(tr("This record was voided and cannot be changed."))
        elif not self.record.may_cite:
            self.notices.tell(tr("Your account may not attach documents."))
        elif self.commit_pending():
            if self._attacher is None:
                self._attacher = Attacher(self, self.record, self.dialogs.import_results)
                self._attacher.attached.connect(self._show_attached)
            self._attacher.take(sources, kind)

    def _show_attached(self, number: int, was_there: bool) -> None:
        self.beside.open(Citation(number, 1))
        if was_there:
            self.notices.tell(tr("That file was attached already, as document {n}.", n=str(number)), Tone.INFO)
        elif self._is_to_be_typed(number):
            self.enter_report()

    def _is_to_be_typed(self, number: int) -> bool:
        """Whether it is a report, and nothing else is in hand. A draft in the grid would lend it the wrong date."""
        row, kinds = self.sections.currentRow(), {each.number: each.kind for each in self.record.documents}
        is_idle = (row == 0 or self._stack.currentWidget() is self._documents) and not self.record.draft(REPORT_DRAFT)
        return is_idle and kinds.get(number) is DocumentKind.LAB_REPORT

    def _show_imported(self, outcome: str) -> None:
        self.refresh()
        self.notices.tell(outcome, Tone.GOOD)

    def refresh(self) -> None:
        self.record.reload()

    def follow(self) -> None:
        """Show a change that was made in a dialog, in another copy of the app, or by the turn of the day."""
        self.record.reload(from_elsewhere=True)

    def _was_up_to_date(self) -> bool:
        """News from another copy of the app can take a second to arrive. If there is some, show it and say so."""
        shown = self._on_show()
        if not self.record.reload(from_elsewhere=True):
            return False
        if shown != self._on_show():
            self.notices.tell(tr("This record has just changed. Look at it again before you go on."))
            return False
        return True

    def _on_show(self) -> object:
        record, view = self.record, self.record.view
        criteria = [(result.code, result.status, result.explanation) for result in record.assessment.criteria]
        return view.last_news, view.status, view.decisions, record.protocol.digest, record.as_of, criteria

    def commit_pending(self) -> bool:
        """Keep whatever is half typed as a draft. If that fails, go to the field and return False."""
        kept = [field.keep_draft() for field in self.form.fields.values()]
        if not all(kept):
            self.form.go_to(list(self.form.fields)[kept.index(False)])
        elif title := self.reports.with_lost_draft():
            self._turn_to_panel(title)
            return False
        return all(kept)

    def show_checkpoint(self, checkpoint: str) -> None:
        if checkpoint != self.record.checkpoint and self.commit_pending():
            self.record.look_at(checkpoint, self.record.chosen_day)
            self._replace_form()

    def go_to(self, key: str, checkpoint: str) -> None:
        """`key` is anything that a criterion can need: a fact, a milestone, the medications or their review.

        It may also be the key of a query or of one entry, which are in the list for source verification.
        """
        self.show_checkpoint(checkpoint)
        if key.startswith((QUERY_KEY, ENTRY_KEY)):
            self._go_to_verification(key)
        else:
            self._go_to_any([key])

    def _go_to_verification(self, key: str) -> None:
        self._rest_focus()  # Leaving the field that is being typed in commits it as usual.
        self._turn_to_panel(tr("Source verification"))
        if self.verification:
            self.verification.go_to(key)

    def go_to_next_needed(self) -> None:
        keys = list(self.form.keys)
        after = next((keys.index(key) + 1 for key, field in self.form.fields.items() if field.has_focus), 0)
        if wanted := next(filter(self.form.wants, keys[after:] + keys[:after]), None):
            self.form.go_to(wanted)

    def _go_to_any(self, keys: list[str]) -> None:
        on_screening = {fact.key for fact in self.record.protocol.facts_at(SCREENING)}
        for key in keys:
            if key not in self.form.keys and key in on_screening:
                # A screening criterion can fail again at a later checkpoint, whose form does not have its fields.
                self.show_checkpoint(SCREENING)
            if key in self.form.keys:
                self.form.go_to(key)
                return

    def _build_form(self) -> None:
        self._form_is_for = self.record.protocol, self.record.may_write
        self.form = CheckpointForm(self.record, visit_fields(self.record, self.dialogs.identity, self._ask_for_consent))
        self.form.section_wanted.connect(self._turn_to_section)
        self.form.finished.connect(self.header.print.setFocus)
        self._stack.addWidget(self.form)
        icons = {title: panel.icon for title, panel in self._panels.items()}
        self.sections.set_titles([str(outline.title) for outline in self.form.outlines], icons)
        self.sections.setCurrentRow(next((index for key, index in self.form.keys.items() if self.form.wants(key)), 0))
        self._show_record()

    def _ask_for_consent(self) -> None:
        self.dialogs.consent(self.record)

    def _replace_form(self) -> None:
        old = self.form
        had_focus = (focused := self.focusWidget()) and self._stack.isAncestorOf(focused)
        # Hide it before moving the focus, which would otherwise count as leaving a field and save what is half typed.
        old.hide()
        if had_focus:
            self._rest_focus()
        self._stack.removeWidget(old)
        old.deleteLater()
        self._build_form()

    def _show_record(self, hold_still: bool = False) -> None:
        record = self.record
        protocol, could_write = self._form_is_for
        if record.protocol is not protocol or record.may_write != could_write:
            # An amendment, a closure or a change of role calls for other fields. Typing is carried over as drafts.
            self.commit_pending()
            old, focused, panel = self.form, self.focusWidget(), self._panel_at(self.sections.currentRow())
            self._replace_form()
            if panel:
                self._turn_to_panel(panel)
                if focused:
                    (focused.setFocus if focused.isVisibleTo(self) else self._enter_section)()
            else:
                self.form.take_over_from(old, focused)
            return
        self.setAccessibleName(record.view.number)
        self._arrange()
        self.header.refresh()
        self.verdict.refresh()
        self.notices.refresh()
        self.form.refresh(hold_still=hold_still)
        self.criteria.show_assessment(record.assessment)
        self.criteria.show_provenance(record.protocol.provenance, record.view.criteria_verified)
        self._show_plan()
        self._show_progress()
        self._order_tabs()

    def _show_progress(self) -> None:
        for index in range(len(self.form.outlines)):
            self.sections.show_progress(index, self.form.progress(index))
        readable = sum(each.is_readable for each in self.record.documents)
        tallies = {
            **self.reports.progress(),
            tr("Documents"): Completion(None, str(readable or "")),
            tr("Source verification"): unsaved()
            if self.record.unsent
            else Completion(*verification_tally(self.record)),
        }
        for index, title in enumerate(self._panels, len(self.form.outlines)):
            self.sections.show_progress(index, tallies.get(title, Completion()))
        self.beside.show_sections()

    def _show_plan(self) -> None:
        if self.plan:
            self.plan.show_plan(self.record.assessment, self.record.may_write, self.record.view.revision)

    def _build_plan(self) -> QWidget:
        self.plan = PlanPanel(self.record.workspace, self.record.attempt_id, self.record.assessment)
        self.plan.save_ended.connect(self.refresh)
        self._show_plan()
        return self.plan

    def _build_documents(self) -> QWidget:
        from ui.pages.candidate.documents.section import DocumentsSection

        self._documents = DocumentsSection(self.record, self.attach)
        return self._documents

    def _build_verification(self) -> QWidget:
        from ui.pages.candidate.verification.panel import VerificationPanel

        self.verification = VerificationPanel(self.record)
        return self.verification

    def _panel_at(self, index: int) -> str:
        """Its title, which is empty for a section of the form."""
        return dict(enumerate(self._panels, len(self.form.outlines))).get(index, "")

    def _turn_to_panel(self, title: str) -> None:
        self.sections.setCurrentRow(len(self.form.outlines) + list(self._panels).index(title))

    @property
    def panel(self) -> QWidget | None:
        """The one that is on show in the form's place."""
        return shown if (shown := self._stack.currentWidget()) is not self.form else None

    def _show_section(self, index: int) -> None:
        if (title := self._panel_at(index)) and title not in self._built_panels:
            self._built_panels[title] = self._panels[title].build()
            self._stack.addWidget(self._built_panels[title])
        self._stack.setCurrentWidget(self._built_panels.get(title, self.form))
        self._give_turn(to_criteria=False)
        if index >= 0 and not title:
            self.form.turn_to(index)
        self._order_tabs()

    @property
    def _shows_plan(self) -> bool:
        return self.plan is not None and self._stack.currentWidget() is self.plan

    @property
    def _hides_criteria(self) -> bool:
        return self.panel is not None and self.panel in (self.plan, self.verification)

    def _give_turn(self, *, to_criteria: bool) -> None:
        self._is_criterias_turn = to_criteria
        self.beside.give_form_its_turn()
        self._arrange()

    def _arrange(self) -> None:
        """With no room for them side by side, the form and the criteria take turns."""
        only_criteria = self._is_narrow and self._is_criterias_turn
        beside, focused = self.beside, self.focusWidget()
        spare = self.width() - self._least_width + self.sections.maximumWidth()
        beside.arrange(spare, has_room=not (only_criteria or self._shows_plan))
        self._stack.setHidden(only_criteria)
        self.criteria.setVisible(only_criteria or not (self._is_narrow or self._hides_criteria or beside.is_on_show))
        self._left.setHidden(beside.hides_sections)
        if beside.pane and focused and not focused.isVisibleTo(self) and not self.form.isAncestorOf(focused):
            self._rest_focus()  # It was in what the document has just displaced, or in the document itself.
        self.turn.setVisible(self._is_narrow)
        self.turn.rename(tr("Hide the criteria (F6)") if only_criteria else tr("Show the criteria (F6)"))
        self.key_hints.setVisible(self.record.may_write and self.height() >= SHORTEST_WITH_HINTS)

    def _order_tabs(self) -> None:
        middle = self.beside.bar, self.panel or self.form.current
        order_tabs(self.header, self.verdict, self.notices, self._left, *middle, self.criteria, self.beside.pane)

    def _show_or_hide_document(self) -> None:
        self._arrange()
        self._order_tabs()

    def _make_room_for_document(self) -> None:
        if self._shows_plan:
            self._turn_to_panel(tr("Documents"))
        self._is_criterias_turn = False
        self._show_or_hide_document()

    def _switch_document(self) -> None:
        if self.beside.is_on_show or any(each.may_open for each in self.record.documents):
            self.beside.switch()
        else:
            self._turn_to_panel(tr("Documents"))

    def _turn_to_section(self, index: int) -> None:
        self._give_turn(to_criteria=False)
        self.sections.setCurrentRow(index)

    def _enter_section(self) -> None:
        self._give_turn(to_criteria=False)
        if self.sections.currentRow() < len(self.form.outlines):
            self.form.current.enter()
        elif content := self.reports.content(self._panel_at(self.sections.currentRow())):
            content.enter()
        else:
            stops = (stop for stop in tab_stops(self.panel) if stop.isVisible() and stop.isEnabled())
            next(stops, self.sections).setFocus(Qt.FocusReason.TabFocusReason)

    def _step_section(self, by: int) -> None:
        self._rest_focus()
        self.sections.setCurrentRow((self.sections.currentRow() + by) % self.sections.count())
        self._enter_section()

    def _switch_pane(self) -> None:
        focused = self.focusWidget()
        if self._is_narrow:
            to_criteria = not self._is_criterias_turn
        else:
            to_criteria = not (self._hides_criteria or (focused and self.criteria.isAncestorOf(focused)))
        # Move the focus before hiding the form, so that the field being typed in is committed as usual.
        self._rest_focus()
        if to_criteria and not self._is_narrow:
            self.beside.put_aside()
        self._give_turn(to_criteria=to_criteria)
        if to_criteria:
            self.criteria.enter()

    def _focus_moved(self) -> None:
        if self.isVisible():
            self.form.current.follow_focus()
