# The everyday panels, and those of their tests that facts.yaml does not have. The keys are those of facts.yaml.
#
# A factor between mass and moles is the one that laboratories' tables print, and is taken as exact: calcium of
# 11 mg/dL is the 2.75 mmol/L that protocols quote beside it. Quantities that no factor relates are separate tests.
# A name that two tests share, such as Neutrophils, is not listed here but under `shared_names` in laboratory.yaml.

# Each panel's tests, in the order in which reports usually print them.
panels:
  Blood count:
    [wbc, rbc, hemoglobin, hematocrit, mcv, mch, mchc, rdw_cv, rdw_sd, platelets, mpv, neutrophils_percent,
     lymphocytes_percent, monocytes_percent, eosinophils_percent, basophils_percent, anc, alc, monocyte_count,
     eosinophil_count, basophil_count]
  Liver:
    [alt, ast, alp, ggt, total_bilirubin, direct_bilirubin, indirect_bilirubin, total_protein, albumin, globulin, ldh]
  Kidney and electrolytes:
    [sodium, potassium, chloride, bicarbonate, anion_gap, urea, bun, creatinine, egfr, uric_acid, glucose, calcium,
     magnesium, phosphate]
  Lipids: [cholesterol, triglycerides, hdl_cholesterol, ldl_cholesterol]
  Coagulation: [prothrombin_time, inr, aptt, thrombin_time, fibrinogen, d_dimer]
  Inflammation: [crp, esr, ferritin, procalcitonin]
  Immunology: [igg, iga, igm, c3, c4, ana, anti_dsdna, anti_sm]
  Viral serology: [hbsag, anti_hbs, hbeag, anti_hbe, anti_hbc, hcv_antibody, hiv, syphilis, tb_test]
  Viral load: [hbv_dna, hcv_rna, ebv_dna, cmv_dna]
  Urine protein: [proteinuria_24h, upcr]

