"""The pages that the navigation bar offers, in order. The first is home."""

from dataclasses import dataclass
from pkgutil import resolve_name

from criteria.translation import tr
from screener.roles import Permission
from screener.workspace import Workspace
from ui.pages.page import Page


@dataclass(frozen=True)
class Destination:
    key: str
    title: str
    page_class: str  # By name, so that signing in does not wait for pages that nobody opens.
    permission: Permission = Permission.VIEW

    def page(self, workspace: Workspace) -> Page:
        page: Page = resolve_name(self.page_class)(workspace)
        return page


def sections() -> list[Destination]:
    return [
        Destination("worklist", tr("Worklist"), "ui.pages.worklist:WorklistPage"),
        Destination("chase", tr("Chase list"), "ui.pages.chase_list:ChaseListPage"),
        Destination("log", tr("Log"), "ui.pages.log:LogPage"),
        Destination("protocols", tr("Protocols"), "ui.pages.protocols:ProtocolsPage"),
        Destination("audit", tr("Audit trail"), "ui.pages.audit:AuditPage"),
        Destination("backup", tr("Backup"), "ui.pages.backup:BackupPage"),
        Destination("accounts", tr("Accounts"), "ui.pages.accounts:AccountsPage", Permission.ADMINISTER),
    ]
