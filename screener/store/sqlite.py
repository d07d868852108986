"""All that is peculiar to SQLite and SQLCipher."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, QueuePool, Table, create_engine, inspect, select
from sqlalchemy.exc import DBAPIError
from sqlcipher3 import dbapi2

from criteria.base.messages import tr
from screener.base.errors import Busy, DamagedFile, DiskFull, ReadOnlyFolder, StorageError
from screener.base.progress import Cancelled, Progress
from screener.store.layout import DATABASE
from screener.store.tables import ERASABLE, RECORD_TABLES, REVISIONS, audit, pack, packed_columns, version

BUSY_SECONDS = 10
NEXT_TO_NO_BYTES = 2**20
PAGES_AT_ONCE, STEPS_AT_ONCE = 2000, 5000
# SQLite gives every table this column. In a table with an integer primary key, it is that key.
ROW_NUMBER = "rowid"

# Errors from the driver's backup() carry no code, only SQLite's standard text for it.
_CODE_OF_TEXT = {
    "database or disk is full": dbapi2.SQLITE_FULL,
    "attempt to write a readonly database": dbapi2.SQLITE_READONLY,
    "unable to open database file": dbapi2.SQLITE_CANTOPEN,
    "disk I/O error": dbapi2.SQLITE_IOERR,
    "database disk image is malformed": dbapi2.SQLITE_CORRUPT,
    "file is not a database": dbapi2.SQLITE_NOTADB,
    "SQL logic error": dbapi2.SQLITE_ERROR,
}


def open_engine(path: Path, key: bytes) -> Engine:
    return create_engine(
        "sqlite://",
        module=dbapi2,
        creator=lambda: _connect(path, key),
        poolclass=QueuePool,
        pool_use_lifo=True,
        hide_parameters=True,
    )


def _connect(path: Path, key: bytes) -> Any:
    connection = dbapi2.connect(str(path), timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # A driver without SQLCipher would ignore the key and write plain text.
        if not connection.execute("PRAGMA cipher_version").fetchone():
            raise StorageError(tr("This installation cannot encrypt. Install Screener again."))
        connection.execute("PRAGMA cipher_log_level = NONE")
        connection.execute(f"PRAGMA key = \"x'{key.hex()}'\"")
        for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
        # SQLCipher does not encrypt temporary files, so there must be none.
        connection.execute("PRAGMA temp_store = MEMORY")
    except BaseException:
        connection.close()
        raise
    return connection


def use_write_ahead_log(connection: Connection) -> None:
    connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def begin(connection: Connection, *, write: bool) -> None:
    """A reader cannot write. A writer takes the lock at once, so that what it reads cannot change before it writes."""
    # Setting this makes SQLite compile every statement again, so it is set only when it differs.
    if connection.info.get("may_write", True) != write:
        connection.exec_driver_sql(f"PRAGMA query_only = {not write}")
        connection.info["may_write"] = write
    connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")


def insert(connection: Connection, table: Table, encoded: Mapping[str, Any]) -> int:
    """Add a row whose values have been encoded already, as they must be for hashing, and return its id.

    Writing the SQL here takes half the time that SQLAlchemy would, which shows when a long list is imported.
    """
    values = {**encoded, **{name: pack(encoded[name]) for name in packed_columns(table)}}
    names, places = '", "'.join(values), ", :".join(values)
    return connection.exec_driver_sql(f'INSERT INTO {table.name} ("{names}") VALUES (:{places})', values).lastrowid


def in_transaction(connection: Connection) -> bool:
    """Worth asking, because SQLite rolls back by itself after some errors, such as a full disk."""
    driver: Any = connection.connection.driver_connection
    return bool(driver.in_transaction)


@contextmanager
def savepoint(connection: Connection) -> Iterator[None]:
    connection.exec_driver_sql("SAVEPOINT step")
    try:
        yield
    except BaseException:
        if in_transaction(connection):
            connection.exec_driver_sql("ROLLBACK TO step")
        raise
    finally:
        if in_transaction(connection):
            connection.exec_driver_sql("RELEASE step")


@contextmanager
def tolerating_bad_text(connection: Connection) -> Iterator[None]:
    """Text that is not UTF-8 is read with stand-ins for its bad bytes. Otherwise the driver fails the whole query."""
    driver: Any = connection.connection.driver_connection
    usual, driver.text_factory = driver.text_factory, lambda stored: stored.decode(errors="surrogateescape")
    try:
        yield
    finally:
        driver.text_factory = usual


def is_bad_text(error: DBAPIError) -> bool:
    """The driver has no code for this, only the words."""
    return str(error.orig).startswith("Could not decode to UTF-8")


def awaits_migration(connection: Connection, table: Table) -> bool:
    """Whether the table is one that a later format adds. An older workspace is verified and backed up without it."""
    is_older = connection.scalar(select(version.c.version_num)) in REVISIONS[:-1]
    return is_older and not inspect(connection).has_table(table.name)


def empty_the_log(path: Path, key: bytes) -> None:
    """An erased row is overwritten in the database, but the write-ahead log still has the pages as they were.

    While someone is in a long read the log cannot be emptied. It then goes when the last copy of the app closes.
    """
    with suppress(dbapi2.Error), closing(_connect(path, key)) as connection:
        connection.execute("PRAGMA busy_timeout = 1000")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def suspend_foreign_keys(connection: Connection) -> None:
    """For migrations, which rebuild tables. Call it before the transaction begins, or SQLite ignores it."""
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")


def foreign_keys_hold(connection: Connection) -> bool:
    return connection.exec_driver_sql("PRAGMA foreign_key_check").first() is None


def forbid_changes(connection: Connection) -> None:
    """Add triggers that refuse to update or delete rows of the record.

    They catch our own mistakes. Deliberate changes are caught by the audit chain. Rebuilding a table drops its
    triggers, so this runs again after every migration.
    """
    for table in (audit, *RECORD_TABLES.values()):
        for verb in ("UPDATE",) if table in map(RECORD_TABLES.get, ERASABLE) else ("UPDATE", "DELETE"):
            connection.exec_driver_sql(
                f"CREATE TRIGGER IF NOT EXISTS no_{verb.lower()}_{table.name} BEFORE {verb} ON {table.name} "
                "BEGIN SELECT RAISE(ABORT, 'the record is append-only'); END"
            )


def require_intact(connection: Connection, progress: Progress) -> None:
    """Check that every page in use decrypts and passes its HMAC, and every index agrees with its table."""
    driver: Any = connection.connection.driver_connection
    step, is_stopped = tr("Checking that the file is whole"), False

    def should_stop() -> bool:
        """SQLite calls this now and then. An exception would be swallowed, so a stop is noted and raised later."""
        nonlocal is_stopped
        try:
            progress(step, 0, 0)
        except Cancelled:
            is_stopped = True
        return is_stopped

    driver.set_progress_handler(should_stop, STEPS_AT_ONCE)
    try:
        if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
            raise DamagedFile(DATABASE)
    finally:
        driver.set_progress_handler(None, 0)
        if is_stopped:
            raise Cancelled  # This replaces SQLite's own error, which would be reported as damage.


class Copier:
    """Copies a database under the same key, as it was when the copier was made. Others may go on writing meanwhile."""

    def __init__(self, source: Path, key: bytes) -> None:
        self._key, self._original = key, _connect(source, key)
        try:
            self._original.execute("BEGIN")
            self._original.execute("SELECT count(*) FROM sqlite_master").fetchall()  # The first read fixes the view.
        except BaseException:
            self.close()
            raise

    def copy_to(self, target: Path, progress: Progress) -> None:
        def tell(_status: int, left: int, total: int) -> None:
            progress(tr("Copying the record's pages"), total - left, total)

        with closing(_connect(target, self._key)) as copy:
            self._original.backup(copy, pages=PAGES_AT_ONCE, progress=tell)

    def close(self) -> None:
        self._original.close()


@contextmanager
def database_errors(path: Path) -> Iterator[None]:
    """Put the database's errors into words. Its own text is dropped, since it can quote a value."""
    try:
        yield
    except (DBAPIError, dbapi2.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", None) or _CODE_OF_TEXT.get(str(cause), 0)
        raise _in_words(code, path) from None


def _has_no_room(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < NEXT_TO_NO_BYTES
    except OSError:
        return False


def _in_words(extended_code: int, path: Path) -> StorageError:
    match extended_code & 0xFF:
        # On a full disk the write-ahead log's index fails first, with an error that does not mention space.
        case dbapi2.SQLITE_IOERR | dbapi2.SQLITE_CANTOPEN if _has_no_room(path.parent):
            return DiskFull()
        case dbapi2.SQLITE_FULL:
            return DiskFull()
        case dbapi2.SQLITE_READONLY | dbapi2.SQLITE_CANTOPEN | dbapi2.SQLITE_PERM:
            return ReadOnlyFolder()
        case dbapi2.SQLITE_BUSY | dbapi2.SQLITE_LOCKED:
            return Busy()
        # SQLCipher reports a page that fails its HMAC as a generic error.
        case dbapi2.SQLITE_CORRUPT | dbapi2.SQLITE_NOTADB | dbapi2.SQLITE_ERROR:
            return DamagedFile(path.name)
        case dbapi2.SQLITE_IOERR:
            return StorageError(
                tr("The disk failed to read or write, so this was not saved. Check that it is connected and not full.")
            )
    return StorageError(tr("The database refused this (code {code}), so it was not saved.", code=extended_code))
