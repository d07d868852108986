"""Store a synthetic site that uses every table, for all later versions to open.

usage: python -m tests.released.make tests/released/format-N

Run it once for each new format, in a folder that already holds that format's `case.yaml` and `protocol.yaml`.
"""

import json
import shutil
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from criteria.protocols.protocol import Windows
from screener.accounts.roles import Role
from screener.importers.choices import Choices
from screener.importers.source import Source
from screener.record.terms import Outcome
from screener.store.layout import DATABASE, KEYS
from screener.workspace import Workspace
from tests.released.reading import LAST_DAY, contents, decided
from tests.screener.clinic import (
    B_ALL,
    FOUNDER,
    LUPUS,
    PASSWORD,
    Clock,
    add_user,
    b_all_case,
    enter,
    entry_id,
    lupus_case,
    result,
)
from tests.screener.test_protocols import add_trial, age_limit, amend, failed_at

REFERRALS = "id,name,mrn,dob,M-protein (g/L),results date\n007,合成 患者,00481,1961-05,12.5,2026-04-13\n"


def set_up_the_site(workspace, protocol):
    add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    add_user(workspace, "leaver", Role.COORDINATOR)
    workspace.users.deactivate("leaver")
    workspace.settings.set_idle_minutes(20)
    workspace.protocols.settle_reading(LUPUS, "biologic_washout", "6_weeks", "Sponsor's letter")
    workspace.protocols.set_windows(B_ALL, Windows(screening=45), "Approved protocol")
    workspace.protocols.verify(LUPUS, workspace.protocols.get(LUPUS).digest, "Approved protocol 2.0", PASSWORD)
    add_trial(workspace, protocol)


def fail_and_rescreen(workspace):
    attempt, _ = failed_at(workspace, "1957-09-01")
    workspace.closures.reopen(attempt, "Closed too soon")
    workspace.closures.close(attempt, "IN02", note="Over the limit")
    amend(workspace, B_ALL, age_limit(70))
    workspace.candidates.rescreen(attempt)


def correct_what_was_signed(workspace):
    attempt = enter(workspace, b_all_case(), name="Synthetic Two", hospital_number="0002")
    workspace.decisions.record_ink_signature(attempt, "screening", Outcome.ELIGIBLE, FOUNDER, workspace.today)
    workspace.facts.correct(attempt, entry_id(workspace, attempt, "alt"), result("350", "U/L", high="40"), "Misread")
    workspace.candidates.erase_identifiers(attempt, "On request")
    workspace.closures.void(workspace.candidates.open_referral(LUPUS), "Opened by mistake")


def treat(workspace, clock):
    attempt = enter(workspace, lupus_case(), name="Synthétique Trois", hospital_number="0003")
    workspace.decisions.sign(attempt, "screening", Outcome.ELIGIBLE, PASSWORD)
    workspace.milestones.set(attempt, "infusion", date(2026, 4, 20), planned=True)
    clock.go_to("2026-03-16")
    workspace.decisions.sign(attempt, "apheresis", Outcome.HOLD, PASSWORD, note="Awaiting results")
    workspace.milestones.confirm(attempt, "apheresis")
    flag = workspace.candidates.view(attempt).open_flags[0]
    workspace.decisions.resolve_flag(attempt, flag.id, "Reported to the sponsor")


def leave_work_open(workspace):
    case = lupus_case(active_infection={"value": "yes", "date": "2026-04-13"}) | {"as_of": "2026-04-14"}
    attempt = enter(workspace, case | {"dates": {"consent": "2026-03-20", "screening": "2026-03-20"}})
    workspace.decisions.judge(attempt, "screening", "EX13", "pass", "A mild cold")
    workspace.drafts.save(attempt, "creatinine", {"value": "7"})
    choices = Choices(columns={"M-protein (g/L)": "m_protein"})
    workspace.imports.commit(workspace.imports.preview(Source("list.csv", REFERRALS.encode()), "MM-101", choices))
    workspace.amendments.start("MM-101")


def make(target):
    clock = Clock()
    (target / "workspace").mkdir()  # A released one is never made again.
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        workspace, recovery_key = Workspace.set_up(
            folder, site="Synthetic site", name="Founder", password=PASSWORD, clock=clock
        )
        with workspace:
            set_up_the_site(workspace, (target / "protocol.yaml").read_text(encoding="utf-8"))
            fail_and_rescreen(workspace)
            correct_what_was_signed(workspace)
            treat(workspace, clock)
            clock.now = LAST_DAY
            leave_work_open(workspace)
            head = workspace.backups.back_up(target / "site.screener-backup").head
            kept = {"password": PASSWORD, "recovery_key": recovery_key, "head": str(head)}
            kept |= {"cases": decided(target / "case.yaml"), "contents": contents(workspace)}
        for name in (DATABASE, KEYS):
            shutil.copy(folder / name, target / "workspace")
    (target / "expected.json").write_text(json.dumps(kept, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
