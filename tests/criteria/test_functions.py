import pytest

from criteria.base.errors import InputError
from criteria.base.messages import msg
from criteria.base.ranges import multiply
from criteria.language.functions import FUNCTIONS, Function
from criteria.wording.plain_rules import reading_text
from tests.criteria.small_protocol import decided, protocol


def test_a_row_in_the_table_is_all_that_a_new_function_needs(monkeypatch):
    square = Function("square", lambda x: multiply(x, x), lambda number: msg("({number}) squared", number=number), "□")
    monkeypatch.setitem(FUNCTIONS, "square", square)
    rule = "square(prior_lines) <= 9"
    three, four = (decided(rule, facts={"prior_lines": lines}) for lines in ("3", "4"))
    assert (three.status, four.status, decided(rule).status) == ("pass", "fail", "missing")
    assert "□(" in four.explanation and "16" in four.explanation
    assert "squared" in reading_text(four.criterion, four.chart.case.protocol)


@pytest.mark.parametrize("sections", [{}, {"terms": {"unused": {"means": "sqr(ecog)"}}}])
def test_an_unknown_function_is_refused_with_the_nearest_name(sections):
    with pytest.raises(InputError) as refusal:
        protocol("always" if sections else "sqr(ecog) <= 1", **sections)
    assert "not a function" in refusal.value.cause and "sqrt" in refusal.value.fix


def test_a_function_does_not_take_its_name_from_a_protocols_own_fact():
    assert (
        decided("sqrt(sqrt) = 2", {"facts": {"sqrt": {"type": "number", "label": "Root"}}}, facts={"sqrt": "4"}).status
        == "pass"
    )
