"""The pages that the navigation bar offers, in order. The first is home."""

from collections.abc import Callable
from dataclasses import dataclass

from criteria.translation import tr
from screener.roles import Permission
from screener.workspace import Workspace
from ui.pages.accounts import AccountsPage
from ui.pages.audit import AuditPage
from ui.pages.backup import BackupPage
from ui.pages.chase_list import ChaseListPage
from ui.pages.log import LogPage
from ui.pages.page import Page
from ui.pages.protocols import ProtocolsPage
from ui.pages.worklist import WorklistPage


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    page: Callable[[Workspace], Page]
    permission: Permission = Permission.VIEW


def sections() -> list[Section]:
    return [
        Section("worklist", tr("Worklist"), WorklistPage),
        Section("chase", tr("Chase list"), ChaseListPage),
        Section("log", tr("Log"), LogPage),
        Section("protocols", tr("Protocols"), ProtocolsPage),
        Section("audit", tr("Audit trail"), AuditPage),
        Section("backup", tr("Backup"), BackupPage),
        Section("accounts", tr("Accounts"), AccountsPage, Permission.ADMINISTER),
    ]
