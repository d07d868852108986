"""How trials and attempts are named on screen."""

from criteria.base.messages import tr
from screener.workspace import Workspace


def trial_names(workspace: Workspace) -> dict[str, str]:
    titles = {key: protocol.short_title for key, protocol in workspace.protocols.all().items()}
    return {key: key if title == key else f"{title} ({key})" for key, title in titles.items()}


def trial_filter_choices(workspace: Workspace) -> dict[str, str]:
    return {"": tr("All trials")} | {key: each.short_title for key, each in workspace.protocols.all().items()}


def attempt_name(number: str, attempt: int) -> str:
    return number if attempt == 1 else tr("{number}, attempt {attempt}", number=number, attempt=attempt)
