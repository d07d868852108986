"""A synthetic drug trial whose pathway shares nothing with a CAR-T trial's but screening."""

TRIAL = "RCT-1"
SOURCE = """\
id: RCT-1
version: "1"
title: A synthetic randomized trial
pathway:
  - {step: screening}
  - {step: randomization, label: Randomization, enrolls: yes}
  - {step: first_dose, label: First dose, starts_treatment: yes}
criteria:
  - code: IN01
    kind: inclusion
    title: Adult
    wording: At least 18 years old.
    passes_when: age >= 18
  - code: IN02
    kind: inclusion
    title: Performance status
    wording: ECOG performance status of 0 or 1.
    passes_when: ecog <= 1
  - code: EX01
    kind: exclusion
    title: Recent glucocorticoid
    wording: A systemic glucocorticoid within 7 days before the first dose.
    washout: first_dose
    passes_when: no glucocorticoid within 7 days before first_dose
checkpoints:
  screening: [IN01, IN02, EX01]
  randomization: [IN02]
  first_dose: [IN02, EX01]
"""


def start_trial(workspace):
    draft = workspace.amendments.start_from(SOURCE)
    workspace.amendments.activate(TRIAL, workspace.today, "The trial opens", seen=draft.revision)
