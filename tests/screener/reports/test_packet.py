"""Whom the monitor's packet covers, and what their histories say."""

import pytest

from screener.record.terms import Outcome
from screener.reports.packet import Packet
from tests.screener.clinic import B_ALL, PASSWORD, entry_id
from tests.screener.test_imports import bring_in


def packet_of(workspace):
    packet = Packet(workspace, B_ALL)
    return {
        document.title: document.html + "".join(more() for more in document.sequels) for document in packet.documents()
    }


@pytest.mark.parametrize("is_voided", [True, False])
def test_a_signed_record_that_left_the_log_is_still_shown(workspace, b_all, is_voided):
    workspace.decisions.sign(b_all, "screening", Outcome.ELIGIBLE, PASSWORD)
    if is_voided:
        workspace.closures.void(b_all, "A mix-up")
    else:
        workspace.milestones.withdraw(b_all, entry_id(workspace, b_all, "consent"), "A mix-up")
    workspace.closures.void(workspace.candidates.open_referral(B_ALL), "Never consented")
    documents = packet_of(workspace)
    assert list(documents)[3:] == ["Eligibility summary · ALL-001 · attempt 1", "History · ALL-001"]
    assert "A mix-up" in documents["History · ALL-001"]
    assert "Eligible, Founder, 10-Mar-2026" in documents["History · ALL-001"]


def test_an_imported_files_name_gives_no_identifier_away(workspace):
    text = "id,consent,dob\n1,2026-03-02,1995-06-20\n"
    bring_in(workspace, text, name="Zorvath 1995-06-20 448812.csv")
    (row,) = workspace.log.rows(B_ALL)
    workspace.candidates.identify(row.attempt_id, name="Quillon Zorvath", hospital_number="448812")
    content = "".join(packet_of(workspace).values())
    assert "imported file" in content
    assert [each for each in ("Zorvath", "1995-06-20", "448812") if each in content] == []
