"""Who may do what."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from criteria.base.messages import tr


class Role(StrEnum):
    COORDINATOR = "coordinator"
    INVESTIGATOR = "investigator"
    MONITOR = "monitor"
    ADMINISTRATOR = "administrator"

    @property
    def label(self) -> str:
        return {
            Role.COORDINATOR: tr("Coordinator"),
            Role.INVESTIGATOR: tr("Investigator"),
            Role.MONITOR: tr("Monitor"),
            Role.ADMINISTRATOR: tr("Administrator"),
        }[self]


class Permission(Enum):
    VIEW = auto()
    SEE_IDENTIFIERS = auto()
    RECORD = auto()
    DECIDE = auto()
    BACK_UP = auto()
    ADMINISTER = auto()


HOLDERS = {
    Permission.VIEW: tuple(Role),
    Permission.SEE_IDENTIFIERS: (Role.COORDINATOR, Role.INVESTIGATOR),
    Permission.RECORD: (Role.COORDINATOR, Role.INVESTIGATOR),
    Permission.DECIDE: (Role.INVESTIGATOR,),
    Permission.BACK_UP: (Role.COORDINATOR, Role.INVESTIGATOR, Role.ADMINISTRATOR),
    Permission.ADMINISTER: (Role.ADMINISTRATOR,),
}


@dataclass(frozen=True)
class User:
    login: str
    name: str
    roles: frozenset[Role]
    monitored_trials: frozenset[str]
    active: bool
    must_change_password: bool

    def may(self, permission: Permission) -> bool:
        return self.active and not self.roles.isdisjoint(HOLDERS[permission])

    @property
    def visible_trials(self) -> frozenset[str] | None:
        """None means every trial: only someone who is a monitor and nothing else is held to a list."""
        return self.monitored_trials if self.roles == {Role.MONITOR} else None

    def sees(self, protocol_id: str) -> bool:
        return self.visible_trials is None or protocol_id in self.visible_trials
