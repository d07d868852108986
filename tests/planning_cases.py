"""Synthetic cases for the tests of the plan, the timeline and the chase list."""

from datetime import date

from criteria.cases.case import read_case
from criteria.protocols.loading import load_protocol
from criteria.results.examples import read_examples

LUPUS, LEUKEMIA = "NCT05765006", "NCT04684147"
TODAY = date(2026, 6, 12)
SCREENED = {"consent": "2026-06-08", "screening": "2026-06-08"}


def prednisone(dose, start, stop, **more):
    how = {"unit": "mg", "frequency": "daily", "route": "oral"}
    return {"drug": "prednisone", "dose": str(dose), "start": start, "stop": stop, **how, **more}


def eligible(trial=LUPUS, *, facts=None, add=(), **changes):
    """The trial's own first example, screened on 8 June 2026, with some parts replaced."""
    protocol = load_protocol(trial)
    raw = read_examples(protocol)[0].case.as_raw()
    answers = {
        key: {"date": TODAY.isoformat(), **(given if isinstance(given, dict) else {"value": given})}
        for key, given in raw["facts"].items()
    }
    raw |= {"facts": {key: given for key, given in (answers | (facts or {})).items() if given}, **changes}
    raw["medications"] = [*raw.get("medications", ()), *add]
    return read_case(raw, protocol, TODAY)


def blank(trial=LUPUS, **raw):
    return read_case({"as_of": TODAY.isoformat(), **raw}, load_protocol(trial), TODAY)
