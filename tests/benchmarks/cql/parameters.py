"""A case as the parameters of each CQL library."""

from criteria.base.dates import PartialDate
from criteria.base.ranges import Range
from criteria.base.truth import Truth

# CQL's decimals have eight places, and no infinity.
STEP, HUGE = 1e-8, 1e12
WORDS = {Truth.TRUE: "yes", Truth.FALSE: "no", Truth.MISSING: "missing", Truth.REVIEW: "review", None: "pending"}


def milestones(case):
    days = {"screening": case.as_of} | {name: day.first for name, day in case.dates.items()}
    return {"as_of": case.as_of.isoformat(), "consent": None, **{name: day.isoformat() for name, day in days.items()}}


def span(day):
    return {"earliest": day.first.isoformat(), "latest": day.last.isoformat()}


def full(case):
    # cql-execution does not treat an absent parameter as null everywhere, so each is given.
    parameters = milestones(case) | dict.fromkeys(case.protocol.ambiguities) | dict(case.settled_readings)
    for fact in case.protocol.facts_at("screening"):
        entries = case.entries.get(fact.key, ())
        if fact.type != "date":
            parameters[fact.key] = [full_entry(entry, case) for entry in entries]
        else:
            parameters[fact.key] = span(entries[-1].value) if entries else None
    return parameters


def full_entry(entry, case):
    value, taken = entry.value, entry.date or PartialDate.on(case.as_of)
    when = span(taken) | {"clock": taken.minute}
    if not isinstance(value, Range):
        return when | {"word": WORDS.get(value, value)}
    return when | {
        "word": "number",
        "least": float(value.low) + STEP * value.low_open,
        "most": float(min(value.high, HUGE)) - STEP * value.high_open,
        "uln": entry.high and float(entry.high.value * entry.unit.factor),
    }


def simplified(case):
    parameters = milestones(case)
    for fact in case.protocol.facts_at("screening"):
        entries = case.entries.get(fact.key, ())
        if fact.is_current or fact.is_result:
            parameters[fact.key] = [simplified_entry(entry, case) for entry in entries if not entry.is_pending]
        elif entries:
            parameters[fact.key] = plain(entries[-1])
    return parameters


def simplified_entry(entry, case):
    taken = (entry.date.first if entry.date else case.as_of).isoformat()
    if isinstance(entry.value, Range):
        return {"amount": plain(entry), "high": full_entry(entry, case)["uln"], "taken": taken}
    is_test = entry.fact.type == "positive_negative"
    word = {Truth.TRUE: "positive", Truth.FALSE: "negative"}.get(entry.value) if is_test else entry.text
    return {"word": word, "taken": taken}


def plain(entry):
    match value := entry.value:
        case Range():
            return float(value.low)
        case PartialDate():
            return value.first.isoformat()
        case Truth():
            return value is Truth.TRUE
    return value
