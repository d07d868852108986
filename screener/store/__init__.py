"""How the record is kept on disk. The only package that knows the database."""
