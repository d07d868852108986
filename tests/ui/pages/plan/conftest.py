import pytest

from tests.planning_site import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    with site.workspace:
        yield site
