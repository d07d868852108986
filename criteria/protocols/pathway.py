"""The steps that a trial takes its candidates through, in order.

Every pathway starts with screening. What follows is the protocol's to say: apheresis, lymphodepletion and infusion in a
CAR-T trial, or randomization and a first dose in a drug trial. Three words are used for parts of it:

- A *checkpoint* is any step, seen as a point at which criteria can be checked and a decision signed.
- A *procedure* is a step after screening. It is booked for a day, and then takes place.
- A *milestone* is anything that has a date which rules can read: consent, and each step.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from criteria.base.errors import InputError, inside, quoted, suggestion
from criteria.base.messages import Message, data_text, in_sentence, msg, tr
from criteria.base.shapes import Shape, Text, Texts, shaped
from criteria.base.statuses import CONSENT, SCREENING
from criteria.catalog.data import KnownNames, read_data

MAX_STEPS = 12
NAME = re.compile(r"[a-z][a-z0-9_]{0,59}")
# A step's name becomes the key of a stage, which stands beside these keys in the record and in `flow --json`.
_KEYS_OF_THE_RECORD = frozenset(
    {"pre_screening", "referred", "screened", "enrolled", "format", "protocol", "left", "ongoing", "totals"}
    | {"criteria_failed", "in_screening", "failed", "under_way", "discontinued", "completed", "voided"}
    | {"in_pre_screening", "pre_screen_loss", "pre_screen_losses", "screen_failure"}
)
# A step's name also heads a column of an imported spreadsheet or of an exported log, beside these.
_KEYS_OF_COLUMNS = frozenset(
    {"id", "name", "hospital_number", "consent_version", "results_date", "checkpoint", "repeat", "ignore"}
    | {"status", "stage", "attempt", "date_left"}
)


class StepShape(Shape):
    step: Text
    label: Text = ""
    done: Text = ""
    enrolls: bool = False
    starts_treatment: bool = False


class EnrolledShape(Shape):
    after: Text = ""
    when: Text = ""


class _KnownStep(Shape):
    """An item of `steps` in steps.yaml, which explains the keys."""

    label: Text = ""
    done: Text = ""
    hint: Text = ""
    stage: Text = ""
    establishes: Texts = []
    leaving_reasons: Texts = []


class _StepsFile(Shape):
    pathway: list[StepShape]
    steps: dict[str, _KnownStep]


@dataclass(frozen=True)
class Step:
    name: str
    written_label: str  # As the protocol or the catalog has it. Spreadsheet columns are matched on this.
    stage: str  # The stored key of the stage that a candidate reaches by this step, such as `infused`.
    stage_label: Message
    hint: Message  # Help beside the field for its date. Its text is empty if there is none.
    usually_establishes: tuple[str, ...]

    @property
    def label(self) -> Message:
        return data_text(self.written_label)


@dataclass(frozen=True)
class Pathway:
    """A candidate is enrolled in one of three ways, all of them tied to the step `enrolled_at`.

    If that is screening, the investigator's signing as eligible enrolls. If it is a procedure, the candidate is
    enrolled on the day that it takes place; or, with `enrollment_is_recorded`, on a later day that someone has to
    enter, such as the day on which the manufacturer receives the cells.
    """

    steps: tuple[Step, ...]
    enrolled_at: str
    enrollment_is_recorded: bool
    enrolled_when: str  # The protocol's own sentence on when enrollment happens, if it has one.
    treatment_starts_at: str | None

    @cached_property
    def checkpoints(self) -> tuple[str, ...]:
        return tuple(step.name for step in self.steps)

    @property
    def procedures(self) -> tuple[str, ...]:
        return self.checkpoints[1:]

    @cached_property
    def milestones(self) -> tuple[str, ...]:
        return CONSENT, *self.checkpoints

    @property
    def is_default(self) -> bool:
        return self.checkpoints == tuple(each.step for each in _steps_file().pathway)

    def allows_leaving_for(self, reason: str) -> bool:
        """Some reasons make sense only with a certain step, as a failure to manufacture does with taking cells."""
        needing = {name for name, step in _steps_file().steps.items() if reason in step.leaving_reasons}
        return not needing or not needing.isdisjoint(self.checkpoints)

    @property
    def last(self) -> Step:
        """An attempt is complete once this has taken place."""
        return self.steps[-1]

    @cached_property
    def labels(self) -> dict[str, Message]:
        """The label of each milestone, in order."""
        return {CONSENT: msg("Consent")} | {step.name: step.label for step in self.steps}

    def label(self, milestone: str) -> Message:
        """This also names a step that is not in the pathway, as a row from another version or trial may."""
        return self.labels.get(milestone) or _step(StepShape(step=milestone), _steps_file().steps).label


def read_pathway(
    given: list[StepShape] | None, enrolled: EnrolledShape, taken: Collection[str], known: KnownNames
) -> Pathway:
    """From a protocol's `pathway` and `enrolled` keys. `taken` are the words that a step may not be named."""
    steps = _steps_file().pathway if given is None else given
    # What the catalog learned of a step after the protocol was written could change the keys that its record uses.
    known_steps = {name: step for name, step in _steps_file().steps.items() if name in known.steps}
    names = [each.step for each in steps]
    with inside("pathway"):
        _check_steps(steps, {*taken, *(step.stage for step in known_steps.values())})
        enrolling = _the_one_marked([each.enrolls for each in steps], names, "enrolls")
        treating = _the_one_marked([each.starts_treatment for each in steps], names, "starts_treatment")
    with inside("enrolled", "after"):
        if enrolled.after and enrolled.after not in names:
            raise unknown_step(enrolled.after, names)
        if enrolled.after and enrolling:
            cause = tr("The pathway already says which step enrolls.")
            raise InputError(cause, tr("Remove `after` here, or `enrolls` there."))
    enrolled_at = enrolling or enrolled.after or SCREENING
    is_recorded = enrolled.after not in ("", SCREENING)
    if treating == SCREENING:
        cause = tr("Screening cannot start treatment.")
        raise InputError(cause, tr("Mark a later step."), place=("pathway", 0, "starts_treatment"))
    if treating and enrolled_at in names[names.index(treating) + (0 if is_recorded else 1) :]:
        place = ("enrolled", "after") if is_recorded else ("pathway", names.index(enrolled_at), "enrolls")
        raise InputError(tr("Treatment would start before enrollment."), tr("Enroll at an earlier step."), place=place)
    if is_recorded and enrolled_at == names[-1]:
        cause = tr("Enrollment cannot be recorded after the last step, which completes the attempt.")
        raise InputError(cause, tr("Mark that step with `enrolls: yes` instead."), place=("enrolled", "after"))
    return Pathway(tuple(_step(each, known_steps) for each in steps), enrolled_at, is_recorded, enrolled.when, treating)


