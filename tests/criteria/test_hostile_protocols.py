"""A broken or hostile file is refused with its line and cause. One that hung would never let its test end."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from criteria.authoring.lint import inspect
from criteria.authoring.yaml_edits import written
from criteria.base.errors import InputError
from criteria.protocols.loading import bundled_protocols, parse_protocol
from criteria.results import examples
from tests.criteria.small_protocol import criterion, line_with, source
from tests.properties.quick import quick

WIDE = " and ".join(["ecog <= 1"] * 150)
BOMB = "terms:\n" + "".join(f"  t{n}: {{means: {' and '.join([f't{n + 1}'] * 200)}}}\n" for n in range(4))
READINGS = {
    f"a{n}": {"question": "?", "readings": {key: {"label": key, "means": "dialysis"} for key in "xy"}} for n in range(9)
}
SCORE = {"label": "S", "type": "score", "items": {"a": {"label": "A", "weight": "1", "suggested_when": "plts < 1"}}}
LAUGHS = "sources:\n  a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)

REFUSED = {
    "python call": (source("__import__('os').getcwd()"), "__import__", "cannot be read"),
    "attribute": (source("ecog.__class__ <= 1"), "__class__", "cannot be read"),
    "python tag": (source("always") + "provenance: !!python/object/apply:os.getcwd []\n", "!!python", "single value"),
    "tab": (source("always") + "sources:\n\ta: b\n", "\ta: b", "not valid YAML"),
    "key twice": (source("always") + "title: Another\n", "Another", "given twice"),
    "unknown key": (source("always", critera=["a"]), "critera", "Did you mean “criteria”"),
    "path as id": (source("always").replace("id: T1", "id: ../../T1"), "id:", "letters, digits"),
    "deep yaml": (source("always") + "examples: " + "[" * 5000 + "]" * 5000, "examples", "deeper than 32"),
    "alias bomb": (source("always") + LAUGHS, "a5:", "aliases expand"),
    "long alias": (
        source("always") + f"provenance: &p {'x' * 3999}\nexamples: [{'*p, ' * 300}]",
        "examples",
        "aliases",
    ),
    "many values": (source("always") + f"examples: [{'a,' * 100_000}]", "examples", "100,000 values"),
    "huge file": (source("always") + "#" + "x" * 1_000_000, "#x", "million characters"),
    "long rule": (source(" or ".join(["dialysis"] * 500)), "passes_when", "4,000 characters"),
    "deep rule": (source("not " * 900 + "dialysis"), "passes_when", "deeper than 32"),
    "deep arithmetic": (source("ecog <= " + " + ".join(["1"] * 900)), "passes_when", "deeper than 32"),
    "wide rule": (source(" and ".join(["ecog <= 1"] * 250)), "passes_when", "500 parts"),
    "term bomb": (source("t0") + BOMB + "  t4: {means: dialysis}", "t3:", "500 parts"),
    "term loop": (source("a", terms={"a": {"means": "b"}, "b": {"means": "a"}}), "b:", "through itself"),
    "readings": (source(" and ".join(READINGS), ambiguities=READINGS), "IN01", "16 ways"),
    "many criteria": (source(*["always"] * 301), "criteria", "300 criteria"),
    "many classes": (source("always", drug_classes={f"c{n}": {"label": "C"} for n in range(99)}), "drug_cl", "50"),
    "giant number": (source("ecog <= " + "9" * 3000), "passes_when", "not a number"),
    "large number": (source("ecog <= 999999999999999"), "passes_when", "too large"),
    "giant product": (source("ecog <= " + " * ".join(["999999999999"] * 25)), "passes_when", "20 operations"),
    "giant factor": (source("always", facts={"alt": {"units": {"U/L": "1", "x": "1e99"}}}), "units", "too large"),
    "if in if": (source("ecog <= (1 if ecog <= (1 if dialysis else 2) else 2)"), "passes_when", "another `if`"),
    "off the calendar": (source("birth_date + 9000 years <= screening"), "passes_when", "150 years"),
    "half-lives": (
        source("no investigational on apheresis unless ineffective and stopped 99999999999 half-lives earlier"),
        "passes_when",
        "100 half-lives",
    ),
    "long washout": (
        source(criterion("no nsaid within 150 years before apheresis", washout="apheresis")),
        "passes_when",
        "too long to plan",
    ),
    "long interval": (source("infusion >= apheresis + 100 years"), "passes_when", "too long to plan"),
    "backward window": (source("no nsaid from screening to screening - 3 days"), "passes_when", "ends before"),
    "long site window": (source("always", windows={"screening": "9" * 30}), "windows", "not allowed"),
    "score item's rule": (source("always", facts={"s": SCORE}), "plts", "not a known fact"),
    "unused term": (source("always", terms={"spare": {"means": "ecgo <= 1"}}), "spare", "Did you mean “ecog”"),
    "unused number": (source("always", terms={"spare": {"means": "2 * wieght"}}), "spare", "Did you mean “weight”"),
    "age retyped": (source("always", facts={"age": {"type": "yes_no"}}), "yes_no", "must stay of type number"),
    "birth retyped": (source("always", facts={"birth_date": {"type": "number"}}), "birth_date", "type date"),
    "sex retyped": (source("always", facts={"sex": {"type": "date"}}), "sex", "type choice"),
    "birth unmasked": (source("always", facts={"birth_date": {"identifying": "no"}}), "identifying", "sponsor"),
    "not_before": (source("always", facts={"sle_diagnosis_date": {"not_before": "alt"}}), "not_before", "type"),
    "counts fact": (source("always", counts=[{"fact": "altt", "when": "on screening"}]), "altt", "not a known"),
    "counts window": (source("always", counts=[{"fact": "alt", "when": "since birth_date"}]), "since", "milestone"),
    "counts backward": (
        source("always", counts=[{"fact": "alt", "when": "from infusion to apheresis"}]),
        "from",
        "ends",
    ),
    "counts twice": (
        source("always", counts=[{"fact": "alt", "when": "on screening"}, {"fact": "alt", "when": "on consent"}]),
        "on consent",
        "two windows",
    ),
}


@pytest.mark.parametrize(("text", "on_line", "cause"), REFUSED.values(), ids=REFUSED)
def test_it_is_refused_with_its_line_and_cause(text, on_line, cause):
    with pytest.raises(InputError) as refusal:
        parse_protocol(text, file="trial.yaml")
    assert cause in refusal.value.advice
    assert str(refusal.value).startswith(f"trial.yaml, line {line_with(text, on_line)}")
    assert any(cause in finding.text for finding in inspect(text).errors)


def test_rules_that_are_small_alone_are_limited_together():
    with pytest.raises(InputError, match=r"line \d+.*rules are too long"):
        parse_protocol(source(*["wide"] * 300, terms={"wide": {"means": WIDE}}))


def test_a_tag_runs_nothing(tmp_path):
    mark = tmp_path / "made"
    inspection = inspect(source("always") + f"examples: !!python/object/apply:os.mkdir [{str(mark)!r}]\n")
    assert inspection.errors
    assert not mark.exists()


def test_braces_in_its_text_are_never_a_template():
    text = source("odd", facts={"odd": {"label": "{0.__class__} {x}", "type": "yes_no"}})
    text += written({"examples": {"cases": {"a": {"as_of": "2026-01-01", "facts": {"odd": "no"}, "expect": {}}}}})
    assert "{0.__class__} {x}" in inspect(text).runs[0].assessment["IN01"].explanation


TIES = [{"value": str(n), "unit": "U/L", "date": "2026-01-01"} for n in range(1, 32)]
ROWS = [
    {"drug": "prednisone", "dose": "30", "unit": "mg", "frequency": "daily", "route": "oral", "start": f"{year}-01-01"}
    | {"stop": "ongoing"}
    for year in range(1900, 2020)
]
COSTLY = {
    "thousands": (["ecog <= 1"], {}, 2001, "2,000 examples"),
    "many and large": (["ecog <= 1"], {"facts": {"alt": TIES}}, 2000, "too much work"),
    "ties on vague dates": (
        ["alt <= ast and screening <= apheresis"],
        {"facts": {"alt": TIES, "ast": TIES}, "dates": {"screening": "2026-01", "apheresis": "2026-03"}},
        1,
        "too much work",
    ),
    "a search over many rows": (
        [criterion("peak dose of glucocorticoid within 5 years before apheresis <= 20 mg", washout="apheresis")],
        {"medications": ROWS},
        1,
        "too much work",
    ),
    "overflow": (
        ["ecog <= " + " * ".join(["alt in U/L"] * 4) + " + ast in U/L"],
        {"facts": {"ecog": "1", "alt": "1e99 U/L", "ast": ">5 U/L"}},
        1,
        "out of range",
    ),
    "a date off the calendar": (["ecog <= 1"], {"dates": {"screening": "9999-12-31"}}, 1, "9999"),
}


@pytest.mark.parametrize(("criteria", "base", "count", "cause"), COSTLY.values(), ids=COSTLY)
def test_examples_cannot_hang_or_crash_it(monkeypatch, criteria, base, count, cause):
    monkeypatch.setattr(examples, "MAX_STEPS", 50_000)
    text = source(*criteria) + written({"examples": {"base": {"as_of": "2026-01-10", **base}}}) + "  cases:\n"
    text += "".join(f"    e{n}: {{expect: {{others: any}}}}\n" for n in range(count))
    (error,) = inspect(text).errors
    assert cause in error.text
    assert error.line >= line_with(text, "examples:")


def test_intervals_that_push_each_other_for_ever_are_refused(monkeypatch):
    monkeypatch.setattr(examples, "MAX_STEPS", 50_000)
    text = source("infusion >= apheresis + 900 days", "infusion <= apheresis + 800 days")
    assert "too much work" in inspect(text).errors[0].text


def test_the_longest_windows_work_at_both_ends_of_the_calendar():
    rules = ["no nsaid within 150 years before screening", "birth_date + 150 years >= screening - 150 years"]
    cases = {
        day: {"as_of": day, "facts": {"birth_date": "1850"}, "expect": {"IN01": "missing"}}
        for day in ("1850-01-02", "2200-12-31")
    }
    cases["2200-12-31"]["expect"]["IN02"] = "fail"
    inspection = inspect(source(*rules, examples={"cases": cases}))
    assert (len(inspection.runs), inspection.errors) == (2, [])


@quick(40)
@given(st.data())
def test_a_damaged_file_gives_findings_and_never_a_crash(data):
    lines = data.draw(st.sampled_from([each.source for each in bundled_protocols().values()])).split("\n")
    number = data.draw(st.integers(0, len(lines) - 1))
    cut = data.draw(st.integers(0, len(lines[number])))
    lines[number] = lines[number][:cut] + data.draw(st.sampled_from(["", " []", " {}", ": x", " ~", " 0", " -1", "'"]))
    assert all(finding.line for finding in inspect("\n".join(lines)).findings)
