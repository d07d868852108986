"""A trial's screening as CDISC SDTM datasets, in Dataset-JSON. Their words are CDISC's, and are never translated."""

import json
import os.path
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.protocols.protocol import Criterion, Protocol
from screener.base.errors import file_errors
from screener.base.progress import Progress, counted, unwatched
from screener.queries.log import LogRow
from screener.queries.log_row import Failure
from screener.queries.trial_log import TrialLog
from screener.record.frozen import app_version
from screener.record.terms import Disposition, LeavingReason
from screener.reports.report import as_of
from screener.store.saving import check_target, save_report
from screener.workspace import Workspace

FILES = ("ti.json", "ie.json", "dm.json", "ds.json")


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
    workspace.audit.record_export(f"SDTM TI, IE, DM, DS · {as_of(log)}", protocol_id=protocol_id)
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
    records: Sequence[Mapping[str, Any]]  # What a record leaves out is blank.


def dataset_json(dataset: Dataset, study: str, originator: str, now: datetime) -> bytes:
    given = {"STUDYID": study, "DOMAIN": dataset.name}
    rows = [
        [(given | dict(record)).get(each.name, None if each.type == "integer" else "") for each in dataset.variables]
        for record in dataset.records
    ]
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
    return json.dumps(content, ensure_ascii=False).encode()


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


LONGEST_CODE, LONGEST_TEXT = 8, 200


class Named(NamedTuple):
    code: str
    text: str
    category: str


class CriteriaNames:
    """A criterion that an amendment changed gets a code of its own, since in SDTM one code has one meaning."""

    def __init__(self, versions: Sequence[Protocol]) -> None:
        self._named: dict[tuple[str, str, str], Named] = {}
        self.by_version: dict[tuple[str, Named], None] = {}
        for protocol in versions:
            # Codes that are fit as they stand go first, so that no shortened one takes their place.
            for each in sorted(protocol.criteria.values(), key=lambda each: _plain(each.code) != each.code):
                if (each.code, each.kind, each.wording) not in self._named:
                    self._named[each.code, each.kind, each.wording] = self._name(each)
            for each in protocol.criteria.values():
                self.by_version[protocol.version, self.of(each)] = None

    def of(self, criterion: Criterion | Failure) -> Named:
        return self._named[criterion.code, criterion.kind, criterion.wording]

    def _name(self, criterion: Criterion) -> Named:
        taken = {named.code for named in self._named.values()}
        code = next(code for code in _spellings(_plain(criterion.code)) if code not in taken)
        return Named(code, fitted(criterion.wording), criterion.kind.upper())


def fitted(text: str) -> str:
    """Measured in bytes, as the transport files that a sponsor makes from these are."""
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
