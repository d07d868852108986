"""Reading YAML and JSON as mappings, lists and text.

The usual parsers guess at types, so that `no` becomes a boolean, `1.10` a float, `010` an octal and the titer `1:20` a
number of minutes. Here every scalar stays text until the code that knows its meaning reads it. Mappings and lists from
YAML remember the line of each entry, so that an error can name it. Files come from outside, so their size and depth are
limited while they are being read.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, pairwise
from typing import Any, NamedTuple

import yaml

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr

MAX_DEPTH = 32
MAX_ALIASED_VALUES = 100_000
# A value takes about a hundred bytes of memory however short it is, so a limit on the file's size is not enough.
MAX_YAML_VALUES = 1_000_000
MAX_JSON_VALUES = 2_000_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_DOCUMENT_START = re.compile(r"^(?=---(?:\s|$))", re.MULTILINE)
_NO_BREAK_LAYOUT = re.compile(r"^(?:\xa0|[ -]*+\w++:\xa0)", re.MULTILINE)
_PREAMBLE = re.compile(r"(?:[ \t]*+(?:#.*+|%.*+)?\n)*+")
_FILLED_LINE = re.compile(r"\S.*")


class TooManyValues(InputError):
    def __init__(self, most: int, line: int | None) -> None:
        cause = tr("There are more than {count:,} values here.", count=most)
        super().__init__(cause, tr("Split the file into smaller ones."), line=line)


class _Mapping(dict[str, Any]):
    __slots__ = ("lines",)

    def __init__(self) -> None:
        self.lines: dict[str | int, int] = {}


class _List(list[Any]):
    __slots__ = ("lines",)

    def __init__(self) -> None:
        self.lines: dict[str | int, int] = {}


@contextmanager
def located(document: object, file: str, first_line: int | None = None) -> Iterator[None]:
    """Give any error raised within its file, and the line of its place in `document`."""
    try:
        yield
    except InputError as error:
        if not error.file:
            error.file = file
            error.line = error.line or line_of(document, error.place) or first_line
        raise


def line_of(node: Any, place: tuple[str | int, ...]) -> int | None:
    """The line of the entry at `place`, or of the nearest entry above it that exists."""
    line = None
    for step in place:
        if step not in getattr(node, "lines", {}):
            break
        line, node = node.lines[step], node[step]
    return line


def split_yaml(text: str) -> Iterator[tuple[str, int]]:
    """Each document with the number of its first line. They are parsed apart, so a broken one spoils no other."""
    line = 1
    starts = (found.start() for found in _DOCUMENT_START.finditer(text))
    for start, end in pairwise(chain([0], starts, [len(text)])):
        if not _PREAMBLE.fullmatch(text, start, end):
            yield text[start:end], line
        line += text.count("\n", start, end)


def filled_lines(text: str) -> Iterator[tuple[str, int]]:
    """Each line that holds anything, with its number. They are made one at a time, since there may be millions."""
    line, counted_to = 1, 0
    for found in _FILLED_LINE.finditer(text):
        line, counted_to = line + text.count("\n", counted_to, found.start()), found.start()
        yield found[0], line


def check_json_size(text: str, line: int | None = None) -> None:
    """Every value but the first follows a comma or a bracket, so values can be counted before any is built."""
    if len(text) > MAX_JSON_VALUES and sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise TooManyValues(MAX_JSON_VALUES, line)


def read_yaml(text: str, first_line: int = 1) -> Any:
    if len(text) > MAX_JSON_VALUES and text.count(",") + text.count("\n") > MAX_JSON_VALUES:
        # The reader would come to the same answer, but only after several seconds.
        raise TooManyValues(MAX_YAML_VALUES, first_line)
    try:
        return _YamlReader(yaml.parse(_with_plain_spaces(text), Loader=_LOADER), first_line).read()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + first_line if error.problem_mark else first_line
        # libyaml looks ahead, so on a long run of brackets it meets its own limit before we meet ours.
        if "nesting depth" in (error.problem or ""):
            raise _too_deep(line) from None
        cause = tr("This is not valid YAML: {problem}.", problem=error.problem)
        if error.problem_mark and "cannot start any token" in (error.problem or ""):
            lines = text.split("\n", error.problem_mark.line + 1)
            found = "".join(lines[error.problem_mark.line :][:1])[error.problem_mark.column :][:1]
            cause = tr("This is not valid YAML: a value cannot start with {char}.", char=quoted(found))
            if found == "\t":
                cause = tr("This is not valid YAML: a value cannot start with a tab.")
        raise InputError(
            cause,
            tr("Check the indentation (spaces, not tabs), and put quotes around values that start with % or >."),
            line=line,
        ) from None
    except (yaml.YAMLError, UnicodeError):
        cause = tr("The text holds a character that YAML does not allow.")
        raise InputError(cause, tr("Save it as plain UTF-8 text."), line=first_line) from None


def _with_plain_spaces(text: str) -> str:
    """Word and mail programs turn spaces into no-break spaces, which YAML takes for letters.

    They are turned back only if they are used for indentation or after a key, since a value may hold them on purpose.
    """
    return text.replace("\xa0", " ") if "\xa0" in text and _NO_BREAK_LAYOUT.search(text) else text


class _Anchored(NamedTuple):
    """A value that aliases may repeat, with what each repeat adds to the document's size and depth."""

    value: Any
    size: int
    height: int


