# How drugs are recognized and classed. Every scalar is read as text, and names match in any letter case.
# docs/protocols.md describes the keys of `classes` and `drugs`, which a protocol may add to.
#
#   classes      What a rule can ask about. Here a class ignores local routes unless it has `every_route`.
#   qualifiers   Words dropped from either end of a typed name before it is looked up again.
#   regimens     What tells a regimen from a drug or a product.
#   drugs        Those that have a dose or parts. `equivalent_mg` is the dose that equals 5 mg of prednisone.
#
# All other drugs take one line each, which is quicker to load: see classed_drugs.yaml, everyday_drugs.yaml and
# combination_products.yaml.
#
# The classes from `chemotherapy` down are for a site's own criteria. A drug of theirs that acts on immunity must also
# have its place among the first six, if only under `possibly`, or rules on those six would pass over it.
#
# Sources put betamethasone at 0.6 to 0.75 mg. The smaller figure turns a dose into more prednisone, so a washout is
# never cleared on a dose that another table would put over the limit.
#
# An unrecognized drug is put before a person, while a wrong class decides silently. So these are left out on purpose:
# abbreviations with two meanings (AZA, AZT, CTX, EPO, MP, MPA, PRED, TAC, RTX), brands that are another drug in another
# country or pack (Flomax is an NSAID in Italy), cold remedies whose contents differ by maker, and brands of an ointment
# or eye drop whose drug would count if its row had no route. No name stands under two drugs.

classes:
  glucocorticoid: {label: glucocorticoid, needs_route: yes, reference: prednisone}
  antimalarial: {label: antimalarial}
  immunosuppressant: {label: immunosuppressant}
  nsaid: {label: NSAID}
  b_cell_biologic: {label: B-cell biologic, seldom_left_out: yes}
  other_biologic: {label: non-B-cell biologic, seldom_left_out: yes}
  investigational: {label: investigational drug, marked_on_rows: yes}
  chemotherapy: {label: chemotherapy}
  tki: {label: tyrosine kinase inhibitor}
  cd19_directed: {label: CD19-directed therapy}
  cancer_antibody: {label: anticancer antibody}
  checkpoint_inhibitor: {label: checkpoint inhibitor}
  proteasome_inhibitor: {label: proteasome inhibitor}
  imid: {label: IMiD}
  growth_factor: {label: growth factor}
  anticoagulant: {label: anticoagulant}
  immunoglobulin: {label: immunoglobulin}
  live_vaccine: {label: live vaccine, every_route: yes}
  other: {label: other drug}

# Salts and systemic dosage forms.
qualifiers: [
  acetate, anhydrous, benzoate, besilate, besylate, bisulfate, bitartrate, bromide, calcium, carbonate, chloride,
  citrate, dihydrate, dihydrochloride, dimeglumine, diphosphate, disodium, fumarate, HBr, HCl, hemihydrate, hyclate,
  hydrobromide, hydrochloride, lactate, magnesium, malate, maleate, meglumine, mesilate, mesylate, monohydrate,
  nitrate, oxalate, phosphate, potassium, propanediol, sodium, succinate, sulfate, sulphate, tartrate, tosylate,
  trihydrate, liposomal, liposome, recombinant, recombinant human,
  tablet, tablets, tab, tabs, capsule, capsules, caps, granules, sachet, sachets, syrup, elixir, injection,
  for injection, injectable, pen, FlexPen, FlexTouch, KwikPen, SoloStar, infusion, oral solution, oral suspension,
  suspension, chewable, dispersible, effervescent, orodispersible, ODT, film-coated, enteric-coated, gastro-resistant,
  controlled-release, delayed-release, extended-release, immediate-release, modified-release, prolonged-release,
  slow-release, sustained-release, ER, LA, MR, SR, XL, XR,
  醋酸, 碳酸, 硫酸, 盐酸, 磷酸, 硝酸, 乳酸, 草酸, 枸橼酸, 马来酸, 富马酸, 苯磺酸, 苯甲酸, 甲磺酸, 甲苯磺酸, 酒石酸, 重酒石酸, 琥珀酸, 苹果酸, 氢溴酸, 乳糖酸, 门冬氨酸, 乙磺酸, 磷酸钠,
  琥珀酸钠, 二钠, 钠, 钾, 钙, 镁, 重组, 重组人, 脂质体,
  片, 分散片, 肠溶, 缓释, 控释, 咀嚼片, 泡腾片, 口崩片, 口腔崩解片, 薄膜衣片, 胶囊, 软胶囊, 胶丸, 丸, 滴丸, 颗粒, 冲剂, 散, 合剂, 糖浆, 口服液, 口服溶液, 混悬液, 口服混悬液, 干混悬剂,
  注射液, 注射剂, 注射用, 针, 粉针, 冻干, 氯化钠注射液, 葡萄糖注射液,
]

