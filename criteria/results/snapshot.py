"""An assessment frozen as text, which is all that a summary prints. A signed decision stores one for good.

The text is what was signed, so it is never worked out again. Beside it, `messages` keeps the key and values that each
sentence was made from, so that a program or a later translation need not pick the sentences apart.

The company that runs a trial, its sponsor, must not learn who a candidate is, and anything that a user typed might say
so. Each snapshot therefore has a second copy with no typed text. Format 1 stored that copy whole. Format 2 stores only
the parts in which it differs from what `_masked` makes of the first, and usually there are none.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import is_dataclass, replace
from datetime import date
from functools import reduce
from operator import getitem
from typing import Any, cast

from pydantic import BaseModel, ConfigDict, Field

from criteria.base.dates import Duration
from criteria.base.figures import worded_range
from criteria.base.messages import Message, capitalized, data_text, in_sentence, joined, listed, msg, msgn, tr, verbatim
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED, SCREENING, Status, Verdict, status_message
from criteria.base.truth import TRUE
from criteria.cases.entries import Entry
from criteria.cases.medications import Medication
from criteria.cases.prescribing.amount_words import is_own_unit
from criteria.cases.sheets import Sheet
from criteria.catalog.catalog import Catalog
from criteria.evaluation.courses import NO_END
from criteria.evaluation.washouts import Restriction
from criteria.language import nodes
from criteria.results.assessment import Assessment, CriterionResult, assess
from criteria.results.dose_chart import DoseChart, dose_charts
from criteria.results.medication_list import Obstacle, Phase, Treatment, treatments
from criteria.results.planner import Plan, plan
from criteria.results.timeline import Timeline, is_actual, last_dose_note, timeline
from criteria.wording import phrases
from criteria.wording.comparisons import formula_workings
from criteria.wording.explanation import restricted_text
from criteria.wording.phrases import duration_text, items_text, labelled, with_details

# A snapshot or a part of one, as nested dictionaries and lists.
_Raw = dict[str, Any]
_NOT_PRINTED = {"messages", "sponsor_changes", "sponsor_copy"}
# The fields of a medication's line that hold what a user typed.
_TYPED_IN_A_LINE = ("typed_name", "indication", "comment", "as_written")
_FIGURE = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class _Immutable(BaseModel):
    model_config = ConfigDict(frozen=True, serialize_by_alias=True)


class EvidenceLine(_Immutable):
    """A result, an answer or a row of the medication list that a criterion's status rests on."""

    key: str
    label: str
    value: str  # With its unit.
    limits: str = ""
    date: str = ""
    source: str = ""  # Where it was found, as a user typed it.
    identifying: bool = False


class CriterionLine(_Immutable):
    code: str
    kind: str
    title: str
    wording: str
    category: str
    source: str  # The protocol's own citation.
    status: Status
    status_label: str
    explanation: str
    needs: tuple[str, ...]
    clears_on: date | None
    at_limit: bool
    rechecked: bool
    judged: bool
    judgment_reason: str  # As the investigator typed it.
    evidence: tuple[EvidenceLine, ...]


class MilestoneLine(_Immutable):
    name: str
    label: str
    date: str
    planned: bool


class MedicationLine(_Immutable):
    """A row of the medication list, as it was prescribed. The later steps of a taper name no drug."""

    is_past: bool
    drug: str
    typed_name: str  # If it was entered under another name, such as a brand.
    dose: str
    route: str
    schedule: str
    first_dose: str
    last_dose: str
    remark: str  # Screener's own, such as the washout that it is in the way of.
    indication: str
    comment: str
    as_written: str  # Only if it says more than the rest.


class Workings(_Immutable):
    heading: str
    lines: tuple[str, ...]


