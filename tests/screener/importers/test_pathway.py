"""A list's milestone columns are those of its protocol's pathway."""

from datetime import date

import pytest

from criteria.protocols.loading import load_protocol
from screener.importers.choices import Choices
from screener.importers.reading import read_source
from screener.importers.source import Source
from tests.randomized_trial import SOURCE, TRIAL, start_trial
from tests.screener.importers.lists import B_ALL, LUPUS, read


@pytest.fixture
def read_for(tmp_path):
    def read_list(text, first_dose="First dose"):
        (tmp_path / "trial.yaml").write_text(SOURCE.replace("label: First dose", f"label: {first_dose}"))
        protocol = load_protocol(str(tmp_path / "trial.yaml"))
        return read_source(Source("list.csv", text.encode()), protocol, Choices(), date(2026, 4, 1))

    return read_list


@pytest.mark.parametrize("heading", ["first_dose", "First dose date", "Cycle 1 Day 1", "Date of cycle 1 day 1"])
def test_a_step_goes_by_its_key_or_its_label(read_for, heading):
    (row,) = read_for(f"id,ecog,{heading}\n1,1,16/03/2026\n", first_dose="Cycle 1 Day 1").rows
    assert row.case.as_raw()["dates"] == {"first_dose": "2026-03-16"}


def test_a_step_of_another_pathway_is_not_read(read_for):
    reading = read_for("id,ecog,infusion\n1,1,2026-03-16\n")
    assert [column.target for column in reading.columns] == ["id", "ecog", ""] and not reading.rows[0].case.dates


def test_a_heading_that_could_be_a_step_or_the_results_date_is_not_guessed_at(read_for):
    reading = read_for("id,ecog,Collection date,Collection\n1,1,2026-03-16,2026-03-17\n", first_dose="Collection")
    assert [column.target for column in reading.columns] == ["id", "ecog", "", "first_dose"]


@pytest.mark.parametrize("checkpoint", ["first_dose", "First Dose"])
def test_a_checkpoint_goes_by_its_key_or_its_label(read_for, checkpoint):
    assert read_for(f"id,ecog,checkpoint\n1,1,{checkpoint}\n").rows[0].case.checkpoint == "first_dose"


@pytest.mark.parametrize("trial", [B_ALL, LUPUS])
@pytest.mark.parametrize("pattern", ["{}", "{} date", "Date of {}"])
def test_no_fact_takes_a_heading_from_the_default_pathway(trial, pattern):
    names = ["consent", "screening", "apheresis", "lymphodepletion", "infusion"]
    reading = read(",".join(map(pattern.format, names)) + "\n" + ",".join("2026-03-16" for _ in names), trial)
    assert [column.target for column in reading.columns] == names


def test_a_later_step_is_imported_as_a_plan(workspace):
    start_trial(workspace)
    text = "id,screening,Randomization,ecog\n1,2026-03-03,2026-03-20,1\n"
    seen = workspace.imports.preview(Source("list.csv", text.encode()), TRIAL, Choices())
    assert [change.label for change in seen.plans[0].changes[:2]] == ["Screening", "Randomization"]
    (attempt,) = workspace.imports.commit(seen)
    case = workspace.candidates.view(attempt.id).case("randomization", None)
    assert case.dates["randomization"].iso() == "2026-03-20" and case.planned == {"randomization"}
