format: 1
id: MM-101
version: 1
title: A made-up trial of CAR-T cells in relapsed myeloma
short_title: CAR-T in myeloma
number_prefix: MM

facts:
  m_protein:
    label: Serum M-protein
    type: result
    kind: current
    section: Labs
    units: {g/L: 1, g/dL: 10}
  amyloidosis: {label: Amyloidosis, type: yes_no, section: Disease}
optional_facts: [sex]

drug_classes:
  proteasome_inhibitor: {label: proteasome inhibitor}
drugs:
  bortezomib: {class: proteasome_inhibitor, names: [Velcade]}
  carfilzomib: {class: proteasome_inhibitor, names: [Kyprolis]}

criteria:
  - code: IN01
    kind: inclusion
    title: Age
    wording: Aged 18 years or older.
    passes_when: age >= 18
  - code: IN02
    kind: inclusion
    title: Measurable disease
    wording: Serum M-protein is at least 0.5 g/dL.
    passes_when: m_protein >= 0.5 g/dL
  - code: EX01
    kind: exclusion
    title: Amyloidosis
    wording: Amyloidosis of any organ.
    passes_when: not amyloidosis
  - code: EX02
    kind: exclusion
    title: Proteasome inhibitor
    wording: A proteasome inhibitor within 14 days before apheresis.
    washout: apheresis
    passes_when: no proteasome_inhibitor within 14 days before apheresis

checkpoints:
  screening: [IN01, IN02, EX01, EX02]
  apheresis: [EX02]

examples:
  base:
    as_of: 2026-03-10
    dates: {consent: 2026-03-02, screening: 2026-03-02, apheresis: 2026-03-16}
    facts: {birth_date: 1961-05-20, m_protein: 5 g/L, amyloidosis: no}
    medications_reviewed: 2026-03-10
  cases:
    M-protein exactly at its limit:
      expect: {verdict: eligible}
    fails everything that can fail:
      facts: {birth_date: 2008-03-03, m_protein: 4.9 g/L, amyloidosis: yes}
      expect: {verdict: ineligible, IN01: fail, IN02: fail, EX01: fail}
    a last dose 14 days before apheresis:
      add: [{drug: Velcade, start: 2026-01-05, stop: 2026-03-02}]
      expect: {verdict: wait, EX02: wait 2026-03-17}
