"""`screener export sdtm`, `packet` and `all`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from criteria.base.messages import tr
from ui.cli import console
from ui.cli.log import CutOffOption, TrialOption, read_day
from ui.cli.options import PaperOption, UserOption, WorkspaceOption


def sdtm(
    protocol: TrialOption,
    out: Annotated[Path, Option(metavar="DIR", help=tr("The folder for the four files."))],
    site_id: Annotated[str, Option(metavar="ID", help=tr("The sponsor's number for this site."))] = "",
    country: Annotated[str, Option(metavar="CODE", help=tr("The site's country in three letters."))] = "",
    cut_off: CutOffOption = "",
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from screener.reports.sdtm import export_sdtm
    from ui.cli.signing_in import open_workspace

    with open_workspace(workspace, user) as opened:
        day = read_day(cut_off, "--cut-off", opened.today)
        for path in export_sdtm(opened, protocol, out, cut_off=day, site_id=site_id, country=country):
            console.complain(tr("Wrote {file}", file=path))


def packet(
    protocol: TrialOption,
    out: Annotated[Path, Option(metavar="FILE", help=tr("A .pdf file."))],
    since: Annotated[str, Option(metavar="DATE", help=tr("Only the records changed on or after this day."))] = "",
    paper: PaperOption = None,
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from screener.reports.packet import Packet
    from ui.cli.pdf import needing_qt
    from ui.cli.signing_in import open_workspace
    from ui.printing.files import check_suffix, write_packet

    with open_workspace(workspace, user) as opened, needing_qt():
        day = read_day(since, "--since", opened.today)
        check_suffix(out, (".pdf",))
        for warning in write_packet(Packet(opened, protocol, day), out, paper):
            console.complain(warning)
    console.complain(tr("Wrote {file}", file=out))


def everything(
    out: Annotated[Path, Option(metavar="FILE", help=tr("A .json file."))],
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from ui.cli.signing_in import open_workspace

    with open_workspace(workspace, user) as opened:
        opened.everything.export(out)
    console.complain(tr("Wrote {file}. It names patients and is not encrypted.", file=out))
