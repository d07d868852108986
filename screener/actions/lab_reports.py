"""Entering a laboratory's report as a whole: what can be offered for its lines, and saving them all or none."""

from dataclasses import replace
from typing import NamedTuple

from criteria.base.citations import CITES
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, inside, quoted
from criteria.base.messages import tr
from criteria.base.statuses import SCREENING
from criteria.base.text import folded
from criteria.cases.entries import Entry, read_entry
from criteria.evaluation.ages import age_when
from criteria.evaluation.chart import Chart
from criteria.language.nodes import AGE, BIRTH_DATE, SEX
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.actions.editing import Editor, editing
from screener.actions.entries import add_fact
from screener.actions.laboratories import checked_name, store_laboratory
from screener.importers.labs.typed import (
    SexAndAge,
    TypedReport,
    is_measured,
    on_record,
    range_text,
    read_line,
    sighting_of,
)
from screener.record.documents import documents_of, leads_to_a_page
from screener.record.dossier import Dossier
from screener.record.dossiers import load_dossier
from screener.record.terms import EntryKind
from screener.site.laboratories import (
    ADULT_FROM,
    FEMALE,
    MALE,
    Laboratory,
    lab_tests,
    laboratory_named,
    site_key,
    stored_laboratories,
    taught,
)


class LineOffer(NamedTuple):
    unit: str
    range: str | None  # None if it is not known, and empty if the laboratory is known to print none.
    is_their_last: bool = False  # It comes from this person's last result, and not from the laboratory's list.


class ReportOffers(NamedTuple):
    patient: SexAndAge
    lines: dict[str, LineOffer]  # By the test's key.


class EnteredReport(NamedTuple):
    saved: int
    already_there: int


class LabReports(WorkspacePart):
    def offers(self, attempt_id: int, laboratory: str, day: PartialDate, *, as_adult: bool = False) -> ReportOffers:
        """The unit and range to offer for each test of a report that was collected on that day.

        The laboratory's ranges are offered for an adult, or if the user says with `as_adult` that the report prints
        them. Where it has none, the range is that of this person's last result from the same laboratory.
        """
        with self._context.reading(Permission.RECORD) as work:
            dossier = load_dossier(work, attempt_id)
            named = laboratory_named(laboratory, stored_laboratories(work.rows))
            patient, offers = _patient(work, dossier, day), _their_last(dossier, laboratory)
        known = named.tests if named and not named.is_retired else {}
        for key, fact in lab_tests(dossier.protocol).items():
            if (test := known.get(key)) and test.unit in ("", *fact.units.names):
                printed = test.range_for(patient.sex) if patient.is_adult or as_adult else None
                last = offers.get(fact.key)
                if printed or last is None or last.unit != test.unit or not last.range:
                    offers[fact.key] = LineOffer(test.unit, printed)
        return ReportOffers(patient, offers)

    def enter(self, attempt_id: int, report: TypedReport, *, learn: bool = True, change: bool = False) -> EnteredReport:
        """Saves every line or none. An error in a line is placed at the test's key.

        With `learn`, the laboratory gains the units, ranges and order that it lacked. With `change`, the report also
        overrules those that it had.
        """
        with editing(self._context, attempt_id) as editor:
            editor.require_open()
            work, protocol, day = editor.work, editor.protocol, editor.past_day(report.collected)
            name = checked_name(report.laboratory)
            laboratory = laboratory_named(name, stored_laboratories(work.rows)) or Laboratory(name)
            patient, entries = _patient(work, editor.dossier, day), {}
            for line in report.lines:
                with inside(line.key):
                    if (fact := protocol.catalog.facts.get(line.key)) is None or not fact.is_test:
                        raise InputError(tr("{text} is not a test.", text=quoted(line.key)))
                    if line.key in entries:
                        raise InputError(tr("This test is on the report twice."), tr("Enter a repeat by itself."))
                    entry = read_line(fact, line, patient.sex)
                entries[line.key] = replace(entry, date=day, source=report.source.strip(), laboratory=laboratory.name)
            if not entries:
                raise InputError(tr("There is no result to save."), tr("Type at least one."))
            saved = sum(_enter(editor, entry) for entry in entries.values())
            if name and (learn or change) and not laboratory.is_retired:
                pairs = zip(entries.values(), report.lines, strict=True)
                seen = [sighting_of(site_key(entry.fact, protocol), entry, line, patient) for entry, line in pairs]
                store_laboratory(work, taught(laboratory, seen, patient.sex, may_change=change))
        return EnteredReport(saved, len(entries) - saved)


def _enter(editor: Editor, entry: Entry) -> bool:
    """Returns False if the result was on record already."""
    rows = {row.id: row for row in editor.dossier.current_of(EntryKind.FACT, entry.fact.key)}
    stored = {number: found for number, row in rows.items() if (found := read_entry(entry.fact, row.value))}
    same, pending, _ = on_record(entry, stored)
    if same is not None:
        # The stored result keeps its limits. All that it can gain is the page that it lacked.
        has_a_page = leads_to_a_page(documents_of(editor.work.rows, editor.attempt.person_id), stored[same].cites)
        if entry.cites and not has_a_page and stored[same].is_pending == entry.is_pending:
            editor.update(rows[same], {**(rows[same].value or {}), CITES: entry.cites.as_raw()}, rows[same].happened_on)
        return False
    assert entry.date
    if pending is None:
        add_fact(editor, entry)
    else:
        editor.update(rows[pending], entry.as_raw(), entry.date.iso())
    return True


def _patient(work: Work, dossier: Dossier, day: PartialDate) -> SexAndAge:
    """What the person's other attempts contradict is not known."""
    case = dossier.unjudged_case(SCREENING, work.today)
    chart = Chart(case, dossier.windows, case.dates)
    sexes = {entry.text for entry in chart.counting.get(SEX, ())}
    sex = sexes.pop() if sexes in ({FEMALE}, {MALE}) and SEX not in case.contradicted else ""
    age = age_when(chart, day) if case.contradicted.keys().isdisjoint((AGE, BIRTH_DATE)) else None
    if age is None or age.low < ADULT_FROM <= age.high:
        return SexAndAge(sex)
    return SexAndAge(sex, age.low >= ADULT_FROM)


def _their_last(dossier: Dossier, laboratory: str) -> dict[str, LineOffer]:
    """A voided attempt may have been opened for the wrong person, so its results hand nothing on."""
    voided = {each.attempt.id for each in (dossier, *dossier.others) if each.voiding}
    offers = {}
    for row in sorted(dossier.current_of(EntryKind.FACT), key=lambda row: (row.happened_on, row.id)):
        fact, raw = dossier.protocol.catalog.facts[row.key], row.value or {}
        is_theirs = row.attempt_id not in voided and folded(raw.get("laboratory", "")) == folded(laboratory)
        if fact.is_test and is_theirs and is_measured(fact, raw["value"]) and (entry := read_entry(fact, raw)):
            printed = range_text(*(limit.text if limit else "" for limit in (entry.low, entry.high)))
            offers[row.key] = LineOffer(entry.unit.name, printed or None, is_their_last=True)
    return offers