class _YamlReader:
    """Builds values from the parser's events, so that limits apply before anything large exists."""

    def __init__(self, events: Iterator[Any], first_line: int):
        self._events = events
        self._first_line = first_line
        self._anchors: dict[str, _Anchored] = {}
        self._values = 0
        self._aliased_values = 0
        self._deepest = 0

    def read(self) -> Any:
        documents = [
            self._value(next(self._events), 1) for event in self._events if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [document for document in documents if document is not None]
        if len(documents) > 1:
            raise InputError(tr("There is more than one document here."), tr("Remove the `---` line."))
        return documents[0] if documents else None

    def _line(self, event: Any) -> int:
        return int(event.start_mark.line) + self._first_line

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        values_before, deepest_before, self._deepest = self._values, self._deepest, depth - 1
        self._values += 1
        if self._values > MAX_YAML_VALUES:
            raise TooManyValues(MAX_YAML_VALUES, self._first_line)
        if isinstance(event, yaml.ScalarEvent):
            value: Any = None if not event.style and event.value in _NULLS else event.value
        else:
            self._reach(depth, event)
            value = self._mapping(depth) if isinstance(event, yaml.MappingStartEvent) else self._list(depth)
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value, self._values - values_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _reach(self, depth: int, event: Any) -> None:
        if depth > MAX_DEPTH:
            raise _too_deep(self._line(event))
        self._deepest = max(self._deepest, depth)

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            cause = tr("The alias {name} refers to nothing before it.", name=quoted(event.anchor))
            raise InputError(cause, tr("Define it first with &."), line=self._line(event))
        value, size, height = self._anchors[event.anchor]
        self._reach(depth + height, event)
        self._values += size
        self._aliased_values += size
        if self._aliased_values > MAX_ALIASED_VALUES:
            cause = tr("The aliases expand to more than 100,000 values.")
            raise InputError(cause, tr("Write the values out instead."), line=self._line(event))
        return value

    def _list(self, depth: int) -> _List:
        items = _List()
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.lines[len(items)] = self._line(event)
            items.append(self._value(event, depth + 1))
        return items

    def _mapping(self, depth: int) -> _Mapping:
        mapping, merged = _Mapping(), []
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key, line = self._value(event, depth + 1), self._line(event)
            value = self._value(next(self._events), depth + 1)
            if not isinstance(key, str):
                raise InputError(tr("A key must be a word."), tr("Write it as `key: value`."), line=line)
            if key == "<<" and isinstance(value, dict):
                merged.append(value)
            elif key in mapping:
                raise _given_twice(key, line)
            else:
                mapping[key], mapping.lines[key] = value, line
        for defaults in merged:
            mapping.update(defaults | mapping)
        return mapping


def read_json(text: str, first_line: int = 1) -> Any:
    check_json_size(text, first_line)
    try:
        value = json.loads(text, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_json_object)
    except json.JSONDecodeError as error:
        raise InputError(
            tr("This is not valid JSON: {problem} (column {column}).", problem=error.msg, column=error.colno),
            tr("Check the quotes and brackets, and that no comma follows the last item."),
            line=error.lineno + first_line - 1,
        ) from None
    except RecursionError:
        raise _too_deep(first_line) from None
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        holders = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        if not holders:
            return value
        level = [item for holder in holders for item in holder]
    raise _too_deep(first_line)


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise _given_twice(key, None)
        mapping[key] = value
    return mapping


def _too_deep(line: int) -> InputError:
    return InputError(tr("The nesting is deeper than 32 levels."), tr("Flatten it."), line=line)


def _given_twice(key: str, line: int | None) -> InputError:
    cause = tr("The key {key} is given twice.", key=quoted(key))
    return InputError(cause, tr("Keep one; repeats of a result go in a list."), line=line)


def write_yaml(document: object) -> str:
    return yaml.safe_dump(document, allow_unicode=True, sort_keys=False, default_flow_style=None, width=120)
