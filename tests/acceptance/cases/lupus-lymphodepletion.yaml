# Lupus at lymphodepletion.
# The candidates are synthetic, and the expected answers are model-labelled from the criteria and conventions.
base:
  protocol: NCT05765006
  checkpoint: lymphodepletion
  as_of: 2027-06-18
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
  medications_reviewed: 2027-06-18
  medications:
    - &pred {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-06-10}
    - &hcq {drug: hydroxychloroquine, start: 2020-05-01, stop: ongoing}
    - &aza {drug: azathioprine, start: 2025-02-01, stop: 2027-06-05}

cases:
  ready:
    expect: {verdict: eligible}
  a creatinine seven days old:
    facts: {creatinine: {value: 1, date: 2027-06-11, unit: mg/dL}}
    expect: {verdict: eligible}
  a creatinine eight days old:
    facts: {creatinine: {value: 1, date: 2027-06-10, unit: mg/dL}}
    expect: {verdict: incomplete, EX01: missing}
  nephritis during bridging:
    facts: {proteinuria_24h: [{value: 7, date: 2027-06-01, unit: g/24h}, {value: 1, unit: g/24h}]}
    expect: {verdict: ineligible, EX01: fail}
  a dialysis answer eight days old:
    facts: {dialysis: {value: no, date: 2027-06-10}}
    expect: {verdict: incomplete, EX03: missing}
  dialysis during bridging:
    facts: {dialysis: [{value: yes, date: 2027-06-01}, {value: no}]}
    expect: {verdict: ineligible, EX03: fail}
  prohibited treatment during bridging:
    facts: {nephritis_prohibited_treatment: {value: yes, date: 2027-06-01}}
    expect: {verdict: review, EX02: review}
  bridging stopped seven days before:
    add: [{drug: tacrolimus, start: 2027-05-26, stop: 2027-06-11}]
    expect: {verdict: eligible}
  bridging stopped six days before:
    add: [{drug: tacrolimus, start: 2027-05-26, stop: 2027-06-12}]
    expect: {verdict: review, LD01: review}
  bridging stopped three days before:
    add: [{drug: tacrolimus, start: 2027-05-26, stop: 2027-06-15}]
    expect: {verdict: review, LD01: review}
  bridging stopped two days before:
    add: [{drug: tacrolimus, start: 2027-05-26, stop: 2027-06-16}]
    expect: {verdict: wait, LD01: wait 2027-06-23}
  three days under the shorter reading:
    add: [{drug: tacrolimus, start: 2027-05-26, stop: 2027-06-15}]
    readings: {bridging_stop: 3_days}
    expect: {verdict: eligible}
  two days under the shorter reading:
    add: [{drug: tacrolimus, start: 2027-05-26, stop: 2027-06-16}]
    readings: {bridging_stop: 3_days}
    expect: {verdict: wait, LD01: wait 2027-06-19}
  six days under the longer reading:
    add: [{drug: tacrolimus, start: 2027-05-26, stop: 2027-06-12}]
    readings: {bridging_stop: 7_days}
    expect: {verdict: wait, LD01: wait 2027-06-19}
  bridging ongoing:
    add: [{drug: baricitinib, start: 2027-05-26, stop: ongoing}]
    expect: {verdict: wait, LD01: wait none}
  bridging of unknown stop:
    add: [{drug: tacrolimus, start: 2027-05-26}]
    expect: {verdict: incomplete, LD01: missing}
  cyclophosphamide not marked as study treatment:
    add: [{drug: cyclophosphamide, start: 2027-06-18, stop: 2027-06-20}]
    expect: {verdict: wait, LD01: wait 2027-06-27}
  fludarabine:
    add: [{drug: fludarabine, start: 2027-06-18, stop: 2027-06-20}]
    expect: {verdict: eligible}
  6 mg on two square metres:
    add: [{drug: prednisone, dose: 6, unit: mg, frequency: daily, route: oral, start: 2027-06-11, stop: ongoing}]
    expect: {verdict: eligible}
  just over 6 mg:
    add: [{drug: prednisone, dose: 6.01, unit: mg, frequency: daily, route: oral, start: 2027-06-11, stop: ongoing}]
    expect: {verdict: wait, LD02: wait none}
  a steroid until four days before:
    omit: [height, weight]
    add: [{drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2027-06-11, stop: 2027-06-14}]
    expect: {verdict: eligible}
  a steroid until three days before:
    add: [{drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2027-06-11, stop: 2027-06-15}]
    expect: {verdict: wait, LD02: wait 2027-06-19}
  a steroid the day before:
    add: [{drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2027-06-17, stop: 2027-06-17}]
    expect: {verdict: wait, LD02: wait 2027-06-21}
  a steroid on the day itself:
    add: [{drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2027-06-18, stop: 2027-06-18}]
    expect: {verdict: eligible}
  a steroid with height blank:
    omit: [height]
    add: [{drug: prednisone, dose: 5, unit: mg, frequency: daily, route: oral, start: 2027-06-11, stop: ongoing}]
    expect: {verdict: incomplete, LD02: missing}
  a steroid with weight expired:
    facts: {weight: {value: 80, date: 2027-06-10, unit: kg}}
    add: [{drug: prednisone, dose: 5, unit: mg, frequency: daily, route: oral, start: 2027-06-11, stop: ongoing}]
    expect: {verdict: incomplete, LD02: missing}
  height in metres:
    facts: {height: {value: 1.8, unit: m}}
    add: [{drug: prednisone, dose: 6, unit: mg, frequency: daily, route: oral, start: 2027-06-11, stop: ongoing}]
    expect: {verdict: eligible}
  height in inches just short:
    facts: {height: {value: 70.86, unit: in}}
    add: [{drug: prednisone, dose: 6, unit: mg, frequency: daily, route: oral, start: 2027-06-11, stop: ongoing}]
    expect: {verdict: wait, LD02: wait none}
  the peak of an alternate-day dose:
    add: [{drug: prednisone, dose: 10, unit: mg, frequency: every_other_day, route: oral, start: 2027-06-11, stop: 2027-06-16}]
    expect: {verdict: wait, LD02: wait 2027-06-20}
  tied weights disagree on the dose:
    facts: {weight: [{value: 79, date: 2027-06-16, unit: kg}, {value: 81, date: 2027-06-16, unit: kg}]}
    add: [{drug: prednisone, dose: 6, unit: mg, frequency: daily, route: oral, start: 2027-06-11, stop: ongoing}]
    expect: {verdict: review, LD02: review}
  a biologic on the day of apheresis:
    add: [{drug: tocilizumab, start: 2027-05-25, stop: 2027-05-25}]
    expect: {verdict: eligible}
  a biologic the day after apheresis:
    add: [{drug: tocilizumab, start: 2027-05-26, stop: 2027-05-26}]
    expect: {verdict: ineligible, LD03: fail}
  a biologic on the day of lymphodepletion:
    add: [{drug: abatacept, start: 2027-06-18, stop: 2027-06-18}]
    expect: {verdict: ineligible, LD03: fail}
  a biologic the day after lymphodepletion:
    add: [{drug: abatacept, start: 2027-06-19, stop: 2027-06-19}]
    expect: {verdict: eligible}
  a study drug during bridging:
    add: [{drug: AB-12, start: 2027-06-01, stop: 2027-06-02, class: investigational}]
    expect: {verdict: ineligible, LD03: fail}
  an unrecognized drug during bridging:
    add: [{drug: quorvatide, start: 2027-06-01, stop: 2027-06-02}]
    expect: {verdict: review, LD03: review, EX11: review}
  apheresis undated:
    omit: [apheresis]
    expect: {verdict: incomplete, LD03: missing}
  lymphodepletion undated:
    omit: [lymphodepletion]
    expect: {verdict: incomplete, LD03: missing}
  a lapsed plan of apheresis:
    planned: [apheresis]
    expect: {verdict: incomplete, LD03: missing}
  a lapsed plan of lymphodepletion:
    as_of: 2027-06-19
    planned: [lymphodepletion]
    expect: {verdict: incomplete, LD01: missing, LD02: missing, LD03: missing}
  a stale list:
    medications_reviewed: 2027-06-10
    expect: {verdict: incomplete, EX08: missing, EX11: missing, LD01: missing, LD02: missing, LD03: missing}
  a stale list still proves a biologic:
    medications_reviewed: 2027-06-10
    add: [{drug: tocilizumab, start: 2027-06-01, stop: 2027-06-01}]
    expect: {verdict: ineligible, LD03: fail, EX08: missing, EX11: missing, LD01: missing, LD02: missing}
