"""How the record is kept on disk. This is the only package that knows there is a database.

A *workspace* is a folder with one encrypted SQLite file and a small plain file of wrapped keys. A password unwraps the
key to the database (`keys`). `layout` names the files and writes them so that a crash leaves the old or the new, and
all that is peculiar to SQLite is in `sqlite`.

The *record* is a set of tables whose rows are appended and never changed, because an inspector must be able to see what
was known on any past day. A correction is a new row that names the one it replaces. Other packages see rows as the
frozen values in `rows`, and read and add them through a `Transaction`. A row can be added only under an *audit entry*,
which says who did what and holds the row's hash and the hash of the entry before it (`chain`). So `verification` can
tell if any row was altered, removed or inserted, and a copy of the last hash, the *head*, vouches for all before it.

Source documents are too large for the database. Each is an encrypted file that a row vouches for (`document_files`).

Two tables are outside the record and the chain: half-typed input (`drafts`) and the cache (`worklist_cache`). Start
reading at `rows`, then `transaction`.
"""
