"""A name is planted in every free-text field, and looked for in all that a monitor or a sponsor can see or take away.

Each planted text is the surname and the field's own tag, so a failure says which field leaked, and where.
"""

import re
import zipfile
from dataclasses import fields
from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from screener.accounts.roles import Role
from screener.base.progress import unwatched
from screener.reports.audit_trail import audit_table
from screener.reports.chase import chase_table
from screener.reports.packet import Packet
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import draft_summary, signed_summary, stamp_of
from tests.pdf_text import metadata_of, text_of
from tests.screener.clinic import (
    B_ALL,
    FOUNDER,
    LUPUS,
    PASSWORD,
    Clock,
    add_user,
    enter,
    entry_id,
    lupus_case,
    result,
    set_up,
)
from tests.ui.window.tour import settle
from ui.cli import main
from ui.shell.main_window import MainWindow

TRIALS = (LUPUS, B_ALL)


def typed(tag):
    return f"Quixote {tag}"


def leaks(places):
    found = {place: sorted(set(re.findall(r"quixote\W{0,2}\w*", str(text), re.I))) for place, text in places.items()}
    return "\n".join(f"{place}: {', '.join(tags)}" for place, tags in found.items() if tags)


def plant(workspace, clock):
    """Three people of one surname: one who goes on, one who fails screening and is screened again, and a mistake."""
    people = [enter(workspace, lupus_case(), name=f"{given} Quixote") for given in ("Zebulon", "Yolanda", "Xavier")]
    going_on, failed, mistake = people
    herbs = {"drug": typed("drug"), "dose": "2", "unit": typed("unit"), "start": "2026-01-01", "stop": "ongoing"}
    unread = {part: typed(part) for part in ("dose", "frequency", "route", "indication", "comment", "as_written")}
    for attempt in people:
        # A rule reads the first of these rows, and the signature covers both.
        workspace.medications.add(attempt, {"drug": "prednisone", "start": "2025-01", "stop": "2025-02", **unread})
        workspace.medications.add(attempt, {"drug": "amlodipine", "start": "2025-01", "stop": "ongoing", **unread})
        workspace.milestones.record_consent(attempt, date(2026, 3, 2), typed("consent"))
        creatinine = result("66", "umol/L", "2026-03-09", high="81", source=typed("result_source"))
        workspace.facts.add(attempt, "creatinine", creatinine)
        workspace.facts.add(attempt, "dialysis", {"value": "no", "source": typed("answer_source")})
        workspace.facts.add(attempt, "alt", result("pending", day="2026-03-09", source=typed("pending_source")))
        workspace.drafts.save(attempt, "weight", {"source": typed("draft")})
    workspace.decisions.sign(going_on, "screening", "eligible", PASSWORD, note=typed("signing_note"))
    for attempt in people:
        workspace.medications.add(attempt, {**herbs, "source": typed("drug_source")})
        workspace.medications.add(attempt, {**herbs, "drug": typed("planned_drug"), "stop": "2026-03-11"})
        steroid = {"drug": typed("classed"), "class": "glucocorticoid", "route": "oral", "start": "2026-03-01"}
        if attempt != failed:
            workspace.medications.add(attempt, {**steroid, "stop": "ongoing"})
            recent = {"drug": "prednisone", "start": "2026-03-01", "stop": "ongoing", **unread}
            row = workspace.medications.add(attempt, {**recent, "comment": typed("first_comment")})
            workspace.medications.correct(attempt, row, recent, typed("drug_fix"))
    workspace.decisions.judge(failed, "screening", "EX07", "pass", typed("judgment"))
    workspace.facts.add(failed, "prior_car_t", {"value": "yes", "source": typed("failing_source")})
    workspace.decisions.record_ink_signature(
        failed, "screening", "not_eligible", FOUNDER, workspace.today, note=typed("ink_note")
    )
    clock.advance(days=7)
    workspace.facts.correct(mistake, entry_id(workspace, mistake, "creatinine"), result("660", "umol/L"), typed("fix"))
    workspace.facts.withdraw(mistake, entry_id(workspace, mistake, "ana"), typed("withdrawal"))
    workspace.milestones.confirm(going_on, "apheresis")
    view = workspace.candidates.view(going_on)
    workspace.decisions.answer_doubts(going_on, [view.doubts[0].cause], typed("doubt_note"), PASSWORD)
    for flag in [flag for flag in view.flags if flag.is_open][:1]:
        workspace.decisions.resolve_flag(going_on, flag.id, typed("resolution"))
    workspace.closures.close(failed, "other", note=typed("first_closure"))
    workspace.closures.reopen(failed, typed("reopening"))
    workspace.closures.close(failed, "other", note=typed("closure"))
    again = workspace.candidates.rescreen(failed)
    workspace.candidates.identify(mistake, name="Xavier Quixote", hospital_number="7", reason=typed("identity"))
    other_trial = workspace.candidates.screen_for_trial(mistake, B_ALL)
    workspace.closures.void(mistake, typed("voiding"))
    return people, [*people, again, other_trial]


@pytest.fixture(params=["named", "erased"])
def monitor(request, tmp_path):
    clock = Clock()
    with set_up(tmp_path / "workspace", clock)[0] as workspace:
        add_user(workspace, "monitor", Role.MONITOR, trials=TRIALS)
        people, attempts = plant(workspace, clock)
        if request.param == "erased":
            for attempt in people:
                workspace.candidates.erase_identifiers(attempt, typed("erasure"))
        assert leaks({"the coordinator": workspace.audit.trail()})
        workspace.sign_in("monitor", PASSWORD)
        yield workspace, attempts


