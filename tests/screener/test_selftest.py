"""The self-test must fail when something is broken, or its passing means nothing."""

import tempfile
from dataclasses import replace

import pytest

from criteria.protocols.loading import bundled_protocols, parse_protocol
from screener.actions.entries import Facts
from screener.selftest import run as selftest
from screener.selftest.checks import CheckResult
from screener.selftest.report import SelfTestReport
from screener.selftest.round_trip import PATIENT, RoundTrip
from screener.store import schema

LUPUS = "NCT05765006"
WHOLE_PDF = b"%PDF /Type /Page /FontFile %%EOF"


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(selftest, "bundled_protocols", lambda: {LUPUS: bundled_protocols()[LUPUS]})
    return tmp_path


def first_failure(checks):
    return next(check for check in checks if check.result is CheckResult.FAILED)


def test_a_wrong_answer_to_an_example_is_named(monkeypatch):
    source = bundled_protocols()[LUPUS].source.replace("verdict: eligible", "verdict: wait", 1)
    monkeypatch.setattr(selftest, "bundled_protocols", lambda: {LUPUS: parse_protocol(source)})
    failure = first_failure(selftest.SelfTest().deciding_and_storing())
    assert failure.name == f"Examples of {LUPUS}"
    assert "the verdict is eligible, not wait" in failure.detail


def test_an_installation_without_protocols_fails(monkeypatch):
    monkeypatch.setattr(selftest, "bundled_protocols", dict)
    assert first_failure(selftest.SelfTest().deciding_and_storing()).detail == "This installation has no protocol."


def test_plain_text_is_found_and_the_later_steps_are_not_run(temporary):
    checks = RoundTrip([bundled_protocols()[LUPUS]]).checks()
    next(checks)
    (next(temporary.iterdir()) / "leak.txt").write_text(PATIENT, encoding="utf-8")
    _, _, leak, *later = checks
    assert leak.detail == "leak.txt can be read without a password."
    assert {(check.result, check.detail) for check in later} == {
        (CheckResult.FAILED, "Not run, because an earlier step failed.")
    }
    assert list(temporary.iterdir()) == []


def test_a_correction_that_is_lost_is_found(monkeypatch):
    monkeypatch.setattr(Facts, "withdraw", lambda *arguments: None)
    assert first_failure(selftest.SelfTest().deciding_and_storing()).detail == "The signature still stands."


def test_lost_upgrade_scripts_and_faults_in_printing_are_found(monkeypatch, temporary):
    monkeypatch.setattr(schema, "MIGRATIONS", temporary / "lost")
    test = selftest.SelfTest()
    checks = list(test.deciding_and_storing())
    assert [check.name for check in checks if check.result is not CheckResult.PASSED] == ["The upgrade scripts run"]

    def results(printer):
        return [check.result for check in test.printing(printer)]

    def without_qt(documents):
        raise ImportError("libEGL.so.1")

    assert results(lambda documents: (WHOLE_PDF, [])) == [CheckResult.PASSED, CheckResult.PASSED]
    assert results(lambda documents: (WHOLE_PDF[:-6], []))[0] is CheckResult.FAILED
    assert results(lambda documents: (WHOLE_PDF, ["No font"])) == [CheckResult.FAILED, CheckResult.WARNING]
    assert test.printing(without_qt)[0].detail == "ImportError: libEGL.so.1"
    assert test.length == len(checks) + 2

    report = SelfTestReport(test.started, test.protocols, checks)
    assert report.conclusion.startswith(f"Failed: 1 of {len(checks)} checks.")
    assert report.document().mark == "FAILED"
    warned = replace(report, checks=[checks[0]._replace(result=CheckResult.WARNING)])
    assert warned.has_passed
    assert "Warnings: 1" in warned.conclusion


def test_a_computer_with_no_temporary_folder_is_told_so(monkeypatch, temporary):
    monkeypatch.setattr(tempfile, "tempdir", str(temporary / "absent"))
    failure = first_failure(selftest.SelfTest().deciding_and_storing())
    assert failure.name == "Set up a temporary workspace"
    assert "absent" in failure.detail
