"""`screener verify`, `backup` and `restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from criteria.base.errors import InputError
from criteria.base.messages import tr
from ui.cli import console
from ui.cli.console import ExitStatus
from ui.cli.options import UserOption, WorkspaceOption

if TYPE_CHECKING:
    from screener.store.verification import Verification

BackupFile = Annotated[Path, Argument(metavar="FILE", help=tr("The backup's file."))]


def verify(
    workspace: WorkspaceOption = None,
    user: UserOption = None,
    backup: Annotated[Path | None, Option(metavar="FILE", help=tr("Also check against this backup."))] = None,
    head: Annotated[str, Option(metavar="N:HASH", help=tr("Also check against the head on a printed page."))] = "",
) -> None:
    from screener.base.errors import DamagedFile, DamagedRow
    from screener.store.backup_file import describe
    from screener.workspace import Workspace
    from ui.cli.signing_in import ask_credentials, sign_in

    if backup:
        describe(backup)  # A file that is no backup is bad input, and no finding about the workspace.
    try:
        credentials = ask_credentials(workspace, user)
        try:
            with sign_in(*credentials) as opened:
                verification = opened.backups.verify(backup=backup, head=head)
        except DamagedRow:
            # That row keeps everyone out, but there may be others to name.
            verification = Workspace.verify_unopened(*credentials, backup=backup, head=head)
            if verification.is_clean:
                raise
    except (DamagedFile, DamagedRow) as damage:
        console.complain(str(damage))
        raise Exit(ExitStatus.CHECK_FAILED) from None
    _report(verification)


def backup(file: BackupFile, workspace: WorkspaceOption = None, user: UserOption = None) -> None:
    from ui.cli.signing_in import open_workspace

    with open_workspace(workspace, user) as opened:
        written = opened.backups.back_up(file)
    console.say(tr("Wrote and checked {file}, up to audit entry {head}.", file=written.path, head=written.head))


def restore(
    file: BackupFile,
    workspace: WorkspaceOption = None,
    user: UserOption = None,
    recovery_key: Annotated[bool, Option("--recovery-key", help=tr("Use the recovery key, not a password."))] = False,
) -> None:
    from screener.store.backup_file import describe
    from screener.store.folder import default_folder
    from screener.workspace import Workspace
    from ui.cli.signing_in import ask_secret

    describe(file)  # Before anyone is made to type a key.
    if recovery_key == (user is not None):
        raise InputError(
            tr("A backup opens with a user's password or the recovery key."),
            tr("Add either --user NAME or --recovery-key."),
        )
    secret = ask_secret(tr("Recovery key: ") if recovery_key else tr("Password for {user}: ", user=user))
    folder = workspace or default_folder()
    verification = Workspace.restore(file, folder, login=user, secret=secret)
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
    if verification.is_clean:
        console.say(tr("No alteration was found."))
        return
    advice = tr("Keep this workspace as it is, and compare it with a backup restored into another folder.")
    console.complain("\n".join([*(problem.message for problem in verification.problems), advice]))
    raise Exit(ExitStatus.CHECK_FAILED)
