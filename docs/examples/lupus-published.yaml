# The eight patients treated with relma-cel in Table 1 of Shu et al., eClinicalMedicine 2025;83:103229.
# Values and reference limits are the paper's. It has no dates, so 1 October 2023 stands in for all of them. The two
# serology items of SLEDAI are inferred from its C3 and anti-dsDNA values; with no C4, a normal C3 leaves the item open.
# The table holds too little to make anyone eligible, and nothing that makes anyone fail.
id: patient 1
protocol: NCT05765006
dates: {consent: 2023-10-01, screening: 2023-10-01}
facts:
  sex: female
  age: 21
  sle_diagnosis_date: 2011
  sledai: {date: 2023-10-01, total: 9, present: [low_complement], absent: [dna_binding]}
  ana: {value: "1:3200", date: 2023-10-01}
  anti_dsdna: {value: 4, unit: IU/mL, high: 10, date: 2023-10-01}
  anti_sm: {value: 4.3, unit: AI, high: 1.0, date: 2023-10-01}
  c3: {value: 0.436, unit: g/L, low: 0.79, high: 1.52, date: 2023-10-01}
  proteinuria_24h: {value: 277, unit: mg/24h, date: 2023-10-01}
  hemoglobin: {value: 140, unit: g/L, low: 115, high: 150, date: 2023-10-01}
  wbc: {value: 2.6, unit: 10^9/L, low: 3.5, high: 9.5, date: 2023-10-01}
  platelets: {value: 195, unit: 10^9/L, low: 125, high: 350, date: 2023-10-01}
medications:
  - {drug: glucocorticoid, class: glucocorticoid, route: oral}
  - {drug: hydroxychloroquine}
  - {drug: tacrolimus}
  - {drug: ciclosporin}
---
id: patient 2
protocol: NCT05765006
dates: {consent: 2023-10-01, screening: 2023-10-01}
facts:
  sex: female
  age: 27
  sle_diagnosis_date: 2011
  sledai: {date: 2023-10-01, total: 14, present: [low_complement, dna_binding]}
  ana: {value: "1:1000", date: 2023-10-01}
  anti_dsdna: {value: 192, unit: IU/mL, high: 10, date: 2023-10-01}
  anti_sm: {value: 2.2, unit: AI, high: 1.0, date: 2023-10-01}
  c3: {value: 0.357, unit: g/L, low: 0.79, high: 1.52, date: 2023-10-01}
  proteinuria_24h: {value: 2512, unit: mg/24h, date: 2023-10-01}
  hemoglobin: {value: 84, unit: g/L, low: 115, high: 150, date: 2023-10-01}
  wbc: {value: 2.64, unit: 10^9/L, low: 3.5, high: 9.5, date: 2023-10-01}
  platelets: {value: 143, unit: 10^9/L, low: 125, high: 350, date: 2023-10-01}
medications:
  - {drug: glucocorticoid, class: glucocorticoid, route: oral}
  - {drug: hydroxychloroquine}
  - {drug: tacrolimus}
  - {drug: belimumab}
  - {drug: telitacicept}
---
id: patient 3
protocol: NCT05765006
dates: {consent: 2023-10-01, screening: 2023-10-01}
facts:
  sex: female
  age: 22
  sle_diagnosis_date: 2021
  sledai: {date: 2023-10-01, total: 8, present: [low_complement], absent: [dna_binding]}
  ana: {value: "1:320", date: 2023-10-01}
  anti_dsdna: {value: 9, unit: IU/mL, high: 10, date: 2023-10-01}
  anti_sm: {value: 0.2, unit: AI, high: 1.0, date: 2023-10-01}
  c3: {value: 0.758, unit: g/L, low: 0.79, high: 1.52, date: 2023-10-01}
  proteinuria_24h: {value: 71, unit: mg/24h, date: 2023-10-01}
  hemoglobin: {value: 115, unit: g/L, low: 115, high: 150, date: 2023-10-01}
  wbc: {value: 6.88, unit: 10^9/L, low: 3.5, high: 9.5, date: 2023-10-01}
  platelets: {value: 268, unit: 10^9/L, low: 125, high: 350, date: 2023-10-01}
medications:
  - {drug: glucocorticoid, class: glucocorticoid, route: oral}
  - {drug: hydroxychloroquine}
  - {drug: mycophenolate mofetil}
  - {drug: telitacicept}
---
id: patient 4
protocol: NCT05765006
dates: {consent: 2023-10-01, screening: 2023-10-01}
facts:
  sex: female
  age: 27
  sle_diagnosis_date: 2020
  sledai: {date: 2023-10-01, total: 13, present: [low_complement, dna_binding]}
  ana: {value: "1:1000", date: 2023-10-01}
  anti_dsdna: {value: 37, unit: IU/mL, high: 10, date: 2023-10-01}
  anti_sm: {value: 8, unit: AI, high: 1.0, date: 2023-10-01}
  c3: {value: 0.355, unit: g/L, low: 0.79, high: 1.52, date: 2023-10-01}
  proteinuria_24h: {value: 120, unit: mg/24h, date: 2023-10-01}
  hemoglobin: {value: 72, unit: g/L, low: 115, high: 150, date: 2023-10-01}
  wbc: {value: 2.92, unit: 10^9/L, low: 3.5, high: 9.5, date: 2023-10-01}
  platelets: {value: 275, unit: 10^9/L, low: 125, high: 350, date: 2023-10-01}
