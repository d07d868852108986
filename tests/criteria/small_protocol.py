"""The smallest protocol that loads, for tests to put one rule or one fault into."""

from datetime import date

from criteria.authoring.yaml_edits import written
from criteria.cases.case import read_case
from criteria.protocols.loading import parse_protocol
from criteria.results.assessment import assess


def criterion(rule, code="IN01", **more):
    return {"code": code, "kind": "inclusion", "title": "Test", "wording": "A test.", "passes_when": rule, **more}


def source(*criteria, **sections):
    listed = [criterion(each, f"IN{n:02}") if isinstance(each, str) else each for n, each in enumerate(criteria, 1)]
    return written({"id": "T1", "version": "1", "title": "A trial", "criteria": listed, **sections})


def protocol(*criteria, **sections):
    return parse_protocol(source(*criteria, **sections))


def line_with(text, part):
    return next(number for number, line in enumerate(text.split("\n"), 1) if part in line)


def case_under(trial, **given):
    """Assessed on 10 March 2026, eight days after screening, with a confirmed medication list."""
    dates = {"consent": "2026-03-02", "screening": "2026-03-02"} | given.pop("dates", {})
    raw = {"as_of": "2026-03-10", "medications_reviewed": given.get("as_of", "2026-03-10"), "dates": dates} | given
    return read_case(raw, trial, date(2026, 3, 10))


def decided(rule, sections=None, **given):
    """The result of a protocol's only criterion."""
    return assess(case_under(protocol(rule, **sections or {}), **given))["IN01"]
