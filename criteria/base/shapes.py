"""Checking which keys a file has, and what kind of value each holds.

A *shape* is a pydantic model of one mapping in a file. It checks structure only: its values are still text, and other
code reads what they mean. `shaped` applies one, and rewords pydantic's errors for someone who is not a programmer.
"""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import tr

MAX_TEXT = 4000


def _as_text(value: object) -> object:
    """Files give only text, but JSON has booleans, and a script may pass Python's own values."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float | date):
        return str(value)
    return "" if value is None else value.strip() if isinstance(value, str) else value


def _storable(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise ValueError(tr("The text is longer than 4,000 characters. Shorten it."))
    if not text.isascii() and text.encode(errors="replace").decode() != text:
        raise ValueError(tr("The text holds half of a character. Retype it."))
    return text


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_as_text), AfterValidator(_storable)]
Texts = Annotated[list[Text], BeforeValidator(_as_list)]


class Shape(BaseModel):
    """An unknown key is an error, because it is usually a misspelled one. A key with no value counts as absent."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys_without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given:
            if key not in known:
                raise PydanticCustomError("unknown_key", "", {"key": str(key), "fix": suggestion(str(key), known)})
        return {key: value for key, value in given.items() if value is not None and value != ""}


AnyShape = TypeVar("AnyShape", bound=Shape)


def shaped(shape: type[AnyShape], given: object) -> AnyShape:
    try:
        return shape.model_validate(given)
    except ValidationError as failure:
        raise _in_our_words(failure.errors()[0]) from None


def unknown_key(key: str, fix: str, *place: str | int) -> InputError:
    return InputError(tr("The key {key} is not known.", key=quoted(key)), fix, place=(*place, key))


def _in_our_words(error: ErrorDetails) -> InputError:
    place, kind, context = tuple(error["loc"]), error["type"], error.get("ctx", {})
    if kind == "unknown_key":
        return unknown_key(context["key"], context["fix"], *place)
    if kind == "missing":
        return InputError(tr("This is required."), tr("Add `{key}:` with its value.", key=place[-1]), place=place)
    if kind == "value_error":
        return InputError(str(context["error"]), place=place)
    if kind in ("model_type", "dict_type"):
        return InputError(tr("Keys with values are expected here."), tr("Write lines of `key: value`."), place=place)
    if kind == "list_type":
        return InputError(tr("A list is expected here."), tr("Start each item with `- `."), place=place)
    if kind == "string_type":
        return InputError(tr("A single value is expected here."), tr("Remove the list or braces."), place=place)
    return InputError(tr("{text} is not allowed here.", text=quoted(error["input"])), f"{error['msg']}.", place=place)
