"""The columns and filters of the logs on screen. A screen is narrower than a spreadsheet, so cells have two lines."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar

from criteria.base.messages import joined, tr
from criteria.base.statuses import SCREENING
from criteria.protocols.pathway import Pathway
from screener.queries.log import CodeRow, LogRow
from screener.record.journey import ENROLLED, PRE_SCREENING, stages_of
from screener.record.terms import DecisionStanding, Disposition
from screener.reports import log_fields
from screener.reports.listing import shown
from ui.kit.theme import Tone
from ui.kit.widgets.record import attempt_name, tone_of_decision
from ui.kit.widgets.table import Column
from ui.pages.log.tabs import Choice

T = TypeVar("T")

_TONES = {
    Disposition.IN_PRE_SCREENING: Tone.INFO,
    Disposition.PRE_SCREEN_LOSS: Tone.BAD,
    Disposition.IN_SCREENING: Tone.INFO,
    Disposition.SCREEN_FAILURE: Tone.BAD,
    Disposition.UNDER_WAY: Tone.INFO,
    Disposition.DISCONTINUED: Tone.BAD,
    Disposition.COMPLETED: Tone.GOOD,
    Disposition.VOIDED: Tone.NEUTRAL,
}
_BEFORE_CONSENT = (Disposition.IN_PRE_SCREENING, Disposition.PRE_SCREEN_LOSS)
_STANDINGS = list(DecisionStanding)
_CONSENTED = "consented"


def screening_columns() -> list[Column[LogRow]]:
    return [
        _number(tr("Subject ID")),
        _dated(tr("Consent"), log_fields.consent_date, note=_form),
        Column(
            tr("Screened"),
            lambda row: shown(log_fields.milestone(row, SCREENING)),
            order=lambda row: found.date.first if (found := row.milestones.get(SCREENING)) else date.max,
            note=lambda row: tr("Protocol v{version}", version=row.protocol_version),
        ),
        Column(tr("Eligible"), log_fields.eligible, note=_signed, widest=220),
        Column(tr("Standing"), log_fields.decision_standing, tone=_standing_tone, order=_gravity, widest=240),
        Column(
            tr("Stage"),
            lambda row: str(row.stage.label),
            note=_since,
            order=lambda row: list(stages_of(row.pathway)).index(row.stage.key),
            optional=True,
        ),
        Column(tr("Status"), _status, tone=lambda row: _TONES[row.standing]),
        Column(tr("Reason"), log_fields.reason, note=_left, stretch=True),
    ]


def pre_screening_columns() -> list[Column[LogRow]]:
    def if_lost(text: Callable[[LogRow], str]) -> Callable[[LogRow], str]:
        return lambda row: "" if row.consents else text(row)

    return [
        _number(tr("Number")),
        _dated(tr("Referred"), lambda row: row.opened_on),
        Column(
            tr("Outcome"),
            log_fields.pre_screening_outcome,
            tone=lambda row: Tone.GOOD if row.consents else _TONES[row.standing],
        ),
        _dated(tr("Consent"), log_fields.consent_date),
        Column(tr("Reason"), if_lost(log_fields.reason), note=if_lost(_left), stretch=True),
    ]


def code_columns() -> list[Column[CodeRow]]:
    return [
        Column(tr("Subject ID"), lambda each: each.row.number, strong=True, order=lambda each: each.row.serial),
        Column(tr("Name"), lambda each: each.name, stretch=True),
        Column(tr("Hospital number"), lambda each: each.hospital_number),
        Column(
            tr("Date of birth"),
            lambda each: str(each.born or ""),
            order=lambda each: each.born.first if each.born else date.max,
        ),
        Column(tr("Sex"), lambda each: log_fields.sex(each.row)),
        _dated(tr("Consent"), lambda each: log_fields.consent_date(each.row)),
        Column(tr("Status"), lambda each: _status(each.row), tone=lambda each: _TONES[each.row.standing]),
    ]


def screening_choices() -> list[Choice]:
    def stages(pathway: Pathway) -> dict[str, str]:
        return {key: str(stage.label) for key, stage in stages_of(pathway).items() if stage != PRE_SCREENING}

    def standings(pathway: Pathway) -> dict[str, str]:
        left_out = (*_BEFORE_CONSENT, Disposition.VOIDED)
        return {each: str(each.label_in(pathway)) for each in Disposition if each not in left_out}

    return [
        Choice(tr("Stage"), tr("Any stage"), stages, lambda row: row.stage.key),
        Choice(tr("Status"), tr("Any status"), standings, lambda row: row.standing),
    ]


def pre_screening_choices() -> list[Choice]:
    def outcomes(pathway: Pathway) -> dict[str, str]:
        return {**{each: str(each.label_in(pathway)) for each in _BEFORE_CONSENT}, _CONSENTED: tr("Consented")}

    return [
        Choice(tr("Outcome"), tr("Any outcome"), outcomes, lambda row: _CONSENTED if row.consents else row.standing)
    ]


def _number(title: str) -> Column[LogRow]:
    return Column(
        title,
        lambda row: attempt_name(row.number, row.attempt),
        order=lambda row: (row.serial, row.attempt),
        note=lambda row: str(joined("comma", [log_fields.sex(row), row.age])),
        strong=True,
    )


def _dated(title: str, day: Callable[[T], date | None], note: Callable[[T], str] | None = None) -> Column[T]:
    return Column(title, lambda row: shown(day(row)), order=lambda row: day(row) or date.max, note=note, widest=160)


def _form(row: LogRow) -> str:
    versions = log_fields.consent_versions(row, as_typed=True)
    return tr("Form {version}", version=versions) if versions else ""


def _signed(row: LogRow) -> str:
    decision = row.screening_decision
    return str(joined("comma", [decision.signed_on, decision.signer_name])) if decision else ""


def _status(row: LogRow) -> str:
    return str(log_fields.status(row))


def _standing_tone(row: LogRow) -> Tone | None:
    tones = {tone_of_decision(each) for each in row.decisions if each.outcome.goes_on and each.caveat}
    return Tone.BAD if Tone.BAD in tones or not row.is_assessable else next(iter(tones), None)


def _gravity(row: LogRow) -> tuple[bool, int, int]:
    """Sorts the rows that need a look first. Sorting by the words would mean writing them out for every row."""
    gravest = min((_STANDINGS.index(each.standing) for each in row.decisions if each.standing), default=len(_STANDINGS))
    return row.is_assessable, gravest, -sum(len(each.doubts) + each.is_superseded for each in row.decisions)


def _since(row: LogRow) -> str:
    """The day on which the attempt reached its present stage."""
    if row.stage == ENROLLED:
        return shown(row.enrolled_on)
    return shown(log_fields.milestone(row, row.stage.step)) if row.stage.step else ""


def _left(row: LogRow) -> str:
    if row.closure is None:
        return ""
    others = log_fields.other_failed(row)
    parts = (
        tr("Left on {day}", day=shown(row.closure.closed_on)),
        tr("Also failed: {codes}", codes=others) if others else "",
        row.closure.note,
    )
    return " · ".join(filter(None, parts))
