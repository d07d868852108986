"""A protocol's own pathway: how it is read, what is refused, and that every part of a file can name its steps."""

import pytest

import screener
from criteria.authoring.lint import inspect
from criteria.base.errors import InputError
from criteria.cases.case_file import parse_cases, write_case
from criteria.protocols.loading import bundled_protocol, parse_protocol
from criteria.results.assessment import assess
from criteria.results.examples import try_examples
from tests.criteria.patients import TODAY
from tests.criteria.small_protocol import case_under, criterion, decided, line_with, protocol, source
from tests.randomized_trial import SOURCE

RANDOMIZED = parse_protocol(SOURCE)
STEPS = {"pathway": [dict(step) for step in RANDOMIZED.document["pathway"]]}
HEAD = source(criterion("always", "A"))


def with_steps(*steps, more=""):
    return HEAD + "pathway:\n" + "".join(f"  - {{step: {step}}}\n" for step in steps) + more


def enrollment(trial):
    return trial.pathway.enrolled_at, trial.pathway.enrollment_is_recorded, trial.pathway.treatment_starts_at


def test_without_the_key_the_pathway_is_that_of_a_car_t_trial():
    trial = protocol("always")
    assert trial.pathway.milestones == ("consent", "screening", "apheresis", "lymphodepletion", "infusion")
    assert [step.stage for step in trial.pathway.steps[1:]] == ["apheresed", "lymphodepleted", "infused"]
    assert enrollment(trial) == ("screening", False, "lymphodepletion")
    assert enrollment(bundled_protocol("NCT04684147")) == ("apheresis", True, "lymphodepletion")
    assert trial.establishes == {"infusion": ("prior_car_t", "prior_gene_modified_t_cells")}


def test_a_randomized_trial():
    assert RANDOMIZED.pathway.procedures == ("randomization", "first_dose")
    assert enrollment(RANDOMIZED) == ("randomization", False, "first_dose")
    assert RANDOMIZED.establishes == {}


@pytest.mark.parametrize(
    ("step", "label", "stage_label"),
    [
        ("first_dose", "First dose", "Dosed"),
        ("run_in", "Run in", "After run in"),
        ("run_in, label: Placebo run-in", "Placebo run-in", "After placebo run-in"),
        ("pet, label: PET scan, done: Scanned", "PET scan", "Scanned"),
        ("infusion, label: Antibody dose", "Antibody dose", "After antibody dose"),
    ],
)
def test_labels(step, label, stage_label):
    last = parse_protocol(with_steps("screening", step)).pathway.last
    assert (str(last.label), str(last.stage_label)) == (label, stage_label)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (with_steps("screening", "visit"), ("screening", False, None)),
        (with_steps("screening, enrolls: yes", "visit, starts_treatment: yes"), ("screening", False, "visit")),
        (with_steps("screening", "visit, enrolls: yes, starts_treatment: yes"), ("visit", False, "visit")),
        (with_steps("screening", "biopsy", "visit", more="enrolled: {after: biopsy}"), ("biopsy", True, None)),
    ],
)
def test_the_ways_of_enrolling(text, expected):
    assert enrollment(parse_protocol(text)) == expected


TREATS = "starts_treatment: yes"
# Each row has a file, some text on the line at fault, and what the error says.
FAULTS = [
    (HEAD + "pathway: []", "pathway", "from 2 to 12 steps"),
    (with_steps("screening"), "pathway", "from 2 to 12 steps"),
    (with_steps("screening", *(f"s{n}" for n in range(12))), "pathway", "from 2 to 12 steps"),
    (HEAD + "pathway: screening", "pathway", "A list is expected"),
    (HEAD + "pathway:\n  - screening\n  - visit", "- screening", "Keys with values are expected"),
    (with_steps("screening", more="  - {label: Dose}"), "Dose", "Add `step:`"),
    (with_steps("screening", "visit, enrols: yes"), "enrols", "Did you mean “enrolls”?"),
    (with_steps("screening", "visit, enrolls: perhaps"), "perhaps", "“perhaps” is not allowed"),
    (with_steps("visit", "screening"), "visit", "The first step must be screening"),
    (with_steps("screening", "visit", "visit, label: Again"), "Again", "listed twice"),
    *(
        (with_steps("screening", name), f"step: {name}", "taken or not usable")
        for name in ("First Dose", "1st", "consent", "as_of", "before", "age", "ecog", "enrolled", "infused", "name")
    ),
    (with_steps("screening", "a, enrolls: yes", "b, enrolls: yes"), "step: b", "Only one step can have `enrolls`"),
    (with_steps("screening", f"a, {TREATS}", f"b, {TREATS}"), "step: b", "Only one step can have `starts_treatment`"),
    (with_steps(f"screening, {TREATS}", "a"), "step: screening", "Screening cannot start treatment"),
    (with_steps("screening", f"a, {TREATS}", "b, enrolls: yes"), "step: b", "before enrollment"),
    (with_steps("screening", f"a, {TREATS}", "b", more="enrolled: {after: a}"), "after", "before enrollment"),
    (with_steps("screening", "a", more="enrolled: {after: a}"), "after", "after the last step"),
    (with_steps("screening", "a, enrolls: yes", "b", more="enrolled: {after: a}"), "after", "already says"),
    *(
        (with_steps("screening", "visit", more=more), "infusion", "“infusion” is not a step of this pathway")
        for more in (
            "enrolled: {after: infusion}",
            "usual_days: {infusion: 3}",
            "establishes: {infusion: [prior_car_t]}",
            "checkpoints:\n  screening: [A]\n  infusion: [A]",
            "counts:\n  - {fact: alt, at: [infusion], when: on visit}",
        )
    ),
    (source(criterion("always", washout="infusion"), **STEPS), "infusion", "not a step"),
    (source(criterion("screening < first_dose", washout="consent"), **STEPS), "consent", "not a step"),
    (source(criterion("screening < first_dose", washout="randomization"), **STEPS), "washout", "does not depend"),
    (source("no nsaid on infusion", **STEPS), "infusion", "counted from a milestone"),
    (source("infusion > screening", **STEPS), "infusion", "not a known fact"),
    (source("no nsaid from first_dose to randomization", **STEPS), "nsaid", "ends before it starts"),
    (with_steps("screening", "visit", more="terms:\n  visit: {means: always}"), "means", "taken"),
    (with_steps("screening", "scan", more="facts:\n  scan: {label: Scan, type: date}"), "Scan", "taken"),
]


