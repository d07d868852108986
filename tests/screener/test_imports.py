import re
from datetime import date

import pytest

from criteria.base.errors import InputError
from screener.base.errors import Refused
from screener.base.progress import Cancelled
from screener.importers.choices import Choices, NoCandidate
from screener.importers.source import Source
from screener.queries.audit import AuditFilter
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, b_all_case, enter, status
from tests.screener.importers.reports import alt, bundle, oru, table

LIST = (
    "id,name,mrn,consent,screening,dob,ecog,ALT (U/L),alt high,results date\n"
    "001,Pat Test,00481,2026-03-02,2026-03-03,1995-06-20,1,35,40,2026-03-03\n"
    "002,,,,2026-03-04,1971-11-23,2,22,40,\n"
)


def preview(workspace, text, attempt_id=None, trial=B_ALL, name="file.csv", **choices):
    return workspace.imports.preview(Source(name, text.encode()), trial, Choices(**choices), attempt_id=attempt_id)


def bring_in(workspace, *arguments, **choices):
    seen = preview(workspace, *arguments, **choices)
    workspace.imports.commit(seen)
    return seen


def on_record(workspace, attempt_id, key="alt"):
    return [entry.text for entry in workspace.candidates.view(attempt_id).case("screening", None).entries.get(key, ())]


def effects(seen):
    return [change.effect for change in seen.plans[0].changes]


def fates(seen):
    return [plan.fate for plan in seen.plans]


@pytest.fixture
def candidate(workspace):
    return enter(workspace, b_all_case(alt=[]), name="Pat Test", hospital_number="481")


def test_a_list_is_previewed_imported_once_and_audited(workspace):
    head = workspace.audit.head()
    seen = preview(workspace, LIST)
    assert workspace.audit.head() == head
    assert [(plan.fate, plan.verdict) for plan in seen.plans] == [("new", "incomplete"), ("new", "ineligible")]
    first, second = workspace.imports.commit(seen)
    case = workspace.candidates.view(first.id).case("screening", None)
    assert case.entries["alt"][0].source == f"imported file {seen.reading.source.digest[:8]}, line 2"
    assert case.entries["ecog"][0].date.iso() == "2026-03-03"
    assert workspace.worklist.page(search="00481").rows[0].number == "ALL-001"
    assert on_record(workspace, second.id) == []  # It had no date.
    imported = [line for line in workspace.audit.trail(AuditFilter()) if line.action == "imported"]
    assert len(imported) == 2 and seen.reading.source.digest in imported[0].new and "Pat" not in str(imported)
    assert workspace.backups.verify().is_clean


@pytest.mark.parametrize("text", [LIST, "ecog,sex\n1,f\n2,m\n", "name,ecog\nPat Test,1\nMay Other,1\n"])
def test_a_repeat_adds_nothing(workspace, clock, text):
    bring_in(workspace, text)
    head = workspace.audit.head()
    clock.advance(days=3)
    assert fates(bring_in(workspace, text.replace(",", ";"), name="copy.csv")) == ["present", "present"]
    assert workspace.audit.head() == head


def test_a_later_list_adds_to_its_candidates_and_overrules_nothing(workspace):
    bring_in(workspace, LIST)
    later = "id,dob,ecog,ALT (U/L),alt high,results date,screening\n002,1971-11-23,0,200,40,2026-03-09,2026-03-04\n"
    (plan,) = bring_in(workspace, later).plans
    assert (plan.fate, plan.attempt.number) == ("adds", "ALL-002")
    assert on_record(workspace, plan.attempt.id) == ["200"] and on_record(workspace, plan.attempt.id, "ecog") == ["2"]


@pytest.mark.parametrize(
    ("text", "fate"),
    [
        ("id,dob\n001,1980-01-01\n", "new"),
        ("id,ecog\n001,0\n", "unreadable"),
        ("mrn,dob\n481,1980-01-01\n", "unreadable"),
        ("id,prior_lines\nall-001,2\n", "adds"),
        ("name,dob,prior_lines\nPat Test,1995-06-20,2\n", "adds"),
    ],
)
def test_rows_are_merged_only_when_it_is_the_same_person(workspace, text, fate):
    bring_in(workspace, LIST)
    assert fates(preview(workspace, text)) == [fate]


