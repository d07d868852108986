format: 1
id: NCT04684147
version: 1
title: Inati-cel (CNCT19) in adults with relapsed or refractory B-cell acute lymphoblastic leukemia
short_title: Inati-cel in B-ALL
number_prefix: ALL
provenance: >-
  These criteria come from public sources and are incomplete: the full protocol (HY001201) and its list of exclusions
  were not available. No source gives a washout or a blood-count limit, so there is none here.
sources:
  Paper: Wang et al., manuscript ADV-2024-014182.
  Registry: An undated third-party copy of the ClinicalTrials.gov entry, which stops partway through the inclusions.
  Site: A convention of this application, not a rule of the trial.

enrolled: {after: apheresis, when: The manufacturer has received the apheresis product.}
# The paper's median from apheresis to product release, and its day −5 for the start of lymphodepletion.
usual_days: {lymphodepletion: 20, infusion: 5}
windows: {screening: 28, later: 7, later_by_fact: {active_infection: 1}}

counts:
  - {fact: cd19, when: since screening - 3 months}
  - {fact: pregnancy_test, at: [apheresis], when: within 3 days before apheresis}
  - {fact: pregnancy_test, at: [infusion], when: within 3 days before infusion}

terms:
  primary_refractory:
    label: Primary refractory disease
    means: not remission_achieved and (induction_cycles >= 2 or induction_weeks > 6)
  early_relapse:
    label: Early relapse
    means: remission_achieved and first_remission
  two_lines_failed:
    label: Failure of two or more lines
    means: prior_lines >= 2
  transplant_failed:
    label: Failure of a transplant
    means: prior_hsct is not none

ambiguities:
  first_remission:
    question: Is a relapse on the first anniversary of remission early?
    readings:
      under_12_months:
        {label: under 12 months, source: Paper, means: first_relapse_date < first_remission_date + 12 months}
      up_to_12_months:
        {label: up to 12 months, source: Registry, means: first_relapse_date <= first_remission_date + 12 months}
  tki_failure:
    question: When has TKI therapy failed?
    readings:
      second_generation: {label: a second-generation TKI failed, source: Registry, means: second_generation_tki_failed}
      two_tkis: {label: two TKIs failed, source: Registry, means: tkis_failed >= 2}