@pytest.mark.parametrize(("text", "at", "says"), FAULTS)
def test_a_fault_is_refused_with_its_line(text, at, says):
    with pytest.raises(InputError) as raised:
        parse_protocol(text, file="trial.yaml")
    assert says in raised.value.advice
    assert (raised.value.file, raised.value.line) == ("trial.yaml", line_with(text, at))
    assert [each.line for each in inspect(text).errors] == [raised.value.line]


@pytest.mark.parametrize(("day", "status"), [("2026-03-17", "pass"), ("2026-03-18", "fail"), ("unknown", "missing")])
def test_a_rule_compares_the_dates_of_steps(day, status):
    dates = {"randomization": "2026-03-10", "first_dose": day}
    result = decided("first_dose <= randomization + 7 days", STEPS, dates=dates)
    assert result.status == status
    assert "first_dose" not in str(result.explanation)


def test_age_is_taken_at_a_step():
    born = {"facts": {"birth_date": "2008-03-15"}}
    assert decided("age at first_dose >= 18", STEPS, dates={"first_dose": "2026-03-15"}, **born).status == "pass"
    assert decided("age at first_dose >= 18", STEPS, dates={"first_dose": "2026-03-14"}, **born).status == "fail"


def test_a_washout_waits_and_is_checked_at_its_step_though_it_is_not_listed():
    trial = protocol(criterion("no nsaid within 7 days before first_dose", washout="first_dose"), **STEPS)
    assert trial.checkpoints == {"screening": ("IN01",), "first_dose": ("IN01",)}
    taken = [{"drug": "naproxen", "start": "2026-01", "stop": "2026-03-08"}]
    result = assess(case_under(trial, dates={"first_dose": "2026-03-12"}, medications=taken))["IN01"]
    assert (result.status, str(result.clears_on)) == ("wait", "2026-03-16")


@pytest.mark.parametrize(("checkpoint", "status"), [("screening", "pass"), ("first_dose", "missing")])
def test_a_facts_own_window_holds_at_its_step(checkpoint, status):
    sections = STEPS | {
        "checkpoints": {"screening": ["IN01"], "first_dose": ["IN01"]},
        "counts": [{"fact": "hbsag", "at": ["first_dose"], "when": "since randomization"}],
    }
    given = {"dates": {"randomization": "2026-03-09"}, "facts": {"hbsag": {"value": "negative", "date": "2026-03-08"}}}
    assert decided("hbsag is negative", sections, checkpoint=checkpoint, **given).status == status


def test_a_step_establishes_facts_and_has_usual_days():
    trial = protocol("always", establishes={"first_dose": ["prior_car_t"]}, usual_days={"first_dose": "3"}, **STEPS)
    assert (trial.establishes, trial.usual_days) == ({"first_dose": ("prior_car_t",)}, {"first_dose": 3})


def test_examples_name_the_steps():
    examples = """
examples:
  base: {checkpoint: randomization, dates: {randomization: 2026-03-10}, facts: {ecog: 1}}
  cases:
    fit: {expect: {verdict: eligible}}
    unfit: {facts: {ecog: 2}, expect: {IN02: fail}}
"""
    assert [run.differences for run in try_examples(parse_protocol(SOURCE + examples))] == [(), ()]
    wrong = SOURCE + examples.replace("{facts: {ecog: 2}", "{dates: {infusion: 2026-04-01}")
    assert [each.line for each in inspect(wrong).errors] == [line_with(wrong, "unfit")]


CASE = """\
checkpoint: first_dose
dates: {screening: 2026-03-02, randomization: 2026-03-09, first_dose: 2026-03-10 09:30}
planned: [first_dose]
facts: {ecog: 0}
medications_reviewed: 2026-03-10
"""


def test_a_case_file_names_the_steps(tmp_path):
    (tmp_path / "trial.yaml").write_text(SOURCE, encoding="utf-8")
    (case,) = parse_cases(CASE, screener.load_protocol(tmp_path / "trial.yaml"), TODAY)
    assert (str(case.as_of), case.planned) == ("2026-03-10", {"first_dose"})
    assert [each.code for each in assess(case).criteria if each.status == "pass"] == ["IN02", "EX01"]
    (again,) = parse_cases(write_case(case.as_raw()), RANDOMIZED, TODAY)
    assert again.as_raw() == case.as_raw()


@pytest.mark.parametrize("part", ["checkpoint: first_dose", "first_dose: 2026", "[first_dose]"])
def test_a_case_cannot_name_another_trials_step(part):
    text = CASE.replace(part, part.replace("first_dose", "infusion"))
    (unread,) = parse_cases(text, RANDOMIZED, TODAY, file="case.yaml")
    assert unread.error.line == line_with(text, "infusion")
    assert "first_dose" in unread.error.fix
