"""A trial's screening as SDTM datasets, the tables in which sponsors submit a trial's data to regulators.

SDTM is a standard of the body CDISC, and so is Dataset-JSON, the file format used here (version 1.1). Each dataset, or
*domain*, has a two-letter name and fixed columns, called *variables*:

- TI lists the trial's inclusion and exclusion criteria.
- IE lists each criterion that a subject did not meet.
- DM (demographics) has one record for each subject.
- DS (disposition) has a record for each event, such as consenting, enrolling and leaving.

A *subject* is someone who consented. An *epoch* is the period in which an event fell: screening or treatment. An *arm*
is a treatment that subjects can be assigned to. Every word in these files is CDISC's, or is made from a stored key or
the protocol's own text. None is translated, or taken from a label that could be.
"""

import json
import os.path
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, cached_property
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.documents import read_yaml
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.protocols.protocol import Criterion, Protocol
from screener.base.edition import app_version
from screener.base.errors import file_errors
from screener.base.progress import Progress, counted, unwatched
from screener.queries.log import Failure, LogRow, TrialLog
from screener.record.journey import Journey
from screener.record.terms import Disposition, LeavingReason
from screener.reports.document import dotted
from screener.reports.report import as_of_label
from screener.store.saving import check_target, save_report
from screener.workspace import Workspace

FILES = ("ti.json", "ie.json", "dm.json", "ds.json")
LONGEST_CODE, LONGEST_TEXT = 8, 200


def export_sdtm(
    workspace: Workspace,
    protocol_id: str,
    folder: Path,
    *,
    cut_off: date | None = None,
    site_id: str = "",
    country: str = "",
    progress: Progress = unwatched,
) -> list[Path]:
    """`site_id` is the sponsor's number for the site. The folder is made if need be."""
    site_id, country = site_id.strip(), country.strip().upper()
    if not re.fullmatch(r"[A-Za-z0-9._-]{0,20}", site_id):
        raise InputError(tr("A site's number has up to 20 letters, digits, dots and dashes."), tr("Ask the sponsor."))
    if not re.fullmatch(r"([A-Z]{3})?", country):
        raise InputError(tr("A country is given by its three letters."), tr("For instance: CHN, DEU or USA."))
    log = workspace.log.of_trial(protocol_id, cut_off, progress)
    versions = workspace.log.versions(protocol_id, cut_off)
    study = Study(log, CriteriaNames(versions), versions[0].number_prefix, site_id, country)
    originator = f"{log.site} (synthetic practice data)" if workspace.settings.is_practice else log.site
    domains = counted((trial_criteria, not_met, demographics, disposition), tr("Making the datasets"), progress)
    contents = [dataset_json(domain(study), protocol_id, originator, workspace.now) for domain in domains]
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112
        raise InputError(tr("This is a file."), tr("Give a folder for the four datasets."), file=str(folder))
    with file_errors():
        folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / name for name in FILES]
    for path in paths:
        check_target(path, ".json")
    workspace.outputs.record_export(dotted("SDTM TI, IE, DM, DS", as_of_label(log)), protocol_id=protocol_id)
    for path, content in zip(paths, contents, strict=True):
        save_report(path, ".json", content)
    return paths


class Variable(NamedTuple):
    name: str
    label: str
    type: str = "string"


class Dataset(NamedTuple):
    name: str
    label: str
    variables: Sequence[Variable]
    keys: Sequence[str]
    records: Sequence[Mapping[str, Any]]  # A variable that a record leaves out is written as blank.


def dataset_json(dataset: Dataset, study: str, originator: str, now: datetime) -> bytes:
    blank = {each.name: None if each.type == "integer" else "" for each in dataset.variables}
    blank |= {"STUDYID": study, "DOMAIN": dataset.name}
    rows = [tuple(record.get(name, default) for name, default in blank.items()) for record in dataset.records]
    content = {
        "datasetJSONCreationDateTime": now.isoformat(timespec="seconds"),
        "datasetJSONVersion": "1.1.0",
        "originator": originator,
        "sourceSystem": {"name": "Screener", "version": app_version()},
        "studyOID": study,
        "itemGroupOID": f"IG.{dataset.name}",
        "records": len(rows),
        "name": dataset.name,
        "label": dataset.label,
        "columns": [_column(dataset, each, [row[i] for row in rows]) for i, each in enumerate(dataset.variables)],
        "rows": rows,
    }
    # `json.dumps` is quicker, but it keeps every other thread waiting until it is done, and so freezes the window.
    return "".join(json.JSONEncoder(ensure_ascii=False).iterencode(content)).encode()


