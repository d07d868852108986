"""The site's name, its time zone and the idle lock."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QWidget

from criteria.base.messages import tr
from screener.base.errors import Refused
from screener.base.time_zones import zone_named, zone_names
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.widgets.text import TextField


class SiteDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("Site and idle lock"), tr("Save"))
        self._workspace = workspace
        self.name, self.minutes = TextField(tr("Site")), TextField(tr("Lock after"), tr("Practice never locks"))
        self.name.setText(workspace.settings.site_name)
        self.minutes.setText(str(workspace.settings.idle_minutes or ""))
        self.minutes.setEnabled(not workspace.settings.is_practice)
        self.minutes.setMaxLength(6)
        self.zone = TextField(tr("Time zone"), tr("Type the nearest large city"))
        self.zone.setText(workspace.settings.time_zone)
        places = QCompleter([name.replace("_", " ") for name in zone_names()], self.zone)
        places.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        places.setFilterMode(Qt.MatchFlag.MatchContains)
        self.zone.setCompleter(places)
        self.form.add(self.name, tr("It heads every summary."))
        self.form.add(self.zone, tr("It decides what day it is, whatever zone this computer is set to."))
        self.form.add(self.minutes, tr("Minutes without a key or a click."))

    def save(self) -> None:
        try:
            zone = zone_named(required_text(self.zone))
        except Refused as refusal:
            raise FieldError(self.zone, str(refusal)) from None
        with self._workspace.transaction():
            self._workspace.settings.set_site_name(required_text(self.name))
            self._workspace.settings.set_time_zone(zone.key)
            if self.minutes.isEnabled():
                if not (minutes := required_text(self.minutes)).isdecimal():
                    raise FieldError(self.minutes, tr("Give a whole number of minutes."))
                self._workspace.settings.set_idle_minutes(int(minutes))
