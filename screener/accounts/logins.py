"""What a login and a password must be. Light to import, so that the login screen is quick."""

import unicodedata

from criteria.base.messages import tr
from screener.base.errors import Refused

SHORTEST_PASSWORD = 8


def plain_login(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).casefold().split())


def require_usable_password(password: str) -> None:
    if len(password) < SHORTEST_PASSWORD:
        raise Refused(tr("A password needs at least {count} characters.", count=SHORTEST_PASSWORD))
