# What is known of how laboratories report the tests in facts.yaml.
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
marrow_blasts: {not_by: [flow, mfc, fcm, mrd, immunophenotyp, 流式, 免疫分型]}
ast: &enzyme {unit: U/L, high: [5, 250]}
alt: *enzyme
total_bilirubin: {unit: µmol/L, high: [4, 100]}
direct_bilirubin: {unit: µmol/L, high: [1.5, 35]}
creatinine: {unit: µmol/L, high: [15, 300]}
proteinuria_24h: {unit: g/24h, high: [0.02, 1]}
inr: {high: [0.8, 1.9]}
aptt: {unit: s, high: [15, 70]}
c3: {unit: g/L, low: [0.2, 2], high: [0.6, 4]}
c4: {unit: g/L, low: [0.02, 0.5], high: [0.1, 1.5]}
wbc: {unit: 10^9/L, low: [1, 15], high: [5, 50]}
platelets: {unit: 10^9/L, low: [40, 300], high: [150, 900]}
hemoglobin: {unit: g/L, low: [60, 190], high: [90, 260]}

ana:
  negative_below_titer: yes
  resembles: [ana|antinuclear|anti-nuclear|抗核抗体]
anti_dsdna:
  resembles: [dsdna|ds-dna|双链dna, dna double]
anti_sm:
  resembles: [sm|smith anti|ab|antibody|抗体]
hbsag:
  resembles: [hbsag|hbs-ag|表面抗原|99385-7|7905-3|65633-0, hbv|hepatitis-b|hep-b surface|surf|s ag|antigen]
# A range that starts above zero is not that of a negative result: it is what the assay can measure, or a week of
# pregnancy.
hbv_dna:
  <<: &viral_load {low: [0, 0], high: [0, 10000]}
  resembles:
    - hbv|hepatitis-b|hep-b|乙肝|乙型肝炎 dna|pcr|qpcr|naa|naat|nat|nucleic|load|vl|核酸|载量
    - hbv|hepatitis-b|hep-b|乙肝|乙型肝炎 quant|qnt|qn|quantitative|quantitation|quantification|log|定量
      but-not ab|ag|anti|antibody|antigen|sab|sag|surface|core|e|igg|igm|抗体|抗原|五项|两对半
    - 16934-2|23869-1|29900-8|32686-8|40459-0
hcv_antibody:
  resembles: [hcv|hepatitis-c|hep-c|丙肝|丙型肝炎 ab|anti|antibody|antibodies|igg|抗体]
hcv_rna:
  <<: *viral_load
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
