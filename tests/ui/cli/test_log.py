"""The log, the flow and the exports as a script would ask for them, and what they must never hold."""

import io
import json
import zipfile
from datetime import UTC, datetime
from xml.etree import ElementTree

import openpyxl
import pytest
from PySide6.QtGui import QImage

from screener.accounts.roles import Role
from screener.base.audit_actions import Action
from screener.queries.audit import AuditFilter
from screener.record.terms import Outcome
from tests.pdf_text import metadata_of, pages_of, size_of, text_of
from tests.practice_site import practice_copy
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, Clock, add_user, enter, entry_id, lupus_case, open_as, set_up

IDENTIFIERS = ("Zorvath", "Quillon", "Quilon", "王小明", "448812", "1998-07-14", "14-Jul-1998", "14/07/1998")
FREE_TEXT = ("Ledger", "Grumble", "<b>", "Smudge", "Herbzol", "=cmd")


@pytest.fixture
def on_site(screener, tmp_path, monkeypatch):
    """One candidate, whose name was typed wherever it could be."""
    clock, folder = Clock(), tmp_path / "site"
    with set_up(folder, clock)[0] as workspace:
        source = "Ledger of Quillon Zorvath 448812"
        case = lupus_case(creatinine={"value": "71", "unit": "umol/L", "date": "2026-03-03", "source": source})
        case["medications"].append({"drug": "Herbzol 王小明", "start": "2026-01-01", "stop": "ongoing"})
        attempt = enter(workspace, case, name="Quilon Zorvath", hospital_number="HN-448812")
        workspace.candidates.identify(attempt, name="Quillon Zorvath 王小明", hospital_number="HN-448812")
        workspace.candidates.identify(attempt, name="王小明", hospital_number="HN-448812")
        workspace.milestones.record_consent(attempt, "2026-03-05", "Zorvath's Smudge")
        workspace.decisions.sign(attempt, "screening", Outcome.NOT_ELIGIBLE, PASSWORD, note="=cmd Ms Zorvath")
        workspace.facts.correct(attempt, entry_id(workspace, attempt, "dialysis"), "yes", "Smudge, says Quillon")
        clock.now = datetime(2026, 3, 12, tzinfo=UTC)
        workspace.closures.close(attempt, "other", note="<b>Grumble</b> 王小明, born 14/07/1998")
        add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    monkeypatch.setenv("SCREENER_PASSWORD", PASSWORD)

    def run(*arguments, user="founder", trial=LUPUS):
        protocol = ("--protocol", trial) if trial else ()
        return screener(*arguments, *protocol, "--workspace", folder, "--user", user)

    return run


def everything_in(path):
    if path.suffix == ".pdf":
        return text_of(path) + str(metadata_of(path))
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            return "".join(book.read(name).decode() for name in book.namelist())
    return path.read_text(encoding="utf-8")


def found(texts, path):
    content = path.name + everything_in(path)
    return [text for text in texts if text in content]


def test_a_sponsors_files_hold_no_identifier_and_no_free_text(on_site, tmp_path):
    out = tmp_path / "out"
    assert on_site("export", "sdtm", "--out", out).status == 0
    for name in ("log.pdf", "log.xlsx", "log.csv"):
        assert on_site("log", "--out", out / name).status == 0
        assert on_site("log", "--kind", "pre-screening", "--out", out / f"pre-{name}").status == 0
        assert found(["SLE-001", "(on file)"], out / name) == ["SLE-001", "(on file)"]
    for name in ("flow.pdf", "flow.svg"):
        assert on_site("flow", "--out", out / name).status == 0
        assert on_site("flow", "--reasons", "--out", out / f"why-{name}").status == 0
    files = list(out.iterdir())
    assert {path.name: found((*IDENTIFIERS, *FREE_TEXT), path) for path in files} == {path.name: [] for path in files}
    with open_as(tmp_path / "site", Clock()) as workspace:
        assert len(workspace.audit.trail(AuditFilter(actions=[Action.EXPORTED], protocol_id=LUPUS))) == 11