class Snapshot(_Immutable):
    format: int = 1
    case_id: str
    protocol_id: str
    protocol_version: str
    protocol_title: str
    protocol_digest: str
    provenance: str
    catalog_version: str
    checkpoint: str
    as_of: date
    age: str
    sex: str
    milestones: tuple[MilestoneLine, ...]  # Those that have a date.
    verdict: Verdict
    summary: str
    criteria: tuple[CriterionLine, ...]
    workings: tuple[Workings, ...]
    readings: tuple[str, ...]
    conventions: tuple[str, ...]
    cautions: tuple[str, ...]
    ignored: tuple[str, ...]
    timeline: Timeline | None = None
    # Earlier snapshots have neither of these, and must be written back as they were read.
    medications: tuple[MedicationLine, ...] = Field((), exclude_if=lambda lines: not lines)
    dose_charts: tuple[DoseChart, ...] = Field((), exclude_if=lambda charts: not charts)
    # For `Message.from_raw`, by the place of each sentence, such as "criteria.3.explanation" or "cautions.0".
    messages: _Raw = Field({}, exclude_if=lambda messages: not messages)
    # The two ways of storing the sponsor's copy. Read it through `for_sponsor`.
    sponsor_changes: _Raw | None = Field(None, exclude_if=lambda changes: changes is None)
    sponsor_copy: "Snapshot | None" = Field(None, alias="for_sponsor")

    @property
    def for_sponsor(self) -> "Snapshot | None":
        """None for a snapshot that is itself the sponsor's copy."""
        if self.sponsor_changes is None:
            return self.sponsor_copy
        raw = _masked(self)
        for place, value in self.sponsor_changes.items():
            *holders, last = (int(step) if step.isdigit() else step for step in place.split("."))
            reduce(getitem, holders, cast(Any, raw))[last] = value
        return Snapshot.model_validate(raw)

    @property
    def pathway(self) -> tuple[tuple[str, str], ...]:
        """The name and label of every milestone, dated or not, as the protocol had them at the time."""
        return tuple((each.name, str(each.label)) for each in (self.timeline or self).milestones)

    def redacted(self, change: Callable[[_Raw], _Raw]) -> "Snapshot":
        """With `change` applied to what a summary prints. The messages are dropped, since they repeat what it hides."""
        printed = change(self.model_dump(exclude=_NOT_PRINTED))
        return Snapshot.model_validate(printed | {"for_sponsor": self.for_sponsor})


def snapshot(assessment: Assessment) -> Snapshot:
    signed = _frozen(assessment)
    changes: _Raw = {}
    if untyped := _without_typed_drugs(assessment):
        derived = _masked(signed)
        for name, each in _masked(_frozen(untyped)).items():
            changes |= _differences(name, derived.get(name), each)
    return signed.model_copy(update={"sponsor_changes": changes})


# The sponsor's copy.


def _masked(snapshot: Snapshot) -> _Raw:
    """Without the fields that hold typed text, and without identifying evidence such as a date of birth.

    Stored snapshots of format 2 get their sponsor's copy from this, so what it does must never change.
    """
    raw = snapshot.model_dump(mode="json", exclude=_NOT_PRINTED)
    for line in raw["criteria"]:
        line["judgment_reason"] = ""
        line["evidence"] = [each | {"source": ""} for each in line["evidence"] if not each["identifying"]]
    for line in raw.get("medications", ()):
        line.update(dict.fromkeys(_TYPED_IN_A_LINE, ""))
    return raw


def _differences(place: str, old: object, new: object) -> _Raw:
    """The smallest parts of `new` that differ from `old`, by their places, such as "criteria.3.explanation"."""
    parts: Iterable[tuple[object, object, object]]
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        parts = ((key, old[key], each) for key, each in new.items())
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = zip(range(len(new)), old, new, strict=True)
    else:
        return {} if old == new else {place: new}
    return {at: value for key, *pair in parts for at, value in _differences(f"{place}.{key}", *pair).items()}


def _without_typed_drugs(assessment: Assessment) -> Assessment | None:
    """Words in a medication row that were not understood get into sentences, so the case is assessed without them.

    They may be a drug's name, a dose, a unit, a frequency or a route. None if there are no such words.
    """
    rows = assessment.case.medications
    names = list(dict.fromkeys(row.name.casefold() for row in rows if row.drug is None))

    def untyped(row: Medication) -> Medication:
        if row.drug is None:
            row = replace(row, typed_name=tr("unlisted drug {number}", number=names.index(row.name.casefold()) + 1))
        if row.milligrams is None and (row.unread_dose or (row.unread_unit and not is_own_unit(row.unit))):
            row = replace(row, unread_dose="", unit="", dose=None)
        if row.unread_frequency:
            row = replace(row, frequency="")
        return replace(row, unread_route="") if row.unread_route else row

    shown = tuple(map(untyped, rows))
    return None if shown == rows else assess(replace(assessment.case, medications=shown), assessment.windows)


# Putting an assessment into words.


