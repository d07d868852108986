# The rule language by example. This one table is a test, the reference in docs/protocols.md and the editor's patterns.
# A rule's `pass`, `fail`, `missing` and `review` are cases that vary `base`, each of which must get that status.
base:
  as_of: 2026-03-10
  dates: {consent: 2026-03-02, screening: 2026-03-02, apheresis: 2026-03-16}
  medications_reviewed: 2026-03-10

# The rules name these two steps. The editor puts an earlier and a later step of the protocol's own in their place.
steps: [apheresis, infusion]

topics:
  Answers and tests:
    fit_for_apheresis: {pass: {fit_for_apheresis: yes}, fail: {fit_for_apheresis: no}, missing: {}}
    not dialysis: {pass: {dialysis: no}, fail: {dialysis: yes}, missing: {}}
    sex is female: {pass: {sex: female}, fail: {sex: male}}
    prior_hsct is not none: {pass: {prior_hsct: allogeneic}, fail: {prior_hsct: none}}
    hbsag is negative: {pass: {hbsag: negative}, fail: {hbsag: positive}, review: {hbsag: equivocal}}
    hbv_dna is negative if tested: {pass: {}, fail: {hbv_dna: positive}, missing: {hbv_dna: pending}}
    creatinine is recorded: {pass: {creatinine: 300 µmol/L}, missing: {}}
    always: {pass: {}}
  Numbers:
    ecog <= 1: {pass: {ecog: 1}, fail: {ecog: 2}}
    age between 18 and 65: {pass: {birth_date: 1960-03-03}, fail: {birth_date: 1960-03-02}, missing: {birth_date: 1960}}
    platelets >= 50 10^9/L: {pass: {platelets: 50000 /µL}, fail: {platelets: 49 10^9/L}, missing: {platelets: <60 10^9/L}}
    marrow_blasts >= 5%: {pass: {marrow_blasts: 5}, fail: {marrow_blasts: 4.9}}
    alt <= 3 * ULN:
      pass: {alt: {value: 120 U/L, high: 40}}
      fail: {alt: {value: 121 U/L, high: 40}}
      missing: {alt: 20 U/L}
    c3 < LLN: {pass: {c3: {value: 0.8 g/L, low: 0.9}}, fail: {c3: {value: 0.9 g/L, low: 0.9}}}
    creatinine_clearance >= 60 mL/min:
      pass: {age: 50, sex: male, weight: 72 kg, creatinine: 1.5 mg/dL}
      fail: {age: 50, sex: female, weight: 72 kg, creatinine: 1.5 mg/dL}
    weight in kg / (height in m * height in m) < 35:
      pass: {weight: 139 kg, height: 200 cm}
      fail: {weight: 140 kg, height: 200 cm}
    sqrt(height in cm * weight in kg / 3600) >= 1.5:
      pass: {weight: 54 kg, height: 150 cm}
      fail: {weight: 53 kg, height: 150 cm}
    age at sle_diagnosis_date >= 18:
      pass: {birth_date: 1998-07-14, sle_diagnosis_date: 2016-07-14}
      fail: {birth_date: 1998-07-14, sle_diagnosis_date: 2010}
      missing: {birth_date: 1998-07-14, sle_diagnosis_date: 2016}
    age at creatinine < 65:
      pass: {birth_date: 1961-03-05, creatinine: {value: 1 mg/dL, date: 2026-03-04}}
      fail: {birth_date: 1961-03-05, creatinine: {value: 1 mg/dL, date: 2026-03-05}}
    hemoglobin >= (90 g/L if sex is female else 100 g/L):
      pass: {sex: female, hemoglobin: 9.5 g/dL}
      fail: {sex: male, hemoglobin: 9.5 g/dL}
      missing: {hemoglobin: 9.5 g/dL}
    no result of creatinine > 2.5 mg/dL since screening - 8 weeks:
      pass: {creatinine: [{value: 3 mg/dL, date: 2026-01-04}, {value: 1 mg/dL, date: 2026-03-03}]}
      fail: {creatinine: [{value: 3 mg/dL, date: 2026-01-05}, {value: 1 mg/dL, date: 2026-03-03}]}
  And, or, not:
    ecog <= 1 and not active_infection: {pass: {ecog: 0, active_infection: no}, fail: {ecog: 2}, missing: {ecog: 0}}
    ana is positive or anti_sm is positive:
      {pass: {ana: "1:320"}, fail: {ana: "1:40", anti_sm: negative}, missing: {ana: negative}}
    not (prior_car_t or dialysis): {pass: {prior_car_t: no, dialysis: no}, fail: {dialysis: yes}}
  Scores:
    sledai >= 8:
      pass: {sledai: {present: [vasculitis]}}
      fail: {sledai: {present: [rash], absent: rest}}
      missing: {sledai: {present: [rash]}}
    sledai without [low_complement, dna_binding] >= 6:
      pass: {sledai: {present: [arthritis, rash], absent: rest}}
      fail: {sledai: {present: [arthritis, dna_binding], absent: rest}}
    sledai has [arthritis, myositis]:
      pass: {sledai: {present: [myositis]}}
      fail: {sledai: {present: [rash], absent: rest}}
      missing: {sledai: {present: [rash]}}
    not sledai shows neurological: {pass: {sledai: {present: [rash]}}, fail: {sledai: {present: [seizure]}}}
  Dates:
    sle_diagnosis_date + 6 months <= screening:
      pass: {sle_diagnosis_date: 2025-09-02}
      fail: {sle_diagnosis_date: 2025-09-03}
      missing: {sle_diagnosis_date: 2025-09}
    first_relapse_date >= screening - 1 year: {pass: {first_relapse_date: 2025-03-02}, fail: {first_relapse_date: 2025-03-01}}
    infusion between apheresis + 14 days and apheresis + 6 weeks:
      {pass: {infusion: 2026-03-30}, fail: {infusion: 2026-03-29}, missing: {}}
  Drugs:
    no b_cell_biologic within 4 weeks before apheresis:
      pass: {medications: [{drug: rituximab, frequency: once, start: 2026-02-15}]}
      fail: {medications: [{drug: rituximab, frequency: once, start: 2026-02-16}]}
      review: {medications: [{drug: XY-101, frequency: once, start: 2026-02-16}]}
    any [methotrexate, antimalarial] on or before screening:
      {pass: {medications: [{drug: hydroxychloroquine, start: 2020, stop: 2021}]}, fail: {}}
    no [iv, im] glucocorticoid on screening:
      pass: {medications: [{drug: dexamethasone, route: oral, start: 2026-01, stop: ongoing}]}
      fail: {medications: [{drug: dexamethasone, route: iv, start: 2026-01, stop: ongoing}]}
    no live_vaccine within 6 weeks before apheresis:
      pass: {medications: [{drug: Shingrix, frequency: once, start: 2026-03-01}]}
      fail: {medications: [{drug: FluMist, route: nasal, frequency: once, start: 2026-03-01}]}
      review: {medications: [{drug: influenza vaccine, frequency: once, start: 2026-03-01}]}
    no nsaid after screening until apheresis:
      pass: {medications: [{drug: naproxen, start: 2026-01, stop: 2026-03-02}]}
      fail: {medications: [{drug: naproxen, start: 2026-01, stop: 2026-03-03}]}
    no investigational within 28 days before apheresis unless ineffective and stopped 3 half-lives earlier:
      pass: {medications: [{drug: XY-101, class: investigational, stop: 2026-03-01, ineffective: yes, half_life_days: 5}]}
      fail: {medications: [{drug: XY-101, class: investigational, stop: 2026-03-02, ineffective: yes, half_life_days: 5}]}
    every day of antimalarial from screening - 8 weeks to screening:
      pass: {medications: [{drug: chloroquine, start: 2026-01-05, stop: ongoing}]}
      fail: {medications: [{drug: chloroquine, start: 2026-01-06, stop: ongoing}]}
    same drugs of immunosuppressant within 30 days before screening:
      pass: {medications: [{drug: azathioprine, start: 2025, stop: ongoing}]}
      fail: {medications: [{drug: azathioprine, start: 2025, stop: 2026-02-20}]}
  Doses:
    peak dose of glucocorticoid within 72 hours before apheresis <= 20 mg:
      pass: {medications: [{drug: methylprednisolone, dose: 16, unit: mg, frequency: daily, route: oral, stop: ongoing}]}
      fail: {medications: [{drug: prednisone, dose: 30, unit: mg, frequency: every_other_day, route: oral, stop: ongoing}]}
    average dose of glucocorticoid on screening <= 15 mg:
      pass: {medications: [{drug: prednisone, dose: 30, unit: mg, frequency: every_other_day, route: oral, stop: ongoing}]}
      fail: {medications: [{drug: prednisone, dose: 10, unit: mg, frequency: twice_daily, route: oral, stop: ongoing}]}
    given dose of glucocorticoid within 7 days before screening <= 20 mg:
      pass: {medications: [{drug: methylprednisolone, dose: 500, unit: mg, frequency: q4w, route: iv, start: 2026-02-16, stop: ongoing}]}
      fail: {medications: [{drug: methylprednisolone, dose: 500, unit: mg, frequency: q4w, route: iv, start: 2026-02-01, stop: ongoing}]}
    same average dose of glucocorticoid within 14 days before screening:
      pass: {medications: [{drug: prednisone, dose: 5, unit: mg, frequency: daily, route: oral, start: 2025, stop: ongoing}]}
      fail: {medications: [{drug: prednisone, dose: 5, unit: mg, frequency: daily, route: oral, start: 2026-02-20, stop: ongoing}]}
    days with peak dose of glucocorticoid >= 100 mg within 8 weeks before screening < 3:
      pass: {medications: [{drug: prednisone, dose: 100, unit: mg, frequency: daily, route: oral, start: 2026-02-01, stop: 2026-02-02}]}
      fail: {medications: [{drug: prednisone, dose: 100, unit: mg, frequency: daily, route: oral, start: 2026-02-01, stop: 2026-02-03}]}
