"""Every report of a trial that does not follow the default pathway."""

import csv
import gettext
import io
import re

import openpyxl
import pytest

from screener.record.terms import Outcome
from screener.reports import logs
from screener.reports.audit_trail import audit_table
from screener.reports.criteria_document import criteria_document
from screener.reports.forms import worksheet_document
from screener.reports.listing import listing_csv, listing_document
from screener.reports.packet import Packet
from screener.reports.workbook import listing_xlsx
from screener.reports.workspace_reports import stamp_of
from tests.pdf_text import pages_of, squeezed, text_of
from tests.randomized_trial import SOURCE, TRIAL
from tests.screener.clinic import B_ALL, PASSWORD, enter
from tests.screener.reports.test_sdtm import assert_sound, export, records
from tests.screener.shown import reprint
from ui.printing.headless import render_pdf

OTHER_TRIALS_WORDS = re.compile("apheres|lymphodeplet|infus", re.IGNORECASE)
LONG_SOURCE = SOURCE.replace(
    "  - {step: randomization,",
    "  - {step: biopsy, label: Tumor biopsy}\n  - {step: run_in, label: Placebo run-in}\n  - {step: randomization,",
).replace("criteria:", "  - {step: second_dose}\n  - {step: surgery}\n  - {step: end_of_treatment_visit}\ncriteria:")


def start(workspace, source):
    draft = workspace.amendments.start_from(source)
    workspace.amendments.activate(TRIAL, workspace.today, "The trial opens", seen=draft.revision)


def screened(workspace, ecog="1"):
    today = workspace.today.isoformat()
    case = {
        "protocol": TRIAL,
        "as_of": today,
        "dates": {"consent": today, "screening": today},
        "facts": {"birth_date": "1980-01-01", "sex": "female", "ecog": ecog},
        "medications_reviewed": today,
    }
    attempt_id = enter(workspace, case)
    workspace.decisions.sign(
        attempt_id, "screening", Outcome.ELIGIBLE if ecog == "1" else Outcome.NOT_ELIGIBLE, PASSWORD
    )
    return attempt_id


def fill(workspace, clock, source=SOURCE):
    """The first candidate fails screening. One more leaves before each step, and the last goes all the way."""
    start(workspace, source)
    protocol = workspace.protocols.get(TRIAL)
    workspace.closures.close(screened(workspace, ecog="3"), "IN02")
    going_on = [screened(workspace) for _ in protocol.pathway.steps]
    for step in protocol.pathway.procedures:
        clock.advance(days=1)
        workspace.closures.close(going_on.pop(0), "withdrew")
        for attempt_id in going_on:
            workspace.milestones.set(attempt_id, step, workspace.today, planned=False)
    return going_on[0]


def log_rows(workspace, trial=TRIAL):
    content = listing_csv(logs.screening_listing(workspace.log.of_trial(trial)))
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def events(files, subject):
    own = (each for each in records(files["ds"]) if each["USUBJID"].endswith(subject))
    return [(each["DSDECOD"], each["DSSCAT"], each["EPOCH"], each["DSSTDTC"][-2:]) for each in own]


def test_the_log_has_a_column_and_a_stage_for_each_step(workspace, clock):
    fill(workspace, clock)
    rows = log_rows(workspace)
    assert list(rows[0])[15:19] == ["Enrolled", "Randomization", "First dose", "Date left"]
    assert [[row[name] for name in ("Status", "Stage", "Enrolled", "First dose")] for row in rows] == [
        ["Screen failure", "Screening", "", ""],
        ["Screen failure", "Screening", "", ""],
        ["Discontinued", "Randomized", "2026-03-11", ""],
        ["Dosed", "Dosed", "2026-03-11", "2026-03-12"],
    ]
    sums = logs.screening_listing(workspace.log.of_trial(TRIAL)).sums
    assert str(sums[1]) == "Enrolled 2 = Under way 0 + Discontinued 1 + Dosed 1"


def test_sdtm_says_who_was_randomized_and_claims_no_arm_or_last_dose(workspace, clock, tmp_path):
    fill(workspace, clock)
    files = export(workspace, TRIAL, tmp_path)
    assert_sound(files)
    randomized = [
        ("INFORMED CONSENT OBTAINED", "", "SCREENING", "10"),
        ("ENTERED INTO TRIAL", "", "SCREENING", "11"),
        ("RANDOMIZED", "", "SCREENING", "11"),
    ]
    assert events(files, "003") == [*randomized, ("WITHDRAWAL BY SUBJECT", "STUDY PARTICIPATION", "SCREENING", "12")]
    assert events(files, "004") == [*randomized, ("COMPLETED", "STUDY PARTICIPATION", "SCREENING", "12")]
    assert [[each[name] for name in ("ARMNRS", "ARM", "RFXSTDTC", "RFXENDTC")] for each in records(files["dm"])] == [
        ["SCREEN FAILURE", "", "", ""],
        ["SCREEN FAILURE", "", "", ""],
        ["ASSIGNED, NOT TREATED", "", "", ""],
        ["", "", "2026-03-12", ""],
    ]
    assert [each["IETESTCD"] for each in records(files["ie"])] == ["IN02"]


