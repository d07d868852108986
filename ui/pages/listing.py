"""A page whose table can be printed and exported as it is shown."""

from criteria.translation import tr
from screener.reports.table import Table
from screener.workspace import Workspace
from ui.pages.page import Page
from ui.widgets.text import Button


class Listing(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.export_button, self.print_button = (
            Button(tr("Export CSV…"), self._export),
            Button(tr("Print…"), self._print),
        )
        self.print_button.give_shortcut("Ctrl+P")

    def report(self) -> Table:
        raise NotImplementedError

    def _print(self) -> None:
        from ui.printing.commands import preview_table  # Templates and printers need not slow the start.

        with self.message.reporting():
            preview_table(self, self.workspace, self.report())

    def _export(self) -> None:
        from ui.printing.commands import export_table

        with self.message.reporting():
            export_table(self, self.workspace, self.report())
