"""Reads results from FHIR R4, a standard in which health records are JSON objects called resources.

Each result is an Observation. It refers to its Patient and its Specimen, and may belong to a DiagnosticReport or to
another Observation that is a panel; these are its *holders*. A file is a bundle of resources, a single one, or one on
each line. Only the elements that a result needs are looked at.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import islice

from criteria.base.documents import check_json_size, filled_lines, read_json
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import read_number
from criteria.cases.lab_words import calls_in
from screener.base.progress import Progress, counted
from screener.importers.labs.report import (
    LOINC_OID,
    CodedValue,
    LabReport,
    Reported,
    ResultStatus,
    as_one_comment,
    coded_flags,
    coded_value,
    specimen_named,
    specimens_in,
    unknown_standing,
)
from screener.importers.labs.values import Limits, RangeGroup, read_ranges
from screener.importers.names import name_key
from screener.importers.patients import Patient, one_patient, several_patients, sex_of
from screener.importers.tables.grid import MAX_ROWS, too_many_rows

_MOST_HOLDERS = 50
_KINDS = {name_key(kind): kind for kind in ("Observation", "DiagnosticReport", "Patient", "Specimen")}


_STANDINGS = {
    "final": ResultStatus.FINAL,
    "registered": ResultStatus.PENDING,
    "preliminary": ResultStatus.PRELIMINARY,
    "amended": ResultStatus.CORRECTED,
    "corrected": ResultStatus.CORRECTED,
    "cancelled": ResultStatus.CANCELLED,
    "entered-in-error": ResultStatus.CANCELLED,
}
_SNOMED_SEXES = {"248152002": "female", "248153007": "male"}
_YEARS = ("a", "yr", "yrs", "year", "years")
_OF_A_GROUP = re.compile(
    r"pregnan|trimester|gestation|menopaus|phase|child|pa?ediatric|male|men\b|[孕妊男女儿]", re.IGNORECASE
)


class JsonNode:
    """Any part of the JSON. What is absent, or of another shape than expected, reads as empty."""

    __slots__ = ("value",)

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, key: str) -> "JsonNode":
        return JsonNode(self.value.get(key) if isinstance(self.value, dict) else None)

    def __iter__(self) -> Iterator["JsonNode"]:
        """A single value counts as a list of one."""
        return map(JsonNode, self.value if isinstance(self.value, list) else [self.value] if self else [])

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def __str__(self) -> str:
        return self.value[:4000].strip().encode(errors="replace").decode() if isinstance(self.value, str) else ""

    @property
    def codes(self) -> list[str]:
        return [str(coding["code"]) for concept in self for coding in concept["coding"]]

    @property
    def words(self) -> list[str]:
        return [text for each in (self["text"], *(c["display"] for c in self["coding"])) if (text := str(each))]


class Resource(JsonNode):
    """`contained` holds the resources inside this one. A reference such as #specimen is looked up only there."""

    __slots__ = ("contained", "line")

    def __init__(self, value: object, line: int | None, contained: dict[str, "Resource"] | None = None) -> None:
        super().__init__(value)
        self.line = line  # Only a resource that has a line of the file to itself has one.
        self.contained = {} if contained is None else contained

    @property
    def kind(self) -> str:
        given = str(self["resourceType"])
        return _KINDS.get(name_key(given), given)  # A misspelled Observation must not be skipped silently.