def test_a_candidate_twice_in_one_list(workspace):
    assert fates(preview(workspace, "id,ecog\n1,1\n1,1\n1,2\n")) == ["new", "left_out", "unreadable"]


def test_a_patient_of_another_trial_stays_one_person(workspace, lupus):
    text = "mrn,Creatinine (umol/L),results date\nHN-448812,71,2026-03-03\n"
    (attempt,) = workspace.imports.commit(preview(workspace, text))
    assert [other.number for other in workspace.candidates.view(attempt.id).other_attempts] == ["SLE-001"]
    assert on_record(workspace, attempt.id, "creatinine") == ["71"]


def test_a_voided_candidate_is_not_brought_back(workspace):
    first, _ = workspace.imports.commit(preview(workspace, LIST))
    workspace.closures.void(first.id, "Wrong ward")
    assert fates(preview(workspace, LIST)) == ["left_out", "present"]


def test_cancelling_midway_stores_nothing(workspace):
    def stop_at_the_second(step, done, total):
        if step == "Importing" and done:
            raise Cancelled

    head, seen = workspace.audit.head(), preview(workspace, LIST)
    with pytest.raises(Cancelled):
        workspace.imports.commit(seen, stop_at_the_second)
    assert workspace.audit.head() == head and not workspace.worklist.page().rows


def test_a_stale_preview_is_refused(workspace):
    seen = preview(workspace, LIST)
    bring_in(workspace, LIST)
    with pytest.raises(Refused, match="changed since"):
        workspace.imports.commit(seen)


def test_matches_are_remembered_but_not_confirmations(workspace):
    text = "id,PS,SpO2,results date\n1,1,97,2026-03-03\n"
    bring_in(workspace, text, columns={"ps": "ecog"}, confirmed={"spo2_room_air"})
    targets = [column.target for column in preview(workspace, text).reading.columns]
    assert targets == ["id", "ecog", "", "results_date"]
    assert preview(workspace, text, columns={"ps": ""}).reading.columns[1].target == ""


def test_results_find_their_candidate_and_show_how_the_verdict_moves(workspace, candidate):
    seen = preview(workspace, bundle(alt(131)), trial=None)
    (plan,) = seen.plans
    assert (plan.attempt.id, plan.shift.before, plan.shift.after) == (candidate, "incomplete", "ineligible")
    assert status(workspace, candidate, "IN10") == "missing"
    workspace.imports.commit(seen)
    assert status(workspace, candidate, "IN10") == "fail"


@pytest.mark.parametrize("patient", ["482", "481||||19950621", "481|||||F", "||Other^May"])
def test_another_patient_s_file_is_stopped(workspace, candidate, patient):
    seen = preview(workspace, oru("NM|1742-6^ALT^LN||35|U/L|||||F", patient=patient), candidate)
    assert "is not ALL-001" in str(seen.error) and not seen.plans


def test_results_that_name_nobody_need_a_candidate(workspace, candidate):
    text = table("ALT,35,U/L,7-40,2026-03-05,")
    assert isinstance(preview(workspace, text).error, NoCandidate)
    assert isinstance(preview(workspace, bundle(alt(35)), trial=LUPUS).error, NoCandidate)
    assert not preview(workspace, text, candidate).plans[0].is_patient_confirmed


def test_a_result_through_its_life_and_then_every_file_again(workspace, candidate):
    steps = [
        ("30", "P", "add", ["pending"]),
        ("31", "F", "replace", ["31"]),
        ("131", "C", "replace", ["131"]),
        ("113", "C", "replace", ["113"]),
        ("", "W", "withdraw", []),
        ("36", "F", "add", ["36"]),
    ]
    files = [oru(f"NM|1742-6^ALT^LN||{value}|U/L|7-40||||{state}") for value, state, *_ in steps]
    for file, (*_, effect, standing) in zip(files, steps, strict=True):
        assert effects(bring_in(workspace, file, candidate)) == [effect]
        assert on_record(workspace, candidate) == standing
    head = workspace.audit.head()
    assert not any(bring_in(workspace, file, candidate).writes for file in files)
    assert workspace.audit.head() == head
    correction = Source("", files[2].encode()).label
    assert f"Corrected by the laboratory, in {correction}" in [
        line.reason for line in workspace.audit.history(candidate)
    ]


