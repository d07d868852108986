"""A real workspace on 12 June 2026, the day of the cases in `planning_cases`."""

from screener.accounts.roles import Role
from tests.planning_cases import TODAY
from tests.screener.clinic import PASSWORD, Clock, add_user, set_up


class Site:
    def __init__(self, folder):
        self._clock = Clock()
        self._clock.go_to(TODAY)
        self.workspace, _ = set_up(folder / "workspace", self._clock)

    def let_pass(self, days):
        self._clock.advance(days=days)

    def admit(self, case, name=""):
        return self.workspace.candidates.open_from_case(case, name=name, consent_form_version="1").attempt_id

    def sign(self, attempt_id, checkpoint, outcome, **more):
        return self.workspace.decisions.sign(attempt_id, checkpoint, outcome, PASSWORD, **more)

    def hand_over_to_monitor(self, *trials):
        add_user(self.workspace, "monitor", Role.MONITOR, trials=trials)
        self.workspace.sign_in("monitor", PASSWORD)
