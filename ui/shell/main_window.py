"""The window: who is at it, and what it shows when nobody is."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from criteria.base.messages import tr
from screener.accounts.logins import plain_login
from screener.base.errors import WorkspaceError
from screener.base.progress import Cancelled, Progress
from screener.store.folder import look_into
from ui.kit import background
from ui.kit.dialogs.form import ConfirmDialog, FormDialog
from ui.kit.dialogs.waiting import wait_for, wait_or_stop
from ui.kit.remembered import recall, remember
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import Overflow, column
from ui.kit.widgets.panels import NAME, Banner, PracticeStrip
from ui.kit.widgets.text import Button
from ui.pages.entrance.sign_in import FirstRun, Screen, SignIn
from ui.shell.idle import IdleWatch

if TYPE_CHECKING:
    from screener.workspace import Workspace
    from ui.shell.desk import Desk

DESIGN_SIZE = QSize(1366, 768)


class MainWindow(QMainWindow):
    """Everyone who signs in gets a desk of their own, which waits unseen, as they left it, while it is locked."""

    def __init__(self, folder: Path, practice_folder: Path) -> None:
        super().__init__()
        self._folder, self._practice_folder = folder, practice_folder
        self._desks: dict[str, Desk] = {}
        self._quits_anyway = False
        self.desk: Desk | None = None
        self.entrance: Screen | None = None
        self.idle = IdleWatch(self)
        self.idle.expired.connect(self.lock)
        self.notice = Banner("", Tone.BAD, Button(tr("Dismiss"), lambda: self.tell(""), "link"))
        self.practice_strip = PracticeStrip(self._ask_to_reset, self.leave_practice)
        self._stack = QStackedWidget()
        content = column(self.practice_strip, self.notice, (self._stack, 1), spacing=0)
        self.setCentralWidget(Overflow(content, wraps=False))
        self.setMinimumSize(480, 300)
        self._mark_practice(False)
        self.resize(DESIGN_SIZE)

    def show_fitted(self) -> None:
        room = self.screen().availableGeometry().size()
        if self.restoreGeometry(recall("window")):  # Qt moves it back if its screen has gone.
            self.show()
        elif room.width() <= DESIGN_SIZE.width() or room.height() <= DESIGN_SIZE.height() + 40:
            self.resize(DESIGN_SIZE.boundedTo(room))
            self.showMaximized()
        else:
            self.show()

    def tell(self, problem: str) -> None:
        """Show a problem where the user is looking, which is in the open form if there is one."""
        if problem and isinstance(dialog := QApplication.activeModalWidget(), FormDialog):
            dialog.error.say(problem, Tone.BAD)
            dialog.fit()
        else:
            self.notice.say(problem, Tone.BAD)

    def show_entrance(self) -> None:
        self._mark_practice(False)
        sign_in = SignIn(self._folder, self._open_as, tr("Sign in"), tr("The record is encrypted until you sign in."))
        self._show_screen(sign_in)
        with sign_in.error.reporting():
            if (found := look_into(self._folder)) is None:
                first_run = FirstRun(self._folder)
                first_run.restored.connect(self._welcome_back)
                self._show_screen(first_run)
            elif found.is_practice:
                self._practice_folder = self._folder
                self.start_practice()

    def _welcome_back(self, login: str) -> None:
        self.show_entrance()
        if isinstance(self.entrance, SignIn):
            without_login = tr("The record is restored. Sign in as before, or use “Forgot your password?”.")
            self.entrance.invite(login, tr("The record is restored. Sign in as before.") if login else without_login)

    def start_practice(self) -> None:
        self._enter_practice(afresh=False)

    def leave_practice(self) -> None:
        self._close_desks()
        if self._folder == self._practice_folder:
            self.close()
        else:
            self.show_entrance()

    def enter(self, workspace: "Workspace") -> None:
        from ui.shell.desk import Desk  # The login screen does not wait for the pages, the engine or the database.

        login = workspace.login
        if login not in self._desks:
            desk = self._desks[login] = Desk(workspace)
            desk.bar.lock_requested.connect(self.lock)
            desk.bar.switch_requested.connect(self.switch_user)
            desk.idle_limit_changed.connect(self._watch_for_idleness)
            self._stack.addWidget(desk)
        self.desk = self._desks[login]
        self._mark_practice(self.desk.is_practice)
        self._show(self.desk)
        self._watch_for_idleness()
        self.desk.resume()

    def lock(self) -> None:
        advice = tr("Sign in to go on where you left off. Anyone else can sign in under their own login.")
        self._leave_desk(tr("Locked"), advice, same_user=True)

    def switch_user(self) -> None:
        advice = tr("The last user's work stays as it is until they return.")
        self._leave_desk(tr("Switch user"), advice, same_user=False)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._quits_anyway and (objection := self._objection_to_quitting()):
            event.ignore()
            dialog = ConfirmDialog(self.desk or self, tr("Quit Screener?"), tr("Quit anyway"), objection, lambda: None)
            dialog.accepted.connect(self._quit_anyway, Qt.ConnectionType.QueuedConnection)
            dialog.open()
        else:
            remember("window", self.saveGeometry())
            self._close_desks()
            event.accept()

    def _objection_to_quitting(self) -> str:
        for desk in self._desks.values():
            if desk.holds_unsaved_typing():
                return tr("Something that was typed by {login} is not saved, and would be lost.", login=desk.login)
        self._finish_work()
        try:
            if first := next(iter(self._desks.values()), None):  # All the desks are on the same workspace.
                wait_or_stop(self, tr("Backing up before closing"), first.workspace.backups.back_up_on_exit)
        except Cancelled:
            return tr("Your entries are saved, but the backup on exit was stopped, so no backup holds the latest.")
        except WorkspaceError as error:
            return tr("Your entries are saved, but the backup on exit failed. {cause}", cause=error)
        return ""

    def _finish_work(self) -> None:
        for desk in self._desks.values():
            desk.comparing.abandon()  # Nobody need wait for it, since the next sign-in begins it again.
            desk.fill_cache()
        wait_or_stop(self, tr("Finishing what was begun"), background.finish_all)

    def _quit_anyway(self) -> None:
        self._quits_anyway = True
        self.close()

    def _leave_desk(self, title: str, advice: str, *, same_user: bool) -> None:
        if (desk := self.desk) is None:
            return
        self.desk = None
        self.idle.stop()
        if desk.is_practice:
            advice = tr("Practice logins: coordinator, investigator, monitor and admin. The password is practice.")
        folder = self._practice_folder if desk.is_practice else self._folder
        screen = SignIn(folder, self._open_as, title, advice, desk.login if same_user else "")
        screen.practice.hide()  # Going to practice would close the desks that are waiting.
        try:
            desk.suspend()
        finally:
            # Whatever else fails, no patient may stay on the screen.
            self.notice.clear()
            self._show_screen(screen)
            desk.workspace.lock()

    def _open_as(self, login: str, password: str) -> "Workspace":
        waiting = desk.workspace if (desk := self._desks.get(plain_login(login))) else None
        folder = self._folder if self.practice_strip.isHidden() else self._practice_folder

        def sign_in() -> "Workspace":
            from screener.workspace import Workspace

            if waiting:
                waiting.sign_in(login, password)
            return waiting or Workspace.open(folder, login, password)

        return wait_for(self, tr("Signing in"), sign_in)

    def _watch_for_idleness(self) -> None:
        if self.desk and self.desk.idle_minutes:
            self.idle.start(self.desk.idle_minutes)

    def _ask_to_reset(self) -> None:
        intro = tr("Everything entered in practice is discarded, and the synthetic patients start afresh.")
        dialog = ConfirmDialog(self, tr("Reset the practice data?"), tr("Reset"), intro, lambda: None)
        dialog.accepted.connect(lambda: self._enter_practice(afresh=True))
        dialog.open()

    def _enter_practice(self, *, afresh: bool) -> None:
        folder = self._practice_folder

        def prepare(progress: Progress) -> "Workspace":
            from screener.practice import open_practice, reset_practice

            return (reset_practice if afresh else open_practice)(folder, progress=progress)

        self._close_desks()
        with self.notice.reporting():
            try:
                self.enter(wait_or_stop(self, tr("Preparing the practice data"), prepare))
            except Cancelled:
                self.leave_practice()
        if not self.desk and not self.entrance and self._folder != self._practice_folder:
            self.show_entrance()

    def _close_desks(self) -> None:
        self._finish_work()
        background.finish_all()  # A page may have begun more during that wait.
        self.idle.stop()
        for desk in self._desks.values():
            desk.suspend()
            self._stack.removeWidget(desk)
            desk.workspace.close()
            desk.deleteLater()
        self._desks, self.desk = {}, None

    def _mark_practice(self, is_practice: bool) -> None:
        self.practice_strip.setVisible(is_practice)
        self.setWindowTitle(tr("{name} (practice)", name=NAME) if is_practice else NAME)

    def _show_screen(self, screen: Screen) -> None:
        screen.entered.connect(self.enter)
        screen.practice_requested.connect(self.start_practice)
        self._stack.addWidget(screen)
        self._show(screen)
        self.entrance = screen
        screen.setFocus()

    def _show(self, widget: QWidget) -> None:
        self._stack.setCurrentWidget(widget)
        if self.entrance:
            # The screen is deleted and not just hidden, because it holds a typed password.
            self._stack.removeWidget(self.entrance)
            self.entrance.deleteLater()
            self.entrance = None