class Resources:
    """All the resources of a file, indexed so that references can be followed."""

    def __init__(self, text: str) -> None:
        self.by_kind: dict[str, list[Resource]] = defaultdict(list)
        self.has_more_pages = False
        self._by_address: dict[str, list[Resource]] = defaultdict(list)
        self._count = 0
        for root, line in _documents(text):
            self.has_more_pages |= any(str(link["relation"]) == "next" for link in root["link"])
            self._add(root, "", line)
        if len(self.by_kind["Observation"]) > MAX_ROWS:
            raise too_many_rows()
        self._holders: dict[Resource, list[Resource]] = defaultdict(list)
        for kind, element in (("DiagnosticReport", "result"), ("Observation", "hasMember")):
            for holder in self.by_kind[kind]:
                for member in {each for link in holder[element] for each in self.all_at(link, holder)}:
                    self._holders[member].append(holder)

    def _add(self, node: JsonNode, address: str, line: int | None = None) -> None:
        if not (resource := Resource(node.value, line)).kind:
            fix = tr("Export the results as a FHIR R4 bundle.")
            raise InputError(tr("This JSON is not a FHIR resource."), fix, line=line)
        inner = [Resource(each.value, None, resource.contained) for each in node["contained"]]
        resource.contained |= {"#": resource, **{f"#{each['id']}": each for each in inner}}
        self._count += 1 + len(inner)
        if self._count > 3 * MAX_ROWS:
            raise too_many_rows()
        for each in (resource, *inner):
            self.by_kind[each.kind].append(each)
        for name in {address, f"{resource.kind}/{resource['id']}"} - {""}:
            self._by_address[name].append(resource)
        for entry in (each for each in node["entry"] if each["resource"]):
            self._add(entry["resource"], str(entry["fullUrl"]))

    def all_at(self, link: JsonNode, origin: Resource) -> list[Resource]:
        """The resources that a reference leads to. There are several if the file has several versions of one."""
        address = str(link["reference"]).partition("/_history")[0]
        if address.startswith("#"):
            return [origin.contained[address]] if address in origin.contained else []
        found = self._by_address.get(address) or self._by_address.get("/".join(address.split("/")[-2:]), [])
        if len(found) > _MOST_HOLDERS:
            raise InputError(tr("More than 50 resources have the same id."), tr("Export it again."))
        return found

    def holders_of(self, observation: Resource) -> list[Resource]:
        """The panels and reports that it is part of, the nearest first."""
        found = [observation]
        for each in found:
            found += [holder for holder in self._holders.get(each, ())[: _MOST_HOLDERS + 1] if holder not in found]
            if len(found) > _MOST_HOLDERS:
                raise InputError(tr("A result is part of more than 50 panels and reports."), tr("Export it again."))
        return found[1:]


def _documents(text: str) -> Iterator[tuple[JsonNode, int | None]]:
    """A bulk export has one JSON document on each line, given here with its number. Any other file is a single one."""
    head = [line.strip("\ufeff \t") for line, _ in islice(filled_lines(text), 2)]
    # A single document of several lines breaks them next to a bracket, a comma or a colon.
    if len(head) < 2 or head[0].endswith(tuple("[{,:")) or head[1].startswith(tuple("]},")):
        yield JsonNode(read_json(text)), None
        return
    if text.count("}\n") > 3 * MAX_ROWS:  # Each result may come with its specimen and its report.
        raise too_many_rows()
    check_json_size(text)
    for line, number in filled_lines(text):
        try:
            # Exports that were joined into one file may each have begun with a byte order mark.
            if document := line.strip("\ufeff \t"):
                yield JsonNode(read_json(document, number)), number
        except InputError as error:
            error.line = number
            raise


def read_fhir(text: str, progress: Progress) -> LabReport:
    resources = Resources(text)
    patient = _one_patient(resources)
    results = []
    said_of = cache(_said_of)  # A report's remarks are needed again for each of its results.
    observations = counted(resources.by_kind["Observation"], tr("Reading the results"), progress)
    for number, observation in enumerate(observations, 1):
        line = observation.line
        place = tr("line {number}", number=line) if line else tr("observation {number}", number=number)
        shared = _of_observation(place, observation, resources, said_of)
        is_only_a_holder = (observation["component"] or observation["hasMember"]) and not _value(observation).text
        if not is_only_a_holder:
            results.append(_result(shared, observation))
        if observation["component"]:
            # What is said of the whole may be about any of its components.
            context = " ".join((shared.context, *observation["code"].words))
            shared = replace(shared, context=context, remarks=(*shared.remarks, *_said_of(observation)))
        for component in observation["component"]:
            results.append(_result(shared, component))
            if len(results) > MAX_ROWS:
                raise too_many_rows()
    more = tr("This is one page of a longer search. The other pages are not in the file.")
    # A report that lists no results may still have a conclusion about those in the file.
    remarks = [text for each in resources.by_kind["DiagnosticReport"] if not each["result"] for text in _said_of(each)]
    return LabReport(patient, results, [more] if resources.has_more_pages else [], remarks)


def _one_patient(resources: Resources) -> Patient:
    """Raises unless everything in the file is about one patient."""
    described, addresses, mentions = resources.by_kind["Patient"], set(), []
    subjects: dict[Resource, None] = {}
    kinds = resources.by_kind
    for resource in (*kinds["Observation"], *kinds["DiagnosticReport"], *kinds["Specimen"]):
        link = resource["subject"]
        found = resources.all_at(link, resource)
        if any(each.kind != "Patient" for each in found):
            cause = tr("Some of its results are not of a patient.")
            raise InputError(cause, tr("Export one patient at a time."), line=resource.line)
        if link["reference"] and not found:
            addresses.add(str(link["reference"]).partition("/_history")[0])
        elif not found and resource.kind == "Observation":
            found = described[:100]  # With no subject, it could be the result of any patient in the file.
        subjects |= dict.fromkeys(found)
        name = "" if link["reference"] and found else str(link["display"])
        mentions.append(Patient(tuple(_numbers(link["identifier"])), name))
    patients = [_patient(each) for each in subjects]
    # Each result may contain its own copy of the patient. Only copies that say the same can be taken for one person.
    if len(addresses) + len(set(patients)) > 1 or (len(patients) > 1 and not (patients[0].numbers or patients[0].name)):
        raise several_patients()
    if addresses and described:
        raise InputError(tr("The results are not of the patient that the file describes."), tr("Export it again."))
    return one_patient([*patients, *mentions])


