import json

import pytest

from screener.accounts.roles import Role
from screener.base.errors import StorageError
from screener.record.terms import DocumentKind
from screener.store import chain
from screener.store.rows import SettingRow
from screener.store.tables import RECORD_TABLES, unpack
from tests.screener.clinic import FOUNDER, LUPUS, PASSWORD, add_user, behind_the_apps_back, entry_id
from tests.screener.scans import picture


def problems(workspace, **against):
    return [(each.table, each.row_id, each.kind) for each in workspace.backups.verify(**against).problems]


@pytest.fixture
def every_table_filled(workspace, lupus):
    workspace.documents.attach(lupus, "scan.png", picture(), DocumentKind.LETTER, "2026-03-03")
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    workspace.facts.correct(lupus, entry_id(workspace, lupus, "birth_date"), "1998-07-15", "Misread")
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    workspace.sign_in("monitor", PASSWORD)
    workspace.monitoring.check(lupus, entry_id(workspace, lupus, "ana"))
    query = workspace.monitoring.query_criterion(lupus, "IN01", "Where is the form?")
    workspace.sign_in(FOUNDER, PASSWORD)
    workspace.monitoring.answer(lupus, query, "In the binder")
    workspace.closures.close(lupus, "withdrew")
    workspace.closures.reopen(lupus, "Mistake")
    workspace.closures.void(lupus, "Mistake")
    assert problems(workspace) == []


def test_an_altered_or_removed_row_of_any_table_is_named(workspace, every_table_filled):
    tables = [table.name for table in RECORD_TABLES.values()]
    with behind_the_apps_back(workspace) as database:
        for table in tables:
            database.execute(f"UPDATE {table} SET recorded_by = 'other' WHERE id = 1")
        assert problems(workspace) == [*((table, 1, "altered") for table in tables), ("decisions", 1, "signature")]
        tables.remove("accounts")  # Without the only account, nobody could ask.
        for table in tables:
            database.execute(f"DELETE FROM {table} WHERE id = 1")
    assert {(table, 1, "removed") for table in tables} <= set(problems(workspace))


def test_a_changed_value_is_named_even_if_it_no_longer_decodes(workspace, lupus):
    creatinine, ana = entry_id(workspace, lupus, "creatinine"), entry_id(workspace, lupus, "ana")
    with behind_the_apps_back(workspace) as database:
        database.execute("UPDATE entries SET value = replace(value, '71', '17') WHERE id = ?", [creatinine])
        database.execute("UPDATE entries SET value = x'ff00' WHERE id = ?", [ana])
    assert problems(workspace) == [("entries", ana, "altered"), ("entries", creatinine, "altered")]
    assert workspace.backups.verify().problems[0].message == f"Row {ana} of entries was altered."


def test_an_inserted_fact_or_audit_entry_is_named(workspace, lupus):
    with behind_the_apps_back(workspace) as database:
        for table, new_id in (("entries", 900), ("audit", workspace.audit.head().id + 1)):
            _, *values = database.execute(f"SELECT * FROM {table} WHERE id = 5").fetchone()
            database.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(values)})", [new_id, *values])
    assert problems(workspace) == [("audit", new_id, "inserted"), ("entries", 900, "inserted")]


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ("UPDATE audit SET login = 'other' WHERE id = 4", "altered"),
        ("UPDATE audit SET payload = replace(unpack(payload), 'founder', 'other') WHERE id = 4", "altered"),
        ("UPDATE audit SET payload = 'nonsense' WHERE id = 4", "altered"),
        ("DELETE FROM audit WHERE id = 4", "removed"),
    ],
)
def test_an_altered_or_removed_audit_entry_is_named(workspace, lupus, change, kind):
    with behind_the_apps_back(workspace) as database:
        database.create_function("unpack", 1, unpack)
        database.execute(change)
    assert problems(workspace) == [("audit", 4, kind)]


def test_a_tail_cut_off_is_named_and_a_later_backup_does_not_hide_it(workspace, lupus):
    workspace.facts.add(lupus, "dialysis", "yes")
    head = workspace.backups.back_up().head
    with behind_the_apps_back(workspace) as database:
        database.execute("DELETE FROM entries WHERE audit_id >= ?", [head.id])
        database.execute("DELETE FROM audit WHERE id >= ?", [head.id])
    assert problems(workspace) == [("audit", head.id, "cut_off")]
    workspace.backups.back_up()
    assert problems(workspace) == [("audit", head.id, "rewritten")]


