"""Practice workspaces for tests. The real one takes seconds to build, so it is built once a run and copied."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from criteria.base.documents import read_yaml
from criteria.cases.case import read_case
from screener.practice import PASSWORD, open_practice
from screener.practice.script import dated
from screener.record.terms import Outcome


@cache
def _built():
    kept = TemporaryDirectory(ignore_cleanup_errors=True)
    open_practice(Path(kept.name)).close()
    return kept


def practice_copy(folder):
    """With the published flows."""
    shutil.copytree(_built().name, folder, dirs_exist_ok=True)
    return open_practice(folder)


def small_practice(folder):
    """With the practice accounts, and only the candidates of six_patients.yaml."""
    workspace = open_practice(folder, candidates=0)
    text = Path(__file__).with_name("six_patients.yaml").read_text(encoding="utf-8")
    with workspace.transaction():
        for each in dated(read_yaml(text)["candidates"], workspace.today):
            protocol = workspace.protocols.get(each["case"]["protocol"])
            attempt_id = workspace.candidates.open_from_case(
                read_case({"as_of": workspace.today.isoformat(), **each["case"]}, protocol, workspace.today),
                name=each["name"],
                hospital_number=each["hospital_number"],
                consent_form_version=each.get("consent_form", ""),
            ).attempt_id
            if "signed" in each:
                workspace.decisions.sign(attempt_id, "screening", Outcome(each["signed"]), PASSWORD)
            if "closed" in each:
                workspace.closures.close(attempt_id, each["closed"])
    return workspace
