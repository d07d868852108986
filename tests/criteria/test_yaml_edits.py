import re
from difflib import ndiff

import pytest
from hypothesis import given
from hypothesis import strategies as st

from criteria.authoring.edits import with_question
from criteria.authoring.yaml_edits import YamlEdit, value_at, with_value, written
from criteria.base.documents import read_yaml
from criteria.protocols.loading import bundled_protocols
from tests.properties.quick import quick

TEXT = """# Top
id: T1  # ours
criteria:
- code: A
  rule: >-
    one
    two

# About B
- {code: B, rule: three}
base: &base {dose: 5}
copy: {<<: *base, drug: x}
"""


def test_only_the_value_is_rewritten():
    assert with_value(TEXT, ("criteria", 0, "rule"), "four") == TEXT.replace(">-\n    one\n    two", "four")
    assert with_value(TEXT, ("criteria", 0, "rule"), "one two") == TEXT


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("criteria", 0, "code"), "C"),
        (("criteria", 1, "rule"), "1:20"),
        (("criteria", 0, "note"), "null"),
        (("criteria", 2), {"code": "C"}),
        (("facts", "mood", "label"), "a: b # c"),
    ],
)
def test_comments_survive_a_change(place, value):
    edited = with_value(TEXT, place, value)
    assert value_at(read_yaml(edited), place) == value
    assert all(comment in edited for comment in ("# Top", "# ours", "# About B"))


def test_inserting_and_removing():
    edit = YamlEdit(TEXT)
    edit.get("criteria").insert(1, {"code": "C"})
    assert edit.text() == TEXT.replace("\n# About B", "- {code: C}\n\n# About B")
    assert with_value(edit.text(), ("criteria", 1), None) == TEXT


SECTIONS = """\
# Top
version: 1.10
facts:
  a: no      # an answer
  # About b
  b: 010
  c: [2026-03-02, 1:20, 1e3, 0x10, true, '7', ~]

  # About d
  d: |-
    text

# About the checkpoints
checkpoints:
  screening: [A]
# The end
"""


def test_scalars_stay_as_they_were_written():
    assert with_value(SECTIONS, ("version",), "1.20") == SECTIONS.replace("1.10", "1.20")


@pytest.mark.parametrize("text", ["no", "1.10", "010", "2026-03-02", "1e3", "true", "1_000", "="])
def test_a_new_scalar_needs_no_quotes(text):
    assert with_value(SECTIONS, ("facts", "b"), text) == SECTIONS.replace("010", text)


@pytest.mark.parametrize(
    ("place", "value", "old", "new"),
    [
        (("facts", "e"), "new", "    text\n", "    text\n  e: new\n"),
        (("facts", "d"), "short", "|-\n    text", "short"),
        (("facts", "d"), None, "\n  # About d\n  d: |-\n    text\n", ""),
        (("facts", "a"), None, "  a: no      # an answer\n", ""),
        (("facts", "a"), "ok", "a: no", "a: ok"),
        (("checkpoints", "screening"), ["A", "B"], "[A]", "[A, B]"),
    ],
)
def test_a_comment_stays_with_the_entry_below_it(place, value, old, new):
    assert with_value(SECTIONS, place, value) == SECTIONS.replace(old, new)


@pytest.mark.parametrize("bundled", bundled_protocols().values(), ids=str)
def test_a_bundled_protocol_changes_only_where_it_must(bundled):
    renumbered = bundled.source.replace(f"version: {bundled.version}\n", "version: 9\n")
    assert with_value(bundled.source, ("version",), "9") == renumbered
    question = {"code": "EX20", "kind": "exclusion", "title": "Gout", "wording": "Gout, ever."}
    lines = ndiff(bundled.source.splitlines(), with_question(bundled, None, question, ["screening"]).splitlines())
    removed = "".join(line for line in lines if line.startswith("- "))
    assert re.fullmatch(r"-   screening: \[[A-Z0-9, -]+\]", removed)


@pytest.mark.parametrize("tag", ["!!int", "!!bool", "!!timestamp", "!ours"])
def test_a_tag_is_no_obstacle(tag):
    assert read_yaml(with_value(f"id: {tag} T1\nversion: 1\n", ("version",), "2")) == {"id": "T1", "version": "2"}


def test_a_file_in_another_layout_is_still_edited_rightly():
    for text in (
        '{"id": "T1", "facts": {"a": "no"}}',
        "---\nid:    T1\nfacts:\n    a: no\n",
        "id:\xa0T1\nfacts:\n\xa0a: no",
    ):
        assert read_yaml(with_value(text, ("facts", "b"), "x")) == {"id": "T1", "facts": {"a": "no", "b": "x"}}


def test_what_an_alias_copied_is_not_changed_with_its_anchor():
    document = read_yaml(with_value(TEXT, ("base", "dose"), "6"))
    assert (document["base"]["dose"], document["copy"]["dose"]) == ("6", "5")


@quick()
@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=130))
def test_any_text_comes_back_as_it_was(text):
    assert read_yaml(written({"a": [{"b": text}]})) == {"a": [{"b": text}]}
    assert read_yaml(with_value(TEXT, ("criteria", 0, "rule"), text))["criteria"][0]["rule"] == text
