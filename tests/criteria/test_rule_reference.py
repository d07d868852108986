"""The table of example rules is decided here, and is the manual's reference. Run this file to rewrite that."""

import re
from datetime import date
from pathlib import Path

import pytest

from criteria.authoring.reference import names, patterns, rule_examples
from criteria.base.statuses import Status
from criteria.cases.case import read_case
from criteria.catalog.drugs import DrugClass, DrugShape
from criteria.catalog.facts import FactShape, ScoreItem
from criteria.language.functions import FUNCTIONS
from criteria.language.syntax import keywords
from criteria.protocols.file_format import CountsShape, CriterionShape, EnrolledShape, ProtocolShape, TermShape
from criteria.protocols.pathway import StepShape
from criteria.protocols.protocol import Ambiguity, Reading, Windows
from criteria.results.assessment import assess
from criteria.wording.plain_rules import clause_in_one_line, clause_of
from tests.criteria.small_protocol import protocol

PAGE = Path(__file__).parents[2] / "docs/protocols.md"
GENERATED = re.compile(r"(?<=test_rule_reference -->\n).*(?=<!-- End of)", re.DOTALL)
BASE, TOPICS = rule_examples()["base"], rule_examples()["topics"]
MILESTONES = protocol("always").pathway.milestones
RULES = {rule: cases for rules in TOPICS.values() for rule, cases in rules.items()}


def decided(rule, given):
    facts = {key: value for key, value in given.items() if key not in (*MILESTONES, "medications")}
    dates = BASE["dates"] | {key: value for key, value in given.items() if key in MILESTONES}
    raw = BASE | {"facts": facts, "dates": dates, "medications": given.get("medications")}
    return assess(read_case(raw, protocol(rule), date.min))["IN01"].status


def meaning(rule):
    return str(clause_in_one_line(protocol(rule).criteria["IN01"].variants[0].passes_when))


def shown(value):
    if isinstance(value, dict):
        return ", ".join(
            shown(each) if key in ("value", "drug") else f"{key} {shown(each)}" for key, each in value.items()
        )
    return " and ".join(map(shown, value)) if isinstance(value, list) else value


def reference():
    dates = ", ".join(f"{name} on {day}" for name, day in BASE["dates"].items())
    lines = [
        "",
        f"Each example is a test. It is assessed on {BASE['as_of']}, with {dates}, and a reviewed medication list.",
    ]
    for topic, rules in TOPICS.items():
        lines += ["", f"### {topic}", "", "| Rule | Passes when | Examples |", "|---|---|---|"]
        for rule, cases in rules.items():
            examples = (
                f"**{status}**: "
                + (
                    "; ".join(f"{key} {shown(value)}".removeprefix("medications ") for key, value in given.items())
                    or "nothing entered"
                )
                for status, given in cases.items()
            )
            lines.append(
                f"| `{rule}` | {meaning(rule)} | {'<br>'.join(each.replace('<', '&lt;') for each in examples)} |"
            )
    return "\n".join([*lines, "", ""])


@pytest.mark.parametrize(("rule", "status"), [(rule, status) for rule, cases in RULES.items() for status in cases])
def test_an_example_gets_its_status(rule, status):
    assert decided(rule, RULES[rule][status]) == status


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_and_its_opposite_never_read_alike(rule):
    test = protocol(rule).criteria["IN01"].variants[0].passes_when
    assert clause_of(test) != clause_of(test, holds=False)
    assert decided(f"not ({rule})", RULES[rule]["pass"]) is Status.FAIL


@pytest.mark.parametrize(
    ("rule", "english"),
    [
        ("not age between 18 and 65", "age at consent is below 18 or above 65"),
        ("not (ecog < 2 and hbsag is negative)", "at least one of these holds (ECOG is at least 2; HBsAg is positive)"),
        ("first_relapse_date >= screening - 1 year", "first relapse is at most 1 year before screening"),
        ("first_relapse_date + 2 days < screening", "screening is more than 2 days after first relapse"),
        ("not infusion <= apheresis + 9 days", "infusion is more than 9 days after apheresis"),
        ("ecog <= 8 - (4 - 1)", "ECOG is at most 8 − (4 − 1)"),
    ],
)
def test_the_english_keeps_the_direction(rule, english):
    assert meaning(rule) == english


def test_every_word_of_the_language_has_an_example():
    assert {*keywords(), *FUNCTIONS} <= set(re.findall(r"\w+", " ".join(RULES)))


@pytest.mark.parametrize("steps", [["first_dose"], ["randomization", "first_dose"], MILESTONES[2:]])
def test_the_editor_offers_only_what_the_protocols_pathway_allows(steps):
    pathway = [{"step": step} for step in ("screening", *steps)]
    trial = protocol("always", pathway=pathway)
    assert len(protocol(*(each.text for each in patterns(trial)), pathway=pathway).criteria) == len(RULES)
    assert {each.text for each in names(trial) if each.note == "milestone"} == {"consent", "screening", *steps}


def test_the_page_is_not_stale():
    assert GENERATED.search(PAGE.read_text(encoding="utf-8"))[0] == reference(), f"Run: python -m {__name__}"


def test_the_page_names_every_key_of_the_file():
    shapes = (ProtocolShape, CriterionShape, TermShape, CountsShape, EnrolledShape, Ambiguity, Reading, Windows)
    shapes += (FactShape, ScoreItem, DrugClass, DrugShape, StepShape)
    keys = {field.alias or name for shape in shapes for name, field in shape.model_fields.items()}
    assert keys - set(re.findall(r"`(\w+)", PAGE.read_text(encoding="utf-8"))) == set()


if __name__ == "__main__":
    PAGE.write_text(
        GENERATED.sub(lambda _: reference(), PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n"
    )
