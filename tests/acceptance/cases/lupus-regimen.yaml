# Lupus at screening: what the medication list says of the regimen.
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

parts:
  - &past_pred {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2021-01-01, stop: 2022-01-01}
  - &past_hcq {drug: hydroxychloroquine, start: 2021-01-01, stop: 2022-01-01}
  - &past_aza {drug: azathioprine, start: 2021-01-01, stop: 2022-01-01}

cases:
  nothing taken at screening:
    medications: [*past_pred, *past_hcq, *past_aza]
    expect: {verdict: ineligible, IN05: fail}
  only an nsaid at screening:
    medications: [*past_pred, *past_hcq, *past_aza, {drug: naproxen, start: 2027-05-01, stop: ongoing}]
    expect: {verdict: eligible}
  only an antimalarial at screening:
    medications: [*past_pred, *hcq, *past_aza]
    expect: {verdict: eligible}
  an immunosuppressant begun 56 days before:
    add: [{drug: MTX, start: 2027-03-17, stop: ongoing}]
    expect: {verdict: eligible}
  an immunosuppressant begun 55 days before:
    add: [{drug: MTX, start: 2027-03-18, stop: ongoing}]
    expect: {verdict: review, IN05: review}
  an immunosuppressant stopped 57 days before:
    add: [{drug: MMF, start: 2026-01-01, stop: 2027-03-16}]
    expect: {verdict: eligible}
  an immunosuppressant stopped 56 days before:
    add: [{drug: MMF, start: 2026-01-01, stop: 2027-03-17}]
    expect: {verdict: review, IN05: review}
  an immunosuppressant stopped on the day:
    add: [{drug: MMF, start: 2026-01-01, stop: 2027-05-12}]
    expect: {verdict: eligible}
  an immunosuppressant stopped the day before:
    add: [{drug: MMF, start: 2026-01-01, stop: 2027-05-11}]
    expect: {verdict: review, IN05: review}
  an immunosuppressant begun the day after:
    add: [{drug: MMF, start: 2027-05-13, stop: ongoing}]
    expect: {verdict: eligible}
  one drug under two names without a gap:
    add: [{drug: CellCept, start: 2026-01-01, stop: 2027-04-10}, {drug: mycophenolate, start: 2027-04-11, stop: ongoing}]
    expect: {verdict: eligible}
  one drug with a day's gap:
    add: [{drug: MMF, start: 2026-01-01, stop: 2027-04-10}, {drug: MMF, start: 2027-04-12, stop: ongoing}]
    expect: {verdict: review, IN05: review}
  a switch of antimalarial:
    medications: [*pred, *aza, {drug: 羟氯喹, start: 2026-01-01, stop: 2027-04-10}, {drug: chloroquine, start: 2027-04-11, stop: ongoing}]
    expect: {verdict: review, IN05: review}
  an immunosuppressant of unknown start:
    add: [{drug: tacrolimus, stop: ongoing}]
    expect: {verdict: incomplete, IN05: missing}
  an immunosuppressant of unknown stop:
    add: [{drug: tacrolimus, start: 2026-01-01}]
    expect: {verdict: incomplete, IN05: missing}
  a start month that straddles:
    add: [{drug: tacrolimus, start: 2027-03, stop: ongoing}]
    expect: {verdict: incomplete, IN05: missing}
  a start month inside the eight weeks:
    add: [{drug: tacrolimus, start: 2027-04, stop: ongoing}]
    expect: {verdict: review, IN05: review}
  a contradiction cannot soften a failure:
    facts: {regimen_stable_since: 2027-04-01}
    add: [{drug: MTX, start: 2027-04-01, stop: ongoing}]
    expect: {verdict: ineligible, IN05: fail}
  a contradiction with the date blank:
    omit: [regimen_stable_since]
    add: [{drug: MTX, start: 2027-04-01, stop: ongoing}]
    expect: {verdict: incomplete, IN05: missing}
  a steroid stopped 56 days before:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-01-01, stop: 2027-03-17}, *hcq, *aza]
    expect: {verdict: review, IN05: review}
  a steroid stopped 57 days before:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-01-01, stop: 2027-03-16}, *hcq, *aza]
    expect: {verdict: eligible}
  an injection 15 days before:
    add: [{drug: methylprednisolone, dose: 40, unit: mg, frequency: once, route: im, start: 2027-04-27}]
    expect: {verdict: review, IN05: review}
  an injection 16 days before:
    add: [{drug: methylprednisolone, dose: 40, unit: mg, frequency: once, route: im, start: 2027-04-26}]
    expect: {verdict: eligible}
  an injection on the day:
    add: [{drug: 甲泼尼龙, dose: 40, unit: mg, frequency: once, route: iv, start: 2027-05-12}]
    expect: {verdict: review, IN05: review}
  an injection the day after:
    add: [{drug: methylprednisolone, dose: 40, unit: mg, frequency: once, route: iv, start: 2027-05-13}]
    expect: {verdict: eligible}
  steroids that are not systemic:
    add: [{drug: triamcinolone, dose: 80, unit: mg, frequency: once, route: intra_articular, start: 2027-05-19}, {drug: dexamethasone, route: ophthalmic}, {drug: hydrocortisone, route: topical}]
    expect: {verdict: eligible}

  never a steroid:
    medications: [*hcq, *aza]
    expect: {verdict: ineligible, IN06: fail}
  never an antimalarial:
    medications: [*pred, *aza]
    expect: {verdict: ineligible, IN06: fail}
  the antimalarial begun on the day:
    medications: [*pred, *aza, {drug: HCQ, start: 2027-05-12, stop: ongoing}]
    expect: {verdict: review, IN05: review}
  the antimalarial begun the day after:
    medications: [*pred, *aza, {drug: HCQ, start: 2027-05-13, stop: ongoing}]
    expect: {verdict: ineligible, IN06: fail}
  the antimalarial begun in the month of screening:
    medications: [*pred, *aza, {drug: HCQ, start: 2027-05, stop: ongoing}]
    expect: {verdict: incomplete, IN05: missing, IN06: missing}
  a past drug of unknown start:
    medications: [*pred, *hcq, {drug: leflunomide, stop: 2024-01-01}]
    expect: {verdict: eligible}
  a biologic is no immunosuppressant:
    medications: [*pred, *hcq, {drug: belimumab, start: 2023-01-01, stop: 2024-01-01}]
    expect: {verdict: ineligible, IN06: fail}
  study treatment is no immunosuppressant:
    medications: [*pred, *hcq, {drug: cyclophosphamide, start: 2023-01-01, stop: 2024-01-01, study_treatment: yes}]
    expect: {verdict: ineligible, IN06: fail}
  the only steroid was intravenous:
    medications: [{drug: methylprednisolone, dose: 500, unit: mg, frequency: once, route: iv, start: 2024-01-01}, *hcq, *aza]
    expect: {verdict: eligible}
  the only steroid has no route:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, start: 2023-01-01, stop: 2024-01-01}, *hcq, *aza]
    expect: {verdict: incomplete, IN06: missing}
  an unrecognized drug may be the third:
    medications: [*pred, *hcq, {drug: quorvatide, start: 2023-01-01, stop: 2024-01-01}]
    expect: {verdict: review, IN06: review}
  a long past unrecognized drug:
    add: [{drug: quorvatide, start: 2023-01-01, stop: 2024-01-01}]
    expect: {verdict: eligible}
  an unrecognized ointment:
    add: [{drug: quorvatide, start: 2023-01-01, stop: ongoing, route: topical}]
    expect: {verdict: eligible}
  everyday drugs:
    add: [{drug: omeprazole}, {drug: Amlodipine}, {drug: paracetamol}, {drug: calcium carbonate}, {drug: alendronate}, {drug: losartan}, {drug: aspirin}]
    expect: {verdict: eligible}

  30 mg:
    medications: [{drug: prednisone, dose: 30, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-05-17}, *hcq, *aza]
    expect: {verdict: eligible}
  just over 30 mg:
    medications: [{drug: prednisone, dose: 30.1, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-05-17}, *hcq, *aza]
    expect: {verdict: ineligible, IN07: fail}
  dexamethasone 4.5 is 30:
    medications: [{drug: dexamethasone, dose: 4.5, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-05-17}, *hcq, *aza]
    expect: {verdict: eligible}
  betamethasone 3.7 is over 30:
    medications: [{drug: betamethasone, dose: 3.7, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-05-17}, *hcq, *aza]
    expect: {verdict: ineligible, IN07: fail}
  10 mg three times a day:
    medications: [{drug: prednisolone, dose: 10, unit: mg, frequency: three_times_daily, route: oral, start: 2026-09-01, stop: 2027-05-17}, *hcq, *aza]
    expect: {verdict: eligible}
  60 mg every other day:
    medications: [{drug: prednisone, dose: 60, unit: mg, frequency: every_other_day, route: oral, start: 2026-09-01, stop: 2027-05-17}, *hcq, *aza]
    expect: {verdict: eligible}
  7.5 mg alone:
    medications: [{drug: prednisone, dose: 7.5, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}, *past_hcq, *past_aza]
    expect: {verdict: eligible}
  7.49 mg alone:
    medications: [{drug: prednisone, dose: 7.49, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}, *past_hcq, *past_aza]
    expect: {verdict: ineligible, IN07: fail}
  52.5 mg weekly alone:
    medications: [{drug: prednisone, dose: 52.5, unit: mg, frequency: weekly, route: oral, start: 2026-09-01, stop: 2027-05-17}, *past_hcq, *past_aza]
    expect: {verdict: eligible}
  deflazacort 9 alone:
    medications: [{drug: deflazacort, dose: 9, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}, *past_hcq, *past_aza]
    expect: {verdict: eligible}
  cortisone 37 alone:
    medications: [{drug: cortisone, dose: 37, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}, *past_hcq, *past_aza]
    expect: {verdict: ineligible, IN07: fail}
  an antimalarial lifts the floor:
    medications: [{drug: prednisone, dose: 5, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}, *hcq, *past_aza]
    readings: {steroid_floor: antimalarials_too}
    expect: {verdict: eligible}
  an antimalarial does not lift the floor:
    medications: [{drug: prednisone, dose: 5, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}, *hcq, *past_aza]
    readings: {steroid_floor: immunosuppressants_only}
    expect: {verdict: ineligible, IN07: fail}
  two rows add up past the ceiling:
    add: [{drug: prednisone, dose: 21, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-05-17}]
    expect: {verdict: ineligible, IN07: fail}
  a steroid of unknown dose:
    medications: [{drug: prednisone, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}, *hcq, *aza]
    expect: {verdict: incomplete, IN07: missing, IN08: any, EX04: missing, EX07: missing, EX08: missing}
  a steroid of unknown frequency:
    medications: [{drug: prednisone, dose: 10, unit: mg, route: oral, start: 2026-09-01, stop: ongoing}, *hcq, *aza]
    expect: {verdict: incomplete, IN07: missing, EX07: missing, EX08: missing, others: not_fail}
  a steroid of unknown start:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, stop: ongoing}, *hcq, *aza]
    expect: {verdict: incomplete, IN08: missing}
  a steroid of unknown route:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, start: 2026-09-01, stop: ongoing}, *hcq, *aza]
    expect: {verdict: incomplete, IN05: missing, IN06: missing, IN08: missing}
  a steroid for 56 days:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2027-03-17, stop: ongoing}, *hcq, *aza]
    expect: {verdict: eligible}
  a steroid for 55 days:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2027-03-18, stop: ongoing}, *hcq, *aza]
    expect: {verdict: ineligible, IN08: fail}
  a steroid with a day's gap:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-04-01}, {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2027-04-03, stop: ongoing}, *hcq, *aza]
    expect: {verdict: ineligible, IN08: fail}
  the dose changed 15 days before:
    medications: [{drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-04-26}, {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2027-04-27, stop: ongoing}, *hcq, *aza]
    expect: {verdict: eligible}
  the dose changed 14 days before:
    medications: [{drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-04-27}, {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2027-04-28, stop: ongoing}, *hcq, *aza]
    expect: {verdict: ineligible, IN08: fail}
  the dose changed the day after:
    medications: [{drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-05-12}, {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2027-05-13, stop: ongoing}, *hcq, *aza]
    expect: {verdict: eligible}
  rows overlap by a day:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-05-01}, {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2027-05-01, stop: ongoing}, *hcq, *aza]
    expect: {verdict: ineligible, IN08: fail}
  the same average by another schedule:
    medications: [{drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-05-01}, {drug: prednisone, dose: 20, unit: mg, frequency: every_other_day, route: oral, start: 2027-05-02, stop: ongoing}, *hcq, *aza]
    expect: {verdict: eligible}
  an unknown dose before the stable weeks:
    medications: [{drug: prednisone, frequency: daily, route: oral, start: 2026-09-01, stop: 2027-03-25}, {drug: prednisone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2027-03-26, stop: ongoing}, *hcq, *aza]
    expect: {verdict: eligible}

  13 days at 100 mg:
    add: [{drug: prednisone, dose: 90, unit: mg, frequency: daily, route: oral, start: 2027-04-01, stop: 2027-04-13}]
    expect: {verdict: eligible}
  14 days at 100 mg:
    add: [{drug: prednisone, dose: 90, unit: mg, frequency: daily, route: oral, start: 2027-04-01, stop: 2027-04-14}]
    expect: {verdict: ineligible, EX04: fail}
  14 days at just under 100 mg:
    add: [{drug: prednisone, dose: 89.9, unit: mg, frequency: daily, route: oral, start: 2027-04-01, stop: 2027-04-14}]
    expect: {verdict: eligible}
  two separate weeks at 100 mg:
    add: [{drug: prednisone, dose: 90, unit: mg, frequency: daily, route: oral, start: 2027-03-20, stop: 2027-03-26}, {drug: prednisone, dose: 90, unit: mg, frequency: daily, route: oral, start: 2027-04-10, stop: 2027-04-16}]
    expect: {verdict: ineligible, EX04: fail}
  14 days of which one is too early:
    add: [{drug: prednisone, dose: 90, unit: mg, frequency: daily, route: oral, start: 2027-03-16, stop: 2027-03-29}]
    expect: {verdict: eligible}
  14 days from the first that counts:
    add: [{drug: prednisone, dose: 90, unit: mg, frequency: daily, route: oral, start: 2027-03-17, stop: 2027-03-30}]
    expect: {verdict: ineligible, EX04: fail}
  17 high doses with a low average:
    add: [{drug: prednisone, dose: 170, unit: mg, frequency: every_other_day, route: oral, start: 2027-03-20, stop: 2027-04-20}]
    expect: {verdict: ineligible, EX04: fail}
  a high average every other day:
    add: [{drug: prednisone, dose: 180, unit: mg, frequency: every_other_day, route: oral, start: 2027-04-01, stop: 2027-04-14}]
    expect: {verdict: review, EX04: review}
  13 days of unknown dose:
    add: [{drug: methylprednisolone, frequency: daily, route: iv, start: 2027-04-01, stop: 2027-04-13}]
    expect: {verdict: eligible}
  14 days of unknown dose:
    add: [{drug: methylprednisolone, frequency: daily, route: iv, start: 2027-04-01, stop: 2027-04-14}]
    expect: {verdict: incomplete, EX04: missing}
  14 days of an unrecognized drug:
    add: [{drug: quorvatide, start: 2027-04-01, stop: 2027-04-14}]
    expect: {verdict: review, IN05: review, EX04: review}
  one pulse on an unknown day of a month:
    add: [{drug: methylprednisolone, dose: 500, unit: mg, frequency: once, route: iv, start: 2027-03}]
    expect: {verdict: eligible}

  a list reviewed 28 days ago:
    medications_reviewed: 2027-04-22
    expect: {verdict: eligible}
  a list reviewed 29 days ago:
    medications_reviewed: 2027-04-21
    expect: {verdict: incomplete, IN06: pass, IN05: missing, IN07: missing, IN08: missing, EX04: missing, EX07: missing, EX08: missing, EX09: missing, EX10: missing, EX11: missing}
  a list reviewed tomorrow:
    medications_reviewed: 2027-05-21
    expect: {verdict: incomplete, IN05: missing, IN07: missing, IN08: missing, EX04: missing, EX07: missing, EX08: missing, EX09: missing, EX10: missing, EX11: missing}
  an unreviewed list still proves a high dose:
    omit: [medications_reviewed]
    medications: [{drug: prednisone, dose: 100, unit: mg, frequency: daily, route: oral, start: 2026-09-01, stop: ongoing}, *hcq, *aza]
    expect: {verdict: ineligible, IN05: missing, IN07: fail, IN08: missing, EX04: fail, EX07: wait none, EX08: wait none, EX09: missing, EX10: missing, EX11: missing}
  an unreviewed list proves no absence:
    omit: [medications_reviewed]
    medications: [{drug: prednisone, dose: 5, unit: mg, frequency: daily, route: oral, start: 2027-04-01, stop: ongoing}]
    expect: {verdict: incomplete, IN05: missing, IN06: missing, IN07: missing, IN08: missing, EX04: missing, EX07: missing, EX08: missing, EX09: missing, EX10: missing, EX11: missing}
  an unreviewed list still proves a contradiction:
    omit: [medications_reviewed]
    add: [{drug: methylprednisolone, dose: 40, unit: mg, frequency: once, route: iv, start: 2027-05-01}]
    expect: {verdict: incomplete, IN05: review, IN07: missing, IN08: missing, EX04: missing, EX07: missing, EX08: missing, EX09: missing, EX10: missing, EX11: missing}
  a reviewed empty list:
    omit: [medications]
    expect: {verdict: ineligible, IN05: fail, IN06: fail}

  a steroid marked as study treatment:
    add: [{drug: dexamethasone, dose: 10, unit: mg, frequency: once, route: iv, start: 2027-05-19, study_treatment: yes}]
    expect: error
  a negative dose:
    add: [{drug: prednisone, dose: -5, unit: mg, frequency: daily, route: oral, start: 2027-05-19, stop: ongoing}]
    expect: error
  an unknown route:
    add: [{drug: prednisone, dose: 5, unit: mg, frequency: daily, route: by post, start: 2027-05-19, stop: ongoing}]
    expect: {verdict: eligible}  # It began after screening, and 15 mg a day is below every washout's limit.
  an unknown class:
    add: [{drug: quorvatide, start: 2027-05-19, stop: ongoing, class: herbal}]
    expect: error