@pytest.mark.parametrize("user", ["founder", "monitor"])
def test_the_packet_has_sources_and_reasons_and_no_identifier_whoever_makes_it(on_site, tmp_path, user):
    packet = tmp_path / "packet.pdf"
    assert on_site("export", "packet", "--out", packet, user=user).status == 0
    assert found(IDENTIFIERS, packet) == []
    pages = pages_of(packet)
    summary = " ".join(page for page in pages if "Eligibility summary" in page)
    history = " ".join(page for page in pages if "History · SLE-001" in page)
    assert "<b>Grumble</b> [removed], born [removed]" in pages[1]
    assert "SUPERSEDED" in summary and "Ledger of [removed]" in summary
    assert "Corrected" in history and "Smudge, says [removed]" in history
    assert size_of(packet)[0] > size_of(packet)[1]


def test_a_packet_can_leave_out_records_that_have_not_changed(on_site, tmp_path):
    for since, has_history in (("2026-03-12", True), ("2026-03-13", False)):
        on_site("export", "packet", "--out", tmp_path / "packet.pdf", "--since", since)
        assert ("History · SLE-001" in text_of(tmp_path / "packet.pdf")) is has_history


def test_notes_and_names_are_given_only_when_asked_for(on_site, tmp_path):
    on_site("log", "--notes", "--out", tmp_path / "notes.xlsx")
    note = list(openpyxl.load_workbook(io.BytesIO((tmp_path / "notes.xlsx").read_bytes()))["Log"].rows)[1][-2]
    assert (note.value, note.data_type) == ("=cmd Ms [removed]\n<b>Grumble</b> [removed], born [removed]", "s")
    assert on_site("log", "--kind", "code-list", "--out", tmp_path / "codes.csv", user="monitor").status == 2
    assert on_site("export", "all", "--out", tmp_path / "all.json", user="monitor", trial="").status == 2
    assert on_site("log", "--kind", "code-list", "--out", tmp_path / "codes.csv").status == 0
    assert on_site("export", "all", "--out", tmp_path / "all.json", trial="").status == 0
    for name in ("codes.csv", "all.json"):
        assert found(["王小明", "HN-448812", "1998-07-14"], tmp_path / name) == ["王小明", "HN-448812", "1998-07-14"]


def test_a_cut_off_shows_the_day_before_the_closure(on_site):
    before, after = (on_site("flow", "--json", "--cut-off", day).records[0] for day in ("2026-03-11", "2026-03-13"))
    assert (before["ongoing"]["screened"], before["left"]["screened"]) == (1, {})
    assert (after["ongoing"]["screened"], after["left"]["screened"]) == (0, {"Other": 1})


@pytest.mark.parametrize(
    ("arguments", "options", "said"),
    [
        (("log", "--out", "log.docx"), {}, ".pdf, .xlsx, .csv"),
        (("flow", "--out", "flow.csv"), {}, ".svg"),
        (("log", "--out", "nowhere/log.csv"), {}, "no such folder"),
        (("log", "--out", "log.csv", "--cut-off", "03/04/26"), {}, "--cut-off"),
        (("log", "--out", "log.csv", "--cut-off", "t+2"), {}, "future"),
        (("flow",), {"trial": "NCT0"}, LUPUS),
        (("export", "sdtm", "--out", "sdtm"), {"trial": B_ALL, "user": "monitor"}, "does not cover"),
        (("export", "packet", "--out", "p.pdf"), {"trial": B_ALL, "user": "monitor"}, "does not cover"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(on_site, tmp_path, monkeypatch, arguments, options, said):
    monkeypatch.chdir(tmp_path)
    run = on_site(*arguments, **options)
    assert (run.status, said in run.err, [path.name for path in tmp_path.iterdir()]) == (2, True, ["site"])


def test_the_practice_flow_is_printed_and_drawn_with_no_display(process, tmp_path):
    practice_copy(tmp_path / "practice").close()

    def flow(*arguments):
        where = ("--protocol", B_ALL, "--workspace", tmp_path / "practice", "--user", "monitor")
        out, err = (started := process("flow", *where, *arguments, SCREENER_PASSWORD="practice")).communicate()
        assert started.returncode == 0, err
        return out

    counts = json.loads(flow("--json", "--out", tmp_path / "flow.png"))
    assert [counts[step] for step in ("screened", "enrolled", "lymphodepleted", "infused")] == [92, 67, 55, 48]
    assert QImage(str(tmp_path / "flow.png")).width() > 2000
    flow("--out", tmp_path / "flow.svg")
    texts = [each.text for each in ElementTree.parse(tmp_path / "flow.svg").iter() if each.text]
    assert {"n = 92", "n = 67", "n = 55", "n = 48", "Blasts below 5%"} <= set(texts)
    assert any("synthetic" in text for text in texts)
