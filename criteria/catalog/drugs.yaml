# The drugs that are recognized by name. Every scalar is read as text, and names match in any letter case.
# docs/protocols.md describes the keys of `classes` and `drugs`, which a protocol may add to.
#
#   classes      What a rule can ask about. Here a class ignores local routes unless it has `every_route`.
#   qualifiers   Words dropped from either end of a typed name before it is looked up again.
#   regimens     What tells a regimen from a drug or a product.
#   drugs        Keyed by generic name. `equivalent_mg` is the dose that equals 5 mg of prednisone.
#
# The classes from `chemotherapy` down are for a site's own criteria. A drug of theirs that acts on immunity must also
# have its place among the first six, if only under `possibly`, or rules on those six would pass over it.
#
# Sources put betamethasone at 0.6 to 0.75 mg. The smaller figure turns a dose into more prednisone, so a washout is
# never cleared on a dose that another table would put over the limit.
#
# An unrecognized drug is put before a person, while a wrong class decides silently. So these are left out on purpose:
# abbreviations with two meanings (AZA, CTX, MP, MPA, PRED, TAC, RTX), and brands or forms of one drug that imply a
# route that is not systemic. No name stands under two drugs.
#
# A dose of a glucocorticoid is refused unless it is in a unit of mass. So a new name for one can make a stored row
# unreadable, if that row was entered in tablets or puffs while the name was not recognized.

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

# Salts and systemic dosage forms only: dropping "cream" or "drops" would turn a local drug into a systemic one.
qualifiers: [
  acetate, besilate, besylate, bisulfate, calcium, citrate, dihydrochloride, diphosphate, disodium, fumarate, HCl,
  hyclate, hydrobromide, hydrochloride, magnesium, maleate, mesilate, mesylate, monohydrate, oxalate, phosphate,
  potassium, sodium, succinate, sulfate, sulphate, tartrate, trihydrate,
  tablet, tablets, tab, tabs, capsule, capsules, injection, for injection, infusion, oral solution, oral suspension,
  delayed-release, enteric-coated, extended-release, sustained-release,
  醋酸, 硫酸, 盐酸, 磷酸, 枸橼酸, 马来酸, 富马酸, 苯磺酸, 甲磺酸, 酒石酸, 琥珀酸, 磷酸钠, 琥珀酸钠, 钠, 钾, 钙, 镁,
  片, 分散片, 肠溶片, 缓释片, 控释片, 咀嚼片, 胶囊, 软胶囊, 肠溶胶囊, 缓释胶囊, 颗粒, 口服液, 口服溶液, 注射液, 注射用,
]

