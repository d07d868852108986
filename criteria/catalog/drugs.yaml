# The drugs that are recognized by name. Every scalar is read as text, and names match in any letter case.
#
#   classes      What a rule can ask about. `needs_route`: a row is not taken as systemic unless it says so.
#                `reference`: the drug in whose milligrams the class's doses are added up.
#   qualifiers   Words dropped from either end of a typed name before it is looked up again.
#   drugs        Keyed by generic name. `names`: other spellings, brands, abbreviations and Chinese names.
#                `equivalent_mg`: the dose that equals 5 mg of prednisone; without it the equivalent is unknown.
#
# Sources put betamethasone at 0.6 to 0.75 mg. The smaller figure turns a dose into more prednisone, so a washout is
# never cleared on a dose that another table would put over the limit.
#
# An unrecognized drug is put before a person, while a wrong class decides silently. So these are left out on purpose:
# drugs whose class is debatable (immunoglobulin, dapsone, sulfasalazine, colchicine, denosumab, growth
# factors, most cancer drugs), combinations that hide a steroid or an NSAID, abbreviations with two meanings (AZA, CTX,
# MP, MPA, PRED, TAC, RTX), and brands or forms that imply a route that is not systemic. No name stands under two drugs.

classes:
  glucocorticoid: {label: glucocorticoid, needs_route: yes, reference: prednisone}
  antimalarial: {label: antimalarial}
  immunosuppressant: {label: immunosuppressant}
  nsaid: {label: NSAID}
  b_cell_biologic: {label: B-cell biologic, seldom_left_out: yes}
  other_biologic: {label: non-B-cell biologic, seldom_left_out: yes}
  investigational: {label: investigational drug}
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