def _numbers(identifiers: JsonNode) -> list[str]:
    """The medical record numbers or, if there are none, the identifiers that have no type."""
    typed = [(each["type"].codes, str(each["value"])) for each in identifiers if str(each["value"])]
    return [value for codes, value in typed if "MR" in codes] or [value for codes, value in typed if not codes]


def _patient(patient: Resource) -> Patient:
    name = min(patient["name"], key=lambda each: str(each["use"]) not in ("official", "usual", ""), default=JsonNode())
    words = " ".join(map(str, (*name["given"], name["family"]))).strip() or str(name["text"])
    born = str(patient["birthDate"])
    if born and not re.fullmatch(r"\d{4}(-\d\d){0,2}", born):
        cause = tr("The patient's date of birth, {text}, is not a FHIR date.", text=quoted(born))
        raise InputError(cause, line=patient.line)
    return Patient(tuple(_numbers(patient["identifier"])), words, born, str(patient["gender"]))


def _of_observation(
    place: str, observation: Resource, resources: Resources, said_of: Callable[[Resource], tuple[str, ...]]
) -> Reported:
    """The details that apply to all components of an observation, such as the specimen.

    A detail that is missing is taken from the panel or report that contains it.
    """
    holders = resources.holders_of(observation)
    owner = next((each for each in (observation, *holders) if each["specimen"]), observation)
    links = list(owner["specimen"])[:50]
    specimens = [each for link in links for each in resources.all_at(link, owner)]
    kinds = [_specimen_kind(each["type"]) for each in specimens if each["type"]]
    # A reference that leads nowhere may still name the specimen, as "Specimen/urine-1" does.
    labels = (str(link["display"]) or ("" if specimens else str(link["reference"])) for link in links)
    kinds = kinds or [label for label in labels if specimens_in(label)]
    collected = _collected(specimens, [observation, *holders])
    context = (observation["bodySite"], observation["method"], *(each["code"] for each in holders))
    context += tuple(concept for each in (observation, *holders) for concept in each["category"])
    result = Reported(
        place,
        collected=collected,
        moment=_moment(collected) if "T" in collected else None,
        received=max((str(each["receivedTime"]) for each in specimens), default=""),
        issued=_moment(next((str(each["issued"]) for each in (observation, *holders) if each["issued"]), "")),
        specimen=" ".join(kinds),
        context=" ".join(word for concept in context for word in concept.words),
        specimen_id=_specimen_id(specimens[0], links[0]) if specimens else str(observation["specimen"]["reference"]),
        remarks=tuple(text for each in (*holders, *specimens) for text in said_of(each)),
    )
    if (standing := _STANDINGS.get(status := str(observation["status"]).lower())) is None:
        return replace(result, error=unknown_standing(status))
    if any(each["modifierExtension"] for each in (observation, *holders)) or observation["focus"]:
        return replace(result, error=_modified())
    if any(str(each["status"]) in ("unsatisfactory", "entered-in-error") for each in specimens):
        return replace(result, error=InputError(tr("The laboratory has rejected its specimen.")))
    if withdrawn := [each for each in holders if _STANDINGS.get(str(each["status"]).lower()) is ResultStatus.CANCELLED]:
        reports = [each in withdrawn for each in holders if each.kind == "DiagnosticReport"]
        if any(reports) and not all(reports):
            return replace(result, error=InputError(tr("It is in a report that is withdrawn, and in one that is not.")))
        standing = ResultStatus.CANCELLED
    return replace(result, standing=standing)


def _modified() -> InputError:
    return InputError(tr("It carries a modifier or a focus, which may change its meaning."))


def _specimen_kind(concept: JsonNode) -> str:
    named = [specimen_named(code, *concept.words) for code in concept.codes or [""]]
    return " ".join(dict.fromkeys(named))


def _specimen_id(specimen: Resource, link: JsonNode) -> str:
    """Contained specimens often all have the same id, so only their accession numbers tell them apart."""
    address = str(link["reference"])
    return str(specimen["accessionIdentifier"]["value"]) if address.startswith("#") else address


