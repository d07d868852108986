import pytest

from tests.printed import HEAD, report
from tests.randomized_trial import SOURCE as RANDOMIZED
from tests.screener.clinic import B_ALL, PASSWORD, Clock, set_up
from tests.screener.importers.lists import as_xlsx
from tests.screener.importers.reports import oru, table
from tests.screener.scans import picture

LIST = "id,mrn,screening,ecog,notes\n007,481,2026-03-16,1,x\n008,482,2026-03-17,3,\n"


@pytest.fixture
def file(tmp_path):
    def write(content, name="list.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture
def bring_in(screener, tmp_path, monkeypatch, file):
    set_up(tmp_path / "workspace", Clock())[0].close()
    monkeypatch.setenv("SCREENER_PASSWORD", PASSWORD)
    site = ("--protocol", B_ALL, "--workspace", tmp_path / "workspace")
    return lambda content, *options: screener("import", file(content), *site, *options)


def outcomes(run):
    return [(each["outcome"], each["number"]) for each in run.records[0]["candidates"]]


@pytest.mark.parametrize("name", ["list.csv", "list.txt", "list.xlsx"])
def test_check_decides_each_row_and_lists_ignored_columns(screener, file, name):
    content = as_xlsx([line.split(",") for line in LIST.splitlines()]) if name.endswith("xlsx") else LIST
    run = screener("check", file(content, name), "--protocol", B_ALL, "--json")
    assert [(each["id"], each["verdict"]) for each in run.records] == [("007", "incomplete"), ("008", "ineligible")]
    assert run.status == 0 and "Ignored “notes”" in run.err


def test_check_goes_on_past_a_bad_row(screener, file):
    run = screener("check", file(LIST.replace(",1,x", ",7,x")), "--protocol", B_ALL, "--json")
    assert run.status == 2 and "line 2, ecog" in run.records[0]["error"] and "verdict" in run.records[1]


def test_check_names_the_option_that_it_needs(screener, file):
    path = file("id,screening\n1,03/04/2026\n")
    assert "Add --protocol" in screener("check", path).err
    assert "--date-order" in screener("check", path, "--protocol", B_ALL).err
    assert (
        screener("check", path, "--protocol", B_ALL, "--date-order", "dmy", "--json").records[0]["as_of"]
        == "2026-04-03"
    )


@pytest.mark.parametrize(("earlier", "status"), [([], "missing"), (["HBV DNA,negative,,,2026-03-04,"], "review")])
def test_check_passes_over_no_unread_result(screener, file, earlier, status):
    others = [f"{name},negative,,,2026-03-05," for name in ("HBsAg", "HCV antibody", "EBV DNA", "CMV DNA")]
    content = table(*others, *earlier, "HBV DNA,5200,cop/ml,,2026-03-05,")
    (record,) = screener("check", file(content), "--protocol", B_ALL, "--as-of", "2026-03-06", "--json").records
    assert [each["status"] for each in record["criteria"] if each["code"] == "EX04"] == [status]


def test_check_reads_results_with_a_match_of_the_user_s(screener, file):
    arguments = ("check", file(table("Enzyme A,131,U/L,<40,2026-03-05,")), "--protocol", B_ALL, "--as-of", "2026-03-06")
    assert "Not taken" in screener(*arguments).err
    assert screener(*arguments, "--match", "Enzyme A=alt", "--json").records[0]["verdict"] == "ineligible"
    assert "no column or test" in screener(*arguments, "--match", "Enzyme B=alt").err


def test_import_after_a_dry_run_and_again(bring_in):
    assert outcomes(bring_in(LIST, "--dry-run", "--json")) == [("new", None), ("new", None)]
    assert outcomes(bring_in(LIST, "--json")) == [("new", "ALL-001"), ("new", "ALL-002")]
    again = bring_in(LIST)
    assert again.status == 0 and "007 · Already there ALL-001" in again.out and "Nothing was stored." in again.out


def test_an_unreadable_row_stops_the_import_unless_skipped(bring_in):
    faulty = LIST.replace(",1,x", ",7,x")
    refused = bring_in(faulty)
    assert refused.status == 2 and "line 2" in refused.err and "--skip-unreadable" in refused.err
    assert outcomes(bring_in(faulty, "--skip-unreadable", "--json")) == [("unreadable", None), ("new", "ALL-001")]


def test_import_results(bring_in):
    bring_in(LIST)
    results = oru("NM|1742-6^ALT^LN||35|U/L|7-40||||F", "NM|2951-2^Sodium^LN||140|mmol/L|||||F", "NM|^Zinc||14||||||F")
    assert "is not ALL-002" in bring_in(results, "--candidate", "ALL-002").err
    assert "--candidate" in bring_in(table("ALT,35,U/L,,2026-03-05,")).err
    assert "Sodium 140" in bring_in(results, "--dry-run").out
    (candidate,) = bring_in(results, "--json").records[0]["candidates"]
    assert candidate["number"] == "ALL-001"
    assert [each["effect"] for each in candidate["values"]] == ["add", "add", "left_out"]
    (again,) = bring_in(results, "--json").records[0]["candidates"]
    assert [each["effect"] for each in again["values"]] == ["present", "present", "left_out"]


def test_a_template_never_replaces_a_file(screener, tmp_path):
    arguments = ("protocol", "template", B_ALL, "--out", tmp_path / "list.csv")
    assert screener(*arguments).status == 0 and "Marrow blasts (%)" in (tmp_path / "list.csv").read_text("utf-8")
    assert screener(*arguments).status == 2


def test_a_column_in_doubt_is_answered_by_its_name_or_number(screener, bring_in, file):
    bring_in(LIST)
    results = "MRN,Test,Result,Date,Q\n481,HBsAg,negative,2026-03-05,WR\n"
    refused = bring_in(results)
    assert refused.status == 2 and '--match "Q=ignore"' in refused.err
    assert "equivocal" in bring_in(results, "--match", "column 5=flag", "--dry-run").out
    checked = screener("check", file(results), "--protocol", B_ALL, "--as-of", "2026-03-06", "--json")
    assert checked.status == 0 and "what the column “Q” is" in checked.records[0]["cautions"][0]


def test_check_follows_the_pathway_of_its_protocol(screener, file):
    rows = "id,checkpoint,Dose day,ecog\n1,First dose,2026-03-16,1\n"
    trial = file(RANDOMIZED, "trial.yaml")
    run = screener("check", file(rows), "--protocol", trial, "--match", "Dose day=first_dose")
    assert run.out.startswith("1 · RCT-1 v1 · First dose · as of 16-Mar-2026\n") and "IN01" not in run.out
    assert screener("check", file(rows), "--protocol", trial, "--match", "Dose day=infusion").status == 2


def test_each_row_keeps_its_own_cautions_when_a_pdf_is_written(screener, file, tmp_path):
    rows = file("id,ecog\n1,999\n2,1\n")
    run = screener("check", rows, "--protocol", B_ALL, "--json", "--pdf", tmp_path / "out.pdf")
    assert [len(each["cautions"]) for each in run.records] == [1, 0] and (tmp_path / "out.pdf").exists()


def test_check_says_that_a_pdf_is_cut_short(screener, file):
    run = screener("check", file(b"%PDF-1.3\n%\x93\x8c\n", "labs.pdf"), "--protocol", B_ALL)
    assert run.status == 2 and "This PDF is cut short" in run.err


def test_import_points_a_table_of_medications_to_the_candidates_page(bring_in):
    run = bring_in("MRN,Medication,Dose,Unit\n481,prednisone,20,mg\n")
    assert run.status == 2 and "“Paste or import a list…” under Medications" in run.err


def test_a_pdf_is_attached_unless_it_is_a_dry_run(bring_in):
    bring_in(LIST)
    data = report([["ALT", "31", "U/L", "7-40"]])
    runs = [bring_in(data, "--json", *options).records[0] for options in (["--dry-run"], [], [])]
    assert [(each["stored"], each["document"]["is_new"]) for each in runs] == [
        (False, True),
        (True, True),
        (False, False),
    ]
    (value,) = runs[1]["candidates"][0]["values"]
    assert (runs[1]["recorded_as"], value["cites"], value["page"]) == ("document 1", "1:1", 1)


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (picture(file_format="PDF"), "type from it"),
        (picture(), "type from it"),
        (report([["Shoe size", "41"]]), "type from it"),
        (report([["ALT", "31", "U/L", "7-40"]], head=HEAD[:1]), "--results-date"),
    ],
    ids=["scan", "picture", "no known test", "no date"],
)
def test_a_document_that_cannot_be_imported_says_what_to_do(bring_in, data, advice):
    bring_in(LIST)
    run = bring_in(data)
    assert run.status == 2 and advice in run.err
