"""FHIR R4 in JSON: a bundle, or one resource. Only the elements that a result needs are looked at."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from criteria.errors import InputError, quoted
from criteria.files.documents import read_json
from criteria.translation import tr
from screener.importers.grid import MAX_ROWS, too_many_rows
from screener.importers.limits import Limits, read_range
from screener.importers.patients import one_patient
from screener.importers.reported import (
    LabReport,
    Patient,
    Reported,
    Standing,
    on_the_wall,
    several_patients,
    unknown_standing,
)
from screener.watching import Progress, counted

_STANDINGS = {
    "final": Standing.FINAL,
    "registered": Standing.PENDING,
    "preliminary": Standing.PRELIMINARY,
    "amended": Standing.CORRECTED,
    "corrected": Standing.CORRECTED,
    "cancelled": Standing.CANCELLED,
    "entered-in-error": Standing.CANCELLED,
}
_SNOMED = {
    "10828004": "positive",
    "260373001": "detected",
    "11214006": "reactive",
    "260385009": "negative",
    "260415000": "not detected",
    "131194007": "non-reactive",
    "42425007": "equivocal",
}
_FLAGS = frozenset({"H", "HH", "HU", ">", "A", "AA", "POS", "DET", "RR"})


class _Node:
    """Any part of the JSON. What is absent, or of another shape than expected, reads as empty."""

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, key: str) -> "_Node":
        return _Node(self.value.get(key) if isinstance(self.value, dict) else None)

    def __iter__(self) -> Iterator["_Node"]:
        return map(_Node, self.value if isinstance(self.value, list) else [self.value] * bool(self))

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def __str__(self) -> str:
        return self.value[:400].strip().encode(errors="replace").decode() if isinstance(self.value, str) else ""

    @property
    def codes(self) -> list[str]:
        return [str(coding["code"]) for concept in self for coding in concept["coding"]]

    @property
    def words(self) -> list[str]:
        return [text for each in (self["text"], *(c["display"] for c in self["coding"])) if (text := str(each))]


def read_fhir(text: str, progress: Progress) -> LabReport:
    root = _Node(read_json(text))
    if not str(root["resourceType"]):
        raise InputError(tr("This JSON is not a FHIR resource."), tr("Export the results as a FHIR R4 bundle."))
    by_reference: dict[str, _Node] = {}
    by_type: dict[str, list[_Node]] = {"Patient": [], "Observation": [], "DiagnosticReport": []}
    for address, resource in _resources(root, ""):
        kind = str(resource["resourceType"])
        by_reference |= dict.fromkeys(filter(None, (address, f"{kind}/{resource['id']}")), resource)
        by_type.setdefault(kind, []).append(resource)
    observations = by_type["Observation"]
    if len(observations) > MAX_ROWS:
        raise too_many_rows()

    def resolved(link: _Node) -> _Node:
        address = str(link["reference"]).partition("/_history")[0]
        return by_reference.get(address) or by_reference.get("/".join(address.split("/")[-2:])) or _Node()

    reports = {id(resolved(link)): report for report in by_type["DiagnosticReport"] for link in report["result"]}
    links = [each["subject"] for each in observations if each["subject"]["reference"]]
    subjects = {id(found) if (found := resolved(link)) else str(link["reference"]) for link in links}
    if len(subjects) > 1:
        raise several_patients()
    if links and by_type["Patient"] and not resolved(links[0]):
        raise InputError(tr("The results are not of the patient that the file describes."), tr("Export it again."))
    patients = [resolved(links[0])] if links else by_type["Patient"]
    mentions = [_patient(each) for each in patients]
    mentions += [Patient(tuple(_numbers(each["subject"]["identifier"]))) for each in observations]
    if links and not patients[0]:
        mentions.append(Patient(name=str(links[0]["display"])))
    results = []
    for number, observation in enumerate(counted(observations, tr("Reading the results"), progress), 1):
        place = tr("observation {number}", number=number)
        report, specimen = reports.get(id(observation), _Node()), resolved(observation["specimen"])
        has_value = not observation["component"] or _value(observation)[0]
        for part in [observation] * bool(has_value) + list(observation["component"]):
            results.append(_result(place, part, observation, report, specimen))
    has_more = any(str(link["relation"]) == "next" for link in root["link"])
    notes = [tr("This is one page of a longer search. The other pages are not in the file.")] * has_more
    return LabReport(one_patient(mentions), results, notes)


def _resources(resource: _Node, address: str) -> Iterator[tuple[str, _Node]]:
    yield address, resource
    for entry in resource["entry"]:
        yield from _resources(entry["resource"], str(entry["fullUrl"]))
    for contained in resource["contained"]:
        yield from _resources(contained, f"#{contained['id']}")


def _numbers(identifiers: _Node) -> list[str]:
    """Medical record numbers; failing those, the identifiers of no stated type."""
    typed = [(each["type"].codes, str(each["value"])) for each in identifiers if str(each["value"])]
    return [value for codes, value in typed if "MR" in codes] or [value for codes, value in typed if not codes]


def _patient(patient: _Node) -> Patient:
    name = min(patient["name"], key=lambda each: str(each["use"]) not in ("official", "usual", ""), default=_Node())
    words = " ".join(map(str, (*name["given"], name["family"]))).strip() or str(name["text"])
    born = str(patient["birthDate"])
    if born and not re.fullmatch(r"\d{4}(-\d\d){0,2}", born):
        raise InputError(tr("The patient's date of birth, {text}, is not a FHIR date.", text=quoted(born)))
    return Patient(tuple(_numbers(patient["identifier"])), words, born, str(patient["gender"]))


def _result(place: str, part: _Node, observation: _Node, report: _Node, specimen: _Node) -> Reported:
    codings = [(str(each["system"]), str(each["code"])) for each in part["code"]["coding"] if str(each["code"])]
    loinc = [code for system, code in codings if "loinc" in system.lower()]
    value, unit = _value(part)
    result = Reported(
        place,
        (*part["code"].words, *(code for _, code in codings if code not in loinc)),
        tuple(loinc),
        value,
        unit,
        specimen=" ".join(specimen["type"].words or [str(observation["specimen"]["display"]), *report["code"].words]),
        specimen_id=str(observation["specimen"]["reference"]).removeprefix("#"),
        is_flagged=bool(_FLAGS & set(part["interpretation"].codes)),
    )
    if (standing := _STANDINGS.get(status := str(observation["status"]).lower())) is None:
        return replace(result, error=unknown_standing(status and quoted(status)))
    if _STANDINGS.get(str(report["status"])) is Standing.CANCELLED:
        standing = Standing.CANCELLED
    if observation["modifierExtension"] or part["modifierExtension"] or observation["focus"]:
        return replace(result, error=InputError(tr("It carries a modifier or a focus, which may change its meaning.")))
    collection = specimen["collection"]
    times = (
        collection["collectedDateTime"],
        collection["collectedPeriod"]["start"],
        observation["effectiveDateTime"],
        observation["effectiveInstant"],
        observation["effectivePeriod"]["start"],
        report["effectiveDateTime"],
    )
    collected = next((str(each) for each in times if str(each)), "")
    moment = _moment(collected) if "T" in collected else None
    issued = _moment(str(observation["issued"]) or str(report["issued"]))
    result = replace(result, standing=standing, collected=on_the_wall(moment) if moment else collected, issued=issued)
    try:
        return replace(result, limits=_limits(part, unit))
    except InputError as error:
        return replace(result, note=tr("Taken without limits: {cause}", cause=error.cause))


def _value(part: _Node) -> tuple[str, str]:
    if quantity := part["valueQuantity"]:
        return str(quantity["value"]) and f"{quantity['comparator']}{quantity['value']}", _unit(quantity)
    if concept := part["valueCodeableConcept"]:
        return next(filter(None, (*map(_SNOMED.get, concept.codes), *concept.words, *concept.codes)), ""), ""
    if ratio := part["valueRatio"]:
        top, bottom = ratio["numerator"], ratio["denominator"]
        return f"{top['comparator']}{bottom['comparator']}{top['value']}:{bottom['value']}", ""
    if isinstance(truth := part["valueBoolean"].value, bool):
        return "positive" if truth else "negative", ""
    if span := part["valueRange"]:
        return f"{span['low']['value']} to {span['high']['value']}", ""
    return str(part["valueString"]) or str(part["valueInteger"]), ""


def _unit(quantity: _Node) -> str:
    """The UCUM code, which is exact, before the text for display."""
    is_coded = "unitsofmeasure" in str(quantity["system"]) and str(quantity["code"])
    return str(quantity["code"]) if is_coded else str(quantity["unit"]) or str(quantity["code"])


def _limits(part: _Node, unit: str) -> Limits:
    ranges = [each for each in part["referenceRange"] if not each["type"] or "normal" in each["type"].codes]
    if len(ranges) > 1:
        raise InputError(tr("It has several reference ranges."))
    if not ranges:
        return Limits()
    low, high = ranges[0]["low"], ranges[0]["high"]
    if not (low or high):
        return read_range(str(ranges[0]["text"]))
    return Limits(str(low["value"]), str(high["value"]), tuple({_unit(low), _unit(high)} - {unit}))


def _moment(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None