facts:
  rbc:
    <<: &lab {type: result, kind: current, section: Labs}
    label: Red cells
    units: {10^12/L: 1, 10^6/µL: 1}
    usual: [0.5, 9]
    loinc: [789-8, 26453-1]
    names: [RBC count, red blood cells, red blood cell count, red cell count, erythrocytes, erythrocyte count, 红细胞,
            红细胞计数, 红细胞数, 红细胞数目]
  hematocrit:
    {<<: *lab, label: Hematocrit, units: {"%": 1, L/L: 100}, max: 100, usual: [8, 75], loinc: [4544-3, 20570-8],
     names: [HCT, haematocrit, PCV, packed cell volume, 红细胞压积, 红细胞比容, 血细胞比容, 红细胞比积]}
  mcv:
    {<<: *lab, label: MCV, units: {fL: 1}, usual: [45, 150], loinc: [787-2, 30428-7],
     names: [mean corpuscular volume, mean cell volume, 平均红细胞体积, 红细胞平均体积, 平均红细胞容积]}
  mch:
    {<<: *lab, label: MCH, units: {pg: 1}, usual: [12, 50], loinc: [785-6, 28539-5],
     names: [mean corpuscular hemoglobin, mean corpuscular haemoglobin, mean cell hemoglobin, mean cell haemoglobin,
             平均血红蛋白量, 平均血红蛋白含量, 平均红细胞血红蛋白量, 平均红细胞血红蛋白含量]}
  mchc:
    {<<: *lab, label: MCHC, units: &protein {g/L: 1, g/dL: 10}, usual: [220, 420], loinc: [786-4, 28540-3],
     names: [mean corpuscular hemoglobin concentration, mean corpuscular haemoglobin concentration,
             mean cell hemoglobin concentration, mean cell haemoglobin concentration, 平均血红蛋白浓度,
             平均红细胞血红蛋白浓度]}
  rdw_cv:
    {<<: &percent {<<: *lab, units: {"%": 1}, max: 100}, label: RDW-CV, usual: [8, 40], loinc: [788-0, 30385-9],
     names: [红细胞分布宽度CV, 红细胞分布宽度变异系数, 红细胞体积分布宽度CV]}
  rdw_sd:
    {<<: *lab, label: RDW-SD, units: {fL: 1}, usual: [25, 120], loinc: [21000-5, 30384-2],
     names: [红细胞分布宽度SD, 红细胞分布宽度标准差, 红细胞体积分布宽度SD]}
  mpv:
    {<<: *lab, label: MPV, units: {fL: 1}, usual: [4, 18], loinc: [32623-1, 28542-9],
     names: [mean platelet volume, platelet mean volume, 平均血小板体积, 血小板平均体积]}
  neutrophils_percent:
    {<<: *percent, label: Neutrophils %, usual: [0, 100], loinc: [770-8, 26511-6, 23761-0],
     names: [neutrophil %, NEUT%, NEU%, NE%, "% neutrophils", neutrophils/100 leukocytes, 中性粒细胞%, 中性粒细胞百分比,
             中性粒细胞百分数, 中性粒细胞比率, 中性粒细胞比例]}
  lymphocytes_percent:
    {<<: *percent, label: Lymphocytes %, usual: [0, 100], loinc: [736-9, 26478-8],
     names: [lymphocyte %, LYMPH%, LYM%, LY%, "% lymphocytes", lymphocytes/100 leukocytes, 淋巴细胞%, 淋巴细胞百分比,
             淋巴细胞百分数, 淋巴细胞比率, 淋巴细胞比例]}
  monocytes_percent:
    {<<: *percent, label: Monocytes %, usual: [0, 90], loinc: [5905-5, 26485-3],
     names: [monocyte %, MONO%, MON%, MO%, "% monocytes", monocytes/100 leukocytes, 单核细胞%, 单核细胞百分比,
             单核细胞百分数, 单核细胞比率, 单核细胞比例]}
  eosinophils_percent:
    {<<: *percent, label: Eosinophils %, usual: [0, 90], loinc: [713-8, 26450-7],
     names: [eosinophil %, EOS%, EO%, "% eosinophils", eosinophils/100 leukocytes, 嗜酸性粒细胞%, 嗜酸性粒细胞百分比,
             嗜酸性粒细胞百分数, 嗜酸性粒细胞比率, 嗜酸性粒细胞比例, 嗜酸粒细胞百分比]}
  basophils_percent:
    {<<: *percent, label: Basophils %, usual: [0, 40], loinc: [706-2, 30180-4],
     names: [basophil %, BASO%, BAS%, BA%, "% basophils", basophils/100 leukocytes, 嗜碱性粒细胞%, 嗜碱性粒细胞百分比,
             嗜碱性粒细胞百分数, 嗜碱性粒细胞比率, 嗜碱性粒细胞比例, 嗜碱粒细胞百分比]}
  anc:
    {<<: &count {<<: *lab, units: {10^9/L: 1, 10^3/µL: 1, /µL: 0.001}}, label: Neutrophil count, usual: [0, 90],
     loinc: [751-8, 26499-4],
     names: [absolute neutrophil count, absolute neutrophils, neutrophils absolute, neutrophils abs, abs neutrophils,
             "neutrophils#", "NEUT#", "NEU#", "NE#", 中性粒细胞绝对值, 中性粒细胞计数, 中性粒细胞数, 中性粒细胞数目,
             中性粒细胞绝对数]}
  alc:
    {<<: *count, label: Lymphocyte count, usual: [0, 500], loinc: [731-0, 26474-7],
     names: [absolute lymphocyte count, absolute lymphocytes, lymphocytes absolute, lymphs absolute, lymphocytes abs,
             abs lymphocytes, "lymphocytes#", "LYMPH#", "LYM#", "LY#", 淋巴细胞绝对值, 淋巴细胞计数, 淋巴细胞数,
             淋巴细胞数目, 淋巴细胞绝对数]}
  monocyte_count:
    {<<: *count, label: Monocyte count, usual: [0, 50], loinc: [742-7, 26484-6],
     names: [absolute monocyte count, absolute monocytes, monocytes absolute, monocytes abs, "monocytes#", "MONO#",
             "MON#", "MO#", 单核细胞绝对值, 单核细胞计数, 单核细胞数, 单核细胞数目]}
  eosinophil_count:
    {<<: *count, label: Eosinophil count, usual: [0, 50], loinc: [711-2, 26449-9],
     names: [absolute eosinophil count, absolute eosinophils, eosinophils absolute, eos absolute, eosinophils abs,
             "eosinophils#", "EOS#", "EO#", 嗜酸性粒细胞绝对值, 嗜酸性粒细胞计数, 嗜酸性粒细胞数, 嗜酸性粒细胞数目]}
  basophil_count:
    {<<: *count, label: Basophil count, usual: [0, 20], loinc: [704-7, 26444-0],
     names: [absolute basophil count, absolute basophils, basophils absolute, baso absolute, basophils abs,
             "basophils#", "BASO#", "BAS#", "BA#", 嗜碱性粒细胞绝对值, 嗜碱性粒细胞计数, 嗜碱性粒细胞数,
             嗜碱性粒细胞数目]}
  reticulocytes_percent:
    {<<: *percent, label: Reticulocytes %, usual: [0, 50], loinc: [4679-7, 17849-1],
     names: [RET%, retic %, 网织红细胞百分比, 网织红细胞比率]}

  alp:
    {<<: &enzyme {<<: *lab, units: {U/L: 1, IU/L: 1, µkat/L: 60}}, label: ALP, usual: [5, 5000], loinc: [6768-6],
     names: [alkaline phosphatase, alk phos, ALKP, AKP, 碱性磷酸酶]}
  ggt:
    {<<: *enzyme, label: GGT, usual: [2, 5000], loinc: [2324-2],
     names: [gamma-glutamyl transferase, gamma-glutamyl transpeptidase, gamma GT, γ-GT, GGTP, γ-谷氨酰转移酶,
             γ-谷氨酰基转移酶, γ-谷氨酰转肽酶, 谷氨酰转肽酶, 谷氨酰转移酶]}
  ldh:
    {<<: *enzyme, label: LDH, usual: [30, 30000], loinc: [2532-0, 14804-9, 14805-6],
     names: [lactate dehydrogenase, lactic dehydrogenase, LD, 乳酸脱氢酶]}
  creatine_kinase:
    {<<: *enzyme, label: Creatine kinase, usual: [5, 100000], loinc: [2157-6], names: [CK, CPK, 肌酸激酶]}
  amylase: {<<: *enzyme, label: Amylase, usual: [3, 10000], loinc: [1798-8], names: [AMY, 淀粉酶]}
  lipase: {<<: *enzyme, label: Lipase, usual: [2, 30000], loinc: [3040-3], names: [脂肪酶]}
  indirect_bilirubin:
    {<<: *lab, label: Indirect bilirubin, units: {µmol/L: 1, mg/dL: 17.1}, usual: [0, 800], loinc: [1971-1],
     names: [IBIL, bilirubin indirect, unconjugated bilirubin, 间接胆红素]}
  total_protein:
    {<<: *lab, label: Total protein, units: *protein, usual: [20, 160], loinc: [2885-2], names: [protein total, 总蛋白]}
  albumin: {<<: *lab, label: Albumin, units: *protein, usual: [8, 65], loinc: [1751-7, 61151-7, 61152-5],
            names: [ALB, 白蛋白]}
  globulin:
    {<<: *lab, label: Globulin, units: *protein, usual: [7, 130], loinc: [10834-0],
     names: [GLB, GLOB, GLO, globulin total, 球蛋白]}

  sodium:
    {<<: &ion {<<: *lab, units: {mmol/L: 1, mEq/L: 1}}, label: Sodium, usual: [100, 185], loinc: [2951-2, 2947-0],
     names: [钠, 钠离子]}
  potassium: {<<: *ion, label: Potassium, usual: [1.5, 9], loinc: [2823-3, 6298-4], names: [钾, 钾离子]}
  chloride: {<<: *ion, label: Chloride, usual: [60, 145], loinc: [2075-0, 2069-3], names: [氯, 氯离子, 氯化物]}
  bicarbonate:
    {<<: *ion, label: Bicarbonate, usual: [3, 55], loinc: [2028-9, 1963-8],
     names: [HCO3, total CO2, CO2 total, TCO2, carbon dioxide total, 碳酸氢根, 碳酸氢盐, 总二氧化碳, 二氧化碳结合力],
     prompt: Bicarbonate or total CO2 in a chemistry panel.}
  anion_gap: {<<: *ion, label: Anion gap, usual: [0, 50], loinc: [33037-3], names: [阴离子间隙]}
  calcium:
    {<<: *lab, label: Calcium, units: &calcium {mmol/L: 1, mg/dL: 0.25, mEq/L: 0.5}, usual: [1.4, 4.5],
     loinc: [17861-6, 2000-8], names: [total calcium, calcium total, 钙, 总钙],
     prompt: "Total calcium as measured, neither ionized nor corrected for albumin."}
  ionized_calcium:
    {<<: *lab, label: Ionized calcium, units: *calcium, usual: [0.5, 2], loinc: [1994-3, 17864-0],
     names: [calcium ionized, ionised calcium, calcium ionised, free calcium, 离子钙, 游离钙]}
  magnesium:
    {<<: *lab, label: Magnesium, units: {mmol/L: 1, mg/dL: 0.4114, mEq/L: 0.5}, usual: [0.2, 4],
     loinc: [19123-9, 2601-3], names: [镁]}
  phosphate:
    {<<: *lab, label: Phosphate, units: {mmol/L: 1, mg/dL: 0.323}, usual: [0.1, 6], loinc: [2777-1, 14879-1],
     names: [phosphorus, inorganic phosphate, inorganic phosphorus, PHOS, 磷, 无机磷]}
  urea:
    {<<: *lab, label: Urea, units: {mmol/L: 1, mg/dL: 0.1665}, usual: [0.4, 90], loinc: [22664-7, 3091-6], names: [blood urea, 尿素],
     prompt: Urea nitrogen (BUN) is a different test.}
  bun:
    {<<: *lab, label: Urea nitrogen, units: {mmol/L: 1, mg/dL: 0.357}, usual: [0.4, 90],
     loinc: [3094-0, 6299-2, 14937-7], names: [blood urea nitrogen, 尿素氮]}
  egfr:
    {<<: *lab, label: eGFR, units: {mL/min/1.73m²: 1}, usual: [1, 250], loinc: [33914-3, 62238-1, 98979-8],
     names: [estimated GFR, GFR estimated, estimated glomerular filtration rate, eGFR CKD-EPI, eGFR CKD-EPI 2021, eGFRcr,
             估算肾小球滤过率, 估算的肾小球滤过率, 肾小球滤过率估算值],
     prompt: As the laboratory reports it.}
  uric_acid:
    {<<: *lab, label: Uric acid, units: {µmol/L: 1, mg/dL: 59.48, mmol/L: 1000}, usual: [10, 2000],
     loinc: [3084-1, 14933-6], names: [urate, 尿酸]}
  glucose:
    {<<: *lab, label: Glucose, units: {mmol/L: 1, mg/dL: 0.0555}, usual: [1, 60],
     loinc: [2345-7, 2339-0, 14749-6, 1558-6],
     names: [GLU, blood glucose, fasting glucose, glucose fasting, random glucose, 葡萄糖, 血糖, 空腹血糖]}
  hba1c:
    {<<: *percent, label: HbA1c, usual: [3, 20], loinc: [4548-4],
     names: [hemoglobin A1c, haemoglobin A1c, A1c, glycated hemoglobin, 糖化血红蛋白]}
  upcr:
    {<<: *lab, label: Urine protein/creatinine ratio, specimens: [urine], usual: [10, 40000], loinc: [2890-2],
     units: {mg/g: 1, g/g: 1000, mg/mg: 1000, mg/mmol: 8.84, g/mol: 8.84},
     names: [protein/creatinine ratio, urine protein/creatinine, urine protein to creatinine ratio, 尿蛋白/肌酐比值,
             尿蛋白/肌酐, 尿蛋白肌酐比]}

  cholesterol:
    {<<: &sterol {<<: *lab, units: {mmol/L: 1, mg/dL: 0.0259}}, label: Total cholesterol, usual: [0.8, 25],
     loinc: [2093-3, 14647-2], names: [cholesterol total, CHOL, TCHO, 总胆固醇, 胆固醇]}
  hdl_cholesterol:
    {<<: *sterol, label: HDL cholesterol, usual: [0.1, 5], loinc: [2085-9, 14646-4],
     names: [HDL, HDL-C, cholesterol in HDL, 高密度脂蛋白胆固醇, 高密度脂蛋白]}
  ldl_cholesterol:
    {<<: *sterol, label: LDL cholesterol, usual: [0.1, 20], loinc: [2089-1, 13457-7, 18262-6],
     names: [LDL, LDL-C, cholesterol in LDL, 低密度脂蛋白胆固醇, 低密度脂蛋白]}
  triglycerides:
    {<<: *lab, label: Triglycerides, units: {mmol/L: 1, mg/dL: 0.0113}, usual: [0.1, 60], loinc: [2571-8, 14927-8],
     names: [triglyceride, TRIG, 甘油三酯, 三酰甘油]}

  crp:
    {<<: *lab, label: CRP, units: {mg/L: 1, mg/dL: 10}, usual: [0, 600], loinc: [1988-5, 30522-7],
     names: [C-reactive protein, hs-CRP, high-sensitivity CRP, C反应蛋白, 超敏C反应蛋白]}
  esr:
    {<<: *lab, label: ESR, units: {mm/h: 1}, usual: [0, 160], loinc: [4537-7, 30341-2],
     names: [erythrocyte sedimentation rate, sedimentation rate, sed rate, 血沉, 红细胞沉降率]}
  ferritin:
    {<<: *lab, label: Ferritin, units: {µg/L: 1, ng/mL: 1}, usual: [1, 100000], loinc: [2276-4], names: [FERR, 铁蛋白]}
  procalcitonin:
    {<<: *lab, label: Procalcitonin, units: {µg/L: 1, ng/mL: 1}, usual: [0, 500], loinc: [33959-8], names: [降钙素原]}
  igg:
    {<<: &immunoglobulin {<<: *lab, units: {g/L: 1, mg/dL: 0.01}}, label: IgG, usual: [0.3, 120], loinc: [2465-3],
     names: [immunoglobulin G, 免疫球蛋白G]}
  iga: {<<: *immunoglobulin, label: IgA, usual: [0, 90], loinc: [2458-8], names: [immunoglobulin A, 免疫球蛋白A]}
  igm: {<<: *immunoglobulin, label: IgM, usual: [0, 90], loinc: [2472-9], names: [immunoglobulin M, 免疫球蛋白M]}

  prothrombin_time:
    {<<: &time {<<: *lab, units: {s: 1}, above_zero: yes}, label: Prothrombin time, usual: [7, 150],
     loinc: [5902-2], names: [protime, 凝血酶原时间]}
  thrombin_time: {<<: *time, label: Thrombin time, usual: [8, 240], loinc: [3243-3], names: [凝血酶时间]}
  fibrinogen:
    {<<: *lab, label: Fibrinogen, units: {g/L: 1, mg/dL: 0.01}, usual: [0.2, 15], loinc: [3255-7],
     names: [FIB, 纤维蛋白原]}
  # The same specimen reads about twice as high in FEU as in DDU, but no exact factor holds between assays.
  d_dimer:
    {<<: *lab, label: D-dimer, units: &dimer {mg/L: 1, µg/mL: 1, µg/L: 0.001, ng/mL: 0.001}, usual: [0, 150],
     names: [D-二聚体], prompt: For a report that says neither FEU nor DDU.}
  d_dimer_feu:
    {<<: *lab, label: D-dimer (FEU), usual: [0, 150], loinc: [48065-7], names: [fibrin D-dimer FEU, D-二聚体(FEU)],
     units: {mg/L FEU: 1, µg/mL FEU: 1, µg/L FEU: 0.001, ng/mL FEU: 0.001, <<: *dimer}}
  d_dimer_ddu:
    {<<: *lab, label: D-dimer (DDU), usual: [0, 75], loinc: [48066-5], names: [fibrin D-dimer DDU, D-二聚体(DDU)],
     units: {mg/L DDU: 1, µg/mL DDU: 1, µg/L DDU: 0.001, ng/mL DDU: 0.001, <<: *dimer}}

  # A number is compared only with its own lab's limit, so these units are never converted.
  anti_hbs:
    <<: &serology
      type: positive_negative
      kind: current
      section: Serology
      units: {S/CO: 1, COI: 1, index: 1, ratio: 1, IU/mL: 1, mIU/mL: 1, IU/L: 1, U/mL: 1, AU/mL: 1, PEIU/mL: 1, NCU/mL: 1}
    label: Anti-HBs
    loinc: [22322-2, 10900-9, 16935-9, 5193-8]
    names: [HBsAb, hepatitis B surface antibody, hepatitis B surface Ab, hepatitis B virus surface Ab, hep B surface Ab,
            抗HBs, 乙肝表面抗体, 乙肝病毒表面抗体, 乙型肝炎表面抗体, 乙型肝炎病毒表面抗体]
  hbeag:
    {<<: *serology, label: HBeAg, loinc: [13954-3],
     names: [hepatitis B e antigen, hepatitis B e Ag, hepatitis B virus e Ag, hep B e Ag, 乙肝e抗原, 乙肝病毒e抗原,
             乙型肝炎e抗原, 乙型肝炎病毒e抗原]}
  anti_hbe:
    {<<: *serology, label: Anti-HBe, loinc: [13953-5, 22320-6],
     names: [HBeAb, hepatitis B e antibody, hepatitis B e Ab, hepatitis B virus e Ab, hep B e Ab, 抗HBe, 乙肝e抗体,
             乙肝病毒e抗体, 乙型肝炎e抗体, 乙型肝炎病毒e抗体]}
  anti_hbc:
    {<<: *serology, label: Anti-HBc, loinc: [13952-7, 16933-4],
     names: [HBcAb, anti-HBc total, total anti-HBc, hepatitis B core antibody, hepatitis B core antibody total,
             hepatitis B core Ab, hepatitis B core Ab total, hepatitis B virus core Ab, hep B core Ab,
             hep B core Ab total, 抗HBc, 乙肝核心抗体, 乙肝病毒核心抗体, 乙型肝炎核心抗体, 乙型肝炎病毒核心抗体],
     prompt: Total antibody. IgM alone is a different test.}
  hiv:
    {<<: *serology, label: HIV, loinc: [56888-1, 7918-6, 31201-7],
     names: [HIV antibody, HIV Ab, anti-HIV, HIV Ag/Ab, HIV Ab/Ag, HIV Ag/Ab combo, HIV 1/2 antibody, HIV 1/2 Ab,
             HIV 1+2 Ab, HIV 1/2 Ag/Ab, HIV 1+2 Ab+HIV1 p24 Ag, HIV antigen/antibody, HIV抗体, HIV抗原抗体, 抗HIV, 艾滋病抗体,
             艾滋病毒抗体, 人类免疫缺陷病毒抗体, 人免疫缺陷病毒抗体, 人类免疫缺陷病毒抗原抗体],
     prompt: "Antibody, or antigen and antibody."}
  syphilis:
    {<<: *serology, label: Syphilis, positive_titer: 80, loinc: [22587-0, 47236-5, 24110-9, 20507-0, 31147-2],
     names: [syphilis antibody, syphilis Ab, syphilis serology, Treponema pallidum antibody, Treponema pallidum Ab,
             treponemal antibody, anti-TP, TP-Ab, TPPA, TPHA, RPR, VDRL, 梅毒抗体, 梅毒螺旋体抗体, 梅毒螺旋体特异性抗体,
             梅毒特异性抗体]}
  tb_test:
    {<<: *serology, label: Tuberculosis test, units: {IU/mL: 1, pg/mL: 1}, loinc: [71773-6, 45323-3],
     names: [IGRA, TB-IGRA, interferon gamma release assay, QuantiFERON, QuantiFERON-TB Gold, QuantiFERON-TB Gold Plus,
             T-SPOT, T-SPOT.TB, 结核感染T细胞, 结核感染T细胞检测, γ-干扰素释放试验]}

  lvef:
    {<<: &function {type: result, kind: current, section: Clinical state, units: {"%": 1}}, label: LVEF, max: 100,
     usual: [10, 90], loinc: [10230-1],
     names: [left ventricular ejection fraction, ejection fraction, 左室射血分数, 左心室射血分数]}
  fev1:
    {<<: *function, label: FEV1 % predicted, usual: [10, 160], loinc: [20152-5], names: [FEV1 % pred, FEV1占预计值百分比],
     prompt: "As a percentage of the predicted value, not of the vital capacity."}
  dlco:
    {<<: *function, label: DLCO % predicted, usual: [10, 160], names: [DLCO % pred, DLCO占预计值百分比],
     prompt: As a percentage of the predicted value.}
  qtcf:
    {<<: *function, label: QTcF, units: {ms: 1}, above_zero: yes, usual: [280, 700],
     names: [QTcF interval, QTc Fridericia, QTcF间期], prompt: By Fridericia's formula. Bazett's does not count.}
