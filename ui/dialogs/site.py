"""The site's name and the idle lock."""

from PySide6.QtWidgets import QWidget

from criteria.translation import tr
from screener.workspace import Workspace
from ui.dialogs.form_dialog import FormDialog
from ui.widgets.form import FieldError, required_text
from ui.widgets.text import TextField


class SiteDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("Site and idle lock"), tr("Save"))
        self._workspace = workspace
        self.name, self.minutes = TextField(tr("Site")), TextField(tr("Lock after"), tr("Practice never locks"))
        self.name.setText(workspace.settings.site_name)
        self.minutes.setText(str(workspace.settings.idle_minutes or ""))
        self.minutes.setEnabled(not workspace.settings.is_practice)
        self.minutes.setMaxLength(6)
        self.form.add(self.name, tr("It heads every summary."))
        self.form.add(self.minutes, tr("Minutes without a key or a click."))

    def save(self) -> None:
        with self._workspace.transaction():
            self._workspace.settings.set_site_name(required_text(self.name))
            if self.minutes.isEnabled():
                if not (minutes := required_text(self.minutes)).isdecimal():
                    raise FieldError(self.minutes, tr("Give a whole number of minutes."))
                self._workspace.settings.set_idle_minutes(int(minutes))
