"""The variables of each domain, with the labels of the SDTM Implementation Guide."""

from screener.reports.sdtm.dataset_json import Variable

_STUDY = (Variable("STUDYID", "Study Identifier"), Variable("DOMAIN", "Domain Abbreviation"))
_SUBJECT = (*_STUDY, Variable("USUBJID", "Unique Subject Identifier"))
_CRITERION = (
    Variable("IETEST", "Inclusion/Exclusion Criterion"),
    Variable("IECAT", "Inclusion/Exclusion Category"),
)

TI = (
    *_STUDY,
    Variable("IETESTCD", "Incl/Excl Criterion Short Name"),
    *_CRITERION,
    Variable("TIVERS", "Protocol Criteria Versions"),
)
IE = (
    *_SUBJECT,
    Variable("IESEQ", "Sequence Number", "integer"),
    Variable("IESPID", "Sponsor-Defined Identifier"),
    Variable("IETESTCD", "Inclusion/Exclusion Criterion Short Name"),
    *_CRITERION,
    Variable("IEORRES", "I/E Criterion Original Result"),
    Variable("IESTRESC", "I/E Criterion Result in Std Format"),
    Variable("EPOCH", "Epoch"),
    Variable("IEDTC", "Date/Time of Collection", "date"),
)
DM = (
    *_SUBJECT,
    Variable("SUBJID", "Subject Identifier for the Study"),
    Variable("RFSTDTC", "Subject Reference Start Date/Time", "date"),
    Variable("RFENDTC", "Subject Reference End Date/Time", "date"),
    Variable("RFXSTDTC", "Date/Time of First Study Treatment", "date"),
    Variable("RFXENDTC", "Date/Time of Last Study Treatment", "date"),
    Variable("RFICDTC", "Date/Time of Informed Consent", "date"),
    Variable("RFPENDTC", "Date/Time of End of Participation", "date"),
    Variable("DTHDTC", "Date/Time of Death", "date"),
    Variable("DTHFL", "Subject Death Flag"),
    Variable("SITEID", "Study Site Identifier"),
    Variable("AGE", "Age", "integer"),
    Variable("AGEU", "Age Units"),
    Variable("SEX", "Sex"),
    Variable("RACE", "Race"),
    Variable("ARMCD", "Planned Arm Code"),
    Variable("ARM", "Description of Planned Arm"),
    Variable("ACTARMCD", "Actual Arm Code"),
    Variable("ACTARM", "Description of Actual Arm"),
    Variable("ARMNRS", "Reason Arm and/or Actual Arm is Null"),
    Variable("ACTARMUD", "Description of Unplanned Actual Arm"),
    Variable("COUNTRY", "Country"),
)
DS = (
    *_SUBJECT,
    Variable("DSSEQ", "Sequence Number", "integer"),
    Variable("DSSPID", "Sponsor-Defined Identifier"),
    Variable("DSTERM", "Reported Term for the Disposition Event"),
    Variable("DSDECOD", "Standardized Disposition Term"),
    Variable("DSCAT", "Category for Disposition Event"),
    Variable("DSSCAT", "Subcategory for Disposition Event"),
    Variable("EPOCH", "Epoch"),
    Variable("DSSTDTC", "Start Date/Time of Disposition Event", "date"),
)
