"""Everything that a user reads starts here, as a message: an English template and the values that fill it.

There are two ways to make one. `tr` gives the finished text at once, and is for what is shown now and then forgotten,
such as a button or an error. `msg` gives a `Message`, which is put into words only when `str` is called on it, and is
for what is stored or handed on, such as an explanation or a flag. A stored message can therefore be shown later in
another language, and nothing depends on the words that it had when it was made.

    >>> clears = msg("{drug} clears on {day}.", drug=capitalized("prednisone"), day=date(2026, 6, 25))
    >>> str(clears)
    'Prednisone clears on 25-Jun-2026.'
    >>> Message.from_raw(clears.as_raw()) == clears
    True

A template is a literal, so that Babel can extract it, and a whole sentence or label, so that a translator can reorder
it. A value is a date, a whole number, another message, or text that reads the same in every language, such as a figure
or what a user typed. Values are never read as templates.
"""

import gettext
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, time
from functools import cache
from pathlib import Path
from typing import Any, Literal

from criteria.base.dates import PartialDate, show_day


@cache
def _translations() -> gettext.NullTranslations:
    return gettext.translation("screener", Path(__file__).parents[1] / "locale", fallback=True)


class Message:
    """Words that have not been chosen yet. Two messages are equal if their templates and values are."""

    __slots__ = ()

    def __bool__(self) -> bool:
        """False if it says nothing. That is known without putting it into words."""
        return True

    def as_raw(self) -> Any:
        """As JSON holds it."""
        raise NotImplementedError

    def with_text(self, change: Callable[[str], str]) -> "Message":
        """The same message with `change` applied to all plain text in it, which is where a user's typing can be."""
        raise NotImplementedError

    @staticmethod
    def from_raw(raw: Any) -> "Message":
        """Plain text, which is what format 1 stored, comes back as a message that says just that."""
        value = raw if isinstance(raw, Message) else _read_value(raw)
        return value if isinstance(value, Message) else verbatim(_shown(value))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> Any:
        """Lets a pydantic model have a field of this type. The import is late so that the sign-in screen is quick."""
        from pydantic_core import core_schema

        writer = core_schema.plain_serializer_function_ser_schema(lambda message: message.as_raw())
        return core_schema.no_info_plain_validator_function(cls.from_raw, serialization=writer)


MessageValue = Message | str | int | date | PartialDate
Separator = Literal["and", "or", "comma", "semicolon", "space"]


def tr(template: str, /, **values: object) -> str:
    return _filled(_translations().gettext(template), values)


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """`count` chooses the form, and fills `{count}`."""
    return _filled(_translations().ngettext(singular, plural, count), {"count": count, **values})


def msg(template: str, /, **values: MessageValue) -> Message:
    return _Template(template, "", values)


def msgn(singular: str, plural: str, count: int, /, **values: MessageValue) -> Message:
    """`count` chooses the form, and fills `{count}`."""
    return _Template(singular, plural, {"count": count, **values})


def data_text(text: str) -> Message:
    """Wording that comes from the catalog or a protocol, such as a fact's label. It is translated, but not filled."""
    return _DataText(text)


def verbatim(text: str) -> Message:
    """Text that is never translated, for a place that takes only a message."""
    return _Verbatim(text)


def joined(separator: Separator, items: Iterable[MessageValue | None]) -> Message:
    """A list, or with "space" a run of sentences. Items that are None or say nothing are left out."""
    kept = tuple([item for item in items if item or type(item) is int])
    return kept[0] if len(kept) == 1 and isinstance(kept[0], Message) else _Series(separator, kept)


def listed(items: Iterable[MessageValue]) -> Message:
    """As in "a, b and c", with each item once."""
    return joined("and", dict.fromkeys(items))


def either_of(items: Iterable[MessageValue]) -> Message:
    return joined("or", items)


def capitalized(text: Message | str) -> Message:
    """For the start of a sentence. A name such as aPTT is left alone."""
    return _Recased("capital", text)


def in_sentence(label: Message | str) -> Message:
    """A label as it reads inside a sentence: "Creatinine" loses its capital, and "ALT" keeps all three."""
    return _Recased("inline", label)


