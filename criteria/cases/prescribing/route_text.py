"""A route in a prescriber's words."""

from criteria.catalog.facts import choice_key
from criteria.catalog.routes import ROUTES

_SPELLINGS = {"po": "oral", "口服": "oral", "intravenous": "iv", "静脉": "iv", "intramuscular": "im", "肌注": "im"}


def read_route(text: str) -> str | None:
    """One of `ROUTES`, or None unless every word is understood."""
    word = choice_key(text)
    return word if word in ROUTES else _SPELLINGS.get(word)
