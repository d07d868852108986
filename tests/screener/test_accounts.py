import pytest

from screener.accounts.roles import Role
from screener.base import errors
from screener.base.audit_actions import Action
from screener.queries.audit import AuditFilter
from screener.store.folder import look_into
from screener.store.keys import NEGLIGIBLE_COST, STANDARD_COST, KeyFile
from screener.store.rows import AccountRow
from screener.store.transaction import AuditedWrite
from screener.workspace import Workspace
from tests.screener.clinic import FOUNDER, LUPUS, PASSWORD, add_user, open_as, set_up


def test_a_real_site_gets_the_full_cost_of_argon2(folder):
    workspace, _ = Workspace.set_up(folder, site="Site", name="First User", password=PASSWORD)
    workspace.close()
    assert {slot.cost for slot in KeyFile.read(folder).slots} == {STANDARD_COST}
    assert look_into(folder).logins == ("first user",)


def test_set_up_never_overwrites_and_a_refused_one_leaves_nothing(workspace, folder, tmp_path, clock):
    with pytest.raises(errors.Refused, match="never overwritten"):
        set_up(folder, clock)
    with pytest.raises(errors.Refused, match="login"):
        Workspace.set_up(tmp_path / "other", site="Site", name=" ", password=PASSWORD)
    assert look_into(tmp_path / "other") is None
    with pytest.raises(errors.NoWorkspace):
        open_as(tmp_path / "other", clock)


def test_locking_hides_everything_until_someone_signs_in(workspace, lupus):
    add_user(workspace, "second", Role.COORDINATOR)
    workspace.lock()
    with pytest.raises(errors.WrongPassword):
        workspace.sign_in(FOUNDER, "wrong password")
    with pytest.raises(errors.Locked):
        workspace.candidates.view(lupus)
    assert (workspace.settings.site_name, workspace.settings.idle_minutes) == ("Test site", 10)
    workspace.sign_in(" Second ", PASSWORD)
    actions = [(line.action, line.login) for line in workspace.audit.trail(limit=3)]
    assert actions == [("signed_in", "second"), ("sign_in_failed", FOUNDER), ("locked", FOUNDER)]


def test_wrong_passwords_slow_a_login_even_after_someone_else_signs_in(workspace, folder, clock):
    add_user(workspace, "second", Role.COORDINATOR)
    for _ in range(3):
        with pytest.raises(errors.WrongPassword, match="is wrong"):
            open_as(folder, clock, "second", "wrong password")
    workspace.sign_in(FOUNDER, PASSWORD)
    for wait in (2, 4):
        with pytest.raises(errors.TooManyAttempts) as slowed:
            workspace.sign_in("second", PASSWORD)
        assert slowed.value.seconds == wait
        clock.advance(seconds=wait)
        with pytest.raises(errors.WrongPassword, match="is wrong"):
            workspace.sign_in("second", "wrong password")
    clock.advance(seconds=8)
    workspace.sign_in("second", PASSWORD)
    assert len(workspace.audit.trail(AuditFilter(actions=[Action.SIGN_IN_FAILED]))) == 5


def test_what_was_typed_for_an_unknown_login_is_not_kept(workspace, folder):
    with pytest.raises(errors.WrongPassword):
        workspace.sign_in(PASSWORD, "")
    assert not any(PASSWORD.encode() in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_deactivation_holds_at_once_even_against_an_old_key_file(workspace, folder, clock):
    add_user(workspace, "second", Role.COORDINATOR)
    old_keys = KeyFile.read(folder)
    with open_as(folder, clock, "second") as other:
        workspace.users.deactivate("second")
        with pytest.raises(errors.NotPermitted, match="deactivated"):
            other.candidates.open_referral(LUPUS)
    assert look_into(folder).logins == (FOUNDER,)
    old_keys.write(folder)
    with pytest.raises(errors.WrongPassword):
        open_as(folder, clock, "second")


def test_a_reset_gives_no_key_that_signs_and_leaves_old_signatures_good(workspace, lupus):
    add_user(workspace, "doctor", Role.INVESTIGATOR)
    workspace.sign_in("doctor", PASSWORD)
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    workspace.sign_in(FOUNDER, PASSWORD)
    workspace.users.reset_password("doctor", "set by admin")
    workspace.sign_in("doctor", "set by admin")
    with pytest.raises(errors.PasswordChangeRequired):
        workspace.decisions.sign(lupus, "screening", "eligible", "set by admin")
    workspace.users.change_password("set by admin", "a new one of mine")
    workspace.decisions.sign(lupus, "screening", "eligible", "a new one of mine")
    with workspace._context.reading() as work:
        _, first, during_reset, second = (row.public_key for row in work.rows.all(AccountRow, login="doctor"))
    assert during_reset is None and first != second
    assert workspace.backups.verify().is_clean


def test_a_password_change_that_fails_part_way_leaves_the_old_password(workspace, folder, clock, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(AuditedWrite, "add", lambda *_: 1 / 0)
        workspace.users.change_password(PASSWORD, "never in force")
    with pytest.raises(errors.WrongPassword):
        open_as(folder, clock, password="never in force")
    workspace.sign_in(FOUNDER, PASSWORD)
    assert len(KeyFile.read(folder).slots) == 2


def test_the_recovery_key_mends_a_forgotten_password_until_it_is_replaced(
    workspace, folder, clock, recovery_key, lupus
):
    def recover(key):
        Workspace.recover(folder, key, FOUNDER, "remembered", clock=clock, kdf_cost=NEGLIGIBLE_COST)
        assert len(KeyFile.read(folder).slots) == 2
        return Workspace.open(folder, FOUNDER, "remembered", clock=clock, kdf_cost=NEGLIGIBLE_COST)

    with recover(recovery_key.lower().replace("-", " ")) as recovered:
        assert recovered.candidates.view(lupus).hospital_number == "HN-448812"
        assert recovered.audit.trail()[1].user == "Recovery key"
        new_key = recovered.users.replace_recovery_key("remembered")
    with pytest.raises(errors.WrongPassword, match="recovery key"):
        recover(recovery_key)
    recover(new_key).close()


def test_the_site_cannot_be_left_without_an_administrator(workspace):
    with pytest.raises(errors.Refused, match="no administrator"):
        workspace.users.change(FOUNDER, name="Founder", roles=[Role.COORDINATOR])
    with pytest.raises(errors.Refused, match="own account"):
        workspace.users.deactivate(FOUNDER)
    assert Role.ADMINISTRATOR in workspace.user.roles