@pytest.mark.parametrize("row", ["ALT,36,U/L,7-40,2026-03-03,Corrected", "ALT,35,U/L,7-40,2026-03-03,Cancelled"])
def test_the_preview_says_which_signed_decision_a_correction_supersedes(workspace, b_all, row):
    workspace.decisions.sign(b_all, "screening", "eligible", PASSWORD)
    (change,) = bring_in(workspace, table(row), b_all).plans[0].changes
    assert "supersedes a signed decision" in change.note
    assert workspace.candidates.view(b_all).decisions[0].is_superseded


def test_a_cancellation_that_may_be_of_another_sample_withdraws_nothing(workspace, candidate):
    workspace.facts.add(candidate, "alt", {"value": "35", "unit": "U/L", "date": "2026-03-05"})
    (change,) = preview(workspace, table("ALT,,,,2026-03-05 08:30,Cancelled"), candidate).plans[0].changes
    assert change.effect == "left_out" and "by hand" in change.note


def test_a_typed_result_is_recognized_in_another_unit_and_gains_its_limits(workspace, candidate):
    workspace.facts.add(candidate, "alt", {"value": "60", "unit": "U/L", "date": "2026-03-05"})
    assert effects(preview(workspace, table("ALT,1,ukat/L,,2026-03-05 08:30,"), candidate)) == ["present"]
    assert effects(bring_in(workspace, table("ALT,60,U/L,7-40,2026-03-05 08:30,"), candidate)) == ["replace"]
    assert status(workspace, candidate, "IN10") == "pass"


def test_undated_results_enter_once_they_are_given_a_date(workspace):
    bring_in(workspace, "id,dob,ALT (U/L)\n1,1990-01-01,35\n")
    (plan,) = bring_in(workspace, "id,dob,ALT (U/L)\n1,1990-01-01,35\n", results_date=date(2026, 3, 5)).plans
    assert on_record(workspace, plan.attempt.id) == ["35"]


def test_no_file_s_name_is_recorded(workspace, candidate):
    bring_in(workspace, table("ALT,35,U/L,7-40,2026-03-05,"), candidate, name="labs_PAT_00481 and Quill.csv")
    text = "name,ALT (U/L),results date\nZoe Quill,30,2026-03-05\nMay Other,31,2026-03-05\n"
    bring_in(workspace, text, name="Zoe Quill and others.csv")
    recorded = str([line for line in workspace.audit.trail(AuditFilter()) if line.new != "Zoe Quill"])
    assert "imported file" in recorded
    assert not re.findall(".{0,60}(?:PAT|Quill|Zoe|00481).{0,60}", recorded)


def test_a_screening_number_in_a_table_of_results_finds_or_stops_it(workspace, candidate):
    other = workspace.candidates.open_referral(B_ALL)
    text = "Subject,Test,Result,Date\nALL-002,INR,1.2,2026-03-05\n"
    assert preview(workspace, text).plans[0].attempt.id == other
    assert "differ in screening number" in str(preview(workspace, text, candidate).error)


def test_a_correction_that_cannot_be_read_still_withdraws_the_old_value(workspace, candidate):
    bring_in(workspace, table("ALT,35,U/L,7-40,2026-03-05,Final"), candidate)
    (change,) = bring_in(workspace, table("ALT,135,mg,7-40,2026-03-05,Corrected"), candidate).plans[0].changes
    assert "not measured in" in change.note and on_record(workspace, candidate) == ["pending"]


ALT = "NM|1742-6^ALT^LN||35|U/L|7-40||||F"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (oru(ALT, patient="481"), "labs.hl7"),
        (oru(ALT, patient="||Test^Pat"), "labs.hl7"),
        ("Patient ID,Test,Result,Date\nALL-001,INR,1.2,2026-03-05\n", "labs.csv"),
        ("Subject,Test,Result,Date\nALL-009,INR,1.2,2026-03-05\n", "labs.csv"),
        (table("INR,1.2,,,2026-03-05,"), "Test_Pat labs.csv"),
        (table("INR,1.2,,,2026-03-05,"), "all-001.csv"),
        ("Results for Pat Test\n" + table("INR,1.2,,,2026-03-05,"), "labs.csv"),
        ("Test,Result,Date,Kennung\nINR,1.2,2026-03-05,ALL-001\n", "labs.csv"),
    ],
    ids=range(8),
)
def test_another_s_results_do_not_enter_a_record_that_has_no_identifiers(workspace, candidate, text, name):
    nameless = workspace.candidates.open_referral(B_ALL)
    seen = preview(workspace, text, nameless, name=name)
    assert "ALL-002" in str(seen.error) and not seen.plans
    with pytest.raises(InputError):
        workspace.imports.commit(seen)


