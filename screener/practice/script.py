"""The practice data file, laid out as what happens to whom on which day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from criteria.base.documents import read_yaml
from criteria.base.shapes import Shape, shaped
from screener.record.terms import Outcome

DATA = Path(__file__).with_name("candidates.yaml")
DAYS_TO_LEAVE = 1

_DAYS_A_YEAR = 365.25
_RELATIVE_DAY = re.compile(r"t([+-][0-9.]+)(y?)")


class _PracticeData(Shape):
    facts: dict[str, Any] = {}
    medications: list[Any] = []


class _Trait(_PracticeData):
    later: dict[str, dict[str, Any]] = {}  # More facts, by the step that needs them.


class _Person(_PracticeData):
    days_ago: int
    traits: list[str] = []
    dates: dict[str, str] = {}


class ScriptStep(Shape):
    day: int
    checkpoint: str = ""
    decision: Outcome | None = None
    facts: dict[str, Any] = {}
    enrolls: bool = False
    reason: str = ""


class _CandidateGroup(Shape):
    steps: list[str] = []  # With none, the candidates never consent.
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
    step: ScriptStep | None  # None is the referral itself.


def read_script(size: int | None = None) -> list[Scene]:
    """Oldest first. A smaller `size` keeps the open referrals first; a larger one adds those who are never enrolled."""
    listed = list(_candidates(shaped(_Data, read_yaml(DATA.read_text(encoding="utf-8")))))
    if size is not None:
        listed.sort(key=lambda each: (not each.is_referral, each.days_ago))
        listed = listed[:size] + [replace(each) for each in islice(_extras(listed), max(size - len(listed), 0))]
    scenes = [
        Scene(each.days_ago - (step.day if step else 0), each, step) for each in listed for step in (None, *each.steps)
    ]
    return sorted(scenes, key=lambda scene: -scene.days_ago)


def dated(value: Any, today: date) -> Any:
    """With each relative day written out."""
    if isinstance(value, dict):
        return {key: dated(each, today) for key, each in value.items()}
    if isinstance(value, list):
        return [dated(each, today) for each in value]
    if isinstance(value, str) and (relative := _RELATIVE_DAY.fullmatch(value)):
        days = float(relative[1]) * (_DAYS_A_YEAR if relative[2] else 1)
        return (today + timedelta(days=round(days))).isoformat()
    return value


def _extras(listed: list[Candidate]) -> Iterator[Candidate]:
    """Three open referrals to each one who left before enrollment, which keeps a large workspace quick to build."""
    referrals = cycle(each for each in listed if each.is_referral)
    for lost in cycle(each for each in listed if 0 < len(each.steps) <= 2):
        yield from (lost, *islice(referrals, 3))


def _candidates(data: _Data) -> Iterator[Candidate]:
    for trial in data.trials:
        for group in trial.groups:
            for person in group.candidates:
                traits = [trial.traits[name] for name in person.traits]
                charts = (trial.case, *traits, person)
                case = {
                    "facts": {key: value for chart in charts for key, value in chart.facts.items()},
                    "medications": next((chart.medications for chart in reversed(charts) if chart.medications), []),
                    "dates": {"consent": "t+0", "screening": "t+0"} if group.steps else person.dates,
                    "planned": list(person.dates),
                }
                steps = [_with_traits(name, trial.steps[name], traits) for name in group.steps]
                if group.reason:
                    steps.append(ScriptStep(day=(steps[-1].day if steps else 0) + DAYS_TO_LEAVE, reason=group.reason))
                yield Candidate(trial.protocol, person.days_ago, case, tuple(steps))


def _with_traits(name: str, step: ScriptStep, traits: list[_Trait]) -> ScriptStep:
    added = {key: value for trait in traits for key, value in trait.later.get(name, {}).items()}
    return step.model_copy(update={"facts": {**step.facts, **added}})
