"""An open, encrypted database and its transactions."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path

from criteria.base.messages import tr
from screener.base.errors import DamagedFile, StorageError, file_errors
from screener.store import damage, sqlite
from screener.store.layout import DATABASE
from screener.store.tables import RECORD_TABLES, audit, drafts, worklist
from screener.store.transaction import Transaction


class _Current(threading.local):
    transaction: Transaction | None = None
    is_writing = False


class Database:
    """It is safe to share between threads, because each thread has its own transaction."""

    def __init__(self, folder: Path, key: bytes) -> None:
        self.folder = folder
        self.path = folder / DATABASE
        self.key = key
        self.clock: Callable[[], datetime] = lambda: datetime.now().astimezone()
        with file_errors():
            if not self.path.is_file():
                raise DamagedFile(DATABASE)
        self.engine = sqlite.open_engine(self.path, key)
        self._current = _Current()

    @property
    def is_writing(self) -> bool:
        return self._current.is_writing

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """A consistent view, in which writing is refused. Inside a write it is that write's own transaction."""
        if self._current.transaction:
            with sqlite.database_errors(self.path), _naming_damage(self._current.transaction):
                yield self._current.transaction
        else:
            with self._outermost(write=False) as transaction:
                yield transaction

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """Saves all of the block or none of it. Inside another write, a failure undoes only this block."""
        outer = self._current.transaction
        if outer and self.is_writing:
            with sqlite.database_errors(self.path):
                _require_unbroken(outer)
                try:
                    with sqlite.savepoint(outer.connection), _naming_damage(outer):
                        yield outer
                except BaseException:
                    outer.forget_answers()
                    raise
        else:
            with self._outermost(write=True) as transaction:
                yield transaction

    @contextmanager
    def _outermost(self, *, write: bool) -> Iterator[Transaction]:
        if self._current.transaction:
            raise RuntimeError("A write cannot begin inside a read.")
        with ExitStack() as at_the_end, sqlite.database_errors(self.path), self.engine.connect() as connection:
            sqlite.begin(connection, write=write)
            transaction = Transaction(connection, self.clock)
            self._current.transaction, self._current.is_writing = transaction, write
            try:
                with _naming_damage(transaction):
                    yield transaction
                if write:
                    _require_unbroken(transaction)
                    connection.commit()
            finally:
                self._current.transaction, self._current.is_writing = None, False
                for job in transaction.afterwards:
                    at_the_end.callback(job, self)
                if transaction.has_erased:
                    at_the_end.callback(sqlite.empty_the_log, self.path, self.key)

    def close(self) -> None:
        self.engine.dispose()


@contextmanager
def _naming_damage(transaction: Transaction) -> Iterator[None]:
    """Turn a failure to decode into an error that names the row. `Transaction.all` does this for its own reads."""
    try:
        yield
    except Exception as error:
        if not damage.is_damage(error):
            raise
        raise damage.first_damage(transaction.connection, (drafts, worklist, audit, *RECORD_TABLES.values())) from None


def _require_unbroken(transaction: Transaction) -> None:
    """If a caller swallowed the error that ended the transaction, what follows must not be saved piecemeal."""
    if not sqlite.in_transaction(transaction.connection):
        raise StorageError(tr("An earlier step failed, so none of these changes were saved."))
