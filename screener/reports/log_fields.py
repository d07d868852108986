"""What each log's columns say of an attempt. The window shows the same words."""

import re
from datetime import date

from criteria.base.date_text import MONTH_NAMES
from criteria.base.dates import MONTHS, PartialDate
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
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


def screening_fields(*, with_notes: bool) -> list[LogField[LogRow]]:
    """Without notes it is the sponsor's, and holds no free text."""
    fields: list[LogField[LogRow]] = [
        LogField(tr("Subject ID"), lambda row: row.number, 6),
        LogField(tr("Attempt"), lambda row: row.attempt),
        LogField(tr("Age"), age, 4.6),
        LogField(tr("Sex"), sex),
        LogField(tr("Consent date"), consent_date, 7.8),
        LogField(tr("Consent version"), lambda row: consent_versions(row, as_typed=with_notes)),
        LogField(tr("Date screened"), lambda row: milestone(row, "screening"), 7.8),
        LogField(tr("Protocol version"), lambda row: row.protocol_version),
        LogField(tr("Eligible"), eligible, 9),
        LogField(tr("Reason if not"), lambda row: reason(row) if not row.journey.is_enrolled else "", 17),
        LogField(tr("Other failed criteria"), other_failed),
        LogField(
            tr("Decision date"), lambda row: row.screening_decision.signed_on if row.screening_decision else "", 8.4
        ),
        LogField(tr("Investigator"), lambda row: row.screening_decision.signer_name if row.screening_decision else ""),
        LogField(tr("Status"), lambda row: row.standing.label, 8.8),
        LogField(tr("Stage"), lambda row: row.stage.label),
        LogField(tr("Enrolled"), lambda row: row.journey.enrolled_on, 7),
        LogField(milestone_label("apheresis"), lambda row: milestone(row, "apheresis")),
        LogField(milestone_label("lymphodepletion"), lambda row: milestone(row, "lymphodepletion"), 8.4),
        LogField(milestone_label("infusion"), lambda row: milestone(row, "infusion")),
        LogField(tr("Date left"), left_on, 16),
        LogField(tr("Discontinuation stage"), lambda row: row.stage.label if _discontinued(row) else ""),
        LogField(tr("Discontinuation reason"), lambda row: reason(row) if _discontinued(row) else ""),
    ]
    notes = [LogField(tr("Note"), note)] if with_notes else []
    # It comes last, so that a program which reads the earlier columns by their place goes on working.
    return [*fields, *notes, LogField(tr("Decision standing"), decision_standing, under=tr("Eligible"))]


def pre_screening_fields(*, with_notes: bool) -> list[LogField[LogRow]]:
    def if_lost(row: LogRow, cell: Cell | None) -> Cell | None:
        return None if row.journey.consents else cell

    fields: list[LogField[LogRow]] = [
        LogField(tr("Number"), lambda row: row.number, 7),
        LogField(tr("Attempt"), lambda row: row.attempt, 5),
        LogField(tr("Referred"), lambda row: row.opened_on, 8),
        LogField(tr("Age"), age, 4),
        LogField(tr("Sex"), sex, 5),
        LogField(tr("Outcome"), pre_screening_outcome, 10),
        LogField(tr("Consent date"), consent_date, 8),
        LogField(tr("Date left"), lambda row: if_lost(row, left_on(row)), 8),
        LogField(tr("Reason"), lambda row: if_lost(row, reason(row)), 28),
        LogField(tr("Other failed criteria"), lambda row: if_lost(row, other_failed(row)), 12),
    ]
    return [*fields, LogField(tr("Note"), lambda row: if_lost(row, note(row)), 20)] if with_notes else fields


