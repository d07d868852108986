from datetime import date

from criteria.base.dates import show_day
from criteria.protocols.loading import bundled_protocols
from screener.selftest import run as selftest
from tests.pdf_text import text_of


def test_the_report_is_dated_and_names_versions_hashes_and_every_check(screener, tmp_path, data_folder):
    began = date.today()
    run = screener("selftest", "--pdf", tmp_path / "report.pdf")
    assert run.status == 0, run.out
    for text in (run.out, text_of(tmp_path / "report.pdf")):
        assert show_day(began) in text or show_day(date.today()) in text
        assert "sqlcipher3" in text
        assert all(protocol.digest in text for protocol in bundled_protocols().values())
        assert "A backup can be restored" in text
        assert f"All {run.out.count('Passed  ')} checks passed." in text
    assert list(data_folder.iterdir()) == []


def test_a_failed_check_gives_status_1_and_still_a_report(screener, tmp_path, monkeypatch):
    monkeypatch.setattr(selftest, "bundled_protocols", dict)
    run = screener("selftest", "--pdf", tmp_path / "report.pdf")
    assert run.status == 1
    assert "Do not rely on this installation" in text_of(tmp_path / "report.pdf")


def test_a_bad_name_for_the_pdf_is_refused_before_the_work(screener, tmp_path):
    run = screener("selftest", "--pdf", tmp_path / "absent" / "report.pdf")
    assert (run.status, run.out) == (2, "")
    assert "no such folder" in run.err
