"""The records of TI, IE, DM and DS. A subject is someone who consented."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from criteria.base.dates import PartialDate
from screener.queries.log import LogRow
from screener.queries.trial_log import TrialLog
from screener.record.terms import Disposition, LeavingReason
from screener.reports.sdtm.criteria_names import CriteriaNames, fitted
from screener.reports.sdtm.dataset_json import Dataset, Variable

# The variables of each domain, with the labels of the SDTM Implementation Guide.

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


# The records of TI, IE, DM and DS. A subject is someone who consented.

SdtmRecord = dict[str, Any]

_SEXES = {"female": "F", "male": "M"}
# CDISC's terms for not completing. Leaving for a criterion that no longer holds is the default.
_LEAVING: dict[str, str] = {
    LeavingReason.WITHDREW: "WITHDRAWAL BY SUBJECT",
    LeavingReason.PHYSICIAN_DECISION: "PHYSICIAN DECISION",
    LeavingReason.DISEASE_PROGRESSION: "PROGRESSIVE DISEASE",
    LeavingReason.INFECTION: "ADVERSE EVENT",
    LeavingReason.DEATH: "DEATH",
    LeavingReason.LOST_CONTACT: "LOST TO FOLLOW-UP",
    LeavingReason.NO_SLOT: "OTHER",
    LeavingReason.MANUFACTURING_FAILURE: "TECHNICAL PROBLEMS",
    LeavingReason.OTHER: "OTHER",
}


@dataclass(frozen=True)
class Study:
    log: TrialLog
    names: CriteriaNames
    arm_code: str
    site_id: str
    country: str

    @cached_property
    def subjects(self) -> dict[str, list[LogRow]]:
        """Each person's attempts, oldest first."""
        attempts = defaultdict(list)
        for row in self.log.screened:
            attempts["-".join(filter(None, (self.log.protocol_id, self.site_id, row.number)))].append(row)
        return attempts


def trial_criteria(study: Study) -> Dataset:
    records = [
        {"IETESTCD": named.code, "IETEST": named.text, "IECAT": named.category, "TIVERS": version}
        for version, named in study.names.by_version
    ]
    return Dataset("TI", "Trial Inclusion/Exclusion Criteria", TI, ("STUDYID", "IETESTCD", "TIVERS"), records)


def not_met(study: Study) -> Dataset:
    """Only what kept someone from being enrolled. What went wrong afterwards is a disposition."""
    records = []
    for subject, attempts in study.subjects.items():
        failures = [(row, each) for row in attempts if not row.journey.is_enrolled for each in row.failed]
        for sequence, (row, failed) in enumerate(failures, 1):
            named, decision = study.names.of(failed), row.screening_decision
            day = row.closure.closed_on if row.closure else decision.as_of if decision else None
            result = "N" if named.category == "INCLUSION" else "Y"
            records.append(
                {
                    "USUBJID": subject,
                    "IESEQ": sequence,
                    "IESPID": str(row.attempt),
                    "IETESTCD": named.code,
                    "IETEST": named.text,
                    "IECAT": named.category,
                    "IEORRES": result,
                    "IESTRESC": result,
                    "EPOCH": "SCREENING",
                    "IEDTC": day.isoformat() if day else "",
                }
            )
    keys = ("STUDYID", "USUBJID", "IESPID", "IETESTCD")
    return Dataset("IE", "Inclusion/Exclusion Criteria Not Met", IE, keys, records)


def demographics(study: Study) -> Dataset:
    records = [_person(study, subject, attempts) for subject, attempts in study.subjects.items()]
    return Dataset("DM", "Demographics", DM, ("STUDYID", "USUBJID"), records)


def disposition(study: Study) -> Dataset:
    records = [
        {"USUBJID": subject, "DSSEQ": sequence, **event}
        for subject, attempts in study.subjects.items()
        for sequence, event in enumerate((event for row in attempts for event in _events(row)), 1)
    ]
    return Dataset("DS", "Disposition", DS, ("STUDYID", "USUBJID", "DSSEQ"), records)


