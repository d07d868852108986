# Lupus at infusion.
# The candidates are synthetic, and the expected answers are model-labelled from the criteria and conventions.
base:
  protocol: NCT05765006
  checkpoint: infusion
  as_of: 2027-06-24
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
    proteinuria_24h: {value: 0.4, unit: g/24h, date: 2027-06-16}
    creatinine: {value: 0.8, unit: mg/dL, date: 2027-06-16}
    height: {value: 180, unit: cm, date: 2027-05-12}
    weight: {value: 80, unit: kg, date: 2027-06-16}  # body surface 2 m²
    nephritis_prohibited_treatment: no
    dialysis: no
    active_cns_lupus: no
    severe_lupus_pneumonitis: no
    pulmonary_hemorrhage: no
    other_lupus_crisis: no
    active_infection: no
    other_protocol_barrier: no
  medications_reviewed: 2027-06-24
  medications:
    - &pred {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-06-10}
    - &hcq {drug: hydroxychloroquine, start: 2020-05-01, stop: ongoing}
    - &aza {drug: azathioprine, start: 2025-02-01, stop: 2027-06-05}

cases:
  ready:
    expect: {verdict: eligible}
  a high dose four dates before:
    add: [{drug: prednisone, dose: 40, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-20 23:59}]
    expect: {verdict: eligible}
  72 hours and a minute:
    add: [{drug: prednisone, dose: 40, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-21 08:59}]
    expect: {verdict: eligible}
  exactly 72 hours:
    add: [{drug: prednisone, dose: 40, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-21 09:00}]
    expect: {verdict: wait, EX08: wait 2027-06-25}
  three dates and no time of dose:
    add: [{drug: prednisone, dose: 40, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-21}]
    expect: {verdict: incomplete, EX08: missing}
  three dates and no time of infusion:
    dates: {infusion: 2027-06-24}
    add: [{drug: prednisone, dose: 40, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-21 08:00}]
    expect: {verdict: incomplete, EX08: missing}
  two dates before:
    add: [{drug: prednisone, dose: 40, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-22 00:01}]
    expect: {verdict: wait, EX08: wait 2027-06-26}
  a high dose on the day:
    add: [{drug: dexamethasone, dose: 10, unit: mg, frequency: once, route: iv, start: 2027-06-24}]
    expect: {verdict: wait, EX08: wait 2027-06-28}
  a high dose the day after:
    add: [{drug: dexamethasone, dose: 10, unit: mg, frequency: once, route: iv, start: 2027-06-25}]
    expect: {verdict: eligible}
  20 mg through infusion:
    add: [{drug: prednisone, dose: 20, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: ongoing}]
    expect: {verdict: eligible}
  a timed dose on top of an ongoing one:
    add: [{drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: ongoing}, {drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-21 08:00}]
    expect: {verdict: eligible}
  a late timed dose on top of an ongoing one:
    add: [{drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: ongoing}, {drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-21 20:00}]
    expect: {verdict: wait, EX08: wait 2027-06-25}
  an early dose and a late one both high:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-21 08:00}, {drug: dexamethasone, dose: 8, unit: mg, frequency: once, route: iv, start: 2027-06-21, stop: 2027-06-21 20:00}]
    expect: {verdict: wait, EX08: wait 2027-06-25}
  an early dose and an untimed one both high:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-06-19, stop: 2027-06-21 08:00}, {drug: dexamethasone, dose: 8, unit: mg, frequency: once, route: iv, start: 2027-06-21}]
    expect: {verdict: incomplete, EX08: missing}
  infusion a day after the last day:
    as_of: 2027-06-21
    medications_reviewed: 2027-06-21
    dates: {infusion: 2027-06-21}
    expect: {verdict: review, IF01: review}
  infusion two days after:
    as_of: 2027-06-22
    medications_reviewed: 2027-06-22
    dates: {infusion: 2027-06-22 00:10}
    expect: {verdict: eligible}
  infusion seven days after:
    as_of: 2027-06-27
    dates: {infusion: 2027-06-27 23:00}
    expect: {verdict: eligible}
  infusion eight days after:
    as_of: 2027-06-28
    dates: {infusion: 2027-06-28 00:10}
    expect: {verdict: review, IF01: review}
  a late infusion judged:
    as_of: 2027-06-28
    dates: {infusion: 2027-06-28}
    judgments: {IF01: pass}
    expect: {verdict: eligible}
  infusion undated:
    omit: [infusion]
    expect: {verdict: incomplete, IF01: missing, IF02: missing}
  lymphodepletion undated:
    omit: [lymphodepletion]
    expect: {verdict: incomplete, IF01: missing, IF02: missing}
  a lapsed plan of lymphodepletion:
    planned: [lymphodepletion]
    expect: {verdict: incomplete, IF01: missing, IF02: missing}
  a lapsed plan of infusion:
    as_of: 2027-06-25
    planned: [infusion]
    expect: {verdict: incomplete, IF01: missing, IF02: missing, EX08: missing, EX11: missing}
  an infusion planned for this morning:
    planned: [infusion]
    expect: {verdict: eligible}
  an immunosuppressant on the first day only:
    add: [{drug: tacrolimus, start: 2027-06-18, stop: 2027-06-18}]
    expect: {verdict: eligible}
  an immunosuppressant on the second day:
    add: [{drug: tacrolimus, start: 2027-06-19, stop: 2027-06-19}]
    expect: {verdict: review, IF02: review}
  a biologic on the day of infusion:
    add: [{drug: tocilizumab, start: 2027-06-24, stop: 2027-06-24}]
    expect: {verdict: review, IF02: review}
  a biologic the day after infusion:
    add: [{drug: tocilizumab, start: 2027-06-25, stop: 2027-06-25}]
    expect: {verdict: eligible}
  a study drug after lymphodepletion:
    add: [{drug: AB-12, start: 2027-06-20, stop: 2027-06-20, class: investigational}]
    expect: {verdict: review, IF02: review}
  the lymphodepletion itself:
    add: [{drug: cyclophosphamide, start: 2027-06-18, stop: 2027-06-20, study_treatment: yes}]
    expect: {verdict: eligible}
  a stale list:
    medications_reviewed: 2027-06-16
    expect: {verdict: incomplete, EX08: missing, EX11: missing, IF02: missing}
  nephritis comes back as review:
    facts: {creatinine: {value: 3, date: 2027-06-20, unit: mg/dL}}
    expect: {verdict: review, EX01: review}
  a crisis:
    facts: {pulmonary_hemorrhage: yes}
    expect: {verdict: ineligible, EX05: fail}
