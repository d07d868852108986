"""What can go wrong in a workspace. `str(error)` is ready to show, and never holds patient data."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from criteria.base.messages import Message, msg, tr


class WorkspaceError(Exception):
    """The base of them all. Whatever raised it has saved nothing. It is shown at once and never stored."""

    usual: Message | None = None  # What a subclass says if it is given no sentence of its own.

    def __init__(self, text: str | Message = "") -> None:
        super().__init__(str(text or self.usual or ""))


class Refused(WorkspaceError):
    """The record's rules do not allow this."""


class NotPermitted(Refused):
    """The user's roles do not allow this."""


class Locked(Refused):
    usual = msg("The workspace is locked. Sign in to go on.")


class PasswordChangeRequired(Refused):
    usual = msg("An administrator set your password. Choose your own before you change anything.")


class ReasonRequired(Refused):
    usual = msg("Give a reason. It is kept in the audit trail.")


class DuplicateHospitalNumber(Refused):
    """This is only a warning. Repeat the action with `allow_duplicate=True` to go ahead."""

    def __init__(self, attempt_ids: tuple[int, ...]) -> None:
        super().__init__(tr("Another candidate has this hospital number. Check that this is not the same person."))
        self.attempt_ids = attempt_ids


class Conflict(WorkspaceError):
    """What the user was looking at has been changed since."""

    def __init__(self, changed_by: str) -> None:
        super().__init__(
            tr("{user} changed this after it was shown here. Look at it again before you go on.", user=changed_by)
        )


class WrongPassword(WorkspaceError):
    """A password or a recovery key was not accepted."""


class TooManyAttempts(WrongPassword):
    def __init__(self, seconds: int) -> None:
        super().__init__(tr("Too many wrong passwords. Try again in {seconds} s.", seconds=seconds))
        self.seconds = seconds


class StorageError(WorkspaceError):
    """The disk or a file on it is at fault."""


class NoWorkspace(StorageError):
    usual = msg("This folder holds no workspace. Choose another, set one up, or restore a backup.")


class DiskFull(StorageError):
    usual = msg("The disk is full, so this was not saved. Free some space and try again.")


class ReadOnlyFolder(StorageError):
    usual = msg("The folder is read-only, so this was not saved. Ask for permission to write to it and try again.")


class DamagedFile(StorageError):
    def __init__(self, name: str) -> None:
        super().__init__(
            tr("The file {name} is damaged or missing. Restore the latest good backup into an empty folder.", name=name)
        )


class DamagedRow(StorageError):
    def __init__(self, table: str, row_id: int) -> None:
        super().__init__(
            tr(
                "Row {row} of {table} cannot be read: it was changed outside Screener. Keep this workspace as it is, "
                "and restore the latest good backup into an empty folder.",
                row=row_id,
                table=table,
            )
        )


class Busy(StorageError):
    usual = msg("Another copy of Screener is writing to this workspace. Try again in a moment.")


class NewerVersion(StorageError):
    usual = msg("This was written by a newer version of Screener and was left untouched. Update Screener.")


class MigrationFailed(StorageError):
    usual = msg("The workspace could not be upgraded and is as it was. Go on with the earlier version of Screener.")


def required_reason(reason: str) -> str:
    if not reason.strip():
        raise ReasonRequired
    return reason.strip()


@contextmanager
def sign_in_errors(folder: Path) -> Iterator[None]:
    """Explain why a disk that cannot be written stops even someone who only wants to read: every sign-in is audited."""
    try:
        yield
    except DiskFull:
        message = tr(
            "The disk is full, and nobody can sign in until that can be recorded. Nothing is lost. Free about 50 MB "
            "on the disk that holds {folder}, but delete nothing in that folder. Then sign in again.",
            folder=folder,
        )
        raise DiskFull(message) from None
    except ReadOnlyFolder:
        message = tr(
            "The folder {folder} is read-only, and nobody can sign in until that can be recorded. Nothing is lost. "
            "Ask for permission to write to it, then sign in again.",
            folder=folder,
        )
        raise ReadOnlyFolder(message) from None


@contextmanager
def file_errors() -> Iterator[None]:
    """Put the operating system's errors into words."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise DiskFull from None
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise ReadOnlyFolder from None
        raise StorageError(
            tr("A file could not be read or written: {cause}. Check the folder and its disk.", cause=error.strerror)
        ) from None
