# The drugs that are, or may be, in a class that a rule can ask about, and the vaccines. See drugs.yaml for the classes.
#
# A line is one drug: its generic name, then its brands and other spellings. A line that ends in a comma goes on below.
# Salts and dosage forms need not be written out, since drugs.yaml lists them as `qualifiers`.

groups:
  # Glucocorticoids
  - class: glucocorticoid
    lines: |
      alclometasone, alclometasone dipropionate
      beclomethasone, beclometasone, beclomethasone dipropionate, beclometasone dipropionate, 倍氯米松, 丙酸倍氯米松, Qvar,
        Clenil, Clenil Modulite, Beconase, Clipper, 二丙酸倍氯米松
      budesonide, 布地奈德, Pulmicort, Entocort, Budenofalk, Cortiment, Uceris, Rhinocort, Tarpeyo, Kinpeygo, Nefecon,
        Jorveza, 普米克, 普米克令舒, 雷诺考特, 耐赋康
      ciclesonide, 环索奈德, Alvesco
      clobetasol, clobetasol propionate, 氯倍他索, 丙酸氯倍他索, Dermovate, Temovate, Clobex
      clobetasone, clobetasone butyrate, Eumovate
      desonide, 地奈德
      desoximetasone, Topicort
      diflucortolone, diflucortolone valerate, Nerisone
      difluprednate, Durezol
      fludroxycortide, flurandrenolide, Haelan
      flunisolide
      fluocinolone, fluocinolone acetonide, Synalar, 氟轻松
      fluocinonide, Lidex, Metosyn, 醋酸氟轻松
      fluorometholone, FML, 氟米龙, 氟美童
      fluticasone, fluticasone propionate, fluticasone furoate, 氟替卡松, 丙酸氟替卡松, Flonase, Flovent, Flixotide, Flixonase,
        Avamys, Arnuity, Cutivate, 糠酸氟替卡松, 辅舒酮, 辅舒良
      halcinonide, 哈西奈德
      halobetasol, halobetasol propionate, ulobetasol, Ultravate
      halometasone, 卤米松
      loteprednol, loteprednol etabonate, Lotemax, 氯替泼诺
      mometasone, mometasone furoate, 莫米松, 糠酸莫米松, Nasonex, Elocon, Asmanex, 内舒拿, 艾洛松
      vamorolone, Agamree

  # Hormones that act like a glucocorticoid, or make the body release one
  - class: other
    possibly: glucocorticoid
    lines: |
      corticotropin, ACTH, Acthar, Acthar Gel, 促皮质素
      fludrocortisone, Florinef, 氟氢可的松
      tetracosactide, cosyntropin, Synacthen, Cortrosyn

  # Antimalarials
  - class: antimalarial
    lines: |
      chloroquine, Aralen, Avloclor, Nivaquine, 氯喹
      hydroxychloroquine, HCQ, Plaquenil, Quinoric, 羟氯喹, 羟基氯喹, 纷乐, 赛能, Sovuna
      quinacrine, mepacrine, Atabrine, 米帕林, 阿的平

  # Drugs for malaria that are not the ones given for lupus
  - class: other
    possibly: antimalarial
    lines: |
      artemether, 蒿甲醚
      artesunate, 青蒿琥酯
      dihydroartemisinin, 双氢青蒿素
      lumefantrine
      mefloquine, Lariam, 甲氟喹
      primaquine, 伯氨喹
      proguanil
      pyrimethamine, Daraprim, 乙胺嘧啶
      quinine, 奎宁

  # Immunosuppressants
  - class: immunosuppressant
    lines: |
      azathioprine, Imuran, Imurel, Azasan, 硫唑嘌呤, 依木兰
      cyclosporine, ciclosporin, cyclosporin, ciclosporin A, cyclosporin A, cyclosporine A, CsA, Neoral, Sandimmune,
        Sandimmun, Gengraf, 环孢素, 环孢素A, 环孢菌素, 环孢霉素, 新山地明, 新赛斯平, Capimune, Deximune, Vanquoral, 环孢菌素A, 环孢霉素A, 山地明, 田可
      etrasimod, Velsipity
      everolimus, Afinitor, Certican, Zortress, 依维莫司, 飞尼妥
      fingolimod, Gilenya, 芬戈莫德
      leflunomide, LEF, Arava, 来氟米特, 爱若华, 妥抒
      mizoribine, Bredinin, 咪唑立宾, 布累迪宁
      mycophenolate, mycophenolate mofetil, mycophenolic acid, MMF, EC-MPS, CellCept, Myfortic, 吗替麦考酚酯, 霉酚酸酯, 麦考酚酸酯,
        麦考酚酸, 麦考酚钠, 霉酚酸, 骁悉, 赛可平, 米芙, Ceptava, Myfenax, 麦考酚吗乙酯, 麦考酚酸吗乙酯
      ozanimod, Zeposia, 奥扎莫德
      ponesimod, Ponvory
      siponimod, Mayzent, 西尼莫德
      sirolimus, rapamycin, Rapamune, 西罗莫司, 雷帕霉素, 雷帕鸣
      tacrolimus, FK506, FK-506, Prograf, Advagraf, Astagraf, Envarsus, Adoport, 他克莫司, 普乐可复, Modigraf, Dailiport, 赛福开
      teriflunomide, Aubagio, 特立氟胺
      tripterygium, Tripterygium wilfordii, Tripterygium glycosides, thunder god vine, TwHF, 雷公藤, 雷公藤多苷, 雷公藤多甙
      voclosporin, Lupkynis, 伏环孢素
  - class: immunosuppressant
    also: chemotherapy
    lines: |
      cyclophosphamide, CYC, Cytoxan, Endoxan, 环磷酰胺, 安道生
      methotrexate, MTX, Trexall, Rheumatrex, Otrexup, Rasuvo, Metoject, Maxtrex, 甲氨蝶呤, 甲氨喋呤, 氨甲蝶呤, Xatmep, Nordimet,
        Jylamvo, Methofill, Zlatal, 氨甲喋呤
  - class: immunosuppressant
    also: imid
    lines: |
      thalidomide, Thalomid, 沙利度胺, 反应停
  - class: immunosuppressant
    also: other_biologic
    possibly: immunoglobulin
    lines: |
      antilymphocyte globulin, 抗淋巴细胞球蛋白
      antithymocyte globulin, anti-thymocyte globulin, ATG, Thymoglobulin, 抗胸腺细胞球蛋白, rATG, rabbit ATG, horse ATG,
        rabbit antithymocyte globulin, rabbit anti-thymocyte globulin, equine antithymocyte globulin, Atgam, Grafalon,
        兔抗人胸腺细胞免疫球蛋白, 抗人胸腺细胞免疫球蛋白, 抗胸腺细胞免疫球蛋白, 抗人T细胞兔免疫球蛋白, 抗人T细胞猪免疫球蛋白, 即复宁

  # JAK inhibitors, with deucravacitinib, whose target TYK2 is of the same family
  - class: immunosuppressant
    lines: |
      abrocitinib, Cibinqo, 阿布昔替尼
      baricitinib, Olumiant, 巴瑞替尼, 巴瑞克替尼, 艾乐明
      deucravacitinib, Sotyktu, 氘可来昔替尼
      deuruxolitinib, Leqselvi
      filgotinib, Jyseleca, 非戈替尼
      ivarmacitinib, 艾玛昔替尼
      peficitinib, Smyraf
      ritlecitinib, Litfulo, 利特昔替尼
      tofacitinib, Xeljanz, 托法替布, 托法替尼, 尚杰
      upadacitinib, Rinvoq, 乌帕替尼, 瑞福
  - class: immunosuppressant
    possibly: tki
    lines: |
      fedratinib, Inrebic
      gecacitinib, jaktinib, 吉卡昔替尼
      golidocitinib, 戈利昔替尼
      momelotinib, Ojjaara, Omjjara
      pacritinib, Vonjo
      ruxolitinib, Jakafi, Jakavi, 芦可替尼, 鲁索替尼, 捷恪卫

  # NSAIDs
  - class: nsaid
    lines: |
      aceclofenac, 醋氯芬酸
      acemetacin, 阿西美辛
      celecoxib, Celebrex, 塞来昔布, 西乐葆
      dexibuprofen, 右旋布洛芬
      dexketoprofen, 右酮洛芬
      diclofenac, Cataflam, 双氯芬酸, Voltaren, Voltarol, Zipsor, Dicloflex, 扶他林, 戴芬, 英太青, 双氯灭痛
      diflunisal, Dolobid, 二氟尼柳
      etodolac, Lodine, 依托度酸
      etoricoxib, Arcoxia, 依托考昔, 安康信
      fenoprofen, Nalfon
      flurbiprofen, flurbiprofen axetil, 氟比洛芬, 氟比洛芬酯, 凯纷
      ibuprofen, Advil, Motrin, Brufen, Nurofen, 布洛芬, 芬必得, Caldolor, 美林
      imrecoxib, 艾瑞昔布, 恒扬
      indomethacin, indometacin, Indocin, 吲哚美辛, 消炎痛
      ketoprofen, 酮洛芬, Oruvail
      ketorolac, ketorolac tromethamine, ketorolac trometamol, Toradol, 酮咯酸, 酮咯酸氨丁三醇
      lornoxicam, 氯诺昔康
      loxoprofen, 洛索洛芬, Loxonin, 乐松
      magnesium salicylate, 水杨酸镁
      meclofenamate
      mefenamic acid, Ponstan, Ponstel, 甲芬那酸
      meloxicam, Mobic, 美洛昔康, 莫比可
      nabumetone, Relafen, 萘丁美酮, Relifex
      naproxen, Aleve, Naprosyn, Anaprox, 萘普生, Naprelan
      nimesulide, 尼美舒利
      oxaprozin, Daypro, 奥沙普秦
      parecoxib, Dynastat, 帕瑞昔布, 特耐
      phenylbutazone, 保泰松
      piroxicam, 吡罗昔康, Feldene
      salsalate, Disalcid
      sodium salicylate, 水杨酸钠
      sulindac, Clinoril, 舒林酸
      tenoxicam, 替诺昔康
      tiaprofenic acid
      tolfenamic acid
      tolmetin

  # Painkillers that not everyone counts as NSAIDs, and NSAIDs made for the eye or the mouth
  - class: other
    possibly: nsaid
    lines: |
      benzydamine, Difflam
      bromfenac, 溴芬酸
      diacerein, 双醋瑞因
      lysine acetylsalicylate, 赖氨匹林
      metamizole, dipyrone, 安乃近
      nepafenac, Nevanac
      pranoprofen, 普拉洛芬

  # B-cell biologics
  - class: b_cell_biologic
    lines: |
      atacicept
      belimumab, Benlysta, 贝利尤单抗, 贝利木单抗, 倍力腾
      ianalumab
      ocrelizumab, Ocrevus, 奥瑞利珠单抗
      telitacicept, RC18, 泰它西普, 泰爱
      ublituximab, Briumvi, ublituximab-xiiy
  - class: b_cell_biologic
    also: cancer_antibody
    lines: |
      ibritumomab, ibritumomab tiuxetan, Zevalin
      obinutuzumab, Gazyva, Gazyvaro, 奥妥珠单抗, 佳罗华
      odronextamab
      ofatumumab, Arzerra, Kesimpta, 奥法妥木单抗
      ripertamab, 瑞帕妥单抗
      rituximab, Rituxan, MabThera, Truxima, Ruxience, Riabni, Rixathon, 利妥昔单抗, 美罗华, 汉利康, 达伯华, rituximab-abbs,
        rituximab-arrx, rituximab-pvvr, rituximab-hyaluronidase, rituximab and hyaluronidase, Rituxan Hycela
      zuberitamab, 泽贝妥单抗

  # Other biologics
  - class: other_biologic
    lines: |
      abatacept, Orencia, 阿巴西普, 恩瑞舒
      adalimumab, Humira, 阿达木单抗, 修美乐, adalimumab-aacf, adalimumab-aaty, adalimumab-adaz, adalimumab-adbm,
        adalimumab-afzb, adalimumab-aqvh, adalimumab-atto, adalimumab-bwwd, adalimumab-fkjp, adalimumab-ryvk,
        Amgevita, Amjevita, Hyrimoz, Imraldi, Idacio, Yuflyma, Hadlima, Cyltezo, Hulio, 格乐立, 安健宁, 汉达远, 苏立信
      anakinra, Kineret, 阿那白滞素
      anifrolumab, Saphnelo, 阿伏利尤单抗, anifrolumab-fnia
      axatilimab, Niktimvo
      basiliximab, Simulect, 巴利昔单抗, 舒莱
      belatacept, Nulojix, 贝拉西普
      benralizumab, Fasenra, 本瑞利珠单抗
      bimekizumab, Bimzelx, 比奇珠单抗
      brodalumab, Siliq, Kyntheum
      canakinumab, Ilaris, 卡那单抗
      certolizumab, certolizumab pegol, Cimzia, 培塞利珠单抗, 希敏佳
      crovalimab, Piasky, 可伐利单抗
      dupilumab, Dupixent, 度普利尤单抗, 达必妥
      eculizumab, Soliris, 依库珠单抗, eculizumab-aagh, eculizumab-aeeb, 舒立瑞
      efgartigimod, efgartigimod alfa, Vyvgart, 艾加莫德, 艾加莫德α
      emapalumab, Gamifant, 依马利尤单抗
      etanercept, Enbrel, 依那西普, 恩利, 益赛普, etanercept-szzs, etanercept-ykro, Benepali, Erelzi, 强克, 安佰诺,
        重组人II型肿瘤坏死因子受体-抗体融合蛋白, 重组人II型肿瘤坏死因子受体抗体融合蛋白
      golimumab, Simponi, 戈利木单抗, Simponi Aria, 欣普尼
      guselkumab, Tremfya, 古塞奇尤单抗, 特诺雅
      infliximab, Remicade, Remsima, Inflectra, 英夫利西单抗, 英夫利昔单抗, 类克, infliximab-abda, infliximab-axxq, infliximab-dyyb,
        infliximab-qbtx, Renflexis, Avsola, Flixabi, Zessly, Zymfentra
      ixekizumab, Taltz, 依奇珠单抗, 拓咨
      lebrikizumab, Ebglyss
      mepolizumab, Nucala, 美泊利珠单抗
      mirikizumab, Omvoh
      natalizumab, Tysabri, 那他珠单抗
      nemolizumab, Nemluvio
      nipocalimab
      omalizumab, Xolair, 奥马珠单抗, omalizumab-igec, 茁乐
      ravulizumab, Ultomiris, ravulizumab-cwvz
      reslizumab, Cinqair
      rilonacept, Arcalyst
      risankizumab, Skyrizi, risankizumab-rzaa, 利生奇珠单抗
      rozanolixizumab, Rystiggo
      sarilumab, Kevzara
      satralizumab, Enspryng, 萨特利珠单抗
      secukinumab, Cosentyx, 司库奇尤单抗, 可善挺
      spesolimab, Spevigo, 佩索利单抗
      sutimlimab, Enjaymo
      teplizumab, Tzield
      tezepelumab, Tezspire
      tildrakizumab, Ilumya, Ilumetri, 替瑞奇珠单抗
      tocilizumab, Actemra, RoActemra, 托珠单抗, 雅美罗, tocilizumab-aazg, tocilizumab-anoh, tocilizumab-bavi, Tyenne,
        Tofidence
      tralokinumab, Adbry, Adtralza
      ustekinumab, Stelara, 乌司奴单抗, 喜达诺, ustekinumab-aauz, ustekinumab-aekn, ustekinumab-auub, ustekinumab-kfce,
        ustekinumab-srlf, ustekinumab-stba, ustekinumab-ttwe, Wezlana, Pyzchiva
      vedolizumab, Entyvio, 维得利珠单抗
  - class: other_biologic
    possibly: cancer_antibody
    lines: |
      siltuximab, Sylvant, 司妥昔单抗

  # Drugs whose action on immunity is debatable
  - class: other
    possibly: immunosuppressant
    lines: |
      apremilast, Otezla, 阿普米司特, 阿普斯特
      auranofin, Ridaura, 金诺芬
      aurothiomalate, Myocrisin
      avacopan, Tavneos, 阿伐可泮
      belumosudil, Rezurock, 贝舒地尔
      bucillamine
      clofazimine, Lamprene, 氯法齐明
      danicopan, Voydeya
      dapsone, 氨苯砜
      dimethyl fumarate, Tecfidera, Skilarence, 富马酸二甲酯
      diroximel fumarate, Vumerity
      glatiramer, Copaxone
      iguratimod, 艾拉莫德, 艾得辛
      iptacopan, Fabhalta, 伊普可泮
      lifitegrast, Xiidra
      methoxsalen, Uvadex
      pegcetacoplan, Empaveli, Aspaveli
      penicillamine, D-penicillamine, Cuprimine, 青霉胺
      pidotimod, 匹多莫德
      pimecrolimus, Elidel, 吡美莫司
      pirfenidone, Esbriet, 吡非尼酮, 艾思瑞
      sinomenine, 青藤碱, 正清风痛宁
      sulfasalazine, sulphasalazine, SSZ, Azulfidine, Salazopyrin, 柳氮磺吡啶, 柳氮磺胺吡啶
      technetium methylene diphosphonate, 锝亚甲基二膦酸盐, 云克
      total glucosides of paeony, total glucosides of peony, 白芍总苷, 白芍总甙, 帕夫林
      ubenimex, 乌苯美司
      zilucoplan, Zilbrysq
  - class: other
    possibly: [other_biologic, cancer_antibody]
    lines: |
      denosumab, Prolia, Xgeva, 地舒单抗, 普罗力
  - class: other
    possibly: [immunosuppressant, chemotherapy]
    lines: |
      duvelisib, Copiktra, 度维利塞
      idelalisib, Zydelig
      linperlisib, 林普利塞
      temsirolimus, Torisel
  - class: other
    possibly: other_biologic
    lines: |
      aldesleukin, interleukin-2, IL-2, Proleukin, 白介素-2, 白介素2, 白细胞介素-2, 人白介素-2
      C1 esterase inhibitor, Berinert, Cinryze
      imlifidase, Idefirix
      interferon, 干扰素
      interferon alfa, interferon alpha, interferon alfa-2a, interferon alfa-2b, Intron A, 干扰素α, 干扰素α1b, 干扰素α2a,
        干扰素α2b, 干扰素α-2b, 人干扰素α2b
      interferon beta, interferon beta-1a, interferon beta-1b, Avonex, Rebif, Betaferon, Betaseron
      interferon gamma, interferon gamma-1b, Actimmune
      peginterferon alfa, peginterferon, peginterferon alfa-2a, peginterferon alfa-2b, pegylated interferon, Pegasys,
        聚乙二醇干扰素, 聚乙二醇干扰素α-2a, 聚乙二醇干扰素α-2b, 派罗欣, 派格宾
      ropeginterferon, ropeginterferon alfa-2b, Besremi
      spleen aminopeptide, 脾氨肽
      thymalfasin, thymosin alpha 1, Zadaxin, 胸腺法新, 胸腺肽α1, 日达仙
      thymopentin, 胸腺五肽
      thymosin, 胸腺肽
      transfer factor, 转移因子

  # Antibodies and fusion proteins that are not aimed at the immune system
  - class: other
    possibly: other_biologic
    lines: |
      aflibercept, Eylea, 阿柏西普
      alirocumab, Praluent, 阿利西尤单抗
      bezlotoxumab, Zinplava
      burosumab, Crysvita
      caplacizumab, Cablivi
      conbercept, 康柏西普
      crizanlizumab, Adakveo
      emicizumab, Hemlibra, 艾美赛珠单抗
      eptinezumab, Vyepti
      erenumab, Aimovig
      evolocumab, Repatha, 依洛尤单抗, 瑞百安
      faricimab, Vabysmo
      fremanezumab, Ajovy
      galcanezumab, Emgality
      idarucizumab, Praxbind, 依达赛珠单抗
      lecanemab, Leqembi, 仑卡奈单抗
      nirsevimab, Beyfortus
      palivizumab, Synagis
      pemivibart, Pemgarda
      ranibizumab, Lucentis, 雷珠单抗
      romosozumab, Evenity, 罗莫佐单抗
      sotatercept, Winrevair
      sotrovimab, Xevudy
      teprotumumab, Tepezza
      tixagevimab/cilgavimab, Evusheld
  - class: other
    possibly: [other_biologic, growth_factor]
    lines: |
      luspatercept, luspatercept-aamt, Reblozyl, 罗特西普

  # Immunoglobulins
  - class: immunoglobulin
    possibly: other_biologic
    lines: |
      anti-D immunoglobulin, anti-D, Rho(D) immune globulin, RhoGAM, WinRho, Rhophylac
      cytomegalovirus immunoglobulin, cytomegalovirus immune globulin, CMV immunoglobulin, Cytogam, Cytotect
      hepatitis B immunoglobulin, hepatitis B immune globulin, HBIG, 乙型肝炎人免疫球蛋白, 乙肝免疫球蛋白
      immunoglobulin, immune globulin, human immunoglobulin, normal immunoglobulin, intravenous immunoglobulin,
        IV immunoglobulin, gamma globulin, IVIG, SCIG, Gammagard, Gamunex, Hizentra, Kiovig, Octagam, Privigen, 免疫球蛋白,
        人免疫球蛋白, 静注人免疫球蛋白, 丙种球蛋白, 丙球, human normal immunoglobulin, subcutaneous immunoglobulin,
        intravenous immune globulin, immune globulin intravenous, IGIV, Gamunex-C, Gammaplex, Flebogamma, Intratect,
        Panzyga, Cuvitru, HyQvia, 静注人免疫球蛋白(pH4), 静脉注射人免疫球蛋白, 静脉注射免疫球蛋白, 静脉用丙种球蛋白, 人血丙种球蛋白, 静丙
      rabies immunoglobulin, rabies immune globulin, 狂犬病人免疫球蛋白
      tetanus immunoglobulin, tetanus immune globulin, 破伤风人免疫球蛋白
      varicella zoster immunoglobulin, varicella zoster immune globulin, VZIG, Varizig

  # Cytotoxic drugs. Only cyclophosphamide and methotrexate are also immunosuppressants.
  - class: chemotherapy
    lines: |
      aclarubicin, 阿柔比星, 阿克拉霉素
      amsacrine, 安吖啶
      arsenic trioxide, Trisenox, 三氧化二砷, 亚砷酸, 亚砷酸氯化钠
      asparaginase, L-asparaginase, crisantaspase, Erwinase, Erwinaze, Rylaze, 门冬酰胺酶, 左旋门冬酰胺酶
      azacitidine, Vidaza, 阿扎胞苷, azacytidine, 5-azacitidine, Onureg, 维达莎
      bendamustine, Treanda, Bendeka, 苯达莫司汀, Levact, Treakisym
      bleomycin, 博来霉素
      busulfan, Busulfex, Myleran, 白消安, Busilvex, 白舒非, 马利兰
      cabazitaxel, Jevtana
      capecitabine, Xeloda, 卡培他滨
      carboplatin, 卡铂, Paraplatin
      carmustine, BCNU, 卡莫司汀
      chlorambucil, Leukeran, 苯丁酸氮芥, 瘤可宁
      chlormethine, mechlorethamine, 氮芥
      cisplatin, 顺铂
      cladribine, 克拉屈滨, Leustatin, Litak, 2-CdA
      clofarabine, Clolar, 氯法拉滨
      cytarabine, Ara-C, cytosine arabinoside, Cytosar, 阿糖胞苷, 赛德萨
      dacarbazine, 达卡巴嗪
      dactinomycin, actinomycin D, 放线菌素D
      daunorubicin, Cerubidine, 柔红霉素, daunomycin
      decitabine, Dacogen, 地西他滨, 达珂
      docetaxel, Taxotere, 多西他赛
      doxorubicin, Adriamycin, liposomal doxorubicin, Doxil, Caelyx, 多柔比星, 阿霉素, pegylated liposomal doxorubicin, 多美素
      epirubicin, 表柔比星, 表阿霉素
      eribulin, Halaven, 艾立布林
      etoposide, VP-16, 依托泊苷, Etopophos, Vepesid, Toposar, 足叶乙苷
      fludarabine, Fludara, 氟达拉滨, 福达华
      fluorouracil, 5-FU, 5-fluorouracil, 氟尿嘧啶
      gemcitabine, Gemzar, 吉西他滨
      homoharringtonine, omacetaxine, 高三尖杉酯碱
      hydroxyurea, hydroxycarbamide, Hydrea, 羟基脲, Droxia, Siklos
      idarubicin, Idamycin, 伊达比星, 去甲氧柔红霉素, Zavedos, 善唯达
      ifosfamide, Ifex, 异环磷酰胺
      irinotecan, 伊立替康, Camptosar
      lobaplatin, 洛铂
      lomustine, CCNU, 洛莫司汀
      melphalan, Alkeran, 美法仑, 马法兰, Evomela
      mercaptopurine, 6-MP, 6-mercaptopurine, Purinethol, 巯嘌呤, 6-巯基嘌呤, Purixan, Xaluprine, 巯基嘌呤
      mitomycin, mitomycin C, 丝裂霉素
      mitoxantrone, 米托蒽醌
      nedaplatin, 奈达铂
      nelarabine, Arranon, 奈拉滨
      oxaliplatin, Eloxatin, 奥沙利铂
      paclitaxel, Taxol, 紫杉醇, nab-paclitaxel, Abraxane, 白蛋白紫杉醇, 白蛋白结合型紫杉醇
      pemetrexed, Alimta, 培美曲塞
      pentostatin, Nipent
      pirarubicin, 吡柔比星
      pralatrexate, Folotyn, 普拉曲沙
      procarbazine, Matulane, 丙卡巴肼
      raltitrexed, 雷替曲塞
      semustine, 司莫司汀
      tegafur, 替加氟
      temozolomide, Temodar, 替莫唑胺
      teniposide, 替尼泊苷
      thioguanine, tioguanine, 6-TG, 硫鸟嘌呤
      thiotepa, 塞替派, Tepadina, 噻替哌
      topotecan, Hycamtin, 托泊替康, 拓扑替康
      trabectedin, Yondelis
      treosulfan, Trecondi
      vinblastine, 长春碱
      vincristine, VCR, Oncovin, 长春新碱
      vindesine, 长春地辛
      vinorelbine, 长春瑞滨, Navelbine

  # Cancer drugs that are not cytotoxic in the usual sense
  - class: other
    possibly: chemotherapy
    lines: |
      abemaciclib, Verzenio, 阿贝西利
      anagrelide, Agrylin, Xagrid, 阿那格雷
      belinostat, Beleodaq
      bexarotene, Targretin
      enasidenib, Idhifa
      glasdegib, Daurismo
      imetelstat, Rytelo
      ivosidenib, Tibsovo, 艾伏尼布
      niraparib, Zejula, 尼拉帕利
      olaparib, Lynparza, 奥拉帕利
      olutasidenib, Rezlidhia
      palbociclib, Ibrance, 哌柏西利
      panobinostat, Farydak
      realgar-indigo naturalis, 复方黄黛
      revumenib, Revuforj
      ribociclib, Kisqali
      romidepsin, Istodax
      selinexor, Xpovio, 塞利尼索
      tazemetostat, Tazverik
      tretinoin, all-trans retinoic acid, ATRA, Vesanoid, 维A酸, 维甲酸, 全反式维甲酸
      tucidinostat, chidamide, 西达本胺
      venetoclax, Venclexta, Venclyxto, 维奈克拉, 唯可来, 维奈托克
      vorinostat, Zolinza

  # Inhibitors of other kinases, which are often spoken of as TKIs
  - class: other
    possibly: [tki, chemotherapy]
    lines: |
      dabrafenib, Tafinlar, 达拉非尼
      trametinib, Mekinist, 曲美替尼
      vemurafenib, Zelboraf, 维莫非尼

  # Tyrosine kinase inhibitors
  - class: tki
    lines: |
      afatinib, Gilotrif, Giotrif, 阿法替尼
      alectinib, Alecensa, 阿来替尼
      anlotinib, 安罗替尼
      apatinib, 阿帕替尼
      asciminib, Scemblix, 阿思尼布
      avapritinib, Ayvakit, 阿伐替尼
      axitinib, Inlyta, 阿昔替尼
      bosutinib, Bosulif, 博舒替尼
      cabozantinib, Cabometyx, 卡博替尼
      crizotinib, Xalkori, 克唑替尼
      dasatinib, Sprycel, 达沙替尼, 施达赛
      erlotinib, Tarceva, 厄洛替尼
      flumatinib, 氟马替尼, 豪森昕福
      gefitinib, Iressa, 吉非替尼
      gilteritinib, Xospata, 吉瑞替尼
      icotinib, 埃克替尼
      imatinib, Gleevec, Glivec, 伊马替尼, 格列卫
      lapatinib, Tykerb, 拉帕替尼
      lenvatinib, Lenvima, 仑伐替尼
      lorlatinib, Lorbrena, 洛拉替尼
      midostaurin, Rydapt, 米哚妥林
      nilotinib, Tasigna, 尼洛替尼, 达希纳
      nintedanib, Ofev, 尼达尼布, 维加特
      olverembatinib, 奥雷巴替尼, 耐立克
      osimertinib, Tagrisso, 奥希替尼
      pazopanib, Votrient, 培唑帕尼
      ponatinib, Iclusig, 泊那替尼, 普纳替尼
      quizartinib, Vanflyta
      regorafenib, Stivarga, 瑞戈非尼
      sorafenib, Nexavar, 索拉非尼
      sunitinib, Sutent, 舒尼替尼

  # Inhibitors of BTK and SYK, which act on B cells
  - class: tki
    possibly: immunosuppressant
    lines: |
      acalabrutinib, Calquence, 阿可替尼, 阿卡替尼
      fostamatinib, Tavalisse, Tavlesse
      ibrutinib, Imbruvica, 伊布替尼, 亿珂, 依鲁替尼
      orelabrutinib, 奥布替尼, 宜诺凯
      pirtobrutinib, Jaypirca, 匹妥布替尼
      rilzabrutinib
      zanubrutinib, Brukinsa, 泽布替尼, 百悦泽

  # Antibodies against CD19
  - class: cd19_directed
    also: cancer_antibody
    possibly: [b_cell_biologic, other_biologic]
    lines: |
      blinatumomab, Blincyto, 贝林妥欧单抗, 倍利妥
      loncastuximab, loncastuximab tesirine, loncastuximab tesirine-lpyl, Zynlonta
      tafasitamab, tafasitamab-cxix, Monjuvi, Minjuvi
  - class: cd19_directed
    possibly: [b_cell_biologic, other_biologic]
    lines: |
      inebilizumab, inebilizumab-cdon, Uplizna, 伊奈利珠单抗

  # CAR T cells against CD19
  - class: cd19_directed
    possibly: [b_cell_biologic, other_biologic]
    lines: |
      axicabtagene ciloleucel, axi-cel, Yescarta, 阿基仑赛
      brexucabtagene autoleucel, brexu-cel, Tecartus
      inaticabtagene autoleucel, 纳基奥仑赛
      lisocabtagene maraleucel, liso-cel, Breyanzi
      obecabtagene autoleucel, obe-cel, Aucatzyl
      relmacabtagene autoleucel, relma-cel, 瑞基奥仑赛
      tisagenlecleucel, tisa-cel, Kymriah

  # CAR T cells against BCMA
  - class: other
    possibly: [b_cell_biologic, other_biologic]
    lines: |
      ciltacabtagene autoleucel, cilta-cel, Carvykti, 西达基奥仑赛
      equecabtagene autoleucel, 伊基奥仑赛
      idecabtagene vicleucel, ide-cel, Abecma

  # Other antibodies used in cancer
  - class: b_cell_biologic
    also: cancer_antibody
    lines: |
      epcoritamab, epcoritamab-bysp, Epkinly, Tepkinly
      glofitamab, glofitamab-gxbm, Columvi, 格菲妥单抗
      mosunetuzumab, mosunetuzumab-axgb, Lunsumio, 莫妥珠单抗
  - class: cancer_antibody
    possibly: [b_cell_biologic, other_biologic]
    lines: |
      belantamab, belantamab mafodotin, Blenrep
      daratumumab, Darzalex, Darzalex Faspro, 达雷妥尤单抗, 兆珂, daratumumab-hyaluronidase, daratumumab and hyaluronidase,
        daratumumab and hyaluronidase-fihj
      elotuzumab, Empliciti
      elranatamab, elranatamab-bcmm, Elrexfio
      inotuzumab, inotuzumab ozogamicin, Besponsa, 奥加伊妥珠单抗
      isatuximab, isatuximab-irfc, Sarclisa
      polatuzumab, polatuzumab vedotin, polatuzumab vedotin-piiq, Polivy, 维泊妥珠单抗
      talquetamab, talquetamab-tgvs, Talvey
      teclistamab, teclistamab-cqyv, Tecvayli, 特立妥单抗
  - class: cancer_antibody
    also: other_biologic
    possibly: b_cell_biologic
    lines: |
      alemtuzumab, Campath, Lemtrada, 阿仑单抗
  - class: cancer_antibody
    possibly: other_biologic
    lines: |
      bevacizumab, Avastin, 贝伐珠单抗, Mvasi, Zirabev, 安维汀
      brentuximab, brentuximab vedotin, Adcetris, 维布妥昔单抗
      cetuximab, Erbitux, 西妥昔单抗
      gemtuzumab, gemtuzumab ozogamicin, Mylotarg, 吉妥珠单抗, 吉妥单抗
      nimotuzumab, 尼妥珠单抗
      panitumumab, Vectibix
      pertuzumab, Perjeta, 帕妥珠单抗
      ramucirumab, Cyramza, 雷莫西尤单抗
      trastuzumab, Herceptin, 曲妥珠单抗, 赫赛汀
  - class: cancer_antibody
    also: other_biologic
    lines: |
      mogamulizumab, Poteligeo, 莫格利珠单抗

  # Checkpoint inhibitors
  - class: checkpoint_inhibitor
    also: [cancer_antibody, other_biologic]
    lines: |
      atezolizumab, Tecentriq, 阿替利珠单抗
      avelumab, Bavencio
      camrelizumab, 卡瑞利珠单抗
      cemiplimab, Libtayo
      dostarlimab, Jemperli
      durvalumab, Imfinzi, 度伐利尤单抗
      ipilimumab, Yervoy, 伊匹木单抗
      nivolumab, Opdivo, 纳武利尤单抗, 欧狄沃
      pembrolizumab, Keytruda, 帕博利珠单抗, 可瑞达
      penpulimab, 派安普利单抗
      serplulimab, 斯鲁利单抗
      sintilimab, 信迪利单抗, 达伯舒
      sugemalimab, 舒格利单抗
      tislelizumab, Tevimbra, 替雷利珠单抗, 百泽安
      toripalimab, Loqtorzi, 特瑞普利单抗
      tremelimumab, Imjudo

  # Proteasome inhibitors and IMiDs, some of which are also given for lupus
  - class: proteasome_inhibitor
    possibly: immunosuppressant
    lines: |
      bortezomib, Velcade, 硼替佐米, 万珂
      carfilzomib, Kyprolis, 卡非佐米
      ixazomib, Ninlaro, 伊沙佐米, 恩莱瑞
  - class: imid
    possibly: immunosuppressant
    lines: |
      lenalidomide, Revlimid, 来那度胺, 瑞复美
      pomalidomide, Pomalyst, Imnovid, 泊马度胺

  # Growth factors
  - class: growth_factor
    lines: |
      darbepoetin, darbepoetin alfa, Aranesp, 达依泊汀α, 达依泊汀
      epoetin, epoetin alfa, epoetin beta, erythropoietin, Epogen, Eprex, Procrit, 促红素, 重组人促红素, 促红细胞生成素,
        epoetin zeta, epoetin alfa-epbx, rhEPO, rHuEPO, Retacrit, NeoRecormon, Binocrit, 人促红素, 红细胞生成素, 益比奥
      filgrastim, G-CSF, GCSF, rhG-CSF, filgrastim-sndz, tbo-filgrastim, Neupogen, Zarxio, Granix, 非格司亭, 粒细胞刺激因子,
        重组人粒细胞刺激因子, 粒细胞集落刺激因子, granulocyte colony-stimulating factor, Zarzio, Nivestim, Nivestym, Accofil, 人粒细胞刺激因子,
        瑞白, 惠尔血, 吉粒芬, filgrastim-aafi, filgrastim-ayow, Releuko
      lenograstim, Granocyte
      oprelvekin, interleukin-11, IL-11, 白介素-11, 白介素11, 人白介素-11, 白细胞介素-11, 巨和粒
      palifermin, Kepivance
      romiplostim, Nplate, 罗普司亭, 罗米司亭
      sargramostim, GM-CSF, Leukine, 沙格司亭, 人粒细胞巨噬细胞刺激因子, 粒细胞巨噬细胞刺激因子
      thrombopoietin, rhTPO, 重组人血小板生成素, 特比澳, 血小板生成素, 人血小板生成素
  - class: other
    possibly: growth_factor
    lines: |
      avatrombopag, Doptelet, 阿伐曲泊帕, 苏可欣
      daprodustat, Jesduvroq
      eltrombopag, Promacta, Revolade, 艾曲泊帕, eltrombopag olamine, 艾曲泊帕乙醇胺, 艾曲波帕, 瑞弗兰
      enarodustat, 恩那度司他
      hetrombopag, 海曲泊帕, 海曲泊帕乙醇胺
      lusutrombopag, Mulpleta, 芦曲泊帕
      plerixafor, Mozobil, 普乐沙福
      roxadustat, Evrenzo, 罗沙司他, 爱瑞卓
      somatropin, growth hormone, Genotropin, Norditropin, 生长激素
      vadadustat, Vafseo

  # Live vaccines
  - class: live_vaccine
    lines: |
      BCG, BCG vaccine, bacillus Calmette-Guérin, bacillus Calmette-Guerin, 卡介苗
      dengue vaccine, Dengvaxia, Qdenga
      live cholera vaccine, Vaxchora
      live hepatitis A vaccine, 甲肝减毒活疫苗, 甲型肝炎减毒活疫苗
      live influenza vaccine, live attenuated influenza vaccine, nasal influenza vaccine,
        intranasal influenza vaccine, nasal flu vaccine, LAIV, FluMist, Fluenz, 鼻喷流感疫苗, 鼻喷流感减毒活疫苗, Fluenz Tetra,
        流感减毒活疫苗
      live Japanese encephalitis vaccine, 乙脑减毒活疫苗, 乙型脑炎减毒活疫苗
      live smallpox vaccine, ACAM2000
      live zoster vaccine, zoster vaccine live, Zostavax, 带状疱疹减毒活疫苗
      measles vaccine, 麻疹疫苗, 麻疹减毒活疫苗
      MMR, MMR vaccine, M-M-R II, MMR II, Priorix, 麻腮风疫苗, 麻腮风联合减毒活疫苗, measles mumps rubella vaccine,
        measles mumps and rubella vaccine, MMRVaxPro
      mumps vaccine, 腮腺炎疫苗
      oral polio vaccine, OPV, 脊灰减毒活疫苗, 口服脊髓灰质炎疫苗
      oral typhoid vaccine, Ty21a, Vivotif
      rotavirus vaccine, Rotarix, RotaTeq, 轮状病毒疫苗
      rubella vaccine, 风疹疫苗
      varicella vaccine, chickenpox vaccine, Varivax, Varilrix, 水痘疫苗, 水痘减毒活疫苗
      yellow fever vaccine, YF-Vax, Stamaril, 黄热病疫苗

  # Vaccines whose name does not say whether they are live
  - class: other
    possibly: live_vaccine
    lines: |
      chikungunya vaccine
      cholera vaccine
      hepatitis A vaccine, 甲肝疫苗
      influenza vaccine, flu vaccine, 流感疫苗, flu shot, flu jab, seasonal influenza vaccine,
        quadrivalent influenza vaccine, 四价流感疫苗
      Japanese encephalitis vaccine, 乙脑疫苗
      mpox vaccine, smallpox vaccine, Jynneos, Imvanex
      polio vaccine, 脊髓灰质炎疫苗
      typhoid vaccine, 伤寒疫苗
      zoster vaccine, shingles vaccine, 带状疱疹疫苗, herpes zoster vaccine

  # Vaccines that are not live
  - class: other
    lines: |
      COVID-19 vaccine, COVID vaccine, COVID-19 mRNA vaccine, SARS-CoV-2 vaccine, Comirnaty, Spikevax, Nuvaxovid,
        CoronaVac, 新冠疫苗, 新型冠状病毒疫苗, 新型冠状病毒灭活疫苗
      diphtheria-tetanus-pertussis vaccine, Tdap, Tdap vaccine, DTaP, DTaP vaccine, pertussis vaccine, Boostrix,
        Adacel, Infanrix, 百白破疫苗
      hepatitis A and B vaccine, Twinrix
      hepatitis B vaccine, Engerix-B, 乙肝疫苗, Heplisav-B, Recombivax HB, HBvaxPRO, Fendrix, 乙型肝炎疫苗
      Hib vaccine, Haemophilus influenzae type b vaccine, ActHIB, b型流感嗜血杆菌结合疫苗
      HPV vaccine, human papillomavirus vaccine, Gardasil, Gardasil 9, Cervarix, HPV疫苗, 人乳头瘤病毒疫苗, 宫颈癌疫苗
      inactivated hepatitis A vaccine, Havrix, Vaqta, Avaxim, 甲肝灭活疫苗
      inactivated influenza vaccine, Fluarix, Fluzone, Vaxigrip, 流感灭活疫苗, Fluad, Flucelvax, Flublok, Afluria, FluLaval,
        Influvac, 流感病毒裂解疫苗, 四价流感病毒裂解疫苗
      inactivated polio vaccine, IPV, 脊髓灰质炎灭活疫苗
      meningococcal vaccine, meningococcal ACWY vaccine, meningococcal B vaccine, MenACWY, MenB, Menveo, Menactra,
        MenQuadfi, Nimenrix, Bexsero, Trumenba, 流脑疫苗, 脑膜炎球菌疫苗
      pneumococcal vaccine, Pneumovax, Prevnar, Prevenar, 肺炎球菌疫苗, pneumococcal conjugate vaccine,
        pneumococcal polysaccharide vaccine, PCV13, PCV15, PCV20, PPSV23, PPV23, Pneumovax 23, Prevnar 13, Prevnar 20,
        Prevenar 13, Vaxneuvance, 肺炎疫苗, 23价肺炎球菌多糖疫苗, 13价肺炎球菌多糖结合疫苗
      rabies vaccine, Rabipur, 狂犬疫苗, 狂犬病疫苗
      recombinant zoster vaccine, Shingrix, 重组带状疱疹疫苗, RZV, 欣安立适
      RSV vaccine, respiratory syncytial virus vaccine, Arexvy, Abrysvo
      tetanus vaccine, tetanus toxoid, Td vaccine, Revaxis, 破伤风疫苗

  # Anticoagulants
  - class: anticoagulant
    lines: |
      acenocoumarol, Sinthrome
      apixaban, Eliquis, 阿哌沙班, 艾乐妥
      argatroban, 阿加曲班
      bemiparin, 贝米肝素
      bivalirudin, Angiomax, 比伐芦定
      dabigatran, dabigatran etexilate, Pradaxa, 达比加群, 达比加群酯, 泰毕全
      dalteparin, Fragmin, 达肝素, 法安明
      danaparoid, Orgaran
      edoxaban, Lixiana, Savaysa, 艾多沙班, 依度沙班
      enoxaparin, Lovenox, Clexane, 依诺肝素, 克赛, Inhixa, Arovi
      fondaparinux, Arixtra, 磺达肝癸钠, 安卓
      heparin, unfractionated heparin, 肝素, UFH, 普通肝素
      low molecular weight heparin, LMWH, 低分子肝素, 低分子量肝素
      nadroparin, Fraxiparine, 那屈肝素, 那曲肝素, 速碧林
      phenindione
      phenprocoumon
      rivaroxaban, Xarelto, 利伐沙班, 拜瑞妥
      tinzaparin, Innohep
      warfarin, Coumadin, 华法林, Jantoven, Marevan

  # Drugs that dissolve or hinder clots without being anticoagulants by name
  - class: other
    possibly: anticoagulant
    lines: |
      alteplase, tPA, rt-PA, Activase, Actilyse, Cathflo, 阿替普酶
      antithrombin, antithrombin III
      defibrotide, Defitelio, 去纤苷
      lumbrokinase, 蚓激酶
      nafamostat, 萘莫司他
      streptokinase
      sulodexide, 舒洛地特
      tenecteplase, TNKase, Metalyse, 替奈普酶
      urokinase, 尿激酶
