"""Changing one value in a YAML file, and leaving its comments and layout alone everywhere else."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from criteria.base.documents import line_of, read_yaml
from criteria.base.errors import InputError, Place

_WIDTH = 116


class _Dumper(yaml.SafeDumper):
    """Our reader takes every scalar as text, so only a null needs quotes to stay text."""

    yaml_implicit_resolvers: dict[Any, Any] = {}

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    style = "|" if "\n" in text else ">" if len(text) > 90 else None
    if text.lower() in ("", "~", "null", "<<") or re.search("[\x85\u2028\u2029]", text):
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


def _represent_mapping(dumper: _Dumper, mapping: dict[str, Any]) -> yaml.MappingNode:
    is_short = len(repr(mapping)) < 80 and all(
        isinstance(value, str) and "\n" not in value for value in mapping.values()
    )
    return dumper.represent_mapping("tag:yaml.org,2002:map", mapping, flow_style=is_short)


def _represent_list(dumper: _Dumper, items: list[Any]) -> yaml.SequenceNode:
    is_flat = all(isinstance(item, str) and len(item) < 60 for item in items)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_flat)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(dict, _represent_mapping)
_Dumper.add_representer(list, _represent_list)
_Dumper.add_representer(type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:str", "null"))


def written(value: Any, column: int = 0) -> str:
    """A mapping or a list of text, in block style."""
    dumper_options: dict[str, Any] = {"allow_unicode": True, "width": _WIDTH - column}
    node = _Dumper(None, sort_keys=False).represent_data(plain(value))  # type: ignore[arg-type]
    node.flow_style = False  # type: ignore[attr-defined]
    text: str = yaml.serialize(node, Dumper=_Dumper, **dumper_options).removesuffix("...\n")
    return "".join(" " * column * bool(line) + line + "\n" for line in text.removesuffix("\n").split("\n"))


def plain(value: Any) -> Any:
    """A copy in which no two places share a value, as those of an alias do."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list) else value


def value_at(document: Any, place: Place) -> Any:
    """None where there is nothing."""
    for step in place:
        if isinstance(document, dict):
            document = document.get(step)
        else:
            is_there = isinstance(document, list) and isinstance(step, int) and step < len(document)
            document = document[step] if is_there else None
    return document


def with_value(text: str, place: Place, value: Any, *, insert: bool = False) -> str:
    """None removes what is at `place`. With `insert`, a list makes room there."""
    document = read_yaml(text)
    wanted = plain(document)
    _put(wanted, place, value, insert)
    if wanted == document:
        return text
    # Lines are a poor guide to flow style and aliases, so each attempt is read back, and a wider one made if need be.
    for attempt in _splices(text.removesuffix("\n").split("\n"), document, wanted, place, insert):
        try:
            if read_yaml(attempt) == wanted:
                return attempt
        except InputError:
            continue
    return written(wanted)


def _put(holder: Any, place: Place, value: Any, insert: bool) -> None:
    step, *rest = place
    if rest:
        if not isinstance(value_at(holder, (step,)), dict | list):
            if value is None:
                return
            made: Any = [] if isinstance(rest[0], int) else {}
            if isinstance(holder, list):
                holder[int(step) : int(step) + 1] = [made]
            else:
                holder[step] = made
        _put(holder[step], tuple(rest), value, insert)
        if not holder[step]:
            del holder[step]
    elif isinstance(holder, list) and (insert or step == len(holder)):
        holder.insert(int(step), plain(value))
    elif value is not None:
        holder[step] = plain(value)
    elif isinstance(holder, list):
        del holder[int(step)]
    else:
        holder.pop(step, None)


def _splices(lines: list[str], document: Any, wanted: Any, place: Place, insert: bool) -> Iterator[str]:
    for depth in range(len(place), 0, -1):
        parent, step = place[: depth - 1], place[depth - 1]
        holder, new_holder = value_at(document, parent), value_at(wanted, parent)
        if not (isinstance(holder, dict | list) and holder and new_holder):
            continue
        steps: list[str | int] = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
        start, end, column = _extent(lines, line_of(document, (*parent, step if step in steps else steps[-1])) or 1)
        if step not in steps:
            start = end
        elif insert and depth == len(place):
            end = start
        value = value_at(new_holder, (step,)) if len(new_holder) >= len(holder) else None
        added = "" if value is None else written({step: value} if isinstance(holder, dict) else [value], column)
        yield "".join(f"{line}\n" for line in lines[:start]) + added + "".join(f"{line}\n" for line in lines[end:])


def _extent(lines: list[str], first_line: int) -> tuple[int, int, int]:
    """The lines of the entry that starts on a line, without the comments that lead up to the next, and its column."""
    start, end, column = first_line - 1, first_line, _indent(lines[first_line - 1])
    is_item = lines[start].lstrip().startswith("- ")
    for number in range(first_line, len(lines)):
        line = lines[number]
        if not line.strip() or (line.lstrip().startswith("#") and _indent(line) <= column):
            continue
        if _indent(line) < column or (_indent(line) == column and (is_item or not line.lstrip().startswith("- "))):
            break
        end = number + 1
    return start, end, column


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
