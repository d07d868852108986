"""A protocol's example patients: one base case, and variations on it with the answers that they must give.

They are the tests of a protocol file. A file may come from anywhere, so the work that its examples cause is limited.
"""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

from criteria.base.date_text import FIRST_YEAR
from criteria.base.documents import located, read_yaml
from criteria.base.errors import InputError, inside, quoted, suggestion
from criteria.base.messages import Message, joined, msg, tr
from criteria.base.shapes import Shape, Text, Texts, shaped
from criteria.base.statuses import Status
from criteria.base.work_limit import spend, trying_out
from criteria.cases.case import Case, read_case
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment, assess
from criteria.results.planner import plan

MAX_EXAMPLES = 2000
# A few seconds' work, and a hundred times what a bundled protocol's examples take.
MAX_STEPS = 1_000_000
# Every example must give its own date. This impossible date stands in for today, so that an example without one can be
# detected.
_NO_TODAY = date(FIRST_YEAR, 1, 1)


class _ExamplesShape(Shape):
    base: dict[str, Any] = {}
    cases: dict[str, dict[str, Any]] = {}


class _ChangesShape(Shape):
    facts: dict[str, Any] = {}
    dates: dict[str, Any] = {}
    add: list[Any] = []
    omit: Texts = []
    expect: dict[str, Text]


class Example(NamedTuple):
    name: str
    case: Case
    expect: Mapping[str, str]


class ExampleRun(NamedTuple):
    name: str
    assessment: Assessment
    differences: tuple[Message, ...]  # From the answers that it must give.


def read_examples(protocol: Protocol) -> list[Example]:
    with inside("examples"), trying_out(MAX_STEPS):
        given = shaped(_ExamplesShape, protocol.examples or {})
        if len(given.cases) > MAX_EXAMPLES:
            raise InputError(tr("There are more than 2,000 examples."), tr("Keep those at the thresholds."))
        examples = []
        for name, variation in given.cases.items():
            with inside("cases", name):
                raw, expect = varied(given.base, variation)
                spend(len(repr(raw)) // 8)
                case = read_case(raw | {"id": name}, protocol, _NO_TODAY)
                if case.as_of == _NO_TODAY:
                    raise InputError(tr("An example must not depend on today's date."), tr("Give it `as_of`."))
                examples.append(Example(name, case, expect))
        return examples


def varied(base: Mapping[str, Any], variation: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The case that a variation describes, and the answers that it expects.

    `facts` and `dates` are merged into those of the base, `add` appends medications, and `omit` removes a key. Any
    other key replaces the base's.
    """
    changes = shaped(_ChangesShape, {key: variation[key] for key in variation if key in _ChangesShape.model_fields})
    raw = {**base, **{key: variation[key] for key in variation if key not in _ChangesShape.model_fields}}
    # The base is checked against the same shape, so that its parts can be merged with the changes.
    in_base = {"facts": base.get("facts"), "dates": base.get("dates"), "add": raw.get("medications")}
    kept = shaped(_ChangesShape, in_base | {"expect": {}})
    raw["facts"], raw["dates"] = kept.facts | changes.facts, kept.dates | changes.dates
    raw["medications"] = kept.add + changes.add
    for key in changes.omit:
        holder = next((part for part in (raw["facts"], raw["dates"], raw) if key in part), None)
        if holder is None:
            cause = tr("There is no {key} to omit.", key=quoted(key))
            raise InputError(cause, suggestion(key, [*raw["facts"], *raw["dates"], *raw]), place=("omit",))
        del holder[key]
    return raw, changes.expect


def try_examples(protocol: Protocol) -> list[ExampleRun]:
    """Raises InputError, with its line, for an example that cannot be read or takes too much work."""
    runs = []
    with located(read_yaml(protocol.source), ""):
        examples = read_examples(protocol)
        with inside("examples"), trying_out(MAX_STEPS):
            for name, case, expect in examples:
                with inside("cases", name):
                    assessment = assess(case)
                    runs.append(ExampleRun(name, assessment, tuple(differences(assessment, expect))))
    return runs


def try_without_data(protocol: Protocol) -> None:
    """Plan for a new referral, as the app must be able to do whatever the examples are."""
    with inside("criteria"), trying_out(MAX_STEPS):
        for checkpoint in protocol.checkpoints:
            planned = plan(read_case({"checkpoint": checkpoint}, protocol, date(2000, 1, 1)))
            _ = planned.milestones, planned.washouts, planned.expiries  # Each is worked out on first use.


def differences(assessment: Assessment, expect: Mapping[str, str]) -> Iterator[Message]:
    """How an assessment departs from what is expected, in the words that a protocol file uses for statuses.

    Criteria that `expect` leaves out must pass, unless `others` says `not_fail`, `any` or a status. An expectation of
    two words, such as `wait 2026-06-24`, also gives the clearing date.
    """
    wanted = dict(expect)
    verdict, others = wanted.pop("verdict", assessment.verdict), wanted.pop("others", "pass")
    if verdict != assessment.verdict:
        yield msg("the verdict is {found}, not {wanted}", found=assessment.verdict.value, wanted=verdict)
    for result in assessment.criteria:
        status = wanted.pop(result.code, others)
        found = f"{result.status} {result.clears_on or 'none'}" if " " in status else result.status.value
        loose = {"any": True, "not_fail": result.status is not Status.FAIL, "pass": result.status.passes}
        if not loose.get(status, status == found):
            lead = msg("{code} is {found}, not {wanted}.", code=result.code, found=found, wanted=status)
            yield joined("space", (lead, result.message))
    yield from (msg("{code} is not listed", code=code) for code in wanted)
