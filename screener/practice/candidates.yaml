# The practice workspace. Every candidate is synthetic: the papers give no patient-level data on screening.
# Only the numbers who reached each step, and their reasons for leaving, are the published ones.
#
# `t` is the day of the step (of the referral, in `case` and in a candidate), `t-7` a week before, `t-33.4y` 33.4 years.
# A candidate is the trial's `case`, changed by their traits and then their own keys. They take their group's steps,
# and leave the day after the last if the group has a reason. A procedure takes place once it is signed to proceed.
trials:
  # Wang et al., Figure 1: 92 screened, 67 enrolled, 55 lymphodepleted, 48 infused. The enrolled also match Table 1
  # in age, sex, ECOG, blasts and Ph status.
  - protocol: NCT04684147
    case:
      facts:
        sex: male
        leukemia_type: b_all
        remission_achieved: yes
        prior_lines: 2
        ph_positive: no
        prior_car_t: no
        cd19: {value: positive, date: t-12, source: Flow cytometry report}
        dyspnea_grade: 0
        ast: {value: 28, unit: U/L, high: 40, source: Chemistry report}
        alt: {value: 35, unit: U/L, high: 40, source: Chemistry report}
        total_bilirubin: {value: 12, unit: umol/L, high: 21, source: Chemistry report}
        creatinine: {value: 74, unit: umol/L, high: 97, source: Chemistry report}
        inr: {value: 1.1, high: 1.2, source: Coagulation report}
        aptt: {value: 31, unit: s, high: 37, source: Coagulation report}
        spo2_room_air: {value: 98, source: Nursing chart}
        hbsag: {value: negative, source: Virology report}
        hcv_antibody: {value: negative, source: Virology report}
        ebv_dna: {value: negative, source: Virology report}
        cmv_dna: {value: negative, source: Virology report}
        fit_for_apheresis: yes
        active_infection: no
        active_cns_leukemia: no
        other_protocol_barrier: no
    traits:
      woman:
        facts: {sex: female, childbearing_potential: yes, pregnancy_test: negative}
        later: {apheresis: {pregnancy_test: negative}, infusion: {pregnancy_test: negative}}
      ph_positive: {facts: {ph_positive: yes, t315i: yes}}
      hepatitis_b: {facts: {hbsag: {value: positive, source: Virology report}}}
      hepatitis_c: {facts: {hcv_antibody: positive, hcv_rna: {value: positive, source: Virology report}}}
      ebv: {facts: {ebv_dna: {value: positive, source: Virology report}}}
      cmv: {facts: {cmv_dna: {value: positive, source: Virology report}}}
      high_transaminases: {facts: {alt: {value: 164, unit: U/L, high: 40, source: Chemistry report}}}
      infected: {facts: {active_infection: yes}}
      unfit: {facts: {fit_for_apheresis: no}}
      cns_leukemia: {facts: {active_cns_leukemia: yes}}
    steps:
      undecided: {day: 0}
      eligible: {day: 0, checkpoint: screening, decision: eligible}
      not_eligible: {day: 0, checkpoint: screening, decision: not_eligible}
      apheresis:
        day: 7
        checkpoint: apheresis
        decision: proceed
        facts: {fit_for_apheresis: yes, active_infection: no, other_protocol_barrier: no}
      enrolled: {day: 8, enrolls: yes}
      lymphodepletion:
        day: 28
        checkpoint: lymphodepletion
        decision: proceed
        facts: &clear {active_infection: no, other_protocol_barrier: no}
      infusion: {day: 33, checkpoint: infusion, decision: proceed, facts: *clear}
      monitored:
        day: 82
        checks: [consent, screening, birth_date, sex, leukemia_type, cd19, marrow_blasts, ast, alt]
        queries:
          marrow_blasts:
            question: The marrow report gives two counts. Which one is this?
            answer: The count by morphology, on page 1. The other is by flow cytometry.
          ecog: {question: I cannot find a performance status in the notes of this day. Where is it recorded?}
      infected_before_lymphodepletion:
        {day: 26, checkpoint: lymphodepletion, decision: discontinue, facts: &infected {<<: *clear, active_infection: yes}}
      barred_before_lymphodepletion:
        {day: 26, checkpoint: lymphodepletion, decision: discontinue, facts: {<<: *clear, other_protocol_barrier: yes}}
      infected_before_infusion: {day: 32, checkpoint: infusion, decision: discontinue, facts: *infected}
    groups:
      # 25 screen failures. The paper does not break down the 11 infections; this split is invented.
      - steps: [not_eligible]
        reason: EX04
        candidates:
          - {days_ago: 289, facts: {birth_date: t-49.2y, ecog: 1, marrow_blasts: 16}, traits: [woman, hepatitis_b]}
          - {days_ago: 239, facts: {birth_date: t-63.2y, ecog: 1, marrow_blasts: 14}, traits: [hepatitis_b, high_transaminases]}
          - {days_ago: 225, facts: {birth_date: t-26.2y, ecog: 1, marrow_blasts: 47}, traits: [hepatitis_b]}
          - {days_ago: 121, facts: {birth_date: t-61.3y, ecog: 1, marrow_blasts: 53}, traits: [woman, hepatitis_b]}
      - steps: [not_eligible]
        reason: EX05
        candidates:
          - {days_ago: 105, facts: {birth_date: t-21.6y, ecog: 1, marrow_blasts: 37}, traits: [hepatitis_c]}
      - steps: [not_eligible]
        reason: EX06
        candidates:
          - {days_ago: 378, facts: {birth_date: t-48.2y, ecog: 0, marrow_blasts: 32}, traits: [ebv, cmv]}
          - {days_ago: 58, facts: {birth_date: t-44.2y, ecog: 0, marrow_blasts: 58}, traits: [ebv]}
      - steps: [not_eligible]
        reason: EX07
        candidates:
          - {days_ago: 204, facts: {birth_date: t-60.2y, ecog: 1, marrow_blasts: 89}, traits: [woman, ph_positive, cmv]}
      - steps: [not_eligible]
        reason: EX01
        candidates:
          - {days_ago: 343, facts: {birth_date: t-52.8y, ecog: 0, marrow_blasts: 84}, traits: [woman, ph_positive, infected, unfit]}
          - {days_ago: 80, facts: {birth_date: t-47.8y, ecog: 0, marrow_blasts: 64}, traits: [woman, infected]}
          - {days_ago: 69, facts: {birth_date: t-50.2y, ecog: 0, marrow_blasts: 23}, traits: [infected]}
      - steps: [not_eligible]
        reason: IN07
        candidates:
          - {days_ago: 355, facts: {birth_date: t-25.8y, ecog: 1, marrow_blasts: 4.5}}
          - {days_ago: 320, facts: {birth_date: t-51.8y, ecog: 0, marrow_blasts: 3}, traits: [woman]}
          - {days_ago: 101, facts: {birth_date: t-38.7y, ecog: 1, marrow_blasts: 2}, traits: [ph_positive]}
          - {days_ago: 81, facts: {birth_date: t-50.5y, ecog: 0, marrow_blasts: 1.5}}
      - steps: [not_eligible]
        reason: IN15
        candidates:
          - {days_ago: 416, facts: {birth_date: t-32.6y, ecog: 1, marrow_blasts: 91}, traits: [woman, unfit]}
          - {days_ago: 406, facts: {birth_date: t-63.3y, ecog: 1, marrow_blasts: 69}, traits: [unfit]}
          - {days_ago: 157, facts: {birth_date: t-43.4y, ecog: 1, marrow_blasts: 78}, traits: [unfit]}
      - steps: [not_eligible]
        reason: EX02
        candidates:
          - {days_ago: 294, facts: {birth_date: t-38.4y, ecog: 1, marrow_blasts: 73}, traits: [woman, cns_leukemia]}
      - steps: [undecided]
        reason: physician_decision
        candidates:
          - {days_ago: 327, facts: {birth_date: t-45.4y, ecog: 1, marrow_blasts: 52}, traits: [woman, ph_positive]}
          - {days_ago: 299, facts: {birth_date: t-27.8y, ecog: 1, marrow_blasts: 28}}
          - {days_ago: 195, facts: {birth_date: t-46.3y, ecog: 0, marrow_blasts: 85}}
          - {days_ago: 91, facts: {birth_date: t-22.2y, ecog: 1, marrow_blasts: 37}}
      - steps: [undecided]
        reason: withdrew
        candidates:
          - {days_ago: 344, facts: {birth_date: t-20.5y, ecog: 0, marrow_blasts: 18}}
          - {days_ago: 67, facts: {birth_date: t-60.7y, ecog: 1, marrow_blasts: 28}}
      # 12 left between enrollment and lymphodepletion. The paper does not say why one was ineligible.
      - steps: [eligible, apheresis, enrolled, infected_before_lymphodepletion]
        reason: EX01
        candidates:
          - {days_ago: 417, facts: {birth_date: t-53.4y, ecog: 1, marrow_blasts: 72}, traits: [woman]}
          - {days_ago: 264, facts: {birth_date: t-44.4y, ecog: 0, marrow_blasts: 97}, traits: [woman, ph_positive]}
          - {days_ago: 139, facts: {birth_date: t-28.2y, ecog: 1, marrow_blasts: 92}, traits: [woman]}
          - {days_ago: 113, facts: {birth_date: t-40.3y, ecog: 1, marrow_blasts: 42}}
          - {days_ago: 74, facts: {birth_date: t-22.3y, ecog: 1, marrow_blasts: 75}}
          - {days_ago: 73, facts: {birth_date: t-19.6y, ecog: 0, marrow_blasts: 86}}
      - steps: [eligible, apheresis, enrolled]
        reason: withdrew
        candidates:
          - {days_ago: 357, facts: {birth_date: t-20.4y, ecog: 1, marrow_blasts: 55}}
          - {days_ago: 200, facts: {birth_date: t-58.5y, ecog: 0, marrow_blasts: 30}}
          - {days_ago: 70, facts: {birth_date: t-26.3y, ecog: 0, marrow_blasts: 42}, traits: [woman, ph_positive]}
      - steps: [eligible, apheresis, enrolled]
        reason: physician_decision
        candidates:
          - {days_ago: 256, facts: {birth_date: t-43.4y, ecog: 1, marrow_blasts: 89}}
          - {days_ago: 162, facts: {birth_date: t-27.7y, ecog: 0, marrow_blasts: 33}, traits: [woman]}
      - steps: [eligible, apheresis, enrolled, barred_before_lymphodepletion]
        reason: EX08
        candidates:
          - {days_ago: 336, facts: {birth_date: t-38.4y, ecog: 0, marrow_blasts: 51}}
      # 7 left between lymphodepletion and infusion.
      - steps: [eligible, apheresis, enrolled, lymphodepletion]
        reason: disease_progression
        candidates:
          - {days_ago: 206, facts: {birth_date: t-18.2y, ecog: 1, marrow_blasts: 17}}
          - {days_ago: 193, facts: {birth_date: t-46.6y, ecog: 1, marrow_blasts: 48}, traits: [ph_positive]}
          - {days_ago: 77, facts: {birth_date: t-38.2y, ecog: 0, marrow_blasts: 19}, traits: [woman]}
      - steps: [eligible, apheresis, enrolled, lymphodepletion, infected_before_infusion]
        reason: EX01
        candidates:
          - {days_ago: 400, facts: {birth_date: t-40.7y, ecog: 1, marrow_blasts: 25}, traits: [woman]}
          - {days_ago: 123, facts: {birth_date: t-39.8y, ecog: 1, marrow_blasts: 67}}
      - steps: [eligible, apheresis, enrolled, lymphodepletion]
        reason: physician_decision
        candidates:
          - {days_ago: 363, facts: {birth_date: t-53.6y, ecog: 1, marrow_blasts: 70}, traits: [woman]}
          - {days_ago: 108, facts: {birth_date: t-56.2y, ecog: 0, marrow_blasts: 59}, traits: [ph_positive]}
      # 48 were infused.
      - steps: [eligible, apheresis, enrolled, lymphodepletion, infusion]
        candidates:
          - {days_ago: 397, facts: {birth_date: t-32.2y, ecog: 0, marrow_blasts: 70}}
          - {days_ago: 393, facts: {birth_date: t-58.6y, ecog: 0, marrow_blasts: 38}, traits: [woman]}
          - {days_ago: 384, facts: {birth_date: t-43.5y, ecog: 0, marrow_blasts: 13}, traits: [woman]}
          - {days_ago: 382, facts: {birth_date: t-23.4y, ecog: 1, marrow_blasts: 60}}
          - {days_ago: 376, facts: {birth_date: t-30.5y, ecog: 1, marrow_blasts: 27}}
          - {days_ago: 375, facts: {birth_date: t-29.3y, ecog: 1, marrow_blasts: 29}, traits: [woman]}
          - {days_ago: 365, facts: {birth_date: t-36.3y, ecog: 0, marrow_blasts: 71}, traits: [woman]}
          - {days_ago: 359, facts: {birth_date: t-39.5y, ecog: 1, marrow_blasts: 67}}
          - {days_ago: 350, facts: {birth_date: t-34.8y, ecog: 0, marrow_blasts: 86}, traits: [woman]}
          - {days_ago: 339, facts: {birth_date: t-22.5y, ecog: 1, marrow_blasts: 84}, traits: [woman, ph_positive]}
          - {days_ago: 337, facts: {birth_date: t-30.4y, ecog: 0, marrow_blasts: 80}, traits: [woman]}
          - {days_ago: 333, facts: {birth_date: t-20.3y, ecog: 0, marrow_blasts: 86}}
          - {days_ago: 329, facts: {birth_date: t-24.4y, ecog: 1, marrow_blasts: 79}, traits: [woman]}
          - {days_ago: 326, facts: {birth_date: t-25.6y, ecog: 1, marrow_blasts: 23}, traits: [woman]}
          - {days_ago: 322, facts: {birth_date: t-25.3y, ecog: 1, marrow_blasts: 54}}
          - {days_ago: 309, facts: {birth_date: t-34.8y, ecog: 0, marrow_blasts: 74}, traits: [ph_positive]}
          - {days_ago: 303, facts: {birth_date: t-21.2y, ecog: 1, marrow_blasts: 28}, traits: [woman]}
          - {days_ago: 295, facts: {birth_date: t-58.3y, ecog: 1, marrow_blasts: 81}}
          - {days_ago: 286, facts: {birth_date: t-59.5y, ecog: 0, marrow_blasts: 17}, traits: [woman]}
          - {days_ago: 269, facts: {birth_date: t-29.2y, ecog: 0, marrow_blasts: 79}}
          - {days_ago: 266, facts: {birth_date: t-30.5y, ecog: 1, marrow_blasts: 70}, traits: [woman]}
          - {days_ago: 262, facts: {birth_date: t-39.8y, ecog: 1, marrow_blasts: 70}}
          - {days_ago: 252, facts: {birth_date: t-28.8y, ecog: 0, marrow_blasts: 94}, traits: [woman]}
          - {days_ago: 249, facts: {birth_date: t-32.3y, ecog: 1, marrow_blasts: 77}}
          - {days_ago: 236, facts: {birth_date: t-39.4y, ecog: 1, marrow_blasts: 46}, traits: [woman, ph_positive]}
          - {days_ago: 215, facts: {birth_date: t-26.7y, ecog: 1, marrow_blasts: 52}}
          - {days_ago: 214, facts: {birth_date: t-40.2y, ecog: 0, marrow_blasts: 13}}
          - {days_ago: 194, facts: {birth_date: t-38.3y, ecog: 1, marrow_blasts: 70}}
          - {days_ago: 191, facts: {birth_date: t-31.3y, ecog: 1, marrow_blasts: 27}, traits: [woman]}
          - {days_ago: 190, facts: {birth_date: t-42.7y, ecog: 0, marrow_blasts: 5}}
          - {days_ago: 188, facts: {birth_date: t-48.4y, ecog: 1, marrow_blasts: 65}}
          - {days_ago: 181, facts: {birth_date: t-55.5y, ecog: 1, marrow_blasts: 91}, traits: [woman, ph_positive]}
          - {days_ago: 179, facts: {birth_date: t-31.6y, ecog: 0, marrow_blasts: 52}, traits: [woman, ph_positive]}
          - {days_ago: 175, facts: {birth_date: t-19.3y, ecog: 1, marrow_blasts: 11}}
          - {days_ago: 165, facts: {birth_date: t-24.6y, ecog: 0, marrow_blasts: 79}, traits: [woman]}
          - {days_ago: 154, facts: {birth_date: t-32.2y, ecog: 0, marrow_blasts: 54}}
          - {days_ago: 138, facts: {birth_date: t-19.6y, ecog: 1, marrow_blasts: 13}, traits: [woman, ph_positive]}
          - {days_ago: 129, facts: {birth_date: t-33.6y, ecog: 0, marrow_blasts: 91}, traits: [woman]}
          - {days_ago: 127, facts: {birth_date: t-30.4y, ecog: 0, marrow_blasts: 93}}
          - {days_ago: 122, facts: {birth_date: t-54.2y, ecog: 0, marrow_blasts: 46}, traits: [ph_positive]}
          - {days_ago: 118, facts: {birth_date: t-51.2y, ecog: 1, marrow_blasts: 95}}
          - {days_ago: 115, facts: {birth_date: t-39.4y, ecog: 1, marrow_blasts: 76}, traits: [woman]}
          - {days_ago: 107, facts: {birth_date: t-40.8y, ecog: 1, marrow_blasts: 79}, traits: [ph_positive]}
          - {days_ago: 100, facts: {birth_date: t-40.3y, ecog: 0, marrow_blasts: 67}}
          - days_ago: 88
            facts: {birth_date: t-22.5y, ecog: 0, marrow_blasts: 10}
            traits: [woman]
            unsourced: [ecog, dyspnea_grade]
            then: [monitored]
          - {days_ago: 79, facts: {birth_date: t-46.7y, ecog: 1, marrow_blasts: 27}, traits: [woman, ph_positive]}
          - {days_ago: 50, facts: {birth_date: t-27.4y, ecog: 1, marrow_blasts: 69}, traits: [woman, ph_positive]}
          - {days_ago: 46, facts: {birth_date: t-22.6y, ecog: 1, marrow_blasts: 18}, traits: [woman]}
      # Never consented, so no part of the published flow.
      - reason: IN02
        candidates:
          - {days_ago: 96, facts: {birth_date: t-68.3y, ecog: 1, marrow_blasts: 38}}
      - reason: EX03
        candidates:
          - {days_ago: 23, facts: {birth_date: t-27.6y, ecog: 1, marrow_blasts: 72, prior_car_t: yes}}
      - candidates:
          # Lacks only consent.
          - days_ago: 1
            facts: {birth_date: t-31.3y, ecog: 1, marrow_blasts: 62.5}
            dates: {consent: t+2, screening: t+2, apheresis: t+9}
          # One lab is missing, and another is pending.
          - days_ago: 2
            traits: [woman]
            facts: {birth_date: t-25.7y, ecog: 0, marrow_blasts: 41, alt: unknown, cmv_dna: pending}
            dates: {consent: t+5, screening: t+5, apheresis: t+12}

  # Shu et al.: 12 screened, 9 enrolled, 9 lymphodepleted, 8 infused.
  - protocol: NCT05765006
    case:
      facts:
        sex: female
        height: {value: 161, unit: cm}
        meets_acr_1997: yes
        meets_eular_acr_2019: yes
        sle_diagnosis_date: t-5.7y
        regimen_stable_since: t-160
        prior_car_t: no
        prior_gene_modified_t_cells: no
        ana: {value: "1:640", source: Immunology report}
        sledai: {present: [arthritis, proteinuria, rash, low_complement], absent: rest}
        proteinuria_24h: {value: 1879, unit: mg/24h, source: Urine report}
        creatinine: {value: 71, unit: umol/L, high: 81, source: Chemistry report}
        nephritis_prohibited_treatment: no
        dialysis: no
        <<: &well
          active_cns_lupus: no
          severe_lupus_pneumonitis: no
          pulmonary_hemorrhage: no
          other_lupus_crisis: no
          active_infection: no
          other_protocol_barrier: no
      medications:
        - &steroid {drug: prednisone, dose: 15, unit: mg, frequency: daily, route: oral, start: t-160, stop: ongoing}
        - &antimalarial {drug: hydroxychloroquine, start: t-5.5y, stop: ongoing}
        - &immunosuppressant {drug: mycophenolate mofetil, start: t-700, stop: ongoing}
    traits:
      barred: {facts: {other_protocol_barrier: yes}}
      tapered:
        medications: [{<<: *steroid, stop: t+30}, *antimalarial, {<<: *immunosuppressant, stop: t+20}]
      as_prescribed:
        medications:
          - order: prednisone 15 mg po daily from t-160 to t+12, then 10 mg x 9 days, then 5 mg x 9 days
          - order: hydroxychloroquine 200 mg po bid since t-5.5y
          - order: mycophenolate mofetil 750 mg po bid from t-700 to t+20
          - &belimumab {order: belimumab 200 mg sc weekly from t-238 to t-56}
          - &as_needed {order: acetaminophen 500 mg po q6h prn since t-90, indication: Joint pain}
    steps:
      undecided: {day: 0}
      eligible: {day: 0, checkpoint: screening, decision: eligible}
      not_eligible: {day: 0, checkpoint: screening, decision: not_eligible}
      apheresis: {day: 10, checkpoint: apheresis, decision: proceed, facts: *well}
      lymphodepletion:
        day: 35
        checkpoint: lymphodepletion
        decision: proceed
        facts:
          <<: *well
          proteinuria_24h: {value: 1640, unit: mg/24h, source: Urine report}
          creatinine: {value: 68, unit: umol/L, high: 81, source: Chemistry report}
          dialysis: no
      infusion: {day: 40, checkpoint: infusion, decision: proceed, facts: *well}
    groups:
      # The paper does not say why these two were ineligible.
      - steps: [not_eligible]
        reason: EX12
        candidates:
          - {days_ago: 301, facts: {birth_date: t-41.4y}, traits: [barred]}
          - {days_ago: 152, facts: {birth_date: t-29.6y}, traits: [barred]}
      - steps: [undecided]
        reason: withdrew
        candidates:
          - {days_ago: 233, facts: {birth_date: t-33.3y}}
      - steps: [eligible, apheresis, lymphodepletion]
        reason: infection
        candidates:
          - {days_ago: 188, facts: {birth_date: t-37.7y}, traits: [tapered]}
      - steps: [eligible, apheresis, lymphodepletion, infusion]
        candidates:
          - {days_ago: 362, facts: {birth_date: t-27.4y}, traits: [tapered]}
          - {days_ago: 330, facts: {birth_date: t-35.2y}, traits: [tapered]}
          - {days_ago: 274, facts: {birth_date: t-22.6y}, traits: [tapered]}
          - {days_ago: 246, facts: {birth_date: t-31.5y}, traits: [tapered]}
          - {days_ago: 205, facts: {birth_date: t-24.3y}, traits: [tapered]}
          - {days_ago: 131, facts: {birth_date: t-36.6y}, traits: [tapered]}
          - {days_ago: 97, facts: {birth_date: t-21.8y}, traits: [tapered]}
          - {days_ago: 58, facts: {birth_date: t-28.5y}, traits: [as_prescribed]}
      # Never consented, so no part of the published flow.
      - reason: lost_contact
        candidates:
          - {days_ago: 74, facts: {birth_date: t-45.2y}}
      - candidates:
          # The steroid's washout is not clear by the planned apheresis.
          - days_ago: 0
            facts: {birth_date: t-27.9y}
            dates: {apheresis: t+7}
            medications: [{<<: *steroid, dose: 25, stop: t+3}, *antimalarial, *immunosuppressant]
          # The two classifications disagree, so the investigator must judge.
          - days_ago: 0
            facts: {birth_date: t-35.3y, meets_acr_1997: no}
            dates: {apheresis: t+16}
          # A result is about to expire.
          - days_ago: 0
            facts:
              birth_date: t-23.8y
              proteinuria_24h: {value: 2310, unit: mg/24h, date: t-25, source: Urine report}
            dates: {apheresis: t+18}
            medications:
              - order: prednisone 40 mg po daily from t-160 x 14 days, then 30 mg x 14 days, then 20 mg x 28 days, then 15 mg daily ongoing
              - order: hydroxychloroquine 200 mg po bid since t-5.5y
              - order: mycophenolate mofetil 750 mg po bid since t-700
              - *belimumab
              - *as_needed
              - order: co-trimoxazole 480 mg po MWF since t-160
