"""A real workspace on 12 June 2026, the day of the cases in `planning_cases`."""

from datetime import UTC, datetime, timedelta

from screener.roles import Role
from screener.store.keys import KdfCost
from screener.workspace import Workspace
from tests.planning_cases import TODAY

PASSWORD = "a long enough password"


class Site:
    def __init__(self, folder):
        self._now = datetime(TODAY.year, TODAY.month, TODAY.day, 10, tzinfo=UTC)
        self.workspace, _ = Workspace.set_up(
            folder / "workspace",
            site="Ward 9",
            name="doctor",
            password=PASSWORD,
            clock=lambda: self._now,
            kdf_cost=KdfCost(memory_kib=64, iterations=1, lanes=1),
        )

    def let_pass(self, days):
        self._now += timedelta(days=days)

    def admit(self, case, name=""):
        return self.workspace.candidates.open_from_case(case, name=name, consent_form_version="1").attempt_id

    def sign(self, attempt_id, checkpoint, outcome, **more):
        return self.workspace.decisions.sign(attempt_id, checkpoint, outcome, PASSWORD, **more)

    def hand_over_to_monitor(self, *trials):
        self.workspace.users.add("monitor", "Monitor", [Role.MONITOR], PASSWORD, trials)
        self.workspace.sign_in("monitor", PASSWORD)
