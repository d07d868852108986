import pytest

from ui import theme


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    theme.install(qapp)
