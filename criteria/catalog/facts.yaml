# Facts that any protocol may read. docs/protocols.md describes each key. panels.yaml has more tests.
# `max` and `usual` are in the first unit. `usual` catches slips of the pen or the unit, and codes for a missing value.
# Raise `version` with any change to a file in this folder; signed decisions record it.
# List each new name in versions.yaml.
version: 2

sections: [Candidate, Disease, Treatment history, SLEDAI, Labs, Serology, Clinical state]

facts:
  birth_date:
    {label: Date of birth, type: date, section: Candidate, identifying: yes,
     names: [DOB, born, birthday, 出生日期, 出生年月]}
  age:
    {label: Age, type: number, section: Candidate, whole: yes, max: 130, names: [age (years), age (y), age in years, 年龄, 年龄(岁)],
     prompt: In completed years. Used only when there is no date of birth.}
  sex:
    {label: Sex, type: choice, section: Candidate, names: [gender, 性别], choices: {female: Female, male: Male},
     spellings: {f: female, woman: female, 女: female, m: male, man: male, 男: male}}
  childbearing_potential: {label: Childbearing potential, type: yes_no, section: Candidate}
  weight:
    {label: Weight, type: result, kind: current, section: Candidate, units: {kg: 1, lb: 0.45359237}, above_zero: yes,
     usual: [20, 250], loinc: [29463-7, 3141-9], names: [body weight, 体重]}
  height:
    {label: Height, type: result, section: Candidate, units: {cm: 1, m: 100, in: 2.54}, above_zero: yes, max: 300,
     usual: [100, 230], loinc: [8302-2], names: [body height, 身高]}

  leukemia_type:
    label: Type of leukemia
    type: choice
    section: Disease
    choices: {b_all: B-ALL, t_all: T-ALL, mixed_phenotype: Mixed phenotype, other: Other}
  cd19:
    {label: CD19 expression, type: positive_negative, section: Disease, units: {"%": 1}, names: [CD19],
     specimens: [blood, marrow], confirm: "Was it measured on the leukemia cells, not as a lymphocyte subset?",
     prompt: On leukemia cells in marrow or blood.}
  marrow_blasts:
    {label: Marrow blasts, type: result, kind: current, section: Disease, units: {"%": 1}, max: 100, usual: [1, 100],
     loinc: [11150-0], names: [bone marrow blasts, BM blasts, 骨髓原始细胞], specimens: [marrow],
     prompt: By morphology. Flow cytometry and blasts in the blood do not count.}
  ph_positive: {label: Ph-positive disease, type: yes_no, section: Disease}
  t315i: {label: T315I mutation, type: yes_no, section: Disease}
  tki_intolerant: {label: Intolerant of TKI therapy, type: yes_no, section: Disease}
  second_generation_tki_failed: {label: Second-generation or later TKI failed, type: yes_no, section: Disease}
  tkis_failed: {label: Number of TKIs that failed, type: number, section: Disease, whole: yes, usual: [0, 8]}
  active_cns_leukemia:
    {label: Active CNS leukemia, type: yes_no, kind: current, section: Disease,
     prompt: Answer no for past disease that has cleared.}

  meets_acr_1997: {label: Meets the 1997 ACR criteria, type: yes_no, section: Disease}
  meets_eular_acr_2019: {label: Meets the 2019 EULAR/ACR criteria, type: yes_no, section: Disease}
  sle_diagnosis_date: {label: SLE diagnosis, type: date, section: Disease}
  active_cns_lupus: {label: Active CNS lupus, type: yes_no, kind: current, section: Disease}
  severe_lupus_pneumonitis: {label: Severe lupus pneumonitis, type: yes_no, kind: current, section: Disease}
  pulmonary_hemorrhage: {label: Pulmonary hemorrhage, type: yes_no, kind: current, section: Disease}
  other_lupus_crisis: {label: Other lupus crisis, type: yes_no, kind: current, section: Disease}

  prior_lines:
    {label: Lines of therapy that failed, type: number, section: Treatment history, whole: yes, usual: [0, 15],
     prompt: Systemic lines only.}
  prior_hsct:
    label: Stem cell transplant that failed
    type: choice
    section: Treatment history
    choices: {none: None, autologous: Autologous, allogeneic: Allogeneic}
    spellings: {"no": none, 无: none, auto: autologous, 自体: autologous, allo: allogeneic, 异基因: allogeneic}
    prompt: Count a transplant only if this leukemia persisted or came back after it.
  remission_achieved: {label: Ever reached CR or CRi, type: yes_no, section: Treatment history}
  induction_cycles: {label: Induction cycles, type: number, section: Treatment history, whole: yes, usual: [0, 10]}
  induction_weeks: {label: Weeks of induction, type: number, section: Treatment history, usual: [0, 52]}
  first_remission_date:
    {label: First remission, type: date, section: Treatment history, presupposes: remission_achieved}
  first_relapse_date: {label: First relapse, type: date, section: Treatment history, not_before: first_remission_date}
  regimen_stable_since:
    {label: Last change of regimen, type: date, section: Treatment history,
     prompt: The day since which lupus treatment has not changed.}
  nephritis_prohibited_treatment:
    {label: Nephritis needing a prohibited treatment, type: yes_no, kind: current, yes_stands: yes,
     section: Treatment history, prompt: "In the 8 weeks before screening, or since."}
  dialysis:
    {label: Dialysis, type: yes_no, kind: current, yes_stands: yes, section: Treatment history,
     prompt: "In the 8 weeks before screening, or since."}
  prior_car_t:
    {label: Earlier CAR-T therapy, type: yes_no, yes_stands: yes, section: Treatment history,
     prompt: Against any target.}
  prior_gene_modified_t_cells:
    {label: Earlier gene-modified T-cell therapy, type: yes_no, yes_stands: yes, section: Treatment history}

  sledai:
    label: SLEDAI
    type: score
    kind: current
    section: SLEDAI
    usual: [0, 80]
    prompt: >-
      SELENA-SLEDAI; a SLEDAI-2K score is no substitute. Score what is due to lupus and was present at the visit or in
      the 10 days before. For ongoing rash, alopecia and ulcers, follow the protocol's own form.
    items:
      seizure: {label: Seizure, weight: 8, group: neurological}
      psychosis: {label: Psychosis, weight: 8, group: neurological}
      organic_brain_syndrome: {label: Organic brain syndrome, weight: 8, group: neurological}
      visual_disturbance: {label: Visual disturbance, weight: 8}
      cranial_nerve_disorder: {label: Cranial nerve disorder, weight: 8, group: neurological}
      lupus_headache: {label: Lupus headache, weight: 8, group: neurological}
      cerebrovascular_accident: {label: Cerebrovascular accident, weight: 8, group: neurological}
      vasculitis: {label: Vasculitis, weight: 8}
      arthritis: {label: Arthritis, weight: 4, prompt: More than 2 joints}
      myositis: {label: Myositis, weight: 4}
      urinary_casts: {label: Urinary casts, weight: 4}
      hematuria: {label: Hematuria, weight: 4, prompt: More than 5 red cells per high-power field}
      proteinuria:
        {label: Proteinuria, weight: 4, prompt: "More than 0.5 g/24 h, new or risen by that much",
         doubted_when: proteinuria_24h <= 0.5 g/24h}
      pyuria: {label: Pyuria, weight: 4, prompt: More than 5 white cells per high-power field}
      rash: {label: Rash, weight: 2}
      alopecia: {label: Alopecia, weight: 2}
      mucosal_ulcers: {label: Mucosal ulcers, weight: 2}
      pleurisy: {label: Pleurisy, weight: 2}
      pericarditis: {label: Pericarditis, weight: 2}
      low_complement:
        {label: Low complement, weight: 2, prompt: "C3, C4 or CH50 below the lab's limit",
         suggested_when: c3 < LLN or c4 < LLN, doubted_when: c3 >= LLN and c4 >= LLN}
      dna_binding:
        {label: Increased DNA binding, weight: 2, prompt: Anti-dsDNA above the lab's limit,
         suggested_when: anti_dsdna is positive, doubted_when: anti_dsdna is negative}
      fever: {label: Fever, weight: 1, prompt: Above 38 °C}
      thrombocytopenia:
        {label: Thrombocytopenia, weight: 1, prompt: Below 100 × 10⁹/L,
         suggested_when: platelets < 100 10^9/L, doubted_when: platelets >= 100 10^9/L}
      leukopenia:
        {label: Leukopenia, weight: 1, prompt: Below 3 × 10⁹/L,
         suggested_when: wbc < 3 10^9/L, doubted_when: wbc >= 3 10^9/L}

  ast:
    {label: AST, type: result, kind: current, section: Labs, units: &enzyme {U/L: 1, IU/L: 1, µkat/L: 60},
     usual: [2, 9000], loinc: [1920-8, 30239-8, 88112-8],
     names: [aspartate aminotransferase, aspartate transaminase, ASAT, SGOT, GOT, AST/SGOT, 谷草转氨酶,
             天门冬氨酸氨基转移酶, 天冬氨酸氨基转移酶]}
  alt:
    {label: ALT, type: result, kind: current, section: Labs, units: *enzyme, usual: [2, 9000],
     loinc: [1742-6, 1743-4, 1744-2, 76625-3, 77144-4],
     names: [alanine aminotransferase, alanine transaminase, ALAT, SGPT, GPT, ALT/SGPT, 谷丙转氨酶, 丙氨酸氨基转移酶]}
  total_bilirubin:
    {label: Total bilirubin, type: result, kind: current, section: Labs, units: &bilirubin {µmol/L: 1, mg/dL: 17.1},
     usual: [1.5, 1000], loinc: [1975-2, 14631-6, 42719-5],
     names: [TBIL, TBILI, bilirubin total, 总胆红素]}
  gilbert_syndrome: {label: Gilbert's syndrome, type: yes_no, section: Labs}
  direct_bilirubin:
    {label: Direct bilirubin, type: result, kind: current, section: Labs, units: *bilirubin, usual: [0, 1000],
     loinc: [1968-7, 14629-0],
     names: [DBIL, DBILI, bilirubin direct, conjugated bilirubin, 直接胆红素]}
  creatinine:
    {label: Creatinine, type: result, kind: current, section: Labs, units: {µmol/L: 1, mg/dL: 88.4, mmol/L: 1000},
     above_zero: yes, usual: [15, 2000], loinc: [2160-0, 14682-9, 38483-4, 21232-4, 59826-8, 77140-2],
     names: [serum creatinine, Cr, SCr, CRE, CREA, CREAT, 肌酐, 血肌酐]}
  proteinuria_24h:
    {label: 24 h urine protein, type: result, kind: current, section: Labs, units: {g/24h: 1, mg/24h: 0.001},
     usual: [0.02, 40], loinc: [2889-4], specimens: [urine],
     names: [24 h protein, 24 h urine total protein, 24hUTP, 24小时尿蛋白, 24小时尿蛋白定量, 24h尿蛋白,
             24h尿蛋白定量],
     prompt: A spot protein-to-creatinine ratio is a different test.}
  inr:
    {label: INR, type: result, kind: current, section: Labs, above_zero: yes, usual: [0.5, 10],
     loinc: [6301-6, 34714-6], names: [PT-INR, international normalized ratio, 国际标准化比值]}
  aptt:
    {label: aPTT, type: result, kind: current, section: Labs, units: {s: 1}, above_zero: yes, usual: [10, 300],
     loinc: [14979-9, 3173-2],
     names: [activated partial thromboplastin time, 活化部分凝血活酶时间]}
  c3:
    {label: C3, type: result, kind: current, section: Labs, units: &complement {g/L: 1, mg/dL: 0.01}, usual: [0.05, 5],
     loinc: [4485-9], names: [complement C3, complement component C3, complement component C3c, 补体C3]}
  c4:
    {label: C4, type: result, kind: current, section: Labs, units: *complement, usual: [0.005, 2],
     loinc: [4498-2], names: [complement C4, complement component C4, complement component C4c, 补体C4]}
  wbc:
    {label: White cells, type: result, kind: current, section: Labs, units: &count {10^9/L: 1, 10^3/µL: 1, /µL: 0.001},
     usual: [0.05, 900], loinc: [6690-2, 26464-8],
     names: [WBC, WBC count, white blood cells, white blood cell count, leukocytes, 白细胞, 白细胞计数,
             total leukocyte count, total leucocyte count]}
  platelets:
    {label: Platelets, type: result, kind: current, section: Labs, units: *count, usual: [1, 3000],
     loinc: [777-3, 26515-7],
     names: [PLT, platelet count, 血小板, 血小板计数]}
  hemoglobin:
    {label: Hemoglobin, type: result, kind: current, section: Labs, units: {g/L: 1, g/dL: 10}, usual: [25, 250],
     loinc: [718-7, 20509-6],
     names: [Hb, HGB, haemoglobin, 血红蛋白, 血红蛋白浓度]}

  # A number is compared only with its own lab's limit, so these units are never converted.
  ana:
    {label: ANA, type: positive_negative, kind: current, section: Serology, positive_titer: 80,
     units: &antibody {IU/mL: 1, U/mL: 1, AU/mL: 1, RU/mL: 1, EU/mL: 1, kIU/L: 1, kU/L: 1, IU/L: 1, AI: 1, U: 1, CU: 1,
                       index: 1, ratio: 1, S/CO: 1, COI: 1},
     loinc: [5048-4, 8061-4, 33253-6, 42254-3],
     names: [antinuclear antibody, ANA direct, nuclear Ab, 抗核抗体]}
  anti_dsdna:
    {label: Anti-dsDNA, type: positive_negative, kind: current, section: Serology, positive_titer: 80, units: *antibody,
     loinc: [31348-6, 5130-0],
     names: [dsDNA, dsDNA Ab, DNA double strand Ab, DNA ds antibody, anti-dsDNA IgG, dsDNA IgG,
             抗双链DNA抗体, 抗dsDNA抗体]}
  anti_sm:
    {label: Anti-Sm, type: positive_negative, kind: current, section: Serology, positive_titer: 80, units: *antibody,
     loinc: [11090-8], names: [Smith extractable nuclear Ab, anti-Smith, anti-Sm IgG, Sm IgG, 抗Sm抗体]}
  hbsag:
    {label: HBsAg, type: positive_negative, kind: current, section: Serology,
     units: {IU/mL: 1, mIU/mL: 1, ng/mL: 1, S/CO: 1, COI: 1, index: 1},
     loinc: [5196-1, 5195-3, 58452-4, 63557-3, 75410-1],
     names: [hepatitis B surface antigen, hepatitis B virus surface Ag, hepatitis B surface Ag, hep B surface Ag,
             hep B sAg, HBs antigen, 乙肝病毒表面抗原, 乙肝表面抗原, 乙型肝炎表面抗原, 乙型肝炎病毒表面抗原]}
  hbv_dna:
    {label: HBV DNA, type: positive_negative, kind: current, section: Serology, nucleic_acid: yes,
     units: &viral_load {IU/mL: 1, copies/mL: 1, kIU/mL: 1, kIU/L: 1},
     loinc: [42595-9, 20442-0, 11258-1, 29610-3, 29615-2],
     names: [HBV-DNA, hepatitis B virus DNA, hepatitis B DNA, HBV viral load, HBV PCR, HBV DNA load, 乙肝病毒DNA, 乙型肝炎病毒DNA]}
  hcv_antibody:
    {label: HCV antibody, type: positive_negative, kind: current, section: Serology, units: *antibody,
     loinc: [13955-0, 16128-1],
     names: [anti-HCV, HCV Ab, hepatitis C antibody, hepatitis C virus antibody, hepatitis C virus Ab, hep C Ab,
             HCV IgG, HCV IgG antibody, 丙肝抗体, 丙型肝炎抗体, 丙型肝炎病毒抗体]}
  hcv_rna:
    {label: HCV RNA, type: positive_negative, kind: current, section: Serology, nucleic_acid: yes, units: *viral_load,
     loinc: [11011-4, 20416-4, 10676-5, 11259-9, 104715-8],
     names: [HCV-RNA, hepatitis C virus RNA, hepatitis C RNA, HCV viral load, HCV PCR, HCV RNA load, 丙肝病毒RNA, 丙型肝炎病毒RNA]}
  ebv_dna:
    {label: EBV DNA, type: positive_negative, kind: current, section: Serology, nucleic_acid: yes, units: *viral_load,
     loinc: [5002-1, 32585-2, 43730-1, 108217-1],
     names: [EBV-DNA, Epstein Barr virus DNA, EBV viral load, EBV PCR, EBV DNA load, EB病毒DNA, EB病毒核酸]}
  cmv_dna:
    {label: CMV DNA, type: positive_negative, kind: current, section: Serology, nucleic_acid: yes, units: *viral_load,
     loinc: [30246-3, 72493-0, 29604-6, 100675-8],
     names: [CMV-DNA, cytomegalovirus DNA, CMV viral load, CMV PCR, CMV DNA load, 巨细胞病毒DNA, 巨细胞病毒核酸]}
  pregnancy_test:
    {label: Pregnancy test, type: positive_negative, kind: current, section: Serology,
     units: {mIU/mL: 1, IU/L: 1, U/L: 1}, specimens: [blood, urine],
     loinc: [2106-3, 2110-5, 21198-7, 19080-1, 20415-6, 2112-1, 2118-8, 80384-1, 80385-8, 83086-9],
     names: [hCG, beta-hCG, β-hCG, b-hCG, total hCG, total beta-hCG, urine hCG, urine pregnancy test,
             human chorionic gonadotropin, 绒毛膜促性腺激素, choriogonadotropin,
             choriogonadotropin.beta subunit, hCG beta subunit, 妊娠试验, 尿妊娠试验, 人绒毛膜促性腺激素]}

  ecog:
    {label: ECOG, type: number, kind: current, section: Clinical state, whole: yes, max: 4, loinc: [89247-1],
     names: [ECOG performance status, ECOG PS, ECOG评分], prompt: "Performance status, 0 to 4."}
  karnofsky:
    {label: Karnofsky score, type: number, kind: current, section: Clinical state, whole: yes, max: 100, usual: [10, 100],
     loinc: [89243-0], names: [KPS, Karnofsky performance status, KPS评分, 卡氏评分], prompt: 0 to 100.}
  lansky:
    {label: Lansky score, type: number, kind: current, section: Clinical state, whole: yes, max: 100, usual: [10, 100],
     names: [Lansky performance status, Lansky评分], prompt: 0 to 100.}
  nyha:
    {label: NYHA class, type: number, kind: current, section: Clinical state, whole: yes, above_zero: yes, max: 4,
     names: [NYHA functional class, NYHA分级, NYHA心功能分级], prompt: 1 to 4.}
  dyspnea_grade:
    {label: Dyspnea grade, type: number, kind: current, section: Clinical state, whole: yes, max: 4, prompt: 0 to 4.}
  spo2_room_air:
    {label: SpO2 on room air, type: result, kind: current, section: Clinical state, units: {"%": 1}, max: 100,
     usual: [50, 100], loinc: [59408-5], names: [SpO2, oxygen saturation, 血氧饱和度],
     confirm: "Was it measured on room air?"}
  fit_for_apheresis:
    {label: Fit for apheresis, type: yes_no, kind: current, section: Clinical state, prompt: Veins and general state.}
  active_infection: {label: Active infection, type: yes_no, kind: current, section: Clinical state}
  other_protocol_barrier:
    {label: Other barrier in the full protocol, type: yes_no, kind: current, section: Clinical state,
     prompt: Answer no only when the investigator has gone through the full protocol for this step.}

formulas:
  creatinine_clearance:
    label: Creatinine clearance
    method: Cockcroft-Gault
    unit: mL/min
    is: (140 - age at creatinine) * weight in kg / (72 * creatinine in mg/dL) * (0.85 if sex is female else 1)
  body_surface_area:
    label: Body surface
    method: Mosteller
    unit: m²
    is: sqrt(height in cm * weight in kg / 3600)
