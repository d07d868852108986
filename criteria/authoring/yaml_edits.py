"""Changing values in a YAML file while keeping its comments and layout.

An edit is made on plain mappings and lists, which is cheap. Only when its text is asked for is the file read with
ruamel.yaml, whose round trip keeps comments and quoting, and brought into line with them.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import CommentMark, YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, FoldedScalarString, LiteralScalarString
from ruamel.yaml.tokens import CommentToken

from criteria.base.documents import read_yaml
from criteria.base.errors import InputError, Place

# ruamel.yaml keeps four slots of comments for each entry of a mapping or list. These are the ones that are used here.
_ABOVE, _AFTER_ITEM, _AFTER_VALUE = 1, 0, 2


class YamlEdit:
    def __init__(self, text: str) -> None:
        self._text, self._before = text, read_yaml(text)
        self.document = plain(self._before)

    def get(self, *place: str | int) -> Any:
        return value_at(self.document, place)

    def set(self, place: Place, value: Any) -> None:
        """None removes what is at `place`, and also any mapping or list that this leaves empty."""
        _put(self.document, place, value)

    def update(self, place: Place, fields: Mapping[str, Any]) -> None:
        """Set several keys of one mapping. An empty value removes its key, and keys that are not named stay."""
        for key, value in fields.items():
            if (value or None) != self.get(*place, key):
                self.set((*place, key), value or None)

    def text(self, *, keep_layout: bool = True) -> str:
        """Whatever the file is like, the result holds exactly `document`. If need be, that costs it its layout."""
        if self.document == self._before:
            return self._text
        if not keep_layout:
            return json.dumps(self.document, ensure_ascii=False)  # JSON is YAML too, and far quicker to write.
        # ruamel.yaml refuses a few files that `read_yaml` takes, such as one with a tag that does not fit its value.
        with suppress(YAMLError, ValueError, KeyError):
            dash = re.search(r"^\w+:.*\n( *)- ", self._text, re.MULTILINE)
            yaml = _yaml(list_indent=len(dash[1]) if dash else 2)
            tree = yaml.load(self._text)
            unedited = _dumped(yaml, tree)
            closing_comments = _move_comments_down(tree)
            edited = _dumped(yaml, _updated(tree, plain(self._before), self.document)) + closing_comments
            for attempt in (_wrapped_as(self._text, unedited, edited), edited):
                with suppress(InputError):
                    if read_yaml(attempt) == self.document:
                        return attempt
        return written(self.document)


def with_value(text: str, place: Place, value: Any) -> str:
    edit = YamlEdit(text)
    edit.set(place, value)
    return edit.text()


def written(document: dict[str, Any]) -> str:
    """A new file, or a part of one."""
    tree = _styled(document)
    tree.fa.set_block_style()
    return _dumped(_yaml(), tree)


def plain(value: Any) -> Any:
    """A copy in which no two places share a value, as an anchor and its alias do."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list) else value


def value_at(document: Any, place: Place) -> Any:
    """This gives None where there is nothing."""
    for step in place:
        if isinstance(document, dict):
            document = document.get(step)
        else:
            is_there = isinstance(document, list) and isinstance(step, int) and step < len(document)
            document = document[step] if is_there else None
    return document


def _put(holder: Any, place: Place, value: Any) -> None:
    step, rest = place[0], place[1:]
    if rest:
        inner = value_at(holder, (step,))
        if not isinstance(inner, dict | list):
            if value is None:
                return
            inner = [] if isinstance(rest[0], int) else {}
        _put(inner, rest, value)
        value = inner or None
    if isinstance(holder, list):
        holder[int(step) : int(step) + 1] = [] if value is None else [plain(value)]
    elif value is None:
        holder.pop(step, None)
    else:
        holder[step] = plain(value)


class _TextResolver(VersionedResolver):
    """As in `read_yaml`, every scalar but a null is text, so `no`, `1.10` and `010` are written back as they were."""

    @property
    def versioned_resolver(self) -> Any:
        usual = super().versioned_resolver.items()
        return {first: [each for each in tags if each[0].endswith((":null", ":merge"))] for first, tags in usual}


