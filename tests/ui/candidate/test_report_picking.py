"""Which test a few typed letters mean."""

import pytest

from criteria.protocols.loading import load_protocol
from screener.site.laboratories import lab_tests
from tests.screener.clinic import LUPUS
from ui.pages.candidate.report.picking import matching_tests


def found(typed):
    return matching_tests(typed, lab_tests(load_protocol(LUPUS)))


@pytest.mark.parametrize(
    ("typed", "key"), [("sgpt", "alt"), ("谷丙转氨酶(ALT)", "alt"), ("ferri", "ferritin"), ("1742-6", "alt")]
)
def test_a_whole_name_a_code_or_the_only_start_is_taken_by_enter(typed, key):
    assert found(typed).is_sure and next(iter(found(typed).labels)) == key


@pytest.mark.parametrize("value", ["3.91", "118", "24", "<0.2", "1:320"])
def test_a_value_that_was_typed_in_the_wrong_box_is_no_test(value):
    assert not found(value).labels


@pytest.mark.parametrize("typed", ["Ferritin (pleural)", "erritin"])
def test_what_fits_only_in_part_is_offered_but_not_taken(typed):
    assert "ferritin" in found(typed).labels and not found(typed).is_sure