def test_a_pathway_that_stops_before_treatment_calls_nobody_untreated(workspace, clock, tmp_path):
    fill(workspace, clock, SOURCE.replace(", starts_treatment: yes", ""))
    files = export(workspace, TRIAL, tmp_path)
    assert [records(files["dm"])[-1][name] for name in ("ARMNRS", "RFXSTDTC")] == ["", ""]
    assert events(files, "004")[-1] == ("COMPLETED", "STUDY PARTICIPATION", "SCREENING", "12")


def test_treatment_is_not_called_complete_while_a_later_step_could_be_another_dose(workspace, clock, tmp_path):
    fill(workspace, clock, SOURCE.replace("criteria:", "  - {step: infusion}\n  - {step: day_28}\ncriteria:"))
    files = export(workspace, TRIAL, tmp_path)
    assert [records(files["dm"])[-1][name] for name in ("RFXSTDTC", "RFXENDTC")] == ["2026-03-12", ""]
    assert events(files, "005")[3:] == [
        ("COMPLETED", "STUDY PARTICIPATION", "SCREENING", "12"),
        ("WITHDRAWAL BY SUBJECT", "STUDY TREATMENT", "TREATMENT", "14"),
        ("WITHDRAWAL BY SUBJECT", "STUDY PARTICIPATION", "TREATMENT", "14"),
    ]


@pytest.mark.parametrize("source", [SOURCE, LONG_SOURCE], ids=["three steps", "eight steps"])
def test_every_printout_names_the_trials_own_steps(qapp, workspace, clock, source):
    fill(workspace, clock, source)
    protocol, stamp = workspace.protocols.get(TRIAL), stamp_of(workspace)
    contents, log, flow, summary, *_ = Packet(workspace, TRIAL).documents()
    worksheet, criteria = worksheet_document(protocol, "first_dose", stamp), criteria_document(protocol, stamp)
    for document in (log, summary, worksheet):
        text = squeezed(text_of(render_pdf([document])[0]))
        assert [step.name for step in protocol.pathway.steps[1:] if squeezed(str(step.label)) not in text] == []
    (page,) = pages_of(render_pdf([flow])[0])
    assert "Discontinued before first dose" in page and "Dosed" in page
    assert "Screening, Randomization, First dose" in criteria.html
    everything = render_pdf([contents, log, flow, summary, worksheet, criteria])[0]
    assert not OTHER_TRIALS_WORDS.search(text_of(everything))


def test_a_new_label_changes_neither_a_column_nor_what_was_signed(workspace, clock):
    attempt_id = fill(workspace, clock)
    signed, columns = reprint(workspace, attempt_id), list(log_rows(workspace)[0])
    draft = workspace.amendments.start(TRIAL)
    source = SOURCE.replace("label: First dose", "label: Day 1").replace('version: "1"', 'version: "2"')
    draft = workspace.amendments.save(TRIAL, source, seen=draft.revision)
    workspace.amendments.activate(TRIAL, workspace.today, "A new label", seen=draft.revision)
    assert list(log_rows(workspace)[0]) == columns
    assert reprint(workspace, attempt_id).html == signed.html
    assert "Day 1" in listing_document(logs.screening_listing(workspace.log.of_trial(TRIAL)), stamp_of(workspace)).html


class Shouting(gettext.NullTranslations):
    """Stands in for another language."""

    def gettext(self, message):
        return f"¡{message}!"


def test_what_programs_read_is_never_translated(workspace, clock, b_all, tmp_path, monkeypatch):
    fill(workspace, clock)

    def formats():
        listing = logs.screening_listing(workspace.log.of_trial(TRIAL))
        book = openpyxl.load_workbook(io.BytesIO(listing_xlsx(listing, stamp_of(workspace))))
        trail = listing_csv(audit_table(workspace, None, "", lambda *_: None)).splitlines()[0]
        names = book.sheetnames, next(book.active.values), list(log_rows(workspace, B_ALL)[0]), trail
        return names, export(workspace, TRIAL, tmp_path)

    in_english = formats()
    monkeypatch.setattr("criteria.base.messages._translations", Shouting)
    assert formats() == in_english
    listing = logs.screening_listing(workspace.log.of_trial(TRIAL))
    assert "¡Subject ID!" in listing_document(listing, stamp_of(workspace)).html
