# The drugs that are in no class that a rule can ask about. They are listed so that they raise no review, and so nothing
# that may act on immunity belongs here.
#
# A line is one drug: its generic name, then its brands and other spellings. A line that ends in a comma goes on below.
# Salts and dosage forms need not be written out, since drugs.yaml lists them as `qualifiers`.

groups:
  # Gout, joints and supportive care
  - class: other
    lines: |
      allopurinol, Zyloprim, Zyloric, 别嘌醇, 别嘌呤醇
      amifostine, 氨磷汀
      anethole trithione, 茴三硫
      artificial saliva, saliva substitute, Biotene, Glandosane
      batilol, 鲨肝醇
      benzbromarone, 苯溴马隆, 立加利仙
      cevimeline, Evoxac, 西维美林
      chondroitin, 软骨素
      colchicine, Colcrys, Mitigare, 秋水仙碱
      cranberry, cranberry extract
      dexrazoxane, Zinecard, 右雷佐生, 右丙亚胺
      dotinurad, 多替诺雷
      febuxostat, Uloric, Adenuric, 非布司他, 非布索坦, 菲布力
      folinic acid, leucovorin, calcium folinate, 亚叶酸, 亚叶酸钙, folinate, levoleucovorin, 左亚叶酸, 甲酰四氢叶酸
      glucarpidase, Voraxaze
      glucosamine, 氨基葡萄糖, 维固力
      hyaluronate, hyaluronic acid, Synvisc, Hylo-Forte, Hylo-Tear, 玻璃酸, 透明质酸, 海露
      iodixanol, Visipaque, 碘克沙醇
      iohexol, Omnipaque, 碘海醇
      leucogen, 利可君
      mesna, 美司钠, Mesnex, Uromitexan, 美司那
      methylene blue, methylthioninium, 亚甲蓝
      pegloticase, Krystexxa
      pilocarpine, Salagen, 毛果芸香碱, 匹罗卡品
      probenecid, 丙磺舒
      rasburicase, Elitek, Fasturtec, 拉布立海
      St John's wort
      turmeric, curcumin

  # Stomach, bowel and liver
  - class: other
    lines: |
      ademetionine, S-adenosylmethionine, 腺苷蛋氨酸, 丁二磺酸腺苷蛋氨酸, 思美泰
      alginate, Gaviscon, Gaviscon Advance, Peptac
      aluminium hydroxide, aluminum hydroxide, 氢氧化铝
      aluminium phosphate, 磷酸铝
      alverine
      anisodamine, 山莨菪碱, 消旋山莨菪碱, 654-2
      antacid, Maalox, Mylanta, co-magaldrox
      aprepitant, Emend, 阿瑞匹坦
      azasetron, 阿扎司琼
      balsalazide, Colazal
      berberine, 小檗碱, 黄连素
      bicyclol, 双环醇, 百赛诺
      bifendate, 联苯双酯
      bisacodyl, Dulcolax, 比沙可啶
      bismuth, bismuth subsalicylate, bismuth subcitrate, Pepto-Bismol, 枸橼酸铋钾, 胶体果胶铋
      cholestyramine, colestyramine, Questran, 考来烯胺
      cimetidine, Tagamet, 西咪替丁
      compound azintamide, 复方阿嗪米特
      compound digestive enzymes, 复方消化酶, 米曲菌胰酶
      cyclizine
      dexlansoprazole, Dexilant
      dicyclomine, dicycloverine, Bentyl
      dimenhydrinate, Dramamine, 茶苯海明
      diosmectite, smectite, montmorillonite, Smecta, 蒙脱石, 思密达
      diphenoxylate, 地芬诺酯
      docusate, Colace
      dolasetron, 多拉司琼
      domperidone, Motilium, 多潘立酮, 吗丁啉
      dronabinol, Marinol
      droperidol, 氟哌利多
      drotaverine, 屈他维林
      esomeprazole, Nexium, 艾司奥美拉唑, 埃索美拉唑, 耐信
      famotidine, Pepcid, 法莫替丁, Pepcid AC
      fosaprepitant, 福沙匹坦
      gabexate, 加贝酯
      gefarnate, 吉法酯
      glucurolactone, 葡醛内酯
      glutathione, reduced glutathione, 谷胱甘肽, 还原型谷胱甘肽, 阿拓莫兰
      glycerol, glycerin, glycerine, 甘油, 开塞露
      glycyrrhizin, compound glycyrrhizin, diammonium glycyrrhizinate, isoglycyrrhizinate, 甘草酸苷, 复方甘草酸苷, 甘草酸二铵, 异甘草酸镁,
        复方甘草酸单铵, 美能, 天晴甘美, 天晴甘平
      granisetron, 格拉司琼, Kytril, Sancuso
      hydrotalcite, 铝碳酸镁, 达喜
      hyoscine, scopolamine, Transderm Scop, 东莨菪碱
      hyoscine butylbromide, Buscopan, 丁溴东莨菪碱
      hyoscyamine, Levsin
      ilaprazole, 艾普拉唑
      itopride, 伊托必利
      lactulose, Duphalac, 乳果糖, 杜密克
      lanreotide, Somatuline
      lansoprazole, Prevacid, 兰索拉唑, Zoton
      levomepromazine, Nozinan
      linaclotide, Linzess, Constella, 利那洛肽
      liquid paraffin, mineral oil, 液体石蜡
      loperamide, Imodium, 洛哌丁胺, Imodium A-D
      lubiprostone, Amitiza
      macrogol, polyethylene glycol, MiraLAX, 聚乙二醇, macrogol 3350, macrogol 4000, polyethylene glycol 3350, PEG 3350,
        Movicol, Laxido, CosmoCol, GoLYTELY, Moviprep, Forlax, 聚乙二醇4000, 复方聚乙二醇电解质, 福松
      magnesium hydroxide, milk of magnesia
      mebeverine, Colofac
      meclizine, meclozine, Antivert
      mesalazine, mesalamine, 5-ASA, Asacol, Pentasa, Lialda, Octasa, Salofalk, Apriso, 美沙拉嗪, 美沙拉秦
      methylcellulose, Citrucel
      methylnaltrexone, Relistor
      metoclopramide, Reglan, Maxolon, 甲氧氯普胺, 胃复安
      misoprostol, Cytotec, 米索前列醇
      mosapride, 莫沙必利
      nabilone
      naldemedine
      naloxegol, Movantik, Moventig
      netupitant, 奈妥匹坦
      nizatidine
      obeticholic acid, Ocaliva
      octreotide, Sandostatin, 奥曲肽, 善宁
      olsalazine
      omeprazole, Prilosec, Losec, 奥美拉唑, 洛赛克, 奥克
      ondansetron, Zofran, 昂丹司琼, 恩丹西酮
      oral rehydration salts, Dioralyte, 口服补液盐
      ornithine aspartate, L-ornithine L-aspartate, 门冬氨酸鸟氨酸
      palonosetron, Aloxi, 帕洛诺司琼
      pancreatin, pancrelipase, Creon, Zenpep, 胰酶
      pantoprazole, Protonix, 泮托拉唑, 潘妥洛克, 泮立苏
      peppermint oil, Colpermin
      phloroglucinol, 间苯三酚
      picosulfate, Picolax
      pinaverium, 匹维溴铵, 得舒特
      polyene phosphatidylcholine, Essentiale, 多烯磷脂酰胆碱, 易善复
      probiotic, probiotics, Lactobacillus, Bifidobacterium, Saccharomyces boulardii, Culturelle, Florastor, 益生菌,
        双歧杆菌, 双歧杆菌三联活菌, 双歧杆菌四联活菌, 双歧杆菌乳杆菌三联活菌, 枯草杆菌二联活菌, 地衣芽孢杆菌活菌, 酪酸梭菌活菌, 布拉氏酵母菌, 复方嗜酸乳杆菌, 培菲康, 整肠生, 美常安, 金双歧
      prochlorperazine, Compazine, Stemetil, Buccastem
      promethazine, Phenergan, 异丙嗪, 非那根
      prucalopride, Resolor, Motegrity, 普芦卡必利
      psyllium, ispaghula, ispaghula husk, Metamucil, Fybogel
      rabeprazole, Aciphex, Pariet, 雷贝拉唑, 波利特
      racecadotril, 消旋卡多曲
      ranitidine, 雷尼替丁
      rebamipide, 瑞巴派特, 膜固思达
      roxatidine, 罗沙替丁
      senna, sennosides, Senokot, sennoside, 番泻叶
      silymarin, silibinin, milk thistle, 水飞蓟素, 水飞蓟宾, 水飞蓟宾葡甲胺, 水林佳
      simethicone, simeticone, Gas-X, 西甲硅油, 二甲硅油
      sodium phosphate, phosphate enema, Fleet enema, Phosphate Sandoz
      somatostatin, 生长抑素
      sorbitol
      sucralfate, Carafate, 硫糖铝
      tegoprazan, 替戈拉生
      teprenone, 替普瑞酮, 施维舒
      terlipressin, Glypressin, 特利加压素
      tiopronin, 硫普罗宁
      trimebutine, 曲美布汀
      tropisetron, 托烷司琼
      ulinastatin, 乌司他丁
      ursodeoxycholic acid, ursodiol, UDCA, Ursofalk, 熊去氧胆酸, 优思弗, Actigall, Urso
      vonoprazan, Voquezna, 伏诺拉生

  # Bone, vitamins and minerals
  - class: other
    lines: |
      abaloparatide, Tymlos
      alendronate, alendronic acid, Fosamax, 阿仑膦酸, 福善美
      alfacalcidol, 阿法骨化醇, One-Alpha, 阿尔法骨化醇, 阿法迪三
      biotin
      calcifediol, Rayaldee, 骨化二醇
      calcitonin, salmon calcitonin, Miacalcin, Miacalcic, 降钙素, 鲑降钙素, 鲑鱼降钙素, 密盖息
      calcitriol, Rocaltrol, 骨化三醇, 罗盖全, 盖三淳
      calcium, calcium carbonate, calcium citrate, calcium gluconate, Caltrate, 碳酸钙, 碳酸钙D3, 葡萄糖酸钙, 钙尔奇, 钙片,
        calcium chloride, calcium lactate, Tums, Os-Cal, Citracal, Calcichew, Adcal, PhosLo, Phosex, Renacet, 氯化钙,
        乳酸钙
      clodronate, 氯膦酸二钠
      coenzyme Q10, CoQ10, ubidecarenone, 辅酶Q10
      elcatonin, 依降钙素
      eldecalcitol, 艾地骨化醇
      folic acid, folate, 叶酸
      ibandronate, ibandronic acid, Boniva, Bonviva, 伊班膦酸
      inosine, 肌苷
      iron, ferrous sulfate, ferrous sulphate, ferrous fumarate, ferrous gluconate, ferrous succinate, iron sucrose,
        硫酸亚铁, 琥珀酸亚铁, 蔗糖铁, ferric carboxymaltose, ferric derisomaltose, iron isomaltoside, iron dextran, ferumoxytol,
        ferric gluconate, ferric maltol, iron polysaccharide, polysaccharide iron complex, sodium feredetate, Venofer,
        Ferinject, Injectafer, Monofer, Monoferric, Feraheme, Ferrlecit, INFeD, CosmoFer, 多糖铁复合物, 右旋糖酐铁, 富马酸亚铁,
        葡萄糖酸亚铁, 蛋白琥珀酸铁, 羧基麦芽糖铁, 异麦芽糖酐铁, 速力菲, 力蜚能
      levocarnitine, L-carnitine, carnitine, Carnitor, 左卡尼汀, 左旋肉碱
      magnesium, magnesium aspartate, magnesium glycerophosphate, magnesium glycinate, magnesium chloride,
        magnesium gluconate, Magnaspartate
      magnesium oxide, 氧化镁, Mag-Ox
      magnesium sulfate, magnesium sulphate, 硫酸镁, MgSO4
      multivitamin, multivitamins, 复合维生素, Centrum, Forceval, Sanatogen, prenatal vitamin, prenatal vitamins,
        renal multivitamin, Nephrocaps, Nephro-Vite, Renavit, Dialyvite, 多种维生素, 多维元素, 善存, 水溶性维生素, 脂溶性维生素, 维生素AD
      niacin, nicotinic acid, Niaspan, 烟酸
      nicotinamide, 烟酰胺
      oryzanol, 谷维素
      pamidronate, pamidronic acid, Aredia, 帕米膦酸, 帕米膦酸二钠
      potassium, potassium bicarbonate, potassium gluconate, 门冬氨酸钾
      potassium chloride, KCl, 氯化钾, Klor-Con, K-Dur, Sando-K, Slow-K, Kay-Cee-L, 补达秀, Klor-Con M10, Klor-Con M20
      potassium citrate, Urocit-K, 枸橼酸钾, 枸橼酸氢钾钠
      potassium magnesium aspartate, 门冬氨酸钾镁, 潘南金
      potassium phosphate, K-Phos, 复合磷酸氢钾
      raloxifene, Evista, 雷洛昔芬
      risedronate, risedronic acid, Actonel, 利塞膦酸
      selenium, 硒酵母
      sodium bicarbonate, 碳酸氢钠, bicarbonate, NaHCO3, 小苏打
      sodium glycerophosphate, 甘油磷酸钠
      strontium ranelate
      teriparatide, Forteo, Forsteo, 特立帕肽
      thioctic acid, alpha-lipoic acid, 硫辛酸
      trace elements, 多种微量元素
      vitamin A, retinol, 维生素A
      vitamin B complex, vitamin B compound, vitamin B compound strong, Pabrinex, 复合维生素B
      vitamin B1, thiamine, thiamin, 维生素B1, 呋喃硫胺
      vitamin B12, cyanocobalamin, hydroxocobalamin, mecobalamin, methylcobalamin, 维生素B12, 甲钴胺, B12, cobamamide,
        Methycobal, 弥可保, 腺苷钴胺, vitamin B-12
      vitamin B2, riboflavin, 维生素B2
      vitamin B6, pyridoxine, 维生素B6, vitamin B-6
      vitamin C, ascorbic acid, 维生素C, 维C
      vitamin D, vitamin D2, vitamin D3, cholecalciferol, colecalciferol, ergocalciferol, 维生素D, 维生素D2, 维生素D3, vit D,
        vit D3, Drisdol, Fultium-D3, InVita D3, 胆钙化醇, 维D
      vitamin E, tocopherol, 维生素E
      vitamin K, vitamin K1, phytonadione, phytomenadione, menadiol, menatetrenone, Konakion, Mephyton, 维生素K, 维生素K1,
        四烯甲萘醌
      zinc, zinc gluconate, 硫酸锌, 葡萄糖酸锌
      zoledronic acid, zoledronate, Reclast, Aclasta, Zometa, 唑来膦酸, 密固达, 择泰

  # Fluids and nutrition
  - class: other
    lines: |
      alanyl glutamine, 丙氨酰谷氨酰胺
      amino acids, compound amino acids, 氨基酸, 复方氨基酸
      balanced electrolyte solution, Plasma-Lyte, Plasmalyte, Plasma-Lyte 148, Normosol, 复方电解质, 醋酸钠林格
      compound sodium lactate, lactated Ringer's, lactated Ringers, lactated Ringer's solution, Ringer's lactate,
        Ringer's solution, Hartmann's, Hartmann's solution, Hartmanns, 乳酸钠林格, 乳酸林格液, 林格液, 复方氯化钠
      dextran, 右旋糖酐, 低分子右旋糖酐
      enteral nutrition, Ensure, Ensure Plus, Fortisip, Fresubin, Nutrison, Nepro, Glucerna, Jevity, 肠内营养, 安素, 能全力,
        瑞能, 百普力
      glucose, dextrose, D5W, D10W, D50W, D50, Glucogel, 葡萄糖
      glutamine, 谷氨酰胺, 复方谷氨酰胺
      glycerol fructose, 甘油果糖
      hydroxyethyl starch, Voluven, 羟乙基淀粉
      lipid emulsion, fat emulsion, Intralipid, SMOFlipid, 脂肪乳, 中/长链脂肪乳, 中长链脂肪乳, 结构脂肪乳
      mannitol, Osmitrol, 甘露醇
      oxygen, 氧气
      parenteral nutrition, total parenteral nutrition, TPN, Kabiven, 肠外营养, 脂肪乳氨基酸葡萄糖, 卡文
      sodium acetate
      sodium chloride, saline, normal saline, half normal saline, hypertonic saline, NaCl, NS, 氯化钠, 生理盐水, 浓氯化钠
      succinylated gelatin, Gelofusine, 琥珀酰明胶
      water for injection, sterile water, 灭菌注射用水

  # Blood products, clotting and iron overload
  - class: other
    lines: |
      albumin, human albumin, human albumin solution, 白蛋白, 人血白蛋白
      aminocaproic acid, Amicar, 氨基己酸
      aminomethylbenzoic acid, 氨甲苯酸, 止血芳酸
      andexanet alfa, andexanet, Andexxa, Ondexxya
      caffeic acid, 咖啡酸
      carbazochrome, 卡络磺钠, 卡巴克络
      cryoprecipitate, 冷沉淀
      deferasirox, Exjade, Jadenu, 地拉罗司, 恩瑞格
      deferiprone, Ferriprox, 去铁酮
      deferoxamine, desferrioxamine, Desferal, 去铁胺
      etamsylate, ethamsylate, 酚磺乙胺, 止血敏
      factor IX, nonacog alfa, BeneFIX, Alprolix, 凝血因子IX, 人凝血因子IX
      factor VIIa, eptacog alfa, NovoSeven, 凝血因子VIIa, 诺其
      factor VIII, antihemophilic factor, octocog alfa, Advate, Eloctate, Elocta, Kogenate, 凝血因子VIII, 人凝血因子VIII
      fibrinogen, fibrinogen concentrate, RiaSTAP, Fibryga, 纤维蛋白原, 人纤维蛋白原
      fresh frozen plasma, FFP, Octaplas, 血浆, 新鲜冰冻血浆, 冰冻血浆
      hemocoagulase, 血凝酶, 蛇毒血凝酶, 白眉蛇毒血凝酶, 矛头蝮蛇血凝酶, 尖吻蝮蛇血凝酶
      mitapivat, Pyrukynd
      platelets, platelet concentrate, platelet transfusion, 血小板, 单采血小板, 机采血小板
      protamine, 鱼精蛋白
      prothrombin complex concentrate, prothrombin complex, Kcentra, Beriplex, Octaplex, FEIBA, 凝血酶原复合物, 人凝血酶原复合物
      red blood cells, packed red blood cells, packed red cells, red cells, PRBC, PRBCs, 红细胞, 悬浮红细胞, 红细胞悬液, 去白细胞悬浮红细胞,
        洗涤红细胞
      thrombin, 凝血酶
      tranexamic acid, 氨甲环酸, TXA, Cyklokapron, Lysteda, 止血环酸
      von Willebrand factor, Humate-P, Wilate, Voncento, Vonvendi
      voxelotor, Oxbryta

  # Antiplatelets. Aspirin is taken as one; for an anti-inflammatory dose, give the row the class nsaid.
  - class: other
    lines: |
      aspirin, acetylsalicylic acid, 阿司匹林, 拜阿司匹灵, ASA, aspirin EC, baby aspirin, low-dose aspirin, Ecotrin, 拜阿司匹林,
        乙酰水杨酸
      cangrelor
      cilostazol, Pletal, 西洛他唑
      clopidogrel, Plavix, 氯吡格雷, 硫酸氢氯吡格雷, 波立维, 泰嘉
      dipyridamole, 双嘧达莫, Persantine, Persantin, 潘生丁
      eptifibatide, Integrilin
      indobufen, 吲哚布芬
      ozagrel, 奥扎格雷
      prasugrel, Effient, Efient
      sarpogrelate, 沙格雷酯
      ticagrelor, Brilinta, Brilique, 替格瑞洛, 倍林达
      tirofiban, Aggrastat, 替罗非班

  # Kidney and bladder
  - class: other
    lines: |
      activated charcoal, 药用炭, 活性炭
      alfuzosin, Uroxatral, Xatral, 阿夫唑嗪
      bethanechol
      cinacalcet, Sensipar, Mimpara, 西那卡塞, 盖平
      coated aldehyde oxystarch, 包醛氧淀粉
      darifenacin
      desmopressin, DDAVP, Minirin, 去氨加压素, 弥凝
      difelikefalin, Korsuva, Kapruvia
      dobesilate, 羟苯磺酸
      doxercalciferol, Hectorol
      dutasteride, Avodart, 度他雄胺
      etelcalcetide, Parsabiv
      ferric citrate, Auryxia
      fesoterodine, Toviaz
      finasteride, Proscar, Propecia, 非那雄胺, 保列治
      keto acid analogues, compound alpha-ketoacid, Ketosteril, 复方α-酮酸, 复方α酮酸, 开同
      lanthanum, Fosrenol, 碳酸镧, 福斯利诺
      mirabegron, Myrbetriq, Betmiga, 米拉贝隆
      oxybutynin, Ditropan, 奥昔布宁
      paricalcitol, Zemplar, 帕立骨化醇
      patiromer, Veltassa
      peritoneal dialysis solution, icodextrin, Dianeal, Extraneal, 腹膜透析液
      phenazopyridine, Pyridium
      piperazine ferulate, 阿魏酸哌嗪
      polystyrene sulfonate, polystyrene sulphonate, Kayexalate, Calcium Resonium, Resonium, 聚苯乙烯磺酸, 聚磺苯乙烯
      sevelamer, Renvela, Renagel, 司维拉姆, 诺维乐
      silodosin, Rapaflo, 赛洛多辛
      sodium citrate, Bicitra, 枸橼酸钠
      sodium thiosulfate, 硫代硫酸钠
      solifenacin, Vesicare, 索利那新
      sparsentan, Filspari
      sucroferric oxyhydroxide, Velphoro
      tamsulosin, 坦索罗辛, 坦洛新, 哈乐
      tenapanor, Xphozah
      tolterodine, Detrol, Detrusitol, 托特罗定
      tolvaptan, Samsca, Jynarque, Jinarc, 托伐普坦, 苏麦卡
      trospium
      vibegron, Gemtesa
      zirconium cyclosilicate, Lokelma, 环硅酸锆钠, 利倍卓

  # Heart and blood pressure
  - class: other
    lines: |
      acebutolol
      acetazolamide, Diamox, 乙酰唑胺
      adenosine, Adenocard, 腺苷
      adrenaline, epinephrine, EpiPen, 肾上腺素
      aescin, aescinate, 七叶皂苷, 迈之灵
      aliskiren, Tekturna, Rasilez
      allisartan, 阿利沙坦, 阿利沙坦酯
      alprostadil, 前列地尔, 凯时
      ambrisentan, Letairis, Volibris, 安立生坦
      amiloride, 阿米洛利
      amiodarone, Cordarone, Pacerone, 胺碘酮, 可达龙
      amlodipine, Norvasc, 氨氯地平, 络活喜, Istin
      arotinolol, 阿罗洛尔, 阿尔马尔
      atenolol, Tenormin, 阿替洛尔
      atropine, 阿托品
      azilsartan, azilsartan medoxomil, Edarbi, 阿齐沙坦, 美阿沙坦
      benazepril, Lotensin, 贝那普利, 洛汀新
      bendroflumethiazide, bendrofluazide
      benidipine, 贝尼地平
      beraprost, 贝前列素, 德纳
      bisoprolol, Concor, 比索洛尔, Cardicor, Zebeta, 康忻
      bosentan, Tracleer, 波生坦, 全可利
      bumetanide, Bumex, 布美他尼
      candesartan, candesartan cilexetil, Atacand, 坎地沙坦, 坎地沙坦酯, Amias, 必洛斯
      captopril, 卡托普利, Capoten, 开博通
      carvedilol, Coreg, 卡维地洛
      chlorothiazide, Diuril
      chlorthalidone, chlortalidone, 氯噻酮
      clevidipine, Cleviprex
      clonidine, Catapres, 可乐定
      compound reserpine, 复方利血平, 复方利血平氨苯蝶啶
      creatine phosphate, 磷酸肌酸
      deslanoside, 去乙酰毛花苷, 西地兰
      digoxin, Lanoxin, 地高辛
      diltiazem, Cardizem, 地尔硫卓, Tiazac, Cartia XT, Tildiem, Adizem, 地尔硫䓬, 合心爽, 合贝爽
      diosmin, Daflon, 地奥司明
      dobutamine, 多巴酚丁胺
      dofetilide, Tikosyn
      dopamine, 多巴胺
      doxazosin, Cardura, 多沙唑嗪, 可多华
      dronedarone, Multaq, 决奈达隆
      droxidopa
      enalapril, Vasotec, 依那普利, enalaprilat, Innovace
      ephedrine, 麻黄碱
      eplerenone, Inspra, 依普利酮
      epoprostenol, Flolan, Veletri
      esmolol, Brevibloc, 艾司洛尔
      ethacrynic acid
      felodipine, Plendil, 非洛地平, 波依定
      finerenone, Kerendia, 非奈利酮, 可申达
      flecainide, Tambocor
      fosinopril, 福辛普利, Monopril, 蒙诺
      furosemide, frusemide, Lasix, 呋塞米, 速尿, 呋喃苯胺酸
      hydralazine, Apresoline, 肼屈嗪
      hydrochlorothiazide, HCTZ, 氢氯噻嗪, Microzide, 双氢克尿噻
      iloprost, Ventavis, 伊洛前列素
      imidapril, 咪达普利
      indapamide, 吲达帕胺, Natrilix, 寿比山
      irbesartan, Avapro, Aprovel, 厄贝沙坦, 安博维
      isoprenaline, isoproterenol, 异丙肾上腺素
      isosorbide dinitrate, ISDN, Isordil, 硝酸异山梨酯, 消心痛
      isosorbide mononitrate, ISMN, Imdur, Monomil, 单硝酸异山梨酯, 欣康, 依姆多
      isradipine
      ivabradine, Corlanor, Procoralan, 伊伐布雷定
      kallidinogenase, 胰激肽原酶
      labetalol, 拉贝洛尔, Trandate
      lacidipine, 拉西地平
      lercanidipine, Zanidip, 乐卡地平
      levamlodipine, 左氨氯地平, 左旋氨氯地平, 施慧达
      levosimendan, 左西孟旦
      lisinopril, Zestril, Prinivil, 赖诺普利
      losartan, Cozaar, 氯沙坦, 科素亚
      macitentan, Opsumit, 马昔腾坦
      metaraminol, 间羟胺
      methyldopa, Aldomet, 甲基多巴
      metolazone, Zaroxolyn, 美托拉宗
      metoprolol, Lopressor, Toprol-XL, Betaloc, 美托洛尔, 倍他乐克, Toprol
      mexiletine, 美西律
      midodrine, 米多君
      milrinone, 米力农
      minoxidil, Loniten, Rogaine, 米诺地尔
      moxonidine
      nadolol, Corgard
      naftidrofuryl
      nebivolol, Bystolic, Nebilet, 奈必洛尔
      nesiritide, 脑利钠肽, 新活素
      nicardipine, Cardene, 尼卡地平
      nicorandil, 尼可地尔
      nifedipine, Adalat, Procardia, 硝苯地平, 拜新同, Coracten, 心痛定
      nimodipine, Nimotop, 尼莫地平
      nitrendipine, 尼群地平
      nitroglycerin, glyceryl trinitrate, GTN, NTG, Nitrostat, Nitrolingual, 硝酸甘油
      nitroprusside, Nipride, 硝普钠
      noradrenaline, norepinephrine, Levophed, 去甲肾上腺素
      olmesartan, olmesartan medoxomil, Benicar, 奥美沙坦, 奥美沙坦酯, Olmetec, 傲坦
      pentoxifylline, Trental, 己酮可可碱
      perindopril, 培哚普利, perindopril erbumine, perindopril arginine, Coversyl, 培哚普利叔丁胺, 雅施达
      phenoxybenzamine, 酚苄明
      phentolamine, 酚妥拉明
      phenylephrine, 去氧肾上腺素
      posterior pituitary extract, 垂体后叶素
      prazosin, Minipress, 哌唑嗪
      propafenone, Rythmol, 普罗帕酮, 心律平
      propranolol, Inderal, 普萘洛尔, 心得安
      quinapril, Accupril
      ramipril, Altace, Tritace, 雷米普利
      ranolazine, Ranexa
      riociguat, Adempas, 利奥西呱
      sacubitril
      selexipag, Uptravi, 司来帕格
      sildenafil, Revatio, 西地那非, Viagra, 万艾可
      sotalol, Betapace, 索他洛尔
      spironolactone, Aldactone, 螺内酯, 安体舒通
      tadalafil, Cialis, Adcirca, 他达拉非
      tafamidis, Vyndamax, Vyndaqel, 氯苯唑酸
      telmisartan, Micardis, 替米沙坦, 美卡素
      terazosin, Hytrin, 特拉唑嗪
      torasemide, torsemide, 托拉塞米, Demadex
      trandolapril
      treprostinil, Remodulin, Tyvaso, 曲前列尼尔
      triamterene, 氨苯蝶啶
      trimetazidine, Vastarel, 曲美他嗪, 万爽力
      urapidil, 乌拉地尔
      valsartan, Diovan, 缬沙坦, 代文
      vardenafil
      vasopressin, argipressin, 血管加压素
      verapamil, Calan, Isoptin, Securon, 维拉帕米
      vericiguat, Verquvo, 维立西呱

  # Lipids
  - class: other
    lines: |
      acipimox, 阿昔莫司
      atorvastatin, Lipitor, 阿托伐他汀, 立普妥
      bempedoic acid, Nexletol, Nilemdo
      bezafibrate, Bezalip, 苯扎贝特
      colesevelam, Welchol
      colestipol
      ezetimibe, Zetia, Ezetrol, 依折麦布, 益适纯
      fenofibrate, 非诺贝特, fenofibric acid, Tricor, Lipanthyl, Lipantil, 力平之
      fluvastatin, Lescol, 氟伐他汀
      gemfibrozil, Lopid, 吉非罗齐
      icosapent ethyl, Vascepa, Vazkepa
      inclisiran, Leqvio, 英克司兰
      lovastatin, Mevacor, 洛伐他汀
      omega-3 fatty acids, omega-3, omega-3-acid ethyl esters, fish oil, cod liver oil, Lovaza, Omacor, 鱼油
      pitavastatin, Livalo, 匹伐他汀
      pravastatin, Pravachol, 普伐他汀, 普拉固
      probucol, 普罗布考
      rosuvastatin, Crestor, 瑞舒伐他汀, 可定
      simvastatin, Zocor, 辛伐他汀, 舒降之

  # Antibacterials and Pneumocystis prophylaxis
  - class: other
    lines: |
      amikacin, Arikayce, 阿米卡星, 丁胺卡那霉素
      aminosalicylic acid, 对氨基水杨酸
      amoxicillin, amoxycillin, Amoxil, 阿莫西林
      ampicillin, 氨苄西林, 氨苄青霉素
      atovaquone, Mepron, 阿托伐醌, Wellvone
      avibactam, 阿维巴坦
      azithromycin, Zithromax, 阿奇霉素, Z-Pak, 希舒美
      azlocillin, 阿洛西林
      aztreonam, Azactam, 氨曲南
      bedaquiline, Sirturo, 贝达喹啉
      benzathine penicillin, benzathine benzylpenicillin, penicillin G benzathine, Bicillin, Bicillin L-A, 苄星青霉素
      benzylpenicillin, penicillin G, 青霉素G
      biapenem, 比阿培南
      capreomycin, 卷曲霉素
      cefaclor, Ceclor, 头孢克洛, 希刻劳
      cefadroxil, 头孢羟氨苄
      cefalexin, cephalexin, Keflex, 头孢氨苄
      cefamandole, 头孢孟多, 头孢孟多酯
      cefathiamidine, 头孢硫脒
      cefazolin, cephazolin, Ancef, 头孢唑林
      cefdinir, Omnicef, 头孢地尼
      cefditoren, 头孢妥仑匹酯
      cefepime, 头孢吡肟, Maxipime, 马斯平
      cefiderocol, Fetroja, Fetcroja, 头孢德罗
      cefixime, Suprax, 头孢克肟
      cefmetazole, 头孢美唑
      cefminox, 头孢米诺
      cefodizime, 头孢地嗪
      cefoperazone, 头孢哌酮
      cefoselis, 头孢噻利
      cefotaxime, Claforan, 头孢噻肟
      cefotetan
      cefotiam, 头孢替安
      cefoxitin, 头孢西丁
      cefpodoxime, cefpodoxime proxetil, Vantin, 头孢泊肟, 头孢泊肟酯
      cefprozil, 头孢丙烯
      cefradine, cephradine, 头孢拉定
      ceftaroline, ceftaroline fosamil, Teflaro, Zinforo
      ceftazidime, 头孢他啶, Fortaz, Fortum, 复达欣
      ceftibuten
      ceftizoxime, 头孢唑肟
      ceftobiprole
      ceftolozane
      ceftriaxone, Rocephin, 头孢曲松, 罗氏芬
      cefuroxime, 头孢呋辛, cefuroxime axetil, Ceftin, Zinacef, Zinnat, 头孢呋辛酯, 西力欣
      chloramphenicol, 氯霉素
      ciprofloxacin, 环丙沙星, Cipro, Ciproxin
      clarithromycin, Biaxin, Klacid, 克拉霉素, Klaricid, 克拉仙
      clavulanate, clavulanic acid, 克拉维酸
      clindamycin, Cleocin, Dalacin, 克林霉素, 克林霉素磷酸酯
      cloxacillin, 氯唑西林
      colistin, colistimethate, polymyxin E, Colomycin, 黏菌素, 多黏菌素E, 多黏菌素E甲磺酸钠
      contezolid, 康替唑胺
      cycloserine, 环丝氨酸
      dalbavancin, Dalvance, Xydalba
      daptomycin, Cubicin, 达托霉素
      delafloxacin
      delamanid, 德拉马尼
      dicloxacillin
      doripenem
      doxycycline, 多西环素, Vibramycin, Doryx, 强力霉素
      durlobactam
      eravacycline, Xerava, 依拉环素
      ertapenem, Invanz, 厄他培南
      erythromycin, erythromycin ethylsuccinate, erythromycin lactobionate, 红霉素
      ethambutol, 乙胺丁醇, Myambutol
      ethionamide
      etimicin, 依替米星
      faropenem, 法罗培南
      fidaxomicin, Dificid, Dificlir
      flucloxacillin, 氟氯西林
      fosfomycin, fosfomycin trometamol, fosfomycin tromethamine, Monurol, Monuril, 磷霉素, 磷霉素氨丁三醇
      furazolidone, 呋喃唑酮
      fusidic acid, fusidate, Fucidin, 夫西地酸
      gatifloxacin, 加替沙星
      gentamicin, 庆大霉素
      imipenem/cilastatin, imipenem, Primaxin, Tienam, 亚胺培南, 亚胺培南西司他丁, 泰能, imipenem-cilastatin
      imipenem/cilastatin/relebactam, imipenem-cilastatin-relebactam, Recarbrio
      isoniazid, 异烟肼, INH, 雷米封
      latamoxef, moxalactam, 拉氧头孢
      levofloxacin, Levaquin, 左氧氟沙星, Tavanic, Cravit, 可乐必妥, 左克
      lincomycin, 林可霉素
      linezolid, Zyvox, 利奈唑胺, 斯沃
      lymecycline
      meropenem, Merrem, Meronem, 美罗培南, 美平
      methenamine, methenamine hippurate, Hiprex
      metronidazole, Flagyl, 甲硝唑, 灭滴灵
      mezlocillin, 美洛西林
      minocycline, Minocin, 米诺环素
      moxifloxacin, Avelox, 莫西沙星, Vigamox, 拜复乐
      nafcillin
      nemonoxacin, 奈诺沙星
      neomycin, 新霉素
      nitrofurantoin, Macrobid, 呋喃妥因, Macrodantin
      norfloxacin, 诺氟沙星, 氟哌酸
      norvancomycin, 去甲万古霉素
      ofloxacin, 氧氟沙星
      omadacycline, Nuzyra, 奥马环素
      oritavancin
      ornidazole, 奥硝唑, 左奥硝唑
      oxacillin, 苯唑西林
      oxytetracycline
      penicillin, 青霉素
      pentamidine, 喷他脒, pentamidine isethionate, pentamidine isetionate, NebuPent, Pentam
      phenoxymethylpenicillin, penicillin V, penicillin VK, Pen V, 青霉素V
      piperacillin, 哌拉西林
      pivmecillinam, Selexid
      polymyxin B, 多黏菌素B, 多粘菌素B
      pretomanid
      prothionamide, protionamide, 丙硫异烟胺
      pyrazinamide, PZA, 吡嗪酰胺
      relebactam
      rifabutin, Mycobutin, 利福布汀
      rifampicin, rifampin, 利福平, Rifadin
      rifapentine, Priftin, 利福喷丁
      rifaximin, Xifaxan, Targaxan, 利福昔明
      roxithromycin, 罗红霉素
      sitafloxacin, 西他沙星
      streptomycin, 链霉素
      sulbactam, 舒巴坦
      sulfadiazine, 磺胺嘧啶
      sulfamethoxazole, 磺胺甲噁唑
      tazobactam, 他唑巴坦
      tedizolid, Sivextro
      teicoplanin, Targocid, 替考拉宁, 他格适
      telavancin
      temocillin
      tetracycline, 四环素
      ticarcillin, 替卡西林
      tigecycline, Tygacil, 替加环素, 泰阁
      tinidazole, 替硝唑
      tobramycin, Tobrex, 妥布霉素, 托百士
      trimethoprim, 甲氧苄啶
      vaborbactam
      vancomycin, 万古霉素, Vancocin, 稳可信

  # Antivirals
  - class: other
    lines: |
      abacavir, Ziagen, 阿巴卡韦
      aciclovir, acyclovir, 阿昔洛韦, Zovirax
      adefovir, adefovir dipivoxil, Hepsera, 阿德福韦, 阿德福韦酯
      atazanavir, Reyataz
      azvudine, 阿兹夫定
      baloxavir, baloxavir marboxil, Xofluza, 玛巴洛沙韦, 速福达
      bictegravir
      cabotegravir, Apretude
      cidofovir, Vistide, 西多福韦
      cobicistat
      daclatasvir
      darunavir, Prezista, 达芦那韦
      dolutegravir, Tivicay, 多替拉韦
      doravirine, Pifeltro
      efavirenz, Sustiva, 依非韦伦
      elbasvir
      elvitegravir
      emtricitabine, Emtriva, 恩曲他滨
      entecavir, Baraclude, 恩替卡韦, 博路定, 润众
      etravirine
      famciclovir, Famvir, 泛昔洛韦
      favipiravir, 法维拉韦
      foscarnet, Foscavir, 膦甲酸
      ganciclovir, 更昔洛韦, Cytovene, Cymevene, 赛美维
      glecaprevir
      grazoprevir
      lamivudine, 拉米夫定, 3TC, Epivir, Zeffix, 贺普丁
      ledipasvir
      lenacapavir, Sunlenca
      letermovir, Prevymis, 来特莫韦, 普瑞明
      lopinavir, 洛匹那韦
      maraviroc
      maribavir, Livtencity, 马立巴韦
      molnupiravir, Lagevrio, 莫诺拉韦
      nevirapine, 奈韦拉平
      nirmatrelvir, 奈玛特韦
      oseltamivir, Tamiflu, 奥司他韦, 达菲, 可威
      penciclovir, 喷昔洛韦
      peramivir, Rapivab, 帕拉米韦
      pibrentasvir
      raltegravir, Isentress, 拉替拉韦
      remdesivir, Veklury, 瑞德西韦
      ribavirin, 利巴韦林, 病毒唑
      rilpivirine, Edurant, 利匹韦林
      ritonavir, Norvir, 利托那韦
      simnotrelvir, 先诺特韦
      sofosbuvir, Sovaldi, 索磷布韦
      tecovirimat
      telbivudine, 替比夫定
      tenofovir, tenofovir disoproxil, tenofovir alafenamide, Viread, Vemlidy, 替诺福韦, 替诺福韦二吡呋酯, 丙酚替诺福韦, TDF, TAF,
        替诺福韦酯, 替诺福韦艾拉酚胺, 韦瑞德, 韦立得
      tenofovir amibufenamide, 艾米替诺福韦
      umifenovir, arbidol, 阿比多尔
      valaciclovir, valacyclovir, Valtrex, 伐昔洛韦, 万乃洛韦
      valganciclovir, Valcyte, 缬更昔洛韦, 万赛维
      velpatasvir
      voxilaprevir
      zanamivir, Relenza
      zidovudine, Retrovir, 齐多夫定

  # Antifungals and drugs against parasites
  - class: other
    lines: |
      albendazole, Albenza, 阿苯达唑
      amorolfine
      amphotericin B, AmBisome, 两性霉素B, amphotericin, amphotericin B deoxycholate, amphotericin B lipid complex,
        Abelcet, Fungizone, 两性霉素B胆固醇硫酸酯复合物
      anidulafungin, Eraxis, Ecalta
      bifonazole, 联苯苄唑
      caspofungin, Cancidas, 卡泊芬净, 科赛斯
      ciclopirox
      clotrimazole, Canesten, Mycelex, 克霉唑
      econazole, 益康唑
      fluconazole, Diflucan, 氟康唑, 大扶康
      flucytosine, 5-FC, Ancobon, 氟胞嘧啶
      griseofulvin
      isavuconazole, isavuconazonium, Cresemba, 艾沙康唑
      itraconazole, Sporanox, 伊曲康唑, 斯皮仁诺
      ivermectin, Stromectol, 伊维菌素
      ketoconazole, Nizoral, 酮康唑
      mebendazole, Vermox, 甲苯咪唑
      micafungin, Mycamine, 米卡芬净, 米开民
      miconazole, Daktarin, Monistat, 咪康唑, 达克宁
      nitazoxanide, Alinia
      nystatin, 制霉菌素, Nystan, Mycostatin, 制霉素
      paromomycin
      permethrin
      posaconazole, Noxafil, 泊沙康唑, 诺科飞
      praziquantel, 吡喹酮
      rezafungin, Rezzayo
      terbinafine, Lamisil, 特比萘芬
      voriconazole, Vfend, 伏立康唑, 威凡

  # Pain and anesthesia
  - class: other
    lines: |
      alfentanil
      atogepant, Qulipta
      baclofen, Lioresal, 巴氯芬
      benzocaine
      botulinum toxin, onabotulinumtoxinA, Botox, A型肉毒毒素
      bucinnazine, 布桂嗪, 强痛定
      bupivacaine, Marcaine, 布比卡因
      buprenorphine, Butrans, BuTec, Subutex, Belbuca, 丁丙诺啡
      butalbital
      butorphanol, 布托啡诺
      caffeine, 咖啡因
      capsaicin, 辣椒碱
      carisoprodol, Soma
      chlorzoxazone, 氯唑沙宗
      cisatracurium, 顺阿曲库铵
      codeine, 可待因
      cyclobenzaprine, Flexeril
      dantrolene
      dexmedetomidine, Precedex, 右美托咪定
      dezocine, 地佐辛
      diamorphine
      dihydrocodeine, 双氢可待因
      eletriptan
      eperisone, 乙哌立松, 妙纳
      esketamine, 艾司氯胺酮
      etomidate, 依托咪酯
      fentanyl, Duragesic, Durogesic, 芬太尼, 多瑞吉
      flumazenil, 氟马西尼
      flunarizine, 氟桂利嗪, 西比灵
      gabapentin, Neurontin, 加巴喷丁
      glycopyrronium, glycopyrrolate, Robinul, Seebri, 格隆溴铵
      hydrocodone
      hydromorphone, Dilaudid, 氢吗啡酮
      ketamine, 氯胺酮
      lidocaine, lignocaine, Xylocaine, Lidoderm, Versatis, 利多卡因
      metaxalone, Skelaxin
      methadone, 美沙酮
      methocarbamol, Robaxin
      morphine, 吗啡, MS Contin, MST, MST Continus, Oramorph, Zomorph, Sevredol, 美施康定
      nalbuphine, 纳布啡
      naloxone, Narcan, 纳洛酮
      naltrexone, Vivitrol, 纳曲酮
      naratriptan
      nefopam, 奈福泮
      oxycodone, OxyContin, 羟考酮, OxyNorm, Roxicodone, Longtec, Shortec, 奥施康定
      oxymorphone
      paracetamol, acetaminophen, Tylenol, Panadol, 对乙酰氨基酚, 扑热息痛, 泰诺林, APAP, Calpol, Perfalgan, Ofirmev, 必理通,
        Tylenol Extra Strength, Tylenol Arthritis
      pethidine, meperidine, Demerol, 哌替啶, 杜冷丁
      pizotifen
      pregabalin, Lyrica, 普瑞巴林, 乐瑞卡
      prilocaine
      propofol, Diprivan, 丙泊酚
      remifentanil, 瑞芬太尼
      rimegepant, Nurtec, Vydura
      rizatriptan, Maxalt, 利扎曲普坦
      rocuronium, 罗库溴铵
      ropivacaine, 罗哌卡因
      sufentanil, 舒芬太尼
      sugammadex
      sumatriptan, Imitrex, Imigran, 舒马普坦
      suxamethonium, succinylcholine
      tapentadol, Nucynta, Palexia
      tizanidine, Zanaflex, 替扎尼定
      tramadol, Ultram, 曲马多, Zydol, 奇曼丁
      ubrogepant, Ubrelvy
      zolmitriptan, Zomig, 佐米曲普坦

  # Nerves, mood and sleep
  - class: other
    lines: |
      acamprosate, Campral
      agomelatine, 阿戈美拉汀
      alprazolam, Xanax, 阿普唑仑
      amantadine, 金刚烷胺
      amisulpride, 氨磺必利
      amitriptyline, 阿米替林, Elavil
      amphetamine, amphetamine/dextroamphetamine, Adderall
      aripiprazole, Abilify, 阿立哌唑
      armodafinil
      atomoxetine, Strattera
      benserazide
      benztropine, benzatropine, Cogentin
      betahistine, Serc, 倍他司汀, 敏使朗
      brexpiprazole, Rexulti
      brivaracetam, Briviact
      bupropion, Wellbutrin, Zyban, 安非他酮
      buspirone, Buspar, 丁螺环酮
      butylphthalide, 丁苯酞, 恩必普
      carbamazepine, Tegretol, 卡马西平, 得理多
      carbidopa
      cariprazine, Vraylar
      chlordiazepoxide, Librium
      chlorpromazine, Thorazine, 氯丙嗪
      cinnarizine
      citalopram, Celexa, 西酞普兰, Cipramil
      citicoline, 胞磷胆碱
      clobazam, Onfi, Frisium, 氯巴占
      clomipramine, 氯米帕明
      clonazepam, Klonopin, Rivotril, 氯硝西泮
      clozapine, Clozaril, 氯氮平
      desvenlafaxine, Pristiq
      dexamfetamine, dextroamphetamine
      diazepam, Valium, 地西泮, 安定
      disulfiram
      donepezil, Aricept, 多奈哌齐, 安理申
      dosulepin
      doxepin, 多塞平
      doxylamine
      duloxetine, Cymbalta, 度洛西汀, 欣百达
      edaravone, 依达拉奉
      entacapone, 恩他卡朋
      escitalopram, Lexapro, 艾司西酞普兰, Cipralex, 来士普
      estazolam, 艾司唑仑, 舒乐安定
      eszopiclone, Lunesta, 右佐匹克隆, 艾司佐匹克隆
      ethosuximide
      fluoxetine, Prozac, 氟西汀, 百忧解
      flupentixol, flupenthixol, 氟哌噻吨
      fluvoxamine, Luvox, 氟伏沙明
      fosphenytoin
      galantamine, 加兰他敏
      guanfacine
      haloperidol, Haldol, 氟哌啶醇
      imipramine
      lacosamide, Vimpat, 拉考沙胺
      lamotrigine, Lamictal, 拉莫三嗪
      lemborexant, Dayvigo
      levetiracetam, Keppra, 左乙拉西坦, 开浦兰
      levodopa, 左旋多巴
      lisdexamfetamine, Vyvanse, Elvanse
      lithium, Priadel, Lithobid, 碳酸锂
      lorazepam, Ativan, 劳拉西泮
      lurasidone, Latuda
      melatonin, 褪黑素, Circadin
      melitracen
      memantine, Namenda, Ebixa, 美金刚
      methylphenidate, Ritalin, Concerta, 哌甲酯
      midazolam, Versed, 咪达唑仑
      milnacipran, Savella, 米那普仑
      mirtazapine, Remeron, 米氮平
      modafinil, Provigil
      neostigmine, 新斯的明
      nicergoline, 尼麦角林
      nicotine, nicotine replacement therapy, Nicorette, NicoDerm, NiQuitin
      nitrazepam, 硝西泮
      nortriptyline, Pamelor
      olanzapine, Zyprexa, 奥氮平, 再普乐
      oxazepam, 奥沙西泮
      oxcarbazepine, Trileptal, 奥卡西平
      oxiracetam, 奥拉西坦
      paliperidone, Invega, 帕利哌酮
      paroxetine, Paxil, Seroxat, 帕罗西汀, 赛乐特
      perampanel, Fycompa, 吡仑帕奈
      perphenazine, 奋乃静
      phenobarbital, phenobarbitone, 苯巴比妥, 鲁米那
      phenytoin, Dilantin, Epanutin, 苯妥英
      piracetam, 吡拉西坦
      pramipexole, Mirapex, 普拉克索
      primidone, Mysoline
      procyclidine
      pyridostigmine, Mestinon, 溴吡斯的明
      quetiapine, Seroquel, 喹硫平, 思瑞康
      ramelteon, Rozerem
      rasagiline, Azilect, 雷沙吉兰
      riluzole, 利鲁唑
      risperidone, Risperdal, 利培酮
      rivastigmine, Exelon, 卡巴拉汀
      ropinirole, Requip, 罗匹尼罗
      rotigotine, Neupro
      selegiline, 司来吉兰
      sertraline, Zoloft, 舍曲林, Lustral, 左洛复
      sulpiride, 舒必利
      suvorexant, Belsomra
      tandospirone, 坦度螺酮
      temazepam, Restoril
      topiramate, Topamax, 托吡酯
      trazodone, Desyrel, 曲唑酮
      trihexyphenidyl, 苯海索
      valproate, valproic acid, Depakote, Epilim, 丙戊酸, 德巴金, divalproex, semisodium valproate, Depakene, Depakine
      varenicline, Chantix, Champix, 伐尼克兰
      venlafaxine, Effexor, Efexor, 文拉法辛, 怡诺思
      vilazodone
      vinpocetine, 长春西汀
      vortioxetine, Trintellix, Brintellix, 伏硫西汀
      zaleplon, 扎来普隆
      ziprasidone, Geodon, 齐拉西酮
      zolpidem, Ambien, 唑吡坦, Stilnox, Stilnoct, 思诺思
      zonisamide, Zonegran, 唑尼沙胺
      zopiclone, Zimovane, Imovane, 佐匹克隆

  # Diabetes, thyroid and other hormones
  - class: other
    lines: |
      abiraterone, Zytiga, 阿比特龙
      acarbose, 阿卡波糖, Precose, Glucobay, 拜唐苹, 拜糖平
      alogliptin, Nesina, Vipidia, 阿格列汀
      anastrozole, Arimidex, 阿那曲唑
      bicalutamide, Casodex, 比卡鲁胺
      bromocriptine, Parlodel, 溴隐亭
      cabergoline, Dostinex, 卡麦角林
      canagliflozin, Invokana, 卡格列净
      carbimazole
      clomifene, clomiphene, 氯米芬
      conjugated estrogens, conjugated oestrogens, Premarin, 结合雌激素
      cyproterone, 环丙孕酮
      danazol, 达那唑
      dapagliflozin, Farxiga, Forxiga, 达格列净, 安达唐
      degarelix, Firmagon
      desiccated thyroid, Armour Thyroid, 甲状腺片
      desogestrel, Cerazette, 去氧孕烯
      dienogest, 地诺孕素
      drospirenone, Slynd, 屈螺酮
      dulaglutide, Trulicity, 度拉糖肽
      dydrogesterone, Duphaston, 地屈孕酮, 达芙通
      empagliflozin, Jardiance, 恩格列净, 欧唐静
      enzalutamide, Xtandi, 恩扎卢胺
      epalrestat, 依帕司他
      ertugliflozin, Steglatro, 艾托格列净
      estradiol, oestradiol, Estrace, Estradot, Evorel, Oestrogel, Vagifem, Progynova, 雌二醇, 戊酸雌二醇, 补佳乐
      estriol
      ethinylestradiol, ethinyl estradiol, 炔雌醇
      etonogestrel, Nexplanon
      exemestane, Aromasin, 依西美坦
      exenatide, Byetta, Bydureon, 艾塞那肽
      fulvestrant, Faslodex, 氟维司群
      glibenclamide, glyburide, 格列本脲
      gliclazide, 格列齐特, Diamicron, 达美康
      glimepiride, Amaryl, 格列美脲, 亚莫利
      glipizide, Glucotrol, 格列吡嗪
      gliquidone, 格列喹酮, 糖适平
      glucagon, GlucaGen, Baqsimi, 胰高血糖素
      goserelin, Zoladex, 戈舍瑞林, 诺雷得
      henagliflozin, 恒格列净
      insulin, insulin aspart, insulin degludec, insulin detemir, insulin glargine, insulin lispro, Humalog, Lantus,
        NovoLog, NovoRapid, 胰岛素, 甘精胰岛素, 门冬胰岛素, 赖脯胰岛素, regular insulin, insulin regular, soluble insulin,
        human insulin, insulin human, NPH insulin, insulin NPH, isophane insulin, insulin isophane,
        biphasic insulin aspart, insulin glulisine, insulin icodec, sliding scale insulin, Actrapid, Admelog, Apidra,
        Basaglar, Abasaglar, Fiasp, Humulin, Humulin R, Humulin N, Humulin I, Humulin S, Humulin M3, Humulin 70/30,
        Humalog Mix25, Humalog Mix50, Insulatard, Levemir, Lyumjev, Novolin, Novolin R, Novolin N, Novolin 70/30,
        NovoMix, NovoMix 30, Ryzodeg, Semglee, Toujeo, Tresiba, 人胰岛素, 普通胰岛素, 地特胰岛素, 德谷胰岛素, 谷赖胰岛素, 德谷门冬双胰岛素, 门冬胰岛素30,
        精蛋白人胰岛素, 精蛋白生物合成人胰岛素, 精蛋白锌重组人胰岛素, 精蛋白重组人胰岛素, 生物合成人胰岛素, 诺和灵, 诺和灵R, 诺和灵N, 诺和灵30R, 诺和锐, 诺和锐30, 诺和平, 诺和达, 优泌林,
        优泌乐, 来得时, 长秀霖, insulin glargine-yfgn, 精蛋白锌重组赖脯胰岛素混合, 精蛋白人胰岛素混合, 精蛋白重组人胰岛素混合
      letrozole, Femara, 来曲唑
      leuprorelin, leuprolide, Lupron, Lupron Depot, Prostap, Eligard, 亮丙瑞林
      levonorgestrel, Mirena, 左炔诺孕酮
      levothyroxine, L-thyroxine, thyroxine, Synthroid, Euthyrox, 左甲状腺素, 优甲乐, Levoxyl, Unithroid, Tirosint, Eltroxin,
        雷替斯
      linagliptin, Tradjenta, Trajenta, 利格列汀, 欧唐宁
      liothyronine, Cytomel
      liraglutide, Victoza, Saxenda, 利拉鲁肽, 诺和力
      medroxyprogesterone, Provera, Depo-Provera, 甲羟孕酮
      megestrol, Megace, 甲地孕酮
      metformin, Glucophage, 二甲双胍, 格华止
      methimazole, thiamazole, Tapazole, 甲巯咪唑, 赛治, 他巴唑
      miglitol, 米格列醇
      nateglinide, 那格列奈
      norethisterone, norethindrone, 炔诺酮
      norgestimate
      orlistat, Xenical, 奥利司他
      oxymetholone
      oxytocin, 缩宫素
      phentermine
      pioglitazone, Actos, 吡格列酮
      progesterone, Prometrium, Utrogestan, 黄体酮
      propylthiouracil, PTU, 丙硫氧嘧啶
      repaglinide, Prandin, NovoNorm, 瑞格列奈, 诺和龙
      rosiglitazone, 罗格列酮
      saxagliptin, Onglyza, 沙格列汀
      semaglutide, Ozempic, Wegovy, Rybelsus, 司美格鲁肽, 诺和泰
      sitagliptin, Januvia, 西格列汀, 捷诺维
      stanozolol, 司坦唑醇, 康力龙
      tamoxifen, Nolvadex, 他莫昔芬
      testosterone, testosterone cypionate, testosterone enanthate, testosterone undecanoate, AndroGel, Testogel,
        Nebido, Sustanon, 睾酮, 十一酸睾酮, 安特尔
      tibolone, Livial, 替勃龙
      tirzepatide, Mounjaro, Zepbound, 替尔泊肽
      triptorelin, Decapeptyl, 曲普瑞林
      ulipristal, ellaOne
      vildagliptin, Galvus, 维格列汀
      voglibose, 伏格列波糖

  # Allergy and airways
  - class: other
    lines: |
      acetylcysteine, N-acetylcysteine, 乙酰半胱氨酸, NAC, Mucomyst, Fluimucil, Parvolex, 富露施
      aclidinium, Eklira, Tudorza
      ambroxol, 氨溴索, Mucosolvan, 沐舒坦
      aminophylline, 氨茶碱
      arformoterol, Brovana
      azelastine, Astelin, 氮卓斯汀
      benzonatate, Tessalon, Tessalon Perles
      bilastine
      bromhexine, 溴己新
      carbocisteine, carbocysteine, Mucodyne, 羧甲司坦
      cetirizine, Zyrtec, 西替利嗪, 仙特明
      chlorphenamine, chlorpheniramine, Piriton, 氯苯那敏, 扑尔敏
      compound methoxyphenamine, 复方甲氧那明, 阿斯美
      cromoglicate, cromoglycate, cromolyn, 色甘酸
      cyproheptadine, Periactin, 赛庚啶
      desloratadine, Clarinex, Neoclarityn, 地氯雷他定, 枸地氯雷他定
      dextromethorphan, Delsym, 右美沙芬
      diphenhydramine, 苯海拉明
      diprophylline, 二羟丙茶碱
      dornase alfa, Pulmozyme
      doxofylline, 多索茶碱
      ebastine, 依巴斯汀
      erdosteine, 厄多司坦
      eucalyptol-limonene-pinene, 桉柠蒎
      fexofenadine, Allegra, 非索非那定, Telfast
      formoterol, 福莫特罗, Oxis, Perforomist
      fudosteine, 福多司坦
      guaifenesin, Mucinex, 愈创甘油醚
      hydroxyzine, hydroxyzine pamoate, Atarax, Vistaril, 羟嗪
      indacaterol, 茚达特罗
      ipratropium, Atrovent, 异丙托溴铵, 爱全乐
      ketotifen, Zaditor, Zaditen, 酮替芬
      levalbuterol, levosalbutamol, Xopenex, 左沙丁胺醇
      levocetirizine, Xyzal, 左西替利嗪
      loratadine, Claritin, 氯雷他定, Clarityn, 开瑞坦
      mizolastine, 咪唑斯汀
      montelukast, Singulair, 孟鲁司特, 顺尔宁
      myrtol, 标准桃金娘油
      olodaterol
      olopatadine, Patanol, Pataday, 奥洛他定
      oxymetazoline, Afrin, 羟甲唑啉
      pentoxyverine, 喷托维林
      procaterol, 丙卡特罗
      pseudoephedrine, Sudafed, 伪麻黄碱
      roflumilast, Daliresp, Daxas
      rupatadine, 卢帕他定
      salbutamol, albuterol, 沙丁胺醇, Ventolin, ProAir, Proventil, Salamol, 万托林
      salmeterol, 沙美特罗, salmeterol xinafoate, Serevent
      simple linctus
      terbutaline, Bricanyl, 特布他林, 博利康尼
      theophylline, Uniphyllin, 茶碱
      tiotropium, Spiriva, Braltus, 噻托溴铵, 思力华
      umeclidinium, Incruse, 乌美溴铵
      vilanterol
      xylometazoline, Otrivine, 赛洛唑啉
      zafirlukast

  # Eyes, mouth and skin
  - class: other
    lines: |
      acitretin, Soriatane, Neotigason, 阿维A
      adapalene, Differin, 阿达帕林
      ammonium lactate, Lac-Hydrin
      artificial tears, Systane, Refresh, Tears Naturale, 人工泪液
      azelaic acid
      bacitracin
      benzoyl peroxide
      bimatoprost, Lumigan, 贝美前列素
      brimonidine, Alphagan, 溴莫尼定
      brinzolamide, Azopt, 布林佐胺
      calamine, 炉甘石
      calcipotriol, calcipotriene, Dovonex, 卡泊三醇
      carbomer, Viscotears, 卡波姆
      carmellose, carboxymethylcellulose, Celluvisc, 羧甲基纤维素
      carteolol, 卡替洛尔
      cetylpyridinium, 西吡氯铵
      chlorhexidine, chlorhexidine gluconate, Corsodyl, Peridex, Hibiclens, 氯己定, 复方氯己定, 洗必泰
      coal tar
      crotamiton, Eurax
      cyclopentolate
      cydiodine, 西地碘
      diquafosol, 地夸磷索
      dorzolamide, Trusopt
      emollient, aqueous cream, white soft paraffin, petrolatum, Vaseline, Aquaphor,
        Eucerin, Diprobase, Doublebase, Cetraben, Dermol, Epaderm, E45, Zerobase, Hydromol, Lacri-Lube, 凡士林
      hypromellose, 羟丙甲纤维素
      isotretinoin, Accutane, Roaccutane, 异维A酸
      latanoprost, Xalatan, 拉坦前列素
      menthol
      mucopolysaccharide polysulfate, Hirudoid, 多磺酸粘多糖, 喜辽妥
      mupirocin, Bactroban, 莫匹罗星, 百多邦
      oral mucositis rinse, Caphosol, Gelclair, MuGard
      polyvinyl alcohol, Liquifilm Tears, 聚乙烯醇
      povidone-iodine, Betadine, 聚维酮碘, 碘伏
      salicylic acid, 水杨酸
      silver sulfadiazine, Silvadene, Flamazine, 磺胺嘧啶银
      sunscreen
      tafluprost
      timolol, Timoptic, Timoptol, 噻吗洛尔
      travoprost, Travatan, 曲伏前列素
      tropicamide, 托吡卡胺, 复方托吡卡胺
      urea, 尿素
      zinc oxide, Sudocrem, 氧化锌

  # Chinese patent medicines that are not given to suppress immunity
  - class: other
    lines: |
      Anshen Bunao, 安神补脑液
      Bailing, 百令
      Banlangen, 板蓝根
      Biqi, 痹祺
      Chuanbei Pipa, 川贝枇杷, 蜜炼川贝枇杷
      compound Danshen, compound Danshen dripping pills, 复方丹参
      compound Ejiao, 复方阿胶浆
      compound licorice, compound liquorice, 复方甘草
      compound Zaofan, 复方皂矾
      Danhong, 丹红
      Danshen, Salvia miltiorrhiza, 丹参, 丹参多酚酸盐, 丹参酮IIA磺酸钠
      Diyu Shengbai, 地榆升白
      Ejiao, 阿胶
      Feilike, 肺力咳
      fresh bamboo juice, 鲜竹沥, 复方鲜竹沥液
      gastrodin, 天麻素
      ginkgo, Ginkgo biloba, ginkgo leaf extract, 银杏叶, 银杏叶提取物, 舒血宁, 金纳多
      Haikun Shenxi, 海昆肾喜
      Huaiqihuang, 槐杞黄
      Huangkui, 黄葵
      Huangqi, astragalus, 黄芪
      Hugan, 护肝
      Huoxiang Zhengqi, 藿香正气, 藿香正气水
      Jingui Shenqi, 金匮肾气
      Jinshuibao, 金水宝
      Jintiange, 金天格
      Jizhi, 急支
      Kangfuxin, 康复新, 康复新液
      Lanqin, 蓝芩
      Lianhua Qingwen, 连花清瘟
      ligustrazine, 川芎嗪
      Liuwei Dihuang, 六味地黄
      Mailuoning, 脉络宁
      Maren, 麻仁, 麻仁润肠
      Naoxintong, 脑心通
      Niaoduqing, 尿毒清
      Panlongqi, 盘龙七
      Pudilan, 蒲地蓝消炎
      Qiangli Pipa, 强力枇杷露
      Qijiao Shengbai, 芪胶升白
      Qili Qiangxin, 芪苈强心
      Qingkailing, 清开灵
      Reduning, 热毒宁
      Relinqing, 热淋清
      Sanjin, 三金
      Shenfu, 参附
      Shengmai, 生脉, 生脉饮
      Shengxuebao, 生血宝
      Shengxuening, 生血宁
      Shenkang, 肾康
      Shenmai, 参麦
      Shenqi Fuzheng, 参芪扶正
      Shenshuaining, 肾衰宁
      Shensong Yangxin, 参松养心
      Shenyan Kangfu, 肾炎康复
      Shexiang Baoxin, 麝香保心
      Shuanghuanglian, 双黄连
      Shufeng Jiedu, 疏风解毒
      Simotang, 四磨汤
      Suhuang Zhike, 苏黄止咳
      Suxiao Jiuxin, 速效救心
      Tanreqing, 痰热清
      Tongxinluo, 通心络
      Wangbi, 尪痹
      Wenxin, 稳心
      Wuling, 乌灵
      Wuzhi, 五酯
      Xianling Gubao, 仙灵骨葆
      Xiaochaihu, 小柴胡
      Xiaoyao, 逍遥
      Xingnaojing, 醒脑静
      Xiyanping, 喜炎平
      Xuebijing, 血必净
      Xuesaitong, 血塞通
      Xueshuantong, 血栓通, 复方血栓通
      Yimucao, 益母草
      Yinzhihuang, 茵栀黄
      Yishen Juanbi, 益肾蠲痹
      Yixuesheng, 益血生
      Yunnan Baiyao, 云南白药
      Yupingfeng, 玉屏风
      Zhibai Dihuang, 知柏地黄
