"""Whatever the text, a reader gives a result or an InputError."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from criteria.base.errors import InputError
from criteria.cases.case import Case, read_case
from criteria.cases.case_file import UnreadableCase, parse_cases
from criteria.language.building import RuleBuilder
from criteria.language.nodes import Test as RuleTest
from criteria.language.scope import Scope
from criteria.language.syntax import keywords, parse
from criteria.results.assessment import assess
from tests.criteria.patients import LUPUS, TODAY, raw_case
from tests.properties.quick import quick
from tests.samples import EXAMPLES

CASE_TEXT = (EXAMPLES / "waiting.yaml").read_text(encoding="utf-8")
RULES = [criterion.rule_text.split() for criterion in LUPUS.criteria.values()]
WORDS = sorted({word for rule in RULES for word in rule} | keywords() | {"0", "/", "age", "weight", "9" * 30})
AWKWARD = [
    "",
    "0",
    "-1",
    "1e99",
    "<0",
    "1:0",
    "2200-12-31",
    "1850",
    "٣",
    "²",
    "\ud800",
    "1,000",
    ".",
    "rest",
    "pending",
]


@st.composite
def altered_rules(draw):
    words = list(draw(st.sampled_from(RULES)))
    at = draw(st.integers(0, len(words)))
    words[at : at + draw(st.integers(0, 2))] = draw(st.lists(st.sampled_from(WORDS), max_size=2))
    return " ".join(words)


@quick(500)
@given(st.text() | altered_rules() | st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join))
def test_the_rule_parser_never_crashes(text):
    with suppress(InputError):
        assert isinstance(RuleBuilder(Scope(LUPUS.catalog, {}, LUPUS.pathway.labels)).test(parse(text)), RuleTest)


@st.composite
def damaged_cases(draw):
    at = draw(st.integers(0, len(CASE_TEXT)))
    insert = draw(st.text(max_size=5) | st.sampled_from(list("{}[]:,-&*!|>'\"%#\n\t")))
    return CASE_TEXT[:at] + insert + CASE_TEXT[at + draw(st.integers(0, 12)) :]


@quick(300)
@given(st.text() | damaged_cases(), st.sampled_from(["a.yaml", "a.yaml", "a.json", "a.jsonl"]))
def test_the_case_reader_never_crashes(text, file):
    cases = list(parse_cases(text, None, TODAY, file=file))
    assert cases
    for case in cases:
        assert assess(case).criteria if isinstance(case, Case) else isinstance(case, UnreadableCase)


KEYS = ["value", "date", "unit", "high", "low", "total", "present", "absent", "drug", "dose", "start", "stop", "class"]
JUNK = st.recursive(
    st.sampled_from(AWKWARD) | st.text(max_size=8) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=5,
)


@quick(400)
@given(
    st.sampled_from([*LUPUS.catalog.facts, "as_of", "dates", "planned", "medications", "judgments", "readings"]), JUNK
)
def test_any_value_in_any_place_is_decided_or_refused(key, junk):
    raw = raw_case(LUPUS, facts={key: junk}) if key in LUPUS.catalog.facts else raw_case(LUPUS) | {key: junk}
    with suppress(InputError):
        assessment = assess(read_case(raw, LUPUS, TODAY))
        assert assessment.criteria
        assert all(caution.text for caution in assessment.cautions)
