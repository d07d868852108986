"""The table of commands: each one's name, its line of help, and the function that carries it out."""

from typing import Annotated

from typer import Context, Exit, Typer

from criteria.base.messages import msg, tr
from ui.cli import check, console, importing, open_window, outputs, plan, protocol, upkeep
from ui.cli.options import WorkspaceOption, option


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        console.say(f"Screener {version('screener')}")
        raise Exit


def _start(
    context: Context,
    workspace: WorkspaceOption = None,
    _version: Annotated[
        bool, option("--version", callback=_show_version, is_eager=True, help=msg("Show the version and exit."))
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        raise Exit(open_window(workspace))
    if workspace:
        context.fail(tr("Put --workspace after the command's name."))


def commands() -> Typer:
    app = Typer(
        help=tr("Screen candidates for clinical trials. With no command, open the window."),
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(invoke_without_command=True)(_start)
    app.command(help=tr("Decide cases, storing nothing."))(check.check)
    app.command(help=tr("Give earliest dates, last allowed doses and expiry dates."))(plan.plan)
    app.command("import", help=tr("Add a referral list or results to the workspace."))(importing.import_file)
    app.command(help=tr("Open the window on synthetic practice data."))(upkeep.demo)
    app.command(help=tr("Write a trial's screening log as PDF, XLSX or CSV."))(outputs.log)
    app.command(help=tr("Count or draw the flow of a trial's candidates."))(outputs.flow)
    app.command(help=tr("Check the workspace against its audit chain."))(upkeep.verify)
    app.command(help=tr("Write an encrypted copy of the workspace."))(upkeep.backup)
    app.command(help=tr("Bring a backup into a folder that has no workspace."))(upkeep.restore)
    app.command(help=tr("Test this installation, and print a report for the validation file."))(upkeep.selftest)

    exports = _group(app, "export", tr("Write files for a sponsor, monitor or archive."))
    exports.command("sdtm", help=tr("Write TI, IE, DM and DS as CDISC Dataset-JSON."))(outputs.sdtm)
    exports.command("packet", help=tr("Write the monitor's packet as one PDF."))(outputs.packet)
    exports.command("all", help=tr("Write the whole workspace as JSON, unencrypted."))(outputs.everything)

    protocols = _group(app, "protocol", tr("List, read, check, compare and draft protocols."))
    protocols.command("list", help=tr("List the protocols that come with Screener, or a site's."))(
        protocol.list_protocols
    )
    protocols.command("show", help=tr("Print a protocol's criteria."))(protocol.show)
    protocols.command("lint", help=tr("Look for faults in a protocol file."))(protocol.lint)
    protocols.command("test", help=tr("Run a protocol's example patients."))(protocol.run_examples)
    protocols.command("diff", help=tr("Compare two versions of a protocol."))(protocol.diff)
    protocols.command("new", help=tr("Draft a protocol from a ClinicalTrials.gov record."))(protocol.new)
    protocols.command("worksheet", help=tr("Write a blank form to fill in by hand."))(protocol.worksheet)
    protocols.command("template", help=tr("Write a referral list to fill in."))(importing.template)
    return app


def _group(app: Typer, name: str, summary: str) -> Typer:
    group = Typer(help=summary, no_args_is_help=True, rich_markup_mode=None)
    app.add_typer(group, name=name)
    return group
