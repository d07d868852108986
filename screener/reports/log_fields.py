"""The columns of each log, and what they say of an attempt. The window's log page uses the same functions.

Sponsors' programs read these columns by name or by place, so a column is never renamed or moved.
"""

import re
from dataclasses import replace
from datetime import date
from functools import partial

from criteria.base.date_text import MONTH_NAMES
from criteria.base.dates import MONTHS, PartialDate
from criteria.base.messages import Message, data_text, joined, tr
from criteria.base.statuses import SCREENING
from criteria.protocols.pathway import Pathway
from screener.queries.log import CodeRow, LogRow
from screener.record.terms import DecisionStanding, Disposition, FlagKind, Outcome
from screener.reports.listing import Cell, LogField

_WORDS_OF_A_VERSION = {
    *("v", "ver", "version", "rev", "revision", "amendment", "final", "date", "dated", "icf"),
    *("第", "版", "版本", "版本号", "日期", "版本日期", "年", "月", "日"),
    *(month.lower() for month in MONTHS),
    *MONTH_NAMES.split(),
}
_LONGEST_VERSION = 40


def screening_fields(pathway: Pathway, *, with_notes: bool) -> list[LogField[LogRow]]:
    """Without notes, this is the log for the sponsor, and holds no free text that could name a patient."""
    fields: list[LogField[LogRow]] = [
        LogField("Subject ID", lambda row: row.number, 6),
        LogField("Attempt", lambda row: row.attempt),
        LogField("Age", age, 4.6),
        LogField("Sex", sex),
        LogField("Consent date", consent_date, 7.8),
        LogField("Consent version", lambda row: consent_versions(row, as_typed=with_notes)),
        LogField("Date screened", partial(milestone, name=SCREENING), 7.8),
        LogField("Protocol version", lambda row: row.protocol_version),
        LogField("Eligible", eligible, 9),
        LogField("Reason if not", lambda row: reason(row) if not row.journey.is_enrolled else "", 17),
        LogField("Other failed criteria", other_failed),
        LogField("Decision date", lambda row: row.screening_decision.signed_on if row.screening_decision else "", 8.4),
        LogField("Investigator", lambda row: row.screening_decision.signer_name if row.screening_decision else ""),
        LogField("Status", status, 8.8),
        LogField("Stage", lambda row: row.stage.label),
        *_date_fields(pathway),
        LogField("Date left", left_on, 16),
        LogField("Discontinuation stage", lambda row: row.stage.label if _discontinued(row) else ""),
        LogField("Discontinuation reason", lambda row: reason(row) if _discontinued(row) else ""),
    ]
    notes = [LogField("Note", note)] if with_notes else []
    # The standing comes last, so that a program which reads the earlier columns by their place goes on working.
    return [*fields, *notes, LogField("Decision standing", decision_standing, under="Eligible")]


def _date_fields(pathway: Pathway) -> list[LogField[LogRow]]:
    """The day of enrollment, and that of each procedure. However many there are, paper stacks them in two columns."""
    fields: list[LogField[LogRow]] = [LogField("Enrolled", lambda row: row.enrolled_on)]
    for name in pathway.procedures:
        # An amendment may change a step's label, but never its name. So it is the name that heads a spreadsheet.
        heading = name.replace("_", " ").capitalize()
        fields.append(LogField(heading, partial(milestone, name=name), label=pathway.label(name)))
    half = (len(fields) + 1) // 2
    for top, stack in ((0, fields[:half]), (half, fields[half:])):
        fields[top] = replace(fields[top], width=8.4 if any(len(each.title) > 10 for each in stack) else 7)
    return fields


def pre_screening_fields(*, with_notes: bool) -> list[LogField[LogRow]]:
    def if_lost(row: LogRow, cell: Cell | None) -> Cell | None:
        return None if row.consents else cell

    fields: list[LogField[LogRow]] = [
        LogField("Number", lambda row: row.number, 7),
        LogField("Attempt", lambda row: row.attempt, 5),
        LogField("Referred", lambda row: row.opened_on, 8),
        LogField("Age", age, 4),
        LogField("Sex", sex, 5),
        LogField("Outcome", pre_screening_outcome, 10),
        LogField("Consent date", consent_date, 8),
        LogField("Date left", lambda row: if_lost(row, left_on(row)), 8),
        LogField("Reason", lambda row: if_lost(row, reason(row)), 28),
        LogField("Other failed criteria", lambda row: if_lost(row, other_failed(row)), 12),
    ]
    return [*fields, LogField("Note", lambda row: if_lost(row, note(row)), 20)] if with_notes else fields


def code_fields() -> list[LogField[CodeRow]]:
    return [
        LogField("Subject ID", lambda each: each.row.number, 8),
        LogField("Name", lambda each: each.name, 22),
        LogField("Hospital number", lambda each: each.hospital_number, 13),
        LogField("Date of birth", lambda each: _day(each.born) if each.born else "", 9),
        LogField("Sex", lambda each: sex(each.row), 6),
        LogField("Consent date", lambda each: consent_date(each.row), 9),
        LogField("Enrolled", lambda each: each.row.enrolled_on, 9),
        LogField("Status", lambda each: status(each.row), 11),
    ]