# Nothing ever changes a message. These classes are not frozen only because a frozen dataclass is far slower to
# make, and one assessment's explanations hold hundreds of them.
@dataclass(slots=True)
class _Template(Message):
    key: str
    plural: str
    values: Mapping[str, MessageValue]

    def __hash__(self) -> int:
        return hash((self.key, frozenset(self.values.items())))

    def __str__(self) -> str:
        if not self.plural:
            return _filled(_translations().gettext(self.key), self.values)
        count = self.values["count"]
        assert isinstance(count, int)
        return _filled(_translations().ngettext(self.key, self.plural, count), self.values)

    def as_raw(self) -> Any:
        raw: dict[str, Any] = {"key": self.key, "plural": self.plural} if self.plural else {"key": self.key}
        return raw | {"values": {name: _raw(each) for name, each in self.values.items()}} if self.values else raw

    def with_text(self, change: Callable[[str], str]) -> Message:
        return _Template(self.key, self.plural, {name: _changed(each, change) for name, each in self.values.items()})


@dataclass(slots=True, unsafe_hash=True)
class _DataText(Message):
    text: str

    def __bool__(self) -> bool:
        return bool(self.text)

    def __str__(self) -> str:
        # To gettext, the empty text is the key of the translation's own header.
        return self.text and _translations().gettext(self.text)

    def as_raw(self) -> Any:
        return {"text": self.text}

    def with_text(self, change: Callable[[str], str]) -> Message:
        return self


@dataclass(slots=True, unsafe_hash=True)
class _Verbatim(Message):
    text: str

    def __bool__(self) -> bool:
        return bool(self.text)

    def __str__(self) -> str:
        return self.text

    def as_raw(self) -> Any:
        return self.text

    def with_text(self, change: Callable[[str], str]) -> Message:
        return _Verbatim(change(self.text))


@dataclass(slots=True, unsafe_hash=True)
class _Series(Message):
    separator: Separator
    items: tuple[MessageValue, ...]

    def __bool__(self) -> bool:
        return bool(self.items)

    def __str__(self) -> str:
        texts = list(filter(None, map(_shown, self.items)))
        if self.separator == "space":
            return " ".join(texts)
        if self.separator == "semicolon":
            return "; ".join(texts)
        if self.separator == "comma" or len(texts) < 2:
            return ", ".join(texts)
        if self.separator == "and":
            return tr("{some} and {last}", some=", ".join(texts[:-1]), last=texts[-1])
        return tr("{some} or {last}", some=", ".join(texts[:-1]), last=texts[-1])

    def as_raw(self) -> Any:
        return {"join": self.separator, "items": [_raw(item) for item in self.items]}

    def with_text(self, change: Callable[[str], str]) -> Message:
        return _Series(self.separator, tuple(_changed(item, change) for item in self.items))


@dataclass(slots=True, unsafe_hash=True)
class _Recased(Message):
    case: Literal["capital", "inline"]
    text: MessageValue

    def __bool__(self) -> bool:
        return bool(self.text)

    def __str__(self) -> str:
        text = _shown(self.text)
        if self.case == "capital":
            return text if text[1:2].isupper() else text[:1].upper() + text[1:]
        first_word = text.partition(" ")[0]
        return text[:1].lower() + text[1:] if first_word[1:].islower() and first_word.isalpha() else text

    def as_raw(self) -> Any:
        return {"case": self.case, "of": _raw(self.text)}

    def with_text(self, change: Callable[[str], str]) -> Message:
        return _Recased(self.case, _changed(self.text, change))


def _changed(value: MessageValue, change: Callable[[str], str]) -> MessageValue:
    if isinstance(value, Message):
        return value.with_text(change)
    return change(value) if isinstance(value, str) else value


def _filled(template: str, values: Mapping[str, object]) -> str:
    if date in map(type, values.values()):
        values = {name: show_day(value) if type(value) is date else value for name, value in values.items()}
    return template.format_map(values) if values else template


def _shown(value: MessageValue) -> str:
    return show_day(value) if isinstance(value, date) else str(value)


def _raw(value: MessageValue) -> Any:
    match value:
        case str() | int():
            return value
        case Message():
            return value.as_raw()
        case date():
            return {"day": value.isoformat()}
        case PartialDate():
            return {"days": [part.isoformat() for part in (value.first, value.last, value.time) if part is not None]}


def _read_value(raw: Any) -> MessageValue:
    match raw:
        case str() | int():
            return raw
        case {"key": str(key)}:
            values = {name: _read_value(each) for name, each in raw.get("values", {}).items()}
            return _Template(key, raw.get("plural", ""), values)
        case {"text": str(text)}:
            return _DataText(text)
        case {"join": separator, "items": list(items)}:
            return _Series(separator, tuple(map(_read_value, items)))
        case {"case": case, "of": text}:
            return _Recased(case, _read_value(text))
        case {"day": str(day)}:
            return date.fromisoformat(day)
        case {"days": [str(first), str(last), *clock]}:
            return PartialDate(date.fromisoformat(first), date.fromisoformat(last), *map(time.fromisoformat, clock))
    raise ValueError("This is not a stored message.")
