# Synthetic candidates for tests of the window. `case` is as in a case file, with days counted from today.
candidates:
  # Waiting for a steroid washout.
  - name: Practice Patient A
    hospital_number: P-0001
    consent_form: 1.0
    case:
      protocol: NCT05765006
      dates: {consent: t-7, screening: t-7, apheresis: t+6}
      facts:
        birth_date: t-10200
        sex: female
        meets_acr_1997: yes
        meets_eular_acr_2019: yes
        sle_diagnosis_date: t-2100
        regimen_stable_since: t-160
        prior_car_t: no
        prior_gene_modified_t_cells: no
        ana: {value: "1:640", date: t-6}
        sledai: {date: t-0, present: [arthritis, proteinuria, rash, low_complement], absent: rest}
        proteinuria_24h: {value: 1879, unit: mg/24h, date: t-6}
        creatinine: {value: 71, unit: umol/L, high: 81, date: t-6}
        nephritis_prohibited_treatment: no
        dialysis: no
        active_cns_lupus: no
        severe_lupus_pneumonitis: no
        pulmonary_hemorrhage: no
        other_lupus_crisis: no
        active_infection: no
        other_protocol_barrier: no
      medications_reviewed: t-0
      medications:
        - {drug: prednisone, unit: mg, frequency: daily, route: oral, start: t-160, dose: 25, stop: t+1}
        - {drug: hydroxychloroquine, start: t-2000, stop: ongoing}
        - {drug: mycophenolate mofetil, start: t-700, stop: ongoing}

  # The two classifications disagree, so the investigator must judge; and a result is about to expire.
  - name: Practice Patient B
    hospital_number: P-0002
    consent_form: 1.0
    case:
      protocol: NCT05765006
      dates: {consent: t-7, screening: t-7, apheresis: t+13}
      facts:
        birth_date: t-12900
        sex: female
        meets_acr_1997: no
        meets_eular_acr_2019: yes
        sle_diagnosis_date: t-2100
        regimen_stable_since: t-160
        prior_car_t: no
        prior_gene_modified_t_cells: no
        ana: {value: "1:640", date: t-6}
        sledai: {date: t-0, present: [arthritis, proteinuria, rash, low_complement], absent: rest}
        proteinuria_24h: {value: 1879, unit: mg/24h, date: t-25}
        creatinine: {value: 71, unit: umol/L, high: 81, date: t-6}
        nephritis_prohibited_treatment: no
        dialysis: no
        active_cns_lupus: no
        severe_lupus_pneumonitis: no
        pulmonary_hemorrhage: no
        other_lupus_crisis: no
        active_infection: no
        other_protocol_barrier: no
      medications_reviewed: t-0
      medications:
        - {drug: prednisone, unit: mg, frequency: daily, route: oral, start: t-160, dose: 15, stop: ongoing}
        - {drug: hydroxychloroquine, start: t-2000, stop: ongoing}
        - {drug: mycophenolate mofetil, start: t-700, stop: ongoing}

  # Lacks only consent.
  - name: Practice Patient C
    hospital_number: P-0003
    case:
      protocol: NCT05765006
      facts:
        birth_date: t-8700
        sex: female
        meets_acr_1997: yes
        meets_eular_acr_2019: yes
        sle_diagnosis_date: t-2100
        regimen_stable_since: t-160
        prior_car_t: no
        prior_gene_modified_t_cells: no
        ana: {value: "1:640", date: t-6}
        sledai: {date: t-0, present: [arthritis, proteinuria, rash, low_complement], absent: rest}
        proteinuria_24h: {value: 1879, unit: mg/24h, date: t-6}
        creatinine: {value: 71, unit: umol/L, high: 81, date: t-6}
        nephritis_prohibited_treatment: no
        dialysis: no
        active_cns_lupus: no
        severe_lupus_pneumonitis: no
        pulmonary_hemorrhage: no
        other_lupus_crisis: no
        active_infection: no
        other_protocol_barrier: no
      medications_reviewed: t-0
      medications:
        - {drug: prednisone, unit: mg, frequency: daily, route: oral, start: t-160, dose: 15, stop: ongoing}
        - {drug: hydroxychloroquine, start: t-2000, stop: ongoing}
        - {drug: mycophenolate mofetil, start: t-700, stop: ongoing}

  # Signed as eligible, with apheresis ahead.
  - name: Practice Patient D
    hospital_number: P-0004
    consent_form: 1.0
    signed: eligible
    case:
      protocol: NCT04684147
      dates: {consent: t-7, screening: t-7, apheresis: t+4}
      facts:
        birth_date: t-11300
        sex: male
        leukemia_type: b_all
        remission_achieved: yes
        first_remission_date: t-400
        first_relapse_date: t-120
        prior_lines: 2
        prior_hsct: none
        ph_positive: no
        gilbert_syndrome: no
        prior_car_t: no
        cd19: {value: positive, date: t-18}
        marrow_blasts: {value: 62.5, unit: "%", date: t-5}
        ecog: 1
        dyspnea_grade: 0
        ast: {value: 28, unit: U/L, high: 40, date: t-5}
        alt: {value: 35, unit: U/L, high: 40, date: t-5}
        total_bilirubin: {value: 12, unit: umol/L, high: 21, date: t-5}
        creatinine: {value: 80, unit: umol/L, high: 97, date: t-5}
        inr: {value: 1.1, high: 1.2, date: t-5}
        aptt: {value: 31, unit: s, high: 37, date: t-5}
        spo2_room_air: {value: 98, unit: "%", date: t-5}
        hbsag: {value: negative, date: t-5}
        hcv_antibody: {value: negative, date: t-5}
        ebv_dna: {value: negative, date: t-5}
        cmv_dna: {value: negative, date: t-5}
        fit_for_apheresis: yes
        active_infection: no
        active_cns_leukemia: no
        other_protocol_barrier: no

  # A screen failure.
  - name: Practice Patient E
    hospital_number: P-0005
    consent_form: 1.0
    signed: not_eligible
    closed: IN07
    case:
      protocol: NCT04684147
      dates: {consent: t-7, screening: t-7}
      facts:
        birth_date: t-16500
        sex: male
        leukemia_type: b_all
        remission_achieved: yes
        first_remission_date: t-400
        first_relapse_date: t-120
        prior_lines: 2
        prior_hsct: none
        ph_positive: no
        gilbert_syndrome: no
        prior_car_t: no
        cd19: {value: positive, date: t-18}
        marrow_blasts: {value: 3, unit: "%", date: t-5}
        ecog: 1
        dyspnea_grade: 0
        ast: {value: 28, unit: U/L, high: 40, date: t-5}
        alt: {value: 35, unit: U/L, high: 40, date: t-5}
        total_bilirubin: {value: 12, unit: umol/L, high: 21, date: t-5}
        creatinine: {value: 80, unit: umol/L, high: 97, date: t-5}
        inr: {value: 1.1, high: 1.2, date: t-5}
        aptt: {value: 31, unit: s, high: 37, date: t-5}
        spo2_room_air: {value: 98, unit: "%", date: t-5}
        hbsag: {value: negative, date: t-5}
        hcv_antibody: {value: negative, date: t-5}
        ebv_dna: {value: negative, date: t-5}
        cmv_dna: {value: negative, date: t-5}
        fit_for_apheresis: yes
        active_infection: no
        active_cns_leukemia: no
        other_protocol_barrier: no

  # Two results are missing.
  - name: Practice Patient F
    hospital_number: P-0006
    consent_form: 1.0
    case:
      protocol: NCT04684147
      dates: {consent: t-7, screening: t-7, apheresis: t+9}
      facts:
        birth_date: t-9400
        sex: male
        leukemia_type: b_all
        remission_achieved: yes
        first_remission_date: t-400
        first_relapse_date: t-120
        prior_lines: 2
        prior_hsct: none
        ph_positive: no
        gilbert_syndrome: no
        prior_car_t: no
        cd19: {value: positive, date: t-18}
        marrow_blasts: {value: 41, unit: "%", date: t-5}
        ecog: 1
        dyspnea_grade: 0
        ast: {value: 28, unit: U/L, high: 40, date: t-5}
        total_bilirubin: {value: 12, unit: umol/L, high: 21, date: t-5}
        creatinine: {value: 80, unit: umol/L, high: 97, date: t-5}
        inr: {value: 1.1, high: 1.2, date: t-5}
        aptt: {value: 31, unit: s, high: 37, date: t-5}
        spo2_room_air: {value: 98, unit: "%", date: t-5}
        hbsag: {value: negative, date: t-5}
        hcv_antibody: {value: negative, date: t-5}
        ebv_dna: {value: negative, date: t-5}
        fit_for_apheresis: yes
        active_infection: no
        active_cns_leukemia: no
        other_protocol_barrier: no
