# B-ALL after screening: windows, plans and the criteria that are worked out again.
# The candidates are synthetic, and the expected answers are model-labelled from the criteria and conventions.
base:
  protocol: NCT04684147
  as_of: 2027-05-20
  dates: {consent: 2027-05-10, screening: 2027-05-12, apheresis: 2027-05-25, lymphodepletion: 2027-06-18, infusion: 2027-06-23}
  facts:
    birth_date: 1987-01-15
    sex: male
    leukemia_type: b_all
    remission_achieved: yes
    first_remission_date: 2024-03-10
    first_relapse_date: 2026-11-20
    prior_lines: 3
    prior_hsct: none
    ph_positive: no
    gilbert_syndrome: no
    prior_car_t: no
    cd19: {value: positive, date: 2027-05-01}
    marrow_blasts: {value: 48, date: 2027-05-14}
    ecog: 0
    dyspnea_grade: 0
    ast: {value: 22, unit: U/L, high: 35, date: 2027-05-14}
    alt: {value: 30, unit: U/L, high: 45, date: 2027-05-14}
    total_bilirubin: {value: 0.6, unit: mg/dL, high: 1.1, date: 2027-05-14}
    creatinine: {value: 0.9, unit: mg/dL, high: 1.2, date: 2027-05-14}
    inr: {value: 1.0, date: 2027-05-14}
    aptt: {value: 29, high: 35, date: 2027-05-14}
    spo2_room_air: {value: 97, date: 2027-05-14}
    weight: {value: 72, unit: kg, date: 2027-05-14}
    hbsag: {value: negative, date: 2027-05-14}
    hcv_antibody: {value: negative, date: 2027-05-14}
    ebv_dna: {value: negative, date: 2027-05-14}
    cmv_dna: {value: negative, date: 2027-05-14}
    fit_for_apheresis: yes
    active_infection: no
    active_cns_leukemia: no
    other_protocol_barrier: no

