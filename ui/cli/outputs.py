"""The commands that write out a trial's record: `log`, `flow` and `export`."""

from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from criteria.base.date_text import read_full_date
from criteria.base.errors import inside
from criteria.base.messages import msg, tr
from screener.reports.document import Paper
from ui.cli import console
from ui.cli.options import PaperOption, UserOption, WorkspaceOption, option
from ui.cli.pdf import needing_qt, say_written
from ui.cli.signing_in import open_workspace

if TYPE_CHECKING:
    from screener.queries.log import TrialLog
    from screener.reports.report import Report
    from screener.workspace import Workspace

TrialOption = Annotated[str, option("--protocol", metavar="ID", help=msg("The trial."))]
CutOffOption = Annotated[
    str, option("--cut-off", metavar="DATE", help=msg("Only what had been recorded by the end of this day."))
]


class LogKind(StrEnum):
    SCREENING = "screening"
    PRE_SCREENING = "pre-screening"
    CODE_LIST = "code-list"


def log(
    protocol: TrialOption,
    out: Annotated[Path, option(metavar="FILE", help=msg("A .pdf, .xlsx or .csv file."))],
    kind: Annotated[LogKind, option(help=msg("Which log. The code list names patients."))] = LogKind.SCREENING,
    notes: Annotated[bool, option("--notes", help=msg("Add typed notes. Not for a sponsor."))] = False,
    cut_off: CutOffOption = "",
    paper: PaperOption = None,
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from screener.reports import logs

    with open_workspace(workspace, user) as opened:
        day = _read_day(cut_off, "--cut-off", opened.today)
        found = opened.log.of_trial(protocol, day)
        if kind is LogKind.CODE_LIST:
            listing = logs.code_listing(found, opened.log.code_list(found))
        elif kind is LogKind.PRE_SCREENING:
            listing = logs.pre_screening_listing(found, with_notes=notes)
        else:
            listing = logs.screening_listing(found, with_notes=notes)
        _write(opened, logs.listing_report(found, listing), out, paper)
    console.say(*map(str, listing.sums), *listing.notes)


def flow(
    protocol: TrialOption,
    out: Annotated[Path | None, option(metavar="FILE", help=msg("Draw it in a .pdf, .svg or .png file."))] = None,
    reasons: Annotated[bool, option("--reasons", help=msg("Give the reasons for leaving, not the steps."))] = False,
    as_json: Annotated[bool, option("--json", help=msg("Print the counts as JSON."))] = False,
    cut_off: CutOffOption = "",
    paper: PaperOption = None,
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from screener.queries.flow import flow_record

    with open_workspace(workspace, user) as opened:
        day = _read_day(cut_off, "--cut-off", opened.today)
        found = opened.log.of_trial(protocol, day)
        if out:
            from screener.reports.charts import flow_report, reasons_report

            _write(opened, reasons_report(found) if reasons else flow_report(found), out, paper)
    if as_json:
        console.say_json(flow_record(found))
    elif not out:
        console.say(*(_reasons_text(found) if reasons else _flow_text(found)))


def _read_day(text: str, option: str, today: date) -> date | None:
    with inside(option):
        return read_full_date(text, today=today) if text else None


def _write(workspace: "Workspace", report: "Report", path: Path, paper: Paper | None) -> None:
    from ui.printing.files import write_report

    with needing_qt():
        say_written(path, write_report(workspace, report, path, paper))


def _flow_text(found: "TrialLog") -> list[str]:
    from screener.queries.flow import tiers
    from screener.reports.logs import left_out
    from screener.reports.report import heading

    lines = [heading(found)]
    for tier in tiers(found):
        lines.append(f"{tier.reached.n:>5}  {tier.reached.label}")
        lines += [f"{each.n:>10}  {each.label}" for each in (tier.still_there, tier.left) if each.n]
        lines += [f"{each.n:>15}  {each.label}" for each in tier.reasons]
    return lines + left_out(found)


def _reasons_text(found: "TrialLog") -> list[str]:
    from screener.queries.flow import losses
    from screener.reports.report import heading

    lines = [heading(found)]
    for each in losses(found):
        lines.append(f"{each.left.n:>5}  {each.left.label}")
        for title, counts in (
            (tr("By primary reason"), each.primary),
            (tr("By every criterion failed"), each.criteria),
        ):
            lines += [f"{'':7}{title}"] if counts else []
            lines += [console.hanging(f"{count.n:>12}  ", count.label) for count in counts]
    return lines


def sdtm(
    protocol: TrialOption,
    out: Annotated[Path, option(metavar="DIR", help=msg("The folder for the four files."))],
    site_id: Annotated[str, option(metavar="ID", help=msg("The sponsor's number for this site."))] = "",
    country: Annotated[str, option(metavar="CODE", help=msg("The site's country in three letters."))] = "",
    cut_off: CutOffOption = "",
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from screener.reports.sdtm import export_sdtm

    with open_workspace(workspace, user) as opened:
        day = _read_day(cut_off, "--cut-off", opened.today)
        for path in export_sdtm(opened, protocol, out, cut_off=day, site_id=site_id, country=country):
            say_written(path)


def packet(
    protocol: TrialOption,
    out: Annotated[Path, option(metavar="FILE", help=msg("A .pdf file."))],
    since: Annotated[str, option(metavar="DATE", help=msg("Only the records changed on or after this day."))] = "",
    paper: PaperOption = None,
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from screener.reports.packet import Packet
    from ui.printing.files import check_suffix, write_packet

    with open_workspace(workspace, user) as opened, needing_qt():
        day = _read_day(since, "--since", opened.today)
        check_suffix(out, (".pdf",))
        say_written(out, write_packet(Packet(opened, protocol, day), out, paper))


def everything(
    out: Annotated[Path, option(metavar="FILE", help=msg("A .json file."))],
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:

    with open_workspace(workspace, user) as opened:
        documents = opened.everything.export(out)
    console.complain(tr("Wrote {file}. It names patients and is not encrypted.", file=out))
    if documents.folder:
        console.complain(
            tr("Its source documents, which are not encrypted either, are in {folder}.", folder=documents.folder)
        )
    for warning in documents.warnings:
        console.complain(warning)