def status(row: LogRow) -> Message:
    return row.standing.label_in(row.pathway)


def age(row: LogRow) -> Cell:
    """This is a number, unless the date of birth is only partly known, which can make it a range such as 34–35."""
    return int(row.age) if row.age.isdecimal() else row.age


def sex(row: LogRow) -> str:
    return str(data_text(row.sex.capitalize()))


def consent_date(row: LogRow) -> date | None:
    return row.consents[0].date.first if row.consents else None


def consent_versions(row: LogRow, *, as_typed: bool) -> str:
    """The version of the form that was signed first, and then that of each later consent, with its date."""
    texts = []
    for index, consent in enumerate(row.consents):
        typed = consent.form_version
        version = typed if as_typed or _is_only_a_version(typed) else tr("(on file)")
        texts.append(tr("{version} on {day}", version=version, day=consent.date) if index else version)
    return str(joined("semicolon", texts))


def milestone(row: LogRow, name: str) -> Cell | None:
    if (found := row.milestones.get(name)) is None or (found.planned and row.closure):
        return None
    if found.planned:
        return tr("{day} (planned)", day=found.date)
    return _day(found.date)


def eligible(row: LogRow) -> str:
    """What the investigator signed, unless a criterion has since kept the candidate from being enrolled."""
    decision = row.screening_decision
    if row.failed and not row.journey.is_enrolled:
        return tr("No")
    if decision is None:
        return tr("Not decided") if row.closure else tr("Pending")
    answer = tr("Yes") if decision.outcome.goes_on else tr("No")
    if decision.outcome is Outcome.ELIGIBLE_AFTER_WASHOUTS:
        answer = tr("Yes, after washouts")
    return tr("{answer} (superseded)", answer=answer) if decision.is_superseded else answer


def decision_standing(row: LogRow) -> str:
    """Says whether anything recorded since casts doubt on the decisions to go on. It is empty if there are none.

    A checkpoint after screening is mentioned only if it has a doubt that has not been mentioned already.
    """
    yeses = [decision for decision in row.decisions if decision.outcome.goes_on]
    if yeses and not row.is_assessable:
        return tr("Cannot be assessed")
    parts: list[str] = []
    told: set[tuple[FlagKind, object]] = set()
    for decision in yeses:
        doubts = {(doubt.kind, doubt.brief) for doubt in decision.doubts}
        if decision.checkpoint == SCREENING:
            parts.append(decision.caveat)
        elif decision.is_superseded or not doubts <= told:
            step = row.pathway.label(decision.checkpoint)
            parts.append(tr("{step}: {caveat}", step=step, caveat=decision.caveat))
        # What contradicts one decision bars the later ones too, which is not worth saying again.
        told |= doubts | {(FlagKind.BARRED_SINCE, code) for kind, code in doubts if kind is FlagKind.CONTRADICTED}
    return str(joined("semicolon", parts)) or (DecisionStanding.STANDS.label if yeses else "")


def reason(row: LogRow) -> str:
    """The primary reason for leaving. Until the attempt is closed, it is the criteria that were signed as failed."""
    failed = [each for each in row.failed if row.closure is None or each.code == row.closure.reason.code]
    if row.closure and not failed:
        return row.closure.reason.text
    decision = row.screening_decision
    if not failed and decision and not decision.outcome.goes_on and not decision.is_superseded:
        return tr("The investigator's decision")
    return " ".join(f"{each.code} {each.status}: {each.wording}" for each in failed)


def other_failed(row: LogRow) -> str:
    return ", ".join(each.code for each in row.closure.other_failed) if row.closure else ""


def left_on(row: LogRow) -> date | None:
    return row.closure.closed_on if row.closure else None


def note(row: LogRow) -> str:
    return "\n".join(each.note for each in (row.screening_decision, row.closure) if each and each.note)


def pre_screening_outcome(row: LogRow) -> str:
    return tr("Consented") if row.consents and row.standing is not Disposition.VOIDED else str(status(row))


def _day(day: PartialDate) -> Cell:
    return day.first if day.is_full else str(day)


def _discontinued(row: LogRow) -> bool:
    return row.standing is Disposition.DISCONTINUED


def _is_only_a_version(typed: str) -> bool:
    """The version of a consent form is typed in, so it could hold anything, even a name or a hospital number.

    A sponsor is shown it only if it has nothing but short numbers, dates, words such as "version", and one letter.
    """
    words = [word for word in re.findall(r"[^\W\d_]+", typed.lower()) if word not in _WORDS_OF_A_VERSION]
    has_long_number = any(not re.fullmatch(r"20\d{6}", run) for run in re.findall(r"\d{5,}", typed))
    letters = "".join(words)
    return len(typed) <= _LONGEST_VERSION and len(letters) <= 1 and letters.isascii() and not has_long_number
