"""Reading `candidates.yaml` into a list of scenes: what happens to whom, on which day.

The file describes one typical case for each trial, *traits* that vary it, and *steps* such as a visit or a signature.
Each group of candidates names the steps that its members go through. Dates are relative, such as `t-3` for three days
before the scene, so the data never grows old.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from criteria.base.documents import read_yaml
from criteria.base.shapes import Shape, shaped
from screener.record.terms import Outcome
from screener.site.laboratories import KnownTest, Laboratory

DATA = Path(__file__).with_name("candidates.yaml")
DAYS_TO_LEAVE = 1
USUAL_SOURCE = "Clinic notes"

_DAYS_A_YEAR = 365.25
_RELATIVE_DAY = re.compile(r"\bt([+-][0-9]+(?:\.[0-9]+)?)(y?)\b")


class _PracticeData(Shape):
    facts: dict[str, Any] = {}
    medications: list[Any] = []


class _Trait(_PracticeData):
    later: dict[str, dict[str, Any]] = {}  # Facts that are entered at a later step, by that step's name.


class _Person(_PracticeData):
    days_ago: int
    traits: list[str] = []
    dates: dict[str, str] = {}
    unsourced: list[str] = []  # Every other value of someone who consented is given a source.
    then: list[str] = []  # Steps that they take after those of their group.


class ScriptQuery(Shape):
    question: str
    answer: str = ""  # With one, the monitor also closes the query.


class ScriptStep(Shape):
    day: int
    checkpoint: str = ""
    decision: Outcome | None = None
    facts: dict[str, Any] = {}
    enrolls: bool = False
    reason: str = ""
    checks: list[str] = []  # The keys of the values that the monitor checks, and of those that they query.
    queries: dict[str, ScriptQuery] = {}


class _CandidateGroup(Shape):
    steps: list[str] = []  # If there are none, the candidates are only referred, and never consent.
    reason: str = ""
    candidates: list[_Person]


class _TrialScript(Shape):
    protocol: str
    case: _PracticeData
    traits: dict[str, _Trait]
    steps: dict[str, ScriptStep]
    groups: list[_CandidateGroup]


class _Data(Shape):
    trials: list[_TrialScript]


@dataclass(frozen=True, eq=False)
class Candidate:
    protocol_id: str
    days_ago: int
    case: dict[str, Any]
    steps: tuple[ScriptStep, ...]

    @property
    def is_referral(self) -> bool:
        return not self.steps


class Scene(NamedTuple):
    days_ago: int
    candidate: Candidate
    step: ScriptStep | None  # The first scene of each candidate, their referral, has no step.


def read_script(size: int | None = None) -> list[Scene]:
    """The scenes, oldest first, for `size` candidates or else for all that the file lists.

    A smaller size keeps the open referrals in preference to the others. A larger one adds copies from `_extras`.
    """
    listed = list(_candidates(shaped(_Data, read_yaml(DATA.read_text(encoding="utf-8")))))
    if size is not None:
        listed.sort(key=lambda each: (not each.is_referral, each.days_ago))
        listed = listed[:size] + [replace(each) for each in islice(_extras(listed), max(size - len(listed), 0))]
    scenes = [
        Scene(each.days_ago - (step.day if step else 0), each, step) for each in listed for step in (None, *each.steps)
    ]
    return sorted(scenes, key=lambda scene: -scene.days_ago)


def dated(value: Any, today: date) -> Any:
    """A copy of `value` in which each relative day, such as `t-3` or `t-30y`, has become a date, in an order too."""
    if isinstance(value, dict):
        return {key: dated(each, today) for key, each in value.items()}
    if isinstance(value, list):
        return [dated(each, today) for each in value]
    return _RELATIVE_DAY.sub(partial(_day_of, today), value) if isinstance(value, str) else value


def _day_of(today: date, relative: re.Match[str]) -> str:
    days = float(relative[1]) * (_DAYS_A_YEAR if relative[2] else 1)
    return (today + timedelta(days=round(days))).isoformat()


def _extras(listed: list[Candidate]) -> Iterator[Candidate]:
    """Endless candidates who are quick to enter: three open referrals for each one who left before enrollment."""
    referrals = cycle(each for each in listed if each.is_referral)
    for lost in cycle(each for each in listed if 0 < len(each.steps) <= 2):
        yield from (lost, *islice(referrals, 3))


def _candidates(data: _Data) -> Iterator[Candidate]:
    for trial in data.trials:
        for group in trial.groups:
            for person in group.candidates:
                traits = [trial.traits[name] for name in person.traits]
                charts = (trial.case, *traits, person)
                case: dict[str, Any] = {
                    "facts": {key: value for chart in charts for key, value in chart.facts.items()},
                    "medications": next((chart.medications for chart in reversed(charts) if chart.medications), []),
                    "dates": {"consent": "t+0", "screening": "t+0"} if group.steps else person.dates,
                    "planned": list(person.dates),
                }
                if group.steps:
                    case["facts"] = _with_sources(case["facts"], person.unsourced)
                    case["medications"] = list(map(_with_source, case["medications"]))
                steps = [_with_traits(name, trial.steps[name], traits) for name in (*group.steps, *person.then)]
                if group.reason:
                    steps.append(ScriptStep(day=(steps[-1].day if steps else 0) + DAYS_TO_LEAVE, reason=group.reason))
                yield Candidate(trial.protocol, person.days_ago, case, tuple(steps))


def _with_traits(name: str, step: ScriptStep, traits: list[_Trait]) -> ScriptStep:
    added = {key: value for trait in traits for key, value in trait.later.get(name, {}).items()}
    return step.model_copy(update={"facts": _with_sources({**step.facts, **added})})


def _with_sources(facts: dict[str, Any], unsourced: Collection[str] = ()) -> dict[str, Any]:
    return {key: value if key in unsourced else _with_source(value) for key, value in facts.items()}


def _with_source(value: Any) -> dict[str, Any]:
    return {"source": USUAL_SOURCE, **(value if isinstance(value, dict) else {"value": value})}


def practice_laboratory() -> Laboratory:
    given: Any = read_yaml(DATA.with_name("laboratory.yaml").read_text(encoding="utf-8"))
    reports = given["reports"]
    tests = {key: KnownTest(test.pop("unit"), test) for report in reports for key, test in report.items()}
    return Laboratory(given["name"], tests, tuple(map(tuple, reports)))
