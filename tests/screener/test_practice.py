import pytest

from screener.errors import Refused
from screener.folder import look_into
from screener.practice import LOGINS, PASSWORD, open_practice, reset_practice
from screener.roles import Role
from tests.screener.clinic import LUPUS


def test_practice_opens_signed_in_with_work_to_do_and_can_be_reset(tmp_path, clock, only_referrals_in_practice):
    with open_practice(tmp_path, clock=clock) as practice:
        assert practice.is_practice and look_into(tmp_path).is_practice
        assert (practice.user.roles, practice.settings.idle_minutes) == (set(Role), None)
        rows = practice.worklist.page(everything=True).rows
        assert {row.verdict_apart_from_consent for row in rows} >= {"wait", "review", "incomplete", "eligible"}
        practice.candidates.open_referral(LUPUS)
        for login, role in LOGINS.items():
            practice.sign_in(login, PASSWORD)
            assert (practice.user.roles, practice.user.must_change_password) == ({role}, False)
            assert len(practice.log.rows()) == len(rows) + 1
        assert practice.backups.verify().is_clean
    with reset_practice(tmp_path, clock=clock) as practice:
        assert practice.worklist.page(everything=True).rows == rows


def test_a_real_workspace_is_never_reset(workspace, folder, lupus):
    with pytest.raises(Refused, match="real workspace"):
        reset_practice(folder)
    assert workspace.candidates.view(lupus).number == "SLE-001"
