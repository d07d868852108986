# What is known of how laboratories report the tests in facts.yaml and panels.yaml.
#
# `low` and `high` say where a laboratory's limits of normal can lie, in `unit`. They are far wider than any real
# limits, since all they do is tell a limit that is in another unit.
#
# `resembles` says by which words a test of an unknown name may still be this one. Each item is a way to resemble it:
# every part between spaces must be in the name, in one of the spellings between bars. A LOINC code may stand for a
# word. Those listed are for forms of the test that are not read, such as a viral load given as a logarithm. The
# words after `but-not` rule that way out.
#
# `not_by` lists words, in lower case, for the methods whose results do not count as this test.
#
# `shared_names` are names that another test has too, as Neutrophils is both a count and a percentage. On a report such
# a name stands for this test only beside one of its units, or beside a name or a code that is this test's alone.
marrow_blasts: {not_by: [flow, mfc, fcm, mrd, immunophenotyp, 流式, 免疫分型]}
ast: &enzyme {unit: U/L, high: [5, 250]}
alt: *enzyme
total_bilirubin: {unit: µmol/L, high: [4, 100], shared_names: [bilirubin, TB, STB]}
direct_bilirubin: {unit: µmol/L, high: [1.5, 35], shared_names: [DB]}
creatinine: {unit: µmol/L, high: [15, 300]}
proteinuria_24h: {unit: g/24h, high: [0.02, 1], shared_names: [urine total protein, 尿蛋白定量, 尿总蛋白]}
inr: {high: [0.8, 1.9]}
aptt: {unit: s, high: [15, 70]}
c3: {unit: g/L, low: [0.2, 2], high: [0.6, 4]}
c4: {unit: g/L, low: [0.02, 0.5], high: [0.1, 1.5]}
wbc: {unit: 10^9/L, low: [1, 15], high: [5, 50]}
platelets: {unit: 10^9/L, low: [40, 300], high: [150, 900]}
hemoglobin: {unit: g/L, low: [60, 190], high: [90, 260]}

rbc: {unit: 10^12/L, low: [2, 5.5], high: [3.5, 8]}
hematocrit: {unit: "%", low: [20, 55], high: [30, 75]}
mcv: {unit: fL, low: [60, 105], high: [75, 130]}
mch: {unit: pg, low: [18, 36], high: [25, 45]}
mchc: {unit: g/L, low: [260, 350], high: [320, 400]}
rdw_cv: {unit: "%", high: [10, 25], shared_names: &rdw [RDW, red cell distribution width, 红细胞分布宽度, 红细胞体积分布宽度]}
rdw_sd: {unit: fL, high: [35, 70], shared_names: *rdw}
mpv: {unit: fL, high: [8, 16]}
anc:
  {unit: 10^9/L, low: [0.5, 7], high: [4, 30],
   shared_names: &neutrophils [neutrophils, neutrophil, neutrophil count, NEUT, NEU, 中性粒细胞]}
alc:
  {unit: 10^9/L, low: [0.4, 5], high: [2, 18],
   shared_names: &lymphocytes [lymphocytes, lymphocyte, lymphocyte count, lymphs, LYMPH, LYM, 淋巴细胞]}
