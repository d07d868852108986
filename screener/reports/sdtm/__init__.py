"""A trial's screening as CDISC SDTM datasets, in Dataset-JSON. Their words are CDISC's, and are never translated."""

import os.path
import re
from datetime import date
from pathlib import Path

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.errors import file_errors
from screener.base.progress import Progress, counted, unwatched
from screener.reports.report import as_of
from screener.reports.sdtm.criteria_names import CriteriaNames
from screener.reports.sdtm.dataset_json import dataset_json
from screener.reports.sdtm.domains import Study, demographics, disposition, not_met, trial_criteria
from screener.store.saving import check_target, save_report
from screener.workspace import Workspace

FILES = ("ti.json", "ie.json", "dm.json", "ds.json")


def export_sdtm(
    workspace: Workspace,
    protocol_id: str,
    folder: Path,
    *,
    cut_off: date | None = None,
    site_id: str = "",
    country: str = "",
    progress: Progress = unwatched,
) -> list[Path]:
    """`site_id` is the sponsor's number for the site. The folder is made if need be."""
    site_id, country = site_id.strip(), country.strip().upper()
    if not re.fullmatch(r"[A-Za-z0-9._-]{0,20}", site_id):
        raise InputError(tr("A site's number has up to 20 letters, digits, dots and dashes."), tr("Ask the sponsor."))
    if not re.fullmatch(r"([A-Z]{3})?", country):
        raise InputError(tr("A country is given by its three letters."), tr("For instance: CHN, DEU or USA."))
    log = workspace.log.of_trial(protocol_id, cut_off, progress)
    versions = workspace.log.versions(protocol_id, cut_off)
    study = Study(log, CriteriaNames(versions), versions[0].number_prefix, site_id, country)
    originator = f"{log.site} (synthetic practice data)" if workspace.settings.is_practice else log.site
    domains = counted((trial_criteria, not_met, demographics, disposition), tr("Making the datasets"), progress)
    contents = [dataset_json(domain(study), protocol_id, originator, workspace.now) for domain in domains]
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112
        raise InputError(tr("This is a file."), tr("Give a folder for the four datasets."), file=str(folder))
    with file_errors():
        folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / name for name in FILES]
    for path in paths:
        check_target(path, ".json")
    workspace.audit.record_export(f"SDTM TI, IE, DM, DS · {as_of(log)}", protocol_id=protocol_id)
    for path, content in zip(paths, contents, strict=True):
        save_report(path, ".json", content)
    return paths
