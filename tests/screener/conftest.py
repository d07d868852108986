import pytest

from tests.screener.clinic import PASSWORD, Clock, b_all_case, enter, lupus_case, set_up


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "workspace"


@pytest.fixture
def new_site(folder, clock):
    workspace, recovery_key = set_up(folder, clock)
    with workspace:
        yield workspace, recovery_key


@pytest.fixture
def workspace(new_site):
    return new_site[0]


@pytest.fixture
def recovery_key(new_site):
    return new_site[1]


@pytest.fixture
def lupus(workspace):
    return enter(workspace, lupus_case(), name="Test Patient 测试", hospital_number="HN-448812")


@pytest.fixture
def b_all(workspace):
    return enter(workspace, b_all_case())


@pytest.fixture
def signed(workspace, clock, b_all):
    """Eligible for the B-ALL trial on the 10th. It is now the 12th."""
    workspace.decisions.sign(b_all, "screening", "eligible", PASSWORD)
    clock.advance(days=2)
    return b_all
