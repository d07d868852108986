# Lupus at apheresis.
# The candidates are synthetic, and the expected answers are model-labelled from the criteria and conventions.
base:
  protocol: NCT05765006
  checkpoint: apheresis
  as_of: 2027-05-25
  dates: {consent: 2027-05-10, screening: 2027-05-12, apheresis: 2027-05-25, lymphodepletion: 2027-06-18, infusion: 2027-06-24 09:00}
  facts:
    birth_date: 1992-11-03
    sex: female
    meets_acr_1997: yes
    meets_eular_acr_2019: yes
    sle_diagnosis_date: 2020-04-17
    regimen_stable_since: 2026-09-01
    prior_car_t: no
    prior_gene_modified_t_cells: no
    ana: {value: "1:640", date: 2027-05-14}
    sledai: {date: 2027-05-12, present: [arthritis, myositis, alopecia, dna_binding], absent: rest}
    proteinuria_24h: {value: 0.4, unit: g/24h, date: 2027-05-14}
    creatinine: {value: 0.8, unit: mg/dL, date: 2027-05-14}
    height: {value: 180, unit: cm, date: 2027-05-12}
    weight: {value: 80, unit: kg, date: 2027-05-14}  # body surface 2 m²
    nephritis_prohibited_treatment: no
    dialysis: no
    active_cns_lupus: no
    severe_lupus_pneumonitis: no
    pulmonary_hemorrhage: no
    other_lupus_crisis: no
    active_infection: no
    other_protocol_barrier: no
  medications_reviewed: 2027-05-25
  medications:
    - &pred {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}
    - &hcq {drug: hydroxychloroquine, start: 2020-05-01, stop: ongoing}
    - &aza {drug: azathioprine, start: 2025-02-01, stop: ongoing}

cases:
  ready:
    expect: {verdict: eligible}
  a list reviewed seven days before:
    medications_reviewed: 2027-05-18
    expect: {verdict: eligible}
  a list reviewed eight days before:
    medications_reviewed: 2027-05-17
    expect: {verdict: incomplete, EX07: missing, EX09: missing, EX10: missing}
  a crisis answer seven days old:
    facts: {other_lupus_crisis: {value: no, date: 2027-05-18}}
    expect: {verdict: eligible}
  a crisis answer eight days old:
    facts: {other_lupus_crisis: {value: no, date: 2027-05-17}}
    expect: {verdict: incomplete, EX05: missing}
  an infection answer two days old:
    facts: {active_infection: {value: no, date: 2027-05-23}}
    expect: {verdict: incomplete, EX13: missing}
  an infection:
    facts: {active_infection: yes}
    expect: {verdict: review, EX13: review}
  a seizure scored this week:
    facts: {sledai: {date: 2027-05-18, present: [seizure], absent: rest}}
    expect: {verdict: review, EX05: review}
  a seizure scored eight days ago:
    facts: {sledai: {date: 2027-05-17, present: [seizure], absent: rest}}
    expect: {verdict: eligible}
  the disease has quietened:
    facts: {sledai: {date: 2027-05-15, present: [rash], absent: rest}}
    expect: {verdict: review, IN10: review}
  dialysis since screening:
    facts: {dialysis: [{value: yes, date: 2027-05-15}, {value: no}]}
    expect: {verdict: review, EX03: review}
  nephritis since screening:
    facts: {creatinine: [{value: 3, date: 2027-05-15, unit: mg/dL}, {value: 1, unit: mg/dL}]}
    expect: {verdict: review, EX01: review}
  a wait for infusion is not listed:
    add: [{drug: belimumab, start: 2027-06-10, stop: 2027-06-10}]
    expect: {verdict: eligible}
  a high dose at screening comes back:
    medications: [{drug: prednisone, dose: 40, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-05-15}, *hcq, *aza]
    expect: {verdict: review, IN07: review}
  a bar shown by a stale list comes back:
    medications_reviewed: 2027-05-12
    medications: [*pred, *hcq]
    expect: {verdict: incomplete, IN06: review, EX07: missing, EX09: missing, EX10: missing}
  a steroid this morning:
    add: [{drug: hydrocortisone, dose: 100, unit: mg, frequency: once, route: iv, start: 2027-05-25}]
    expect: {verdict: wait, EX07: wait 2027-06-02}