def test_a_file_with_the_numbers_of_two_candidates_needs_more_to_tell_whose_it_is(workspace, candidate):
    workspace.candidates.open_referral(B_ALL, hospital_number="482")
    assert "seems to be of ALL-002" in str(preview(workspace, oru(ALT, patient="481~482"), candidate).error)
    assert preview(workspace, oru(ALT, patient="481~482||Test^Pat"), candidate).writes


@pytest.mark.parametrize("target", ["ignore", "specimen_id"])
def test_no_match_gets_another_patient_s_file_in(workspace, candidate, target):
    text, columns = "MRN,Test,Result,Date\n482,INR,1.2,2026-03-05\n", {"results:mrn": target}
    assert "differ in hospital number" in str(preview(workspace, text, candidate, columns=columns).error)
    mixed = text + "481,INR,1.0,2026-03-05\n"
    assert "more than one patient" in str(preview(workspace, mixed, candidate, columns=columns).error)


def test_an_age_on_record_is_held_against_the_file_s_date_of_birth(workspace):
    attempt = workspace.candidates.open_referral(B_ALL)
    workspace.facts.add(attempt, "age", "30")
    assert preview(workspace, oru(ALT, patient="||||19950620"), attempt).writes
    assert "differ in age" in str(preview(workspace, oru(ALT, patient="||||19550620"), attempt).error)


def test_one_file_goes_to_one_patient_until_its_results_are_withdrawn(workspace, candidate):
    other, text = workspace.candidates.open_referral(B_ALL), table("ALT,35,U/L,7-40,2026-03-05,")
    bring_in(workspace, text, other)
    assert "imported for ALL-002" in str(preview(workspace, text, candidate).error)
    bring_in(workspace, table("ALT,35,U/L,7-40,2026-03-05,Cancelled"), other)
    assert effects(preview(workspace, text, candidate)) == ["add"]


def test_a_row_with_one_candidate_s_number_and_another_s_name_is_refused(workspace, candidate):
    workspace.candidates.open_referral(B_ALL)
    assert fates(preview(workspace, "id,name,ecog\nALL-002,Pat Test,1\n")) == ["unreadable"]


def test_results_are_not_imported_while_a_column_is_in_doubt(workspace, candidate):
    text = "Test,Result,Unit,Date,Taken from\nALT,35,U/L,2026-03-05,Pleural fluid\n"
    with pytest.raises(InputError, match="Taken from"):
        bring_in(workspace, text, candidate)
    assert not bring_in(workspace, text, candidate, columns={"results:takenfrom": "specimen"}).writes


@pytest.mark.parametrize("line", ["HBV DNA,see note,,,2026-03-05,", "HBV DNA,5200,IU/mL,<20,,"])
def test_an_optional_test_that_cannot_be_taken_is_not_passed_over(workspace, clock, candidate, line):
    assert status(workspace, candidate, "EX04") == "pass"
    bring_in(workspace, table(line), candidate)
    assert status(workspace, candidate, "EX04") == "missing"
    clock.advance(days=1)
    assert not preview(workspace, table(line), candidate).writes


def test_the_laboratory_s_call_is_stored_with_the_figure(workspace, candidate):
    bring_in(workspace, oru("NM|42595-9^HBV DNA^LN||<20|IU/mL||DET|||F"), candidate)
    assert status(workspace, candidate, "EX04") == "review"


def test_a_candidate_s_repeats_are_all_stored(workspace):
    text = "record_id,redcap_repeat_instance,ALT (U/L),results date\n7,1,40,2026-03-02\n7,2,162,2026-03-04\n"
    (attempt,) = workspace.imports.commit(preview(workspace, text))
    assert on_record(workspace, attempt.id) == ["40", "162"]
