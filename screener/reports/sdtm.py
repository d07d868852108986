"""A trial's screening as SDTM datasets, the tables in which sponsors submit a trial's data to regulators.

SDTM is a standard of the body CDISC, and so is Dataset-JSON, the file format used here (version 1.1). Each dataset, or
*domain*, has a two-letter name and fixed columns, called *variables*:

- TI lists the trial's inclusion and exclusion criteria.
- IE lists each criterion that a subject did not meet.
- DM (demographics) has one record for each subject.
- DS (disposition) has a record for each event, such as consenting, enrolling and leaving.

A *subject* is someone who consented. An *epoch* is the period in which an event fell: screening or treatment. An *arm*
is a treatment that subjects can be assigned to. Every word in these files is CDISC's, or is made from a stored key or
the protocol's own text. None is translated, or taken from a label that could be. The variables are in `sdtm.yaml`.
"""

import json
import os.path
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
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

LONGEST_CODE, LONGEST_TEXT = 8, 200

SdtmRecord = dict[str, Any]
"""The values by variable. A variable that is left out is written as blank."""

_SEXES = {"female": "F", "male": "M"}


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
    datasets = {"TI": _trial_criteria, "IE": _not_met, "DM": _demographics, "DS": _disposition}
    contents = {
        folder / f"{name.lower()}.json": _dataset_json(
            name, datasets[name](study), protocol_id, originator, workspace.now
        )
        for name in counted(datasets, tr("Making the datasets"), progress)
    }
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112
        raise InputError(tr("This is a file."), tr("Give a folder for the four datasets."), file=str(folder))
    with file_errors():
        folder.mkdir(parents=True, exist_ok=True)
    for path in contents:
        check_target(path, ".json")
    workspace.outputs.record_export(dotted("SDTM TI, IE, DM, DS", as_of_label(log)), protocol_id=protocol_id)
    for path, content in contents.items():
        save_report(path, ".json", content)
    return list(contents)


def _dataset_json(name: str, records: list[SdtmRecord], study: str, originator: str, now: datetime) -> bytes:
    dataset = _standard()["datasets"][name]
    blank: SdtmRecord = {variable: None if _type_of(variable) == "integer" else "" for variable in dataset["variables"]}
    blank |= {"STUDYID": study, "DOMAIN": name}
    rows: list[tuple[Any, ...]] = [
        tuple(record.get(variable, default) for variable, default in blank.items()) for record in records
    ]
    columns = []
    for index, (variable, label) in enumerate(dataset["variables"].items()):
        column = {"itemOID": f"IT.{name}.{variable}", "name": variable, "label": label, "dataType": _type_of(variable)}
        if column["dataType"] == "string":
            column["length"] = max([1, *(len(row[index].encode()) for row in rows)])
        if variable in dataset["keys"]:
            column["keySequence"] = dataset["keys"].index(variable) + 1
        columns.append(column)
    content = {
        "datasetJSONCreationDateTime": now.isoformat(timespec="seconds"),
        "datasetJSONVersion": "1.1.0",
        "originator": originator,
        "sourceSystem": {"name": "Screener", "version": app_version()},
        "studyOID": study,
        "itemGroupOID": f"IG.{name}",
        "records": len(rows),
        "name": name,
        "label": dataset["label"],
        "columns": columns,
        "rows": rows,
    }
    # `json.dumps` is quicker, but it keeps every other thread waiting until it is done, and so freezes the window.
    return "".join(json.JSONEncoder(ensure_ascii=False).iterencode(content)).encode()


def _type_of(variable: str) -> str:
    """In SDTM, the end of a variable's name tells what it holds."""
    if variable.endswith("DTC"):
        return "date"
    return "integer" if variable.endswith(("SEQ", "AGE")) else "string"


@cache
def _standard() -> Any:
    return read_yaml(Path(__file__).with_name("sdtm.yaml").read_text(encoding="utf-8"))


class SdtmCriterion(NamedTuple):
    code: str
    text: str
    category: str


class CriteriaNames:
    """Each criterion's code and text, made to fit SDTM's limits.

    In SDTM one code has one meaning. So when an amendment rewords a criterion, the new wording gets a new code.
    """

    def __init__(self, versions: Sequence[Protocol]) -> None:
        self._named: dict[tuple[str, str, str], SdtmCriterion] = {}  # By the protocol's code, kind and wording.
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
        return SdtmCriterion(code, _fitted(criterion.wording), criterion.kind.upper())


