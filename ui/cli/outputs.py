"""`screener log` and `screener flow`."""

from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from criteria.base.errors import inside
from criteria.base.messages import tr
from ui.cli import console
from ui.cli.options import PaperOption, UserOption, WorkspaceOption

if TYPE_CHECKING:
    from screener.queries.trial_log import TrialLog
    from screener.reports.document import Paper
    from screener.reports.report import Report
    from screener.workspace import Workspace

TrialOption = Annotated[str, Option("--protocol", metavar="ID", help=tr("The trial."))]
CutOffOption = Annotated[
    str, Option("--cut-off", metavar="DATE", help=tr("Only what had been recorded by the end of this day."))
]


class LogKind(StrEnum):
    SCREENING = "screening"
    PRE_SCREENING = "pre-screening"
    CODE_LIST = "code-list"


def log(
    protocol: TrialOption,
    out: Annotated[Path, Option(metavar="FILE", help=tr("A .pdf, .xlsx or .csv file."))],
    kind: Annotated[LogKind, Option(help=tr("Which log. The code list names patients."))] = LogKind.SCREENING,
    notes: Annotated[bool, Option("--notes", help=tr("Add typed notes. Not for a sponsor."))] = False,
    cut_off: CutOffOption = "",
    paper: PaperOption = None,
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from screener.reports import logs
    from ui.cli.signing_in import open_workspace

    with open_workspace(workspace, user) as opened:
        day = read_day(cut_off, "--cut-off", opened.today)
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
    out: Annotated[Path | None, Option(metavar="FILE", help=tr("Draw it in a .pdf, .svg or .png file."))] = None,
    reasons: Annotated[bool, Option("--reasons", help=tr("Give the reasons for leaving, not the steps."))] = False,
    as_json: Annotated[bool, Option("--json", help=tr("Print the counts as JSON."))] = False,
    cut_off: CutOffOption = "",
    paper: PaperOption = None,
    workspace: WorkspaceOption = None,
    user: UserOption = None,
) -> None:
    from screener.queries.flow import flow_record
    from ui.cli.signing_in import open_workspace

    with open_workspace(workspace, user) as opened:
        day = read_day(cut_off, "--cut-off", opened.today)
        found = opened.log.of_trial(protocol, day)
        if out:
            from screener.reports.charts import flow_report, reasons_report

            _write(opened, reasons_report(found) if reasons else flow_report(found), out, paper)
    if as_json:
        console.say_json(flow_record(found))
    elif not out:
        console.say(*(_reasons_text(found) if reasons else _flow_text(found)))


def read_day(text: str, option: str, today: date) -> date | None:
    from criteria.base.date_text import read_full_date

    with inside(option):
        return read_full_date(text, today=today) if text else None


def _write(workspace: "Workspace", report: "Report", path: Path, paper: "Paper | None") -> None:
    from ui.cli.pdf import needing_qt
    from ui.printing.files import write_report

    with needing_qt():
        warnings = write_report(workspace, report, path, paper)
    for message in (*warnings, tr("Wrote {file}", file=path)):
        console.complain(message)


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
