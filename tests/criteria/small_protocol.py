"""The smallest protocol that loads, for tests to put one rule or one fault into."""

from criteria.files.yaml_edits import written
from criteria.protocol_file import parse_protocol


def criterion(rule, code="IN01", **more):
    return {"code": code, "kind": "inclusion", "title": "Test", "wording": "A test.", "passes_when": rule, **more}


def source(*criteria, **sections):
    listed = [criterion(each, f"IN{n:02}") if isinstance(each, str) else each for n, each in enumerate(criteria, 1)]
    return written({"id": "T1", "version": "1", "title": "A trial", "criteria": listed, **sections})


def protocol(*criteria, **sections):
    return parse_protocol(source(*criteria, **sections))


def line_with(text, part):
    return next(number for number, line in enumerate(text.split("\n"), 1) if part in line)
