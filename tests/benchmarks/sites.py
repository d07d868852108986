"""A site of 100 attempts and one of 10,000, built once and kept. Run: python -m tests.benchmarks.sites FOLDER

The small one is the practice workspace. The large one holds a hundred copies of its rows, audit entries and frozen
summaries included, made in SQL because entering them would take half an hour. Its chain therefore does not verify.
"""

import shutil
import sys
from datetime import datetime
from pathlib import Path

from screener.practice import ALL_ROLES_LOGIN, PASSWORD, open_practice
from screener.store.keys import NEGLIGIBLE_COST
from screener.store.tables import RECORD_TABLES, audit
from screener.workspace import Workspace

SMALL, LARGE = 100, 10_000
SITE_WIDE = ("accounts", "settings", "protocols")
BUILT_AT = "built-at.txt"


class Clock:
    """Stands at the moment of building, so that a kept site measures the same on any later day."""

    def __init__(self, folder):
        self.now = datetime.fromisoformat((folder / BUILT_AT).read_text())

    def __call__(self):
        return self.now


def open_site(folder, size, clock=None):
    clock = clock or Clock(folder)
    return Workspace.open(folder / str(size), ALL_ROLES_LOGIN, PASSWORD, clock=clock, kdf_cost=NEGLIGIBLE_COST)


def catch_up(workspace):
    """Fill the cache, as the worklist does when it is first shown. Any change to the code empties it."""
    while workspace.caches.refresh():
        pass


def multiply(connection, times):
    tables = [table for table in (audit, *RECORD_TABLES.values()) if table.name not in SITE_WIDE]
    last = {t.name: connection.exec_driver_sql(f"SELECT max(id) FROM {t.name}").scalar() or 0 for t in tables}
    loose = {"audit_id": "audit", "person_id": "people", "attempt_id": "attempts"}

    def copied(table, column, copy):
        refers_to = next((key.column.table.name for key in column.foreign_keys), loose.get(column.name))
        if target := table.name if column.name == "id" else refers_to:
            return f"{column.name} + {copy * last[target]}"
        if table.name.startswith("document"):
            return f'"{column.name}"'  # Their number and name are not an attempt's or a person's.
        return {
            "serial": f"serial + {copy * SMALL}",
            "number": f"rtrim(number, '0123456789') || (serial + {copy * SMALL})",
            "name": f"'Practice Patient ' || (person_id + {copy * SMALL})",
            "hospital_number": f"hospital_number || '-{copy}'",
            "hospital_number_key": f"hospital_number_key || '-{copy}'",
        }.get(column.name, f'"{column.name}"')

    for copy in range(1, times):
        for table in tables:
            names = ", ".join(f'"{column.name}"' for column in table.c)
            values = ", ".join(copied(table, column, copy) for column in table.c)
            connection.exec_driver_sql(
                f"INSERT INTO {table.name} ({names}) SELECT {values} FROM {table.name} WHERE id <= {last[table.name]}"
            )


def build(folder):
    folder.mkdir(parents=True)
    (folder / BUILT_AT).write_text(datetime.now().astimezone().isoformat())
    open_practice(folder / str(SMALL), candidates=SMALL, clock=Clock(folder)).close()
    shutil.copytree(folder / str(SMALL), folder / str(LARGE))
    with open_site(folder, LARGE) as workspace, workspace._context.database.writing() as rows:
        multiply(rows.connection, LARGE // SMALL)
    for size in (SMALL, LARGE):
        with open_site(folder, size) as workspace:
            catch_up(workspace)
            listed, everyone = workspace.worklist.page().total, workspace.worklist.page(everything=True).total
            workspace.backups.back_up_if_due()
            print(f"{everyone:,} attempts, {listed:,} of them open or flagged, in {workspace.folder}")


def kept(folder):
    if not folder.exists():
        build(folder)
    return folder


if __name__ == "__main__":
    build(Path(sys.argv[1]))