def _frozen(assessment: Assessment) -> Snapshot:
    case, protocol = assessment.case, assessment.case.protocol
    planned = replace(plan(case, assessment.windows), assessment=assessment)
    messages: _Raw = {}

    def said(place: str, message: Message) -> str:
        messages[place] = message.as_raw()
        return str(message)

    def all_said(place: str, sentences: Iterable[Message]) -> tuple[str, ...]:
        return tuple(said(f"{place}.{index}", sentence) for index, sentence in enumerate(sentences))

    label = protocol.pathway.label
    sections = [(heading, lines) for heading, lines in _workings(assessment, planned) if lines]
    return Snapshot(
        format=2,
        case_id=case.id,
        protocol_id=protocol.id,
        protocol_version=protocol.version,
        protocol_title=protocol.title,
        protocol_digest=protocol.digest,
        provenance=protocol.provenance,
        catalog_version=protocol.catalog.version,
        checkpoint=case.checkpoint,
        as_of=case.as_of,
        age=assessment.age,
        sex=str(data_text(protocol.catalog.facts[nodes.SEX].choices.get(assessment.sex, ""))),
        milestones=tuple(
            MilestoneLine(name=name, label=str(label(name)), date=str(day), planned=not is_actual(case, name))
            for name, day in case.dates.items()
        ),
        verdict=assessment.verdict,
        summary=said("summary", assessment.summary_message),
        criteria=tuple(
            _criterion_line(result, said(f"criteria.{index}.explanation", result.message))
            for index, result in enumerate(assessment.criteria)
        ),
        workings=tuple(
            Workings(heading=said(f"workings.{n}.heading", heading), lines=all_said(f"workings.{n}.lines", lines))
            for n, (heading, lines) in enumerate(sections)
        ),
        readings=all_said("readings", _readings_used(assessment)),
        conventions=all_said("conventions", _conventions_used(assessment)),
        cautions=all_said("cautions", (caution.text for caution in assessment.cautions)),
        ignored=all_said("ignored", map(_ignored_text, assessment.ignored)),
        timeline=_with_words_fixed(timeline(planned)),
        medications=tuple(_medication_lines(planned)),
        dose_charts=_with_words_fixed(dose_charts(planned)),
        messages=messages,
    )


def _with_words_fixed(part: Any) -> Any:
    """A timeline or a chart, or a part of one, in which each message is replaced by the text that it has now."""
    if isinstance(part, Message):
        return verbatim(str(part))
    if isinstance(part, tuple):
        return tuple(map(_with_words_fixed, part))
    if is_dataclass(part) and not isinstance(part, type):
        return replace(part, **{name: _with_words_fixed(each) for name, each in vars(part).items()})
    return part


def _criterion_line(result: CriterionResult, explanation: str) -> CriterionLine:
    criterion = result.criterion
    entries = (
        EvidenceLine(
            key=entry.fact.key,
            label=str(data_text(entry.fact.label)),
            value=str(phrases.value_text(entry)),
            limits=str(phrases.limits_text(entry)),
            date=str(phrases.entry_date(entry, result.chart.case.as_of)),
            source=str(phrases.source_text(entry)),
            identifying=entry.fact.identifying,
        )
        for entry in result.evidence
    )
    rows = (
        EvidenceLine(
            key=MEDICATIONS,
            label=str(phrases.drug_name(row)),
            value=str(phrases.dosing_text(row)),
            date=str(phrases.dates_text(row)),
            source=str(phrases.source_text(row)),
        )
        for row in result.medications
    )
    return CriterionLine(
        code=criterion.code,
        kind=criterion.kind,
        title=criterion.title,
        wording=criterion.wording,
        category=criterion.category,
        source=criterion.source,
        status=result.status,
        status_label=str(status_message(result.status, criterion.kind)),
        explanation=explanation,
        needs=result.needs,
        clears_on=result.clears_on,
        at_limit=result.at_limit,
        rechecked=result.rechecked,
        judged=result.judgment is not None,
        judgment_reason=result.judgment.reason if result.judgment else "",
        evidence=(*entries, *rows),
    )


def _medication_lines(planned: Plan) -> Iterator[MedicationLine]:
    for treatment in treatments(planned):
        rows = treatment.rows
        for before, step in zip((None, *rows), treatment.steps, strict=False):
            row, name = step.row, capitalized(phrases.drug_name(step.row))
            is_named = before is None or before.typed_name != row.typed_name
            is_renamed = row.typed_name.casefold() != row.name.casefold()
            # What a step shares with the one before it is said once.
            indication, comment, as_written = (
                "" if before and getattr(before, key) == getattr(row, key) else getattr(row, key)
                for key in ("indication", "comment", "as_written")
            )
            dose = phrases.as_typed(phrases.dose_text(row)) if row.unread_dose else phrases.dose_text(row)
            is_unread = row.is_unread_order
            yield MedicationLine(
                is_past=treatment.phase is Phase.PAST,
                drug="" if before else str(name),
                typed_name=row.typed_name if is_named and is_renamed else "",
                dose=str(msg("Unknown") if is_unread else dose),
                route=str(phrases.route_text(row)),
                schedule=str(msg("Unknown") if is_unread else phrases.frequency_text(row)),
                first_dose=str(row.start or (row.stop if step.single_day else None) or msg("Unknown")),
                last_dose=str(last_dose_note(step, planned.case.as_of)),
                remark=str(joined("space", _medication_remarks(row, treatment, planned.case.protocol.catalog))),
                indication=indication,
                comment=comment,
                as_written=as_written if _says_more(as_written, rows) else "",
            )


