from tests.randomized_trial import SOURCE


def on_prednisone(case, stop):
    row = {"drug": "prednisone", "dose": "30", "unit": "mg", "frequency": "daily", "route": "oral"}
    return case | {
        "as_of": "2026-03-10",
        "dates": {"consent": "2026-03-02", "screening": "2026-03-02", "apheresis": "2026-03-16"},
        "medications_reviewed": "2026-03-10",
        "medications": [row | {"start": "2025-10-01", "stop": stop}],
    }


def test_json_gives_the_dates_or_null(screener, case_file, eligible):
    file = case_file(on_prednisone(eligible, "2026-03-09"), on_prednisone(eligible, "ongoing"))
    stopped, ongoing = screener("plan", file, "--json").records
    assert list(stopped["washouts_clear"]) == list(stopped["earliest"]) == ["apheresis", "lymphodepletion", "infusion"]
    assert stopped["washouts_clear"]["apheresis"] == stopped["earliest"]["apheresis"] == "2026-03-17"
    assert stopped["washouts"][0]["last_doses"] == [{"drug": "prednisone", "day": "2026-03-08"}]
    assert ongoing["washouts_clear"]["apheresis"] is None


def test_text_gives_the_earliest_date_the_last_dose_and_what_expires(screener, case_file, eligible):
    out = " ".join(screener("plan", case_file(on_prednisone(eligible, "2026-03-09"))).out.split())
    assert "Apheresis 17-Mar-2026" in out
    assert "prednisone by 08-Mar-2026" in out
    assert "07-Apr-2026 Review of the medication list" in out


def test_a_bad_case_is_refused(screener, case_file, eligible):
    run = screener("plan", case_file(on_prednisone(eligible, "03/04/2026")), "--json")
    assert run.status == 2
    assert "03-Apr-2026" in run.records[0]["error"]


def test_the_steps_are_those_of_the_protocols_pathway(screener, case_file, tmp_path):
    (protocol := tmp_path / "trial.yaml").write_text(SOURCE, encoding="utf-8")
    taken = {"drug": "prednisone", "route": "oral", "start": "2026-03-01", "stop": "2026-03-09"}
    case = case_file({"as_of": "2026-03-10", "medications": [taken], "medications_reviewed": "2026-03-10"})
    (record,) = screener("plan", case, "--protocol", protocol, "--json").records
    assert record["washouts_clear"] == {"randomization": "2026-03-10", "first_dose": "2026-03-17"}
    assert "First dose 17-Mar-2026" in " ".join(screener("plan", case, "--protocol", protocol).out.split())
    worksheet = ("protocol", "worksheet", protocol, "--out", tmp_path / "form.pdf", "--checkpoint")
    assert [screener(*worksheet, name).status for name in ("first_dose", "infusion")] == [0, 2]
