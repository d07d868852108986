"""What a missing criterion asks for."""

from collections.abc import Sequence

from criteria.base.errors import quoted
from criteria.base.messages import in_sentence, listed, tr
from criteria.base.statuses import milestone_label
from criteria.cases.entries import Entry
from criteria.evaluation.courses import LONG_AGO
from criteria.evaluation.findings import Need, Why
from criteria.language.nodes import AGE, BIRTH_DATE
from criteria.wording.phrases import day_text, items_text, value_text

_TEMPLATES = {
    Why.UNANSWERED: "{name}",
    Why.PENDING: "{name} (pending)",
    Why.VAGUE_DATE: "the exact date of {name}",
    Why.INEXACT: "a more exact {name}",
    Why.NO_UPPER_LIMIT: "the lab's upper limit for {name}",
    Why.NO_LOWER_LIMIT: "the lab's lower limit for {name}",
    Why.UNDATED: "the {name}",
    Why.NOT_YET: "{name}, once it applies",
    Why.LAPSED: "confirmation or a move of the planned {name}, which has gone by",
}
_ROW_DETAILS = {
    Why.ROW_ROUTE: "its route",
    Why.ROW_DOSE: "its dose",
    Why.ROW_FREQUENCY: "its frequency",
    Why.ROW_POTENCY: "a name whose equivalent dose is known",
    Why.ROW_START: "the day it began",
    Why.ROW_STOP: "the day of its last dose",
    Why.ROW_LAPSED: "confirmation of its planned last dose",
    Why.ROW_TIME: "the time of its last dose",
    Why.ROW_INEFFECTIVE: "whether it was ineffective",
    Why.ROW_HALF_LIFE: "its half-life",
}
_MOST_ITEMS_NAMED = 5
# Either of the two gives an age, so they are one request.
_AGE_KEYS = {AGE, BIRTH_DATE}


def needs_text(needs: Sequence[Need]) -> str:
    by_drug: dict[str, set[Why]] = {}
    unanswered, texts = {need.key for need in needs if need.why is Why.UNANSWERED}, []
    for need in needs:
        if need.row:
            by_drug.setdefault(need.row.name, set()).add(need.why)
        elif need.key in _AGE_KEYS and unanswered >= _AGE_KEYS:
            texts.append(tr("date of birth or age"))
        else:
            texts.append(need_text(need))
    for drug, gaps in by_drug.items():
        details = str(listed(tr(detail) for why, detail in _ROW_DETAILS.items() if why in gaps))
        texts.append(tr("for {drug}, {details}", drug=drug, details=details))
    return tr("Needs: {needs}.", needs="; ".join(dict.fromkeys(texts)))


def need_text(need: Need) -> str:
    fact, period = need.fact, need.period
    since = day_text(period.first) if period and period.first != LONG_AGO else ""
    if need.why is Why.UNREVIEWED:
        review = tr("confirmation that the medication list is complete")
        return tr("{review} (from {day} or later)", review=review, day=since) if since else review
    if need.row:
        return tr("for {drug}, {details}", drug=need.row.name, details=tr(_ROW_DETAILS[need.why]))
    if fact is None:
        milestone = str(in_sentence(milestone_label(need.key)))
        if need.why is Why.ROW_TIME:
            return tr("the time of {milestone}", milestone=milestone)
        if need.why is Why.NOT_YET:
            return tr("{milestone} to have taken place", milestone=milestone)
        return tr(_TEMPLATES[need.why], name=tr("{milestone} date", milestone=milestone))
    name = str(in_sentence(fact.label))
    if fact.type == "yes_no":
        name = tr("an answer to “{label}”", label=fact.label)
    elif fact.type == "date" and not name.startswith(tr("date")):
        name = tr("date of {label}", label=name)
    if need.why is Why.INEXACT and need.entry and need.entry.is_titer and not _has_cut_off(need.entry):
        return tr("the lab's cut-off for {name}, written like <1:10", name=name)
    if need.why is Why.NO_UPPER_LIMIT and need.entry and need.entry.unlikely_high:
        return tr("the lab's upper limit for {name}, in the unit of the result", name=name)
    if need.why is Why.INEXACT and fact.type != "date":
        return tr("a more exact value of {name}", name=name)
    if need.why is Why.OPEN_ITEMS:
        if len(need.items) > _MOST_ITEMS_NAMED:
            return tr("the {count} open items of {name}", count=len(need.items), name=name)
        return tr("{items} in {name}", items=items_text(fact, need.items), name=name)
    if need.why is Why.EXPIRED:
        return _fresh_entry_text(need, name, since)
    return tr(_TEMPLATES[need.why], name=quoted(fact.label) if need.why is Why.VAGUE_DATE else name)


def _has_cut_off(titer: Entry) -> bool:
    return titer.high is not None and ":" in titer.high.text


def _fresh_entry_text(need: Need, name: str, since: str) -> str:
    """Says what the last entry was, so that an old positive does not drop out of sight."""
    entry, period = need.entry, need.period
    assert entry is not None and period is not None
    request = tr("{name} from {day} or later", name=name, day=since) if since else name
    if entry.date and entry.date.first.toordinal() > period.last:
        template = "{name} from {first} to {last}" if since else "{name} from {last} or earlier"
        request = tr(template, name=name, first=since, last=day_text(period.last))
    if entry.date is None or entry.fact.identifying:
        return request
    return tr("{request} (the last, on {day}, was {value})", request=request, day=entry.date, value=value_text(entry))