def test_no_query_gives_the_name(monitor):
    workspace, attempts = monitor
    places = {
        "worklist": workspace.worklist.page(everything=True),
        "chase": workspace.chase.rows(),
        "log.rows": workspace.log.rows(),
        "audit.trail": workspace.audit.trail(limit=9999),
    }

    def add(place, value):
        places[place] = f"{places.get(place, '')} {value}"

    for attempt in attempts:
        view = workspace.candidates.view(attempt)
        for name in (each.name for each in fields(view) if not each.name.startswith("_")):
            add(f"view.{name}", "" if name == "protocol" else getattr(view, name))
        assessment = view.assessment()
        add("view.open_flags", view.open_flags)
        add("view.obstacles", view.obstacles())
        add("view.assessment", (view.case().as_raw(), assessment.cautions, assessment.criteria))
        add("audit.history", workspace.audit.history(attempt))
        add("drafts.of", workspace.drafts.of(attempt))
        add("candidates.unsigned", workspace.candidates.unsigned(attempt))
        add("decisions.frozen", [workspace.decisions.frozen(attempt, each.id) for each in view.decisions])
        add("closures.frozen", view.closure and workspace.closures.frozen(attempt))
        add("closures.options", not (view.closure or view.void_reason) and workspace.closures.options(attempt))
    assert not leaks(places), leaks(places)


def test_no_document_gives_the_name(qapp, monitor):
    workspace, attempts = monitor
    places = {
        "chase list": chase_table(workspace.chase.rows(), workspace.today),
        "audit table": audit_table(workspace, None, "", unwatched),
    }
    # A coordinator prints the monitor's and the sponsor's copies too.
    for login in ("monitor", FOUNDER):
        workspace.sign_in(login, PASSWORD)
        for attempt in attempts:
            view = workspace.candidates.view(attempt)
            summaries = {"draft": draft_summary(workspace, view, view.checkpoint)}
            summaries |= {f"signed {each.id}": signed_summary(workspace, view, each.id) for each in view.decisions}
            for kind, summary in summaries.items():
                for copy in Copy if login == "monitor" else (Copy.MONITOR, Copy.SPONSOR):
                    document = summary_document(summary, copy, stamp_of(workspace))
                    places[f"{kind} summary of {attempt}, {copy} copy, by {login}"] = vars(document)
        for number, document in enumerate(Packet(workspace, LUPUS).documents()):
            places[f"packet {number} ({document.title}), by {login}"] = vars(document)
    assert not leaks(places), leaks(places)


def test_no_exported_file_gives_the_name(qapp, monitor, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SCREENER_PASSWORD", PASSWORD)
    (out := tmp_path / "out").mkdir()
    commands = {f"log.{kind}": ["log", "--notes"] for kind in ("csv", "xlsx", "pdf")}
    commands |= {"pre.csv": ["log", "--notes", "--kind", "pre-screening"], "flow.svg": ["flow"]}
    commands |= {"sdtm": ["export", "sdtm"], "packet.pdf": ["export", "packet"]}
    for name, command in commands.items():
        where = ["--workspace", str(monitor[0].folder), "--user", "monitor"]
        assert main([*command, "--protocol", LUPUS, "--out", str(out / name), *where]) == 0, name
    places = {"the commands' own output": capsys.readouterr()}
    for file in filter(lambda path: path.is_file(), out.rglob("*")):
        if file.suffix == ".pdf":
            places[file.name] = text_of(file), metadata_of(file)
        elif file.suffix == ".xlsx":
            with zipfile.ZipFile(file) as book:
                places[file.name] = [book.read(name) for name in book.namelist()]
        else:
            places[file.name] = file.read_bytes()
    assert not leaks(places), leaks(places)


def texts_in(parent):
    """Whether or not they are on show just now."""
    settle()
    texts = []
    for widget in parent.findChildren(QWidget):
        texts += [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()]
        if isinstance(widget, QLabel | QLineEdit | QAbstractButton):
            texts.append(widget.text())
        elif isinstance(widget, QTextEdit | QPlainTextEdit):
            texts.append(widget.toPlainText())
        elif isinstance(widget, QAbstractItemView) and (model := widget.model()):
            cells = (model.index(row, column) for row in range(model.rowCount()) for column in range(20))
            roles = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole)
            texts += [str(cell.data(role)) for cell in cells if cell.isValid() for role in roles]
    return " | ".join(texts)


def test_no_page_gives_the_name(qtbot, monitor, tmp_path):
    workspace, attempts = monitor
    window = MainWindow(workspace.folder, tmp_path / "practice")
    qtbot.addWidget(window)
    window.show()
    window.enter(workspace)
    desk, places = window.desk, {}
    for section in ("worklist", "chase", "log", "audit", "protocols"):
        desk.go_to(section)
        places[section] = texts_in(desk.page)
    for attempt in attempts:
        assert desk.open_candidate(attempt)
        page = desk.candidate
        for index in range(page.sections.count()):
            page.sections.setCurrentRow(index)
            settle()
        places[f"candidate {attempt}"] = texts_in(page)
    assert not leaks(places), leaks(places)