medications:
  - {drug: glucocorticoid, class: glucocorticoid, route: oral}
  - {drug: hydroxychloroquine}
  - {drug: mycophenolate mofetil}
  - {drug: tacrolimus}
  - {drug: ciclosporin}
---
id: patient 5
protocol: NCT05765006
dates: {consent: 2023-10-01, screening: 2023-10-01}
facts:
  sex: female
  age: 36
  sle_diagnosis_date: 2002
  sledai: {date: 2023-10-01, total: 18, present: [dna_binding]}
  ana: {value: "1:1000", date: 2023-10-01}
  anti_dsdna: {value: 53, unit: IU/mL, high: 10, date: 2023-10-01}
  anti_sm: {value: 1.4, unit: AI, high: 1.0, date: 2023-10-01}
  c3: {value: 0.831, unit: g/L, low: 0.79, high: 1.52, date: 2023-10-01}
  proteinuria_24h: {value: 1879, unit: mg/24h, date: 2023-10-01}
  hemoglobin: {value: 138, unit: g/L, low: 115, high: 150, date: 2023-10-01}
  wbc: {value: 3.28, unit: 10^9/L, low: 3.5, high: 9.5, date: 2023-10-01}
  platelets: {value: 211, unit: 10^9/L, low: 125, high: 350, date: 2023-10-01}
medications:
  - {drug: glucocorticoid, class: glucocorticoid, route: oral}
  - {drug: hydroxychloroquine}
  - {drug: mycophenolate mofetil}
  - {drug: cyclophosphamide}
  - {drug: tacrolimus}
---
id: patient 6
protocol: NCT05765006
dates: {consent: 2023-10-01, screening: 2023-10-01}
facts:
  sex: female
  age: 33
  sle_diagnosis_date: 2018
  sledai: {date: 2023-10-01, total: 10, present: [low_complement, dna_binding]}
  ana: {value: "1:3200", date: 2023-10-01}
  anti_dsdna: {value: 70, unit: IU/mL, high: 10, date: 2023-10-01}
  anti_sm: {value: 8, unit: AI, high: 1.0, date: 2023-10-01}
  c3: {value: 0.62, unit: g/L, low: 0.79, high: 1.52, date: 2023-10-01}
  proteinuria_24h: {value: 995, unit: mg/24h, date: 2023-10-01}
  hemoglobin: {value: 127, unit: g/L, low: 115, high: 150, date: 2023-10-01}
  wbc: {value: 4.56, unit: 10^9/L, low: 3.5, high: 9.5, date: 2023-10-01}
  platelets: {value: 226, unit: 10^9/L, low: 125, high: 350, date: 2023-10-01}
medications:
  - {drug: glucocorticoid, class: glucocorticoid, route: oral}
  - {drug: hydroxychloroquine}
  - {drug: mycophenolate mofetil}
  - {drug: cyclophosphamide}
  - {drug: tacrolimus}
  - {drug: telitacicept}
---
id: patient 7
protocol: NCT05765006
dates: {consent: 2023-10-01, screening: 2023-10-01}
facts:
  sex: female
  age: 36
  sle_diagnosis_date: 2009
  sledai: {date: 2023-10-01, total: 14, present: [low_complement, dna_binding]}
  ana: {value: "1:1000", date: 2023-10-01}
  anti_dsdna: {value: 56, unit: IU/mL, high: 10, date: 2023-10-01}
  anti_sm: {value: 0.4, unit: AI, high: 1.0, date: 2023-10-01}
  c3: {value: 0.728, unit: g/L, low: 0.79, high: 1.52, date: 2023-10-01}
  proteinuria_24h: {value: 1144, unit: mg/24h, date: 2023-10-01}
  hemoglobin: {value: 108, unit: g/L, low: 115, high: 150, date: 2023-10-01}
  wbc: {value: 5.5, unit: 10^9/L, low: 3.5, high: 9.5, date: 2023-10-01}
  platelets: {value: 308, unit: 10^9/L, low: 125, high: 350, date: 2023-10-01}
medications:
  - {drug: glucocorticoid, class: glucocorticoid, route: oral}
  - {drug: hydroxychloroquine}
  - {drug: mycophenolate mofetil}
  - {drug: cyclophosphamide}
  - {drug: ciclosporin}
  - {drug: belimumab}
---
id: patient 8
protocol: NCT05765006
dates: {consent: 2023-10-01, screening: 2023-10-01}
facts:
  sex: female
  age: 23
  sle_diagnosis_date: 2018
  sledai: {date: 2023-10-01, total: 8, present: [dna_binding]}
  ana: {value: "1:3200", date: 2023-10-01}
  anti_dsdna: {value: 130, unit: IU/mL, high: 10, date: 2023-10-01}
  anti_sm: {value: 0.2, unit: AI, high: 1.0, date: 2023-10-01}
  c3: {value: 0.875, unit: g/L, low: 0.79, high: 1.52, date: 2023-10-01}
  proteinuria_24h: {value: 121, unit: mg/24h, date: 2023-10-01}
  hemoglobin: {value: 137, unit: g/L, low: 115, high: 150, date: 2023-10-01}
  wbc: {value: 3.48, unit: 10^9/L, low: 3.5, high: 9.5, date: 2023-10-01}
  platelets: {value: 334, unit: 10^9/L, low: 125, high: 350, date: 2023-10-01}
medications:
  - {drug: glucocorticoid, class: glucocorticoid, route: oral}
  - {drug: hydroxychloroquine}
  - {drug: mycophenolate mofetil}
