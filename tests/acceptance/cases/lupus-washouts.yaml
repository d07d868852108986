# Lupus washouts as seen from screening, with the dates on which they clear.
# The candidates are synthetic, and the expected answers are model-labelled from the criteria and conventions.
base:
  protocol: NCT05765006
  checkpoint: screening
  as_of: 2027-05-20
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
  medications_reviewed: 2027-05-20
  medications:
    - &pred {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}
    - &hcq {drug: hydroxychloroquine, start: 2020-05-01, stop: ongoing}
    - &aza {drug: azathioprine, start: 2025-02-01, stop: ongoing}

cases:
  20 mg through apheresis:
    add: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: ongoing}]
    expect: {verdict: eligible}
  just over 20 mg:
    add: [{drug: prednisone, dose: 10.01, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: ongoing}]
    expect: {verdict: wait, EX07: wait none, EX08: wait none}
  a high dose eight days before:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-17}]
    expect: {verdict: eligible}
  a high dose seven days before:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-18}]
    expect: {verdict: wait, EX07: wait 2027-05-26}
  a high dose early seven days before:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-18 00:30}]
    expect: {verdict: wait, EX07: wait 2027-05-26}
  a high dose on the day:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: once, route: oral, start: 2027-05-25}]
    expect: {verdict: wait, EX07: wait 2027-06-02}
  a high dose the day after:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: once, route: oral, start: 2027-05-26}]
    expect: {verdict: eligible}
  a planned stop still ahead:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-22, planned: yes}]
    expect: {verdict: wait, EX07: wait 2027-05-30}
  a planned stop today:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-20, planned: yes}]
    expect: {verdict: wait, EX07: wait 2027-05-28}
  a planned stop that has lapsed:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-17, planned: yes}]
    expect: {verdict: incomplete, EX07: missing, EX08: missing}
  a weekly dose counts in full:
    add: [{drug: prednisone, dose: 14, unit: mg, frequency: weekly, route: oral, start: 2027-05-13, stop: 2027-05-19}]
    expect: {verdict: wait, EX07: wait 2027-05-27}
  a later course delays the clearing:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-19}, {drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-27, stop: 2027-05-28}]
    expect: {verdict: wait, EX07: wait 2027-06-05}
  a later course after the clearing:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-19}, {drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-28, stop: 2027-05-29}]
    expect: {verdict: wait, EX07: wait 2027-05-27}
  a dose of unknown size in the week:
    add: [{drug: dexamethasone, frequency: once, route: iv, start: 2027-05-19}]
    expect: {verdict: incomplete, EX07: missing}
  a dose of unknown route in the week:
    add: [{drug: dexamethasone, dose: 8, unit: mg, frequency: once, start: 2027-05-19}]
    expect: {verdict: incomplete, EX07: missing}
  a small dose of unknown route in the week:
    add: [{drug: prednisone, dose: 5, unit: mg, frequency: once, start: 2027-05-19}]
    expect: {verdict: eligible}
  a known high dose beside an unknown one:
    add: [{drug: dexamethasone, dose: 8, unit: mg, frequency: once, route: iv, start: 2027-05-19}, {drug: dexamethasone, frequency: once, route: iv, start: 2027-05-18}]
    expect: {verdict: wait, EX07: wait 2027-05-27}
  a high dose of unknown stop begun in the week:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-19}]
    expect: {verdict: incomplete, EX07: wait none, EX08: missing}
  a high dose of unknown frequency:
    add: [{drug: prednisone, dose: 30, unit: mg, route: oral, start: 2027-05-18, stop: 2027-05-19}]
    expect: {verdict: wait, EX07: wait 2027-05-27}
  a steroid known only by its class:
    add: [{drug: localcort, dose: 2, unit: mg, frequency: daily, route: oral, start: 2027-05-18, stop: 2027-05-19, class: glucocorticoid}]
    expect: {verdict: incomplete, EX07: missing}
  an unrecognized drug in the week:
    add: [{drug: quorvatide, start: 2027-05-19, stop: 2027-05-19}]
    expect: {verdict: review, EX07: review, EX09: review, EX10: review, EX11: review}
  an unrecognized drug beside a known wait:
    add: [{drug: quorvatide, start: 2027-05-19, stop: 2027-05-19}, {drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-18, stop: 2027-05-19}]
    expect: {verdict: review, EX07: wait 2027-05-27, EX09: review, EX10: review, EX11: review}
  a judgment cannot lift a wait:
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-18}]
    judgments: {EX07: pass}
    expect: {verdict: wait, EX07: wait 2027-05-26}
  a washout cannot be judged to fail:
    add: [{drug: belimumab, start: 2026-01-01, stop: 2027-05-15}]
    judgments: {EX11: fail}
    expect: error

  a study drug 29 days before:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-04-26, class: investigational}]
    expect: {verdict: eligible}
  a study drug 28 days before:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-04-27, class: investigational, ineffective: no}]
    expect: {verdict: wait, EX09: wait 2027-05-26}
  a study drug of unknown effect:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-05-10, class: investigational, half_life_days: 1}]
    expect: {verdict: incomplete, EX09: missing}
  a slow study drug of unknown effect:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-05-10, class: investigational, half_life_days: 20}]
    expect: {verdict: wait, EX09: wait 2027-06-08}
  exactly three half-lives:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-05-10, class: investigational, ineffective: yes, half_life_days: 5}]
    expect: {verdict: eligible}
  just short of three half-lives:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-05-10, class: investigational, ineffective: yes, half_life_days: 5.01}]
    expect: {verdict: wait, EX09: wait 2027-05-26}
  28 days come before three half-lives:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-05-10, class: investigational, ineffective: yes, half_life_days: 21}]
    expect: {verdict: wait, EX09: wait 2027-06-08}
  a study drug taken on the day:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-05-25, class: investigational, ineffective: yes, half_life_days: 0.1}]
    expect: {verdict: wait, EX09: wait 2027-05-26}
  a study drug on the day with no half-life:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-05-25, class: investigational, ineffective: yes}]
    expect: {verdict: wait, EX09: wait}
  an ongoing study drug:
    add: [{drug: AB-12, start: 2027-01-01, stop: ongoing, class: investigational}]
    expect: {verdict: wait, EX09: wait none}
  a study drug of unknown stop:
    add: [{drug: AB-12, start: 2027-01-01, class: investigational, ineffective: no}]
    expect: {verdict: incomplete, EX09: missing}
  one study drug excused and one not:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-05-10, class: investigational, ineffective: yes, half_life_days: 1}, {drug: CD-34, start: 2027-01-01, stop: 2027-05-01, class: investigational, ineffective: no}]
    expect: {verdict: wait, EX09: wait 2027-05-30}
  a stop month that straddles:
    add: [{drug: AB-12, start: 2027-01-01, stop: 2027-04, class: investigational, ineffective: no}]
    expect: {verdict: incomplete, EX09: missing}
  a marketed drug marked investigational:
    add: [{drug: anifrolumab, start: 2027-01-01, stop: 2027-05-01, class: investigational, ineffective: no}]
    expect: {verdict: wait, EX09: wait 2027-05-30}

  a biologic 43 days before infusion:
    add: [{drug: obinutuzumab, start: 2027-01-01, stop: 2027-05-12}]
    expect: {verdict: eligible}
  a biologic 42 days before infusion:
    add: [{drug: ocrelizumab, start: 2027-01-01, stop: 2027-05-13}]
    expect: {verdict: review, EX11: review}
  42 days under the longer reading:
    add: [{drug: ofatumumab, start: 2027-01-01, stop: 2027-05-13}]
    readings: {biologic_washout: 6_weeks}
    expect: {verdict: wait, EX11: wait 2027-06-25}
  42 days under the shorter reading:
    add: [{drug: RITUXIMAB, start: 2027-01-01, stop: 2027-05-13}]
    readings: {biologic_washout: 4_weeks}
    expect: {verdict: eligible}
  a biologic eight days before apheresis:
    add: [{drug: belimumab, start: 2027-01-01, stop: 2027-05-17}]
    judgments: {EX11: pass}
    expect: {verdict: eligible}
  a biologic seven days before apheresis:
    add: [{drug: belimumab, start: 2027-01-01, stop: 2027-05-18}]
    expect: {verdict: review, EX10: wait 2027-05-26, EX11: review}
  a review judged to wait has a date:
    add: [{drug: belimumab, start: 2027-01-01, stop: 2027-05-17}]
    judgments: {EX11: wait}
    expect: {verdict: wait, EX11: wait 2027-06-29}
  a biologic 29 days before infusion:
    add: [{drug: 泰它西普, start: 2027-05-26, stop: 2027-05-26}]
    expect: {verdict: review, EX11: review}
  a biologic 28 days before infusion:
    add: [{drug: telitacicept, start: 2027-05-27, stop: 2027-05-27}]
    expect: {verdict: wait, EX11: wait 2027-07-09}
  28 days under the shorter reading:
    add: [{drug: telitacicept, start: 2027-05-27, stop: 2027-05-27}]
    readings: {biologic_washout: 4_weeks}
    expect: {verdict: wait, EX11: wait 2027-06-25}
  another kind of biologic:
    add: [{drug: anifrolumab, start: 2027-01-01, stop: ongoing}]
    expect: {verdict: eligible}
  a biologic with no dates:
    add: [{drug: rituximab}]
    expect: {verdict: incomplete, EX10: missing, EX11: missing}
  a single dose of unknown date:
    add: [{drug: rituximab, frequency: once}]
    expect: {verdict: eligible}
  a biologic stopped last year:
    add: [{drug: rituximab, start: 2025, stop: 2026}]
    expect: {verdict: eligible}
  a biologic stopped this year:
    add: [{drug: rituximab, start: 2025, stop: 2027}]
    expect: {verdict: incomplete, EX10: missing, EX11: missing}
  an undated infusion is taken at lymphodepletion:
    omit: [infusion]
    add: [{drug: rituximab, start: 2027-01-01, stop: 2027-05-07}]
    expect: {verdict: review, EX11: review}
  an undated infusion and a day more:
    omit: [infusion]
    add: [{drug: rituximab, start: 2027-01-01, stop: 2027-05-06}]
    expect: {verdict: eligible}
  an undated infusion is taken at apheresis:
    omit: [infusion, lymphodepletion]
    add: [{drug: rituximab, start: 2027-01-01, stop: 2027-04-27}]
    expect: {verdict: wait, EX11: wait 2027-06-09}
  an undated apheresis is taken today:
    omit: [apheresis]
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-13}]
    expect: {verdict: wait, EX07: wait 2027-05-21}
  an apheresis planned for today:
    dates: {apheresis: 2027-05-20}
    planned: [apheresis]
    expect: {verdict: eligible}
  an apheresis planned for yesterday:
    dates: {apheresis: 2027-05-19}
    planned: [apheresis]
    expect: {verdict: incomplete, EX07: missing, EX09: missing, EX10: missing}
  a lapsed plan hides even a wait:
    dates: {apheresis: 2027-05-19}
    planned: [apheresis]
    add: [{drug: belimumab, start: 2027-01-01, stop: ongoing}]
    expect: {verdict: incomplete, EX07: missing, EX09: missing, EX10: missing, EX11: wait none}
  a lapsed plan of consent:
    planned: [consent]
    expect: {verdict: incomplete, IN01: missing, IN02: missing}
  a lapsed plan of screening:
    planned: [screening]
    expect: {verdict: incomplete, IN04: missing, IN05: missing, IN06: missing, IN07: missing, IN08: missing, IN10: missing, IN11: missing, EX01: missing, EX04: missing, others: not_fail}
  an unreviewed list still gives a date:
    omit: [medications_reviewed]
    add: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: 2027-05-18}]
    expect: {verdict: incomplete, EX07: wait 2027-05-26, others: not_fail}