cases:
  ready for apheresis:
    checkpoint: apheresis
    omit: [as_of]
    expect: {verdict: eligible}
  fitness seven days before apheresis:
    checkpoint: apheresis
    omit: [as_of]
    facts: {fit_for_apheresis: {value: yes, date: 2027-05-18}}
    expect: {verdict: eligible}
  fitness eight days before apheresis:
    checkpoint: apheresis
    omit: [as_of]
    facts: {fit_for_apheresis: {value: yes, date: 2027-05-17}}
    expect: {verdict: incomplete, IN15: missing}
  infection answered the day before:
    checkpoint: apheresis
    omit: [as_of]
    facts: {active_infection: {value: no, date: 2027-05-24}}
    expect: {verdict: eligible}
  infection answered two days before:
    checkpoint: apheresis
    omit: [as_of]
    facts: {active_infection: {value: no, date: 2027-05-23}}
    expect: {verdict: incomplete, EX01: missing}
  assessed a day ahead:
    checkpoint: apheresis
    as_of: 2027-05-24
    expect: {verdict: eligible}
  assessed two days ahead:
    checkpoint: apheresis
    as_of: 2027-05-23
    expect: {verdict: incomplete, EX01: missing}
  assessed seven days ahead:
    checkpoint: apheresis
    as_of: 2027-05-18
    expect: {verdict: incomplete, EX01: missing}
  assessed eight days ahead:
    checkpoint: apheresis
    as_of: 2027-05-17
    expect: {verdict: incomplete, EX01: missing, IN15: missing, EX08: missing}
  assessed afterwards the window moves:
    checkpoint: apheresis
    as_of: 2027-05-27
    facts: {active_infection: {value: no, date: 2027-05-25}}
    expect: {verdict: incomplete, EX01: missing}
  an undated apheresis goes by today:
    checkpoint: apheresis
    omit: [apheresis]
    facts: {active_infection: {value: no, date: 2027-05-19}}
    expect: {verdict: eligible}
  a test for an undated apheresis:
    checkpoint: apheresis
    omit: [apheresis]
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: negative}
    expect: {verdict: incomplete, IN16: missing}
  a test after the apheresis:
    checkpoint: apheresis
    as_of: 2027-05-26
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: negative, date: 2027-05-26}}
    expect: {verdict: incomplete, IN16: missing}
  a test in its own window assessed late:
    checkpoint: apheresis
    as_of: 2027-06-05
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: negative, date: 2027-05-22}}
    expect: {verdict: eligible}
  a positive test after the apheresis:
    checkpoint: apheresis
    as_of: 2027-05-26
    facts: {sex: female, childbearing_potential: no, pregnancy_test: {value: positive, date: 2027-05-26}}
    expect: {verdict: incomplete, IN16: missing}
  a positive test four days before:
    checkpoint: apheresis
    omit: [as_of]
    facts: {sex: female, childbearing_potential: no, pregnancy_test: {value: positive, date: 2027-05-21}}
    expect: {verdict: incomplete, IN16: missing}
  a test for a lapsed plan:
    checkpoint: apheresis
    as_of: 2027-05-26
    planned: [apheresis]
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: negative, date: 2027-05-24}}
    expect: {verdict: incomplete, IN16: missing, others: not_fail}
  a test for today's plan:
    checkpoint: apheresis
    omit: [as_of]
    planned: [apheresis]
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: negative, date: 2027-05-24}}
    expect: {verdict: eligible}
  a test three days before infusion:
    checkpoint: infusion
    omit: [as_of]
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: negative, date: 2027-06-20}}
    expect: {verdict: eligible}
  a test four days before infusion:
    checkpoint: infusion
    omit: [as_of]
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: negative, date: 2027-06-19}}
    expect: {verdict: incomplete, IN16: missing}
  three days before a timed infusion:
    checkpoint: infusion
    omit: [as_of]
    dates: {infusion: 2027-06-23 14:00}
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: negative, date: 2027-06-20 07:00}}
    expect: {verdict: eligible}
  pregnant at infusion:
    checkpoint: infusion
    omit: [as_of]
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: positive}
    expect: {verdict: ineligible, IN16: fail}
  pregnant at lymphodepletion:
    checkpoint: lymphodepletion
    omit: [as_of]
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: positive, date: 2027-05-30}}
    expect: {verdict: review, IN16: review}
  an old failure comes back as review:
    checkpoint: infusion
    omit: [as_of]
    facts: {alt: {value: 400, date: 2027-05-14, unit: U/L, high: 45}}
    expect: {verdict: review, IN10: review}
  an old failure that was repeated:
    checkpoint: infusion
    omit: [as_of]
    facts: {alt: [{value: 400, date: 2027-05-14, unit: U/L, high: 45}, {value: 40, date: 2027-05-15, unit: U/L, high: 45}]}
    expect: {verdict: eligible}
  a recheck judged to pass:
    checkpoint: infusion
    omit: [as_of]
    facts: {ecog: 3}
    judgments: {IN08: pass}
    expect: {verdict: eligible, IN08: pass}
  a recheck judged to fail:
    checkpoint: infusion
    omit: [as_of]
    facts: {ecog: 3}
    judgments: {IN08: fail}
    expect: {verdict: ineligible, IN08: fail}
  a blank is not rechecked:
    checkpoint: infusion
    omit: [as_of, ecog, cd19]
    expect: {verdict: eligible}
  an old positive hbv dna comes back:
    checkpoint: infusion
    omit: [as_of]
    facts: {hbv_dna: {value: positive, date: 2027-01-02}}
    expect: {verdict: review, EX04: review}
  an old positive hcv rna comes back:
    checkpoint: infusion
    omit: [as_of]
    facts: {hcv_rna: {value: positive, date: 2027-01-02}}
    expect: {verdict: review, EX05: review}
  cd19 lost before infusion:
    checkpoint: infusion
    omit: [as_of]
    facts: {cd19: [{value: positive, date: 2027-05-01}, {value: negative, date: 2027-06-15}]}
    expect: {verdict: review, IN05: review}
  cd19 keeps its own window:
    checkpoint: infusion
    omit: [as_of]
    facts: {cd19: {value: negative, date: 2027-01-15}}
    expect: {verdict: eligible}
  cns disease before lymphodepletion:
    checkpoint: lymphodepletion
    omit: [as_of]
    facts: {active_cns_leukemia: yes}
    expect: {verdict: review, EX02: review}
  unfit for apheresis at lymphodepletion:
    checkpoint: lymphodepletion
    omit: [as_of]
    facts: {fit_for_apheresis: no}
    expect: {verdict: review, IN15: review}
  earlier car-t comes back:
    checkpoint: apheresis
    omit: [as_of]
    facts: {prior_car_t: [{value: yes, date: 2027-05-12}, {value: no}]}
    expect: {verdict: review, EX03: review}
  66 by infusion:
    checkpoint: infusion
    omit: [as_of]
    facts: {birth_date: 1961-06-01}
    expect: {verdict: eligible}
  a barrier at infusion:
    checkpoint: infusion
    omit: [as_of]
    facts: {other_protocol_barrier: yes}
    expect: {verdict: ineligible, EX08: fail}
