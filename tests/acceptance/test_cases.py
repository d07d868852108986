"""Suites of whole cases, each a base candidate and variations with the answers that they must give."""

from datetime import date
from pathlib import Path

import pytest

from criteria.base.documents import read_yaml
from criteria.base.errors import InputError
from criteria.cases.case import read_case
from criteria.protocols.loading import bundled_protocol
from criteria.results.assessment import assess
from criteria.results.examples import differences, varied

OWN_SUITES = Path(__file__).parent / "cases"
SHARED_SUITES = Path(__file__).parents[3] / "shared" / "cases"
# No case may lean on the clock, so today is a day that would wreck any that did.
TODAY = date(2099, 1, 1)


def cases_in(folder, pattern="*.yaml"):
    for path in sorted(folder.glob(pattern)):
        suite = read_yaml(path.read_text(encoding="utf-8"), 1)
        for name, variation in suite["cases"].items():
            yield pytest.param(suite["base"], variation, id=f"{path.stem}: {name}")


def check(base, variation):
    must_be_refused = variation["expect"] == "error"
    raw, expect = varied(base, {**variation, "expect": {}} if must_be_refused else variation)
    protocol = bundled_protocol(raw["protocol"])
    if must_be_refused:
        with pytest.raises(InputError):
            read_case(raw, protocol, TODAY)
    else:
        found = list(differences(assess(read_case(raw, protocol, TODAY)), expect))
        assert not found, "\n".join(map(str, found))


@pytest.mark.parametrize(("base", "variation"), list(cases_in(OWN_SUITES)))
def test_case(base, variation):
    check(base, variation)


# An empty list of parameters, as when the folder is absent, skips the test.
@pytest.mark.parametrize(
    ("base", "variation"), [*cases_in(SHARED_SUITES), *cases_in(SHARED_SUITES, "clinic/orders.yaml")]
)
def test_shared_case(base, variation):
    check(base, variation)
