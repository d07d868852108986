"""A site that began with version 1 of the lupus protocol: the real workspace that format 1 stored."""

import shutil
from pathlib import Path

from tests.released.reading import last_days_clock
from tests.screener.clinic import LUPUS, open_as

STORED = Path(__file__).parent / "released" / "format-1" / "workspace"
IN05, EX04 = BOTH = ("IN05@2", "EX04@2")


def open_earlier_site(folder, clock=None):
    return open_as(shutil.copytree(STORED, folder), clock or last_days_clock())


def take(workspace, *keys):
    return workspace.amendments.take_changes(LUPUS, keys, seen=workspace.amendments.offer(LUPUS).base.digest)


def activate(workspace, on=None):
    seen = workspace.amendments.drafts()[LUPUS].revision
    workspace.amendments.activate(LUPUS, on or workspace.today, "Approved", seen=seen)
    return workspace.protocols.versions(LUPUS)[-1].protocol
