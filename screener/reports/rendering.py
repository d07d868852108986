"""Filling in the HTML templates. Every value is escaped, so whatever a user typed stays plain text.

A template calls `tr` with a literal, just as Python code does, and Babel extracts it from there. Wording that comes
from the catalog or a protocol is translated by the filter `data`.
"""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from criteria.base import messages


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(tr=messages.tr)
    environment.filters.update(lines=_lines, data=messages.data_text, in_sentence=messages.in_sentence)
    return environment


def _lines(text: object) -> Markup:
    return Markup("<br>").join(str(text).splitlines())
