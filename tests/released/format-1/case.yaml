# Synthetic patients who between them use every key of a case file.
format: 1
id: "007"
protocol: NCT05765006
checkpoint: screening
as_of: 2026-06-12
dates: {consent: 2026-06-08, screening: 2026-06-08, apheresis: 2026-06-22, infusion: 2026-07-20 10:00}
planned: [apheresis, infusion]
facts:
  birth_date: 1991-04
  sex: female
  dialysis: no
  prior_car_t: unknown
  active_infection: {value: yes, date: 2026-06-10}
  ana: {value: 1:640, date: 2026-06-09, source: 化验单 88}
  proteinuria_24h: <0.15 g/24h
  creatinine:
    - {value: 64, unit: umol/L, low: 45, high: 90, date: 2026-06-09}
    - {value: pending, date: 2026-06-12}
  sledai: {date: 2026-06-08, present: [arthritis, alopecia, dna_binding], unknown: [fever], absent: rest}
medications_reviewed: 2026-06-12
medications:
  - {drug: prednisone, dose: 25, unit: mg, frequency: daily, route: oral, start: 2026-02-02, stop: 2026-06-17, planned: yes}
  - {drug: hydroxychloroquine, start: 2019, stop: ongoing, source: Clinic letter}
  - {drug: XY-101, class: investigational, start: 2026-01-05, stop: 2026-02-24, ineffective: yes, half_life_days: 2}
readings: {biologic_washout: 6_weeks}
judgments: {EX13: {status: pass, reason: A mild cold}}
---
id: before-infusion
protocol: NCT05765006
checkpoint: infusion
dates: {lymphodepletion: 2026-07-15, infusion: 2026-07-20 10:00}
facts:
  sledai: {date: 2026-06-08, total: 8, present: [dna_binding]}
medications_reviewed: 2026-07-20
medications:
  - {drug: cyclophosphamide, start: 2026-07-15, stop: 2026-07-17, study_treatment: yes}
  - {drug: prednisone, dose: 25, unit: mg, frequency: daily, route: oral, start: 2026-07-01, stop: 2026-07-18 08:00}