def _medication_remarks(row: Medication, treatment: Treatment, catalog: Catalog) -> Iterator[Message]:
    if row.study_treatment:
        yield msg("Study treatment.")
    if not row.classes:
        yield msg("Not recognized.")
    elif row.given_class in row.classes and not (row.drug and row.given_class in row.drug.classes):
        # Rules go by this class on a user's word alone, so whoever signs or checks must see it.
        yield msg("Classed as {kind}.", kind=data_text(catalog.drugs.classes[row.given_class].label))
    obstacles = [each for each in treatment.obstacles if _step_in_the_way(treatment, each) is row]
    if sure := {each.window.code for each in obstacles if each.is_sure}:
        yield msg("In the way of {codes}.", codes=listed(sorted(sure)))
    if possible := {each.window.code for each in obstacles} - sure:
        yield msg("May be in the way of {codes}.", codes=listed(sorted(possible)))


def _step_in_the_way(treatment: Treatment, obstacle: Obstacle) -> Medication:
    """Of the steps that fall on the washout's days, the one with the highest dose."""
    days = obstacle.last_allowed.toordinal() + 1, obstacle.window.last.toordinal()
    return max(treatment.steps, key=lambda step: (step.may_touch(*days), step.row.peak.high)).row


def _says_more(as_written: str, rows: tuple[Medication, ...]) -> bool:
    """Whether an order may hold something that its rows do not show.

    It may if a part of it was not understood, or if it has a figure that they lack, such as a number of tablets.
    """
    own = [row for row in rows if row.as_written == as_written]
    if any(row.unread_dose or row.unread_frequency or row.unread_route or not row.classes for row in own):
        return True
    days = (day.iso() for row in own for day in (row.start, row.stop) if day)
    shown = " ".join((*days, *(f"{row.typed_name} {phrases.dosing_text(row)}" for row in own)))
    return not {*map(float, _FIGURE.findall(as_written))} <= {*map(float, _FIGURE.findall(shown))}


def _ignored_text(entry: Entry) -> Message:
    name = data_text(entry.fact.label)
    return with_details(name if entry.fact.identifying else phrases.named(name, phrases.value_text(entry)), entry.date)


def _workings(assessment: Assessment, planned: Plan) -> Iterator[tuple[Message, list[Message]]]:
    """The sections that follow the criteria, each with its heading."""
    results = assessment.criteria
    for entry in dict.fromkeys(entry for result in results for entry in result.evidence):
        if isinstance(entry.value, Sheet):
            yield data_text(entry.fact.label), list(_sheet_lines(entry.value, assessment))
    findings = [(result, finding) for result in results for finding in result.findings]
    routes = (
        msg("{name}: {value}.", name=result.code, value=data_text(finding.test.label))
        for result, finding in findings
        if isinstance(finding.test, nodes.Term) and finding.truth is TRUE and result.status.passes
    )
    # Translators: where a criterion can be met in several ways, the way in which this candidate meets it.
    yield msg("Qualifying route"), list(dict.fromkeys(routes))
    formulas = (text for _, finding in findings for text in formula_workings(finding))
    yield msg("Calculations"), list(dict.fromkeys(formulas))
    gaps = [_gap_text(result, each) for result in results for each in planned.restrictions.get(result.code, ())]
    yield msg("Washouts"), gaps


def _sheet_lines(sheet: Sheet, assessment: Assessment) -> Iterator[Message]:
    fact, score = sheet.fact, worded_range(sheet.score())
    present = (fact.items[key] for key in sheet.present)
    items = joined("comma", (phrases.named(data_text(item.label), item.weight) for item in present))
    yield msg("Present: {items}.", items=items) if items else msg("Present: none.")
    if sheet.open:
        yield msg("Not answered: {items}.", items=items_text(fact, sheet.open))
    is_summed = sheet.total is None
    yield msg("Total {score}.", score=score) if is_summed else msg("Total {score}, from the chart.", score=score)
    for without in assessment.case.protocol.partial_scores(fact):
        partial = worded_range(sheet.score(without))
        yield msg("Without {items}: {score}.", items=items_text(fact, without), score=partial)