monocyte_count: {unit: 10^9/L, high: [0.3, 4], shared_names: &monocytes [monocytes, monocyte, MONO, 单核细胞]}
eosinophil_count: {unit: 10^9/L, high: [0.2, 2], shared_names: &eosinophils [eosinophils, eosinophil, EOS, 嗜酸性粒细胞]}
basophil_count: {unit: 10^9/L, high: [0.02, 0.7], shared_names: &basophils [basophils, basophil, basos, BASO, 嗜碱性粒细胞]}
neutrophils_percent: {unit: "%", high: [30, 90], shared_names: *neutrophils}
lymphocytes_percent: {unit: "%", high: [20, 85], shared_names: *lymphocytes}
monocytes_percent: {unit: "%", high: [4, 25], shared_names: *monocytes}
eosinophils_percent: {unit: "%", high: [2, 15], shared_names: *eosinophils}
basophils_percent: {unit: "%", high: [0.5, 5], shared_names: *basophils}
reticulocytes_percent: {unit: "%", high: [1, 8], shared_names: [reticulocytes, 网织红细胞]}
alp: {unit: U/L, high: [40, 1000]}
ggt: {unit: U/L, high: [10, 300]}
ldh: {unit: U/L, high: [100, 2000]}
creatine_kinase: {unit: U/L, high: [50, 1000]}
amylase: {unit: U/L, high: [30, 500]}
lipase: {unit: U/L, high: [20, 500]}
indirect_bilirubin: {unit: µmol/L, high: [4, 60]}
total_protein: {unit: g/L, low: [35, 75], high: [55, 100], shared_names: [TP]}
albumin: {unit: g/L, low: [20, 45], high: [35, 65]}
globulin: {unit: g/L, low: [8, 30], high: [20, 55]}
sodium: {unit: mmol/L, low: [125, 140], high: [138, 155], shared_names: [Na, Na+]}
potassium: {unit: mmol/L, low: [2.5, 4.5], high: [4, 7], shared_names: [K, K+]}
chloride: {unit: mmol/L, low: [85, 105], high: [100, 120], shared_names: [Cl]}
bicarbonate: {unit: mmol/L, low: [12, 26], high: [20, 38], shared_names: [CO2, carbon dioxide, 二氧化碳]}
anion_gap: {unit: mmol/L, high: [8, 25]}
calcium: {unit: mmol/L, low: [1.7, 2.5], high: [2.2, 3.1], shared_names: [Ca]}
ionized_calcium: {unit: mmol/L, low: [0.8, 1.3], high: [1.1, 1.6], shared_names: [iCa]}
magnesium: {unit: mmol/L, low: [0.45, 0.95], high: [0.75, 1.4], shared_names: [Mg]}
phosphate: {unit: mmol/L, low: [0.5, 1.9], high: [1.1, 3], shared_names: [P]}
urea: {unit: mmol/L, high: [4, 12]}
bun: {unit: mmol/L, high: [4, 12]}
egfr: {unit: mL/min/1.73m², low: [30, 120], high: [60, 250]}
uric_acid: {unit: µmol/L, high: [200, 600], shared_names: [UA]}
glucose: {unit: mmol/L, low: [2, 5], high: [4.5, 12]}
hba1c: {unit: "%", high: [5, 8]}
upcr: {unit: mg/g, high: [50, 700]}
cholesterol: {unit: mmol/L, high: [3.5, 8], shared_names: [TC]}
hdl_cholesterol: {unit: mmol/L, low: [0.5, 2], high: [1, 5]}
ldl_cholesterol: {unit: mmol/L, high: [1.3, 5.5]}
triglycerides: {unit: mmol/L, high: [0.8, 3], shared_names: [TG]}
crp: {unit: mg/L, high: [0.9, 20]}
esr: {unit: mm/h, high: [5, 50]}
ferritin: {unit: µg/L, high: [50, 1000]}
procalcitonin: {unit: µg/L, high: [0.02, 2], shared_names: [PCT]}
igg: {unit: g/L, low: [1, 10], high: [5, 25]}
iga: {unit: g/L, high: [0.3, 8]}
igm: {unit: g/L, high: [0.4, 5]}
prothrombin_time: {unit: s, high: [10, 20], shared_names: [PT]}
thrombin_time: {unit: s, high: [12, 30], shared_names: [TT]}
fibrinogen: {unit: g/L, low: [1, 3], high: [3, 7]}
d_dimer: {unit: mg/L, high: [0.1, 2]}
d_dimer_feu: &dimer {unit: mg/L, high: [0.1, 2], shared_names: [D-dimer, D-二聚体]}
d_dimer_ddu: *dimer
lvef: {unit: "%", low: [40, 65], high: [60, 90]}
# Either may also be reported as measured, in liters or in mL/min/mmHg.
fev1: {shared_names: [FEV1]}
dlco: {shared_names: [DLCO]}
qtcf: {unit: ms, high: [400, 500]}

ana:
  negative_below_titer: yes
  resembles: [ana|antinuclear|anti-nuclear|抗核抗体]
anti_dsdna:
  resembles: [dsdna|ds-dna|双链dna, dna double]
anti_sm:
  resembles: [sm|smith anti|ab|antibody|抗体 but-not rnp|nrnp]
