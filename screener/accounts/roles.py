"""Who may do what."""

from dataclasses import dataclass
from enum import Enum, auto

from criteria.base.messages import msg
from screener.base.labelled import Labelled


class Role(Labelled):
    COORDINATOR = "coordinator", msg("Coordinator")
    INVESTIGATOR = "investigator", msg("Investigator")
    MONITOR = "monitor", msg("Monitor")
    ADMINISTRATOR = "administrator", msg("Administrator")


class Permission(Enum):
    VIEW = auto()
    SEE_IDENTIFIERS = auto()
    RECORD = auto()
    DECIDE = auto()
    VERIFY = auto()
    BACK_UP = auto()
    ADMINISTER = auto()


HOLDERS = {
    Permission.VIEW: tuple(Role),
    Permission.SEE_IDENTIFIERS: (Role.COORDINATOR, Role.INVESTIGATOR),
    Permission.RECORD: (Role.COORDINATOR, Role.INVESTIGATOR),
    Permission.DECIDE: (Role.INVESTIGATOR,),
    Permission.VERIFY: (Role.MONITOR,),
    Permission.BACK_UP: (Role.COORDINATOR, Role.INVESTIGATOR, Role.ADMINISTRATOR),
    Permission.ADMINISTER: (Role.ADMINISTRATOR,),
}


@dataclass(frozen=True)
class User:
    """`User(login)` has no role. It is the author of what is audited before anyone is signed in."""

    login: str
    name: str = ""
    roles: frozenset[Role] = frozenset()
    monitored_trials: frozenset[str] = frozenset()
    active: bool = True
    must_change_password: bool = False

    def may(self, permission: Permission) -> bool:
        return self.active and not self.roles.isdisjoint(HOLDERS[permission])

    @property
    def visible_trials(self) -> frozenset[str] | None:
        """None means every trial. Only someone whose sole role is monitor is limited to a list."""
        return self.monitored_trials if self.roles == {Role.MONITOR} else None

    def sees(self, protocol_id: str) -> bool:
        return self.visible_trials is None or protocol_id in self.visible_trials

    def monitors(self, protocol_id: str) -> bool:
        """Another role lets a monitor see every trial, but they verify only those for which they are named."""
        return self.may(Permission.VERIFY) and protocol_id in self.monitored_trials
