"""The pages that the navigation bar offers, in order. The first is home."""

from dataclasses import dataclass
from pkgutil import resolve_name

from criteria.base.messages import tr
from screener.accounts.roles import Permission
from screener.workspace import Workspace
from ui.kit.page import Page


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
        Destination("worklist", tr("Worklist"), "ui.pages.worklist.page:WorklistPage"),
        Destination("chase", tr("Chase list"), "ui.pages.chase.page:ChaseListPage"),
        Destination("log", tr("Log"), "ui.pages.log.page:LogPage"),
        Destination("protocols", tr("Protocols"), "ui.pages.protocols.page:ProtocolsPage"),
        Destination("audit", tr("Audit trail"), "ui.pages.audit.page:AuditPage"),
        Destination("backup", tr("Backup"), "ui.pages.backup.page:BackupPage"),
        Destination("accounts", tr("Accounts"), "ui.pages.accounts.page:AccountsPage", Permission.ADMINISTER),
    ]