def _fitted(text: str) -> str:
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


def _trial_criteria(study: Study) -> list[SdtmRecord]:
    return [
        {"IETESTCD": named.code, "IETEST": named.text, "IECAT": named.category, "TIVERS": version}
        for version, named in study.names.by_version
    ]


def _not_met(study: Study) -> list[SdtmRecord]:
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
    return records


def _demographics(study: Study) -> list[SdtmRecord]:
    return [_person(study, subject, attempts) for subject, attempts in study.subjects.items()]


def _disposition(study: Study) -> list[SdtmRecord]:
    return [
        {"USUBJID": subject, "DSSEQ": sequence, **event}
        for subject, attempts in study.subjects.items()
        for sequence, event in enumerate((event for row in attempts for event in _events(row)), 1)
    ]


def _person(study: Study, subject: str, attempts: list[LogRow]) -> SdtmRecord:
    """Someone may be screened several times. Consent and age come from the first attempt, the ending from the last."""
    first, last = attempts[0], attempts[-1]
    doses = [_iso(step.date) for row in attempts for step in row.journey.treatments]
    age = next((int(row.age) for row in attempts if row.age.isdecimal()), None)
    ended = last.closure.closed_on.isoformat() if last.closure else ""
    record = {
        "USUBJID": subject,
        "SUBJID": last.number,
        "RFICDTC": _iso(first.journey.consents[0].date),
        "RFPENDTC": ended,
        "DTHFL": "Y" if last.closure and last.closure.reason.code == LeavingReason.DEATH else "",
        "SITEID": study.site_id or _fitted(study.log.site),
        "AGE": age,
        "AGEU": "" if age is None else "YEARS",
        "SEX": next((_SEXES.get(row.sex, "U") for row in reversed(attempts) if row.sex), "U"),
        "COUNTRY": study.country,
    }
    if not any(row.journey.is_enrolled for row in attempts):
        return record | {"ARMNRS": "SCREEN FAILURE" if last.standing is Disposition.SCREEN_FAILURE else "NOT ASSIGNED"}
    # A trial that does not randomize has only one arm. In one that does, the arm is left for the sponsor to fill in.
    randomization = _step_to("randomize", last.journey)
    code, arm = ("", "") if randomization else (study.arm_code[:20], _fitted(study.log.trial))
    if last.journey.is_complete and not doses:
        return record | {"ARMCD": code, "ARM": arm}  # Any treatment comes after the steps that Screener records.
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
    journey, doses = row.journey, [_iso(step.date) for step in row.journey.treatments]

    def event(term: str, decoded: str, day: str, epoch: str, ends: str = "") -> SdtmRecord:
        return {
            "DSSPID": str(row.attempt),
            "DSTERM": _fitted(term.upper()),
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
        reason, terms = closure.reason, _standard()["leaving"]
        decoded = terms.get(reason.code, "FAILURE TO MEET CONTINUATION CRITERIA")
        if row.standing is Disposition.SCREEN_FAILURE and reason.code != LeavingReason.DEATH:
            decoded = "SCREEN FAILURE"
        term = reason.code.replace("_", " ") if reason.code in terms else f"{reason.category} ({reason.code})"
        day, epoch = closure.closed_on.isoformat(), "TREATMENT" if doses else "SCREENING"
        if doses:
            yield event(term, decoded, day, epoch, "STUDY TREATMENT")
        yield event(term, decoded, day, epoch, "STUDY PARTICIPATION")


def _step_to(purpose: Literal["randomize", "end_treatment"], journey: Journey) -> str:
    """The name of the step that does this in the journey's pathway, or "" if it has none."""
    steps = journey.pathway.procedures
    if purpose == "end_treatment":
        # A step that came after it could be a second dose, and without a start there is no treatment to end.
        steps = steps[-1:] if journey.pathway.treatment_starts_at else ()
    return next((name for name in steps if name in _standard()[purpose]), "")


def _iso(day: PartialDate) -> str:
    """The date without its time, and as partial as it was entered."""
    return day.iso()[:10]
