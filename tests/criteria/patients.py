"""Cases made by varying the base patient of a bundled protocol."""

from datetime import date

from criteria.cases.case import read_case
from criteria.protocols.loading import load_protocol
from criteria.results.assessment import assess
from criteria.results.examples import varied

B_ALL, LUPUS = load_protocol("NCT04684147"), load_protocol("NCT05765006")
TODAY = date(2026, 6, 12)


def raw_case(protocol, **changes):
    return varied(protocol.examples["base"], changes | {"expect": {}})[0]


def case_of(protocol, **changes):
    return read_case(raw_case(protocol, **changes), protocol, TODAY)


def b_all(**changes):
    return assess(case_of(B_ALL, **changes))


def lupus(**changes):
    return assess(case_of(LUPUS, **changes))


def steroid(dose, start, stop, **details):
    row = {"drug": "prednisone", "dose": dose, "unit": "mg", "frequency": "daily", "route": "oral"}
    return row | {"start": str(start), "stop": str(stop)} | details