def _column(dataset: Dataset, variable: Variable, values: list[Any]) -> dict[str, Any]:
    column: dict[str, Any] = {
        "itemOID": f"IT.{dataset.name}.{variable.name}",
        "name": variable.name,
        "label": variable.label,
        "dataType": variable.type,
    }
    if variable.type == "string":
        column["length"] = max([1, *(len(value.encode()) for value in values)])
    if variable.name in dataset.keys:
        column["keySequence"] = dataset.keys.index(variable.name) + 1
    return column


class SdtmCriterion(NamedTuple):
    code: str
    text: str
    category: str


class CriteriaNames:
    """Each criterion's code and text, made to fit SDTM's limits.

    In SDTM one code has one meaning. So when an amendment rewords a criterion, the new wording gets a new code.
    """

    def __init__(self, versions: Sequence[Protocol]) -> None:
        self._named: dict[tuple[str, str, str], SdtmCriterion] = {}
        self.by_version: dict[tuple[str, SdtmCriterion], None] = {}
        for protocol in versions:
            # Codes that SDTM allows as they are go first, so that none of them is taken by a code that was shortened.
            for each in sorted(protocol.criteria.values(), key=lambda each: _plain(each.code) != each.code):
                if (each.code, each.kind, each.wording) not in self._named:
                    self._named[each.code, each.kind, each.wording] = self._name(each)
            for each in protocol.criteria.values():
                self.by_version[protocol.version, self.of(each)] = None

    def of(self, criterion: Criterion | Failure) -> SdtmCriterion:
        return self._named[criterion.code, criterion.kind, criterion.wording]

    def _name(self, criterion: Criterion) -> SdtmCriterion:
        taken = {named.code for named in self._named.values()}
        code = next(code for code in _spellings(_plain(criterion.code)) if code not in taken)
        return SdtmCriterion(code, fitted(criterion.wording), criterion.kind.upper())


def fitted(text: str) -> str:
    """Shortens a text to SDTM's limit. That is counted in bytes, as in the SAS files that a sponsor makes from ours."""
    text = " ".join(text.split())
    if len(text.encode()) <= LONGEST_TEXT:
        return text
    start = text.encode()[: LONGEST_TEXT - 3].decode(errors="ignore")
    return (start.rpartition(" ")[0] or start) + "..."


def _plain(code: str) -> str:
    plain = re.sub(r"[^A-Z0-9_]", "_", code.upper())
    return (plain if plain[0].isalpha() else f"C{plain}")[:LONGEST_CODE]


def _spellings(code: str) -> Iterator[str]:
    yield code
    for number in count(2):
        yield code[: LONGEST_CODE - len(f"_{number}")] + f"_{number}"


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


SdtmRecord = dict[str, Any]

_SEXES = {"female": "F", "male": "M"}
# CDISC's term for each reason for leaving, other than a criterion that failed.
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
    """IE has only the criteria that kept someone from being enrolled. A failure after that belongs in DS."""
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
    """Someone may be screened several times. Consent and age come from the first attempt, the ending from the last."""
    first, last = attempts[0], attempts[-1]
    doses = [day for row in attempts for day in _treatment_days(row.journey)]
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
    # A trial that does not randomize has only one arm. In one that does, the arm is left for the sponsor to fill in.
    randomization = _step_to("randomize", last.journey)
    code, arm = ("", "") if randomization else (study.arm_code[:20], fitted(study.log.trial))
    if not doses:
        is_assigned = not randomization or any(row.journey.took_place(randomization) for row in attempts)
        return record | {
            "ARMCD": code,
            "ARM": arm,
            "ARMNRS": "ASSIGNED, NOT TREATED" if is_assigned else "NOT ASSIGNED",
        }
    last_dose = doses[-1] if _step_to("end_treatment", last.journey) else ""
    dates = {"RFSTDTC": doses[0], "RFENDTC": ended, "RFXSTDTC": doses[0], "RFXENDTC": last_dose}
    return record | dates | {"ARMCD": code, "ARM": arm, "ACTARMCD": code, "ACTARM": arm}