criteria:
  - code: IN01
    kind: inclusion
    title: Consent
    wording: Informed consent has been given.
    category: Consent
    source: Paper, registry
    passes_when: consent <= as_of
    otherwise: missing
  - code: IN02
    kind: inclusion
    title: Age
    wording: Aged 18 to 65 years at consent.
    category: Age
    source: Paper, registry
    passes_when: age between 18 and 65
  - code: IN03
    kind: inclusion
    title: B-ALL
    wording: The leukemia is B-cell acute lymphoblastic.
    category: Diagnosis
    source: Paper
    passes_when: leukemia_type is b_all
  - code: IN04
    kind: inclusion
    title: Relapsed or refractory
    wording: >-
      No remission after 2 or more induction cycles or over 6 weeks; or relapse within 12 months of first remission;
      or 2 or more lines failed; or disease after a stem cell transplant.
    category: Treatment history
    source: Paper; the induction numbers, registry
    passes_when: primary_refractory or early_relapse or two_lines_failed or transplant_failed
  - code: IN05
    kind: inclusion
    title: CD19 positive
    wording: The latest CD19 test of marrow or blood, done no more than 3 months before screening, is positive.
    category: CD19 negative
    source: Paper; the 3 months, registry
    passes_when: cd19 is positive
  - code: IN06
    kind: inclusion
    title: Ph-positive disease
    wording: If Ph-positive, there is a T315I mutation, TKIs are not tolerated, or TKI therapy has failed.
    category: Treatment history
    source: Registry
    applies_when: ph_positive
    passes_when: t315i or tki_intolerant or tki_failure
  - code: IN07
    kind: inclusion
    title: Marrow blasts
    wording: Blasts make up at least 5% of the marrow by morphology.
    category: Blasts below 5%
    source: Paper (at enrollment in its Methods, at screening in its Figure 1), registry (at screening)
    passes_when: marrow_blasts >= 5%
  - code: IN08
    kind: inclusion
    title: Performance status
    wording: ECOG performance status is 0 or 1.
    category: Performance status
    source: Paper, registry
    passes_when: ecog <= 1
  - code: IN09
    kind: inclusion
    title: AST
    wording: AST is at most 3 × ULN.
    category: Organ function
    source: Registry
    passes_when: ast <= 3 * ULN
  - code: IN10
    kind: inclusion
    title: ALT
    wording: ALT is at most 3 × ULN.
    category: Organ function
    source: Registry
    passes_when: alt <= 3 * ULN
  - code: IN11
    kind: inclusion
    title: Bilirubin
    wording: >-
      Total bilirubin is at most 2 × ULN or, with Gilbert's syndrome, at most 3 × ULN with direct bilirubin at most
      1.5 × ULN.
    category: Organ function
    source: Registry
    passes_when: >-
      total_bilirubin <= 2 * ULN
      or (gilbert_syndrome and total_bilirubin <= 3 * ULN and direct_bilirubin <= 1.5 * ULN)
  - code: IN12
    kind: inclusion
    title: Kidney function
    wording: Creatinine is at most 1.5 × ULN, or Cockcroft-Gault clearance is at least 60 mL/min.
    category: Organ function
    source: Registry
    passes_when: creatinine <= 1.5 * ULN or creatinine_clearance >= 60 mL/min
  - code: IN13
    kind: inclusion
    title: Lung function
    wording: Dyspnea is grade 1 at most, and oxygen saturation on room air is above 91%.
    category: Organ function
    source: Registry
    passes_when: dyspnea_grade <= 1 and spo2_room_air > 91%
  - code: IN14
    kind: inclusion
    title: Coagulation
    wording: aPTT is at most 1.5 × ULN, and INR is at most 1.5 or at most 1.5 × ULN.
    category: Organ function
    source: Registry
    passes_when: aptt <= 1.5 * ULN and (inr <= 1.5 or inr <= 1.5 * ULN)
  - code: IN15
    kind: inclusion
    title: Fit for apheresis
    wording: Veins and general state allow apheresis.
    category: Unfit for apheresis
    source: Registry, the paper's Figure 1
    passes_when: fit_for_apheresis
  - code: IN16
    kind: inclusion
    title: Not pregnant
    wording: >-
      Any pregnancy test is negative, and a woman of childbearing potential has one. For apheresis and infusion it must
      be from the 3 days before.
    category: Pregnancy
    source: Registry; at screening, site
    passes_when: >-
      pregnancy_test is negative if tested
      and (sex is male or not childbearing_potential or pregnancy_test is negative)
  - code: EX01
    kind: exclusion
    title: Active infection
    wording: An active infection.
    category: Infection
    source: Paper
    passes_when: not active_infection
  - code: EX02
    kind: exclusion
    title: CNS leukemia
    wording: Active leukemia in the central nervous system. Past disease that has cleared is no bar.
    category: CNS leukemia
    source: Paper
    passes_when: not active_cns_leukemia
  - code: EX03
    kind: exclusion
    title: Earlier CAR-T
    wording: Earlier CAR-T therapy, against any target.
    category: Earlier cell therapy
    source: Paper
    passes_when: not prior_car_t
  - code: EX04
    kind: exclusion
    title: Hepatitis B
    wording: "Hepatitis B: HBsAg is positive, or HBV DNA is positive if tested."
    category: Infection
    source: The paper's Figure 1; the choice of tests, site
    passes_when: hbsag is negative and hbv_dna is negative if tested
  - code: EX05
    kind: exclusion
    title: Hepatitis C
    wording: "Hepatitis C: HCV RNA is positive. The RNA is needed unless the HCV antibody is negative."
    category: Infection
    source: The paper's Figure 1; the choice of tests, site
    passes_when: hcv_rna is negative if tested and (hcv_rna is recorded or hcv_antibody is negative)
  - code: EX06
    kind: exclusion
    title: EBV
    wording: EBV DNA is positive.
    category: Infection
    source: The paper's Figure 1; the choice of test, site
    passes_when: ebv_dna is negative
  - code: EX07
    kind: exclusion
    title: CMV
    wording: CMV DNA is positive.
    category: Infection
    source: The paper's Figure 1; the choice of test, site
    passes_when: cmv_dna is negative
  - code: EX08
    kind: exclusion
    title: Full protocol
    wording: Any other barrier that the investigator finds on going through the full protocol for this step.
    category: Other protocol barrier
    source: Site
    passes_when: not other_protocol_barrier

# Apart from IN16, the lists after screening are site conventions.
checkpoints:
  screening: [IN01, IN02, IN03, IN04, IN05, IN06, IN07, IN08, IN09, IN10, IN11, IN12, IN13, IN14, IN15, IN16,
              EX01, EX02, EX03, EX04, EX05, EX06, EX07, EX08]
  apheresis: [IN15, IN16, EX01, EX08]
  lymphodepletion: [EX01, EX08]
  infusion: [IN16, EX01, EX08]

