"""What a monitor sees of typed text, in assessments, frozen summaries and the audit trail."""

import json
import shutil

import pytest

from criteria.results.snapshot import snapshot
from screener.accounts.roles import Permission, Role
from screener.base.audit_actions import Action
from screener.record.dossiers import about, find_attempt
from screener.record.masking import redacted_snapshot
from tests.released.reading import last_days_clock
from tests.released.test_formats import RELEASED
from tests.screener.clinic import LUPUS, PASSWORD, add_user, enter, lupus_case, open_as, result

HERBS = {"drug": "Quixote herbs", "dose": "2", "unit": "Quixote spoons", "start": "2026-01-01", "stop": "ongoing"}
TYPED_PARTS = ("dose", "frequency", "route", "indication", "comment", "as_written")


@pytest.fixture
def named(workspace):
    add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    attempt = enter(workspace, lupus_case(), name="Zebulon Quixote", hospital_number="HN-448812")
    workspace.milestones.record_consent(attempt, workspace.today, "Quixote's copy")
    workspace.facts.add(attempt, "creatinine", result("66", "umol/L", "2026-03-09", high="81", source="Quixote lab"))
    workspace.medications.add(attempt, HERBS)
    typed = {part: f"Quixote {part}" for part in TYPED_PARTS}
    workspace.medications.add(attempt, {"drug": "dexamethasone", "start": "2025-03", "stop": "2025-04", **typed})
    workspace.decisions.judge(attempt, "screening", "EX07", "pass", "Quixote takes only tea")
    workspace.decisions.sign(attempt, "screening", "not_eligible", PASSWORD, note="Told Quixote")
    return attempt


def seen_by_the_monitor(workspace, attempt):
    workspace.sign_in("monitor", PASSWORD)
    view = workspace.candidates.view(attempt)
    assessment, frozen = view.assessment("screening"), workspace.decisions.frozen(attempt, view.decisions[0].id)
    return {
        "trail": str(workspace.audit.trail()),
        "history": str(workspace.audit.history(attempt)),
        "assessment": str((snapshot(assessment), assessment.case.as_raw())),
        "summary": str(redacted_snapshot(frozen.snapshot, workspace.log.redactor(attempt))),
    }


def test_a_drugs_name_and_unit_and_a_consent_version_are_redacted_and_the_rest_stays(workspace, named):
    statuses = [each.status for each in workspace.candidates.view(named).assessment("screening").criteria]
    for place, text in seen_by_the_monitor(workspace, named).items():
        assert "quixote" not in text.lower(), place
        assert "[removed] herbs" in text and "prednisone" in text.lower(), place
    assert [each.status for each in workspace.candidates.view(named).assessment("screening").criteria] == statuses


def test_each_typed_part_of_a_medication_row_keeps_its_other_words(workspace, named):
    seen = seen_by_the_monitor(workspace, named)
    for place in ("assessment", "summary"):
        assert [part for part in TYPED_PARTS if f"[removed] {part}" not in seen[place]] == [], place


@pytest.mark.parametrize("new_name", ["", "Anonymous"])
def test_an_erased_name_does_not_come_back_in_what_was_typed(workspace, named, new_name):
    other = workspace.candidates.open_referral(LUPUS)
    workspace.facts.add(other, "dialysis", {"value": "no", "source": "Ward chart"})
    workspace.candidates.erase_identifiers(named, "Asked by Quixote")
    workspace.candidates.identify(named, name=new_name, hospital_number="")
    assert "Quixote lab" in str(workspace.audit.history(named))
    seen = seen_by_the_monitor(workspace, named)
    for place, text in seen.items():
        assert "quixote" not in text.lower(), place
        assert "[withheld]" in text and "prednisone" in text.lower() and "66" in text, place
    assert "Ward chart" in seen["trail"] and "form 2.1" in seen["trail"]


def test_someone_erased_under_format_1_is_withheld_too(tmp_path):
    password = json.loads((RELEASED[0] / "expected.json").read_text(encoding="utf-8"))["password"]
    folder = shutil.copytree(RELEASED[0] / "workspace", tmp_path / "old")
    with open_as(folder, last_days_clock(), password=password) as workspace:
        erased = {line.attempt_id for line in workspace.audit.trail(limit=9999) if line.action == "identifiers_erased"}
        withheld = {
            row.attempt_id for row in workspace.log.rows() if workspace.log.redactor(row.attempt_id)("Rang") != "Rang"
        }
    assert withheld == erased != set()


def test_a_list_named_after_one_patient_does_not_name_them_in_anothers_record(workspace):
    add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    attempt = workspace.candidates.open_referral(LUPUS, name="Sancho Panza")
    # As format 1 stored it.
    with workspace._context.writing(Permission.RECORD) as work:
        work.note(about(find_attempt(work, attempt), Action.IMPORTED, new={"file": "Quixote, Z.csv", "line": 3}))
    workspace.facts.add(attempt, "dialysis", {"value": "no", "source": "Chart, Quixote, Z.csv, line 3"})
    workspace.sign_in("monitor", PASSWORD)
    entered, imported = (line.new for line in workspace.audit.history(attempt)[:2])
    assert entered.endswith("Chart, [removed].csv, line 3") and imported == "file: [removed].csv; line: 3"
