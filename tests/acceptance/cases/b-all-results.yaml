# Which result counts, tests that are negative if tested, judgments and refusals.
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
  an answer 28 days old:
    facts: {active_infection: {value: no, date: 2027-04-22}}
    expect: {verdict: eligible}
  an answer 29 days old:
    facts: {active_infection: {value: no, date: 2027-04-21}}
    expect: {verdict: incomplete, EX01: missing}
  an expired yes is missing:
    facts: {active_infection: {value: yes, date: 2027-04-21}}
    expect: {verdict: incomplete, EX01: missing}
  an expired failure is missing:
    facts: {ecog: {value: 3, date: 2027-04-21}}
    expect: {verdict: incomplete, IN08: missing}
  history does not expire:
    facts: {prior_lines: {value: 2, date: 2020-01-01}, prior_car_t: {value: no, date: 2020-01-01}}
    expect: {verdict: eligible}
  only a later result:
    facts: {ecog: {value: 0, date: 2027-05-21}}
    expect: {verdict: incomplete, IN08: missing}
  a later good result does not rescue:
    facts: {ecog: [{value: 3, date: 2027-05-20}, {value: 0, date: 2027-05-21}]}
    expect: {verdict: ineligible, IN08: fail}
  pending leaves the earlier result:
    facts: {ecog: [{value: 0, date: 2027-05-14}, {value: pending, date: 2027-05-19}]}
    expect: {verdict: eligible}
  pending leaves the earlier failure:
    facts: {ebv_dna: [{value: positive, date: 2027-05-14}, {value: pending, date: 2027-05-19}]}
    expect: {verdict: ineligible, EX06: fail}
  unknown is no answer:
    facts: {active_cns_leukemia: unknown}
    expect: {verdict: incomplete, EX02: missing}
  a later unknown leaves the yes:
    facts: {active_cns_leukemia: [{value: yes, date: 2027-05-14}, {value: unknown, date: 2027-05-19}]}
    expect: {verdict: ineligible, EX02: fail}
  an undated answer is the latest:
    facts: {ecog: [{value: 3}, {value: 0, date: 2027-05-19}]}
    expect: {verdict: ineligible, IN08: fail}
  an undated answer ties with today's:
    facts: {ecog: [{value: 3}, {value: 0, date: 2027-05-20}]}
    expect: {verdict: review, IN08: review}
  times order two results:
    facts: {ecog: [{value: 0, date: 2027-05-14 15:00}, {value: 3, date: 2027-05-14 08:00}]}
    expect: {verdict: eligible}
  times order two results the other way:
    facts: {ecog: [{value: 0, date: 2027-05-14 08:00}, {value: 3, date: 2027-05-14 15:00}]}
    expect: {verdict: ineligible, IN08: fail}
  a timed result ties with an untimed one:
    facts: {ecog: [{value: 0, date: 2027-05-14 15:00}, {value: 3, date: 2027-05-14}]}
    expect: {verdict: review, IN08: review}
  a result late on the day of assessment:
    facts: {ecog: {value: 0, date: 2027-05-20 23:59}}
    expect: {verdict: eligible}
  a result early on the oldest day:
    facts: {ecog: {value: 0, date: 2027-04-22 00:00}}
    expect: {verdict: eligible}
  tied failures:
    facts: {ecog: [{value: 2, date: 2027-05-14}, {value: 3, date: 2027-05-14}]}
    expect: {verdict: ineligible, IN08: fail}
  a tie overtaken:
    facts: {ecog: [{value: 0, date: 2027-05-14}, {value: 3, date: 2027-05-14}, {value: 1, date: 2027-05-15}]}
    expect: {verdict: eligible}
  tied answers:
    facts: {active_infection: [{value: no, date: 2027-05-14}, {value: yes, date: 2027-05-14}]}
    expect: {verdict: review, EX01: review}
  tied history:
    facts: {leukemia_type: [{value: b_all, date: 2027-05-14}, {value: t_all, date: 2027-05-14}]}
    expect: {verdict: review, IN03: review}
  a tie that another route settles:
    facts: {prior_hsct: allogeneic, prior_lines: [{value: 1, date: 2027-05-14}, {value: 2, date: 2027-05-14}]}
    expect: {verdict: eligible}
  a tie and a blank:
    omit: [spo2_room_air]
    facts: {dyspnea_grade: [{value: 0, date: 2027-05-14}, {value: 2, date: 2027-05-14}]}
    expect: {verdict: incomplete, IN13: missing}
  a result's month straddles expiry:
    facts: {ecog: {value: 0, date: 2027-04}}
    expect: {verdict: incomplete, IN08: missing}
  an infection that cleared:
    facts: {active_infection: [{value: yes, date: 2027-05-14}, {value: no, date: 2027-05-15}]}
    expect: {verdict: eligible}
  an old yes to car-t stands:
    facts: {prior_car_t: [{value: yes, date: 2021-01-01}, {value: no, date: 2027-05-15}]}
    expect: {verdict: ineligible, EX03: fail}
  a tied yes to car-t stands:
    facts: {prior_car_t: [{value: yes, date: 2027-05-15}, {value: no, date: 2027-05-15}]}
    expect: {verdict: ineligible, EX03: fail}
  a yes to car-t dated later is ignored:
    facts: {prior_car_t: [{value: no, date: 2027-05-15}, {value: yes, date: 2027-05-21}]}
    expect: {verdict: eligible}

  a woman with potential blank:
    facts: {sex: female}
    expect: {verdict: incomplete, IN16: missing}
  a woman with potential and no test:
    facts: {sex: female, childbearing_potential: yes}
    expect: {verdict: incomplete, IN16: missing}
  a negative test with sex blank:
    omit: [sex]
    facts: {pregnancy_test: negative}
    expect: {verdict: eligible}
  a positive test in a man:
    facts: {pregnancy_test: positive}
    expect: {verdict: ineligible, IN16: fail}
  a pending test in a man:
    facts: {pregnancy_test: pending}
    expect: {verdict: incomplete, IN16: missing}
  an old positive test without potential:
    facts: {sex: female, childbearing_potential: no, pregnancy_test: {value: positive, date: 2027-01-05}}
    expect: {verdict: incomplete, IN16: missing}
  an old negative test without potential:
    facts: {sex: female, childbearing_potential: no, pregnancy_test: {value: negative, date: 2027-01-05}}
    expect: {verdict: eligible}
  an old negative test with potential:
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: negative, date: 2027-04-21}}
    expect: {verdict: incomplete, IN16: missing}
  a negative test 28 days old:
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: {value: negative, date: 2027-04-22}}
    expect: {verdict: eligible}
  an equivocal pregnancy test:
    facts: {sex: female, childbearing_potential: yes, pregnancy_test: equivocal}
    expect: {verdict: review, IN16: review}
  hbsag positive with dna negative:
    facts: {hbsag: positive, hbv_dna: negative}
    expect: {verdict: ineligible, EX04: fail}
  hbsag blank with dna negative:
    omit: [hbsag]
    facts: {hbv_dna: negative}
    expect: {verdict: incomplete, EX04: missing}
  hbv dna pending:
    facts: {hbv_dna: pending}
    expect: {verdict: incomplete, EX04: missing}
  hbv dna negative then pending:
    facts: {hbv_dna: [{value: negative, date: 2027-05-14}, {value: pending, date: 2027-05-19}]}
    expect: {verdict: eligible}
  hbv dna old negative then pending:
    facts: {hbv_dna: [{value: negative, date: 2027-01-14}, {value: pending, date: 2027-05-19}]}
    expect: {verdict: incomplete, EX04: missing}
  hbv dna old pending:
    facts: {hbv_dna: {value: pending, date: 2027-01-14}}
    expect: {verdict: incomplete, EX04: missing}
  hbv dna old positive then old negative:
    facts: {hbv_dna: [{value: positive, date: 2027-01-14}, {value: negative, date: 2027-02-14}]}
    expect: {verdict: eligible}
  hbv dna old negative then old positive:
    facts: {hbv_dna: [{value: negative, date: 2027-01-14}, {value: positive, date: 2027-02-14}]}
    expect: {verdict: incomplete, EX04: missing}
  hbv dna old tie:
    facts: {hbv_dna: [{value: positive, date: 2027-01-14}, {value: negative, date: 2027-01-14}]}
    expect: {verdict: incomplete, EX04: missing}
  hbv dna old equivocal:
    facts: {hbv_dna: {value: equivocal, date: 2027-01-14}}
    expect: {verdict: incomplete, EX04: missing}
  hbv dna positive but dated later:
    facts: {hbv_dna: {value: positive, date: 2027-05-21}}
    expect: {verdict: eligible}
  hbv dna equivocal:
    facts: {hbv_dna: equivocal}
    expect: {verdict: review, EX04: review}
  hbv dna below its limit:
    facts: {hbv_dna: {value: "<20", unit: IU/mL}}
    expect: {verdict: eligible}
  hbv dna counted without a limit:
    facts: {hbv_dna: {value: 350, unit: IU/mL}}
    expect: {verdict: incomplete, EX04: missing}
  hbv dna at its limit:
    facts: {hbv_dna: {value: 20, unit: IU/mL, high: 20}}
    expect: {verdict: eligible}
  hbv dna above its limit:
    facts: {hbv_dna: {value: 21, unit: IU/mL, high: 20}}
    expect: {verdict: ineligible, EX04: fail}
  hbsag under a bound without a limit:
    facts: {hbsag: {value: "<0.05", unit: IU/mL}}
    expect: {verdict: incomplete, EX04: missing}
  lab words for negative:
    facts: {hbsag: Non-Reactive, ebv_dna: not detected}
    expect: {verdict: eligible}
  hcv rna alone:
    omit: [hcv_antibody]
    facts: {hcv_rna: negative}
    expect: {verdict: eligible}
  hcv rna positive with antibody negative:
    facts: {hcv_rna: positive}
    expect: {verdict: ineligible, EX05: fail}
  hcv antibody equivocal:
    facts: {hcv_antibody: equivocal}
    expect: {verdict: incomplete, EX05: missing}
  hcv antibody tied:
    facts: {hcv_antibody: [{value: positive, date: 2027-05-14}, {value: negative, date: 2027-05-14}]}
    expect: {verdict: incomplete, EX05: missing}
  hcv antibody positive with old negative rna:
    facts: {hcv_antibody: positive, hcv_rna: {value: negative, date: 2027-04-21}}
    expect: {verdict: incomplete, EX05: missing}
  hcv antibody negative with old negative rna:
    facts: {hcv_rna: {value: negative, date: 2027-04-21}}
    expect: {verdict: eligible}
  hcv antibody negative with old positive rna:
    facts: {hcv_rna: {value: positive, date: 2027-04-21}}
    expect: {verdict: incomplete, EX05: missing}
  hcv rna equivocal:
    facts: {hcv_rna: equivocal}
    expect: {verdict: review, EX05: review}
  hcv rna equivocal with antibody positive:
    facts: {hcv_antibody: positive, hcv_rna: equivocal}
    expect: {verdict: review, EX05: review}
  hcv rna tied with antibody positive:
    facts: {hcv_antibody: positive, hcv_rna: [{value: positive, date: 2027-05-14}, {value: negative, date: 2027-05-14}]}
    expect: {verdict: review, EX05: review}
  hcv antibody expired:
    facts: {hcv_antibody: {value: negative, date: 2027-04-21}}
    expect: {verdict: incomplete, EX05: missing}
  cmv positive:
    facts: {cmv_dna: positive}
    expect: {verdict: ineligible, EX07: fail}
  ebv is always required:
    omit: [ebv_dna]
    expect: {verdict: incomplete, EX06: missing}

  a review judged to pass:
    facts: {cmv_dna: equivocal}
    judgments: {EX07: pass}
    expect: {verdict: eligible}
  a review judged to fail:
    facts: {cmv_dna: equivocal}
    judgments: {EX07: fail}
    expect: {verdict: ineligible, EX07: fail}
  a judgment cannot fail a pass:
    judgments: {EX07: fail}
    expect: {verdict: eligible}
  a judgment cannot fail a blank:
    omit: [cmv_dna]
    judgments: {EX07: fail}
    expect: {verdict: incomplete, EX07: missing}
  missing comes before review:
    omit: [ecog]
    facts: {cmv_dna: equivocal}
    expect: {verdict: incomplete, IN08: missing, EX07: review}

  ecog 5:
    facts: {ecog: 5}
    expect: error
  ecog 1.5:
    facts: {ecog: 1.5}
    expect: error
  dyspnea 5:
    facts: {dyspnea_grade: 5}
    expect: error
  saturation 101:
    facts: {spo2_room_air: 101}
    expect: error
  a negative result:
    facts: {alt: {value: -1, unit: U/L, high: 45}}
    expect: error
  a comma before three digits:
    facts: {alt: {value: "1,200", unit: U/L, high: 45}}
    expect: error
  creatinine without its unit:
    facts: {creatinine: {value: 80, high: 97}}
    expect: error
  weight without its unit:
    facts: {weight: 72}
    expect: error
  a day that does not exist:
    facts: {first_relapse_date: 2026-02-29}
    expect: error
  relapse the day before remission:
    facts: {first_relapse_date: 2024-03-09}
    expect: error
  an unknown choice:
    facts: {leukemia_type: aml}
    expect: error
  an unknown reading:
    readings: {tki_failure: three_tkis}
    expect: error
  a judgment of wait outside a washout:
    facts: {cmv_dna: equivocal}
    judgments: {EX07: wait}
    expect: error
  a judgment on an unknown criterion:
    judgments: {EX44: pass}
    expect: error
  an unknown checkpoint:
    checkpoint: discharge
    expect: error
  a limit of zero:
    facts: {alt: {value: 30, unit: U/L, high: 0}}
    expect: error