# A virus's name alone does not say what was measured, but its result must not be passed over.
hbsag:
  shared_names: &hbv [HBV, hepatitis B, hepatitis B virus, 乙肝病毒, 乙型肝炎病毒]
  resembles: [hbsag|hbs-ag|表面抗原|99385-7|7905-3|65633-0, hbv|hepatitis-b|hep-b surface|surf|s ag|antigen]
# A range that starts above zero is not that of a negative result: it is what the assay can measure, or a week of
# pregnancy.
hbv_dna:
  <<: &viral_load {low: [0, 0], high: [0, 10000]}
  shared_names: *hbv
  resembles:
    - hbv|hepatitis-b|hep-b|乙肝|乙型肝炎 dna|pcr|qpcr|naa|naat|nat|nucleic|load|vl|核酸|载量
    - hbv|hepatitis-b|hep-b|乙肝|乙型肝炎 quant|qnt|qn|quantitative|quantitation|quantification|log|定量
      but-not ab|ag|anti|antibody|antigen|sab|sag|surface|core|e|igg|igm|抗体|抗原|五项|两对半
    - 16934-2|23869-1|29900-8|32686-8|40459-0
hcv_antibody:
  shared_names: &hcv [HCV, hepatitis C, hepatitis C virus, 丙肝病毒, 丙型肝炎病毒]
  resembles: [hcv|hepatitis-c|hep-c|丙肝|丙型肝炎 ab|anti|antibody|antibodies|igg|抗体]
hcv_rna:
  <<: *viral_load
  shared_names: *hcv
  resembles:
    - hcv|hepatitis-c|hep-c|丙肝|丙型肝炎 rna|pcr|qpcr|naa|naat|nat|nucleic|load|vl|核酸|载量
    - hcv|hepatitis-c|hep-c|丙肝|丙型肝炎 quant|qnt|qn|quantitative|quantitation|quantification|log|定量
      but-not ab|ag|anti|antibody|antigen|core|igg|igm|抗体|抗原
    - 38180-6
ebv_dna:
  <<: *viral_load
  resembles: [ebv|epstein|eb病毒 dna|pcr|qpcr|naa|naat|nat|nucleic|load|vl|log|核酸|载量, 47982-4|100677-4|100678-2]
cmv_dna:
  <<: *viral_load
  resembles: [cmv|hcmv|cytomegalovirus|巨细胞 dna|pcr|qpcr|naa|naat|nat|nucleic|load|vl|log|核酸|载量, 5000-5|100676-6]
pregnancy_test:
  unit: IU/L
  low: [0, 2]
  high: [0, 30]
  negative_by_group: no
  resembles:
    - hcg|bhcg|betahcg|thcg|uhcg|upt|choriogonadotropin|chorionic|绒毛膜|绒促|早孕|妊娠试验
    - pregnancy|preg test|screen|serum|urine
    - 19180-9|20994-0|2107-1|2111-3|2113-9|55869-2
# Some assays of these two antibodies are `competitive`: they read lower the more there is. A range that starts above
# zero may be one of theirs, and a bare cut-off does not say which kind it is of.
anti_hbe:
  competitive: yes
  low: [0, 0]
  resembles: [hbeab|anti-hbe|e抗体]
anti_hbc:
  competitive: yes
  low: [0, 0]
  resembles: [hbcab|hbc|核心抗体|24113-3|31204-1, hbv|hepatitis-b|hep-b core]
anti_hbs:
  shared_names: *hbv
  resembles: [hbsab|anti-hbs|表面抗体, hbv|hepatitis-b|hep-b surface|surf|s ab|antibody]
hbeag:
  resembles: [hbeag|hbe-ag|e抗原]
hiv:
  not_by: [hiv quant, "hiv, quant", hiv (quant, hiv定量, hiv 定量]
  resembles: [hiv|艾滋|免疫缺陷病毒, immunodeficiency virus]
syphilis:
  resembles: [syphilis|treponema|treponemal|pallidum|reagin|fta|梅毒]
tb_test:
  resembles: [tuberculosis|tuberculin|quantiferon|qft|tspot|ppd|mantoux|结核, tb gold|spot|test|antigen|ag|screen|skin]