def _events(row: LogRow) -> Iterator[SdtmRecord]:
    """A *protocol milestone* only marks a day. A *disposition event* ends the subject's treatment or participation."""
    journey, doses = row.journey, _treatment_days(row.journey)

    def event(term: str, decoded: str, day: str, epoch: str, ends: str = "") -> SdtmRecord:
        return {
            "DSSPID": str(row.attempt),
            "DSTERM": fitted(term.upper()),
            "DSDECOD": decoded,
            "DSCAT": "DISPOSITION EVENT" if ends else "PROTOCOL MILESTONE",
            "DSSCAT": ends,
            "EPOCH": epoch,
            "DSSTDTC": day,
        }

    def milestone(term: str, day: str) -> SdtmRecord:
        """CDISC requires the reported term of a milestone to be the standard one."""
        return event(term, term, day, "TREATMENT" if doses and day > doses[0] else "SCREENING")

    def completion(step: str, epoch: str, ends: str) -> SdtmRecord:
        stage = next(each.stage for each in journey.pathway.steps if each.name == step)
        return event(stage.replace("_", " "), "COMPLETED", _iso(journey.milestones[step].date), epoch, ends)

    for consent in journey.consents:
        yield milestone("INFORMED CONSENT OBTAINED", _iso(consent.date))
    if journey.enrolled_on:
        yield milestone("ENTERED INTO TRIAL", journey.enrolled_on.isoformat()) | {"EPOCH": "SCREENING"}
    if journey.took_place(randomization := _step_to("randomize", journey)):
        yield milestone("RANDOMIZED", _iso(journey.milestones[randomization].date))
    last_dose = _step_to("end_treatment", journey)
    end_of_screening = journey.pathway.treatment_starts_at or journey.pathway.last.name
    if journey.took_place(last_dose):
        yield completion(last_dose, "TREATMENT", "STUDY TREATMENT")
    elif not last_dose and journey.took_place(end_of_screening):
        # Treatment goes on beyond what Screener records, so all that it can call completed is the screening epoch.
        yield completion(end_of_screening, "SCREENING", "STUDY PARTICIPATION")
    if (closure := row.closure) and not journey.is_complete:
        reason = closure.reason
        decoded = _LEAVING.get(reason.code, "FAILURE TO MEET CONTINUATION CRITERIA")
        if row.standing is Disposition.SCREEN_FAILURE and reason.code != LeavingReason.DEATH:
            decoded = "SCREEN FAILURE"
        term = reason.code.replace("_", " ") if reason.code in _LEAVING else f"{reason.category} ({reason.code})"
        day, epoch = closure.closed_on.isoformat(), "TREATMENT" if doses else "SCREENING"
        if doses and not journey.took_place(last_dose):
            yield event(term, decoded, day, epoch, "STUDY TREATMENT")
        yield event(term, decoded, day, epoch, "STUDY PARTICIPATION")


def _treatment_days(journey: Journey) -> list[str]:
    """The days of the steps from the start of treatment on, without any visits that follow the last dose."""
    steps, last_dose = journey.pathway.checkpoints, _step_to("end_treatment", journey)
    later = steps[steps.index(last_dose) + 1 :] if last_dose else ()
    return [_iso(step.date) for step in journey.treatments if step.name not in later]


def _step_to(purpose: Literal["randomize", "end_treatment"], journey: Journey) -> str:
    """The name of the step that does this in the journey's pathway, or "" if it has none."""
    return next((name for name in journey.pathway.procedures if name in _known_steps()[purpose]), "")


@cache
def _known_steps() -> Any:
    return read_yaml(Path(__file__).with_name("sdtm_steps.yaml").read_text(encoding="utf-8"))


def _iso(day: PartialDate) -> str:
    """The date without its time, and as partial as it was entered."""
    return day.iso()[:10]