# With one of these qualifiers, a drug that has `depot_names` is a depot too, however the rest of it is spelled.
depot_qualifiers: [
  acetate, suspension, extended-release, prolonged-release, slow-release, sustained-release, LA, liposomal, liposome,
  醋酸, 混悬液, 混悬剂, 缓释, 脂质体,
]

# What tells one maker's recipe from another, in brackets after a Chinese name. After a cancer drug, TP is a regimen.
recipe_marks: [I, II, III, 18AA, 18AA-I, 18AA-II, 9AA, 3AA, TP, TPF, TPF-D, SP, C8-24, CHO细胞, pH4]

# These are dropped only from a drug that is in no class, or whose class asks for the route, and so is a strength such
# as 1%. A row without a route is taken as systemic, so to drop "cream" from another drug would make a cream count. The
# letters in the first line may also be a regimen, as in rituximab-CAP.
doubtful_qualifiers: [
  cap, CR, DR, IR,
  cream, ointment, gel, lotion, foam, shampoo, paste, powder, solution, liquid, emulsion, patch, patches, drops,
  eye drops, eye drop, eye ointment, ear drops, ophthalmic solution, ophthalmic suspension, ophthalmic ointment,
  spray, nasal spray, inhaler, HFA, MDI, Accuhaler, Diskus, Ellipta, Evohaler, HandiHaler, Respimat, Turbohaler,
  Turbuhaler, nebules, nebuliser solution, nebulizer solution, inhalation solution, mouthwash, mouth rinse, lozenge,
  lozenges, troche, suppository, suppositories, enema, pessary,
  乳膏, 软膏, 膏, 凝胶, 洗剂, 溶液, 乳剂, 混悬剂, 粉, 粉剂, 贴, 贴剂, 贴片, 透皮贴剂, 滴剂, 滴眼液, 眼膏, 眼用凝胶, 滴耳液, 滴鼻液, 喷雾剂, 鼻喷雾剂, 鼻喷剂, 气雾剂, 吸入气雾剂,
  吸入剂, 粉吸入剂, 粉雾剂, 吸入粉雾剂, 吸入用, 吸入溶液, 雾化吸入溶液, 雾化液, 含漱液, 漱口液, 含片, 栓, 灌肠剂, 灌肠液,
]

# A regimen is never recognized, since its drugs each have days and a dose of their own. Several names joined by "/" or
# "+" are a regimen if one is of these `classes`, and otherwise a product. A row with one of these `names` in it stays
# possibly in all of `classes` and `supportive_classes`, whatever class it is given.
regimens:
  classes: [immunosuppressant, b_cell_biologic, other_biologic, chemotherapy, tki, cd19_directed, cancer_antibody,
            checkpoint_inhibitor, proteasome_inhibitor, imid]
  supportive_classes: [glucocorticoid, growth_factor]
  names: [
    regimen, chemo, dex, dexa, pred, 方案, 化疗,
    CHOP, RCHOP, CHOEP, miniCHOP, CHP, CDOP, CEOP, COP, CVP, EPOCH, DHAP, DHAX, ESHAP, GDP, GemOx, ICE, BR, FCR, R2,
    ABVD, BEACOPP, BEAM, CODOX, IVAC, CVAD, hyperCVAD, HCVAD, CVD, POMP, VP, VDP, VIP, VCP, VDCP, VDLP, VDLD, VICP, VILP,
    VDCLP, VICLP, CVDLP, DVLP, CAM, CAML, MOpAD, FLAG, CLAG, CAG, MEC, FC, FluCy,
    Vd, Rd, Kd, Pd, VRd, RVd, VCd, VTd, VMP, KRd, KPd, DRd, DVd, DPd, DVRd, IRd, PAD, VAD, CyBorD, DCEP, PACE,
  ]