# Synthetic patients; the expected answers are model-labelled. A criterion that `expect` leaves out must pass.
examples:
  base:
    as_of: 2026-06-12
    dates: {consent: 2026-06-08, screening: 2026-06-08, apheresis: 2026-06-22}
    facts:
      birth_date: 1984-09-02
      sex: female
      childbearing_potential: yes
      weight: {value: 61, unit: kg, date: 2026-06-08}
      leukemia_type: b_all
      remission_achieved: yes
      first_remission_date: 2025-08-14
      first_relapse_date: 2026-05-20
      prior_lines: 1
      prior_hsct: none
      ph_positive: no
      prior_car_t: no
      cd19: {value: positive, date: 2026-05-21}
      marrow_blasts: {value: 48, date: 2026-06-09}
      ecog: 1
      dyspnea_grade: 0
      spo2_room_air: {value: 97, date: 2026-06-08}
      ast: {value: 31, unit: U/L, high: 35, date: 2026-06-09}
      alt: {value: 44, unit: U/L, high: 40, date: 2026-06-09}
      total_bilirubin: {value: 14, unit: µmol/L, high: 20, date: 2026-06-09}
      creatinine: {value: 66, unit: µmol/L, high: 84, date: 2026-06-09}
      inr: {value: 1.0, date: 2026-06-09}
      aptt: {value: 29, high: 36, date: 2026-06-09}
      pregnancy_test: {value: negative, date: 2026-06-09}
      hbsag: {value: negative, date: 2026-06-09}
      hcv_antibody: {value: negative, date: 2026-06-09}
      ebv_dna: {value: not detected, date: 2026-06-09}
      cmv_dna: {value: "<137", unit: IU/mL, date: 2026-06-09}
      fit_for_apheresis: yes
      active_infection: no
      active_cns_leukemia: no
      other_protocol_barrier: no
  cases:
    an early relapse who meets everything:
      expect: {verdict: eligible, IN06: not_applicable}
    not yet consented:
      omit: [consent]
      expect: {verdict: incomplete, IN01: missing}
    every value exactly at its limit:
      facts:
        birth_date: 2008-06-08
        cd19: {value: positive, date: 2026-03-08}
        marrow_blasts: 5
        dyspnea_grade: 1
        ast: {value: 105, unit: U/L, high: 35}
        alt: {value: 120, unit: U/L, high: 40}
        total_bilirubin: {value: 40, unit: µmol/L, high: 20}
        creatinine: {value: 126, unit: µmol/L, high: 84}
        inr: 1.5
        aptt: {value: 54, high: 36}
      expect: {verdict: eligible}
    every value just past its limit:
      facts:
        birth_date: 1960-06-08
        marrow_blasts: 4.9
        ecog: 2
        spo2_room_air: 91
        gilbert_syndrome: no
        ast: {value: 106, unit: U/L, high: 35}
        alt: {value: 121, unit: U/L, high: 40}
        total_bilirubin: {value: 40.1, unit: µmol/L, high: 20}
        creatinine: {value: 127, unit: µmol/L, high: 84}
        aptt: {value: 54.1, high: 36}
      expect: {verdict: ineligible, IN02: fail, IN07: fail, IN08: fail, IN09: fail, IN10: fail, IN11: fail, IN12: fail,
               IN13: fail, IN14: fail}
    CD19-negative T-ALL:
      facts: {leukemia_type: t_all, cd19: negative}
      expect: {verdict: ineligible, IN03: fail, IN05: fail}
    a late relapse after one line:
      facts: {first_remission_date: 2025-05-19}
      expect: {verdict: ineligible, IN04: fail}
    a relapse on the anniversary:
      facts: {first_remission_date: 2025-05-20}
      expect: {verdict: review, IN04: review}
    seven weeks of induction without remission:
      omit: [first_remission_date, first_relapse_date]
      facts: {remission_achieved: no, induction_weeks: 7}
      expect: {verdict: eligible}
    Ph-positive with TKIs still to try:
      facts: {ph_positive: yes, t315i: no, tki_intolerant: no, second_generation_tki_failed: no, tkis_failed: 1}
      expect: {verdict: ineligible, IN06: fail}
    Ph-positive after two TKIs:
      facts: {ph_positive: yes, second_generation_tki_failed: yes, tkis_failed: 2}
      expect: {verdict: eligible}
    Gilbert's syndrome:
      facts:
        gilbert_syndrome: yes
        total_bilirubin: {value: 60, unit: µmol/L, high: 20}
        direct_bilirubin: {value: 9, unit: µmol/L, high: 6}
      expect: {verdict: eligible}
    clearance makes up for a high creatinine:
      facts: {weight: 82 kg, creatinine: {value: 1.5, unit: mg/dL, high: 0.9}}
      expect: {verdict: eligible}
    pregnant and unfit for apheresis:
      facts: {pregnancy_test: positive, fit_for_apheresis: no}
      expect: {verdict: ineligible, IN15: fail, IN16: fail}
    every exclusion:
      facts: {active_infection: yes, active_cns_leukemia: yes, prior_car_t: yes, hbsag: positive, hcv_rna: positive,
              ebv_dna: positive, cmv_dna: positive, other_protocol_barrier: yes}
      expect: {verdict: ineligible, EX01: fail, EX02: fail, EX03: fail, EX04: fail, EX05: fail, EX06: fail, EX07: fail,
               EX08: fail}
    a positive hepatitis C antibody needs the RNA:
      facts: {hcv_antibody: positive}
      expect: {verdict: incomplete, EX05: missing}
    screening's pregnancy test is too old at apheresis:
      checkpoint: apheresis
      as_of: 2026-06-22
      expect: {verdict: incomplete, IN16: missing}
    a rise in ALT after screening goes to the investigator:
      checkpoint: apheresis
      as_of: 2026-06-22
      facts: {pregnancy_test: negative, alt: {value: 200, unit: U/L, high: 40, date: 2026-06-20}}
      expect: {verdict: review, IN10: review}