def _gap_text(result: CriterionResult, restriction: Restriction) -> Message:
    """How long a washout requires between the last dose and its step, and how long there is."""
    day, assumed = result.chart.milestone(result.criterion.washout)
    assert day is not None
    period, last_taken = restriction.period, restriction.last_taken
    days = day.first.toordinal() - period.first
    if period.in_hours:
        required = msgn("Required gap: more than {count} hour.", "Required gap: more than {count} hours.", 24 * days)
    else:
        required = msgn("Required gap: at least {count} day.", "Required gap: at least {count} days.", days + 1)
    if last_taken is None:
        actual = msg("Actual gap: none is listed.")
    elif last_taken == NO_END:
        actual = msg("Actual gap: no last dose is known.")
    elif (gap := (day.first - (last := date.fromordinal(last_taken))).days) <= 0:
        actual = msg("Actual gap: none, taken until {day}.", day=last)
    else:
        actual = msgn(
            "Actual gap: {count} day, last taken {day}.", "Actual gap: {count} days, last taken {day}.", gap, day=last
        )
    label = in_sentence(result.chart.case.protocol.pathway.label(result.criterion.washout))
    step = with_details(label, day, msg("assumed") if assumed else None)
    subject = msg("{code}, {drugs} before {step}.", code=result.code, drugs=restricted_text(restriction), step=step)
    return joined("space", (subject, required, actual))


def _readings_used(assessment: Assessment) -> Iterator[Message]:
    """For each question that a criterion's wording leaves open, how it was answered."""
    case = assessment.case
    for result in assessment.criteria:
        for name in result.criterion.ambiguities:
            ambiguity, settled = case.protocol.ambiguities[name], case.settled_readings.get(name)
            if not settled:
                labels = listed(phrases.in_quotes(reading.label) for reading in ambiguity.readings.values())
                answer = msg("Open: worked out as {readings}.", readings=labels)
            elif name in case.readings:
                answer = msg("Settled as “{reading}”.", reading=data_text(ambiguity.readings[settled].label))
            else:
                answer = msg("Taken by default as “{reading}”.", reading=data_text(ambiguity.readings[settled].label))
            yield labelled(result.code, joined("space", (data_text(ambiguity.question), answer)))


def _conventions_used(assessment: Assessment) -> Iterator[Message]:
    """The choices that Screener makes where protocols are silent, as far as they bear on these criteria."""
    case = assessment.case
    parts = [part for result in assessment.criteria for part in result.criterion.parts]

    def counts_for(key: str) -> Message:
        return duration_text(Duration(assessment.windows.days_for(key, case.checkpoint), "days"))

    usual = counts_for("")
    exceptions = (
        labelled(phrases.fact_name(fact), counts_for(fact.key))
        for fact in dict.fromkeys(fact for result in assessment.criteria for fact in result.criterion.facts)
        if fact.is_current and counts_for(fact.key) != usual
    )
    span = with_details(usual, *exceptions)
    yield msg("The last result counts. Current findings count for {span}: a site setting, not the trial's.", span=span)
    yield msg("A blank is never taken as no, and nothing is rounded before it is compared.")
    if any(isinstance(part, nodes.Age) and part.is_at_consent for part in parts):
        yield msg("Age is in completed years at consent or, until then, at screening.")
    if any(isinstance(part, nodes.Day) and part.shift for part in parts):
        yield msg("A window includes both of its ends. Months and years are calendar ones.")
    if SCREENING not in case.dates:
        yield msg("Screening has no date yet, and is taken as the day of this assessment.")
    for reference in dict.fromkeys(part.drugs.reference for part in parts if isinstance(part, nodes.Dose)):
        yield msg("Doses are added up by day as {drug} equivalent.", drug=data_text(reference))
    if any(result.criterion.reads_medications for result in assessment.criteria):
        yield msg("Rows with a systemic route count, unless a rule or a class says otherwise. Ignored rows are named.")
        if day := case.medications_reviewed:
            span = counts_for(MEDICATIONS_REVIEWED)
            yield msg("The medication list was confirmed on {day}, which counts for {span}.", day=day, span=span)
        else:
            yield msg("The medication list has not been confirmed as complete.")
    if case.checkpoint != SCREENING:
        yield msg("Every other screening criterion was worked out again; any that would now fail is listed for review.")