def unknown_step(name: str, steps: Collection[str]) -> InputError:
    return InputError(tr("{name} is not a step of this pathway.", name=quoted(name)), suggestion(name, steps))


@cache
def _steps_file() -> _StepsFile:
    return shaped(_StepsFile, read_data("steps.yaml"))


def _step(given: StepShape, known_steps: Mapping[str, _KnownStep]) -> Step:
    known = known_steps.get(given.step, _KnownStep())
    label = given.label or known.label or given.step.replace("_", " ").capitalize()
    # The catalog's word for someone who has had the step may not fit a step that the protocol calls something else.
    done = given.done or (known.done if given.label in ("", known.label) else "")
    stage_label = data_text(done) if done else msg("After {step}", step=in_sentence(data_text(label)))
    return Step(
        given.step,
        label,
        known.stage or given.step,
        stage_label,
        data_text(known.hint),
        tuple(known.establishes),
    )


def _check_steps(steps: list[StepShape], taken: Collection[str]) -> None:
    if not 2 <= len(steps) <= MAX_STEPS:
        cause = tr("A pathway has from 2 to {most} steps.", most=MAX_STEPS)
        raise InputError(cause, tr("List screening, and then what follows it."))
    if steps[0].step != SCREENING:
        raise InputError(tr("The first step must be screening."), tr("Start with `- {step: screening}`."), place=(0,))
    reserved = {CONSENT, *taken, *_KEYS_OF_THE_RECORD, *_KEYS_OF_COLUMNS}
    for index, each in enumerate(steps):
        with inside(index):
            if each.step in reserved or not NAME.fullmatch(each.step):
                cause = tr("The name {name} is taken or not usable.", name=quoted(each.step))
                raise InputError(cause, tr("Choose another, in lower case with underscores."), place=("step",))
            if each.step in (earlier.step for earlier in steps[:index]):
                cause = tr("The step {name} is listed twice.", name=quoted(each.step))
                raise InputError(cause, tr("Give each step its own name."), place=("step",))


def _the_one_marked(marks: list[bool], names: list[str], key: str) -> str | None:
    marked = [index for index, is_marked in enumerate(marks) if is_marked]
    if len(marked) > 1:
        raise InputError(tr("Only one step can have `{key}`.", key=key), tr("Keep one."), place=(marked[1], key))
    return names[marked[0]] if marked else None
