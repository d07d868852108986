# A synthetic B-ALL candidate, in early relapse, who meets every criterion.
id: synthetic-eligible
protocol: NCT04684147
as_of: 2026-06-12
dates: {consent: 2026-06-08, screening: 2026-06-08, apheresis: 2026-06-22}
facts:
  birth_date: 1984-09-02
  sex: female
  childbearing_potential: yes
  weight: {value: 61, unit: kg, date: 2026-06-08}
  leukemia_type: b_all
  remission_achieved: yes
  first_remission_date: 2025-08-14
  first_relapse_date: 2026-05-20
  prior_lines: 1
  prior_hsct: none
  ph_positive: no
  prior_car_t: no
  cd19: {value: positive, date: 2026-05-21}
  marrow_blasts: {value: 48, date: 2026-06-09}
  ecog: 1
  dyspnea_grade: 0
  spo2_room_air: {value: 97, date: 2026-06-08}
  ast: {value: 31, unit: U/L, high: 35, date: 2026-06-09}
  alt: {value: 44, unit: U/L, high: 40, date: 2026-06-09}
  total_bilirubin: {value: 14, unit: µmol/L, high: 20, date: 2026-06-09}
  creatinine: {value: 66, unit: µmol/L, high: 84, date: 2026-06-09}
  inr: {value: 1.0, date: 2026-06-09}
  aptt: {value: 29, high: 36, date: 2026-06-09}
  pregnancy_test: {value: negative, date: 2026-06-09}
  hbsag: {value: negative, date: 2026-06-09}
  hcv_antibody: {value: negative, date: 2026-06-09}
  ebv_dna: {value: not detected, date: 2026-06-09}
  cmv_dna: {value: "<137", unit: IU/mL, date: 2026-06-09}
  fit_for_apheresis: yes
  active_infection: no
  active_cns_leukemia: no
  other_protocol_barrier: no
