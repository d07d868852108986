# Products of several drugs that have a name of their own. A line begins with the generic names of the parts, whose
# classes the product has. A line that ends in a comma goes on below. A product that is typed as its parts needs no line.

products: |
  abacavir/dolutegravir/lamivudine, Triumeq
  abacavir/lamivudine, Epzicom, Kivexa
  alendronate/vitamin D, Fosamax Plus D, Fosavance, 阿仑膦酸钠维D3, 福美加
  amiloride/furosemide, co-amilofruse
  amiloride/hydrochlorothiazide, co-amilozide
  amlodipine/atorvastatin, Caduet, 氨氯地平阿托伐他汀, 多达一
  amlodipine/benazepril, Lotrel, 氨氯地平贝那普利
  amlodipine/olmesartan, Azor, Sevikar, 奥美沙坦酯氨氯地平
  amlodipine/valsartan, Exforge, 缬沙坦氨氯地平, 倍博特
  amoxicillin/clavulanate, amoxicillin-clavulanate, co-amoxiclav, Augmentin, 阿莫西林克拉维酸, amox-clav,
    amoxicillin/clavulanic acid, amoxicillin-clavulanic acid, 安灭菌
  ampicillin/sulbactam, Unasyn, 氨苄西林舒巴坦, 氨苄西林钠舒巴坦钠
  artemether/lumefantrine, Coartem, Riamet
  aspirin/dipyridamole, Aggrenox
  atovaquone/proguanil, Malarone
  azelastine/fluticasone, Dymista
  beclomethasone/formoterol, Fostair, Luforbec, 倍氯米松福莫特罗
  beclomethasone/formoterol/glycopyrronium, Trimbow
  betamethasone/calcipotriol, Dovobet, Daivobet, Enstilar, Taclonex, 卡泊三醇倍他米松
  betamethasone/clotrimazole, Lotrisone, Lotriderm
  betamethasone/fusidic acid, Fucibet
  bictegravir/emtricitabine/tenofovir, Biktarvy, 比克恩丙诺, 必妥维
  bimatoprost/timolol, Ganfort
  brimonidine/timolol, Combigan
  budesonide/formoterol, Symbicort, 布地奈德福莫特罗, 信必可, DuoResp, Fobumix, Breyna
  budesonide/glycopyrronium/formoterol, Breztri, Trixeo, 布地格福
  buprenorphine/naloxone, Suboxone
  butalbital/paracetamol/caffeine, Fioricet
  cabotegravir/rilpivirine, Cabenuva
  calcium/vitamin D, calcium carbonate/vitamin D3, Adcal-D3, Calcichew-D3, Calcichew-D3 Forte, Calceos, Accrete D3,
    Evacal D3, theiCal-D3, 维D钙, 碳酸钙维生素D3, 钙尔奇D, 迪巧
  carbidopa/levodopa, co-careldopa, Sinemet, Rytary, 卡左双多巴, 息宁
  carbidopa/levodopa/entacapone, Stalevo
  cefoperazone/sulbactam, Sulperazon, 头孢哌酮舒巴坦, 头孢哌酮钠舒巴坦钠, 舒普深
  cefoperazone/tazobactam, 头孢哌酮他唑巴坦, 头孢哌酮钠他唑巴坦钠
  ceftazidime/avibactam, Avycaz, Zavicefta, 头孢他啶阿维巴坦, 思福妥
  ceftolozane/tazobactam, Zerbaxa
  ciprofloxacin/dexamethasone, Ciprodex
  codeine/paracetamol, co-codamol, Tylenol 3, Tylenol #3, Solpadol, Zapain, 氨酚待因
  dapagliflozin/metformin, Xigduo
  darunavir/cobicistat, Prezcobix, Rezolsta
  darunavir/cobicistat/emtricitabine/tenofovir, Symtuza
  desogestrel/ethinylestradiol, Marvelon, 去氧孕烯炔雌醇, 妈富隆
  diclofenac/misoprostol, Arthrotec
  dihydrocodeine/paracetamol, co-dydramol, 氨酚双氢可待因
  diphenoxylate/atropine, Lomotil, co-phenotrope, 复方地芬诺酯
  dolutegravir/lamivudine, Dovato, 拉米夫定多替拉韦
  dolutegravir/rilpivirine, Juluca
  dorzolamide/timolol, Cosopt
  drospirenone/ethinylestradiol, Yasmin, Yaz, 屈螺酮炔雌醇, 优思明
  efavirenz/emtricitabine/tenofovir, Atripla
  elbasvir/grazoprevir, Zepatier
  elvitegravir/cobicistat/emtricitabine/tenofovir, Genvoya, Stribild, 艾考恩丙替
  empagliflozin/metformin, Synjardy
  emtricitabine/rilpivirine/tenofovir, Odefsey, Complera, Eviplera
  emtricitabine/tenofovir, Truvada, Descovy, 恩曲他滨替诺福韦
  etonogestrel/ethinylestradiol, NuvaRing
  ezetimibe/simvastatin, Vytorin, Inegy
  flupentixol/melitracen, Deanxit, 氟哌噻吨美利曲辛, 黛力新
  fluticasone/formoterol, Flutiform
  fluticasone/salmeterol, Advair, Seretide, 沙美特罗替卡松, 舒利迭, Wixela, Sirdupla, 沙美特罗氟替卡松
  fluticasone/umeclidinium/vilanterol, Trelegy, 氟替美维
  fluticasone/vilanterol, Breo, Relvar, 氟替卡松维兰特罗
  ginkgo/dipyridamole, 银杏达莫
  glecaprevir/pibrentasvir, Mavyret, Maviret
  glucose/sodium chloride, dextrose saline, D5NS, 葡萄糖氯化钠
  guaifenesin/dextromethorphan, Mucinex DM, Robitussin DM
  hydrocodone/paracetamol, Norco, Vicodin, Lortab
  hydrocortisone/clotrimazole, Canesten HC
  hydrocortisone/fusidic acid, Fucidin H
  hydrocortisone/miconazole, Daktacort
  ibuprofen/codeine, Nurofen Plus, 洛芬待因
  ibuprofen/famotidine, Duexis
  indacaterol/glycopyrronium, Ultibro, 茚达特罗格隆溴铵
  ipratropium/salbutamol, DuoNeb, Combivent, 复方异丙托溴铵, 可必特
  irbesartan/hydrochlorothiazide, Avalide, CoAprovel, 厄贝沙坦氢氯噻嗪, 安博诺
  isosorbide dinitrate/hydralazine, BiDil
  latanoprost/timolol, Xalacom
  ledipasvir/sofosbuvir, Harvoni, 来迪派韦索磷布韦
  levodopa/benserazide, co-beneldopa, Madopar, 多巴丝肼, 美多芭
  levonorgestrel/ethinylestradiol, Microgynon, Rigevidon
  lidocaine/prilocaine, EMLA, 复方利多卡因
  lisinopril/hydrochlorothiazide, Zestoretic
  lopinavir/ritonavir, Kaletra, 洛匹那韦利托那韦, 克力芝
  losartan/hydrochlorothiazide, Hyzaar, 氯沙坦钾氢氯噻嗪, 海捷亚
  meropenem/vaborbactam, Vabomere, Vaborem
  mezlocillin/sulbactam, 美洛西林舒巴坦, 美洛西林钠舒巴坦钠
  MMR/varicella vaccine, MMRV, ProQuad
  mometasone/formoterol, Dulera
  naproxen/esomeprazole, Vimovo
  neomycin/polymyxin B/bacitracin, Neosporin
  neomycin/polymyxin B/dexamethasone, Maxitrol
  netupitant/palonosetron, Akynzeo, 奈妥匹坦帕洛诺司琼
  nirmatrelvir/ritonavir, Paxlovid, 奈玛特韦利托那韦
  norethisterone/ethinylestradiol, Loestrin, Junel
  norgestimate/ethinylestradiol, Sprintec, Tri-Sprintec
  olmesartan/hydrochlorothiazide, Benicar HCT
  oxycodone/naloxone, Targin, Targinact
  oxycodone/paracetamol, Percocet, Endocet, 氨酚羟考酮, 泰勒宁
  perindopril/amlodipine, 培哚普利氨氯地平
  perindopril/indapamide, 培哚普利吲达帕胺, 百普乐
  piperacillin/sulbactam, 哌拉西林舒巴坦, 哌拉西林钠舒巴坦钠
  piperacillin/tazobactam, piperacillin-tazobactam, Zosyn, Tazocin, 哌拉西林他唑巴坦, 哌拉西林钠他唑巴坦钠, pip-tazo, pip/tazo, 特治星,
    哌拉西林钠他唑巴坦
  potassium phosphate/sodium phosphate, Neutra-Phos, Phos-NaK
  rifampicin/isoniazid, Rifinah
  rifampicin/isoniazid/pyrazinamide, Rifater
  rifampicin/isoniazid/pyrazinamide/ethambutol, Voractiv
  sacubitril/valsartan, Entresto, 沙库巴曲缬沙坦, 诺欣妥
  senna/docusate, Senokot-S, Senna-S, Peri-Colace
  simnotrelvir/ritonavir, 先诺欣
  sitagliptin/metformin, Janumet, 西格列汀二甲双胍
  sofosbuvir/velpatasvir, Epclusa, 索磷布韦维帕他韦, 丙通沙
  sofosbuvir/velpatasvir/voxilaprevir, Vosevi
  sulbactam/durlobactam, Xacduro
  telmisartan/hydrochlorothiazide, Micardis HCT, 替米沙坦氢氯噻嗪
  ticarcillin/clavulanate, Timentin, 替卡西林克拉维酸, 替卡西林钠克拉维酸钾
  tiotropium/olodaterol, Stiolto, Spiolto
  tobramycin/dexamethasone, TobraDex, 妥布霉素地塞米松, 典必殊
  tramadol/paracetamol, Ultracet, Tramacet, 氨酚曲马多
  triamcinolone/econazole, 曲安奈德益康唑, 派瑞松
  triamterene/hydrochlorothiazide, Dyazide, Maxzide
  umeclidinium/vilanterol, Anoro, 乌美溴铵维兰特罗
  valsartan/hydrochlorothiazide, Diovan HCT, Co-Diovan, 缬沙坦氢氯噻嗪, 复代文
