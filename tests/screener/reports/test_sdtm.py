import json
import re
from collections import Counter

import pytest
from jsonschema import validate

from criteria.authoring.edits import with_question
from criteria.authoring.yaml_edits import with_value
from criteria.base.errors import InputError
from criteria.protocols.loading import parse_protocol
from screener.record.terms import Outcome
from screener.reports.sdtm import export_sdtm
from tests.practice_site import practice_copy
from tests.samples import outside_sample
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, b_all_case, enter
from tests.screener.test_protocols import amend


def export(workspace, trial, folder, **options):
    paths = export_sdtm(workspace, trial, folder, **options)
    return {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in paths}


def records(dataset):
    return [dict(zip((column["name"] for column in dataset["columns"]), row, strict=True)) for row in dataset["rows"]]


def assert_sound(files):
    ti, ie, dm, ds = (records(files[name]) for name in ("ti", "ie", "dm", "ds"))
    assert all(re.fullmatch(r"[A-Z]\w{0,7}", each["IETESTCD"]) and len(each["IETEST"].encode()) <= 200 for each in ti)
    known = {(each["IETESTCD"], each["IETEST"], each["IECAT"]) for each in ti}
    assert len(known) == len({code for code, _, _ in known})
    for each in ie:
        assert (each["IETESTCD"], each["IETEST"], each["IECAT"]) in known
        assert each["IEORRES"] == each["IESTRESC"] == {"INCLUSION": "N", "EXCLUSION": "Y"}[each["IECAT"]]
    assert {each["USUBJID"] for each in ie} <= {each["USUBJID"] for each in ds} == {each["USUBJID"] for each in dm}
    for dataset in files.values():
        keys = [column["name"] for column in dataset["columns"] if "keySequence" in column]
        assert len({tuple(each[key] for key in keys) for each in records(dataset)}) == dataset["records"]


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdtm")
    with practice_copy(folder / "practice") as workspace:
        return {trial: export(workspace, trial, folder / trial) for trial in (B_ALL, LUPUS)}


def test_the_files_pass_the_schema_and_are_labelled_as_cdiscs_own(published, workspace, tmp_path):
    schema = json.loads(outside_sample("samples/cdisc/dataset.schema.json").read_text(encoding="utf-8"))
    for files in (*published.values(), export(workspace, LUPUS, tmp_path / "nobody")):
        for name, dataset in files.items():
            validate(dataset, schema)
            model = json.loads(outside_sample(f"samples/cdisc/{name}.json").read_text(encoding="utf-8"))
            theirs = {column["name"]: (column["label"], column["dataType"]) for column in model["columns"]}
            ours = {column["name"]: (column["label"], column["dataType"]) for column in dataset["columns"]}
            assert all(theirs[key] == ours[key] for key in ours if not key.endswith("SPID"))
            assert dataset["label"] == model["label"]


def test_the_published_flow_is_in_them(published):
    for files in published.values():
        assert_sound(files)
    files = published[B_ALL]
    arms = Counter(each["ARMNRS"] for each in records(files["dm"]))
    assert arms == {"SCREEN FAILURE": 25, "ASSIGNED, NOT TREATED": 12, "": 55}
    events = Counter(each["DSDECOD"] for each in records(files["ds"]))
    counted = ("INFORMED CONSENT OBTAINED", "SCREEN FAILURE", "ENTERED INTO TRIAL", "COMPLETED")
    assert [events[term] for term in counted] == [92, 25, 67, 48]
    assert len({each["USUBJID"] for each in records(files["ie"])}) == 25 - 4 - 2


def test_a_milestone_has_its_standard_term_and_every_treatment_an_end(published):
    dm, ds = (records(published[B_ALL][name]) for name in ("dm", "ds"))
    assert all(each["DSTERM"] == each["DSDECOD"] for each in ds if each["DSCAT"] == "PROTOCOL MILESTONE")
    ended = [each["USUBJID"] for each in ds if each["DSSCAT"] == "STUDY TREATMENT"]
    assert ended == [each["USUBJID"] for each in dm if each["RFXSTDTC"]]


def test_a_rescreened_person_is_one_subject_who_keeps_the_earlier_failure(workspace, tmp_path):
    first = enter(workspace, b_all_case(ecog="3", active_infection="yes"))
    workspace.closures.close(first, "IN08")
    workspace.milestones.record_consent(workspace.candidates.rescreen(first), "2026-03-10", "2.1")
    workspace.candidates.open_referral(B_ALL)
    files = export(workspace, B_ALL, tmp_path, site_id="07", country="chn")
    assert_sound(files)
    (person,) = records(files["dm"])
    assert [person[key] for key in ("USUBJID", "RFICDTC", "AGE", "SEX", "ARMNRS", "COUNTRY")] == [
        *(f"{B_ALL}-07-ALL-001", "2026-03-02", 30, "M", "NOT ASSIGNED", "CHN")
    ]
    assert [(each["IETESTCD"], each["IEORRES"]) for each in records(files["ie"])] == [("IN08", "N"), ("EX01", "Y")]
    assert [each["DSSPID"] for each in records(files["ds"])] == ["1", "1", "2"]


def test_amended_and_overlong_criteria_get_names_that_fit(workspace, tmp_path, clock):
    def reworded(text):
        question = {"code": "9-gout.history", "kind": "exclusion", "title": "Gout", "wording": "痛风 " * 90}
        text = with_question(parse_protocol(text), None, question, ["screening"])
        return with_value(text, ("criteria", 7, "wording"), "ECOG is below 2.")

    workspace.closures.close(enter(workspace, b_all_case(ecog="3")), "IN08")
    clock.advance(minutes=1)
    amend(workspace, B_ALL, reworded)
    workspace.decisions.sign(enter(workspace, b_all_case(ecog="3")), "screening", Outcome.NOT_ELIGIBLE, PASSWORD)
    files = export(workspace, B_ALL, tmp_path)
    assert_sound(files)
    assert [each["IETESTCD"] for each in records(files["ie"])] == ["IN08", "IN08_2"]
    assert ("C9_GOUT_", "2") in [(each["IETESTCD"], each["TIVERS"]) for each in records(files["ti"])]


@pytest.mark.parametrize("options", [{"site_id": "a b"}, {"country": "China"}])
def test_bad_options_write_nothing(workspace, tmp_path, options):
    with pytest.raises(InputError):
        export_sdtm(workspace, B_ALL, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()
