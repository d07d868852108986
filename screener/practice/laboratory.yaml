# The practice workspace's laboratory. It is made up, and so are its ranges: never use them for a patient.
name: Practice laboratory
reports:
  - wbc: {unit: 10^9/L, both: 3.5-9.5}
    rbc: {unit: 10^12/L, female: 3.8-5.1, male: 4.3-5.8}
    hemoglobin: {unit: g/L, female: 115-150, male: 130-175}
    hematocrit: {unit: "%", female: 35-45, male: 40-50}
    mcv: {unit: fL, both: 82-100}
    mch: {unit: pg, both: 27-34}
    mchc: {unit: g/L, both: 316-354}
    platelets: {unit: 10^9/L, both: 125-350}
    anc: {unit: 10^9/L, both: 1.8-6.3}
    alc: {unit: 10^9/L, both: 1.1-3.2}
    monocyte_count: {unit: 10^9/L, both: 0.1-0.6}
    eosinophil_count: {unit: 10^9/L, both: 0.02-0.52}
  - alt: {unit: U/L, both: <40}
    ast: {unit: U/L, both: <40}
    total_bilirubin: {unit: µmol/L, both: <21}
    direct_bilirubin: {unit: µmol/L, both: <8}
    albumin: {unit: g/L, both: 40-55}
    ldh: {unit: U/L, both: 120-250}
    urea: {unit: mmol/L, female: 2.6-7.5, male: 3.1-8.0}
    creatinine: {unit: µmol/L, female: 41-81, male: 57-97}
    sodium: {unit: mmol/L, both: 137-147}
    potassium: {unit: mmol/L, both: 3.5-5.3}
    calcium: {unit: mmol/L, both: 2.11-2.52}
    glucose: {unit: mmol/L, both: 3.9-6.1}
