import pytest
from hypothesis import given
from hypothesis import strategies as st

from criteria.authoring.yaml_edits import value_at, with_value, written
from criteria.base.documents import read_yaml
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
    edited = with_value(TEXT, ("criteria", 1), {"code": "C"}, insert=True)
    assert [each["code"] for each in read_yaml(edited)["criteria"]] == ["A", "C", "B"]
    assert with_value(edited, ("criteria", 1), None) == TEXT


def test_what_an_alias_copied_is_not_changed_with_its_anchor():
    document = read_yaml(with_value(TEXT, ("base", "dose"), "6"))
    assert (document["base"]["dose"], document["copy"]["dose"]) == ("6", "5")


@quick()
@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=130))
def test_any_text_comes_back_as_it_was(text):
    assert read_yaml(written({"a": [{"b": text}]})) == {"a": [{"b": text}]}
    assert read_yaml(with_value(TEXT, ("criteria", 0, "rule"), text))["criteria"][0]["rule"] == text
