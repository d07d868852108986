"""What can be known of a workspace before signing in. It imports little, so that the sign-in screen opens quickly."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from screener.store.keys import KeyFile
from screener.store.layout import holds_workspace


@dataclass(frozen=True)
class FolderView:
    logins: tuple[str, ...]
    is_practice: bool


def default_folder() -> Path:
    return user_data_path("Screener", appauthor=False) / "workspace"


def practice_folder() -> Path:
    return default_folder().with_name("practice")


def look_into(folder: Path) -> FolderView | None:
    """None if the folder has no workspace yet."""
    if not holds_workspace(folder):
        return None
    keys = KeyFile.read(folder)
    return FolderView(tuple(sorted({slot.login for slot in keys.slots if slot.login})), keys.practice)
