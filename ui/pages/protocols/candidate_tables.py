"""Lists of the candidates whom a protocol's change concerns."""

from criteria.base.messages import tr
from criteria.base.statuses import Verdict, verdict_label
from screener.record.impact import Affected
from ui.kit.theme import Tone, tone_of_verdict
from ui.kit.widgets.standing import tone_of_flag
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.trials import attempt_name


def affected_table(name: str, before: str, after: str) -> Table[Affected]:
    columns: list[Column[Affected]] = [
        Column(tr("Number"), lambda each: attempt_name(each.number, each.attempt), strong=True),
        Column(before, lambda each: _label(each, each.before), tone=lambda each: tone_of_verdict(each.before)),
        Column(after, lambda each: _after(each)[1], tone=lambda each: _after(each)[0]),
        Column(tr("What changes"), lambda each: each.why, stretch=True),
    ]
    return Table(name, columns, lambda each: each.attempt_id)


def _after(affected: Affected) -> tuple[Tone, str]:
    if kind := affected.signed_becomes:
        return tone_of_flag(kind), tr("Signed, and then: {standing}", standing=kind.label.lower())
    return tone_of_verdict(affected.after), _label(affected, affected.after)


def _label(affected: Affected, verdict: Verdict) -> str:
    label = verdict_label(verdict)
    return tr("{verdict} apart from consent", verdict=label) if affected.is_apart_from_consent else label