drugs:
  # The glucocorticoids that have an equivalent dose. Every injection of triamcinolone or cortisone is a depot.
  prednisone:
    class: glucocorticoid
    equivalent_mg: 5
    names: [Deltasone, Rayos, Lodotra, 泼尼松, 强的松, Sterapred, Prednisone Intensol, 去氢可的松]
  triamcinolone:
    class: glucocorticoid
    equivalent_mg: 4
    depot: yes
    names: [triamcinolone acetonide, 曲安西龙, 曲安奈德, triamcinolone hexacetonide, triamcinolone diacetate, Kenalog,
      Kenacort, Adcortyl, Aristospan, Lederspan, Zilretta, 己曲安奈德, 康宁克通, 康宁克通-A]
  cortisone: {class: glucocorticoid, equivalent_mg: 25, depot: yes, names: [可的松, Cortone Acetate]}
  deflazacort: {class: glucocorticoid, equivalent_mg: 6, names: [Emflaza, Calcort, 地夫可特]}
  prednisolone:
    class: glucocorticoid
    equivalent_mg: 5
    names: [Orapred, Prelone, Millipred, Deltacortril, 泼尼松龙, 强的松龙, 氢化泼尼松, Pediapred, Prednesol, Pevanti, Pred Forte,
      Predsol, Predfoam, 百力特]
    depot_names: [Deltastab, prednisolone tebutate]
  methylprednisolone:
    class: glucocorticoid
    equivalent_mg: 4
    names: [Medrol, Medrone, Solu-Medrol, Solumedrol, Solu-Medrone, 甲泼尼龙, 甲基泼尼松龙, 甲基强的松龙, 甲强龙, 美卓乐, methylpred,
      Medrol Dosepak, 甲泼尼松龙, 米乐松, 尤金]
    depot_names: [Depo-Medrol, Depomedrol, Depo-Medrone, Depomedrone, depot methylprednisolone,
      methylprednisolone depot]
  dexamethasone:
    class: glucocorticoid
    equivalent_mg: 0.75
    names: [Decadron, Hemady, 地塞米松, Dexasone, Neofordex, Maxidex, 氟美松]
    depot_names: [dexamethasone palmitate, Decadron-LA, Limethason, 地塞米松棕榈酸酯, 棕榈酸地塞米松, 多力生]
  betamethasone:
    class: glucocorticoid
    equivalent_mg: 0.6
    names: [倍他米松, betamethasone valerate, Betnesol, Betnovate, 戊酸倍他米松]
    # An injection of plain Celestone is most often the Soluspan.
    depot_names: [betamethasone dipropionate, compound betamethasone, Diprospan, Diprophos, Celestone,
      Celestone Soluspan, Celestone Chronodose, 得宝松, 复方倍他米松, 二丙酸倍他米松]
  hydrocortisone:
    class: glucocorticoid
    equivalent_mg: 20
    names: [Cortef, Solu-Cortef, 氢化可的松, hydrocortisone butyrate, Plenadren, Alkindi, Efmody, Efcortesol, Locoid,
      丁酸氢化可的松, 尤卓尔]
    depot_names: [Hydrocortistab]

  # Drugs that contain another, so that a rule which names that one finds them too
  pegaspargase: {class: chemotherapy, parts: asparaginase, names: [PEG-asparaginase, Oncaspar, 培门冬酶]}
  liposomal daunorubicin/cytarabine: {class: chemotherapy, parts: [daunorubicin, cytarabine], names: [Vyxeos, CPX-351]}
  trastuzumab emtansine:
    class: cancer_antibody
    possibly: other_biologic
    parts: trastuzumab
    names: [ado-trastuzumab emtansine, T-DM1, Kadcyla, 恩美曲妥珠单抗]
  trastuzumab deruxtecan:
    class: cancer_antibody
    possibly: other_biologic
    parts: trastuzumab
    names: [Enhertu, 德曲妥珠单抗]
  methoxy polyethylene glycol-epoetin beta: {class: growth_factor, parts: epoetin, names: [Mircera, 甲氧聚乙二醇重组人促红素]}
  lipegfilgrastim: {class: growth_factor, parts: filgrastim, names: [Lonquex]}
  mecapegfilgrastim: {class: growth_factor, parts: filgrastim, names: [硫培非格司亭]}
  co-trimoxazole:
    class: other
    parts: [sulfamethoxazole, trimethoprim]
    names: [cotrimoxazole, trimethoprim/sulfamethoxazole, trimethoprim-sulfamethoxazole,
      sulfamethoxazole/trimethoprim, sulfamethoxazole-trimethoprim, TMP-SMX, TMP/SMX, SMZ-TMP, Bactrim, Septra,
      Septrin, 复方磺胺甲噁唑, 复方磺胺甲恶唑, 复方新诺明, SMX-TMP, SMX/TMP, SMZ/TMP, SMZco, Bactrim DS, Septra DS, 磺胺甲噁唑甲氧苄啶]
  calaspargase:
    class: chemotherapy
    parts: asparaginase
    names: [calaspargase pegol, calaspargase pegol-mknl, Asparlas]
  pegfilgrastim:
    class: growth_factor
    parts: filgrastim
    names: [PEG-rhG-CSF, Neulasta, 培非格司亭, Fulphila, Udenyca, Ziextenzo, Pelgraz, 聚乙二醇化重组人粒细胞刺激因子, 聚乙二醇化人粒细胞刺激因子, 津优力,
      新瑞白, pegfilgrastim-jmdb, pegfilgrastim-cbqv, pegfilgrastim-bmez, pegfilgrastim-apgf, Nyvepria]
  Kunxian: {class: immunosuppressant, parts: tripterygium, names: [昆仙]}
  Tripterygium hypoglaucum: {class: immunosuppressant, parts: tripterygium, names: [Huobahuagen, 火把花根, 昆明山海棠]}
  Xinhuang: {class: nsaid, parts: indomethacin, names: [新癀]}
  Xuezhikang: {class: other, parts: lovastatin, names: [血脂康]}
  tegafur/gimeracil/oteracil: {class: chemotherapy, parts: tegafur, names: [替吉奥]}
  decitabine/cedazuridine: {class: chemotherapy, parts: decitabine, names: [Inqovi, Inaqovi]}
