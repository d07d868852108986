format: 1
id: NCT05765006
version: 2
title: Relma-cel in moderately to severely active systemic lupus erythematosus
short_title: Relma-cel in lupus
number_prefix: SLE
provenance: >-
  These criteria come from public sources and are incomplete: the full protocol and the paper's supplement were not
  available. Public sources give no limits for pregnancy, viral serology, blood counts or organ function.
sources:
  Paper: Shu et al., eClinicalMedicine 2025;83:103229.
  Registry: Third-party copies of the ClinicalTrials.gov entry of March 2023, which stop inside the first exclusion.
  Site: A convention of this application, not a rule of the trial.

enrolled: {after: screening, when: The candidate has passed screening.}
windows: {screening: 28, later: 7, later_by_fact: {active_infection: 1}}

facts:
  other_protocol_barrier:
    prompt: >-
      Answer no only when the investigator has gone through the full protocol for this step, including pregnancy, viral
      serology, organ function, and that any bridging is a regimen that worked before.
optional_facts: [sex, c3, c4, wbc, platelets, hemoglobin]
counts:
  - {fact: sledai, when: since screening, and_current: yes}

ambiguities:
  sle_classification:
    question: Which classification of SLE applies?
    readings:
      acr_1997: {label: ACR 1997, source: Registry, means: meets_acr_1997}
      eular_acr_2019: {label: EULAR/ACR 2019, source: The paper's reference 15, means: meets_eular_acr_2019}
  clinical_sledai:
    question: Is a clinical SLEDAI of exactly 6 enough?
    default: at_least_6
    readings:
      at_least_6:
        label: at least 6
        source: Registry
        means: sledai without [low_complement, dna_binding] >= 6
      above_6:
        label: above 6
        source: Paper, although by its Table 1 this would seem to bar three treated patients
        means: sledai without [low_complement, dna_binding] > 6
  severe_nephritis:
    question: Do lab values alone make nephritis severe?
    default: by_lab_values
    readings:
      by_lab_values:
        label: by lab values
        source: Registry
        means: >-
          no result of proteinuria_24h > 6 g/24h since screening - 56 days
          and no result of creatinine > 2.5 mg/dL since screening - 56 days
          and proteinuria_24h is recorded and creatinine is recorded
      only_with_treatment:
        label: only with the treatments of EX02 to EX04
        source: Paper
        means: always
  steroid_floor:
    question: Which drugs allow a steroid dose below 7.5 mg?
    readings:
      immunosuppressants_only:
        label: immunosuppressants only
        source: Paper, registry
        means: any immunosuppressant on screening
      antimalarials_too:
        label: antimalarials too
        source: Paper, registry
        means: any [immunosuppressant, antimalarial] on screening
  biologic_washout:
    question: How long before infusion must a B-cell biologic stop?
    readings:
      4_weeks: {label: 4 weeks, source: "Paper, which gives a span and no drugs", means: 28 days}
      6_weeks: {label: 6 weeks, source: "Paper, which gives a span and no drugs", means: 42 days}
  bridging_stop:
    question: How long before lymphodepletion must bridging stop?
    readings:
      3_days: {label: 3 days, source: Paper; the table of drugs is in its supplement, means: 3 days}
      7_days: {label: 7 days, source: Paper; the table of drugs is in its supplement, means: 7 days}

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
    wording: Aged 18 to 70 years at consent.
    category: Age
    source: Paper, registry
    passes_when: age between 18 and 70
  - code: IN03
    kind: inclusion
    title: SLE classification
    wording: Meets the classification criteria for systemic lupus erythematosus.
    category: Diagnosis
    source: Paper, registry
    passes_when: sle_classification
  - code: IN04
    kind: inclusion
    title: Time since diagnosis
    wording: SLE was diagnosed at least 6 months before screening.
    category: Diagnosis
    source: Paper, registry
    passes_when: sle_diagnosis_date + 6 months <= screening
  - code: IN05
    kind: inclusion
    title: Stable regimen
    wording: >-
      At screening, on a glucocorticoid, antimalarial, NSAID or immunosuppressant, in a regimen unchanged for at least
      2 months.
    category: Background treatment
    source: Paper, registry; the check against the medication list, site
    passes_when: >-
      regimen_stable_since + 2 months <= screening
      and any [glucocorticoid, antimalarial, nsaid, immunosuppressant] on screening
    review_when: >-
      not same drugs of [antimalarial, immunosuppressant] from screening - 56 days to screening
      or (any oral glucocorticoid within 56 days before screening and no oral glucocorticoid on screening)
      or given dose of [iv, im, sc] glucocorticoid within 15 days before screening > 0 mg
    review_note: The medication list contradicts a stable regimen.
  - code: IN06
    kind: inclusion
    title: Earlier treatment
    wording: A glucocorticoid, an antimalarial and an immunosuppressant have each been used by the day of screening.
    category: Treatment history
    source: Paper
    passes_when: >-
      any glucocorticoid on or before screening
      and any antimalarial on or before screening
      and any immunosuppressant on or before screening
  - code: IN07
    kind: inclusion
    title: Oral steroid dose
    wording: >-
      Any oral steroid at screening averages 7.5 to 30 mg of prednisone equivalent a day. With an immunosuppressant it
      may be lower.
    category: Background treatment
    source: Paper, registry
    passes_when: >-
      no oral glucocorticoid on screening
      or (average dose of oral glucocorticoid on screening <= 30 mg
      and (average dose of oral glucocorticoid on screening >= 7.5 mg or steroid_floor))
  - code: IN08
    kind: inclusion
    title: Oral steroid stable
    wording: Any oral steroid at screening has been taken for 8 weeks, and at the same dose for more than 2 weeks.
    category: Background treatment
    source: Paper, registry
    passes_when: >-
      no oral glucocorticoid on screening
      or (every day of oral glucocorticoid within 56 days before screening
      and same average dose of oral glucocorticoid within 15 days before screening)
  - code: IN09
    kind: inclusion
    title: Autoantibodies
    wording: ANA, anti-dsDNA or anti-Sm is positive.
    category: Serology
    source: Paper, registry; the titer of 1:80, site
    passes_when: ana is positive or anti_dsdna is positive or anti_sm is positive
  - code: IN10
    kind: inclusion
    title: SLEDAI
    wording: SELENA-SLEDAI, scored during screening, is at least 8.
    category: Disease activity
    source: Paper, registry
    passes_when: sledai >= 8
  - code: IN11
    kind: inclusion
    title: Clinical SLEDAI
    wording: If low complement or DNA binding is scored, the other SLEDAI items add up to at least 6.
    category: Disease activity
    source: Registry
    passes_when: clinical_sledai or not sledai has [low_complement, dna_binding]
  - code: EX01
    kind: exclusion
    title: Severe nephritis
    wording: >-
      Urine protein above 6 g/24 h or creatinine above 2.5 mg/dL (221 µmol/L), in any result from 8 weeks before
      screening onward.
    category: Severe nephritis
    source: Registry
    passes_when: severe_nephritis
  - code: EX02
    kind: exclusion
    title: Nephritis treatment
    wording: Nephritis that needed a treatment which the protocol prohibits, from 8 weeks before screening onward.
    category: Severe nephritis
    source: Paper, registry
    passes_when: not nephritis_prohibited_treatment
  - code: EX03
    kind: exclusion
    title: Dialysis
    wording: Dialysis, from 8 weeks before screening onward.
    category: Severe nephritis
    source: Paper, registry
    passes_when: not dialysis
  - code: EX04
    kind: exclusion
    title: High-dose steroid
    wording: >-
      14 or more days on which 100 mg or more of prednisone equivalent was given, in the 8 weeks before screening.
    category: High-dose steroid
    source: Paper; that the days need not be consecutive, and the check against the average dose, site
    passes_when: days with given dose of glucocorticoid >= 100 mg within 56 days before screening < 14
    review_when: days with average dose of glucocorticoid >= 100 mg within 56 days before screening >= 14
    review_note: Spread over the days between doses, the steroid averages 100 mg or more on 14 or more days.
  - code: EX05
    kind: exclusion
    title: CNS lupus or crisis
    wording: Active CNS lupus, severe lupus pneumonitis, pulmonary hemorrhage or another lupus crisis.
    category: CNS lupus or crisis
    source: Paper; the check against SLEDAI, site
    passes_when: not (active_cns_lupus or severe_lupus_pneumonitis or pulmonary_hemorrhage or other_lupus_crisis)
    review_when: sledai shows neurological
    review_note: A neurological item calls the answer on CNS lupus into question.
  - code: EX06
    kind: exclusion
    title: Earlier cell therapy
    wording: Earlier CAR-T or other gene-modified T-cell therapy.
    category: Earlier cell therapy
    source: Paper
    passes_when: not (prior_car_t or prior_gene_modified_t_cells)
  - code: EX07
    kind: exclusion
    title: Steroid before apheresis
    wording: More than 20 mg of prednisone equivalent a day within 7 days before apheresis.
    category: Washout
    source: Paper
    washout: apheresis
    passes_when: peak dose of glucocorticoid within 7 days before apheresis <= 20 mg
  - code: EX08
    kind: exclusion
    title: Steroid before infusion
    wording: More than 20 mg of prednisone equivalent a day within 72 hours before infusion.
    category: Washout
    source: Paper
    washout: infusion
    passes_when: peak dose of glucocorticoid within 72 hours before infusion <= 20 mg
  - code: EX09
    kind: exclusion
    title: Investigational drug
    wording: >-
      An investigational drug within 4 weeks before apheresis, unless it had no effect or the disease progressed, and
      3 half-lives have passed.
    category: Washout
    source: Paper, which speaks of drugs for SLE; that any counts, site
    washout: apheresis
    passes_when: >-
      no investigational within 28 days before apheresis unless ineffective and stopped 3 half-lives earlier
  - code: EX10
    kind: exclusion
    title: Biologic before apheresis
    wording: A B-cell biologic (anti-CD20, belimumab, telitacicept) within 7 days before apheresis.
    category: Washout
    source: Paper
    washout: apheresis
    passes_when: no b_cell_biologic within 7 days before apheresis
  - code: EX11
    kind: exclusion
    title: Biologic before infusion
    wording: A B-cell biologic (anti-CD20, belimumab, telitacicept) within 4 to 6 weeks before infusion.
    category: Washout
    source: Paper
    washout: infusion
    passes_when: no b_cell_biologic within biologic_washout before infusion
  - code: EX12
    kind: exclusion
    title: Full protocol
    wording: Any other barrier that the investigator finds on going through the full protocol for this step.
    category: Other protocol barrier
    source: Site
    passes_when: not other_protocol_barrier
  - code: EX13
    kind: exclusion
    title: Active infection
    wording: An active infection that the investigator judges to be a bar.
    category: Infection
    source: Site; one patient left the trial with an infection
    passes_when: not active_infection
    otherwise: review
  - code: LD01
    kind: inclusion
    title: Bridging stopped
    wording: Immunosuppressants were stopped 3 to 7 days before lymphodepletion.
    category: Washout
    source: Paper
    washout: lymphodepletion
    passes_when: no immunosuppressant after lymphodepletion - bridging_stop until lymphodepletion
  - code: LD02
    kind: inclusion
    title: Replacement steroid only
    wording: In the 3 days before lymphodepletion, steroids are at most 3 mg of prednisone equivalent per m² a day.
    category: Washout
    source: Paper
    washout: lymphodepletion
    passes_when: >-
      no glucocorticoid from lymphodepletion - 3 days to lymphodepletion - 1 day
      or peak dose of glucocorticoid from lymphodepletion - 3 days to lymphodepletion - 1 day
      <= 3 mg * body_surface_area
  - code: LD03
    kind: exclusion
    title: Prohibited bridging
    wording: A biologic or an investigational drug after apheresis, up to lymphodepletion.
    category: Prohibited treatment
    source: Paper
    passes_when: no [b_cell_biologic, other_biologic, investigational] after apheresis until lymphodepletion
  - code: IF01
    kind: inclusion
    title: Timing of infusion
    wording: Infusion is 2 to 7 days after the third and last day of lymphodepletion, so 4 to 9 days after its first.
    category: Timing
    source: Paper
    passes_when: infusion between lymphodepletion + 4 days and lymphodepletion + 9 days
    otherwise: review
  - code: IF02
    kind: exclusion
    title: Treatment after lymphodepletion
    wording: An immunosuppressant, a biologic or an investigational drug after lymphodepletion began, up to infusion.
    category: Prohibited treatment
    source: Site
    passes_when: >-
      no [immunosuppressant, b_cell_biologic, other_biologic, investigational] after lymphodepletion until infusion
    otherwise: review

# The paper has eligibility reassessed before lymphodepletion. Which criteria are repeated is a site convention.
checkpoints:
  screening: [IN01, IN02, IN03, IN04, IN05, IN06, IN07, IN08, IN09, IN10, IN11,
              EX01, EX02, EX03, EX04, EX05, EX06, EX07, EX08, EX09, EX10, EX11, EX12, EX13]
  apheresis: [EX05, EX07, EX09, EX10, EX12, EX13]
  lymphodepletion: [EX01, EX03, EX05, EX06, EX08, EX11, EX12, EX13, LD01, LD02, LD03]
  infusion: [EX05, EX08, EX11, EX12, EX13, IF01, IF02]

# Synthetic patients; the expected answers are model-labelled. A criterion that `expect` leaves out must pass.
examples:
  base:
    as_of: 2026-06-12
    dates:
      {consent: 2026-06-08, screening: 2026-06-08, apheresis: 2026-06-22, lymphodepletion: 2026-07-15,
       infusion: 2026-07-20}
    facts:
      birth_date: 1993-01-27
      sex: female
      height: {value: 162, unit: cm, date: 2026-06-08}
      weight: 50 kg
      meets_acr_1997: yes
      meets_eular_acr_2019: yes
      sle_diagnosis_date: 2017-04
      regimen_stable_since: 2026-01-12
      prior_car_t: no
      prior_gene_modified_t_cells: no
      anti_dsdna: {value: 88, unit: IU/mL, high: 10, date: 2026-06-09}
      sledai: {date: 2026-06-08, present: [arthritis, alopecia, mucosal_ulcers, dna_binding], absent: rest}
      proteinuria_24h: 0.4 g/24h
      creatinine: 62 µmol/L
      nephritis_prohibited_treatment: no
      dialysis: no
      active_cns_lupus: no
      severe_lupus_pneumonitis: no
      pulmonary_hemorrhage: no
      other_lupus_crisis: no
      active_infection: no
      other_protocol_barrier: no
    medications_reviewed: 2026-06-12
    medications:
      - &steroid
        {drug: prednisolone, dose: 10, unit: mg, frequency: daily, route: oral, start: 2026-01-12, stop: ongoing}
      - &antimalarial {drug: hydroxychloroquine, start: 2017-05, stop: ongoing}
      - &immunosuppressant {drug: azathioprine, start: 2023-02-06, stop: ongoing}
  cases:
    meets everything:
      expect: {verdict: eligible}
    not yet consented:
      omit: [consent]
      expect: {verdict: incomplete, IN01: missing}
    every value exactly at its limit:
      facts:
        birth_date: 1955-06-09
        sle_diagnosis_date: 2025-12-08
        regimen_stable_since: 2026-04-08
        sledai: {present: [myositis, pleurisy, low_complement], absent: rest}
        proteinuria_24h: 6 g/24h
        creatinine: 221 µmol/L
      medications: [{<<: *steroid, dose: 20, start: 2026-04-13}, *antimalarial, *immunosuppressant]
      expect: {verdict: eligible}
    every value just past its limit:
      facts:
        birth_date: 1955-06-08
        sle_diagnosis_date: 2025-12-09
        regimen_stable_since: 2026-04-09
        sledai: {present: [myositis, fever, low_complement], absent: rest}
        creatinine: 222 µmol/L
      medications: [{<<: *steroid, dose: 31, start: 2026-04-14, stop: 2026-06-10}, *antimalarial, *immunosuppressant]
      expect: {verdict: ineligible, IN02: fail, IN04: fail, IN05: fail, IN07: fail, IN08: fail, IN10: fail, IN11: fail,
               EX01: fail}
    seronegative and unclassified:
      facts: {meets_acr_1997: no, meets_eular_acr_2019: no, ana: "1:40", anti_dsdna: negative, anti_sm: negative}
      expect: {verdict: ineligible, IN03: fail, IN09: fail}
    never had an immunosuppressant, and on a low dose:
      medications: [{<<: *steroid, dose: 5}, *antimalarial]
      expect: {verdict: ineligible, IN06: fail, IN07: review}
    every excluding answer:
      facts: {nephritis_prohibited_treatment: yes, dialysis: yes, active_cns_lupus: yes, prior_car_t: yes,
              other_protocol_barrier: yes, active_infection: yes}
      expect: {verdict: ineligible, EX02: fail, EX03: fail, EX05: fail, EX06: fail, EX12: fail, EX13: review}
    fourteen days at 100 mg:
      add: [{drug: methylprednisolone, dose: 72, unit: mg, frequency: daily, route: iv, start: 2026-04-13, stop: 2026-04-26}]
      expect: {verdict: ineligible, EX04: fail}
    thirteen days at 100 mg:
      add: [{drug: methylprednisolone, dose: 72, unit: mg, frequency: daily, route: iv, start: 2026-04-13, stop: 2026-04-25}]
      expect: {verdict: eligible}
    two pulses four weeks apart:
      add: [{order: methylprednisolone 1000 mg IV q4w from 2026-04-15 to 2026-05-13}]
      expect: {verdict: eligible}
    three weekly pulses, which average 100 mg on fifteen days:
      add: [{drug: methylprednisolone, dose: 1000, unit: mg, frequency: weekly, route: iv, start: 2026-04-15, stop: 2026-04-29}]
      expect: {verdict: review, EX04: review}
    a steroid under the skin 15 days before screening:
      add: [{drug: dexamethasone, dose: 4, unit: mg, frequency: once, route: sc, start: 2026-05-24}]
      expect: {verdict: review, IN05: review}
    a steroid under the skin 16 days before screening:
      add: [{drug: dexamethasone, dose: 4, unit: mg, frequency: once, route: sc, start: 2026-05-23}]
      expect: {verdict: eligible}
    a psychosis scored without CNS lupus:
      facts: {sledai: {present: [psychosis], absent: rest}}
      expect: {verdict: review, EX05: review}
    a dose that needs a taper, not a screen failure:
      medications: [{<<: *steroid, dose: 30}, *antimalarial, *immunosuppressant]
      expect: {verdict: wait, EX07: wait none, EX08: wait none}
    rituximab planned for a week before apheresis:
      add: [{drug: rituximab, frequency: once, start: 2026-06-15}]
      dates: {lymphodepletion: 2026-07-08, infusion: 2026-07-13}
      expect: {verdict: wait, EX10: wait 2026-06-23, EX11: wait 2026-07-28}
    a study drug that failed, with a half-life of five days:
      add: [{drug: AB-12, class: investigational, start: 2026-01-05, stop: 2026-06-08, ineffective: yes, half_life_days: 5}]
      expect: {verdict: wait, EX09: wait 2026-06-23}
    ready for lymphodepletion:
      checkpoint: lymphodepletion
      as_of: 2026-07-15
      medications_reviewed: 2026-07-15
      medications: &tapered [{<<: *steroid, dose: 4.5}, *antimalarial, {<<: *immunosuppressant, stop: 2026-07-08}]
      expect: {verdict: eligible}
    still bridging at lymphodepletion:
      checkpoint: lymphodepletion
      as_of: 2026-07-15
      medications_reviewed: 2026-07-15
      add: [{drug: anifrolumab, frequency: once, start: 2026-06-23}]
      expect: {verdict: ineligible, LD01: wait none, LD02: wait none, LD03: fail}
    ready for infusion:
      checkpoint: infusion
      as_of: 2026-07-20
      medications_reviewed: 2026-07-20
      medications: *tapered
      expect: {verdict: eligible}
    an early infusion, still on an immunosuppressant:
      checkpoint: infusion
      as_of: 2026-07-18
      dates: {infusion: 2026-07-18}
      medications_reviewed: 2026-07-18
      expect: {verdict: review, IF01: review, IF02: review}
