"""Lists that give a candidate a row for each visit or repeated form, as REDCap's exports do."""

from collections import defaultdict
from dataclasses import replace

from criteria.base.dates import PartialDate
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from criteria.base.text import folded
from criteria.cases.case import MAX_ENTRIES_OF_A_FACT, Case, with_entries
from criteria.cases.entries import Entry
from screener.importers.patients import compare_patients, hospital_number_key
from screener.importers.referral import Referral

_MOST_COMPARED = 30


def with_repeats_merged(rows: list[Referral], *, is_by_visit: bool) -> list[Referral]:
    """Decided by itself, an early row would pass on a result that a later row has replaced.

    Rows of one ID are one candidate if a column names their visits, or their results are of different days.
    """
    groups: dict[object, list[Referral]] = defaultdict(list)
    for row in rows:
        number = hospital_number_key(row.hospital_number)
        groups[folded(row.id) if row.id else (number or row.line,)].append(row)
    merged = []
    for group in groups.values():
        if len(group) > 1 and (is_by_visit or len(set(filter(None, map(_days_of_results, group)))) > 1):
            merged.append(_as_one(group))
        elif len(group) > 1:
            note = tr("The list has {count} rows for this candidate, and each is read by itself.", count=len(group))
            merged += [replace(row, notes=(*row.notes, note)) for row in group]
        else:
            merged += group
    return sorted(merged, key=lambda row: row.line)


def _days_of_results(row: Referral) -> frozenset[PartialDate]:
    entries = (entry for each in (row.case.entries.values() if row.case else ()) for entry in each)
    return frozenset(entry.date for entry in entries if entry.date and entry.fact.is_result)


def _as_one(rows: list[Referral]) -> Referral:
    first = rows[0]
    try:
        if len(rows) > MAX_ENTRIES_OF_A_FACT:
            raise InputError(tr("There are more than 2,000 repeats."), tr("Leave out the oldest."), line=first.line)
        if error := next((row.error for row in rows if row.error), None):
            raise error
        _check_same_patient(rows)
        case = _case_of(rows)
    except InputError as error:
        error.line = error.line or first.line
        return replace(first, case=None, error=error.with_traceback(None))
    return replace(
        first,
        name=max((row.name for row in rows), key=len),
        hospital_number=max(row.hospital_number for row in rows),
        case=case,
        consent_version=max(row.consent_version for row in rows),
        own_date=next((row.own_date for row in rows if row.own_date), None),
        notes=tuple(dict.fromkeys(note for row in rows for note in row.notes)),
        held_by=tuple(dict.fromkeys(column for row in rows for column in row.held_by)),
    )


def _check_same_patient(rows: list[Referral]) -> None:
    seen: list[Referral] = []
    for row in {row.patient: row for row in rows}.values():
        for other in seen[:_MOST_COMPARED]:
            if differ := compare_patients(other.patient, row.patient).differ:
                cause = tr("Line {number} has the same ID, but another {detail}.", number=other.line, detail=differ[0])
                raise InputError(cause, tr("Give each candidate an ID of their own."), line=row.line)
        seen.append(row)


def _case_of(rows: list[Referral]) -> Case:
    cases = [(row, row.case) for row in rows if row.case]
    dates: dict[str, PartialDate] = {}
    entries: dict[str, dict[str, Entry]] = defaultdict(dict)
    # A doubt about one result holds back all of that test, since the doubtful one may be the one that counts.
    held = {key for row, case in cases if row.held_by for key, (entry,) in case.entries.items() if entry.is_pending}
    for row, case in cases:
        for name, day in case.dates.items():
            if dates.setdefault(name, day) != day:
                cause = tr("The candidate's rows give two dates for {step}.", step=milestone_label(name).lower())
                raise InputError(cause, tr("Keep the right one."), line=row.line)
        for key, (entry,) in case.entries.items():
            if key not in held or entry.is_pending:
                entries[key][str(entry.as_raw())] = entry
    # The row that dates the checkpoint says as of when the candidate is assessed. Failing that, the latest does.
    leading = max((case for _, case in cases), key=lambda case: (case.checkpoint in case.dates, case.as_of))
    in_order = {
        key: tuple(sorted(each.values(), key=lambda entry: entry.date.minutes if entry.date else ()))
        for key, each in entries.items()
    }
    return with_entries(replace(leading, dates=dates), leading.id, in_order)