drugs:
  # Glucocorticoids
  prednisone: {class: glucocorticoid, equivalent_mg: 5, names: [Deltasone, Rayos, Lodotra, 泼尼松, 强的松]}
  prednisolone: {class: glucocorticoid, equivalent_mg: 5, names: [Orapred, Prelone, Millipred, Deltacortril, 泼尼松龙, 强的松龙, 氢化泼尼松]}
  methylprednisolone: {class: glucocorticoid, equivalent_mg: 4, names: [Medrol, Medrone, Solu-Medrol, Solumedrol, Solu-Medrone, 甲泼尼龙, 甲基泼尼松龙, 甲基强的松龙, 甲强龙, 美卓乐]}
  triamcinolone: {class: glucocorticoid, equivalent_mg: 4, names: [triamcinolone acetonide, 曲安西龙, 曲安奈德]}
  dexamethasone: {class: glucocorticoid, equivalent_mg: 0.75, names: [Decadron, Hemady, 地塞米松]}
  betamethasone: {class: glucocorticoid, equivalent_mg: 0.6, names: [Celestone, 倍他米松]}
  hydrocortisone: {class: glucocorticoid, equivalent_mg: 20, names: [Cortef, Solu-Cortef, 氢化可的松]}
  cortisone: {class: glucocorticoid, equivalent_mg: 25, names: [可的松]}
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
  cyclophosphamide: {class: immunosuppressant, names: [CYC, Cytoxan, Endoxan, 环磷酰胺, 安道生]}
  methotrexate: {class: immunosuppressant, names: [MTX, Trexall, Rheumatrex, Otrexup, Rasuvo, Metoject, Maxtrex, 甲氨蝶呤, 甲氨喋呤, 氨甲蝶呤]}
  leflunomide: {class: immunosuppressant, names: [LEF, Arava, 来氟米特, 爱若华]}
  tacrolimus: {class: immunosuppressant, names: [FK506, FK-506, Prograf, Advagraf, Astagraf, Envarsus, Adoport, 他克莫司, 普乐可复]}
  cyclosporine: {class: immunosuppressant, names: [ciclosporin, cyclosporin, ciclosporin A, cyclosporin A, cyclosporine A, CsA, Neoral, Sandimmune, Sandimmun, Gengraf, 环孢素, 环孢素A, 环孢菌素, 环孢霉素, 新山地明, 新赛斯平]}
  voclosporin: {class: immunosuppressant, names: [Lupkynis, 伏环孢素]}
  sirolimus: {class: immunosuppressant, names: [rapamycin, Rapamune, 西罗莫司, 雷帕霉素, 雷帕鸣]}
  thalidomide: {class: immunosuppressant, names: [Thalomid, 沙利度胺, 反应停]}
  tripterygium: {class: immunosuppressant, names: [Tripterygium wilfordii, Tripterygium glycosides, thunder god vine, TwHF, 雷公藤, 雷公藤多苷, 雷公藤多甙]}
  mizoribine: {class: immunosuppressant, names: [Bredinin, 咪唑立宾]}

  # JAK inhibitors, with deucravacitinib, whose target TYK2 is of the same family
  abrocitinib: {class: immunosuppressant, names: [Cibinqo, 阿布昔替尼]}
  baricitinib: {class: immunosuppressant, names: [Olumiant, 巴瑞替尼, 巴瑞克替尼, 艾乐明]}
  deucravacitinib: {class: immunosuppressant, names: [Sotyktu, 氘可来昔替尼]}
  deuruxolitinib: {class: immunosuppressant, names: [Leqselvi]}
  fedratinib: {class: immunosuppressant, names: [Inrebic]}
  filgotinib: {class: immunosuppressant, names: [Jyseleca, 非戈替尼]}
  ivarmacitinib: {class: immunosuppressant, names: [艾玛昔替尼]}
  momelotinib: {class: immunosuppressant, names: [Ojjaara, Omjjara]}
  pacritinib: {class: immunosuppressant, names: [Vonjo]}
  peficitinib: {class: immunosuppressant, names: [Smyraf]}
  ritlecitinib: {class: immunosuppressant, names: [Litfulo, 利特昔替尼]}
  ruxolitinib: {class: immunosuppressant, names: [Jakafi, Jakavi, 芦可替尼, 鲁索替尼, 捷恪卫]}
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

  # B-cell biologics
  belimumab: {class: b_cell_biologic, names: [Benlysta, 贝利尤单抗, 贝利木单抗, 倍力腾]}
  obinutuzumab: {class: b_cell_biologic, names: [Gazyva, Gazyvaro, 奥妥珠单抗, 佳罗华]}
  ocrelizumab: {class: b_cell_biologic, names: [Ocrevus, 奥瑞利珠单抗]}
  ofatumumab: {class: b_cell_biologic, names: [Arzerra, Kesimpta, 奥法妥木单抗]}
  rituximab: {class: b_cell_biologic, names: [Rituxan, MabThera, Truxima, Ruxience, Riabni, Rixathon, 利妥昔单抗, 美罗华, 汉利康, 达伯华]}
  telitacicept: {class: b_cell_biologic, names: [RC18, 泰它西普, 泰爱]}
  ublituximab: {class: b_cell_biologic, names: [Briumvi]}

  # Other biologics
  abatacept: {class: other_biologic, names: [Orencia, 阿巴西普, 恩瑞舒]}
  adalimumab: {class: other_biologic, names: [Humira, 阿达木单抗, 修美乐]}
  anakinra: {class: other_biologic, names: [Kineret, 阿那白滞素]}
  anifrolumab: {class: other_biologic, names: [Saphnelo, 阿伏利尤单抗]}
  basiliximab: {class: other_biologic, names: [Simulect, 巴利昔单抗]}
  belatacept: {class: other_biologic, names: [Nulojix, 贝拉西普]}
  canakinumab: {class: other_biologic, names: [Ilaris, 卡那单抗]}
  certolizumab: {class: other_biologic, names: [certolizumab pegol, Cimzia, 培塞利珠单抗]}
  dupilumab: {class: other_biologic, names: [Dupixent, 度普利尤单抗, 达必妥]}
  eculizumab: {class: other_biologic, names: [Soliris, 依库珠单抗]}
  etanercept: {class: other_biologic, names: [Enbrel, 依那西普, 恩利, 益赛普]}
  golimumab: {class: other_biologic, names: [Simponi, 戈利木单抗]}
  guselkumab: {class: other_biologic, names: [Tremfya, 古塞奇尤单抗]}
  infliximab: {class: other_biologic, names: [Remicade, Remsima, Inflectra, 英夫利西单抗, 英夫利昔单抗, 类克]}
  ixekizumab: {class: other_biologic, names: [Taltz, 依奇珠单抗]}
  omalizumab: {class: other_biologic, names: [Xolair, 奥马珠单抗]}
  ravulizumab: {class: other_biologic, names: [Ultomiris]}
  risankizumab: {class: other_biologic, names: [Skyrizi]}
  sarilumab: {class: other_biologic, names: [Kevzara]}
  secukinumab: {class: other_biologic, names: [Cosentyx, 司库奇尤单抗, 可善挺]}
  siltuximab: {class: other_biologic, names: [Sylvant, 司妥昔单抗]}
  tocilizumab: {class: other_biologic, names: [Actemra, RoActemra, 托珠单抗, 雅美罗]}
  ustekinumab: {class: other_biologic, names: [Stelara, 乌司奴单抗, 喜达诺]}
  vedolizumab: {class: other_biologic, names: [Entyvio, 维得利珠单抗]}

  # Lymphodepletion and supportive care
  fludarabine: {class: other, names: [Fludara, 氟达拉滨, 福达华]}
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
  sacubitril/valsartan: {class: other, names: [Entresto, 沙库巴曲缬沙坦, 诺欣妥]}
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
  warfarin: {class: other, names: [Coumadin, 华法林]}
  heparin: {class: other, names: [unfractionated heparin, 肝素]}
  low molecular weight heparin: {class: other, names: [LMWH, 低分子肝素, 低分子量肝素]}
  enoxaparin: {class: other, names: [Lovenox, Clexane, 依诺肝素, 克赛]}
  dalteparin: {class: other, names: [Fragmin, 达肝素]}
  nadroparin: {class: other, names: [Fraxiparine, 那屈肝素]}
  fondaparinux: {class: other, names: [Arixtra, 磺达肝癸钠]}
  apixaban: {class: other, names: [Eliquis, 阿哌沙班]}
  dabigatran: {class: other, names: [dabigatran etexilate, Pradaxa, 达比加群, 达比加群酯]}
  edoxaban: {class: other, names: [Lixiana, Savaysa, 艾多沙班]}
  rivaroxaban: {class: other, names: [Xarelto, 利伐沙班, 拜瑞妥]}
  clopidogrel: {class: other, names: [Plavix, 氯吡格雷, 硫酸氢氯吡格雷, 波立维]}
  dipyridamole: {class: other, names: [双嘧达莫]}

  # Antibacterials and Pneumocystis prophylaxis
  amoxicillin: {class: other, names: [amoxycillin, Amoxil, 阿莫西林]}
  amoxicillin/clavulanate: {class: other, names: [amoxicillin-clavulanate, co-amoxiclav, Augmentin, 阿莫西林克拉维酸]}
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
