# Lupus at screening: routes, schedules and the three measures of a dose.
# The candidates are synthetic, and the expected answers are model-labelled from the criteria and conventions.
# The 56 days before screening begin on Wednesday 17 March, and the 7 before apheresis on Tuesday 18 May.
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

parts:
  - &pulse {drug: methylprednisolone, dose: 500, unit: mg, route: iv}
  - &tablets {drug: prednisone, unit: mg, route: oral, start: 2026-09-01, stop: ongoing}
  - &depot {drug: Depo-Medrol, dose: 80, unit: mg, frequency: once, route: im}

cases:
  a steroid under the tongue is systemic:
    add: [{drug: dexamethasone, dose: 4, unit: mg, frequency: once, route: sublingual, start: 2027-05-18}]
    expect: {verdict: wait, EX07: wait 2027-05-26}
  an injection under the skin contradicts a stable regimen:
    add: [{drug: dexamethasone, dose: 1, unit: mg, frequency: once, route: sc, start: 2027-04-27}]
    expect: {verdict: review, IN05: review}
  ear drops are ignored:
    add: [{drug: dexamethasone, dose: 4, unit: drops, frequency: tid, route: otic, start: 2027-05-01, stop: ongoing}]
    expect: {verdict: eligible}
  a rectal steroid that would matter:
    add: [{drug: hydrocortisone, dose: 100, unit: mg, frequency: daily, route: rectal, start: 2027-05-18, stop: 2027-05-19}]
    expect: {verdict: review, EX07: review}
  a rectal steroid too small to matter:
    add: [{drug: hydrocortisone, dose: 20, unit: mg, frequency: daily, route: rectal, start: 2027-05-18, stop: 2027-05-19}]
    expect: {verdict: eligible}
  intrathecal rituximab:
    add: [{drug: rituximab, frequency: once, route: intrathecal, start: 2027-05-19}]
    expect: {verdict: review, EX10: review, EX11: review}
  a route that is not understood, on a steroid that would matter:
    add: [{drug: prednisone, dose: 15, unit: mg, frequency: once, route: by post, start: 2027-05-19}]
    expect: {verdict: incomplete, EX07: missing}
  a route that is not understood hides no other drug:
    add: [{drug: belimumab, frequency: once, route: by post, start: 2027-04-01}, {drug: rituximab, frequency: once, route: by post, start: 2027-05-20}]
    expect: {verdict: review, EX10: wait 2027-05-28, EX11: review}

  tablets of no stated strength:
    add: [{drug: prednisone, dose: 1, unit: tablet, frequency: once, route: oral, start: 2027-05-19}]
    expect: {verdict: incomplete, EX07: missing}
  a dose with no unit:
    add: [{drug: prednisone, dose: 1, frequency: once, route: oral, start: 2027-05-19}]
    expect: {verdict: incomplete, EX07: missing}
  a range of doses:
    add: [{drug: prednisone, dose: 5-40, unit: mg, frequency: once, route: oral, start: 2027-05-19}]
    expect: {verdict: incomplete, EX07: missing}
  a daily total is not multiplied by its doses:
    medications: [{<<: *tablets, dose: 20, unit: mg/day, frequency: tid}, *hcq, *aza]
    expect: {verdict: eligible}
  every 4 to 6 hours, on both sides of the limit:
    medications: [{<<: *tablets, dose: 4, frequency: q4-6h}, *hcq, *aza]
    expect: {verdict: incomplete, EX07: missing, EX08: missing}

  weekdays that never meet:
    medications: [{<<: *tablets, dose: 20, frequency: MWF}, {<<: *tablets, dose: 15, frequency: Tue/Thu}, *hcq, *aza]
    expect: {verdict: eligible}
  weekdays that meet every other day now and then:
    medications: [{<<: *tablets, dose: 20, frequency: MWF}, {<<: *tablets, dose: 15, frequency: qod}, *hcq, *aza]
    expect: {verdict: wait, EX07: wait none, EX08: wait none}
  any dose day meets a daily row:
    add: [{<<: *tablets, dose: 15, frequency: twice a week}]
    expect: {verdict: wait, EX07: wait none, EX08: wait none}
  a last dose out of turn meets the other row:
    medications:
      - {<<: *tablets, dose: 20, frequency: qod, start: 2027-01-01}
      - {<<: *tablets, dose: 15, frequency: qod, start: 2027-01-02, stop: 2027-05-19}
      - *hcq
      - *aza
    expect: {verdict: wait, EX07: wait 2027-05-27}

  as needed, with a ceiling below the limit:
    add: [{<<: *tablets, dose: 5, frequency: bid prn, start: 2027-05-13}]
    expect: {verdict: eligible}
  as needed, last taken inside the window:
    add: [{<<: *tablets, dose: 15, frequency: prn, start: 2027-05-13, stop: 2027-05-18}]
    expect: {verdict: wait, EX07: wait 2027-05-26}
  as needed, last taken before the window:
    add: [{<<: *tablets, dose: 15, frequency: prn, start: 2027-05-13, stop: 2027-05-17}]
    expect: {verdict: eligible}
  an NSAID as needed may not be taken at screening:
    medications:
      - {<<: *pred, start: 2021-01-01, stop: 2022-01-01}
      - {<<: *hcq, stop: 2022-01-01}
      - {<<: *aza, stop: 2025-06-01}
      - {drug: naproxen, frequency: prn, start: 2026, stop: ongoing}
    expect: {verdict: incomplete, IN05: missing}

  monthly pulses are few, whichever their days:
    add: [{<<: *pulse, frequency: monthly, start: 2026-12-01, stop: 2027-04-20}]
    expect: {verdict: eligible}
  monthly pulses that go on may fall just before screening:
    add: [{<<: *pulse, frequency: monthly, start: 2026-12-01, stop: 2027-05-14}]
    expect: {verdict: incomplete, IN05: missing}
  pulses every four weeks that miss the fortnight before screening:
    add: [{<<: *pulse, frequency: q4w, start: 2027-02-19, stop: 2027-05-14}]
    expect: {verdict: eligible}
  pulses every four weeks from a month that is not exact:
    add: [{<<: *pulse, frequency: q4w, start: 2026-11, stop: 2027-04-20}]
    expect: {verdict: eligible}
  three pulses a week are 15 in five weeks:
    add: [{<<: *pulse, frequency: three times a week, start: 2027-03-17, stop: 2027-04-20}]
    expect: {verdict: ineligible, EX04: fail}
  three pulses a week are 12 or 13 in four:
    add: [{<<: *pulse, frequency: three times a week, start: 2027-03-17, stop: 2027-04-13}]
    expect: {verdict: review, EX04: review}
  every other day for 27 days is 14 doses:
    add: [{<<: *pulse, frequency: q48h, start: 2027-03-17, stop: 2027-04-12}]
    expect: {verdict: ineligible, EX04: fail}

  a depot 28 days before the window:
    add: [{<<: *depot, start: 2027-04-20}]
    expect: {verdict: review, EX07: review}
  a depot 29 days before the window:
    add: [{<<: *depot, start: 2027-04-19}]
    expect: {verdict: eligible}
  a depot in a month that reaches both sides:
    dates: {screening: 2027-05-20}
    facts: {sledai: {date: 2027-05-20, present: [arthritis, myositis], absent: rest}}
    add: [{<<: *depot, start: 2027-04}]
    expect: {verdict: incomplete, EX07: missing}
  a depot in the window clears when it is 28 days behind it:
    add: [{<<: *depot, start: 2027-05-19}]
    expect: {verdict: wait, EX07: wait 2027-06-24}
  a small depot in the window:
    add: [{<<: *depot, dose: 4, start: 2027-05-19}]
    expect: {verdict: review, EX07: review}
  a depot into a joint is local:
    add: [{<<: *depot, route: intra_articular, start: 2027-05-19}]
    expect: {verdict: eligible}
  an unknown steroid into a muscle could be a depot:
    add: [{<<: *depot, drug: Diprosspan, class: glucocorticoid, start: 2027-04-20}]
    expect: {verdict: review, EX07: review}
  a single pulse whose row was left open is not a pulse a day:
    add: [{<<: *pulse, frequency: once, start: 2027-03-20, stop: 2027-04-20}]
    expect: {verdict: incomplete, EX04: missing}