def _yaml(list_indent: int = 2) -> YAML:
    yaml = YAML()
    yaml.Resolver, yaml.preserve_quotes, yaml.width = _TextResolver, True, 120
    yaml.indent(mapping=2, sequence=list_indent + 2, offset=list_indent)
    return yaml


def _dumped(yaml: YAML, tree: Any) -> str:
    yaml.dump(tree, stream := StringIO())
    return stream.getvalue()


def _styled(value: Any) -> Any:
    """A new value as a person would lay it out: short collections on one line, and long text as a block."""
    if isinstance(value, dict | list):
        tree = CommentedMap(value) if isinstance(value, dict) else CommentedSeq(value)
        entries = dict(value) if isinstance(value, dict) else dict(enumerate(value))
        for key, each in entries.items():
            tree[key] = _styled(each)
        is_flat = all(isinstance(each, str) and len(each) < 60 and "\n" not in each for each in entries.values())
        if is_flat and (isinstance(value, list) or len(repr(value)) < 80):
            tree.fa.set_flow_style()
        return tree
    if not isinstance(value, str):
        return value
    if all(line.isprintable() for line in value.split("\n")) and value == value.strip():
        if "\n" in value:
            return LiteralScalarString(value)
        if len(value) > 90:
            return FoldedScalarString(value)
        if not re.search("[?:]", value):
            return value
    return DoubleQuotedScalarString(value)


def _is_block(tree: Any) -> bool:
    return isinstance(tree, CommentedMap | CommentedSeq) and not tree.fa.flow_style()


def _move_comments_down(tree: Any) -> str:
    """Tie each comment line to the entry below it, and return the lines that have none.

    ruamel.yaml ties most of them to the value above. Changing that value would lose them, and a new last criterion
    would come out under the comment that introduces the next section.
    """
    lines, is_mapping = "", isinstance(tree, dict)
    slot = _AFTER_VALUE if is_mapping else _AFTER_ITEM
    for key, value in tree.non_merged_items() if is_mapping else enumerate(tree):
        slots = tree.ca.items.setdefault(key, [None, None, None, None])
        if lines:
            slots[_ABOVE] = [CommentToken(lines, CommentMark(0)), *(slots[_ABOVE] or ())]
        lines = _move_comments_down(value) if _is_block(value) else ""
        if (token := slots[slot]) and isinstance(value, FoldedScalarString | LiteralScalarString):
            lines, slots[slot] = token.value.rjust(token.column + len(token.value)), None
        elif token and not _is_block(value):
            same_line, _, lines = token.value.partition("\n")
            token.value = same_line + "\n"
    return lines


def _updated(tree: Any, old: Any, new: Any) -> Any:
    """`tree` holds `old`. Make it hold `new`, touching as little of it as possible."""
    if old == new:
        return tree
    # What an alias shares is replaced rather than changed, so that the other places keep their values.
    is_own = isinstance(tree, CommentedMap | CommentedSeq) and not (tree.anchor.value or getattr(tree, "merge", None))
    if is_own and isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - new.keys():
            del tree[key]
        for index, (key, value) in enumerate(new.items()):
            if key not in old or value != old[key]:
                # Assigning to the key would give new text the style of the old, however short or long it is.
                tree.insert(index, key, _updated(tree.pop(key, None), old.get(key), value))
        return tree
    if is_own and isinstance(old, list) and isinstance(new, list):
        while len(tree) != len(new):
            # An item was added or removed where the two lists first differ.
            differing = (place for place, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
            index = next(differing, min(len(old), len(new)))
            if len(tree) > len(new):
                del tree[index], old[index]
            else:
                tree.insert(index, _styled(new[index]))
                old.insert(index, new[index])
        for index, value in enumerate(new):
            tree[index] = _updated(tree[index], old[index], value)
        return tree
    return _styled(new)


def _wrapped_as(original: str, unedited: str, edited: str) -> str:
    """A round trip wraps long lines in its own way. Give back their first form to those that the edit left alone."""
    theirs, ours = unedited.splitlines(keepends=True), original.splitlines(keepends=True)
    for tag, start, end, our_start, our_end in SequenceMatcher(None, theirs, ours).get_opcodes():
        if tag == "replace":
            edited = edited.replace("".join(["\n", *theirs[start:end]]), "".join(["\n", *ours[our_start:our_end]]), 1)
    return edited
