# A synthetic lupus candidate whose steroid taper comes too late for the booked apheresis.
id: synthetic-waiting
protocol: NCT05765006
as_of: 2026-06-12
dates:
  {consent: 2026-06-08, screening: 2026-06-08, apheresis: 2026-06-22, lymphodepletion: 2026-07-15,
   infusion: 2026-07-20}
planned: [apheresis, lymphodepletion, infusion]
facts:
  birth_date: 1993-01-27
  sex: female
  height: {value: 162, unit: cm, date: 2026-06-08}
  weight: 50 kg
  meets_acr_1997: yes
  meets_eular_acr_2019: yes
  sle_diagnosis_date: 2017-04
  regimen_stable_since: 2026-01-12
  prior_car_t: no
  prior_gene_modified_t_cells: no
  anti_dsdna: {value: 88, unit: IU/mL, high: 10, date: 2026-06-09}
  sledai: {date: 2026-06-08, present: [arthritis, alopecia, mucosal_ulcers, dna_binding], absent: rest}
  proteinuria_24h: 0.4 g/24h
  creatinine: 62 µmol/L
  nephritis_prohibited_treatment: no
  dialysis: no
  active_cns_lupus: no
  severe_lupus_pneumonitis: no
  pulmonary_hemorrhage: no
  other_lupus_crisis: no
  active_infection: no
  other_protocol_barrier: no
medications_reviewed: 2026-06-12
medications:
  - {drug: prednisolone, dose: 25, unit: mg, frequency: daily, route: oral, start: 2026-01-12, stop: 2026-06-17}
  - {drug: prednisolone, dose: 20, unit: mg, frequency: daily, route: oral, start: 2026-06-18, stop: 2026-07-10}
  - {drug: hydroxychloroquine, start: 2017-05, stop: ongoing}
  - {drug: azathioprine, start: 2023-02-06, stop: 2026-07-07}
