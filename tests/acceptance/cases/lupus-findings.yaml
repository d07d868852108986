# Lupus at screening: history, serology, SLEDAI and nephritis.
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
  the base candidate:
    expect: {verdict: eligible}
  71 the day after consent:
    facts: {birth_date: 1956-05-11}
    expect: {verdict: eligible}
  71 on the consent date:
    facts: {birth_date: 1956-05-10}
    expect: {verdict: ineligible, IN02: fail}
  neither classification:
    facts: {meets_acr_1997: no, meets_eular_acr_2019: no}
    expect: {verdict: ineligible, IN03: fail}
  one classification blank:
    omit: [meets_acr_1997]
    expect: {verdict: incomplete, IN03: missing}
  one classification no and one blank:
    omit: [meets_acr_1997]
    facts: {meets_eular_acr_2019: no}
    expect: {verdict: incomplete, IN03: missing}
  the settled classification alone:
    omit: [meets_acr_1997]
    readings: {sle_classification: eular_acr_2019}
    expect: {verdict: eligible}
  the settled classification unmet:
    facts: {meets_acr_1997: no}
    readings: {sle_classification: acr_1997}
    expect: {verdict: ineligible, IN03: fail}
  diagnosed six months before:
    facts: {sle_diagnosis_date: 2026-11-12}
    expect: {verdict: eligible}
  diagnosed a day later:
    facts: {sle_diagnosis_date: 2026-11-13}
    expect: {verdict: ineligible, IN04: fail}
  diagnosed in a straddling year:
    facts: {sle_diagnosis_date: 2026}
    expect: {verdict: incomplete, IN04: missing}
  diagnosed this year:
    facts: {sle_diagnosis_date: 2027}
    expect: {verdict: ineligible, IN04: fail}
  six months from 31 August:
    dates: {consent: 2027-02-28, screening: 2027-02-28}
    facts: {sle_diagnosis_date: 2026-08-31}
    expect: {verdict: eligible}
  six months from August and a day short:
    dates: {consent: 2027-02-27, screening: 2027-02-27}
    facts: {sle_diagnosis_date: 2026-08-31}
    expect: {verdict: ineligible, IN04: fail}
  stable for two months:
    facts: {regimen_stable_since: 2027-03-12}
    expect: {verdict: eligible}
  stable a day less:
    facts: {regimen_stable_since: 2027-03-13}
    expect: {verdict: ineligible, IN05: fail}
  stable since a straddling month:
    facts: {regimen_stable_since: 2027-03}
    expect: {verdict: incomplete, IN05: missing}
  ana 1 in 80:
    facts: {ana: "1:80"}
    expect: {verdict: eligible}
  ana 1 in 79 with the others negative:
    facts: {ana: "1:79", anti_dsdna: negative, anti_sm: negative}
    expect: {verdict: ineligible, IN09: fail}
  ana under 1 in 80:
    facts: {ana: "<1:80", anti_dsdna: negative, anti_sm: negative}
    expect: {verdict: ineligible, IN09: fail}
  ana under 1 in 100:
    facts: {ana: "<1:100", anti_dsdna: negative, anti_sm: negative}
    expect: {verdict: incomplete, IN09: missing}
  ana over 1 in 1280:
    facts: {ana: ">1:1280"}
    expect: {verdict: eligible}
  dsdna at its limit:
    facts: {ana: negative, anti_dsdna: {value: 10, unit: IU/mL, high: 10}, anti_sm: negative}
    expect: {verdict: ineligible, IN09: fail}
  dsdna just over its limit:
    facts: {ana: negative, anti_dsdna: {value: 10.1, unit: IU/mL, high: 10}}
    expect: {verdict: eligible}
  dsdna without a limit:
    facts: {ana: negative, anti_dsdna: {value: 500, unit: IU/mL}, anti_sm: negative}
    expect: {verdict: incomplete, IN09: missing}
  dsdna under a bound without a limit:
    facts: {ana: negative, anti_dsdna: {value: "<10", unit: IU/mL}, anti_sm: negative}
    expect: {verdict: incomplete, IN09: missing}
  dsdna under its limit:
    facts: {ana: negative, anti_dsdna: {value: "<10", unit: IU/mL, high: 10}, anti_sm: negative}
    expect: {verdict: ineligible, IN09: fail}
  an equivocal antibody and two negative:
    facts: {ana: equivocal, anti_dsdna: negative, anti_sm: negative}
    expect: {verdict: review, IN09: review}
  an equivocal antibody and a blank:
    facts: {ana: equivocal, anti_dsdna: negative}
    expect: {verdict: incomplete, IN09: missing}
  an expired ana:
    facts: {ana: {value: positive, date: 2027-04-21}, anti_dsdna: negative, anti_sm: negative}
    expect: {verdict: incomplete, IN09: missing}

  sledai the day before screening:
    facts: {sledai: {date: 2027-05-11, present: [vasculitis], absent: rest}}
    expect: {verdict: incomplete, IN10: missing, IN11: missing}
  sledai 28 days old:
    dates: {consent: 2027-04-20, screening: 2027-04-20}
    facts: {sledai: {date: 2027-04-22, present: [vasculitis], absent: rest}}
    expect: {verdict: eligible}
  sledai 29 days old:
    dates: {consent: 2027-04-20, screening: 2027-04-20}
    facts: {sledai: {date: 2027-04-21, present: [vasculitis], absent: rest}}
    expect: {verdict: incomplete, IN10: missing, IN11: missing}
  sledai while screening is undated:
    omit: [screening]
    expect: {verdict: incomplete, IN10: missing, IN11: missing}
  a bare total of 7:
    facts: {sledai: {total: 7}}
    expect: {verdict: ineligible, IN10: fail, IN11: missing}
  a bare total of 8:
    facts: {sledai: {total: 8}}
    expect: {verdict: incomplete, IN11: missing}
  a bare total of 9:
    facts: {sledai: {total: 9}}
    expect: {verdict: incomplete, IN11: missing}
  a bare total of 10:
    facts: {sledai: {total: 10}}
    expect: {verdict: eligible}
  a bare total of 10 read as above 6:
    facts: {sledai: {total: 10}}
    readings: {clinical_sledai: above_6}
    expect: {verdict: incomplete, IN11: missing}
  a total of 8 with one serology absent:
    facts: {sledai: {total: 8, absent: [dna_binding]}}
    expect: {verdict: eligible}
  a total of 9 with both serologies:
    facts: {sledai: {total: 9, present: [dna_binding, low_complement]}}
    expect: {verdict: ineligible, IN11: fail}
  a total of 8 that its items use up:
    facts: {sledai: {total: 8, present: [arthritis, myositis]}}
    expect: {verdict: eligible}
  clinical 7 read as above 6:
    facts: {sledai: {present: [arthritis, rash, fever, dna_binding], absent: rest}}
    readings: {clinical_sledai: above_6}
    expect: {verdict: eligible}
  clinical 5 with serology:
    facts: {sledai: {present: [arthritis, fever, dna_binding, low_complement], absent: rest}}
    expect: {verdict: ineligible, IN11: fail}
  nothing present:
    facts: {sledai: {absent: rest}}
    expect: {verdict: ineligible, IN10: fail}
  open items cannot reach 8:
    facts: {sledai: {present: [arthritis, rash], unknown: [fever], absent: rest}}
    expect: {verdict: ineligible, IN10: fail}
  open items can reach 8:
    facts: {sledai: {present: [arthritis, rash], unknown: [fever, leukopenia], absent: rest}}
    expect: {verdict: incomplete, IN10: missing}
  serology with clinical items open:
    facts: {sledai: {present: [arthritis, dna_binding, low_complement]}}
    expect: {verdict: incomplete, IN11: missing}
  the later sledai counts:
    facts: {sledai: [{date: 2027-05-15, present: [rash], absent: rest}, {date: 2027-05-12, present: [vasculitis], absent: rest}]}
    expect: {verdict: ineligible, IN10: fail}
  two sledais tie:
    facts: {sledai: [{date: 2027-05-15, present: [rash], absent: rest}, {date: 2027-05-15, present: [vasculitis], absent: rest}]}
    expect: {verdict: review, IN10: review}
  visual disturbance is not neurological:
    facts: {sledai: {present: [visual_disturbance], absent: rest}}
    expect: {verdict: eligible}
  psychosis is neurological:
    facts: {sledai: {present: [psychosis]}}
    expect: {verdict: review, EX05: review}
  organic brain syndrome is neurological:
    facts: {sledai: {present: [organic_brain_syndrome]}}
    expect: {verdict: review, EX05: review}
  cranial nerve disorder is neurological:
    facts: {sledai: {present: [cranial_nerve_disorder]}}
    expect: {verdict: review, EX05: review}
  lupus headache is neurological:
    facts: {sledai: {present: [lupus_headache]}}
    expect: {verdict: review, EX05: review}
  a stroke is neurological:
    facts: {sledai: {present: [cerebrovascular_accident]}}
    expect: {verdict: review, EX05: review}
  a seizure with the cns answer blank:
    omit: [active_cns_lupus]
    facts: {sledai: {present: [seizure]}}
    expect: {verdict: incomplete, EX05: missing}
  a seizure with the cns answer yes:
    facts: {active_cns_lupus: yes, sledai: {present: [seizure]}}
    expect: {verdict: ineligible, EX05: fail}
  a seizure in one of two tied sledais:
    facts: {sledai: [{date: 2027-05-15, present: [seizure], absent: rest}, {date: 2027-05-15, present: [vasculitis], absent: rest}]}
    expect: {verdict: review, EX05: review}
  no sledai leaves the crisis answers:
    omit: [sledai]
    expect: {verdict: incomplete, IN10: missing, IN11: missing}
  pneumonitis:
    facts: {severe_lupus_pneumonitis: yes}
    expect: {verdict: ineligible, EX05: fail}
  another crisis:
    facts: {other_lupus_crisis: yes}
    expect: {verdict: ineligible, EX05: fail}

  proteinuria 6001 mg:
    facts: {proteinuria_24h: {value: 6001, unit: mg/24h}}
    expect: {verdict: ineligible, EX01: fail}
  proteinuria over 6 as a range:
    facts: {proteinuria_24h: {value: ">6", unit: g/24h}}
    expect: {verdict: ineligible, EX01: fail}
  proteinuria over 3 as a range:
    facts: {proteinuria_24h: {value: ">3", unit: g/24h}}
    expect: {verdict: incomplete, EX01: missing}
  an earlier proteinuria over 3 as a range:
    facts: {proteinuria_24h: [{value: ">3", date: 2027-04-01, unit: g/24h}, {value: 1, unit: g/24h}]}
    expect: {verdict: incomplete, EX01: missing}
  creatinine 2.5:
    facts: {creatinine: {value: 2.5, unit: mg/dL}}
    expect: {verdict: eligible}
  creatinine 221.1:
    facts: {creatinine: {value: 221.1, unit: μmol/l}}
    expect: {verdict: ineligible, EX01: fail}
  high creatinine 56 days before screening:
    facts: {creatinine: [{value: 3, date: 2027-03-17, unit: mg/dL}, {value: 1, unit: mg/dL}]}
    expect: {verdict: ineligible, EX01: fail}
  high creatinine 57 days before screening:
    facts: {creatinine: [{value: 3, date: 2027-03-16, unit: mg/dL}, {value: 1, unit: mg/dL}]}
    expect: {verdict: eligible}
  high creatinine in a straddling month:
    facts: {creatinine: [{value: 3, date: 2027-03, unit: mg/dL}, {value: 1, unit: mg/dL}]}
    expect: {verdict: incomplete, EX01: missing}
  high creatinine dated tomorrow:
    facts: {creatinine: [{value: 3, date: 2027-05-21, unit: mg/dL}, {value: 1, unit: mg/dL}]}
    expect: {verdict: eligible}
  high creatinine in a tie:
    facts: {creatinine: [{value: 3, date: 2027-05-14, unit: mg/dL}, {value: 1, date: 2027-05-14, unit: mg/dL}]}
    expect: {verdict: ineligible, EX01: fail}
  only an expired high creatinine:
    omit: [proteinuria_24h]
    facts: {creatinine: {value: 3, date: 2027-04-01, unit: mg/dL}}
    expect: {verdict: ineligible, EX01: fail}
  only an expired normal creatinine:
    facts: {creatinine: {value: 1, date: 2027-04-21, unit: mg/dL}}
    expect: {verdict: incomplete, EX01: missing}
  a pending creatinine after a normal one:
    facts: {creatinine: [{value: 1, date: 2027-05-14, unit: mg/dL}, {value: pending, date: 2027-05-19}]}
    expect: {verdict: eligible}
  no proteinuria result:
    omit: [proteinuria_24h]
    expect: {verdict: incomplete, EX01: missing}
  nephritis only with treatment:
    omit: [proteinuria_24h]
    facts: {creatinine: {value: 4, unit: mg/dL}}
    readings: {severe_nephritis: only_with_treatment}
    expect: {verdict: eligible}
  an expired yes to dialysis stands:
    facts: {dialysis: [{value: yes, date: 2027-04-01}, {value: no}]}
    expect: {verdict: ineligible, EX03: fail}
  an expired no to dialysis:
    facts: {dialysis: {value: no, date: 2027-04-21}}
    expect: {verdict: incomplete, EX03: missing}
  an expired yes to prohibited treatment:
    facts: {nephritis_prohibited_treatment: {value: yes, date: 2027-04-01}}
    expect: {verdict: ineligible, EX02: fail}
  car-t with the other answer blank:
    omit: [prior_gene_modified_t_cells]
    facts: {prior_car_t: yes}
    expect: {verdict: ineligible, EX06: fail}
  gene-modified cells blank:
    omit: [prior_gene_modified_t_cells]
    expect: {verdict: incomplete, EX06: missing}
  an infection judged a bar:
    facts: {active_infection: yes}
    judgments: {EX13: fail}
    expect: {verdict: ineligible, EX13: fail}
  infection blank:
    omit: [active_infection]
    expect: {verdict: incomplete, EX13: missing}
  another barrier:
    facts: {other_protocol_barrier: yes}
    expect: {verdict: ineligible, EX12: fail}
  low counts bar nobody:
    facts: {hemoglobin: {value: 55, unit: g/L}, platelets: {value: 12, unit: ×10⁹/L}, wbc: {value: 900, unit: /uL}}
    expect: {verdict: eligible}

  a spot ratio:
    facts: {proteinuria_24h: {value: 300, unit: mg/g}}
    expect: error
  a total above 105:
    facts: {sledai: {total: 106}}
    expect: error
  a total below its items:
    facts: {sledai: {total: 6, present: [vasculitis]}}
    expect: error
  an item both present and absent:
    facts: {sledai: {present: [rash], absent: [rash]}}
    expect: error
  an unknown item:
    facts: {sledai: {present: [fatigue]}}
    expect: error
