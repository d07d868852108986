# What CDISC's standard fixes. The labels are those of the SDTM Implementation Guide.

# Each dataset's variables are in the order in which they are written. Together, the `keys` identify a record.
datasets:
  TI:
    label: Trial Inclusion/Exclusion Criteria
    keys: [STUDYID, IETESTCD, TIVERS]
    variables:
      STUDYID: Study Identifier
      DOMAIN: Domain Abbreviation
      IETESTCD: Incl/Excl Criterion Short Name
      IETEST: Inclusion/Exclusion Criterion
      IECAT: Inclusion/Exclusion Category
      TIVERS: Protocol Criteria Versions
  IE:
    label: Inclusion/Exclusion Criteria Not Met
    keys: [STUDYID, USUBJID, IESPID, IETESTCD]
    variables:
      STUDYID: Study Identifier
      DOMAIN: Domain Abbreviation
      USUBJID: Unique Subject Identifier
      IESEQ: Sequence Number
      IESPID: Sponsor-Defined Identifier
      IETESTCD: Inclusion/Exclusion Criterion Short Name
      IETEST: Inclusion/Exclusion Criterion
      IECAT: Inclusion/Exclusion Category
      IEORRES: I/E Criterion Original Result
      IESTRESC: I/E Criterion Result in Std Format
      EPOCH: Epoch
      IEDTC: Date/Time of Collection
  DM:
    label: Demographics
    keys: [STUDYID, USUBJID]
    variables:
      STUDYID: Study Identifier
      DOMAIN: Domain Abbreviation
      USUBJID: Unique Subject Identifier
      SUBJID: Subject Identifier for the Study
      RFSTDTC: Subject Reference Start Date/Time
      RFENDTC: Subject Reference End Date/Time
      RFXSTDTC: Date/Time of First Study Treatment
      RFXENDTC: Date/Time of Last Study Treatment
      RFICDTC: Date/Time of Informed Consent
      RFPENDTC: Date/Time of End of Participation
      DTHDTC: Date/Time of Death
      DTHFL: Subject Death Flag
      SITEID: Study Site Identifier
      AGE: Age
      AGEU: Age Units
      SEX: Sex
      RACE: Race
      ARMCD: Planned Arm Code
      ARM: Description of Planned Arm
      ACTARMCD: Actual Arm Code
      ACTARM: Description of Actual Arm
      ARMNRS: Reason Arm and/or Actual Arm is Null
      ACTARMUD: Description of Unplanned Actual Arm
      COUNTRY: Country
  DS:
    label: Disposition
    keys: [STUDYID, USUBJID, DSSEQ]
    variables:
      STUDYID: Study Identifier
      DOMAIN: Domain Abbreviation
      USUBJID: Unique Subject Identifier
      DSSEQ: Sequence Number
      DSSPID: Sponsor-Defined Identifier
      DSTERM: Reported Term for the Disposition Event
      DSDECOD: Standardized Disposition Term
      DSCAT: Category for Disposition Event
      DSSCAT: Subcategory for Disposition Event
      EPOCH: Epoch
      DSSTDTC: Start Date/Time of Disposition Event

# The standard term for each reason for leaving, other than a criterion that failed.
leaving:
  withdrew: WITHDRAWAL BY SUBJECT
  physician_decision: PHYSICIAN DECISION
  disease_progression: PROGRESSIVE DISEASE
  infection: ADVERSE EVENT
  death: DEATH
  lost_contact: LOST TO FOLLOW-UP
  no_slot: OTHER
  manufacturing_failure: TECHNICAL PROBLEMS
  other: OTHER

# The next two list steps by the names that pathways give them. Any other step is just a date to SDTM.

# Steps that assign the subject to one of the trial's arms. Screener does not record which.
randomize: [randomization, randomisation]

# Steps that end the study's treatment, if they are the last of their pathway. Without one, Screener knows when treatment
# began, but not when it ended.
end_treatment: [infusion]
