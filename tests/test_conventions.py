"""Rules about the source that no linter holds: see "Rules of the design" in docs/architecture.md."""

import ast
from collections import defaultdict
from functools import cache
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file

from tests.samples import ROOT

# For each function that makes a message, the positions of its templates, counted from 1 as Babel does.
KEYWORDS = {"tr": (1,), "msg": (1,), "trn": (1, 2), "msgn": (1, 2)}
SOURCES = sorted(file for package in ("criteria", "screener", "ui") for file in (ROOT / package).rglob("*.py"))


@cache
def nodes_of(file):
    """Each node, with the nodes that hold it, the nearest first."""

    def walk(node, holders):
        yield node, holders
        for child in ast.iter_child_nodes(node):
            yield from walk(child, (node, *holders))

    return list(walk(ast.parse(file.read_bytes()), ()))


def calls(node, names):
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in names


def holder_of(holders):
    return next(each for each in holders if not isinstance(each, ast.IfExp))


def glues_a_message(node, holders):
    gluing = ast.BinOp | ast.AugAssign | ast.FormattedValue | ast.Attribute
    return calls(node, KEYWORDS) and isinstance(holder_of(holders), gluing)


def branches_on_a_message(node, holders):
    return calls(node, KEYWORDS) and isinstance(holder_of(holders), ast.Compare)


def translates_at_import(node, holders):
    if not calls(node, ("tr", "trn")):
        return False
    within = zip((node, *holders), holders, strict=False)
    functions = ((part, whole) for part, whole in within if isinstance(whole, ast.FunctionDef | ast.Lambda))
    return not any(
        part is not whole.args and part not in getattr(whole, "decorator_list", ()) for part, whole in functions
    )


def hides_a_template_from_babel(node, holders):
    if calls(node, KEYWORDS):
        return not all(isinstance(node.args[place - 1], ast.Constant) for place in KEYWORDS[node.func.id])
    return False


def misnames_a_value(node, holders):
    """A template whose names differ from its values would fail only when someone read it."""
    if not calls(node, KEYWORDS) or hides_a_template_from_babel(node, holders):
        return False
    given = {keyword.arg for keyword in node.keywords} | {"count"}
    templates = (node.args[place - 1].value for place in KEYWORDS[node.func.id])
    named = {name for template in templates for _, name, spec, _ in Formatter().parse(template) if name and not spec}
    return None not in given and not named <= given


def plays_a_trick(node, holders):
    is_bare_object = isinstance(node, ast.Attribute) and ast.unparse(node) == "object.__new__"
    return calls(node, ("id",)) or is_bare_object or (isinstance(node, ast.Attribute) and node.attr == "__dict__")


def asks_a_layout_for_an_item(node, holders):
    """PySide would keep the item after Qt has deleted it: see `_parts_of` in ui/kit/widgets/layouts.py."""
    return isinstance(node, ast.Attribute) and node.attr in ("itemAt", "itemAtPosition")


@pytest.mark.parametrize(
    "is_at_fault",
    [
        glues_a_message,
        branches_on_a_message,
        translates_at_import,
        hides_a_template_from_babel,
        misnames_a_value,
        plays_a_trick,
        asks_a_layout_for_an_item,
    ],
)
def test_no_source(is_at_fault):
    faults = [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file in SOURCES
        for node, holders in nodes_of(file)
        if is_at_fault(node, holders)
    ]
    assert faults == []


def test_babel_extracts_every_template():
    for file in SOURCES:
        written = {node.args[0].value for node, _ in nodes_of(file) if calls(node, KEYWORDS)}
        found = (message for _, message, *_ in extract_from_file("python", file, KEYWORDS))
        assert written == {each if isinstance(each, str) else each[0] for each in found}, file


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for file in SOURCES:
        for node, _ in nodes_of(file):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file.name)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