def code_fields() -> list[LogField[CodeRow]]:
    return [
        LogField(tr("Subject ID"), lambda each: each.row.number, 8),
        LogField(tr("Name"), lambda each: each.name, 22),
        LogField(tr("Hospital number"), lambda each: each.hospital_number, 13),
        LogField(tr("Date of birth"), lambda each: _day(each.born) if each.born else "", 9),
        LogField(tr("Sex"), lambda each: sex(each.row), 6),
        LogField(tr("Consent date"), lambda each: consent_date(each.row), 9),
        LogField(tr("Enrolled"), lambda each: each.row.journey.enrolled_on, 9),
        LogField(tr("Status"), lambda each: each.row.standing.label, 11),
    ]


def age(row: LogRow) -> Cell:
    """A partial date of birth can leave it a range."""
    return int(row.age) if row.age.isdecimal() else row.age


def sex(row: LogRow) -> str:
    return tr(row.sex.capitalize()) if row.sex else ""


def consent_date(row: LogRow) -> date | None:
    return row.journey.consents[0].date.first if row.journey.consents else None


def consent_versions(row: LogRow, *, as_typed: bool) -> str:
    """The first, then each re-consent with its date."""
    texts = []
    for index, consent in enumerate(row.journey.consents):
        typed = consent.form_version
        version = typed if as_typed or _is_only_a_version(typed) else tr("(on file)")
        texts.append(tr("{version} on {day}", version=version, day=consent.date) if index else version)
    return "; ".join(texts)


def milestone(row: LogRow, name: str) -> Cell | None:
    if (found := row.journey.milestones.get(name)) is None or (found.planned and row.closure):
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
    answer = {
        Outcome.ELIGIBLE: tr("Yes"),
        Outcome.ELIGIBLE_AFTER_WASHOUTS: tr("Yes, after washouts"),
    }.get(decision.outcome, tr("No"))
    return tr("{answer} (superseded)", answer=answer) if decision.is_superseded else answer


def decision_standing(row: LogRow) -> str:
    """How the signed yeses stand. A later checkpoint is named if it has a doubt of its own. With no yes, empty."""
    yeses = [decision for decision in row.decisions if decision.outcome.goes_on]
    if yeses and not row.is_assessable:
        return tr("Cannot be assessed")
    parts: list[str] = []
    told: set[tuple[FlagKind, str]] = set()
    for decision in yeses:
        doubts = {(doubt.kind, doubt.brief) for doubt in decision.doubts}
        if decision.checkpoint == "screening":
            parts.append(decision.caveat)
        elif decision.is_superseded or not doubts <= told:
            parts.append(f"{milestone_label(decision.checkpoint)}: {decision.caveat}")
        # What contradicts one decision bars the later ones too, which is not worth saying again.
        told |= doubts | {(FlagKind.BARRED_SINCE, code) for kind, code in doubts if kind is FlagKind.CONTRADICTED}
    return "; ".join(filter(None, parts)) or (DecisionStanding.STANDS.label if yeses else "")


def reason(row: LogRow) -> str:
    """The primary one. Until the attempt is closed there is none, and this gives what was signed as failed."""
    failed = [each for each in row.failed if row.closure is None or each.code == row.closure.reason.code]
    if row.closure and not failed:
        return row.closure.reason.wording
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
    return tr("Consented") if row.journey.consents and row.standing is not Disposition.VOIDED else row.standing.label


def _day(day: PartialDate) -> Cell:
    return day.first if day.is_full else str(day)


def _discontinued(row: LogRow) -> bool:
    return row.standing is Disposition.DISCONTINUED


def _is_only_a_version(typed: str) -> bool:
    """The form's version is typed, so it could say anything. A sponsor is shown it if it says no more than "v2.1a"."""
    words = [word for word in re.findall(r"[^\W\d_]+", typed.lower()) if word not in _WORDS_OF_A_VERSION]
    has_long_number = any(not re.fullmatch(r"20\d{6}", run) for run in re.findall(r"\d{5,}", typed))
    letters = "".join(words)
    return len(typed) <= _LONGEST_VERSION and len(letters) <= 1 and letters.isascii() and not has_long_number