def _person(study: Study, subject: str, attempts: list[LogRow]) -> SdtmRecord:
    """Consent and age are those of the first attempt; how it ended, that of the last."""
    first, last = attempts[0], attempts[-1]
    doses = [day for row in attempts for day in _treatment_days(row)]
    age = next((int(row.age) for row in attempts if row.age.isdecimal()), None)
    ended = last.closure.closed_on.isoformat() if last.closure else ""
    record = {
        "USUBJID": subject,
        "SUBJID": last.number,
        "RFICDTC": _iso(first.journey.consents[0].date),
        "RFPENDTC": ended,
        "DTHFL": "Y" if last.closure and last.closure.reason.code == LeavingReason.DEATH else "",
        "SITEID": study.site_id or fitted(study.log.site),
        "AGE": age,
        "AGEU": "" if age is None else "YEARS",
        "SEX": next((_SEXES.get(row.sex, "U") for row in reversed(attempts) if row.sex), "U"),
        "COUNTRY": study.country,
    }
    if not any(row.journey.is_enrolled for row in attempts):
        return record | {"ARMNRS": "SCREEN FAILURE" if last.standing is Disposition.SCREEN_FAILURE else "NOT ASSIGNED"}
    code, arm = study.arm_code[:20], fitted(study.log.trial)
    if not doses:
        return record | {"ARMCD": code, "ARM": arm, "ARMNRS": "ASSIGNED, NOT TREATED"}
    dates = {"RFSTDTC": doses[0], "RFENDTC": ended, "RFXSTDTC": doses[0], "RFXENDTC": doses[-1]}
    return record | dates | {"ARMCD": code, "ARM": arm, "ACTARMCD": code, "ACTARM": arm}


def _events(row: LogRow) -> Iterator[SdtmRecord]:
    def event(term: str, decoded: str, day: str, epoch: str, part: str = "") -> SdtmRecord:
        category = "DISPOSITION EVENT" if part else "PROTOCOL MILESTONE"
        return {
            "DSSPID": str(row.attempt),
            "DSTERM": fitted(term),
            "DSDECOD": decoded,
            "DSCAT": category,
            "DSSCAT": part,
            "EPOCH": epoch,
            "DSSTDTC": day,
        }

    doses = _treatment_days(row)
    for consent in row.journey.consents:
        day, term = _iso(consent.date), "INFORMED CONSENT OBTAINED"
        yield event(term, term, day, "TREATMENT" if doses and day[:10] > doses[0][:10] else "SCREENING")
    if row.journey.enrolled_on:
        term = "ENTERED INTO TRIAL"  # A milestone's reported term must be the standard one.
        yield event(term, term, row.journey.enrolled_on.isoformat(), "SCREENING")
    if row.standing is Disposition.INFUSED:
        yield event("INFUSED", "COMPLETED", doses[-1], "TREATMENT", "STUDY TREATMENT")
    elif closure := row.closure:
        reason = closure.reason
        decoded = _LEAVING.get(reason.code, "FAILURE TO MEET CONTINUATION CRITERIA")
        if row.standing is Disposition.SCREEN_FAILURE and reason.code != LeavingReason.DEATH:
            decoded = "SCREEN FAILURE"
        term = reason.code.replace("_", " ") if reason.code in _LEAVING else f"{reason.category} ({reason.code})"
        epoch = "TREATMENT" if doses else "SCREENING"
        for part in ("STUDY TREATMENT", "STUDY PARTICIPATION") if doses else ("STUDY PARTICIPATION",):
            yield event(term.upper(), decoded, closure.closed_on.isoformat(), epoch, part)


def _treatment_days(row: LogRow) -> list[str]:
    given = filter(row.journey.took_place, ("lymphodepletion", "infusion"))
    return [_iso(row.journey.milestones[name].date) for name in given]


def _iso(day: PartialDate) -> str:
    return day.iso()[:10]