def rewrite_chain(database, first_id):
    """What someone with the key could do: change an entry and hash everything after it again."""
    previous = None
    for row_id, text in database.execute("SELECT id, payload FROM audit WHERE id >= ?", [first_id]).fetchall():
        content = json.loads(unpack(text))
        content["previous"] = previous or content["previous"]
        content["event"]["reason"] = "rewritten"
        previous = chain.digest(text := chain.canonical(content))
        database.execute("UPDATE audit SET payload = ?, hash = ? WHERE id = ?", [text, previous, row_id])


def test_a_rewritten_chain_is_found_only_against_a_head_kept_elsewhere(workspace, lupus):
    printed = workspace.audit.head()
    with behind_the_apps_back(workspace) as database:
        rewrite_chain(database, 4)
    assert problems(workspace) == []
    assert problems(workspace, head=str(printed)) == [("audit", printed.id, "rewritten")]


def test_a_signature_vouches_for_the_chain_before_it(workspace, lupus):
    head = workspace.audit.head()
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    with behind_the_apps_back(workspace) as database:
        rewrite_chain(database, 4)
    assert problems(workspace) == [("audit", head.id, "rewritten")]


@pytest.mark.parametrize("statement", ["UPDATE entries SET reason = 'x'", "DELETE FROM audit"])
def test_the_database_itself_refuses_changes(workspace, lupus, statement):
    with pytest.raises(StorageError), workspace._context.database.writing() as rows:
        rows.connection.exec_driver_sql(statement)


def test_an_entry_that_claims_an_earlier_number_hides_none_from_the_trail(workspace, lupus):
    last = workspace.audit.head().id
    with behind_the_apps_back(workspace) as connection:
        connection.execute(
            "UPDATE audit SET payload = (SELECT payload FROM audit WHERE id = 1) WHERE id = ?", [last - 1]
        )
    first = workspace.audit.trail(limit=2)
    rest = workspace.audit.trail(before=first[-1].id, limit=last)
    assert [line.id for line in (*first, *rest)] == list(range(last, 0, -1))


@pytest.mark.parametrize(("table", "column"), [("snapshots", "content"), ("audit", "payload")])
@pytest.mark.parametrize("damaged", [lambda packed: packed[:-3], lambda packed: packed + b"!"], ids=["cut", "padded"])
def test_packed_text_hashes_as_the_plain_text_would_and_damage_to_it_is_named(workspace, lupus, table, column, damaged):
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    with behind_the_apps_back(workspace) as database:
        (packed,) = database.execute(f"SELECT {column} FROM {table} WHERE id = 1").fetchone()
        assert len(packed) < len(unpack(packed))
        database.execute(f"UPDATE {table} SET {column} = ? WHERE id = 1", [unpack(packed)])
        assert problems(workspace) == []
        database.execute(f"UPDATE {table} SET {column} = ? WHERE id = 1", [damaged(packed)])
    assert (table, 1, "altered") in problems(workspace)


def test_what_was_once_packed_still_unpacks():
    """It fails if the text that zlib is primed with has changed, which would make every stored entry unreadable."""
    assert (
        unpack(bytes.fromhex("78bb999591b0c31a3646d0b041f633921e00b73f109c"))
        == '{"added":[["entries",2,""]],"erased":[],"version":1}'
    )


def test_a_transaction_that_remembers_its_answers_agrees_with_the_database(workspace):
    def asked(rows):
        return rows.all(SettingRow, name="a"), rows.last(SettingRow, name=["a", "b"]), rows.all(SettingRow, name="c")

    database = workspace._context.database
    with database.writing() as rows:
        for name in "abab":
            asked(rows)
            with rows.audited(chain.Event("set"), "founder", workspace.now) as change:
                change.add(SettingRow(name=name, value={"pair": (1, 2)}))
        with pytest.raises(ZeroDivisionError), database.writing():
            with rows.audited(chain.Event("set"), "founder", workspace.now) as change:
                change.add(SettingRow(name="c", value=None))
            raise ZeroDivisionError
        asked(rows)
        with rows.audited(chain.Event("set"), "founder", workspace.now) as change:
            change.add(SettingRow(name="a", value=(3,)))
        remembered = asked(rows)
    with database.reading() as rows:
        assert asked(rows) == remembered and [len(each) for each in remembered[::2]] == [3, 0]
