"""One user's pages, and the way between them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QFrame, QLineEdit, QMenu, QStackedWidget, QToolTip, QWidget
from shiboken6 import isValid

from criteria.base.messages import tr
from screener.accounts.roles import Permission, Role, User
from screener.actions.warnings import Concern
from screener.base.errors import WorkspaceError
from screener.base.progress import Cancelled
from screener.importers.source import Source
from screener.workspace import Workspace
from ui.kit.background import Task, after_the_rest
from ui.kit.changes import Changes
from ui.kit.dialogs.form import ReasonDialog
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import SearchField
from ui.kit.widgets.layouts import column, holding, row
from ui.kit.widgets.panels import Banner, brand
from ui.kit.widgets.text import Button, plain_tooltip
from ui.pages.accounts.page import ChangePasswordDialog
from ui.pages.help.menu import HelpButton
from ui.pages.importing.dropping import DropTarget, Offered
from ui.pages.worklist.page import WorklistPage
from ui.shell.idle import LOCK_KEYS

if TYPE_CHECKING:
    from ui.pages.candidate.page import CandidatePage
    from ui.pages.candidate.record import Unsent

WIDEST_NAME, SPACING = 140, 2
CLOCK_EVERY_MS = 15_000
HOME = "worklist"


@dataclass(frozen=True)
class Destination:
    key: str
    title: str
    page_class: str  # It is imported on first use, so that signing in does not wait for pages that nobody opens.
    permission: Permission = Permission.VIEW


def sections() -> list[Destination]:
    """The pages that the navigation bar offers, in order."""
    return [
        Destination(HOME, tr("Worklist"), "ui.pages.worklist.page:WorklistPage"),
        Destination("chase", tr("Chase list"), "ui.pages.chase.page:ChaseListPage"),
        Destination("log", tr("Log"), "ui.pages.log.page:LogPage"),
        Destination("readiness", tr("Ready for a visit"), "ui.pages.readiness.page:ReadinessPage"),
        Destination("protocols", tr("Protocols"), "ui.pages.protocols.page:ProtocolsPage"),
        Destination("audit", tr("Audit trail"), "ui.pages.audit.page:AuditPage"),
        Destination("backup", tr("Backup"), "ui.pages.backup.page:BackupPage"),
        Destination("accounts", tr("Accounts"), "ui.pages.accounts.page:AccountsPage", Permission.ADMINISTER),
    ]


class SiteWarnings(QWidget):
    """The warnings about the whole workspace, which stand above every page for as long as they hold."""

    def __init__(self, workspace: Workspace, go_to: Callable[[str], object], explain: Callable[[], object]) -> None:
        super().__init__()
        self._workspace = workspace
        self._answers = {
            Concern.CLOCK_BEHIND: Button(tr("The clock is right…"), self._accept_clock),
            Concern.BACKUP_AHEAD: Button(tr("Keep this record…"), self._accept_record),
        }
        self.banners = {concern: Banner("", Tone.BAD, button) for concern, button in self._answers.items()}
        self.banners[Concern.DAMAGED_ROWS] = Banner()
        self.banners[Concern.UPGRADE] = Banner("", Tone.BAD, Button(tr("Show the list"), partial(go_to, "upgrade")))
        self.banners[Concern.OFFER] = Banner("", Tone.INFO, Button(tr("See why"), explain))
        self.setLayout(column(*self.banners.values(), spacing=0))

    def refresh(self, section: str) -> None:
        texts = {warning.concern: warning.text for warning in self._workspace.warnings.current()}
        if section != HOME:
            texts.pop(Concern.OFFER, None)  # It can wait for weeks, so it stays in the first section.
        for concern, banner in self.banners.items():
            # Saying the same text again would make a screen reader read it out again.
            if banner.text() != (text := texts.get(concern, "")):
                banner.say(text, Tone.REVIEW if concern in (Concern.UPGRADE, Concern.OFFER) else Tone.BAD)
        for button in self._answers.values():
            button.setVisible(bool(texts) and self._workspace.user.may(Permission.ADMINISTER))

    def _accept_clock(self) -> None:
        intro = tr(
            "Check the date and time against another clock first. Entries made while the clock was ahead keep their "
            "times, so look over the dates that were entered then."
        )
        accept = self._workspace.warnings.accept_clock
        ReasonDialog(self, tr("The clock is right now"), tr("End the warning"), intro, accept).open()

    def _accept_record(self) -> None:
        intro = tr(
            "Two records cannot be merged, so first enter here whatever only the backup holds. Screening numbers that "
            "were given there will be given again. The backup is kept, and verifying will go on reporting it."
        )
        accept = self._workspace.warnings.accept_record
        ReasonDialog(self, tr("Go on with this record"), tr("End the warning"), intro, accept).open()


class NavigationBar(QFrame):
    lock_requested = Signal()
    switch_requested = Signal()

    def __init__(self, go_to: Callable[[str], object], change_password: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.buttons = {each.key: Button(each.title, partial(go_to, each.key)) for each in sections()}
        for button in self.buttons.values():
            button.setCheckable(True)
            # A click must leave the focus in the field being typed, in case the page cannot be left.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.account, self.lock = Button(""), Button(tr("Lock"), self.lock_requested.emit)
        self.account.setStyleSheet("padding-right: 22px")
        self.lock.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.lock.give_shortcut(LOCK_KEYS)
        menu = QMenu(self.account)
        menu.addAction(tr("Switch user"), self.switch_requested.emit)
        menu.addAction(tr("Change password…"), change_password)
        self.account.setMenu(menu)
        self.help = HelpButton(lambda: self.parentWidget() or self)
        self._brand = holding(brand(22, "heading"))
        self._brand.setContentsMargins(0, 0, 18, 0)
        layout = row(self._brand, *self.buttons.values(), None, self.help, self.account, self.lock, spacing=SPACING)
        layout.setContentsMargins(20, 6, 12, 6)
        self.setLayout(layout)

    def minimumSizeHint(self) -> QSize:
        """The product's name is not counted, because it is hidden when the buttons need its room."""
        return super().minimumSizeHint() - QSize(0 if self._brand.isHidden() else self._brand_width(), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._brand.setVisible(self.width() >= self.minimumSizeHint().width() + self._brand_width())
        return super().event(event)

    def _brand_width(self) -> int:
        return self._brand.sizeHint().width() + SPACING

    def show_user(self, user: User) -> None:
        self.account.rename(self.fontMetrics().elidedText(user.name, Qt.TextElideMode.ElideRight, WIDEST_NAME))
        self.account.setToolTip(plain_tooltip(", ".join(role.label for role in Role if role in user.roles)))
        allowed = [section.key for section in sections() if user.may(section.permission)]
        for key, button in self.buttons.items():
            button.setVisible(key in allowed)
            button.give_shortcut(f"Ctrl+{allowed.index(key) + 1}" if key in allowed[:9] else "")

    def mark(self, current: str) -> None:
        for key, button in self.buttons.items():
            button.setChecked(key == current)


class Desk(QWidget):
    """It is in use between `resume` and `suspend`, and follows the record only then."""

    idle_limit_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.login = workspace, workspace.login
        self.is_practice = workspace.settings.is_practice
        self.idle_minutes = workspace.settings.idle_minutes
        self.candidate: CandidatePage | None = None
        upgrade = Destination("upgrade", "", "ui.pages.audit.upgrade:UpgradePage")  # Only its warning leads there.
        self._sections = {section.key: section for section in (*sections(), upgrade)}
        self._section = HOME
        self._pages: dict[str, Page] = {}
        self._day: date | None = None
        self._hidden: list[QDialog] = []
        self._focused: QWidget | None = None
        self._kept_everything = True
        self._unsent: dict[int, Unsent] = {}  # By attempt.
        self._choices: object = None
        self._backup, self.comparing = Task(self, is_chore=True), Task(self, is_chore=True)
        self._copying = Task(self, is_chore=True)
        self._timer = QTimer(self, interval=CLOCK_EVERY_MS)
        self._timer.timeout.connect(self.look_at_clock)
        self._timer.timeout.connect(self.fill_cache)
        self._timer.timeout.connect(self.copy_documents)
        self.changes = Changes(workspace, self)
        self.changes.changed.connect(self._follow)
        self.bar = NavigationBar(self.go_to, self.change_password)
        self.problem, self.backup_problem, self._stack = Banner(), Banner(), QStackedWidget()
        self.warnings = SiteWarnings(workspace, self.go_to, self._show_revisions)
        QShortcut(QKeySequence("Ctrl+N"), self, self._refer)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Find), self, self._find)
        DropTarget(self).dropped.connect(self.take_dropped)
        self.setLayout(column(self.bar, self.warnings, self.problem, self.backup_problem, (self._stack, 1), spacing=0))

    @property
    def page(self) -> Page:
        """The current section's page, which lies behind any open candidate. It is built when it is first wanted."""
        if self._section not in self._pages:
            page = self._pages[self._section] = resolve_name(self._sections[self._section].page_class)(self.workspace)
            page.open_requested.connect(self.open_candidate)
            page.field_requested.connect(self.open_field)
            page.attaching_requested.connect(self.open_to_attach)
            self._stack.addWidget(page)
        return self._pages[self._section]

    def go_to(self, section: str) -> None:
        if self.commit_pending():
            self._drop_candidate()
            self._drop_outdated_pages()
            self._section = section
            self.refresh()
            (self.page.focusWidget() or self.page).setFocus()
        self.bar.mark(self._section)

    def _show_revisions(self) -> None:
        from ui.pages.protocols.page import ProtocolsPage

        self.go_to("protocols")
        if isinstance(self.page, ProtocolsPage):
            self.page.open_offer()

    def open_candidate(self, attempt_id: int) -> bool:
        from ui.pages.candidate.page import CandidatePage  # Its many editors need not slow the start.

        if self.commit_pending():
            with self.problem.reporting():
                page = CandidatePage(self.workspace, attempt_id, self._unsent.setdefault(attempt_id, {}))
                page.back_requested.connect(lambda: self.go_to(self._section))
                page.open_requested.connect(self.open_candidate)
                self._drop_candidate()
                self.candidate = page
                self._stack.addWidget(page)
                self._stack.setCurrentWidget(page)
                page.setFocus()
                return True
        return False

    def open_field(self, attempt_id: int, key: str, checkpoint: str) -> None:
        if self.open_candidate(attempt_id) and self.candidate:
            self.candidate.go_to(key, checkpoint)

    def open_to_attach(self, attempt_id: int, source: Source) -> None:
        if self.open_candidate(attempt_id) and self.candidate:
            self.candidate.attach([source])

    def take_dropped(self, content: Offered) -> None:
        """Import a dropped file or text. On a candidate's page, it is taken to be that candidate's own."""
        if not self.workspace.user.may(Permission.RECORD):
            self.problem.say(tr("Your account may not import."), Tone.BAD)
        elif self.candidate:
            if self.commit_pending():
                self.candidate.take_dropped(content)
        elif worklist := self._go_home():
            worklist.import_file(content)

    def commit_pending(self) -> bool:
        """False while the candidate page holds something typed that could be neither saved nor kept as a draft."""
        return self.candidate is None or not self._timer.isActive() or self.candidate.commit_pending()

    def holds_unsaved_typing(self) -> bool:
        if any(self._unsent.values()):
            self.commit_pending()
            return True
        if self._timer.isActive():
            return not self.commit_pending()
        return any(map(isValid, self._hidden)) or not self._kept_everything

    def refresh(self) -> None:
        """Read everything afresh, for a page that has just come into view."""
        self.changes.take_news()
        with self.problem.reporting():
            self._update_frame().refresh()

    def _follow(self) -> None:
        """Only the page on show follows a change. The others are refreshed when they are next shown."""
        if self._timer.isActive():
            with self.problem.reporting():
                self._update_frame().follow()

    def _update_frame(self) -> "Page | CandidatePage":
        """Bring all that surrounds the page up to date, and return the page that is on show."""
        if self._day != (today := self.workspace.today):
            self._day = today
            self._back_up_if_due()
        self.warnings.refresh(self._section)
        user = self.workspace.user
        if self.idle_minutes != (minutes := self.workspace.settings.idle_minutes):
            self.idle_minutes = minutes
            self.idle_limit_changed.emit()
        if not user.may(self._sections[self._section].permission):
            self._section = HOME
        self.bar.show_user(user)
        self.bar.mark(self._section)
        if self.backup_problem.text() and not self.workspace.backups.status().is_due:
            self.backup_problem.clear()
        current = self.candidate or self.page
        self._stack.setCurrentWidget(current)
        return current

    def look_at_clock(self) -> None:
        """The clock can be put back, or catch up, without any change to the record."""
        with suppress(WorkspaceError):
            self.workspace.warnings.watch_clock()
            self.warnings.refresh(self._section)

    def fill_cache(self) -> None:
        """After an upgrade, only the cache can tell what this version made of a candidate who was just edited."""
        after_the_rest(self.workspace.caches.refresh)

    def suspend(self) -> None:
        """Put away every dialog and menu, which are windows of their own and would stay on show."""
        self._focused = self.focusWidget()
        self.comparing.abandon()
        try:
            self._kept_everything = self.commit_pending()
        finally:
            self._timer.stop()
            QToolTip.hideText()
            for menu in self.findChildren(QMenu):
                menu.hide()
            if popup := QApplication.activePopupWidget():  # A completer's list has no parent.
                popup.hide()
            shown = (dialog for dialog in self.findChildren(QDialog) if dialog.isVisible())
            self._hidden = [*filter(isValid, self._hidden), *shown]  # A dialog that showed progress deletes itself.
            for dialog in reversed(self._hidden):
                dialog.hide()
            for field in self.findChildren(QLineEdit):
                if field.echoMode() == QLineEdit.EchoMode.Password:
                    field.clear()

    def resume(self) -> None:
        self._timer.start()
        self.comparing.start_afresh(self.workspace.upgrades.compare, self._compared)
        self.refresh()
        (self._focused if self._focused and isValid(self._focused) else self.candidate or self.page).setFocus()
        hidden, self._hidden = self._hidden, []
        for dialog in filter(isValid, hidden):
            dialog.show()
        if not hidden and self.workspace.user.must_change_password:
            self.change_password()
        self._back_up_if_due()

    def change_password(self) -> None:
        ChangePasswordDialog(self, self.workspace).open()

    def _go_home(self) -> WorklistPage | None:
        self.go_to(HOME)
        return self.page if isinstance(self.page, WorklistPage) and not self.candidate else None

    def _refer(self) -> None:
        if self.workspace.user.may(Permission.RECORD) and (worklist := self._go_home()):
            worklist.refer.click()

    def _find(self) -> None:
        """Go to the search of the page on show. If it has none, go to the worklist's."""
        searches = [search for search in self.findChildren(SearchField) if search.isVisible()]
        if not searches and (worklist := self._go_home()):
            searches = [worklist.search]
        if searches:
            searches[0].setFocus()
            searches[0].selectAll()

    def _drop_candidate(self) -> None:
        if self.candidate:
            self._stack.removeWidget(self.candidate)
            self.candidate.deleteLater()
            self.candidate = None

    def _drop_outdated_pages(self) -> None:
        """A page's filters list the trials and accounts of when it was built, so it is rebuilt if they change."""
        with self.problem.reporting():
            choices = list(self.workspace.protocols.all()), self.workspace.users.all()
            if self._choices not in (None, choices):
                for page in self._pages.values():
                    self._stack.removeWidget(page)
                    page.deleteLater()
                self._pages.clear()
            self._choices = choices

    def _compared(self, result: Callable[[], None]) -> None:
        """Whatever the comparison found is in the record, and so is announced like any other change."""
        try:
            result()
        except (Cancelled, WorkspaceError):
            self.problem.say(tr("Statuses were not compared after the upgrade. Sign in again to do so."), Tone.MISSING)

    def _back_up_if_due(self) -> None:
        if not self._backup.is_running:
            self._backup.start_afresh(self.workspace.backups.back_up_if_due, self._backed_up)

    def copy_documents(self) -> None:
        """A failure is not shown here. The next backup meets it too, and reports it."""
        if not self._copying.is_running:
            self._copying.start_afresh(self.workspace.backups.copy_documents, lambda _result: None)

    def _backed_up(self, result: Callable[[], object]) -> None:
        try:
            result()
        except Cancelled:
            self.backup_problem.say(tr("Today's backup was stopped. Make one under Backup."), Tone.MISSING)
        except WorkspaceError as error:
            self.backup_problem.say(tr("Today's backup failed. {cause}", cause=error), Tone.BAD)