# With one of these qualifiers, a drug that has `depot_names` is a depot too, however the rest of it is spelled.
depot_qualifiers: [acetate, extended-release, sustained-release, 醋酸]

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
  # Glucocorticoids
  prednisone: {class: glucocorticoid, equivalent_mg: 5, names: [Deltasone, Rayos, Lodotra, 泼尼松, 强的松]}
  prednisolone: {class: glucocorticoid, equivalent_mg: 5, names: [Orapred, Prelone, Millipred, Deltacortril, 泼尼松龙, 强的松龙, 氢化泼尼松], depot_names: [Deltastab, prednisolone tebutate]}
  methylprednisolone: {class: glucocorticoid, equivalent_mg: 4, names: [Medrol, Medrone, Solu-Medrol, Solumedrol, Solu-Medrone, 甲泼尼龙, 甲基泼尼松龙, 甲基强的松龙, 甲强龙, 美卓乐], depot_names: [Depo-Medrol, Depomedrol, Depo-Medrone, Depomedrone, depot methylprednisolone, methylprednisolone depot]}
  triamcinolone: {class: glucocorticoid, equivalent_mg: 4, depot: yes, names: [triamcinolone acetonide, 曲安西龙, 曲安奈德, triamcinolone hexacetonide, triamcinolone diacetate, Kenalog, Kenacort, Adcortyl, Aristospan, Lederspan, Zilretta, 己曲安奈德, 康宁克通, 康宁克通-A]}
  dexamethasone: {class: glucocorticoid, equivalent_mg: 0.75, names: [Decadron, Hemady, 地塞米松], depot_names: [dexamethasone palmitate, Decadron-LA, Limethason, 地塞米松棕榈酸酯, 棕榈酸地塞米松, 多力生]}
  betamethasone: {class: glucocorticoid, equivalent_mg: 0.6, names: [Celestone, 倍他米松], depot_names: [betamethasone dipropionate, compound betamethasone, Diprospan, Diprophos, Celestone Soluspan, Celestone Chronodose, 得宝松, 复方倍他米松, 二丙酸倍他米松]}
  hydrocortisone: {class: glucocorticoid, equivalent_mg: 20, names: [Cortef, Solu-Cortef, 氢化可的松], depot_names: [Hydrocortistab]}
  cortisone: {class: glucocorticoid, equivalent_mg: 25, names: [可的松], depot_names: [Cortone Acetate]}
  deflazacort: {class: glucocorticoid, equivalent_mg: 6, names: [Emflaza, Calcort, 地夫可特]}
  beclomethasone: {class: glucocorticoid, names: [beclometasone, beclomethasone dipropionate, beclometasone dipropionate, 倍氯米松, 丙酸倍氯米松]}
  budesonide: {class: glucocorticoid, names: [布地奈德]}
  ciclesonide: {class: glucocorticoid, names: [环索奈德]}
  clobetasol: {class: glucocorticoid, names: [clobetasol propionate, 氯倍他索, 丙酸氯倍他索]}
  fluticasone: {class: glucocorticoid, names: [fluticasone propionate, fluticasone furoate, 氟替卡松, 丙酸氟替卡松]}
  mometasone: {class: glucocorticoid, names: [mometasone furoate, 莫米松, 糠酸莫米松]}

  # Antimalarials
  hydroxychloroquine: {class: antimalarial, names: [HCQ, Plaquenil, Quinoric, 羟氯喹, 羟基氯喹, 纷乐, 赛能]}
  chloroquine: {class: antimalarial, names: [Aralen, Avloclor, Nivaquine, 氯喹]}
  quinacrine: {class: antimalarial, names: [mepacrine, Atabrine, 米帕林, 阿的平]}

  # Immunosuppressants
  azathioprine: {class: immunosuppressant, names: [Imuran, Imurel, Azasan, 硫唑嘌呤, 依木兰]}
  mycophenolate: {class: immunosuppressant, names: [mycophenolate mofetil, mycophenolic acid, MMF, EC-MPS, CellCept, Myfortic, 吗替麦考酚酯, 霉酚酸酯, 麦考酚酸酯, 麦考酚酸, 麦考酚钠, 霉酚酸, 骁悉, 赛可平, 米芙]}
  cyclophosphamide: {class: immunosuppressant, also: chemotherapy, names: [CYC, Cytoxan, Endoxan, 环磷酰胺, 安道生]}
  methotrexate: {class: immunosuppressant, also: chemotherapy, names: [MTX, Trexall, Rheumatrex, Otrexup, Rasuvo, Metoject, Maxtrex, 甲氨蝶呤, 甲氨喋呤, 氨甲蝶呤]}
  leflunomide: {class: immunosuppressant, names: [LEF, Arava, 来氟米特, 爱若华]}
  tacrolimus: {class: immunosuppressant, names: [FK506, FK-506, Prograf, Advagraf, Astagraf, Envarsus, Adoport, 他克莫司, 普乐可复]}
  cyclosporine: {class: immunosuppressant, names: [ciclosporin, cyclosporin, ciclosporin A, cyclosporin A, cyclosporine A, CsA, Neoral, Sandimmune, Sandimmun, Gengraf, 环孢素, 环孢素A, 环孢菌素, 环孢霉素, 新山地明, 新赛斯平]}
  voclosporin: {class: immunosuppressant, names: [Lupkynis, 伏环孢素]}
  sirolimus: {class: immunosuppressant, names: [rapamycin, Rapamune, 西罗莫司, 雷帕霉素, 雷帕鸣]}
  thalidomide: {class: immunosuppressant, also: imid, names: [Thalomid, 沙利度胺, 反应停]}
  tripterygium: {class: immunosuppressant, names: [Tripterygium wilfordii, Tripterygium glycosides, thunder god vine, TwHF, 雷公藤, 雷公藤多苷, 雷公藤多甙]}
  everolimus: {class: immunosuppressant, names: [Afinitor, Certican, Zortress, 依维莫司, 飞尼妥]}
  antithymocyte globulin: {class: immunosuppressant, also: other_biologic, possibly: immunoglobulin, names: [anti-thymocyte globulin, ATG, Thymoglobulin, 抗胸腺细胞球蛋白]}
  mizoribine: {class: immunosuppressant, names: [Bredinin, 咪唑立宾]}

  # JAK inhibitors, with deucravacitinib, whose target TYK2 is of the same family
  abrocitinib: {class: immunosuppressant, names: [Cibinqo, 阿布昔替尼]}
  baricitinib: {class: immunosuppressant, names: [Olumiant, 巴瑞替尼, 巴瑞克替尼, 艾乐明]}
  deucravacitinib: {class: immunosuppressant, names: [Sotyktu, 氘可来昔替尼]}
  deuruxolitinib: {class: immunosuppressant, names: [Leqselvi]}
  fedratinib: {class: immunosuppressant, possibly: tki, names: [Inrebic]}
  filgotinib: {class: immunosuppressant, names: [Jyseleca, 非戈替尼]}
  ivarmacitinib: {class: immunosuppressant, names: [艾玛昔替尼]}
  momelotinib: {class: immunosuppressant, possibly: tki, names: [Ojjaara, Omjjara]}
  pacritinib: {class: immunosuppressant, possibly: tki, names: [Vonjo]}
  peficitinib: {class: immunosuppressant, names: [Smyraf]}
  ritlecitinib: {class: immunosuppressant, names: [Litfulo, 利特昔替尼]}
  ruxolitinib: {class: immunosuppressant, possibly: tki, names: [Jakafi, Jakavi, 芦可替尼, 鲁索替尼, 捷恪卫]}
  tofacitinib: {class: immunosuppressant, names: [Xeljanz, 托法替布, 托法替尼, 尚杰]}
  upadacitinib: {class: immunosuppressant, names: [Rinvoq, 乌帕替尼]}

  # NSAIDs
  aceclofenac: {class: nsaid, names: [醋氯芬酸]}
  celecoxib: {class: nsaid, names: [Celebrex, 塞来昔布, 西乐葆]}
  dexibuprofen: {class: nsaid, names: [右旋布洛芬]}
  dexketoprofen: {class: nsaid, names: [右酮洛芬]}
  diclofenac: {class: nsaid, names: [Cataflam, 双氯芬酸]}
  diflunisal: {class: nsaid, names: [Dolobid, 二氟尼柳]}
  etodolac: {class: nsaid, names: [Lodine, 依托度酸]}
  etoricoxib: {class: nsaid, names: [Arcoxia, 依托考昔, 安康信]}
  flurbiprofen: {class: nsaid, names: [flurbiprofen axetil, 氟比洛芬, 氟比洛芬酯]}
  ibuprofen: {class: nsaid, names: [Advil, Motrin, Brufen, Nurofen, 布洛芬, 芬必得]}
  imrecoxib: {class: nsaid, names: [艾瑞昔布]}
  indomethacin: {class: nsaid, names: [indometacin, Indocin, 吲哚美辛, 消炎痛]}
  ketoprofen: {class: nsaid, names: [酮洛芬]}
  ketorolac: {class: nsaid, names: [ketorolac tromethamine, ketorolac trometamol, Toradol, 酮咯酸, 酮咯酸氨丁三醇]}
  lornoxicam: {class: nsaid, names: [氯诺昔康]}
  loxoprofen: {class: nsaid, names: [洛索洛芬]}
  mefenamic acid: {class: nsaid, names: [Ponstan, Ponstel, 甲芬那酸]}
  meloxicam: {class: nsaid, names: [Mobic, 美洛昔康, 莫比可]}
  nabumetone: {class: nsaid, names: [Relafen, 萘丁美酮]}
  naproxen: {class: nsaid, names: [Aleve, Naprosyn, Anaprox, 萘普生]}
  nimesulide: {class: nsaid, names: [尼美舒利]}
  oxaprozin: {class: nsaid, names: [Daypro, 奥沙普秦]}
  parecoxib: {class: nsaid, names: [Dynastat, 帕瑞昔布]}
  piroxicam: {class: nsaid, names: [吡罗昔康]}
  sulindac: {class: nsaid, names: [Clinoril, 舒林酸]}

  # B-cell biologics. The four letters after a biosimilar's name are listed one by one, since "CHOP" has four too.
  belimumab: {class: b_cell_biologic, names: [Benlysta, 贝利尤单抗, 贝利木单抗, 倍力腾]}
  obinutuzumab: {class: b_cell_biologic, also: cancer_antibody, names: [Gazyva, Gazyvaro, 奥妥珠单抗, 佳罗华]}
  ocrelizumab: {class: b_cell_biologic, names: [Ocrevus, 奥瑞利珠单抗]}
  ofatumumab: {class: b_cell_biologic, also: cancer_antibody, names: [Arzerra, Kesimpta, 奥法妥木单抗]}
  rituximab: {class: b_cell_biologic, also: cancer_antibody, names: [Rituxan, MabThera, Truxima, Ruxience, Riabni, Rixathon, 利妥昔单抗, 美罗华, 汉利康, 达伯华, rituximab-abbs, rituximab-arrx, rituximab-pvvr]}
  telitacicept: {class: b_cell_biologic, names: [RC18, 泰它西普, 泰爱]}
  ublituximab: {class: b_cell_biologic, names: [Briumvi, ublituximab-xiiy]}

  # Other biologics
  abatacept: {class: other_biologic, names: [Orencia, 阿巴西普, 恩瑞舒]}
  adalimumab: {class: other_biologic, names: [Humira, 阿达木单抗, 修美乐, adalimumab-aacf, adalimumab-aaty, adalimumab-adaz, adalimumab-adbm, adalimumab-afzb, adalimumab-aqvh, adalimumab-atto, adalimumab-bwwd, adalimumab-fkjp, adalimumab-ryvk]}
  anakinra: {class: other_biologic, names: [Kineret, 阿那白滞素]}
  anifrolumab: {class: other_biologic, names: [Saphnelo, 阿伏利尤单抗, anifrolumab-fnia]}
  basiliximab: {class: other_biologic, names: [Simulect, 巴利昔单抗]}
  belatacept: {class: other_biologic, names: [Nulojix, 贝拉西普]}
  canakinumab: {class: other_biologic, names: [Ilaris, 卡那单抗]}
  certolizumab: {class: other_biologic, names: [certolizumab pegol, Cimzia, 培塞利珠单抗]}
  dupilumab: {class: other_biologic, names: [Dupixent, 度普利尤单抗, 达必妥]}
  eculizumab: {class: other_biologic, names: [Soliris, 依库珠单抗, eculizumab-aagh, eculizumab-aeeb]}
  etanercept: {class: other_biologic, names: [Enbrel, 依那西普, 恩利, 益赛普, etanercept-szzs, etanercept-ykro]}
  golimumab: {class: other_biologic, names: [Simponi, 戈利木单抗]}
  guselkumab: {class: other_biologic, names: [Tremfya, 古塞奇尤单抗]}
  infliximab: {class: other_biologic, names: [Remicade, Remsima, Inflectra, 英夫利西单抗, 英夫利昔单抗, 类克, infliximab-abda, infliximab-axxq, infliximab-dyyb, infliximab-qbtx]}
  ixekizumab: {class: other_biologic, names: [Taltz, 依奇珠单抗]}
  omalizumab: {class: other_biologic, names: [Xolair, 奥马珠单抗, omalizumab-igec]}
  ravulizumab: {class: other_biologic, names: [Ultomiris, ravulizumab-cwvz]}
  risankizumab: {class: other_biologic, names: [Skyrizi, risankizumab-rzaa]}
  sarilumab: {class: other_biologic, names: [Kevzara]}
  secukinumab: {class: other_biologic, names: [Cosentyx, 司库奇尤单抗, 可善挺]}
  siltuximab: {class: other_biologic, possibly: cancer_antibody, names: [Sylvant, 司妥昔单抗]}
  tocilizumab: {class: other_biologic, names: [Actemra, RoActemra, 托珠单抗, 雅美罗, tocilizumab-aazg, tocilizumab-anoh, tocilizumab-bavi]}
  ustekinumab: {class: other_biologic, names: [Stelara, 乌司奴单抗, 喜达诺, ustekinumab-aauz, ustekinumab-aekn, ustekinumab-auub, ustekinumab-kfce, ustekinumab-srlf, ustekinumab-stba, ustekinumab-ttwe]}
  vedolizumab: {class: other_biologic, names: [Entyvio, 维得利珠单抗]}

  # Drugs whose action on immunity is debatable
  dapsone: {class: other, possibly: immunosuppressant, names: [氨苯砜]}
  sulfasalazine: {class: other, possibly: immunosuppressant, names: [sulphasalazine, SSZ, Azulfidine, Salazopyrin, 柳氮磺吡啶]}
  denosumab: {class: other, possibly: [other_biologic, cancer_antibody], names: [Prolia, Xgeva, 地舒单抗, 普罗力]}
  immunoglobulin: {class: immunoglobulin, possibly: other_biologic, names: [immune globulin, human immunoglobulin, normal immunoglobulin, intravenous immunoglobulin, IV immunoglobulin, gamma globulin, IVIG, SCIG, Gammagard, Gamunex, Hizentra, Kiovig, Octagam, Privigen, 免疫球蛋白, 人免疫球蛋白, 静注人免疫球蛋白, 丙种球蛋白, 丙球]}

  # Cytotoxic drugs. Only cyclophosphamide and methotrexate, above, are also immunosuppressants.
  asparaginase: {class: chemotherapy, names: [L-asparaginase, crisantaspase, Erwinase, Erwinaze, Rylaze, 门冬酰胺酶, 左旋门冬酰胺酶]}
  pegaspargase: {class: chemotherapy, parts: asparaginase, names: [PEG-asparaginase, Oncaspar, 培门冬酶]}
  azacitidine: {class: chemotherapy, names: [Vidaza, 阿扎胞苷]}
  bendamustine: {class: chemotherapy, names: [Treanda, Bendeka, 苯达莫司汀]}
  bleomycin: {class: chemotherapy, names: [博来霉素]}
  busulfan: {class: chemotherapy, names: [Busulfex, Myleran, 白消安]}
  capecitabine: {class: chemotherapy, names: [Xeloda, 卡培他滨]}
  carboplatin: {class: chemotherapy, names: [卡铂]}
  carmustine: {class: chemotherapy, names: [BCNU, 卡莫司汀]}
  chlorambucil: {class: chemotherapy, names: [Leukeran, 苯丁酸氮芥]}
  cisplatin: {class: chemotherapy, names: [顺铂]}
  cladribine: {class: chemotherapy, names: [克拉屈滨]}
  clofarabine: {class: chemotherapy, names: [Clolar, 氯法拉滨]}
  cytarabine: {class: chemotherapy, names: [Ara-C, cytosine arabinoside, Cytosar, 阿糖胞苷]}
  dacarbazine: {class: chemotherapy, names: [达卡巴嗪]}
  daunorubicin: {class: chemotherapy, names: [Cerubidine, 柔红霉素]}
  decitabine: {class: chemotherapy, names: [Dacogen, 地西他滨]}
  docetaxel: {class: chemotherapy, names: [Taxotere, 多西他赛]}
  doxorubicin: {class: chemotherapy, names: [Adriamycin, liposomal doxorubicin, Doxil, Caelyx, 多柔比星, 阿霉素]}
  epirubicin: {class: chemotherapy, names: [表柔比星, 表阿霉素]}
  etoposide: {class: chemotherapy, names: [VP-16, 依托泊苷]}
  fludarabine: {class: chemotherapy, names: [Fludara, 氟达拉滨, 福达华]}
  fluorouracil: {class: chemotherapy, names: [5-FU, 5-fluorouracil, 氟尿嘧啶]}
  gemcitabine: {class: chemotherapy, names: [Gemzar, 吉西他滨]}
  homoharringtonine: {class: chemotherapy, names: [omacetaxine, 高三尖杉酯碱]}
  hydroxyurea: {class: chemotherapy, names: [hydroxycarbamide, Hydrea, 羟基脲]}
  idarubicin: {class: chemotherapy, names: [Idamycin, 伊达比星, 去甲氧柔红霉素]}
  ifosfamide: {class: chemotherapy, names: [Ifex, 异环磷酰胺]}
  irinotecan: {class: chemotherapy, names: [伊立替康]}
  melphalan: {class: chemotherapy, names: [Alkeran, 美法仑, 马法兰]}
  mercaptopurine: {class: chemotherapy, names: [6-MP, 6-mercaptopurine, Purinethol, 巯嘌呤, 6-巯基嘌呤]}
  mitoxantrone: {class: chemotherapy, names: [米托蒽醌]}
  nelarabine: {class: chemotherapy, names: [Arranon, 奈拉滨]}
  oxaliplatin: {class: chemotherapy, names: [Eloxatin, 奥沙利铂]}
  paclitaxel: {class: chemotherapy, names: [Taxol, 紫杉醇]}
  pirarubicin: {class: chemotherapy, names: [吡柔比星]}
  temozolomide: {class: chemotherapy, names: [Temodar, 替莫唑胺]}
  thioguanine: {class: chemotherapy, names: [tioguanine, 6-TG, 硫鸟嘌呤]}
  thiotepa: {class: chemotherapy, names: [塞替派]}
  vinblastine: {class: chemotherapy, names: [长春碱]}
  vincristine: {class: chemotherapy, names: [VCR, Oncovin, 长春新碱]}
  vindesine: {class: chemotherapy, names: [长春地辛]}
  vinorelbine: {class: chemotherapy, names: [长春瑞滨]}
  venetoclax: {class: other, possibly: chemotherapy, names: [Venclexta, Venclyxto, 维奈克拉]}

  # Tyrosine kinase inhibitors. Those of BTK act on B cells.
  asciminib: {class: tki, names: [Scemblix, 阿思尼布]}
  bosutinib: {class: tki, names: [Bosulif, 博舒替尼]}
  dasatinib: {class: tki, names: [Sprycel, 达沙替尼, 施达赛]}
  flumatinib: {class: tki, names: [氟马替尼]}
  gilteritinib: {class: tki, names: [Xospata, 吉瑞替尼]}
  imatinib: {class: tki, names: [Gleevec, Glivec, 伊马替尼, 格列卫]}
  midostaurin: {class: tki, names: [Rydapt, 米哚妥林]}
  nilotinib: {class: tki, names: [Tasigna, 尼洛替尼, 达希纳]}
  olverembatinib: {class: tki, names: [奥雷巴替尼, 耐立克]}
  ponatinib: {class: tki, names: [Iclusig, 泊那替尼, 普纳替尼]}
  sorafenib: {class: tki, names: [Nexavar, 索拉非尼]}
  acalabrutinib: {class: tki, possibly: immunosuppressant, names: [Calquence, 阿可替尼]}
  ibrutinib: {class: tki, possibly: immunosuppressant, names: [Imbruvica, 伊布替尼]}
  orelabrutinib: {class: tki, possibly: immunosuppressant, names: [奥布替尼]}
  pirtobrutinib: {class: tki, possibly: immunosuppressant, names: [Jaypirca, 匹妥布替尼]}
  zanubrutinib: {class: tki, possibly: immunosuppressant, names: [Brukinsa, 泽布替尼]}

  # Antibodies against CD19
  blinatumomab: {class: cd19_directed, also: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [Blincyto, 贝林妥欧单抗, 倍利妥]}
  loncastuximab: {class: cd19_directed, also: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [loncastuximab tesirine, loncastuximab tesirine-lpyl, Zynlonta]}
  tafasitamab: {class: cd19_directed, also: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [tafasitamab-cxix, Monjuvi, Minjuvi]}
  inebilizumab: {class: cd19_directed, possibly: [b_cell_biologic, other_biologic], names: [inebilizumab-cdon, Uplizna, 伊奈利珠单抗]}

  # Other antibodies used in cancer: against CD20, against other targets on B cells or plasma cells, and the rest
  epcoritamab: {class: b_cell_biologic, also: cancer_antibody, names: [epcoritamab-bysp, Epkinly, Tepkinly]}
  glofitamab: {class: b_cell_biologic, also: cancer_antibody, names: [glofitamab-gxbm, Columvi, 格菲妥单抗]}
  mosunetuzumab: {class: b_cell_biologic, also: cancer_antibody, names: [mosunetuzumab-axgb, Lunsumio, 莫妥珠单抗]}
  belantamab: {class: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [belantamab mafodotin, Blenrep]}
  daratumumab: {class: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [Darzalex, Darzalex Faspro, 达雷妥尤单抗, 兆珂]}
  elotuzumab: {class: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [Empliciti]}
  elranatamab: {class: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [elranatamab-bcmm, Elrexfio]}
  inotuzumab: {class: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [inotuzumab ozogamicin, Besponsa, 奥加伊妥珠单抗]}
  isatuximab: {class: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [isatuximab-irfc, Sarclisa]}
  polatuzumab: {class: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [polatuzumab vedotin, polatuzumab vedotin-piiq, Polivy, 维泊妥珠单抗]}
  talquetamab: {class: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [talquetamab-tgvs, Talvey]}
  teclistamab: {class: cancer_antibody, possibly: [b_cell_biologic, other_biologic], names: [teclistamab-cqyv, Tecvayli, 特立妥单抗]}
  alemtuzumab: {class: cancer_antibody, also: other_biologic, possibly: b_cell_biologic, names: [Campath, Lemtrada, 阿仑单抗]}
  bevacizumab: {class: cancer_antibody, possibly: other_biologic, names: [Avastin, 贝伐珠单抗]}
  brentuximab: {class: cancer_antibody, possibly: other_biologic, names: [brentuximab vedotin, Adcetris, 维布妥昔单抗]}
  cetuximab: {class: cancer_antibody, possibly: other_biologic, names: [Erbitux, 西妥昔单抗]}
  gemtuzumab: {class: cancer_antibody, possibly: other_biologic, names: [gemtuzumab ozogamicin, Mylotarg]}
  trastuzumab: {class: cancer_antibody, possibly: other_biologic, names: [Herceptin, 曲妥珠单抗]}

  # Checkpoint inhibitors
  atezolizumab: {class: checkpoint_inhibitor, also: [cancer_antibody, other_biologic], names: [Tecentriq, 阿替利珠单抗]}
  camrelizumab: {class: checkpoint_inhibitor, also: [cancer_antibody, other_biologic], names: [卡瑞利珠单抗]}
  durvalumab: {class: checkpoint_inhibitor, also: [cancer_antibody, other_biologic], names: [Imfinzi, 度伐利尤单抗]}
  ipilimumab: {class: checkpoint_inhibitor, also: [cancer_antibody, other_biologic], names: [Yervoy, 伊匹木单抗]}
  nivolumab: {class: checkpoint_inhibitor, also: [cancer_antibody, other_biologic], names: [Opdivo, 纳武利尤单抗]}
  pembrolizumab: {class: checkpoint_inhibitor, also: [cancer_antibody, other_biologic], names: [Keytruda, 帕博利珠单抗]}
  sintilimab: {class: checkpoint_inhibitor, also: [cancer_antibody, other_biologic], names: [信迪利单抗]}
  tislelizumab: {class: checkpoint_inhibitor, also: [cancer_antibody, other_biologic], names: [Tevimbra, 替雷利珠单抗]}
  toripalimab: {class: checkpoint_inhibitor, also: [cancer_antibody, other_biologic], names: [Loqtorzi, 特瑞普利单抗]}

  # Proteasome inhibitors and IMiDs, some of which are also given for lupus
  bortezomib: {class: proteasome_inhibitor, possibly: immunosuppressant, names: [Velcade, 硼替佐米, 万珂]}
  carfilzomib: {class: proteasome_inhibitor, possibly: immunosuppressant, names: [Kyprolis, 卡非佐米]}
  ixazomib: {class: proteasome_inhibitor, possibly: immunosuppressant, names: [Ninlaro, 伊沙佐米]}
  lenalidomide: {class: imid, possibly: immunosuppressant, names: [Revlimid, 来那度胺]}
  pomalidomide: {class: imid, possibly: immunosuppressant, names: [Pomalyst, Imnovid, 泊马度胺]}

  # Growth factors
  filgrastim: {class: growth_factor, names: [G-CSF, GCSF, rhG-CSF, filgrastim-sndz, tbo-filgrastim, Neupogen, Zarxio, Granix, 非格司亭, 粒细胞刺激因子, 重组人粒细胞刺激因子, 粒细胞集落刺激因子]}
  pegfilgrastim: {class: growth_factor, parts: filgrastim, names: [PEG-rhG-CSF, Neulasta, 培非格司亭]}
  lenograstim: {class: growth_factor, names: [Granocyte]}
  sargramostim: {class: growth_factor, names: [GM-CSF, Leukine, 沙格司亭]}
  epoetin: {class: growth_factor, names: [epoetin alfa, epoetin beta, erythropoietin, EPO, Epogen, Eprex, Procrit, 促红素, 重组人促红素, 促红细胞生成素]}
  darbepoetin: {class: growth_factor, names: [darbepoetin alfa, Aranesp]}
  thrombopoietin: {class: growth_factor, names: [rhTPO, 重组人血小板生成素, 特比澳]}
  romiplostim: {class: growth_factor, names: [Nplate, 罗普司亭]}
  avatrombopag: {class: other, possibly: growth_factor, names: [Doptelet, 阿伐曲泊帕]}
  eltrombopag: {class: other, possibly: growth_factor, names: [Promacta, Revolade, 艾曲泊帕]}

  # Live vaccines
  BCG: {class: live_vaccine, names: [BCG vaccine, bacillus Calmette-Guérin, bacillus Calmette-Guerin, 卡介苗]}
  MMR: {class: live_vaccine, names: [MMR vaccine, M-M-R II, MMR II, MMRV, measles vaccine, mumps vaccine, rubella vaccine, Priorix, ProQuad, 麻腮风疫苗, 麻腮风联合减毒活疫苗, 麻疹疫苗]}
  live influenza vaccine: {class: live_vaccine, names: [live attenuated influenza vaccine, nasal influenza vaccine, intranasal influenza vaccine, nasal flu vaccine, LAIV, FluMist, Fluenz, 鼻喷流感疫苗, 鼻喷流感减毒活疫苗]}
  live zoster vaccine: {class: live_vaccine, names: [zoster vaccine live, Zostavax, 带状疱疹减毒活疫苗]}
  oral polio vaccine: {class: live_vaccine, names: [OPV, 脊灰减毒活疫苗, 口服脊髓灰质炎疫苗]}
  oral typhoid vaccine: {class: live_vaccine, names: [Ty21a, Vivotif]}
  rotavirus vaccine: {class: live_vaccine, names: [Rotarix, RotaTeq, 轮状病毒疫苗]}
  varicella vaccine: {class: live_vaccine, names: [chickenpox vaccine, Varivax, Varilrix, 水痘疫苗, 水痘减毒活疫苗]}
  yellow fever vaccine: {class: live_vaccine, names: [YF-Vax, Stamaril, 黄热病疫苗]}

  # Vaccines whose name does not say whether they are live
  hepatitis A vaccine: {class: other, possibly: live_vaccine, names: [甲肝疫苗]}
  influenza vaccine: {class: other, possibly: live_vaccine, names: [flu vaccine, 流感疫苗]}
  Japanese encephalitis vaccine: {class: other, possibly: live_vaccine, names: [乙脑疫苗]}
  polio vaccine: {class: other, possibly: live_vaccine, names: [脊髓灰质炎疫苗]}
  typhoid vaccine: {class: other, possibly: live_vaccine, names: [伤寒疫苗]}
  zoster vaccine: {class: other, possibly: live_vaccine, names: [shingles vaccine, 带状疱疹疫苗]}

  # Vaccines that are not live
  hepatitis B vaccine: {class: other, names: [Engerix-B, 乙肝疫苗]}
  inactivated influenza vaccine: {class: other, names: [Fluarix, Fluzone, Vaxigrip, 流感灭活疫苗]}
  pneumococcal vaccine: {class: other, names: [Pneumovax, Prevnar, Prevenar, 肺炎球菌疫苗]}
  recombinant zoster vaccine: {class: other, names: [Shingrix, 重组带状疱疹疫苗]}

  # Supportive care
  allopurinol: {class: other, names: [Zyloprim, Zyloric, 别嘌醇, 别嘌呤醇]}
  febuxostat: {class: other, names: [Uloric, Adenuric, 非布司他]}
  mesna: {class: other, names: [美司钠]}
  folinic acid: {class: other, names: [leucovorin, calcium folinate, 亚叶酸, 亚叶酸钙]}
  tranexamic acid: {class: other, names: [氨甲环酸]}

  # Stomach, bowel and liver
  omeprazole: {class: other, names: [Prilosec, Losec, 奥美拉唑, 洛赛克]}
  esomeprazole: {class: other, names: [Nexium, 艾司奥美拉唑, 埃索美拉唑, 耐信]}
  lansoprazole: {class: other, names: [Prevacid, 兰索拉唑]}
  pantoprazole: {class: other, names: [Protonix, 泮托拉唑]}
  rabeprazole: {class: other, names: [Aciphex, Pariet, 雷贝拉唑]}
  famotidine: {class: other, names: [Pepcid, 法莫替丁]}
  ranitidine: {class: other, names: [雷尼替丁]}
  sucralfate: {class: other, names: [Carafate, 硫糖铝]}
  misoprostol: {class: other, names: [Cytotec, 米索前列醇]}
  hydrotalcite: {class: other, names: [铝碳酸镁]}
  rebamipide: {class: other, names: [瑞巴派特]}
  teprenone: {class: other, names: [替普瑞酮]}
  ondansetron: {class: other, names: [Zofran, 昂丹司琼]}
  granisetron: {class: other, names: [格拉司琼]}
  palonosetron: {class: other, names: [Aloxi, 帕洛诺司琼]}
  aprepitant: {class: other, names: [Emend, 阿瑞匹坦]}
  metoclopramide: {class: other, names: [Reglan, Maxolon, 甲氧氯普胺, 胃复安]}
  domperidone: {class: other, names: [Motilium, 多潘立酮, 吗丁啉]}
  mosapride: {class: other, names: [莫沙必利]}
  loperamide: {class: other, names: [Imodium, 洛哌丁胺]}
  lactulose: {class: other, names: [Duphalac, 乳果糖, 杜密克]}
  macrogol: {class: other, names: [polyethylene glycol, MiraLAX, 聚乙二醇]}
  senna: {class: other, names: [sennosides, Senokot]}
  docusate: {class: other, names: [Colace]}
  ursodeoxycholic acid: {class: other, names: [ursodiol, UDCA, Ursofalk, 熊去氧胆酸, 优思弗]}

  # Bone, vitamins and minerals
  calcium: {class: other, names: [calcium carbonate, calcium citrate, calcium gluconate, Caltrate, 碳酸钙, 碳酸钙D3, 葡萄糖酸钙, 钙尔奇, 钙片]}
  vitamin D: {class: other, names: [vitamin D2, vitamin D3, cholecalciferol, colecalciferol, ergocalciferol, 维生素D, 维生素D2, 维生素D3]}
  calcitriol: {class: other, names: [Rocaltrol, 骨化三醇, 罗盖全]}
  alfacalcidol: {class: other, names: [阿法骨化醇]}
  alendronate: {class: other, names: [alendronic acid, Fosamax, 阿仑膦酸, 福善美]}
  risedronate: {class: other, names: [risedronic acid, Actonel, 利塞膦酸]}
  zoledronic acid: {class: other, names: [zoledronate, Reclast, Aclasta, Zometa, 唑来膦酸]}
  folic acid: {class: other, names: [folate, 叶酸]}
  vitamin B12: {class: other, names: [cyanocobalamin, hydroxocobalamin, mecobalamin, methylcobalamin, 维生素B12, 甲钴胺]}
  vitamin B6: {class: other, names: [pyridoxine, 维生素B6]}
  vitamin C: {class: other, names: [ascorbic acid, 维生素C]}
  multivitamin: {class: other, names: [multivitamins, 复合维生素]}
  iron: {class: other, names: [ferrous sulfate, ferrous sulphate, ferrous fumarate, ferrous gluconate, ferrous succinate, iron sucrose, 硫酸亚铁, 琥珀酸亚铁, 蔗糖铁]}
  potassium chloride: {class: other, names: [KCl, 氯化钾]}
  magnesium oxide: {class: other, names: [氧化镁]}
  magnesium sulfate: {class: other, names: [magnesium sulphate, 硫酸镁]}
  sodium bicarbonate: {class: other, names: [碳酸氢钠]}

  # Heart, blood pressure and kidney
  benazepril: {class: other, names: [Lotensin, 贝那普利, 洛汀新]}
  captopril: {class: other, names: [卡托普利]}
  enalapril: {class: other, names: [Vasotec, 依那普利]}
  fosinopril: {class: other, names: [福辛普利]}
  lisinopril: {class: other, names: [Zestril, Prinivil, 赖诺普利]}
  perindopril: {class: other, names: [培哚普利]}
  ramipril: {class: other, names: [Altace, Tritace, 雷米普利]}
  candesartan: {class: other, names: [candesartan cilexetil, Atacand, 坎地沙坦, 坎地沙坦酯]}
  irbesartan: {class: other, names: [Avapro, Aprovel, 厄贝沙坦, 安博维]}
  losartan: {class: other, names: [Cozaar, 氯沙坦, 科素亚]}
  olmesartan: {class: other, names: [olmesartan medoxomil, Benicar, 奥美沙坦, 奥美沙坦酯]}
  telmisartan: {class: other, names: [Micardis, 替米沙坦]}
  valsartan: {class: other, names: [Diovan, 缬沙坦, 代文]}
  sacubitril/valsartan: {class: other, parts: valsartan, names: [Entresto, 沙库巴曲缬沙坦, 诺欣妥]}
  amlodipine: {class: other, names: [Norvasc, 氨氯地平, 络活喜]}
  felodipine: {class: other, names: [Plendil, 非洛地平]}
  nifedipine: {class: other, names: [Adalat, Procardia, 硝苯地平, 拜新同]}
  diltiazem: {class: other, names: [Cardizem, 地尔硫卓]}
  atenolol: {class: other, names: [Tenormin, 阿替洛尔]}
  bisoprolol: {class: other, names: [Concor, 比索洛尔]}
  carvedilol: {class: other, names: [Coreg, 卡维地洛]}
  labetalol: {class: other, names: [拉贝洛尔]}
  metoprolol: {class: other, names: [Lopressor, Toprol-XL, Betaloc, 美托洛尔, 倍他乐克]}
  propranolol: {class: other, names: [Inderal, 普萘洛尔]}
  doxazosin: {class: other, names: [Cardura, 多沙唑嗪]}
  furosemide: {class: other, names: [frusemide, Lasix, 呋塞米, 速尿]}
  torasemide: {class: other, names: [torsemide, 托拉塞米]}
  hydrochlorothiazide: {class: other, names: [HCTZ, 氢氯噻嗪]}
  indapamide: {class: other, names: [吲达帕胺]}
  spironolactone: {class: other, names: [Aldactone, 螺内酯]}
  finerenone: {class: other, names: [Kerendia, 非奈利酮]}
  sildenafil: {class: other, names: [Revatio, 西地那非]}
  bosentan: {class: other, names: [Tracleer, 波生坦]}

  # Lipids
  atorvastatin: {class: other, names: [Lipitor, 阿托伐他汀, 立普妥]}
  pravastatin: {class: other, names: [Pravachol, 普伐他汀]}
  rosuvastatin: {class: other, names: [Crestor, 瑞舒伐他汀, 可定]}
  simvastatin: {class: other, names: [Zocor, 辛伐他汀]}
  ezetimibe: {class: other, names: [Zetia, Ezetrol, 依折麦布]}
  fenofibrate: {class: other, names: [非诺贝特]}

  # Anticoagulants and antiplatelets
  warfarin: {class: anticoagulant, names: [Coumadin, 华法林, Jantoven, Marevan]}
  heparin: {class: anticoagulant, names: [unfractionated heparin, 肝素]}
  low molecular weight heparin: {class: anticoagulant, names: [LMWH, 低分子肝素, 低分子量肝素]}
  enoxaparin: {class: anticoagulant, names: [Lovenox, Clexane, 依诺肝素, 克赛]}
  dalteparin: {class: anticoagulant, names: [Fragmin, 达肝素]}
  nadroparin: {class: anticoagulant, names: [Fraxiparine, 那屈肝素]}
  fondaparinux: {class: anticoagulant, names: [Arixtra, 磺达肝癸钠]}
  apixaban: {class: anticoagulant, names: [Eliquis, 阿哌沙班]}
  dabigatran: {class: anticoagulant, names: [dabigatran etexilate, Pradaxa, 达比加群, 达比加群酯]}
  edoxaban: {class: anticoagulant, names: [Lixiana, Savaysa, 艾多沙班]}
  rivaroxaban: {class: anticoagulant, names: [Xarelto, 利伐沙班, 拜瑞妥]}
  argatroban: {class: anticoagulant, names: [阿加曲班]}
  bivalirudin: {class: anticoagulant, names: [Angiomax, 比伐芦定]}
  tinzaparin: {class: anticoagulant, names: [Innohep]}
  clopidogrel: {class: other, names: [Plavix, 氯吡格雷, 硫酸氢氯吡格雷, 波立维]}
  dipyridamole: {class: other, names: [双嘧达莫]}

  # Antibacterials and Pneumocystis prophylaxis
  amoxicillin: {class: other, names: [amoxycillin, Amoxil, 阿莫西林]}
  amoxicillin/clavulanate: {class: other, parts: amoxicillin, names: [amoxicillin-clavulanate, co-amoxiclav, Augmentin, 阿莫西林克拉维酸]}
  piperacillin/tazobactam: {class: other, names: [piperacillin-tazobactam, Zosyn, Tazocin, 哌拉西林他唑巴坦, 哌拉西林钠他唑巴坦钠]}
  cefalexin: {class: other, names: [cephalexin, Keflex, 头孢氨苄]}
  cefuroxime: {class: other, names: [头孢呋辛]}
  ceftriaxone: {class: other, names: [Rocephin, 头孢曲松]}
  ceftazidime: {class: other, names: [头孢他啶]}
  cefepime: {class: other, names: [头孢吡肟]}
  cefoperazone/sulbactam: {class: other, names: [Sulperazon, 头孢哌酮舒巴坦, 头孢哌酮钠舒巴坦钠, 舒普深]}
  meropenem: {class: other, names: [Merrem, Meronem, 美罗培南]}
  imipenem/cilastatin: {class: other, names: [imipenem, Primaxin, Tienam, 亚胺培南, 亚胺培南西司他丁, 泰能]}
  azithromycin: {class: other, names: [Zithromax, 阿奇霉素]}
  clarithromycin: {class: other, names: [Biaxin, Klacid, 克拉霉素]}
  ciprofloxacin: {class: other, names: [环丙沙星]}
  levofloxacin: {class: other, names: [Levaquin, 左氧氟沙星]}
  moxifloxacin: {class: other, names: [Avelox, 莫西沙星]}
  doxycycline: {class: other, names: [多西环素]}
  metronidazole: {class: other, names: [Flagyl, 甲硝唑]}
  nitrofurantoin: {class: other, names: [Macrobid, 呋喃妥因]}
  vancomycin: {class: other, names: [万古霉素]}
  linezolid: {class: other, names: [Zyvox, 利奈唑胺]}
  co-trimoxazole: {class: other, names: [cotrimoxazole, trimethoprim/sulfamethoxazole, trimethoprim-sulfamethoxazole, sulfamethoxazole/trimethoprim, sulfamethoxazole-trimethoprim, TMP-SMX, TMP/SMX, SMZ-TMP, Bactrim, Septra, Septrin, 复方磺胺甲噁唑, 复方磺胺甲恶唑, 复方新诺明]}
  pentamidine: {class: other, names: [喷他脒]}
  isoniazid: {class: other, names: [异烟肼]}
  rifampicin: {class: other, names: [rifampin, 利福平]}
  ethambutol: {class: other, names: [乙胺丁醇]}

  # Antivirals
  aciclovir: {class: other, names: [acyclovir, 阿昔洛韦]}
  valaciclovir: {class: other, names: [valacyclovir, Valtrex, 伐昔洛韦]}
  famciclovir: {class: other, names: [Famvir, 泛昔洛韦]}
  ganciclovir: {class: other, names: [更昔洛韦]}
  valganciclovir: {class: other, names: [Valcyte, 缬更昔洛韦]}
  letermovir: {class: other, names: [Prevymis, 来特莫韦]}
  entecavir: {class: other, names: [Baraclude, 恩替卡韦, 博路定]}
  tenofovir: {class: other, names: [tenofovir disoproxil, tenofovir alafenamide, Viread, Vemlidy, 替诺福韦, 替诺福韦二吡呋酯, 丙酚替诺福韦]}
  lamivudine: {class: other, names: [拉米夫定]}
  oseltamivir: {class: other, names: [Tamiflu, 奥司他韦, 达菲]}

  # Antifungals
  fluconazole: {class: other, names: [Diflucan, 氟康唑, 大扶康]}
  itraconazole: {class: other, names: [Sporanox, 伊曲康唑]}
  posaconazole: {class: other, names: [Noxafil, 泊沙康唑]}
  voriconazole: {class: other, names: [Vfend, 伏立康唑]}
  isavuconazole: {class: other, names: [isavuconazonium, Cresemba, 艾沙康唑]}
  caspofungin: {class: other, names: [Cancidas, 卡泊芬净]}
  micafungin: {class: other, names: [Mycamine, 米卡芬净]}
  amphotericin B: {class: other, names: [AmBisome, 两性霉素B]}
  nystatin: {class: other, names: [制霉菌素]}

  # Pain, seizures, mood and sleep
  paracetamol: {class: other, names: [acetaminophen, Tylenol, Panadol, 对乙酰氨基酚, 扑热息痛, 泰诺林]}
  tramadol: {class: other, names: [Ultram, 曲马多]}
  codeine: {class: other, names: [可待因]}
  morphine: {class: other, names: [吗啡]}
  oxycodone: {class: other, names: [OxyContin, 羟考酮]}
  gabapentin: {class: other, names: [Neurontin, 加巴喷丁]}
  pregabalin: {class: other, names: [Lyrica, 普瑞巴林]}
  levetiracetam: {class: other, names: [Keppra, 左乙拉西坦, 开浦兰]}
  valproate: {class: other, names: [valproic acid, Depakote, Epilim, 丙戊酸, 德巴金]}
  amitriptyline: {class: other, names: [阿米替林]}
  duloxetine: {class: other, names: [Cymbalta, 度洛西汀]}
  escitalopram: {class: other, names: [Lexapro, 艾司西酞普兰]}
  fluoxetine: {class: other, names: [Prozac, 氟西汀]}
  sertraline: {class: other, names: [Zoloft, 舍曲林]}
  olanzapine: {class: other, names: [Zyprexa, 奥氮平]}
  alprazolam: {class: other, names: [Xanax, 阿普唑仑]}
  estazolam: {class: other, names: [艾司唑仑]}
  lorazepam: {class: other, names: [Ativan, 劳拉西泮]}
  zolpidem: {class: other, names: [Ambien, 唑吡坦]}
  melatonin: {class: other, names: [褪黑素]}

  # Diabetes and thyroid
  insulin: {class: other, names: [insulin aspart, insulin degludec, insulin detemir, insulin glargine, insulin lispro, Humalog, Lantus, NovoLog, NovoRapid, 胰岛素, 甘精胰岛素, 门冬胰岛素, 赖脯胰岛素]}
  metformin: {class: other, names: [Glucophage, 二甲双胍, 格华止]}
  acarbose: {class: other, names: [阿卡波糖]}
  gliclazide: {class: other, names: [格列齐特]}
  sitagliptin: {class: other, names: [Januvia, 西格列汀]}
  dapagliflozin: {class: other, names: [Farxiga, Forxiga, 达格列净]}
  empagliflozin: {class: other, names: [Jardiance, 恩格列净]}
  levothyroxine: {class: other, names: [L-thyroxine, thyroxine, Synthroid, Euthyrox, 左甲状腺素, 优甲乐]}

  # Allergy and airways
  cetirizine: {class: other, names: [Zyrtec, 西替利嗪]}
  loratadine: {class: other, names: [Claritin, 氯雷他定]}
  fexofenadine: {class: other, names: [Allegra, 非索非那定]}
  diphenhydramine: {class: other, names: [苯海拉明]}
  chlorphenamine: {class: other, names: [chlorpheniramine, Piriton, 氯苯那敏, 扑尔敏]}
  montelukast: {class: other, names: [Singulair, 孟鲁司特]}
  salbutamol: {class: other, names: [albuterol, 沙丁胺醇]}
  formoterol: {class: other, names: [福莫特罗]}
  salmeterol: {class: other, names: [沙美特罗]}
  ambroxol: {class: other, names: [氨溴索]}
  acetylcysteine: {class: other, names: [N-acetylcysteine, 乙酰半胱氨酸]}
  # Taken as the everyday antiplatelet. For an anti-inflammatory dose, give the row the class nsaid.
  aspirin: {class: other, names: [acetylsalicylic acid, 阿司匹林, 拜阿司匹灵]}
  atovaquone: {class: other, names: [Mepron, 阿托伐醌]}
  citalopram: {class: other, names: [Celexa, 西酞普兰]}
  levonorgestrel: {class: other, names: [Mirena, 左炔诺孕酮]}
  desogestrel: {class: other, names: [Cerazette, 去氧孕烯]}
  etonogestrel: {class: other, names: [Nexplanon]}
  norethisterone: {class: other, names: [norethindrone, 炔诺酮]}
  ethinylestradiol: {class: other, names: [ethinyl estradiol, 炔雌醇]}

  # Products of several drugs, for their brands. Each comes after its parts.
  budesonide/formoterol: {class: glucocorticoid, parts: [budesonide, formoterol], names: [Symbicort, 布地奈德福莫特罗, 信必可]}
  fluticasone/salmeterol: {class: glucocorticoid, parts: [fluticasone, salmeterol], names: [Advair, Seretide, 沙美特罗替卡松, 舒利迭]}
  diclofenac/misoprostol: {class: nsaid, parts: [diclofenac, misoprostol], names: [Arthrotec]}
  ibuprofen/famotidine: {class: nsaid, parts: [ibuprofen, famotidine], names: [Duexis]}
  naproxen/esomeprazole: {class: nsaid, parts: [naproxen, esomeprazole], names: [Vimovo]}
  liposomal daunorubicin/cytarabine: {class: chemotherapy, parts: [daunorubicin, cytarabine], names: [Vyxeos, CPX-351]}
