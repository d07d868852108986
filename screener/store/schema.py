"""Making the tables, and bringing older ones up to date. Alembic is imported only when a migration is due."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, select

from screener.base.errors import DiskFull, MigrationFailed, NewerVersion, file_errors
from screener.store import sqlite, tables
from screener.store.database import Database
from screener.store.layout import DATABASE

MIGRATIONS = Path(__file__).parent / "migrations"


def create_database(folder: Path, key: bytes) -> Database:
    with file_errors():
        (folder / DATABASE).touch(exist_ok=False)
    database = Database(folder, key)
    with sqlite.database_errors(database.path), database.engine.connect() as connection:
        sqlite.use_write_ahead_log(connection)
    with database.writing() as transaction:
        tables.metadata.create_all(transaction.connection, checkfirst=False)
        tables.version.create(transaction.connection)
        transaction.connection.execute(tables.version.insert().values(version_num=tables.REVISIONS[-1]))
        sqlite.forbid_changes(transaction.connection)
    return database


def bring_up_to_date(database: Database, back_up: Callable[[], object]) -> tuple[str, str] | None:
    """Back up and migrate if the tables are old, and return the revisions before and after. Otherwise return None."""
    with database.reading() as transaction:
        revision = transaction.connection.scalar(select(tables.version.c.version_num))
    if revision == tables.REVISIONS[-1]:
        return None
    if revision not in tables.REVISIONS:
        raise NewerVersion
    back_up()
    try:
        with sqlite.database_errors(database.path), database.engine.connect() as connection:
            sqlite.suspend_foreign_keys(connection)
            sqlite.begin(connection, write=True)
            run_migrations(connection)
            sqlite.forbid_changes(connection)
            if not sqlite.foreign_keys_hold(connection):
                raise MigrationFailed
            connection.commit()
    except DiskFull:
        raise
    except Exception as error:
        raise MigrationFailed from error
    finally:
        database.engine.dispose()  # Otherwise later work could be given this connection, with foreign keys off.
    return revision, tables.REVISIONS[-1]


def run_migrations(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
