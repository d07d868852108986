"""The commands tell a site's versions from the bundled ones, and mention what the site has yet to take."""

import pytest

from criteria.authoring.yaml_edits import with_value
from tests.earlier_site import IN05, open_earlier_site
from tests.screener.clinic import FOUNDER, LUPUS, PASSWORD
from tests.screener.test_protocols import amend


@pytest.fixture
def at_site(tmp_path, monkeypatch):
    """The options that sign in to a site whose own version 2 has neither of Screener's changes."""
    with open_earlier_site(tmp_path / "site") as site:
        amend(site, LUPUS, lambda text: with_value(text, ("version",), "2"))
        site.amendments.decline_changes(LUPUS, [IN05], "Ours is approved")
    monkeypatch.setenv("SCREENER_PASSWORD", PASSWORD)
    return "--workspace", tmp_path / "site", "--user", FOUNDER


def said(run):
    assert run.status == 0, run.err
    return " ".join(run.out.split())


def test_list_and_show_mention_the_revisions(screener, at_site):
    listing = said(screener("protocol", "list", *at_site))
    assert f"{LUPUS} v2 (the site's own)" in listing and "MM-101 v1" in listing
    assert f"{LUPUS} Screener has revised IN05 and EX04" in listing
    shown = said(screener("protocol", "show", LUPUS, *at_site))
    assert "Rule days with average dose" in shown and "wrongly make a patient ineligible" in shown
    assert "Declined by Founder on 14-Apr-2026: Ours is approved" in shown
    assert "revis" not in said(screener("protocol", "list")) + said(screener("protocol", "show", LUPUS))


def test_the_two_versions_2_are_told_apart(screener, at_site, case_file, eligible, tmp_path):
    own = tmp_path / "own.yaml"
    own.write_text(screener("protocol", "show", LUPUS, "--source", *at_site).out, encoding="utf-8")
    compared = said(screener("protocol", "diff", own, LUPUS))
    assert compared.startswith(f"{LUPUS} v2 (the site's own) → {LUPUS} v2 Changed: IN05")
    case = case_file(eligible)
    assert "v2 (the site's own) · Screening" in said(screener("check", case, *at_site))
    (ours,), (bundled,) = (screener("check", case, "--json", *options).records for options in (at_site, ()))
    assert ours["protocol_version"] == bundled["protocol_version"]
    assert ours["protocol_digest"] != bundled["protocol_digest"]
