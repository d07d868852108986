"""The Help menu, which is there before signing in as well as after."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from criteria.base.messages import tr
from ui.kit.widgets.text import Button


class HelpButton(Button):
    """`host` gives the parent for its dialogs. Each is imported when chosen, so that the start is not slowed."""

    def __init__(self, host: Callable[[], QWidget]) -> None:
        super().__init__(tr("Help"))
        self._host = host
        self.setStyleSheet("QPushButton { padding-right: 22px }")
        self.give_shortcut("F1")
        menu = QMenu(self)
        menu.addAction(tr("Keys"), self._show_keys)
        menu.addAction(tr("Self-test"), self._run_self_test)
        menu.addSeparator()
        menu.addAction(tr("About Screener"), self._show_about)
        menu.addAction(tr("Third-party licences"), self._show_licences)
        self.setMenu(menu)

    def _show_keys(self) -> None:
        from ui.pages.help.keys import KeysDialog

        KeysDialog(self._host()).open()

    def _run_self_test(self) -> None:
        from ui.pages.help.selftest import SelfTestDialog

        SelfTestDialog(self._host()).open()

    def _show_about(self) -> None:
        from ui.pages.help.about import AboutDialog

        AboutDialog(self._host()).open()

    def _show_licences(self) -> None:
        from ui.pages.help.about import LicencesDialog

        LicencesDialog(self._host()).open()
