"""The warnings about the whole workspace, which stand above every page for as long as they hold."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.accounts.roles import Permission
from screener.actions.warnings import Concern
from screener.workspace import Workspace
from ui.kit.dialogs.confirm import ReasonDialog
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button


class SiteWarnings(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._answers = {
            Concern.CLOCK_BEHIND: Button(tr("The clock is right…"), self._accept_clock),
            Concern.BACKUP_AHEAD: Button(tr("Keep this record…"), self._accept_record),
        }
        self.banners = {concern: Banner("", Tone.BAD, button) for concern, button in self._answers.items()}
        self.banners[Concern.DAMAGED_ROWS] = Banner()
        self.setLayout(column(*self.banners.values(), spacing=0))

    def refresh(self) -> None:
        texts = {warning.concern: warning.text for warning in self._workspace.warnings.current()}
        for concern, banner in self.banners.items():
            # Saying it again at every tick would make a screen reader read it out again.
            if banner.text() != (text := texts.get(concern, "")):
                banner.say(text, Tone.BAD)
        for button in self._answers.values():
            button.setVisible(bool(texts) and self._workspace.user.may(Permission.ADMINISTER))

    def _accept_clock(self) -> None:
        intro = tr(
            "Check the date and time against another clock first. Entries made while the clock was ahead keep their "
            "times, so look over the dates that were entered then."
        )
        self._ask(tr("The clock is right now"), intro, self._workspace.warnings.accept_clock)

    def _accept_record(self) -> None:
        intro = tr(
            "Two records cannot be merged, so first enter here whatever only the backup holds. Screening numbers that "
            "were given there will be given again. The backup is kept, and verifying will go on reporting it."
        )
        self._ask(tr("Go on with this record"), intro, self._workspace.warnings.accept_record)

    def _ask(self, title: str, intro: str, accept: Callable[[str], None]) -> None:
        dialog = ReasonDialog(self, title, tr("End the warning"), intro, accept)
        dialog.accepted.connect(self.refresh)
        dialog.open()
