"""Reading and writing files of cases: YAML, JSON and JSON Lines."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from pathlib import Path

from criteria.base.documents import TooManyValues, filled_lines, located, read_json, read_yaml, split_yaml, write_yaml
from criteria.base.errors import InputError, inside
from criteria.base.messages import tr
from criteria.base.shapes import MAX_TEXT
from criteria.base.text_file import read_text
from criteria.cases.case import Case, read_case
from criteria.protocols.loading import bundled_protocol
from criteria.protocols.protocol import Protocol

MAX_CASES = 100_000
MAX_VALUES_OF_ALL_CASES = 4_000_000

ProtocolLookup = Callable[[str], Protocol]


@dataclass(frozen=True)
class UnreadableCase:
    """This takes the place of a case that has a fault, so that the other cases in its file are still decided."""

    id: str
    error: InputError


def read_cases(
    path: str | Path, protocol: Protocol | None, today: date, *, lookup: ProtocolLookup = bundled_protocol
) -> Iterator[Case | UnreadableCase]:
    """Every case in a file, in order. `protocol` replaces the one that a case names."""
    path = Path(path)
    return parse_cases(read_text(path), protocol, today, file=str(path), lookup=lookup)


def parse_cases(
    text: str, protocol: Protocol | None, today: date, *, file: str = "", lookup: ProtocolLookup = bundled_protocol
) -> Iterator[Case | UnreadableCase]:
    number = 0
    for number, (raw, line) in enumerate(_raw_cases(text, Path(file).suffix.lower()), 1):
        given_id = raw.get("id") if isinstance(raw, Mapping) else None
        name = given_id.strip()[:MAX_TEXT] if isinstance(given_id, str) and given_id.strip() else f"#{number}"
        try:
            with located(raw, file, line):
                if isinstance(raw, InputError):
                    raise raw
                case = read_case(raw, protocol or _named_protocol(raw, lookup), today)
        except InputError as error:
            yield UnreadableCase(name, error)
        else:
            yield case if case.id else replace(case, id=name)
    if not number:
        yield UnreadableCase("#1", InputError(tr("The file holds no case."), tr("Check that it was saved."), file=file))


def _named_protocol(raw: object, lookup: ProtocolLookup) -> Protocol:
    if not isinstance(raw, Mapping):
        raise InputError(tr("This is not a case."), tr("A case has keys such as `protocol:` and `facts:`."))
    with inside("protocol"):
        if not isinstance(name := raw.get("protocol"), str) or not name.strip():
            raise InputError(tr("The case names no protocol."), tr("Add `protocol:` with the trial's id."))
        return lookup(name)


def _raw_cases(text: str, suffix: str) -> Iterator[tuple[object, int | None]]:
    """Each case, or the error in its place, with its first line."""
    if text.count(",") + text.count("\n") > MAX_VALUES_OF_ALL_CASES:
        yield TooManyValues(MAX_VALUES_OF_ALL_CASES, None), None
        return
    head = [line for line, _ in islice(filled_lines(text), 2)]
    is_one_a_line = len(head) > 1 and all(line.startswith("{") and line.rstrip()[-1] == "}" for line in head)
    if suffix in (".jsonl", ".ndjson") and head and head[0].strip() in ("[", "{"):
        suffix = ".json"  # It is one JSON document spread over many lines, whatever its name says.
    if suffix in (".jsonl", ".ndjson") or is_one_a_line:
        read, parts = read_json, list(islice(filled_lines(text), MAX_CASES + 1))
    elif suffix == ".json":
        read, parts = read_json, [(text, 1)] if head else []
    else:
        read, parts = read_yaml, list(islice(split_yaml(text), MAX_CASES + 1))
    count = len(parts)
    for part, line in parts:
        try:
            document = read(part, line)
        except InputError as error:
            yield error, line
            if isinstance(error, TooManyValues):
                return
            document = None
        count += len(document) - 1 if isinstance(document, list) else 0
        if count > MAX_CASES:
            yield InputError(tr("There are more than 100,000 cases."), tr("Split the file into smaller ones.")), None
            return
        if isinstance(document, list):
            yield from ((item, None) for item in document)
        elif document is not None:
            yield document, None if suffix == ".json" and not is_one_a_line else line


def write_case(raw: Mapping[str, object]) -> str:
    return write_yaml(dict(raw))
