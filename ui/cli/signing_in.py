"""Opening a workspace from the command line."""

import os
import sys
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.errors import NoWorkspace
from ui.cli import console

if TYPE_CHECKING:
    from screener.workspace import Workspace

PASSWORD_VARIABLE = "SCREENER_PASSWORD"


def open_workspace(folder: Path | None, user: str | None) -> "Workspace":
    return sign_in(*ask_credentials(folder, user))


def sign_in(folder: Path, login: str, password: str) -> "Workspace":
    from screener.workspace import Workspace

    workspace = Workspace.open(folder, login, password)
    for warning in workspace.warnings.current():
        console.complain(tr("Warning: {text}", text=warning.text))
    return workspace


def ask_credentials(folder: Path | None, user: str | None) -> tuple[Path, str, str]:
    """Returns the arguments for `sign_in`."""
    from screener.store.folder import default_folder, look_into

    folder = folder or default_folder()
    if (found := look_into(folder)) is None:
        raise InputError(str(NoWorkspace()), file=str(folder))
    if user is None and len(found.logins) != 1:
        fix = tr("Add --user with one of: {names}.", names=", ".join(found.logins))
        raise InputError(tr("The workspace has several accounts."), fix, file=str(folder))
    login = found.logins[0] if user is None else user
    return folder, login, ask_secret(tr("Password for {user}: ", user=login))


def ask_secret(prompt: str) -> str:
    if secret := os.environ.get(PASSWORD_VARIABLE):
        return secret
    if not (sys.stdin and sys.stdin.isatty()):
        fix = tr("Set {variable}, or run this in a terminal.", variable=PASSWORD_VARIABLE)
        raise InputError(tr("There is no terminal to ask for the password on."), fix)
    try:
        return getpass(prompt)
    except EOFError:
        raise InputError(tr("No password was given."), tr("Run the command again and type it.")) from None
