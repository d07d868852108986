"""What to obtain so that a criterion can be decided. Each need is worded as the name of a thing to get."""

from collections.abc import Collection, Sequence
from datetime import date

from criteria.base.messages import Message, data_text, in_sentence, joined, listed, msg, msgn
from criteria.catalog.facts import Fact
from criteria.evaluation.courses import LONG_AGO
from criteria.evaluation.findings import Need, Why
from criteria.language.nodes import AGE, BIRTH_DATE
from criteria.protocols.pathway import Pathway
from criteria.wording.phrases import drug_name, fact_name, items_text, value_text

# What a row of the medication list can lack, in the order in which it is asked for.
_ROW_DETAILS = {
    Why.ROW_ROUTE: msg("its route"),
    Why.ROW_DOSE: msg("its dose in mg"),
    Why.ROW_FREQUENCY: msg("its frequency"),
    Why.ROW_AS_NEEDED: msg("the doses really taken, in place of “as needed”"),
    Why.ROW_DOSE_DAYS: msg("the days on which it is taken"),
    Why.ROW_POTENCY: msg("a name whose equivalent dose is known"),
    Why.ROW_START: msg("the day it began"),
    Why.ROW_STOP: msg("the day of its last dose"),
    Why.ROW_LAPSED: msg("confirmation of its planned last dose"),
    Why.ROW_TIME: msg("the time of its last dose"),
    Why.ROW_INEFFECTIVE: msg("whether it was ineffective"),
    Why.ROW_HALF_LIFE: msg("its half-life"),
}
_MOST_ITEMS_NAMED = 5
# Either of the two gives an age, so they are one request.
_AGE_KEYS = {AGE, BIRTH_DATE}


def needs_text(needs: Sequence[Need], pathway: Pathway) -> Message:
    """One sentence for all of them, in which the details that one drug lacks are asked for together."""
    by_drug: dict[Message, set[Why]] = {}
    unanswered, texts = {need.key for need in needs if need.why is Why.UNANSWERED}, []
    for need in needs:
        if need.row:
            by_drug.setdefault(drug_name(need.row), set()).add(need.why)
        elif need.key in _AGE_KEYS and unanswered >= _AGE_KEYS:
            texts.append(msg("date of birth or age"))
        else:
            texts.append(need_text(need, pathway))
    texts += (_details_of(drug, gaps) for drug, gaps in by_drug.items())
    return msg("Needs: {needs}.", needs=joined("semicolon", dict.fromkeys(texts)))


def need_text(need: Need, pathway: Pathway) -> Message:
    if need.why is Why.UNREVIEWED:
        if since := _first_day(need):
            return msg("confirmation that the medication list is complete (from {day} or later)", day=since)
        return msg("confirmation that the medication list is complete")
    if need.row:
        return _details_of(drug_name(need.row), [need.why])
    if need.fact:
        return _fact_need(need, need.fact)
    step = in_sentence(pathway.label(need.key))
    return {
        Why.UNDATED: msg("the {step} date", step=step),
        Why.INEXACT: msg("a more exact {step} date", step=step),
        Why.ROW_TIME: msg("the time of {step}", step=step),
        Why.NOT_YET: msg("{step} to have taken place", step=step),
        Why.LAPSED: msg("confirmation or a move of the planned {step} date, which has gone by", step=step),
    }[need.why]


def _first_day(need: Need) -> date | None:
    return date.fromordinal(need.period.first) if need.period and need.period.first != LONG_AGO else None


def _details_of(drug: Message, gaps: Collection[Why]) -> Message:
    details = listed(detail for why, detail in _ROW_DETAILS.items() if why in gaps)
    # Translators: an item in a list of what is needed, as in "for prednisone, its dose and the day it began".
    return msg("for {drug}, {details}", drug=drug, details=details)


def _fact_need(need: Need, fact: Fact) -> Message:
    name, entry = fact_name(fact), need.entry
    if fact.type == "yes_no":
        name = msg("an answer to “{question}”", question=data_text(fact.label))
    elif fact.type == "date" and not fact.label.lower().startswith("date"):
        # The label that is looked at is the catalog's own, so this comes out the same in every language.
        name = msg("date of {name}", name=name)
    match need.why:
        case Why.PENDING:
            return msg("{name} (pending)", name=name)
        case Why.EXPIRED:
            return _fresh_entry_text(need, name)
        case Why.NOT_YET:
            return msg("{name}, once it applies", name=name)
        case Why.VAGUE_DATE:
            return msg("the exact date of “{name}”", name=data_text(fact.label))
        case Why.INEXACT if entry and entry.is_titer and not (entry.high and ":" in entry.high.text):
            return msg("the lab's cut-off for {name}, written like <1:10", name=name)
        case Why.INEXACT if fact.type == "date":
            return msg("a more exact {name}", name=name)
        case Why.INEXACT:
            return msg("a more exact value of {name}", name=name)
        case Why.NO_UPPER_LIMIT if entry and entry.unlikely_high:
            return msg("the lab's upper limit for {name}, in the unit of the result", name=name)
        case Why.NO_UPPER_LIMIT:
            return msg("the lab's upper limit for {name}", name=name)
        case Why.NO_LOWER_LIMIT:
            return msg("the lab's lower limit for {name}", name=name)
        case Why.OPEN_ITEMS if (count := len(need.items)) > _MOST_ITEMS_NAMED:
            return msgn("the {count} open item of {name}", "the {count} open items of {name}", count, name=name)
        case Why.OPEN_ITEMS:
            return msg("{items} in {name}", items=items_text(fact, need.items), name=name)
    return name


def _fresh_entry_text(need: Need, name: Message) -> Message:
    """Also says what the last entry was, so that an old positive result does not drop out of sight."""
    entry, period, first = need.entry, need.period, _first_day(need)
    assert entry is not None and period is not None
    request = msg("{name} from {day} or later", name=name, day=first) if first else name
    if entry.date and entry.date.first.toordinal() > period.last:
        last = date.fromordinal(period.last)
        if first:
            request = msg("{name} from {first} to {last}", name=name, first=first, last=last)
        else:
            request = msg("{name} from {day} or earlier", name=name, day=last)
    if entry.date is None or entry.fact.identifying:
        return request
    return msg("{request} (the last, on {day}, was {value})", request=request, day=entry.date, value=value_text(entry))