def _collected(specimens: list[Resource], observation_and_holders: list[Resource]) -> str:
    collections = [each["collection"] for each in specimens]
    times = {str(each["collectedDateTime"]) or str(each["collectedPeriod"]["start"]) for each in collections} - {""}
    if len(times) == 1:
        return times.pop()
    effective = (
        str(time)
        for each in observation_and_holders
        for time in (each["effectiveDateTime"], each["effectiveInstant"], each["effectivePeriod"]["start"])
    )
    return next(filter(None, effective), "")


def _said_of(resource: Resource) -> tuple[str, ...]:
    """Its notes, conclusions and interpretations, as one comment."""
    concepts = (*resource["conclusionCode"], *resource["interpretation"], *resource["condition"])
    flags = (flag for concept in concepts for flag in coded_flags(concept.codes, concept.words))
    return as_one_comment([*(str(note["text"]) for note in resource["note"]), str(resource["conclusion"]), *flags])


def _result(shared: Reported, part: JsonNode) -> Reported:
    codings = [(str(each["system"]), str(each["code"])) for each in part["code"]["coding"] if str(each["code"])]
    loinc = [code for system, code in codings if "loinc" in system.lower() or system.endswith(LOINC_OID)]
    value, is_code, more = _value(part)
    unit = _unit(part["valueQuantity"])
    # A component may say whether the number is positive.
    more += tuple(text for each in part["component"] if calls_in(text := _value(each).text))
    return replace(
        shared,
        names=(*part["code"].words, *(code for _, code in codings if code not in loinc)),
        loinc=tuple(loinc),
        value=value,
        unit=unit,
        is_code=is_code,
        ranges=tuple(limits for each in part["referenceRange"] for limits in _limits(each, unit)),
        flags=(*(flag for each in part["interpretation"] for flag in coded_flags(each.codes, each.words)), *more),
        comments=as_one_comment([*(str(note["text"]) for note in part["note"]), str(part["comment"])]),
        error=shared.error or (_modified() if part["modifierExtension"] else None),
    )


def _value(part: JsonNode) -> CodedValue:
    if concept := part["valueCodeableConcept"]:
        return coded_value(concept.codes, concept.words)
    text = str(part["valueString"]) or str(part["valueInteger"])
    if quantity := part["valueQuantity"]:
        text = str(quantity["value"]) and f"{quantity['comparator']}{quantity['value']}"
    elif ratio := part["valueRatio"]:
        top, bottom = ratio["numerator"], ratio["denominator"]
        text = f"{top['comparator']}{bottom['comparator']}{top['value']}:{bottom['value']}"
    elif isinstance(truth := part["valueBoolean"].value, bool):
        text = "positive" if truth else "negative"
    elif span := part["valueRange"]:
        text = f"{span['low']['value']} to {span['high']['value']}"
    return CodedValue(text)


def _unit(quantity: JsonNode) -> str:
    """Prefers the code from UCUM, the standard for units, to the text that is meant for display."""
    is_coded = "unitsofmeasure" in str(quantity["system"]) and str(quantity["code"])
    return str(quantity["code"]) if is_coded else str(quantity["unit"]) or str(quantity["code"])


def _limits(given: JsonNode, unit: str) -> list[Limits]:
    if given["type"] and "normal" not in given["type"].codes:
        return []
    low, high, text, group = given["low"], given["high"], str(given["text"]), _group(given)
    in_words = read_ranges(text)
    if not (low or high) or any(":" in each.high for each in in_words):
        return [each._replace(group=group) if group else each for each in in_words]
    if not group and _OF_A_GROUP.search(text):
        group = (in_words[0].group if len(in_words) == 1 else None) or RangeGroup(is_other=True)
    sign = "<" if "<" in (str(high["comparator"]), in_words[0].high.rstrip("0123456789.")) else ""
    upper = str(high["value"]) and sign + str(high["value"])
    units = {_unit(low), _unit(high)} - {""} or set(in_words[0].units)
    return [Limits(str(low["value"]), upper, tuple(units - {unit}), group)]


def _group(given: JsonNode) -> RangeGroup | None:
    if not (given["appliesTo"] or given["age"]):
        return None
    sexes = {
        next(filter(None, (_SNOMED_SEXES.get(name) or sex_of(name) for name in (*each.codes, *each.words))), None)
        for each in given["appliesTo"]
    }
    ages = given["age"]["low"], given["age"]["high"]
    if any(age and _unit(age).lower() not in _YEARS for age in ages):
        return RangeGroup(is_other=True)
    try:
        youngest, oldest = (read_number(str(age["value"])).value if age else None for age in ages)
    except InputError:
        return RangeGroup(is_other=True)
    is_other = None in sexes or len(sexes) > 1 or (bool(given["age"]) and youngest is None and oldest is None)
    return RangeGroup(next(iter(sexes), None) or "", youngest, oldest, is_other)


def _moment(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None
