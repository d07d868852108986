# B-ALL at screening: both sides of every threshold.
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
  the base candidate:
    expect: {verdict: eligible}
  consent on the day of assessment:
    dates: {consent: 2027-05-20}
    expect: {verdict: eligible}
  consent the day after:
    dates: {consent: 2027-05-21}
    expect: {verdict: incomplete, IN01: missing}
  18 on the consent date:
    facts: {birth_date: 2009-05-10}
    expect: {verdict: eligible}
  18 between consent and screening:
    facts: {birth_date: 2009-05-11}
    expect: {verdict: ineligible, IN02: fail}
  66 the day after consent:
    facts: {birth_date: 1961-05-11}
    expect: {verdict: eligible}
  66 on the consent date:
    facts: {birth_date: 1961-05-10}
    expect: {verdict: ineligible, IN02: fail}
  without consent age is taken at screening:
    omit: [consent]
    facts: {birth_date: 2009-05-12}
    expect: {verdict: incomplete, IN01: missing}
  without consent and 18 the day after screening:
    omit: [consent]
    facts: {birth_date: 2009-05-13}
    expect: {verdict: ineligible, IN01: missing, IN02: fail}
  without consent or screening age is taken today:
    omit: [consent, screening]
    facts: {birth_date: 2009-05-20}
    expect: {verdict: incomplete, IN01: missing}
  birth month straddles 18:
    facts: {birth_date: 2009-05}
    expect: {verdict: incomplete, IN02: missing}
  birth month wholly 18:
    facts: {birth_date: 2009-04}
    expect: {verdict: eligible}
  birth month wholly 17:
    facts: {birth_date: 2009-06}
    expect: {verdict: ineligible, IN02: fail}
  birth year straddles 66:
    facts: {birth_date: 1961}
    expect: {verdict: incomplete, IN02: missing}
  born on a leap day and 18 on 28 February:
    dates: {consent: 2027-02-28}
    facts: {birth_date: 2008-02-29}
    expect: {verdict: eligible}
  leap birthday reached:
    dates: {consent: 2026-02-28}
    facts: {birth_date: 2008-02-29}
    expect: {verdict: eligible}
  leap birthday not reached:
    dates: {consent: 2026-02-27}
    facts: {birth_date: 2008-02-29}
    expect: {verdict: ineligible, IN02: fail}
  leap birthday makes 66:
    dates: {consent: 2026-02-28}
    facts: {birth_date: 1960-02-29}
    expect: {verdict: ineligible, IN02: fail}
  stated age 17:
    omit: [birth_date]
    facts: {age: 17}
    expect: {verdict: ineligible, IN02: fail}
  stated age 18:
    omit: [birth_date]
    facts: {age: 18}
    expect: {verdict: eligible}
  stated age 65:
    omit: [birth_date]
    facts: {age: 65}
    expect: {verdict: eligible}
  stated age 66:
    omit: [birth_date]
    facts: {age: 66}
    expect: {verdict: ineligible, IN02: fail}
  t-all:
    facts: {leukemia_type: t_all}
    expect: {verdict: ineligible, IN03: fail}

  refractory after just over six weeks:
    omit: [first_remission_date, first_relapse_date]
    facts: {prior_lines: 1, remission_achieved: no, induction_cycles: 1, induction_weeks: 6.1}
    expect: {verdict: eligible}
  refractory by weeks with cycles blank:
    omit: [first_remission_date, first_relapse_date]
    facts: {prior_lines: 1, remission_achieved: no, induction_weeks: 7}
    expect: {verdict: eligible}
  one cycle with weeks blank:
    omit: [first_remission_date, first_relapse_date]
    facts: {prior_lines: 1, remission_achieved: no, induction_cycles: 1}
    expect: {verdict: incomplete, IN04: missing}
  two cycles that gave a remission:
    facts: {prior_lines: 1, induction_cycles: 2, induction_weeks: 9}
    expect: {verdict: ineligible, IN04: fail}
  relapse the day before the anniversary:
    facts: {prior_lines: 1, first_remission_date: 2025-11-21}
    expect: {verdict: eligible}
  relapse the day after the anniversary:
    facts: {prior_lines: 1, first_remission_date: 2025-11-19}
    expect: {verdict: ineligible, IN04: fail}
  anniversary by the registry:
    facts: {prior_lines: 1, first_remission_date: 2025-11-20}
    readings: {first_remission: up_to_12_months}
    expect: {verdict: eligible}
  anniversary of a leap day:
    facts: {prior_lines: 1, first_remission_date: 2024-02-29, first_relapse_date: 2025-02-28}
    expect: {verdict: review, IN04: review}
  remission month straddles the anniversary:
    facts: {prior_lines: 1, first_remission_date: 2025-11}
    expect: {verdict: incomplete, IN04: missing}
  readings give review and missing:
    facts: {prior_lines: 1, first_remission_date: 2025-11, first_relapse_date: 2026-11-01}
    expect: {verdict: incomplete, IN04: missing}
  remission and relapse in one year:
    facts: {prior_lines: 1, first_remission_date: 2026, first_relapse_date: 2026}
    expect: {verdict: eligible}
  anniversary with transplant blank:
    omit: [prior_hsct]
    facts: {prior_lines: 1, first_remission_date: 2025-11-20}
    expect: {verdict: incomplete, IN04: missing}
  early dates with remission blank:
    omit: [remission_achieved]
    facts: {prior_lines: 1, first_remission_date: 2026-06-01}
    expect: {verdict: incomplete, IN04: missing}
  two lines and nothing else:
    omit: [remission_achieved, first_remission_date, first_relapse_date, prior_hsct]
    facts: {prior_lines: 2}
    expect: {verdict: eligible}
  allogeneic transplant and nothing else:
    omit: [remission_achieved, prior_lines]
    facts: {prior_hsct: allogeneic}
    expect: {verdict: eligible}
  late relapse with lines blank:
    omit: [prior_lines]
    expect: {verdict: incomplete, IN04: missing}

  cd19 three months before screening:
    facts: {cd19: {value: positive, date: 2027-02-12}}
    expect: {verdict: eligible}
  cd19 a day older:
    facts: {cd19: {value: positive, date: 2027-02-11}}
    expect: {verdict: incomplete, IN05: missing}
  cd19 expired negative:
    facts: {cd19: {value: negative, date: 2027-02-11}}
    expect: {verdict: incomplete, IN05: missing}
  cd19 negative at the edge:
    facts: {cd19: {value: negative, date: 2027-02-12}}
    expect: {verdict: ineligible, IN05: fail}
  cd19 clamped to the end of February:
    dates: {screening: 2027-02-28, consent: 2027-02-28}
    facts: {cd19: {value: positive, date: 2026-11-30}}
    expect: {verdict: eligible}
  cd19 clamped and a day short:
    dates: {screening: 2027-03-01, consent: 2027-02-28}
    facts: {cd19: {value: positive, date: 2026-11-30}}
    expect: {verdict: incomplete, IN05: missing}
  cd19 against today while screening is undated:
    omit: [screening]
    facts: {cd19: {value: positive, date: 2027-02-19}}
    expect: {verdict: incomplete, IN05: missing}
  cd19 month straddles its window:
    facts: {cd19: {value: positive, date: 2027-02}}
    expect: {verdict: incomplete, IN05: missing}
  cd19 month inside its window:
    facts: {cd19: {value: positive, date: 2027-03}}
    expect: {verdict: eligible}
  cd19 equivocal:
    facts: {cd19: {value: equivocal, date: 2027-05-01}}
    expect: {verdict: review, IN05: review}
  cd19 regained:
    facts: {cd19: [{value: positive, date: 2027-05-02}, {value: negative, date: 2027-05-01}]}
    expect: {verdict: eligible}
  ph blank:
    omit: [ph_positive]
    expect: {verdict: incomplete, IN06: missing}
  ph blank with t315i:
    omit: [ph_positive]
    facts: {t315i: yes}
    expect: {verdict: eligible}
  ph-positive and intolerant:
    facts: {ph_positive: yes, tki_intolerant: yes}
    expect: {verdict: eligible}
  ph-positive and nothing else:
    facts: {ph_positive: yes}
    expect: {verdict: incomplete, IN06: missing}
  both readings of tki failure hold:
    facts: {ph_positive: yes, tkis_failed: 2, second_generation_tki_failed: yes}
    expect: {verdict: eligible}
  two first-generation tkis:
    facts: {ph_positive: yes, t315i: no, tki_intolerant: no, tkis_failed: 2, second_generation_tki_failed: no}
    expect: {verdict: review, IN06: review}
  two tkis settled for:
    facts: {ph_positive: yes, tkis_failed: 2}
    readings: {tki_failure: two_tkis}
    expect: {verdict: eligible}
  two tkis settled against:
    facts: {ph_positive: yes, t315i: no, tki_intolerant: no, tkis_failed: 2, second_generation_tki_failed: no}
    readings: {tki_failure: second_generation}
    expect: {verdict: ineligible, IN06: fail}
  one reading of tki failure is blank:
    facts: {ph_positive: yes, t315i: no, tki_intolerant: no, tkis_failed: 2}
    expect: {verdict: incomplete, IN06: missing}

  blasts 4.999:
    facts: {marrow_blasts: 4.999}
    expect: {verdict: ineligible, IN07: fail}
  blasts 100:
    facts: {marrow_blasts: 100}
    expect: {verdict: eligible}
  blasts 0:
    facts: {marrow_blasts: 0}
    expect: {verdict: ineligible, IN07: fail}
  blasts at most 5:
    facts: {marrow_blasts: "<=5"}
    expect: {verdict: incomplete, IN07: missing}
  blasts at least 5:
    facts: {marrow_blasts: ">=5"}
    expect: {verdict: eligible}
  blasts over 4:
    facts: {marrow_blasts: ">4"}
    expect: {verdict: incomplete, IN07: missing}
  ecog 1:
    facts: {ecog: 1}
    expect: {verdict: eligible}
  ecog 4:
    facts: {ecog: 4}
    expect: {verdict: ineligible, IN08: fail}
  ast at three times:
    facts: {ast: {value: 105, unit: U/L, high: 35}}
    expect: {verdict: eligible}
  ast just over:
    facts: {ast: {value: 105.01, unit: IU/L, high: 35}}
    expect: {verdict: ineligible, IN09: fail}
  alt at three times in ukat:
    facts: {alt: {value: 2.1, unit: ukat/L, high: 0.7}}
    expect: {verdict: eligible}
  alt just over in ukat:
    facts: {alt: {value: 2.11, unit: ukat/L, high: 0.7}}
    expect: {verdict: ineligible, IN10: fail}
  alt over the limit itself:
    facts: {alt: {value: ">135", unit: U/L, high: 45}}
    expect: {verdict: ineligible, IN10: fail}
  alt at least the limit:
    facts: {alt: {value: ">=135", unit: U/L, high: 45}}
    expect: {verdict: incomplete, IN10: missing}
  alt under a bound above the limit:
    facts: {alt: {value: "<136", unit: U/L, high: 45}}
    expect: {verdict: incomplete, IN10: missing}
  a huge ast without a limit:
    facts: {ast: {value: 4000, unit: U/L}}
    expect: {verdict: incomplete, IN09: missing}
  an earlier result's limit is not borrowed:
    facts: {ast: [{value: 20, date: 2027-05-14, unit: U/L, high: 35}, {value: 20, date: 2027-05-15, unit: U/L}]}
    expect: {verdict: incomplete, IN09: missing}
  bilirubin at twice:
    omit: [gilbert_syndrome]
    facts: {total_bilirubin: {value: 2.2, unit: mg/dL, high: 1.1}}
    expect: {verdict: eligible}
  bilirubin just over twice:
    facts: {total_bilirubin: {value: 2.21, unit: mg/dL, high: 1.1}}
    expect: {verdict: ineligible, IN11: fail}
  bilirubin over twice with gilbert blank:
    omit: [gilbert_syndrome]
    facts: {total_bilirubin: {value: 2.21, unit: mg/dL, high: 1.1}}
    expect: {verdict: incomplete, IN11: missing}
  bilirubin over thrice with gilbert blank:
    omit: [gilbert_syndrome]
    facts: {total_bilirubin: {value: 3.31, unit: mg/dL, high: 1.1}}
    expect: {verdict: ineligible, IN11: fail}
  gilbert at both limits:
    facts: {gilbert_syndrome: yes, total_bilirubin: {value: 3.3, unit: mg/dL, high: 1.1}, direct_bilirubin: {value: 0.45, unit: mg/dL, high: 0.3}}
    expect: {verdict: eligible}
  gilbert with direct just over:
    facts: {gilbert_syndrome: yes, total_bilirubin: {value: 3.3, unit: mg/dL, high: 1.1}, direct_bilirubin: {value: 0.46, unit: mg/dL, high: 0.3}}
    expect: {verdict: ineligible, IN11: fail}
  gilbert with direct expired:
    facts: {gilbert_syndrome: yes, total_bilirubin: {value: 3, unit: mg/dL, high: 1.1}, direct_bilirubin: {value: 0.2, date: 2027-04-21, unit: mg/dL, high: 0.3}}
    expect: {verdict: incomplete, IN11: missing}
  direct bilirubin alone bars nobody:
    facts: {direct_bilirubin: {value: 0.55, unit: mg/dL, high: 0.3}}
    expect: {verdict: eligible}
  creatinine at one and a half times:
    omit: [weight]
    facts: {creatinine: {value: 1.8, unit: mg/dL, high: 1.2}}
    expect: {verdict: eligible}
  creatinine just over with low clearance:
    facts: {creatinine: {value: 1.81, unit: mg/dL, high: 1.2}}
    expect: {verdict: ineligible, IN12: fail}
  clearance exactly 60:
    facts: {creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 86.4, unit: kg}}
    expect: {verdict: eligible}
  clearance just under 60:
    facts: {creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 86.39, unit: kg}}
    expect: {verdict: ineligible, IN12: fail}
  clearance exactly 60 in umol:
    facts: {creatinine: {value: 176.8, unit: umol/L, high: 100}, weight: {value: 86.4, unit: kg}}
    expect: {verdict: eligible}
  clearance in pounds over:
    facts: {creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 190.48, unit: lb}}
    expect: {verdict: eligible}
  clearance in pounds under:
    facts: {creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 190.47, unit: lb}}
    expect: {verdict: ineligible, IN12: fail}
  clearance exactly 60 in a woman:
    facts: {sex: female, childbearing_potential: no, creatinine: {value: 1.7, unit: mg/dL, high: 1}, weight: {value: 86.4, unit: kg}}
    expect: {verdict: eligible}
  clearance hangs on the sex:
    omit: [sex]
    facts: {childbearing_potential: no, creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 90, unit: kg}}
    expect: {verdict: incomplete, IN12: missing}
  tied answers on sex disagree on the clearance:
    facts: {sex: [male, female], childbearing_potential: no, creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 90, unit: kg}}
    expect: {verdict: review, IN12: review}
  clearance enough for either sex:
    omit: [sex]
    facts: {childbearing_potential: no, creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 110, unit: kg}}
    expect: {verdict: eligible}
  clearance too low for either sex:
    omit: [sex]
    facts: {childbearing_potential: no, creatinine: {value: 2, unit: mg/dL, high: 1.2}}
    expect: {verdict: ineligible, IN12: fail}
  a birthday between consent and the creatinine:
    facts: {birth_date: 1986-05-14, creatinine: {value: 2, date: 2027-05-14, unit: mg/dL, high: 1.2}, weight: {value: 86.4, unit: kg}}
    expect: {verdict: ineligible, IN12: fail}
  a birthday just after the creatinine:
    facts: {birth_date: 1986-05-15, creatinine: {value: 2, date: 2027-05-14, unit: mg/dL, high: 1.2}, weight: {value: 86.4, unit: kg}}
    expect: {verdict: eligible}
  clearance from a stated age:
    omit: [birth_date]
    facts: {age: 40, creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 86.4, unit: kg}}
    expect: {verdict: eligible}
  clearance from a birth year:
    facts: {birth_date: 1986, creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 86.4, unit: kg}}
    expect: {verdict: incomplete, IN12: missing}
  good clearance needs no limit:
    facts: {creatinine: {value: 1, unit: mg/dL}}
    expect: {verdict: eligible}
  poor clearance needs the limit:
    facts: {creatinine: {value: 3, unit: mg/dL}}
    expect: {verdict: incomplete, IN12: missing}
  clearance from an expired weight:
    facts: {creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: {value: 100, date: 2027-04-21, unit: kg}}
    expect: {verdict: incomplete, IN12: missing}
  creatinine below the assay:
    facts: {creatinine: {value: "<0.2", unit: mg/dL}}
    expect: {verdict: eligible}
  creatinine above the assay:
    facts: {creatinine: {value: ">10", unit: mg/dL, high: 1.2}}
    expect: {verdict: ineligible, IN12: fail}
  tied weights disagree on the clearance:
    facts: {creatinine: {value: 2, unit: mg/dL, high: 1.2}, weight: [{value: 86, date: 2027-05-14, unit: kg}, {value: 87, date: 2027-05-14, unit: kg}]}
    expect: {verdict: review, IN12: review}
  dyspnea 1 and saturation just over:
    facts: {dyspnea_grade: 1, spo2_room_air: 91.1}
    expect: {verdict: eligible}
  dyspnea 2 with saturation blank:
    omit: [spo2_room_air]
    facts: {dyspnea_grade: 2}
    expect: {verdict: ineligible, IN13: fail}
  saturation over 91 as a range:
    facts: {spo2_room_air: ">91"}
    expect: {verdict: eligible}
  saturation at least 91:
    facts: {spo2_room_air: ">=91"}
    expect: {verdict: incomplete, IN13: missing}
  aptt at the limit:
    facts: {aptt: {value: 52.5, unit: s, high: 35}}
    expect: {verdict: eligible}
  aptt just over:
    facts: {aptt: {value: 52.6, unit: s, high: 35}}
    expect: {verdict: ineligible, IN14: fail}
  aptt without a limit:
    facts: {aptt: 30}
    expect: {verdict: incomplete, IN14: missing}
  inr 1.5:
    facts: {inr: 1.5}
    expect: {verdict: eligible}
  inr over 1.5 without a limit:
    facts: {inr: 1.51}
    expect: {verdict: incomplete, IN14: missing}
  inr at one and a half times:
    facts: {inr: {value: 1.65, high: 1.1}}
    expect: {verdict: eligible}
  inr just over:
    facts: {inr: {value: 1.66, high: 1.1}}
    expect: {verdict: ineligible, IN14: fail}
  inr 1.5 with a low limit:
    facts: {inr: {value: 1.5, high: 0.9}}
    expect: {verdict: eligible}
  another barrier:
    facts: {other_protocol_barrier: yes}
    expect: {verdict: ineligible, EX08: fail}
