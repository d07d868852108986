"""What a login and a password must be. The sign-in screen imports this, so it must not import the database."""

import unicodedata

from criteria.base.messages import tr
from screener.base.errors import Refused

SHORTEST_PASSWORD = 8


def plain_login(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).casefold().split())


def require_usable_password(password: str) -> None:
    if len(password) < SHORTEST_PASSWORD:
        raise Refused(tr("A password needs at least {shortest} characters.", shortest=SHORTEST_PASSWORD))
