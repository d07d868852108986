"""The commands that look after an installation: `demo`, `verify`, `backup`, `restore` and `selftest`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit

from criteria.base.errors import InputError
from criteria.base.messages import msg, tr
from screener.base.errors import DamagedFile, DamagedRow
from screener.reports.document import Document
from ui.cli import console, open_window, require_display
from ui.cli.console import ExitStatus
from ui.cli.options import PaperOption, UserOption, WorkspaceOption, argument, option
from ui.cli.pdf import write_pdf
from ui.cli.signing_in import ask_credentials, ask_secret, open_workspace, sign_in

if TYPE_CHECKING:
    from screener.store.verification import Verification

MOST_CANDIDATES = 100_000

BackupFile = Annotated[Path, argument(metavar="FILE", help=msg("The backup's file."))]


def verify(
    workspace: WorkspaceOption = None,
    user: UserOption = None,
    backup: Annotated[Path | None, option(metavar="FILE", help=msg("Also check against this backup."))] = None,
    head: Annotated[str, option(metavar="N:HASH", help=msg("Also check against the head on a printed page."))] = "",
) -> None:
    from screener.store.backup_file import describe
    from screener.workspace import Workspace

    if backup:
        describe(backup)  # If the file is not a backup, this refuses it as bad input before anything is checked.
    try:
        credentials = ask_credentials(workspace, user)
        try:
            with sign_in(*credentials) as opened, console.showing_progress() as progress:
                verification = opened.backups.verify(backup=backup, head=head, progress=progress)
        except DamagedRow:
            # A damaged row has stopped the sign-in. Check without signing in, so as to name any other damage too.
            with console.showing_progress() as progress:
                verification = Workspace.verify_unopened(*credentials, backup=backup, head=head, progress=progress)
            if verification.is_clean:
                raise
    except (DamagedFile, DamagedRow) as damage:
        console.complain(str(damage))
        raise Exit(ExitStatus.CHECK_FAILED) from None
    _report(verification)


def backup(file: BackupFile, workspace: WorkspaceOption = None, user: UserOption = None) -> None:
    from screener.store.backup_file import left_out_warning

    with open_workspace(workspace, user) as opened, console.showing_progress() as progress:
        written = opened.backups.back_up(file, progress)
    console.say(tr("Wrote and checked {file}, up to audit entry {head}.", file=written.path, head=written.head))
    if written.documents_left_out:
        console.complain(left_out_warning(written.documents_left_out))
        raise Exit(ExitStatus.CHECK_FAILED)


def restore(
    file: BackupFile,
    workspace: WorkspaceOption = None,
    user: UserOption = None,
    recovery_key: Annotated[bool, option("--recovery-key", help=msg("Use the recovery key, not a password."))] = False,
) -> None:
    from screener.store.backup_file import describe
    from screener.store.folder import default_folder
    from screener.workspace import Workspace

    describe(file)  # This refuses a file that is not a backup before anyone has to type a key.
    if recovery_key == (user is not None):
        raise InputError(
            tr("A backup opens with a user's password or the recovery key."),
            tr("Add either --user NAME or --recovery-key."),
        )
    secret = ask_secret(tr("Recovery key: ") if recovery_key else tr("Password for {user}: ", user=user))
    folder = workspace or default_folder()
    with console.showing_progress() as progress:
        verification = Workspace.restore(file, folder, login=user, secret=secret, progress=progress)
    console.say(tr("Restored into {folder}.", folder=folder))
    _report(verification)


def _report(verification: "Verification") -> None:
    console.say(
        tr(
            "Checked the audit trail up to entry {head}; rows: {rows}; signatures: {signatures}.",
            head=verification.head,
            rows=verification.rows_checked,
            signatures=verification.signatures_checked,
        )
    )
    if verification.documents_checked:
        console.say(tr("Checked the documents: {documents}.", documents=verification.documents_checked))
    if verification.is_clean:
        console.say(tr("No alteration was found."))
        return
    advice = tr("Keep this workspace as it is, and compare it with a backup restored into another folder.")
    console.complain("\n".join([*(str(problem.message) for problem in verification.problems), advice]))
    raise Exit(ExitStatus.CHECK_FAILED)


def demo(
    workspace: WorkspaceOption = None,
    no_window: Annotated[bool, option("--no-window", help=msg("Only build the practice workspace."))] = False,
    candidates: Annotated[
        int | None, option(min=1, max=MOST_CANDIDATES, metavar="N", help=msg("Build it with this many candidates."))
    ] = None,
) -> None:
    if not no_window:
        require_display()
    if no_window or workspace or candidates:
        _build_practice(workspace, candidates)
    if not no_window:
        raise Exit(open_window(workspace, practice=True))


def _build_practice(folder: Path | None, candidates: int | None) -> None:
    from screener import practice

    with practice.open_practice(folder, candidates=candidates) as workspace:
        console.say(
            tr("The practice workspace is in {folder}. Every patient in it is synthetic.", folder=workspace.folder),
            tr("Users: {users}. Password: {password}", users=", ".join(practice.LOGINS), password=practice.PASSWORD),
        )


def selftest(
    pdf: Annotated[Path | None, option(metavar="OUT", help=msg("Also write the report as a PDF."))] = None,
    paper: PaperOption = None,
) -> None:
    from screener.selftest.report import SelfTestReport
    from screener.selftest.run import SelfTest
    from screener.store.saving import check_target

    if pdf:
        check_target(pdf, ".pdf")
    test = SelfTest()
    checks = [*test.deciding_and_storing(), *test.printing(_render)]
    report = SelfTestReport(test.started, test.protocols, checks)
    about = [
        ("" if number else label, line)
        for label, text in (report.installation | report.protocol_lines).items()
        for number, line in enumerate(text.splitlines())
    ]
    console.say(report.title, "", *console.aligned(about), "")
    console.say(*console.aligned([(check.result.label, check.name, check.detail) for check in checks]), "")
    console.say(report.conclusion, console.hanging("", report.scope))
    if pdf:
        write_pdf(pdf, [report.document()], paper)
    if not report.has_passed:
        raise Exit(ExitStatus.CHECK_FAILED)


def _render(documents: Sequence[Document]) -> tuple[bytes, list[str]]:
    # The import happens during the check, so that if Qt cannot be loaded, the report says so.
    from ui.printing.headless import render_pdf

    return render_pdf(documents)
